import pickle
import signal
import threading
import time

import daqp
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from threadpoolctl import threadpool_limits

import lqlib as lq
from lqlib import resampling

RULES = [(rule, long_only) for rule in ("nearest", "min-variance") for long_only in (False, True)]


def make_market(seed=0, days=330, stocks=14, gaps=False):
    rng = np.random.default_rng(seed)
    dates = pd.bdate_range("2020-01-01", periods=days)
    market = pd.Series(0.01 * rng.standard_t(5, days), dates)
    noise = rng.uniform(0.005, 0.02, stocks) * rng.standard_t(5, (days, stocks))
    returns = pd.DataFrame(np.outer(market, rng.uniform(0.3, 1.4, stocks)) + noise, dates)
    if gaps:
        returns = returns.mask(rng.random(returns.shape) < 0.03)
        returns.iloc[:150, 0] = returns.iloc[205:, 1] = returns.iloc[120:170, 2] = np.nan
    return returns.add_prefix("S"), market


def backtest_of(returns, market, *arguments, **options):
    """A backtest with prices that have a gap wherever the returns do."""
    prices = np.exp(returns.sort_index().fillna(0).cumsum()).where(returns.notna())
    return lq.backtest(returns, market, *arguments, prices=prices, **options)


def reference_weights(window, betas, rule, long_only):
    size = len(betas)
    risk = np.eye(size)
    if rule == "min-variance":
        scaled = (window - window.mean()).fillna(0) / np.sqrt(window.count() - 1)
        risk = 1e4 * (scaled.T @ scaled).to_numpy()
    missed = long_only and not betas.min() <= 1 <= betas.max()
    rows = np.array([np.ones(size)] if missed else [np.ones(size), betas])
    upper = np.r_[np.full(size, 1e9), np.ones(len(rows))]
    lower = np.r_[np.full(size, 0 if long_only else -1e9), np.ones(len(rows))]
    kinds = np.r_[np.zeros(size), np.full(len(rows), 5)].astype(np.intc)
    weights, _, flag, _ = daqp.solve(
        risk, np.zeros(size), rows, upper, lower, kinds, primal_tol=1e-12
    )
    assert flag == 1
    return pd.Series(weights, betas.index), missed


@pytest.mark.parametrize(("rule", "long_only"), RULES)
@pytest.mark.parametrize(("method", "drift"), [("ls", True), ("lq", True), ("lq", False)])
def test_agrees_with_a_plain_loop(rule, long_only, method, drift):
    returns, market = make_market()
    returns.iloc[:150, 0] = returns.iloc[20:25, 1:4] = np.nan
    options = {"rule": rule, "long_only": long_only, "drift": drift, "rng": 1}
    run = backtest_of(returns, market, 60, 3, 6, hold=25, **options)
    held = run.weights("equal", 2) > 0
    earned, changes, traded, misses = [], [], 0.0, 0
    target = drifted = None
    for j, start in enumerate(range(60, len(returns), 25)):
        window = returns.iloc[start - 60 : start].loc[:, held.iloc[j]]
        assert window.shape[1] == 6
        assert window.count().min() >= 48
        weights, missed = reference_weights(
            window, lq.beta(window, market, method), rule, long_only
        )
        weights = weights.reindex(returns.columns, fill_value=0.0).to_numpy()
        np.testing.assert_allclose(run.weights(method, 2).iloc[j], weights, atol=1e-7)
        if j:
            changes.append(np.abs(weights - target).sum())
        target, misses = weights, misses + missed
        for day in np.expm1(returns.iloc[start : start + 25].fillna(0).to_numpy()):
            traded += 0 if drifted is None else np.abs(weights - drifted).sum()
            earned.append(weights @ day)
            drifted = weights * (1 + day) / (1 + earned[-1])
            weights = drifted if drift else target
    earned = pd.Series(earned, returns.index[60:])
    assert run.returns[method].index.equals(earned.index)
    np.testing.assert_allclose(run.returns[method][2], earned, atol=1e-9)

    index = np.expm1(market[earned.index])
    volatility, net = earned.std(ddof=0) * 252**0.5, 252 * (earned.mean() - 0.002 * traded / 270)
    expected = {
        "mean": 252 * earned.mean(),
        "volatility": volatility,
        "semideviation": (252 * (earned.clip(upper=0) ** 2).mean()) ** 0.5,
        "sharpe": 252 * earned.mean() / volatility,
        "correlation": earned.corr(index),
        "beta": np.polyfit(index, earned, 1)[0],
        "turnover": np.mean(changes),
        "traded": 252 * traded / 270,
        "net_mean": net,
        "net_sharpe": net / volatility,
        "infeasible": misses / len(held),
    }
    assert run.statistics(method, cost=0.002).loc[2].to_dict() == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize(("rule", "long_only"), RULES)
