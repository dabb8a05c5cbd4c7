"""The rival estimators on arrays. ``y`` and ``x`` are series by dates, with the same gaps."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lqlib.betas.kernels import FEWEST_FOR_SLOPE
from lqlib.betas.medians import medians
from lqlib.inputs import Floats, NotEnoughData
from lqlib.resampling import chunks
from lqlib.threads import spread

PanelFit: TypeAlias = Callable[[Floats, Floats], Floats]

HUBER_CORNER = 1.345
HUBER_STEPS = 500
MOST_PAIRED_ROWS = 15_000
NORMAL_MEDIAN_DEVIATION = 0.6744897501960817


def fitted(fit: PanelFit, panel: Floats, market: Floats, fewest: int = FEWEST_FOR_SLOPE) -> Floats:
    """Call ``fit`` on the series that have a slope. Dates run along the last axis."""
    market, slopes = np.broadcast_to(market, panel.shape), np.full(panel.shape[:-1], np.nan)
    for chunk in chunks(len(panel), panel[0].size, "Betas"):
        present = ~np.isnan(panel[chunk] + market[chunk])
        y, x = np.where(present, panel[chunk], np.nan), np.where(present, market[chunk], np.nan)
        varies = np.fmax.reduce(x, axis=-1) > np.fmin.reduce(x, axis=-1)
        usable = varies & (present.sum(axis=-1) >= fewest)
        if usable.any():
            slopes[chunk][usable] = fit(y[usable], x[usable])
    return slopes


def _demeaned(values: Floats) -> Floats:
    """Each row less its mean, with gaps as zeros, which add nothing to any sum."""
    present = ~np.isnan(values)
    values = np.where(present, values, 0.0)
    values -= values.sum(axis=1, keepdims=True) / present.sum(axis=1, keepdims=True)
    return np.multiply(values, present, out=values)


def _line(y: Floats, x: Floats, weights: Any) -> tuple[Floats, Floats]:
    """Weighted least-squares slopes and residuals. Gaps must be finite and have no weight."""
    total = weights.sum(axis=1)
    y, x = (v - (np.vecdot(weights, v) / total)[:, None] for v in (y, x))
    weighted = weights * x
    slopes = np.vecdot(weighted, y) / np.vecdot(weighted, x)
    return slopes, y - slopes[:, None] * x


def least_power(y: Floats, x: Floats, p: float) -> Floats:
    present, y, x = ~np.isnan(x), _demeaned(y), _demeaned(x)
    if p == 1:
        # Σ|y − bx| is Σ|x|·|y/x − b|, so the slope is a weighted median.
        ratios = np.divide(y, x, out=np.zeros_like(y), where=x != 0)
        return np.quantile(ratios, 0.5, axis=1, weights=np.abs(x), method="inverted_cdf")
    from scipy.optimize.elementwise import find_root

    start, errors = _line(y, x, present)
    error_size, market_size = np.abs(errors).max(axis=1), np.abs(x).max(axis=1)
    u = errors / np.where(error_size > 0, error_size, 1)[:, None]
    v = x / market_size[:, None]

    def descent(step: Floats, rows: Any) -> Floats:
        missed = u[rows] - step[:, None] * v[rows]
        return np.vecdot(v[rows], np.copysign(np.abs(missed) ** (p - 1), missed))

    # The best step fits no worse than none, so by the triangle inequality it is at most 2‖u‖/‖v‖.
    reach = 1 + 2 * np.linalg.norm(u, p, axis=1) / np.linalg.norm(v, p, axis=1)
    found = find_root(
        descent, (-reach, reach), args=(np.arange(len(u)),), tolerances={"xatol": 1e-13}
    )
    return start + found.x * error_size / market_size


def huber(y: Floats, x: Floats) -> Floats:
    """A few series at a time, on all cores, which also keeps them in the processor's cache."""
    return np.concatenate(spread(lambda part: _huber(y[part], x[part]), len(y), 4 * y.shape[1]))


def _huber(y: Floats, x: Floats) -> Floats:
    present, y, x = ~np.isnan(x), _demeaned(y), _demeaned(x)
    slopes, errors = _line(y, x, present)
    negligible = 1e-12 * np.abs(y).max(axis=1)
    rows = np.arange(len(y))
    for _ in range(HUBER_STEPS):
        sizes = np.abs(errors)
        scale = medians(np.where(present[rows], sizes, np.nan)) / NORMAL_MEDIAN_DEVIATION
        # With half the points on the line the scale is zero, and the fit is final.
        live = scale[:, 0] > negligible[rows] / HUBER_CORNER
        rows, errors, corner = rows[live], errors[live], HUBER_CORNER * scale[live]
        weights = present[rows] * corner / np.maximum(sizes[live], corner)
        slopes[rows], updated = _line(y[rows], x[rows], weights)
        moving = np.abs(updated - errors).max(axis=1) > negligible[rows]
        rows, errors = rows[moving], updated[moving]
        if not len(rows):
            break
    return slopes


def theil_sen(y: Floats, x: Floats) -> Floats:
    present, slopes = ~np.isnan(x), np.empty(len(y))
    if (longest := present.sum(axis=1).max()) > MOST_PAIRED_ROWS:
        raise ValueError(
            f"Theil-Sen compares every pair of rows, so it takes at most {MOST_PAIRED_ROWS:,}, not "
            f"{longest:,}. Pass a shorter span, or use huber."
        )
    for asset, rows in enumerate(present):
        rises, runs = _differences(y[asset, rows]), _differences(x[asset, rows])
        distinct = slice(None) if runs.all() else runs != 0
        slopes[asset] = medians((rises[distinct] / runs[distinct])[None]).item()
    return slopes


def _differences(values: Floats) -> Floats:
    """The difference of every pair, once: on a circle, each value against the next half."""
    count = len(values)
    turned = sliding_window_view(np.concatenate([values, values]), count)[1 : count // 2 + 1]
    return (turned - values).ravel()[: count * (count - 1) // 2]


def prior(slopes: Floats) -> tuple[Floats, Floats]:
    """The mean and deviation of the slopes along the last axis; NaN where there are under two."""
    known = np.isfinite(slopes)
    count = known.sum(axis=-1, keepdims=True)
    if count.max() < 2:
        raise NotEnoughData(
            "Vasicek's prior comes from a cross-section, and this has under two slopes. Use "
            "method='vasicek' on the whole panel, or rivals.vasicek with prior=(mean, deviation)."
        )
    mean = slopes.sum(axis=-1, keepdims=True, where=known) / np.where(count > 0, count, np.nan)
    squares = ((slopes - mean) ** 2).sum(axis=-1, keepdims=True, where=known)
    return mean, np.sqrt(squares / np.where(count > 1, count - 1, np.nan))


def shrunk(slopes: Any, noise: Any, mean: Any, deviation: Any) -> Any:
    trust = deviation**2 / np.maximum(deviation**2 + noise, np.finfo(float).tiny)
    return mean + (slopes - mean) * trust


@np.errstate(divide="ignore", invalid="ignore")
def slope_variance(slopes: Floats, count: Floats, xx: Floats, yy: Floats) -> Floats:
    """The classical variance of least-squares slopes, from sums about the means."""
    return np.maximum(yy / xx - slopes**2, 0) / (count - 2)
