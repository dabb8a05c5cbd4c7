"""Paper B's claims. Those with a title are central."""

from functools import partial

import scipy

from lqlib.factors.sorts import Sorts
from lqlib.replication.paper_b import models, sorts
from lqlib.replication.paper_b.factors import PREFERRED, fit_model, sortable, testable
from lqlib.replication.paper_b.printed import (
    printed_advice_alpha,
    printed_market_betas,
    printed_regressions,
)
from lqlib.replication.printed_tables import published
from lqlib.replication.scorecard import rules
from lqlib.replication.scorecard.experiments import Claim, Experiments
from lqlib.replication.scorecard.rules import Measured

TESTS, PREMIA = published("b-grs"), published("b-table-8")["estimate"]
# The paper's fewest portfolios with a fault of any one kind.
SEVERAL = 3
IN_LOGS = "Mean log returns of the firms that pass the paper's filters (lq.sort_portfolios)"


def _correlation(first: str, second: str) -> Claim:
    printed = published("b-table-2").loc[first, second]
    return Claim(
        text=f"The {first} and {second} factors move {'together' if printed > 0 else 'apart'}",
        place="Table 2",
        quantity="Correlation",
        published=printed,
        rule=rules.HIGHER if printed > 0 else rules.LOWER,
        measure=lambda run: Measured.of(
            sorts.factor_correlations(run.sorts).loc[first, second], "correlation"
        ),
        need=sortable,
        method=f"{IN_LOGS}; Fisher's interval",
        evidence="table-sorts-correlations",
    )


def _premium(factor: str) -> Claim:
    return Claim(
        text=f"The {factor} premium is {'positive' if PREMIA[factor] > 0 else 'negative'}",
        place="Table 8",
        quantity="Monthly premium in Model 5",
        published=PREMIA[factor],
        rule=rules.HIGHER if PREMIA[factor] > 0 else rules.LOWER,
        measure=lambda run: Measured.of(run.bootstraps[PREFERRED].premia.loc[factor]),
        need=testable,
        method=f"{IN_LOGS}; block bootstrap of lq.factor_model",
        evidence="table-cross-section-premia",
        digits="+.2%",
    )


def _printed_gain(model: str, baseline: str) -> float:
    return (printed_regressions(model) - printed_regressions(baseline))["adj_r2"].mean()


def _lead_over_kurtosis(run: Experiments) -> Measured:
    leads = (Measured.of(run.r2_gains.test(model, "Model 3")) for model in ("Model 2", "Model 4"))
    return min(leads, key=lambda lead: lead.lower)


def _fewest_faults(run: Experiments) -> Measured:
    failed = models.failed_assumptions(run.sorts).loc["Model 1"]
    return Measured.exactly(failed[["shapiro", "durbin_watson", "white"]].min())


def _rise_in_pvalue(run: Experiments) -> Measured:
    """The claim is about this sample, so only the bootstrap's random draws are uncertain."""
    rises = []
    for model, boot in run.bootstraps.items():
        classical, drawn = fit_model(run.sorts, model).grs.pvalue, boot.grs_pvalue
        reached = round(drawn * (boot.draws + 1)) - 1
        ends = scipy.stats.binomtest(reached, boot.draws).proportion_ci()
        rises.append(Measured(drawn - classical, ends.low - classical, ends.high - classical))
    return min(rises, key=lambda rise: rise.lower)


def _advice_alpha(portfolios: Sorts) -> Measured:
    return Measured.of(models.coefficient_test(sorts.advice_fit(portfolios), "alpha"))


_models = partial(Claim, need=testable, method=f"{IN_LOGS}; lq.factor_model, Newey-West errors")
_betas = partial(_models, evidence="table-time-series-betas")
# The printed gains include the part that a placebo would give, so their size is not judged.
_fit = partial(_models, rule=rules.POSITIVE, evidence="table-time-series-placebo", digits="+.3f")
_f_test = partial(
    _models,
    quantity="p-value",
    method=f"{IN_LOGS}; the F test of the twelve alphas in lq.factor_model",
    evidence="table-time-series-models",
    digits="p",
)
_bootstrap = partial(
    _models,
    method=f"{IN_LOGS}; the paper's bootstrap of the twelve alphas in lq.factor_model",
    evidence="table-bootstrap-pvalues",
)
# The paper prints no size for its advice. Under three years a Newey-West interval is too narrow.
_advice = partial(
    _models,
    place="Section 4",
    rule=rules.POSITIVE,
    need=partial(sortable, months=36),
    evidence="table-sorts-advice",
    digits="+.2%",
)

