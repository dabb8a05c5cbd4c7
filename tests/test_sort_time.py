"""Sorts and Fama-MacBeth regressions use a value from its own date on, firm by firm."""

import io

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import lqlib as lq

DAYS = pd.date_range("2010-01-01", "2015-12-31")
MONTHS = pd.period_range("2010-01", "2015-12", freq="M")
ENDS = MONTHS.to_timestamp(how="end").normalize()
LAST_WEEKDAYS = pd.date_range(DAYS[0], DAYS[-1], freq="BME")
# Frankfurt closes on New Year's Eve, and on Good Friday, which ended March 2013.
HOLIDAYS = pd.offsets.CDay(holidays=[*ENDS[11::12], "2013-03-29"])
LAST_TRADED = pd.DatetimeIndex([HOLIDAYS.rollback(day) for day in ENDS])
# The days on which the values were seen, and how the index spells them.
STAMPS = {
    "1st": (MONTHS.to_timestamp(),) * 2,
    "15th": (MONTHS.to_timestamp() + pd.Timedelta(days=14),) * 2,
    "last trading day": (LAST_TRADED, LAST_TRADED),
    "month-end": (ENDS, ENDS),
    "periods": (ENDS, MONTHS),
    "YYYYMM": (ENDS, 100 * MONTHS.year + MONTHS.month),
    "text months": (ENDS, MONTHS.strftime("%Y-%m")),
    "text days": (LAST_WEEKDAYS, LAST_WEEKDAYS.strftime("%Y-%m-%d")),
    "Tokyo": (ENDS, ENDS.tz_localize("Asia/Tokyo")),
    "New York close": (ENDS, (ENDS + pd.Timedelta(hours=16)).tz_localize("America/New_York")),
}


def walks(seed, firms=60):
    """Daily random walks that stand still when the exchange is shut."""
    moves = np.random.default_rng(seed).normal(0, 0.02, (len(DAYS), firms))
    moves[~np.is_busday(DAYS.to_numpy("M8[D]"), busdaycal=HOLIDAYS.calendar)] = 0
    return pd.DataFrame(50 * np.exp(moves.cumsum(axis=0)), DAYS).add_prefix("F")


def stamped(daily, stamps):
    days, index = STAMPS[stamps]
    return daily.loc[days].set_axis(index)


def returns_of(prices):
    return prices / prices.shift() - 1


def both(prices, known):
    """A factor and Fama-MacBeth slopes, on the last rows of ``prices``."""
    factor = lq.sort_portfolios(prices, {"X": known}, 2).factors["X"]
    return factor, lq.fama_macbeth(returns_of(prices), {"X": known}).by_date["X"]


def t_of(series):
    return series.mean() / series.sem()


DAILY = walks(0)
LAST_MONTH = DAILY / DAILY.shift(30)


@pytest.mark.parametrize("values", STAMPS)
@pytest.mark.parametrize("prices", STAMPS)
def test_each_month_uses_the_latest_value_that_no_trading_day_follows(prices, values):
    closes, seen = STAMPS[prices][0], STAMPS[values][0]
    table, known = stamped(DAILY, prices), stamped(LAST_MONTH, values)
    if prices in ("last trading day", "text days"):
        closes = ENDS
    x = known.set_axis(seen).reindex(closes, method="ffill").shift().to_numpy()[-60:]
    y, high = returns_of(table).to_numpy()[-60:], x > np.median(x, axis=1, keepdims=True)
    factor, slopes = both(table, known)
    assert_allclose(factor[-60:], y.mean(axis=1, where=high) - y.mean(axis=1, where=~high))
    assert_allclose(slopes[-60:], [np.polyfit(*month, 1)[0] for month in zip(x, y, strict=True)])
    assert abs(t_of(factor)) < 3 and abs(t_of(slopes)) < 3


@pytest.mark.parametrize("prices", ["1st", "15th"])
def test_month_end_market_values_do_not_reward_the_months_winners(prices):
    table, caps = stamped(DAILY, prices), stamped(DAILY, "month-end")
    sorts = lq.sort_portfolios(table, {"X": table}, 2, market_caps=caps)
    assert_allclose(sorts.stock_weights, caps.shift(2)[2:])


@pytest.mark.parametrize("spell", [str, int, lambda year: pd.Period(str(year), "Y")])
def test_a_years_value_is_known_at_its_end(spell):
    prices = stamped(DAILY, "last trading day")
    yearly = returns_of(DAILY.loc[ENDS[11::12]])
    factor, slopes = both(prices, yearly.set_axis([spell(year) for year in yearly.index.year]))
    earned = returns_of(prices)["2012":]
    last_years = yearly.to_numpy()[1:-1].repeat(12, axis=0)
    high = last_years > np.median(last_years, axis=1, keepdims=True)
    assert_allclose(factor, earned.where(high).mean(axis=1) - earned.mask(high).mean(axis=1))
    months = zip(last_years, earned.to_numpy(), strict=True)
    assert_allclose(slopes, [np.polyfit(x, y, 1)[0] for x, y in months])


