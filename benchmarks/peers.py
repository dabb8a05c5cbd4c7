"""Race lqlib against its peers, each at its default threads."""

from __future__ import annotations

import io
import sys
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks import harness
from benchmarks.harness import block_times, carrying_on, python
from benchmarks.standings import COLUMNS, show


class Sizes(NamedTuple):
    """A label, then a small shape and larger ones."""

    label: str
    shapes: list[tuple[float, float]]


DAYS, AT_ONCE = "{:,} days, {:,} stocks", "{:,} days, {:,} at once"
DAILY = Sizes(DAYS, [(500, 30), (4174, 300), (1250, 2000)])
SHAPES = Sizes(DAYS, [*DAILY.shapes, (10_000, 100), (500, 5000)])
FILES = Sizes(DAYS, [(500, 30), (4174, 300), (2500, 1200)])
FIRMS = Sizes("{:,} months, {:,} firms", [(122, 200), (122, 1900), (600, 5000)])
ASSETS = Sizes("{:,} months, {:,} assets", [(110, 12), (700, 25)])
DRAWS = Sizes("{:,} draws, shape {}", [(1000, 2.9331), (1_000_000, 1.1354)])
# By name: the titles of its races, the function of jobs.py, its sizes and any further argument.
JOBS = {
    "rolling-ls": (["Rolling LS beta", "Rolling LQ beta"], "rolling_betas", SHAPES),
    "rolling-recommended": (["Rolling recommended beta"], "rolling_recommended", SHAPES),
    "rolling-welch": (["Rolling Welch beta"], "rolling_welch", DAILY),
    "rolling-skewness": (["Rolling skewness and kurtosis"], "skewness_and_kurtosis", DAILY),
    "rolling-cross-moments": (["Rolling co-moments"], "cross_moments", DAILY),
    "full-sample-lq": (["Full-sample LQ beta"], "full_sample_beta", SHAPES),
    "slope-bootstrap": (
        ["Bootstrap of betas"],
        "slope_bootstrap",
        Sizes(DAYS, [(500, 30), (4174, 300)]),
    ),
    "quintile-sorts": (["Quintile sorts"], "sorts", FIRMS),
    "fama-macbeth": (["Fama-MacBeth"], "fama_macbeth", FIRMS),
    "factor-bootstrap": (
        ["Factor bootstrap"],
        "factor_bootstrap",
        Sizes(ASSETS.label, [(110, 12), (360, 20)]),
    ),
    "two-pass": (["Two-pass fit"], "two_pass", ASSETS),
    "sharpe-test": (
        ["Sharpe ratio test"],
        "sharpe_test",
        Sizes(AT_ONCE, [(3900, 1), (3900, 1000)]),
    ),
    "nearest-backtest": (
        ["Backtest"],
        "nearest_backtest",
        Sizes(AT_ONCE, [(2000, 100), (3900, 1000)]),
    ),
    "long-only-backtest": (
        ["Long-only backtest"],
        "backtest",
        Sizes(AT_ONCE, [(3900, 1), (2000, 1000)]),
    ),
    "epd-draws": (["EPD random numbers"], "epd_draws", DRAWS),
    "read-wide": (["Reading a wide CSV"], "reading", FILES, "wide"),
    "read-long": (["Reading a long CSV"], "reading", DAILY, "long"),
    "read-quoted": (["Reading a quoted CSV"], "reading", FILES, "quoted"),
    "read-parquet": (["Reading Parquet"], "reading", FILES, "parquet"),
}


def race(name: str) -> list[list[object]]:
    """A row of ``standings.COLUMNS`` for each size and peer of a job."""
    from benchmarks import jobs  # Importing every peer takes seconds.

    titles, function, (label, shapes), *options = JOBS[name]
    rows = []
    for shape in shapes:
        made = getattr(jobs, function)(*shape, *options)
        races = made if len(titles) > 1 else [made]
        sides = [[ours, *(peer.call for peer in peers)] for ours, peers in races]
        calls = list(dict.fromkeys(call for side in sides for call in side))
        times = dict(zip(calls, 1000 * block_times(*calls).T, strict=True))
        for title, (ours, peers) in zip(titles, races, strict=True):
            for peer in peers:
                theirs = times[peer.call] / peer.share
                ratios = np.quantile(theirs / times[ours], [0.5, 0, 1])
                row = [title, label.format(*shape), peer.name, shape == shapes[0], peer.share < 1]
                rows.append([*row, np.median(times[ours]), np.median(theirs), *ratios])
                line = "{0}; {1}; {2}: {5:,.2f} ms against {6:,.2f}, {7:.2f} ({8:.2f} to {9:.2f})"
                print(line.format(*rows[-1]), file=sys.stderr)
    return rows


def main() -> None:
    """A new process runs the races, since limits on threads are read once, at the start."""
    table = pd.read_csv(io.StringIO(python("-m", "benchmarks.peers")), names=COLUMNS)
    harness.FAILED += [name for name, job in JOBS.items() if job[0][0] not in set(table["Job"])]
    show(table)


if __name__ == "__main__":
    for name in JOBS:
        with carrying_on(name):
            pd.DataFrame(race(name)).to_csv(sys.stdout, header=False, index=False)
