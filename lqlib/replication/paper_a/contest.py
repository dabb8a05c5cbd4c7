"""The three scores of a contest of betas, and what it needs of a study."""

import pandas as pd

from lqlib.betas.contest import CONTESTANTS, FEWEST_DAYS, FEWEST_STOCKS, Contest, rounds
from lqlib.datasets import needs
from lqlib.datasets.needs import MET, Need
from lqlib.datasets.study import Study


def score_three_ways(contest: Contest) -> pd.DataFrame:
    """The summaries of the hedge on all days and on the worst, and of the forecast."""
    tables = {
        "All days": contest.summary(),
        "Worst days": contest.summary(days="worst"),
        "Next LS beta": contest.summary("forecast"),
    }
    return pd.concat(tables, names=["Score", "Estimator"]).rename(CONTESTANTS, level="Estimator")


def enough_rounds(study: Study) -> Need:
    """A daily panel that holds two rounds."""
    if not (need := needs.daily(study, FEWEST_STOCKS, 3 * FEWEST_DAYS)):
        return need
    held = len(rounds(study.daily.returns[study.daily.market.notna()])[1])
    if held >= 2:
        return MET
    return Need(
        f"it needs two pairs of consecutive years in which {FEWEST_STOCKS} stocks have "
        f"{FEWEST_DAYS} daily returns a year, and the panel has {held}"
    )
