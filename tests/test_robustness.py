"""The experiments that the Robustness chapter defines."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.signal import lfilter

import lqlib as lq
from lqlib.datasets.assembly import daily_panel
from lqlib.datasets.currencies import from_dollars
from lqlib.replication.paper_b.factors import experiment
from lqlib.standard_errors import default_lags
from tests.studies import write_studies
from tools.pages import definitions

chapter = definitions("robustness")


@pytest.fixture(scope="module")
def users(tmp_path_factory):
    paths = write_studies(tmp_path_factory.mktemp("studies"))
    return {name: lq.load_study(path) for name, path in paths.items()}


def no_effects(rng, periods, specifications=16):
    """Four families of near-copies, with fat tails, a little memory and unequal scales."""
    families = rng.standard_t(5, (periods, 4)).repeat(specifications // 4, axis=1)
    shocks = families + 0.3 * rng.standard_normal(families.shape)
    return lfilter([1], [1, -0.1], shocks, axis=0) * np.arange(1, specifications + 1)


@pytest.mark.parametrize(("periods", "block"), [(110, 3), (1000, 20)])
def test_max_t_makes_a_false_discovery_on_one_curve_in_twenty(periods, block):
    rng = np.random.default_rng(0)
    curves = (pd.DataFrame(no_effects(rng, periods)) for _ in range(600))
    least = pd.DataFrame(chapter.max_t(c, block, 199, rng).min() for c in curves)
    assert 0.025 <= (least["adjusted"] <= 0.05).mean() <= 0.075
    assert (least["pvalue"] <= 0.05).mean() > 0.2


def test_max_t_agrees_with_a_literal_step_down():
    values = no_effects(np.random.default_rng(1), 60, 8) + np.arange(8) / 3
    blocks = values.reshape(20, 3, 8).mean(axis=1)

    def t(sample, centre):
        return np.abs(sample.mean(axis=0) - centre) / sample.std(axis=0) * 20**0.5

    picks = np.random.default_rng(2).multinomial(20, [0.05] * 20, 499)
    chance = np.array([t(blocks.repeat(n, axis=0), blocks.mean(axis=0)) for n in picks])
    left, expected = list(np.argsort(-t(blocks, 0))), {}
    while left:
        beaten = (chance[:, left].max(axis=1) >= t(blocks, 0)[left[0]]).sum()
        expected[left.pop(0)] = max([(1 + beaten) / 500, *expected.values()])
    found = chapter.max_t(pd.DataFrame(values), 3, 499, 2)
    assert found["adjusted"].to_dict() == pytest.approx(expected)
    assert (found["adjusted"] >= found["pvalue"]).all()
    assert ((found["lower"] * found["upper"] > 0) == (found["pvalue"] <= 0.05)).all()


def test_max_t_charges_nothing_for_copies_and_bears_gaps_and_zeros():
    series = pd.Series(np.random.default_rng(3).normal(0.2, 1, 120))
    found = chapter.max_t(pd.DataFrame(dict(enumerate([series, 2 * series, -series]))), 3, 999, 0)
    assert np.allclose(found["adjusted"], found["pvalue"].iloc[0])
    found = chapter.max_t(pd.DataFrame({0: series + 1, 1: series[40:], 2: 0 * series}), 3, 999, 0)
    assert found.loc[1, "estimate"] == pytest.approx(series[40:].mean())
    assert list(found["adjusted"][[0, 2]]) == [0.001, 1]


def test_the_hold_out_is_2016_and_is_estimated_once_before_it(simulated):
    samples = chapter.daily_samples(simulated)
    years = {name: set(panel.returns.index.year) for name, panel in samples.items()}
    assert years["Members, 2006–2011"] == set(range(2006, 2012))
    assert min(years["Members, after 2016"]) == 2017
    panel = samples[chapter.HOLD_OUT]
    assert panel.returns.loc["2016"].notna().any().all()
    run = chapter.hold_sample(chapter.HOLD_OUT, panel)
    assert run.market.index.equals(panel.market["2016"].index)
    assert list(run.betas["lq"].index) == [panel.market["2015"].index[-1]]


def test_a_users_daily_sample_is_cut_in_halves(users):
    whole, first, second = chapter.daily_samples(users["small"]).values()
    assert first.returns.index.append(second.returns.index).equals(whole.returns.index)


def test_the_top_tenth_is_that_of_each_month_ends_slopes(users):
    panel = users["unbalanced"].daily.between(None, "2013-06")
    shares = []
    for month in pd.period_range("2012-08", "2013-06", freq="M"):
        past = panel.returns.loc[: str(month)].iloc[-200:]
        past = past.loc[:, past.count() >= 160]
        size = -(-past.shape[1] // 10)
        ls, quartic = (lq.beta(past, panel.market, m).nlargest(size).index for m in ("ls", "lq"))
        shares.append(ls.isin(quartic).mean())
    assert chapter.stock_claims(panel)["shared"] == pytest.approx(np.mean(shares))


def test_each_choice_of_the_portfolio_curve_reaches_a_backtest_on_common_dates(users):
    study = users["small"]
    other = replace(study.daily, returns=study.daily.returns.iloc[:, ::-1])
    study = replace(study, unconverted=replace(study, load_daily=lambda: other))
    curve = chapter.portfolio_curve(study, [100, 300], 3)
    assert len(curve) == 16 and curve["estimate"].is_unique
    options = {"rule": "min-variance", "long_only": True, "prices": other.prices, "rng": 0}
    run = lq.backtest(other.returns[200:], other.market, 100, 3, 6, **options)
    assert run.market.index.equals(other.returns.index[300:])
    found, expected = curve.loc[("local", 100, "min-variance", "banned")], run.compare()
    assert list(found[["estimate", "beta"]]) == pytest.approx(
        list(expected.loc[["sharpe", "beta"], "gap"])
    )
    width = (found["upper"] - found["lower"]) / 4
    assert width == pytest.approx(expected.loc["sharpe", "se"], rel=0.35)


def test_periods_share_out_every_month_once(simulated):
    sorts = experiment(simulated.monthly_history, filters=False)
    periods = chapter.periods(simulated, sorts)
    assert periods["Main sample"].equals(pd.date_range("2009-01", "2018-02-28", freq="ME"))
    joined = periods["Before"].append([periods["Main sample"], periods["After"]])
    assert joined.equals(sorts.portfolios.dropna().index)


def test_halves_cover_a_users_months_once(users):
    study = users["monthly"]
    periods = chapter.periods(study, experiment(study.monthly_history, filters=False))
    assert periods["First half"].append(periods["Second half"]).equals(periods["Main sample"])


def test_the_model_curves_offer_only_what_the_study_has(simulated, users):
    assert len(chapter.model_curves(users["monthly"])["Skew"]) == 8
    curve = chapter.model_curves(simulated)["CV"]["estimate"]
    assert len(curve) == 16 and curve.is_unique
    panel = simulated.monthly
    sorts = lq.sort_portfolios(
        panel.prices, market=panel.market, risk_free=panel.risk_free, market_caps=panel.market_caps
    )
    returns, factors = sorts.excess_returns, sorts.factors[["Market", "CV", "Skew"]]
    betas = np.linalg.lstsq(sm.add_constant(factors), returns)[0][1:].T
    expected = sm.OLS(returns.mean().to_numpy(), sm.add_constant(betas)).fit().params[2]
    assert curve["as given", "simple", "value", "off", "yes"] == pytest.approx(expected)


def test_a_specification_that_cannot_be_fitted_is_left_out_with_a_reason(simulated):
    panel = simulated.monthly_history
    caps = panel.market_caps.iloc[:, :8].reindex_like(panel.prices)
    few_caps = replace(panel, market_caps=caps)
    said = []
    curve = chapter.model_curves(replace(simulated, load_monthly=lambda: few_caps), said.append)
    # The paper's filters drop firms with no market cap too.
    assert set(curve["CV"].index.droplevel(["Currency", "Returns", "Intercept"])) == {
        ("equal", "off")
    }
    assert len(said) == 6 and all("empty" in sentence for sentence in said)


def test_a_converted_control_is_the_difference_of_its_converted_legs(simulated):
    def long_short(prices):
        return prices.pct_change().diff(axis=1).iloc[:, 1].to_frame("HML")

    panel = simulated.monthly_history
    dollars = panel.prices.iloc[:, :2]
    panel = replace(panel, controls=long_short(dollars).assign(**{"Mkt-RF": 0.01}))
    study = replace(simulated, kind="european", load_monthly=lambda: panel)
    expected = long_short(from_dollars(dollars))["2008":"2018-02"]
    pd.testing.assert_frame_equal(chapter.long_short_controls(study), expected, check_freq=False)


def test_spanning_agrees_with_statsmodels(simulated):
    factors = experiment(simulated.monthly, returns="simple").factors
    controls = chapter.long_short_controls(simulated)
    design = sm.add_constant(factors.join(controls)[["Market", "SMB", "HML", "RMW", "CMA", "WML"]])
    table = chapter.spanning(factors, controls)
    assert list(table.index) == ["CV", "Kurt", "Skew"]
    for factor, row in table.iterrows():
        lags = {"maxlags": default_lags(len(design))}
        fit = sm.OLS(factors[factor], design).fit(cov_type="HAC", cov_kwds=lags)
        closest = fit.tvalues.drop("const").abs().idxmax()
        expected = [fit.params["const"], fit.tvalues["const"], fit.params[closest]]
        assert row["closest"] == closest
        assert list(row[["alpha", "t", "slope"]]) == pytest.approx(expected)


def test_unusable_controls_are_named(simulated):
    controls = chapter.long_short_controls(simulated)
    months = controls.index
    assert chapter.control_need(controls, months)
    assert "long-short" in chapter.control_need(controls[[]], months).lacking
    assert "only 20" in chapter.control_need(controls, months[:20]).lacking
    for extra in (0.01, controls["SMB"] - controls["HML"]):
        assert "mix" in chapter.control_need(controls.assign(extra=extra), months).lacking


def test_the_gap_sort_agrees_with_a_literal_loop(users):
    panel = users["unbalanced"].daily
    found = chapter.gap_returns(panel, 250)["all stocks"]
    assert len(found) > 80
    for month in found.index[5::9].to_period("M"):
        past = panel.returns.loc[: str(month - 1)].iloc[-250:]
        past = past.loc[:, (past.count() >= 200) & past.loc[str(month - 1)].notna().any()]
        gap = lq.beta(past, panel.market, "lq") - lq.beta(past, panel.market, "ls")
        order, size = gap.sort_values().index, -(-(len(gap) - 1) // 5)
        last = [panel.prices.loc[str(m)].ffill().iloc[-1] for m in (month - 1, month)]
        earned = last[1] / last[0]
        expected = earned[order[-size:]].mean() - earned[order[:size]].mean()
        assert found[str(month)].item() == pytest.approx(expected)


def test_the_gap_sort_compounds_returns_where_a_panel_has_no_prices(users):
    panel = users["unbalanced"].daily
    whole = replace(panel, returns=panel.returns.dropna(axis=1))
    found, expected = (chapter.gap_returns(p, 250) for p in (replace(whole, prices=None), whole))
    assert len(found)
    pd.testing.assert_frame_equal(found, expected)


def test_years_away_from_an_index_are_no_halt(users):
    panel = users["unbalanced"].daily
    stocks = panel.prices.count().nlargest(10).index
    prices, returns = panel.prices.copy(), panel.returns.copy()
    prices.loc["2015", stocks] = returns.loc["2015", stocks] = np.nan
    rebased = prices.copy()
    rebased.loc["2016":, stocks] *= 40
    panels = [replace(panel, returns=returns, prices=table) for table in (prices, rebased)]
    pd.testing.assert_frame_equal(*(chapter.gap_returns(p, 250, members=True) for p in panels))
    assert not np.allclose(*(chapter.gap_returns(p, 250) for p in panels))


def test_the_gap_sort_does_not_look_ahead(users):
    panel = users["unbalanced"].daily
    early = chapter.gap_returns(panel.between(None, "2016-06"), 250)
    pd.testing.assert_frame_equal(early, chapter.gap_returns(panel, 250)[:"2016-06"])


@pytest.mark.parametrize("premium", [0, 0.001])
def test_the_gap_sort_finds_a_premium_only_where_one_is_planted(premium):
    rng = np.random.default_rng(0)
    days = pd.bdate_range("2010", "2016")
    market = 0.008 * rng.standard_t(4, len(days))
    exposure = np.linspace(-1, 1, 40)
    extreme = np.where(np.abs(market) > 0.025, market, 0)
    returns = market[:, None] + np.outer(extreme - extreme.mean() + premium, exposure)
    returns += 0.005 * rng.standard_normal(returns.shape)
    prices = pd.DataFrame(100 * np.exp(returns.cumsum(axis=0)), days)
    panel = daily_panel(prices, pd.Series(100 * np.exp(market.cumsum()), days))
    spread = chapter.gap_returns(panel, 250)["all stocks"]
    t = spread.mean() / spread.sem()
    assert t > 3 if premium else abs(t) < 2
