"""Right prices are never damaged; a jump in doubt stays in money and is left out of estimates."""

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.datasets.european import without_years_out
from lqlib.datasets.screens import screen
from lqlib.money import holders_returns
from tests.test_cleaning import made_up


def months(seed, firms=200):
    prices, market = made_up(seed, firms, days=120, freq="ME", scale=5)
    return prices, market


def ls(returns, market):
    return lq.beta(returns, market, method="ls")


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("step", ["ME", "W-FRI"])
@pytest.mark.parametrize("seed", range(2))
def test_a_lasting_fall_among_monthly_or_weekly_prices_stays(seed, step, strict):
    prices, market = made_up(seed, 200, days=120, freq=step, scale=3)
    rng = np.random.default_rng(seed)
    left = np.append(rng.choice([1 / 2, 1 / 3, 1 / 10, 1 / 20], 100), rng.uniform(0.04, 0.6, 100))
    prices *= np.where(np.arange(120)[:, None] >= rng.integers(1, 120, 200), left, 1)
    assert lq.clean_prices(prices, market, strict=strict).prices.equals(prices)
    if step == "ME":
        returns = lq.make_study(prices, market, strict=strict).monthly.returns
        np.testing.assert_allclose(returns.mean(), (prices / prices.shift() - 1).mean())


@pytest.mark.parametrize("factor", [0.01, 100, 1 / 1936.27])
def test_a_change_of_unit_among_monthly_prices_is_repaired(factor):
    true, market = months(0, 20)
    prices = true.copy()
    prices.iloc[60:, 0] *= factor
    cleaned = lq.clean_prices(prices, market).prices
    assert cleaned["s0"].iloc[-1] == pytest.approx(true["s0"].iloc[-1], rel=0.2)


@pytest.mark.parametrize("factor", [1 / 10, 1 / 3, 5])
def test_market_values_tell_a_monthly_split_from_news(factor):
    true, market = made_up(1, days=120, freq="ME", scale=3)
    prices = true.copy()
    prices.iloc[60:, :4] *= factor
    caps = 7 * prices
    caps["s0"] = 7 * true["s0"]
    caps["s2"] = caps["s2"].shift()
    caps["s3"] = caps["s3"].where(caps.index.month == 6).ffill()
    monthly = lq.make_study(prices, market, market_caps=caps).monthly
    np.testing.assert_allclose(monthly.prices, prices.assign(s0=true["s0"]))


def test_few_monthly_jumps_are_in_doubt_and_none_that_market_values_share():
    rng, dates = np.random.default_rng(1), pd.date_range("2000", periods=240, freq="ME")
    returns = rng.standard_t(4, (240, 300)) * rng.uniform(0.04, 0.1, 300)
    prices = pd.DataFrame(100 * np.cumprod(1 + returns.clip(-0.95), axis=0), dates)
    falls = (returns < -0.45).sum()
    cleaned, changes = lq.clean_prices(prices)
    assert 0 < (changes["rule"] == "possible split").sum() < falls / 3
    valued = lq.clean_prices(prices, market_caps=7 * prices).changes
    assert (valued["rule"] == "possible split").sum() <= 1
    assert cleaned.equals(prices)


def test_a_monthly_split_that_stands_out_is_in_doubt():
    prices, market = made_up(1, days=120, freq="ME", scale=3)
    prices.iloc[60:, 0] /= 2
    assert lq.clean_prices(prices, market).changes["rule"].tolist() == ["possible split"]


def test_market_values_that_halve_with_a_daily_price_keep_it():
    prices, market = made_up()
    prices.iloc[300:, 0] /= 2
    assert lq.clean_prices(prices, market).changes["rule"].tolist() == ["split"]
    caps = prices.iloc[::21] * 7
    assert lq.clean_prices(prices, market, market_caps=caps).prices.equals(prices)


@pytest.mark.parametrize(("shares", "kept"), [(1.0, True), (0.05, False)])
def test_the_screens_keep_a_leap_that_the_market_value_shares(shares, kept):
    dates = pd.date_range("2010", periods=8, freq="ME")
    levels = pd.DataFrame([1.0, 1.1, 1.2, 1.0, 20, 21, 22, 23], dates)
    caps = levels.mul(np.repeat([1, shares], 4), axis=0)
    assert screen(levels, caps).levels.iat[4, 0] == (20 if kept else 1)


