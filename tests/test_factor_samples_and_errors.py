"""Each row of a result comes from one sample, and its errors and limits are right."""

import pickle
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy.linalg import toeplitz
from scipy.signal import lfilter

import lqlib as lq
from lqlib.inputs import NotEnoughData
from lqlib.replication.paper_b import factors
from lqlib.standard_errors import default_lags, mean_test
from tests.factor_samples import literal_fit, make_sample
from tests.test_sorts import make_prices
from tools.pages import definitions

R, F = make_sample()
LATE = R.assign(a1=R["a1"][40:])
SHARED = "70 dates, 1953-05-31 to 1959-02-28"


@pytest.mark.parametrize("errors", ["classical", "newey-west"])
def test_a_summary_with_gaps_is_that_of_the_dates_without_one(errors):
    found, cut = (lq.factor_model(r, F, errors=errors).summary(200) for r in (LATE, R[40:]))
    assert found.heading == cut.heading and SHARED in found.heading
    for name, table in cut.tables.items():
        assert_frame_equal(found.tables[name], table)
    assert_allclose(found.tables["alphas"]["alpha"], literal_fit(R.values[40:], F.values[40:])[0])
    assert_allclose(found.tables["premia"]["factor mean"], F[40:].mean())


def test_an_asset_left_out_keeps_its_own_dates_and_its_row_says_so():
    fit = lq.factor_model(LATE.assign(old=R["a2"][:30] ** 3), F)
    tables = fit.summary(50).tables
    old = tables["alphas"].loc["old"]
    assert old["alpha"] == fit.alpha["old"] and old["dates"] == 30 and np.isnan(old["lower"])
    for name in ("alphas", "betas"):
        assert list(tables[name]["sample"]) == [SHARED] * 12 + [
            "30 dates, 1950-01-31 to 1952-06-30"
        ]


def test_each_table_names_its_sample():
    fit, cut = lq.factor_model(LATE, F), lq.factor_model(R[40:], F)
    boot = fit.bootstrap(20, rng=0)
    shared = [fit.premia, fit.two_pass().pricing, fit.collinearity(), boot.alpha, boot.premia]
    assert {table.columns.name for table in shared} == {"70 dates"}
    assert_frame_equal(fit.collinearity(), cut.collinearity())
    assert fit.fama_macbeth(40).premia.columns.name == "70 dates" and fit.samples["a1"] == SHARED
    assert fit.factor_means.columns.name == "110 dates"


def test_each_result_names_its_method():
    fit = lq.factor_model(R, F, errors="newey-west")
    assert "newey-west" in repr(fit) and fit.two_pass().method == "two-pass"
    assert fit.fama_macbeth(40).method == "Fama-MacBeth, betas from 40 dates"
    assert "percentile 90%" in repr(fit.bootstrap(20, level=0.9, interval="percentile"))
    for robust, method in [(True, "sign flips"), (False, "exact F")]:
        assert set(lq.compare_models(R, {"all": F}, robust=robust, draws=9)["method"]) == {method}


def test_a_summary_prints_in_any_pipe():
    too_many_assets = lq.factor_model(R[:14], F).summary(20)
    assert "Too many assets" in str(too_many_assets)
    for summary in (lq.factor_model(LATE, F).summary(20, intercept=True), too_many_assets):
        assert str(summary).isascii()


