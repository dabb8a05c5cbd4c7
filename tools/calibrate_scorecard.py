"""The central claims' verdicts where the truth is known: python -m tools.calibrate_scorecard."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
from scipy import stats
from scipy.signal import lfilter

from lqlib.datasets.study import DailyPanel, MonthlyPanel, Study
from lqlib.replication.paper_a.through_time import YEAR
from lqlib.replication.paper_b.factors import MODELS, fit_model
from lqlib.replication.scorecard.experiments import Experiments
from lqlib.replication.scorecard.rules import FAILS, HOLDS, PARTLY
from lqlib.replication.scorecard.table import CLAIMS

Generator = np.random.Generator
Case = tuple[str, str, Experiments]

SEEDS, STOCKS, PORTFOLIOS, FIRMS = 100, 40, 40, 300
FALSE, AS_PRINTED, LARGE = "false", "true at the paper's size", "large"
INDUSTRIES, WITH_INDUSTRIES = 8, "the CAPM with industry shocks"
# Stocks of one industry do move together, so these claims of common variation are then true.
ABOUT_FIT = ["B11", "B12"]
MOST_WRONG, LEAST_FOUND = 0.10, 0.80
DAYS = pd.bdate_range("2001-01-01", "2015-12-31")
MONTHS = pd.date_range("2008-01-31", periods=122, freq="ME")
CRISES = {
    "first": (pd.Timestamp("2007-08-01"), pd.Timestamp("2009-03-31")),
    "second": (pd.Timestamp("2011-07-01"), pd.Timestamp("2012-06-30")),
}
NO_CHANGES = pd.DataFrame(columns=["date", "asset", "rule"])


def daily_market(
    rng: Generator,
    tail_beta: float | np.ndarray = 0,
    beyond: float = 2,
    freedom: int = 5,
    industry_shock: float = 0,
) -> Study:
    """Clustered volatility, Student's errors with a shared part, and expected returns of zero.

    Betas rise by ``tail_beta`` when the market moves ``beyond`` so many times its volatility,
    which is what LQ is meant to see.
    """
    volatility = 0.01 * np.exp(lfilter([0.05], [1, -0.98], rng.standard_normal(len(DAYS))))
    shocks = volatility[:, None] * rng.standard_t(freedom, (len(DAYS), STOCKS + 2))
    market, errors = shocks[:, 0], 0.2 * shocks[:, 1:2] + 0.8 * shocks[:, 2:]
    by_industry = industry_shock * rng.standard_normal((len(DAYS), INDUSTRIES))
    errors = errors + by_industry[:, np.arange(STOCKS) * INDUSTRIES // STOCKS]
    in_tails = tail_beta * market * (np.abs(market) > beyond * volatility)
    simple = np.outer(market, np.linspace(0.5, 1.5, STOCKS)) + in_tails[:, None] + errors
    returns = pd.DataFrame(np.log1p(simple.clip(-0.9)), DAYS)
    prices = np.exp(returns.reindex(DAYS.insert(0, DAYS[0] - DAYS.freq), fill_value=0).cumsum())
    index = pd.Series(np.log1p(market), DAYS)
    panel = DailyPanel(returns, index, returns, NO_CHANGES, lambda _: returns, prices)
    return Study("planted", "simulated", "", load_daily=lambda: panel, crises=CRISES)


def paper_a_cases(rng: Generator) -> Iterator[Case]:
    """The paper prints no size for A13 and A14, so a modest effect stands in for it."""
    run_up = np.zeros(len(DAYS))
    for start, _ in CRISES.values():
        run_up[DAYS.searchsorted(start) - YEAR : DAYS.searchsorted(start)] = 1
    for truth, tail_beta in {FALSE: 0, AS_PRINTED: 1, LARGE: 2}.items():
        # Nearly normal errors are the hardest null for A13: fat tails make LQ plainly worse.
        yield "A13", truth, Experiments(daily_market(rng, tail_beta, beyond=1.5, freedom=100))
        yield "A14", truth, Experiments(daily_market(rng, tail_beta * run_up))
    industries = Experiments(daily_market(rng, freedom=30, industry_shock=0.008), PORTFOLIOS)
    yield from ((label, WITH_INDUSTRIES, industries) for label in ("A13", "A14", "A18", "A26"))

    plain = Experiments(daily_market(rng, freedom=30), PORTFOLIOS)
    run, var = plain.backtest, plain.value_at_risk
    for truth, gap in {FALSE: 0, AS_PRINTED: CLAIMS["A18"].published, LARGE: 0.1}.items():
        drift = gap * run.returns["lq"].std() / np.sqrt(run.periods_per_year)
        ahead = replace(plain)
        ahead.backtest = replace(run, returns=run.returns | {"lq": run.returns["lq"] + drift})
        yield "A18", truth, ahead
    for truth, scale in {FALSE: 1, AS_PRINTED: 0.98, LARGE: 0.85}.items():
        too_low = replace(plain)
        too_low.backtest, too_low.value_at_risk = run, var | {"ls": scale * var["ls"]}
        yield "A26", truth, too_low


def monthly_market(
    rng: Generator,
    shocks: tuple[float, float],
    alpha: float = 0,
    logs: bool = False,
    industry_shock: float = 0,
) -> Study:
    """The CAPM, in simple returns or in ``logs``, with stocks of unequal volatility.

    Stocks that last year's prices put in one CV or Skew group share a shock with no premium, whose
    volatilities are ``shocks``. The two sides of the advice are ``alpha`` apart. Stocks of like
    volatility form an industry, whose own shock grows with that volatility and has no premium.
    """
    betas, volatility = rng.uniform(0.5, 1.5, FIRMS), rng.uniform(0.04, 0.12, FIRMS)
    market = 0.005 + 0.04 * rng.standard_t(8, len(MONTHS))
    shared = np.array(shocks) * rng.standard_normal((len(MONTHS), 2))
    industry = np.argsort(np.argsort(volatility)) * INDUSTRIES // FIRMS
    sizes = np.linspace(0, 2 * industry_shock, INDUSTRIES)
    by_industry = sizes * rng.standard_normal((len(MONTHS), INDUSTRIES))
    growth, groups = np.ones((len(MONTHS), FIRMS)), np.zeros((2, FIRMS))
    for now, month in enumerate(MONTHS):
        if now and month.month == 1:
            groups = _groups(growth[:now].cumprod(axis=0)[-12:])
        side = (groups < 0).all(axis=0) * 1.0 - (groups > 0).all(axis=0)
        own = volatility * rng.standard_t(8, FIRMS) + by_industry[now, industry]
        returns = betas * market[now] + shared[now] @ groups + alpha / 2 * side + own
        growth[now] = np.exp(returns) if logs else (1 + returns).clip(0.05)
    panel = MonthlyPanel(
        pd.DataFrame(growth.cumprod(axis=0), MONTHS),
        pd.Series(np.exp(market) if logs else 1 + market, MONTHS).cumprod(),
        pd.Series(0.0, MONTHS),
        NO_CHANGES,
    )
    return Study("planted", "simulated", "", load_monthly=lambda: panel)


def _groups(prices: np.ndarray) -> np.ndarray:
    """Each stock's CV and Skew group in a year of prices: −½ for low, ½ for high, or 0."""
    cv = prices.std(axis=0) / prices.mean(axis=0)
    skew = (((prices - prices.mean(axis=0)) / prices.std(axis=0)) ** 3).mean(axis=0)
    low, high = np.quantile(skew, [0.3, 0.7])
    return np.array([(cv > np.median(cv)) - 0.5, 0.5 * (skew > high) - 0.5 * (skew < low)])


