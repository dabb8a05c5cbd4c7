"""The central claims, from the papers' abstracts and conclusions."""

from __future__ import annotations

import numpy as np

from lqlib.datasets.needs import Need
from lqlib.datasets.study import Study
from lqlib.factors.sorts import Sorts
from lqlib.replication.paper_a import contest, portfolios, through_time
from lqlib.replication.paper_b.factors import PREFERRED, sortable, testable
from lqlib.replication.paper_b.models import R2Gains, coefficient_test
from lqlib.replication.paper_b.printed import printed_advice_alpha, printed_regressions
from lqlib.replication.paper_b.sorts import advice_fit
from lqlib.replication.published import published
from lqlib.replication.scorecard.experiments import WINDOW, Claim
from lqlib.replication.scorecard.rules import HIGHER, NEGATIVE, POSITIVE, Measured


def lead_over_kurtosis(gains: R2Gains) -> Measured:
    """The smaller of CV's and Skew's net gains over Kurt, since the claim needs both."""
    leads = [Measured.of(gains.test(model, "Model 3")) for model in ("Model 2", "Model 4")]
    return min(leads, key=lambda found: found.lower)


def advice_alpha(sorts: Sorts) -> Measured:
    """The advice's monthly CAPM alpha: only a positive one improves a portfolio of the market."""
    return Measured.of(coefficient_test(advice_fit(sorts), "alpha"))


def var_history(study: Study) -> Need:
    """A window for the betas, and a second for the portfolios' VaR."""
    return portfolios.enough_history(study, WINDOW) and portfolios.enough_history(study, 2 * WINDOW)


def three_years_sorted(study: Study) -> Need:
    """On fewer months a Newey-West interval is too narrow to judge by."""
    return sortable(study, months=36)


def _printed_gain(model: str, baseline: str) -> float:
    return (printed_regressions(model) - printed_regressions(baseline))["adj_r2"].mean()


PRINTED = published("a-claims")["value"]
TABLE_1 = published("a-table-1", index_col=[0, 1])
PRINTED_GAPS = TABLE_1.loc[f"M = {WINDOW}", "lq"] - TABLE_1.loc[f"M = {WINDOW}", "ls"]

CENTRAL = {
    "A13": Claim(
        title="LQ hedges better in turmoil",
        text="LQ captures exposure to the market better than LS in turmoil",
        place="Abstract; Section 5",
        quantity="LQ's squared hedging error above LS's, on the market's worst days",
        published=np.nan,
        rule=NEGATIVE,
        measure=lambda run: Measured.of(run.contest.summary(days="worst").loc["lq"]),
        need=contest.enough_rounds,
        evidence="which-beta-how",
        digits="+.1%",
    ),
    "A14": Claim(
        title="LQ warns of crises",
        text="LQ rises above LS in the year before a crisis",
        place="Abstract; Figure 5",
        quantity="Share of stocks with LQ above LS, before crises minus in calm years",
        published=np.nan,
        rule=POSITIVE,
        measure=lambda run: Measured.of(through_time.anticipation(run.daily, run.study.crises)),
        need=through_time.placebos,
        evidence="stoxx-betas-crises",
        digits="+.0%",
    ),
    "A18": Claim(
        title="LQ gives a higher Sharpe ratio",
        text="Portfolios with a beta of one have a higher Sharpe ratio under LQ",
        place="Abstract; Table 1",
        quantity="Sharpe ratio of portfolios, LQ minus LS",
        published=PRINTED_GAPS["sharpe"],
        rule=HIGHER,
        measure=lambda run: Measured.of(run.backtest.compare().loc["sharpe"], "gap"),
        need=portfolios.enough_history,
        evidence="portfolios-test",
        digits="+.4f",
    ),
    "A26": Claim(
        title="LQ gives a better value at risk",
        text="Value at risk is more accurate under LQ",
        place="Abstract; end of Section 4",
        quantity="Share of portfolios whose value at risk passes its test, LQ minus LS",
        published=PRINTED["var_pass_lq"] - PRINTED["var_pass_ls"],
        rule=HIGHER,
        measure=lambda run: Measured.of(run.pass_shares.loc["gap"]),
        need=var_history,
        evidence="sharpe-var-portfolios",
        digits="+.1%",
    ),
    # The printed gains include the part that a placebo would give, so their size is not judged.
    "B11": Claim(
        title="CV and skewness each beat kurtosis",
        text="The CV and skewness factors each add more to the CAPM's fit than kurtosis does",
        place="Abstract; Tables 5–7",
        quantity="The weaker lead in adjusted R², minus that expected under the CAPM",
        published=_printed_gain("Model 4", "Model 3"),
        rule=POSITIVE,
        measure=lambda run: lead_over_kurtosis(run.r2_gains),
        need=testable,
        evidence="time-series-placebo",
        digits="+.3f",
    ),
    "B12": Claim(
        title="CV and skewness improve on the CAPM",
        text="Model 5, with the market, CV and skewness, explains more than the CAPM",
        place="Section 4; Table A1",
        quantity="Gain in adjusted R², minus the gain expected under the CAPM",
        published=_printed_gain(PREFERRED, "Model 1"),
        rule=POSITIVE,
        measure=lambda run: Measured.of(run.r2_gains.test(PREFERRED, "Model 1")),
        need=testable,
        evidence="time-series-placebo",
        digits="+.3f",
    ),
    "B21": Claim(
        title="Paper B's advice pays an investor",
        text="Buying low CV and low skewness, and selling the opposite, pays before costs",
        place="Section 4; Table 4",
        quantity="Monthly alpha of low minus high CV and skewness, bought and held",
        published=printed_advice_alpha(),
        rule=HIGHER,
        measure=lambda run: advice_alpha(run.held_sorts),
        need=three_years_sorted,
        evidence="sorts-advice",
        digits="+.2%",
    ),
    "B22": Claim(
        title="Paper B's advice pays in log returns",
        text="The same advice pays in the paper's averages of log returns",
        place="Section 4; Table 4",
        quantity="Monthly alpha of low minus high CV and skewness, in log returns",
        published=printed_advice_alpha(),
        rule=HIGHER,
        measure=lambda run: advice_alpha(run.sorts),
        need=three_years_sorted,
        evidence="sorts-advice",
        digits="+.2%",
    ),
}
