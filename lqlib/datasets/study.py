"""What the book runs on: a study and its daily and monthly panels."""

from __future__ import annotations

from collections import UserDict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Literal, TypeAlias

import pandas as pd

from lqlib.cleaning.prices import NEWS, NO_QUOTES
from lqlib.inputs import listed, log_returns
from lqlib.money import holders_returns
from lqlib.spans import lacking_dates

Date: TypeAlias = str | pd.Timestamp | None
Crises = Mapping[str, tuple[pd.Timestamp, pd.Timestamp]]


class _Panel:
    changes: pd.DataFrame

    def cleaning_summary(self) -> str:
        """A sentence that counts the prices in ``changes``, and one for what else is left out."""
        rule, applied = self.changes["rule"], self.changes["applied"]
        dropped, news = rule.isin(NO_QUOTES), rule.isin(NEWS)
        repaired = (applied & ~dropped).sum()
        summary = (
            f"Cleaning repaired {repaired:,} price{'' if repaired == 1 else 's'}, left "
            f"{(~applied & ~news).sum():,} in doubt and dropped {dropped.sum():,} as stale or "
            "impossible."
        )
        if len(broken := self.changes.loc[rule == "negative history", "asset"].unique()):
            summary += f" It left out {listed(list(broken))}, whose adjusted prices cross zero."
        return summary

    def _describe(self, frame: pd.DataFrame, columns: str, rows: str) -> str:
        size = f"{frame.shape[1]} {columns}, {len(frame)} {rows}"
        if len(frame):
            size += f", {frame.index[0]:%Y-%m-%d} to {frame.index[-1]:%Y-%m-%d}"
        notes = f"{self.cleaning_summary()} {lacking_dates(frame.index)}".strip()
        return f"<{type(self).__name__}: {size}. {notes}>"


@dataclass(frozen=True, eq=False, repr=False)
class DailyPanel(_Panel):
    """Daily log returns of stocks and their market, on the market's calendar.

    Attributes
    ----------
    returns : DataFrame
        Cleaned log returns for estimates, dates by stocks. NaN marks a gap, or a jump that may
        be a split.
    market : Series
        The market's log returns on the same dates.
    raw_returns : DataFrame
        The same returns with no rule applied but the removal of non-positive prices.
    changes : DataFrame
        One row for each price that a cleaning rule changed or flagged.
    recleaned : callable
        ``recleaned(threshold)`` gives the returns with faults repaired at that jump threshold.
    prices : DataFrame or None
        The cleaned prices, from the day before the first return. They keep every move that is
        not repaired, so money is counted from them. A zero marks a total loss.
    """

    returns: pd.DataFrame
    market: pd.Series
    raw_returns: pd.DataFrame
    changes: pd.DataFrame
    recleaned: Callable[[float], pd.DataFrame]
    prices: pd.DataFrame | None = None

    def between(self, start: Date, end: Date) -> DailyPanel:
        """The panel from ``start`` to ``end`` inclusive, less stocks with no return then."""
        returns = self.returns.loc[start:end].dropna(axis=1, how="all")
        rows, stocks, prices = returns.index, returns.columns, self.prices
        if prices is not None:
            first, stop = prices.index.slice_locs(start, end)
            prices = prices.iloc[max(first - 1, 0) : stop][stocks]
        return replace(
            self,
            returns=returns,
            market=self.market.loc[start:end],
            raw_returns=self.raw_returns.loc[rows, stocks],
            changes=self.changes[self.changes["date"].isin(rows)],
            recleaned=partial(_part, self.recleaned, rows, stocks),
            prices=prices,
        )

    def with_doubts(self) -> DailyPanel:
        """The panel with the jumps that may be splits left in ``returns``."""
        if self.prices is None:
            return self
        returns = log_returns(self.prices, check_units=False).reindex_like(self.returns)
        return replace(self, returns=returns)

    def __repr__(self) -> str:
        return self._describe(self.returns, "stocks", "days")


def _part(
    recleaned: Callable[[float], pd.DataFrame], rows: pd.Index, stocks: pd.Index, threshold: float
) -> pd.DataFrame:
    return recleaned(threshold).loc[rows, stocks]


