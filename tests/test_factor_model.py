import json
import pickle

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal
from scipy import stats
from statsmodels.stats import diagnostic, outliers_influence, stattools

import lqlib as lq
from tests.factor_samples import literal_fit, literal_grs, make_sample

R, F = make_sample()


def with_gaps(returns):
    gappy = returns.copy()
    gappy.iloc[:9, 1] = gappy.iloc[[40, 77], 2] = gappy.iloc[[40, 77], 5] = np.nan
    return gappy


@pytest.mark.parametrize("case", ["ff3_first342", "capm_full", "ff3_full"])
def test_reference_values(shared, case):
    grs, two_pass, peer = (
        json.loads((shared / "reference" / f"{name}.json").read_text())["cases"][case]
        for name in ("grs", "two_pass", "linearmodels")
    )
    data = pd.read_csv(shared / "reference" / "ff25_monthly.csv")[slice(*grs["rows_python_slice"])]
    factors, periods = data[grs["factors"]], len(data)
    fit = lq.factor_model(data[grs["assets"]], factors)
    exact = grs["exact_F_base_R_anova_mlm"]
    assert fit.grs.df == tuple(exact["df"])
    pairs = [
        ([fit.grs.statistic, fit.grs.pvalue], [exact["stat"], exact["p"]]),
        (fit.coefficients, grs["coef"]),
        (fit.se, grs["se"]),
        (fit.tstat, grs["tstat"]),
        (fit.r2, grs["R2"]),
        (fit.premia["estimate"], peer["LinearFactorModel_lambda"]),
    ]
    for intercept, name in ((False, "base_R_lm_no_intercept"), (True, "plm_pmg_with_intercept")):
        se = np.array(two_pass[name]["fm_se_Tminus1"]) * np.sqrt(1 - 1 / periods)
        for found in (fit.two_pass(intercept=intercept), fit.fama_macbeth(intercept=intercept)):
            pairs.append((found.premia["estimate"], two_pass[name]["lambda"]))
            pairs.append((found.premia["se_fama_macbeth"], se))

    # The reference divides the factors' covariance by T − 1: swap that part of Shanken's variance.
    premia = fit.two_pass(intercept=True).premia
    priced, parts = premia["estimate"].to_numpy()[1:], []
    for ddof in (0, 1):
        covariance = factors.cov(ddof=ddof).to_numpy()
        inflation = 1 + priced @ np.linalg.solve(covariance, priced)
        parts.append((inflation, np.r_[0, np.diag(covariance)] / periods))
    variance = (premia["se_shanken"] ** 2 - parts[0][1]) / parts[0][0] * parts[1][0] + parts[1][1]
    shanken = two_pass["BayesianFactorZoo_with_intercept"]["shanken_t"]
    for ours, theirs in [*pairs, (premia["estimate"] / np.sqrt(variance), shanken)]:
        assert_allclose(ours, theirs, rtol=1e-10)


@pytest.mark.parametrize("lags", [None, 3])
def test_each_asset_matches_statsmodels_on_its_own_dates(lags):
    returns = with_gaps(R)
    fit = lq.factor_model(returns, F, errors="newey-west" if lags else "classical", lags=lags)
    options = {"cov_type": "HAC", "cov_kwds": {"maxlags": lags}, "use_t": True} if lags else {}
    for asset in ("a0", "a1", "a5"):
        ols = sm.OLS(returns[asset], sm.add_constant(F), missing="drop").fit(**options)
        assert_allclose(fit.coefficients.loc[asset], ols.params, rtol=1e-10)
        assert_allclose(fit.tstat.loc[asset], ols.tvalues, rtol=1e-10)
        assert_allclose(fit.pvalue.loc[asset], ols.pvalues, rtol=1e-8)
        assert_allclose(fit.fitted[asset].dropna(), ols.fittedvalues, atol=1e-14)
        assert fit.adj_r2[asset] == pytest.approx(ols.rsquared_adj)
        assert fit.observations[asset] == ols.nobs


def test_grs_is_the_formula_and_with_one_asset_the_t_test():
    assert lq.factor_model(R, F).grs.statistic == pytest.approx(literal_grs(R.values, F.values))
    single = lq.factor_model(R["a0"], F["f0"])
    assert single.grs.pvalue == pytest.approx(single.pvalue.loc["a0", "alpha"])


