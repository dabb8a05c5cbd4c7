import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from pandas.testing import assert_series_equal

import lqlib as lq
from lqlib import resampling
from lqlib.standard_errors import newey_west_se

DAYS = pd.bdate_range("2020-01-01", periods=300)
MONTHS = pd.date_range("2005-01-31", periods=120, freq="ME")


def sample(dates):
    rng = np.random.default_rng(0)
    market = pd.Series(0.01 * rng.standard_normal(len(dates)), dates)
    noise = 0.01 * rng.standard_normal((len(dates), 3))
    return pd.DataFrame(market.to_numpy()[:, None] + noise, dates, list("abc")), market


@pytest.mark.parametrize(
    "restamp",
    [
        lambda data: data.sample(frac=1, random_state=1),
        lambda data: data.iloc[::-1],
        lambda data: data.tz_localize("Asia/Tokyo"),
        lambda data: data.tz_localize("America/New_York"),
        lambda data: data.shift(17, freq="h"),
        lambda data: data.to_period("D"),
        lambda data: data.set_axis(data.index.date),
        lambda data: data.set_axis(data.index.strftime("%Y-%m-%d")),
        lambda data: data.set_axis(data.index.as_unit("s")),
        lambda data: data.astype("Float64"),
    ],
)
def test_daily_rows_pair_by_day_however_they_are_stamped(restamp):
    returns, market = sample(DAYS)
    expected = lq.beta(returns, market)
    assert_series_equal(lq.beta(restamp(returns), market), expected)
    assert_series_equal(lq.beta(returns, restamp(market)), expected)


def test_two_time_zones_pair_by_instant_or_by_local_day():
    returns, market = sample(DAYS)
    expected, berlin = lq.beta(returns, market), returns.tz_localize("Europe/Berlin")
    same_instants = market.tz_localize("Europe/Berlin").tz_convert("UTC")
    assert_series_equal(lq.beta(berlin, same_instants), expected)
    assert_series_equal(lq.beta(berlin, market.tz_localize("Europe/London")), expected)


@pytest.mark.parametrize("zone", ["Europe/Berlin", "Europe/London"])
def test_midnight_seen_from_another_zone_is_never_paired_with_the_day_before(zone):
    returns, market = sample(DAYS)
    with pytest.raises(ValueError, match="time zone"):
        lq.beta(returns, market.tz_localize(zone).tz_convert("UTC"))


def test_shifted_samples_use_their_overlap():
    returns, market = sample(DAYS)
    expected = lq.beta(returns.iloc[40:260], market.iloc[40:260])
    assert_allclose(lq.beta(returns.iloc[:260], market.iloc[40:]), expected, rtol=1e-12)


@pytest.mark.parametrize(
    "stamps", [MONTHS.to_period("M"), MONTHS.to_period("M").to_timestamp(), MONTHS.shift(-1, "B")]
)
def test_monthly_rows_pair_by_month(stamps):
    returns, market = sample(MONTHS)
    assert_series_equal(lq.beta(returns, market.set_axis(stamps)), lq.beta(returns, market))


def test_first_of_month_stamps_that_close_the_month_before_are_refused():
    returns, market = sample(MONTHS)
    with pytest.raises(ValueError, match="first-of-month"):
        lq.beta(returns, market.shift(1, freq="D"))


def test_a_return_over_a_holiday_is_not_paired_with_one_market_day():
    returns, market = sample(DAYS)
    prices, index = np.exp(returns.cumsum()), np.exp(market.cumsum())
    holidays = DAYS[10::17]
    with_gaps = prices.drop(holidays).reindex(DAYS)
    expected = lq.beta(lq.log_returns(with_gaps), lq.log_returns(index))
    own_calendar = lq.log_returns(prices.drop(holidays))
    assert_allclose(lq.beta(own_calendar, lq.log_returns(index)), expected, rtol=1e-12)
    assert_allclose(lq.beta(own_calendar["a"], lq.log_returns(index)), expected["a"], rtol=1e-12)


