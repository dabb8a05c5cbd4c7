"""Wall time of the commands that people wait for."""

from __future__ import annotations

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import inputs
from benchmarks.harness import block_times, carrying_on, python, save, seconds

BOOK = "-m", "tools.book", "--study", "european"
COMMANDS = {
    "Build the European book": BOOK,
    "Draft one chapter": (*BOOK, "--only", "portfolios"),
    "Run the tests of make test": ("-m", "pytest", "-q", "-n2", "--dist=loadfile", "--nbval"),
}
IMPORTS = "import pandas, scipy.stats, seaborn, numba"


def report_beside_imports() -> np.ndarray:
    """Rounds by two: the seconds of a report on 300 stocks over 15 years, and of the imports."""
    with tempfile.TemporaryDirectory() as folder:
        prices = inputs.export(15 * 261, 300, Path(folder) / "prices.csv")
        options = "--market", "market", "--quiet", "-o", f"{prices}.html"
        report = partial(python, "-m", "lqlib", "report", prices, *options)
        report()  # This compiles the kernels.
        return block_times(report, partial(python, "-c", IMPORTS))


def main() -> None:
    times = report_beside_imports()
    report, imports = np.median(times, axis=0)
    ratios = times[:, 0] / times[:, 1]
    found = {"Write a report on 300 stocks over 15 years": report, f"Only {IMPORTS}": imports}
    for name, arguments in COMMANDS.items():
        with carrying_on(name):
            found[name] = seconds(partial(python, *arguments))
    caption = (
        f"Seconds of waiting, in a ready environment. The report takes {np.median(ratios):.1f} "
        f"times as long as those imports ({ratios.min():.1f} to {ratios.max():.1f} in "
        f"{len(ratios)} rounds). The other commands ran once."
    )
    save("waits", pd.DataFrame({"Seconds": found}).rename_axis("Job"), caption, 1)