@pytest.mark.parametrize("size", [2, 5, 30])
def test_weights_sum_to_one_and_have_beta_one(rule, long_only, size):
    returns, market = make_market(size, stocks=40, gaps=True)
    run = backtest_of(returns, market, 50, 8, size, rule=rule, long_only=long_only, rng=0)
    for portfolio in range(8):
        weights = run.weights("lq", portfolio)
        np.testing.assert_allclose(weights.sum(axis=1), 1, atol=1e-9)
        off_target = ((weights * run.betas["lq"]).sum(axis=1) - 1).abs() > 1e-9
        assert off_target.sum() == run.infeasible["lq"][portfolio]
        assert weights.min(axis=None) >= 0 if long_only else not off_target.any()


@pytest.mark.parametrize("seed", range(5))
def test_thirty_long_only_weights_match_a_general_solver(seed):
    returns, market = make_market(seed, days=200, stocks=30)
    returns = returns.sub(market * 0.08 * seed, axis=0)
    for rule in ("nearest", "min-variance"):
        run = lq.backtest(returns, market, 40, 1, 30, rule=rule, long_only=True)
        for date, weights in run.weights().iterrows():
            betas = run.betas["lq"].loc[date]
            expected, _ = reference_weights(returns[:date].tail(40), betas, rule, True)
            np.testing.assert_allclose(weights, expected, atol=1e-7)


@pytest.mark.parametrize(("rule", "long_only"), RULES)
def test_the_future_moves_nothing_earlier(rule, long_only):
    returns, market = make_market(gaps=True)
    other, other_market = make_market(9)
    other.iloc[:, 3:6] = np.nan
    last = returns.index[199]
    changed = pd.concat([returns[:200], other[200:]]), pd.concat([market[:200], other_market[200:]])
    options = {"rule": rule, "long_only": long_only, "rng": 0}
    runs = [backtest_of(*data, 60, 4, 8, **options) for data in ((returns, market), changed)]
    for method in ("ls", "lq"):
        for before, after in (
            [run.weights(method, 3) for run in runs],
            [run.betas[method] for run in runs],
            [run.returns[method] for run in runs],
        ):
            assert last in before.index
            pd.testing.assert_frame_equal(before[:last], after[:last], check_exact=True)
            assert not before.equals(after)


def test_only_stocks_that_trade_are_bought():
    returns, market = make_market(gaps=True, stocks=5)
    returns.iloc[250:, 3] = 0.0
    weights = backtest_of(returns, market, 100, 1, 5).weights("equal")
    decided = returns.index.get_indexer(weights.index)
    assert ((weights["S0"] > 0) == (decided >= 150 + 79)).all()
    assert ((weights["S1"] > 0) == (decided < 205 + 9)).all()
    assert ((weights["S3"] > 0) == (decided < 250 + 9)).all()
    np.testing.assert_allclose(weights.sum(axis=1), 1)


def test_periods_without_stocks_are_left_out():
    returns, market = make_market(stocks=3)
    returns.iloc[:100] = np.nan
    run = lq.backtest(returns, market, 50, 2, 2, rng=0)
    assert run.returns["ls"].index.equals(returns.index[150:])
    assert run.summary().notna().all(axis=None)


@pytest.mark.parametrize(("rule", "long_only"), RULES)
def test_copies_of_one_series_get_equal_weights(rule, long_only):
    _, market = make_market()
    for beta, missed in ((1.0, 0), (0.5, 1)):
        copies = pd.DataFrame(dict.fromkeys("abc", beta * market))
        run = lq.backtest(copies, market, 100, 1, 3, rule=rule, long_only=long_only)
        assert run.summary().loc["infeasible", "lq"] == missed
        np.testing.assert_allclose(run.weights().sum(axis=1), 1)
        np.testing.assert_allclose(run.returns["lq"], run.returns["equal"], atol=1e-12)


