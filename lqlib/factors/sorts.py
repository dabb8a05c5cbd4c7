"""Portfolios and long-short factors from independent sorts on characteristics."""

from collections.abc import Mapping
from math import prod
from numbers import Real
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.dates import SLACK, as_dates, closing_dates, frequency
from lqlib.factors.characteristics import price_characteristics
from lqlib.factors.groups import Cuts, quantiles, sort_stocks
from lqlib.factors.holdings import FIRMS, WEIGHTS, Losses, follow, with_delisting_losses
from lqlib.factors.months import MONTHS_IN_YEAR, by_name, by_stock, month_numbers, when_known
from lqlib.factors.sorted_portfolios import Sorts
from lqlib.gaps import as_slice
from lqlib.inputs import (
    Data,
    Floats,
    NotEnoughData,
    align_series,
    as_prices,
    from_other_libraries,
    one_of,
    whole_number,
)
from lqlib.known import known_at
from lqlib.money import total_losses
from lqlib.unit_checks import MONTHLY_RATE, check_pair, check_rate


def sort_portfolios(
    prices: Data,
    characteristics: Mapping[str, Data] | None = None,
    breakpoints: Cuts | Mapping[str, Cuts] | None = None,
    *,
    market: Data | None = None,
    risk_free: Data | float | None = None,
    market_caps: Data | None = None,
    weights: Literal["equal", "value", "buy-and-hold"] | None = None,
    delisting_loss: Losses | None = None,
    returns: Literal["simple", "log"] = "simple",
    hold: int = 12,
    check_units: bool = True,
) -> Sorts:
    r"""Sort stocks independently on each characteristic, and hold the portfolios that result.

    A portfolio earns :math:`\sum_i w_{i,t-1} r_{i,t} / \sum_i w_{i,t-1}` over the stocks that it
    holds in month :math:`t`. A stock is sorted if it has a price and every characteristic, so one
    that lists waits for the next sort. A value on a breakpoint goes to the side nearer the median,
    and a value on the median goes down, so equal values always share a group.

    A stock with a gap in its prices cannot be sold. It keeps its portfolio and its weight, even
    across a new sort, earns nothing during the gap, and earns the whole move in the first month
    held in which its price is back. A stock that never trades again leaves at its last price, and
    one whose price ends at zero loses everything, once. A month with no price at all has no row,
    and the next row's returns span both months.

    Parameters
    ----------
    prices : DataFrame or array
        One price a month, months by stocks. The first row of a plain array is a January.
    characteristics : mapping of str to DataFrame, optional
        Each is dates by stocks. A value is known from its own date on, and a year or a month
        stands for its last day. Stocks are sorted at each close that brings new values, each on
        its own latest value of the past year. In a table that is renewed every month, a gap
        leaves the stock out. The default is the CV, kurtosis and skewness of each calendar year's
        prices, which leaves out a year with a gap or a constant price.
    breakpoints : int, sequence of float, or mapping of these by characteristic, optional
        A number of equal groups, or quantiles such as ``(0.3, 0.7)``. The default is the median
        for "CV" and "Kurt", and the 30th and 70th percentiles for any other.
    market : Series, optional
        The market's level, daily or on the days of the prices. Its excess return becomes the first
        factor, "Market".
    risk_free : Series or float, optional
        The safe return over each month, in decimals; zero if not given.
    market_caps : DataFrame, optional
        Weight stocks by their value at the previous month-end, and not equally. A value is carried
        forward for up to a year, so year-end values are enough.
    weights : {"equal", "value", "buy-and-hold"}, optional
        "equal" restores equal weights every month. "buy-and-hold" starts from equal weights at
        each sort and lets them drift with prices; what a delisting pays is spread over the other
        stocks. The default is "value" if there are ``market_caps``, and otherwise "equal".
    delisting_loss : float or Series, optional
        The share of its last price that a stock loses in the month after it, such as 0.3. The end
        of the data is no delisting. A single number also spares the end of one source among
        several: a month in which at least 20 stocks, and 5% of all, stop together. A Series by
        stock charges the stocks that it names.
    returns : {"simple", "log"}
        "log" averages log returns, as Cueto, Grané and Cascos do. No portfolio earns that mean.
        A total loss has no log: the portfolio earns the mean of its other stocks plus the log of
        their share of its weight, and one that loses all its stocks is refused.
    hold : int
        The most months that a portfolio is held if no new sort replaces it.
    check_units : bool
        Refuse prices that look like returns, and a safe rate that looks yearly or in percent.

    Returns
    -------
    Sorts
    """
    logs = one_of(returns, "returns", ("simple", "log")) == "log"
    rule, hold = _weight_rule(weights, market_caps is not None), whole_number(hold, "hold")
    frame = as_prices(prices, check_units=check_units)
    if characteristics is None:
        characteristics = price_characteristics(frame.where(frame > 0))
    known = by_name(characteristics, frame, "prices")
    cuts = quantiles(breakpoints, list(characteristics))
    if market is not None and "Market" in cuts:
        raise ValueError("A characteristic cannot be named 'Market' when a market is given.")
    quoted = _rows_with_prices(frame.to_numpy())
    months, closes = month_numbers(frame, "prices")[quoted], frame.to_numpy()[as_slice(quoted)]
    cells, in_force = sort_stocks(known, list(cuts.values()), closes, months, hold)
    if delisting_loss is not None:
        closes = with_delisting_losses(closes, frame.columns, delisting_loss)

    # From here on, row t is the month that follows the close of row t.
    counts = {name: len(shares) + 1 for name, shares in cuts.items()}
    portfolios, caps = prod(counts.values()), _caps(market_caps, frame)
    earned, sizes, held, sums = follow(
        closes, months, cells, in_force, portfolios, rule, caps, logs
    )
    rows = _months_invested(sums)
    axes = frame.index[quoted][1:][rows], frame.columns
    stock_returns = pd.DataFrame(earned[rows], *axes, copy=False)

    def in_kind(growth: Floats) -> Floats:
        return (np.log(growth) if logs else growth - 1)[rows]

    rate = in_kind(
        (1 + _safe_returns(risk_free, frame, check_units)[quoted][1:]) ** np.diff(months)
    )
    premium = None
    if market is not None:
        level = _market_levels(market, frame, check_units)[quoted]
        index = pd.DataFrame({"market": in_kind(level[1:] / level[:-1])}, axes[0])
        if check_units:
            check_pair(stock_returns, index, ("prices", "market"))
        premium = index["market"].to_numpy() - rate
    stock_weights = pd.DataFrame(sizes[rows], *axes, copy=False)
    holdings = sums[rows], cells, in_force[rows], held[rows]
    return Sorts(stock_returns, stock_weights, returns, counts, rate, premium, *holdings)


