"""Rows stamped at the start of a week or month may hold that day's values, or those of its end."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.own.month_ends import WEEK, month_end
from lqlib.datasets.own.samples import Sample, Table, log_moves
from lqlib.dates import frequency, is_dense, opens_months
from lqlib.errors import Option, OptionError
from lqlib.known import known_at

MONDAY, SUNDAY = 0, 6
IN_ITS_MONTH = "A row stamped on the first of a month is counted in that month."


def opened_period(dates: pd.DatetimeIndex) -> str | None:
    """The period at whose start most rows are stamped: "week", "month" or None."""
    if frequency(dates) == "weekly" and dates.day_of_week.isin([MONDAY, SUNDAY]).mean() > 0.5:
        return "week"
    return "month" if opens_months(dates) else None


def ambiguous(cause: str, period: str) -> ValueError:
    return OptionError(
        f"{cause}, so rows stamped on the first of the {period} could close either of two "
        f"{period}s. Set ",
        Option("stamps", "day"),
        " if the values are those of the stamped day, as in Datastream, or ",
        Option("stamps", period),
        f" if they belong to the whole {period} and its end, as in Yahoo.",
    )


def restamped(sample: Sample) -> Sample:
    """Each table under the days on which its values were observed, with what was assumed."""
    tables = {name: table for name, table in vars(sample).items() if isinstance(table, Table)}
    doubts = {
        name: period
        for name, table in tables.items()
        if table.stamps is None and (period := opened_period(table.values.index))
    }
    assumed, note = {}, sample.assumption
    if months := [name for name, period in doubts.items() if period == "month"]:
        # A first-of-month stamp needs no explaining as long as every file has the same.
        if len(months) < len(tables):
            raise ambiguous(f"{tables[months[0]].key} is stamped unlike other tables", "month")
        assumed["month"] = "month"
        note = IN_ITS_MONTH
    if "week" in doubts.values():
        assumed["week"] = _weekly_reading(sample, doubts)
        if assumed["week"] == "week":
            note = "A row stamped at the start of a week is read as the close of that Friday."
    moved: dict[str, Any] = {
        name: _observed(table, assumed[doubts[name]] if name in doubts else table.stamps)
        for name, table in tables.items()
    }
    return replace(sample, **moved, assumption=note)


def _weekly_reading(sample: Sample, doubts: dict[str, str]) -> str:
    """The reading under which the stocks move with the market, if only one of them is in doubt."""
    if "prices" not in doubts and "market" not in doubts:
        return "week"
    weekly, other = sample.prices, sample.market
    if "prices" not in doubts:
        weekly, other = other, weekly
    elif "market" in doubts:
        return "day"
    levels, fits = _observed(other, other.stamps).values, {}
    if not is_dense(levels.index):
        return "day"
    for reading in "day", "week":
        closes = _observed(weekly, reading).values
        pair = closes, known_at(levels, closes.index, WEEK)
        moves = pd.concat([log_moves(side).median(axis=1) for side in pair], axis=1).dropna()
        fits[reading] = abs(moves.corr().iloc[0, 1])
    if not abs(fits["day"] - fits["week"]) > 2 / np.sqrt(max(len(moves), 1)):
        raise ambiguous(f"{weekly.key} fits the other table both ways", "week")
    return max(fits, key=fits.__getitem__)


def _observed(table: Table, stamps: str | None) -> Table:
    dates = table.values.index
    if stamps not in ("week", "month"):
        return table
    if frequency(dates) != "weekly" if stamps == "week" else is_dense(dates):
        raise ValueError(f'{table.key} is {frequency(dates)}, so stamps cannot be "{stamps}".')
    ends = month_end(dates) if stamps == "month" else dates + pd.offsets.Week(0, weekday=4)
    return replace(table, values=table.values.groupby(ends).last())
