"""Tables and figures."""

from lqlib.report import figures
from lqlib.report.tables import Markup, format_value

__all__ = ["Markup", "figures", "format_value"]