@pytest.mark.parametrize("step", ["ME", "B"])
def test_a_flat_price_that_reopens_lower_is_in_every_monthly_return(step):
    prices, market = made_up(2, days=120 if step == "ME" else 1500, freq=step)
    flat = prices.loc[:"2017-03-31", "s0"].iloc[-1]
    prices.loc["2017-04":"2017-09", "s0"] = flat
    prices.loc["2017-10":, "s0"] *= 0.6 * flat / prices.loc["2017-10", "s0"].iloc[-1]
    monthly = lq.make_study(prices, market).monthly
    for returns in (monthly.returns, monthly.prices.pct_change(fill_method=None)):
        np.testing.assert_allclose(returns.loc["2017-04":"2017-10", "s0"], [0] * 6 + [-0.4])
    assert "stale run" not in monthly.changes["rule"].tolist()


@pytest.mark.parametrize("volatility", [0.5, 1, 2, 4])
@pytest.mark.parametrize("seed", range(3))
def test_right_prices_with_news_keep_every_move_in_money(seed, volatility):
    prices, market = made_up(seed, 60, scale=volatility)
    rng = np.random.default_rng(seed)
    news = np.zeros(prices.shape)
    for stock, day in enumerate(rng.integers(5, 590, 60)):
        aftermath = rng.choice([-1, 1], 5) * rng.uniform(0.04, 0.15, 5)
        news[day : day + 6, stock] = np.log(rng.choice([0.1, 0.25, 0.5, 0.6, 2])), *aftermath
    prices *= np.exp(news.cumsum(axis=0))
    daily = lq.make_study(prices, market).daily
    np.testing.assert_array_equal(daily.prices, prices)
    np.testing.assert_allclose(daily.with_doubts().returns, np.log(prices).diff()[1:], atol=1e-12)
    doubts = daily.changes.query("rule == 'possible split'")
    assert set(daily.returns.isna().stack().loc[lambda gap: gap].index) == set(
        zip(doubts["date"], doubts["asset"], strict=True)
    )


def test_the_peak_of_a_squeeze_is_kept():
    prices, market = made_up()
    prices["s0"] *= 210 / prices["s0"].iloc[299]
    prices.iloc[303:, 0] *= 517 / prices.iloc[302, 0]
    prices.iloc[300:303, 0] = 520, 945, 517
    for strict in (False, True):
        assert lq.clean_prices(prices, market, strict=strict).prices.equals(prices)


def test_a_price_that_stands_for_weeks_is_no_bad_tick():
    prices, market = made_up()
    prices = prices.iloc[::7].reindex(prices.index).ffill()
    prices.iloc[294:308, 0] = prices.iloc[294, 0] / 3
    assert "bad tick" not in lq.clean_prices(prices, market).changes["rule"].tolist()


