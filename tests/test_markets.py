"""The markets that load by name, their crises, and studies made of frames."""

import shutil

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.datasets import download, needs
from lqlib.datasets.download import DataUnavailable, fetch
from lqlib.datasets.markets import MARKETS, market_files
from lqlib.datasets.simulated import daily_prices
from tools import choose

STOCKS = {
    "sweden": 922,
    "dow": 30,
    "us-2006": 460,
    "us-2015": 471,
    "hong-kong": 50,
    "us-industries": 10,
    "americas": 504,
    "japan": 284,
    "emerging": 418,
}


def market(name):
    if not (need := needs.markets([name])[name]):
        pytest.skip(need.lacking)
    return lq.load_study(name)


@pytest.mark.parametrize("name", MARKETS)
def test_a_market_has_its_stocks_and_they_follow_its_index(name):
    study = market(name)
    if study.has_daily:
        returns, index = study.daily.returns, study.daily.market
    else:
        returns, index = study.monthly.prices.pct_change(), study.monthly.market.pct_change()
    assert (study.name, study.kind, returns.shape[1]) == (name, "market", STOCKS[name])
    assert returns.mean(axis=1).corr(index) > (0.7 if name == "sweden" else 0.9)
    assert study.crises


def test_industries_earn_the_returns_on_file():
    daily = market("us-industries").daily
    row = pd.read_csv(fetch("markets/us-industries-daily.csv"), index_col=0).loc[19871019]
    np.testing.assert_allclose(100 * np.expm1(daily.returns.loc["1987-10-19"]), row)


def test_the_rule_finds_the_well_known_bear_markets():
    dated = {(f"{a:%F}", f"{b:%F}") for a, b in market("dow").crises.values()}
    assert {("1973-01-11", "1974-10-03"), ("1987-08-25", "1987-12-04")} <= dated


def test_a_bear_market_ends_at_the_low_before_a_large_rise():
    months = pd.date_range("2020-01", periods=11, freq="ME")
    level = pd.Series([90, 100, 81, 101, 75, 85, 70, 90, 95, 76, 80], months)
    assert list(lq.bear_markets(level).values()) == [(months[3], months[6]), (months[8], months[9])]
    assert lq.bear_markets(level, move=0.4) == {}
    with pytest.raises(ValueError, match="not returns"):
        lq.bear_markets(level.pct_change())


def test_a_missing_market_costs_the_european_book_nothing(european, tmp_path, monkeypatch, capsys):
    for name in download.european_files():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(fetch(name), tmp_path / name)
    monkeypatch.setenv("LQLIB_DATA", str(tmp_path))
    monkeypatch.setenv("LQLIB_STUDY", "european")
    assert choose.choose_study("european") == "european"
    assert "DJ_const.rda cannot be had" in capsys.readouterr().out
    assert not needs.markets(["dow"])["dow"]
    with pytest.raises(DataUnavailable, match="DJ_const"):
        lq.load_study("dow")
    with pytest.raises(SystemExit, match="DJ_const"):
        choose.choose_study("dow")


def test_a_host_out_of_reach_is_tried_once_for_all_markets(tmp_path, monkeypatch):
    tried = []

    def unreachable(source, path):
        tried.append(source.file)
        raise download.HostUnreachable("there is no connection")

    monkeypatch.delenv("LQLIB_DATA", raising=False)
    monkeypatch.setenv("LQLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(download, "_download", unreachable)
    found = needs.markets(MARKETS)
    assert list(found) == list(MARKETS)
    assert not any(found.values())
    assert len(tried) == 1


def test_every_pinned_file_is_used():
    used = {file for name in MARKETS for file in market_files(name)}
    assert used | set(download.european_files()) == set(download.sources())


@pytest.fixture(scope="module")
def frames():
    prices, index, _ = daily_prices(stocks=30, end=2009)
    return prices, index


def test_frames_give_the_study_that_their_files_give(frames, tmp_path):
    table = frames[0].assign(Index=frames[1])
    table.to_csv(tmp_path / "prices.csv", index_label="date")
    (tmp_path / "study.toml").write_text(
        'strict = true\n[daily]\nprices = "prices.csv"\nmarket = "Index"\nend = "2008"\n'
        '[monthly]\nrisk_free = { rate = 3, unit = "percent per year" }\n'
        '[crises]\nFall = ["2008-09", "2008-10"]\n'
    )
    read = lq.load_study(tmp_path / "study.toml")
    options = {"risk_free": 3, "risk_free_unit": "percent per year", "strict": True}
    made = lq.make_study(
        table, "Index", end="2008", crises={"Fall": ("2008-09", "2008-10")}, **options
    )
    assert (made.description, made.crises) == (read.description, read.crises)
    np.testing.assert_allclose(made.daily.returns, read.daily.returns, atol=1e-12)
    np.testing.assert_allclose(made.monthly.prices, read.monthly.prices)
    assert made.monthly.risk_free.equals(read.monthly.risk_free)
    assert made.daily.cleaning_summary() == read.daily.cleaning_summary()
    assert made.monthly.firms is made.large_survivors is None


def test_the_order_zone_and_hour_of_rows_change_nothing(frames):
    prices, index = frames
    closes = (prices.index + pd.Timedelta(hours=16)).tz_localize("America/New_York")
    other = lq.make_study(prices.set_axis(closes)[::-1], index)
    assert other.daily.returns.equals(lq.make_study(prices, index).daily.returns)


def test_monthly_frames_keep_their_further_tables(simulated):
    panel = simulated.monthly
    made = lq.make_study(
        panel.prices.to_period("M"),
        panel.market,
        risk_free=panel.risk_free,
        risk_free_unit="decimal per month",
        market_caps=panel.market_caps,
        controls=100 * panel.controls,
        controls_unit="percent",
    )
    assert not made.has_daily
    for member in ("prices", "market", "risk_free", "market_caps", "controls"):
        np.testing.assert_allclose(getattr(made.monthly, member), getattr(panel, member))


def test_first_of_month_stamps_need_explaining(simulated):
    panel = simulated.monthly
    prices = panel.prices.shift(1, freq="D")
    with pytest.raises(ValueError, match='stamps="day"'):
        lq.make_study(prices, panel.market)
    made = lq.make_study(prices, panel.market, stamps="day").monthly
    np.testing.assert_allclose(made.prices, panel.prices)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda p, m: {"prices": lq.log_returns(p)}, "For returns, set"),
        (lambda p, m: {"prices": p.to_numpy()}, "prices needs dates"),
        (lambda p, m: {"market": "S1"}, "no column 'S1'"),
        (lambda p, m: {"market": p[["S01", "S02"]]}, "one series"),
        (lambda p, m: {"market": m.shift(20 * 365, freq="D")}, "too few common dates"),
        (lambda p, m: {"risk_free": 0.02}, "risk_free_unit must be"),
        (lambda p, m: {"start": "March"}, "start must be a date"),
        (lambda p, m: {"start": "2009", "end": "2007"}, "between start and end"),
    ],
)
def test_bad_frames_name_their_cause(frames, change, cause):
    with pytest.raises(ValueError, match=cause):
        lq.make_study(**{"prices": frames[0], "market": frames[1]} | change(*frames))
