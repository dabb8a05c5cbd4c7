"""The monthly side of a user's study: every input on the days of the monthly prices."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import pandas as pd

from lqlib.cleaning.prices import Cleaned
from lqlib.datasets.assembly import Cleaning, on_days, with_halts, with_last_prices
from lqlib.datasets.own.month_ends import closes_on, observation_days
from lqlib.datasets.own.samples import FixedRate, Sample, Table, log_moves, period_of
from lqlib.datasets.own.stamps import IN_ITS_MONTH, ambiguous, restamped
from lqlib.datasets.study import MonthlyPanel
from lqlib.dates import frequency, is_dense, lagged_copy_check, opens_months
from lqlib.inputs import listed
from lqlib.known import known_at
from lqlib.unit_checks import MONTHLY_RATE, check_pair, check_rate

OLDEST_RATE, OLDEST_CAP, OLDEST_BOOK_VALUE = pd.to_timedelta([35, 366, 549], unit="D")


def match_months(given: Sample) -> Months:
    """Find the months that a sample's prices and market share, and the day that closes each."""
    sample = restamped(given)
    stocks, market = sample.prices.values, sample.market.values
    dates = stocks.index
    if not is_dense(dates) and frequency(dates) != "monthly":
        raise ValueError(f"{sample.prices.key} has {frequency(dates)} dates, not monthly.")
    if is_dense(dates) and is_dense(market.index):
        dates = dates.intersection(market.index)
    days = observation_days(dates if len(dates) else stocks.index)
    shared = closes_on(market, days).dropna().index
    sample.refuse_short(shared)
    ends = pd.date_range(shared[0], shared[-1], freq="ME", name="date", unit="us")
    months = Months(sample, days, ends)
    if opens_months(given.prices.values.index) or opens_months(given.market.values.index):
        try:
            lagged_copy_check(*months.log_moves(), ("prices", "market"))
        except ValueError:
            raise ambiguous("prices and market move together one month apart", "month") from None
    return months


class PanelOfReturns(MonthlyPanel):
    """Given as returns, a month without one is unknown, and no halt in which nothing is earned."""

    @property
    def returns(self) -> pd.DataFrame:
        return super().returns.where(self.prices.notna())


