"""Paper B's sample, its portfolios and its advice to investors."""

import numpy as np
import pandas as pd

from lqlib.factors.model import FactorModel, factor_model
from lqlib.factors.sorted_portfolios import Choice, Sorts
from lqlib.standard_errors import mean_test, t_test

LONG: Choice = {"CV": "low", "Skew": "low"}
SHORT: Choice = {"CV": "high", "Skew": "high"}
WORST = ["2-2-1", "2-2-2", "2-2-3"]


def factor_correlations(sorts: Sorts) -> pd.DataFrame:
    """Table 2, by pair of factors: ``correlation`` and Fisher's 95% ``lower`` and ``upper``."""
    factors = sorts.factors.dropna()
    first, second = np.triu_indices(factors.shape[1], 1)
    found = factors.corr().to_numpy()[first, second]
    # Factors coincide when a few firms fall into the same groups.
    centre = np.arctanh(found.clip(-1 + 1e-15, 1 - 1e-15))
    test = t_test(centre, 1 / np.sqrt(len(factors) - 3))
    ends = {end: np.tanh(test[end]) for end in ("lower", "upper")}
    pairs = pd.MultiIndex.from_arrays([factors.columns[first], factors.columns[second]])
    return pd.DataFrame({"correlation": found} | ends, index=pairs)


def lead_over_others(sorts: Sorts, names: list[str]) -> pd.Series:
    """``mean_test`` of some portfolios' average return less the average of the others."""
    returns = sorts.portfolios.dropna()
    return mean_test(returns[names].mean(axis=1) - returns.drop(columns=names).mean(axis=1))


def advice_return(sorts: Sorts) -> pd.Series:
    """By month: low CV and low skewness, less the opposite. An empty side means a month in cash."""
    return (sorts.portfolio(LONG) - sorts.portfolio(SHORT)).fillna(0)


def advice_fit(sorts: Sorts) -> FactorModel:
    """The CAPM fitted to the advice's return."""
    market = sorts.factors["Market"].dropna()
    advice = advice_return(sorts).loc[market.index]
    return factor_model(advice, market, errors="newey-west", check_units=False)
