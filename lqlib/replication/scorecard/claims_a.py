"""Paper A's other claims. The labels that are missing are central, or have been dropped."""

from __future__ import annotations

from functools import partial

import numpy as np

from lqlib.betas.estimators import beta
from lqlib.datasets import needs
from lqlib.replication.paper_a import betas, portfolios, through_time
from lqlib.replication.published import published
from lqlib.replication.scorecard.central import PRINTED, PRINTED_GAPS, TABLE_1, var_history
from lqlib.replication.scorecard.experiments import DRAWS, WINDOW, Claim, Experiments
from lqlib.replication.scorecard.rules import (
    HIGHER,
    LOWER,
    MOST,
    ROUNDING,
    Measured,
    effect,
    fact,
)

SHORTEST, LONGEST = min(portfolios.WINDOWS), max(portfolios.WINDOWS)
CORRELATED = effect(1, sized=False, largest=1)

_stocks = partial(needs.daily, stocks=5)


def _shape(text: str, table: str, key: str) -> Claim:
    return Claim(
        text,
        "Section 4",
        "Share of stocks",
        PRINTED[key],
        MOST,
        lambda run: Measured.of(getattr(run, table).loc[key]),
        _stocks,
        "stoxx-betas-normality",
        ".0%",
    )


def _gap(text: str, quantity: str, statistic: str, unit: float = 1) -> Claim:
    def measure(run: Experiments) -> Measured:
        return Measured.of(unit * run.backtest.compare().loc[statistic], "gap")

    rule = HIGHER if portfolios.BETTER[statistic] > 0 else LOWER
    printed, need = PRINTED_GAPS[statistic], portfolios.enough_history
    return Claim(
        text,
        "Section 5; Table 1",
        quantity,
        printed,
        rule,
        measure,
        need,
        "portfolios-test",
        "+.4f",
    )


def _significant(run: Experiments, **test: object) -> Measured:
    returns, market = betas.testable_returns(run.daily), run.daily.market
    return Measured.exactly(betas.significant_share(returns, market, draws=DRAWS, rng=0, **test))


def _weakest_cokurtosis_pair(run: Experiments) -> Measured:
    return Measured.of(run.comoments.iloc[1:].sort_values("lower").iloc[0])


def _turnover_ratio(run: Experiments) -> Measured:
    turnover = run.backtest.turnover.mean()
    return Measured.exactly(turnover["lq"] / turnover["ls"])


def _longer_window(run: Experiments) -> Measured:
    longer, shorter = (
        portfolios.run_design(run.daily, window, portfolios=run.portfolios)
        for window in (LONGEST, SHORTEST)
    )
    return Measured.of(portfolios.window_gap(longer, shorter), "gap")


def _change_in_mirror(run: Experiments) -> Measured:
    """Reversing every return's sign reverses all co-skewness and keeps all co-kurtosis."""
    returns, market = run.daily.returns, run.daily.market
    as_is, mirrored = (beta(sign * returns, sign * market, check_units=False) for sign in (1, -1))
    return Measured.exactly((mirrored - as_is).abs().max())


