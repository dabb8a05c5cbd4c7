"""Every public function refuses the same faults, with one way out, and takes honest data."""

import inspect
from functools import partial

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import lqlib as lq
from lqlib import epd
from lqlib.betas import rivals
from tests.entrance_samples import FAULTS, HONEST, LEVELS, levels, monthly, safe_rate, stocks

PUBLIC = dict(inspect.getmembers(lq, inspect.isfunction)) | {
    name: function
    for name, function in inspect.getmembers(rivals, inspect.isfunction)
    if function.__module__ == rivals.__name__ and not name.startswith("_")
}
TAKE_NO_TABLE = {"load_study", "read_prices", "scorecard"}
TAKE_PRICES = ["clean_prices", "log_returns", "make_study", "sort_portfolios"]
TAKE_OTHERS = {"bear_markets", "coverage_test", "fama_macbeth"}
# Any other function is called with returns and a market, so a new one cannot escape these tests.
TAKE_RETURNS = sorted(set(PUBLIC) - TAKE_NO_TABLE - TAKE_OTHERS - set(TAKE_PRICES))
OPTIONS = {
    "backtest": {"window": 40, "portfolios": 2, "size": 5, "rng": 0},
    "least_power": {"p": 3},
    "rolling_beta": {"window": 40},
    "rolling_comoments": {"window": 40, "measures": "correlation"},
    "sharpe_test": {"draws": 19, "rng": 0},
    **{name: {"window": 40} for name in ("value_at_risk", "expected_shortfall", "risk_forecast")},
}
ROWS, WIDTH = 240, 12


def call(name, *data, **options):
    if name == "compare_models":
        data = data[0], {"CAPM": data[1]}
    if name == "make_study":
        data = data[0], levels(sample(monthly)[1])
    if name == "beta_contest":
        data = [np.concatenate([side] * 6) for side in data]
    return PUBLIC[name](*data, **OPTIONS.get(name, {}) | options)


def sample(make=stocks, seed=0):
    return make(np.random.default_rng(seed), ROWS, WIDTH)


def refusal(cause):
    return pytest.raises(ValueError, match=f"{cause}.*check_units=False")


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("name", TAKE_RETURNS)
def test_a_fault_is_refused_with_its_cause_and_a_way_out(name, fault):
    plant, cause = FAULTS[fault]
    data = plant(*sample())
    with refusal(cause):
        call(name, *data)
    with np.errstate(all="ignore"):
        assert call(name, *data, check_units=False) is not None


@pytest.mark.parametrize("kind", HONEST)
@pytest.mark.parametrize("name", TAKE_RETURNS)
def test_honest_returns_pass(name, kind):
    data = sample(HONEST[kind])
    if name == "backtest" and (
        "percent" in kind or kind in ("standard normal", "simulated errors")
    ):
        # It compounds returns, so it alone needs to know their unit.
        with refusal("decimals"):
            call(name, *data)
    else:
        assert call(name, *data) is not None


@pytest.mark.parametrize("kind", HONEST)
def test_honest_returns_pass_at_any_length_and_width(kind):
    for seed, size in enumerate([(5, 2), (24, 1), (60, 1), (120, 40), (250, 1), (1500, 3)] * 3):
        betas = lq.beta(*HONEST[kind](np.random.default_rng(seed), *size), "ls")
        assert betas.notna().all()


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_in_a_wide_panel_with_gaps(fault):
    plant, cause = FAULTS[fault]
    for seed in range(3):
        rng = np.random.default_rng(seed)
        returns, market = stocks(rng, 1500, 100)
        returns = returns.mask(np.arange(1500)[:, None] < rng.integers(-500, 1000, 100))
        with refusal(cause):
            lq.beta(*plant(returns, market))


def test_a_wild_return_does_not_hide_one_stock_in_percent():
    returns, market = stocks(np.random.default_rng(0), 1500, 100)
    returns.iloc[0, 40] = 99.0
    returns.iloc[:, 41] *= 100
    with refusal("percent"):
        lq.beta(returns, market)


