"""Find where a grid has its dates: down one or several columns, or along a row."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lqlib.reading.date_spellings import COMPACT, COUNTED, SPELLED, YEAR
from lqlib.reading.grid import Grid, matches
from lqlib.reading.headings import DATE_WORDS
from lqlib.reading.number_spellings import GAP, NUMBER_LIKE

_DATE_HEADING = rf"\W*(?:{'|'.join(DATE_WORDS)}|(?:trad\w+|observation)[ _]date)(?:\W.*)?"


@dataclass(frozen=True)
class DateCells:
    """Where a grid's dates are: along ``row``, or else down each of ``columns``."""

    pattern: str
    columns: NDArray[np.intp]
    row: int | None = None


def find_dates(grid: Grid) -> DateCells | None:
    for depth in (25, 1000):
        # No number is a spelled date, and writing numbers out is slow, so texts are tried first.
        codes = grid.codes[:depth]
        spelled = codes > 0
        spelled[codes > 0] = matches(grid.texts.take(codes[codes > 0]), SPELLED)
        counts = spelled.sum(axis=0)
        if counts.max() > len(spelled) / 2 and spelled.sum(axis=1).max() == 1:
            return DateCells(f"{SPELLED}|{COMPACT}", np.array([counts.argmax()]))
        top = grid.block(np.arange(len(codes)), np.arange(grid.width))
        complete = depth > 25 or grid.height <= depth
        if (found := _dates_among(top, spelled, complete)) or complete:
            break
    return found or _years_among(top, grid.width)


def _years_among(top: pa.Array, width: int) -> DateCells | None:
    """Bare years are dates only where nothing else is, and where they follow one another."""
    years = np.asarray(pc.if_else(matches(top, YEAR), pc.utf8_trim_whitespace(top), "nan"), float)
    years = years.reshape(width, -1).T
    for row, cells in enumerate(years[:25]):
        columns = np.flatnonzero(~np.isnan(cells))
        if len(columns) > 2 and set(np.diff(cells[columns])) in ({1}, {-1}):
            return DateCells(YEAR, columns, row)
    headed = matches(top, f"years?|{_DATE_HEADING}").reshape(width, -1).any(axis=1)
    columns = np.flatnonzero(headed & (np.abs(np.diff(years, axis=0)) == 1).any(axis=0))
    return DateCells(YEAR, columns[:1]) if len(columns) else None


def _dates_among(top: pa.Array, spelled: NDArray[np.bool_], complete: bool) -> DateCells | None:
    width = spelled.shape[1]

    def marked(pattern: str) -> NDArray[np.bool_]:
        return matches(top, pattern).reshape(width, -1).T

    compact, blank = marked(COMPACT), marked("")
    values = marked(f"{NUMBER_LIKE}|{GAP}")
    headed = np.logical_or.accumulate(marked(_DATE_HEADING), axis=0)
    leading = np.arange(width) == (~blank).any(axis=0).argmax()
    for row in np.flatnonzero((spelled | compact).sum(axis=1) >= 2):
        if 2 * spelled[row + 1 :, leading].sum() > (~blank[row + 1 :, leading]).sum():
            continue
        dated = spelled[row] | compact[row]
        columns = np.flatnonzero(dated)
        below = ~blank[row + 1 :, columns]
        numbers = (values & ~compact)[row + 1 :, columns] & below
        side_by_side = (np.diff(columns) == 1).mean() >= 0.5
        if side_by_side and numbers.sum() > 0.9 * below.sum() and not headed[row, columns].any():
            return DateCells(f"{SPELLED}|{COMPACT}", columns, int(row))
    for pattern, dated in (
        (f"{SPELLED}|{COMPACT}", spelled | (compact & headed)),
        (COMPACT, compact & leading),
        (COUNTED, marked(COUNTED) & headed),
    ):
        counts = dated.sum(axis=0)
        # A date among numbers belongs to a title above them, as in "Start date, 2020-01-31".
        others = (values & ~blank & ~dated).sum(axis=0)
        counts[counts < others / 2] = 0
        if (counts[others == 0] >= counts.max()).any():
            counts[others >= counts] = 0
        if counts.max() >= (1 if complete else 8):
            own_column = (counts > counts.max() / 2) | ((counts > 0) & headed[-1])
            return DateCells(pattern, np.flatnonzero(own_column))
    return None
