"""What was known on a date: each firm's own latest value, and never a later one."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from lqlib.dates import as_dates, closing_dates, frequency, is_dense

Life: TypeAlias = pd.Timedelta | pd.Index | pd.DateOffset | int | None


def known_at(
    table: pd.DataFrame, dates: pd.Index, life: Life = None, name: str = "The table"
) -> pd.DataFrame:
    """Each column's latest value dated on or before each of ``dates``, and no older than ``life``.

    Both are sorted. Rows without dates are compared by their numbers, and ``life`` counts rows.
    """
    stamps, moments = comparable_stamps(table.index, dates, name)
    values, rows = table.to_numpy(), stamps.searchsorted(moments, side="right") - 1
    oldest = np.zeros_like(rows) if life is None else stamps.searchsorted(moments - life)
    found = values[rows]
    found[rows < oldest] = np.nan
    for at, (first, last) in enumerate(zip(oldest, rows, strict=True)):
        if first < last and len(lacking := np.flatnonzero(np.isnan(found[at]))):
            earlier = values[first:last, lacking][::-1]
            found[at, lacking] = earlier[np.isnan(earlier).argmin(axis=0), np.arange(len(lacking))]
    return pd.DataFrame(found, dates, table.columns, copy=False)


def comparable_stamps(index: pd.Index, dates: pd.Index, name: str) -> tuple[pd.Index, pd.Index]:
    """When the rows of a table became known, and the moments that ``dates`` stand for."""
    stamps, moments = as_dates(index), as_dates(dates)
    if stamps is None and moments is None:
        return index, dates
    if stamps is None and index.dtype.kind in "iu" and 1700 < index.min() <= index.max() < 2200:
        stamps = as_dates(100 * index.astype(np.int64) + 12)
    if stamps is None or moments is None:
        raise ValueError(f"{name} and the table beside it must both have a date index, or neither.")
    if frequency(moments) == "intraday":
        return stamps, moments
    stamps, moments = (side.tz_localize(None).normalize() for side in (stamps, moments))
    return stamps, moments if is_dense(stamps) else closing_dates(moments)
