"""The pooled test and verdict of several markets: python -m tools.calibrate_markets."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.signal import lfilter

from lqlib.betas.excess import skewed_cosine_test
from lqlib.datasets.study import Study
from lqlib.inputs import Floats, NotEnoughData
from lqlib.replication.paper_a.through_time import YEAR, anticipation
from lqlib.replication.scorecard.pooling import pool_markets, pooled_verdict
from lqlib.replication.scorecard.rules import HOLDS, Measured
from lqlib.replication.scorecard.table import CLAIMS
from lqlib.standard_errors import newey_west_se, t_test
from tools.calibrate_crises import null_market, worst_falls
from tools.pages import definitions

CHAPTER = definitions("other-markets")
# Each market's measurement, and the influence on it of each date or year.
Markets = list[tuple[Measured, pd.Series]]
Spans = tuple[tuple[int, int], ...]
Design = Callable[[np.random.Generator], Markets]
# The years that the contest scores in the six daily markets, and those of the three monthly ones.
SPANS = ((2001, 2016), (1971, 2015), (2007, 2013), (2016, 2020), (2001, 2015), (1927, 2021))
SAME_SPANS = ((2009, 2017),) * 3
YEARS = np.arange(1927, 2022)
YEAR_OF_MONTH = YEARS.repeat(12)
HIGHEST, LEAST_FOUND = 0.075, 0.8


def _shocks(rng: np.random.Generator, periods: int, markets: int, correlation: float) -> Floats:
    draws = rng.standard_t(5, (periods, markets + 1))
    return np.sqrt(correlation) * draws[:, :1] + np.sqrt(1 - correlation) * draws[:, 1:]


def yearly_losses(rng: np.random.Generator, correlation: float, memory: float = 0) -> Markets:
    """One fat-tailed number a year, with a mean of zero, tested as the contest tests it."""
    shocks = lfilter([1], [1, -memory], _shocks(rng, len(YEARS), len(SPANS), correlation), axis=0)
    markets = []
    for column, (first, last) in zip(shocks.T, SPANS, strict=True):
        own = pd.Series(column, YEARS).loc[first:last]
        markets.append((Measured.of(skewed_cosine_test(own.to_frame()).iloc[0]), own))
    return markets


def monthly_returns(rng: np.random.Generator, correlation: float, spans: Spans) -> Markets:
    """A strategy in each market that earns nothing, with Newey-West errors."""
    shocks, markets = _shocks(rng, len(YEAR_OF_MONTH), len(spans), correlation), []
    for number, (first, last) in enumerate(spans):
        months = (first <= YEAR_OF_MONTH) & (last >= YEAR_OF_MONTH)
        own = shocks[months, number]
        test = pd.Series(t_test(own.mean(), newey_west_se(own), len(own) - 1))
        markets.append((Measured.of(test), pd.Series(own, YEAR_OF_MONTH[months])))
    return markets


def crisis_warnings(rng: np.random.Generator) -> Markets:
    """Four markets of ten stocks with one index, its crises and a common shock, and no warning."""
    whole = null_market(pd.bdate_range("1980", periods=30 * YEAR), 40, rng)
    crises, markets = worst_falls(whole.market, 7), []
    for number, (first, last) in enumerate([(0, 30), (10, 26), (14, 30), (20, 28)]):
        days = slice(first * YEAR, last * YEAR)
        own = replace(
            whole, returns=whole.returns.iloc[days, number::4], market=whole.market.iloc[days]
        )
        study = Study("null", "simulated", "", lambda own=own: own, crises=crises)
        with suppress(NotEnoughData):
            markets.append((Measured.of(anticipation(own, crises)), CHAPTER.on_warning(study)))
    return markets


def as_tables(markets: Markets) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The estimates and the yearly influences that pooling takes."""
    estimates = pd.DataFrame([found[:3] for found, _ in markets], columns=CHAPTER.ENDS)
    yearly = [CHAPTER.by_year(influence) for _, influence in markets]
    return estimates, pd.concat(yearly, axis=1, ignore_index=True)


def rejection_rates(design: Design, replications: int, seed: int = 0) -> tuple[float, float]:
    """How often the pooled interval excludes zero, and how often if no year counted as shared."""
    rng, rejected = np.random.default_rng(seed), []
    for _ in range(replications):
        estimates, influences = as_tables(design(rng))
        pooled = (pool_markets(estimates, each) for each in (influences, 0 * influences))
        rejected.append([each["lower"] * each["upper"] > 0 for each in pooled])
    size, naive = np.mean(rejected, axis=0)
    return size, naive


def holding_rates(effects: tuple[float, ...], replications: int) -> tuple[float, float]:
    """How often a claim of a positive effect holds by our rule, and how often in the plain pool."""
    rng, held = np.random.default_rng(0), []
    for _ in range(replications):
        estimates, influences = as_tables(monthly_returns(rng, 0.4, SPANS))
        estimates = estimates.add(pd.Series(effects), axis=0)
        by_rule = pooled_verdict(CLAIMS["B21"], estimates, influences) == HOLDS
        held.append([by_rule, pool_markets(estimates, influences)["lower"] > 0])
    rule, plain = np.mean(held, axis=0)
    return rule, plain


_overlapping = partial(monthly_returns, spans=SPANS)
_coinciding = partial(monthly_returns, spans=SAME_SPANS)
DESIGNS: dict[str, tuple[Design, int]] = {
    "Returns, six markets, independent": (partial(_overlapping, correlation=0), 1000),
    "Returns, six markets, correlation 0.8": (partial(_overlapping, correlation=0.8), 1000),
    "Returns, three markets, independent": (partial(_coinciding, correlation=0), 2000),
    "Returns, three markets, correlation 0.8": (partial(_coinciding, correlation=0.8), 2000),
    "Yearly losses, correlation 0.8": (partial(yearly_losses, correlation=0.8), 500),
    "The same, autocorrelation 0.3": (partial(yearly_losses, correlation=0.8, memory=0.3), 500),
    "Warnings of shared crises": (crisis_warnings, 300),
}
# The true effects in the six markets, and the least and the most that the claim may hold.
EFFECTS = {
    "No effect": ((0.0,) * 6, 0, HIGHEST),
    "A large effect in one market": ((2.0, *(0.0,) * 5), 0, HIGHEST),
    "An effect in every market": ((0.3,) * 6, LEAST_FOUND, 1),
}


def main() -> None:
    faults = []
    for name, (design, replications) in DESIGNS.items():
        size, naive = rejection_rates(design, replications)
        print(f"{name}: size {size:.1%}, or {naive:.1%} if taken as independent", flush=True)
        if size > HIGHEST:
            faults.append(f"{name}: the pooled test's size is above {HIGHEST:.1%}.")
    for name, (effects, least, most) in EFFECTS.items():
        rate, plain = holding_rates(effects, 500)
        print(f"{name}: holds in {rate:.1%}, or {plain:.1%} with no market left out", flush=True)
        if not least <= rate <= most:
            faults.append(f"{name}: the claim should hold in {least:.1%} to {most:.1%}.")
    if faults:
        sys.exit(" ".join(faults))


if __name__ == "__main__":
    main()
