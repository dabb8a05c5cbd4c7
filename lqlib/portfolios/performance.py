"""Statistics of portfolio returns, and a test of their average gap between two strategies."""

import numpy as np
import pandas as pd

from lqlib.dates import rows_a_year
from lqlib.inputs import Floats
from lqlib.standard_errors import cosine_se, newey_west_se, t_test
from lqlib.threads import spread

MOST_WAVES = 16
# The power of the rows in a year that annualises each statistic.
ANNUALISING = pd.Series(
    {"mean": 1, "volatility": 0.5, "semideviation": 0.5, "sharpe": 0.5, "correlation": 0, "beta": 0}
)


def _total(weights: Floats, values: Floats) -> Floats:
    """The sum over portfolios of weight times value. BLAS would sum in an order set by threads."""
    return np.einsum("k,kt->t", weights, values)


def measure(
    returns: pd.DataFrame, market: pd.Series, periods_per_year: float | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each portfolio's annualised statistics, and each date's influence on their averages.

    To first order, the sampling error of a statistic's average over portfolios is the mean of its
    influence over dates. Correlation and beta use the dates on which the market has a return.
    """
    r, index = returns.to_numpy().T, market.to_numpy()
    parts = spread(lambda part: _measure(r[part], index), len(r), 4 * len(index))
    values, influence = np.vstack([p[0] for p in parts]), sum(p[1] for p in parts) / len(r)
    scale = rows_a_year(returns.index, periods_per_year) ** ANNUALISING
    return (
        pd.DataFrame(values, index=returns.columns, columns=scale.index) * scale,
        pd.DataFrame(influence, index=returns.index, columns=scale.index) * scale,
    )


def _measure(r: Floats, index: Floats) -> tuple[Floats, Floats]:
    """Portfolios by statistics, and dates by the statistics' influences summed over portfolios."""
    days, seen = len(index), ~np.isnan(index)
    with np.errstate(divide="ignore", invalid="ignore"):
        mean = r.mean(axis=1)
        centred = r - mean[:, None]
        squares, losses = centred**2, np.minimum(r, 0) ** 2
        volatility, semideviation = np.sqrt(squares.mean(axis=1)), np.sqrt(losses.mean(axis=1))
        sharpe = mean / volatility
        influence = {
            "mean": centred.sum(axis=0),
            "volatility": _total(0.5 / volatility, squares),
            "semideviation": _total(0.5 / semideviation, losses),
            "sharpe": _total(1 / volatility, centred)
            - _total(0.5 * sharpe / volatility**2, squares),
        }
        share = seen.mean()
        x = np.where(seen, index - np.nansum(index) / seen.sum(), 0.0)
        if share < 1:
            centred = (r - (r * seen).mean(axis=1, keepdims=True) / share) * seen
            squares = centred**2
        market_variance, variance = (x * x).mean(), squares.mean(axis=1)
        beta = np.einsum("kt,t->k", centred, x) / days / market_variance
        correlation = beta * np.sqrt(market_variance / variance)
        influence["correlation"] = (
            x * _total(1 / np.sqrt(market_variance * variance), centred)
            - _total(0.5 * correlation / variance, squares)
            - 0.5 * correlation.sum() * x * x / market_variance
        )
        influence["beta"] = x * (centred.sum(axis=0) - beta.sum() * x) / market_variance
    values = np.column_stack([mean, volatility, semideviation, sharpe, correlation, beta])
    return values, np.column_stack([influence[name] for name in ANNUALISING.index])


def average_gaps(gaps: pd.DataFrame, influence: pd.DataFrame, memory: int) -> pd.DataFrame:
    """Test each statistic's average gap, from differences of the two results of :func:`measure`.

    Returns are close to unpredictable, so the mean and the Sharpe ratio get Newey-West errors. A
    gap in risk lasts as long as an error in beta does, ``memory`` rows, and there Newey-West
    rejects a true null 12% to 40% of the time. Its variance is taken from the cosine waves that
    are slow beside that memory, and each wave gives Student's t one degree of freedom.
    """
    values, quick = influence.to_numpy(), influence.columns.isin(["mean", "sharpe"])
    waves = int(np.clip(len(values) // (3 * memory), 1, MOST_WAVES))
    errors = np.where(quick, newey_west_se(values), cosine_se(values, waves))
    freedom, gap = np.where(quick, len(values) - 1, waves), gaps.mean()
    table = pd.DataFrame(t_test(gap, errors, freedom)).assign(gap=gap, freedom=freedom)
    table.loc[gap.abs() < 1e-12, ["t", "pvalue"]] = 0.0, 1.0
    return table[["gap", "se", "t", "freedom", "pvalue", "lower", "upper"]]
