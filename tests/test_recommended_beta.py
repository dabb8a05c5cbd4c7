"""Welch's decayed beta uses the whole past and nothing later, wherever it is asked for."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lqlib as lq
from lqlib.betas.methods import RECOMMENDED


@pytest.fixture(scope="module")
def sample():
    rng, dates = np.random.default_rng(0), pd.bdate_range("2010-01-01", "2014-12-31")
    market = pd.Series(0.007 * rng.standard_t(4, len(dates)), dates)
    drifting = 1 + 0.02 * rng.standard_normal((len(dates), 7)).cumsum(axis=0)
    returns = pd.DataFrame(drifting, dates).mul(market, axis=0)
    returns += 0.01 * rng.standard_t(4, returns.shape)
    returns.iloc[:300, 0], returns.iloc[500:530, 1] = np.nan, np.nan
    return returns, market


def by_pandas(returns, market):
    def one(y):
        limits = pd.concat([-2 * market, 4 * market], axis=1)
        y = y.clip(limits.min(axis=1), limits.max(axis=1)).dropna()
        weighted = market[y.index].ewm(alpha=1 - np.exp(-2 / 252))
        return (weighted.cov(y) / weighted.var()).reindex(market.index, method="ffill")

    return returns.apply(one)


def test_a_sample_a_test_and_a_rolling_window_use_the_whole_past(sample):
    expected = by_pandas(*sample)
    assert_allclose(lq.beta(*sample, RECOMMENDED), expected.iloc[-1], rtol=1e-10)
    assert_allclose(lq.beta_test(*sample, method=RECOMMENDED)["beta"], expected.iloc[-1], 1e-10)
    recent = sample[0].notna().rolling(100, min_periods=1).sum()
    rolled = lq.rolling_beta(*sample, 100, RECOMMENDED)
    assert_allclose(rolled, expected.where(recent >= 80), rtol=1e-10)


def test_the_contest_gives_it_every_year_before_the_one_that_it_scores(sample):
    contest = lq.beta_contest(*sample, methods={"mine": RECOMMENDED})
    expected = by_pandas(*sample)
    assert len(contest.betas) == 4 * 7 - 1
    for (year, stock), found in contest.betas["mine"].items():
        assert found == pytest.approx(expected.loc[str(year - 1), stock].iloc[-1], rel=1e-10)


def test_a_backtest_gives_it_the_whole_past(sample):
    returns, market = sample[0].iloc[:, 2:], sample[1]
    methods = {"named": RECOMMENDED, "given": by_pandas(returns, market)}
    run = lq.backtest(returns, market, window=60, portfolios=3, size=4, methods=methods, rng=0)
    assert_allclose(run.returns["named"], run.returns["given"], atol=1e-12)


@pytest.mark.parametrize("seed", range(4))
def test_later_returns_change_nothing_earlier(sample, seed):
    (returns, market), rng = sample, np.random.default_rng(seed)
    cut = returns.index[rng.integers(400, len(returns) - 50)]
    scale = np.where(returns.index > cut, rng.uniform(0.5, 2, len(returns)), 1)
    changed = returns.mul(scale, axis=0), market / scale
    before, after = (lq.rolling_beta(*each, 50, RECOMMENDED) for each in (sample, changed))
    assert before[:cut].equals(after[:cut]) and not before.equals(after)
    before, after = (lq.beta_contest(*each).betas for each in (sample, changed))
    assert before.loc[: cut.year].equals(after.loc[: cut.year])


def test_a_week_ages_a_return_as_much_as_a_day_does(sample):
    weekly = [each.resample("W-FRI").sum(min_count=5).iloc[1:-1] for each in sample]
    assert_allclose(lq.beta(*weekly, RECOMMENDED), by_pandas(*weekly).iloc[-1], rtol=1e-10)


@pytest.mark.parametrize("rows", [60, 900])
def test_the_interval_spans_its_refits_on_unions_of_twelve_groups_of_equal_weight(sample, rows):
    returns, market = (each.tail(rows) for each in sample)
    y = returns[1].dropna()
    x = market[y.index].to_numpy()
    y, weights = np.median([-2 * x, y, 4 * x], axis=0), np.exp(2 / 252 * np.arange(len(x)))
    group = (12 * (weights.cumsum() - weights / 2) / weights.sum()).astype(int)
    unions = [(code >> group & 1).astype(bool) for code in range(1, 4096)]
    slopes = np.sort([np.polyfit(x[at], y[at], 1, w=np.sqrt(weights[at]))[0] for at in unions])
    row = lq.beta_test(returns, market, method=RECOMMENDED).loc[1]
    assert_allclose(row[["lower", "upper"]], slopes[[101, -102]])


@pytest.mark.parametrize("method", ["welch", RECOMMENDED])
@pytest.mark.parametrize("noise", [0, 0.001])
def test_a_fund_at_a_limit_has_no_interval(sample, method, noise):
    market, leverage = sample[1], np.array([-3, -2, -1, 0, 3, 4, 5])
    errors = noise * np.random.default_rng(1).standard_normal((len(market), 7))
    table = lq.beta_test(np.outer(market, leverage) + errors, market.to_numpy(), method=method)
    assert_allclose(table["beta"], leverage.clip(-2, 4), atol=0.05)
    for column in ("lower", "upper", "pvalue", "se"):
        assert leverage[table[column].isna()].tolist() == [-3, -2, 4, 5]


def test_noise_alone_does_not_put_a_share_at_a_limit():
    rng = np.random.default_rng(2)
    x = 0.01 * rng.standard_normal(104)
    table = lq.beta_test(x[:, None] + 0.05 * rng.standard_t(3, (104, 200)), x, method=RECOMMENDED)
    assert table["lower"].notna().all()


def test_a_contest_shows_estimate_interval_and_p_value_in_eighty_columns(sample, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pd.option_context("display.max_columns", 0):
        heading = repr(lq.beta_contest(*sample).summary()).splitlines()[0].split()
    assert "..." in heading and {"estimate", "lower", "upper", "holm"} <= set(heading)
