"""One estimate and one verdict from several markets that share their years."""

import numpy as np
import pandas as pd

from lqlib.replication.scorecard.experiments import Claim
from lqlib.replication.scorecard.rules import HOLDS, INCONCLUSIVE, PARTLY, Measured


def pool_markets(estimates: pd.DataFrame, influences: pd.DataFrame) -> pd.Series:
    """The average of some markets' ``estimate``, with the ``lower`` and ``upper`` of its interval.

    ``estimates`` has those three columns and a row for each market. ``influences`` is years by
    markets, on any scale, and gives the correlations of the estimates. A few years measure those
    poorly, so the interval is never narrower than for independent markets.
    """
    errors = (influences - influences.mean())[estimates.index].fillna(0)
    errors = (errors / np.linalg.norm(errors, axis=0)).fillna(0).to_numpy()
    correlation = errors.T @ errors
    np.fill_diagonal(correlation, 1)
    pooled = {"estimate": estimates["estimate"].mean()}
    for end, side in (("lower", -1), ("upper", 1)):
        margins = (estimates[end] - estimates["estimate"]).to_numpy() / len(estimates)
        variance = max(margins @ correlation @ margins, margins @ margins)
        pooled[end] = pooled["estimate"] + side * np.sqrt(variance)
    return pd.Series(pooled)


def pooled_verdict(claim: Claim, estimates: pd.DataFrame, influences: pd.DataFrame) -> str:
    """The verdict that the pooled markets still give when any one of them is left out."""
    samples = [estimates, *map(estimates.drop, estimates.index)]
    verdicts = {claim.verdict(Measured.of(pool_markets(each, influences))) for each in samples}
    if len(verdicts) == 1:
        return verdicts.pop()
    return PARTLY if verdicts == {HOLDS, PARTLY} else INCONCLUSIVE
