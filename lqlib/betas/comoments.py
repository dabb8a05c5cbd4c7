"""Co-moments of each asset with the market, over a sample or a rolling window."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from lqlib.betas.estimators import window_sizes
from lqlib.betas.kernels import FEWEST_FOR_SLOPE, POWERS
from lqlib.betas.sums import central_sums, over_windows, whole_sample
from lqlib.inputs import Data, Floats, align_market

ORDERS = {f"{r}{s}": (r, s) for r, s in POWERS}
RATIOS = {"systematic_coskewness": ("21", "30"), "systematic_cokurtosis": ("31", "40")}
MEASURES = (
    "observations",
    "correlation",
    *(f"mu_{r}{s}" for r, s in POWERS if r + s >= 2),
    *(f"lambda_{r}{s}" for r, s in POWERS if r + s >= 3),
    *(f"kappa_{r}{s}" for r, s in POWERS if r + s == 4),
    *RATIOS,
)


def comoments(returns: Data, market: Data, *, check_units: bool = True) -> pd.DataFrame:
    r"""Each asset's co-moments with the market, up to order four.

    With :math:`x` and :math:`y` the market's and the asset's returns less their means over the
    :math:`n` rows that both have, :math:`\mu_{rs} = \sum_t x_t^r y_t^s / n` and
    :math:`\lambda_{rs} = \mu_{rs} / (\sigma_x^r \sigma_y^s)`. The excess :math:`\kappa_{rs}` is
    :math:`\lambda_{rs}` less its value for normal returns of the same correlation :math:`\rho`:
    :math:`3\rho` for orders 31 and 13, :math:`1 + 2\rho^2` for 22, and 3 for 40 and 04.

    Parameters
    ----------
    returns, market, check_units
        As in :func:`beta`.

    Returns
    -------
    DataFrame
        By asset: ``observations``, ``correlation``, ``mu_20`` to ``mu_04``, ``lambda_30`` to
        ``lambda_04``, ``kappa_40`` to ``kappa_04``, ``systematic_coskewness``
        (:math:`\mu_{21}/\mu_{30}`) and ``systematic_cokurtosis`` (:math:`\mu_{31}/\mu_{40}`).
        The first digit is the market's power, so ``lambda_03`` is the asset's skewness and
        ``kappa_04`` its excess kurtosis. NaN where an asset has under three rows, or a ratio's
        denominator is zero.
    """
    assets, x = align_market(returns, market, check_units=check_units)
    series, stretches = whole_sample(assets.to_numpy())
    found = {
        scaled: dict(zip(ORDERS, central_sums(x, series, stretches, scaled), strict=True))
        for scaled in (False, True)
    }
    table = {
        name: _measure(name, found[_standardised(name)], FEWEST_FOR_SLOPE) for name in MEASURES
    }
    return pd.DataFrame(table, index=assets.columns).astype({"observations": int})


def rolling_comoments(
    returns: Data,
    market: Data,
    window: int = 250,
    min_periods: int | None = None,
    *,
    measures: Sequence[str] = MEASURES,
    check_units: bool = True,
) -> pd.DataFrame:
    """Each asset's :func:`comoments` over the ``window`` rows that end at each date.

    Parameters
    ----------
    returns, market, window, min_periods, check_units
        As in :func:`rolling_beta`.
    measures : sequence of str
        The columns of :func:`comoments` to keep; all by default. Each is as large as ``returns``.

    Returns
    -------
    DataFrame
        T dates by (measure, asset), so that ``result["kappa_31"]`` is dates by assets. No value
        depends on a row outside its window.
    """
    names = list(dict.fromkeys([measures] if isinstance(measures, str) else measures))
    if not names or not set(names) <= set(MEASURES):
        raise ValueError(f"measures must be among {', '.join(MEASURES)}; got {names}.")
    assets, x = align_market(returns, market, check_units=check_units)
    window, fewest = window_sizes(window, min_periods, len(x))
    out = np.empty((len(names), assets.shape[1], len(x)))

    def fill(chosen: list[str], orders: list[str], part: slice, sums: Floats) -> None:
        found = dict(zip(["00", *orders], sums, strict=True))
        for name in chosen:
            out[names.index(name), part] = _measure(name, found, fewest).T

    for scaled in set(map(_standardised, names)):
        chosen = [name for name in names if _standardised(name) == scaled]
        orders = sorted(set().union(*map(_orders_read, chosen)))
        use, powers = partial(fill, chosen, orders), [ORDERS[key] for key in orders]
        over_windows(use, x, assets.to_numpy(), window, fewest, powers, scaled)
    columns = pd.MultiIndex.from_product(
        [names, assets.columns.to_flat_index()], names=["measure", assets.columns.name]
    )
    return pd.DataFrame(out.reshape(-1, len(x)).T, index=assets.index, columns=columns, copy=False)


def _standardised(name: str) -> bool:
    return name.startswith(("correlation", "lambda", "kappa"))


def _orders_read(name: str) -> tuple[str, ...]:
    """The co-moments behind a measure, by their orders, such as "31"."""
    if name in ("kappa_31", "kappa_22", "kappa_13"):
        return name[-2:], "11"
    return {"observations": (), "correlation": ("11",), **RATIOS}.get(name, (name[-2:],))


@np.errstate(all="ignore")
def _measure(name: str, sums: dict[str, Floats], fewest: int) -> Floats:
    """A measure from the results of ``central_sums``, standardised if it is."""
    count = sums["00"]
    if name == "observations":
        return count
    value, *other = (sums[orders] for orders in _orders_read(name))
    if name in RATIOS:
        value = value / np.where(other[0] == 0, np.nan, other[0])
    elif name.startswith("mu"):
        value = value / count
    elif name == "kappa_22":
        value = value - (1 + 2 * other[0] ** 2)
    elif name.startswith("kappa"):
        value = value - (3 * other[0] if other else 3)
    return np.where(count >= fewest, value, np.nan)
