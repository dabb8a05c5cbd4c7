"""Record and check the factor tests' size and coverage: python -m tools.calibrate_factors."""

from __future__ import annotations

import argparse
import sys

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from tools.calibrate_comparisons import CHAPTER, DESIGNS, GAINS, cv_rejections, sharpe_gap_sizes

REPLICATIONS, DRAWS, MARKETS = 2000, 999, 1000
CV_RUN = CHAPTER.LONG_RUN.with_name("cv-calibration.csv")
LEAST_SIZE, GREATEST_SIZE = 0.025, 0.075
BOUNDS = {
    **{("normal", "coverage", name): (0.92, 0.97) for name in ("alphas", "betas", "premia")},
    **{(design, "size", "sign flips"): (0.035, 0.08) for design in DESIGNS},
}


def failures(table: pd.DataFrame) -> list[str]:
    """A line for each rate outside its bounds."""
    rates = table["rate"].to_dict()
    return [
        f"{', '.join(key)}: {rates[key]:.1%} is outside {low:.1%} to {high:.1%}"
        for key, (low, high) in BOUNDS.items()
        if not low <= rates[key] <= high
    ]


def alphas() -> list[str]:
    print(f"T = 110, N = 12, K = 3; {REPLICATIONS:,} samples of {DRAWS} draws each.", flush=True)
    table = CHAPTER.calibration(REPLICATIONS, DRAWS)
    table.to_csv(CHAPTER.LONG_RUN, float_format="%.5f", lineterminator="\n")
    cells = table.apply(lambda row: f"{100 * row['rate']:.1f} ({100 * row['se']:.1f})", axis=1)
    print("Percent, with Monte Carlo standard errors. Tests are at 5% and intervals at 95%.")
    print(pd.DataFrame({design: cells[design] for design in DESIGNS}).to_string())
    return failures(table)


def sharpe_gaps() -> list[str]:
    print(f"Size of compare_models at 5%, in {REPLICATIONS:,} samples each.", flush=True)
    sizes = sharpe_gap_sizes(REPLICATIONS, np.random.default_rng(0))
    # The two-step test is known to reject too seldom where its first step has little power.
    conservative = sizes.index.get_level_values(0).str.startswith("non-nested,")
    return _size_failures(sizes, np.where(conservative, 0, LEAST_SIZE))


def cv_tests() -> list[str]:
    print(f"Rejections by the tests of CV at 5%, in {MARKETS:,} CAPM markets each.", flush=True)
    rates = cv_rejections(MARKETS, np.random.default_rng(0))
    rates.to_csv(CV_RUN, float_format="%.3f", lineterminator="\n")
    return cv_failures(rates)


def cv_failures(rates: pd.Series) -> list[str]:
    """An industry's stocks do move together, so there a net gain in R² is no false finding."""
    real = rates.index.isin([("industries", name) for name in GAINS])
    print(rates[real].to_string(float_format="{:.1%}".format))
    return _size_failures(rates[~real], LEAST_SIZE)


def _size_failures(sizes: pd.Series, least: ArrayLike) -> list[str]:
    print(sizes.to_string(float_format="{:.1%}".format))
    outside = sizes[~sizes.between(least, GREATEST_SIZE)]
    return [f"{name}: a size of {size:.1%} is out of bounds" for name, size in outside.items()]


STUDIES = {"alphas": alphas, "sharpe-gaps": sharpe_gaps, "cv": cv_tests}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("study", nargs="?", choices=STUDIES, help="the default is to run all")
    chosen = parser.parse_args().study
    if failed := [line for name in ([chosen] if chosen else STUDIES) for line in STUDIES[name]()]:
        sys.exit("\n".join(failed))
    print("All bounds hold.")


if __name__ == "__main__":
    main()
