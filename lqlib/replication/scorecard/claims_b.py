"""Paper B's other claims. The labels that are missing are central, or have been dropped."""

from __future__ import annotations

import numpy as np

from lqlib.replication.paper_b import models, sorts
from lqlib.replication.paper_b.factors import PREFERRED, sortable, testable
from lqlib.replication.paper_b.models import SIZE
from lqlib.replication.paper_b.printed import printed_market_betas
from lqlib.replication.published import published
from lqlib.replication.scorecard.experiments import Claim, Experiments
from lqlib.replication.scorecard.rules import (
    HIGHER,
    LOWER,
    NEGATIVE,
    POSITIVE,
    Measured,
    Rule,
    fact,
    near,
)

TESTS, PREMIA = published("b-grs"), published("b-table-8")["estimate"]
# The paper's fewest portfolios with a fault of any one kind.
SEVERAL = 3


def _correlation(first: str, second: str) -> Claim:
    printed = published("b-table-2").loc[first, second]
    return Claim(
        f"The {first} and {second} factors move {'together' if printed > 0 else 'apart'}",
        "Table 2",
        "Correlation",
        printed,
        HIGHER if printed > 0 else LOWER,
        lambda run: Measured.of(
            sorts.factor_correlations(run.sorts).loc[first, second], "correlation"
        ),
        sortable,
        "sorts-factors",
    )


def _ranking(names: list[str], how: str, rule: Rule) -> Claim:
    return Claim(
        f"Portfolios {', '.join(names)} earn {how} than the others",
        "Figure 1",
        "Their monthly log return minus that of the other nine",
        np.nan,
        rule,
        lambda run: Measured.of(sorts.lead_over_others(run.sorts, names)),
        testable,
        "sorts-portfolios",
        "+.2%",
    )


def _premium(text: str, factor: str, rule: Rule) -> Claim:
    return Claim(
        text,
        "Table 8",
        "Monthly premium, in log returns",
        PREMIA[factor],
        rule,
        lambda run: Measured.of(run.bootstraps[PREFERRED].premia.loc[factor]),
        testable,
        "cross-section-premia",
        "+.2%",
    )


def _fewest_positive_betas(run: Experiments) -> Measured:
    market = (boot.beta.xs("Market", level="factor") for boot in run.bootstraps.values())
    return Measured.exactly(min((each["lower"] > 0).sum() for each in market))


def _fewest_faults(run: Experiments) -> Measured:
    failed = models.failed_assumptions(run.sorts).loc["Model 1"]
    return Measured.exactly(failed[["shapiro", "durbin_watson", "white"]].min())


def _width_without_blocks(run: Experiments) -> Measured:
    lengths = models.block_sensitivity(run.sorts, blocks=(1, models.BLOCK))
    return Measured.exactly(models.relative_width(lengths, models.BLOCK)[1])


_BETAS = "time-series-coefficients"

# fmt: off
CLAIMS = {
    "B2": _correlation("Market", "CV"),
    "B3": _correlation("Market", "Kurt"),
    "B4": _correlation("CV", "Kurt"),
    "B5": _ranking(sorts.BEST, "more", POSITIVE),
    "B6": _ranking(sorts.WORST, "less", NEGATIVE),
    "B7": Claim(
        "All twelve market betas are significantly positive in every model", "Table 9",
        "Fewest such betas in any model", 12 - published("b-table-9")["Market"].max(),
        fact(lambda count: count == 12), _fewest_positive_betas, testable, _BETAS, 0),
    "B8": Claim(
        "High-CV portfolios have higher CAPM betas", "Table 4", "Mean beta, high CV minus low",
        printed_market_betas()["gap"], HIGHER,
        lambda run: Measured.of(models.market_betas(run.sorts).loc["gap"]), testable, _BETAS),
    "B10": Claim(
        "Market betas settle near one half once CV is in the model", "Table A1",
        "Mean beta in Model 5", printed_market_betas()["level"], near(0.1),
        lambda run: Measured.of(models.market_betas(run.sorts).loc["level"]), testable, _BETAS),
    "B13": Claim(
        "CAPM residuals are non-normal, autocorrelated and heteroskedastic, each in three "
        "portfolios or more", "Section 3.1.1", "Portfolios with the rarest of these faults",
        SEVERAL, fact(lambda count: count >= SEVERAL), _fewest_faults,
        testable, "time-series-residuals", 0),
    "B14": Claim(
        "The F test rejects the CAPM", "Table 4", "p-value",
        TESTS.loc["Model 1", "p_f"], fact(lambda pvalue: pvalue < SIZE),
        lambda run: Measured.exactly(run.grs_pvalues.loc["Model 1", "p_f"]),
        testable, "time-series-models", "p"),
    "B15": Claim(
        "The bootstrap rejects none of the five models", "Table 9", "Smallest p-value",
        TESTS["p_bootstrap"].min(), fact(lambda pvalue: pvalue >= SIZE),
        lambda run: Measured.exactly(run.grs_pvalues["p_bootstrap"].min()),
        testable, "bootstrap-grs", "p"),
    "B16": Claim(
        "The bootstrap is more conservative than the F test in every model", "Abstract; Table 9",
        "Bootstrap p-value minus the F test's, in the closest model",
        TESTS.eval("p_bootstrap - p_f").min(), fact(lambda rise: rise > 0),
        lambda run: Measured.exactly(run.grs_pvalues.eval("p_bootstrap - p_f").min()),
        testable, "bootstrap-grs", "+.3f"),
    "B17": Claim(
        "Drawing single months narrows the bootstrap's intervals", "Section 2.2.2",
        "Their width divided by that with blocks of two months",
        np.nan, fact(lambda ratio: ratio < 1),
        _width_without_blocks, testable, "bootstrap-blocks", 3),
    "B18": _premium("The market's premium is positive", "Market", HIGHER),
    "B19": _premium("The Skew premium is negative", "Skew", LOWER),
    # A premium is no premium if it is smaller than the least that the paper calls significant.
    "B20": _premium("CV earns no premium", "CV", near(abs(PREMIA["Skew"]), 0)),
    "B23": Claim(
        "The F test does not reject Model 5", "Table A1", "p-value",
        TESTS.loc[PREFERRED, "p_f"], fact(lambda pvalue: pvalue >= SIZE),
        lambda run: Measured.exactly(run.grs_pvalues.loc[PREFERRED, "p_f"]),
        testable, "time-series-models", "p"),
}
# fmt: on
