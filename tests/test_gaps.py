import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.gaps import gap_patterns, most_of
from lqlib.money import holders_returns, total_losses

NAN = np.nan


def prices_with_gaps_and_zeros(seed):
    rng = np.random.default_rng(seed)
    values = 20 * np.exp(rng.normal(0, 0.05, (30, 8)).cumsum(axis=0))
    values[rng.random(values.shape) < 0.25] = NAN
    values[rng.random(values.shape) < 0.05] = 0
    values[rng.integers(30) :, 0] = 0
    return pd.DataFrame(values, pd.bdate_range("2020", periods=30), list("abcdefgh"))


def holders_moves(prices):
    """Each price over the last positive one, by a literal loop."""
    moves, last = np.full(len(prices), NAN), None
    for row, price in enumerate(prices):
        if price > 0:
            moves[row], last = np.log(price / last) if last else NAN, price
        elif price == 0 and last and not (prices[row:] > 0).any():
            moves[row], last = -np.inf, None
    return moves[1:]


@pytest.mark.parametrize("seed", range(20))
def test_log_returns_leave_gaps_and_a_holder_earns_every_move(seed):
    prices = prices_with_gaps_and_zeros(seed)
    returns = lq.log_returns(prices)
    np.testing.assert_allclose(returns, np.log(prices.where(prices > 0)).diff()[1:], atol=1e-14)
    moves = np.column_stack([holders_moves(column) for column in prices.to_numpy().T])
    earned = holders_returns(prices)[1:]
    np.testing.assert_allclose(earned.fillna(0), np.nan_to_num(np.expm1(moves)), atol=1e-14)


def test_a_holder_earns_nothing_in_a_halt_and_has_no_return_outside_a_firms_life():
    prices = pd.DataFrame({"A": [NAN, 10, NAN, 1, NAN], "B": [4, 2, 0, 0, 0]})
    expected = [[NAN, NAN, 0, -0.9, NAN], [NAN, -0.5, -1, NAN, NAN]]
    np.testing.assert_allclose(holders_returns(prices).T, expected)


@pytest.mark.parametrize(
    ("prices", "lost"),
    [
        ([3, 2, 0, 0], [2]),
        ([3, 0, NAN, NAN], [1]),
        ([3, NAN, 0, 0], [2]),
        ([3, 0, 2, 0], [3]),
        ([3, 0, 0, 2], []),
        ([0, 0, 3, 2], []),
        ([0, 0, 0, 0], []),
    ],
)
def test_only_a_last_fall_to_zero_is_a_total_loss(prices, lost):
    assert np.flatnonzero(total_losses(np.array(prices, float)[:, None])).tolist() == lost


def test_gap_patterns_cover_each_column_once_with_its_own_rows():
    present = (np.random.default_rng(0).random((13, 4)) < 0.7)[:, [0, 1, 0, 2, 3, 1]]
    groups = list(gap_patterns(present))
    assert [columns.tolist() for _, columns in groups] == [[0, 2], [1, 5], [3], [4]]
    for rows, columns in groups:
        assert rows.tolist() == np.flatnonzero(present[:, columns[-1]]).tolist()


def test_most_of_a_window_is_four_fifths_rounded_up():
    assert [most_of(window) for window in (3, 15, 36, 250)] == [3, 12, 29, 200]
