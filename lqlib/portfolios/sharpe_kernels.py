"""The compiled loops of the Sharpe test.

``moments`` is pairs by four by days: a pair's two returns and their squares, each less its mean.
NumPy would take two to four times as long. The tests hold the same steps as plain matrix formulas.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from lqlib.compiling import REORDERED, compiled, inlined
from lqlib.inputs import Floats


@inlined
def gap_and_gradient(means: Any, rows: int) -> tuple[float, tuple[float, ...]]:
    """The difference in Sharpe ratios that four means over ``rows`` imply, and its gradient."""
    a, b, aa, bb = means
    first, second = 1 / np.sqrt(aa - a * a), 1 / np.sqrt(bb - b * b)
    p, q = first**3, second**3
    difference = (a * first - b * second) * np.sqrt(1 - 1 / rows)
    return difference, (aa * p, -bb * q, -0.5 * a * p, 0.5 * b * q)


@compiled
def quadratic_spectral_sum(products: Floats, bandwidth: Floats, lags: int) -> Floats:
    """Sum each row's lagged products, on both sides, under the quadratic-spectral kernel.

    A lag has the weight 3 (sin z − z cos z) / z³, where z = 6π/5 × lag / bandwidth.
    """
    sums = products[:, 0].copy()
    for pair in range(len(products)):
        if bandwidth[pair] == 0:
            continue
        step = 6 * np.pi / 5 / bandwidth[pair]
        # Each lag turns the angle by one step, which spares a sine and a cosine.
        turn, point, total = np.exp(1j * step), 1.0 + 0j, 0.0
        for lag in range(1, lags):
            point *= turn
            z = step * lag
            total += (point.imag - z * point.real) / (z * z * z) * products[pair, lag]
        sums[pair] += 2 * 3 * total
    return sums


@compiled(fastmath=REORDERED)
def studentised(moments: Floats, means: Floats, starts: NDArray[np.uint32], block: int) -> Floats:
    """|Δ* − Δ| / s* for each pair and each row of circular block starts.

    ``table`` holds the four moments' sums over the block that starts on each day. A resample adds
    up its blocks' sums (a to d) and their products (aa to dd), which give Δ* and s*.
    """
    (pairs, _, days), (draws, blocks) = moments.shape, starts.shape
    out, table, rows = np.empty((pairs, draws)), np.empty((days, 4)), blocks * block
    for pair in range(pairs):
        v, m = moments[pair], means[pair]
        difference = gap_and_gradient(m, days)[0]
        for i in range(4):
            running = v[i, :block].sum()
            for t in range(days):
                table[t, i] = running
                running += v[i, t + block - (days if t + block >= days else 0)] - v[i, t]
        for draw in range(draws):
            a = b = c = d = aa = ab = ac = ad = bb = bc = bd = cc = cd = dd = 0.0
            for j in range(blocks):
                t = starts[draw, j]
                p, q, r, s = table[t, 0], table[t, 1], table[t, 2], table[t, 3]
                a, b, c, d = a + p, b + q, c + r, d + s
                aa, ab, ac, ad, bb = aa + p * p, ab + p * q, ac + p * r, ad + p * s, bb + q * q
                bc, bd, cc, cd, dd = bc + q * r, bd + q * s, cc + r * r, cd + r * s, dd + s * s
            drawn = m[0] + a / rows, m[1] + b / rows, m[2] + c / rows, m[3] + d / rows
            gap, (p, q, r, s) = gap_and_gradient(drawn, rows)
            squares = p * p * aa + q * q * bb + r * r * cc + s * s * dd
            squares += 2 * (p * (q * ab + r * ac + s * ad) + q * (r * bc + s * bd) + r * s * cd)
            squares -= (p * a + q * b + r * c + s * d) ** 2 / blocks
            out[pair, draw] = abs(gap - difference) * rows / np.sqrt(squares)
    return out