def test_a_return_after_a_dropped_row_is_paired_only_if_the_market_lacks_that_row_too():
    returns, market = sample(DAYS)
    logs, index = lq.log_returns(np.exp(returns.cumsum())), lq.log_returns(np.exp(market.cumsum()))
    kept = DAYS[1:].drop(DAYS[10::17])
    expected = lq.beta(returns.loc[kept], market.loc[kept])
    assert_allclose(lq.beta(logs.loc[kept], index.loc[kept]), expected, rtol=1e-9)
    sure = kept.drop(DAYS[11::17])
    expected = lq.beta(returns.loc[sure].to_numpy(), market.loc[sure].to_numpy())
    assert_allclose(lq.beta(logs.loc[kept], index), expected, rtol=1e-9)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda r, m: (pd.concat([r, r.iloc[:1]]), m), "returns has duplicate dates"),
        (lambda r, m: (r, pd.concat([m, m.iloc[:1]])), "market has duplicate dates"),
        (lambda r, m: (r.iloc[:100], m.iloc[100:]), "no common dates"),
        (lambda r, m: (r, m.reset_index(drop=True)), "no date index"),
        (lambda r, m: (r, m * 0 + 0.01), "market is constant"),
        (lambda r, m: (r.assign(b=-np.inf), m), "infinite value in column 'b'"),
        (lambda r, m: (r, m / 0), "market has an infinite"),
        (lambda r, m: (r.iloc[:2], m), "Too few rows"),
        (lambda r, m: (r.iloc[:0], m), "empty"),
        (lambda r, m: (r, m.to_numpy()[1:]), "equally long"),
        (lambda r, m: (r, r), "one series"),
        (lambda r, m: (r, m.resample("ME").sum()), "daily but market is monthly"),
        (lambda r, m: (r.assign(b="n/a"), m), "numbers only"),
        (lambda r, m: (r.assign(day=r.index), m), "dates belong in the index"),
        (lambda r, m: (r[["a", "a"]], m), "duplicate columns"),
        (lambda r, m: (r.set_axis(r.index.strftime("%d/%m/%Y")), m), "indexed by text"),
    ],
)
@pytest.mark.parametrize("function", [lq.beta, lq.rolling_beta])
def test_bad_input_is_named(function, spoil, message):
    with pytest.raises(ValueError, match=message):
        function(*spoil(*sample(DAYS)))


def test_log_returns_run_forwards_and_never_span_a_gap():
    prices = pd.Series([100, 110, np.nan, 121, 242], DAYS[:5], name="a")
    returns = lq.log_returns(prices.iloc[::-1])
    assert returns.name == "a"
    assert returns.index.equals(DAYS[1:5])
    assert_allclose(returns, [np.log(1.1), np.nan, np.nan, np.log(2)])


def test_log_returns_refuse_a_negative_price():
    with pytest.raises(ValueError, match="'b' is -1 at 2020-01-02"):
        lq.log_returns(pd.DataFrame({"a": [1, 2, 3], "b": [1, -1, 3]}, DAYS[:3]))


def test_newey_west_matches_statsmodels():
    series = np.random.default_rng(0).standard_normal(200).cumsum()
    fit = sm.OLS(series, np.ones(200)).fit(cov_type="HAC", cov_kwds={"maxlags": 7})
    assert newey_west_se(series, 7) == pytest.approx(fit.bse[0], rel=1e-10)


def test_stationary_resamples_have_the_mean_block_and_cover_rows_evenly():
    rows = resampling.stationary_rows(200, 5, 2000, np.random.default_rng(0))
    assert (np.diff(rows) % 200 != 1).mean() == pytest.approx(1 / 5, abs=0.005)
    counts = resampling.counts_of(rows, 200)
    assert (counts.sum(axis=1) == 200).all()
    assert_allclose(counts.mean(axis=0), 1, atol=0.1)


def test_importing_the_package_loads_neither_numba_nor_matplotlib():
    code = "import sys, lqlib; print(sorted({'numba', 'matplotlib'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
