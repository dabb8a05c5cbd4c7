"""The bookkeeping of a backtest: what portfolios earn and trade, given their target weights.

At a rebalance each portfolio orders the shares that its targets call for, at the last prices. From
there to the next one, its profit is those weights times the profits of one unit in each stock. An
order for a stock that is not trading waits for its next price, so the old shares earn that move.

Kernels fill arrays and return none: Numba garbles a Ctrl-C that is pending while it returns one.
Unsigned indexes spare the inner loops a test for those that count from the end.
"""

from typing import NamedTuple

import numpy as np

from lqlib.compiling import REORDERED, compiled, inlined
from lqlib.inputs import Floats
from lqlib.portfolios.weights import Flags, Members
from lqlib.resampling import Rows

# Wealth below this share of the last rebalance's is rounding, and counts as nothing.
WIPED_OUT = 1e-12
LAPSED = -1


class Periods(NamedTuple):
    """What all portfolios share. Period j runs from row ``edges[j]`` to the next edge."""

    edges: Rows
    drift: bool
    profits: Floats  # on one unit bought at the start of each period: see ``_of_period``
    # The rest are periods by stocks.
    growth: Floats  # what that unit is worth at the end
    filled: Rows  # the row of the period at whose close a waiting order is filled, or LAPSED
    missed: Floats  # the move on that row, which the order misses; zero if it need not wait
    tied: Flags  # whether the money in a stock is not available for new orders


def periods(gains: Floats, edges: Rows, tied: Flags, drift: bool, logs: bool) -> Periods:
    """Cut simple returns, dates by stocks, into holding periods.

    With ``logs`` the profits are log returns, but for a total loss, which has no logarithm.
    """
    earned = np.log1p(gains, out=gains.copy(), where=gains > -1) if logs else gains
    growth, missed = np.ones(tied.shape), np.zeros(tied.shape)
    filled, profits = np.zeros(tied.shape, np.int64), np.empty(gains.shape)
    shared = Periods(edges, bool(drift), profits, growth, filled, missed, tied)
    _follow_stocks(gains, earned, shared)
    return shared


@inlined
def _of_period(profits: Floats, edges: Rows, j: int) -> Floats:
    """A period's profits, stocks by rows. They lie together, which memory serves fastest."""
    return profits[edges[j] : edges[j + 1]].reshape(profits.shape[1], -1)


@compiled
def _follow_stocks(gains: Floats, earned: Floats, shared: Periods) -> None:
    edges, drift, profits, growth, filled, missed, _ = shared
    for j in range(len(growth)):
        period = _of_period(profits, edges, j)
        for stock in range(len(period)):
            worth, waiting = 1.0, gains[edges[j] - 1, stock] == 0
            for row in range(edges[j], edges[j + 1]):
                if not drift and worth > 0:
                    worth = 1.0
                period[stock, row - edges[j]] = worth * earned[row, stock]
                worth *= 1 + gains[row, stock]
                if waiting and gains[row, stock] != 0:
                    filled[j, stock], missed[j, stock] = row - edges[j], earned[row, stock]
                    waiting = False
            growth[j, stock] = worth
            if waiting:
                filled[j, stock] = LAPSED


@inlined
def _add_product(total: Floats, amounts: Floats, stocks: Members, profits: Floats) -> None:
    """Add ``amounts @ profits[stocks]`` to ``total``."""
    for i, stock in enumerate(stocks):
        amount = amounts[i]
        for t in range(len(total)):
            total[t] += amount * profits[stock, t]


@inlined
def _compound(profits: Floats) -> float:
    """Turn the profits on a wealth of one into returns, and give the final wealth."""
    wealth = 1.0
    for t in range(len(profits)):
        profit = profits[t] if wealth > WIPED_OUT else 0.0
        profits[t] = profit / max(wealth, WIPED_OUT)
        wealth += profit
    return wealth


@inlined(fastmath=REORDERED)
def _restoring(returns: Floats, weights: Floats, stocks: Members, gains: Floats) -> float:
    """The trades that restore fixed weights after each row but the last."""
    total, shares = 0.0, 1 / np.maximum(1 + returns, WIPED_OUT)
    shares[-1] = 0.0
    for i, stock in enumerate(stocks):
        strayed = 0.0
        for t in range(len(returns)):
            strayed += abs(gains[stock, t] - returns[t]) * shares[t]
        total += abs(weights[i]) * strayed
    return total


@compiled(fastmath=REORDERED)
def earn(
    shared: Periods,
    members: Members,
    weights: Floats,
    strategy: int,
    returns: Floats,
    trades: Floats,
) -> None:
    """Follow each portfolio of one strategy, with members and weights as ``Targets`` solves them.

    Fills each portfolio's ``returns``, and its two ``trades``: the summed change of its targets,
    and the shares of wealth bought and sold. Both leave out the first purchase.
    """
    edges, drift, profits, growth, filled, missed, tied = shared
    # Each portfolio lists its stocks, with the share of wealth in each and its last target.
    shape, counts = (len(returns), profits.shape[1]), np.zeros(len(returns), np.int64)
    lists, holdings, last_targets = np.empty(shape, np.uint32), np.empty(shape), np.empty(shape)
    target, is_listed, trades[:] = np.zeros(shape[1]), np.zeros(shape[1], np.bool_), 0.0
    # All portfolios pass through one period together, while its profits are in the cache.
    for j in range(len(members)):
        start, rows = edges[j], edges[j + 1] - edges[j]
        period, earned = _of_period(profits, edges, j).copy(), np.empty(rows)
        for k in range(len(returns)):
            held, before, listed, count = holdings[k], last_targets[k], lists[k], counts[k]
            free, changed, traded = 1.0, 0.0, 0.0
            earned[:] = 0.0
            for i in range(count):
                free -= held[i] * tied[j, listed[i]]
                is_listed[listed[i]] = True
            for i in range(members.shape[2]):
                stock = np.uint32(members[j, k, i])
                if weights[j, strategy, k, i] != 0:
                    target[stock] = weights[j, strategy, k, i]
                    if not is_listed[stock]:
                        listed[count], held[count], before[count] = stock, 0.0, 0.0
                        count += 1
            for i in range(count):
                stock = listed[i]
                if filled[j, stock] != LAPSED:
                    order = max(free, 0.0) * target[stock] - held[i]
                    if missed[j, stock] != 0:
                        earned[filled[j, stock]] -= order * missed[j, stock]
                    traded += abs(order)
                    held[i] = max(free, 0.0) * target[stock]
                changed += abs(target[stock] - before[i])
            if j == 0:
                changed = traded = 0.0
            _add_product(earned, held, listed[:count], period)
            if drift:
                wealth = _compound(earned)
            else:
                wealth = 1 + earned[-1]
                traded += _restoring(earned, held, listed[:count], period)
            for t in range(rows):
                returns[k, np.uint64(start - edges[0] + t)] = earned[t]
            # A portfolio that has lost everything starts afresh at the next rebalance.
            scale, kept = (1 / wealth if wealth > WIPED_OUT else 0.0), 0
            for i in range(count):
                stock = listed[i]
                listed[kept], before[kept] = stock, target[stock]
                held[kept] = held[i] * (growth[j, stock] * scale)
                kept += held[kept] != 0 or before[kept] != 0
                target[stock], is_listed[stock] = 0.0, False
            counts[k] = kept
            trades[k, 0] += changed
            trades[k, 1] += traded
