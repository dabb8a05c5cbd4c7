"""The compiled core: slopes and co-moments from power sums, over a sample or a rolling window.

What these kernels call lives in this file, because Numba renews its disk cache file by file.
A row of sums holds Σ xⁱyʲ in the order of ``POWERS``; least squares reads only the first five.
Sums travel as tuples, spelled out in full, because tuples stay in the processor's registers.
Indexes are unsigned, since a loop whose index may count from the end cannot use vectors.
"""

from functools import cache
from typing import Any

import numpy as np
from numba import types
from numpy.typing import NDArray

from lqlib.compiling import REORDERED, compiled, inlined
from lqlib.inputs import Floats
from lqlib.resampling import Rows

POWERS = tuple((order - j, j) for order in range(5) for j in range(order + 1))
LS_SUMS, LQ_SUMS = 5, len(POWERS)
LS, LQ, WELCH, MOMENTS, STANDARDISED = range(5)
# Welch (2022) keeps a return between these multiples of the market's, and ages it at this rate.
WELCH_LOW, WELCH_HIGH, WELCH_DECAY = -2, 4, 2 / 252
FEWEST_FOR_SLOPE = 3
# Sums may magnify rounding this many times before a window is refitted: errors stay near 1e-11.
MOST_CANCELLATION = 1e4
# The most assets that are worked on side by side: two of the widest vectors, of eight numbers each.
LANES = 16
NOTHING = (0.0,) * LQ_SUMS
# Keeps the cubic's root from being 0/0 when a fit is perfect.
TINY = 1e-300


@inlined
def powers(one: Any, x: Any, y: Any) -> tuple[Any, ...]:
    xx, xy, yy = x * x, x * y, y * y
    low = one, x, y, xx, xy, yy
    return (*low, xx * x, xx * y, x * yy, yy * y, xx * xx, xx * xy, xx * yy, xy * yy, yy * yy)


@inlined
def _terms(x: float, y: float) -> tuple[float, ...]:
    """One observation's share of each sum; nothing if either value is missing."""
    present = (x == x) & (y == y)
    return powers(1.0 if present else 0.0, x if present else 0.0, y if present else 0.0)


@inlined
def _cube_root(value: float) -> float:
    """Cube root of a positive number in operations that vectorise, as the library call does not."""
    # A third of the exponent, taken on the bits, is within 4% of value^(−1/3). Two steps of the
    # series for (1 − miss)^(−1/3) then bring that to 1e-6 and to full precision.
    # 0x55555556 is 2³²/3, and 0x553EF0FF is 4/3 of the upper bits of 1.0, less a little that
    # halves the worst error. The fractions are the binomial series' coefficients.
    high_bits = np.float64(value).view(np.int64) >> 32
    inverse = np.int64((0x553EF0FF - ((high_bits * 0x55555556) >> 32)) << 32).view(np.float64)
    miss = 1.0 - (value * inverse) * (inverse * inverse)
    inverse += (
        inverse * miss * (1 / 3 + miss * (2 / 9) + miss * miss * (14 / 81 + miss * (35 / 243)))
    )
    root = value * inverse * inverse
    miss = 1.0 - root * inverse
    return root + root * miss * (2 / 3 + miss * (5 / 9))


@inlined
def squares_slope(s: Any) -> tuple[Any, Any]:
    variation = s[0] * s[3] - s[1] * s[1]
    return (s[0] * s[4] - s[1] * s[2]) / variation, s[0] * s[3] < MOST_CANCELLATION * variation


@inlined
def centred(s: Any) -> tuple[float, ...]:
    """The same sums with x and y measured from their means."""
    n, s10, s01, s20, s11, s02, s30, s21, s12, s03, s40, s31, s22, s13, s04 = s
    share = 1.0 / n
    x, y = s10 * share, s01 * share
    m20, m11, m02 = s20 - x * s10, s11 - x * s01, s02 - y * s01
    m30, m03 = s30 - x * (s20 + 2 * m20), s03 - y * (s02 + 2 * m02)
    m21, m12 = s21 - y * s20 - 2 * x * m11, s12 - x * s02 - 2 * y * m11
    m40 = s40 - x * (4 * s30 - x * (6 * s20 - 3 * x * s10))
    m04 = s04 - y * (4 * s03 - y * (6 * s02 - 3 * y * s01))
    m31 = s31 - y * s30 - 3 * x * (s21 - y * s20 - x * m11)
    m13 = s13 - x * s03 - 3 * y * (s12 - x * s02 - y * (s11 - y * s10))
    m22 = s22 - y * (2 * s21 - y * s20) - x * (2 * s12 - x * s02 - y * (4 * s11 - 3 * x * s01))
    return n, 0.0, 0.0, m20, m11, m02, m30, m21, m12, m03, m40, m31, m22, m13, m04


