"""A measurement, and the rules that turn one into a verdict."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import ndtri

HOLDS, PARTLY, FAILS, INCONCLUSIVE = "holds", "partly holds", "does not hold", "inconclusive"
UNTESTABLE = "cannot be tested on these data"
INTERVAL, NO_INTERVAL = "95% interval", "none"
DIRECTION, SIZE, VALUE, FACT = "direction", "direction and size", "value", "sample fact"
# A 5% test finds an effect four times in five if it is this many times the interval's margin.
POWER = 1 + ndtri(0.8) / ndtri(0.975)
ROUNDING = 1e-9


class Measured(NamedTuple):
    """Our estimate with its 95% interval, or with ``uncertainty=NO_INTERVAL``."""

    estimate: float
    lower: float = np.nan
    upper: float = np.nan
    uncertainty: str = INTERVAL

    @classmethod
    def of(cls, row: pd.Series, estimate: str = "estimate") -> Measured:
        return cls(row[estimate], row["lower"], row["upper"])

    @classmethod
    def exactly(cls, estimate: float) -> Measured:
        return cls(float(estimate), uncertainty=NO_INTERVAL)

    def ends(self, slack: float = 0) -> tuple[float, float]:
        """The interval, widened if need be to reach ``slack`` on either side of the estimate."""
        below, above = self.estimate - slack, self.estimate + slack
        return np.fmin(self.lower, below), np.fmax(self.upper, above)


class Rule(NamedTuple):
    """``judge`` takes our measurement and the paper's value. ``sign`` is that of a claimed
    effect, or 0 for other kinds of claim, and ``largest`` the greatest effect that can exist."""

    name: str
    judge: Callable[[Measured, float], str]
    sign: int = 0
    largest: float = np.inf

    def detectable(self, found: Measured) -> float:
        """The smallest effect that this sample would have shown four times in five, if any."""
        below, above = found.estimate - found.lower, found.upper - found.estimate
        smallest = POWER * {1: below, -1: above, 0: max(below, above)}[self.sign]
        return smallest if smallest <= self.largest else np.nan


def effect(
    sign: int, neutral: float = 0, *, sized: bool = True, slack: float = 0, largest: float = np.inf
) -> Rule:
    """An effect in one direction from ``neutral``; if ``sized``, at least as large as printed."""

    def judge(found: Measured, published: float) -> str:
        least, most = sorted(sign * (end - neutral) for end in found.ends(slack))
        claimed = sign * (published - neutral) if sized else 0
        excluded = most < claimed - ROUNDING
        if least > 0:
            return PARTLY if excluded else HOLDS
        return FAILS if excluded else INCONCLUSIVE

    return Rule(SIZE if sized else DIRECTION, judge, sign, largest)


def near(tolerance: float) -> Rule:
    """A quantity has its printed value, give or take ``tolerance``."""

    def judge(found: Measured, published: float) -> str:
        lower, upper = np.subtract(found.ends(), published)
        if -tolerance <= lower and upper <= tolerance:
            return HOLDS
        return INCONCLUSIVE if lower <= 0 <= upper else FAILS

    return Rule(VALUE, judge)


def fact(is_so: Callable[[float], bool]) -> Rule:
    """A statement about one sample, such as the outcome of a test, is either so or not."""
    return Rule(FACT, lambda found, _: HOLDS if is_so(found.estimate) else FAILS)


HIGHER, LOWER = effect(1), effect(-1)
POSITIVE, NEGATIVE = effect(1, sized=False), effect(-1, sized=False)
# A share moves in steps, so its interval can shrink to a point that one odd stock would decide.
MOST = effect(1, 0.5, slack=0.05, largest=0.5)
