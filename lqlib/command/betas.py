"""The report's sections on betas: each stock's, and the contest of estimators."""

import pandas as pd

from lqlib.betas.inference import FEWEST_TO_TEST
from lqlib.betas.methods import LABELS, RECOMMENDED
from lqlib.command import calls
from lqlib.command.prices import panels
from lqlib.datasets import needs
from lqlib.datasets.own.samples import period_of
from lqlib.datasets.study import Study
from lqlib.replication.paper_a.contest import enough_rounds, score_three_ways
from lqlib.report.document import Section, counted
from lqlib.report.plots_contest import compared, draw_standings, league
from lqlib.report.plots_stocks import draw_betas
from lqlib.report.tables import format_value, interval

WINDOWS = {"daily": 252, "weekly": 104, "monthly": 60}
# Fewer stocks than this say little about a method.
FEWEST_TO_JUDGE = 20


def estimates(section: Section, study: Study, window: int | None) -> None:
    kind, (returns, market) = next(iter(panels(study))), section.run(calls.own_rows, study)
    latest = min(window or WINDOWS[kind], len(returns))
    if (most := returns.tail(latest).count().max()) < FEWEST_TO_TEST:
        section.leave_out(f"it needs {FEWEST_TO_TEST} {kind} returns, and no stock has over {most}")
        return
    rows = {RECOMMENDED: latest if window else len(returns), "ls": latest, "lq": latest}
    welch, ls, lq = section.run(calls.betas, returns, market, rows=rows).values()
    at_limit = welch["beta"].notna() & welch["lower"].isna()
    best = welch.mask(at_limit, ls, axis=0).astype({"observations": int})
    trading = section.stocks["Ended"][best.index].isna()
    if (live := best[trading].dropna(subset="beta")).empty:
        section.leave_out(f"no stock that still trades has a beta on {period_of(returns.index)}")
        return
    if len(short := best.index[best["beta"].isna()]):
        reason = f"under {FEWEST_TO_TEST} returns ({section.named(short)})"
        section.leave_out(reason, f"Betas of {counted(len(short), 'stock')}")
    whole, recent = (
        f"{'all' if n == len(returns) else 'the latest'} {n:,} {kind} returns"
        for n in (rows[RECOMMENDED], latest)
    )
    _answer(section, live, whole, study)
    if len(clipped := live.index[at_limit[live.index]]):
        section.answer(
            f"For {section.named(clipped)}, Welch's beta is at its limit, so we give the "
            f"least-squares beta of {recent} instead."
        )
    _explain(section, kind)
    table = best[["beta", "lower", "upper"]].rename(columns=str.capitalize).rename_axis("Stock")
    table = table.assign(LS=ls["beta"], LQ=lq["beta"], Returns=best["observations"])
    if at_limit.any():
        table["Method"] = at_limit.map({True: "LS", False: "Welch"})
    others = {"LS": ls, "LQ": lq}
    ends = {f"{n} {end}": test[end] for n, test in others.items() for end in ("lower", "upper")}
    caption = (
        f"The recommended beta with its 95% interval, on {whole}. LS and LQ weigh all returns "
        f"alike, and use {recent}, from {returns.index[-latest]:%Y-%m-%d}. All use log returns. "
        "The beta of a stock that has ended is that of its last day."
    )
    order = trading.sort_values(ascending=False, kind="stable").index
    section.table(table.loc[order], "betas", caption, download=table.assign(**ends))
    drawn = live.sort_values("beta").index
    draw_betas(live.loc[drawn], ls["beta"][drawn], lq["beta"][drawn], [*map(section.name, drawn)])
    section.figure(
        "The stocks that still trade: the recommended beta with its 95% interval, and the other "
        "two estimates, of which any beyond the axis are left off.",
        "Stocks in order of beta, each with three points and one interval.",
    )


