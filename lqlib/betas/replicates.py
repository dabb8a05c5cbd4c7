"""Three ways to replicate a slope's error. Each returns assets by replicates.

``x`` is the market and ``residuals`` holds what a first line leaves of each asset, assets by
dates, with NaN in every row that the asset or the market lacks.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray

from lqlib import epd
from lqlib.betas.kernels import LQ_SUMS, LS_SUMS, POWERS, WELCH_DECAY
from lqlib.betas.methods import sample_slopes
from lqlib.betas.sums import DIFFERENCE, SUMS_NEEDED, power_terms, slopes_from_sums, stretch_sums
from lqlib.gaps import as_slice, gap_patterns
from lqlib.inputs import Floats
from lqlib.resampling import chunks, counts_of, stationary_rows
from lqlib.threads import spread

GROUPS = 12
UNIONS = (np.arange(1, 2**GROUPS) >> np.arange(GROUPS)[:, None] & 1).astype(np.float64)
MOST_KEPT_COUNTS = 10_000_000


def estimate(returns: Floats, x: Floats, method: str) -> Floats:
    """Each column's slope, or its LQ slope less its LS slope."""
    if method == DIFFERENCE:
        return estimate(returns, x, "lq") - estimate(returns, x, "ls")
    return sample_slopes(x, returns, method)


def subsampled(x: Floats, residuals: Floats, method: str) -> Floats:
    """The slope on every union of twelve consecutive groups of an asset's own rows."""
    slopes = np.empty((len(residuals), UNIONS.shape[1]))
    assets, rows = np.nonzero(~np.isnan(residuals))
    counts = np.bincount(assets)[:, None]
    edges = counts.cumsum()[:, None] - counts - (-np.arange(GROUPS + 1) * counts // GROUPS)
    firsts, lasts = edges[:, :-1].ravel(), edges[:, 1:].ravel() - 1
    stretches = np.array([assets[firsts], rows[firsts], rows[lasts] + 1], dtype=np.int64)
    groups = stretch_sums(x, residuals, stretches, np.zeros(stretches.shape))
    groups = groups.reshape(LQ_SUMS, -1, GROUPS)

    def fill(part: slice) -> None:
        sums = groups[: SUMS_NEEDED[method], part].reshape(-1, GROUPS) @ UNIONS
        slopes[part] = slopes_from_sums(sums.reshape(-1, *slopes[part].shape), method)

    spread(fill, len(slopes), LQ_SUMS * UNIONS.shape[1])
    return slopes


def decayed_weights(present: NDArray[np.bool_]) -> Floats:
    """The weight of each return in Welch's decayed slope, assets by dates."""
    age = present.sum(axis=1, keepdims=True) - present.cumsum(axis=1)
    return present * np.exp(-WELCH_DECAY * np.arange(present.shape[1] + 1))[age]


def subsampled_by_weight(x: Floats, residuals: Floats, method: str) -> Floats:
    """The decayed slope on every union of twelve consecutive groups of equal weight.

    Groups of equal length would leave nearly all the weight of a long history to the last one.
    """
    weights = decayed_weights(~np.isnan(residuals))
    passed = (weights.cumsum(axis=1) - weights / 2) / weights.sum(axis=1, keepdims=True)
    group = np.minimum(GROUPS * passed, GROUPS - 1).astype(np.int64)
    cells = (group + GROUPS * np.arange(len(group))[:, None]).ravel()
    terms = power_terms(x, residuals, POWERS[:LS_SUMS]) * weights
    groups = np.array([np.bincount(cells, term.ravel()) for term in terms])
    return slopes_from_sums(groups.reshape(LS_SUMS, -1, GROUPS) @ UNIONS, method)


class Resamples:
    """Stationary resamples as counts, some draws at a time by dates. Each pass gives the same."""

    def __init__(self, periods: int, block: float, draws: int, seed: int) -> None:
        self.periods, self.block, self.draws, self.seed = periods, block, draws, seed
        self.kept = [self._draw(slice(0, draws))] if periods * draws <= MOST_KEPT_COUNTS else None

    def __iter__(self) -> Iterator[Floats]:
        parts = chunks(self.draws, max(self.periods // 4, 500), "Bootstrap")
        return iter(self.kept or map(self._draw, parts))

    def _draw(self, draws: slice) -> Floats:
        counts = np.empty((draws.stop - draws.start, self.periods))

        def fill(part: slice) -> None:
            # A draw takes one random number a date, so each part can skip to its place in the seed.
            bits = np.random.PCG64(self.seed).advance((draws.start + part.start) * self.periods)
            rng = np.random.Generator(bits)
            rows = stationary_rows(self.periods, self.block, part.stop - part.start, rng)
            counts[part] = counts_of(rows, self.periods)

        spread(fill, len(counts), 4 * self.periods)
        return counts


def bootstrapped(x: Floats, residuals: Floats, method: str, resamples: Iterable[Floats]) -> Floats:
    """The slope on resamples of the dates, which all assets share."""
    # Assets with the same gaps share the market's sums, and no slope needs the last sum, Σy⁴.
    powers = POWERS[: min(SUMS_NEEDED[method], LQ_SUMS - 1)]
    shared, own = ([k for k, (_, j) in enumerate(powers) if bool(j) == y] for y in (False, True))
    leader = np.arange(len(residuals))
    for _, members in gap_patterns(~np.isnan(residuals.T)):
        leader[members] = leader[members][0]
    leaders, pattern = np.unique(leader, return_inverse=True)
    edge = len(shared) * len(leaders)
    terms = np.empty((edge + len(own) * len(residuals), len(x)))
    power_terms(x, residuals[as_slice(leaders)], [powers[k] for k in shared], terms[:edge])
    power_terms(x, residuals, [powers[k] for k in own], terms[edge:])
    slopes = []
    for counts in resamples:
        sums, found = np.zeros((LQ_SUMS, len(residuals), len(counts))), terms @ counts.T
        sums[shared] = found[:edge].reshape(len(shared), len(leaders), -1)[:, pattern]
        sums[own] = found[edge:].reshape(len(own), len(residuals), -1)
        slopes.append(slopes_from_sums(sums, method))
    return np.hstack(slopes)


def simulated(
    x: Floats, residuals: Floats, method: str, draws: int, shape: float, seed: int
) -> Floats:
    """The estimate less the slope of EPD noise with the deviation of the asset's LS residuals."""
    rng, (assets, periods), residuals = np.random.default_rng(seed), residuals.shape, residuals.T
    # Slopes scale with the errors, so assets with the same gaps share one simulation.
    gaps = np.isnan(residuals)
    sharing = [members for _, members in gap_patterns(~gaps)]
    slopes = np.empty((draws, assets))
    for part in chunks(draws, periods, "EPD Monte Carlo"):
        noise = epd.draw(shape, (part.stop - part.start, periods), rng=rng).T
        for members in sharing:
            market = np.where(gaps[:, members][:, 0], np.nan, x)
            slopes[part, members] = estimate(noise, market, method)[:, None]
    errors = residuals - x[:, None] * estimate(residuals, x, "ls")
    scale = np.nanstd(errors, axis=0, ddof=2) / np.sqrt(epd.absolute_moment(2, shape))
    return (estimate(residuals, x, method) - scale * slopes).T
