"""Betas by any estimator, over a sample or a rolling window."""

import pandas as pd

from lqlib.betas import kernels
from lqlib.betas.methods import Method, result_name, rolling_slopes, sample_slopes
from lqlib.gaps import most_of
from lqlib.inputs import Data, NotEnoughData, align_market, whole_number


def beta(
    returns: Data, market: Data, method: Method = "lq", *, check_units: bool = True
) -> pd.Series:
    r"""Each asset's slope on the market.

    With :math:`x` and :math:`y` the market's and the asset's returns less their means over the
    rows that both have, the least-quartic slope minimises :math:`\sum_t (y_t - b x_t)^4` and the
    least-squares slope :math:`\sum_t (y_t - b x_t)^2`.

    Parameters
    ----------
    returns : DataFrame, Series or array
        T dates by N assets. A gap drops that row for that asset alone.
    market : Series or array
        Matched to ``returns`` by date.
    method : str or function
        "lq" or "ls"; another power of the errors, "l1", "l1.5", "l3", "l5" or "l6"; or "huber",
        "theil-sen", "vasicek", "welch" or "welch-decayed". :mod:`lqlib.betas.rivals` defines
        these. A function gets one asset's returns and the market's, as arrays without gaps, and
        returns the slope.
    check_units : bool
        Refuse prices, percent beside decimals, and returns a row out of step with the market.

    Returns
    -------
    Series
        By asset, and named after the method, as in "lq beta". NaN where an asset has under three
        rows, or the market is constant on them.

    Notes
    -----
    We recommend "welch-decayed", on the whole history, to forecast or hedge a share's beta. Its
    weights halve every 87 of the asset's returns, whatever their period: in four months of daily
    returns, 20 months of weekly ones, or seven years of monthly ones. It leans toward one, and
    stops at −2 and 4: use "ls" for a leveraged fund, or a volatile asset with a beta far from one.
    """
    assets, x = align_market(returns, market, check_units=check_units)
    slopes = sample_slopes(x, assets.to_numpy(), method)
    return pd.Series(slopes, index=assets.columns, name=result_name(method), copy=False)


def rolling_beta(
    returns: Data,
    market: Data,
    window: int = 250,
    method: Method = "lq",
    min_periods: int | None = None,
    *,
    check_units: bool = True,
) -> pd.DataFrame:
    """Each asset's :func:`beta` over the ``window`` rows that end at each date.

    Parameters
    ----------
    returns, market, method, check_units
        As in :func:`beta`.
    window : int
        Rows of ``returns`` in a window, gaps included. Each window is demeaned by its own means.
        "welch-decayed" fits all rows up to the date, and its window only serves ``min_periods``.
    min_periods : int, optional
        The fewest rows without a gap that give an estimate; 80% of the window by default.

    Returns
    -------
    DataFrame
        T dates by N assets, oldest first. No value depends on a later row. The axis of the columns
        is named after the method.

    Notes
    -----
    "lq", "ls", "vasicek" and both of Welch's betas come from running sums, in a time that does not
    depend on the window. The other methods refit every window, which is thousands of times slower,
    and refuse a job that would take more than several minutes.
    """
    assets, x = align_market(returns, market, check_units=check_units)
    window, fewest = window_sizes(window, min_periods, len(x))
    slopes = rolling_slopes(x, assets.to_numpy(), window, fewest, method)
    columns = assets.columns.copy()
    columns.names = [*columns.names[:-1], result_name(method)]
    return pd.DataFrame(slopes, index=assets.index, columns=columns, copy=False)


def window_sizes(window: int, min_periods: int | None, rows: int) -> tuple[int, int]:
    """The checked window, cut to the sample, and the fewest rows that give an estimate."""
    window = whole_number(window, "window", kernels.FEWEST_FOR_SLOPE)
    if min_periods is None:
        min_periods = most_of(window)
    fewest = max(whole_number(min_periods, "min_periods"), kernels.FEWEST_FOR_SLOPE)
    if fewest > window:
        raise ValueError(f"min_periods ({fewest}) cannot exceed the window ({window}).")
    if rows < fewest:
        raise NotEnoughData(f"Too few rows: a window needs {fewest}, and returns has {rows}.")
    return min(window, rows), fewest
