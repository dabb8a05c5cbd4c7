"""The experiments that several claims share, and the form of a claim."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
import pandas as pd

from lqlib.betas.contest import Contest, beta_contest
from lqlib.datasets.needs import Need
from lqlib.datasets.study import DailyPanel, Study
from lqlib.factors.bootstrap import Bootstrap
from lqlib.factors.sorts import Sorts
from lqlib.portfolios.backtest import METHODS
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.value_at_risk import value_at_risk
from lqlib.replication.paper_a import betas, through_time
from lqlib.replication.paper_a.portfolios import WINDOWS, run_design
from lqlib.replication.paper_b.factors import MODELS, experiment, fit_model
from lqlib.replication.paper_b.models import R2Gains
from lqlib.replication.scorecard.rules import INTERVAL, Measured, Rule

SHORTEST, WINDOW, LONGEST = WINDOWS
DRAWS, BLOCK = 500, 5


@dataclass
class Experiments:
    """Both papers' experiments on one study, with the chapters' parameters. Each runs once."""

    study: Study
    portfolios: int = 1000
    _needs: dict[Callable[[Study], Need], Need] = field(default_factory=dict, repr=False)

    @property
    def daily(self) -> DailyPanel:
        return self.study.daily

    @cached_property
    def comoments(self) -> pd.DataFrame:
        return betas.comoment_correlations(self.daily)

    @cached_property
    def rankings(self) -> pd.DataFrame:
        return through_time.rankings(self.daily)

    @cached_property
    def contest(self) -> Contest:
        panel = self.daily
        return beta_contest(panel.returns, panel.market, methods=["lq"], check_units=False)

    @cached_property
    def backtest(self) -> Backtest:
        return run_design(self.daily, WINDOW, portfolios=self.portfolios)

    @cached_property
    def longest_backtest(self) -> Backtest:
        return run_design(self.daily, LONGEST, portfolios=self.portfolios)

    @cached_property
    def value_at_risk(self) -> dict[str, pd.DataFrame]:
        """Each estimator's VaR of the portfolios that it built."""
        run = self.backtest
        return {m: value_at_risk(run.returns[m], run.market, WINDOW, m) for m in METHODS}

    @cached_property
    def sorts(self) -> Sorts:
        return experiment(self.study.monthly)

    @cached_property
    def held_sorts(self) -> Sorts:
        """The sorts as an investor could have held them."""
        panel = self.study.monthly
        return experiment(panel, returns="simple", weights="buy-and-hold", filters=False)

    @cached_property
    def r2_gains(self) -> R2Gains:
        return R2Gains(self.sorts)

    @cached_property
    def bootstraps(self) -> dict[str, Bootstrap]:
        return {model: fit_model(self.sorts, model).bootstrap(rng=0) for model in MODELS}

    def measure(self, claim: Claim) -> Measured | Need:
        """Our measurement of a claim, or the unmet need that prevents it."""
        if claim.need not in self._needs:
            self._needs[claim.need] = claim.need(self.study)
        if not self._needs[claim.need]:
            return self._needs[claim.need]
        found = claim.measure(self)
        if not np.isfinite(found[:3] if found.uncertainty == INTERVAL else found.estimate).all():
            return Need("the sample is too small to give it an interval")
        return found


@dataclass(frozen=True, kw_only=True)
class Claim:
    """What a paper says and where, and how to test it.

    ``quantity`` names what we measure and ``digits`` formats it; ``method`` says on which sample
    and by which test. ``evidence`` labels the table of the book that shows our number. A central
    claim also has a short ``title``.
    """

    text: str
    place: str
    quantity: str
    rule: Rule
    measure: Callable[[Experiments], Measured]
    need: Callable[[Study], Need]
    method: str
    evidence: str
    published: float = np.nan
    digits: int | str = 2
    title: str = ""

    def verdict(self, found: Measured) -> str:
        return self.rule.judge(found, self.published)
