"""Other estimators of beta, to set against least squares and least quartic.

``lq.beta`` takes each by name. The functions here add their options, and take one asset or a whole
panel. Each fits all the rows that it is given.
"""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lqlib.betas import fits, kernels
from lqlib.betas.methods import DECAYED, result_name, sample_vasicek, sample_welch
from lqlib.inputs import Data, Floats, align_market, is_series, number_in

HIGHEST_POWER = 100
WELCH_DECAY = kernels.WELCH_DECAY


def least_power(returns: Data, market: Data, p: float, *, check_units: bool = True) -> Any:
    r"""The slope that minimises :math:`\sum_t |y_t - b x_t|^p`, with both series demeaned.

    Parameters
    ----------
    returns, market, check_units
        As in :func:`~lqlib.beta`.
    p : float
        From 1 to 100. Least squares is 2 and least quartic is 4.

    Returns
    -------
    Series, or float for one asset
        NaN where an asset has under three rows, or the market is constant on them.
    """
    number_in(p, "p", 1, HIGHEST_POWER)
    return _by_asset(partial(fits.least_power, p=p), f"l{p:g}", returns, market, check_units)


def huber(returns: Data, market: Data, *, check_units: bool = True) -> Any:
    r"""Huber's slope: least squares with weights :math:`\min(1, 1.345\,s / |e_t|)`.

    The line has an intercept, and :math:`s` is its median absolute residual over 0.6745. Both are
    iterated to convergence, as in statsmodels' ``RLM``. Inputs and result are those of
    :func:`least_power`.
    """
    return _by_asset(fits.huber, "huber", returns, market, check_units)


def theil_sen(returns: Data, market: Data, *, check_units: bool = True) -> Any:
    r"""The median of :math:`(y_t - y_s) / (x_t - x_s)` over all pairs with :math:`x_t \ne x_s`.

    Time and memory grow with the square of the number of dates, of which an asset may have 15,000.
    Inputs and result are those of :func:`least_power`.
    """
    return _by_asset(fits.theil_sen, "theil-sen", returns, market, check_units)


def welch(returns: Data, market: Data, decay: float = 0.0, *, check_units: bool = True) -> Any:
    r"""Welch's slope: least squares on returns clipped between :math:`-2x_t` and :math:`4x_t`.

    With ``decay=WELCH_DECAY`` it is ``lq.beta``'s "welch-decayed", which wants the whole history.

    Parameters
    ----------
    returns, market, check_units
        As in :func:`~lqlib.beta`.
    decay : float
        From 0 to 1. A return that ``age`` of the asset's returns follow has the weight
        ``exp(-decay * age)``. ``WELCH_DECAY``, 2/252, halves it in about four months of daily data.

    Returns
    -------
    Series, or float for one asset
    """
    number_in(decay, "decay", 0, 1)
    assets, x = align_market(returns, market, check_units=check_units)
    slopes = sample_welch(x, assets.to_numpy(), decay)
    return _labelled(slopes, DECAYED if decay else "welch", assets, returns)


def vasicek(
    returns: Data,
    market: Data,
    prior: tuple[float, float] | None = None,
    *,
    check_units: bool = True,
) -> Any:
    r"""Vasicek's slope: least squares shrunk to a prior, :math:`m + (b - m)\,v^2 / (v^2 + s_b^2)`.

    Here :math:`s_b` is the classical standard error of the least-squares slope :math:`b`.

    Parameters
    ----------
    returns, market, check_units
        As in :func:`~lqlib.beta`.
    prior : (float, float), optional
        The mean :math:`m` and standard deviation :math:`v` of betas. By default they are those of
        the panel's least-squares slopes, so one asset alone needs them given.

    Returns
    -------
    Series, or float for one asset
    """
    if prior is not None and (
        np.shape(prior) != (2,) or not np.isfinite(prior).all() or prior[1] < 0
    ):
        raise ValueError(f"prior must be a mean and a standard deviation, not {prior!r}.")
    assets, x = align_market(returns, market, check_units=check_units)
    return _labelled(sample_vasicek(x, assets.to_numpy(), prior), "vasicek", assets, returns)


def _by_asset(fit: fits.PanelFit, name: str, returns: Data, market: Data, check_units: bool) -> Any:
    assets, x = align_market(returns, market, check_units=check_units)
    return _labelled(fits.fitted(fit, assets.to_numpy().T, x), name, assets, returns)


def _labelled(slopes: Floats, name: str, assets: pd.DataFrame, given: Data) -> Any:
    if is_series(given):
        return float(slopes[0])
    return pd.Series(slopes, index=assets.columns, name=result_name(name))
