import json

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, optimize, stats

import lqlib as lq
from lqlib import coverage_test, value_at_risk


@pytest.fixture
def data():
    rng = np.random.default_rng(0)
    market = pd.Series(0.01 * rng.standard_t(5, 130), pd.bdate_range("2020-01-01", periods=130))
    values = np.outer(market, [0.5, 1.5]) + 0.01 * rng.standard_t(4, (130, 2))
    returns = pd.DataFrame(values, market.index, ["A", "B"])
    market.iloc[70] = np.nan
    return returns.mask(rng.random(values.shape) < 0.1), market


@pytest.mark.parametrize("method", ["ls", "lq"])
@pytest.mark.parametrize("window", [20, 65, 140])
def test_var_agrees_with_a_plain_loop(data, method, window):
    returns, market = data
    returns.iloc[30, 0] = 1e3
    expected = np.full(returns.shape, np.nan)
    for t, asset in np.ndindex(returns.shape):
        rows = slice(max(0, t - window), t)
        y, x = returns.iloc[rows, asset].to_numpy(), market.iloc[rows].to_numpy()
        y, x = y[~np.isnan(x + y)], x[~np.isnan(x + y)]
        if len(x) >= 0.8 * window:
            beta = lq.beta(y, x, method).item()
            variance = beta**2 * x.var(ddof=1) + (y - beta * x).var(ddof=1)
            expected[t, asset] = stats.norm.ppf(0.99) * variance**0.5
    assert np.isfinite(expected).any()
    ours = value_at_risk(returns, market, window, method, level=0.99)
    np.testing.assert_allclose(ours, expected, rtol=1e-9)


def test_a_day_and_its_future_do_not_move_its_var(data):
    returns, market = data
    before = value_at_risk(returns, market, 30)
    returns.iloc[80:] *= -3
    market.iloc[80:] *= 2
    after = value_at_risk(returns, market, 30)
    assert before[:81].equals(after[:81])
    assert not before[:82].equals(after[:82])


def test_coverage_matches_rugarch_and_arch(shared):
    table = pd.read_csv(shared / "reference/var_sp500.csv", index_col=0, parse_dates=True)
    for case in json.loads((shared / "reference/var_backtest.json").read_text())["cases"]:
        rows, alpha = table[: case["first_n"]], case["alpha"]
        ours = coverage_test(rows["ret"], -rows[f"q0{100 * alpha:.0f}"], 1 - alpha).iloc[0]
        names = [
            "exceedances",
            "kupiec",
            "kupiec_pvalue",
            "christoffersen",
            "christoffersen_pvalue",
        ]
        for peer in (case["arch_9.0.0"], case["rugarch"]):
            if len(peer) == 5 and None not in peer.values():
                assert list(ours[names]) == pytest.approx(list(peer.values()), abs=1e-9)


def test_coverage_matches_scipy_and_skips_gaps():
    rng = np.random.default_rng(1)
    returns = np.repeat(rng.standard_normal(2500), 2) + rng.standard_normal(5000)
    returns[rng.random(5000) < 0.05] = np.nan
    ours = coverage_test(returns, np.full(5000, 2.2), 0.95).iloc[0]
    hits = pd.Series(returns < -2.2, dtype=float).mask(np.isnan(returns))
    k, n = hits.sum(), hits.count()
    kupiec = 2 * (stats.binom.logpmf(k, n, k / n) - stats.binom.logpmf(k, n, 0.05))
    moves = pd.crosstab(hits.shift(), hits)
    independence = stats.chi2_contingency(moves, correction=False, lambda_="log-likelihood")
    assert (ours["days"], ours["exceedances"]) == (n, k)
    assert ours["kupiec"] == pytest.approx(kupiec)
    assert ours["independence"] == pytest.approx(independence.statistic)
    assert ours["christoffersen_pvalue"] == pytest.approx(
        stats.chi2.sf(kupiec + independence.statistic, 2)
    )


def test_no_exceedance_all_exceedances_and_no_days():
    returns = pd.DataFrame({"none": 0.0, "all": -2.0, "empty": np.nan}, range(5000))
    ours = coverage_test(returns, pd.DataFrame(1.0, returns.index, returns.columns[::-1]), 0.95)
    expected = [-10_000 * np.log(0.95), -10_000 * np.log(0.05), np.nan]
    np.testing.assert_allclose(ours["kupiec"], expected)
    np.testing.assert_allclose(ours["independence"], [0, 0, np.nan])


