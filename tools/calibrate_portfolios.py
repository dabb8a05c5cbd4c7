"""The coverage of a backtest's intervals: python -m tools.calibrate_portfolios."""

from __future__ import annotations

import sys

import numpy as np
import pandas as pd

import lqlib as lq
from lqlib.portfolios.backtest_result import Backtest
from lqlib.replication.paper_a import sharpe_var

HISTORIES, DAYS, STOCKS, WINDOW, DRAWS = 200, 1200, 40, 100, 199
GAP_HISTORIES = 1500
FEWEST_MISSED, MOST_MISSED = 0.025, 0.075


def history(betas: np.ndarray, rng: np.random.Generator, portfolios: int) -> Backtest:
    """A backtest, with shares held, in one history of a market with fat tails."""
    market = 0.01 * rng.standard_t(6, DAYS)
    returns = np.outer(market, betas) + 0.012 * rng.standard_t(5, (DAYS, STOCKS))
    return lq.backtest(returns, market, WINDOW, portfolios, 10, rng=0, check_units=False)


def share_intervals(run: Backtest, rng: np.random.Generator) -> pd.DataFrame:
    pairs = lq.sharpe_test(run.returns["lq"], run.returns["ls"], DRAWS, 5, rng=rng).summary()
    var = {
        method: lq.value_at_risk(run.returns[method], run.market, WINDOW, method, check_units=False)
        for method in run.betas
    }
    shares = sharpe_var.sharpe_intervals(run, pairs, DRAWS, rng)
    return pd.concat([shares, sharpe_var.pass_intervals(run.returns, var, DRAWS, rng)])


def missed(tables: list[pd.DataFrame]) -> pd.Series:
    """How often each row's interval misses the mean of its estimates."""
    table = pd.concat(tables)
    truth = table["estimate"].groupby(level=0).transform("mean")
    rates = (~truth.between(table["lower"], table["upper"])).groupby(level=0).mean()
    print(f"How often a 95% interval misses, in {len(tables)} histories\n{rates.to_string()}")
    return rates


def main() -> None:
    rng = np.random.default_rng(0)
    betas = rng.uniform(0.4, 1.8, STOCKS)
    shares = missed([share_intervals(history(betas, rng, 60), rng) for _ in range(HISTORIES)])
    tests = (history(betas, rng, 20).compare() for _ in range(GAP_HISTORIES))
    gaps = missed([table.rename(columns={"gap": "estimate"}) for table in tests])
    # The intervals for shares are wide by construction, so they have no lower bound.
    if (shares > MOST_MISSED).any() or not gaps.between(FEWEST_MISSED, MOST_MISSED).all():
        sys.exit("An interval misses too often or too seldom.")


if __name__ == "__main__":
    main()
