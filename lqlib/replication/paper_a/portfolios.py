"""The designs of paper A's backtest, fitted to the size of a study."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets import needs
from lqlib.datasets.needs import MET, Need
from lqlib.datasets.study import DailyPanel, Study
from lqlib.gaps import most_of
from lqlib.portfolios.backtest import backtest
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.performance import average_gaps, measure

GLOBAL = "Global"
WINDOWS = (100, 200, 500)
FEWEST_STOCKS, FEWEST_DAYS = 4, 100


def designs(
    panel: DailyPanel, windows: Iterable[int] = WINDOWS, hold: int = 20
) -> dict[str, dict[str, int]]:
    """The ``window`` and ``hold`` of each design that the panel is long enough for.

    "Global" estimates once and holds for the last twelve months; "M = 200" rolls a window.
    """
    months = 12 * panel.returns.index.year + panel.returns.index.month
    before = int((months <= months[-1] - 12).sum())
    found = {}
    if before >= FEWEST_DAYS and _days_with_betas(panel, before)[0]:
        found[GLOBAL] = {"window": before, "hold": len(months) - before}
    for window in sorted(set(windows)):
        if _days_with_betas(panel, window).sum() >= FEWEST_DAYS:
            found[f"M = {window}"] = {"window": window, "hold": hold}
    return found


def _days_with_betas(panel: DailyPanel, window: int) -> np.ndarray:
    """For each day after the first window, whether enough stocks have a beta to hold them."""
    before = np.pad(panel.returns.notna(), ((1, 0), (0, 0)))[:-1].cumsum(axis=0, dtype=np.int32)
    counts = before[window:] - before[: max(len(before) - window, 0)]
    return (counts >= most_of(window)).sum(axis=1) >= FEWEST_STOCKS


def enough_history(study: Study, window: int = 200) -> Need:
    """Enough stocks and days for a rolling backtest."""
    if not (need := needs.daily(study, FEWEST_STOCKS, window + FEWEST_DAYS)):
        return need
    if _days_with_betas(study.daily, window).sum() < FEWEST_DAYS:
        return Need(f"it needs {FEWEST_STOCKS} stocks whose histories overlap for longer")
    return MET


def portfolio_size(panel: DailyPanel, wanted: int = 30) -> int:
    """The size wanted, or half of the stocks quoted on a typical day if that is fewer."""
    return int(np.clip(panel.returns.count(axis=1).median() // 2, 2, wanted))


def run_design(panel: DailyPanel, window: int = 200, **options: Any) -> Backtest:
    """``lq.backtest`` on a panel, with the seed 0 unless ``options`` give another."""
    settings: dict[str, Any] = {"size": portfolio_size(panel), "rng": 0, "prices": panel.prices}
    return backtest(panel.returns, panel.market, window, **settings | options)


def window_gap(longer: Backtest, shorter: Backtest) -> pd.Series:
    """The test of LQ's Sharpe ratio with a longer window against a shorter, on common dates."""
    one, other = (
        measure(run.returns["lq"].loc[longer.market.index], longer.market, longer.periods_per_year)
        for run in (longer, shorter)
    )
    return average_gaps(one[0] - other[0], one[1] - other[1], longer.window).loc["sharpe"]
