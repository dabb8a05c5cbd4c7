"""Models side by side, the gain in R² net of placebos, and a factor model's plot and exports."""

import matplotlib.pyplot as plt
import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

import lqlib as lq
from lqlib.replication.paper_b.models import R2Gains, placebo_markets
from tests.awkward_names import ASSETS, FACTORS, awkward_sample
from tools.calibrate_comparisons import sharpe_gap_sizes, simulated_prices, sorted_in_logs

T = 240


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    dates = pd.date_range("2000-01-31", periods=T, freq="ME")
    f = rng.normal([0.006, 0.012, 0.002, 0], 0.03, (T, 4)) @ (np.eye(4) + 0.2)
    returns = f @ rng.uniform(0, 1, (4, 6)) + rng.normal(0, 0.02, (T, 6))
    return pd.DataFrame(returns, dates), pd.DataFrame(f, dates, list("mabc"))


def theta2(f):
    return f.mean() @ np.linalg.inv(f.cov(ddof=0)) @ f.mean()


def unbiased(f):
    return theta2(f) * (T - f.shape[1] - 2) / T - f.shape[1] / T


def spanning_pvalue(large, small):
    extra, base = large.shape[1] - small.shape[1], theta2(small) if small.shape[1] else 0
    spare = T - large.shape[1]
    return stats.f.sf(spare / extra * (theta2(large) - base) / (1 + base), extra, spare)


def test_nested_models_get_the_f_test_of_the_extra_factors(data):
    returns, f = data
    table = lq.compare_models(returns, {"small": f["m"], "large": f}, robust=False)
    row = table.loc["large"]
    assert list(table["test"]) == ["same factors", "nested"] and np.isnan(row["se"])
    assert row["pvalue"] == pytest.approx(spanning_pvalue(f, f[["m"]]))
    assert row["estimate"] == pytest.approx(unbiased(f) - unbiased(f[["m"]]))
    fits = [sm.OLS(returns[asset], sm.add_constant(f)).fit() for asset in returns]
    assert row["adj_r2"] == pytest.approx(np.mean([fit.rsquared_adj for fit in fits]))
    assert row["abs_alpha"] == pytest.approx(np.mean([abs(fit.params["const"]) for fit in fits]))
    assert row["grs_pvalue"] == pytest.approx(spanning_pvalue(f.join(returns), f))


@pytest.mark.parametrize(("first", "second"), [("ma", "mb"), ("mb", "mc"), ("a", "bc")])
def test_non_nested_models_get_the_two_step_test(data, first, second):
    returns, f = data
    a, b = f[list(first)], f[list(second)]
    row = lq.compare_models(returns, {"a": a, "b": b}, baseline="b", robust=False).loc["a"]
    u, v = ((x - x.mean()) @ np.linalg.solve(x.cov(ddof=0), x.mean()) for x in (a, b))
    d = 2 * (u - v) - (u**2 - v**2) + theta2(a) - theta2(b)
    se, gap = np.sqrt((d**2).mean() / T), unbiased(a) - unbiased(b)
    union, shared = (f[sorted(how(set(first), second))] for how in (set.union, set.intersection))
    pvalue = max(2 * stats.norm.sf(abs(gap) / se), spanning_pvalue(union, shared))
    assert row["test"] == "non-nested"
    assert list(row[["estimate", "se", "pvalue"]]) == pytest.approx([gap, se, pvalue])
    robust = lq.compare_models(returns, {"b": b, "a": a}).loc["a", "se"]
    hac = sm.OLS(d, np.ones(T)).fit(cov_type="HAC", cov_kwds={"maxlags": 4})
    assert robust == pytest.approx(hac.bse.item())


def test_nesting_follows_values_and_not_names(data):
    returns, f = data
    models = {
        "base": f[["m", "a"]],
        "mixed": f[["m", "a"]].to_numpy() @ [[1, 1], [1, -1]],
        "inside": f["m"] - f["a"],
        "namesake": f[["m", "b"]].set_axis(["m", "a"], axis=1),
    }
    tests = lq.compare_models(returns, models, draws=19)["test"]
    assert list(tests) == ["same factors", "same factors", "nested", "non-nested"]


def test_every_model_gets_the_same_assets_and_dates(data):
    returns, f = data
    holed = returns.assign(brief=returns[0][:20])
    holed.iloc[100, 1] = np.nan
    late = f.iloc[24:].to_period("M")[::-1]
    table = lq.compare_models(holed, {"m": f["m"], "all": late})
    kept = returns.index[24:].drop(returns.index[100])
    expected = lq.compare_models(returns.loc[kept], {"m": f["m"][kept], "all": f.loc[kept]})
    pd.testing.assert_frame_equal(table, expected)
    assert table.columns.name == "215 dates" and (table["assets"] == 6).all()


