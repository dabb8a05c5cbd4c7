"""Every function of returns and a market makes the same checks, once, with the same way out."""

import subprocess
import sys
from functools import partial

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib import unit_checks
from lqlib.betas import rivals

JOBS = {
    "beta": lq.beta,
    "beta by a rival": partial(lq.beta, method=partial(rivals.least_power, p=1)),
    "rolling_beta": lq.rolling_beta,
    "rolling_beta by a rival": partial(lq.rolling_beta, method=rivals.welch, min_periods=250),
    "beta_test": partial(lq.beta_test, method="lq-ls", test="epd", draws=39),
    "worst_day": lq.worst_day,
    "comoments": lq.comoments,
    "rolling_comoments": lq.rolling_comoments,
    "least_power": partial(rivals.least_power, p=3),
    "huber": rivals.huber,
    "theil_sen": rivals.theil_sen,
    "welch": rivals.welch,
    "vasicek": rivals.vasicek,
    "value_at_risk": lq.value_at_risk,
    "sharpe_test": partial(lq.sharpe_test, draws=9),
}
MISTAKES = {
    "prices": lambda y, x: (50 * np.exp(y.cumsum()), 900 * np.exp(x.cumsum())),
    "percent": lambda y, x: (y, 100 * x),
    "one row apart": lambda y, x: (y, x.shift()),
}


def sample(rows=260):
    rng = np.random.default_rng(0)
    market = pd.Series(rng.normal(0, 0.01, rows), pd.bdate_range("2020-01-01", periods=rows))
    noise = pd.DataFrame(rng.normal(0, 0.01, (rows, 3)), market.index)
    return noise.add(market, axis=0), market


@pytest.mark.parametrize("mistake", MISTAKES)
@pytest.mark.parametrize("job", JOBS)
def test_a_mistake_is_refused_unless_it_is_meant(job, mistake):
    data = MISTAKES[mistake](*sample())
    with pytest.raises(ValueError, match=f"{mistake}.*check_units=False"):
        JOBS[job](*data)
    result = JOBS[job](*data, check_units=False)
    assert pd.notna(getattr(result, "pvalue", result)).to_numpy().any()


@pytest.mark.parametrize("job", JOBS)
def test_the_checks_run_once(job, monkeypatch):
    calls = []
    monkeypatch.setattr(unit_checks, "check_pair", lambda *arguments: calls.append(arguments))
    JOBS[job](*sample())
    assert len(calls) == 1


@pytest.mark.parametrize(
    "job", [lq.sharpe_test, *(partial(lq.beta_test, test=test) for test in ("epd", "bootstrap"))]
)
def test_endless_draws_are_refused(job):
    with pytest.raises(ValueError, match="draws must be at most 1,000,000"):
        job(*sample(), draws=10**10)


def test_theil_sen_refuses_more_pairs_than_memory_holds():
    y, x = np.random.default_rng(0).normal(0, 0.01, (2, 200_000))
    with pytest.raises(ValueError, match="at most 15,000"):
        rivals.theil_sen(y, x)


def test_the_recommended_call_runs_after_a_plain_import():
    code = """
import lqlib, numpy as np
market = np.random.default_rng(0).normal(0, 0.01, 252)
returns = np.outer(market, [0.5, 9])
returns[:30, 0] = market[40] = np.nan
print(*lqlib.betas.rivals.welch(returns, market).round(9))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout.split() == ["0.5", "4.0"], done.stderr
