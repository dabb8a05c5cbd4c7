from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lqlib as lq
from lqlib.datasets.assembly import daily_panel
from lqlib.datasets.study import Study
from lqlib.portfolios.performance import measure
from lqlib.replication.paper_a import portfolios, sharpe_var
from lqlib.replication.printed_tables import published
from tools.pages import definitions

chapter, var_chapter = definitions("portfolios"), definitions("sharpe-var")


def run_designs(panel, **options):
    designs = portfolios.designs(panel)
    return {name: portfolios.run_design(panel, **each, **options) for name, each in designs.items()}


def table_1(runs):
    return pd.concat({name: run.summary().T for name, run in runs.items()})


def pair_tests(run, draws):
    return lq.sharpe_test(run.returns["lq"], run.returns["ls"], draws, 5, rng=0).summary()


@pytest.fixture(scope="module")
def runs(simulated):
    return run_designs(simulated.daily, portfolios=40)


def test_influence_is_what_leaving_out_a_date_does():
    rng = np.random.default_rng(0)
    market = pd.Series(0.01 * rng.standard_normal(3000))
    values = np.outer(market, [0.5, 1, 2]) + 0.01 * rng.standard_normal((3000, 3)) + 0.004
    returns, market = pd.DataFrame(values), market.mask(rng.random(3000) < 0.2)
    statistics, influence = measure(returns, market)
    assert statistics["correlation"].to_numpy() == pytest.approx(returns.corrwith(market))
    centred = influence - influence.mean()
    for day in range(12):
        without = measure(returns.drop(day), market.drop(day))[0]
        jackknife = 2999 * (statistics - without).mean()
        assert ((jackknife - centred.loc[day]).abs() < 0.02 * centred.std()).all()


def test_intervals_for_the_average_gaps_cover_their_mean_over_histories():
    rng = np.random.default_rng(1)
    betas, tables = rng.uniform(0.4, 1.8, 12), []
    for _ in range(200):
        market = 0.01 * rng.standard_t(6, 1500)
        returns = np.outer(market, betas) + 0.012 * rng.standard_t(5, (1500, 12))
        tables.append(lq.backtest(returns, market, 100, 10, 6, rng=0).compare())
    table = pd.concat(tables)
    errors = table["gap"] - table["gap"].groupby(level=0).transform("mean")
    missed = errors.abs() > stats.t.ppf(0.975, table["freedom"]) * table["se"]
    assert missed.groupby(level=0).mean().between(0.02, 0.1).all()
    np.testing.assert_allclose(table["pvalue"], 2 * stats.t.sf(table["t"].abs(), table["freedom"]))


def test_global_estimates_once_and_holds_for_the_last_year(simulated, runs):
    dates, run = simulated.daily.returns.index, runs["Global"]
    assert run.market.index.equals(dates[dates.to_period("M") > dates[-1].to_period("M") - 12])
    before = simulated.daily.returns[dates < run.market.index[0]]
    expected = lq.beta(before, simulated.daily.market).where(before.count() >= 0.8 * len(before))
    np.testing.assert_allclose(run.betas["lq"].squeeze(), expected, rtol=1e-9)


def test_tables_line_up_with_the_printed_ones(runs):
    printed = published("a-table-1", index_col=[0, 1])
    ours = table_1(runs).loc[printed.index, printed.columns]
    assert ours.isna().equals(printed.isna())
    daily = runs["M = 200"].returns["lq"]
    semideviation = np.sqrt(252 * (daily.clip(upper=0) ** 2).mean()).mean()
    assert ours.loc[("M = 200", "lq"), "semideviation"] == pytest.approx(semideviation)
    shares = chapter.share_better(runs["M = 200"])
    assert list(runs) == list(published("a-table-2").index)
    assert shares.index.equals(published("a-table-2").columns)
    calmer = daily.std() < runs["M = 200"].returns["ls"].std()
    assert shares["volatility"] == calmer.mean()


