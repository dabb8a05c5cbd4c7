import numpy as np
import pandas as pd
import pytest
from linearmodels import FamaMacBeth
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import lqlib as lq
from lqlib.money import holders_returns
from tests.entrance_samples import HONEST
from tests.test_sorts import make_prices

PRICES = make_prices(ragged=True)
RETURNS = PRICES / PRICES.shift() - 1
QUARTERS = PRICES.iloc[::3] / PRICES.iloc[::3].shift() - 1
KNOWN = {"Size": np.log(make_prices(seed=1, ragged=True)), "Last": RETURNS}


@pytest.mark.parametrize("lags", [0, 3])
def test_estimates_and_errors_are_those_of_linearmodels(lags):
    tables = {"r": RETURNS} | {name: table.shift() for name, table in KNOWN.items()}
    long = pd.DataFrame({n: table.T.stack() for n, table in tables.items()}).dropna().assign(one=1)
    options = {"cov_type": "kernel", "kernel": "bartlett", "bandwidth": lags} if lags else {}
    theirs = FamaMacBeth(long["r"], long[["one", *KNOWN]]).fit(**options)
    ours = lq.fama_macbeth(RETURNS, KNOWN, lags=lags).summary()
    assert list(ours.index) == ["intercept", "Size", "Last"]
    assert_allclose(ours["estimate"], theirs.params, rtol=1e-9)
    assert_allclose(ours["se"], theirs.std_errors, rtol=1e-9)


def test_each_month_is_a_regression_on_the_last_decembers_values():
    yearly = KNOWN["Size"][PRICES.index.month == 12]
    found = lq.fama_macbeth(RETURNS["2011":], {"Size": yearly})
    assert found.by_date.index.equals(PRICES["2011":].index)
    for month, slopes in found.by_date.iterrows():
        x, y = yearly.loc[f"{month.year - 1}-12-31"], RETURNS.loc[month]
        both = x.notna() & y.notna()
        assert_allclose(slopes, np.polyfit(x[both], y[both], 1)[::-1], rtol=1e-8)
        assert found.firms[month] == both.sum()
        assert found.r2[month] == pytest.approx(x.corr(y) ** 2)


def test_a_return_is_never_explained_by_a_value_from_its_own_period():
    for returns in RETURNS, QUARTERS:
        assert lq.fama_macbeth(returns, {"Own": returns}).r2.mean() < 0.1
        assert_allclose(lq.fama_macbeth(returns, {"Next": returns.shift(-1)}).by_date["Next"], 1)
    within = QUARTERS.reindex(PRICES.index).bfill(limit=2)
    assert lq.fama_macbeth(QUARTERS, {"Within": within}).r2.mean() < 0.1


def test_order_spelling_and_units_change_no_t():
    expected = lq.fama_macbeth(RETURNS, KNOWN).summary()["t"][1:]
    size = (1e12 * KNOWN["Size"] + 1e14).iloc[::-1, ::-1].to_period("M")
    found = lq.fama_macbeth(100 * RETURNS[::-1], KNOWN | {"Size": size}).summary()["t"][1:]
    assert_allclose(found, expected, rtol=1e-8)


def test_a_month_without_a_regression_is_left_out():
    size, returns = KNOWN["Size"].copy(), RETURNS.copy()
    size.iloc[9], returns.iloc[20, 2:] = 0.1, np.nan
    whole, found = (
        lq.fama_macbeth(r, {"S": s}) for r, s in [(RETURNS, KNOWN["Size"]), (returns, size)]
    )
    assert_frame_equal(found.by_date, whole.by_date.drop(PRICES.index[[10, 20]]), check_freq=False)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"returns": PRICES}, "look like prices.*check_units=False"),
        ({"returns": 1 + RETURNS}, "gross returns.*check_units=False"),
        ({"returns": RETURNS.resample("D").ffill()}, "one row a month"),
        ({"characteristics": PRICES}, "map names"),
        ({"characteristics": {"X": PRICES.add_prefix("x")}}, "X and returns have no stock"),
        ({"characteristics": {"X": PRICES, "Y": 2 * PRICES}}, "collinear"),
        ({"characteristics": {"X": PRICES * np.nan}}, "Too few rows"),
        ({"characteristics": {"intercept": PRICES}}, "leave it out"),
        ({"lags": 60}, "lags must be at most"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        lq.fama_macbeth(**({"returns": RETURNS, "characteristics": KNOWN} | options))


@pytest.mark.parametrize("kind", ["monthly in percent", "cash", "monthly crypto"])
def test_honest_returns_pass(kind):
    returns, _ = HONEST[kind](np.random.default_rng(0), 60, 20)
    assert len(lq.fama_macbeth(returns, {"Last": returns}).by_date) == 59


def test_one_column_in_percent_is_refused():
    returns, _ = HONEST["stocks"](np.random.default_rng(0), 120, 40, "ME", scale=4.6)
    returns.iloc[:, 7] *= 100
    with pytest.raises(ValueError, match=r"look like percent.*check_units=False"):
        lq.fama_macbeth(returns, {"Last": returns})


def test_a_halted_stock_keeps_its_characteristic_and_its_move_counts():
    prices = make_prices()
    prices.iloc[26:, :10] *= 0.6
    prices.iloc[20:26, :10] = np.nan
    size, returns = np.log(prices), holders_returns(prices)
    found = lq.fama_macbeth(returns, {"Size": size})
    assert (found.firms == 80).all()
    expected = np.polyfit(size.ffill().iloc[25], returns.iloc[26], 1)[::-1]
    assert_allclose(found.by_date.loc[prices.index[26]], expected)


def test_a_return_after_missing_dates_is_a_gap():
    kept = PRICES[PRICES.index.year != 2012]
    found = lq.fama_macbeth(kept / kept.shift() - 1, KNOWN).by_date
    assert found.index.equals(kept.index[2:].drop(pd.Timestamp("2013-01-31")))


def test_the_summary_shows_its_estimate_in_80_columns():
    with pd.option_context("display.width", 80, "display.max_columns", None):
        lines = repr(lq.fama_macbeth(RETURNS, KNOWN).summary()).splitlines()
    assert lines[0].split()[-6:] == ["estimate", "se", "t", "lower", "upper", "pvalue"]