@pytest.mark.parametrize("seed", range(3))
def test_grs_ignores_how_assets_and_factors_are_repackaged(seed):
    rng = np.random.default_rng(seed)
    mixed = R @ rng.normal(size=(12, 12)) + F.to_numpy() @ rng.normal(size=(3, 12))
    fit = lq.factor_model(1e-6 * mixed, 1e5 * F @ rng.normal(size=(3, 3)), check_units=False)
    assert fit.grs.statistic == pytest.approx(lq.factor_model(R, F).grs.statistic, rel=1e-9)


def test_factor_means_are_t_tests():
    means, expected = lq.factor_model(R, F).factor_means, stats.ttest_1samp(F, 0)
    assert_allclose(means[["t", "pvalue"]].T, [expected.statistic, expected.pvalue])


def test_shanken_errors_are_the_formula_and_premia_are_linearmodels():
    from linearmodels.asset_pricing import LinearFactorModel

    fit = lq.factor_model(R, F)
    _, beta, residuals = literal_fit(R.values, F.values)
    weights, covariance = np.linalg.pinv(beta), np.cov(F.T, ddof=0)
    premia = LinearFactorModel(R, F).fit().risk_premia
    c = premia @ np.linalg.solve(covariance, premia)
    variance = ((1 + c) * weights @ np.cov(residuals.T, ddof=0) @ weights.T + covariance) / 110
    assert_allclose(fit.premia["estimate"], premia)
    assert_allclose(fit.premia["se_shanken"], np.sqrt(np.diag(variance)))
    second = fit.two_pass(intercept=True)
    ols = sm.OLS(R.mean().to_numpy(), sm.add_constant(beta)).fit()
    assert_allclose(second.pricing["predicted"], ols.fittedvalues)
    assert second.r2 == pytest.approx(ols.rsquared)


def test_newey_west_reaches_the_premia():
    fit = lq.factor_model(R, F, errors="newey-west")
    slopes = fit.two_pass().by_date["f1"]
    ols = sm.OLS(slopes, np.ones(110)).fit(cov_type="HAC", cov_kwds={"maxlags": 4})
    for premia in (fit.premia, fit.fama_macbeth().premia):
        assert premia.loc["f1", "se_fama_macbeth"] == pytest.approx(ols.bse.item())


@pytest.mark.parametrize("window", [None, 30])
def test_fama_macbeth_on_an_unbalanced_panel_equals_a_loop(window):
    returns, factors = with_gaps(R), F.to_numpy()
    values, slopes = returns.to_numpy(), []
    for now in range(window or 0, 110):
        past = np.arange(now - window, now) if window else np.arange(110)
        betas, today = [], []
        for series in values.T:
            rows = past[~np.isnan(series[past])]
            if len(rows) >= 0.8 * len(past) and not np.isnan(series[now]):
                betas.append([1, *literal_fit(series[rows], factors[rows])[1]])
                today.append(series[now])
        slopes.append(np.linalg.lstsq(betas, today, rcond=None)[0])
    found = lq.factor_model(returns, F).fama_macbeth(window, intercept=True)
    assert_allclose(found.by_date.dropna(), slopes, atol=1e-12)
    assert_allclose(found.premia["se_fama_macbeth"], stats.sem(slopes, ddof=0))


def test_diagnostics_match_scipy_and_statsmodels():
    fit = lq.factor_model(with_gaps(R), F)
    residuals, found = fit.residuals["a2"].dropna(), fit.diagnostics().loc["a2"]
    design = sm.add_constant(F).loc[residuals.index]
    expected = {
        "shapiro_p": stats.shapiro(residuals).pvalue,
        "durbin_watson": stattools.durbin_watson(residuals),
        "breusch_pagan_p": diagnostic.het_breuschpagan(residuals, design)[1],
        "white_p": diagnostic.het_white(residuals, design)[1],
    }
    assert_allclose(found[list(expected)], list(expected.values()), rtol=1e-6)
    design = sm.add_constant(F.drop(fit.dropped_dates)).to_numpy()
    vif = [outliers_influence.variance_inflation_factor(design, j) for j in (1, 2, 3)]
    assert_allclose(fit.collinearity()["factor_vif"], vif)
    balanced = lq.factor_model(R, F)
    gram = balanced.beta.T @ balanced.beta
    uncentred = np.diag(gram) * np.diag(np.linalg.inv(gram))
    assert_allclose(balanced.collinearity()["beta_vif"], uncentred)


