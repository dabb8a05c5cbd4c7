"""Tables as Markdown for the page and as CSV for the reader. Text stays text in both."""

import re
from collections.abc import Mapping
from numbers import Integral, Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

Format: TypeAlias = int | str
Formats: TypeAlias = Format | Mapping[Any, Format]
MISSING = "–"


class Markup(str):
    """The book's own Markdown, such as a link, which a table does not escape."""


def escape(text: object) -> str:
    """Text that Markdown shows as it is."""
    if isinstance(text, Markup):
        return text
    return re.sub(
        r"([\\`*_{}\[\]<>|$&~#!])", r"\\\1", re.sub(r"[ \t\r\n]+", " ", str(text)).strip()
    )


def format_value(value: Any, digits: Format = 2) -> str:
    """A number rounded to ``digits`` decimals, by a format such as ".0%", or as a p-value, "p"."""
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return MISSING
    if isinstance(value, bool | np.bool_):
        return "yes" if value else "no"
    if isinstance(value, pd.Timestamp):
        return f"{value:%Y-%m-%d}"
    if not isinstance(value, Real):
        return str(value)
    if digits == "p":
        return "<0.001" if float(value) < 0.001 else f"{value:.3f}"
    if isinstance(digits, int):
        digits = ",d" if isinstance(value, Integral) else f",.{digits}f"
    text = format(value, digits)
    if not re.search("[1-9]|inf", text):
        text = text.lstrip("+-")
    return text.replace("-", "−")


def flatten(table: pd.DataFrame | pd.Series) -> pd.DataFrame:
    """One row of headings, with the index as leading columns unless it only counts rows."""
    frame = pd.DataFrame(table)
    headings = [
        ", ".join(str(part) for part in column if part != "")
        if isinstance(column, tuple)
        else _label(column)
        for column in frame.columns
    ]
    frame = frame.set_axis(headings, axis=1).astype(object)
    if frame.index.inferred_type == "integer" and frame.index.name is None:
        return frame.reset_index(drop=True)
    labels = frame.index.to_frame(index=False).map(_label)
    labels.columns = ["" if name is None else str(name) for name in frame.index.names]
    return pd.concat([labels, frame.reset_index(drop=True)], axis=1)


def _label(label: object) -> str:
    return format_value(label) if isinstance(label, str | pd.Timestamp) else str(label)


def to_markdown(flat: pd.DataFrame, digits: Formats = 2) -> str:
    """A pipe table. ``digits`` may be keyed by column heading or by row label."""
    default, by_label = (2, digits) if isinstance(digits, Mapping) else (digits, {})
    rule = ["---:" if _holds_numbers(column) else ":---" for _, column in flat.items()]
    lines = [[escape(heading) for heading in flat.columns], rule]
    for row in flat.itertuples(index=False, name=None):
        in_row = by_label.get(row[0], default)
        cells = zip(flat.columns, row, strict=True)
        lines.append([escape(format_value(v, by_label.get(key, in_row))) for key, v in cells])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _holds_numbers(column: pd.Series) -> bool:
    return any(isinstance(v, Real) and not isinstance(v, bool) and v == v for v in column)


def interval(table: pd.DataFrame, digits: Format = 2) -> pd.Series:
    """The columns ``lower`` and ``upper`` as one of text."""
    ends = zip(table["lower"], table["upper"], strict=True)
    texts = [" to ".join(format_value(end, digits) for end in pair) for pair in ends]
    return pd.Series(texts, table.index).where(table["lower"].notna())


def to_csv(flat: pd.DataFrame) -> bytes:
    """Unrounded values, with an apostrophe before text that a spreadsheet would run."""

    def inert(value: Any) -> Any:
        runs = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
        return f"'{value}" if runs else value

    return flat.map(inert).rename(columns=inert).to_csv(index=False).encode("utf-8-sig")
