"""Portfolios and long-short factors from independent sorts on characteristics."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.factors import holdings
from lqlib.factors.characteristics import (
    MONTHS_IN_YEAR,
    by_month,
    by_name,
    month_numbers,
    price_characteristics,
    rows_above,
)
from lqlib.factors.groups import Cuts, quantiles, sort_stocks
from lqlib.factors.holdings import FIRMS, WEIGHTS, Losses, mean_returns
from lqlib.factors.sorted_portfolios import Sorts, cells_in
from lqlib.gaps import as_slice, total_losses
from lqlib.inputs import (
    Data,
    Floats,
    NotEnoughData,
    align_rate,
    align_series,
    as_prices,
    log_returns,
    one_of,
    whole_number,
)
from lqlib.unit_checks import check_pair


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
    across a new sort, earns nothing during the gap, and earns the whole move when its price is
    back, or in the portfolio's last month if that comes first. A stock that never trades again
    leaves at its last price, and one whose price ends at zero loses everything, once. A month with
    no price at all has no row, and the next row's returns span both months.

    Parameters
    ----------
    prices : DataFrame or array
        Month-end prices, months by stocks. The first row of a plain array is a January.
    characteristics : mapping of str to DataFrame, optional
        Each is dates by stocks, dated when it was known. Stocks are sorted whenever one has new
        values, and held from the next month; a slower one is carried forward for up to a year. The
        default is the CV, kurtosis and skewness of each calendar year's prices, which leaves out a
        year with a gap or a constant price.
    breakpoints : int, sequence of float, or mapping of these by characteristic, optional
        A number of equal groups, or quantiles such as ``(0.3, 0.7)``. The default is the median
        for "CV" and "Kurt", and the 30th and 70th percentiles for any other.
    market : Series, optional
        The market's level. Its excess return becomes the first factor, "Market".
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

    Examples
    --------
    >>> import lqlib as lq
    >>> monthly = lq.load_study("simulated").monthly
    >>> sorts = lq.sort_portfolios(monthly.prices, market=monthly.market, weights="buy-and-hold")
    >>> table = sorts.summary()
    >>> calm = sorts.portfolio({"CV": "low", "Skew": "low"})
    """
    one_of(returns, "returns", ("simple", "log"))
    rule = _weight_rule(weights, market_caps is not None)
    frame = as_prices(prices, check_units=check_units)
    if characteristics is None:
        characteristics = price_characteristics(frame.where(frame > 0))
    known = by_name(characteristics, frame, "prices")
    cuts = quantiles(breakpoints, list(characteristics))
    quoted = _rows_with_prices(frame.to_numpy())
    months = month_numbers(frame, "prices")[quoted]
    closes = frame.to_numpy()[as_slice(quoted)]
    hold = whole_number(hold, "hold")
    cells, in_force = sort_stocks(known, list(cuts.values()), closes, months, hold)
    if delisting_loss is not None:
        closes = holdings.with_delisting_losses(closes, frame.columns, delisting_loss)

    # From here on, row t is the month that follows the close of row t.
    counts = {name: len(shares) + 1 for name, shares in cuts.items()}
    labels = ["-".join(map(str, c)) for c in product(*(range(1, n + 1) for n in counts.values()))]
    caps, logs = _caps(market_caps, frame), returns == "log"
    earned, sizes, held, sums = holdings.follow(
        closes, months, cells, in_force, len(labels), rule, caps, logs
    )

    def in_kind(simple: Floats) -> Floats:
        return np.log1p(np.where(simple > -1, simple, np.nan)) if logs else simple

    invested = np.flatnonzero(sums[:, :, FIRMS].any(axis=1))
    if not len(invested):
        raise NotEnoughData(
            "Too few rows: no stock has every characteristic in one month and a return after it."
        )
    rows = slice(invested[0], invested[-1] + 1)
    dates, sums = frame.index[quoted][1:][rows], sums[rows]

    def table(values: NDArray[np.generic], columns: Sequence[str] | pd.Index) -> pd.DataFrame:
        return pd.DataFrame(values, index=dates, columns=columns, copy=False)

    stock_returns, means = table(earned[rows], frame.columns), mean_returns(sums)
    safe = 0.0 if risk_free is None else risk_free
    rate = align_rate(
        frame.iloc[:, :1], safe, periods_per_year=MONTHS_IN_YEAR, check_units=check_units
    )
    rate = in_kind((1 + rate[quoted][1:]) ** np.diff(months) - 1)[rows]
    factors = {}
    if market is not None:
        if "Market" in cuts:
            raise ValueError("A characteristic cannot be named 'Market' when a market is given.")
        index = in_kind(_market_returns(market, frame, quoted, check_units))[rows]
        if check_units:
            check_pair(stock_returns, table(index, ["market"]), ("prices", "market"))
        factors["Market"] = index - rate
    for name, count in counts.items():
        low, high = (sums[:, cells_in({name: end}, counts)].sum(axis=1) for end in (1, count))
        factors[name] = mean_returns(high) - mean_returns(low)
    return Sorts(
        portfolios=table(means, labels),
        excess_returns=table(means - rate[:, None], labels),
        factors=pd.DataFrame(factors, index=dates),
        firms=table(sums[:, :, FIRMS].astype(np.int64), labels),
        stock_returns=stock_returns,
        stock_weights=table(sizes[rows], frame.columns),
        returns=returns,
        _counts=counts,
        _sums=sums,
        _risk_free=rate,
        _sorted=cells,
        _in_force=in_force[rows],
        _held=held[rows],
    )


def _weight_rule(weights: str | None, has_caps: bool) -> int:
    if weights is None:
        weights = "value" if has_caps else "equal"
    one_of(weights, "weights", WEIGHTS)
    if has_caps != (weights == "value"):
        remedy = "uses no market_caps: leave them out" if has_caps else "needs market_caps"
        raise ValueError(f"weights={weights!r} {remedy}.")
    return WEIGHTS[weights]


def _rows_with_prices(closes: Floats) -> NDArray[np.intp]:
    quoted = rows_above(0, closes)
    if (closes[~quoted] == 0).any():
        quoted |= total_losses(closes).any(axis=1)
    return np.flatnonzero(quoted)


def _market_returns(
    market: Data, prices: pd.DataFrame, rows: NDArray[np.intp], check_units: bool
) -> Floats:
    level = align_series(prices, market, ("prices", "market"))[1]
    moves = log_returns(level.set_axis(["market"], axis=1).iloc[rows], check_units=check_units)
    return np.expm1(moves.to_numpy()[:, 0])


def _caps(market_caps: Data | None, prices: pd.DataFrame) -> pd.DataFrame:
    if market_caps is None:
        return prices.iloc[:0].set_axis(pd.RangeIndex(0))
    caps = by_month(market_caps, prices, "market_caps")
    if np.fmin.reduce(caps.to_numpy(), axis=None, initial=0) < 0:
        raise ValueError("market_caps must not be negative.")
    return caps