def paper_b_cases(rng: Generator) -> Iterator[Case]:
    """The shocks "at the paper's size" are those whose mean net gains are the printed gains."""
    plain, large = (Experiments(monthly_market(rng, each)) for each in ((0, 0), (0.05, 0.06)))
    for label, shocks in {"B11": (0.03, 0.03), "B12": (0.046, 0.02)}.items():
        yield label, FALSE, plain
        yield label, AS_PRINTED, Experiments(monthly_market(rng, shocks))
        yield label, LARGE, large
    for truth, alpha in {FALSE: 0, AS_PRINTED: CLAIMS["B22"].published, LARGE: 0.02}.items():
        yield "B21", truth, Experiments(monthly_market(rng, (0.025, 0.012), alpha))
        yield "B22", truth, Experiments(monthly_market(rng, (0.025, 0.012), alpha, logs=True))
    industries = Experiments(monthly_market(rng, (0, 0), industry_shock=0.05))
    yield from ((label, WITH_INDUSTRIES, industries) for label in (*ABOUT_FIT, "B21"))
    # Where the models are far from true, no number of draws can resolve their p-values.
    in_logs = Experiments(monthly_market(rng, (0, 0), logs=True))
    for truth, scale in {FALSE: 1, AS_PRINTED: 1.03, LARGE: 1.5}.items():
        yield "B16", truth, stretched_bootstrap(in_logs, scale, rng)