def test_two_nearly_equal_factors_do_not_inflate_a_third():
    rounded = (F["f0"] + 0.001).round(7)  # The same factor, before a constant rate is taken off.
    factors = F.assign(f1=rounded)
    returns = lq.factor_model(R, factors).residuals + factors @ lq.factor_model(R, F).beta.T
    found = lq.factor_model(returns, factors).collinearity()["factor_vif"]
    left = sm.OLS(factors["f2"], sm.add_constant(factors[["f0", "f1"]])).fit()
    assert found["f0"] > 1e10 and found["f2"] == pytest.approx(1 / (1 - left.rsquared))


def test_durbin_watson_holds_its_size_beside_a_persistent_factor():
    rng = np.random.default_rng(0)
    trend = np.sin(np.arange(40)[:, None] / [3, 7])
    checks = lq.factor_model(rng.normal(size=(40, 3000)), trend).diagnostics()
    assert 0.035 < (checks["durbin_watson_p"] < 0.05).mean() < 0.065


@pytest.mark.parametrize(
    "restamp",
    [
        lambda f: f.sample(frac=1, random_state=0),
        lambda f: f.to_period("M"),
        lambda f: f.to_period("M").to_timestamp(),
        lambda f: f.tz_localize("America/New_York"),
        lambda f: pd.concat([f.shift(-110, "ME"), f]),
        lambda f: np.asfortranarray(f),
    ],
)
def test_rows_are_matched_by_date(restamp):
    assert_allclose(lq.factor_model(R, restamp(F)).coefficients, lq.factor_model(R, F).coefficients)


def test_dates_dropped_for_gaps_are_reported():
    fit = lq.factor_model(with_gaps(R), F[:-1])
    dropped = R.index[[*range(9), 40, 77, 109]]
    assert fit.dropped_dates.equals(dropped)
    complete = lq.factor_model(R.drop(dropped), F.drop(dropped))
    assert fit.grs.statistic == pytest.approx(complete.grs.statistic)
    assert_frame_equal(fit.premia, complete.premia)
    assert "drop 12 dates for gaps: '1950-01-31'" in fit.summary(50).notes[0]


def test_an_unusable_asset_is_nan_and_spoils_nothing():
    extra = {"none": np.nan, "few": R["a0"][:4], "flat": 0.01, "young": R["a1"][-20:] ** 3}
    returns = R.assign(**extra)
    untouched = returns.copy()
    fit, clean = lq.factor_model(returns, F), lq.factor_model(R, F)
    for table in (fit.alpha, fit.beta, fit.tstat, fit.pvalue, fit.adj_r2, fit.diagnostics()):
        assert table.loc[["none", "few", "flat"]].isna().all(axis=None)
        assert table.drop(["none", "few", "flat"]).notna().all(axis=None)
    assert fit.left_out.to_dict() == {
        "none": "too few rows",
        "few": "too few rows",
        "flat": "constant returns",
        "young": "under half the longest history",
    }
    assert fit.grs.statistic == pytest.approx(clean.grs.statistic)
    assert_frame_equal(fit.premia, clean.premia)
    intervals = fit.bootstrap(50, rng=0).alpha
    assert_frame_equal(intervals.dropna(), clean.bootstrap(50, rng=0).alpha)
    assert list(intervals.index) == list(returns)
    assert "'flat'" in repr(fit.summary(50))
    assert_frame_equal(returns, untouched)


@pytest.mark.parametrize(
    ("returns", "factors", "message"),
    [
        (R.iloc[[0, *range(110)]], F, "returns has duplicate dates"),
        (R, F.iloc[[0, *range(110)]], "factors has duplicate dates"),
        (R, F.shift(200, "ME"), "no common dates"),
        (R.replace(R.iloc[3, 3], np.inf), F, "infinite value in column 'a3'"),
        (R[:4], F, "Too few rows"),
        (R, F.assign(f1=np.nan), "Too few rows"),
        (R * 0, F, "No asset can be fitted: constant returns"),
        (R, F.assign(f3=F["f0"] - 2 * F["f2"]), "collinear.*'f0', 'f2', 'f3' are"),
        (R, F.assign(f1=0.01), "collinear.*'f1' is constant"),
        (R, F.assign(f1=0.0), "collinear.*'f1' is constant"),
        (R, F.rename(columns={"f0": "alpha"}), "cannot be named"),
        (100 * R, F, "returns.*look like percent.*like decimals"),
        (R, 100 * F, "factors.*like percent.*returns.*like decimals"),
        (R, F.assign(f2=100 * F["f2"]), "'f2'.*like percent"),
        (100 * (1 + R).cumprod(), F, "returns.*look like prices"),
        (R.assign(a4=1 + R["a4"]), F, "'a4'.*gross returns"),
        (R, 400 * (1 + F).cumprod(), "factors.*look like prices"),
        (R, F.assign(RF=0.003 + F["f0"].cumsum().abs() / 1000), "'RF' looks like a risk-free"),
    ],
)
def test_bad_input_is_named(returns, factors, message):
    with pytest.raises(ValueError, match=message):
        lq.factor_model(returns, factors)