@pytest.mark.parametrize(
    ("plant", "cause"),
    [
        (levels, LEVELS),
        (lambda returns: 1 + returns, LEVELS),
        (lambda returns: 100 * returns, "percent"),
    ],
)
def test_coverage_test_checks_its_returns_against_the_value_at_risk(plant, cause):
    returns, market = sample()
    var = call("value_at_risk", returns, market)
    with refusal(cause):
        lq.coverage_test(plant(returns), var)
    assert len(lq.coverage_test(plant(returns), var, check_units=False)) == WIDTH


@pytest.mark.parametrize("kind", HONEST)
def test_coverage_test_takes_honest_returns(kind):
    returns, market = sample(HONEST[kind])
    assert len(lq.coverage_test(returns, call("value_at_risk", returns, market))) == WIDTH


@pytest.mark.parametrize("name", TAKE_PRICES)
def test_returns_are_refused_as_prices(name):
    returns = sample(monthly)[0]
    with pytest.raises(ValueError, match=r"not returns|For returns, set"):
        call(name, returns)
    with refusal("gross returns"):
        call(name, np.exp(returns))
    assert call(name, np.exp(returns), check_units=False) is not None


@pytest.mark.parametrize("name", TAKE_PRICES)
def test_honest_prices_pass(name):
    returns, rng = sample(monthly)[0], np.random.default_rng(0)
    pennies = levels(returns, 0.2).round(2).clip(lower=0.01)
    pegged = 1 + rng.normal(0, 0.0005, returns.shape) + 0 * returns
    for prices in levels(returns), levels(returns / 10, 1), pennies, pegged:
        assert call(name, prices) is not None


def test_bear_markets_refuses_returns():
    market = sample(monthly)[1]
    with pytest.raises(ValueError, match="not returns"):
        lq.bear_markets(market)
    with refusal("gross returns"):
        lq.bear_markets(np.exp(market))
    assert lq.bear_markets(np.exp(market), check_units=False) is not None


def test_a_sort_refuses_a_market_that_is_a_month_out_of_step():
    prices, level = map(levels, sample(monthly))
    with refusal("one row apart"):
        lq.sort_portfolios(prices, market=level.shift())
    assert "Market" in lq.sort_portfolios(prices, market=level.shift(), check_units=False).factors


def test_a_sort_reads_months_as_numbers_and_tables_with_a_column_of_dates():
    prices = levels(sample(monthly)[0])
    expected = lq.sort_portfolios(prices, {"Price": prices}).factors
    numbered = prices.set_axis(prices.index.strftime("%Y%m").astype(int))
    for table in numbered, pa.table({"month": prices.index.date, **prices}):
        np.testing.assert_array_equal(lq.sort_portfolios(table, {"Price": table}).factors, expected)


def test_a_safe_rate_is_no_factor():
    returns, market = sample(monthly)
    rate = safe_rate(np.random.default_rng(0), ROWS, 12)
    for name, scale in ("RF", 1), ("bills", 1), ("bills", 100):
        factors = scale * pd.DataFrame({"Mkt-RF": market, name: rate})
        with refusal(f"'{name}' looks like a risk-free rate"):
            lq.factor_model(scale * returns, factors)
        assert name in lq.factor_model(scale * returns, factors, check_units=False).coefficients


def test_one_factor_in_percent_is_refused_though_no_asset_loads_on_it():
    returns, market = sample(monthly)
    size = np.random.default_rng(1).normal(0, 3, ROWS)
    with refusal("'SMB'. look like percent"):
        lq.factor_model(returns, pd.DataFrame({"Market": market, "SMB": size}))


