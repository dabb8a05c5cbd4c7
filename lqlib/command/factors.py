"""The report's sections on factor models: for each stock, and for paper B's sorted portfolios."""

import pandas as pd

from lqlib.command import calls
from lqlib.datasets import needs
from lqlib.datasets.study import Study
from lqlib.factors.model import factor_model
from lqlib.factors.sorted_portfolios import SPREAD
from lqlib.inputs import listed
from lqlib.replication.paper_b.factors import MODELS, PREFERRED, testable
from lqlib.report.document import Section, counted
from lqlib.report.plots_factors import draw_groups
from lqlib.report.tables import format_value

FEWEST_MONTHS, VALUED_MONTHS, SIZE = 24, 48, 0.05


def _months(dates: pd.Index) -> str:
    return f"{len(dates):,} months, {dates[0]:%Y-%m} to {dates[-1]:%Y-%m}"


def stock_models(section: Section, study: Study) -> None:
    if not section.requires(needs.monthly(study, months=FEWEST_MONTHS + 1)):
        return
    fit, factors = section.run(calls.stock_models, study, fewest=FEWEST_MONTHS)
    prices = study.monthly.prices
    if len(short := prices.columns.difference(fit.alpha.dropna().index, sort=False)):
        reason = f"under {FEWEST_MONTHS} monthly returns ({section.named(short)})"
        section.leave_out(reason, f"Alphas of {counted(len(short), 'stock')}")
    if lacking := len(prices) - 1 - len(factors):
        section.leave_out("a factor has no return", f"{counted(lacking, 'month')} of the alphas")
    model = "the market" if factors.shape[1] == 1 else f"the factors {listed(factors)}"
    alphas = fit.alpha[fit.pvalue["alpha"] < SIZE]
    section.answer(
        f"Over {_months(factors.index)}, a regression on {model} explains "
        f"{format_value(fit.adj_r2.median(), '.0%')} of the median stock's variance. The alpha, or "
        f"mean return left unexplained, is significantly positive for {(alphas > 0).sum():,} of "
        f"{counted(fit.alpha.count(), 'stock')} and negative for {(alphas < 0).sum():,}. Chance "
        "alone flags one stock in twenty."
    )
    section.say(
        f"We regress each stock's monthly simple return, less the risk-free rate, on {model}, "
        "for as long as it trades. The betas here are plain averages over those months, so they "
        "differ from the recommended ones. Alphas come out too high if the stocks include "
        "dividends and the index does not, or if the data lack the firms that failed."
    )
    table = pd.DataFrame({"Alpha": fit.alpha, "p (alpha)": fit.pvalue["alpha"]})
    table = table.join([fit.beta.add_suffix(" beta"), fit.adj_r2.rename("Adj. R²")])
    section.table(
        table.assign(Months=fit.observations).rename_axis("Stock"),
        "alphas",
        "Monthly alphas, betas, and the share of variance explained (adjusted R²).",
        {"Alpha": "+.2%", "p (alpha)": "p"},
    )


def sorted_models(section: Section, study: Study) -> None:
    if not section.requires(testable(study)):
        return
    section.say(
        "Cueto, Grané and Cascos (2020) sort stocks each year by the coefficient of variation "
        "(CV), kurtosis (Kurt) and skewness (Skew) of last year's prices, into twelve portfolios. "
        "Each factor buys the stocks that rank high on one measure and sells those that rank low. "
        "We use simple returns, before costs. Equal weights buy the same amount of each stock at "
        "each sort, and hold it. Value weights need market values, and let the large firms decide."
    )
    weightings, caps = ["buy-and-hold"], study.monthly.market_caps
    if caps is not None and caps.notna().any(axis=1).sum() >= VALUED_MONTHS:
        weightings.append("value")
    elif caps is not None:
        section.leave_out(f"they need market values in {VALUED_MONTHS} months", "Value weights")
    results = section.run(calls.sorted_models, study, weightings=weightings, models=MODELS)
    means, tables = {}, {}
    for name, (sorts, compared) in zip(("equal", "value"), results.values(), strict=False):
        tables[name] = compared
        means[f"{name} weights"] = sorts.summary().xs(SPREAD, level="group")
        dropped = factor_model(sorts.excess_returns, sorts.factors, check_units=False).dropped_dates
        if len(dropped):
            what = f"{counted(len(dropped), 'month')} of the tests with {name} weights"
            section.leave_out(f"a portfolio is empty, first in {dropped[0]:%Y-%m}", what)
        section.answer(_answer(name, compared, sorts.factors.index.difference(dropped)))
    draw_groups(pd.concat(means).swaplevel().sort_index(), "simple").set_xlabel("% a month")
    section.figure(
        "Each factor's mean return with its 95% interval: high-ranking stocks less low ones.",
        "A point and an interval for each factor.",
    )
    headings = {"adj_r2": "Adj. R²", "grs_pvalue": "p (no alphas)"}
    headings |= {"estimate": "Sharpe² gap", "pvalue": "p (gap)"}
    table = pd.concat(tables, names=["Weights", "Factors"]).swaplevel().sort_index()
    labels = {name: " + ".join(factors) for name, factors in MODELS.items()}
    section.table(
        table[list(headings)].rename(index=labels, columns=headings),
        "models",
        "Five models of the portfolios. A small p (no alphas), from the GRS test with sign flips, "
        "means that a model leaves mean returns unexplained. The gap is its factors' best squared "
        "Sharpe ratio, less the market's, and a small p (gap) means that it explains them better. "
        "A factor is made of the stocks that it explains, so it raises R² even if it is noise.",
        {name: "p" if name.startswith("p") else 3 for name in headings.values()},
    )


def _answer(weights: str, compared: pd.DataFrame, months: pd.Index) -> str:
    alone, added = compared["grs_pvalue"].iloc[0], compared.loc[PREFERRED, "pvalue"]
    return (
        f"With {weights} weights, over {_months(months)}, the market alone leaves "
        f"{'significant' if alone < SIZE else 'no significant'} alphas in the sorted portfolios "
        f"(p-value {format_value(alone, 'p')}). Factors made from the dispersion and skewness of "
        f"prices bring {'a' if added < SIZE else 'no'} significant improvement in explaining mean "
        f"returns (p-value {format_value(added, 'p')})."
    )
