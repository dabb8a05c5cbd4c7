"""Slopes and co-moments from sums gathered in any way: over windows, groups or resamples.

Sums run along the first axis, in the order of ``kernels.POWERS``. ``y`` is dates by assets, and
``series`` is assets by dates. ``stretches`` has three rows: an asset, a first date and a stop.
"""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from lqlib.betas import kernels
from lqlib.inputs import Floats
from lqlib.resampling import Rows
from lqlib.threads import spread

DIFFERENCE = "lq-ls"
SUMS_NEEDED = {"lq": kernels.LQ_SUMS, "ls": kernels.LS_SUMS, DIFFERENCE: kernels.LQ_SUMS}
JOBS = {"ls": kernels.LS, "lq": kernels.LQ, "welch": kernels.WELCH}
MOST_REFITS = 4


def power_terms(
    x: Floats, series: Floats, powers: Sequence[tuple[int, int]], room: Floats | None = None
) -> Floats:
    """Each observation's xⁱyʲ for each (i, j) of ``powers``; nothing where it has a gap.

    Pass a centred market and residuals from a fitted line, and add that line's slope to the result
    of ``slopes_from_sums``: sums of raw returns cancel when the fit is close.
    """
    shape = len(powers), *series.shape
    out = np.empty(shape) if room is None else room.reshape(shape)
    market = np.vander(np.nan_to_num(x), 5, True).T.copy()

    def fill(part: slice) -> None:
        present = ~np.isnan(x + series[part])
        y = np.where(present, series[part], 0.0)
        own = [present, *accumulate([y] * max(j for _, j in powers), np.multiply)]
        for place, (i, j) in enumerate(powers):
            np.multiply(market[i], own[j], out=out[place, part])

    spread(fill, len(series), len(powers) * len(x))
    return out


def _solved(sums: Floats, method: str, pivots: Floats) -> tuple[Floats, Any]:
    """Slopes from sums over (x, y − pivot·x), and whether rounding has left each one sound."""
    if method == "ls":
        with np.errstate(all="ignore"):
            slopes, sound = kernels.squares_slope(sums)
    else:
        slopes, sound = np.empty(len(pivots)), np.empty(len(pivots), dtype=bool)
        kernels.fill_quartic_slopes(sums.ravel(), pivots, slopes, sound)
    few = sums[0] < kernels.FEWEST_FOR_SLOPE
    return np.where(few, np.nan, pivots + slopes), sound | few


def slopes_from_sums(sums: Floats, method: str) -> Floats:
    """The slope, or LQ's less LS's, for each set of sums, each demeaned by its own means."""
    if method == DIFFERENCE:
        return slopes_from_sums(sums, "lq") - slopes_from_sums(sums, "ls")
    flat = sums.reshape(len(sums), -1)
    slopes, _ = _solved(flat, method, np.zeros(flat.shape[1]))
    return slopes.reshape(sums.shape[1:])


def by_asset(y: Floats) -> Floats:
    """``y`` as contiguous ``series``, copied only if it must be."""
    if y.flags.f_contiguous:
        return y.T
    series = np.empty(y.shape[::-1])
    spread(lambda part: np.copyto(series[:, part], y[part].T), len(y), 8 * y.shape[1], 64)
    return series


def stretches_of(assets: Any, stops: Any, window: int) -> Rows:
    """The stretches of ``window`` rows before each stop. Assets and stops broadcast."""
    parts = np.broadcast_arrays(assets, np.maximum(stops - window, 0), stops)
    return np.array(parts, dtype=np.int64).reshape(3, -1)


def whole_sample(y: Floats) -> tuple[Floats, Rows]:
    """``y`` as ``series``, and a stretch of all dates for each."""
    return by_asset(y), stretches_of(np.arange(y.shape[1]), len(y), len(y))


def _read_only(*arrays: Any) -> list[Any]:
    """Numba compiles anew for each layout, and for arrays that may be written to."""
    views = [np.ascontiguousarray(values).view() for values in arrays]
    for values in views:
        values.flags.writeable = False
    return views


def stretch_sums(x: Floats, series: Floats, stretches: Rows, lines: Floats) -> Floats:
    """Each stretch's sums about its line, as ``kernels.fill_sums`` defines them."""
    out = np.empty((kernels.LQ_SUMS, stretches.shape[1]))
    inputs = _read_only(x, series, stretches, lines)
    longest = int((stretches[2] - stretches[1]).max(initial=0))
    spread(lambda part: kernels.fill_sums(*inputs, part.start, part.stop, out), len(out.T), longest)
    return out