@inlined
def standardised(central: Any) -> tuple[Any, ...]:
    """From sums about the means: the count, then each co-moment in standard deviations."""
    n, _, _, m20, m11, m02, m30, m21, m12, m03, m40, m31, m22, m13, m04 = central
    u, share = powers(1.0, np.sqrt(n / m20), np.sqrt(n / m02)), 1.0 / n
    return (
        *(n, 0.0, 0.0, 1.0, m11 * share * u[4], 1.0),
        *(m30 * share * u[6], m21 * share * u[7], m12 * share * u[8], m03 * share * u[9]),
        *(m40 * share * u[10], m31 * share * u[11], m22 * share * u[12]),
        *(m13 * share * u[13], m04 * share * u[14]),
    )


@inlined
def _cancelled(s: Any, central: Any) -> bool:
    """Whether centring has magnified the rounding of either variable's sum of fourth powers."""
    return (s[10] > MOST_CANCELLATION * central[10]) | (s[14] > MOST_CANCELLATION * central[14])


@inlined
def _cubic(s: Any) -> tuple[float, ...]:
    """Reduce the first-order condition to t³ + 3pt = 2h, where the slope is centre + t."""
    m40, m31, m22, m13, _ = centred(s)[10:]
    s40, _, s22, _, s04 = s[10:]
    scale = 1.0 / m40
    centre = m31 * scale
    p = m22 * scale - centre * centre
    p = p if p > 0 else 0.0
    h = 0.5 * (m13 * scale - centre * (3 * p + centre * centre))
    return centre, p, h, s40 * scale, (s22 * scale) * (s04 * scale)


@inlined
def _radicand(cubic: Any) -> float:
    """The larger of the two numbers whose cube roots Cardano's formula takes."""
    _, p, h, _, _ = cubic
    return abs(h) + np.sqrt(h * h + p * p * p + TINY)


@inlined
def _root(cubic: Any, u: float, pivot: float) -> tuple[float, bool]:
    """The slope and whether it is sound, given the cube root ``u`` of the radicand."""
    centre, p, h, market_size, stock_size = cubic
    # Cardano's difference of cube roots, rewritten as a ratio of positive terms.
    t = 2 * h * u * u / (u * u * (u * u + p) + p * p)
    slope = centre + t
    # Rounding moves the root by the size of the cubic's terms over its derivative, 3(t² + p).
    # That is judged against the slope or, where the slope is smaller, against the noise, √p.
    cubed, allowed = slope * slope * slope * market_size, MOST_CANCELLATION * (t * t + p)
    sound = stock_size + cubed * cubed < allowed * allowed * ((pivot + slope) * (pivot + slope) + p)
    return slope, sound & (market_size > 0) & (market_size < MOST_CANCELLATION)


@inlined
def _places(first: int, step: int) -> tuple[Any, ...]:
    a, gap = np.uint64(first), np.uint64(step)
    return a, a + gap, a + gap + gap, a + gap + gap + gap, a + gap + gap + gap + gap


@inlined
def _read_five(cells: Floats, first: int, step: int) -> tuple[float, ...]:
    a, b, c, d, e = _places(first, step)
    return cells[a], cells[b], cells[c], cells[d], cells[e]


@inlined
def _read(cells: Floats, first: int, step: int) -> tuple[float, ...]:
    low, middle = _read_five(cells, first, step), _read_five(cells, first + 5 * step, step)
    return low + middle + _read_five(cells, first + 10 * step, step)


@inlined(fastmath=REORDERED)
def _plus(a: Any, b: Any) -> tuple[float, ...]:
    return (
        *(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4]),
        *(a[5] + b[5], a[6] + b[6], a[7] + b[7], a[8] + b[8], a[9] + b[9]),
        *(a[10] + b[10], a[11] + b[11], a[12] + b[12], a[13] + b[13], a[14] + b[14]),
    )


@inlined
def clipped(x: Any, y: Any) -> Any:
    """Welch's return: ``y`` kept between −2x and 4x."""
    low, high = WELCH_LOW * x, WELCH_HIGH * x
    return np.minimum(np.maximum(y, np.minimum(low, high)), np.maximum(low, high))


