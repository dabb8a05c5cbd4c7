"""The variants that the Robustness chapter defines."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import lqlib as lq
from lqlib.standard_errors import default_lags
from tools.pages import definitions

chapter = definitions("robustness")


@pytest.fixture(scope="module")
def variants(simulated):
    return chapter.monthly_variants(simulated)


def test_each_choice_reaches_a_backtest(simulated):
    daily, options = simulated.daily, {"rule": "min-variance", "long_only": True}
    found = chapter.lq_minus_ls(daily, window=100, portfolios=3, size=6, **options)
    run = lq.backtest(daily.returns, daily.market, 100, 3, 6, prices=daily.prices, rng=0, **options)
    gaps = (run.statistics("lq") - run.statistics("ls")).mean()
    assert found["estimate"].to_dict() == pytest.approx(gaps[["sharpe", "beta"]].to_dict())


def test_samples_cover_their_years_and_keep_doubtful_jumps(simulated):
    samples = chapter.daily_samples(simulated)
    assert set(samples["Members, 2006–2011"].returns.index.year) == set(range(2006, 2012))
    assert samples["Members, 2017–2024"].returns.index[0].year == 2017
    rng, dates = np.random.default_rng(0), pd.bdate_range("2020", periods=400)
    levels = pd.DataFrame(100 * np.exp(0.01 * rng.standard_normal((400, 5)).cumsum(0)), dates)
    levels.iloc[200:, 1] *= levels.iloc[199, 1] / levels.iloc[200, 1] / 1.5
    samples = chapter.daily_samples(lq.make_study(levels.iloc[:, 1:], levels[0]))
    baseline, kept = (panel.returns.loc[dates[200]].iloc[0] for panel in samples.values())
    assert np.isnan(baseline) and kept == pytest.approx(-np.log(1.5))


def test_the_hold_out_ends_with_its_year_and_has_only_its_members(simulated):
    panel = chapter.hold_out(simulated.extra_panels["members"], "2016")
    assert panel.returns.index[-1].to_period("M") == pd.Period("2016-12")
    assert panel.returns.loc["2016"].notna().any().all()


@pytest.mark.parametrize(("own", "label"), [("No filters", "In logs"), ("In money", "In money")])
def test_periods_share_out_every_month_once(variants, own, label):
    (sorts, before), (_, after) = (variants[f"{label}, {s} years"] for s in ("earlier", "later"))
    assert variants[own][1].equals(pd.date_range("2009-01", "2018-02-28", freq="ME"))
    assert before.append([variants[own][1], after]).equals(sorts.portfolios.dropna().index)


def test_premia_and_the_alpha_agree_with_statsmodels(variants):
    sorts, months = variants["In money, later years"]
    found = chapter.premia_and_advice(sorts, months, True)
    returns, factors = sorts.excess_returns.loc[months], sorts.factors.loc[months]
    betas = np.linalg.lstsq(sm.add_constant(factors[["Market", "CV", "Skew"]]), returns)[0][1:].T
    premia = sm.OLS(returns.mean().to_numpy(), sm.add_constant(betas)).fit().params[2:]
    np.testing.assert_allclose(found["estimate"][:2], premia)
    advice = sorts.portfolio({"CV": 1, "Skew": 1}) - sorts.portfolio({"CV": 2, "Skew": 3})
    lags = {"maxlags": default_lags(len(months))}
    design = sm.add_constant(factors["Market"])
    fit = sm.OLS(advice[months], design).fit(cov_type="HAC", cov_kwds=lags, use_t=True)
    expected = [fit.params["const"], *fit.conf_int().loc["const"]]
    assert list(found.loc["Advice", ["estimate", "lower", "upper"]]) == pytest.approx(expected)


def test_only_variants_that_a_study_can_fill_are_offered(simulated, variants):
    assert "Value weights" in variants and "Local currencies" not in variants
    panel = replace(simulated.monthly, market_caps=None)
    left = chapter.monthly_variants(replace(simulated, load_monthly=lambda: panel))
    assert set(variants) - set(left) == {"Value weights", *(v for v in variants if "years" in v)}
