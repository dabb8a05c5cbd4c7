"""Tests on one number a year, such as the ratio of two estimators' losses."""

import numpy as np
import pandas as pd
from scipy.special import stdtr, stdtrit

from lqlib.inputs import listed
from lqlib.standard_errors import cosine_se, t_test

FEWEST_TESTED = 4


def excess_loss(losses: pd.DataFrame, against: str = "ls") -> pd.DataFrame:
    """The table of ``Contest.summary``, from any losses by year and method."""
    if against not in losses:
        raise ValueError(f"against must be one of {listed(losses.columns)}, not {against!r}.")
    ratios = losses.div(losses[against], axis=0)
    table, logs = skewed_cosine_test(np.log(ratios)), ["estimate", "lower", "upper"]
    table[logs] = np.expm1(table[logs])
    ordered = table["pvalue"].dropna().sort_values()
    table = table.assign(
        se=table["se"] * (1 + table["estimate"]),
        holm=(ordered * np.arange(len(ordered), 0, -1)).cummax().clip(upper=1),
        wins=(ratios < 1).sum(),
        pooled=losses.sum() / losses[against].sum() - 1,
    )
    # A narrow screen drops the middle columns.
    return table[[*logs, "se", "t", "pooled", "years", "wins", "pvalue", "holm"]]


def cosine_test(yearly: pd.DataFrame) -> pd.DataFrame:
    """Test each column's mean against zero, allowing for correlation between neighbouring years.

    The variance is the equal-weighted cosine estimator of Lazarus, Lewis, Stock and Watson (2018),
    with half as many terms as there are years, and Student's t has that many degrees of freedom.
    Under four years give a mean and no test.
    """
    years, waves = len(yearly), len(yearly) // 2
    se = cosine_se(yearly.to_numpy(), waves) if years >= FEWEST_TESTED else np.nan
    return pd.DataFrame(t_test(yearly.mean(skipna=False), se, waves)).assign(years=years)


def skewed_cosine_test(yearly: pd.DataFrame) -> pd.DataFrame:
    """:func:`cosine_test`, with the interval lengthened on the side to which the years are skewed.

    A short sample tends to lack the rare large years, and Student's interval then stops short.
    Johnson's (1978) term a(2q² + 1), with a the skewness over 6√n, is added to the critical value
    q. The other side is not shortened, because a few years give a poor estimate of skewness.
    """
    table, waves = cosine_test(yearly), len(yearly) // 2
    lean, q = yearly.skew().fillna(0) / (6 * np.sqrt(len(yearly))), stdtrit(waves, 0.975)
    longer = lean * (2 * q**2 + 1) * table["se"]
    # The p-value is that of the q at which the interval just reaches zero.
    a = lean.abs().where(lean * table["t"] < 0, 0)
    reach = (table["t"].abs() - a).clip(lower=0)
    return table.assign(
        lower=table["lower"] + longer.clip(upper=0),
        upper=table["upper"] + longer.clip(lower=0),
        pvalue=2 * stdtr(waves, -2 * reach / (1 + np.sqrt(1 + 8 * a * reach))),
    )
