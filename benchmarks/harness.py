"""Take timings and write them down."""

from __future__ import annotations

import os
import platform
import re
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from lqlib.report.tables import Formats, flatten, to_markdown

ROOT = Path(__file__).parents[1]
RESULTS = ROOT / "benchmarks" / "results"
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "NUMBA_NUM_THREADS")
ROUNDS, BLOCK_SECONDS = 5, 0.1
# The idle threads of OpenMP and of linear algebra spin for a while, and would slow the next block.
PAUSE_SECONDS = 0.1
FAILED: list[str] = []


@contextmanager
def carrying_on(name: str) -> Iterator[None]:
    """Report a failure and go on, so that one job does not cost the rest of a long run."""
    try:
        yield
    except (Exception, SystemExit):
        traceback.print_exc()
        FAILED.append(name)


def seconds(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def block_times(*calls: Callable[[], object], rounds: int = ROUNDS) -> np.ndarray:
    """Rounds by calls: the median seconds of a block of repeats, with the calls taking turns."""
    found = np.empty((rounds, len(calls)))
    for turn, position in np.ndindex(found.shape):
        time.sleep(PAUSE_SECONDS)
        block: list[float] = []
        while sum(block) < BLOCK_SECONDS:
            block.append(seconds(calls[position]))
        found[turn, position] = np.median(block)
    return found


def median_times(*calls: Callable[[], object], rounds: int = ROUNDS) -> np.ndarray:
    return np.median(block_times(*calls, rounds=rounds), axis=0)


def run(*command: str, folder: Path | str = ROOT, **variables: str) -> str:
    """What a command prints, with libraries at their default threads but for ``variables``."""
    kept = {name: value for name, value in os.environ.items() if name not in THREAD_LIMITS}
    return subprocess.check_output(command, env=kept | variables, cwd=folder, text=True)


python = partial(run, sys.executable)


def save(name: str, table: pd.DataFrame, caption: str, digits: Formats) -> None:
    headings, _, *rows = to_markdown(flatten(table), digits).splitlines()
    # A figure with a dagger or a range is text, and is aligned as a number all the same.
    figures = [re.fullmatch(r" [\d.,–†]+ ", cell) for cell in rows[0].split("|")[1:-1]]
    rule = "".join("| ---: " if figure else "| :--- " for figure in figures) + "|"
    body = "\n".join([headings, rule, *rows])
    print(f"\n{caption}\n{body}", flush=True)
    RESULTS.mkdir(exist_ok=True)
    text = f":::{{table}} {caption}\n:name: table-performance-{name}\n\n{body}\n:::\n"
    (RESULTS / f"{name}.md").write_text(text, "utf-8")


def save_machine(packages: list[str]) -> None:
    from llvmlite.binding import get_host_cpu_name

    details = Path("/proc/cpuinfo")
    named = details.exists() and re.search(r"model name\s*: (.+)", details.read_text())
    processor = f"{named[1] if named else platform.processor()}, {get_host_cpu_name()}"
    versions = ", ".join(f"{package} {version(package)}" for package in packages)
    (RESULTS / "machine.md").write_text(
        f"The machine has {os.cpu_count()} cores ({platform.machine()}, {processor}) and "
        f"{psutil.virtual_memory().total / 1e9:.0f} GB of memory. It runs "
        f"{platform.system()}, with Python {platform.python_version()}, {versions}.\n",
        "utf-8",
    )
