"""The span of time that a return covers, and which returns may be paired.

A return covers the span since the row before it, which its index shows. Two returns are paired
only if their spans agree, and a span far longer than the table's regular step is a gap.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.dates import as_dates, steps

# Holidays close an exchange for up to two weeks.
LONGEST_HOLIDAY_DAYS, LONGEST_STEPS = 14, 2.5
# A table is regular if this share of its steps is within a quarter of the median one.
REGULAR_SHARE = 0.7
FRIDAY = 4


def regular_step(dates: pd.DatetimeIndex) -> float | None:
    """The days from one row to the next, or None for picked rows, such as a market's down days."""
    if len(dates) < 2:
        return None
    days = steps(dates)
    days[(np.round(days) == 3) & (dates.day_of_week[:-1] == FRIDAY)] = 1
    step = float(np.median(days))
    return step if (np.abs(days - step) <= step / 4).mean() >= REGULAR_SHARE else None


def long_spans(
    index: pd.Index, most_days: int = LONGEST_HOLIDAY_DAYS, most_steps: float = LONGEST_STEPS
) -> NDArray[np.bool_]:
    """True on each row that follows missing dates. Picked rows and rows without dates have none."""
    found, dates = np.zeros(len(index), dtype=bool), as_dates(index)
    if dates is None:
        return found
    days = steps(dates)
    if days.max(initial=0) > most_days and (step := regular_step(dates)):
        found[1:] = days > max(most_days, most_steps * step)
    return found


def lacking_dates(dates: pd.DatetimeIndex) -> str:
    """A sentence that names the dates that a table lacks, or nothing."""
    rows = np.flatnonzero(long_spans(dates))
    named = [f"between {dates[row - 1]:%Y-%m-%d} and {dates[row]:%Y-%m-%d}" for row in rows[:3]]
    more = f", and {len(rows) - 3} more times" if len(rows) > 3 else ""
    return f"Dates are lacking {', and '.join(named)}{more}." if named else ""


def spans_agree(
    left: pd.Index, right: pd.Index, found: NDArray[np.intp], names: tuple[str, str]
) -> NDArray[np.bool_]:
    """Whether each row of ``left`` starts where its match, row ``found`` of ``right``, does.

    A table's first row does not show where it starts, and is trusted.
    """
    agree = np.append(True, (np.diff(found) == 1) | (found[1:] <= 0))
    dated = as_dates(left), as_dates(right)
    if agree.all() or dated[0] is None or dated[1] is None:
        return np.ones(len(left), dtype=bool)
    for dates, name, other in zip(dated, names, names[::-1], strict=True):
        if regular_step(dates) is None:
            raise ValueError(
                f"{name} has no regular step between its dates, so each value may cover one row of "
                f"{other} or several. If you picked its rows, pick the same ones of both: "
                f"{other}.loc[{name}.index]. If not, take returns of prices on common dates."
            )
    return agree


def after_closed_days(returns: pd.DataFrame) -> NDArray[np.bool_]:
    """True on each row that follows a day of the week on which ``returns`` never has a value.

    Joined to an asset that trades every day, an index gets empty rows that its Mondays still span.
    """
    found, empty = np.zeros(len(returns), dtype=bool), np.isnan(returns.to_numpy()).all(axis=1)
    if empty.any() and (dates := as_dates(returns.index)) is not None and regular_step(dates) == 1:
        closed = ~np.isin(dates.day_of_week, dates.day_of_week[~empty])
        found[1:] = closed[:-1]
    return found
