"""Ledoit and Wolf's (2008) test that two Sharpe ratios are equal."""

from copy import deepcopy
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.fft import irfft, next_fast_len, rfft

from lqlib import unit_checks
from lqlib.dates import rows_a_year
from lqlib.gaps import gap_patterns
from lqlib.inputs import (
    Data,
    Floats,
    NotEnoughData,
    Rng,
    align_returns,
    is_series,
    is_table,
    whole_number,
)
from lqlib.portfolios import sharpe_kernels as kernels
from lqlib.portfolios.weights import Flags
from lqlib.resampling import checked_draws, chunks
from lqlib.standard_errors import t_test
from lqlib.threads import spread

FEWEST_RETURNS = 20
FEWEST_BLOCKS = 4
# Andrews and Monahan (1992) cap a fitted autocorrelation here, since undoing one near 1 explodes.
MOST_PERSISTENCE = 0.97
# Andrews (1991): the quadratic-spectral kernel's best bandwidth is this times (alpha T)^(1/5).
BANDWIDTH_FACTOR = 1.3221
# A floor for sums that vanish when a series is fitted exactly.
TINY = 1e-100


@dataclass(frozen=True, eq=False)
class SharpeTest:
    """The result of :func:`~lqlib.sharpe_test`: floats for one pair, and Series for many.

    Attributes
    ----------
    difference : float or Series
        The first Sharpe ratio less the second, per row and not annualised.
    se : float or Series
        Its standard error, which allows for fat tails and autocorrelation.
    statistic : float or Series
        ``difference / se``.
    pvalue : float or Series
        Two-sided, from the studentised bootstrap.
    hac_pvalue : float or Series
        Two-sided, from the normal distribution. It is too small in short samples.
    annual_difference, annual_se : float or Series
        ``difference`` and ``se`` times the square root of ``periods_per_year``.
    periods_per_year : float
        The rows in a year.
    """

    difference: float | pd.Series
    se: float | pd.Series
    statistic: float | pd.Series
    pvalue: float | pd.Series
    hac_pvalue: float | pd.Series
    annual_difference: float | pd.Series
    annual_se: float | pd.Series
    periods_per_year: float

    def summary(self) -> pd.DataFrame:
        """All of the above, one row for each pair."""
        return pd.DataFrame(vars(self), index=pd.Series(self.difference).index)


def sharpe_test(
    a: Data,
    b: Data,
    draws: int = 4999,
    block: int = 5,
    *,
    rng: Rng = None,
    periods_per_year: float | None = None,
    check_units: bool = True,
) -> SharpeTest:
    r"""Test that two return series have the same Sharpe ratio (Ledoit and Wolf, 2008).

    The difference :math:`\Delta` is divided by a prewhitened quadratic-spectral standard error
    :math:`s`. Each circular block resample gives :math:`|\Delta^* - \Delta| / s^*`, with
    :math:`s^*` from its own blocks, and the p-value is the share of these that reach
    :math:`|\Delta| / s`, counting the sample as one of them. Both series are first divided
    by their pooled standard deviation, since the original's bandwidth and its bound on the
    prewhitening filter depend on whether returns are in decimals or in percent.

    Parameters
    ----------
    a, b : Series, DataFrame or array
        Returns in one unit, less the risk-free rate if wanted, matched by date. Two tables are
        paired by column label, and one series is paired with every column of a table. A gap drops
        that row for that pair alone.
    draws : int
        Resamples, at most a million. A pair gets the same ones alone as among others.
    block : int
        Rows in a block. A resample has as many whole blocks as fit in the sample.
    rng : int or Generator, optional
    periods_per_year : float, optional
        The rows in a year. By default the dates tell, and rows without dates count 252.
    check_units : bool
        Refuse prices, percent beside decimals, and series that are a row out of step.

    Returns
    -------
    SharpeTest
        NaN for a pair with a constant series, or with under 20 rows or four blocks.
    """
    draws, block = checked_draws(draws), whole_number(block, "block")
    left, right = align_returns(a, b, ("a", "b"))
    labels, first, second = _pairs(left, right, is_table(a) and is_table(b))
    if check_units:
        unit_checks.check_pair(left, right, ("a", "b"))
    rate = rows_a_year(left.index, periods_per_year)
    present = ~(np.isnan(first) | np.isnan(second))
    testable = np.flatnonzero(_testable(first, second, present, block))
    results = np.full((3, len(labels)), np.nan)
    seeded = np.random.default_rng(np.random.default_rng(rng).integers(2**63))
    # Pairs that share their gaps share their resamples.
    for rows, alike in gap_patterns(present[testable].T):
        pairs = testable[alike]
        x, y = first[pairs][:, rows], second[pairs][:, rows]
        results[:, pairs] = _test(x, y, draws, block, deepcopy(seeded))
    difference, se, pvalue = results
    normal = t_test(difference, np.where(se == 0, np.inf, se))
    columns = difference, se, normal["t"], pvalue, normal["pvalue"], *(results[:2] * np.sqrt(rate))
    single = is_series(a) and is_series(b)
    fields = [values.item() if single else pd.Series(values, index=labels) for values in columns]
    return SharpeTest(*[*fields, rate])


