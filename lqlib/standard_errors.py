"""Standard errors that allow for autocorrelation, and the test and interval that one gives."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.fft import dct
from scipy.special import stdtr, stdtrit

from lqlib.inputs import Floats


def t_test(
    estimate: Any, se: Any, freedom: Any = np.inf, *, null: float = 0.0, level: float = 0.95
) -> dict[str, Any]:
    """The columns estimate, se, t, lower, upper and pvalue, by Student's t, two-sided.

    Numbers, arrays and pandas objects all serve. Infinite ``freedom`` is the normal distribution.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        t = np.divide(estimate - null, se)
    margin = stdtrit(freedom, (1 + level) / 2) * se
    return {
        "estimate": estimate,
        "se": se,
        "t": t,
        "lower": estimate - margin,
        "upper": estimate + margin,
        "pvalue": 2 * stdtr(freedom, -np.abs(t)),
    }


def default_lags(periods: int) -> int:
    """Newey and West's rule of thumb, 4 (T / 100)^(2/9), rounded down."""
    return int(4 * (periods / 100) ** (2 / 9))


def newey_west_se(series: Floats, lags: int | None = None) -> Floats:
    """Newey-West standard error of the mean along the first axis; ``series`` has no gaps."""
    periods = len(series)
    lags = default_lags(periods) if lags is None else lags
    centred = series - series.mean(axis=0)
    variance = (centred * centred).sum(axis=0)
    for lag in range(1, min(lags, periods - 1) + 1):
        variance += 2 * (1 - lag / (lags + 1)) * (centred[lag:] * centred[:-lag]).sum(axis=0)
    return np.sqrt(variance) / periods


def mean_test(series: pd.Series, lags: int | None = None) -> pd.Series:
    """A mean with its Newey-West error, t, 95% interval and two-sided p-value.

    With no lags it is Student's t-test: the variance divides by T − 1.
    """
    values = series.dropna().to_numpy()
    spare = len(values) - 1
    se = newey_west_se(values, lags) * np.sqrt(len(values) / spare) if spare > 0 else np.nan
    return pd.Series(t_test(series.mean(), se if se > 0 else np.nan, spare), dtype=float)


def cosine_se(series: Floats, waves: int) -> Floats:
    """Standard error of the mean along the first axis, from its slowest cosine ``waves``.

    It suits few or very persistent observations. Student's t has ``waves`` degrees of freedom.
    """
    slow = dct(series, axis=0, norm="ortho")[1 : waves + 1]
    return np.sqrt((slow**2).mean(axis=0) / len(series))
