"""The experiments that several claims share, and the form of a claim."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from lqlib.betas.contest import Contest, beta_contest
from lqlib.datasets.needs import Need
from lqlib.datasets.study import DailyPanel, Study
from lqlib.factors.bootstrap import Bootstrap
from lqlib.factors.sorts import Sorts
from lqlib.portfolios.backtest import METHODS
from lqlib.portfolios.backtest_result import Backtest
from lqlib.portfolios.sharpe import sharpe_test
from lqlib.portfolios.value_at_risk import value_at_risk
from lqlib.replication.paper_a import betas, sharpe_var, through_time
from lqlib.replication.paper_a.portfolios import run_design
from lqlib.replication.paper_b.factors import MODELS, experiment, fit_model
from lqlib.replication.paper_b.models import R2Gains
from lqlib.replication.scorecard.rules import Measured, Rule

WINDOW, DRAWS, BLOCK = 200, 500, 5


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
    def normality(self) -> pd.DataFrame:
        return betas.normality(self.daily)

    @cached_property
    def moments(self) -> pd.DataFrame:
        return betas.skew_and_kurtosis(self.daily)

    @cached_property
    def comoments(self) -> pd.DataFrame:
        return betas.comoment_correlations(self.daily)

    @cached_property
    def rankings(self) -> pd.DataFrame:
        return through_time.rankings(self.daily)

    @cached_property
    def contest(self) -> Contest:
        return beta_contest(
            self.daily.returns, self.daily.market, methods=["lq"], check_units=False
        )

    @cached_property
    def backtest(self) -> Backtest:
        return run_design(self.daily, WINDOW, portfolios=self.portfolios)

    @cached_property
    def value_at_risk(self) -> dict[str, pd.DataFrame]:
        """Each estimator's VaR of the portfolios that it built."""
        run = self.backtest
        return {m: value_at_risk(run.returns[m], run.market, WINDOW, m) for m in METHODS}

    @cached_property
    def pass_shares(self) -> pd.DataFrame:
        return sharpe_var.pass_intervals(self.backtest.returns, self.value_at_risk, DRAWS)

    @cached_property
    def sharpe_shares(self) -> pd.DataFrame:
        returns = self.backtest.returns
        pairs = sharpe_test(returns["lq"], returns["ls"], DRAWS, BLOCK, rng=0).summary()
        return sharpe_var.sharpe_intervals(self.backtest, pairs, DRAWS)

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

    @cached_property
    def grs_pvalues(self) -> pd.DataFrame:
        rows = {
            model: {"p_f": fit_model(self.sorts, model).grs.pvalue, "p_bootstrap": boot.grs_pvalue}
            for model, boot in self.bootstraps.items()
        }
        return pd.DataFrame(rows).T

    def measure(self, claim: Claim) -> Measured | Need:
        """Our measurement of a claim, or the unmet need that prevents it."""
        if claim.need not in self._needs:
            self._needs[claim.need] = claim.need(self.study)
        if not self._needs[claim.need]:
            return self._needs[claim.need]
        found = claim.measure(self)
        if not np.isfinite(found.ends()).all():
            return Need("the sample is too small to give it an interval")
        return found


class Claim(NamedTuple):
    """What a paper says and where, and how to test it.

    ``quantity`` names what we measure, with its unit, and ``digits`` formats it. ``published`` is
    NaN if the paper prints no number. ``evidence`` labels the section of the book that shows our
    number. A central claim also has a short ``title``.
    """

    text: str
    place: str
    quantity: str
    published: float
    rule: Rule
    measure: Callable[[Experiments], Measured]
    need: Callable[[Study], Need]
    evidence: str
    digits: int | str = 2
    title: str = ""

    def verdict(self, found: Measured) -> str:
        return self.rule.judge(found, self.published)
