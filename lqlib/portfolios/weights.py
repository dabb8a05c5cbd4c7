"""Weights that sum to one and have an estimated beta of one.

Each rule minimises w′Σw subject to 1′w = 1 and g′w = 0, where g = β − 1 is the tilt. With the
identity for Σ that is the portfolio nearest to equal weights. A portfolio's members are column
numbers, padded at the end with −1 when too few stocks are eligible.

Σ may be singular: cash has no variance, and an index is a mix of its stocks. The solver works with
Σ + 11′ + gg′, which has the same minimum under the constraints, and is singular only where several
portfolios share that minimum. A small ridge then picks the one nearest to equal weights.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lqlib.compiling import REORDERED, compiled, inlined
from lqlib.inputs import Floats
from lqlib.resampling import Rows

Members: TypeAlias = NDArray[np.int32]
Flags: TypeAlias = NDArray[np.bool_]
ROUNDING = 1e-12
# As a share of the members' average variance.
RIDGE = 1e-10


@inlined
def _fill_tilt(betas: Floats, members: Members, count: int, long_only: bool, tilt: Floats) -> bool:
    """Write the members' tilts. Where beta one is out of reach, write zeros and return True."""
    lowest, highest = np.inf, -np.inf
    for i in range(count):
        excess = betas[np.uint32(members[i])] - 1
        tilt[i] = excess = excess if abs(excess) > ROUNDING else 0.0
        lowest, highest = min(lowest, excess), max(highest, excess)
    if lowest <= 0 <= highest or (not long_only and highest - lowest > 1e-6):
        return False
    for i in range(count):
        tilt[i] = 0.0
    return True


@inlined(fastmath=REORDERED)
def _nearest(tilt: Floats, count: int, long_only: bool, weights: Floats) -> None:
    """Write the closed form for the identity matrix; if long-only, drop the shorts and repeat.

    That is Newton's method for the tilt at which weights reach zero. The equation is convex, so
    no stock that was dropped is wanted back.
    """
    for i in range(count):
        weights[i] = 1.0
    while True:
        kept = mean = spread = 0.0
        for i in range(count):
            kept, mean = kept + (weights[i] > 0), mean + (weights[i] > 0) * tilt[i]
        mean /= kept
        for i in range(count):
            spread += (weights[i] > 0) * (tilt[i] - mean) * (tilt[i] - mean)
        step, equal, shorts = (mean / spread if spread > 0 else 0.0), 1 / kept, False
        for i in range(count):
            weights[i] = equal - step * (tilt[i] - mean) if weights[i] > 0 else 0.0
            shorts |= weights[i] < 0
        if not (long_only and shorts):
            return


@compiled
def nearest_weights(
    betas: Floats, members: Members, long_only: bool, weights: Floats, missed: Flags
) -> None:
    """As :func:`least_risk_weights` with Σ the identity, and every rebalance on a first axis."""
    tilt = np.empty(members.shape[2])
    for j in range(len(members)):
        count = (members[j, 0] >= 0).sum()
        for method in range(betas.shape[1]):
            for k in range(members.shape[1]):
                own = betas[j, method], members[j, k]
                missed[j, method, k] = _fill_tilt(*own, count, long_only, tilt)
                _nearest(tilt, count, long_only, weights[j, method, k])


@inlined
def _solve_free(
    risk: Floats, tilt: Floats, free: Rows, count: int, known: int, work: Floats
) -> tuple[float, float]:
    """Solve on the stocks ``free[:count]`` alone, leaving their weights in ``work[-1]``.

    ``work`` keeps the Cholesky factor L, with its diagonal inverted, and below it L⁻¹1 and L⁻¹g.
    Their first ``known`` rows are still valid. Returns a and b such that Σw = a − b g.
    """
    ones, tilts, solution = len(free), len(free) + 1, len(free) + 2
    # Unsigned counters spare the inner loops a test for indexes that count from the end.
    for i in range(np.uint64(known), np.uint64(count)):
        stock = free[i]
        left, one, lean = risk[stock, stock] + tilt[stock] ** 2, 1.0, tilt[stock]
        for j in range(i):
            entry = risk[stock, free[j]] + tilt[stock] * tilt[free[j]]
            for k in range(j):
                entry -= work[i, k] * work[j, k]
            entry *= work[j, j]
            work[i, j] = entry
            left -= entry * entry
            one -= entry * work[ones, j]
            lean -= entry * work[tilts, j]
        work[i, i] = 1 / np.sqrt(left)
        work[ones, i], work[tilts, i] = one * work[i, i], lean * work[i, i]
    cross = square = length = 0.0
    for i in range(count):
        cross += work[ones, i] * work[tilts, i]
        square += work[tilts, i] ** 2
    slope = cross / square if square > 0 else 0.0
    for i in range(count):
        work[solution, i] = work[ones, i] - slope * work[tilts, i]
        length += work[solution, i] ** 2
    variance = 1 / length
    for i in range(count - 1, -1, -1):
        value = work[solution, i] * work[i, i]
        work[solution, i] = value * variance
        for k in range(i):
            work[solution, k] -= value * work[i, k]
    return variance, variance * slope