@dataclass(frozen=True, eq=False, repr=False)
class MonthlyPanel(_Panel):
    """Month-end prices of firms and their market. Every member is stamped on the month's last day.

    Attributes
    ----------
    prices : DataFrame
        Price levels, months by firms. A halted firm keeps its last price.
    returns : DataFrame
        A holder's simple returns: zero in a gap, the whole move after it, and -1 at a total loss.
    market : Series
        The market's level, not its return.
    risk_free : Series
        The safe return earned over the month that ends at each date, in decimals.
    changes : DataFrame
        One row for each price that a cleaning rule changed or flagged.
    market_caps, book_values : DataFrame or None
        Shaped like ``prices``, in one currency and unit.
    controls : DataFrame or None
        Monthly returns of other factors, in decimals.
    price_index : Series or None
        The level of an index without dividends, to compare with a ``market`` that has them.
    firms : DataFrame or None
        By firm: its ``country`` and ``currency``; whether it comes from a list of ``large``
        survivors; the month of its last price change if it ``died``, else NaT; and the month in
        which its ``file_ends``, which is no death.
    screens : DataFrame or None
        How many series and prices each screen removed, by source, over all months on file.
    """

    prices: pd.DataFrame
    market: pd.Series
    risk_free: pd.Series
    changes: pd.DataFrame
    market_caps: pd.DataFrame | None = None
    book_values: pd.DataFrame | None = None
    controls: pd.DataFrame | None = None
    price_index: pd.Series | None = None
    firms: pd.DataFrame | None = None
    screens: pd.DataFrame | None = None

    @property
    def returns(self) -> pd.DataFrame:
        return holders_returns(self.prices)

    def between(self, start: Date, end: Date) -> MonthlyPanel:
        """The panel from ``start`` to ``end`` inclusive, less firms with no price then."""
        dated = {
            name: member.loc[start:end]
            for name, member in vars(self).items()
            if member is not None and name not in ("changes", "firms", "screens")
        }
        quoted = dated["prices"].notna().any()
        for name in dated.keys() & {"prices", "market_caps", "book_values"}:
            dated[name] = dated[name].loc[:, quoted]
        dated["firms"] = None if self.firms is None else self.firms[quoted]
        changes = self.changes[self.changes["date"].isin(dated["prices"].index)]
        return replace(self, changes=changes, **dated)

    def __repr__(self) -> str:
        return self._describe(self.prices, "firms", "months")


@dataclass(frozen=True, eq=False)
class Truth:
    """What a simulated study was drawn from: daily betas by stock, monthly premia by factor."""

    betas: pd.Series
    premia: pd.Series


class OnDemand(UserDict[str, Any]):
    """A mapping of data, given as functions that load them when they are first asked for."""

    def __getitem__(self, name: str) -> Any:
        if callable(self.data[name]):
            self.data[name] = self.data[name]()
        return self.data[name]


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """The data of one run of the book. Panels load when first used.

    Attributes
    ----------
    name : str
        "european", "simulated", a market's or a study file's name, or "own" from ``make_study``.
    kind : str
        "european", "simulated", "market" or "user".
    description : str
        One plain sentence on the data.
    daily : DailyPanel
        The sample of the least-quartic experiments.
    monthly : MonthlyPanel
        The sample of the factor experiments.
    monthly_history : MonthlyPanel
        The same firms over all months on file, for tests outside the sample.
    extra_panels : mapping of str to DailyPanel
        Further daily panels by name.
    crises : mapping of str to (start, end)
        Periods to shade and to test.
    truth : Truth or None
        The known betas and premia of a simulated study.
    unconverted : Study or None
        The same study with stocks not converted to euros.
    large_survivors : Study or None
        The same study with a monthly sample of large firms that all survive.
    title : str
        What pages call a market's data.
    weekly : DailyPanel or None
        Weekly log returns, if the study was made of weekly prices.
    names : mapping of str to str
        Firms' names by their tickers or codes, where they are known.
    """

    name: str
    kind: Literal["european", "simulated", "market", "user"]
    description: str
    load_daily: Callable[[], DailyPanel] | None = None
    load_monthly: Callable[[], MonthlyPanel] | None = None
    monthly_sample: tuple[Date, Date] = (None, None)
    extra_panels: Mapping[str, DailyPanel] = field(default_factory=dict)
    crises: Crises = field(default_factory=dict)
    truth: Truth | None = None
    unconverted: Study | None = None
    large_survivors: Study | None = None
    title: str = ""
    load_weekly: Callable[[], DailyPanel] | None = None
    names: Mapping[str, str] = field(default_factory=dict)

    @property
    def has_daily(self) -> bool:
        return self.load_daily is not None

    @property
    def has_monthly(self) -> bool:
        return self.load_monthly is not None

    @cached_property
    def daily(self) -> DailyPanel:
        if self.load_daily is None:
            raise ValueError(f"The study {self.name!r} has no daily data.")
        return self.load_daily()

    @cached_property
    def weekly(self) -> DailyPanel | None:
        return self.load_weekly() if self.load_weekly else None

    @cached_property
    def monthly_history(self) -> MonthlyPanel:
        if self.load_monthly is None:
            raise ValueError(f"The study {self.name!r} has no monthly data.")
        return self.load_monthly()

    @cached_property
    def monthly(self) -> MonthlyPanel:
        return self.monthly_history.between(*self.monthly_sample)

    def __repr__(self) -> str:
        return f"<Study {self.name!r}: {self.description}>"
