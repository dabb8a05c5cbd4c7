import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.datasets.assembly import Cleaning, daily_panel
from tools.pages import definitions


def made_up(seed=0, stocks=6, days=600, freq="B", scale=1.0):
    rng = np.random.default_rng(seed)
    dates = pd.date_range("2015-01-01", periods=days, freq=freq)
    market = scale * 0.008 * rng.standard_t(6, days)
    returns = market[:, None] + scale * 0.01 * rng.standard_t(6, (days, stocks))
    prices = pd.DataFrame(100 * np.exp(returns.cumsum(axis=0)), dates).add_prefix("s")
    return prices, pd.Series(np.exp(market.cumsum()), dates, name="index")


def fill(prices, rows, columns):
    prices.iloc[rows, columns] = np.nan
    return prices.ffill()


def replayed(prices, changes):
    prices = prices.copy()
    for change in changes[changes["applied"]].sort_values("date").itertuples():
        prices.loc[change.date :, change.asset] *= change.factor
        prices.loc[change.date, change.asset] = change.new
    return prices


def test_sound_prices_are_left_alone():
    prices, market = made_up(stocks=100)
    cleaned, changes = lq.clean_prices(prices, market)
    assert cleaned.equals(prices)
    assert not changes["applied"].any()


@pytest.mark.parametrize("seed", range(20))
def test_faults_and_crashes_are_told_apart_and_every_change_is_reported(seed):
    true, market = made_up(seed)
    rng = np.random.default_rng(seed)
    at, length = rng.integers(20, 580), rng.integers(1, 6)
    # A split is unmistakable only if no news comes with it.
    news = np.log(true["s1"] / market).diff().iloc[at : at + 6] / 2
    true["s1"] /= np.exp(news.reindex(true.index, fill_value=0).cumsum())
    prices = true.copy()
    prices.iloc[at : at + length, 0] *= rng.choice([0.01, 0.4, 2.5, 100])
    prices.iloc[at:, 1] *= rng.choice([1 / 2, 1 / 3, 1 / 10, 5, 100])
    prices.iloc[at:, 2] /= 1936.27
    prices.iloc[at, 3] = rng.choice([0, -1])
    prices = fill(prices, slice(at, at + 9), 4)
    crash = np.zeros(len(prices))
    crash[at : at + 6] = (
        -rng.uniform(0.4, 1.1),
        *(rng.choice([-1, 1], 5) * rng.uniform(0.05, 0.15, 5)),
    )
    prices["s5"] *= np.exp(crash.cumsum())
    before = prices.copy()

    cleaned, changes = lq.clean_prices(prices, market)
    applied = changes[changes["applied"]]
    rules = ["bad tick", "split", "level shift", "non-positive", "stale run"]
    assert applied.groupby("asset")["rule"].agg(set).tolist() == [{rule} for rule in rules]
    assert applied.groupby("asset").size().tolist() == [length, 1, 1, 1, 9]
    errors = (lq.log_returns(cleaned) - lq.log_returns(true)).iloc[:, :5]
    assert errors.abs().max().max() < 1e-12
    assert cleaned["s5"].equals(prices["s5"])
    pd.testing.assert_frame_equal(replayed(prices, changes), cleaned)
    assert prices.equals(before)

    as_given, listed = lq.clean_prices(prices, market, repair=False)
    assert as_given.equals(prices.where((prices > 0) & (prices.diff() != 0)))
    assert listed["rule"].equals(changes["rule"])
    assert set(listed.loc[listed["applied"], "rule"]) == {"non-positive", "stale run"}


def test_a_squeeze_that_reverses_amid_turmoil_stays():
    prices, market = made_up()
    moves = np.zeros(len(prices))
    moves[300:310] = -0.2, -0.13, 0.1, -0.08, 0.9, 0.6, -0.6, -0.05, -0.24, 0.1
    prices["s0"] *= np.exp(moves.cumsum())
    assert lq.clean_prices(prices, market).prices.equals(prices)


def test_a_move_that_the_market_shares_is_no_fault():
    prices, market = made_up()
    prices.iloc[300] *= 0.7
    market.iloc[300] *= 0.7
    assert lq.clean_prices(prices, market).changes.empty
    assert (lq.clean_prices(prices).changes["rule"] == "reversal").sum() == 6


def test_a_calm_fall_of_a_third_is_listed_until_the_threshold_is_lowered():
    prices, market = made_up(scale=0.5)
    prices.iloc[300:, 0] /= 1.5
    cleaned, changes = lq.clean_prices(prices, market)
    assert cleaned.equals(prices)
    assert changes["rule"].tolist() == ["possible split"]
    assert lq.clean_prices(prices, market, threshold=0.3).changes["factor"].tolist() == [1.5]


@pytest.mark.parametrize("row", [1, 2, -2, -1])
def test_a_wrong_unit_near_either_end_is_repaired(row):
    prices, market = made_up()
    prices.iloc[row, 0] *= 100
    assert lq.log_returns(lq.clean_prices(prices, market).prices).abs().max().max() < 0.2


@pytest.mark.parametrize("closed", [[0, 1], [0, 1, 2, 3], list(range(12))])
def test_filled_holidays_never_give_a_paired_return(closed):
    prices, market = made_up(stocks=12)
    rows = [40, 41, 170, 333, 500]
    prices = fill(fill(prices, rows, closed), 250, 0)
    returns = daily_panel(prices, market, Cleaning(repair=False)).returns
    lost = pd.DataFrame(False, prices.index, prices.columns)
    lost.iloc[[*rows, *np.add(rows, 1)], closed] = True
    assert returns.isna().equals(lost.iloc[1:])
    assert returns.at[prices.index[250], "s0"] == 0