# fmt: off
CLAIMS = {
    "A1": _shape("The Kolmogorov-Smirnov test rejects normality for every stock",
                 "normality", "ks_rejected"),
    "A2": _shape("The Shapiro-Wilk test rejects normality for every stock",
                 "normality", "shapiro_rejected"),
    "A3": _shape("Most stocks have negative skewness", "moments", "negative_skew"),
    "A4": _shape("Nearly all stocks have excess kurtosis", "moments", "excess_kurtosis"),
    "A5": Claim(
        "The index has an excess kurtosis of two, give or take one", "Section 4", "Excess kurtosis",
        PRINTED["market_excess_kurtosis"],
        fact(lambda kurtosis: abs(kurtosis - PRINTED["market_excess_kurtosis"]) <= 1),
        lambda run: Measured.exactly(run.moments.loc["market_excess_kurtosis", "estimate"]),
        _stocks, "stoxx-betas-normality"),
    "A6": Claim(
        "The two co-skewness measures are correlated", "Section 4", "Correlation across stocks",
        np.nan, CORRELATED, lambda run: Measured.of(run.comoments.iloc[0]),
        _stocks, "stoxx-betas-comoments"),
    "A7": Claim(
        "The three co-kurtosis measures are correlated", "Section 4",
        "Correlation across stocks, for the least certain pair of measures",
        np.nan, CORRELATED, _weakest_cokurtosis_pair, _stocks, "stoxx-betas-comoments"),
    "A8": Claim(
        "Every LS slope is significant", "Section 4", "Share of stocks",
        PRINTED["ls_significant"], MOST,
        lambda run: Measured.of(betas.slope_significance(run.daily, "ls").iloc[0]),
        _stocks, "stoxx-betas-significance", ".0%"),
    "A9": Claim(
        "Every LQ slope is significant in the Monte Carlo test", "Section 4", "Share of stocks",
        PRINTED["lq_significant_epd"], MOST,
        partial(_significant, test="epd", shape=PRINTED["epd_shape"]),
        _stocks, "stoxx-betas-significance", ".0%"),
    "A10": Claim(
        "Most LQ slopes are significant in the bootstrap", "End of Section 4", "Share of stocks",
        PRINTED["lq_significant_bootstrap"], MOST, partial(_significant, test="bootstrap"),
        _stocks, "stoxx-betas-significance", ".0%"),
    "A11": Claim(
        "LS and LQ ranks are correlated on nearly all dates", "Figure 6", "Share of dates",
        PRINTED["spearman_significant"], MOST,
        lambda run: Measured.of(run.rankings.loc["spearman_significant"]),
        through_time.enough_to_rank, "stoxx-betas-ranks", ".0%"),
    "A12": Claim(
        "LS and LQ disagree on the riskiest tenth of stocks", "Section 4",
        "Share of that tenth on which they agree",
        PRINTED["top_decile_overlap"], effect(-1, 1),
        lambda run: Measured.of(run.rankings.loc["top_decile_overlap"]),
        through_time.enough_to_rank, "stoxx-betas-ranks", ".0%"),
    "A15": _gap("LQ portfolios earn more",
                "Mean return, LQ minus LS, in percentage points a year", "mean", 100),
    "A16": _gap("LQ portfolios are less volatile",
                "Volatility, LQ minus LS, in percentage points a year", "volatility", 100),
    "A17": _gap("LQ portfolios have less downside risk",
                "Semideviation, LQ minus LS, in percentage points a day",
                "semideviation", 100 / np.sqrt(252)),
    "A19": _gap("LQ portfolios follow the index more closely",
                "Correlation with the index, LQ minus LS", "correlation"),
    "A20": Claim(
        "LQ portfolios trade no more than LS ones, to within 5%", "Table 1",
        "Turnover, LQ divided by LS",
        TABLE_1.loc[f"M = {WINDOW}", "turnover"].pipe(lambda each: each["lq"] / each["ls"]),
        fact(lambda ratio: ratio <= 1.05), _turnover_ratio,
        portfolios.enough_history, "portfolios-windows"),
    # The printed Sharpe ratios for the longest window are a slip, so both come from the means.
    "A22": Claim(
        "A longer window gives a higher Sharpe ratio", "Table 1",
        f"LQ's Sharpe ratio, {LONGEST}-day minus {SHORTEST}-day window, on common dates",
        TABLE_1.xs("lq", level=1).eval("mean / volatility").pipe(
            lambda sharpe: sharpe[f"M = {LONGEST}"] - sharpe[f"M = {SHORTEST}"]),
        HIGHER, _longer_window,
        partial(portfolios.enough_history, window=LONGEST), "portfolios-windows", "+.3f"),
    "A23": Claim(
        "The Sharpe ratios of LQ and LS differ significantly in most pairs", "End of Section 4",
        "Share of pairs of portfolios", PRINTED["sharpe_differ"], MOST,
        lambda run: Measured.of(run.sharpe_shares.loc["differ"]),
        portfolios.enough_history, "sharpe-var-pairs", ".1%"),
    "A24": Claim(
        "LQ's Sharpe ratio is the higher in most pairs", "Table 2", "Share of pairs of portfolios",
        published("a-table-2").loc[f"M = {WINDOW}", "sharpe"] / 100, MOST,
        lambda run: Measured.of(run.sharpe_shares.loc["lq_higher"]),
        portfolios.enough_history, "sharpe-var-pairs", ".1%"),
    "A25": Claim(
        "LQ's value at risk passes Kupiec's test for nearly all portfolios", "End of Section 4",
        "Share of portfolios", PRINTED["var_pass_lq"], MOST,
        lambda run: Measured.of(run.pass_shares.loc["lq"]),
        var_history, "sharpe-var-portfolios", ".1%"),
    "A28": Claim(
        "LQ takes co-skewness into account", "Title; Section 5",
        "Largest change in an LQ beta when co-skewness changes sign",
        np.nan, fact(lambda change: change > ROUNDING), _change_in_mirror,
        needs.daily, "comoments-coskewness", 4),
}
# fmt: on
