"""Paper A's claims. Those with a title are central."""

from functools import partial

from lqlib.betas.estimators import beta
from lqlib.datasets import needs
from lqlib.portfolios.sharpe import sharpe_test
from lqlib.replication.paper_a import betas, contest, sharpe_var, through_time
from lqlib.replication.paper_a.portfolios import enough_history, run_design, window_gap
from lqlib.replication.printed_tables import published
from lqlib.replication.scorecard import rules
from lqlib.replication.scorecard.experiments import (
    BLOCK,
    DRAWS,
    LONGEST,
    SHORTEST,
    WINDOW,
    Claim,
    Experiments,
)
from lqlib.replication.scorecard.rules import Measured

PRINTED = published("a-claims")["value"]
TABLE_1 = published("a-table-1", index_col=[0, 1])
PRINTED_LS, PRINTED_LQ = (TABLE_1.loc[f"M = {WINDOW}", method] for method in ("ls", "lq"))
PRINTED_GAPS = PRINTED_LQ - PRINTED_LS
# The Sharpe ratios printed for the longest window are a slip, so these come from the means.
IMPLIED_SHARPE = TABLE_1["mean"] / TABLE_1["volatility"]
HELD = "Random pairs of beta-one portfolios, with shares held for 20 days (lq.backtest)"


def _monte_carlo_share(run: Experiments) -> Measured:
    returns, market = betas.testable_returns(run.daily), run.daily.market
    test = {"test": "epd", "shape": PRINTED["epd_shape"], "draws": DRAWS, "rng": 0}
    return Measured.exactly(betas.significant_share(returns, market, **test))


def _turnover_ratio(run: Experiments) -> Measured:
    turnover = run.backtest.turnover.mean()
    return Measured.exactly(turnover["lq"] / turnover["ls"])


def _longer_window(run: Experiments) -> Measured:
    shorter = run_design(run.daily, SHORTEST, portfolios=run.portfolios)
    return Measured.of(window_gap(run.longest_backtest, shorter), "gap")


def _share_that_differ(run: Experiments) -> Measured:
    returns = run.backtest.returns
    pairs = sharpe_test(returns["lq"], returns["ls"], DRAWS, BLOCK, rng=0).summary()
    return Measured.of(sharpe_var.sharpe_intervals(run.backtest, pairs, DRAWS).loc["differ"])


def _lead_in_passes(run: Experiments) -> Measured:
    shares = sharpe_var.pass_intervals(run.backtest.returns, run.value_at_risk, DRAWS)
    return Measured.of(shares.loc["gap"])


def _change_in_mirror(run: Experiments) -> Measured:
    """Reversing every return's sign reverses all co-skewness and keeps all co-kurtosis."""
    returns, market = run.daily.returns, run.daily.market
    as_is, mirrored = (beta(sign * returns, sign * market, check_units=False) for sign in (1, -1))
    return Measured.exactly((mirrored - as_is).abs().max())


_stocks = partial(
    Claim,
    place="Section 4",
    need=partial(needs.daily, stocks=5),
    method="Each stock's daily log returns (lq.comoments); jackknife over time",
    evidence="table-stoxx-betas-shape",
)
_shares = partial(_stocks, quantity="Share of stocks", rule=rules.MOST, digits=".0%")
_comoments = partial(_stocks, rule=rules.effect(1, sized=False, largest=1))
_ranks = partial(
    Claim,
    need=through_time.enough_to_rank,
    method="Betas on 250 days at each month-end (lq.rolling_beta); cosine test over years",
    evidence="table-stoxx-betas-slopes",
    digits=".0%",
)
_portfolios = partial(
    Claim,
    place="Table 1",
    rule=rules.HIGHER,
    need=enough_history,
    method=f"{HELD}; Newey-West errors over dates",
    evidence="table-portfolios-test",
    digits="+.3f",
)

