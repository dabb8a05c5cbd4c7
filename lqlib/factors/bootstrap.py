"""The moving-block pairs bootstrap of a factor model."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
import scipy
from numpy.typing import NDArray

from lqlib.factors.cholesky import SINGULAR, cholesky, slopes
from lqlib.factors.cross_section import exposures, premium_names, pricing_weights
from lqlib.factors.grs import exact_test, grs_statistics
from lqlib.factors.regressions import JointSample, on_sample, regress
from lqlib.inputs import Floats, NotEnoughData
from lqlib.resampling import CELLS_PER_CHUNK, chunks, counts_of, moving_block_rows

Interval = Literal["basic", "percentile"]
# Beyond this many columns, LAPACK on one draw at a time beats one product for all draws.
WIDEST_BATCH = 64


def refitter(
    sample: JointSample, intercept: bool, joint: bool
) -> Callable[[Floats], tuple[Floats, Floats, Floats]]:
    """A function from resamples, as draws by periods of counts, to coefficients, premia and GRS.

    Each has the draws on its last axis. What a singular draw lacks is NaN, and its GRS is inf.
    Resampled residuals give the alpha-free fit, and so GRS under the null. The fit to the raw
    returns on the same rows is that fit plus the full sample's coefficients.
    """
    regressors = sample.design.shape[1]
    columns = np.column_stack([sample.design, sample.residuals])
    factorise = _factoriser(columns, columns.shape[1] if joint else regressors)

    def refit(counts: Floats) -> tuple[Floats, Floats, Floats]:
        lower, sound = factorise(counts)
        coefficients = slopes(lower, regressors) + sample.coefficients[:, :, None]
        means = sample.returns.T @ counts.T / len(columns)
        premia = _premia(coefficients[:-1], means, intercept)
        coefficients[:, :, sound < regressors] = premia[:, sound < regressors] = np.nan
        grs = np.full(len(counts), np.inf)
        if joint:
            # Counting distinct rows is exact, where rounding can hide a zero pivot.
            regular = (sound == len(lower)) & ((counts > 0).sum(axis=1) >= len(lower))
            np.copyto(grs, grs_statistics(lower, sample.degrees), where=regular)
        return coefficients, premia, grs

    return refit


def _factoriser(
    columns: Floats, width: int
) -> Callable[[Floats], tuple[Floats, NDArray[np.int64]]]:
    """A function from counts to the first ``width`` columns of each draw's Cholesky factor."""
    periods, size = columns.shape
    narrow = width <= WIDEST_BATCH and periods * size * width <= 20 * CELLS_PER_CHUNK
    first, second = np.tril_indices(size, m=width if narrow else 0)
    products = columns.T[first] * columns.T[second]

    def factorise(counts: Floats) -> tuple[Floats, NDArray[np.int64]]:
        if narrow:
            lower = np.empty((size, width, len(counts)))
            lower[first, second] = products @ counts.T
            return lower, cholesky(lower)
        factored = [_one_factor(columns, weights, width) for weights in counts]
        lowers, sound = zip(*factored, strict=True)
        return np.array(lowers).transpose(1, 2, 0), np.array(sound)

    return factorise


def _one_factor(columns: Floats, counts: Floats, width: int) -> tuple[Floats, int]:
    rows = columns[counts > 0] * np.sqrt(counts[counts > 0])[:, None]
    gram = rows.T @ rows[:, :width]
    if len(rows) >= width == len(gram):
        with suppress(np.linalg.LinAlgError):
            lower: Floats = np.asarray(np.linalg.cholesky(gram))
            if (np.diag(lower) ** 2 > SINGULAR * np.diag(gram)).all():
                return lower, width
    return gram, cholesky(gram[:, :, None]).item()


def _premia(betas: Floats, means: Floats, intercept: bool) -> Floats:
    """Slopes of mean returns, assets by draws, on betas, factors by assets by draws."""
    regressors = exposures(betas.T, intercept).T
    gram = np.einsum("ind,jnd->ijd", np.concatenate([regressors, means[None]]), regressors)
    sound = cholesky(gram) == len(regressors)
    return np.where(sound, slopes(gram, len(regressors))[:, 0], np.nan)


