"""Checks of what the classical tests assume."""

import numpy as np
import pandas as pd
import scipy
from scipy.special import chdtrc, ndtr

from lqlib.gaps import gap_patterns
from lqlib.inputs import Floats

RESIDUAL_CHECKS = ["shapiro_p", "durbin_watson", "durbin_watson_p", "breusch_pagan_p", "white_p"]
# SciPy's p-value for the Shapiro-Wilk test is not reliable in longer samples.
LONGEST_SHAPIRO = 5000


def residual_checks(design: Floats, residuals: Floats, assets: pd.Index) -> pd.DataFrame:
    """Tests of normality, independence and constant variance, each asset on its own rows."""
    checks = np.full((len(assets), len(RESIDUAL_CHECKS)), np.nan)
    for rows, columns in gap_patterns(~np.isnan(residuals)):
        own, errors = design[rows], residuals[:, columns][rows]
        if not len(own):
            continue
        if len(own) <= LONGEST_SHAPIRO:
            checks[columns, 0] = scipy.stats.shapiro(errors / errors.std(axis=0), axis=0).pvalue
        first, second = np.triu_indices(own.shape[1])
        checks[columns, 1:] = np.column_stack(
            [
                *_durbin_watson(own, errors),
                _variance_test(own, errors),
                _variance_test(own[:, first] * own[:, second], errors),
            ]
        )
    return pd.DataFrame(checks, index=assets, columns=RESIDUAL_CHECKS)


def _durbin_watson(design: Floats, errors: Floats) -> tuple[Floats, Floats]:
    """The statistic, and a two-sided normal p-value from its exact mean and variance."""
    statistic = (np.diff(errors, axis=0) ** 2).sum(axis=0) / (errors**2).sum(axis=0)
    periods, spare = len(design), len(design) - design.shape[1]
    steps = np.diff(np.linalg.qr(design)[0], axis=0)
    inner, bends = steps.T @ steps, np.diff(steps, axis=0, prepend=0, append=0)
    trace = 2 * (periods - 1) - np.trace(inner)
    square_trace = 2 * (3 * periods - 4) - 2 * (bends**2).sum() + (inner**2).sum()
    variance = 2 * (square_trace - trace**2 / spare) / (spare * (spare + 2))
    deviation = np.sqrt(variance) if spare > 1 else np.nan
    return statistic, 2 * ndtr(-np.abs(statistic - trace / spare) / deviation)


def _variance_test(regressors: Floats, errors: Floats) -> Floats:
    """Koenker's T R² of squared residuals on regressors that span a constant."""
    squares = errors**2 - (errors**2).mean(axis=0)
    norms = np.linalg.norm(regressors, axis=0)
    scaled = regressors[:, norms > 0] / norms[norms > 0]
    fit, _, rank, _ = np.linalg.lstsq(scaled, squares, rcond=1e-10)
    if rank >= len(errors):
        return np.full(errors.shape[1], np.nan)
    explained = ((scaled @ fit) ** 2).sum(axis=0) / (squares**2).sum(axis=0)
    return chdtrc(rank - 1, len(errors) * explained)


def inflation(columns: Floats) -> Floats:
    """Each column's sum of squares over what the others leave of it; X must have full rank.

    That is the diagonal of X'X times that of its inverse, which is R⁻¹R⁻¹' if X = QR.
    """
    inverse = np.linalg.inv(np.linalg.qr(columns, mode="r"))
    return (columns**2).sum(axis=0) * (inverse**2).sum(axis=1)
