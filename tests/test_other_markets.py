"""The pooled estimate of several markets, and its record."""

from functools import partial

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

from lqlib.book import records
from lqlib.replication.scorecard.experiments import Experiments
from lqlib.replication.scorecard.pooling import pool_markets, pooled_verdict
from lqlib.replication.scorecard.rules import FAILS, HOLDS, INCONCLUSIVE, PARTLY, Measured
from lqlib.replication.scorecard.table import CENTRAL
from tools.calibrate_markets import CHAPTER, SPANS, as_tables, monthly_returns, rejection_rates


def pool(markets):
    return pool_markets(*as_tables(markets))


def market(estimate, below, above, errors):
    return Measured(estimate, estimate - below, estimate + above), pd.Series(errors)


def test_copies_of_a_market_add_nothing_and_other_years_do():
    one = market(5, 3, 6, {2001: 1.0, 2002: -1.0})
    later = market(7, 4, 8, {2003: 1.0, 2004: -1.0})
    np.testing.assert_allclose(pool([one, one]), [5, 2, 11])
    np.testing.assert_allclose(pool([one, later]), [6, 6 - 5 / 2, 6 + 10 / 2])


@pytest.mark.parametrize("errors", [{2001: -1.0, 2002: 1.0}, {2001: 0.0, 2002: 0.0}])
def test_opposite_or_unknown_errors_count_as_independent(errors):
    one = market(0, 3, 3, {2001: 1.0, 2002: -1.0})
    assert pool([one, market(0, 4, 4, errors)]).upper == pytest.approx(5 / 2)


def test_the_margin_is_that_of_a_regression_clustered_by_year():
    rng = np.random.default_rng(0)
    common = pd.Series(rng.normal(size=30), range(1990, 2020))
    spans = {"a": (1990, 2019), "b": (2000, 2009), "c": (2005, 2019)}
    data = {name: (common + rng.normal(size=30)).loc[a:b] for name, (a, b) in spans.items()}
    errors = {name: (own - own.mean()) / len(own) for name, own in data.items()}
    pooled = pool([market(data[n].mean(), *[np.linalg.norm(e)] * 2, e) for n, e in errors.items()])
    stacked = pd.concat(data)
    names, years = (stacked.index.get_level_values(level) for level in (0, 1))
    fit = sm.OLS(stacked.to_numpy(), pd.get_dummies(names).to_numpy(float)).fit(
        cov_type="cluster", cov_kwds={"groups": years, "use_correction": False}
    )
    average = fit.t_test(np.full(3, 1 / 3))
    assert pooled.estimate == pytest.approx(average.effect.item())
    assert pooled.upper - pooled.estimate == pytest.approx(average.sd.item())


@pytest.mark.parametrize(
    ("effects", "verdict"),
    [
        ([0.30, 0.25, 0.35], HOLDS),
        ([0.90, 0.00, 0.00], INCONCLUSIVE),
        ([0.40, 0.10, 0.10], PARTLY),
        ([-0.90, 0.00, 0.00], FAILS),
        ([-0.90, 0.30, 0.30], INCONCLUSIVE),
    ],
)
def test_a_pooled_verdict_must_survive_the_loss_of_any_market(effects, verdict):
    """The paper's gain in A26 is 0.21, and two of these markets have a margin of 0.035."""
    markets = [market(each, 0.05, 0.05, {year: 0.0}) for year, each in enumerate(effects)]
    assert pooled_verdict(CENTRAL["A26"], *as_tables(markets)) == verdict


def test_the_size_holds_in_correlated_markets_that_partly_overlap():
    design = partial(monthly_returns, correlation=0.8, spans=SPANS)
    size, if_independent = rejection_rates(design, 300)
    assert 0.02 <= size <= 0.09
    assert if_independent > 0.14


def test_the_record_has_every_claim_and_its_pool_averages_the_markets_without_europe():
    results = records.load_series("other-markets")
    assert list(results) == ["estimate", "lower", "upper", "verdict"]
    assert list(results.index.unique("Claim")) == list(CENTRAL)
    for label in CENTRAL:
        estimates = results.loc[label, "estimate"]
        others = estimates.drop(["Europe", "Pooled"])
        assert len(others) == (6 if label.startswith("A") else 3)
        assert estimates["Pooled"] == pytest.approx(others.mean())


def test_the_advice_has_the_alpha_and_the_monthly_influences_of_a_regression(simulated):
    run = Experiments(simulated)
    sorts, found = run.held_sorts, run.measure(CENTRAL["B21"])
    advice = sorts.portfolio({"CV": 1, "Skew": 1}) - sorts.portfolio({"CV": 2, "Skew": 3})
    fit = sm.OLS(advice, sm.add_constant(sorts.factors["Market"])).fit()
    assert found.estimate == pytest.approx(fit.params["const"])
    influence = fit.resid * np.linalg.pinv(fit.model.exog)[0]
    np.testing.assert_allclose(CHAPTER.INFLUENCES["B21"](run), len(advice) * influence)


def test_each_central_error_is_split_over_the_samples_years(simulated):
    run = Experiments(simulated, portfolios=20)
    for label in CENTRAL.keys() - {"B16"}:
        yearly = CHAPTER.by_year(CHAPTER.INFLUENCES[label](run))
        assert len(yearly) > 3 and yearly.index.isin(range(2006, 2019)).all()
        assert yearly.notna().all() and yearly.sum() == pytest.approx(0, abs=1e-9)
