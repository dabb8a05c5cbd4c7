"""Out-of-sample backtests of random portfolios with an estimated beta of one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
import pandas as pd
import psutil

from lqlib import unit_checks
from lqlib.betas.estimators import window_sizes
from lqlib.betas.methods import Method, check_method, rolling_slopes
from lqlib.dates import rows_a_year
from lqlib.inputs import (
    Data,
    Floats,
    NotEnoughData,
    Rng,
    align_market,
    as_frame,
    one_of,
    whole_number,
)
from lqlib.portfolios import ledger
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.gains import from_simple, holders_gains, years_away
from lqlib.portfolios.weights import Flags, Members, least_risk_weights, nearest_weights
from lqlib.resampling import CELLS_PER_CHUNK, Rows, chunks
from lqlib.threads import spread

METHODS = ("ls", "lq")
EQUAL = "equal"
RULES = ("nearest", "min-variance")


def backtest(
    returns: Data,
    market: Data,
    window: int = 200,
    portfolios: int = 1000,
    size: int = 30,
    *,
    methods: Sequence[str] | Mapping[str, Method | pd.DataFrame] = METHODS,
    hold: int = 20,
    rule: str = "nearest",
    long_only: bool = False,
    prices: Data | None = None,
    simple_returns: bool = False,
    periods_per_year: float | None = None,
    check_units: bool = True,
    rng: Rng = None,
) -> Backtest:
    r"""Hold random portfolios whose beta is one by each of several estimators, out of sample.

    Every ``hold`` rows, betas are estimated on the last ``window`` rows, and the weights solve

    .. math:: \min_w\ w'\Sigma w \quad\text{subject to}\quad 1'w = 1,\ \hat\beta'w = 1 .

    These targets hold until the next rebalance, and every row ends with a trade back to them.
    Equal weights on the same stocks are the benchmark.

    A stock trades only on a row on which its price moves. In a gap or at a repeated price it is
    neither bought nor sold, even at a rebalance: the shares stay, and earn the whole move when
    the price is back. What that leaves over or short is spread over the stocks that do trade, in
    proportion to the size of their targets, so beta may stray from one meanwhile. A price that ends
    at zero loses everything, once. A stock that at a rebalance has not moved for a quarter of a
    year, and at least ten rows, is taken for delisted: its last value is reinvested. If it does
    come back, its whole move is booked in place of what that money earned meanwhile.

    Prices that stop at the turn of one year and resume at the turn of another are no halt. That
    is how a firm leaves and rejoins a panel of an index's members, so it is sold at its last price.

    Parameters
    ----------
    returns : DataFrame or array
        Log returns in decimals, T dates by N stocks.
    market : Series or array
        Log returns, matched to ``returns`` by date.
    window : int
        Rows in an estimation window.
    portfolios, size : int
        Each portfolio puts the stocks in a random order once, and holds the first ``size`` that
        are eligible, or all if there are fewer. A stock is eligible if it has 80% of the window
        and its price moved in the last ten rows. A rebalance with under two such stocks is skipped.
    methods : sequence of str, or dict
        The estimators, named as in :func:`beta`. A dict gives your own name to each: to such a
        name, to a function, or to a table of betas, dates by stocks, of which a rebalance takes
        the latest row. A stock is eligible only where every method gives it a beta.
    hold : int
        Rows between rebalances.
    rule : "nearest" or "min-variance"
        :math:`\Sigma` is the identity, which gives the weights nearest to equal ones, or the
        window's covariance matrix.
    long_only : bool
        Forbid short sales. Where no weights have beta one, that constraint is dropped, and the
        rebalance is counted in ``infeasible``.
    prices : DataFrame, optional
        The prices behind ``returns``, which give the move across a gap and a fall to zero. Returns
        from :func:`log_returns` remember both; any others with gaps need ``prices``.
    simple_returns : bool
        ``returns`` and ``market`` are simple returns, as from ``pct_change``. Betas are still
        estimated on log returns.
    periods_per_year : float, optional
        The rows in a year. By default it is taken from the dates, and is 252 without them.
    check_units : bool
        Refuse levels, percent, a market that is a row out of step, and returns that ``prices``
        contradicts.
    rng : int or Generator, optional

    Returns
    -------
    Backtest

    Examples
    --------
    >>> daily = lq.load_study("simulated").daily
    >>> run = lq.backtest(daily.returns, daily.market, portfolios=100, methods=("ls", "welch"))
    >>> gaps = run.compare()  # Welch less least squares
    >>> ax = run.plot()
    """
    named = _by_name(methods)
    strategies = (*named, EQUAL)
    window, hold = whole_number(window, "window", 3), whole_number(hold, "hold")
    portfolios, size = whole_number(portfolios, "portfolios"), whole_number(size, "size", 2)
    one_of(rule, "rule", RULES)
    assets, x = align_market(returns, market, check_units=check_units)
    if check_units:
        unit_checks.check_decimals(assets)
        unit_checks.check_decimals(pd.DataFrame(x), "market")
    days, stocks = assets.shape
    size, rate = min(size, stocks), rows_a_year(assets.index, periods_per_year)
    if rule == "min-variance" and window <= size:
        raise ValueError(f"Minimum variance needs a window ({window}) longer than size ({size}).")
    if days < window + 2:
        raise NotEnoughData(
            f"Too few rows: the window takes {window} of {days}, and 2 must be left."
        )
    _check_memory(portfolios, days - window, stocks, len(strategies))
    if simple_returns:
        assets, x = assets.copy(), from_simple(x, "market")
        assets[:] = from_simple(assets.to_numpy(), "returns")
    gains, market_gains = holders_gains(assets, prices, simple_returns, check_units), np.expm1(x)
    if simple_returns:
        assets, x = assets.replace(-np.inf, np.nan), np.where(np.isinf(x), np.nan, x)
    history = np.array(assets.to_numpy().T, order="C")

    starts = np.arange(window, days, hold)
    betas = np.stack([_betas(assets, x, window, m, starts - 1) for m in named.values()], axis=1)
    eligible = ledger.moved_lately(history.T, starts, min(ledger.RECENT_ROWS, window))
    eligible &= ~np.isnan(betas).any(axis=1)
    active = eligible.sum(axis=1) >= 2
    if not active.any():
        raise NotEnoughData(f"No window of {window} rows has two stocks with 80% of their returns.")
    starts, betas, eligible = starts[active], np.ascontiguousarray(betas[active]), eligible[active]
    away = years_away(gains, assets.index)
    gains[away] = 0.0
    last_move = np.flatnonzero(gains.any(axis=1))[-1]
    edges = np.append(starts, max(min(int(starts[-1]) + hold, days), last_move + 1))
    plan = ledger.plan(gains, away, edges, rate)
    order = np.tile(np.arange(stocks, dtype=np.int32), (portfolios, 1))
    queues = np.random.default_rng(rng).permuted(order, axis=1, out=order)
    solve = partial(_solve, history, starts, window, betas, queues, eligible, size, rule, long_only)

    held = slice(edges[0], edges[-1])
    earned = np.empty((len(strategies), portfolios, edges[-1] - edges[0]))
    changed, traded = np.zeros((2, len(strategies), portfolios))
    infeasible = np.zeros((len(strategies), portfolios), dtype=int)
    # Each chunk reads every stock's returns, so it holds at least a third as many portfolios.
    cells_each = min(len(starts) * size, 3 * CELLS_PER_CHUNK // stocks)
    # Ctrl-C waits for a kernel, so no call to the solver may be long.
    solving = size**3 // 100 if rule == "min-variance" else 0
    for some in chunks(portfolios, max(cells_each, solving), "Portfolios"):
        members, weights, missed = solve(some)
        infeasible[: len(named), some] = missed.sum(axis=0)
        ledger.earn(plan, members, weights, earned[:, some], changed[:, some], traded[:, some])

    dates, decided = assets.index[held], assets.index[starts - 1]
    numbers, names = pd.RangeIndex(portfolios, name="portfolio"), pd.Index(strategies)
    return Backtest(
        returns={
            name: pd.DataFrame(values.T, dates, numbers, copy=False)
            for name, values in zip(strategies, earned, strict=True)
        },
        market=pd.Series(market_gains[held], dates, name="market"),
        betas={m: pd.DataFrame(betas[:, i], decided, assets.columns) for i, m in enumerate(named)},
        turnover=pd.DataFrame(changed.T / (len(starts) - 1 or np.nan), numbers, names),
        traded=pd.DataFrame(traded.T * rate / len(dates), numbers, names),
        infeasible=pd.DataFrame(infeasible.T, numbers, names),
        window=window,
        periods_per_year=rate,
        _solve=solve,
    )


def _by_name(
    methods: Sequence[str] | Mapping[str, Method | pd.DataFrame],
) -> dict[str, Method | pd.DataFrame]:
    names = [methods] if isinstance(methods, str) or callable(methods) else list(methods)
    if not names or not all(isinstance(name, str) and name != EQUAL for name in names):
        raise ValueError(
            "methods must be names of estimators, as in ('ls', 'welch'), or a dict with a name for "
            f"each function or table. Leave out {EQUAL!r}, which is always added."
        )
    named = {name: methods[name] if isinstance(methods, Mapping) else name for name in names}
    for method in named.values():
        if not isinstance(method, pd.DataFrame):
            check_method(method)
    return named


def _betas(
    assets: pd.DataFrame, x: Floats, window: int, method: Method | pd.DataFrame, rows: Rows
) -> Floats:
    """The betas known at each of ``rows``, rebalances by stocks."""
    if not isinstance(method, pd.DataFrame):
        sizes = window_sizes(window, None, len(x))
        return rolling_slopes(x, assets.to_numpy(), *sizes, method, rows)
    given = as_frame(method, "A table of betas").sort_index().reindex(columns=assets.columns)
    try:
        known = given.reindex(assets.index[rows], method="ffill")
    except TypeError:
        known = given[:0]
    if known.isna().all(axis=None):
        raise ValueError("A table of betas must be labelled by the dates and stocks of returns.")
    return known.to_numpy()


def _check_memory(portfolios: int, rows: int, stocks: int, strategies: int) -> None:
    """Count each strategy's returns, three more such tables to measure them, and the queues."""
    needed = portfolios * (8 * rows * (strategies + 3) + 4 * stocks)
    if needed > (memory := psutil.virtual_memory().total):
        raise ValueError(
            f"{portfolios:,} portfolios over {rows:,} rows would need {needed / 1e9:,.0f} GB of "
            f"memory, and this computer has {memory / 1e9:,.0f} GB. Ask for fewer portfolios."
        )


