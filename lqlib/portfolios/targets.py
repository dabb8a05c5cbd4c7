"""Which stocks each portfolio of a backtest holds at each rebalance, and with what weights."""

from dataclasses import dataclass

import numpy as np

from lqlib.compiling import compiled
from lqlib.inputs import Floats
from lqlib.portfolios.weights import Flags, Members, least_risk_weights, nearest_weights
from lqlib.resampling import Rows
from lqlib.threads import spread

RULES = ("nearest", "min-variance")


@dataclass(frozen=True, eq=False)
class Targets:
    """All that decides the weights, which are solved on demand: they are too large to keep."""

    history: Floats  # log returns, stocks by dates
    starts: Rows  # the first row after each rebalance's window
    window: int
    betas: Floats  # rebalances by methods by stocks
    eligible: Flags  # rebalances by stocks
    queues: Members  # each portfolio's order of preference among the stocks
    size: int
    rule: str
    long_only: bool

    @property
    def cells_each(self) -> int:
        """The work for one portfolio. Ctrl-C waits for a kernel, so none may be given too many."""
        solving = self.size**3 // 100 * (self.rule != "nearest")
        return max(len(self.starts) * self.size, solving, len(self.history))

    def solve(self, some: slice) -> tuple[Members, Floats, Flags]:
        """Some portfolios' members, their weights by strategy, and where beta one was missed.

        Each has the rebalances on its first axis. The last strategy is equal weights.
        """
        queues, (rebalances, methods, _) = self.queues[some], self.betas.shape
        members = np.full((rebalances, len(queues), self.size), -1, np.int32)
        weights = np.zeros((rebalances, methods + 1, len(queues), self.size))
        missed = np.zeros((rebalances, methods, len(queues)), dtype=bool)

        def nearest(part: slice) -> None:
            chosen = self.betas[part], members[part], self.long_only
            nearest_weights(*chosen, weights[part], missed[part])

        def least_risk(part: slice) -> None:
            for j in range(part.start, part.stop):
                past = self.history, self.starts[j] - self.window, self.starts[j]
                chosen = self.betas[j], members[j], self.long_only
                least_risk_weights(*past, *chosen, weights[j], missed[j])

        _first_eligible(queues, self.eligible, members, weights[:, -1])
        job, work = (nearest, 2) if self.rule == "nearest" else (least_risk, self.size)
        spread(job, rebalances, work * weights[0].size)
        return members, weights, missed


@compiled
def _first_eligible(queues: Members, eligible: Flags, members: Members, equal: Floats) -> None:
    """Fill ``members`` with each queue's first eligible stocks, and ``equal`` with weights."""
    for j in range(len(eligible)):
        for k in range(len(queues)):
            found = 0
            for i in range(queues.shape[1]):
                if eligible[j, queues[k, i]]:
                    members[j, k, found] = queues[k, i]
                    found += 1
                    if found == members.shape[2]:
                        break
            equal[j, k, :found] = 1 / found
