import json

import mpmath
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from statsmodels.regression.rolling import RollingOLS

import lqlib as lq
from lqlib.betas.kernels import POWERS
from lqlib.betas.sums import power_terms, slopes_from_sums


def exact_slope(y, x, method="lq"):
    """Eq. 4 solved by bisection at 80 digits, or the least-squares ratio."""
    both = ~np.isnan(x + y)
    with mpmath.workdps(80):
        x, y = (np.array([mpmath.mpf(v) for v in series[both]]) for series in (x, y))
        x, y = x - x.sum() / len(x), y - y.sum() / len(y)
        if method == "ls":
            return float((x * y).sum() / (x * x).sum())
        m40, m31, m22, m13 = ((x ** (4 - s) * y**s).sum() for s in range(4))
        low, high = mpmath.mpf(-1e12), mpmath.mpf(1e12)
        for _ in range(110):
            b = (low + high) / 2
            low, high = (low, b) if ((m40 * b - 3 * m31) * b + 3 * m22) * b > m13 else (b, high)
        return float(b)


def market_and_stocks(seed, days=200, stocks=3, noise=0.015, gaps=0.0):
    rng = np.random.default_rng(seed)
    x = 0.01 * rng.standard_t(4, days)
    y = x[:, None] * rng.uniform(0.3, 2, stocks) + noise * rng.standard_t(4, (days, stocks))
    y[rng.random(y.shape) < gaps] = np.nan
    x[rng.random(days) < gaps / 2] = np.nan
    return x, y


def test_five_point_example():
    x, y = [-2, -1, 0, 1, 2], [-3, 0, -1, 1, 3]
    assert lq.beta(y, x).item() == pytest.approx(1.1405312860430832, rel=1e-14)
    assert lq.beta(y, x, method="ls").item() == pytest.approx(1.3, rel=1e-14)


@pytest.mark.parametrize("method", ["lq", "ls"])
@pytest.mark.parametrize("noise", [0.05, 0.015, 1e-3, 1e-4, 1e-5, 1e-7, 1e-12, 0.0])
@pytest.mark.parametrize(("unit", "offset"), [(1, 0), (100, 0), (1, 1), (1e-4, 0)])
def test_slope_is_the_exact_root(method, noise, unit, offset):
    x, y = market_and_stocks(1, days=80, noise=noise, gaps=0.1)
    x, y = unit * x + offset, unit * y + offset
    expected = [exact_slope(column, x, method) for column in y.T]
    assert_allclose(lq.beta(y, x, method, check_units=False), expected, rtol=1e-9)
    rolled = lq.rolling_beta(y, x, 80, method, 3, check_units=False)
    assert_allclose(rolled.iloc[-1], expected, rtol=1e-9)


@pytest.mark.parametrize("slope", [0, 1e-9, 1e-4])
def test_a_slope_near_zero_is_exact_beside_the_noise(slope):
    x, y = market_and_stocks(3, days=80)
    y -= np.outer(x, lq.beta(y, x) - slope)
    expected = [exact_slope(column, x) for column in y.T]
    assert_allclose(expected, slope, atol=1e-13)
    assert_allclose(lq.beta(y, x), expected, rtol=0, atol=1e-13)
    assert_allclose(lq.rolling_beta(y, x, 80).iloc[-1], expected, rtol=0, atol=1e-13)


@pytest.mark.parametrize("method", ["lq", "ls"])
@pytest.mark.parametrize("struck", ["stock", "market", "both"])
@pytest.mark.parametrize("noise", [0.015, 1e-8])
def test_every_window_is_exact_around_a_wild_return(method, struck, noise):
    x, y = market_and_stocks(2, days=110, stocks=1, noise=noise, gaps=0.04)
    y = y[:, 0]
    x[33], y[33] = (0.01 if struck == "stock" else 1e4), (0.01 if struck == "market" else 1e4)
    rolled = lq.rolling_beta(y, x, 25, method, min_periods=10).iloc[24:, 0]
    expected = [exact_slope(y[t - 24 : t + 1], x[t - 24 : t + 1], method) for t in rolled.index]
    assert_allclose(rolled, expected, rtol=1e-9)


