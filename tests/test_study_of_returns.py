"""Studies of returns, of weekly prices, and with the firms' own market."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lqlib as lq
from tests.studies import made_up_prices

DAYS = pd.bdate_range("2014-12-31", "2018-12-31").drop("2015-01-01")
PRICES, INDEX = made_up_prices(np.random.default_rng(0), DAYS, list("ABCDEF"))
# A level that repeats would mark a holiday.
INDEX += np.linspace(0, 1, len(DAYS))


def simple(levels):
    return (levels / levels.shift() - 1).iloc[1:]


def every(step):
    return [levels.resample(step).last().dropna() for levels in (PRICES, INDEX)]


def same(found, expected):
    assert list(found.index) == list(expected.index)
    assert_allclose(found, expected, atol=1e-12)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("step", ["B", "W-FRI", "ME", "BME"])
@pytest.mark.parametrize("as_returns", ["stocks", "market", "both"])
def test_returns_give_the_study_of_their_prices_with_the_first_return_too(step, as_returns):
    prices, index = given = every(step)
    prices.iloc[:14, 0] = prices.iloc[-9:, 1] = np.nan
    options = {}
    if as_returns != "market":
        given[0], options["returns"] = 100 * simple(prices), "percent"
    if as_returns != "stocks":
        given[1], options["market_returns"] = simple(index), "decimal"
    found, expected = lq.make_study(*given, **options), lq.make_study(prices, index)
    same(found.monthly.returns, expected.monthly.returns)
    same(simple(found.monthly.market), simple(expected.monthly.market))
    for name in {"B": ["daily"], "W-FRI": ["weekly"]}.get(step, []):
        same(getattr(found, name).returns, lq.log_returns(prices))
        same(getattr(found, name).market, lq.log_returns(index))


def test_the_first_return_starts_where_the_market_last_closed():
    prices, index = (levels.drop("2015-01-05").loc["2015-01-02":] for levels in (PRICES, INDEX))
    same(
        lq.make_study(simple(prices), index, returns="decimal").daily.market, lq.log_returns(index)
    )
    prices = every("ME")[0].loc["2015-03":]
    monthly = lq.make_study(simple(prices), INDEX, returns="decimal").monthly
    assert monthly.market.iloc[0] == INDEX["2015-03-31"]


@pytest.mark.parametrize("gap", [np.nan, -99.99])
def test_a_gap_is_no_zero_and_minus_a_hundred_percent_is_a_total_loss(gap):
    prices, index = every("ME")
    returns = 100 * simple(prices)
    expected = returns / 100
    returns.iloc[10, 0], expected.iloc[10, 0] = gap, np.nan
    returns.iloc[20:, 1], expected.iloc[20:, 1] = 0, np.nan
    returns.iloc[20, 1], expected.iloc[20, 1] = -100, -1
    same(lq.make_study(returns, index, returns="percent").monthly.returns[1:], expected)


def test_no_stock_is_paired_with_the_market_across_a_gap_in_its_returns():
    table = simple(PRICES.join(INDEX))
    table.iloc[100, -1] = np.nan
    daily = lq.make_study(table, "SXXP", returns="decimal").daily
    same(daily.market.dropna(), lq.log_returns(INDEX).drop(table.index[100:102]))
    assert "SXXP" not in daily.returns


@pytest.mark.parametrize(
    ("step", "gap"),
    [("B", np.nan), ("B", "no row"), ("W-FRI", np.nan), ("ME", np.nan), ("ME", -99.99)],
)
def test_a_month_in_which_the_market_lacks_a_daily_return_has_none(step, gap):
    prices, index = (levels.loc[:"2018-11"] for levels in every(step))
    returns, day = 100 * simple(INDEX), pd.Timestamp("2016-06-15")
    returns = returns.drop(day) if gap == "no row" else returns.mask(returns.index == day, gap)
    study = lq.make_study(prices, returns, market_returns="percent")
    found, true = simple(study.monthly.market), simple(lq.make_study(prices, index).monthly.market)
    assert list(found.index[found.isna()].strftime("%Y-%m")) == ["2016-06", "2016-07"]
    assert_allclose(found.dropna(), true[found.notna()], atol=1e-12)
    assert "no close in '2016-06'" in study.description
    if study.weekly:
        assert study.weekly.market.isna().loc[lambda gaps: gaps].index.day.tolist() == [17]


def test_a_holiday_is_no_gap_in_the_markets_returns():
    holidays = DAYS[40::40]
    prices = PRICES.drop(holidays).reindex(DAYS).ffill()
    returns = simple(INDEX.drop(holidays)).reindex(DAYS)
    study = lq.make_study(prices, returns, market_returns="decimal")
    same(study.daily.market, lq.log_returns(INDEX.drop(holidays)))
    assert study.monthly.market.notna().all()


def test_an_empty_column_is_not_taken_for_the_firms_own_market():
    with pytest.raises(ValueError, match="market holds nothing but gaps"):
        lq.make_study(PRICES.assign(SXXP=np.nan), "SXXP")


@pytest.mark.parametrize(
    ("table", "unit", "message"),
    [
        (100 * simple(PRICES), "decimal", 'below −100%. For percent, set returns="percent"'),
        (simple(PRICES), "percent", 'too little for percent. Set returns="decimal"'),
        (simple(PRICES), None, 'For returns, set returns="percent" or'),
        (simple(PRICES) + 1, "decimal", "never negative"),
        (PRICES, "percent", "never negative"),
        (simple(PRICES), "log", "returns must be 'percent' or 'decimal'"),
    ],
)
def test_the_wrong_unit_is_refused(table, unit, message):
    with pytest.raises(ValueError, match=message):
        lq.make_study(table, INDEX, returns=unit)


@pytest.mark.parametrize("seed", range(3))
def test_the_own_market_weighs_by_the_values_known_before_each_return(seed):
    rng, returns = np.random.default_rng(seed), simple(every("ME")[0])
    caps = pd.DataFrame(rng.lognormal(size=returns.shape), returns.index, returns.columns)
    returns.iloc[:7, 0] = returns.iloc[30, 1] = returns.iloc[21:, 2] = np.nan
    returns.iloc[20, 2] = -1
    equal, value = (
        simple(lq.make_study(returns, None, returns="decimal", market_caps=given).monthly.market)
        for given in (None, caps)
    )
    same(equal, returns.mean(axis=1))
    weights = caps.shift().where(returns.notna())
    same(value, ((weights * returns).sum(axis=1) / weights.sum(axis=1))[1:])


def test_the_own_daily_market_holds_shares_and_ignores_a_bad_tick():
    shares, faulty = np.arange(1, 7), PRICES.copy()
    faulty.iloc[500, 0] *= 100
    caps = (PRICES * shares).resample("ME").last()
    study = lq.make_study(faulty, None, market_caps=caps)
    wealth = np.log(PRICES @ shares).diff()[1:]
    assert_allclose(study.daily.market.drop(DAYS[500:502]), wealth.drop(DAYS[500:502]), atol=1e-12)
    assert study.daily.market.abs().max() < 0.1
    equal = lq.make_study(PRICES, None).monthly
    same(simple(equal.market), equal.returns[1:].mean(axis=1))


def test_weekly_prices_stamped_on_monday_meet_a_daily_market_on_friday():
    prices, index = every("W-FRI")
    weekly = lq.make_study(prices.shift(-4, freq="D"), INDEX).weekly
    same(weekly.returns, lq.log_returns(prices))
    same(weekly.market, lq.log_returns(index))
    assert lq.make_study(prices, every("ME")[1]).weekly is None


def test_the_own_market_follows_first_of_month_stamps():
    prices = every("ME")[0]
    prices = prices.set_axis(prices.index - pd.offsets.MonthBegin())
    study = lq.make_study(prices, None)
    same(simple(study.monthly.market), simple(prices).mean(axis=1))
    assert "first of a month is counted in that month" in study.description


def test_a_study_file_has_keys_for_returns_and_the_own_market():
    caps = every("ME")[0] * np.arange(1, 7)
    simple(PRICES).map("{:.10%}".format).to_csv("r.csv")
    simple(INDEX).to_csv("m.csv")
    caps.to_csv("caps.csv")

    def load(text):
        Path("s.toml").write_text(f'[daily]\nprices = "r.csv"\nreturns = "percent"\n{text}')
        return lq.load_study("s.toml")

    daily = load('market = "m.csv"\nmarket_returns = "decimal"').daily
    same(daily.returns, lq.log_returns(PRICES))
    same(daily.market, lq.log_returns(INDEX))
    own = load('own_market = true\n[monthly]\nmarket_caps = "caps.csv"')
    wealth = PRICES @ np.arange(1, 7)
    same(own.daily.market, lq.log_returns(wealth))
    assert_allclose(simple(own.monthly.market), simple(caps.sum(axis=1)))
    for text, message in {
        'market = "m.csv"\nown_market = true': "Keep one",
        'market = "m.csv"': 'set market_returns = "percent" or',
        'own_market = true\n[monthly]\nreturns = "decimal"': "section that names the prices",
    }.items():
        with pytest.raises(ValueError, match=message):
            load(text)


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        (
            "Date;A;B\n31.01.2024;1,5 %;-2%\n29.02.2024;;0,25%",
            "percent",
            [[1.5, -2], [np.nan, 0.25]],
        ),
        (
            "Title\n\n,A,B\n202401,  1.50, -99.99\n202402, -2, 3",
            "percent",
            [[1.5, np.nan], [-2, 3]],
        ),
        (
            "PERMNO,date,COMNAM,DLRET,RET,RETX\n1,20240131,X,,C,C\n1,20240229,X,-0.5,0.2,0.1\n"
            "2,20240131,Y,,0.1,0.1\n2,20240229,Y,S,-99,-99",
            "decimal",
            [[np.nan, 0.1], [-0.4, np.nan]],
        ),
        ("PERMNO,date,PRC,RET\n1,20240131,9,0.1\n1,20240229,-8,0.2", "decimal", [[0.1], [0.2]]),
    ],
)
def test_files_of_returns_read_as_people_save_them(text, unit, expected):
    Path("r.csv").write_text(text + "\n")
    assert_allclose(lq.read_prices("r.csv", returns=unit), expected)


def test_percent_signs_among_prices_ask_for_the_option():
    Path("r.csv").write_text("Date,A\n2024-01-31,1.5%\n2024-02-29,2%\n")
    with pytest.raises(ValueError, match='set returns="percent"'):
        lq.read_prices("r.csv")
