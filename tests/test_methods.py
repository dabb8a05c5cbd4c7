import json
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lqlib as lq
from lqlib.betas import rivals
from lqlib.betas.methods import LABELS, rolling_slopes

NAMED = {
    **{f"l{p}": partial(rivals.least_power, p=p) for p in (1, 1.5, 3, 5, 6)},
    "ls": partial(rivals.least_power, p=2),
    "lq": partial(rivals.least_power, p=4),
    "huber": rivals.huber,
    "theil-sen": rivals.theil_sen,
    "vasicek": rivals.vasicek,
    "welch": rivals.welch,
    "welch-decayed": partial(rivals.welch, decay=2 / 252),
}


def ragged(days, stocks, seed=0):
    rng = np.random.default_rng(seed)
    x = 0.01 * rng.standard_t(4, days)
    y = np.outer(x, rng.uniform(0.3, 2, stocks)) + 0.015 * rng.standard_t(3, (days, stocks))
    y[rng.random(y.shape) < 0.08], y[: days // 3, 0], x[days // 2] = np.nan, np.nan, np.nan
    return y, x


def literal_welch(y, x, decay=0.0):
    weights = np.exp(-decay * np.arange(len(x))[::-1])
    return np.polyfit(x, np.median([-2 * x, y, 4 * x], axis=0), 1, w=np.sqrt(weights))[0]


@pytest.mark.parametrize("name", LABELS)
def test_a_name_gives_its_estimator_on_a_sample_and_in_every_window(name):
    y, x = ragged(90, 4)
    np.testing.assert_allclose(lq.beta(y, x, name), NAMED[name](y, x), rtol=1e-9)
    rolled, rows = lq.rolling_beta(y, x, 40, name, 30).to_numpy(), np.array([36, 39, 40, 61, 89])
    for row in rows:
        own = slice(max(0, row - 39), row + 1)
        enough = np.isfinite(y[own] + x[own, None]).sum(axis=0) >= 30
        own = slice(row + 1) if name == "welch-decayed" else own
        expected = NAMED[name](np.where(enough, y[own], np.nan), x[own], check_units=False)
        np.testing.assert_allclose(rolled[row], expected, rtol=1e-8)
    assert np.isnan(rolled[:29]).all()
    np.testing.assert_allclose(rolling_slopes(x, y, 40, 30, name, rows), rolled[rows], rtol=1e-12)


@pytest.mark.parametrize(("name", "decay"), [("welch", 0), ("welch-decayed", 2 / 252)])
@pytest.mark.parametrize(("window", "shift"), [(3, 0), (25, 0), (25, 50.0)])
def test_rolling_welch_matches_a_literal_loop(name, decay, window, shift):
    y, x = ragged(70, 18, seed=window)
    y, x = y + shift, x + shift
    x[10:14] = x[10]
    expected = np.full(y.shape, np.nan)
    for row, stock in np.ndindex(y.shape):
        past = np.c_[y[:, stock], x][: row + 1]
        known, recent = (rows[~np.isnan(rows).any(axis=1)] for rows in (past, past[-window:]))
        pairs = known if decay else recent
        if len(recent) >= 3 and np.ptp(pairs[:, 1]) > 0:
            expected[row, stock] = literal_welch(*pairs.T, decay)
    for panel in (y, np.asfortranarray(y)):
        found = lq.rolling_beta(panel, x, window, name, 3, check_units=False)
        np.testing.assert_allclose(found, expected, rtol=1e-8, atol=1e-9)


def test_rolling_welch_matches_pybeta(shared):
    reference = json.loads((shared / "reference" / "welch_beta.json").read_text())
    returns = pd.read_csv(shared / "reference" / reference["input"], index_col=0)
    market = returns.pop("SP500").to_numpy()
    expected = [reference["assets"][name]["delta3"] for name in returns]
    # Seven rows in front make the last window straddle two of the kernel's blocks.
    y, x = np.r_[returns.to_numpy()[:7], returns.to_numpy()], np.r_[market[:7], market]
    found = lq.rolling_beta(y, x, len(market), "welch").iloc[-1]
    np.testing.assert_allclose(found, expected, rtol=1e-10)


@pytest.mark.parametrize("name", LABELS)
def test_a_slope_names_its_method(name):
    y, x = ragged(60, 4)
    assert f"Name: {name} beta" in repr(lq.beta(y, x, name))
    assert repr(lq.rolling_beta(y, x, 50, name)).startswith(f"{name} beta")
    if name not in ("ls", "lq"):
        assert NAMED[name](y, x).name == f"{name} beta"


def test_a_function_lends_its_name_and_the_callers_labels_are_untouched():
    y, x = ragged(60, 4)
    columns = pd.MultiIndex.from_product([["EU", "US"], ["A", "B"]], names=["region", "stock"])
    returns = pd.DataFrame(y, columns=columns)
    rolled = lq.rolling_beta(returns, x, 50, literal_welch)
    assert rolled.columns.names == ["region", "literal_welch beta"]
    assert returns.columns.names == ["region", "stock"] and rolled.columns.equals(columns)


@pytest.mark.parametrize(
    ("job", "name", "shown"),
    [
        (lq.beta_test, "welch-decayed", ["beta", "lower", "upper", "pvalue"]),
        (lq.beta_test, "lq-ls", ["beta", "lower", "upper", "pvalue"]),
        (lq.worst_day, "ls", ["date", "share", "beta"]),
    ],
)
def test_a_table_shows_its_method_and_its_result_in_eighty_columns(job, name, shown, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    with pd.option_context("display.max_columns", 0):
        heading = repr(job(*ragged(90, 4), method=name)).split()
    assert heading[: len(shown) + 1] == [name, *shown]


def test_a_function_with_its_own_check_of_units_is_not_asked_to_repeat_it():
    def slope(y, x, check_units=True):
        return float(check_units)

    assert (lq.beta(*ragged(30, 2), slope) == 0).all()


def test_value_at_risk_takes_a_rival_by_name():
    y, x = ragged(80, 3)
    past = np.c_[y[:, 1], x][-61:-1]
    own, market = past[~np.isnan(past).any(axis=1)].T
    slope = literal_welch(own, market)
    variance = slope**2 * market.var(ddof=1) + (own - slope * market).var(ddof=1)
    found = lq.value_at_risk(y, x, 60, "welch").iloc[-1, 1]
    assert found == pytest.approx(stats.norm.ppf(0.95) * np.sqrt(variance))


def test_welchs_interval_spans_its_refits_on_unions_of_twelve_groups():
    rng = np.random.default_rng(2)
    x = rng.normal(0.004, 0.01, 60)
    y = 1.5 * x + 0.02 * rng.standard_t(3, 60)
    unions = [(code >> np.arange(60) // 5 & 1).astype(bool) for code in range(1, 4096)]
    slopes = np.sort([literal_welch(y[rows], x[rows]) for rows in unions])
    row = lq.beta_test(y, x, method="welch").iloc[0]
    expected = [literal_welch(y, x), slopes[101], slopes[-102]]
    assert list(row[["beta", "lower", "upper"]]) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (partial(lq.beta, method="Welsh"), "one of .*'welch'"),
        (partial(lq.rolling_beta, method=["ls"]), "one of .*'welch'"),
        (partial(lq.beta_test, method="huber"), "use 'welch-decayed'"),
        (partial(lq.beta_test, method="welch", test="epd"), "subsampling"),
        (partial(lq.beta_test, method="welch-decayed", test="epd"), "subsampling"),
        (partial(lq.beta_test, method="welch-decayed", test="bootstrap"), "subsampling"),
        (partial(lq.rolling_beta, window=5000, method="theil-sen"), "too long"),
        (partial(lq.value_at_risk, window=5000, method="theil-sen"), "too long"),
        (partial(lq.rolling_beta, method="vasicek"), "cross-section"),
        (partial(lq.beta, method="vasicek"), "cross-section"),
    ],
)
def test_what_cannot_be_done_is_refused_with_a_remedy(call, message):
    with pytest.raises(ValueError, match=message):
        call(*ragged(6000, 1))