def _pairs(
    left: pd.DataFrame, right: pd.DataFrame, labelled: bool
) -> tuple[pd.Index, Floats, Floats]:
    """The pairs' labels, and both sides as pairs by dates."""
    widths = left.shape[1], right.shape[1]
    if min(widths) > 1:
        if widths[0] != widths[1]:
            raise ValueError(f"a has {widths[0]} columns and b has {widths[1]}: they do not pair.")
        if labelled:
            if len(absent := left.columns.difference(right.columns)):
                raise ValueError(f"Columns are paired by label, and b has no {absent[0]!r}.")
            right = right[left.columns]
    first, second = np.broadcast_arrays(left.to_numpy().T, right.to_numpy().T)
    return (left if widths[0] >= widths[1] else right).columns, first, second


def _testable(first: Floats, second: Floats, present: Flags, block: int) -> Flags:
    """The pairs that have rows enough and no constant series. There must be one."""
    needed, shared = max(FEWEST_RETURNS, FEWEST_BLOCKS * block), present.sum(axis=1)
    if shared.max() < needed:
        raise NotEnoughData(
            f"Too few rows: blocks of {block} need {needed}, and no pair shares more than "
            f"{shared.max()}."
        )
    testable = shared >= needed
    for name, values in (("a", first), ("b", second)):
        high = values.max(axis=1, where=present, initial=-np.inf)
        low = values.min(axis=1, where=present, initial=np.inf)
        testable &= high - low > 1e-14 * np.abs(high)
        if not testable.any():
            raise NotEnoughData(f"{name} is constant, so it has no Sharpe ratio.")
    return testable


def _test(x: Floats, y: Floats, draws: int, block: int, rng: np.random.Generator) -> Floats:
    """Each pair's difference, standard error and p-value."""
    pairs, days = x.shape
    moments, means = np.empty((pairs, 4, days)), np.empty((pairs, 4))
    difference, se = np.empty((2, pairs))

    def estimate(some: slice) -> None:
        own = moments[some]
        own[:, 0], own[:, 1] = x[some], y[some]
        np.square(own[:, :2], out=own[:, 2:])
        raw = own.mean(axis=2)
        variance = (raw[:, 2:] - raw[:, :2] ** 2).mean(axis=1, keepdims=True)
        scale = variance ** -np.array([0.5, 0.5, 1, 1])
        own -= raw[..., None]
        own *= scale[..., None]
        means[some] = raw * scale
        difference[some], gradient = kernels.gap_and_gradient(means[some].T, days)
        se[some] = hac_se(own, np.column_stack(gradient))

    spread(estimate, pairs, 8 * days)
    difference[np.abs(difference) < 1e-13] = 0.0
    observed = np.divide(np.abs(difference), se, out=np.zeros(pairs), where=se > 0)
    reached = np.ones(pairs)

    def count(starts: NDArray[np.uint32], some: slice) -> None:
        resampled = kernels.studentised(moments[some], means[some], starts, block)
        # A resample in which a series is constant gives NaN, and counts against rejecting.
        reached[some] += (~(resampled < observed[some, None])).sum(axis=1)

    for some in chunks(draws, max(days // block, pairs), "Resamples"):
        starts = rng.integers(days, size=(some.stop - some.start, days // block), dtype=np.uint32)
        spread(partial(count, starts), pairs, starts.size)
    return np.array([difference, se, reached / (draws + 1)])


def hac_se(moments: Floats, gradient: Floats) -> Floats:
    """The delta method's standard error, from centred moments shaped pairs by four by days.

    Andrews and Monahan's estimator: fit a VAR(1) to the returns and their squares, apply the
    quadratic-spectral kernel to its residuals with Andrews' bandwidth, and undo the filter.
    """
    days = moments.shape[2]
    before = moments[..., :-1]
    square, cross = before @ before.mT, moments[..., 1:] @ before.mT
    fitted = cross @ np.linalg.pinv(square, rtol=1e-13, hermitian=True)
    left, sizes, right = np.linalg.svd(fitted)
    lagged = left * np.minimum(sizes, MOST_PERSISTENCE)[:, None] @ right
    loading = np.linalg.solve(np.eye(4) - lagged.mT, gradient[..., None])[..., 0]
    residuals = lagged @ before
    np.subtract(moments[..., 1:], residuals, out=residuals)
    # The gradient is applied first, so one series needs autocovariances in place of sixteen.
    length = next_fast_len(2 * days, real=True)
    spectrum = rfft((loading[:, None] @ residuals)[:, 0], length)
    products = irfft(spectrum.real**2 + spectrum.imag**2, length)
    total = kernels.quadratic_spectral_sum(products, _bandwidth(residuals), days - 1)
    # The filter costs one row, and four coefficients for each moment.
    return np.sqrt(np.maximum(total, 0.0) / (days - 1 - 4) / days)


def _bandwidth(residuals: Floats) -> Floats:
    """Andrews' bandwidth, from an AR(1) fit to each series of residuals, which it demeans."""
    residuals -= residuals.mean(axis=2, keepdims=True)
    before, after = residuals[..., :-1], residuals[..., 1:]
    product = np.vecdot(before, after)
    rho = np.minimum(product / (np.vecdot(before, before) + TINY), MOST_PERSISTENCE)
    size = (np.vecdot(after, after) - rho * product) ** 2 / (1 - rho) ** 4 + TINY
    alpha = np.average(4 * rho**2 / (1 - rho) ** 4, axis=1, weights=size)
    return BANDWIDTH_FACTOR * (alpha * residuals.shape[2]) ** 0.2