CLAIMS = {
    "A2": _shares(
        text="No stock's returns are normal",
        published=PRINTED["shapiro_rejected"],
        measure=lambda run: Measured.of(betas.normality(run.daily).loc["shapiro_rejected"]),
        method="The Shapiro-Wilk test at 1% on each stock's daily log returns; jackknife over time",
    ),
    "A3": _shares(
        text="Most stocks have negative skewness",
        published=PRINTED["negative_skew"],
        measure=lambda run: Measured.of(betas.skew_and_kurtosis(run.daily).loc["negative_skew"]),
    ),
    "A6": _comoments(
        text="The two co-skewness measures are correlated",
        quantity="Correlation across stocks",
        measure=lambda run: Measured.of(run.comoments.iloc[0]),
    ),
    "A7": _comoments(
        text="The three co-kurtosis measures are correlated",
        quantity="Correlation across stocks, for the least certain pair",
        measure=lambda run: Measured.of(run.comoments.iloc[1:].sort_values("lower").iloc[0]),
    ),
    "A9": _shares(
        text="Every LQ beta is significant in the paper's test",
        published=PRINTED["lq_significant_epd"],
        measure=_monte_carlo_share,
        method="The paper's Monte Carlo test at 5%, with its shape (lq.beta_test, test='epd')",
        evidence="table-stoxx-betas-slopes",
    ),
    "A11": _ranks(
        text="LS and LQ ranks are correlated on nearly all dates",
        place="Figure 6",
        quantity="Share of dates",
        published=PRINTED["spearman_significant"],
        rule=rules.MOST,
        measure=lambda run: Measured.of(run.rankings.loc["spearman_significant"]),
    ),
    "A12": _ranks(
        text="LS and LQ disagree on the riskiest tenth of stocks",
        place="Section 4",
        quantity="Share of that tenth on which they agree",
        published=PRINTED["top_decile_overlap"],
        rule=rules.effect(-1, 1),
        measure=lambda run: Measured.of(run.rankings.loc["top_decile_overlap"]),
    ),
    "A13": Claim(
        title="LQ hedges better in turmoil",
        text="LQ captures exposure to the market better than LS in turmoil",
        place="Abstract; Section 5",
        quantity="LQ's squared hedging error above LS's, on the market's worst days",
        rule=rules.NEGATIVE,
        measure=lambda run: Measured.of(run.contest.summary(days="worst").loc["lq"]),
        need=contest.enough_rounds,
        method="Each year's betas hedge the next year's worst 5% of days (lq.beta_contest)",
        evidence="table-which-beta-turmoil",
        digits="+.1%",
    ),
    "A14": Claim(
        title="LQ warns of crises",
        text="LQ rises above LS in the year before a crisis",
        place="Abstract; Figure 5",
        quantity="Share of stocks with LQ above LS, before crises minus in calm years",
        rule=rules.POSITIVE,
        measure=lambda run: Measured.of(through_time.anticipation(run.daily, run.study.crises)),
        need=through_time.enough_calm_years,
        method="Betas on separate spans of 250 days (lq.beta); two-sample t-test over the spans",
        evidence="table-stoxx-betas-anticipation",
        digits="+.1%",
    ),
    "A15": _portfolios(
        text="LQ portfolios earn more",
        quantity="Mean return a year, LQ minus LS",
        published=PRINTED_GAPS["mean"] / 100,
        measure=lambda run: Measured.of(run.backtest.compare().loc["mean"], "gap"),
        digits="+.2%",
    ),
    "A16": _portfolios(
        text="LQ portfolios are less volatile",
        quantity="Volatility a year, LQ minus LS",
        published=PRINTED_GAPS["volatility"] / 100,
        rule=rules.LOWER,
        measure=lambda run: Measured.of(run.backtest.compare().loc["volatility"], "gap"),
        digits="+.2%",
    ),
    "A18": _portfolios(
        title="LQ gives a higher Sharpe ratio",
        text="Portfolios with a beta of one have a higher Sharpe ratio under LQ",
        place="Abstract; Table 1",
        quantity=f"Sharpe ratio of portfolios, LQ minus LS, with betas from {WINDOW} days",
        published=PRINTED_GAPS["sharpe"],
        measure=lambda run: Measured.of(run.backtest.compare().loc["sharpe"], "gap"),
    ),
    "A19": _portfolios(
        text="LQ portfolios follow the index more closely",
        quantity="Correlation with the index, LQ minus LS",
        published=PRINTED_GAPS["correlation"],
        measure=lambda run: Measured.of(run.backtest.compare().loc["correlation"], "gap"),
    ),
    "A20": _portfolios(
        text="LQ portfolios trade no more than LS ones, to within 5%",
        quantity="Turnover, LQ divided by LS",
        published=PRINTED_LQ["turnover"] / PRINTED_LS["turnover"],
        rule=rules.fact(lambda ratio: ratio <= 1.05),
        measure=_turnover_ratio,
        method=HELD,
        digits=2,
    ),
    "A22": _portfolios(
        text="A longer window gives a higher Sharpe ratio",
        quantity=f"LQ's Sharpe ratio, {LONGEST}-day minus {SHORTEST}-day window, on common dates",
        published=IMPLIED_SHARPE[f"M = {LONGEST}", "lq"] - IMPLIED_SHARPE[f"M = {SHORTEST}", "lq"],
        measure=_longer_window,
        need=partial(enough_history, window=LONGEST),
    ),
    "A23": _portfolios(
        text="The Sharpe ratios of LQ and LS differ significantly in most pairs",
        place="Abstract; end of Section 4",
        quantity="Share of pairs of portfolios",
        published=PRINTED["sharpe_differ"],
        rule=rules.MOST,
        measure=_share_that_differ,
        method=f"{HELD}; Ledoit and Wolf's test at 5% on each pair (lq.sharpe_test)",
        evidence="table-sharpe-var-pairs",
        digits=".1%",
    ),
    "A26": _portfolios(
        title="LQ gives a better value at risk",
        text="Value at risk is more accurate under LQ",
        place="Abstract; end of Section 4",
        quantity="Share of portfolios whose value at risk passes its test, LQ minus LS",
        published=PRINTED["var_pass_lq"] - PRINTED["var_pass_ls"],
        measure=_lead_in_passes,
        need=lambda study: enough_history(study, WINDOW) and enough_history(study, 2 * WINDOW),
        method=f"{HELD}; Kupiec's test of their 95% lq.value_at_risk; bootstrap over dates",
        evidence="table-sharpe-var-portfolios",
        digits="+.1%",
    ),
    "A28": Claim(
        text="LQ takes co-skewness into account",
        place="Title; Section 5",
        quantity="Largest change in an LQ beta when co-skewness changes sign",
        rule=rules.fact(lambda change: change > rules.ROUNDING),
        measure=_change_in_mirror,
        need=needs.daily,
        method="lq.beta of each stock, before and after the sign of every return is reversed",
        evidence="table-comoments-coskewness",
        digits=4,
    ),
    "A29": _portfolios(
        text=f"LQ's Sharpe ratio is the higher with a window of {LONGEST} days too",
        quantity="Sharpe ratio of portfolios, LQ minus LS",
        published=IMPLIED_SHARPE[f"M = {LONGEST}", "lq"] - IMPLIED_SHARPE[f"M = {LONGEST}", "ls"],
        measure=lambda run: Measured.of(run.longest_backtest.compare().loc["sharpe"], "gap"),
        need=partial(enough_history, window=LONGEST),
    ),
}