class Tails:
    """Two quantiles of each row of a stream of draws, keeping only the draws that can matter."""

    def __init__(self, draws: int, tail: float) -> None:
        self._tail = tail
        self._kept = int(tail * draws) + 2
        self._held: list[Floats] = []
        self.count = 0

    def add(self, values: Floats) -> None:
        """Take draws on the last axis, leaving out those that are NaN."""
        sound = ~np.isnan(values[0])
        self._held.append(values if sound.all() else values[:, sound])
        self.count += int(sound.sum())
        held = sum(part.shape[1] for part in self._held)
        if held > 4 * self._kept and held * len(values) > CELLS_PER_CHUNK:
            ordered = self._ordered()
            self._held = [np.delete(ordered, slice(self._kept, -self._kept), axis=1)]

    def _ordered(self) -> Floats:
        ordered = np.concatenate(self._held, axis=1)
        ordered.sort(axis=1)
        return ordered

    def quantiles(self) -> Floats:
        """The lower and the upper quantile: 2 by rows.

        The k-th of B draws has k / (B + 1) of their distribution below it on average. NumPy's
        default rule overlooks that, and gives intervals that are too narrow when draws are few.
        """
        ordered = self._ordered()
        if not self.count:
            return np.full((2, len(ordered)), np.nan)
        whole, part = divmod(max(self._tail * (self.count + 1) - 1, 0), 1)
        outer, inner = int(whole), min(int(whole) + 1, self.count - 1)
        return ((1 - part) * ordered[:, [outer, ~outer]] + part * ordered[:, [inner, ~inner]]).T


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap:
    """What ``FactorModel.bootstrap`` returns.

    Where the model has no GRS test or no premia, asking for them here raises the same error.

    Attributes
    ----------
    alpha, beta : DataFrame
        ``estimate``, ``lower`` and ``upper``, by asset and by (asset, factor), all from the dates
        on which no asset has a gap.
    draws, block : int
        The number of resamples and the length of their blocks.
    method : str
        The kind of interval and its coverage.
    collinear_draws : int
        Draws in which the factors were collinear. The intervals leave them out.
    unpriced_draws : int
        Draws in which the factors or the betas were collinear. The premia leave them out.
    """

    alpha: pd.DataFrame
    beta: pd.DataFrame
    draws: int
    block: int
    method: str
    collinear_draws: int
    unpriced_draws: int
    _sample: JointSample
    _premia: pd.DataFrame
    _grs: Floats

    @property
    def premia(self) -> pd.DataFrame:
        """``estimate``, ``lower`` and ``upper`` of each cross-sectional premium."""
        pricing_weights(self._sample, intercept=len(self._premia) > len(self._sample.factor_names))
        return self._premia

    @property
    def grs_draws(self) -> Floats:
        """GRS on alpha-free returns in each draw; infinite in a singular one."""
        exact_test(self._sample)
        return self._grs

    @property
    def singular_draws(self) -> int:
        """Draws with too few distinct dates for GRS. They count as exceeding the observed one."""
        return int(np.isinf(self._grs).sum())

    @property
    def grs_pvalue(self) -> float:
        """(1 + the number of draws with GRS at least the observed one) / (draws + 1)."""
        observed = exact_test(self._sample).statistic
        return (1 + int((self._grs >= observed).sum())) / (self.draws + 1)

    def fitted_f(self) -> tuple[float, float]:
        """Maximum-likelihood degrees of freedom of an F distribution for the GRS draws."""
        finite = self.grs_draws[np.isfinite(self._grs)]
        if len(finite) < 10:
            raise NotEnoughData(
                f"Too few draws: {len(finite)} are not singular, and a fit needs 10."
            )
        first, second, _, _ = scipy.stats.f.fit(finite, *self._sample.degrees, floc=0, fscale=1)
        return float(first), float(second)

    def __repr__(self) -> str:
        return (
            f"<Bootstrap: {self.method}, {self.draws:,} draws in blocks of {self.block}, "
            f"{self.singular_draws:,} singular>"
        )


def block_bootstrap(
    sample: JointSample,
    assets: pd.Index,
    draws: int,
    block: int,
    level: float,
    interval: Interval,
    intercept: bool,
    rng: np.random.Generator,
) -> Bootstrap:
    """Run the draws in chunks, and label the results with every one of ``assets``."""
    periods = len(sample.returns)
    try:
        exact_test(sample)
        joint = True
    except NotEnoughData:
        joint = False  # The intervals exist all the same; asking for GRS raises the reason.
    refit = refitter(sample, intercept, joint)
    size = sample.design.shape[1] + len(sample.assets)
    coefficients, premia = (Tails(draws, (1 - level) / 2) for _ in range(2))
    grs = np.empty(draws)
    cells = 4 * periods + 2 * size * (size if joint else sample.design.shape[1])
    for chunk in chunks(draws, cells, "bootstrap"):
        rows = moving_block_rows(periods, block, chunk.stop - chunk.start, rng)
        first_pass, second_pass, grs[chunk] = refit(counts_of(rows, periods))
        coefficients.add(first_pass.reshape(-1, len(rows)))
        premia.add(second_pass)
    if not coefficients.count:
        raise NotEnoughData(
            "The factors are collinear in every draw: use more draws or more dates."
        )

    def bounds(estimate: Floats, tails: Tails) -> Floats:
        ends = tails.quantiles()
        return np.vstack([estimate, 2 * estimate - ends[::-1] if interval == "basic" else ends]).T

    def table(values: Floats, index: pd.Index) -> pd.DataFrame:
        return on_sample(pd.DataFrame(values, index, ["estimate", "lower", "upper"]), sample.dates)

    priced = regress(exposures(sample.betas, intercept), sample.returns.mean(axis=0)[:, None], 1)
    found = bounds(sample.coefficients.ravel(), coefficients).reshape(-1, len(sample.assets), 3)
    by_asset = np.full((len(assets), len(found), 3), np.nan)
    by_asset[assets.get_indexer(sample.assets)] = found.transpose(1, 0, 2)
    pairs = pd.MultiIndex.from_product(
        [assets.to_flat_index(), sample.factor_names], names=["asset", "factor"]
    )
    return Bootstrap(
        alpha=table(by_asset[:, -1], assets),
        beta=table(by_asset[:, :-1].reshape(-1, 3), pairs),
        draws=draws,
        block=block,
        method=f"{interval} {100 * level:g}% intervals",
        collinear_draws=draws - coefficients.count,
        unpriced_draws=draws - premia.count,
        _sample=sample,
        _premia=table(bounds(priced[:, 0], premia), premium_names(sample.factor_names, intercept)),
        _grs=grs,
    )
