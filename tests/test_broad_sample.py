"""The broad monthly sample against its raw files, and its screens on made-up levels."""

import numpy as np
import pandas as pd
import pytest
from currency_converter import CurrencyConverter

from lqlib.datasets.download import fetch
from lqlib.datasets.screens import screen

NAN = np.nan


@pytest.fixture(scope="module")
def panel(european):
    return european.monthly_history


@pytest.fixture(scope="module")
def euros():
    convert = CurrencyConverter().convert
    return lambda amount, code, day: convert(amount, code, date=pd.Timestamp(day))


def raw(name, **options):
    return pd.read_csv(fetch(name), **({"index_col": 0} | options))


def test_norway_is_converted_on_the_first_and_closes_the_month_before(european, panel, euros):
    level = raw("countries/norway-total-return.csv").at["01/10/2008", "TELENOR - TOT RETURN IND"]
    cap = raw("countries/norway-market-value-eur.csv").at["01/10/2008", "TELENOR - MARKET VALUE"]
    cell = "2008-09-30", "TELENOR (Norway)"
    assert panel.prices.loc[cell] == pytest.approx(euros(level, "NOK", "2008-10-01"))
    assert panel.market_caps.loc[cell] == cap
    assert european.unconverted.monthly.prices.loc[cell] == level


def test_swiss_market_value_is_shares_times_the_unadjusted_price(panel, euros):
    level, quote, thousands = (
        raw(f"countries/switzerland-{name}.txt", sep="\t").at["01.04.2008", "NESN"]
        for name in ("adjusted-price", "unadjusted-price", "shares")
    )
    cell, rate = ("2008-03-31", "NESN (Switzerland)"), euros(1, "CHF", "2008-04-01")
    assert quote > 5 * level
    assert panel.prices.loc[cell] == pytest.approx(level * rate)
    assert panel.market_caps.loc[cell] == pytest.approx(quote * thousands / 1000 * rate)


def test_a_large_firm_goes_from_dollars_to_euros_and_to_pounds(european, panel, euros):
    level = raw("monthly/total-return-usd.csv", index_col="NAME").at["BP", "2010-06-30 00:00:00"]
    cell = "2010-06-30", "BP (United Kingdom)"
    assert panel.prices.loc[cell] == pytest.approx(euros(level, "USD", cell[0]))
    pounds = european.unconverted.monthly.prices.loc[cell]
    assert euros(pounds, "GBP", cell[0]) == pytest.approx(panel.prices.loc[cell])


def test_swedish_firms_weighted_by_value_earn_the_swedish_market(european):
    """The Swedish files have no dates, so an independent index has to confirm ours."""
    local = european.unconverted.monthly_history.between("2003", "2013")
    swedish = local.firms.index[local.firms["country"] == "Sweden"]
    returns, caps = (
        local.prices[swedish].pct_change(fill_method=None),
        local.market_caps[swedish].shift(),
    )
    ours = (returns * caps).sum(axis=1) / caps.where(returns.notna()).sum(axis=1)
    daily = raw("countries/sweden-factors-daily.csv")["RM_daily"]
    daily.index = pd.to_datetime(daily.index, format="%d%b%Y")
    assert ours.corr((1 + daily).resample("ME").prod()) > 0.95
    moves = np.log(local.market_caps[swedish]).diff()
    assert moves.corrwith(np.log(local.prices[swedish]).diff()).median() > 0.85


def test_the_market_is_frenchs_total_return_in_euros(panel, euros):
    row = raw("french/europe-5-factors.csv", skiprows=6, nrows=300).loc[200810]
    dollar = euros(1, "USD", "2008-10-31") / euros(1, "USD", "2008-09-30")
    expected = (1 + (row["Mkt-RF"] + row["RF"]) / 100) * dollar
    assert panel.market["2008-10-31"] / panel.market["2008-09-30"] == pytest.approx(expected)
    assert 0.02 < 12 * np.log(panel.market / panel.price_index).diff().mean() < 0.04


