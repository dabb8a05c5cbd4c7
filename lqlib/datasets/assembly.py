"""The cleaning that a study applies, and its daily panels."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from lqlib.cleaning.jumps import LASTING_SHARE, LONE_CONTRAST
from lqlib.cleaning.prices import DOUBT, PASSING, THRESHOLD, Cleaned, clean_prices
from lqlib.cleaning.repeats import Mask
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

    def of_stocks(
        self,
        prices: pd.DataFrame,
        market: pd.DataFrame | None,
        *,
        market_caps: pd.DataFrame | None = None,
    ) -> Cleaned:
        options = {"market_caps": market_caps, "check_units": False, **vars(self)}
        return clean_prices(prices, market, **options)

    def of_market(self, level: pd.DataFrame, stocks: pd.DataFrame) -> Cleaned:
        """One bad tick in the market would spoil every beta, so it passes the same rules.

        No news makes an index jump without its ``stocks``, so such a jump is a change of base.
        """
        cleaned, changes = self.of_stocks(level, None)
        cleaned, changes = cleaned.where(cleaned > 0), changes[changes["rule"] != "filled holiday"]
        moves = np.log(cleaned.iloc[:, 0].dropna()).diff()
        least = max(LASTING_SHARE * self.threshold, LONE_CONTRAST * moves.abs().median())
        for at in np.flatnonzero(moves.abs() > least):
            date, jump = moves.index[at], moves.iloc[at]
            quotes = stocks.reindex(moves.index[[at - 1, at]], method="ffill")
            shared = np.log(quotes.where(quotes > 0)).diff().iloc[1].median()
            if abs(shared) < abs(jump) / 4:
                factor, old = np.exp(shared - jump), cleaned.loc[date].item()
                found = (date, level.columns[0], "level shift", old, old * factor, self.repair)
                row = pd.DataFrame([(*found, jump, factor)], columns=changes.columns)
                changes = pd.concat([changes[changes["date"] != date], row], ignore_index=True)
                cleaned.loc[date:] *= factor if self.repair else 1
        return Cleaned(cleaned, changes)


DEFAULT = Cleaning()


def with_halts(cleaned: Cleaned) -> Cleaned:
    """Put back the repeated prices after which a stock trades again.

    A gap would drop the move that ends a halt from every monthly return.
    """
    prices, changes = cleaned
    stale = changes[changes["rule"] == "stale run"]
    held = prices.mask(_places(stale, prices), prices.ffill(limit_area="inside"))
    rows, columns = held.index.get_indexer(stale["date"]), held.columns.get_indexer(stale["asset"])
    return Cleaned(held, changes.drop(stale.index[~np.isnan(held.to_numpy()[rows, columns])]))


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
    level = market_prices.loc[shared[0] : shared[-1]].to_frame()
    level, market_changes = cleaning.of_market(level, prices)
    level = level.dropna()
    level = level[level.iloc[:, 0].diff() != 0]
    if len(level) < 2:
        raise ValueError("The market's level never changes, so no beta can be measured against it.")
    calendar = level.index
    returns, cleaned, changes = _stocks(prices, level, cleaning, to_euros)
    return DailyPanel(
        returns=returns,
        market=_returns(level.iloc[:, 0]),
        raw_returns=_returns(_on_calendar(prices.where(prices > 0), calendar, to_euros)),
        changes=pd.concat([changes, _entered(market_changes, calendar)], ignore_index=True),
        recleaned=partial(_recleaned, prices, level, cleaning, to_euros),
        prices=cleaned,
    )


def _stocks(
    prices: pd.DataFrame, level: pd.DataFrame, cleaning: Cleaning, to_euros: Converter | None
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The returns for estimates, the prices for money, and the changes."""
    cleaned, changes = cleaning.of_stocks(prices, level)
    changes = _entered(bearing_on(changes, level.index), level.index)
    cleaned = _on_calendar(cleaned, level.index, to_euros)
    doubts = changes[(changes["rule"] == DOUBT) & cleaning.repair]
    return _returns(cleaned).mask(_places(doubts, cleaned)[1:]), cleaned, changes


def _places(changes: pd.DataFrame, table: pd.DataFrame) -> Mask:
    marked = np.zeros(table.shape, dtype=bool)
    rows = table.index.get_indexer(changes["date"])
    marked[rows, table.columns.get_indexer(changes["asset"])] = True
    return marked


def _entered(changes: pd.DataFrame, calendar: pd.DatetimeIndex) -> pd.DataFrame:
    """A change on a day outside the calendar is dated by the return that it enters."""
    rows = calendar.searchsorted(changes["date"]).clip(max=len(calendar) - 1)
    return changes.assign(date=calendar[rows])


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
    return _stocks(prices, level, replace(cleaning, repair=True, threshold=threshold), to_euros)[0]
