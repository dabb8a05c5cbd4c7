"""One self-contained HTML page of the tables and figures that a chapter would show."""

import base64
import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from importlib.metadata import version
from numbers import Real
from pathlib import Path
from textwrap import dedent
from typing import Any

import jinja2
import matplotlib.pyplot as plt
import pandas as pd

from lqlib.datasets.needs import Need
from lqlib.datasets.study import Study
from lqlib.inputs import listed
from lqlib.report import outputs
from lqlib.report.tables import Format, Formats, escape, flatten, format_value, to_csv

SIGNATURE = '<meta name="generator" content="lqlib report">'


@dataclass
class Section:
    """A part of the page. Its ``answers``, and what it ``left_out``, also stand at the top.

    ``stocks`` has each stock's "Name", and the date on which it "Ended".
    """

    title: str
    stocks: pd.DataFrame
    code: list[str] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    parts: list[dict[str, Any]] = field(default_factory=list)

    def run(self, calls: Callable[..., Any], *data: Any, **options: Any) -> Any:
        """Call a function, and keep its options and its body for the reader, who has ``lq``."""
        self.code += ["", *(f"{name} = {value!r}" for name, value in options.items())]
        body = dedent("".join(inspect.getsourcelines(calls)[0][1:-1]))
        public = "|".join(filter(str.islower, calls.__globals__))
        self.code += re.sub(rf"\b({public})\(", r"lq.\1(", body).splitlines()
        return calls(*data, **options)

    def name(self, stock: str) -> str:
        return self.stocks["Name"][stock] or stock

    def named(self, stocks: Sequence[str]) -> str:
        return listed(map(self.name, stocks), 3)

    def requires(self, need: Need) -> bool:
        if not need:
            self.leave_out(need.lacking)
        return bool(need)

    def leave_out(self, reason: str, what: str = "") -> None:
        self.left_out.append(f"{what or self.title}: {reason.removesuffix('.')}.")

    def withdraw(self, reason: str) -> None:
        self.answers, self.left_out, self.parts = [], [], []
        self.leave_out(reason)

    def answer(self, text: str) -> None:
        self.answers.append(text)

    def say(self, text: str) -> None:
        self.parts.append({"html": outputs.paragraph(escape(text)).html})

    def figure(self, caption: str, alt: str) -> None:
        """Add the current figure. ``alt`` is for readers who cannot see it."""
        self.parts.append({"html": outputs.figure("", escape(caption), alt, plt.gcf()).html})

    def table(
        self,
        table: pd.DataFrame,
        name: str,
        caption: str,
        digits: Formats = 2,
        *,
        download: pd.DataFrame | None = None,
        fold: str | None = None,
    ) -> None:
        """Add a table and a CSV file of it, or of the numbers behind it in ``download``."""
        download, flat = table if download is None else download, flatten(table)
        formats = digits if isinstance(digits, Mapping) else dict.fromkeys(flat, digits)
        columns = [[_cell(value, formats.get(key, 2)) for value in flat[key]] for key in flat]
        part: dict[str, Any] = {"name": name, "caption": caption, "fold": fold}
        if table.index.name == "Stock":
            facts = self.stocks.reindex(table.index).fillna({"Name": ""})
            ended = facts["Ended"].dt.strftime("%Y-%m-%d").fillna("")
            part["stocks"] = list(zip(facts["Name"], ended, strict=True))
            known = self.stocks.replace("", None).dropna(axis=1, how="all")
            download = download.join(known, on="Stock")
        part["csv"] = base64.b64encode(to_csv(flatten(download))).decode()
        self.parts.append(part | {"headings": list(flat), "rows": list(zip(*columns, strict=True))})


def _cell(value: Any, digits: Format) -> tuple[str, str | None]:
    """A cell's text and, unless that is a word or a date, the number by which it sorts."""
    if isinstance(value, bool) or not isinstance(value, Real):
        return format_value(value), None
    return format_value(value, digits), "" if pd.isna(value) else f"{value:.6g}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def render(name: str, study: Study, sample: str, code: list[str], sections: list[Section]) -> str:
    loader = jinja2.PackageLoader("lqlib.report", "")
    templates = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    return templates.get_template("document.html").render(
        signature=SIGNATURE,
        name=name,
        study=study,
        sample=sample,
        code=code,
        sections=[section for section in sections if section.parts],
        left_out=[line for section in sections for line in section.left_out],
        version=version("lqlib"),
        today=date.today(),
    )


def is_report(path: Path) -> bool:
    """Whether a file begins as a rendered page does."""
    with path.open("rb") as file:
        return SIGNATURE.encode() in file.read(200)