@dataclass(frozen=True, eq=False)
class Months:
    """A sample, the ``ends`` of its months, and the ``days`` on which their prices were seen."""

    sample: Sample
    days: pd.Series
    ends: pd.DatetimeIndex

    def closes(self, values: pd.DataFrame) -> pd.DataFrame:
        return closes_on(values, self.days).reindex(self.ends)

    def _known(self, values: pd.DataFrame, life: pd.Timedelta) -> pd.DataFrame:
        return known_at(values, pd.DatetimeIndex(self.days), life).set_axis(self.days.index)

    def log_moves(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        stocks, market = self.sample.prices.values, self.sample.market.values
        return log_moves(self.closes(stocks)), log_moves(self.closes(market))

    def check_units(self) -> None:
        """Refuse a market that is a month out of step, and a rate in the wrong unit."""
        sample = self.sample
        check_pair(*self.log_moves(), (sample.prices.key, sample.market.key))
        if given := sample.risk_free:
            rates = self._risk_free().loc[sample.start : sample.end]
            check_rate(rates.to_numpy(), 12, given.unit.endswith("year"))

    def without_market(self) -> pd.DatetimeIndex:
        """The months whose market return is unknown, since it lacks that of a day or a week."""
        rows = self.days.searchsorted(self.sample.market_gaps())
        return self.ends.intersection(self.days.index[rows[rows < len(self.days)]])

    def loader(self, cleaning: Cleaning) -> Callable[[], MonthlyPanel]:
        """Check the other tables now, and leave the cleaning for later."""
        further = {
            "market_caps": self._by_firm(self.sample.market_caps, OLDEST_CAP),
            "book_values": self._by_firm(self.sample.book_values, OLDEST_BOOK_VALUE),
            "risk_free": self._risk_free().rename(MONTHLY_RATE),
            "controls": self._controls(),
        }
        return partial(self._panel, cleaning, **further)

    def _panel(self, cleaning: Cleaning, **further: Any) -> MonthlyPanel:
        # A split stands out among days and can hide among months, and a crash the other way round.
        stocks, market = (
            table.values if is_dense(table.values.index) else self.closes(table.values)
            for table in (self.sample.prices, self.sample.market)
        )
        index = cleaning.of_market(market, stocks)
        level = index.prices.ffill().reindex(stocks.index, method="ffill")
        caps = further["market_caps"]
        if caps is not None and is_dense(stocks.index):
            caps = caps.reindex(self.days.index).set_axis(pd.DatetimeIndex(self.days))
        cleaned = with_halts(cleaning.of_stocks(stocks, level, caps))
        prices, changes = self._by_month(cleaned)
        index = self._by_month(index)
        level = index.prices.iloc[:, 0].mask(self.ends.isin(self.without_market()))
        for name in ("market_caps", "book_values"):
            if further[name] is not None:
                further[name] = further[name].where(prices.notna())
        changes = pd.concat([changes, index.changes], ignore_index=True)
        dated = {"prices": prices, "market": level, **further}
        stamps = self._stamps()
        dates = pd.DatetimeIndex(stamps[self.ends], name="date", freq="infer")
        return (PanelOfReturns if self.sample.prices.unit else MonthlyPanel)(
            changes=changes.assign(date=stamps.reindex(changes["date"]).to_numpy()),
            **{name: data.set_axis(dates) for name, data in dated.items() if data is not None},
        )

    def _stamps(self) -> pd.Series:
        """Each month's date in the panel: its last day, unless prices may be well before it.

        Under a later date, prices would seem to follow values that came after them.
        """
        ends = self.days.index.union(self.ends).to_series()
        if self.sample.assumption == IN_ITS_MONTH:
            return ends - pd.offsets.MonthBegin()
        early = (self.days.index - self.days).median() > pd.Timedelta(days=1)
        return self.days.reindex(ends.index).fillna(ends) if early else ends

    def _by_month(self, cleaned: Cleaned) -> Cleaned:
        """The closing prices, and the changes that bear on them."""
        prices, changes = cleaned
        if prices.index.equals(self.ends):
            return cleaned
        closes = with_last_prices(closes_on(prices, self.days), prices, self.days)
        return Cleaned(closes.reindex(self.ends), on_days(changes, self.days))

    def _returns(self, table: Table) -> pd.DataFrame:
        """Returns over calendar months, on the months of the prices."""
        dates, found = table.values.index, self.closes(table.values)
        lacking = found.loc[self.sample.start : self.sample.end].isna().all(axis=None)
        if lacking or frequency(dates) != "monthly":
            raise ValueError(
                f"{table.key} must be monthly, on the month-ends of the sample's prices, but its "
                f"dates are {frequency(dates)}, {period_of(dates)}."
            )
        return found / (100 if table.unit.startswith("percent") else 1)

    def _risk_free(self) -> pd.Series:
        given = self.sample.risk_free
        if given is None:
            return pd.Series(0.0, index=self.ends)
        yearly, percent = given.unit.endswith("year"), given.unit.startswith("percent")
        per_month = (100 if percent else 1) * (12 if yearly else 1)
        if isinstance(given, FixedRate):
            rates = pd.Series(given.rate / per_month, index=self.ends)
        elif yearly:
            # What a month earns is the yield quoted when it begins.
            quotes = self._known(given.values, OLDEST_RATE).shift(1, freq="ME")
            rates = quotes.iloc[:, 0].reindex(self.ends) / per_month
        else:
            rates = self._returns(given).iloc[:, 0]
        lacking = rates.loc[self.sample.start : self.sample.end].iloc[1:].isna()
        if lacking.any():
            raise ValueError(
                f"risk_free has no rate for {lacking.sum()} of the sample's months, first "
                f"{lacking.idxmax():%Y-%m}. Extend the file, or narrow start and end."
            )
        return rates

    def _by_firm(self, table: Table | None, oldest: pd.Timedelta) -> pd.DataFrame | None:
        if table is None:
            return None
        stocks = self.sample.prices.values
        values = self._known(table.values, oldest).reindex(index=self.ends, columns=stocks.columns)
        if values.where(self.closes(stocks).notna()).isna().all(axis=None):
            raise ValueError(
                f"{table.key} values none of the firms in the months of their prices: it has "
                f"{listed(table.values, 3)}, {period_of(table.values.index)}."
            )
        return values

    def _controls(self) -> pd.DataFrame | None:
        table = self.sample.controls
        if table is None:
            return None
        controls = self._returns(table)
        spread = controls.std().median()
        if spread > 0.4 or spread < 0.001:
            raise ValueError(
                f"{table.key} varies by {spread:.2%} a month with unit = {table.unit!r}. "
                "Check the unit, and that these are returns."
            )
        return controls
