"""What a program costs on its first run, when Numba compiles, and on its second."""

from __future__ import annotations

import re
import tempfile
from functools import partial

import pandas as pd

import lqlib as lq
from benchmarks.harness import ROOT, carrying_on, python, save, seconds

READY = "import lqlib as lq; from benchmarks import inputs; data = inputs.daily(500, 30); "


def main() -> None:
    example = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.S)[0]
    programs = {
        "The README's example": example,
        "Import lqlib": "import lqlib",
        "One small rolling beta": READY + "lq.rolling_beta(*data)",
        "One small Sharpe ratio test": READY + "lq.sharpe_test(data[0]['S0'], data[1], rng=0)",
    }
    with carrying_on("download"):
        study = lq.load_study("european")
        print(study.daily, study.monthly)
    rows = {}
    for name, program in programs.items():
        with carrying_on(name), tempfile.TemporaryDirectory() as cache:
            run = partial(python, "-c", program, NUMBA_CACHE_DIR=cache, LQLIB_STUDY="european")
            first, second = seconds(run), seconds(run)
            rows[name] = [first, second, first - second]
    table = pd.DataFrame.from_dict(rows, "index", columns=["First run", "Second run", "Difference"])
    caption = "Seconds from the start of Python to the end of a program."
    save("startup", table.rename_axis("Program"), caption, 1)