def test_estimates_and_intervals_show_on_a_screen_of_80_columns(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    fit = lq.factor_model(R, F)
    models = {"CAPM": F.iloc[:, :1], "Model 2": F.iloc[:, :2], "Model 3": F.iloc[:, ::2]}
    for table, wanted in [
        (lq.compare_models(R, models, baseline="Model 2"), "estimate lower upper pvalue"),
        (fit.bootstrap(20).premia, "estimate lower upper"),
        (fit.premia, "estimate pvalue"),
    ]:
        with pd.option_context("display.max_columns", 0):
            assert set(wanted.split()) <= set(repr(table).splitlines()[0].split())


def test_returns_meet_only_factors_that_cover_the_same_days():
    days = pd.date_range("2015-01-01", periods=1500)
    moves = pd.Series(np.random.default_rng(0).normal(0, 0.01, len(days)), days)
    market = moves.cumsum()[days.day_of_week < 5].diff()
    asset = 1.5 * moves + np.random.default_rng(1).normal(0, 0.002, len(days))
    assert lq.factor_model(asset, market).beta.iloc[0, 0] == pytest.approx(1.5, abs=0.03)
    assert lq.compare_models(asset, {"CAPM": market}, draws=9)["adj_r2"].item() > 0.97


def test_the_return_across_a_missing_year_is_dropped_once():
    kept = R.index.delete(slice(50, 62))
    returns, f = (table.cumsum().loc[kept].diff() for table in (R, F))
    fit, ordinary = lq.factor_model(returns, f), kept.delete([0, 50])
    assert list(fit.dropped_dates) == list(kept[[0, 50]])
    assert_allclose(fit.alpha, literal_fit(R.loc[ordinary].values, F.loc[ordinary].values)[0])
    returns.iloc[70:80, 0] = np.nan
    assert "86 dates" in lq.factor_model(returns, f).summary(20).heading


def test_paper_b_tables_use_the_months_with_every_portfolio():
    prices = make_prices(60, 121, seed=3)
    sorts = lq.sort_portfolios(prices, market=prices.mean(axis=1))
    returns = sorts.excess_returns.dropna()
    assert 24 <= len(returns) < 100
    f = sorts.factors.loc[returns.index, factors.MODELS["Model 5"]]
    fit = factors.fit_model(sorts)
    premia = definitions("cross-section").premia_with_intervals(fit)
    alpha, beta, _ = literal_fit(returns.values, f.values)
    assert_allclose(premia["mean"], f.mean())
    assert_allclose(premia["estimate"], f.mean() + np.linalg.pinv(beta) @ alpha)
    assert fit.premia.columns.name.startswith(f"{len(returns)} dates")


def test_shanken_with_newey_west_is_the_quadratic_form():
    _, beta, residuals = literal_fit(R.values, F.values)
    weights, centred = np.linalg.pinv(beta), (F - F.mean()).to_numpy()
    slopes = R.to_numpy() @ weights.T
    z = centred @ np.linalg.solve(np.cov(F.T, ddof=0), slopes.mean(axis=0))
    bartlett = toeplitz((1 - np.arange(110) / 7).clip(0))
    of_z = toeplitz(np.correlate(z, z, "full")[109:] / 110)
    s, u = slopes - slopes.mean(axis=0), residuals @ weights.T
    variance = np.diag(s.T @ bartlett @ s + u.T @ (bartlett * of_z) @ u) / 110**2
    found = lq.factor_model(R, F, errors="newey-west", lags=6).premia
    assert_allclose(found["se_shanken"] ** 2, variance)


@pytest.mark.parametrize("seed", range(10))
def test_shankens_error_is_never_below_the_uncorrected_one(seed):
    fit = lq.factor_model(*make_sample(60, seed=seed), errors="newey-west", lags=3 * seed)
    for premia in (fit.premia, fit.two_pass(intercept=True).premia):
        assert (premia["se_shanken"] >= premia["se_fama_macbeth"]).all()


def test_shanken_with_newey_west_matches_the_spread_of_premia_when_residuals_persist():
    rng, beta, rows = np.random.default_rng(0), np.linspace(0.5, 1.5, 6), []
    for _ in range(300):
        f = rng.normal(0.06, 0.03, (600, 1))
        noise = lfilter([1], [1, -0.5], rng.normal(0, 0.04, (600, 6)), axis=0)
        fit = lq.factor_model(f * beta + noise, f, errors="newey-west", lags=20, check_units=False)
        rows.append(fit.premia.iloc[0])
    found = pd.DataFrame(rows)
    spread = found["estimate"].std()
    assert found["se_shanken"].mean() == pytest.approx(spread, rel=0.12)
    assert found["se_fama_macbeth"].mean() < 0.75 * spread


def test_limits_are_refused():
    with pytest.raises(ValueError, match="fewer than the 110 dates"):
        lq.factor_model(R, F, errors="newey-west", lags=110)
    fit = lq.factor_model(R, F)
    for job in (fit.bootstrap, fit.robust_grs, fit.summary):
        with pytest.raises(ValueError, match="draws must be at most"):
            job(draws=10**10)


def test_every_result_can_be_pickled():
    fit, sorts = lq.factor_model(LATE, F), lq.sort_portfolios(make_prices())
    for result in (fit.summary(20), fit.two_pass(), fit.grs, fit.bootstrap(20), fit, sorts):
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


@pytest.mark.parametrize(
    "job",
    [
        lambda: lq.factor_model(R[:4], F),
        lambda: lq.factor_model(R * 0, F),
        lambda: lq.factor_model(R, F.assign(f1=0.0)),
        lambda: lq.factor_model(R[:15], F).grs,
        lambda: lq.factor_model(R.assign(twin=R["a3"]), F).grs,
        lambda: lq.factor_model(R.iloc[:, :2], F).premia,
        lambda: lq.factor_model(R, F).fama_macbeth(200),
        lambda: lq.sort_portfolios(make_prices(months=11)),
        lambda: lq.sort_portfolios(make_prices(months=12)),
    ],
)
def test_sound_data_that_are_too_few_raise_not_enough_data(job):
    with pytest.raises(NotEnoughData):
        job()


def test_bad_data_leave_no_section_out_in_silence(simulated):
    panel = replace(simulated.monthly, market=-simulated.monthly.market)
    study = replace(simulated, load_monthly=lambda: panel)
    with pytest.raises(ValueError, match="must be positive"):
        factors.sortable(study)


def test_the_newey_west_test_of_a_mean_is_statsmodels():
    lags = {"maxlags": default_lags(110)}
    ols = sm.OLS(R["a0"].to_numpy(), np.ones(110)).fit(
        cov_type="HAC", cov_kwds=lags | {"use_correction": True}, use_t=True
    )
    expected = [*ols.params, *ols.bse, *ols.tvalues, *ols.conf_int(0.05)[0], *ols.pvalues]
    assert_allclose(
        mean_test(R["a0"])[["estimate", "se", "t", "lower", "upper", "pvalue"]], expected
    )
