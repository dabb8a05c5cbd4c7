"""An option of the wrong type is a ValueError that names it, as the API page promises."""

import pytest

import lqlib as lq


@pytest.fixture(scope="module")
def calls(simulated):
    y, x = simulated.daily.returns.iloc[:300, :4], simulated.daily.market
    var = lq.value_at_risk(y, x)
    return {
        "value_at_risk": lambda **option: lq.value_at_risk(y, x, **option),
        "coverage_test": lambda **option: lq.coverage_test(y, var, **option),
        "worst_day": lambda **option: lq.worst_day(y, x, **option),
        "bootstrap": lq.factor_model(y, x).bootstrap,
        "statistics": lq.backtest(
            y, x, portfolios=2, prices=simulated.daily.prices, rng=0
        ).statistics,
        "bear_markets": lambda **option: lq.bear_markets(simulated.monthly.market, **option),
    }


@pytest.mark.parametrize(
    ("call", "option", "value"),
    [
        ("value_at_risk", "level", "99%"),
        ("value_at_risk", "level", [0.95, 0.99]),
        ("coverage_test", "level", "99%"),
        ("worst_day", "method", ["lq", "ls"]),
        ("bootstrap", "level", "95%"),
        ("statistics", "cost", None),
        ("bear_markets", "move", "20%"),
    ],
)
def test_an_option_of_the_wrong_type_is_named(calls, call, option, value):
    with pytest.raises(ValueError, match=f"^{option} must"):
        calls[call](**{option: value})


def test_a_table_in_place_of_the_kind_of_returns_is_named(simulated):
    prices = simulated.monthly.prices
    with pytest.raises(ValueError, match="returns must be 'simple' or 'log', not a DataFrame"):
        lq.sort_portfolios(prices, returns=prices.pct_change())
