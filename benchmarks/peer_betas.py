"""Betas as a competent user of each peer would compute them. Stocks are rows, for contiguity."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import bottleneck
import numbagg
import numpy as np
import pandas as pd
import polars as pl
from arch.bootstrap import StationaryBootstrap
from statsmodels.regression.rolling import RollingOLS

from lqlib.inputs import Floats

WINDOW, FEWEST = 250, 200


def _masked(returns: pd.DataFrame, market: pd.Series) -> tuple[Floats, Floats]:
    y = returns.to_numpy().T
    return np.where(np.isnan(y), np.nan, market.to_numpy()), y


def _labelled(slopes: Floats, returns: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame(slopes.T, returns.index, returns.columns, copy=False)


def _moving_mean(values: Floats) -> Floats:
    return bottleneck.move_mean(values, WINDOW, FEWEST)


def _slope_from_means(x: Any, y: Any, mean: Callable[[Any], Any]) -> Any:
    centre = mean(x)
    return (mean(x * y) - centre * mean(y)) / (mean(x * x) - centre * centre)


def _clipped(y: Floats, market: pd.Series) -> Floats:
    limits = np.outer([-2, 4], market)
    return np.clip(y, limits.min(axis=0), limits.max(axis=0))


def numbagg_ls(returns: pd.DataFrame, market: pd.Series, clip: bool = False) -> pd.DataFrame:
    x, y = _masked(returns, market)
    y = _clipped(y, market) if clip else y
    slopes = numbagg.move_cov(x, y, window=WINDOW, min_count=FEWEST)
    slopes /= numbagg.move_var(x, window=WINDOW, min_count=FEWEST)
    return _labelled(slopes, returns)


def numbagg_decayed(returns: pd.DataFrame, market: pd.Series) -> pd.DataFrame:
    x, y = _masked(returns, market)
    alpha = -np.expm1(-2 / 252)
    slopes = numbagg.move_exp_nancov(x, _clipped(y, market), alpha=alpha)
    slopes /= numbagg.move_exp_nanvar(x, alpha=alpha)
    return _labelled(slopes, returns)


def bottleneck_ls(returns: pd.DataFrame, market: pd.Series) -> pd.DataFrame:
    return _labelled(_slope_from_means(*_masked(returns, market), _moving_mean), returns)


def pandas_ls(returns: pd.DataFrame, market: pd.Series) -> pd.DataFrame:
    """Four rolling means are quicker than pandas' own rolling covariance and variance."""
    x = _labelled(_masked(returns, market)[0], returns)
    return _slope_from_means(x, returns, lambda frame: frame.rolling(WINDOW, FEWEST).mean())


def statsmodels_ls(returns: pd.DataFrame, market: pd.Series) -> pd.DataFrame:
    design = np.column_stack([np.ones(len(market)), market])
    fits = (
        RollingOLS(y, design, WINDOW, min_nobs=FEWEST, expanding=True).fit(params_only=True)
        for y in returns.to_numpy().T
    )
    return _labelled(np.array([fit.params[:, 1] for fit in fits]), returns)


def bottleneck_lq(returns: pd.DataFrame, market: pd.Series) -> pd.DataFrame:
    x, y = _masked(returns, market)
    xx, xy, yy = x * x, x * y, y * y
    a, b, s20, s11, s02 = map(_moving_mean, (x, y, xx, xy, yy))
    s30, s21, s12, s03 = (_moving_mean(u * v) for u in (xx, yy) for v in (x, y))
    m40 = _moving_mean(xx * xx) - a * (4 * s30 - a * (6 * s20 - 3 * a * a))
    m31 = _moving_mean(xx * xy) - b * s30 - 3 * a * (s21 - b * s20 - a * (s11 - a * b))
    m13 = _moving_mean(xy * yy) - a * s03 - 3 * b * (s12 - a * s02 - b * (s11 - a * b))
    m22 = _moving_mean(xx * yy) - b * (2 * s21 - b * s20)
    m22 -= a * (2 * s12 - a * s02 - b * (4 * s11 - 3 * a * b))
    return _labelled(_cardano(m40, m31, m22, m13), returns)


def _cardano(m40: Floats, m31: Floats, m22: Floats, m13: Floats) -> Floats:
    centre = m31 / m40
    p = m22 / m40 - centre * centre
    h = 0.5 * (m13 / m40 - centre * (3 * p + centre * centre))
    u = np.cbrt(h + np.sqrt(h * h + p * p * p))
    return centre + u - p / u


def _lq_moments(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    x, y = x - x.mean(), y - y.mean(axis=0)
    xx, powers = x * x, y * y
    m22 = xx @ powers
    powers *= y
    return xx @ xx, xx * x @ y, m22, x @ powers


def roots_lq(returns: pd.DataFrame, market: pd.Series) -> pd.Series:
    m40, m31, m22, m13 = _lq_moments(market.to_numpy(), returns.to_numpy())
    roots = np.array([np.roots([m40, *c]) for c in zip(-3 * m31, 3 * m22, -m13, strict=True)])
    real = np.abs(roots.imag).argmin(axis=1)
    return pd.Series(roots[np.arange(len(roots)), real].real, returns.columns)


def closed_form_lq(returns: pd.DataFrame, market: pd.Series) -> pd.Series:
    return pd.Series(_cardano(*_lq_moments(market.to_numpy(), returns.to_numpy())), returns.columns)


def arch_slope_bootstrap(returns: pd.DataFrame, market: pd.Series, draws: int) -> pd.DataFrame:
    """Rows are contiguous here, because each draw gathers whole dates."""
    resamples = StationaryBootstrap(5, market.to_numpy(), np.ascontiguousarray(returns), seed=0)
    slopes = resamples.apply(lambda x, y: _cardano(*_lq_moments(x, y)), draws)
    lower, upper = np.quantile(slopes, [0.025, 0.975], axis=0)
    return pd.DataFrame({"lower": lower, "upper": upper, "se": slopes.std(axis=0)}, returns.columns)


def pandas_shape(returns: pd.DataFrame) -> list[pd.DataFrame]:
    """Skewness and excess kurtosis, which pandas corrects for bias."""
    windows = returns.rolling(WINDOW, FEWEST)
    return [windows.skew(), windows.kurt()]


def polars_shape(returns: pd.DataFrame) -> list[pd.DataFrame]:
    """Eager, since planning a lazy query on many columns takes longer than running it."""
    table = pl.DataFrame(returns.to_numpy(), nan_to_null=True)
    skewness = table.select(pl.all().rolling_skew(WINDOW, min_samples=FEWEST))
    kurtosis = table.select(pl.all().rolling_kurtosis(WINDOW, min_samples=FEWEST))
    return [_labelled(each.to_numpy().T, returns) for each in (skewness, kurtosis)]


def bottleneck_cross_moments(returns: pd.DataFrame, market: pd.Series) -> list[pd.DataFrame]:
    """Standardised coskewness and excess cokurtosis with the market."""
    x, y = _masked(returns, market)
    xx, xy = x * x, x * y
    a, b, s20, s11, s02, s30, s21, s31 = map(
        _moving_mean, (x, y, xx, xy, y * y, xx * x, xx * y, xx * xy)
    )
    m20, m11, third = s20 - a * a, s11 - a * b, s21 - b * s20
    scale = m20 * np.sqrt(s02 - b * b)
    coskewness = (third - 2 * a * m11) / scale
    cokurtosis = (s31 - b * s30 - 3 * (a * (third - a * m11) + m11 * m20)) / (scale * np.sqrt(m20))
    return [_labelled(coskewness, returns), _labelled(cokurtosis, returns)]