def test_a_placebo_swaps_the_labels_of_whole_periods(runs):
    run = runs["M = 200"]
    gaps = chapter.placebo_gaps(run, 20, 3, np.random.default_rng(0))
    period = np.arange(len(run.market)) // 20
    coins = np.random.default_rng(0).integers(2, size=(3, period[-1] + 1))
    for found, heads in zip(gaps, coins[:, period, None] == 1, strict=True):
        both = run.returns["lq"].to_numpy(), run.returns["ls"].to_numpy()
        ls, quartic = np.where(heads, *both), np.where(~heads, *both)
        expected = quartic.mean(axis=0) / quartic.std(axis=0) - ls.mean(axis=0) / ls.std(axis=0)
        np.testing.assert_allclose(found, expected, atol=1e-12)


def test_shares_count_the_tests_behind_them(runs):
    run = runs["M = 200"]
    pairs = pair_tests(run, 500)
    differ = sharpe_var.sharpe_intervals(run, pairs).loc["differ"]
    assert differ["estimate"] == (pairs["pvalue"] <= 0.05).mean()
    passed, var = var_chapter.pass_rates({m: run.returns[m] for m in run.betas}, run.market, 200)
    for method in run.betas:
        tests = lq.coverage_test(run.returns[method], var[method])
        assert passed.at[method, "estimate"] == (tests["kupiec_pvalue"] > 0.05).mean()
        assert 0.03 < tests["rate"].mean() < 0.07


def test_the_intervals_of_pass_rates_match_a_literal_block_bootstrap(runs):
    run, rng = runs["M = 200"], np.random.default_rng(1)
    var = {m: 0.93 * lq.value_at_risk(run.returns[m], run.market, 200, m) for m in run.betas}
    hits = (run.returns["lq"] + var["lq"]).dropna().to_numpy() < 0
    blocks, shares = np.array_split(hits, round(len(hits) ** 0.5)), []
    for picked in rng.integers(len(blocks), size=(500, len(blocks))):
        drawn = np.concatenate([blocks[i] for i in picked])
        k, n = drawn.sum(axis=0), len(drawn)
        ratio = 2 * (stats.binom.logpmf(k, n, k / n) - stats.binom.logpmf(k, n, 0.05))
        shares.append((ratio < stats.chi2.ppf(0.95, 1)).mean())
    se = sharpe_var.pass_intervals(run.returns, var).at["lq", "se"]
    assert se == pytest.approx(np.std(shares), rel=0.15)


def test_the_share_that_passes_without_a_year_is_that_of_the_other_years(runs):
    returns = runs["M = 200"].returns["lq"]
    var = 0.92 * lq.value_at_risk(returns, runs["M = 200"].market, 200)
    run = SimpleNamespace(backtest=runs["M = 200"], value_at_risk={"lq": var})
    shares = definitions("other-markets").passing_without_each_year(run, "lq")
    assert shares.nunique() > 2
    for year, share in shares.items():
        rest = var[var.index.year != year]
        assert share == (lq.coverage_test(returns, rest)["kupiec_pvalue"] > 0.05).mean()


def test_windows_are_compared_on_the_dates_of_the_longer(runs):
    longer, shorter = runs["M = 500"], runs["M = 100"]
    shared = [run.returns["lq"].loc[longer.market.index] for run in (longer, shorter)]
    since = [252**0.5 * (returns.mean() / returns.std(ddof=0)).mean() for returns in shared]
    assert portfolios.window_gap(longer, shorter)["gap"] == pytest.approx(since[0] - since[1])


def test_a_short_panel_gets_the_designs_that_fit():
    rng = np.random.default_rng(2)
    dates = pd.bdate_range("2020-01-01", periods=320)
    levels = pd.DataFrame(np.exp(0.01 * rng.standard_normal((320, 9)).cumsum(axis=0)), dates)
    panel = daily_panel(levels.iloc[:, 1:], levels[0])
    assert list(run_designs(panel, portfolios=2)) == ["M = 100", "M = 200"]
    assert portfolios.portfolio_size(panel) == 4
    study = Study("short", "user", "", load_daily=lambda: panel)
    assert portfolios.enough_history(study)
    assert "600 daily returns" in portfolios.enough_history(study, 500).lacking


