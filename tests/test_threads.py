import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import lqlib as lq
from lqlib import threads
from lqlib.threads import CELLS_PER_PART, LIMITS, spread, thread_count
from tests.test_backtest import make_market


@pytest.fixture
def four_threads(monkeypatch):
    monkeypatch.setattr(threads, "thread_count", lambda: 4)


def who(part):
    time.sleep(0.002)
    return threading.get_ident()


def covered(total):
    parts = spread(lambda part: list(range(total)[part]), total, CELLS_PER_PART // 3)
    return [item for part in parts for item in part]


def test_the_parts_do_not_depend_on_the_number_of_threads(monkeypatch):
    found = []
    for count in (1, 2, 7):
        monkeypatch.setattr(threads, "thread_count", lambda count=count: count)
        found.append(spread(lambda part: part, 100, CELLS_PER_PART // 40, multiple=16))
    assert found == [[slice(0, 32), slice(32, 64), slice(64, 96), slice(96, 100)]] * 3


def test_all_threads_work_at_once(four_threads):
    meeting = threading.Barrier(4, timeout=20)
    assert sorted(spread(lambda part: meeting.wait(), 4, CELLS_PER_PART)) == [0, 1, 2, 3]


def test_a_small_job_starts_no_thread(four_threads, monkeypatch):
    monkeypatch.setattr(threads, "_pool", None)
    assert spread(who, 1000, 10) == [threading.get_ident()]
    assert spread(who, 0, 10) == []


def test_a_job_inside_a_job_stays_on_its_thread(four_threads):
    def outer(part):
        return set(spread(who, 4, CELLS_PER_PART)) == {threading.get_ident()}

    assert spread(outer, 4, CELLS_PER_PART) == [True] * 4


@pytest.mark.parametrize("name", LIMITS)
def test_the_environment_limits_the_threads(name, monkeypatch):
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: range(6), raising=False)
    for other in LIMITS:
        monkeypatch.delenv(other, raising=False)
    for value, count in {"3": 3, "2,1": 2, "64": 6, "": 6, "0": 6, "many": 6, "1": 1}.items():
        monkeypatch.setenv(name, value)
        assert thread_count() == count
    assert set(spread(who, 8, CELLS_PER_PART)) == {threading.get_ident()}


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_affinity_limits_the_threads():
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [min(cores)])
    try:
        assert thread_count() == 1
    finally:
        os.sched_setaffinity(0, cores)


def test_calls_from_threads(four_threads):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(covered, range(30))) == [list(range(n)) for n in range(30)]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_calls_from_forked_processes(four_threads):
    expected = covered(50)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(covered, [50]).get(timeout=30) == expected == list(range(50))


def test_a_call_from_a_thread_that_outlives_the_main_one():
    code = """
import threading
from lqlib import threads
threads.thread_count = lambda: 2
def late():
    threading.main_thread().join()
    print(*threads.spread(lambda part: part.start, 3, threads.CELLS_PER_PART))
threading.Thread(target=late).start()
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.stdout.split() == ["0", "1", "2"], run.stderr


def test_the_error_of_the_first_failing_part_is_raised(four_threads):
    def job(part):
        time.sleep(0.05 * (part.start == 2))
        if part.start >= 2:
            raise IndexError(part.start)

    with pytest.raises(IndexError, match=r"^2$"):
        spread(job, 100, CELLS_PER_PART)


def test_numpys_error_state_reaches_every_thread(four_threads):
    with np.errstate(divide="raise"):
        states = spread(lambda part: who(part) and np.geterr()["divide"], 20, CELLS_PER_PART)
    assert states == ["raise"] * 20


@pytest.fixture
def ctrl_c_interrupts():
    """A shell starts a background job with the signal ignored."""
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


def test_ctrl_c_stops_a_long_job(four_threads, ctrl_c_interrupts):
    begun = []

    def job(part):
        begun.append(who(part))
        if part.start == 10:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        spread(job, 5000, CELLS_PER_PART)
    at_the_stop = len(begun)
    time.sleep(0.05)
    assert len(begun) == at_the_stop < 2500


def jobs():
    returns, market = make_market(days=1100, stocks=70)
    returns = returns.mask(np.random.default_rng(0).random(returns.shape) < 0.02)
    data = returns.assign(Index=market), market
    prices = np.exp(data[0].fillna(0).cumsum())
    return [
        lq.beta(*data),
        *(lq.rolling_beta(*data, 60, method) for method in ("ls", "lq", "welch", "vasicek")),
        lq.rolling_comoments(*data, 60, measures=["mu_21", "kappa_31"]),
        lq.value_at_risk(*data, 60, tails="cornish-fisher"),
        lq.beta_test(*data),
        lq.beta_test(*data, test="bootstrap", draws=39, rng=0),
        lq.beta_contest(*data, methods=["lq", "welch"]).betas,
        lq.backtest(*data, 60, 70, 5, prices=prices, rng=0).compare(),
        lq.backtest(*data, 60, 9, 5, rule="min-variance", prices=prices, rng=0).summary(),
        lq.sharpe_test(returns.fillna(0), market, 19, rng=0).summary(),
    ]


def test_results_are_the_same_to_the_last_bit_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(threads, "CELLS_PER_PART", 20_000)
    monkeypatch.setattr(threads, "thread_count", lambda: 1)
    alone = jobs()
    monkeypatch.setattr(threads, "thread_count", lambda: 3)
    with ThreadPoolExecutor(2) as callers:
        for call in [callers.submit(jobs) for _ in range(2)]:
            assert all(a.equals(b) for a, b in zip(alone, call.result(), strict=True))


def test_a_users_estimator_runs_on_the_callers_thread(four_threads, monkeypatch):
    monkeypatch.setattr(threads, "CELLS_PER_PART", 100)
    data, seen = make_market(days=1100, stocks=6), set()

    def mine(y, x):
        seen.add(threading.get_ident())
        return 1.0

    lq.beta_contest(*data, methods={"mine": mine})
    lq.rolling_beta(*data, 60, mine)
    assert seen == {threading.get_ident()}
