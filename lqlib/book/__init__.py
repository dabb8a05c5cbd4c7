"""The frame of a chapter, and its recorded results."""

from lqlib.book import records
from lqlib.book.page import RECORDED, Page
from lqlib.datasets import needs

__all__ = ["RECORDED", "Page", "needs", "records"]
