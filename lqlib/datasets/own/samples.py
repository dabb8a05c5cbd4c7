"""A user's data as frames, wherever they came from, with the names that messages need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.own.options import require_names, typed
from lqlib.dates import frequency, is_dense
from lqlib.errors import Option, OptionError
from lqlib.inputs import NotEnoughData, listed, one_of

UNITS = {
    "risk_free": ("percent per year", "decimal per year", "percent per month", "decimal per month"),
    "controls": ("percent", "decimal"),
}
# Two vendors' copies of one index correlate at least this closely.
SAME_SERIES = 0.95


@dataclass(eq=False)
class Table:
    """Dated values, the key that names them, such as "daily.prices", and the name of their file.

    Prices or a market with a ``unit`` were given as returns. ``names`` has firms' names by code.
    Rows without any value are dropped, and their dates kept as ``blanks``. An empty table stands
    for a market that is yet to be made of the firms.
    """

    key: str
    values: pd.DataFrame = field(default_factory=pd.DataFrame)
    origin: str = "the firms"
    stamps: str | None = None
    unit: str = ""
    names: Mapping[str, str] = field(default_factory=dict)
    blanks: tuple[pd.Timestamp, ...] = ()

    def __post_init__(self) -> None:
        blank = self.values.isna().all(axis=1)
        if len(blank) and blank.all():
            raise ValueError(f"{self.key} holds nothing but gaps.")
        self.values, self.blanks = self.values[~blank], (*self.blanks, *blank.index[blank])
        if self.stamps is not None:
            one_of(self.stamps, f"{self.key}.stamps", ("day", "week", "month"))
        if self.key.endswith(("market", "risk_free")) and self.values.shape[1] > 1:
            raise ValueError(
                f"{self.key} must be one series, but {self.origin} has {listed(self.values)}. "
                "Choose one; in a study file, { file = ..., column = ... } does."
            )

    def only(self, columns: Sequence[str], **changes: Any) -> Table:
        require_names(columns, self.values, f"{self.key} has no column")
        return replace(self, values=self.values[list(dict.fromkeys(columns))], **changes)

    def factors(self, columns: Sequence[str] = ()) -> Table:
        """These columns, or else all but the safe rate, which French's files carry beside them."""
        return self.only(columns or [name for name in self.values if name != "RF"])


@dataclass(frozen=True)
class FixedRate:
    rate: float
    unit: str

    def __post_init__(self) -> None:
        if not np.isfinite(typed(self.rate, Real, "risk_free.rate", "a number")):
            raise OptionError(Option("risk_free"), f" must be a finite number, not {self.rate}.")


@dataclass(frozen=True, eq=False)
class Sample:
    """The data of one panel. The market and a table of rates have one column."""

    key: str
    prices: Table
    market: Table
    start: pd.Timestamp | None = None
    end: pd.Timestamp | None = None
    risk_free: Table | FixedRate | None = None
    market_caps: Table | None = None
    book_values: Table | None = None
    controls: Table | None = None
    assumption: str = ""

    def without(self, firms: Sequence[str] = ()) -> Sample:
        """The sample with neither these firms nor the market among its stocks."""
        stocks = self.prices.values.drop(columns=[*firms, *self._market_column()], errors="ignore")
        stocks = stocks.dropna(axis=1, how="all")
        if stocks.empty:
            raise ValueError(f"{self.prices.key}: no stock is left besides the market.")
        return replace(self, prices=replace(self.prices, values=stocks))

    def _market_column(self) -> list[object]:
        """The market's label, unless it heads a stock that moves otherwise, as 0 may."""
        label, level = next(self.market.values.items(), (None, None))
        if label not in self.prices.values:
            return []
        both = pd.concat([level, self.prices.values[label]], axis=1, join="inner").dropna()
        return [] if log_moves(both).corr().iloc[0, 1] < SAME_SERIES else [label]

    def market_gaps(self) -> pd.DatetimeIndex:
        """The days or weeks on which a market given as returns has none, so that its level errs."""
        known, stocks, days = self.market.values.index, self.prices.values, self.market.blanks
        if not (self.market.unit and is_dense(known)):
            return known[:0]
        if frequency(stocks.index) == frequency(known):
            # A holiday has no return either, but on a holiday few stocks move.
            moving = (stocks.diff().abs() > 0).sum(axis=1)
            days = stocks.index[moving > moving.median() / 2]
        return pd.DatetimeIndex([day for day in days if known[0] < day < known[-1]]).difference(
            known
        )

    def refuse_short(self, shared: pd.Index) -> None:
        if (count := len(shared[shared.slice_indexer(self.start, self.end)])) < 4:
            raise NotEnoughData(
                f"{self.prices.key} and {self.market.key} have too few common dates: the prices "
                f"run from {period_of(self.prices.values.index)} and the market from "
                f"{period_of(self.market.values.index)}, and between start and end they share "
                f"{count}."
            )


def period_of(dates: pd.Index) -> str:
    return f"{dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}"


def log_moves(levels: pd.DataFrame) -> pd.DataFrame:
    """Returns of uncleaned levels, good enough to tell whether two tables are in step."""
    return np.log(levels.where(levels > 0)).diff()
