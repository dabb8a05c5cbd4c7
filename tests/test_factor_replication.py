from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lqlib as lq
from lqlib.replication.paper_b import factors, printed
from lqlib.replication.paper_b import models as factors_models
from lqlib.replication.paper_b import sorts as factors_sorts
from lqlib.replication.printed_tables import published
from tools import calibrate_factors
from tools.pages import definitions


@pytest.fixture(scope="module")
def panel(simulated):
    return simulated.monthly


@pytest.fixture(scope="module")
def sorts(panel):
    return factors.experiment(panel)


@pytest.fixture(scope="module")
def simple(panel):
    return factors.experiment(panel, returns="simple")


def test_results_on_the_large_survivors_match_an_independent_run(european):
    panel = european.large_survivors.monthly
    sorts = factors.experiment(replace(panel, market=panel.price_index))
    fits = [factors.fit_model(sorts, model) for model in factors.MODELS]
    assert_allclose([fit.grs.statistic for fit in fits], [2.08, 2.03, 1.93, 2.10, 2.01], atol=0.005)
    assert_allclose([fit.adj_r2.mean() for fit in fits], [0.78, 0.84, 0.80, 0.79, 0.85], atol=0.005)
    found = factors_sorts.factor_correlations(sorts)["correlation"]
    pairs = [("Market", "CV"), ("Market", "Kurt"), ("CV", "Kurt")]
    assert_allclose(found[pairs], [0.52, -0.32, -0.60], atol=0.005)


def test_each_filter_removes_its_firms(panel):
    prices = panel.prices.iloc[:, 1:9].copy()
    caps, books = prices.copy(), prices.copy()
    prices.iloc[:, 0] = np.nan
    prices.iloc[20:27, 1] = prices.iloc[20:26, 5] = 5.0
    caps.iloc[:25, 2] = caps.iloc[:24, 5] = books.iloc[50:80, 3] = np.nan
    books.iloc[23, 4] = books.iloc[22, 5] = 0
    prices.iloc[:40, 6] = caps.iloc[:40, 6] = np.nan
    spoilt = replace(panel, prices=prices, market_caps=caps, book_values=books)
    assert factors.filtered_prices(spoilt).columns.equals(prices.columns[5:])
    for absent, kept in [
        (["book_values"], [3, 4, 5, 6, 7]),
        (["market_caps"], [2, 5, 6, 7]),
        (["market_caps", "book_values"], [2, 3, 4, 5, 6, 7]),
    ]:
        bare = replace(spoilt, **dict.fromkeys(absent))
        assert factors.filtered_prices(bare).columns.equals(prices.columns[kept])


def test_a_halt_that_cleaning_turned_into_gaps_still_fails_the_filter(panel):
    prices = panel.prices.dropna(axis=1).iloc[:, :3].copy()
    prices.iloc[20:30, 0], prices.iloc[60:, 1] = prices.iloc[19, 0], prices.iloc[59, 1]
    cleaned = lq.make_study(prices, panel.market).monthly
    assert factors.filtered_prices(cleaned).columns.equals(prices.columns[1:])


def test_every_choice_changes_the_result(panel):
    variants = [
        {},
        {"returns": "simple"},
        {"weights": "value"},
        {"filters": False},
    ]
    found = {
        factors.fit_model(factors.experiment(panel, **choices)).grs.statistic
        for choices in variants
    }
    assert len(found) == len(variants)


@pytest.mark.parametrize(
    ("choices", "message"),
    [
        ({"weights": "value"}, "needs market_caps"),
        ({"weights": "cap"}, "'equal', 'value' or"),
    ],
)
def test_a_choice_that_the_panel_cannot_support_is_named(panel, choices, message):
    with pytest.raises(ValueError, match=message):
        factors.experiment(replace(panel, market_caps=None), **choices)


def test_needs_say_what_is_lacking(simulated, panel):
    absent = dict.fromkeys(["market_caps", "book_values", "firms"])
    few = replace(panel, prices=panel.prices.iloc[:, 1:16], **absent)
    small = replace(simulated, load_monthly=lambda: few)
    assert factors.testable(simulated) and factors.sortable(small)
    assert "at least 12 of the sorted portfolios" in factors.testable(small).lacking
    assert (
        f"{factors.ENOUGH_FIRMS} firms or more, or fewer groups" in factors.testable(small).lacking
    )
    assert "monthly prices" in factors.sortable(replace(simulated, load_monthly=None)).lacking