def _solve(
    history: Floats,
    starts: Rows,
    window: int,
    betas: Floats,
    queues: Members,
    eligible: Flags,
    size: int,
    rule: str,
    long_only: bool,
    some: slice,
) -> tuple[Members, Floats, Flags]:
    """Members, each strategy's weights and misses of some portfolios: too large to keep for all."""
    members = np.full((len(starts), len(queues[some]), size), -1, np.int32)
    weights = np.zeros((len(starts), betas.shape[1] + 1, *members.shape[1:]))
    missed = np.zeros((*betas.shape[:2], members.shape[1]), dtype=bool)
    counts, long_only = np.minimum(eligible.sum(axis=1), size), bool(long_only)

    def fill(part: slice) -> None:
        ledger.first_eligible(queues[some], eligible[part], members[part])
        weights[part, -1] = (members[part] >= 0) / counts[part, None, None]
        if rule == "nearest":
            chosen = betas[part], members[part], counts[part]
            nearest_weights(*chosen, long_only, np.empty(size), weights[part], missed[part])
            return
        for j in range(part.start, part.stop):
            past = history, starts[j] - window, starts[j]
            least_risk_weights(*past, betas[j], members[j], long_only, weights[j], missed[j])

    spread(fill, len(starts), weights[0].size * (2 if rule == "nearest" else size))
    return members, weights, missed
