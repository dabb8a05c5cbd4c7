import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.datasets.download import fetch
from lqlib.datasets.simulated import daily_prices


def test_the_environment_names_the_default_study(monkeypatch):
    monkeypatch.delenv("LQLIB_STUDY", raising=False)
    assert lq.load_study().kind == "european"
    monkeypatch.setenv("LQLIB_STUDY", "simulated")
    assert lq.load_study().kind == "simulated"
    assert lq.load_study("european").kind == "european"


def test_a_misspelt_study_is_named():
    with pytest.raises(ValueError, match="Did you mean 'european'"):
        lq.load_study("Europe")
    with pytest.raises(FileNotFoundError, match=r"absent\.toml"):
        lq.load_study("absent.toml")


def test_exactly_the_planted_faults_are_repaired(simulated):
    planted = daily_prices()[2].query("kind != 'crash'")
    # One split falls in a crisis, where it could be news.
    changes = simulated.daily.changes.query("applied or rule == 'possible split'")
    changes = changes.replace({"rule": {"possible split": "split"}})
    assert set(planted.itertuples(index=False)) <= set(
        changes[["date", "asset", "rule"]].itertuples(index=False)
    )
    assert set(changes["asset"]) == set(planted["asset"])


def test_simulated_betas_are_the_stated_ones(simulated):
    errors = lq.beta(simulated.daily.returns, simulated.daily.market, method="ls")
    errors -= simulated.truth.betas
    assert errors.abs().max() < 0.1
    assert abs(errors.mean()) < 0.01


def test_simulated_crises_are_more_volatile(simulated):
    market = simulated.extra_panels["members"].market
    crises = [market.loc[start:end] for start, end in simulated.crises.values()]
    calm = market.drop(pd.concat(crises).index)
    assert min(crisis.std() for crisis in crises) > 1.3 * calm.std()


def test_simulated_firms_obey_the_capm(simulated):
    panel = simulated.monthly_history
    excess = panel.returns.sub(panel.risk_free, axis=0).mean(axis=1).iloc[1:]
    market = (panel.market.pct_change() - panel.risk_free).iloc[1:]
    slope, alpha = np.polyfit(market, excess, 1)
    assert abs(alpha) < 0.001
    assert slope == pytest.approx(1, abs=0.05)
    assert abs(market.mean() - simulated.truth.premia["Market"]) < 3 * market.sem()


def test_the_order_of_loading_changes_no_draw(simulated):
    other = lq.load_study("simulated")
    assert other.monthly.prices.equals(simulated.monthly.prices)
    assert other.daily.returns.equals(simulated.daily.returns)


def test_european_samples(european):
    assert european.daily.returns.shape[1] == 148
    assert european.daily.returns.index.year[[0, -1]].tolist() == [2001, 2015]
    assert european.extra_panels["members"].returns.shape[1] == 771
    assert european.large_survivors.monthly.prices.shape == (122, 429)
    assert european.monthly.controls.notna().all(axis=None)
    assert european.monthly.risk_free.notna().all()


@pytest.mark.parametrize(
    ("panel", "stock", "start", "end"),
    [
        ("daily", "ISP.MI", "2003-04-22", "2003-04-22"),
        ("daily", "BARC.L", "2002-04-29", "2002-04-29"),
        ("daily", "ITX.MC", "2014-07", "2014-07"),
        ("members", "INCH LN", "2006", "2006"),
    ],
)
def test_known_faults_are_repaired(european, panel, stock, start, end):
    panel = european.extra_panels.get(panel, european.daily)
    assert panel.raw_returns.loc[start:end, stock].abs().max() > 1.5
    assert not (panel.returns.loc[start:end, stock].abs() > 0.1).any()


def test_a_frozen_series_is_removed_with_the_jump_that_ends_it(european):
    members = european.extra_panels["members"]
    assert members.returns.loc[:"2008-01-02", "CNE LN"].isna().all()
    assert members.returns["CNE LN"].abs().max() < 0.2


@pytest.mark.parametrize(
    ("panel", "stocks", "month"),
    [
        ("daily", ["RBS.L", "LLOY.L", "BARC.L"], "2009-01"),
        ("daily", ["ARM.L"], "2002-10"),
        ("members", ["VOW GY"], "2008-10"),
        ("members", ["NWG LN", "BARC LN", "AIBG ID"], "2009-01"),
        ("members", ["PNDORA DC"], "2011-08"),
        ("members", ["WLN FP", "ALO FP"], "2023-10"),
    ],
)
def test_real_crashes_stay(european, panel, stocks, month):
    panel = european.extra_panels.get(panel, european.daily)
    raw = panel.raw_returns.loc[month, stocks]
    assert (raw.abs().max() > 0.35).all()
    pd.testing.assert_frame_equal(panel.with_doubts().returns.loc[month, stocks], raw)


def test_conversion_agrees_with_the_converter_itself(european):
    from currency_converter import CurrencyConverter

    convert = CurrencyConverter().convert
    before, day = pd.Timestamp("2015-01-14"), pd.Timestamp("2015-01-15")
    euros, local = (s.extra_panels["members"].returns for s in (european, european.unconverted))
    gains = (euros - local).loc[day].dropna()
    for suffix, code in {"LN": "GBP", "SE": "CHF", "SS": "SEK", "NO": "NOK", "GY": "EUR"}.items():
        expected = np.log(convert(1, code, date=day) / convert(1, code, date=before))
        assert gains[gains.index.str.endswith(suffix)].median() == pytest.approx(expected)
    end = pd.Timestamp("2015-06-30")
    large = european.large_survivors
    rate = large.monthly.prices.loc[end] / large.unconverted.monthly.prices.loc[end]
    assert np.allclose(rate, convert(1, "USD", date=end))


def test_a_month_earns_the_yield_of_the_month_before(european):
    quotes = pd.read_csv(fetch("german-2y-yield.csv"), index_col="Date")["Price"]
    assert european.monthly.risk_free["2008-10-31"] == pytest.approx(quotes["09/30/2008"] / 1200)
