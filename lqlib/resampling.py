"""Resamples as rows of counts, so that the sums of all draws are one matrix product."""

import os
import sys
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from lqlib.inputs import Floats, whole_number

Rows = NDArray[np.int64]
CELLS_PER_CHUNK = 1_000_000
MOST_DRAWS = 1_000_000


def checked_draws(draws: object) -> int:
    """Return a number of draws, at most a million: enough for a p-value to three decimals."""
    return whole_number(draws, "draws", 1, MOST_DRAWS)


def chunks(total: int, cells_each: int, label: str) -> Iterator[slice]:
    """Split ``total`` draws into slices of bounded memory, with a progress bar if they are slow."""
    step = max(1, CELLS_PER_CHUNK // max(1, cells_each))
    slices = [slice(start, min(start + step, total)) for start in range(0, total, step)]
    if len(slices) < 4 or not someone_is_watching():
        yield from slices
        return
    from tqdm.auto import tqdm

    with tqdm(total=total, desc=label, delay=1, leave=False) as bar:
        for chunk in slices:
            yield chunk
            bar.update(chunk.stop - chunk.start)


def someone_is_watching() -> bool:
    """True in a terminal or a live notebook; False in a pipe, a test or a build of the book."""
    if os.environ.get("LQLIB_PROGRESS") == "0":
        return False
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


def counts_of(rows: Rows, periods: int) -> Floats:
    """How often each of ``periods`` rows occurs in each draw: draws by periods."""
    draws = len(rows)
    cells = rows + periods * np.arange(draws)[:, None]
    counts = np.bincount(cells.ravel(), minlength=draws * periods)
    return counts.reshape(draws, periods).astype(np.float64)


def moving_block_rows(periods: int, block: int, draws: int, rng: np.random.Generator) -> Rows:
    """Rows of moving-block resamples, draws by periods; the last block is cut to fit."""
    starts = rng.integers(periods - block + 1, size=(draws, -(-periods // block)))
    return starts.take(np.arange(periods) // block, axis=1) + np.arange(periods) % block


def stationary_rows(periods: int, mean_block: float, draws: int, rng: np.random.Generator) -> Rows:
    """Rows of Politis and Romano's stationary resamples, draws by periods."""
    # One uniform decides both whether a block starts and where, so chunking changes no draw.
    scaled = rng.random((draws, periods)) * mean_block
    scaled[:, 0] /= mean_block
    opened = np.flatnonzero(scaled < 1)
    shifts = (scaled.ravel()[opened] * periods).astype(np.int64) - opened % periods
    rows = np.repeat(shifts, np.diff(opened, append=scaled.size)).reshape(draws, periods)
    rows += np.arange(periods)
    rows[rows >= periods] -= periods
    return rows