@compiled(fastmath=REORDERED)
def fill_sums(
    x: Floats, series: Floats, stretches: Rows, lines: Floats, first: int, stop: int, out: Floats
) -> None:
    """Sum the terms of x − x₀ and of the residuals from a line, for some of the stretches.

    Each stretch has a column in ``stretches``, ``lines`` and ``out``. A line is a point (x₀, y₀)
    and a slope; a point of NaNs stands for the stretch's first complete row.
    """
    for stretch in range(first, stop):
        asset, t, end = (
            np.uint64(stretches[0, stretch]),
            stretches[1, stretch],
            stretches[2, stretch],
        )
        x0, y0, pivot = lines[0, stretch], lines[1, stretch], lines[2, stretch]
        while np.isnan(x0 + y0) and t < end:
            x0, y0, t = x[t], series[asset, t], t + 1
        sums = NOTHING
        for row in range(np.uint64(stretches[1, stretch]), np.uint64(end)):
            sums = _plus(sums, _residual_terms(x[row], series[asset, row], x0, y0, pivot))
        for k in range(LQ_SUMS):
            out[k, stretch] = sums[k]


@inlined
def _residual_terms(x: float, y: float, x0: float, y0: float, pivot: float) -> tuple[float, ...]:
    return _terms(x - x0, (y - y0) - pivot * (x - x0))


@compiled
def fill_quartic_slopes(
    cells: Floats, pivots: Floats, slopes: Floats, sound: NDArray[np.bool_]
) -> None:
    """Solve each column of sums; ``cells`` holds their rows end to end."""
    for i in range(len(slopes)):
        cubic = _cubic(_read(cells, i, len(slopes)))
        slopes[i], sound[i] = _root(cubic, _cube_root(_radicand(cubic)), pivots[i])


@inlined
def _write_five(five: Any, cells: Floats, first: int) -> None:
    a, b, c, d, e = _places(first, LANES)
    cells[a], cells[b], cells[c], cells[d], cells[e] = five


@inlined
def _write(sums: Any, cells: Floats, first: int, count: int) -> None:
    _write_five(sums[:5], cells, first)
    if count > 5:
        _write_five(sums[5:10], cells, first + 5 * LANES)
    if count > 10:
        _write_five(sums[10:], cells, first + 10 * LANES)


def record_length(job: int) -> int:
    """The cells of a record of :func:`rolling`: a job's sums and a return, for each lane."""
    return ((LS_SUMS if job in (LS, WELCH) else LQ_SUMS) + 1) * LANES


@inlined
def _window(cells: Floats, cell: int, width: int) -> tuple[float, ...]:
    """The sums of a whole window: the tail, two records on, plus the head, one record on."""
    return _plus(_read(cells, cell + 2 * width, LANES), _read(cells, cell + width, LANES))