@pytest.mark.parametrize("seed", range(12))
def test_rolling_equals_a_loop_of_full_fits(seed):
    rng = np.random.default_rng(seed)
    days, stocks, window = rng.integers(40, 90), rng.integers(1, 40), int(rng.integers(5, 45))
    fewest, method = int(rng.integers(3, window + 1)), ("lq", "ls")[seed % 2]
    x, y = market_and_stocks(seed, days, stocks, gaps=0.15)
    y = np.asarray(y, order="CF"[seed // 2 % 2])
    rolled = lq.rolling_beta(y, x, window, method, fewest).to_numpy()
    for t in range(days):
        rows = slice(max(0, t + 1 - window), t + 1)
        enough = (~np.isnan(y[rows] + x[rows, None])).sum(axis=0) >= fewest
        assert (np.isnan(rolled[t]) == ~enough).all()
        if enough.any():
            assert_allclose(rolled[t, enough], lq.beta(y[rows], x[rows], method)[enough], rtol=1e-9)


@pytest.mark.parametrize("seed", range(5))
def test_slope_is_equivariant_and_minimises_the_loss(seed):
    x, y = market_and_stocks(seed, stocks=20)
    slopes = lq.beta(y, x).to_numpy()
    assert_allclose(lq.beta(-3 * y + 5 * x[:, None] + 0.2, 2 * x), (5 - 3 * slopes) / 2, rtol=1e-9)

    def loss(b):
        return (((y - y.mean(axis=0)) - np.outer(x - x.mean(), b)) ** 4).sum(axis=0)

    assert (loss(slopes) < np.minimum(loss(slopes - 1e-5), loss(slopes + 1e-5))).all()


def test_least_squares_matches_statsmodels():
    x, y = market_and_stocks(3, days=300, stocks=1)
    design = sm.add_constant(x)
    assert_allclose(lq.beta(y, x, "ls"), sm.OLS(y, design).fit().params[1], rtol=1e-12)
    rolled = lq.rolling_beta(y, x, 60, "ls", min_periods=60)
    assert_allclose(rolled[0], RollingOLS(y, design, 60).fit().params[:, 1], rtol=1e-9)


def test_matches_r_root_finders(shared):
    expected = json.loads((shared / "reference/lq_beta.json").read_text())["assets"]
    returns = pd.read_csv(shared / "reference/dji8_daily.csv", index_col=0, parse_dates=True)
    for method, key in [("lq", "lq_demeaned_uniroot"), ("ls", "ols")]:
        slopes = lq.beta(returns[list(expected)], returns["SP500"], method)
        assert_allclose(slopes, [values[key] for values in expected.values()], rtol=1e-10)


@pytest.mark.parametrize("method", ["lq", "ls"])
def test_weighted_sums_equal_repeated_rows(method):
    x, y = market_and_stocks(4, days=50, gaps=0.1)
    counts = np.random.default_rng(0).integers(0, 4, (6, 50))
    slopes = slopes_from_sums(power_terms(x, y.T, POWERS) @ counts.T, method).T
    expected = [lq.beta(y.repeat(row, axis=0), x.repeat(row), method) for row in counts]
    assert_allclose(slopes, expected, rtol=1e-10)


@pytest.mark.parametrize("method", ["lq", "ls", lambda y, x: np.polyfit(x, y, 1)[0]])
def test_an_unusable_asset_is_nan_alone(method):
    x, y = market_and_stocks(5, days=60, stocks=5)
    x[:10] = 0.003
    y[:, 0], y[2:, 1], y[10:, 2], y[:, 3] = np.nan, np.nan, np.nan, 0.0
    slopes = lq.beta(y, x, method)
    assert slopes.isna().tolist() == [True, True, True, False, False]
    assert slopes[3] == 0
    rolled = lq.rolling_beta(y, x, 8, method)
    assert rolled.iloc[:10].isna().all().all()
    assert rolled[4].iloc[12:].notna().all()


def test_a_function_may_be_the_method():
    x, y = market_and_stocks(6, days=70, gaps=0.1)

    def ordinary(stock, market):
        return np.polyfit(market, stock, 1)[0]

    assert_allclose(lq.beta(y, x, ordinary), lq.beta(y, x, "ls"))
    assert_allclose(lq.rolling_beta(y, x, 20, ordinary), lq.rolling_beta(y, x, 20, "ls"))


def test_default_window_needs_four_fifths_of_its_rows():
    x, y = market_and_stocks(7, days=230)
    assert lq.rolling_beta(y, x)[0].first_valid_index() == 199


def test_later_rows_move_no_earlier_beta():
    x, y = market_and_stocks(8)
    before = lq.rolling_beta(y, x, 50)
    x[120:], y[120:] = 7 * x[120:], 1e4
    assert lq.rolling_beta(y, x, 50).iloc[:120].equals(before.iloc[:120])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"window": 2}, "window must be"),
        ({"window": 20.5}, "window must be"),
        ({"window": 20, "min_periods": 21}, "cannot exceed"),
        ({"window": 500}, "Too few rows"),
        ({"window": 20, "method": "ols"}, "must be one of"),
    ],
)
def test_bad_options_are_named(options, message):
    x, y = market_and_stocks(9)
    with pytest.raises(ValueError, match=message):
        lq.rolling_beta(y, x, **options)
