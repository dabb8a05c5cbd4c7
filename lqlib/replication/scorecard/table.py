"""Every testable claim of both papers, judged on a study."""

from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.needs import Need
from lqlib.datasets.study import Study
from lqlib.inputs import whole_number
from lqlib.replication.scorecard import claims_a, claims_b
from lqlib.replication.scorecard.experiments import Claim, Experiments
from lqlib.replication.scorecard.rules import INCONCLUSIVE, UNTESTABLE, Measured

CLAIMS = claims_a.CLAIMS | claims_b.CLAIMS
CENTRAL = {label: claim for label, claim in CLAIMS.items() if claim.title}


def scorecard(study: Study, *, portfolios: int = 1000, central_only: bool = False) -> pd.DataFrame:
    """Run both papers' experiments on a study and judge each claim.

    Parameters
    ----------
    study : Study
        From :func:`load_study` or :func:`make_study`. On the simulated study a verdict says
        nothing about the papers.
    portfolios : int
        Pairs of random portfolios in paper A's backtest. Fewer than its 1,000 are quicker.
    central_only : bool
        Judge only the main findings of the papers' abstracts and conclusions, which is far quicker.

    Returns
    -------
    DataFrame
        One row a claim, labelled A1, A2, … and B1, B2, … by paper, with these columns.

        - ``claim``, its ``place`` in the paper, whether it is ``central``, and if so a ``title``.
        - The ``quantity`` measured, its ``published`` value, ``ours``, the ``lower`` and ``upper``
          ends of our interval, and the kind of ``uncertainty``: "95% interval" or "none".
        - The ``rule``, the ``sign`` of a claimed effect, and the ``verdict``: "holds",
          "partly holds", "does not hold", "inconclusive" or "cannot be tested on these data".
        - For an inconclusive claim, the smallest effect that is ``detectable`` four times in five,
          or NaN if none is. For one that cannot be tested, the ``reason``.
        - The label of the book's table with the ``evidence``, and a format in ``digits``.
        - The ``method``: which stocks or portfolios, which test, and the function that runs it.
    """
    if not isinstance(study, Study):
        raise ValueError(f"study must come from load_study or make_study, not be {study!r}.")
    run = Experiments(study, whole_number(portfolios, "portfolios", 1))
    claims = CENTRAL if central_only else CLAIMS
    rows = {label: _row(claim, run.measure(claim)) for label, claim in claims.items()}
    return pd.DataFrame.from_dict(rows, orient="index")


def _row(claim: Claim, found: Measured | Need) -> dict[str, Any]:
    if isinstance(found, Need):
        verdict, reason, found = UNTESTABLE, found.lacking, Measured(np.nan, uncertainty="")
    else:
        verdict, reason = claim.verdict(found), ""
    return {
        "claim": claim.text,
        "published": claim.published,
        "ours": found.estimate,
        "lower": found.lower,
        "upper": found.upper,
        "uncertainty": found.uncertainty,
        "rule": claim.rule.name,
        "verdict": verdict,
        "reason": reason,
        "evidence": claim.evidence,
        "digits": claim.digits,
        "central": bool(claim.title),
        "detectable": claim.rule.detectable(found) if verdict == INCONCLUSIVE else np.nan,
        "title": claim.title,
        "sign": claim.rule.sign,
        "place": claim.place,
        "quantity": claim.quantity,
        "method": claim.method,
    }