def test_a_death_ends_the_prices_and_the_end_of_a_file_is_none(panel):
    last = panel.prices.apply(pd.Series.last_valid_index)
    levels = raw("countries/belgium-total-return.csv").filter(like="OMEGA PHARMA DEAD").squeeze()
    final = pd.to_datetime(levels.index[levels.diff().abs() > 0][-1], dayfirst=True)
    firm = "OMEGA PHARMA (Belgium)"
    assert last[firm] == panel.firms.at[firm, "died"] == final - pd.Timedelta(days=1)
    assert not (last > panel.firms["died"]).any()
    ending = panel.firms[last == panel.firms["file_ends"]]
    assert (ending["country"] == "Sweden").sum() > 500
    assert ending["died"].isna().all()


def test_no_firm_is_there_twice(panel):
    assert panel.prices.columns.is_unique
    large = set(panel.firms.loc[panel.firms["large"], "country"])
    assert not large & {"Sweden", "Norway", "Belgium", "Switzerland"}
    returns = panel.prices.pct_change(fill_method=None).clip(-0.3, 0.3)
    moves, present = returns.fillna(0).to_numpy(), returns.notna().to_numpy(float)
    squares = (moves**2).T @ present
    likeness = moves.T @ moves / np.sqrt(squares * squares.T + 1e-12)
    # Christian Dior and LVMH, two firms of which one owns the other, reach 0.95.
    assert np.triu(likeness * (present.T @ present >= 24), 1).max() < 0.97


def test_the_counts_of_series_add_up(panel):
    series = panel.screens.loc["Series"]
    removed = series.drop(["On file", "Kept"]).sum()
    assert (series.loc["On file"] - removed).equals(series.loc["Kept"])


def screened(levels):
    return screen(pd.DataFrame(levels, pd.date_range("2010-01", periods=len(levels), freq="ME")))


@pytest.mark.parametrize(
    ("levels", "expected", "dead"),
    [
        ([5, 6, 2, 2, 2, 2], [5, 6, 2, NAN, NAN, NAN], True),
        ([5, 6, 6, 7, 7, 7], [5, 6, 6, 7, 7, 7], False),
        ([5, 25, 6, 7, 8, 9], [5, NAN, 6, 7, 8, 9], False),
        ([5, 1, 6, 7, 8, 9], [5, NAN, 6, 7, 8, 9], False),
        ([5, 25, 26, 27, 28, 29], [5, 25, 26, 27, 28, 29], False),
        ([5, 0.05, 0.06, 0.2, 0.3, 0.4], [5, 0.05, NAN, NAN, NAN, NAN], False),
        ([4, 5, 500, 600, 700, 800], [4, 5, 5, 6, 7, 8], False),
        ([4, 5, 100, 120, 140, 160], [4, 5, 100, 120, 140, 160], False),
    ],
)
def test_each_screen(levels, expected, dead):
    result = screened(np.array(levels, float))
    np.testing.assert_allclose(result.levels[0], expected)
    assert result.died.notna().item() == dead


def test_what_follows_the_next_month_changes_no_screened_price():
    rng = np.random.default_rng(0)
    levels = np.exp(0.5 * rng.standard_t(2, (60, 200)).clip(-9, 9).cumsum(axis=0)) * 20
    other = levels.copy()
    other[40:, :100] = other[39, :100]
    other[40:, 100:] *= rng.lognormal(0, 3, (20, 100))
    first, second = screened(levels), screened(other)
    assert all(at.iloc[:39].any(axis=None) for at in list(first.hits.values())[1:])
    pd.testing.assert_frame_equal(first.levels.iloc[:39], second.levels.iloc[:39])


def test_the_simulated_study_has_deaths_and_large_survivors(simulated):
    panel = simulated.monthly_history
    died = panel.firms["died"].dropna()
    assert len(died) == 15
    assert (panel.prices[died.index].apply(pd.Series.last_valid_index) == died).all()
    survivors = simulated.large_survivors.monthly_history.prices
    assert list(survivors) == list(panel.firms.index[panel.firms["large"]])
    assert survivors.notna().all(axis=None)


def test_a_tick_after_a_firm_has_left_is_no_repair():
    assert screened([5, 0.05, 0.06, 0.6, 0.07, 0.08]).changes.empty