def _weight_rule(weights: str | None, has_caps: bool) -> int:
    if weights is None:
        weights = "value" if has_caps else "equal"
    one_of(weights, "weights", WEIGHTS)
    if has_caps != (weights == "value"):
        remedy = "uses no market_caps: leave them out" if has_caps else "needs market_caps"
        raise ValueError(f"weights={weights!r} {remedy}.")
    return WEIGHTS[weights]


def _rows_with_prices(closes: Floats) -> NDArray[np.intp]:
    quoted = np.asarray((closes > 0).any(axis=1))
    if (closes[~quoted] == 0).any():
        quoted |= total_losses(closes).any(axis=1)
    return np.flatnonzero(quoted)


def _months_invested(sums: Floats) -> slice:
    invested = np.flatnonzero(sums[:, :, FIRMS].any(axis=1))
    if not len(invested):
        raise NotEnoughData(
            "Too few rows: no stock has every characteristic in one month and a return after it."
        )
    return slice(invested[0], invested[-1] + 1)


def _one_column(data: Data, prices: pd.DataFrame, name: str) -> pd.DataFrame:
    """A series under its own dates, or a plain array under those of the prices."""
    like = data if from_other_libraries(data)[1] else prices.iloc[:, :1]
    return align_series(like, data, ("prices" if like is not data else name, name))[1]


def _market_levels(market: Data, prices: pd.DataFrame, check_units: bool) -> Floats:
    """The level on the day of each close. That of another day would give another span."""
    level = as_prices(_one_column(market, prices, "market"), check_units=check_units)
    level = level.where(level.to_numpy() > 0)
    if level.index.equals(prices.index):
        return level.to_numpy()[:, 0]
    life: pd.Timedelta | int = 0
    if (dates := as_dates(level.index)) is not None:
        life = SLACK if frequency(dates) == "daily" else pd.Timedelta(0)
        level = level.set_axis(closing_dates(dates.tz_localize(None).normalize()))
    found = known_at(level, prices.index, life, "market").iloc[:, 0]
    shared = when_known(level.dropna(), prices.index, "market").index
    if 2 * found.count() <= shared.isin(month_numbers(prices, "prices")).sum():
        raise ValueError(
            "prices and market have few or no common dates, so their returns cover different "
            "spans. Give the market's level daily, or on the days of the prices. If a stamp on "
            "the first of a month stands for that month's end, use .to_period('M')."
        )
    return found.to_numpy()


def _safe_returns(
    risk_free: Data | float | None, prices: pd.DataFrame, check_units: bool
) -> Floats:
    if risk_free is None or isinstance(risk_free, Real):
        rate = pd.Series(risk_free or 0, prices.index, float)
        if not np.isfinite(rate).all():
            raise ValueError(f"risk_free must be a finite number or a series, not {risk_free!r}.")
    else:
        given = _one_column(risk_free, prices, "risk_free")
        if len(given) > 2 and np.median(np.diff(month_numbers(given, "risk_free"))) > 1:
            raise ValueError("risk_free must have a row for each month.")
        given = when_known(given, prices.index, "risk_free")
        rate = known_at(given, month_numbers(prices, "prices"), 0).iloc[:, 0]
        if rate.isna().all():
            raise ValueError("prices and risk_free have no common dates.")
    if check_units:
        check_rate(rate.to_numpy(), MONTHS_IN_YEAR, stated=rate.name == MONTHLY_RATE)
    return rate.to_numpy()


def _caps(market_caps: Data | None, prices: pd.DataFrame) -> pd.DataFrame:
    if market_caps is None:
        return prices.iloc[:0].set_axis(pd.RangeIndex(0))
    caps = by_stock(market_caps, prices, "market_caps", "prices")
    if np.fmin.reduce(caps.to_numpy(), axis=None, initial=0) < 0:
        raise ValueError("market_caps must not be negative.")
    return caps
