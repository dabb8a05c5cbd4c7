"""Tests and intervals for slopes, and how much a slope owes to its worst day."""

import math
from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from lqlib import epd
from lqlib.betas import replicates
from lqlib.betas.kernels import FEWEST_FOR_SLOPE, LQ_SUMS, WELCH_HIGH, WELCH_LOW
from lqlib.betas.medians import medians
from lqlib.betas.methods import DECAYED, sample_slopes
from lqlib.betas.sums import DIFFERENCE, by_asset, clipped_series
from lqlib.gaps import as_slice
from lqlib.inputs import Data, Floats, NotEnoughData, Rng, align_market, check_share, one_of
from lqlib.resampling import CELLS_PER_CHUNK, checked_draws, chunks
from lqlib.threads import spread

FEWEST_TO_TEST = FEWEST_FOR_SLOPE * replicates.GROUPS
# Differences below this share of an asset's size are rounding, as when a fit is perfect.
ROUNDING = 1e-12
# Noise sends as many returns past one of Welch's limits as past the other, and a beta on a limit
# sends half of them past it. A lead of this share tells the two apart.
MOST_ONE_SIDED = 1 / 3


def beta_test(
    returns: Data,
    market: Data,
    null: float = 0.0,
    method: str = "lq",
    test: str = "subsampling",
    *,
    level: float = 0.95,
    draws: int = 500,
    block: float = 5,
    shape: float | None = None,
    rng: Rng = None,
    check_units: bool = True,
) -> pd.DataFrame:
    r"""Test whether each asset's slope equals ``null``, and give an interval for it.

    Each test makes :math:`B` replicates :math:`b^*` of the slope. The interval runs from the
    :math:`k`-th smallest to the :math:`k`-th largest, with
    :math:`k = \lfloor (B + 1)(1 - \text{level})/2 \rfloor`, and the two-sided p-value is
    :math:`2\,(1 + m) / (B + 1)`, at most one, where :math:`m` is the smaller of the numbers of
    replicates at or below the null and at or above it.

    Parameters
    ----------
    returns, market, check_units
        As in :func:`beta`.
    null : float
        The slope :math:`b_0` under the null hypothesis.
    method : "lq", "ls", "lq-ls", "welch" or "welch-decayed"
        The slope to test. "lq-ls" is the least-quartic slope less the least-squares one, so with
        ``null=0`` it tests whether the two are equal; on 100 rows that test is conservative.
        Welch's intervals are for the slope of the *clipped* return on the market, averaged over
        these dates with the estimator's weights. Clipping pulls that slope from the asset's own
        toward one, and betas drift, so they are neither for the least-squares beta nor for next
        year's.
    test : "subsampling", "epd" or "bootstrap"
        "subsampling" cuts an asset's rows into 12 consecutive groups of equal weight and refits on
        each of their 4,095 unions. It draws nothing at random, and holds its size under fat tails
        and under dependence that is shorter than a group. The other two are the tests of Arbia,
        Bramante and Facchinetti (2020), and reject too often under fat tails. "epd" simulates
        independent exponential power errors with the deviation of the least-squares residuals.
        "bootstrap" refits on stationary resamples of the dates.
    level : float
        The interval's confidence level.
    draws : int
        Replicates for "epd" and "bootstrap", at most a million.
    block : float
        The mean length of the bootstrap's blocks.
    shape : float, optional
        The shape for "epd". By default it has the market's excess kurtosis.
    rng : int or Generator, optional
        A seed or a generator for "epd" and "bootstrap".

    Returns
    -------
    DataFrame
        By asset: ``beta``, ``lower``, ``upper``, ``pvalue``, ``se`` (the standard deviation of the
        replicates) and ``observations``. NaN where an asset has under 36 rows, or the market is
        constant on them. The axis of the columns is named after the method. A Welch beta at one
        of its limits, −2 and 4, only shows that limit and has no interval: use "ls" for that asset.
    """
    _check_pairing(method, test)
    if not isinstance(null, Real) or not math.isfinite(null):
        raise ValueError(f"null must be one finite number, not {null!r}.")
    assets, x = align_market(returns, market, check_units=check_units)
    series = by_asset(assets.to_numpy())
    observations = (~np.isnan(series) & ~np.isnan(x)).sum(axis=1)
    if observations.max() < FEWEST_TO_TEST:
        raise NotEnoughData(
            f"Too few rows: a test needs {FEWEST_TO_TEST}, and no asset shares more than "
            f"{observations.max()} with the market."
        )
    slopes, welch = replicates.estimate(series.T, x, method), method in ("welch", DECAYED)
    usable = np.flatnonzero((observations >= FEWEST_TO_TEST) & ~np.isnan(slopes))
    table = np.full((len(series), 5), np.nan)
    table[usable, 0] = slopes[usable]
    if welch:
        (at_limit,) = _by_rows(partial(_at_limit, x, method), series)
        usable, series = usable[~at_limit[usable]], clipped_series(x, series)
    x = x - np.nanmedian(x)
    replicate, count = _replicator(test, method, x, draws, block, shape, rng)
    rank = _rank(level, count)

    # Each chunk of assets repeats the draws, so chunks must not keep shrinking as the dates grow.
    cells_each = 0 if test == "epd" else min(len(x) * LQ_SUMS // 4, CELLS_PER_CHUNK // 50)
    for part in chunks(len(usable), max(count, cells_each), "Testing slopes"):
        members = usable[part]
        pivots, residuals = _by_rows(partial(_detrended, x), series[as_slice(members)])
        cloud = replicate(x, residuals, "ls" if welch else method)
        if method != DIFFERENCE:
            cloud += pivots[:, None]
        read = _by_rows(partial(_read_off, null, rank), cloud, ROUNDING * np.abs(pivots))
        table[members, 1:] = np.column_stack(read)
    columns = dict(zip(("beta", "lower", "upper", "pvalue", "se"), table.T, strict=True))
    result = pd.DataFrame(columns | {"observations": observations}, assets.columns, copy=False)
    result.columns.name = method
    return result


def _check_pairing(method: str, test: str) -> None:
    if method not in ("lq", "ls", DIFFERENCE, "welch", DECAYED):
        raise ValueError(
            f"method must be 'lq', 'ls', 'lq-ls', 'welch' or {DECAYED!r}, not {method!r}: no other "
            f"estimator has a calibrated test. For a robust beta with an interval, use {DECAYED!r}."
        )
    one_of(test, "test", ("subsampling", "epd", "bootstrap"))
    if (method, test) in (("welch", "epd"), (DECAYED, "epd"), (DECAYED, "bootstrap")):
        raise ValueError(
            f"test={test!r} treats all days alike, and {method!r} does not. Test Welch's beta "
            "with test='subsampling'."
        )


def _at_limit(x: Floats, method: str, series: Floats) -> tuple[Any]:
    """Whether each row's returns pass one of Welch's limits far more often than the other."""
    present, along = ~np.isnan(x + series), series * np.sign(x)
    weights = replicates.decayed_weights(present) if method == DECAYED else present
    side = 1.0 * (along >= WELCH_HIGH * np.abs(x)) - (along <= WELCH_LOW * np.abs(x))
    return (np.abs(np.vecdot(weights, side)) > MOST_ONE_SIDED * weights.sum(axis=1),)


def _by_rows(job: Callable[..., tuple[Floats, ...]], *tables: Floats) -> list[Floats]:
    """The results of a job that treats each row of its tables alone, on all cores."""
    rows, columns = tables[0].shape
    found = spread(lambda part: job(*(table[part] for table in tables)), rows, 4 * columns)
    return [np.concatenate(parts) for parts in zip(*found, strict=True)]


def _replicator(
    test: str, method: str, x: Floats, draws: int, block: float, shape: float | None, rng: Rng
) -> tuple[Callable[[Floats, Floats, str], Floats], int]:
    """The function that makes a test's replicates, and their number."""
    if shape is not None and test != "epd":
        raise ValueError(f"shape belongs to test='epd', but test is {test!r}.")
    if test == "subsampling":
        subsample = replicates.subsampled_by_weight if method == DECAYED else replicates.subsampled
        return subsample, replicates.UNIONS.shape[1]
    draws = checked_draws(draws)
    # Every chunk of assets restarts from one seed, so no asset's result depends on the others.
    seed = int(np.random.default_rng(rng).integers(2**63))
    if test == "bootstrap":
        if not isinstance(block, Real) or not 1 <= block <= len(x) / 2:
            raise ValueError(f"block must be from 1 to half of the {len(x)} rows, not {block!r}.")
        resamples = replicates.Resamples(len(x), block, draws, seed)
        return partial(replicates.bootstrapped, resamples=resamples), draws
    if shape is None:
        squares = (x - np.nanmean(x)) ** 2
        shape = epd.shape_from_kurtosis(np.nanmean(squares**2) / np.nanmean(squares) ** 2 - 3)
    return partial(replicates.simulated, draws=draws, shape=shape, seed=seed), draws


def _rank(level: float, count: int) -> int:
    check_share(level, "level", 0.95)
    rank = math.floor((count + 1) * (1 - level) / 2 + 1e-9)
    if rank < 1:
        raise ValueError(f"{count} replicates are too few draws for a level of {level}.")
    return rank


def _detrended(x: Floats, series: Floats) -> tuple[Floats, Floats]:
    """Take a line of medians out of each row, and return its slopes and the residuals.

    Sums of residuals do not cancel when a fit is close. Medians keep a wild row from spoiling
    the replicates that leave it out, as a mean or a least-squares line would.
    """
    gaps = np.isnan(x + series)
    run, rise = x[None], series
    if gaps.any():
        run, rise = np.where(gaps, np.nan, run), np.where(gaps, np.nan, rise)
    run, rise = run - medians(run.copy()), rise - medians(rise.copy())
    pivots = medians(rise / np.where(run == 0, np.nan, run))
    return pivots[:, 0], rise - pivots * run


def _read_off(null: float, rank: int, cloud: Floats, tolerance: Floats) -> tuple[Floats, ...]:
    """Lower, upper, p-value and spread from replicates in rows. Undefined ones favour the null."""
    defined = np.isfinite(cloud)
    lower = np.partition(np.where(defined, cloud, -np.inf), rank - 1)[:, rank - 1]
    upper = np.partition(np.where(defined, cloud, np.inf), -rank)[:, -rank]
    above = (defined & (cloud > (null + tolerance)[:, None])).sum(axis=1)
    below = (defined & (cloud < (null - tolerance)[:, None])).sum(axis=1)
    count = cloud.shape[1]
    pvalue = np.minimum(1, 2 * (1 + count - np.maximum(above, below)) / (count + 1))
    return lower, upper, pvalue, cloud.std(axis=1, where=bool(defined.all()) or defined)


def worst_day(
    returns: Data, market: Data, method: str = "lq", *, check_units: bool = True
) -> pd.DataFrame:
    r"""How much of each asset's loss comes from its single worst-fitted day.

    The share is :math:`\max_t \varepsilon_t^4 / \sum_t \varepsilon_t^4` at the least-quartic
    slope, and the same with squares at the least-squares slope.

    Parameters
    ----------
    returns, market, check_units
        As in :func:`beta`.
    method : "lq" or "ls"
        The fit and its loss.

    Returns
    -------
    DataFrame
        By asset: the worst ``date``, its ``share`` of the loss, ``beta``, and ``beta_without``
        that day. Date and share are missing where there is no slope or the fit is perfect.
    """
    power = 4 if one_of(method, "method", ("lq", "ls")) == "lq" else 2
    assets, x = align_market(returns, market, check_units=check_units)
    found = _by_rows(partial(_worst_rows, x, method, power), assets.to_numpy().T)
    rows, share, slopes, without = found
    dates = assets.index[rows].where(~np.isnan(share))
    table = {"date": dates, "share": share, "beta": slopes, "beta_without": without}
    return pd.DataFrame(table, index=assets.columns).rename_axis(columns=method)


def _worst_rows(x: Floats, method: str, power: int, series: Floats) -> tuple[Any, ...]:
    """Each series' worst row, its share of the loss, and the slopes with and without it."""
    series = series.copy()
    slopes = sample_slopes(x, series.T, method)
    errors = series - slopes[:, None] * x
    present = ~np.isnan(errors)
    errors[~present] = 0
    errors -= (errors.sum(axis=1) / present.sum(axis=1).clip(1))[:, None]
    misses = np.abs(errors) * present
    worst = np.arange(len(series)), misses.argmax(axis=1)
    missed = misses[worst] > ROUNDING * np.fmax.reduce(np.abs(series), axis=1)
    misses /= np.where(missed, misses[worst], np.nan)[:, None]
    series[worst] = np.nan
    return worst[1], 1 / (misses**power).sum(axis=1), slopes, sample_slopes(x, series.T, method)
