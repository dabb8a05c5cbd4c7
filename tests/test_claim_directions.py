"""Paper A's claims about portfolios hold for a planted winner, and fail for a planted loser."""

from dataclasses import replace

import numpy as np
import pytest

import lqlib as lq
from lqlib.replication.scorecard.experiments import Experiments
from lqlib.replication.scorecard.rules import FAILS, HOLDS
from lqlib.replication.scorecard.table import CLAIMS
from tools.pages import definitions


@pytest.mark.parametrize(
    ("winner", "loser", "verdict", "share"), [("lq", "ls", HOLDS, 1), ("ls", "lq", FAILS, 0)]
)
def test_a_planted_winner_decides_each_claim(simulated, winner, loser, verdict, share):
    panel = simulated.daily
    run = lq.backtest(panel.returns, panel.market, 100, 4, 10, prices=panel.prices, rng=0)
    noise = run.returns["ls"] * 0 + np.random.default_rng(0).normal(size=run.returns["ls"].shape)
    planted = {
        winner: (0.002 + 0.001 * noise).add(run.market.fillna(0), axis=0),
        loser: (-0.002 + 0.02 * noise).add(run.market.fillna(0), axis=0),
    }
    experiments = Experiments(simulated)
    experiments.backtest = replace(run, returns=run.returns | planted)
    claims = [CLAIMS[label] for label in ("A15", "A16", "A18", "A19")]
    assert [claim.verdict(claim.measure(experiments)) for claim in claims] == [verdict] * 4
    assert definitions("portfolios").share_better(experiments.backtest).tolist() == [share] * 5