def test_normal_returns_pass_at_the_stated_rate():
    rng = np.random.default_rng(2)
    market = rng.standard_normal(2500)
    returns = market[:, None] + rng.standard_normal((2500, 200))
    result = coverage_test(returns, value_at_risk(returns, market, 500, "ls"))
    assert result["rate"].mean() == pytest.approx(0.05, abs=0.004)
    assert (result["christoffersen_pvalue"] > 0.05).mean() > 0.9


def test_bad_input_is_named(data):
    returns, market = data
    var = value_at_risk(returns, market, 30)
    with pytest.raises(ValueError, match="level must lie"):
        value_at_risk(returns, market, 30, level=0.05)
    with pytest.raises(ValueError, match="tails must be"):
        value_at_risk(returns, market, 30, tails="fat")
    with pytest.raises(ValueError, match="positive loss"):
        coverage_test(returns, -var)
    with pytest.raises(ValueError, match="under its label"):
        coverage_test(returns, var.add_prefix("x"))


@pytest.mark.parametrize("level", [0.99, 0.975, 0.9999])
def test_a_var_is_tested_at_the_level_that_it_shows(data, level):
    returns, market = data
    var = value_at_risk(returns, market, 30, level=level)
    for limits in (var, var[40:].dropna(), var[["B", "A"]]):
        row = coverage_test(returns, limits).loc["A"]
        k, n = row["exceedances"], row["days"]
        kupiec = 2 * (stats.binom.logpmf(k, n, k / n) - stats.binom.logpmf(k, n, 1 - level))
        assert (row["kupiec"], row["level"]) == (pytest.approx(kupiec), level)
    assert coverage_test(returns, var, level).equals(coverage_test(returns, var))
    with pytest.raises(ValueError, match=r"headed 'VaR at 9.*but level is 0\.95"):
        coverage_test(returns, var, 0.95)


def test_a_var_that_shows_no_level_needs_one(data, tmp_path):
    returns, market = data
    var = value_at_risk(returns, market, 30, level=0.99)
    var.to_csv(tmp_path / "var.csv")
    for limits in (
        var.to_numpy(),
        pd.DataFrame(var.to_numpy(), var.index, list(var)),
        pd.read_csv(tmp_path / "var.csv", index_col=0),
        pd.concat([var["A"], var["B"]], axis=1),
    ):
        with pytest.raises(ValueError, match="level="):
            coverage_test(returns, limits)
        assert coverage_test(returns, limits, 0.99).equals(coverage_test(returns, var))
    mixed = var[["A"]].join(value_at_risk(returns, market, 30)[["B"]])
    for limits in (mixed, var["A"], lq.expected_shortfall(returns, market, 30)):
        with pytest.raises(ValueError, match="level="):
            coverage_test(returns, limits)


def test_results_name_their_level_method_and_date(data):
    options = *data, 60, "ls", 0.975
    var, shortfall = value_at_risk(*options), lq.expected_shortfall(*options)
    assert var.columns.name == "VaR at 97.5%, ls beta"
    assert shortfall.columns.name == "Shortfall at 97.5%, ls beta"
    forecast = lq.risk_forecast(*options, tails="cornish-fisher")
    assert forecast.columns.name == "97.5%, ls beta, Cornish-Fisher, after 2020-06-30"
    assert (data[0].columns.name, var.attrs) == (None, {})


def test_a_forecast_is_refused_if_the_index_ends_early(data):
    returns, market = data
    with pytest.raises(ValueError, match="market ends at 2020-05-19 and returns at 2020-06-30"):
        lq.risk_forecast(returns, market[:100], 250)
    assert lq.risk_forecast(returns, market[:-1], 60).columns.name.endswith("after 2020-06-29")


@pytest.mark.parametrize("shown", [np.nan, 0.0])
def test_a_dead_stock_has_no_forecast(shown):
    rng = np.random.default_rng(0)
    market = pd.Series(0.01 * rng.standard_normal(300), pd.bdate_range("2020", periods=300))
    returns = pd.DataFrame(0.01 * rng.standard_normal((300, 2)), market.index).add(market, axis=0)
    alive = lq.risk_forecast(returns, market)
    returns.iloc[-42:, 0] = shown
    forecast = lq.risk_forecast(returns, market)
    assert forecast.loc[0].isna().all()
    assert forecast.loc[1].equals(alive.loc[1])


@pytest.mark.parametrize("level", [0.75, 0.95, 0.9999])
def test_coverage_refuses_prices_and_mixed_units(data, level):
    returns, market = data
    var = value_at_risk(returns, market, 30, level=level)
    assert coverage_test(100 * returns, 100 * var).equals(coverage_test(returns, var))
    for outcomes, limits, cause in (
        (50 * np.exp(returns.cumsum()), var, "prices"),
        (returns, 100 * var, "units"),
        (100 * returns, var, "units"),
    ):
        with pytest.raises(ValueError, match=cause):
            coverage_test(outcomes, limits)
        assert (coverage_test(outcomes, limits, check_units=False)["days"] > 50).all()


