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
    prices.loc["2018-06":, "A"] /= 5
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