def test_the_risk_free_rate_is_a_return_over_one_row():
    returns, market = sample(monthly)
    sort = partial(lq.sort_portfolios, levels(returns), market=levels(market))
    for rate in 0.0025, pd.Series(0.0025, market.index):
        premium = sort(risk_free=rate).factors["Market"]
        np.testing.assert_allclose(premium, np.expm1(market[premium.index]) - 0.0025, atol=1e-12)
    for rate in 0.03, pd.Series(0.03, market.index), pd.Series(0.25, market.index):
        with refusal("yearly rate or like percent"):
            sort(risk_free=rate)
    premium = sort(risk_free=0.03, check_units=False).factors["Market"]
    np.testing.assert_allclose(premium, np.expm1(market[premium.index]) - 0.03, atol=1e-12)


def test_a_table_with_no_index_is_matched_by_its_column_of_dates():
    returns, market = sample()
    # An Arrow table enters as a polars frame does, by to_pandas.
    table = pa.table({"day": returns.index.date, **returns}).take(np.arange(ROWS)[::-1])
    pd.testing.assert_series_equal(lq.beta(table, market[9:]), lq.beta(returns[9:], market[9:]))
    assert lq.beta(pa.table(dict(returns)), market).equals(lq.beta(returns, market))


def arrow(frame):
    return pa.table({"stamp": frame.index, **frame})


@pytest.mark.parametrize("name", ["huber", "log_returns"])
def test_a_column_of_time_stamps_serves_as_the_dates(name):
    returns, market = sample()
    table, *others = [levels(returns)] if name == "log_returns" else [returns, market]
    np.testing.assert_array_equal(call(name, arrow(table), *others), call(name, table, *others))


def test_tables_with_no_index_are_paired_by_label():
    returns, others = sample()[0], sample(seed=1)[0]
    turned = others.iloc[:, ::-1]
    found, expected = (
        call("sharpe_test", *pair) for pair in [(arrow(returns), arrow(turned)), (returns, others)]
    )
    pd.testing.assert_series_equal(found.difference, expected.difference)
    var = 0 * returns + 1.645 * returns.std()
    found = lq.coverage_test(arrow(returns), var.iloc[:, ::-1], 0.95)
    pd.testing.assert_frame_equal(found, lq.coverage_test(returns, var, 0.95))


def test_a_masked_entry_is_a_gap():
    returns, market = (side.to_numpy(copy=True) for side in sample())
    returns[3, 0] = market[7] = -99.99
    masked = [np.ma.masked_equal(side, -99.99) for side in (returns, market)]
    expected = np.polyfit(np.delete(market, [3, 7]), np.delete(returns[:, 0], [3, 7]), 1)[0]
    assert lq.beta(*masked, "ls")[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("step", "rate"), [("B", 252), ("D", 365), ("W", 52), ("2W", 26), ("ME", 12), (None, 12)]
)
def test_a_backtest_annualises_at_the_rate_of_its_rows(step, rate):
    returns, market = stocks(np.random.default_rng(0), ROWS, WIDTH, step or "B")
    if step is None:
        result = call("backtest", returns.to_numpy(), market.to_numpy(), periods_per_year=rate)
    else:
        result = call("backtest", returns, market)
    earned = result.returns["ls"]
    expected = np.sqrt(rate) * earned.mean() / earned.std(ddof=0)
    np.testing.assert_allclose(result.statistics("ls")["sharpe"], expected)
    assert result.periods_per_year == rate


def test_no_job_is_unbounded():
    returns, market = sample()
    for job in (
        partial(lq.beta_test, returns, market, test="bootstrap", draws=10**10),
        partial(lq.beta_test, returns, market, test="epd", draws=10**10),
        partial(lq.sharpe_test, returns, market, draws=10**10),
        partial(call, "backtest", returns, market, portfolios=10**7),
        partial(lq.factor_model(returns, market).bootstrap, draws=10**10),
        partial(epd.draw, 2, (10**5, 10**5)),
    ):
        with pytest.raises(ValueError, match=r"at most|fewer portfolios"):
            job()
