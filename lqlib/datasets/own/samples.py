"""A user's data as frames, wherever they came from, with the names that messages need."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from numbers import Real

import numpy as np
import pandas as pd

from lqlib.datasets.own.options import suggestion, typed
from lqlib.errors import Option, OptionError
from lqlib.inputs import NotEnoughData, listed, one_of

UNITS = {
    "risk_free": ("percent per year", "decimal per year", "percent per month", "decimal per month"),
    "controls": ("percent", "decimal"),
}
# Two vendors' copies of one index correlate at least this closely.
SAME_SERIES = 0.95


@dataclass(frozen=True, eq=False)
class Table:
    """Dated values, the key that names them, such as "daily.prices", and the name of their file.

    Prices or a market with a ``unit`` were given as returns. ``names`` has firms' names by code.
    """

    key: str
    values: pd.DataFrame
    origin: str
    stamps: str | None = None
    unit: str = ""
    names: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def own_market(cls, key: str) -> Table:
        """An empty table, which stands for a market that is yet to be made of the firms."""
        return cls(key, pd.DataFrame(index=pd.DatetimeIndex([])), "the firms")

    def __post_init__(self) -> None:
        if self.stamps is not None:
            one_of(self.stamps, f"{self.key}.stamps", ("day", "week", "month"))
        if self.key.endswith(("market", "risk_free")) and self.values.shape[1] > 1:
            raise ValueError(
                f"{self.key} must be one series, but {self.origin} has {listed(self.values)}. "
                "Choose one; in a study file, { file = ..., column = ... } does."
            )

    def only(self, columns: Sequence[str]) -> Table:
        for name in columns:
            if name not in self.values:
                advice = suggestion(name, self.values)
                raise ValueError(f"{self.key} has no column {name!r}. {advice}")
        return replace(self, values=self.values[list(dict.fromkeys(columns))].dropna(how="all"))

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
        stocks = stocks.dropna(axis=1, how="all").dropna(how="all")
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

    def refuse_short(self, shared: pd.Index) -> None:
        if len(shared) < 4:
            raise NotEnoughData(
                f"{self.prices.key} and {self.market.key} have too few common dates: the prices "
                "run from "
                f"{period_of(self.prices.values.index)} and the market from "
                f"{period_of(self.market.values.index)}, and they share {len(shared)}."
            )
        if len(shared[shared.slice_indexer(self.start, self.end)]) < 4:
            raise NotEnoughData(
                f"{self.prices.key} has too few dates between start and end: the data run from "
                f"{period_of(shared)}."
            )


def period_of(dates: pd.Index) -> str:
    return f"{dates[0]:%Y-%m-%d} to {dates[-1]:%Y-%m-%d}"


def log_moves(levels: pd.DataFrame) -> pd.DataFrame:
    """Returns of uncleaned levels, good enough to tell whether two tables are in step."""
    return np.log(levels.where(levels > 0)).diff()
