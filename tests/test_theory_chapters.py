"""The formulas that the chapters on the estimator and on inference derive."""

import numpy as np
import pytest
from scipy import stats

import lqlib as lq
from tools.pages import definitions

estimator, inference = definitions("estimator"), definitions("inference")


def test_the_influence_function_predicts_the_effect_of_dropping_a_day():
    # These errors are skewed and co-skewed, so the terms from the two means matter.
    design = estimator.DESIGNS["Co-skewed and skewed"]
    y, x = estimator.simulate(*design, 50_000, np.random.default_rng(0))
    slope, influence = estimator.influence(y, x)
    dropped = [lq.beta(np.delete(y, day), np.delete(x, day)).item() for day in range(20)]
    actual = len(x) * (slope - np.array(dropped))
    np.testing.assert_allclose(influence[:20], actual, rtol=0.01, atol=1e-3)


def test_the_target_of_co_skewed_errors_has_its_closed_form():
    # With spreads 4/3 and 2/3, E[x e³] = skewness (8 − 64) / (27 √(2π)) and E[x² e²] = 10/9.
    third, curvature = 56 / (27 * np.sqrt(2 * np.pi)), 10 / 9
    roots = np.roots([3, 0, 3 * curvature, -third])
    expected = 1 + roots[np.abs(roots.imag).argmin()].real, 1 + third / (3 * curvature)
    found = estimator.target(*estimator.DESIGNS["Co-skewed and skewed"])
    assert found == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("alpha", [2, 3, 6])
def test_hills_estimator_is_the_pareto_fit_of_the_tail(alpha):
    rng = np.random.default_rng(alpha)
    sizes = stats.pareto.rvs(alpha, size=50_000, random_state=rng)
    found = inference.hill(np.r_[sizes * rng.choice([-1, 1], len(sizes)), [np.nan] * 900], 0.04)
    threshold, *tail = np.sort(sizes)[-2001:]
    assert found == pytest.approx(stats.pareto.fit(tail, floc=0, fscale=threshold)[0])
    assert found == pytest.approx(alpha, rel=0.07)


@pytest.mark.parametrize("residuals", [np.zeros(500), np.ones(500), np.arange(20.0)])
def test_hills_estimator_is_missing_without_a_tail(residuals):
    assert np.isnan(inference.hill(residuals, 0.04))