def test_too_many_assets_cost_only_the_grs_columns(data):
    returns, f = data
    table = lq.compare_models(np.tile(returns, 50), {"m": f["m"], "all": f})
    assert table["grs"].isna().all() and table.loc["all", "pvalue"] < 0.01


def test_bad_models_are_refused_by_name(data):
    returns, f = data
    for models, options, cause in [
        (f, {}, "must map names"),
        ({"m": f}, {"baseline": "n"}, "baseline must be one of 'm'"),
        ({"m": f["m"], "x": 100 * f}, {}, "Model 'x'.*percent"),
        ({"m": f["m"], "x": f["m"] + 0.001}, {}, "plus a constant"),
        ({"m": f["m"][:100], "x": f[97:]}, {}, "on 3 dates"),
    ]:
        with pytest.raises(ValueError, match=cause):
            lq.compare_models(returns, models, **options)


def test_equal_sharpe_ratios_are_seldom_told_apart():
    sizes = sharpe_gap_sizes(60, np.random.default_rng(1)).groupby(level=0).mean()
    assert sizes.max() < 0.11 and sizes["nested"] > 0


def simulated_sorts(rng, **options):
    return sorted_in_logs(*simulated_prices(rng, **options))


def test_a_placebo_is_the_same_sort_of_stocks_with_flipped_residuals():
    sorts = simulated_sorts(np.random.default_rng(0), firms=150)
    returns, factors = placebo_markets(sorts, 1, 3)
    signs = 1 - 2 * np.random.default_rng(3).integers(2, size=150)
    fit = lq.factor_model(sorts.stock_returns, sorts.factors["Market"])
    stocks, groups = fit.fitted + signs * fit.residuals, sorts.groups
    last = (groups["CV"] == 2) & (groups["Kurt"] == 2) & (groups["Skew"] == 3)
    assert_allclose(returns[1, :, -1], stocks[last].mean(axis=1), atol=1e-12)
    high, low = (stocks[groups["Skew"] == group].mean(axis=1) for group in (3, 1))
    assert_allclose(factors["Skew"][1], high - low, atol=1e-12)


def test_the_net_gain_is_zero_in_a_capm_market_and_finds_a_planted_factor():
    rng = np.random.default_rng(0)
    pure = pd.DataFrame(R2Gains(simulated_sorts(rng)).test("Model 5", "Model 1") for _ in range(12))
    assert pure["gain"].min() > 0.02 and abs(pure["estimate"].mean()) < 0.006
    sorts = simulated_sorts(rng, common=0.04)
    planted = R2Gains(sorts).test("Model 2", "Model 1")
    r2 = [lq.factor_model(sorts.excess_returns, sorts.factors.iloc[:, :k]).adj_r2 for k in (1, 2)]
    assert planted["gain"] == pytest.approx((r2[1] - r2[0]).mean()) and planted["lower"] > 0.1


def test_a_summary_takes_an_intercept(data):
    fit = lq.factor_model(*data)
    summary = fit.summary(99, intercept=True)
    design = sm.add_constant(fit.beta)
    premia = summary.tables["premia"]
    assert_allclose(premia["premium"], sm.OLS(data[0].mean(), design).fit().params)
    assert (premia["lower"] < premia["upper"]).all() and "K = 4" in summary.heading


def test_the_plot_draws_each_alpha_with_its_interval():
    returns, factors = awkward_sample()
    ax = lq.factor_model(returns, factors).plot()
    ax.figure.canvas.draw()
    expected = sm.OLS(returns["AT&T"], sm.add_constant(factors)).fit().conf_int().loc["const"]
    assert_allclose(ax.collections[0].get_segments()[1][:, 1], expected)
    assert ax.get_xticklabels()[1].get_text() == "AT&T"
    plt.close(ax.figure)


def test_a_workbook_holds_the_numbers_and_names_stay_text(tmp_path):
    summary = lq.factor_model(*awkward_sample()).summary(99)
    summary.to_excel(tmp_path / "fit.xlsx")
    book = openpyxl.load_workbook(tmp_path / "fit.xlsx")
    assert book.sheetnames == [*summary.tables, "notes"]
    assert {cell.data_type for sheet in book for cell in sheet["A"] if cell.value} == {"s"}
    assert [cell.value for cell in book["betas"]["A"][1:]] == ASSETS
    assert [(cell.value, cell.data_type) for cell in book["betas"][1][1:3]] == [
        (name, "s") for name in FACTORS
    ]
    assert_allclose(
        [cell.value for cell in book["alphas"]["B"][1:]], summary.tables["alphas"]["alpha"]
    )
    assert [cell.value for cell in book["notes"]["A"]] == [summary.heading, *summary.notes]
