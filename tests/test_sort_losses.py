"""A sorted portfolio bears every loss of its stocks, once."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

import lqlib as lq
from lqlib.inputs import NotEnoughData
from tests.test_sorts import make_prices

NAN = np.nan


def low_half(path, sorts=(0,), flipped=(), **options):
    """Returns of a portfolio of two stocks: one follows ``path``, and the other stays at 1."""
    dates = pd.date_range("2020-01-31", periods=len(path), freq="ME")
    prices = pd.DataFrame({"A": path, "B": 1.0, "C": 1.0, "D": 1.0}, dates)
    ranks = [[4, 3, 2, 1] if row in flipped else [1, 2, 3, 4] for row in sorts]
    known = pd.DataFrame(ranks, dates[list(sorts)], prices.columns)
    return lq.sort_portfolios(prices, {"X": known}, 2, **options).portfolios["1"].tolist()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ([10, NAN, 1, 1], [0, -0.45, 0]),
        ([10, 0, 1, 1], [0, -0.45, 0]),
        ([10, 0, 0, 0], [-0.5, 0, 0]),
        ([10, 0, NAN, NAN], [-0.5, 0, 0]),
        ([10, NAN, NAN, 0], [0, 0, -0.5]),
        ([10, 0.3, NAN, NAN], [-0.485, 0, 0]),
    ],
)
def test_halts_zeros_and_last_prints(path, expected):
    assert low_half(path) == pytest.approx(expected)


def test_a_halted_stock_stays_across_a_sort_and_is_sold_when_it_can_be():
    found = low_half([10, NAN, NAN, 1, 5], sorts=(0, 1), flipped=(1,))
    assert found == pytest.approx([0, 0, -0.3, 0])


@pytest.mark.parametrize(
    "path",
    [[10, NAN, NAN, NAN, 1, 1], [10, NAN, NAN, 1, 1, 1], [10, NAN, NAN, 1, NAN, NAN]],
    ids=["back later", "back in the pause", "back and gone in the pause"],
)
def test_a_halt_that_outlasts_the_portfolio_is_booked_in_the_next_month_held(path):
    # The second sort finds one other stock for the low half if A has a price, and two if not.
    share = 1 / 3 if np.isnan(path[3]) else 1 / 2
    assert_allclose(low_half(path, sorts=(0, 3), hold=2), [0, 0, NAN, -0.9 * share, 0])


def test_no_price_after_the_last_month_held_is_booked_in_it():
    assert low_half([10, NAN, NAN, NAN, 1], hold=2) == [0, 0]


def test_in_logs_a_total_loss_costs_the_stocks_share_of_the_portfolio():
    assert low_half([10, 0, 0], returns="log") == pytest.approx([np.log(0.5), 0])
    prices = make_prices(2, 3)
    prices.iloc[2, 0] = 0
    with pytest.raises(NotEnoughData, match="returns='simple'"):
        lq.sort_portfolios(prices, {"X": prices[:1]}, 2, returns="log")


@pytest.mark.parametrize("blank", [False, True])
def test_a_month_without_prices_joins_the_next(blank):
    prices, may = make_prices(), pd.Timestamp("2011-05-31")
    level, known = prices.mean(axis=1), {"X": prices.iloc[[11]]}
    holed = prices.drop(may).reindex(prices.index) if blank else prices.drop(may)
    sorts = lq.sort_portfolios(holed, known, 2, market=level, risk_free=0.002)
    low, safe = prices.iloc[11] < prices.iloc[11].median(), 1.002**2 - 1
    assert may not in sorts.portfolios.index
    two_months = prices.pct_change(2).loc["2011-06-30"]
    assert sorts.excess_returns["1"]["2011-06-30"] == pytest.approx(two_months[low].mean() - safe)
    expected = level.pct_change(2)["2011-06-30"] - safe
    assert sorts.factors["Market"]["2011-06-30"] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(8))
def test_wealth_is_the_same_whether_or_not_prices_in_between_are_missing(seed):
    rng, prices = np.random.default_rng(seed), make_prices(30, 24, seed)
    prices.iloc[-1, :3] = 0
    holed, shares = prices.copy(), rng.uniform(1, 9, 30)
    for firm in range(3, 30):
        start = rng.integers(1, 22)
        holed.iloc[start : min(start + rng.integers(16), 23), firm] = rng.choice([NAN, 0])
    holed = holed.drop(holed.index[rng.integers(1, 23)])
    low = prices.iloc[0] < prices.iloc[0].median()
    value = (prices * shares).loc[:, low].sum(axis=1)
    for table in (prices, holed):
        sorts = lq.sort_portfolios(table, {"X": prices[:1]}, 2, market_caps=table * shares, hold=24)
        assert (1 + sorts.portfolios["1"]).prod() == pytest.approx(value.iloc[-1] / value.iloc[0])


@pytest.mark.parametrize("seed", range(4))
def test_whether_a_halted_stock_returns_changes_no_sort(seed):
    prices = make_prices(seed=seed)
    halted = np.random.default_rng(seed).choice(80, 10, replace=False)
    prices.iloc[20:30, halted] = NAN
    dead = prices.copy()
    dead.iloc[30:, halted] = NAN
    back, gone = (lq.sort_portfolios(table) for table in (prices, dead))
    for name, groups in back.groups.items():
        assert_frame_equal(groups[:"2013"], gone.groups[name][:"2013"])
