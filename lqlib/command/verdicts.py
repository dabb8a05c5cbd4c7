"""The report's section on the central claims of the two papers."""

from lqlib.command import calls
from lqlib.command.betas import FEWEST_TO_JUDGE
from lqlib.datasets.study import Study
from lqlib.replication.scorecard.display import claims_table, summary_sentences
from lqlib.report.document import Section
from lqlib.report.plots_scorecard import draw_central

TOPICS = {
    "A": "On the least-quartic (LQ) beta:",
    "B": "On the factors made from the coefficient of variation (CV) and skewness of prices:",
}
PORTFOLIOS = 300
NUMBERS = ["claim", "verdict", "quantity", "published", "ours", "lower", "upper", "method"]


def claims(section: Section, study: Study) -> None:
    if (count := len(section.stocks)) < FEWEST_TO_JUDGE:
        section.leave_out(f"it needs {FEWEST_TO_JUDGE} stocks, and there are {count}")
        return
    card = section.run(calls.claims, study, portfolios=PORTFOLIOS)
    judged = study.kind != "simulated"
    for reason, rows in card[card["reason"] != ""].groupby("reason", sort=False):
        section.leave_out(reason, ", ".join(f"“{title}”" for title in rows["title"]))
    if (tested := card[card["reason"] == ""].rename_axis("No.")).empty:
        return
    section.say(
        "Paper A, by Arbia, Bramante and Facchinetti (2020), proposes the least-quartic (LQ) beta "
        "in place of least squares (LS). Paper B, by Cueto, Grané and Cascos (2020), adds factors "
        "made from the coefficient of variation (CV) and skewness of prices to the market model "
        "(CAPM), and advises buying stocks that are low in both. We repeat the experiments behind "
        f"their central claims, with {PORTFOLIOS} random portfolios where paper A has 1,000. Paper "
        "B's regressions average log returns with equal weights, after its filters, and its “fit” "
        "is the variance explained, not the mean. So its figures differ from those above."
    )
    if judged:
        for paper, rows in tested.groupby(tested.index.str[0]):
            section.answer(f"{TOPICS[paper]} {summary_sentences(rows)}")
        section.say(
            "A claimed effect holds if our 95% interval shows it, and partly holds if it is there "
            "but smaller than the paper's. It does not hold if the interval rules it out, and is "
            "inconclusive if the sample cannot tell. A verdict says whether a claim carries over "
            "to these data, and not whether the authors were right about theirs."
        )
    else:
        section.answer("Simulated prices give no verdict, so we show only the measurements.")
    draw_central(tested, verdicts=judged)
    section.figure(
        "The central claims: our estimate with its 95% interval, beside the paper's value.",
        "One strip for each claim, with a point, an interval and a line at zero.",
    )
    section.table(
        claims_table(tested, verdicts=judged, links=False),
        "claims",
        "Each claim tested, with its 95% interval and its method.",
        download=tested[[name for name in NUMBERS if judged or name != "verdict"]],
        fold="The numbers and methods",
    )