@np.errstate(all="ignore")
def central_sums(x: Floats, series: Floats, stretches: Rows, standardised: bool = False) -> Floats:
    """Each stretch's sums about its means, or its count and standardised co-moments."""
    # Measured from a stretch's first row, little cancels.
    lines = np.repeat([[np.nan], [np.nan], [0.0]], stretches.shape[1], axis=1)
    sums = stretch_sums(x, series, stretches, lines)
    sums = np.where(sums[0] > 0, np.broadcast_arrays(*kernels.centred(sums)), 0.0)
    return np.array(np.broadcast_arrays(*kernels.standardised(sums))) if standardised else sums


@np.errstate(all="ignore")
def stretch_slopes(x: Floats, series: Floats, stretches: Rows, method: str) -> Floats:
    """Each stretch's slope, refitted on its own residuals for as long as its sums cancel."""
    if method == "welch":
        series, method = clipped_series(x, series), "ls"
    slopes, lines = np.empty(stretches.shape[1]), np.zeros(stretches.shape)
    unsure = np.arange(len(slopes))
    for attempt in range(MOST_REFITS):
        sums, (x0, y0, pivots) = stretch_sums(x, series, stretches, lines), lines
        slopes[unsure], sound = _solved(sums, method, pivots)
        if sound.all():
            break
        better = slopes[unsure] if attempt else kernels.squares_slope(sums)[0]
        x_shift, y_shift = sums[1:3] / sums[0]
        moved = x0 + x_shift, y0 + y_shift + pivots * x_shift
        lines = np.compress(~sound, [*moved, np.where(np.isfinite(better), better, 0.0)], axis=1)
        unsure, stretches = unsure[~sound], stretches[:, ~sound]
    return np.where(np.isfinite(slopes), slopes, np.nan)


def clipped_series(x: Floats, series: Floats) -> Floats:
    """Welch's returns, assets by dates."""
    out = np.empty(series.shape)
    spread(
        lambda part: np.copyto(out[part], kernels.clipped(x, series[part])), len(out), 4 * len(x)
    )
    return out


def _roll(
    job: int, x: Floats, y: Floats, window: int, fewest: int, kept: Sequence[int], out: Floats
) -> Rows | None:
    """Run the windowing kernel. Returns the stretches of any windows that it left in doubt."""
    # A short record is read as if it were a full one, so some room is left after the last.
    cells = np.empty(kernels.record_length(job) * (window + 2) + kernels.LQ_SUMS * kernels.LANES)
    # Vectors are read fastest where they start at a multiple of 64 bytes.
    cells = cells[-cells.ctypes.data % 64 // 8 :]
    if not kernels.rolling(job)(x, y, window, fewest, np.array(kept, np.int64), cells, out):
        return None
    assets, rows = np.divmod(np.flatnonzero(np.isinf(out[0])), len(x))
    return stretches_of(assets, rows + 1, window)


def window_slopes(x: Floats, y: Floats, window: int, fewest: int, method: str) -> Floats:
    """Each column's slope over the window that ends at each row."""
    slopes = np.empty(y.shape[::-1])

    def fill(part: slice) -> None:
        some, out = y[:, part], slopes[part]
        if (stretches := _roll(JOBS[method], x, some, window, fewest, [0], out[None])) is not None:
            again = stretch_slopes(x, by_asset(some), stretches, method)
            out[stretches[0], stretches[2] - 1] = again

    spread(fill, len(slopes), len(x) * (4 if method == "lq" else 2), kernels.LANES)
    return slopes.T


def decayed_slopes(
    x: Floats, y: Floats, window: int, fewest: int, decay: float = kernels.WELCH_DECAY
) -> Floats:
    """Each column's decayed Welch slope at each row, as ``kernels.fill_decayed`` defines it."""
    slopes = np.empty(y.shape[::-1])

    def fill(part: slice) -> None:
        inputs = _read_only(x, by_asset(y[:, part]))
        kernels.fill_decayed(*inputs, float(decay), window, fewest, slopes[part])

    spread(fill, len(slopes), 2 * len(x))
    return slopes.T


def over_windows(
    use: Callable[[slice, Floats], None],
    x: Floats,
    y: Floats,
    window: int,
    fewest: int,
    powers: Sequence[tuple[int, int]],
    standardised: bool = False,
) -> None:
    """Call ``use`` with a few columns at a time, and with their sums, each dates by columns.

    The sums are each window's count of rows, then its :func:`central_sums` of ``powers``. With
    under ``fewest`` rows, only the count can be trusted.
    """
    job = kernels.STANDARDISED if standardised else kernels.MOMENTS
    kept = [0, *map(kernels.POWERS.index, powers)]

    def fill(part: slice) -> None:
        sums = np.empty((len(kept), part.stop - part.start, len(x)))
        if (stretches := _roll(job, x, y[:, part], window, fewest, kept, sums)) is not None:
            again = central_sums(x, by_asset(y[:, part]), stretches, standardised)
            sums[:, stretches[0], stretches[2] - 1] = again[kept]
        use(part, sums.mT)

    spread(fill, y.shape[1], 4 * len(x), kernels.LANES)
