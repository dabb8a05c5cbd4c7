import json
from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import optimize, stats

import lqlib as lq
from lqlib.betas import rivals

EQUIVARIANT = {
    "L1": partial(rivals.least_power, p=1),
    "L1.5": partial(rivals.least_power, p=1.5),
    "L6": partial(rivals.least_power, p=6),
    "huber": rivals.huber,
    "theil_sen": rivals.theil_sen,
}
ALL = EQUIVARIANT | {
    "welch": rivals.welch,
    "decayed": partial(rivals.welch, decay=rivals.WELCH_DECAY),
    "vasicek": partial(rivals.vasicek, prior=(1.0, 0.3)),
}


@pytest.fixture(scope="module")
def sample():
    """Fat tails, gaps of odd and even length, and ties in the market."""
    rng = np.random.default_rng(0)
    dates = pd.bdate_range("2020-01-01", periods=120)
    market = pd.Series(0.01 * rng.standard_t(4, 120), dates).round(4)
    values = np.outer(market, rng.uniform(0, 2, 8)) + 0.01 * rng.standard_t(3, (120, 8)) + 0.002
    returns = pd.DataFrame(values, dates, list("ABCDEFGH")).mask(rng.random((120, 8)) < 0.1)
    market.iloc[7] = np.nan
    return returns, market


def agree(ours, theirs, sample, tolerance):
    np.testing.assert_allclose(ours(*sample), lq.beta(*sample, theirs), rtol=0, atol=tolerance)


@pytest.mark.parametrize("p", [1.01, 1.5, 3, 5, 6, 100])
def test_least_power_minimises_its_loss(sample, p):
    def search(y, x):
        def loss(b):
            return np.linalg.norm(100 * (y - y.mean() - b * (x - x.mean())), p)

        return optimize.minimize_scalar(loss, bracket=(0, 1), tol=1e-12).x

    agree(partial(rivals.least_power, p=p), search, sample, 1e-6)


def test_least_absolute_is_the_best_line_through_a_point(sample):
    def search(y, x):
        y, x = y - y.mean(), x - x.mean()
        return min(y / x, key=lambda b: np.abs(y - b * x).sum())

    agree(EQUIVARIANT["L1"], search, sample, 1e-12)


@pytest.mark.parametrize(("p", "method"), [(2, "ls"), (4, "lq")])
def test_the_family_contains_ls_and_lq(sample, p, method):
    agree(partial(rivals.least_power, p=p), method, sample, 1e-11)


def test_huber_matches_statsmodels(sample):
    def theirs(y, x):
        return sm.RLM(y, sm.add_constant(x)).fit(conv="coefs", tol=1e-14, maxiter=500).params[1]

    agree(rivals.huber, theirs, sample, 1e-9)


def test_theil_sen_matches_scipy(sample):
    agree(rivals.theil_sen, lambda y, x: stats.theilslopes(y, x).slope, sample, 1e-13)


@pytest.mark.parametrize("days", [3, 4, 5, 6])
def test_theil_sen_counts_each_pair_once(days):
    y, x = np.random.default_rng(days).standard_normal((2, days))
    assert rivals.theil_sen(y, x) == pytest.approx(stats.theilslopes(y, x).slope)


@pytest.mark.parametrize("decay", [0, 0.05])
def test_welch_is_weighted_least_squares_on_clipped_returns(sample, decay):
    def theirs(y, x):
        clipped = np.median([-2 * x, y, 4 * x], axis=0)
        weights = np.exp(-decay * np.arange(len(x))[::-1])
        return sm.WLS(clipped, sm.add_constant(x), weights).fit().params[1]

    agree(partial(rivals.welch, decay=decay), theirs, sample, 1e-12)


@pytest.mark.parametrize(("key", "decay"), [("delta3", 0), ("delta3_rho_2_over_256", 2 / 256)])
def test_welch_matches_pybeta(shared, key, decay):
    reference = json.loads((shared / "reference" / "welch_beta.json").read_text())
    returns = pd.read_csv(shared / "reference" / reference["input"], index_col=0)
    market = returns.pop("SP500")
    expected = [reference["assets"][name][key] for name in returns]
    np.testing.assert_allclose(rivals.welch(returns, market, decay), expected, rtol=1e-10)


def test_vasicek_weights_slope_and_prior_by_their_precisions(sample):
    slopes = lq.beta(*sample, lambda y, x: stats.linregress(x, y).slope)
    precision = lq.beta(*sample, lambda y, x: stats.linregress(x, y).stderr) ** -2
    expected = (precision * slopes + slopes.mean() / slopes.var()) / (precision + 1 / slopes.var())
    np.testing.assert_allclose(rivals.vasicek(*sample), expected, rtol=1e-12)
    assert (rivals.vasicek(*sample, prior=(0.8, 0)) == 0.8).all()


@pytest.mark.parametrize("name", ALL)
def test_one_asset_at_a_time_and_shuffled_dates_give_the_same(sample, name):
    returns, market = sample
    together = ALL[name](returns[::-1], market.sample(frac=1, random_state=0))
    pd.testing.assert_series_equal(
        together, lq.beta(*sample, ALL[name]), check_names=False, rtol=1e-9
    )


@pytest.mark.parametrize("name", EQUIVARIANT)
def test_slopes_follow_units_and_added_market(sample, name):
    returns, market = sample
    changed = EQUIVARIANT[name](
        1e-6 * returns.add(3 * market, axis=0) + 1e-7, 1e3 * market, check_units=False
    )
    np.testing.assert_allclose(1e9 * changed, EQUIVARIANT[name](*sample) + 3, rtol=1e-8)


@pytest.mark.parametrize("name", ALL)
def test_degenerate_assets(name):
    market = np.r_[0.01, 0.01, 0.01, np.random.default_rng(1).normal(0, 0.01, 37)]
    day = np.arange(40)
    returns = pd.DataFrame(
        {
            "copy": 1.5 * market,
            "stale": 0.0,
            "empty": np.nan,
            "two days": np.where(day > 37, market, np.nan),
            "flat market": np.where(day < 3, day, np.nan),
        }
    )
    expected = [1.5, 0, np.nan, np.nan, np.nan]
    np.testing.assert_allclose(ALL[name](returns, market), expected, atol=1e-12)
    assert np.isnan(ALL[name](returns["empty"], market))


@pytest.mark.parametrize("fit", [rivals.huber, rivals.theil_sen])
def test_robust_slopes_ignore_a_bad_tick(fit):
    market = np.random.default_rng(2).normal(0, 0.01, 100)
    assert fit(market + (np.arange(100) == 50), market) == pytest.approx(1, abs=1e-8)


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (partial(rivals.least_power, p=0.5), "p must be"),
        (partial(rivals.least_power, p=np.nan), "p must be"),
        (partial(rivals.least_power, p="4"), "p must be"),
        (partial(rivals.welch, decay=-1), "decay must be"),
        (partial(rivals.vasicek, prior=(1, -1)), "prior must be"),
        (partial(rivals.vasicek, prior=1), "prior must be"),
        (rivals.vasicek, "cross-section"),
    ],
)
def test_bad_options_are_refused(sample, method, message):
    with pytest.raises(ValueError, match=message):
        lq.beta(*sample, method)
