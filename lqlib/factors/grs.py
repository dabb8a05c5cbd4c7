"""Tests that all alphas are zero."""

from dataclasses import dataclass

import numpy as np
from scipy.special import fdtrc

from lqlib.factors.cholesky import cholesky, dependent_columns, has_full_rank
from lqlib.factors.regressions import JointSample
from lqlib.inputs import Floats, NotEnoughData, Rng, listed
from lqlib.resampling import chunks

# Flipping every block, or none, gives back the observed statistic up to rounding.
TIE = 1e-9


@dataclass(frozen=True)
class JointTest:
    """A test that all alphas are zero.

    Attributes
    ----------
    statistic, pvalue : float
        The GRS statistic, and the chance of one as large if all alphas are zero.
    df : tuple of int
        N and T − N − K.
    method : str
        Where the p-value comes from.
    """

    statistic: float
    pvalue: float
    df: tuple[int, int]
    method: str


def grs_statistics(lower: Floats, degrees: tuple[int, int]) -> Floats:
    """GRS in each draw, from the Cholesky factor of the Gram matrix of (factors, 1, returns).

    The constant's column holds alpha times the root of T / (1 + the factors' squared Sharpe
    ratio), and the block below it is the factor of the residuals' sums of products.
    """
    assets, spare = degrees
    factor, whitened = lower[-assets:, -assets:], lower[-assets:, -assets - 1].copy()
    for j in range(assets):
        whitened[j] -= np.einsum("kd,kd->d", factor[j, :j], whitened[:j])
        whitened[j] /= factor[j, j]
    return spare / assets * np.einsum("nd,nd->d", whitened, whitened)


def exact_test(sample: JointSample) -> JointTest:
    """The F test of Gibbons, Ross and Shanken."""
    assets, spare = sample.degrees
    periods, factors = sample.factors.shape
    if spare < 1:
        raise NotEnoughData(
            f"Too many assets for the GRS test: N >= T - K, with N = {assets} assets, "
            f"T = {periods} dates without a gap and K = {factors} factors. Use more dates, or "
            "group the assets into portfolios."
        )
    columns = np.column_stack([sample.design, sample.returns])
    upper = np.asarray(np.linalg.qr(columns, mode="r"))
    if not has_full_rank(columns, upper):
        involved = sample.assets[dependent_columns(columns)[-assets:]]
        raise NotEnoughData(
            f"The residual covariance is singular: a combination of {listed(involved)} is fitted "
            "exactly. An asset may repeat others, or a factor may be built from the test assets, "
            "as an average of the portfolios is. Drop one of these assets."
        )
    statistic = grs_statistics(upper.T[:, :, None], sample.degrees).item()
    return JointTest(statistic, float(fdtrc(assets, spare, statistic)), sample.degrees, "exact F")


def sign_flip_statistics(sample: JointSample, signs: Floats, block: int) -> Floats:
    """GRS after flipping blocks of no-intercept residuals; ``signs`` is blocks by draws.

    Flips leave the residuals' sums of products as they are. With W the products of an orthonormal
    design and the flipped orthonormal residuals, GRS needs only the last pivot of I − WW'.
    """
    assets, spare = sample.degrees
    design = np.linalg.qr(sample.design)[0]
    factors = design[:, :-1]
    residuals = np.linalg.qr(sample.returns - factors @ (factors.T @ sample.returns))[0]
    products = design[:, :, None] * residuals[:, None, :]
    by_block = np.add.reduceat(products, np.arange(0, len(design), block))
    crossed = np.tensordot(by_block, signs, axes=(0, 0))
    left = np.eye(len(crossed))[:, :, None] - np.einsum("ind,jnd->ijd", crossed, crossed)
    sound = cholesky(left) == len(left)
    return np.where(sound, spare / assets * (left[-1, -1] ** -2 - 1), np.inf)


def sign_flip_test(sample: JointSample, draws: int, block: int | None, rng: Rng) -> JointTest:
    """The share of sign patterns, the observed one among them, whose GRS is as large."""
    observed, rng = exact_test(sample), np.random.default_rng(rng)
    block = block or round(len(sample.returns) ** 0.5)
    blocks = -(-len(sample.returns) // block)
    as_large = 1
    for chunk in chunks(draws, blocks + sample.coefficients.size, "sign flips"):
        signs = np.where(rng.random((chunk.stop - chunk.start, blocks)) < 0.5, -1.0, 1.0)
        flipped = sign_flip_statistics(sample, signs.T, block)
        as_large += int((flipped >= observed.statistic * (1 - TIE)).sum())
    method = f"sign flips in blocks of {block}"
    return JointTest(observed.statistic, as_large / (draws + 1), observed.df, method)