def test_trading_is_counted_from_drifted_positions():
    dates = pd.date_range("2020-01-31", periods=3, freq="ME")
    prices = pd.DataFrame([[1, 1, 1, 1], [1.2, 1, 0.9, 0.9], [1.2, 1, 0.9, 0.9]], dates)
    known = pd.DataFrame([[1, 2, 3, 4]], dates[:1])
    sorts = lq.sort_portfolios(prices, {"CV": known, "Skew": known}, 2)
    assert_allclose(factors_sorts.advice_return(sorts), [0.2, 0], atol=1e-15)
    drifted = np.array([0.6, 0.5, -0.45, -0.45]) / 1.2
    traded = definitions("small-firms").traded(sorts)
    assert_allclose(traded, [2, np.abs([0.5, 0.5, -0.5, -0.5] - drifted).sum()])


def test_mean_market_betas_are_the_means_of_the_portfolios_own(sorts):
    capm, preferred = (factors.fit_model(sorts, m).beta["Market"] for m in ("Model 1", "Model 5"))
    expected = [capm.iloc[6:].mean() - capm.iloc[:6].mean(), preferred.mean()]
    assert_allclose(factors_models.market_betas(sorts)["estimate"], expected)


def test_models_and_their_averages_skip_the_same_months(panel):
    holed = panel.prices.drop(panel.prices.index[-8:-5])
    sorts = factors.experiment(replace(panel, prices=holed, market_caps=None), filters=False)
    sorts.excess_returns.iloc[[20, 21, 40], 0] = np.nan
    fit, months = factors.fit_model(sorts), factors.complete_months(sorts)
    assert fit.residuals.index.equals(months.index[months]) and (~months).sum() == 4
    level = factors_models.market_betas(sorts).loc["level", "estimate"]
    assert level == pytest.approx(fit.beta["Market"].mean())


def test_the_printed_tables_agree_with_the_papers_own_summary():
    summary = published("b-table-9").query("method == 'classical'")
    for model, names in factors.MODELS.items():
        table = printed.printed_regressions(model)
        assert table["adj_r2"].min() == summary.loc[model, "adj_r2_min"]
        assert table["adj_r2"].max() == summary.loc[model, "adj_r2_max"]
        assert (table.filter(like="_t").abs() < 1.96).sum().tolist()[1:] == list(
            summary.loc[model, names]
        )


def test_the_simulated_designs_have_their_stated_moments():
    chapter, rng = definitions("bootstrap"), np.random.default_rng(0)
    for design, memory in zip(chapter.DESIGNS, (0, 0, 0.2), strict=True):
        samples = [chapter.simulate(design, chapter.ALPHA, rng) for _ in range(300)]
        returns, f = map(np.concatenate, zip(*samples, strict=True))
        residuals = returns - chapter.ALPHA - f @ chapter.BETA.T
        assert_allclose(residuals.std(axis=0), chapter.DEVIATIONS, 0.05)
        assert np.corrcoef(residuals.T)[0, 5] == pytest.approx(0.4, abs=0.03)
        assert pd.Series(residuals[:, 0]).autocorr() == pytest.approx(memory, abs=0.03)
        assert (pd.Series(residuals[:, 0]).kurt() > 2) == (design == "fat tails")
    premia = chapter.MEANS + np.linalg.pinv(chapter.BETA) @ chapter.ALPHA
    assert_allclose(premia, chapter.PREMIA)


def test_a_small_calibration_and_the_bounds_that_judge_a_full_one():
    chapter = definitions("bootstrap")
    table = chapter.calibration(100, 199).sort_index()
    rate = table["rate"]
    assert rate["normal", "coverage"][["alphas", "betas", "premia"]].between(0.89, 0.98).all()
    assert rate["normal", "coverage", "alphas as printed"] < 0.7
    assert rate.xs(("size", "sign flips"), level=(1, 2)).mean() < 0.1
    assert rate["autocorrelated", "size", "F"] > 0.15
    table = pd.read_csv(chapter.LONG_RUN, index_col=table.index.names).sort_index()
    assert ((rate - table["rate"]).abs() < 4 * np.sqrt(1 + 2000 / 100) * table["se"]).all()
    assert calibrate_factors.failures(table) == []
    table.loc[("fat tails", "size", "sign flips"), "rate"] = 0.09
    assert calibrate_factors.failures(table) == [
        "fat tails, size, sign flips: 9.0% is outside 3.5% to 8.0%"
    ]