def test_the_only_stock_of_an_exchange_is_known_by_its_yearly_holidays():
    prices, market = made_up(days=1300)
    days = prices.index
    ascension = days.isin(pd.to_datetime(["2015-05-14", "2016-05-05", "2017-05-25", "2018-05-10"]))
    august = (days.month == 8) & (days.day > 24) & (days.day_of_week == 0)
    closed = ascension | august | (days.strftime("%m-%d") == "12-06")
    changes = lq.clean_prices(fill(prices, closed, 0), market).changes
    assert changes["date"].tolist() == days[closed].tolist()


def test_a_holiday_after_one_of_the_market_is_still_found():
    prices, market = made_up()
    rows = np.array([100, 200, 300])
    market = market.drop(market.index[rows - 1])
    panel = daily_panel(fill(prices, rows, [0, 1, 2]), market, Cleaning(repair=False))
    assert panel.returns.loc[prices.index[rows], "s0"].isna().all()


def test_returns_span_the_same_days_around_the_faults_of_the_market():
    _, market = made_up()
    prices = pd.DataFrame({"tracker": market**2})
    market = fill(market.to_frame(), 100, 0)["index"]
    market.iloc[[200, 300]] *= [0, 10]
    panel = daily_panel(prices, market.drop(market.index[400]))
    assert np.allclose(panel.returns["tracker"], 2 * panel.market)
    assert len(panel.market) == len(market) - 5
    assert panel.changes["rule"].tolist() == ["non-positive", "bad tick"]


def test_prices_are_cleaned_before_they_are_converted():
    prices, market = made_up()
    rate = made_up(seed=1)[1]
    prices = fill(prices, slice(100, 110), 0)
    panel = daily_panel(prices, market, to_euros=lambda p: p.div(rate, axis=0))
    assert panel.returns["s0"].isna().sum() == 11
    assert np.allclose(panel.returns["s1"], lq.log_returns(prices["s1"] / rate))


def test_the_effect_of_each_jump_is_that_of_putting_it_in_alone():
    true, market = made_up()
    tick, split = true.copy(), true.copy()
    tick.iloc[100:102, 0] *= 3
    split.iloc[400:, 0] /= 2
    jump_effects = definitions("data").jump_effects
    effects = jump_effects(daily_panel(tick * split / true, market, Cleaning(repair=False)))
    slopes = effects.set_index("rule")["with"]
    x = lq.log_returns(market)
    assert slopes["bad tick"] == pytest.approx(lq.beta(lq.log_returns(tick), x)["s0"])
    split.iloc[100:102, 0] = true.iloc[100:102, 0] = np.nan
    assert slopes["split"] == pytest.approx(lq.beta(lq.log_returns(split), x)["s0"])
    assert np.allclose(effects["without"], lq.beta(lq.log_returns(true), x)["s0"])


def test_monthly_members_share_month_ends_and_a_crash_with_a_rebound_stays():
    prices, market = made_up(days=120, freq="BME", scale=4)
    prices.iloc[50, 0] *= 100
    prices.iloc[60:, 1] *= 0.55
    prices.iloc[62:, 1] *= 1.15
    panel = lq.make_study(prices, market, market_caps=prices[["s2"]]).monthly
    assert panel.changes.loc[panel.changes["applied"], "asset"].tolist() == ["s0"]
    assert panel.prices.index.is_month_end.all()
    assert panel.market.notna().all()
    assert panel.market_caps.notna().all().tolist() == [False, False, True, False, False, False]


def test_order_units_and_labels_do_not_matter():
    prices, market = made_up()
    prices.iloc[100, 0] *= 2
    cleaned = lq.clean_prices(prices, market).prices
    shuffled = 8 * prices.sample(frac=1, random_state=0)
    assert np.allclose(lq.clean_prices(shuffled, market).prices, 8 * cleaned, equal_nan=True)
    for other in (prices.to_numpy(), prices.tz_localize("Europe/Rome")):
        assert np.allclose(lq.clean_prices(other).prices, cleaned, equal_nan=True)


@pytest.mark.parametrize("rows", [1, 2, 3, 7])
def test_tiny_empty_and_constant_series_pass(rows):
    prices = made_up(days=rows)[0].assign(s0=np.nan, s1=5.0)
    assert lq.clean_prices(prices).prices["s2"].equals(prices["s2"])


def test_holidays_are_found_in_every_group_of_a_wide_table(monkeypatch):
    monkeypatch.setattr("lqlib.cleaning.repeats.MOST_STOCKS_AT_ONCE", 20)
    prices, market = made_up(stocks=50)
    closed = np.zeros(prices.shape, dtype=bool)
    for exchange in range(3):
        closed[10 + 7 * exchange :: 53, exchange::3] = True
    cleaned = lq.clean_prices(prices.mask(closed).ffill(), market).prices
    np.testing.assert_array_equal(cleaned.isna(), closed)


def test_bad_input_is_named():
    prices, market = made_up()
    for threshold in (0, -1, np.nan, "0.5", True):
        with pytest.raises(ValueError, match="threshold"):
            lq.clean_prices(prices, threshold=threshold)
    with pytest.raises(ValueError, match=r"prices.*returns"):
        lq.clean_prices(lq.log_returns(prices))
    with pytest.raises(ValueError, match=r"market.*returns"):
        lq.clean_prices(prices, lq.log_returns(market))
    with pytest.raises(ValueError, match="market_caps has no value"):
        lq.clean_prices(prices, market_caps=prices.add_prefix("other"))
    with pytest.raises(ValueError, match="one series"):
        lq.clean_prices(prices, prices)
    with pytest.raises(ValueError, match=r"too few common dates.*they share 0"):
        lq.make_study(prices, market.shift(2000, freq="D"))