def stretched_bootstrap(run: Experiments, scale: float, rng: Generator) -> Experiments:
    """The run with bootstraps that draw from ``scale`` times the F distribution."""
    planted, draws = replace(run), 10_000
    planted.sorts, planted.bootstraps = run.sorts, {}
    for model in MODELS:
        test = fit_model(run.sorts, model).grs
        beyond = rng.binomial(draws, stats.f.sf(test.statistic / scale, *test.df))
        pvalue = (1 + beyond) / (1 + draws)
        planted.bootstraps[model] = SimpleNamespace(grs_pvalue=pvalue, draws=draws)
    return planted


def verdict_rates(seeds: int) -> pd.DataFrame:
    """By claim and truth: the mean estimate, the paper's value, and the shares of verdicts."""
    rows = []
    for seed in range(seeds):
        rng = np.random.default_rng(seed)
        for label, truth, run in (*paper_a_cases(rng), *paper_b_cases(rng)):
            claim = CLAIMS[label]
            found = claim.measure(run)
            shares = {word: claim.verdict(found) == word for word in (HOLDS, PARTLY, FAILS)}
            numbers = {"estimate": found.estimate, "paper": claim.published}
            rows.append({"claim": label, "truth": truth} | numbers | shares)
    rates = pd.DataFrame(rows).groupby(["claim", "truth"], sort=False).mean()
    return rates.sort_index(level="claim", sort_remaining=False)


def failures(rates: pd.DataFrame, most_wrong: float = MOST_WRONG) -> list[str]:
    false, true, large = (rates.xs(truth, level="truth") for truth in (FALSE, AS_PRINTED, LARGE))
    industries = rates.xs(WITH_INDUSTRIES, level="truth").drop(ABOUT_FIT)
    signs = [CLAIMS[label].rule.sign for label in true.index]
    missed = {
        "is not true where it was planted": signs * true["estimate"] <= 0,
        "is supported too often when false": false[HOLDS] + false[PARTLY] > most_wrong,
        "is misled by industries": industries[HOLDS] + industries[PARTLY] > most_wrong,
        "fails too often when true": true[FAILS] > most_wrong,
        "misses a large effect": large[HOLDS] < LEAST_FOUND,
    }
    return [f"{label} {fault}." for fault, flags in missed.items() for label in flags.index[flags]]


def main() -> None:
    rates = verdict_rates(SEEDS)
    print(f"Verdicts in {SEEDS} simulated markets each\n{rates.round(4).to_string()}")
    if faults := failures(rates):
        sys.exit(" ".join(faults))


if __name__ == "__main__":
    main()
