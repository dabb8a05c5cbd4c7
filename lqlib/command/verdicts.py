"""The report's section on the claims of the two papers."""

from __future__ import annotations

import pandas as pd

from lqlib.datasets.study import Study
from lqlib.replication.scorecard.display import claims_table, summary_sentences
from lqlib.replication.scorecard.rules import VERDICTS
from lqlib.replication.scorecard.table import scorecard
from lqlib.report.document import Section, counted
from lqlib.report.plots_scorecard import draw_central

TOPICS = {"A": "the LQ beta", "B": "factors from the shape of prices"}
NUMBERS = ["claim", "verdict", "quantity", "published", "ours", "lower", "upper", "reason"]


def claims(section: Section, study: Study) -> None:
    card, judged = scorecard(study).rename_axis("No."), study.kind != "simulated"
    tested, untested = card[card["reason"] == ""], card[card["reason"] != ""]
    if tested.empty:
        section.leave_out(untested["reason"].iloc[0])
        return
    section.answer(_answer(tested, judged))
    if len(untested):
        what = f"{len(untested)} of the papers' {len(card)} claims"
        section.leave_out("the section on the papers says what these data lack", what)
    section.say(
        "Paper A, by Arbia, Bramante and Facchinetti (2020), proposes the least-quartic (LQ) beta "
        "in place of least squares (LS). Paper B, by Cueto, Grané and Cascos (2020), adds factors "
        "made from the coefficient of variation (CV), skewness (Skew) and kurtosis (Kurt) of "
        "prices to the market model (CAPM). Its preferred model, Model 5, has CV and Skew. Its "
        "advice is to buy stocks that are low in both and to sell those that are high. We repeat "
        "the papers' experiments on these data."
    )
    if judged:
        section.say(
            "A claimed effect holds if our 95% interval shows it, and partly holds if it is there "
            "but smaller than the paper's. It does not hold if the interval rules it out, and is "
            "inconclusive if the sample cannot tell. A verdict says whether a claim carries over "
            "to these data, and not whether the authors were right about theirs."
        )
    if tested["central"].any():
        if judged:
            section.say(summary_sentences(tested))
        draw_central(tested, verdicts=judged)
        section.figure(
            "The central claims: our estimate with its 95% interval, beside the paper's value.",
            "One strip for each claim, with a point, an interval and a line at zero.",
        )
    section.table(
        claims_table(tested, verdicts=judged, links=False),
        "claims",
        "Each claim tested, with 95% intervals in brackets. The download lists the rest too.",
        download=card[[name for name in NUMBERS if judged or name != "verdict"]],
        fold=f"The {counted(len(tested), 'claim')} tested",
    )
    for reason, rows in untested.groupby("reason", sort=False):
        section.say(f"Not tested ({', '.join(rows.index)}): {reason}.")


def _answer(tested: pd.DataFrame, judged: bool) -> str:
    if not judged:
        return "Simulated prices give no verdict on the papers, so we show only the measurements."
    central = tested.loc[tested["central"], "verdict"]
    sentences = ["We retest two papers of 2020 on these data."]
    for paper, topic in TOPICS.items():
        counts = central[central.index.str.startswith(paper)].value_counts()
        tally = ", ".join(f"{counts[name]} “{name}”" for name in VERDICTS if name in counts)
        sentences.append(f"Verdicts on the central claims for {topic}: {tally or 'none possible'}.")
    return " ".join(sentences)
