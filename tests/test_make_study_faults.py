"""A study made of frames keeps losses, repairs errors and refuses faults, as a study file does."""

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from tests.studies import made_up_prices

DAYS = pd.bdate_range("2015", "2018-12-31")


def drawn(seed):
    rng = np.random.default_rng(seed)
    return rng, *made_up_prices(rng, DAYS, list("ABCDEFGH"))


@pytest.mark.parametrize("seed", range(4))
def test_a_fall_over_a_halt_and_a_fall_to_zero_stay_in_both_panels(seed):
    rng, prices, market = drawn(seed)
    start, length = rng.integers(300, 800), rng.integers(2, 60)
    prices.iloc[start:, 0] *= rng.uniform(0.03, 0.5)
    prices.iloc[start : start + length, 0] = np.nan
    prices.iloc[start:, 1] = 0
    study = lq.make_study(prices, market)
    for panel in study.daily, study.monthly:
        assert panel.prices["A"].iloc[-1] == prices["A"].iloc[-1]
        assert panel.prices["B"].dropna().iloc[-1] == 0
        assert (panel.prices["B"] == 0).sum() == 1


@pytest.mark.parametrize("seed", range(4))
def test_planted_errors_leave_the_clean_betas(seed):
    rng, true, market = drawn(seed)
    prices = true.copy()
    for stock, (factor, length) in enumerate([(10, 1), (0.01, 3), (100, 2000), (1 / 7, 2000)]):
        start = rng.integers(10, 1000)
        prices.iloc[start : start + length, stock] *= factor
    daily = lq.make_study(prices, market).daily
    clean = lq.beta(lq.log_returns(true), lq.log_returns(market))
    np.testing.assert_allclose(lq.beta(daily.returns, daily.market), clean, atol=0.1)


def test_a_split_after_the_market_ends_is_no_change_to_either_panel():
    _, prices, market = drawn(0)
    prices.loc["2018-06":, "A"] /= 100
    whole, cut = (lq.make_study(prices, level) for level in (market, market[:"2017"]))
    for panel, splits in ((whole.daily, 1), (whole.monthly, 1), (cut.daily, 0), (cut.monthly, 0)):
        assert (panel.changes["rule"] == "split").sum() == splits


@pytest.mark.parametrize("step", ["B", "ME"])
def test_a_market_out_of_step_is_refused(step):
    prices, market = (levels.resample(step).last() for levels in drawn(0)[1:])
    with pytest.raises(ValueError, match=r"one row apart.*check_units"):
        lq.make_study(prices, market.shift())
    assert lq.make_study(prices, market.shift(), check_units=False).has_monthly


@pytest.mark.parametrize(("rate", "unit"), [(0.03, "decimal per month"), (3, "decimal per year")])
def test_a_safe_rate_in_the_wrong_unit_is_refused(rate, unit):
    _, prices, market = drawn(0)
    with pytest.raises(ValueError, match="risk_free"):
        lq.make_study(prices, market, risk_free=rate, risk_free_unit=unit)


def test_a_high_rate_with_its_unit_is_believed_by_the_sorts_too():
    _, prices, market = drawn(0)
    for rate, checked in (24, True), (75, False):
        given = {"risk_free": rate, "risk_free_unit": "percent per year"}
        panel = lq.make_study(prices, market, check_units=checked, **given).monthly
        sorts = lq.sort_portfolios(panel.prices, risk_free=panel.risk_free, check_units=checked)
        gaps = (sorts.portfolios - sorts.excess_returns).stack().dropna()
        np.testing.assert_allclose(gaps, rate / 1200)
    with pytest.raises(ValueError, match=r"75% a year.*check_units"):
        lq.make_study(prices, market, **given)


def test_a_stock_is_the_market_only_if_it_moves_as_the_market():
    _, prices, market = drawn(0)
    numbered = prices.set_axis(range(8), axis=1)
    assert list(lq.make_study(numbered, market.rename(0)).daily.returns) == list(range(8))
    assert list(lq.make_study(prices.join(market), market.round(1)).daily.returns) == list(prices)


def test_a_yfinance_download_gives_its_adjusted_closes():
    rng, prices, market = drawn(0)
    fields = {"Adj Close": prices, "Close": prices + 1, "High": prices + 2, "Open": prices + 1}
    download = pd.concat(
        fields | {"Volume": rng.integers(9**6, size=prices.shape) + 0 * prices}, axis=1
    )
    found = lq.make_study(download, market).daily.returns
    np.testing.assert_array_equal(found, lq.make_study(prices, market).daily.returns)


def test_a_name_in_place_of_data_is_named():
    with pytest.raises(ValueError, match=r"market must hold numbers.*table\['A'\]"):
        lq.beta(lq.log_returns(drawn(0)[1]), "A")