@compiled
def _least_risk(
    risk: Floats, tilt: Floats, size: int, long_only: bool, free: Rows, work: Floats, out: Floats
) -> None:
    """The primal active-set method, started from the stocks of lowest and highest beta."""
    solution = work[len(free) + 2]
    out[:] = 0.0
    if not long_only:
        for i in range(size):
            free[i] = i
        _solve_free(risk, tilt, free, size, 0, work)
        for i in range(size):
            out[i] = solution[i]
        return
    low, high = tilt[:size].argmin(), tilt[:size].argmax()
    free[0], free[1], count, known = low, high, (1 if low == high else 2), 0
    out[high] = 0.0 if low == high else tilt[low] / (tilt[low] - tilt[high])
    out[low] = 1 - out[high]
    for _ in range(50 * size):
        variance, price = _solve_free(risk, tilt, free, count, known, work)
        step, leaving = 1.0, -1
        for i in range(count):
            now = out[free[i]]
            if solution[i] < -ROUNDING and now < step * (now - solution[i]):
                step, leaving = now / (now - solution[i]), i
        for i in range(count):
            out[free[i]] = max(0.0, out[free[i]] + step * (solution[i] - out[free[i]]))
        if leaving >= 0:
            out[free[leaving]] = 0.0
            count, known = count - 1, leaving
            for i in range(leaving, count):
                free[i] = free[i + 1]
            continue
        for j in range(size):
            solution[j] = price * tilt[j] - variance
        for i in range(count):
            stock, weight = free[i], out[free[i]]
            for j in range(size):
                solution[j] += weight * risk[stock, j]
        for i in range(count):
            solution[free[i]] = 0.0
        entering = solution[:size].argmin()
        # Written so that a NaN ends the search, and never frees a stock twice.
        if not solution[entering] < -ROUNDING * variance:
            return
        free[count], known, count = entering, count, count + 1
    raise ValueError("The long-only weights did not converge: some stocks are near copies.")


@compiled(fastmath=REORDERED)
def _covariance(history: Floats, stocks: Members, first: int, stop: int) -> Floats:
    """Covariances over a window. A gap counts as the stock's mean, and each stock is scaled to
    keep its own variance, so the matrix is never indefinite as a pairwise one can be."""
    size, days = len(stocks), stop - first
    padded = size + -size % 3
    scaled, matrix = np.empty((padded, days)), np.empty((padded, padded))
    scaled[size:] = 0.0
    for i in range(size):
        window = history[stocks[i], first:stop]
        total, seen = 0.0, 0
        for t in range(days):
            total += window[t] if window[t] == window[t] else 0.0
            seen += window[t] == window[t]
        mean, scale = total / seen, 1 / np.sqrt(seen - 1)
        for t in range(days):
            scaled[i, t] = (window[t] - mean) * scale if window[t] == window[t] else 0.0
    # Three rows against three read each value once for three products.
    for i in range(0, padded, 3):
        for j in range(0, i + 1, 3):
            ap = aq = ar = bp = bq = br = cp = cq = cr = 0.0
            for t in range(days):
                a, b, c = scaled[i, t], scaled[i + 1, t], scaled[i + 2, t]
                p, q, r = scaled[j, t], scaled[j + 1, t], scaled[j + 2, t]
                ap, aq, ar = ap + a * p, aq + a * q, ar + a * r
                bp, bq, br = bp + b * p, bq + b * q, br + b * r
                cp, cq, cr = cp + c * p, cq + c * q, cr + c * r
            for cell, total in enumerate((ap, aq, ar, bp, bq, br, cp, cq, cr)):
                matrix[i + cell // 3, j + cell % 3] = matrix[j + cell % 3, i + cell // 3] = total
    return matrix


@inlined
def _fill_risk(covariance: Floats, places: Rows, count: int, risk: Floats) -> None:
    """Write Σ + 11′ and the ridge for some stocks, in units of their average variance."""
    total = 0.0
    for a in range(count):
        total += covariance[places[a], places[a]]
    scale = count / total if total > 0 else 0.0
    for a in range(count):
        for b in range(count):
            risk[a, b] = 1 + scale * covariance[places[a], places[b]]
        risk[a, a] += RIDGE


@compiled
def least_risk_weights(
    history: Floats,
    first: int,
    stop: int,
    betas: Floats,
    members: Members,
    long_only: bool,
    weights: Floats,
    missed: Flags,
) -> None:
    """Fill one rebalance's ``weights`` and where beta one was ``missed``, by method and portfolio.

    The window is ``history[:, first:stop]``, ``betas`` is methods by stocks, and ``members``
    portfolios by size. Where beta one is out of reach, that constraint is dropped.
    """
    portfolios, size = members.shape
    risk, work = np.empty((size, size)), np.empty((size + 3, size))
    tilt, free = np.empty(size), np.empty(size, np.int64)
    covariance, count = risk, (members[0] >= 0).sum()
    held = np.zeros(len(history), np.bool_)
    for stock in members[:, :count].flat:
        held[stock] = True
    stocks, place = np.flatnonzero(held).astype(np.int32), held.cumsum() - 1
    # One matrix serves all portfolios, unless they overlap too little to make that cheaper.
    shared = len(stocks) ** 2 <= portfolios * count * count
    for k in range(portfolios):
        own = members[k, :count]
        if k == 0 or not shared:
            covariance = _covariance(history, stocks if shared else own, first, stop)
        for a in range(count):
            free[a] = place[own[a]] if shared else a
        _fill_risk(covariance, free, count, risk)
        for method in range(len(betas)):
            missed[method, k] = _fill_tilt(betas[method], members[k], count, long_only, tilt)
            _least_risk(risk, tilt, count, long_only, free, work, weights[method, k])
