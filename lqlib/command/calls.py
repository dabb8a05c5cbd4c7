"""The public calls behind the report. The page shows each body, less its last line, as it runs."""

from typing import Any

from lqlib.betas.contest import beta_contest
from lqlib.betas.inference import beta_test
from lqlib.datasets.study import Study
from lqlib.factors.comparison import compare_models
from lqlib.factors.model import factor_model
from lqlib.factors.sorts import sort_portfolios
from lqlib.inputs import log_returns
from lqlib.replication.scorecard.table import scorecard


def own_rows(study: Study) -> tuple[Any, Any]:
    if panel := study.daily if study.has_daily else study.weekly:
        returns, market = panel.returns, panel.market
    else:
        returns = log_returns(study.monthly.prices, check_units=False)
        market = log_returns(study.monthly.market, check_units=False)
    return returns, market


def betas(returns: Any, market: Any, rows: dict[str, int]) -> dict[str, Any]:
    tests = {
        method: beta_test(returns.tail(n), market, method=method, check_units=False)
        for method, n in rows.items()
    }
    return tests


def contest(study: Study, methods: list[str]) -> Any:
    daily = study.daily
    contest = beta_contest(daily.returns, daily.market, methods=methods, check_units=False)
    return contest


def stock_models(study: Study, fewest: int) -> tuple[Any, Any]:
    monthly = study.monthly
    returns = monthly.returns.where(monthly.prices.notna()).sub(monthly.risk_free, axis=0)
    market = monthly.market / monthly.market.shift() - 1 - monthly.risk_free
    factors = market.to_frame("Market")
    if monthly.controls is not None:  # French's files carry a market of their own.
        factors = factors.join(monthly.controls.drop(columns=["Market", "Mkt-RF"], errors="ignore"))
    factors = factors.dropna()
    enough = returns.loc[factors.index].count() >= fewest
    fit = factor_model(returns.loc[:, enough], factors, check_units=False)
    return fit, factors


def sorted_models(study: Study, weightings: list[Any], models: dict[str, Any]) -> dict[str, Any]:
    monthly, results = study.monthly, {}
    for weights in weightings:
        sorts = sort_portfolios(
            monthly.prices,
            market=monthly.market,
            risk_free=monthly.risk_free,
            market_caps=monthly.market_caps if weights == "value" else None,
            weights=weights,
            check_units=False,
        )
        factors = {model: sorts.factors[names] for model, names in models.items()}
        compared = compare_models(sorts.excess_returns, factors, check_units=False)
        results[weights] = sorts, compared
    return results


def claims(study: Study, portfolios: int) -> Any:
    card = scorecard(study, portfolios=portfolios, central_only=True)
    return card
