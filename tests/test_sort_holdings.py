"""Buy-and-hold weights, losses at delisting, sets of groups, and the standard table."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from matplotlib.figure import Figure
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy import stats

import lqlib as lq
from lqlib.replication.paper_b.factors import experiment
from lqlib.replication.paper_b.sorts import advice_return
from tests.test_sort_losses import NAN, low_half
from tests.test_sorts import make_prices


def literal_advice(prices):
    """The advice bought and held, from the value of each side's shares.

    Also the years whose sort found a stock halted, which this version would sell.
    """
    earned, value, halted = [], prices.ffill(limit_area="inside"), []
    for year in np.unique(prices.index.year)[1:]:
        past = prices.loc[str(year - 1)]
        if (past.iloc[-1].isna() & value.loc[past.index[-1]].notna()).any():
            halted.append(year)
        past = past.loc[:, past.notna().all() & (past.std() > 1e-12 * past.mean())]
        cv, skew = stats.variation(past), stats.skew(past)
        long = (cv <= np.median(cv)) & (skew < np.quantile(skew, 0.3))
        short = (cv > np.median(cv)) & (skew > np.quantile(skew, 0.7))
        sides = []
        for side in long, short:
            shares = value.loc[past.index[-1] : f"{year}-12-31", past.columns[side]]
            shares = shares / shares.iloc[0]
            sides.append(shares.sum(axis=1)[1:] / shares.shift()[shares.notna()].sum(axis=1)[1:])
        earned.append(sides[0] - sides[1])
    return pd.concat(earned), halted


def test_the_advice_bought_and_held_is_a_literal_version_when_firms_list_halt_and_die():
    prices = make_prices(ragged=True)
    prices = prices.fillna(prices.ffill(limit_area="inside")[prices.index.month == 12])
    expected, halted = literal_advice(prices)
    found = advice_return(lq.sort_portfolios(prices, weights="buy-and-hold"))
    assert not halted
    assert_allclose(found, expected, atol=1e-14)


def test_the_european_advice_is_a_literal_version(european):
    expected, _ = literal_advice(european.monthly.prices)
    sorts = experiment(european.monthly, returns="simple", weights="buy-and-hold", filters=False)
    found = advice_return(sorts)
    assert (found - expected).abs().median() < 1e-12
    assert found.mean() == pytest.approx(expected.mean(), abs=1e-4)


def test_buy_and_hold_earns_the_mean_of_its_stocks_growth():
    prices = make_prices(months=13)
    prices.iloc[3:8, :9], prices.iloc[6:, 9:14] = NAN, 0
    low = prices.iloc[0] < prices.iloc[0].median()
    sorts = lq.sort_portfolios(prices, {"X": prices[:1]}, 2, weights="buy-and-hold")
    growth = prices.iloc[-1] / prices.iloc[0]
    assert (1 + sorts.portfolios["1"]).prod() == pytest.approx(growth[low].mean())
    assert (1 + sorts.portfolio({})).prod() == pytest.approx(growth.mean())


def test_buy_and_hold_restores_equal_weights_at_a_sort_but_cannot_trade_a_halted_stock():
    options = {"sorts": (0, 2), "weights": "buy-and-hold"}
    assert low_half([1, 3, 6, 3], **options) == pytest.approx([1, 0.75, -0.25])
    # The second sort brings in a third stock, so the halted one holds three parts in five.
    assert low_half([1, 3, NAN, 6], **options) == pytest.approx([1, 0, 0.6])


@pytest.mark.parametrize("loss", [None, 0.3])
@pytest.mark.parametrize("last", ["2011-12-31", "2012-01-31", "2012-06-30"])
def test_a_later_death_or_later_data_changes_no_earlier_holding_or_return(last, loss):
    prices = make_prices(ragged=True)
    changed, rng = prices.copy(), np.random.default_rng(0)
    # A firm with no price on the last date is halted or delisted, which its owners know by then.
    for firm in prices.columns[prices.loc[last].notna()]:
        later = prices.loc[prices.index > last, firm] * rng.lognormal()
        later.iloc[rng.integers(20) :] = rng.choice([NAN, 0, 7])
        changed.loc[later.index, firm] = later
    before, after = (
        lq.sort_portfolios(p, weights="buy-and-hold", delisting_loss=loss)
        for p in (prices, changed)
    )
    for table in "stock_weights", "portfolios", "factors":
        assert_frame_equal(getattr(before, table)[:last], getattr(after, table)[:last])
    assert advice_return(before)[:last].equals(advice_return(after)[:last])
    assert not np.allclose(before.factors, after.factors)


@pytest.mark.parametrize(
    ("path", "loss", "expected"),
    [
        ([10, 10, NAN, NAN], 0.3, [0, -0.15, 0]),
        ([10, 10, NAN, NAN], 1, [0, -0.5, 0]),
        ([10, 10, NAN, NAN], {"A": 0.5}, [0, -0.25, 0]),
        ([10, 10, NAN, NAN], pd.Series({"B": 0.5}), [0, 0, 0]),
        ([10, NAN, 10, 10], 0.3, [0, 0, 0]),
        ([10, NAN, 0, NAN], 0.3, [0, -0.5, 0]),
    ],
)
def test_a_delisting_loss_is_booked_once_and_only_at_a_delisting(path, loss, expected):
    assert low_half(path, delisting_loss=loss) == pytest.approx(expected)


def test_the_end_of_a_source_file_is_no_delisting():
    prices = make_prices()
    prices.iloc[30:, :25] = NAN
    plain = lq.sort_portfolios(prices).portfolios
    assert_frame_equal(lq.sort_portfolios(prices, delisting_loss=0.3).portfolios, plain)
    named = lq.sort_portfolios(prices, delisting_loss={"F0": 0.3})
    assert named.stock_returns.loc[prices.index[30], "F0"] == pytest.approx(-0.3)


@pytest.mark.parametrize("kind", ["simple", "log"])
def test_a_set_of_groups_earns_the_mean_of_its_stocks(kind):
    sorts = lq.sort_portfolios(make_prices(), returns=kind)
    chosen = (sorts.groups["CV"] == 2) & (sorts.groups["Skew"] != 2)
    found = sorts.portfolio({"CV": "high", "Skew": ["low", 3]})
    assert_allclose(found, sorts.stock_returns[chosen].mean(axis=1), atol=1e-15)
    for groups in {"CV": 3}, {"CV": 0}, {"CV": "top"}, {"CV": []}:
        with pytest.raises(ValueError, match="are 1 to 2"):
            sorts.portfolio(groups)


def test_the_summary_is_statsmodels_and_the_plot_shows_it():
    prices = make_prices()
    sorts = lq.sort_portfolios(
        prices, {"$X$": prices}, 3, market=prices.mean(axis=1), risk_free=0.002
    )
    table, market = sorts.summary().loc["$X$"], sm.add_constant(sorts.factors["Market"])
    series = sorts.excess_returns.assign(**{"high - low": sorts.factors["$X$"]})
    assert list(table.index) == list(series)
    for name, returns in series.items():
        fit = sm.OLS(returns, market).fit(cov_type="HAC", cov_kwds={"maxlags": 3})
        expected = [returns.mean(), *fit.params, fit.tvalues["const"]]
        assert_allclose(table.loc[name, ["estimate", "alpha", "beta", "alpha_t"]], expected)
    assert table["firms"][:3].sum() == 80
    points = sorts.plot(Figure().subplots()).collections[1].get_offsets()
    assert_allclose(points[:, 0], 100 * table["estimate"])
    assert "alpha" not in lq.sort_portfolios(prices).summary()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"weights": "drift"}, "'buy-and-hold'"),
        ({"weights": "value"}, "needs market_caps"),
        ({"weights": "buy-and-hold", "market_caps": make_prices()}, "uses no market_caps"),
        ({"delisting_loss": -0.3}, "between 0 and 1"),
        ({"delisting_loss": 30}, "between 0 and 1"),
        ({"delisting_loss": "all"}, "must be a number"),
        ({"delisting_loss": {"G1": 0.3}}, "'G1'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        lq.sort_portfolios(make_prices(), **options)
