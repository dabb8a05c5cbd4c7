"""Wall time of the commands that people wait for."""

from __future__ import annotations

import tempfile
from contextlib import chdir
from functools import partial

import numpy as np
import pandas as pd

from benchmarks import inputs
from benchmarks.harness import block_times, carrying_on, python, run, save, seconds

DAYS, STOCKS, MONTHS, FIRMS = 15 * 261, 300, 360, 3000
OF_RETURNS = "--returns percent --own-market --market-caps"
REPORTS = {
    f"Report: daily prices of {STOCKS} stocks over 15 years": "prices.csv --market market",
    "Report: their weekly prices": "weeks.csv --market market",
    "Report: their returns and market values, with no index": f"days.csv {OF_RETURNS} caps.csv",
    f"Report: the same, {FIRMS:,} firms over {MONTHS} months": f"firms.csv {OF_RETURNS} size.csv",
}
COMMANDS = {
    "Build the European book": ("make", "book", "STUDY=european"),
    "Run make test": ("make", "test"),
}
IMPORTS = "import pandas, scipy.stats, seaborn, numba"


def _write_exports() -> None:
    prices = pd.read_csv(inputs.export(DAYS, STOCKS, "prices.csv"), index_col=0, parse_dates=True)
    stocks, (closes, size, _) = prices.drop(columns="market"), inputs.firms(MONTHS, FIRMS)
    tables = {
        "weeks": prices.resample("W-FRI").last(),
        "days": 100 * (stocks / stocks.shift() - 1),
        "caps": stocks.resample("ME").last() * np.arange(1, STOCKS + 1),
        "firms": 100 * (closes / closes.shift() - 1),
        "size": size,
    }
    for name, table in tables.items():
        table.round(4).to_csv(f"{name}.csv", index_label="Date")


def report_times() -> np.ndarray:
    """Rounds by the seconds of each of ``REPORTS``, and last of the ``IMPORTS`` alone."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        _write_exports()
        command = partial(python, "-m", "lqlib", "report", "--quiet", folder=folder)
        reports = [partial(command, *options.split()) for options in REPORTS.values()]
        for report in reports:
            report()  # This compiles the kernels.
        return block_times(*reports, partial(python, "-c", IMPORTS))


def main() -> None:
    times = report_times()
    found = dict(zip([*REPORTS, f"Only {IMPORTS}"], np.median(times, axis=0), strict=True))
    for name, command in COMMANDS.items():
        with carrying_on(name):
            found[name] = seconds(partial(run, *command))
    ratios = times[:, 0] / times[:, -1]
    caption = (
        f"Seconds of waiting, in a ready environment. The first report takes "
        f"{np.median(ratios):.1f} times as long as the imports ({ratios.min():.1f} to "
        f"{ratios.max():.1f} in {len(ratios)} rounds). The book and the tests ran once."
    )
    save("waits", pd.DataFrame({"Seconds": found}).rename_axis("Job"), caption, 1)