def test_honest_units_pass():
    bill = 0.003 + F["f1"].cumsum().abs() / 1000
    for scale in (0.2, 1, 100):
        fit = lq.factor_model(scale * R, scale * F.assign(calm=R["a0"].to_numpy()[::-1] / 10))
        assert fit.alpha.notna().all()
    assert lq.factor_model(R.assign(bill=bill), F).alpha.notna().all()
    assert_allclose(
        lq.factor_model(100 * R, F, check_units=False).beta, 100 * lq.factor_model(R, F).beta
    )


@pytest.mark.parametrize(
    ("returns", "factors", "message"),
    [
        (R[:15], F, "N >= T - K, with N = 12 assets, T = 15"),
        (R.assign(twin=R["a3"]), F, "residual covariance is singular.*'a3', 'twin' is"),
        (R.assign(fund=F["f0"]), F, "singular.*of 'fund' is"),
        (R, F.assign(f2=R.iloc[:, :2].mean(axis=1) - R["a7"]), "singular.*'a0', 'a1', 'a7' is"),
    ],
)
def test_a_joint_test_that_does_not_exist_says_why_and_the_rest_remains(returns, factors, message):
    fit = lq.factor_model(returns, factors)
    boot = fit.bootstrap(100, rng=0)
    for ask in (lambda: fit.grs, fit.robust_grs, lambda: boot.grs_pvalue, boot.fitted_f):
        with pytest.raises(ValueError, match=message):
            ask()
    assert boot.alpha.notna().all(axis=None) and fit.premia.notna().all(axis=None)
    summary = fit.summary(100)
    assert list(summary.tables) == ["alphas", "betas", "premia"]
    assert pd.Series(summary.notes).str.contains(message).sum() == 1


def test_premia_that_do_not_exist_say_why():
    narrow = lq.factor_model(R.iloc[:, :2], F)
    for ask in (lambda: narrow.premia, lambda: narrow.bootstrap(20, rng=0).premia):
        with pytest.raises(ValueError, match="Too few assets"):
            ask()
    residuals = lq.factor_model(R, F).residuals
    with pytest.raises(ValueError, match="betas are collinear"):
        lq.factor_model(residuals.add(F.sum(axis=1), axis=0), F).two_pass()
    with pytest.raises(ValueError, match="from the 200 dates before"):
        lq.factor_model(R, F).fama_macbeth(200)


def test_summary_holds_the_fits_numbers_and_keeps_labels_as_text():
    names = {"a0": "<script>x</script>", "a1": "$x$", "f0": "<i>&"}
    returns = R.rename(columns=names).assign(**{"<b>": np.nan}).rename_axis(columns="<u>")
    fit = lq.factor_model(returns, F.rename(columns=names))
    summary = fit.summary(200)
    assert summary.tables["tests"].loc["exact F", "p-value"] == fit.grs.pvalue
    assert_allclose(summary.tables["premia"]["t (Shanken)"], fit.premia["t_shanken"])
    text, page = str(summary), summary._repr_html_()
    assert text == str(fit.summary(200)) and max(map(len, text.splitlines())) <= 100
    assert "sign flips" in text and "<script>x</script>" in text
    assert "&lt;script&gt;" in page
    assert not any(raw in page for raw in ("<script", "<i>", "<u>", "'<b>'", "$x$"))


def test_results_can_be_saved_and_edited_without_harm():
    fit = lq.factor_model(R, F)
    alpha = fit.alpha
    alpha *= 12
    again, boot = pickle.loads(pickle.dumps((fit, fit.bootstrap(20, rng=0))))
    assert_allclose(again.alpha, alpha / 12)
    assert boot.grs_pvalue == fit.bootstrap(20, rng=0).grs_pvalue