@pytest.mark.parametrize(
    ("factor", "scale", "row", "repeats"),
    [
        (2 / 3, 1, 300, 0),
        (1 / 12, 1, 300, 0),
        (1 / 30, 1, 300, 0),
        (5, 3, 300, 0),
        (0.01, 1, 300, 2),
        (0.01, 1, 597, 0),
        (0.01, 1, 599, 0),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_a_split_that_is_not_repaired_does_not_reach_the_betas(seed, factor, scale, row, repeats):
    true, market = made_up(seed, scale=scale)
    true.iloc[row - repeats : row, 0] = true.iloc[row - repeats - 1, 0]
    prices = true.copy()
    prices.iloc[row:, 0] *= factor
    daily = lq.make_study(prices, market).daily
    expected = np.log(true).diff()
    expected.iloc[row, 0] = np.nan
    np.testing.assert_allclose(daily.returns, expected[1:], atol=1e-12)
    np.testing.assert_array_equal(daily.prices, prices)
    assert "left 1 in doubt" in daily.cleaning_summary()
    assert lq.make_study(prices, market, repair=False).daily.returns.notna().all(axis=None)


def test_a_crash_of_no_round_ratio_counts_everywhere():
    prices, market = made_up()
    prices.iloc[300:, 0] *= 0.41 * prices.iloc[299, 0] / prices.iloc[300, 0]
    daily = lq.make_study(prices, market).daily
    assert daily.returns["s0"].min() == pytest.approx(np.log(0.41))
    assert daily.changes["rule"].tolist() == ["lone jump"]


def test_both_ends_of_a_wrong_stretch_are_repaired_or_neither():
    true, market = made_up()
    true.iloc[332:335, 0] *= [1.03, 0.97, 1.03]
    prices = true.copy()
    prices.iloc[330:, 0] /= 4
    assert lq.clean_prices(prices, market).changes["rule"].tolist() == ["possible split"]
    prices.iloc[300:, 0] *= 4
    np.testing.assert_allclose(lq.clean_prices(prices, market).prices, true)


@pytest.mark.parametrize("base", [0.01, 0.1, 0.37, 0.7, 1.6, 4.3])
def test_an_index_that_is_rebased_leaves_the_betas_alone(base):
    prices, market = made_up(stocks=30)
    rebased = market.where(market.index < market.index[300], market * base)
    study, true = (lq.make_study(prices, level) for level in (rebased, market))
    daily = study.daily
    expected = ls(true.daily.returns, true.daily.market)
    np.testing.assert_allclose(ls(daily.returns, daily.market), expected, atol=0.01)
    np.testing.assert_allclose(study.monthly.market, true.monthly.market, rtol=0.01)
    assert "repaired 1 price, left 0 in doubt" in daily.cleaning_summary()


def test_a_crash_that_the_index_shares_with_its_stocks_stays():
    prices, market = made_up()
    prices.iloc[300:] *= 0.62
    market.iloc[300:] *= 0.62
    daily = lq.make_study(prices, market).daily
    np.testing.assert_allclose(daily.market, np.log(market).diff()[1:], atol=1e-12)
    assert daily.returns.notna().all(axis=None)


@pytest.mark.parametrize("seed", range(5))
def test_a_stock_whose_adjusted_prices_cross_zero_is_left_out_with_the_reason(seed):
    prices, market = made_up(seed)
    prices["s0"] *= np.linspace(1, 3, len(prices))
    prices["s0"] -= prices["s0"].iloc[:200].max()
    study = lq.make_study(prices, market)
    assert "s0" not in study.daily.returns and "s0" not in study.monthly.prices
    assert "left out 's0', whose adjusted prices cross zero" in study.daily.cleaning_summary()


@pytest.mark.parametrize("mark", [lambda price: -price, lambda price: 0 * price - 99.99])
def test_a_minus_sign_that_only_marks_some_days_costs_only_those(mark):
    prices, market = made_up()
    prices.iloc[::20, 0] = mark(prices.iloc[::20, 0])
    assert lq.clean_prices(prices, market).prices.equals(prices.where(prices > 0))


@pytest.mark.parametrize("files", ["index", "both"])
@pytest.mark.parametrize(("first", "last"), [("2016-01", "2016-12"), ("2016-04", "2016-06")])
def test_missing_dates_are_a_gap_that_the_panel_names(files, first, last):
    prices, market = made_up(days=1000)
    before = prices.loc[:first].index[prices.loc[:first].index < first][-1]
    lacking = market.loc[first:last].index
    prices.loc[lacking[-1] :, "s0"] *= 2 * prices.at[before, "s0"] / prices.at[lacking[-1], "s0"]
    prices = prices.drop(lacking) if files == "both" else prices
    daily = lq.make_study(prices, market.drop(lacking)).daily
    back = daily.market.index[daily.market.isna()].item()
    assert back == lacking[-1] + pd.offsets.BDay()
    assert daily.returns.loc[back].isna().all()
    assert f"lacking between {before:%Y-%m-%d} and {back:%Y-%m-%d}" in repr(daily)
    if files == "both":
        np.testing.assert_array_equal(daily.prices, prices)


def test_a_part_of_a_panel_keeps_the_price_before_its_first_return():
    daily = lq.make_study(*made_up()).daily.between("2016-03", "2016-08")
    np.testing.assert_allclose(np.log(daily.prices).diff()[1:], daily.returns, atol=1e-12)


def test_a_member_earns_its_halts_but_not_its_years_out_of_the_index():
    true, _ = made_up(days=1000)
    prices = true.copy()
    prices.loc["2016", "s0"] = prices.loc["2016-02":"2017-11", "s1"] = np.nan
    earned, expected = holders_returns(without_years_out(prices)), holders_returns(prices)
    assert expected.at["2017-01-02", "s0"] != 0
    expected.loc["2017-01-02", "s0"] = 0
    np.testing.assert_allclose(earned, expected, atol=1e-12)
