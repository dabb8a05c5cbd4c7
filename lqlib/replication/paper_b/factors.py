"""Paper B's experiment on any monthly panel, with the choices that the paper leaves open."""

from collections.abc import Sequence
from typing import Literal

import pandas as pd

from lqlib.datasets import needs
from lqlib.datasets.assembly import places
from lqlib.datasets.needs import MET, Need
from lqlib.datasets.study import MonthlyPanel, Study
from lqlib.factors.model import FactorModel, factor_model
from lqlib.factors.sorts import Sorts, sort_portfolios
from lqlib.inputs import NotEnoughData
from lqlib.spans import long_spans

MODELS = {
    "Model 1": ["Market"],
    "Model 2": ["Market", "CV"],
    "Model 3": ["Market", "Kurt"],
    "Model 4": ["Market", "Skew"],
    "Model 5": ["Market", "CV", "Skew"],
}
PREFERRED = "Model 5"
SEMESTER, TWO_YEARS = 6, 24
# Random samples of this many European firms all but always fill the twelve portfolios.
ENOUGH_FIRMS = 120

Model = str | Sequence[str]


def factors_of(model: Model) -> list[str]:
    return MODELS[model] if isinstance(model, str) else list(model)


def fit_model(sorts: Sorts, model: Model = PREFERRED) -> FactorModel:
    """Fit a model, by name or as a list of factors.

    Every model of a sort uses the same months: those with every portfolio and every factor.
    """
    returns = sorts.excess_returns.where(complete_months(sorts), axis=0)
    return factor_model(returns, sorts.factors[factors_of(model)], check_units=False)


def complete_months(sorts: Sorts) -> pd.Series:
    """Whether each row is a month with a return for every portfolio and every factor."""
    filled = sorts.excess_returns.join(sorts.factors).notna().all(axis=1)
    return filled & ~long_spans(filled.index)


def experiment(
    panel: MonthlyPanel,
    *,
    returns: Literal["log", "simple"] = "log",
    weights: Literal["equal", "value", "buy-and-hold"] = "equal",
    filters: bool = True,
) -> Sorts:
    """Filter and sort a panel. The defaults are the paper's, as far as it states them.

    The filters look at the whole sample, so a result about money needs ``filters=False``.
    The other options go to ``sort_portfolios``.
    """
    return sort_portfolios(
        filtered_prices(panel) if filters else panel.prices,
        market=panel.market,
        risk_free=panel.risk_free,
        market_caps=panel.market_caps if weights == "value" else None,
        weights=weights,
        returns=returns,
        check_units=False,
    )


def filtered_prices(panel: MonthlyPanel) -> pd.DataFrame:
    """Prices of the firms that pass each of the paper's filters for which the panel has data.

    No panel has volumes, so a price that stays the same stands for an absence of trades.
    """
    prices, books = panel.prices, panel.book_values

    def has_run(flags: pd.DataFrame, months: int) -> pd.Series:
        total = flags.cumsum()
        return (total - total.shift(months, fill_value=0) == months).any()

    stale = panel.changes[panel.changes["rule"] == "stale run"]
    # A vendor's padding after a firm's last trade marks a delisting, not a halt.
    unchanged = (prices == prices.shift()) | (prices.bfill().notna() & places(stale, prices))
    failed = prices.isna().all() | has_run(unchanged, SEMESTER)
    for values in (panel.market_caps, books):
        if values is not None:
            failed |= has_run(prices.notna() & values.isna(), TWO_YEARS + 1)
    if books is not None:
        failed |= (books.groupby(books.index.year).last() <= 0).any()
    if failed.all():
        raise NotEnoughData("No firm passes the sample filters.")
    return prices.loc[:, ~failed]


def sortable(study: Study, months: int = 12, portfolios: int = 1) -> Need:
    """A need: ``months`` months with every factor and ``portfolios`` portfolios not empty."""
    if not (need := needs.monthly(study, firms=12, months=months + 12)):
        return need
    try:
        sorts = experiment(study.monthly)
    except NotEnoughData as error:
        return as_reason("the firms cannot be sorted", error)
    filled = ((sorts.firms > 0).sum(axis=1) >= portfolios) & sorts.factors.notna().all(axis=1)
    if filled.sum() < months:
        return Need(
            f"it needs {months} months in which at least {portfolios} of the sorted portfolios "
            f"hold a firm, and this study has {filled.sum()}. With "
            f"{sorts.firms.sum(axis=1).median():.0f} firms sorted, some portfolios are empty: use "
            f"about {ENOUGH_FIRMS} firms or more, or fewer groups (breakpoints=2 in the sort)"
        )
    return MET


def testable(study: Study, months: int = 36) -> Need:
    """A need: ``months`` months with no empty portfolio, and a GRS test and premia in Model 5."""
    if not (need := sortable(study, months, portfolios=12)):
        return need
    try:
        sorts = experiment(study.monthly)
        for fit in (fit_model(sorts, model) for model in MODELS):
            _ = fit.grs, fit.two_pass(intercept=True)
    except NotEnoughData as error:
        return as_reason("the models cannot be tested", error)
    return MET


def as_reason(lead: str, error: NotEnoughData) -> Need:
    return Need(f"{lead}. {str(error).removesuffix('.')}")