def _answer(section: Section, live: pd.DataFrame, sample: str, study: Study) -> None:
    betas = live["beta"]
    opening = f"We recommend Welch's beta, here on {sample}, with more weight on recent ones."
    if len(live) == 1:
        found = f"{format_value(betas.iloc[0])} (95% interval {interval(live).iloc[0]})"
        section.answer(f"{opening} That of {section.name(live.index[0])} is {found}.")
        return
    low, high = (
        f"{format_value(betas[stock])} ({section.name(stock)})"
        for stock in (betas.idxmin(), betas.idxmax())
    )
    still = " that have one and still trade" * (len(live) < len(section.stocks))
    section.answer(
        f"{opening} Among {len(live):,} stocks{still} it runs from {low} to {high}, with a median "
        f"of {format_value(betas.median())}. The median 95% interval is "
        f"{(live['upper'] - live['lower']).median():.2f} wide."
    )
    if study.has_monthly and study.monthly.market_caps is not None:
        caps = study.monthly.market_caps.iloc[-1].reindex(betas.index).dropna()
        if caps.sum() > 0:
            section.answer(
                f"Over the {len(caps):,} with a market value in the last month, its mean is "
                f"{format_value(betas[caps.index].mean())} with equal weights and "
                f"{format_value(betas[caps.index] @ caps / caps.sum())} with value weights."
            )


def _explain(section: Section, kind: str) -> None:
    section.say(
        "A beta says how far a stock moves with the market: at 1.2, a fall of 1% in the market "
        "goes with one of 1.2% in the stock. The usual least-squares (LS) beta minimises the "
        "squared errors. The least-quartic (LQ) beta minimises their fourth powers, so one wild "
        "return can decide it: where it is far from LS, look at the prices."
    )
    section.say(
        "Welch's beta clips each return to between −2 and 4 times the market's, and then applies "
        "LS with weights that halve every 87 returns. That pulls a beta toward one, so use LS for "
        "a short or leveraged fund, or a volatile asset such as a commodity. An interval measures "
        "the noise in this sample, and does not allow for later drift in the beta."
        + " Our evidence for Welch's beta comes from daily returns."
        * (kind != "daily")
    )


def contest(section: Section, study: Study) -> None:
    if not section.requires(needs.daily(study, FEWEST_TO_JUDGE) and enough_rounds(study)):
        return
    held = section.run(calls.contest, study, methods=["lq", "vasicek", RECOMMENDED, "one"])
    section.code.append('scores = contest.summary(), contest.summary("forecast")')
    standings, rounds = score_three_ways(held), held.years.nunique()
    section.answer(
        f"In {rounds} yearly tests, the recommended beta's squared error in forecasting next "
        f"year's beta is {compared(standings.loc['Next LS beta', LABELS[RECOMMENDED]])}. LS is "
        "least squares, the usual beta. The least-quartic (LQ) beta's squared hedging error is "
        f"{compared(standings.loc['All days', 'LQ'])}."
    )
    section.say(
        "Each estimator gets one year of daily returns, and the next year scores it in three ways. "
        "The hedging error is the stock's return less beta times the market's. We take its mean "
        f"square on all days, and on the market's worst {held.worst_share:.0%} of days. The "
        "forecast error is the distance from the stock's LS beta in that next year."
    )
    section.say(
        "“Welch, decayed” is the recommended beta, and also gets the years before. Vasicek's pulls "
        "each LS beta toward the mean of all stocks. “Always one” ignores the data, and shows what "
        "any estimate is worth."
    )
    draw_standings(standings)
    section.figure(
        f"Each estimator's loss above that of LS over {rounds} years, with 95% intervals if there "
        "are four or more. A wide axis is linear near zero and logarithmic beyond.",
        "Three panels, one for each score, with a point for each estimator and a line for LS.",
    )
    table, digits = league(standings)
    caption = (
        "Loss above that of LS; negative is better. The p-values need four years, and allow for "
        "the number of estimators tried. An interval judges one estimator alone, so it can exclude "
        "zero where the p-value is above 0.05."
    )
    section.table(table.dropna(axis=1, how="all"), "contest", caption, digits, download=standings)
