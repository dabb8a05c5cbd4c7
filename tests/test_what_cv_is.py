"""The chapter's account of CV, against brute force and literal pandas."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

from lqlib.replication.paper_b.models import R2Gains
from tools import calibrate_factors
from tools.calibrate_comparisons import cv_pvalues, simulated_prices, sorted_in_logs
from tools.pages import definitions

CHAPTER = definitions("time-series")
PRICES, INDEX = simulated_prices(np.random.default_rng(0), firms=251, months=96)
PRICES.iloc[:17, 3] = np.nan
RETURNS = np.log(PRICES).diff()
YEARS = range(2000, 2007)


def literal_year(year):
    prices = PRICES.loc[str(year)].dropna(axis=1)
    moves = np.log(prices).diff()[1:]
    columns = {
        "CV": prices.std(ddof=0) / prices.mean(),
        "Volatility": moves.std(),
        "Trend": moves.mean(),
        "Absolute trend": moves.mean().abs(),
        "rms": (moves**2).mean() ** 0.5,
    }
    return pd.DataFrame(columns)


def literal_factor(name, returns=RETURNS):
    parts = []
    for year in YEARS:
        known, held = literal_year(year)[name], returns.loc[str(year + 1)]
        high = known > known.median()
        parts.append(held[known.index[high]].mean(axis=1) - held[known.index[~high]].mean(axis=1))
    return pd.concat(parts)


@pytest.mark.parametrize("prices", [3, 5, 8])
def test_the_formula_is_the_mean_variance_of_log_prices_over_all_orders(prices):
    moves = np.random.default_rng(prices).standard_t(3, prices - 1)
    variances = [np.cumsum([0, *order]).var() for order in permutations(moves)]
    found = CHAPTER.expected_cv2(moves.mean(), moves.std(ddof=1), prices)
    assert found == pytest.approx(np.mean(variances), rel=1e-12)


@pytest.mark.parametrize(("drift", "deviation"), [(0, 0.03), (0, 0.08), (0.03, 0.03)])
def test_the_formula_gives_the_cv_of_random_walks(drift, deviation):
    moves = np.random.default_rng(0).normal(drift, deviation, (12, 20_000))
    paths = CHAPTER.price_paths(pd.DataFrame(np.exp(moves.cumsum(axis=0)), PRICES.index[:12]))
    cv, formula = (np.mean(paths[name].to_numpy() ** 2) for name in ("CV", "Formula"))
    assert cv == pytest.approx(formula, rel=0.03)


def test_the_spanning_regression_is_that_of_literal_sorts():
    old = pd.DataFrame({k: literal_factor(k) for k in ("Volatility", "Trend", "Absolute trend")})
    ols = sm.OLS(literal_factor("CV"), sm.add_constant(old.join(np.log(INDEX).diff()))).fit()
    fit = CHAPTER.spanning(sorted_in_logs(PRICES, INDEX), CHAPTER.rival_sorts(PRICES))
    assert_allclose(fit.coefficients.iloc[0], ols.params)
    assert_allclose([fit.r2.item(), fit.tstat.iloc[0, 0]], [ols.rsquared, ols.tvalues["const"]])


def test_what_cv_adds_to_volatility_is_that_of_literal_placebos():
    sorts = sorted_in_logs(PRICES, INDEX)
    returns, market, groups = sorts.stock_returns, sorts.factors["Market"], sorts.groups
    residuals = returns.apply(lambda r: sm.OLS(r, sm.add_constant(market), "drop").fit().resid)
    cells = 100 * groups["CV"] + 10 * groups["Kurt"] + groups["Skew"]
    labels = [int(label.replace("-", "")) for label in sorts.portfolios]

    def gain(stocks):
        old = pd.concat([market, literal_factor("Volatility", stocks)], axis=1)
        new = old.assign(CV=literal_factor("CV", stocks))
        portfolios = [stocks[cells == label].mean(axis=1) for label in labels]
        before, after = (
            np.mean([sm.OLS(r, sm.add_constant(f)).fit().rsquared_adj for r in portfolios])
            for f in (old, new)
        )
        return after - before

    flips = np.random.default_rng(4).integers(2, size=(2, returns.shape[1]))
    placebo = np.mean([gain(returns - 2 * flipped * residuals) for flipped in flips])
    gains = R2Gains(sorts, 2, 4, others=[CHAPTER.rival_sorts(PRICES)])
    found = gains.test(["Market", "Volatility", "CV"], ["Market", "Volatility"])
    assert_allclose(found[["gain", "placebo"]], [gain(returns), placebo])


@pytest.mark.parametrize(
    ("row", "past"), [("deviation", "Volatility"), ("root mean square", "rms")]
)
def test_the_forecasts_are_literal_yearly_regressions(row, past):
    found = []
    for year in YEARS:
        logs = np.log(literal_year(year)[[past, "CV"]])
        target = np.log(literal_year(year + 1)["Volatility"][logs.index])
        without, both = (sm.OLS(target, sm.add_constant(x)).fit() for x in (logs[past], logs))
        found.append((without.rsquared, both.rsquared, both.params["CV"]))
    found = np.array(found)
    expected = [*found.mean(axis=0)[:2], stats.ttest_1samp(found[:, 2], 0).statistic]
    assert_allclose(CHAPTER.cv_forecasts(PRICES).loc[row], expected)


def test_industries_raise_the_net_gain_and_leave_no_alpha():
    rng = np.random.default_rng(0)
    rejected = (pd.DataFrame(cv_pvalues(rng, 0.1) for _ in range(10)) < 0.05).mean()
    assert rejected["CV and Skew over the market"] > 0.5
    assert rejected[["spanning alpha", "sign-flip GRS", "forecast"]].mean() < 0.15


def test_the_stored_sizes_are_within_their_bounds_and_the_bounds_can_fail():
    rates = pd.read_csv(calibrate_factors.CV_RUN, index_col=["market", "test"])["rate"]
    assert calibrate_factors.cv_failures(rates) == []
    rates["industries", "spanning alpha"] = 0.08
    assert len(calibrate_factors.cv_failures(rates)) == 1
