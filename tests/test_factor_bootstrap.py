from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import lqlib as lq
from lqlib import resampling
from lqlib.factors import bootstrap
from tests.factor_samples import literal_fit, literal_grs, make_sample

R, F = make_sample()
ENDS = ["lower", "upper"]


def literal_bootstrap(returns, factors, draws, block, intercept):
    """The paper's four steps, and the same refits on the raw returns."""
    periods, rng = len(returns), np.random.default_rng(1)
    _, beta, residuals = literal_fit(returns, factors)
    found = {"alpha": [], "beta": [], "premia": [], "grs": []}
    for _ in range(draws):
        starts = rng.integers(periods - block + 1, size=int(np.ceil(periods / block)))
        rows = np.concatenate([np.arange(start, start + block) for start in starts])[:periods]
        found["grs"].append(literal_grs(factors[rows] @ beta.T + residuals[rows], factors[rows]))
        alpha, loadings, _ = literal_fit(returns[rows], factors[rows])
        regressors = np.c_[np.ones(len(alpha)), loadings] if intercept else loadings
        found["premia"].append(np.linalg.pinv(regressors) @ returns[rows].mean(axis=0))
        found["alpha"].append(alpha)
        found["beta"].append(loadings.ravel())
    return {name: np.array(values) for name, values in found.items()}


def quantile(draws, shares):
    return np.quantile(draws, shares, axis=0, method="weibull")


@pytest.mark.parametrize("draws", [39, 199, 999])
def test_the_ends_of_an_interval_cut_off_their_share_however_few_the_draws(draws):
    tails = bootstrap.Tails(draws, 0.025)
    tails.add(np.random.default_rng(0).random((4000, draws)))
    assert_allclose(tails.quantiles().mean(axis=1), [0.025, 0.975], atol=0.001)


@pytest.mark.parametrize(
    ("shape", "block", "intercept"),
    [
        ((110, 12, 3), 2, False),
        ((111, 5, 1), 4, True),
        ((60, 4, 2), 1, False),
        ((300, 70, 2), 3, True),
    ],
)
def test_the_batched_bootstrap_equals_a_literal_loop(shape, block, intercept):
    returns, factors = make_sample(*shape)
    fit = lq.factor_model(returns, factors)
    loop = literal_bootstrap(returns.values, factors.values, 150, block, intercept)
    basic = fit.bootstrap(150, block, intercept=intercept, rng=1)
    plain = fit.bootstrap(150, block, level=0.9, interval="percentile", intercept=intercept, rng=1)
    assert_allclose(basic.grs_draws, loop["grs"], rtol=1e-9)
    assert basic.grs_pvalue == (1 + (loop["grs"] >= fit.grs.statistic).sum()) / 151
    estimates = {
        "alpha": fit.alpha,
        "beta": fit.beta.stack(),
        "premia": fit.two_pass(intercept=intercept).premia["estimate"],
    }
    for name, estimate in estimates.items():
        assert list(getattr(basic, name).index) == list(estimate.index)
        reflected = 2 * estimate.to_numpy() - quantile(loop[name], [0.975, 0.025])
        assert_allclose(getattr(basic, name).T, [estimate, *reflected], atol=1e-11)
        quantiles = quantile(loop[name], [0.05, 0.95])
        assert_allclose(getattr(plain, name)[ENDS].T, quantiles, atol=1e-11)


def test_chunks_and_trimmed_tails_change_nothing(monkeypatch):
    fit = lq.factor_model(R[:51], F)
    whole, flips = fit.bootstrap(600, rng=0), fit.robust_grs(600, rng=0)
    monkeypatch.setattr(resampling, "CELLS_PER_CHUNK", 5000)
    monkeypatch.setattr(bootstrap, "CELLS_PER_CHUNK", 1000)
    pieces = fit.bootstrap(600, rng=0)
    for name in ("alpha", "beta", "premia", "grs_draws"):
        assert_allclose(getattr(pieces, name), getattr(whole, name), rtol=1e-9)
    assert fit.robust_grs(600, rng=0) == flips


def test_intervals_centre_on_the_estimate_and_the_null_draws_ignore_alpha():
    small, large = (lq.factor_model(R + a, F).bootstrap(300, rng=0) for a in (0, 0.05))
    assert_allclose(large.alpha, small.alpha + 0.05)
    assert_allclose(large.grs_draws, small.grs_draws)
    assert large.grs_pvalue < 0.01


@pytest.mark.parametrize("widest_batch", [64, 1])
def test_singular_draws_are_counted(monkeypatch, widest_batch):
    monkeypatch.setattr(bootstrap, "WIDEST_BATCH", widest_batch)
    fit = lq.factor_model(R[:26], F)
    boot = fit.bootstrap(500, rng=0)
    rows = resampling.moving_block_rows(26, 2, 500, np.random.default_rng(0))
    too_few = np.array([len(set(draw)) < 12 + 3 + 1 for draw in rows])
    assert 50 < too_few.sum() == boot.singular_draws
    assert (np.isinf(boot.grs_draws) == too_few).all() and not np.isnan(boot.grs_draws).any()
    assert boot.grs_pvalue > too_few.mean()
    assert boot.collinear_draws == 0 and np.isfinite(boot.alpha).all(axis=None)
    assert "draws are singular" in fit.summary(100).notes[0]


def test_draws_that_miss_a_dummy_factor_are_counted_and_left_out():
    factors = F.assign(event=0.04 * (np.arange(110) == 50))
    boot = lq.factor_model(R, factors).bootstrap(400, rng=0)
    rows = resampling.moving_block_rows(110, 2, 400, np.random.default_rng(0))
    missed = (rows != 50).all(axis=1).sum()
    assert 100 < missed == boot.collinear_draws == boot.unpriced_draws == boot.singular_draws
    assert all(np.isfinite(t).all(axis=None) for t in (boot.alpha, boot.beta, boot.premia))


def test_the_fitted_f_is_scipys():
    boot = lq.factor_model(R, F).bootstrap(1500, rng=0)
    expected = stats.f.fit(boot.grs_draws, 12, 30, floc=0, fscale=1)[:2]
    assert_allclose(boot.fitted_f(), expected, rtol=1e-4)


def test_robust_grs_equals_a_literal_loop():
    returns, factors = R.to_numpy(), F.to_numpy()
    fitted = factors @ np.linalg.lstsq(factors, returns, rcond=None)[0]
    signs = np.where(np.random.default_rng(3).random((200, 16)) < 0.5, -1, 1)
    flips = np.repeat(signs, 7, axis=1)[:, :110, None]
    loop = np.array([literal_grs(fitted + flip * (returns - fitted), factors) for flip in flips])
    test = lq.factor_model(R, F).robust_grs(200, 7, rng=3)
    assert 0.02 < test.pvalue == (1 + (loop >= test.statistic).sum()) / 201 < 0.98


def test_patterns_that_reproduce_grs_count_as_ties():
    test = lq.factor_model(R + 0.05, F).robust_grs(4000, block=37, rng=0)
    patterns = list(product((-1, 1), repeat=3))
    assert test.pvalue == pytest.approx(2 / len(patterns), abs=0.025)
    assert lq.factor_model(R, F).robust_grs(9, rng=0).method == "sign flips in blocks of 10"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"draws": 0}, "draws"),
        ({"block": 2.5}, "block"),
        ({"block": 56}, "at most half"),
        ({"level": 95}, "level"),
        ({"interval": "bca"}, "'basic' or 'percentile'"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        lq.factor_model(R, F).bootstrap(**options)