def expansion(z, skew, kurt):
    """Abramowitz and Stegun's form."""
    second = kurt / 24 * (z**3 - 3 * z) - skew**2 / 36 * (2 * z**3 - 5 * z)
    return z + skew / 6 * (z**2 - 1) + second


def monotone_moments(past):
    """The sample's moments, moved by a numerical search to where the expansion rises."""
    skew, kurt = np.clip(stats.skew(past), -2.48528, 2.48528), stats.kurtosis(past)
    z = np.sinh(np.linspace(-7, 7, 20001))

    def least_slope(k):
        return (np.diff(expansion(z, skew, k)) / np.diff(z)).min()

    if least_slope(kurt) < 0:
        inside = 4 + 11 * skew**2 / 9
        kurt = optimize.brentq(least_slope, kurt, inside)
    return skew, kurt


def check_against_scipy(y, x, window, method, rows):
    options = y, x, window, method, 0.99
    var = value_at_risk(*options, tails="cornish-fisher").squeeze()
    shortfall = lq.expected_shortfall(*options, tails="cornish-fisher").squeeze()
    normal, z, moved = value_at_risk(*options).squeeze(), stats.norm.ppf(0.01), []
    for t in rows:
        past = y.where(x.notna()).iloc[t - window : t].dropna()
        moments, scale = monotone_moments(past), normal.iloc[t] / -z
        tail = integrate.quad(lambda u, m=moments: expansion(u, *m) * stats.norm.pdf(u), -12, z)[0]
        expected = -scale * expansion(z, *moments), -scale * tail / 0.01
        np.testing.assert_allclose([var.iloc[t], shortfall.iloc[t]], expected, rtol=1e-4)
        moved.append(moments[1] != stats.kurtosis(past))
    assert any(moved)
    assert not all(moved)


@pytest.mark.parametrize("method", ["ls", "lq", "welch"])
def test_cornish_fisher_agrees_with_scipy(data, method):
    returns, market = data
    check_against_scipy(returns["B"], market, 40, method, range(40, 130, 5))


def test_cornish_fisher_on_the_sp_500(shared):
    index = pd.read_csv(shared / "reference" / "var_sp500.csv")["ret"]
    check_against_scipy(index, index, 250, "ls", range(250, len(index), 100))
    rates = [
        coverage_test(index, value_at_risk(index, index, level=0.99, tails=tails))["rate"].item()
        for tails in ("normal", "cornish-fisher")
    ]
    assert abs(rates[1] - 0.01) < abs(rates[0] - 0.01)


def test_cornish_fisher_rises_with_the_level_under_any_tails():
    rng = np.random.default_rng(1)
    x = 0.01 * rng.standard_normal(400)
    wild = [rng.standard_cauchy(400), rng.lognormal(0, 2, 400), -rng.lognormal(0, 2, 400)]
    y = 0.01 * np.column_stack([*wild, rng.choice([-1, 1], 400), np.zeros(400)])
    options = {"window": 100, "method": "ls", "tails": "cornish-fisher", "check_units": False}
    levels = [0.51, 0.7, 0.8, 0.9, 0.95, 0.99, 0.9999]
    var, shortfall = (
        np.array([measure(y, x, level=level, **options)[100:] for level in levels])
        for measure in (value_at_risk, lq.expected_shortfall)
    )
    assert (np.diff(var, axis=0) >= 0).all()
    assert (shortfall >= var).all()
    assert (var[3:, :, :4] > 0).all()


@pytest.mark.parametrize("tails", ["normal", "cornish-fisher"])
@pytest.mark.parametrize("method", ["lq", "vasicek", "huber", "welch-decayed"])
def test_the_forecast_is_what_the_next_row_will_show(data, method, tails):
    returns, market = data
    forecast = lq.risk_forecast(returns[:-1], market, 60, method, tails=tails)
    assert forecast.notna().all(axis=None)
    for name in forecast:
        shown = getattr(lq, name)(returns, market, 60, method, tails=tails).iloc[-1]
        np.testing.assert_allclose(forecast[name], shown)


def test_normal_shortfall(data):
    ratio = (lq.expected_shortfall(*data, 60) / value_at_risk(*data, 60)).iloc[-1]
    z = stats.norm.ppf(0.95)
    np.testing.assert_allclose(ratio, stats.truncnorm.mean(z, np.inf) / z)