CLAIMS = {
    "B2": _correlation("Market", "CV"),
    "B4": _correlation("CV", "Kurt"),
    "B6": _models(
        text="The three portfolios with high CV and high Kurt earn less than the others",
        place="Figure 1",
        quantity="Their monthly log return minus that of the other nine",
        rule=rules.NEGATIVE,
        measure=lambda run: Measured.of(sorts.lead_over_others(run.sorts, sorts.WORST)),
        method=f"{IN_LOGS}; Newey-West errors",
        evidence="table-sorts-portfolios",
        digits="+.2%",
    ),
    "B8": _betas(
        text="High-CV portfolios have higher CAPM betas",
        place="Table 4",
        quantity="Mean beta, high CV minus low",
        published=printed_market_betas()["gap"],
        rule=rules.HIGHER,
        measure=lambda run: Measured.of(models.market_betas(run.sorts).loc["gap"]),
    ),
    "B10": _betas(
        text="Market betas are within 0.1 of the paper's once CV is in the model",
        place="Table A1",
        quantity="Mean beta in Model 5",
        published=printed_market_betas()["level"],
        rule=rules.near(0.1),
        measure=lambda run: Measured.of(models.market_betas(run.sorts).loc["level"]),
    ),
    "B11": _fit(
        title="CV and skewness each beat kurtosis",
        text="The CV and skewness factors each add more to the CAPM's fit than kurtosis does",
        place="Abstract; Tables 5–7",
        quantity="Adjusted R² above Kurt's, for the weaker of the two, less a placebo's",
        published=_printed_gain("Model 4", "Model 3"),
        measure=_lead_over_kurtosis,
    ),
    "B12": _fit(
        title="The model fits better than the CAPM",
        text="Model 5, with the market, CV and skewness, explains more variation than the CAPM",
        place="Abstract; Table A1",
        quantity="Gain in adjusted R², less the gain in a placebo market",
        published=_printed_gain(PREFERRED, "Model 1"),
        measure=lambda run: Measured.of(run.r2_gains.test(PREFERRED, "Model 1")),
    ),
    "B13": _models(
        text="Several portfolios fail each of the F test's three assumptions",
        place="Section 3.1.1",
        quantity="Portfolios with the rarest fault, of which the paper has three",
        published=SEVERAL,
        rule=rules.fact(lambda count: count >= SEVERAL),
        measure=_fewest_faults,
        method=f"{IN_LOGS}; Shapiro-Wilk, Durbin-Watson and White tests of the CAPM's residuals",
        evidence="table-time-series-rejections",
        digits=0,
    ),
    "B14": _f_test(
        text="The F test rejects the CAPM",
        place="Table 4",
        published=TESTS.loc["Model 1", "p_f"],
        rule=rules.fact(lambda pvalue: pvalue < models.SIZE),
        measure=lambda run: Measured.exactly(fit_model(run.sorts, "Model 1").grs.pvalue),
    ),
    "B15": _bootstrap(
        text="The bootstrap rejects none of the five models",
        place="Table 9",
        quantity="Smallest p-value",
        published=TESTS["p_bootstrap"].min(),
        rule=rules.fact(lambda pvalue: pvalue >= models.SIZE),
        measure=lambda run: Measured.exactly(min(b.grs_pvalue for b in run.bootstraps.values())),
        digits="p",
    ),
    "B16": _bootstrap(
        title="The bootstrap is more conservative",
        text="The bootstrap gives a higher p-value than the F test in every model",
        place="Abstract; Table 9",
        quantity="Bootstrap p-value minus the F test's: the least of five models",
        published=TESTS.eval("p_bootstrap - p_f").min(),
        rule=rules.POSITIVE,
        measure=_rise_in_pvalue,
        digits="+.3f",
    ),
    "B18": _premium("Market"),
    "B19": _premium("Skew"),
    "B21": _advice(
        title="The advice pays an investor",
        text="Buying low CV and low skewness, and selling the opposite, pays before costs",
        quantity="Monthly alpha of low minus high CV and skewness, bought and held",
        measure=lambda run: _advice_alpha(run.held_sorts),
        method="All firms, bought and held (lq.sort_portfolios); CAPM alpha, Newey-West errors",
    ),
    "B22": _advice(
        text="The advice pays in averages of log returns, which no investor earns",
        quantity="Monthly alpha of low minus high CV and skewness, in log returns",
        published=printed_advice_alpha(),
        measure=lambda run: _advice_alpha(run.sorts),
    ),
    "B23": _f_test(
        text="The F test does not reject Model 5",
        place="Table A1",
        published=TESTS.loc[PREFERRED, "p_f"],
        rule=rules.fact(lambda pvalue: pvalue >= models.SIZE),
        measure=lambda run: Measured.exactly(fit_model(run.sorts, PREFERRED).grs.pvalue),
    ),
}
