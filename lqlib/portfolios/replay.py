"""Run the ledger over all portfolios and strategies of a backtest, and label what it finds."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from lqlib.inputs import Floats
from lqlib.portfolios import ledger
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.targets import Targets
from lqlib.portfolios.weights import Flags, Members
from lqlib.resampling import Rows, chunks
from lqlib.threads import spread

RECENT_ROWS = 10


def lately(events: Flags, rows: Rows, count: int) -> Flags:
    """Rows by stocks: whether there was an event in the ``count`` rows before each of ``rows``."""
    return np.array([events[max(row - count, 0) : row].any(axis=0) for row in rows])


@dataclass(frozen=True, eq=False)
class Replay:
    """Target weights, and the history on which to try them: simple returns with no gaps."""

    strategies: tuple[str, ...]
    targets: Targets
    gains: pd.DataFrame
    market: pd.Series
    hold: int
    rows_a_year: float

    def run(self, drift: bool, logs: bool = False) -> Backtest:
        shared, starts = self._periods(drift, logs), self.targets.starts
        market = self.market.iloc[shared.edges[0] : shared.edges[-1]]
        earned, trades, missed = self._earn(shared)
        numbers = pd.RangeIndex(len(missed), name="portfolio")
        by_strategy = partial(pd.DataFrame, index=numbers, columns=pd.Index(self.strategies))
        decided = self.gains.index[starts - 1]
        return Backtest(
            returns={
                name: pd.DataFrame(values.T, market.index, numbers, copy=False)
                for name, values in zip(self.strategies, earned, strict=True)
            },
            market=np.log1p(market) if logs else market,
            betas={
                name: pd.DataFrame(self.targets.betas[:, i], decided, self.gains.columns)
                for i, name in enumerate(self.strategies[:-1])
            },
            turnover=by_strategy(trades[..., 0].T / (len(starts) - 1 or np.nan)),
            traded=by_strategy(trades[..., 1].T * self.rows_a_year / len(market)),
            infeasible=by_strategy(missed),
            window=self.targets.window,
            periods_per_year=self.rows_a_year,
            _targets=self.targets,
            _in_logs=partial(self.run, drift=False, logs=True),
        )

    def _periods(self, drift: bool, logs: bool) -> ledger.Periods:
        gains, starts = np.ascontiguousarray(self.gains), self.targets.starts
        moved = gains != 0
        # Where later rebalances were skipped, the last shares are held while any price moves.
        end = max(min(starts[-1] + self.hold, len(gains)), moved.any(axis=1).nonzero()[0][-1] + 1)
        listed = lately(moved, starts, max(RECENT_ROWS, round(self.rows_a_year / 4)))
        tied = listed & ~moved[starts - 1] & ~self.targets.eligible
        return ledger.periods(gains, np.append(starts, end), tied, drift, logs)

    def _earn(self, shared: ledger.Periods) -> tuple[Floats, Floats, Rows]:
        """Returns and trades, by strategy and portfolio, and each one's misses of beta one."""
        shape = len(self.strategies), len(self.targets.queues)
        earned = np.empty((*shape, shared.edges[-1] - shared.edges[0]))
        trades, missed = np.empty((*shape, 2)), np.zeros(shape[::-1], np.int64)

        def follow(some: slice, members: Members, weights: Floats, strategies: slice) -> None:
            for i in range(strategies.start, strategies.stop):
                ledger.earn(shared, members, weights, i, earned[i, some], trades[i, some])

        for some in chunks(shape[1], self.targets.cells_each, "Portfolios"):
            members, weights, misses = self.targets.solve(some)
            missed[some, :-1] = misses.sum(axis=0).T
            work = earned[0, some].size * self.targets.size
            spread(partial(follow, some, members, weights), len(earned), work)
        return earned, trades, missed
