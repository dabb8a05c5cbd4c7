"""Degenerate inputs through the backtest's kernels. CI also runs this with NUMBA_BOUNDSCHECK=1."""

import numpy as np
import pytest
from scipy.optimize import nnls

import lqlib as lq
from tests.test_backtest import RULES, backtest_of, make_market


def singular_market(kind, seed, stocks=6):
    returns, market = make_market(seed, 140, stocks)
    extras = {
        "cash": {"Cash": 0.0001},
        "two kinds of cash": {"Cash": 0.0001, "Bills": 0.0002},
        "copies": {"A": returns["S0"], "B": returns["S0"], "C": returns["S1"]},
        "the market": {"Index": market, "Tracker": market},
        "an index of the stocks": {"Index": returns.mean(axis=1)},
        "geared": {"Cash": 0.0001, "Twice": 2 * market, "Short": -returns["S0"]},
    }
    extras["all"] = {name: column for some in extras.values() for name, column in some.items()}
    return returns.assign(**extras[kind]), market


KINDS = ["cash", "two kinds of cash", "copies", "the market", "an index of the stocks", "geared"]


def least_variance(window, betas, long_only):
    """The minimum by least squares, which needs no inverse; constraints are heavy extra rows."""
    deviations = (window - window.mean()).to_numpy() / np.sqrt(len(window) - 1)
    rows = np.vstack([deviations, 1e4 * np.ones(len(betas)), 1e4 * betas])
    goal = np.r_[np.zeros(len(window)), 1e4, 1e4]
    weights = nnls(rows, goal)[0] if long_only else np.linalg.lstsq(rows, goal, rcond=1e-14)[0]
    return (window @ weights).var()


@pytest.mark.parametrize("long_only", [False, True])
@pytest.mark.parametrize("kind", [*KINDS, "all"])
@pytest.mark.parametrize("seed", range(3))
def test_singular_covariances_give_the_least_variance(kind, long_only, seed):
    returns, market = singular_market(kind, seed)
    run = lq.backtest(returns, market, 60, 1, rule="min-variance", long_only=long_only, rng=seed)
    assert np.isfinite(run.summary()).all(axis=None)
    for method, betas in run.betas.items():
        for date, weights in run.weights(method).iterrows():
            assert weights.sum() == pytest.approx(1, abs=1e-9)
            assert weights.min() >= 0 or not long_only
            if long_only and betas.loc[date].max() < 1 - 1e-9:
                continue
            window = returns[:date].tail(60)
            assert weights @ betas.loc[date] == pytest.approx(1, abs=1e-9)
            least = least_variance(window, betas.loc[date], long_only)
            assert (window @ weights).var() == pytest.approx(least, rel=1e-5, abs=1e-12)
            if kind == "copies":
                np.testing.assert_allclose(weights[["A", "B"]], weights["S0"], atol=0.02)


@pytest.mark.parametrize(("rule", "long_only"), RULES)
@pytest.mark.parametrize("seed", range(12))
def test_degenerate_panels_give_finite_portfolios(rule, long_only, seed):
    rng = np.random.default_rng(seed)
    returns, market = singular_market("all", seed, stocks=rng.integers(2, 6))
    returns = returns.sample(rng.integers(2, returns.shape[1] + 1), axis=1, random_state=rng)
    for stock in range(seed % 2, returns.shape[1], 2):
        start = rng.integers(30, 140)
        returns.iloc[start : start + rng.integers(1, 99), stock] = rng.choice([np.nan, 0.0])
    size = rng.integers(2, 16)
    options = {"hold": rng.choice([1, 7, 500]), "rule": rule, "long_only": long_only, "rng": seed}
    portfolios = rng.choice([1, 33])
    options["drift"] = seed % 3 > 0
    run = backtest_of(returns, market, rng.integers(size + 1, 30), portfolios, size, **options)
    for strategy, earned in run.returns.items():
        assert np.isfinite(earned).all(axis=None)
        np.testing.assert_allclose(run.weights(strategy, portfolios - 1).sum(axis=1), 1, atol=1e-8)


@pytest.mark.parametrize(("rule", "long_only"), RULES)
def test_nothing_but_cash(rule, long_only):
    returns, market = make_market(stocks=3)
    run = lq.backtest(0 * returns + 0.0001, market, 60, 2, rule=rule, long_only=long_only)
    assert run.summary().loc["infeasible", "ls"] == 1
    np.testing.assert_allclose(run.returns["ls"], np.expm1(0.0001))
