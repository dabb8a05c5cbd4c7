from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lqlib as lq
from lqlib.datasets.study import DailyPanel, Study
from lqlib.replication.paper_a import betas, through_time
from lqlib.replication.printed_tables import published
from tools.calibrate_betas import broken_bounds
from tools.calibrate_crises import rejection_rate
from tools.pages import definitions

CHAPTER, INFERENCE = definitions("stoxx-betas"), definitions("inference")


def panel_of(days=600, stocks=20, seed=0, errors=np.random.Generator.standard_normal):
    rng = np.random.default_rng(seed)
    dates = pd.bdate_range("2001-01-01", periods=days)
    market = pd.Series(rng.standard_normal(days), dates)
    slopes = np.linspace(0.5, 1.5, stocks)
    returns = pd.DataFrame(np.outer(market, slopes) + errors(rng, (days, stocks)), dates)
    return DailyPanel(returns, market, returns, pd.DataFrame({"date": []}), lambda _: returns)


def crises_at(panel, *spans):
    return {str(a): tuple(panel.returns.index[[a, b]]) for a, b in spans}


def test_the_jackknife_of_a_mean_is_the_t_interval_of_its_twelve_stretches():
    panel = panel_of()
    found = betas.jackknife(lambda _, market: {"mean": market.mean()}, panel).loc["mean"]
    means = panel.market.to_numpy().reshape(12, -1).mean(axis=1)
    assert list(found[1:]) == pytest.approx(stats.ttest_1samp(means, 0).confidence_interval())


def test_normal_and_skewed_panels_are_told_apart():
    normal = panel_of()
    skewed = panel_of(errors=lambda rng, size: -3 * rng.exponential(size=size))
    assert betas.normality(normal)["estimate"].max() <= 0.1
    assert betas.normality(skewed)["lower"].min() == 1
    assert (betas.skew_and_kurtosis(skewed)["estimate"] == 1).all()
    found = betas.skew_and_kurtosis(normal)
    assert found.loc["negative_skew", "estimate"] == (normal.returns.skew() < 0).mean()
    assert found.loc["excess_kurtosis", "estimate"] == (stats.kurtosis(normal.returns) > 0).mean()


def test_correlations_are_across_stocks():
    panel = panel_of()
    found = lq.comoments(panel.returns, panel.market)
    expected = stats.pearsonr(found["kappa_31"], found["kappa_22"]).statistic
    table = betas.comoment_correlations(panel)
    assert table.loc["kappa_31 and kappa_22", "estimate"] == pytest.approx(expected)


def test_true_slopes_are_significant_and_lq_is_not_told_from_ls():
    panel = panel_of(stocks=10)
    shares = betas.jackknife(CHAPTER.subsampled, panel)
    assert shares.loc["lq_significant", "lower"] == 1
    assert shares.loc["lq-ls_significant", "estimate"] <= 0.2


def test_short_and_constant_stocks_are_left_out():
    panel = panel_of(stocks=5, errors=lambda rng, size: 0.01 * rng.standard_normal(size))
    panel.returns.iloc[50:, 0], panel.returns[1] = np.nan, 0.0
    assert list(betas.testable_returns(panel)) == [2, 3, 4]
    assert CHAPTER.example_stock(betas.testable_returns(panel), panel.market) == 3
    with pytest.raises(ValueError, match="Too few rows"):
        betas.normality(panel.between(None, "2001-03"))


def test_rank_agreement_matches_one_window_by_hand():
    panel = panel_of(stocks=41)
    panel.returns.iloc[-100:, 40] = np.nan
    last = panel.returns.iloc[-250:, :40]
    ls, quartic = (lq.beta(last, panel.market, method) for method in ("ls", "lq"))
    overlap = len(set(ls.nlargest(4).index) & set(quartic.nlargest(4).index)) / 4
    found = through_time.rank_agreement(panel).iloc[-1]
    assert list(found) == pytest.approx([ls.rank().corr(quartic.rank()), 1, overlap])
    with pytest.raises(ValueError, match="10 stocks"):
        through_time.rankings(panel_of(stocks=9))


def test_a_gap_is_found_only_where_large_moves_have_another_slope():
    def median_gap(panel):
        slopes = through_time.month_end_betas(panel)
        return CHAPTER.typical_difference(slopes["LQ"] - slopes["LS"]).loc["median"]

    panel = panel_of(days=2000)
    assert median_gap(panel)["lower"] < 0 < median_gap(panel)["upper"]
    panel.returns.iloc[:] += panel.market.to_numpy()[:, None] ** 3
    assert median_gap(panel)["lower"] > 0


def test_one_wild_stock_does_not_move_the_typical_difference():
    gaps = pd.DataFrame([[-0.1, 0.2, 3.0]] * 48, pd.date_range("2001", periods=48, freq="ME"))
    found = CHAPTER.typical_difference(gaps)["estimate"]
    assert list(found[["median", "median_distance"]]) == pytest.approx([0.2, 0.2])


@pytest.mark.parametrize(
    ("lead", "before", "calm"), [(0, 999, [249, 499, 749, 1549]), (250, 749, [249, 499, 1549])]
)
def test_placebo_years_avoid_the_crisis_and_its_run_up(lead, before, calm):
    panel = panel_of(days=1700)
    years = through_time.crisis_years(panel, crises_at(panel, (1000, 1299)), lead)
    ends = {
        phase: list(panel.returns.index.get_indexer(rows.index))
        for phase, rows in years.groupby("phase")
    }
    assert ends == {"Before a crisis": [before], "Calm": calm, "In a crisis": [1249]}


