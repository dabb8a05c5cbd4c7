"""How often the comparisons of factor models reject, where the truth is known."""

from __future__ import annotations

import numpy as np
import pandas as pd

import lqlib as lq
from lqlib.factors.comparison import sharpe_gap
from lqlib.factors.sorts import Sorts
from lqlib.replication.paper_b.models import SIZE, net_r2_gains
from tools.pages import definitions

CHAPTER = definitions("bootstrap")
DESIGNS, shocks = CHAPTER.DESIGNS, CHAPTER.shocks
MONTHS, FIRMS = 110, 300
# Months, each model's factors, and the Sharpe ratios of the three factors' uncorrelated parts.
CASES = {
    "nested": (MONTHS, [0], [0, 1, 2], [0.2, 0, 0]),
    "non-nested": (600, [0, 1], [0, 2], [0.2, 0.25, 0.25]),
    "non-nested, short": (MONTHS, [0, 1], [0, 2], [0.2, 0.25, 0.25]),
    "non-nested, idle factors": (MONTHS, [0, 1], [0, 2], [0.2, 0, 0]),
}
LOADINGS = np.array([[1, 0.4, -0.3], [0, 1, 0], [0, 0, 1]])


def sharpe_gap_sizes(replications: int, rng: np.random.Generator) -> pd.Series:
    """The share of 5% tests that reject, by case and design, where squared Sharpe ratios agree."""
    rates = {}
    for case, (months, first, second, means) in CASES.items():
        for design in DESIGNS:
            pvalues = []
            for _ in range(replications):
                factors = 0.03 * (means + shocks(design, (months, 3), 0, rng)) @ LOADINGS
                gap = sharpe_gap(factors[:, second], factors[:, first], 199, rng)
                pvalues.append(gap["pvalue"])
            rates[case, design] = np.mean(np.array(pvalues) <= SIZE)
    return pd.Series(rates)


def simulated_sorts(rng: np.random.Generator, common: float = 0.0, firms: int = FIRMS) -> Sorts:
    """Sorts in a CAPM market with unequal betas and volatilities and fat tails.

    Volatile stocks also load on a second factor, whose standard deviation is ``common``.
    """
    months = MONTHS + 12
    market = 0.005 + 0.04 * shocks("fat tails", (months, 1), 0, rng)
    volatility = rng.uniform(0.04, 0.16, firms)
    returns = market * rng.uniform(0.3, 1.5, firms)
    returns += volatility * shocks("fat tails", (months, firms), 0, rng)
    returns += common * rng.standard_normal((months, 1)) * (volatility - 0.04) / 0.06
    prices, index = (np.exp(x.cumsum(axis=0)) for x in (returns, market))
    return lq.sort_portfolios(prices, market=index, returns="log", check_units=False)


def r2_gain_sizes(replications: int, rng: np.random.Generator) -> pd.Series:
    """By model, the share of pure CAPM markets in which the net gain's interval excludes zero."""
    tables = (net_r2_gains(simulated_sorts(rng), draws=50, rng=rng) for _ in range(replications))
    return pd.DataFrame(table["pvalue"] <= SIZE for table in tables).mean()
