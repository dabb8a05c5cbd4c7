"""The full size and power study of the tests of a slope: python -m tools.calibrate_betas."""

from __future__ import annotations

import sys

import pandas as pd

from tools.pages import definitions

CHAPTER = definitions("inference")
DEFAULT, TESTS = "Subsampling", CHAPTER.TESTS
SIZE_BOUNDS, LEAST_POWER = (0.025, 0.075), 0.85


def size_and_power(paths: int, stocks: int, tests: list[str]) -> pd.DataFrame:
    """The chapter's experiment at three lengths, by (test, days, market, errors)."""
    rates = {days: CHAPTER.size_and_power(days, paths, stocks, tests) for days in (100, 250, 1000)}
    return pd.concat(rates, names=["Days"]).swaplevel("Days", "Test")


def broken_bounds(rates: pd.DataFrame) -> list[str]:
    """Where one test's rates, by (days, market, errors), miss the bounds on size and mean power."""
    least, most = SIZE_BOUNDS
    sizes, powers = rates["size"], rates["power"].groupby("Days").mean()
    return [
        f"size {size:.1%} at {days} days, {market} market, {errors} errors"
        for (days, market, errors), size in sizes[~sizes.between(least, most)].items()
    ] + [
        f"mean power {power:.1%} at {days} days"
        for days, power in powers[~(powers >= LEAST_POWER)].items()
    ]


def main() -> None:
    print("Simulating 2,000 samples for each design, which takes about five minutes.", flush=True)
    default = size_and_power(paths=2000, stocks=1, tests=[DEFAULT])
    # The slower tests share each market path, and so their draws, among ten stocks.
    others = size_and_power(paths=200, stocks=10, tests=[t for t in TESTS if t != DEFAULT])
    rates = pd.concat([default, others])
    tables = {
        "Size at 5%": rates["size"].unstack("Test", sort=False),
        "Mean power against a slope of 1": rates["power"]
        .groupby(["Days", "Test"])
        .mean()
        .unstack(),
    }
    for title, table in tables.items():
        print(f"\n{title}, in percent\n{(100 * table[list(TESTS)]).round(1).to_string()}")
    if broken := broken_bounds(default.droplevel("Test")):
        sys.exit("\nThe default test misses its bounds:\n" + "\n".join(broken))
    least, most = SIZE_BOUNDS
    print(
        f"\nThe default test has a size of {least:.1%} to {most:.1%} in every design, and a mean "
        f"power of at least {LEAST_POWER:.0%} at every length."
    )


if __name__ == "__main__":
    main()
