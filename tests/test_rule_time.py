"""A value is known from its own date on, and returns are paired only over the same span."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import lqlib as lq
from lqlib.dates import chronological
from lqlib.known import known_at
from tests.entrance_samples import levels, monthly, stocks
from tests.studies import made_up_prices

DAYS = pd.bdate_range("2012", "2019-12-31")
WAYS = {
    "log_returns": lq.log_returns,
    "diff": lambda prices: np.log(prices).diff(),
    "pct_change": lambda prices: np.log1p(prices.pct_change(fill_method=None)),
}


def drawn(dates=DAYS, seed=0, **options):
    return made_up_prices(np.random.default_rng(seed), dates, list("ABCDEFGH"), **options)


@pytest.mark.parametrize("seed", range(10))
def test_known_values_are_each_firms_latest_by_a_literal_search(seed):
    rng = np.random.default_rng(seed)
    stamps, dates = (DAYS[np.sort(rng.choice(900, size, replace=False))] for size in (25, 40))
    table = pd.DataFrame(rng.normal(size=(25, 6)), stamps).mask(rng.random((25, 6)) < 0.5)
    life = pd.Timedelta(days=int(rng.integers(10, 400)))
    for date, row in known_at(table, dates, life).iterrows():
        recent = table[(stamps <= date) & (stamps >= date - life)]
        expected = [own.dropna().iloc[-1] if own.count() else np.nan for _, own in recent.items()]
        np.testing.assert_array_equal(row, expected)


@pytest.mark.parametrize(
    "years", [["2018", "2019"], [2018, 2019], pd.PeriodIndex(["2018", "2019"], freq="Y")]
)
def test_a_years_value_is_known_at_its_end(years):
    table = chronological(pd.DataFrame({"A": [1.0, 2.0]}, years), "table")
    known = known_at(table, pd.date_range("2018-11", "2020-01", freq="ME"))["A"]
    np.testing.assert_array_equal(known, [np.nan, *[1] * 12, 2])


def test_a_months_last_trading_day_is_its_end_and_no_other_day_is():
    ends = pd.date_range("2018", "2020", freq="ME")
    table = pd.DataFrame({"month": np.arange(24.0)}, ends)
    last_days = pd.date_range("2018", "2020", freq="BME")
    assert known_at(table, last_days)["month"].tolist() == list(range(24))
    assert known_at(table, last_days - pd.offsets.BDay())["month"][1:].tolist() == list(range(23))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("joined", [False, True])
def test_an_asset_that_trades_every_day_keeps_its_beta(way, joined):
    index = drawn(pd.date_range("2012", "2019-12-31"))[1]
    asset, market = WAYS[way](index**1.5), WAYS[way](index[DAYS])
    if joined:
        market = pd.concat([asset, market], axis=1, sort=True).iloc[:, 1]
    assert lq.beta(asset, market, "ls").item() == pytest.approx(1.5, abs=1e-10)


@pytest.mark.parametrize("way", WAYS)
def test_each_exchanges_holidays_are_left_out(way):
    index = drawn()[1]
    home, abroad = index.drop(DAYS[5::30]), index.drop(DAYS[18::25])
    assert lq.beta(WAYS[way](abroad**2), WAYS[way](home), "ls").item() == pytest.approx(2)


def test_weekly_sums_on_two_calendars_lose_no_week():
    prices, index = drawn()
    weekly = [
        lq.log_returns(side).resample("W-FRI").sum()
        for side in (prices["A"].drop(DAYS[5::30]), index.drop(DAYS[18::25]))
    ]
    assert lq.beta(*weekly, "ls").item() == pytest.approx(np.polyfit(*weekly[::-1], 1)[0])


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("both", [False, True])
@pytest.mark.parametrize("hole", ["2015", "2015Q2"])
def test_missing_dates_are_a_gap(way, both, hole):
    prices, index = drawn()
    missing = DAYS.to_period(pd.Period(hole).freq) == hole
    after = DAYS[np.flatnonzero(missing)[-1] + 1]
    prices.loc[after:] *= 1.26
    returns, market = (lq.log_returns(side).drop([*DAYS[missing], after]) for side in drawn())
    expected = np.polyfit(market, returns, 1)[0]
    prices, index = prices[~missing] if both else prices, index[~missing]
    np.testing.assert_allclose(lq.beta(WAYS[way](prices), WAYS[way](index), "ls"), expected)
    study = lq.make_study(prices, index)
    assert study.daily.returns.loc[after].isna().all()
    assert f"lacking between {DAYS[missing.argmax() - 1]:%Y-%m-%d} and {after:%Y-%m-%d}" in (
        study.description
    )


@pytest.mark.parametrize("share", [0.05, 0.5])
def test_picked_rows_stand_if_both_tables_have_them_and_are_queried_otherwise(share):
    returns, market = map(lq.log_returns, drawn())
    down = market < market.quantile(share)
    expected = np.polyfit(market[down], returns[down], 1)[0]
    np.testing.assert_allclose(lq.beta(returns[down], market[down], "ls"), expected)
    np.testing.assert_allclose(lq.beta(returns, market.where(down), "ls"), expected)
    for pair in (returns, market[down]), (returns[down], market):
        with pytest.raises(ValueError, match="pick the same"):
            lq.beta(*pair)


def test_months_that_close_on_other_days_are_not_paired():
    returns, market = monthly(np.random.default_rng(0), 120, 3)
    with pytest.raises(ValueError, match="different spans"):
        lq.beta(returns.shift(-15, freq="D"), market, check_units=False)


@pytest.mark.parametrize("weekly", ["prices", "market"])
@pytest.mark.parametrize("held", ["Monday", "Friday"])
def test_weekly_bars_dated_monday_are_read_as_the_close_that_they_hold(weekly, held):
    index = drawn()[1]
    given = {"prices": pd.DataFrame({"A": index, "B": 2 * index}), "market": index}
    bars = given[weekly][DAYS.day_name() == held]
    given[weekly] = bars.shift(-4 * (held == "Friday"), freq="D")
    if weekly == "market":
        given["prices"] = given["prices"].loc[bars.index]
    panel = lq.make_study(**given).monthly
    betas = lq.beta(lq.log_returns(panel.prices), lq.log_returns(panel.market), "ls")
    np.testing.assert_allclose(betas, 1)


def test_weekly_stamps_that_the_data_cannot_settle_are_asked_for():
    bars, index = drawn()[0][DAYS.day_of_week == 0], drawn(seed=1)[1]
    with pytest.raises(ValueError, match=r"first of the week.*stamps"):
        lq.make_study(bars, index)
    assert lq.make_study(bars, index, stamps="week").monthly.prices.index[0].day_of_week == 4


def test_a_study_of_mid_month_prices_keeps_their_dates_and_uses_no_later_value():
    prices, index = drawn()
    middles = prices[DAYS.day <= 15].groupby(lambda day: (day.year, day.month)).tail(1)
    caps = prices[DAYS.day <= 18].groupby(lambda day: (day.year, day.month)).tail(1)
    panel = lq.make_study(middles, index, market_caps=caps).monthly
    assert list(panel.prices.index) == list(middles.index)
    np.testing.assert_array_equal(panel.market_caps, caps.reindex(middles.index, method="ffill"))


def stamped(dates):
    return {
        "days": dates,
        "periods": dates.to_period("D"),
        "numbers": dates.strftime("%Y%m%d").astype(int),
        "text": dates.strftime("%Y-%m-%d"),
        "closing times": (dates + pd.Timedelta(hours=17)).tz_localize("Europe/Paris"),
    }


THROUGH_TIME = {
    **{
        f"rolling {method}": lambda y, x, method=method: lq.rolling_beta(y, x, 40, method=method)
        for method in ("ls", "lq", "welch", "welch-decayed", "vasicek")
    },
    "co-moments": lambda y, x: lq.rolling_comoments(y, x, 40, measures=["kappa_22"])["kappa_22"],
    "value at risk": lambda y, x: lq.value_at_risk(y, x, 40, tails="cornish-fisher"),
    "shortfall": lambda y, x: lq.expected_shortfall(y, x, 40),
    "log_returns": lambda y, x: lq.log_returns(levels(y)),
}


@pytest.mark.parametrize("stamps", stamped(DAYS))
@pytest.mark.parametrize("job", THROUGH_TIME)
def test_later_inputs_change_nothing_earlier(job, stamps):
    rng = np.random.default_rng(len(job))
    (returns, market), others = stocks(rng, 200, 6), stocks(rng, 200, 6)
    returns, t = returns.mask(rng.random(returns.shape) < 0.02), int(rng.integers(80, 190))
    index = stamped(returns.index)[stamps]
    changed = [
        pd.concat([a[:t], 3 * b[t:]]) for a, b in zip((returns, market), others, strict=True)
    ]
    first, second = (
        THROUGH_TIME[job](y.set_axis(index), x.set_axis(index).drop(index[50]))
        for y, x in ((returns, market), changed)
    )
    early = len(first) - (200 - t)
    np.testing.assert_allclose(first[:early], second[:early], rtol=1e-9)
    assert not np.allclose(first[early + 2 :], second[early + 2 :], equal_nan=True)


@pytest.mark.parametrize("day", [1, 15, 31])
def test_later_inputs_change_nothing_earlier_in_a_study(day):
    def panel(prices, index):
        dates = prices.index
        rows = pd.Series(dates)[dates.day <= day].groupby(dates.to_period("M")[dates.day <= day])
        rate = {"risk_free": index / 200, "risk_free_unit": "percent per year"}
        values = {"market_caps": prices.resample("ME").last(), "book_values": prices[::90]}
        return lq.make_study(prices.loc[rows.last()], index, stamps="day", **values, **rate).monthly

    t, every_day = pd.Timestamp(2016, 3, day), pd.date_range("2012", "2019-12-31")
    data = drawn(every_day)
    first = panel(*data)
    second = panel(*(side.mul(np.where(every_day > t, 1.1, 1), axis=0) for side in data))
    for name in "prices", "market", "market_caps", "book_values", "risk_free":
        assert getattr(first, name)[:t].equals(getattr(second, name)[:t]), name
        assert not getattr(first, name).equals(getattr(second, name))


def through_csv(table):
    return pd.read_csv(io.StringIO(table.to_csv()), index_col=0).squeeze()


REBUILT = {
    "renamed": lambda table: (
        table.rename(columns=str.lower) if table.ndim == 2 else table.rename(0)
    ),
    "concatenated": lambda table: pd.concat([table[100:], table[:100]]),
    "saved": through_csv,
    "in Arrow": lambda table: pa.table({"day": table.index.astype(str), **pd.DataFrame(table)}),
}
ESTIMATES = {
    "beta": lq.beta,
    "beta_test": lambda y, x: lq.beta_test(y, x, method="ls"),
    "comoments": lq.comoments,
    "contest": lambda y, x: lq.beta_contest(y, x, methods=("lq",)).summary(),
    "risk_forecast": lambda y, x: lq.risk_forecast(y, x)["value_at_risk"],
    "sharpe_test": lambda y, x: lq.sharpe_test(y, x, draws=9, rng=0).difference,
    "factor_model": lambda y, x: lq.factor_model(y, x).alpha,
}


@pytest.mark.parametrize("way", REBUILT)
@pytest.mark.parametrize("job", ESTIMATES)
def test_a_rebuilt_table_gives_the_same_answer(job, way):
    prices, index = drawn()
    prices.iloc[300:320, 0] = np.nan
    pair = lq.log_returns(prices.drop(DAYS[5::30])), lq.log_returns(index.drop(DAYS[18::25]))
    assert pair[0].attrs == {}
    expected = ESTIMATES[job](*pair)
    np.testing.assert_allclose(ESTIMATES[job](*map(REBUILT[way], pair)), expected, atol=1e-9)


@pytest.mark.parametrize("stamps", [None, "day"])
@pytest.mark.parametrize("day", [1, 15])
def test_a_study_gives_month_end_values_no_view_of_later_prices(day, stamps):
    days = pd.date_range("2010", "2019-12-31")
    prices = levels(pd.DataFrame(np.random.default_rng(0).normal(0, 0.02, (len(days), 90)), days))
    ends, seen = prices.resample("ME").last(), prices[days.day == day]
    panel = lq.make_study(seen, seen.mean(axis=1).rename("index"), stamps=stamps).monthly
    sorts = lq.sort_portfolios(panel.prices, {"Gain": ends / ends.shift()})
    assert abs(sorts.summary()["t"].iloc[-1]) < 3


@pytest.mark.parametrize(("step", "length"), [("B", 3), ("W", 1), ("ME", 1)])
def test_a_halt_dropped_from_both_tables_makes_a_backtest_ask_for_prices(step, length):
    prices, index = drawn(pd.date_range("2000", periods=150, freq=step))
    prices.iloc[100:] *= 0.1
    prices.iloc[100 : 100 + length] = np.nan
    both = lq.log_returns(prices.join(index)).dropna()
    pair, options = (both[list(prices)], both[index.name]), {"window": 40, "portfolios": 1}
    with pytest.raises(ValueError, match="prices="):
        lq.backtest(*pair, **options)
    assert lq.backtest(*pair, prices=prices, **options).returns["equal"].min().item() < -0.85
