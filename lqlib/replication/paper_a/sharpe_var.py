"""Paper A's claims on Sharpe ratios and value at risk, with intervals across dates."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtri, ndtri

from lqlib.inputs import Floats, Rng
from lqlib.portfolios.backtest import METHODS
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.coverage import kupiec_statistic, level_of
from lqlib.resampling import counts_of
from lqlib.standard_errors import t_test

Tables = Mapping[str, pd.DataFrame]
FEWEST_FORECASTS = 100


def sharpe_intervals(
    run: Backtest, pairs: pd.DataFrame, draws: int = 500, rng: Rng = 0
) -> pd.DataFrame:
    """The share of the pairs in a ``sharpe_test`` summary that "differ", with its interval."""

    def resampled_ratios(returns: Floats, seed: int) -> Floats:
        days, total, squares = _resampled_sums([returns**0, returns, returns**2], draws, seed)
        return total / np.sqrt(days * squares - total**2)

    seed = int(np.random.default_rng(rng).integers(2**63))
    lq, ls = (resampled_ratios(run.returns[m].to_numpy(), seed) for m in ("lq", "ls"))
    again = (np.abs(lq - ls) > ndtri(0.975) * pairs["se"].to_numpy()).mean(axis=1)
    return _intervals({"differ": (pairs["pvalue"] <= 0.05).mean()}, {"differ": again}).clip(0, 1)


def pass_intervals(returns: Tables, var: Tables, draws: int = 500, rng: Rng = 0) -> pd.DataFrame:
    """The shares that pass Kupiec's test under "ls" and "lq", and their "gap", with intervals.

    Both arguments are by method, dates by series.
    """
    seed, shares, again = int(np.random.default_rng(rng).integers(2**63)), {}, {}
    for method in METHODS:
        margin = (returns[method] + var[method]).dropna(how="all")
        margin = margin.loc[:, margin.count() >= FEWEST_FORECASTS].to_numpy()
        days, level = [margin < 0, ~np.isnan(margin)], level_of(var[method])
        shares[method] = passing_share(np.sum(days, axis=1), level)
        again[method] = passing_share(_resampled_sums(days, draws, seed), level)
    table = _intervals(*({**each, "gap": each["lq"] - each["ls"]} for each in (shares, again)))
    return table.clip(pd.Series({"ls": 0, "lq": 0, "gap": -1}), 1, axis=0)


def passing_share(counts: Floats, level: float) -> Floats:
    """The share of series that pass Kupiec's test, from their exceedances and their days."""
    return (kupiec_statistic(counts[0], counts[1], level) < chdtri(1, 0.05)).mean(axis=-1)


def _resampled_sums(tables: Sequence[np.ndarray], draws: int, seed: int) -> Floats:
    """Column sums in a bootstrap of √T blocks of dates, which all series share, draws by series."""
    days = len(tables[0])
    blocks = round(np.sqrt(days))
    counts = counts_of(np.random.default_rng(seed).integers(blocks, size=(draws, blocks)), blocks)
    starts = days * np.arange(blocks) // blocks
    return np.array([counts @ np.add.reduceat(table, starts, dtype=float) for table in tables])


def _intervals(shares: Mapping[str, Any], resampled: Mapping[str, Floats]) -> pd.DataFrame:
    """Resampling adds noise to each series' own test and so shifts a share: use only its spread.

    That noise widens the spread too, so the intervals miss less often than one time in twenty.
    """
    table = pd.DataFrame(t_test(pd.Series(shares), pd.DataFrame(resampled).std()))
    return table[["estimate", "se", "lower", "upper"]]