def test_runs_on_the_unbalanced_members(european):
    panel = european.extra_panels["members"].between("2006", "2016")
    # A stock that leaves as "Global" buys it would stay cash all year.
    stayed = replace(panel, returns=panel.returns.loc[:, panel.returns.loc["2016"].notna().any()])
    runs = run_designs(panel, portfolios=20)
    runs["Global"] = portfolios.run_design(
        stayed, portfolios=20, **portfolios.designs(stayed)["Global"]
    )
    assert set(runs["Global"].market.index.year) == {2016}
    table = table_1(runs)
    assert len(table) == 12
    assert table["beta"].between(0.8, 1.15).all()
    weights = runs["M = 200"].weights()
    assert ((weights != 0).sum(axis=1) == 30).all()
    assert (weights != 0).any().sum() > 30
    np.testing.assert_allclose((weights * runs["M = 200"].betas["lq"]).sum(axis=1), 1)


def test_noise_keeps_the_size_of_lqs_differences(runs):
    ls, quartic = runs["M = 200"].betas.values()
    shuffled, signed, half = chapter.noisy_betas(ls, quartic, np.random.default_rng(0)).values()
    assert ls.isna().any(axis=None)
    np.testing.assert_allclose(np.sort(shuffled - ls), np.sort(quartic - ls), atol=1e-12)
    np.testing.assert_allclose((signed - ls).abs(), (quartic - ls).abs(), atol=1e-12)
    np.testing.assert_allclose(2 * (half - ls), signed - ls, atol=1e-12)
    for noisy in (shuffled, signed):
        assert abs((noisy - ls).stack().corr((quartic - ls).stack())) < 0.5


def test_pooled_draws_are_tested_as_one_strategy_is(runs):
    run = runs["M = 200"]
    pooled, alone = chapter.lead_over(run, ["ls", "ls"]), run.compare().loc["sharpe"]
    ends = ["lower", "upper"]
    np.testing.assert_allclose(pooled[["estimate", *ends]], alone[["gap", *ends]], atol=1e-4)


def test_copies_of_a_series_do_not_narrow_an_interval(simulated):
    daily, tables = simulated.daily, []
    for copies in (1, 5):
        stocks = pd.concat([daily.returns.iloc[:, :20]] * copies, axis=1, ignore_index=True)
        var = {m: lq.value_at_risk(stocks, daily.market, 100, m) for m in ("ls", "lq")}
        tables.append(sharpe_var.pass_intervals(dict.fromkeys(var, stocks), var))
    pd.testing.assert_frame_equal(*tables)
    tests = lq.coverage_test(stocks, var["lq"]).query("days >= 100")
    assert tables[0].loc["lq", "estimate"] == (tests["kupiec_pvalue"] > 0.05).mean()
    assert (tables[0]["lower"] < tables[0]["estimate"]).all()


def test_share_intervals_find_a_planted_winner(runs):
    run = runs["M = 200"]
    ahead = replace(run, returns=run.returns | {"lq": run.returns["lq"] + 0.002})
    plain, planted = (
        sharpe_var.sharpe_intervals(each, pair_tests(each, 99)) for each in (run, ahead)
    )
    assert (planted["lower"] > 0.9).all()
    assert plain.loc["differ", "upper"] < 0.5


def test_cornish_fisher_tails_win_on_skewed_returns():
    rng = np.random.default_rng(0)
    market = pd.Series(0.005 * rng.standard_normal(6000))
    returns = pd.DataFrame(0.01 * (4 - rng.gamma(4, size=(6000, 5)))).add(market, axis=0)
    models = var_chapter.judge_models(returns, market, 500, 0.99)
    assert models.loc["Quantile", "upper"] < 0
    assert models.loc["Quantile", "rate"] == pytest.approx(0.01, abs=0.003)
    assert models.loc["Quantile", "shortfall"] == pytest.approx(1, abs=0.06)
