"""The cleaning that a study applies, and its daily panels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from lqlib.cleaning.prices import PASSING, THRESHOLD, Cleaned, clean_prices
from lqlib.datasets.study import DailyPanel
from lqlib.inputs import log_returns

Converter = Callable[[pd.DataFrame], pd.DataFrame]
_returns = partial(log_returns, check_units=False)


@dataclass(frozen=True)
class Cleaning:
    """The options of ``clean_prices`` that a study applies to all its panels."""

    repair: bool = True
    strict: bool = False
    threshold: float = THRESHOLD

    def of_stocks(self, prices: pd.DataFrame, market: pd.DataFrame | None) -> Cleaned:
        return clean_prices(prices, market, check_units=False, **vars(self))

    def of_market(self, level: pd.DataFrame) -> Cleaned:
        """One bad tick in the market would spoil every beta, so it passes the same rules."""
        cleaned, changes = self.of_stocks(level, None)
        return Cleaned(cleaned.where(cleaned > 0), changes[changes["rule"] != "filled holiday"])


DEFAULT = Cleaning()


def with_last_prices(closes: pd.DataFrame, prices: pd.DataFrame, days: pd.Series) -> pd.DataFrame:
    """Add to the ``closes`` of ``days`` each firm's last price, where it fell between them."""
    values, found = prices.to_numpy(), closes.to_numpy(copy=True)
    last = len(values) - 1 - np.isnan(values)[::-1].argmin(axis=0)
    rows = days.searchsorted(prices.index[last])
    firms = np.flatnonzero(rows < len(days))
    found[rows[firms], firms] = values[last[firms], firms]
    return pd.DataFrame(found, closes.index, closes.columns)


def bearing_on(changes: pd.DataFrame, days: pd.DatetimeIndex | pd.Series) -> pd.DataFrame:
    """The changes made on one of ``days``, and the lasting ones made before the last of them."""
    lasting = ~changes["rule"].isin(PASSING) & (changes["date"] < days.max())
    return changes[changes["date"].isin(days) | lasting]


def daily_panel(
    prices: pd.DataFrame,
    market_prices: pd.Series,
    cleaning: Cleaning = DEFAULT,
    *,
    to_euros: Converter | None = None,
) -> DailyPanel:
    """Clean daily prices in their own currencies, convert them, and take log returns.

    The calendar is the market's. A day on which the market has no usable level, or repeats the
    last one as on a filled holiday, is left out for all, so paired returns span the same days.
    """
    shared = prices.dropna(how="all").index.intersection(market_prices.index)
    level, market_changes = cleaning.of_market(market_prices.loc[shared[0] : shared[-1]].to_frame())
    level = level.dropna()
    level = level[level.iloc[:, 0].diff() != 0]
    if len(level) < 2:
        raise ValueError("The market's level never changes, so no beta can be measured against it.")
    calendar = level.index
    cleaned, changes = cleaning.of_stocks(prices, level)
    changes = pd.concat([bearing_on(changes, calendar), market_changes], ignore_index=True)
    # A change on a day outside the calendar is dated by the return that it enters.
    entered = calendar.searchsorted(changes["date"]).clip(max=len(calendar) - 1)
    cleaned = _on_calendar(cleaned, calendar, to_euros)
    return DailyPanel(
        returns=_returns(cleaned),
        market=_returns(level.iloc[:, 0]),
        raw_returns=_returns(_on_calendar(prices.where(prices > 0), calendar, to_euros)),
        changes=changes.assign(date=calendar[entered]),
        recleaned=partial(_recleaned, prices, level, cleaning, to_euros),
        prices=cleaned,
    )


def _on_calendar(
    prices: pd.DataFrame, calendar: pd.DatetimeIndex, to_euros: Converter | None
) -> pd.DataFrame:
    closes = with_last_prices(prices.reindex(calendar), prices, calendar.to_series())
    return to_euros(closes) if to_euros else closes


def _recleaned(
    prices: pd.DataFrame,
    level: pd.DataFrame,
    cleaning: Cleaning,
    to_euros: Converter | None,
    threshold: float,
) -> pd.DataFrame:
    cleaned = replace(cleaning, repair=True, threshold=threshold).of_stocks(prices, level).prices
    return _returns(_on_calendar(cleaned, level.index, to_euros))