@pytest.mark.parametrize("months", [[6], [3, 6, 9, 12], range(1, 13)])
def test_one_firms_other_reporting_dates_drop_no_firm(months):
    prices = stamped(walks(1, 301), "month-end")
    known = prices[prices.index.month == 12].drop(columns="F0")
    known = known.join(prices["F0"][prices.index.month.isin(months)], how="outer")
    assert (lq.sort_portfolios(prices, {"X": known}).firms["2011":].sum(axis=1) == 301).all()
    assert lq.fama_macbeth(returns_of(prices), {"X": known}).firms.tolist() == [301] * 60


def test_reports_on_each_firms_own_day_last_for_twelve_closes():
    prices, rng = stamped(DAILY, "15th"), np.random.default_rng(0)
    reports = DAILY.where(rng.random(DAILY.shape) < 1 / 250).dropna(how="all")
    first_close = prices.index.searchsorted(reports.index)
    latest = reports.groupby(first_close).last().reindex(range(72)).ffill(limit=11)
    found = lq.fama_macbeth(returns_of(prices), {"X": reports})
    expected = lq.fama_macbeth(returns_of(prices), {"X": latest.set_axis(prices.index)})
    assert_frame_equal(found.by_date, expected.by_date)


@pytest.mark.parametrize("step", [1, 12])
def test_a_masked_monthly_or_yearly_value_leaves_the_stock_out(step):
    prices = stamped(DAILY, "month-end")
    known = prices[::step].mask(np.random.default_rng(0).random(prices[::step].shape) < 0.2)
    groups = lq.sort_portfolios(prices, {"X": known}).groups["X"]
    assert ((groups[::step] > 0).to_numpy() == known.notna()[: len(groups[::step])]).all(axis=None)


@pytest.mark.parametrize("seed", range(20))
def test_no_input_dated_later_changes_a_result(seed):
    rng, names = np.random.default_rng(seed), list(STAMPS)
    own, cut = names[seed % len(names)], ENDS[rng.integers(20, 60)] - pd.Timedelta(days=seed)
    stamps = {"prices": own, "market": own} | {n: rng.choice(names) for n in ("X", "caps", "rate")}
    halted = rng.random((72, 60)) < 0.1
    # Whether a stock will trade again is the one thing that is read from later rows.
    halted[-1] = False
    hold, step = rng.choice([2, 12]), rng.choice([1, 3, 12])

    def results(future):
        given = {}
        for number, (name, how) in enumerate(stamps.items()):
            daily = walks(number)
            daily[cut < DAYS] = walks(future + number)
            given[name] = stamped(daily, how)
        prices, known = given["prices"].mask(halted), {"X": given["X"].iloc[::step]}
        sorts = lq.sort_portfolios(
            prices,
            known,
            market=given["market"].mean(axis=1),
            risk_free=given["rate"]["F0"] / 1e5,
            market_caps=given["caps"],
            hold=int(hold),
            check_units=False,
        )
        slopes = lq.fama_macbeth(returns_of(prices), known).by_date
        dates = lq.log_returns(given["prices"]).index
        tables = sorts.excess_returns, sorts.factors, sorts.stock_weights, slopes
        return pd.concat([table.reindex(dates) for table in tables], axis=1)

    before, after, past = results(100), results(200), STAMPS[own][0][1:] <= cut
    assert_frame_equal(before[past], after[past])
    assert before[past].notna().any().all()
    assert not before.equals(after)


@pytest.mark.parametrize("prices", STAMPS)
def test_the_market_covers_the_span_of_the_prices_or_is_refused(prices):
    table, level = stamped(DAILY, prices), DAILY.mean(axis=1)
    expected = returns_of(table.mean(axis=1))[12:]
    for market in level, level[level.diff() != 0], stamped(level, prices):
        assert_allclose(lq.sort_portfolios(table, market=market).factors["Market"], expected)
    for other in "1st", "15th", "last trading day", "month-end":
        market = stamped(level, other)
        if other == prices or not {other, prices} & {"1st", "15th"}:
            assert_allclose(lq.sort_portfolios(table, market=market).factors["Market"], expected)
        else:
            with pytest.raises(ValueError, match="different spans"):
                lq.sort_portfolios(table, market=market, check_units=False)


def test_renaming_joining_or_saving_the_tables_changes_nothing():
    prices = stamped(DAILY, "last trading day")
    prices.iloc[20:26, :5], prices.iloc[26:, :5] = np.nan, prices.iloc[26:, :5] / 10
    known = stamped(LAST_MONTH, "month-end")
    for change in (
        lambda table: table.rename(columns=str.lower),
        lambda table: pd.concat([table[:40], table[40:]]),
        lambda table: table.iloc[:, 30:].join(table.iloc[:, :30]),
        lambda table: pd.read_csv(io.StringIO(table.to_csv()), index_col=0),
    ):
        found = pd.concat(both(change(prices), change(known)))
        assert_allclose(found, pd.concat(both(prices, known)), atol=1e-12)
