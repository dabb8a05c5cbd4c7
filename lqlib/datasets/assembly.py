"""The cleaning that a study applies, and its daily panels."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lqlib.cleaning.jumps import LASTING_SHARE, LONE_CONTRAST
from lqlib.cleaning.prices import DOUBT, PASSING, THRESHOLD, Cleaned, clean_prices
from lqlib.cleaning.repeats import Mask
from lqlib.datasets.study import DailyPanel
from lqlib.inputs import Data, log_returns

Converter = Callable[[pd.DataFrame], pd.DataFrame]
_returns = partial(log_returns, check_units=False)


@dataclass(frozen=True)
class Cleaning:
    """The options of ``clean_prices`` that a study applies to all its panels."""

    repair: bool = True
    strict: bool = False
    threshold: float = THRESHOLD

    def of_stocks(self, prices: Data, market: Data | None, caps: Data | None = None) -> Cleaned:
        return clean_prices(prices, market, market_caps=caps, check_units=False, **vars(self))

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
    held = prices.mask(places(stale, prices), prices.ffill(limit_area="inside"))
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


def on_days(changes: pd.DataFrame, days: pd.Series, *, every: bool = False) -> pd.DataFrame:
    """The changes that bear on the closes of ``days``, or ``every`` one, under the next close.

    A change made between two closes bears on the later one if it lasts.
    """
    lasting = ~changes["rule"].isin(PASSING) & (changes["date"] < days.max())
    changes = changes[changes["date"].isin(days) | lasting | every]
    rows = days.searchsorted(changes["date"]).clip(max=len(days) - 1)
    return changes.assign(date=days.index[rows])


def daily_panel(
    prices: pd.DataFrame,
    market_prices: pd.Series,
    cleaning: Cleaning = DEFAULT,
    *,
    to_euros: Converter = pd.DataFrame,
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
    stocks = _Stocks(prices, level, cleaning, to_euros)
    returns, cleaned, changes = stocks.cleaned()
    market_changes = on_days(market_changes, level.index.to_series(), every=True)
    return DailyPanel(
        returns=returns,
        market=_returns(level.iloc[:, 0]),
        raw_returns=_returns(stocks.on_calendar(prices.where(prices > 0))),
        changes=pd.concat([changes, market_changes], ignore_index=True),
        recleaned=stocks.recleaned,
        prices=cleaned,
    )


class _Stocks(NamedTuple):
    """Prices on file and their market's cleaned level, kept so that they can be cleaned again."""

    prices: pd.DataFrame
    level: pd.DataFrame
    cleaning: Cleaning
    to_euros: Converter

    def on_calendar(self, prices: pd.DataFrame) -> pd.DataFrame:
        days = self.level.index
        return self.to_euros(with_last_prices(prices.reindex(days), prices, days.to_series()))

    def cleaned(self, **options: Any) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        """The returns for estimates, the prices for money, and the changes."""
        cleaning = replace(self.cleaning, **options)
        prices, changes = cleaning.of_stocks(self.prices, self.level)
        prices, changes = self.on_calendar(prices), on_days(changes, self.level.index.to_series())
        doubts = changes[(changes["rule"] == DOUBT) & cleaning.repair]
        return _returns(prices).mask(places(doubts, prices)[1:]), prices, changes

    def recleaned(self, threshold: float) -> pd.DataFrame:
        return self.cleaned(repair=True, threshold=threshold)[0]


def places(changes: pd.DataFrame, table: pd.DataFrame) -> Mask:
    """The cells of a table that some rows of ``changes`` name."""
    # A date or an asset that the table lacks has the place −1, in a margin that is cut off.
    marked = np.zeros(np.add(table.shape, 1), dtype=bool)
    rows = table.index.get_indexer(changes["date"])
    marked[rows, table.columns.get_indexer(changes["asset"])] = True
    return marked[:-1, :-1]
