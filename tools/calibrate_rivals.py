"""The size of the tests in "Which beta to use": python -m tools.calibrate_rivals."""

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
from tools.pages import definitions

WHICH_BETA = definitions("which-beta")
BETA = 1.5
SAMPLES, STOCKS_A_SAMPLE = 250, 8
HISTORIES = [*product(["welch"], (100, 250)), *product(["welch-decayed"], (36, 100, 250, 2500))]
METHODS = ("lq", "welch", "welch-decayed")
ROUNDS, ERRORS = (4, 14, 40), ("Normal", "t(4)", "Shared volatility")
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
    fourth = WHICH_BETA.fourth_power_losses(contest, contest.betas)
    scores = {
        "Fourth power": fourth,
        "Hedge": contest.losses(),
        "Worst days": contest.losses(days="worst"),
        "Forecast": contest.losses("forecast"),
    }
    sizes = {}
    for (score, losses), method, rounds in product(scores.items(), METHODS, ROUNDS):
        logs = np.log(losses[method] / losses["ls"]).to_numpy()
        sizes[score, method, rounds] = rejected(logs - logs.mean(), rounds, rng)
    return pd.Series(sizes).rename_axis(["Score", "Method", "Rounds"])


def regression_sizes(errors: str, industries: int, rng: np.random.Generator) -> pd.Series:
    """How often the tests of the slopes on LQ minus LS miss the truth in a CAPM market.

    With ``industries``, half of a stock's own variance is its industry's. Errors in LS make the
    first two slopes differ from zero, so their truth is the mean of the whole contest.
    """
    y, x = CHAPTER.simulate("Clustered", errors, YEARS * UNDATED_YEAR, STOCKS + industries, rng)
    own = y - x[:, None]
    if industries:
        own = (own[:, :STOCKS] + own[:, STOCKS + np.arange(STOCKS) % industries]) / np.sqrt(2)
    y = own + x[:, None] * np.linspace(0.5, 1.5, STOCKS)
    slopes = WHICH_BETA.yearly_slopes(lq.beta_contest(y, x, methods=["lq"], check_units=False))
    print(f"{errors}, {industries} industries: mean slopes {slopes.mean().round(3).to_dict()}")
    missed = slopes - slopes.mean() * [1, 1, 0]
    sizes = {
        (name, n): rejected(missed[name].to_numpy(), n, rng) for name in missed for n in ROUNDS
    }
    return pd.Series(sizes).rename_axis(["Slope", "Rounds"])


def rejected(yearly: Floats, rounds: int, rng: np.random.Generator) -> float:
    """The share of stretches of ``rounds`` years in which the test rejects a mean of zero."""
    rows = stationary_rows(len(yearly), BLOCK, REORDERINGS, rng)[:, len(yearly) % rounds :]
    stretches = pd.DataFrame(yearly[rows].reshape(-1, rounds).T)
    return float((skewed_cosine_test(stretches)["pvalue"] < 0.05).mean())


def main() -> None:
    rng = np.random.default_rng(0)
    designs = product(CHAPTER.MARKETS, CHAPTER.ERRORS)
    welch = pd.concat({design: welch_sizes(*design, rng) for design in designs})
    contest = pd.concat({e: contest_sizes(e, rng) for e in ERRORS})
    regression = pd.concat({key: regression_sizes(*key, rng) for key in product(ERRORS, (0, 5))})
    tables = {
        "Welch's interval": welch.rename_axis(["Market", "Errors", "Method", "Days"]),
        "The contest's intervals": contest,
        "The slopes on LQ minus LS": regression.rename_axis(
            ["Errors", "Industries", None, "Rounds"]
        ),
    }
    for title, sizes in tables.items():
        print(f"\n{title}: size at 5%, in percent\n{(100 * sizes.unstack()).round(1).to_string()}")
    # One long contest gives a size to about a point, so the floor applies to the mean of three.
    least, most = SIZE_BOUNDS
    averaged = contest.groupby(["Score", "Method", "Rounds"]).mean()
    smallest = min(welch.min(), averaged.min(), regression.min())
    if smallest < least or max(sizes.max() for sizes in tables.values()) > most:
        sys.exit(f"\nA size lies outside {least:.1%} to {most:.1%}.")


if __name__ == "__main__":
    main()