def test_the_run_up_of_a_crisis_beyond_the_sample_is_no_placebo():
    panel = panel_of(days=1700)
    crises = crises_at(panel, (1100, 1299))
    years = through_time.crisis_years(panel.between(None, panel.returns.index[999]), crises)
    assert list(years["phase"]) == ["Calm"] * 3


def test_a_planted_warning_is_found_and_its_absence_is_not():
    panel = panel_of(days=3000, stocks=40)
    crises = crises_at(panel, (1000, 1099), (2200, 2299))
    assert through_time.anticipation(panel, crises)["pvalue"] > 0.05
    for start in (1000, 2200):
        rows = slice(start - 250, start)
        panel.returns.iloc[rows] += panel.market.to_numpy()[rows, None] ** 3
    found = through_time.anticipation(panel, crises)
    assert list(found[["crises", "placebos"]]) == [2, 8]
    assert found["lower"] > 0


def test_the_crisis_test_is_students_on_shares_computed_year_by_year():
    panel = panel_of(days=2100)
    panel.returns[0] = 0.0

    def share(stop):
        returns = panel.returns.iloc[stop - 250 : stop, 1:]
        return (lq.beta(returns, panel.market) > lq.beta(returns, panel.market, "ls")).mean()

    expected = stats.ttest_ind(
        [share(750), share(1600)], [share(t) for t in (250, 500, 1100, 1350, 1950)]
    )
    found = through_time.anticipation(panel, crises_at(panel, (750, 849), (1600, 1699)))
    assert list(found.index[:6]) == ["estimate", "se", "t", "lower", "upper", "pvalue"]
    assert list(found[["t", "pvalue", "freedom"]]) == pytest.approx([*expected, expected.df])
    assert list(found[["lower", "upper"]]) == pytest.approx(expected.confidence_interval())


@pytest.mark.parametrize("seed", range(10))
def test_however_crises_crowd_no_years_overlap_and_none_before_a_crisis_touches_one(seed):
    rng, panel = np.random.default_rng(seed), panel_of(days=3000, stocks=3)
    spans = [(start, start + rng.integers(1, 200)) for start in rng.choice(2800, 12, False)]
    crises = crises_at(panel, *spans)
    years = through_time.crisis_years(panel, crises, 30 * seed, window=100)
    assert (years["first"].to_numpy()[1:] > years.index[:-1]).all()
    outside = years[years["phase"] != through_time.DURING]
    for start, end in crises.values():
        assert ((outside.index < start) | (outside["first"] > end)).all()


def test_the_crisis_test_holds_its_size():
    assert 0.02 < rejection_rate(years=15, crises=2, stocks=10, replications=300) < 0.08


def test_a_study_without_placebos_says_so():
    panel = panel_of()
    study = Study("s", "user", "", lambda: panel, crises=crises_at(panel, (400, 450)))
    assert "two calm years" in through_time.enough_calm_years(study).lacking
    assert through_time.enough_to_rank(study)
    with pytest.raises(ValueError, match="before a crisis"):
        through_time.anticipation(panel, {})


def test_intervals_hold_their_estimates_on_an_unbalanced_panel(simulated):
    panel = simulated.extra_panels["members"].between("2014", "2017")
    tables = [betas.normality, betas.skew_and_kurtosis, through_time.rankings]
    found = pd.concat(table(panel) for table in tables)
    assert found["estimate"].between(found["lower"], found["upper"]).all()
    assert set(found.index) - set(published("a-claims").index) == {"spearman"}


@pytest.mark.parametrize("market", INFERENCE.MARKETS)
@pytest.mark.parametrize("errors", INFERENCE.ERRORS)
def test_designs_have_their_stated_deviations(market, errors):
    y, x = INFERENCE.simulate(market, errors, 400_000, 1, np.random.default_rng(0))
    assert [x.std(), (y[:, 0] - x).std()] == pytest.approx([1.25, 1.5], rel=0.03)


def test_the_default_test_holds_its_size_where_the_papers_does_not():
    rates = INFERENCE.size_and_power(100, 10, 20, ["Subsampling", "EPD 2.93"])
    means = rates.groupby("Test").mean()
    assert 0.03 < means.loc["Subsampling", "size"] < 0.07
    assert rates.xs("Subsampling")["size"].max() < 0.12
    assert means.loc["Subsampling", "power"] > 0.85
    assert len(broken_bounds(pd.concat({100: rates.xs("EPD 2.93")}, names=["Days"]))) >= 8


def test_each_bound_can_fail():
    index = pd.MultiIndex.from_product(
        [[100], ["m"], list("abc")], names=["Days", "Market", "Errors"]
    )
    rates = pd.DataFrame({"size": [0.025, 0.05, 0.075], "power": [0.8, 0.9, 0.9]}, index)
    assert broken_bounds(rates) == []
    rates = rates.assign(size=[0.02, np.nan, 0.08], power=0.8)
    assert len(broken_bounds(rates)) == 4


def test_copies_of_one_stock_do_not_meet_the_need_to_rank():
    panel = panel_of()
    copies = panel.returns[[0] * 12].set_axis(range(12), axis=1)
    study = Study("s", "user", "", lambda: replace(panel, returns=copies))
    assert "not all equal" in through_time.enough_to_rank(study).lacking