def test_seed_alone_decides_the_result(monkeypatch):
    returns, market = make_market(gaps=True)

    def run(data=returns, rng=5):
        return backtest_of(data, market, 60, 200, 6, rng=rng).compare()

    expected = run()
    for threads in (1, 2):
        with threadpool_limits(threads):
            assert run().equals(expected)
    by_rows = pd.DataFrame(np.ascontiguousarray(returns), returns.index, copy=False)
    assert run(by_rows).equals(expected)
    assert run(returns[::-1]).equals(expected)
    monkeypatch.setattr(resampling, "CELLS_PER_CHUNK", 500)
    assert run().equals(expected)
    assert not run(rng=6).equals(expected)


def test_a_result_can_be_saved():
    run = lq.backtest(*make_market(), 60, 2, 5)
    saved = pickle.loads(pickle.dumps(run))
    assert saved.weights().equals(run.weights())
    assert saved.compare().equals(run.compare())


@pytest.mark.parametrize(
    ("index", "given", "rate"),
    [
        (pd.date_range("1990", periods=330, freq="ME"), None, 12),
        (pd.Index([100 * (1990 + i // 12) + i % 12 + 1 for i in range(330)]), None, 12),
        (pd.date_range("1990", periods=330, freq="2W"), None, 26),
        (pd.date_range("1990", periods=330), None, 365),
        (pd.RangeIndex(330), None, 252),
        (pd.RangeIndex(330), 12, 12),
    ],
)
def test_the_result_states_its_rows_a_year(index, given, rate):
    # Moves as large as those of small firms in a month, or of crypto in a wild year.
    returns, market = (8 * data.set_axis(index) for data in make_market())
    run = lq.backtest(returns, market, 60, 2, 5, periods_per_year=given, rng=0)
    assert run.periods_per_year == rate
    assert f"{rate} rows a year" in repr(run)
    earned = run.returns["lq"]
    expected = rate**0.5 * earned.mean() / earned.std(ddof=0)
    np.testing.assert_allclose(run.statistics()["sharpe"], expected)


def test_a_gap_comes_with_its_interval():
    table = lq.backtest(*make_market(), 60, 5, 5, rng=0).compare()
    expected = stats.t.interval(0.95, table["freedom"], table["gap"], table["se"])
    np.testing.assert_allclose(table[["lower", "upper"]].T, expected)


def test_fewer_stocks_than_the_size_are_all_held():
    run = lq.backtest(*make_market(stocks=20), portfolios=2)
    np.testing.assert_allclose(run.weights("equal"), 1 / 20)


@pytest.mark.parametrize(("size", "portfolios"), [(30, 20_000), (300, 500)])
def test_ctrl_c_stops_a_long_backtest(size, portfolios):
    data = make_market(days=900, stocks=320)
    options = {"rule": "min-variance", "long_only": True}
    lq.backtest(*data, 400, 1, **options)
    pressed = []

    def press():
        pressed.append(time.process_time())
        signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.5, press)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            lq.backtest(*data, 400, portfolios, size, hold=5, **options)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, handler)
    assert time.process_time() - pressed[0] < 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"portfolios": 10**9}, r"would need 6,296 GB of memory"),
        ({"periods_per_year": 0}, "periods_per_year must be"),
        ({"market": 100 * make_market()[1]}, "check_units=False"),
        ({"market": 100 * np.exp(make_market()[1].cumsum())}, "check_units=False"),
        ({"returns": make_market()[0].shift()}, "check_units=False"),
        (
            {"returns": make_market()[0] - 1, "simple_returns": True, "check_units": False},
            "below -1",
        ),
        ({"size": 1}, "size must be"),
        ({"window": 329}, "Too few rows"),
        ({"portfolios": 0}, "portfolios must be"),
        ({"hold": 2.5}, "hold must be"),
        ({"rule": "best"}, "rule must be"),
        ({"rule": "min-variance", "window": 5}, "longer than size"),
        ({"returns": 100 * make_market()[0], "market": 100 * make_market()[1]}, "in decimals"),
        ({"returns": make_market()[0] * np.nan}, "No window"),
        ({"prices": np.exp(make_market(stocks=3)[0].cumsum())}, "no column"),
        ({"prices": make_market()[0]}, "positive"),
    ],
)
def test_bad_input_is_named(options, message):
    returns, market = make_market()
    with pytest.raises(ValueError, match=message):
        lq.backtest(**{"returns": returns, "market": market, "size": 5} | options)


def test_bad_questions_to_a_result_are_named():
    run = lq.backtest(*make_market(), 60, 2, 5)
    with pytest.raises(ValueError, match="strategy must be"):
        run.compare("LQ")
    with pytest.raises(ValueError, match="below 2"):
        run.weights("lq", 2)
    with pytest.raises(ValueError, match="cost must be"):
        run.summary(cost=10)
