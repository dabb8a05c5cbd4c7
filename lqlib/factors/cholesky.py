"""Least squares from Cholesky factors, for one sample or for many at once.

Matrices lie on the first two axes and draws on the last, so that each step of a factorisation is
one vector operation over all draws. LAPACK, called once a draw, is several times slower on
matrices this small.
"""

import numpy as np
from numpy.typing import NDArray

from lqlib.inputs import Floats

# A column depends on earlier ones if they leave less than this share of its sum of squares.
SINGULAR = 1e-10


def cholesky(gram: Floats) -> NDArray[np.int64]:
    """Overwrite the lower triangle with its factor; return each draw's count of sound columns.

    ``gram`` may be only the leading columns of its matrix. Columns from the first dependent one
    onwards hold finite values that mean nothing.
    """
    size = gram.shape[1]
    sound = np.full(gram.shape[2], size)
    for j in range(size):
        least = SINGULAR * gram[j, j]
        column = gram[j:, j]
        column -= np.einsum("ikd,kd->id", gram[j:, :j], gram[j, :j])
        if (dependent := column[0] <= least).any():
            sound[dependent] = np.minimum(sound[dependent], j)
            column[:, dependent] = 0
            column[0, dependent] = 1
        column /= np.sqrt(column[0])
    return sound


def slopes(lower: Floats, regressors: int) -> Floats:
    """Coefficients of the later columns on the first ones: regressors by targets by draws."""
    solved = lower[regressors:, :regressors].transpose(1, 0, 2).copy()
    for j in reversed(range(regressors)):
        solved[j] -= np.einsum("kd,knd->nd", lower[j + 1 : regressors, j], solved[j + 1 :])
        solved[j] /= lower[j, j]
    return solved


def has_full_rank(columns: Floats, upper: Floats) -> bool:
    """Whether no column depends on earlier ones, given R of their QR decomposition."""
    squares = np.einsum("tj,tj->j", columns, columns)
    return len(columns) >= len(squares) and bool((np.diag(upper) ** 2 > SINGULAR * squares).all())


def dependent_columns(columns: Floats) -> NDArray[np.bool_]:
    """Which columns take part in the most nearly exact linear relation among them."""
    norms = np.linalg.norm(columns, axis=0)
    relation = np.linalg.svd(columns / np.where(norms > 0, norms, 1), full_matrices=False)[2][-1]
    return np.abs(relation) > 1e-4
