"""A backtest of any estimators, and its plot."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from tests.test_backtest import make_market

RETURNS, MARKET = make_market(0, 200, 6)


def run_with(methods, **options):
    return lq.backtest(
        RETURNS, MARKET, 60, **{"portfolios": 1, "rng": 0} | options, methods=methods
    )


@pytest.mark.parametrize("method", ["welch", "vasicek", "huber", "theil-sen"])
def test_a_method_earns_what_a_plain_loop_does(method):
    earned = []
    for day in range(60, 200, 20):
        betas = lq.beta(RETURNS[day - 60 : day], MARKET, method).to_numpy()
        weights = np.linalg.lstsq(np.array([np.ones(6), betas]), np.ones(2))[0]
        wealth = np.r_[1, np.exp(RETURNS[day : day + 20].cumsum()) @ weights]
        earned.extend(wealth[1:] / wealth[:-1] - 1)
    np.testing.assert_allclose(run_with(("ls", method)).returns[method][0], earned, atol=1e-9)


def test_the_defaults_are_the_last_method_against_the_first():
    run = run_with(("vasicek", "lq", "welch"))
    assert list(run.summary()) == ["vasicek", "lq", "welch", "equal"]
    assert run.compare().equals(run.compare("welch", "vasicek"))
    assert run.weights().equals(run.weights("welch"))
    assert run.statistics().equals(run.statistics("welch"))
    alone = run_with("welch")
    assert alone.compare().equals(run.compare("welch", "equal"))
    with pytest.raises(ValueError, match="strategy must be one of 'welch', 'equal'"):
        alone.compare("lq")


def test_functions_and_tables_of_betas_take_a_name():
    table = lq.rolling_beta(RETURNS, MARKET, 60, "ls")
    own = {"fit": lambda y, x: np.polyfit(x, y, 1)[0], "table": table.iloc[::-1, ::-1]}
    run = run_with({"plain": "ls", **own, "stale": table[55::20]})
    for name in own:
        np.testing.assert_allclose(run.returns[name], run.returns["plain"], atol=1e-12)
    np.testing.assert_array_equal(run.betas["stale"], table[55:180:20])


@pytest.mark.parametrize(
    ("methods", "message"),
    [
        ((), "methods must be names"),
        (("ls", "equal"), "always added"),
        (np.mean, "a dict with a name"),
        (("ls", "welsh"), "not 'welsh'"),
        ({"own": RETURNS.reset_index(drop=True)}, "a date index"),
        ({"own": RETURNS.add_prefix("x")}, "dates and stocks of returns"),
    ],
)
def test_bad_methods_are_named(methods, message):
    with pytest.raises(ValueError, match=message):
        run_with(methods)


def test_a_table_of_betas_gives_each_stock_its_own_latest_value():
    table = lq.rolling_beta(RETURNS, MARKET, 60, "ls")[55::20]
    own_dates = pd.concat([table.iloc[:, :1].shift(1, freq="B"), table.iloc[:, 1:]], sort=True)
    run = run_with({"together": table, "apart": own_dates.groupby(level=0).first()})
    assert run.betas["apart"].equals(run.betas["together"])


def test_periods_can_be_plotted():
    months = pd.period_range("2000-01", periods=200, freq="M")
    run = lq.backtest(RETURNS.set_axis(months), MARKET.set_axis(months), 60, 3, rng=0)
    assert pd.Timestamp(run.plot().lines[0].get_xdata()[-1]) == pd.Timestamp("2016-08-31")
    plt.close("all")


def test_the_plot_draws_the_median_lead():
    run = run_with(("ls", "welch"), portfolios=5, size=4)
    wealth = {name: (1 + returns).prod() for name, returns in run.returns.items()}
    ax = run.plot()
    median = (wealth["welch"] / wealth["ls"]).median() - 1
    assert ax.lines[0].get_ydata()[-1] == pytest.approx(median)
    assert ax.get_ylabel() == "Welch wealth above LS wealth"
    assert run.plot(ax, first="equal") is ax
    plt.close("all")
