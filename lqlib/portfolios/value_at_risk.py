"""One-day value at risk and expected shortfall from a beta, with normal or Cornish-Fisher tails."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.special import ndtri

from lqlib.betas.estimators import window_sizes
from lqlib.betas.methods import DECAYED, Method, result_name, rolling_slopes
from lqlib.betas.sums import over_windows
from lqlib.dates import rows_a_year
from lqlib.inputs import Data, Floats, NotEnoughData, align_market, one_of
from lqlib.portfolios.coverage import tail_of

# The a, b and c of a standardised return a z³ + b (z² − 1) + c z, where z is standard normal.
Cubic: TypeAlias = tuple[Any, Any, Any]
Loss: TypeAlias = Callable[[Cubic, float], Any]
NORMAL = (0.0, 0.0, 1.0)
SECOND_ORDER = [(2, 0), (1, 1), (0, 2)]
SUMS = {"normal": SECOND_ORDER, "cornish-fisher": [*SECOND_ORDER, (0, 3), (0, 4)]}
# Beyond this skewness no kurtosis makes the expansion monotone.
MOST_SKEWNESS = 6 * (np.sqrt(2) - 1)
FORTNIGHTS_A_YEAR = 26


def value_at_risk(
    returns: Data,
    market: Data,
    window: int = 250,
    method: Method = "lq",
    level: float = 0.95,
    *,
    tails: str = "normal",
    check_units: bool = True,
) -> pd.DataFrame:
    r"""Each asset's value at risk (VaR) for each row, from the ``window`` rows before it.

    .. math:: \text{VaR} = -q \sqrt{\hat\beta^2 s_x^2 + s_e^2},

    where :math:`s_x^2` is the market's sample variance and :math:`s_e^2` that of the residuals
    :math:`y - \hat\beta x`. With the least-squares beta the root is the asset's own standard
    deviation. With normal tails, :math:`q` is the normal quantile :math:`z` of one less ``level``.
    Cornish and Fisher's expansion adds the asset's skewness :math:`S` and excess kurtosis :math:`K`
    in the window:

    .. math:: q = z &+ \tfrac{S}{6}(z^2 - 1) + \tfrac{K}{24}(z^3 - 3z) \\
        &- \tfrac{S^2}{36}(2z^3 - 5z).

    That is a quantile only if it rises with :math:`z`. Where it would not, :math:`S` is cut to
    ±2.49 and :math:`K` is moved to the nearest value at which it does, from 0 to 8 without skew.
    So the VaR always rises with the level. At high kurtosis it tends to be too large at 99%.

    Parameters
    ----------
    returns, market, window, method, check_units
        As in :func:`~lqlib.rolling_beta`.
    level : float
        The chance that the loss stays within the VaR.
    tails : "normal" or "cornish-fisher"

    Returns
    -------
    DataFrame
        T dates by N assets: a positive loss, in the units of ``returns``. NaN until the past
        holds 80% of a window. The axis of the columns names the level and the method, as in
        "VaR at 99%, ls beta", and :func:`coverage_test` reads the level there.
    """
    assets, x = align_market(returns, market, check_units=check_units)
    table = _history(_quantile_loss, assets, x, window, method, level, tails)
    return _headed(table, f"VaR at {_described(method, level, tails)}")


def expected_shortfall(
    returns: Data,
    market: Data,
    window: int = 250,
    method: Method = "lq",
    level: float = 0.95,
    *,
    tails: str = "normal",
    check_units: bool = True,
) -> pd.DataFrame:
    """Each asset's mean loss beyond its :func:`value_at_risk`, with the same arguments and shape.

    It is the average of the VaR over all levels above ``level``.
    """
    assets, x = align_market(returns, market, check_units=check_units)
    table = _history(_tail_loss, assets, x, window, method, level, tails)
    return _headed(table, f"Shortfall at {_described(method, level, tails)}")


def risk_forecast(
    returns: Data,
    market: Data,
    window: int = 250,
    method: Method = "lq",
    level: float = 0.95,
    *,
    tails: str = "normal",
    check_units: bool = True,
) -> pd.DataFrame:
    """The :func:`value_at_risk` and :func:`expected_shortfall` of the row after the last one.

    Returns
    -------
    DataFrame
        By asset: value_at_risk and expected_shortfall. The axis of the columns names the level,
        the method and the last date that both inputs have. NaN for an asset that lacks 80% of the
        last window, or whose price has not moved in the last two weeks.
    """
    assets, x = align_market(returns, market, check_units=check_units)
    recent = max(1, round(rows_a_year(assets.index) / FORTNIGHTS_A_YEAR))
    end = np.flatnonzero(~np.isnan(x))[-1]
    date, final = assets.index[[end, -1]].astype(str)
    if end < len(x) - recent:
        raise NotEnoughData(
            f"market ends at {date} and returns at {final}, so a forecast would be out of date. "
            "Bring the market up to date, or cut returns where it ends."
        )
    last = slice(None if method == DECAYED else -window_sizes(window, None, len(x))[0], None)
    options = assets.to_numpy()[last], x[last], window, method, level, tails
    losses = {"value_at_risk": _quantile_loss, "expected_shortfall": _tail_loss}
    table = pd.DataFrame({name: _ahead(loss, *options)[-1] for name, loss in losses.items()})
    table[~(np.abs(assets.to_numpy()[-recent:]) > 0).any(axis=0)] = np.nan
    heading = f"{_described(method, level, tails)}, after {date}"
    return _headed(table.set_axis(assets.columns), heading)


def _described(method: Method, level: float, tails: str) -> str:
    return f"{100 * level:.12g}%, {result_name(method)}" + ", Cornish-Fisher" * (tails != "normal")


def _headed(table: pd.DataFrame, heading: str) -> pd.DataFrame:
    table.columns = table.columns.set_names([heading, *table.columns.names[1:]])
    return table


def _history(loss: Loss, assets: pd.DataFrame, *options: Any) -> pd.DataFrame:
    ahead = _ahead(loss, assets.to_numpy(), *options)
    return pd.DataFrame(ahead, assets.index, assets.columns, copy=False).shift()


def _ahead(
    loss: Loss, y: Floats, x: Floats, window: int, method: Method, level: float, tails: str
) -> Floats:
    """The loss forecast for the next row, from the window that ends at each row."""
    one_of(tails, "tails", SUMS)
    tail = tail_of(level)
    window, fewest = window_sizes(window, None, len(x))
    risk = rolling_slopes(x, y, window, fewest, method)

    def fill(part: slice, sums: Floats) -> None:
        beta, (count, xx, xy, yy, *higher) = risk[:, part], sums
        variance = (yy + 2 * beta * (beta * xx - xy)) / (count - 1)
        cubic = _cornish_fisher(count, yy, *higher) if higher else NORMAL
        risk[:, part] = loss(cubic, tail) * np.sqrt(variance)

    over_windows(fill, x, y, window, fewest, SUMS[tails])
    return risk


def _cornish_fisher(count: Floats, squares: Floats, cubes: Floats, fourths: Floats) -> Cubic:
    """The expansion from a window's sums about its mean, held to where it is monotone."""
    inverse = 1 / np.where(squares > 0, squares, np.inf)
    skewness = cubes * inverse * np.sqrt(count * inverse)
    kurtosis = count * fourths * inverse**2 - 3
    b = np.clip(skewness, -MOST_SKEWNESS, MOST_SKEWNESS) / 6
    # The slope 3a z² + 2b z + c is never negative if b² ≤ 3ac, where 3a + c = 1 − b².
    total = 1 - b * b
    room = np.sqrt(np.maximum(total * total - 4 * b * b, 0))
    a = np.clip(kurtosis / 24 - 2 * b * b, (total - room) / 6, (total + room) / 6)
    return a, b, total - 3 * a


def _quantile_loss(cubic: Cubic, tail: float) -> Any:
    (a, b, c), z = cubic, ndtri(tail)
    return -(a * z**3 + b * (z * z - 1) + c * z)


def _tail_loss(cubic: Cubic, tail: float) -> Any:
    """Minus the cubic's mean below its quantile, from the moments of a truncated normal."""
    (a, b, c), z = cubic, ndtri(tail)
    return (a * (z * z + 2) + b * z + c) * (np.exp(-z * z / 2) / np.sqrt(2 * np.pi) / tail)
