"""Out-of-sample backtests of random portfolios with an estimated beta of one."""

from collections.abc import Mapping, Sequence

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
    as_dated_frame,
    one_of,
    whole_number,
)
from lqlib.known import known_at
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.gains import from_simple, gains_with_prices, gains_without_prices
from lqlib.portfolios.replay import RECENT_ROWS, Replay, lately
from lqlib.portfolios.targets import RULES, Targets
from lqlib.portfolios.weights import Flags
from lqlib.resampling import Rows

METHODS = ("ls", "lq")
EQUAL = "equal"


def backtest(
    returns: Data,
    market: Data,
    window: int = 200,
    portfolios: int = 1000,
    size: int = 30,
    *,
    methods: Sequence[str] | Mapping[str, Method | pd.DataFrame] = METHODS,
    hold: int = 20,
    drift: bool = True,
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

    The shares are then held until the next rebalance. Equal weights on the same stocks are the
    benchmark.

    Every move of a held stock's price is booked, and a price that ends at zero loses everything.
    An order for a stock whose price did not move on the rebalance's row, as in a halt, is filled
    at its next price, and lapses at the next rebalance. After a quarter of a year without a move,
    and at least ten rows, a stock is taken for delisted and its last value is reinvested. If it
    does come back, its whole move is still booked.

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
        each stock's latest value. A stock is eligible only if every method gives it a beta.
    hold : int
        Rows between rebalances.
    drift : bool
        Let the weights drift with the prices. ``False`` restores them after every row, as paper A
        does, even in a halt. That turns bid-ask bounce into a profit that nobody could earn.
    rule : "nearest" or "min-variance"
        :math:`\Sigma` is the identity, which gives the weights nearest to equal ones, or the
        window's covariance matrix.
    long_only : bool
        Forbid short sales. Where no weights have beta one, that constraint is dropped, and the
        rebalance is counted in ``infeasible``.
    prices : DataFrame, optional
        The prices behind ``returns``, which give the move across a gap and a fall to zero. Without
        them, returns are refused if rows are missing or a stock has a gap after its first return.
        A gap filled with zeros, or up to three days dropped from both tables, cannot be seen.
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
    """
    named = _by_name(methods)
    window, hold = whole_number(window, "window", 3), whole_number(hold, "hold")
    portfolios, size = whole_number(portfolios, "portfolios"), whole_number(size, "size", 2)
    one_of(rule, "rule", RULES)
    assets, x = align_market(returns, market, check_units=check_units)
    if check_units:
        unit_checks.check_decimals(assets)
        unit_checks.check_decimals(pd.DataFrame(x), "market")
    size, rate = min(size, assets.shape[1]), rows_a_year(assets.index, periods_per_year)
    if rule == "min-variance" and window <= size:
        raise ValueError(f"Minimum variance needs a window ({window}) longer than size ({size}).")
    _check_size(len(assets), assets.shape[1], window, portfolios, len(named) + 1)
    if simple_returns:
        assets, x = assets.copy(), from_simple(x, "market")
        assets[:] = from_simple(assets.to_numpy(), "returns")
    if prices is None:
        gains = gains_without_prices(assets, market)
    else:
        gains = gains_with_prices(assets, prices, simple_returns, check_units)
    index = pd.Series(np.expm1(x), assets.index, name="market")
    if simple_returns:
        assets, x = assets.replace(-np.inf, np.nan), np.where(np.isinf(x), np.nan, x)

    starts = np.arange(window, len(assets), hold)
    betas = np.stack([_betas(assets, x, window, m, starts - 1) for m in named.values()], axis=1)
    starts, betas, eligible = _eligible(gains, starts, betas, window)
    order = np.tile(np.arange(assets.shape[1], dtype=np.int32), (portfolios, 1))
    queues = np.random.default_rng(rng).permuted(order, axis=1, out=order)
    history = np.array(assets.to_numpy().T, order="C")
    targets = Targets(history, starts, window, betas, eligible, queues, size, rule, bool(long_only))
    earned = pd.DataFrame(gains, assets.index, assets.columns, copy=False)
    return Replay((*named, EQUAL), targets, earned, index, hold, rate).run(drift)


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
    name = "A table of betas"
    given = as_dated_frame(method, name).reindex(columns=assets.columns)
    known = known_at(given, assets.index[rows], name=name)
    if known.isna().all(axis=None):
        raise ValueError(f"{name} must be labelled by the dates and stocks of returns.")
    return known.to_numpy()


def _eligible(
    gains: Floats, starts: Rows, betas: Floats, window: int
) -> tuple[Rows, Floats, Flags]:
    """The rebalances at which two stocks or more can be bought, their betas, and which stocks."""
    recent = min(RECENT_ROWS, window)
    eligible = lately(gains != 0, starts, recent) & ~lately(gains == -1, starts, recent)
    eligible &= ~np.isnan(betas).any(axis=1)
    active = eligible.sum(axis=1) >= 2
    if not active.any():
        raise NotEnoughData(f"No window of {window} rows has two stocks with 80% of their returns.")
    return starts[active], np.ascontiguousarray(betas[active]), eligible[active]


def _check_size(days: int, stocks: int, window: int, portfolios: int, strategies: int) -> None:
    if (rows := days - window) < 2:
        raise NotEnoughData(
            f"Too few rows: the window takes {window} of {days}, and 2 must be left."
        )
    # Each strategy's returns, three more such tables to measure them, and the queues.
    needed = portfolios * (8 * rows * (strategies + 3) + 4 * stocks)
    if needed > (memory := psutil.virtual_memory().total):
        raise ValueError(
            f"{portfolios:,} portfolios over {rows:,} rows would need {needed / 1e9:,.0f} GB of "
            f"memory, and this computer has {memory / 1e9:,.0f} GB. Ask for fewer portfolios."
        )
