"""Paper A's claims about returns, co-moments and slopes over a whole daily panel.

Each function returns ``estimate``, ``lower`` and ``upper`` by claim, under the names that
``published("a-claims")`` uses where the paper prints a number. Stocks share their dates and are
not independent trials, so the 95% intervals come from a jackknife over stretches of time.
"""

import warnings
from collections.abc import Callable, Mapping
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
import scipy

from lqlib.betas.comoments import comoments
from lqlib.betas.inference import beta_test
from lqlib.datasets.study import DailyPanel
from lqlib.inputs import NotEnoughData
from lqlib.standard_errors import t_test

Statistic = Callable[[pd.DataFrame, pd.Series], Mapping[str, float]]

FEWEST_DAYS = 100
STRETCHES = 12
COSKEWNESS = {"lambda_21": "λ₂₁", "lambda_12": "λ₁₂"}
COKURTOSIS = {"kappa_31": "κ₃₁", "kappa_22": "κ₂₂", "kappa_13": "κ₁₃"}
SYMBOLS = COSKEWNESS | COKURTOSIS


def testable_returns(panel: DailyPanel) -> pd.DataFrame:
    """The returns of the stocks that move, and that share at least 100 days with the market."""
    paired = panel.returns[panel.market.notna()]
    enough = (paired.count() >= FEWEST_DAYS) & (paired.max() > paired.min())
    if not enough.any():
        raise NotEnoughData(f"Too few rows: no stock has {FEWEST_DAYS} days with the market.")
    return panel.returns.loc[:, enough]


def jackknife(statistic: Statistic, panel: DailyPanel) -> pd.DataFrame:
    """A statistic of (returns, market), with intervals from leaving out each twelfth of the dates.

    The stocks are held fixed: an interval says how much the result owes to the period.
    """
    returns, market = testable_returns(panel), panel.market
    stretch = STRETCHES * np.arange(len(returns)) // len(returns)
    estimate = pd.Series(statistic(returns, market), dtype=float)
    rest = pd.DataFrame(
        statistic(returns[stretch != out], market[stretch != out]) for out in range(STRETCHES)
    )
    se = np.sqrt((STRETCHES - 1) * rest.var(ddof=0, skipna=False))
    return pd.DataFrame(t_test(estimate, se, STRETCHES - 1))[["estimate", "lower", "upper"]]


def normality(panel: DailyPanel) -> pd.DataFrame:
    """The shares of stocks whose normality each test rejects at 1%.

    The Kolmogorov-Smirnov test allows for the estimated mean and variance, as Lilliefors showed.
    """
    from statsmodels.stats.diagnostic import lilliefors

    def shares(returns: pd.DataFrame, _: pd.Series) -> dict[str, float]:
        samples = (np.sort(column[~np.isnan(column)]) for column in returns.to_numpy().T)
        with warnings.catch_warnings():
            # Shapiro-Wilk p-values are approximate beyond 5,000 days; only their side of 1% counts.
            warnings.filterwarnings("ignore", ".*N > 5000")
            pvalues = [
                (lilliefors(sample, pvalmethod="approx")[1], scipy.stats.shapiro(sample).pvalue)
                for sample in samples
                if len(sample) >= FEWEST_DAYS // 2 and sample[0] < sample[-1]
            ]
        ks, shapiro = (np.array(pvalues) <= 0.01).mean(axis=0)
        return {"ks_rejected": ks, "shapiro_rejected": shapiro}

    return jackknife(shares, panel).clip(0, 1)


def skew_and_kurtosis(panel: DailyPanel) -> pd.DataFrame:
    """The shares of stocks with negative skewness and with positive excess kurtosis."""

    def shares(returns: pd.DataFrame, market: pd.Series) -> dict[str, float]:
        found = comoments(returns, market)
        return {
            "negative_skew": (found["lambda_03"].dropna() < 0).mean(),
            "excess_kurtosis": (found["kappa_04"].dropna() > 0).mean(),
        }

    return jackknife(shares, panel).clip(0, 1)


def comoment_correlations(panel: DailyPanel) -> pd.DataFrame:
    """Correlations across stocks among the co-skewness and among the co-kurtosis measures."""

    def correlations(returns: pd.DataFrame, market: pd.Series) -> dict[str, float]:
        matrix = comoments(returns, market)[list(SYMBOLS)].corr(min_periods=3)
        pairs = *combinations(COSKEWNESS, 2), *combinations(COKURTOSIS, 2)
        # Intervals are made on Fisher's scale, which keeps them between −1 and 1.
        return {f"{a} and {b}": np.arctanh(matrix.loc[a, b] * (1 - 1e-12)) for a, b in pairs}

    return np.tanh(jackknife(correlations, panel))


def significant_share(returns: pd.DataFrame, market: pd.Series, **options: Any) -> float:
    """The share of testable slopes that ``beta_test`` with these options rejects at 5%."""
    return (beta_test(returns, market, **options)["pvalue"].dropna() <= 0.05).mean()
