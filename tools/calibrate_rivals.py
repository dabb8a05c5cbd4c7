"""The size of Welch's interval and of the contest's: python -m tools.calibrate_rivals."""

from __future__ import annotations

import sys
from itertools import product

import numpy as np
import pandas as pd

import lqlib as lq
from lqlib.betas.contest import UNDATED_YEAR
from lqlib.betas.excess import skewed_cosine_test
from lqlib.inputs import Floats
from lqlib.resampling import stationary_rows
from tools.calibrate_betas import CHAPTER, SIZE_BOUNDS

BETA = 1.5
SAMPLES, STOCKS_A_SAMPLE = 250, 8
HISTORIES = [*product(["welch"], (100, 250)), *product(["welch-decayed"], (36, 100, 250, 2500))]
METHODS = ("lq", "welch", "welch-decayed")
YEARS, STOCKS = 2500, 30
# Short contests are cut from 50 reorderings of the long one, in blocks of ten years on average.
REORDERINGS, BLOCK = 50, 10


def welch_sizes(market: str, errors: str, rng: np.random.Generator) -> pd.Series:
    """How often the interval misses the slope of clipped returns, known from a very long sample."""

    def sample(days: int, stocks: int) -> tuple[Floats, Floats]:
        y, x = CHAPTER.simulate(market, errors, days, stocks, rng)
        return y + (BETA - 1) * x[:, None], x

    truth = lq.beta(*sample(1_000_000, 1), "welch", check_units=False).item()
    sizes = {}
    for method, days in HISTORIES:
        tests = pd.concat(
            lq.beta_test(*sample(days, STOCKS_A_SAMPLE), method=method, check_units=False)
            for _ in range(SAMPLES)
        )
        sizes[method, days] = 1 - ((tests["lower"] <= truth) & (truth <= tests["upper"])).mean()
    return pd.Series(sizes)


def contest_sizes(errors: str, rng: np.random.Generator) -> pd.Series:
    """How often a stretch of one very long contest misses the excess loss of the whole."""
    y, x = CHAPTER.simulate("Clustered", errors, YEARS * UNDATED_YEAR, STOCKS, rng)
    y += x[:, None] * np.linspace(-0.5, 0.5, STOCKS)
    contest = lq.beta_contest(y, x, methods=METHODS, check_units=False)
    scores = {
        "Hedge": contest.losses(),
        "Worst days": contest.losses(days="worst"),
        "Forecast": contest.losses("forecast"),
    }
    sizes = {}
    for (score, losses), method, rounds in product(scores.items(), METHODS, (4, 14, 40)):
        logs = np.log(losses[method] / losses["ls"]).to_numpy()
        rows = stationary_rows(len(logs), BLOCK, REORDERINGS, rng)[:, len(logs) % rounds :]
        stretches = pd.DataFrame(logs[rows].reshape(-1, rounds).T - logs.mean())
        sizes[score, method, rounds] = (skewed_cosine_test(stretches)["pvalue"] < 0.05).mean()
    return pd.Series(sizes).rename_axis(["Score", "Method", "Rounds"])


def main() -> None:
    rng = np.random.default_rng(0)
    designs = product(CHAPTER.MARKETS, CHAPTER.ERRORS)
    welch = pd.concat({design: welch_sizes(*design, rng) for design in designs})
    contest = pd.concat({e: contest_sizes(e, rng) for e in ("Normal", "t(4)", "Shared volatility")})
    tables = {
        "Welch's interval": welch.rename_axis(["Market", "Errors", "Method", "Days"]),
        "The contest's intervals": contest,
    }
    for title, sizes in tables.items():
        print(f"\n{title}: size at 5%, in percent\n{(100 * sizes.unstack()).round(1).to_string()}")
    # One long contest gives a size to about a point, so the floor applies to the mean of three.
    least, most = SIZE_BOUNDS
    averaged = contest.groupby(["Score", "Method", "Rounds"]).mean()
    if min(welch.min(), averaged.min()) < least or max(welch.max(), contest.max()) > most:
        sys.exit(f"\nA size lies outside {least:.1%} to {most:.1%}.")


if __name__ == "__main__":
    main()
