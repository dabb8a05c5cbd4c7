"""Every estimator by its name, on a sample or a rolling window of checked arrays."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from lqlib.betas import fits, kernels, sums
from lqlib.inputs import Floats, listed
from lqlib.resampling import Rows, chunks

Fit: TypeAlias = Callable[[Floats, Floats], float]
Method: TypeAlias = str | Fit

DECAYED = RECOMMENDED = "welch-decayed"
LABELS = {
    "l1": "L1",
    "l1.5": "L1.5",
    "ls": "LS",
    "l3": "L3",
    "lq": "LQ",
    "l5": "L5",
    "l6": "L6",
    "huber": "Huber",
    "theil-sen": "Theil-Sen",
    "vasicek": "Vasicek",
    "welch": "Welch",
    "welch-decayed": "Welch, decayed",
}
FITS: dict[str, fits.PanelFit] = {
    **{f"l{p}": partial(fits.least_power, p=p) for p in (1, 1.5, 3, 5, 6)},
    "huber": fits.huber,
    "theil-sen": fits.theil_sen,
}
# Refitting this many returns takes a few minutes. For Theil-Sen, 100 pairs count as one return.
MOST_REFITTED = 400_000_000
PAIRS_A_RETURN = 100


def check_method(method: Method) -> None:
    """Refuse what is neither the name of an estimator nor a function."""
    if not callable(method) and not (isinstance(method, str) and method in LABELS):
        raise ValueError(f"method must be one of {listed(LABELS)} or a function, not {method!r}.")


def result_name(method: Method) -> str:
    """What a result is called, such as "lq beta"."""
    name = method if isinstance(method, str) else getattr(method, "__name__", "custom")
    return f"{name} beta"


def sample_slopes(x: Floats, y: Floats, method: Method) -> Floats:
    """The slope of each column of ``y`` on ``x``."""
    check_method(method)
    if method == "vasicek":
        return sample_vasicek(x, y)
    if method == DECAYED:
        return sample_welch(x, y, kernels.WELCH_DECAY)
    if callable(method) or method in FITS:
        return fits.fitted(_panel_fit(method), y.T, x)
    return sums.stretch_slopes(x, *sums.whole_sample(y), method)


def rolling_slopes(
    x: Floats, y: Floats, window: int, fewest: int, method: Method, rows: Rows | None = None
) -> Floats:
    """The slopes over the window that ends at each row, or at each of ``rows`` alone."""
    check_method(method)
    if method == "vasicek":
        slopes = _rolling_vasicek(x, y, window, fewest)
    elif method == DECAYED:
        slopes = sums.decayed_slopes(x, y, window, fewest)
    elif method in sums.JOBS:
        slopes = sums.window_slopes(x, y, window, fewest, str(method))
    else:
        return _refitted(x, y, window, fewest, method, np.arange(len(x)) if rows is None else rows)
    return slopes if rows is None else slopes[rows]


def sample_welch(x: Floats, y: Floats, decay: float) -> Floats:
    return sums.decayed_slopes(x, y, len(x), kernels.FEWEST_FOR_SLOPE, decay)[-1].copy()


def sample_vasicek(x: Floats, y: Floats, prior: tuple[float, float] | None = None) -> Floats:
    slopes = sample_slopes(x, y, "ls")
    count, _, _, xx, _, yy = sums.central_sums(x, *sums.whole_sample(y))[:6]
    noise = fits.slope_variance(slopes, count, xx, yy)
    return fits.shrunk(slopes, noise, *(fits.prior(slopes) if prior is None else prior))


def _rolling_vasicek(x: Floats, y: Floats, window: int, fewest: int) -> Floats:
    slopes = sums.window_slopes(x, y, window, fewest, "ls")
    noise = np.empty_like(slopes)

    def fill(part: slice, found: Floats) -> None:
        noise[:, part] = fits.slope_variance(slopes[:, part], *found)

    sums.over_windows(fill, x, y, window, fewest, [(2, 0), (0, 2)])
    return fits.shrunk(slopes, noise, *fits.prior(slopes))


def _refitted(x: Floats, y: Floats, window: int, fewest: int, method: Method, rows: Rows) -> Floats:
    """Fit each window from its own rows, as an estimator that no sums determine must."""
    windows = len(rows) * y.shape[1]
    work = window * (max(1, window / 2 / PAIRS_A_RETURN) if method == "theil-sen" else 1)
    if not callable(method) and windows * work > MOST_REFITTED:
        raise ValueError(
            f"method={method!r} refits every window, and {windows:,} windows of {window:,} rows "
            f"would take too long: the limit is {int(MOST_REFITTED / work):,}. Pass fewer assets "
            "or dates, or use 'welch', which is robust too and takes milliseconds."
        )
    padded = np.pad(np.column_stack([x, y]), ((window - 1, 0), (0, 0)), constant_values=np.nan)
    ending_at = sliding_window_view(padded, window, axis=0)
    fit, slopes = _panel_fit(method), np.empty((len(rows), y.shape[1]))
    for part in chunks(len(rows), 4 * ending_at[0].size, "Windows"):
        chosen = ending_at[rows[part]]
        slopes[part] = fits.fitted(fit, chosen[:, 1:], chosen[:, :1], fewest)
    return slopes


def _panel_fit(method: Method) -> fits.PanelFit:
    if isinstance(method, str):
        return FITS[method]
    # The data have passed the checks of units as a whole, and a part of them might not.
    options = inspect.signature(method).parameters
    unchecked = {"check_units": False} if "check_units" in options else {}

    def one_by_one(y: Floats, x: Floats) -> Floats:
        series = zip(y, x, ~np.isnan(x), strict=True)
        return np.array([float(method(a[rows], b[rows], **unchecked)) for a, b, rows in series])

    return one_by_one
