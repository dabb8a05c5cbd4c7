"""How often the comparisons of factor models reject, where the truth is known."""

from __future__ import annotations

import numpy as np
import pandas as pd

import lqlib as lq
from lqlib.factors.comparison import sharpe_gap
from lqlib.factors.sorts import Sorts
from lqlib.replication.paper_b.factors import fit_model
from lqlib.replication.paper_b.models import SIZE, R2Gains
from lqlib.standard_errors import t_test
from tools.pages import definitions

CHAPTER, TIME_SERIES = definitions("bootstrap"), definitions("time-series")
DESIGNS, shocks = CHAPTER.DESIGNS, CHAPTER.shocks
MONTHS, FIRMS, YEARS = 110, 300, 23
# Months, each model's factors, and the Sharpe ratios of the three factors' uncorrelated parts.
CASES = {
    "nested": (MONTHS, [0], [0, 1, 2], [0.2, 0, 0]),
    "non-nested": (600, [0, 1], [0, 2], [0.2, 0.25, 0.25]),
    "non-nested, short": (MONTHS, [0, 1], [0, 2], [0.2, 0.25, 0.25]),
    "non-nested, idle factors": (MONTHS, [0, 1], [0, 2], [0.2, 0, 0]),
}
LOADINGS = np.array([[1, 0.4, -0.3], [0, 1, 0], [0, 0, 1]])
GAINS = {
    "CV over the market": ("Model 2", "Model 1"),
    "Kurt over the market": ("Model 3", "Model 1"),
    "Skew over the market": ("Model 4", "Model 1"),
    "CV and Skew over the market": ("Model 5", "Model 1"),
    "Skew over CV": ("Model 5", "Model 2"),
    "CV over volatility": (["Market", "Volatility", "CV"], ["Market", "Volatility"]),
}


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


def simulated_prices(
    rng: np.random.Generator,
    *,
    common: float = 0.0,
    industries: float = 0.0,
    firms: int = FIRMS,
    months: int = MONTHS + 12,
    design: str = "fat tails",
) -> tuple[pd.DataFrame, pd.Series]:
    """Prices and the index of a market with unequal betas and volatilities, and the CAPM in logs.

    Volatile stocks load on a second factor, whose standard deviation is ``common``. Ten industries
    have shocks of their own, with a mean standard deviation of ``industries``. Neither is priced.
    """
    market = 0.005 + 0.04 * shocks(design, (months, 1), 0, rng)
    volatility = rng.uniform(0.04, 0.16, firms)
    returns = market * rng.uniform(0.3, 1.5, firms)
    returns += volatility * shocks(design, (months, firms), 0, rng)
    returns += common * rng.standard_normal((months, 1)) * (volatility - 0.04) / 0.06
    by_industry = industries * np.linspace(0.25, 1.75, 10) * rng.standard_normal((months, 10))
    returns += by_industry[:, np.arange(firms) % 10]
    dates = pd.date_range("2000-01-31", periods=months, freq="ME")
    prices, index = (pd.DataFrame(np.exp(x.cumsum(axis=0)), dates) for x in (returns, market))
    return prices, index[0]


def sorted_in_logs(prices: pd.DataFrame, index: pd.Series) -> Sorts:
    return lq.sort_portfolios(prices, market=index, returns="log", check_units=False)


def cv_pvalues(rng: np.random.Generator, industries: float) -> dict[str, float]:
    """Each test of the chapter Time-series tests, in one CAPM market."""
    prices, index = simulated_prices(rng, industries=industries)
    sorts, rivals = sorted_in_logs(prices, index), TIME_SERIES.rival_sorts(prices)
    gains = R2Gains(sorts, 50, rng, others=[rivals])
    pvalues = {name: gains.test(*pair)["pvalue"] for name, pair in GAINS.items()}
    pvalues["spanning alpha"] = TIME_SERIES.spanning(sorts, rivals).pvalue["alpha"].item()
    pvalues["sign-flip GRS"] = fit_model(sorts, "Model 1").robust_grs(199, rng=rng).pvalue
    # Only of normal returns does the root mean square tell all that there is to know.
    history, _ = simulated_prices(rng, industries=industries, months=12 * YEARS, design="normal")
    t = TIME_SERIES.cv_forecasts(history).loc["root mean square", "t"]
    return pvalues | {"forecast": t_test(t, 1, YEARS - 2)["pvalue"]}


def cv_rejections(replications: int, rng: np.random.Generator) -> pd.Series:
    """The share of 5% tests that reject in CAPM markets, without and with industry shocks."""
    rates = {}
    for market, industries in {"independent": 0.0, "industries": 0.06}.items():
        pvalues = pd.DataFrame(cv_pvalues(rng, industries) for _ in range(replications))
        rates[market] = (pvalues <= SIZE).mean()
    return pd.concat(rates, names=["market", "test"]).rename("rate")
