"""Read cells as numbers: decimal marks, thousands separators and vendors' marks for gaps."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from lqlib.errors import Option, OptionError
from lqlib.inputs import Floats
from lqlib.reading.grid import Grid, Positions, label, matches, part
from lqlib.reading.options import ReadOptions
from lqlib.threads import spread

MARKS = (
    *("", "-", "--", "---", "–", "—", ".", "..", "...", ":"),
    *("NA", "N/A", "n/a", "N.A.", "n.a.", "ND", "N/D", "n.d.", "NaN", "nan", "<NA>", "@NA"),
    *("null", "NULL", "None", "\\N", "#N/A", "#N/A N/A", "#NA", "#NV", "#N/D", "#N/B"),
    *("#VALUE!", "#DIV/0!", "#REF!", "#NUM!", "#NAME?", "#NULL!", "#ERROR"),
)
GAP = "|".join([*(re.escape(mark) for mark in MARKS), r"#N/A .*", r"\$\$ER:.*"])
NUMERIC_MARKS = (-99.99, -999.0, -9999.0)
_CURRENCY = r"(?:[$€£¥]|EUR|USD|GBP|GBX|CHF)"
_SPACE = r"[\s\p{Zs}]"
# Enough to tell a column of numbers from a column of words.
NUMBER_LIKE = (
    rf"[-+−(]?{_CURRENCY}?{_SPACE}?-?[.,]?\d[\d.,'’\s\p{{Zs}}]*(?:e[-+]?\d+)?\)?{_CURRENCY}?"
)
_NUMBER = r"[-+]?(?:(?:\d+|[1-9]\d{0,2}(?:[,'’\p{Zs}]\d{3})+)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?"
_EITHER_WAY = r"\D*[1-9]\d{0,2}[.,]\d{3}\D*"


def read_numbers(grid: Grid, rows: Positions, columns: Positions, options: ReadOptions) -> Floats:
    """Rows by columns of floats. A cell that is neither a number nor a known mark is an error."""
    values = part(grid.numbers, rows, columns)
    decimal = options.decimal or grid.decimal
    if (worded := np.isin(columns, grid.with_text(rows, columns))).any():
        codes = part(grid.codes, rows, np.asarray(columns)[worded])
        used = np.zeros(len(grid.texts), dtype=bool)
        used[codes] = True
        texts, numbers = grid.texts.filter(used), np.empty(len(used))
        decimal = decimal or shown_mark(texts[:500]) or shown_mark(texts)
        if decimal is None:
            _refuse_either_way(grid, rows, columns, texts)
        mark = decimal or "."
        bands = spread(lambda band: _floats(texts[band], mark, options.missing), len(texts), 1)
        numbers[used] = np.concatenate(bands)
        values[:, worded] = np.where(codes, numbers[codes], values[:, worded])
    lowest, highest = np.fmin.reduce(values, axis=None), np.fmax.reduce(values, axis=None)
    if np.isinf([lowest, highest]).any():
        down, across = np.argwhere(np.isinf(values))[0]
        place, text = grid.place(rows[down], columns[across]), grid.row(rows[down])[columns[across]]
        if text.endswith("%"):
            cause = f"{place}: {text!r} is not a number but a percentage. For returns, set "
            raise OptionError(cause, Option("returns", "percent"), ".")
        raise OptionError(
            f"{place}: {text!r} is not a number with {decimal or '.'!r} as the decimal mark. "
            'Correct it, or head a column of remarks "Notes". If it marks a gap, set ',
            Option("missing", [text]),
            ".",
        )
    own = [float(mark) for mark in options.missing if re.fullmatch(r"-?\d+(\.\d*)?", mark)]
    if marks := [mark for mark in (*NUMERIC_MARKS, *own) if lowest <= mark]:
        values = np.where(np.isin(values, marks), np.nan, values)
    return values


def _refuse_either_way(grid: Grid, rows: Positions, columns: Positions, texts: pa.Array) -> None:
    # A point groups thousands only where commas are decimal, and then 987 stands beside 1.012.
    points = grid.separator == ";" or (grid.separator != "," and matches(texts, r"\d{3}").any())
    pattern = _EITHER_WAY if points else _EITHER_WAY.replace(".,", ",")
    if matches(texts, pattern).any():
        down, across = np.argwhere(matches(grid.texts, pattern)[part(grid.codes, rows, columns)])[0]
        row, column = rows[down], columns[across]
        raise OptionError(
            f"{grid.place(row, column)}: {grid.row(row)[column]!r} may have three decimals or a "
            "thousands separator, and no other number tells.",
            *(" Set ", Option("decimal", "."), " or ", Option("decimal", ","), "."),
        )


def shown_mark(cells: pa.Array) -> str | None:
    """The decimal mark that most cells show, if any does."""
    telling = cells.filter(~matches(cells, _EITHER_WAY))
    grouped = matches(telling, r"\D*\d+(?:(?:,\d{3}){2,}|(?:\.\d{3}){2,})\D*")
    points, commas = (matches(telling, rf"[^e]*[{mark}]\d+\D*") for mark in ".,")
    for_point = np.where(grouped, commas, points).sum()
    for_comma = np.where(grouped, points, commas).sum()
    return None if for_point + for_comma == 0 else "." if for_point >= for_comma else ","


def _floats(cells: pa.Array, decimal: str, marks: Sequence[str]) -> Floats:
    """NaN for a gap and infinity for a cell that cannot be read."""
    gaps = np.asarray(pc.is_in(cells, pa.array([*MARKS, *marks], cells.type)))
    values = np.where(gaps, np.nan, np.inf)
    bare = pc.utf8_trim_whitespace(cells)
    if decimal == ",":
        for old, new in (".", "\0"), (",", "."), ("\0", ","):
            bare = pc.replace_substring(bare, old, new)
    digits = pc.ascii_is_decimal(pc.replace_substring(bare, ".", "", max_replacements=1))
    plain = np.asarray(digits) & ~gaps
    values[plain] = bare.filter(plain).cast(pa.float64())
    rest = np.flatnonzero(np.isinf(values))
    if len(rest):
        values[rest] = _dressed_floats(bare.take(rest))
        gap = "|".join([GAP, *(re.escape(label(mark)) for mark in marks)])
        values[rest[matches(cells.take(rest), gap)]] = np.nan
    return values


def _dressed_floats(cells: pa.Array) -> Floats:
    """Numbers with a sign, grouped digits, a currency or an accountant's minus."""
    valid = matches(cells, _NUMBER)
    for pattern, replacement in (
        (rf"^(-?){_CURRENCY}{_SPACE}?|{_SPACE}?{_CURRENCY}$", r"\1"),
        (r"^\((.*)\)$|^−(.*)|^(.*)-$", r"-\1\2\3"),
        (r"^(-?\d),(\d+e)", r"\1.\2"),
    ):
        if valid.all():
            break
        cells = pc.replace_substring_regex(cells, pattern, replacement)
        valid = matches(cells, _NUMBER)
    bare = pc.replace_substring_regex(cells, r"[,'’\s\p{Zs}]", "")
    return np.asarray(pc.if_else(valid, bare, "inf").cast(pa.float64()))