@cache
def rolling(job: int) -> Any:
    """The windowing kernel, compiled for one job: a slope, ``MOMENTS`` or ``STANDARDISED``.

    Time is cut into blocks of one window's length. A window is the tail of one block plus the head
    of the next, so nothing is ever subtracted and a wild value is forgotten once it has left.
    A pass forwards through a block sums its heads, and a pass backwards its tails.

    ``cells`` is room for ``window + 2`` records. At row i of a block, record i holds the head so
    far and record i + 2 the tail. The new head goes into record i + 1, and the results into record
    i. The innermost loops run across some assets at these fixed distances, so they vectorise.

    ``out`` is ``kept`` by assets by dates. A slope is result 0. The last two jobs give the
    results of :func:`centred` and :func:`standardised`. Result 0 is infinite where a window of
    ``fewest`` rows or more must be worked out again from its own rows. The kernel counts these.
    """
    width = record_length(job)
    count, returns = width // LANES - 1, width - LANES
    linear, quartic = job in (LS, WELCH), job == LQ
    welch, scaled = job == WELCH, job == STANDARDISED

    def roll(
        x: Floats, y: Floats, window: int, fewest: int, kept: Rows, cells: Floats, out: Floats
    ) -> int:
        # The steps are defined here so that Numba inlines them before it vectorises. As functions
        # of the module they run three times slower.
        def load(row: int, first: int, lanes: int, here: int) -> None:
            for lane in range(lanes):
                cells[np.uint64(here + returns + lane)] = y[np.uint64(row), np.uint64(first + lane)]

        def extend(market: float, lanes: int, here: int, source: int) -> None:
            for lane in range(lanes):
                own = cells[np.uint64(here + returns + lane)]
                terms = _terms(market, clipped(market, own) if welch else own)
                sums = _plus(_read(cells, source + lane, LANES), terms)
                _write(sums, cells, here + width + lane, count)

        def prepare(lanes: int, here: int) -> None:
            # The processor overlaps more assets in several short loops than in a long one.
            for lane in range(lanes):
                sums = _window(cells, here + lane, width)
                if quartic:
                    _write_five(_cubic(sums), cells, here + lane)
                else:
                    _write(centred(sums), cells, here + lane, count)
            for lane in range(lanes if quartic else 0):
                cubic = _read_five(cells, here + lane, LANES)
                cells[np.uint64(here + 5 * LANES + lane)] = _radicand(cubic)
            for lane in range(lanes if quartic else 0):
                cell = np.uint64(here + 5 * LANES + lane)
                cells[cell] = _cube_root(cells[cell])

        def solve(lanes: int, here: int) -> int:
            doubts = 0
            for lane in range(lanes):
                sums, halfway = _window(cells, here + lane, width), _read(cells, here + lane, LANES)
                if linear:
                    value, sound = squares_slope(sums)
                elif quartic:
                    value, sound = _root(halfway[:5], halfway[5], 0.0)
                else:
                    value, sound = sums[0], not _cancelled(sums, halfway)
                if scaled:
                    _write(standardised(halfway), cells, here + lane, count)
                lacking = np.nan if linear or quartic else value
                value = (value if sound else np.inf) if sums[0] >= fewest else lacking
                cells[np.uint64(here + lane)] = value
                doubts += value == np.inf
            return doubts

        def store(row: int, first: int, lanes: int, here: int) -> None:
            for k in range(len(kept)):
                for lane in range(lanes):
                    value = cells[np.uint64(here + kept[k] * LANES + lane)]
                    out[k, np.uint64(first + lane), np.uint64(row)] = value

        doubts = 0
        for first in range(0, y.shape[1], LANES):
            lanes, cells[:] = min(LANES, y.shape[1] - first), 0.0
            for start in range(0, len(y), window):
                rows, cells[:returns] = min(window, len(y) - start), 0.0
                for i in range(rows):
                    load(start + i, first, lanes, i * width)
                for i in range(rows):
                    extend(x[start + i], lanes, i * width, i * width)
                    # The first rows are too few for a slope, which spares them the cubic.
                    if not (linear or (quartic and start + i + 1 < fewest)):
                        prepare(lanes, i * width)
                    doubts += solve(lanes, i * width)
                    store(start + i, first, lanes, i * width)
                for i in range(window - 1 if start + window < len(y) else 0, 0, -1):
                    extend(x[start + i], lanes, i * width, (i + 2) * width)
        return doubts

    # One signature takes every layout and any range of columns, so each job compiles once.
    real, whole = types.float64, types.int64
    panel = types.Array(real, 2, "A", readonly=True)
    signature = real[::1], panel, whole, whole, whole[::1], real[::1], real[:, :, ::1]
    return compiled(roll, signature=signature)


@compiled
def fill_decayed(
    x: Floats, series: Floats, decay: float, window: int, fewest: int, out: Floats
) -> None:
    """Welch's slope at each row on all rows so far, where the last ``window`` hold ``fewest``.

    Each return multiplies the older weights by exp(−decay). Means and sums about them are updated
    as in Welford's method, in which nothing cancels.
    """
    kept = np.exp(-decay)
    for asset in range(len(series)):
        weight = mean_x = mean_y = xx = xy = 0.0
        y, own, recent = series[asset], out[asset], 0
        # Clipping in a pass of its own uses vectors. The slopes then overwrite these returns.
        for row in range(len(x)):
            own[row] = clipped(x[row], y[row])
        for row in range(len(x)):
            if not np.isnan(own[row]):
                dx, dy = x[row] - mean_x, own[row] - mean_y
                weight = kept * weight + 1
                share = 1 / weight
                mean_x, mean_y = mean_x + share * dx, mean_y + share * dy
                xx, xy = kept * xx + (1 - share) * dx * dx, kept * xy + (1 - share) * dx * dy
                recent += 1
            if row >= window:
                leaving = np.uint64(row - window)
                recent -= not np.isnan(x[leaving] + y[leaving])
            own[row] = xy / xx if recent >= fewest else np.nan
