"""Tests of how often a value at risk is exceeded."""

import re

import numpy as np
import pandas as pd
from scipy.special import chdtrc, xlogy

from lqlib import unit_checks
from lqlib.inputs import Data, Floats, align, check_share, is_table

# How value_at_risk heads its columns, as in "VaR at 99%, ls beta".
HEADING = re.compile(r"VaR at ([\d.]+)%")
# A VaR is a few typical moves. A change between percent and decimals takes it far outside these.
VAR_IN_MOVES = (0.1, 60)


def tail_of(level: float) -> float:
    """The chance of an exceedance at a checked level."""
    check_share(level, "level", 0.95, least=0.5)
    return 1 - level


def coverage_test(
    returns: Data, var: Data, level: float | None = None, *, check_units: bool = True
) -> pd.DataFrame:
    r"""Kupiec's (1995) and Christoffersen's (1998) likelihood-ratio tests of a VaR forecast.

    A row is an exceedance if its return is below minus the VaR. With :math:`k` of them in
    :math:`n` rows and :math:`p` one less ``level``, Kupiec's statistic is

    .. math:: 2k \ln\frac{k}{np} + 2(n - k) \ln\frac{n - k}{n(1 - p)} \sim \chi^2_1 .

    The independence statistic asks whether an exceedance makes one in the next row likelier.
    Christoffersen's statistic of conditional coverage is the sum of the two, and :math:`\chi^2_2`.

    Parameters
    ----------
    returns, var : DataFrame, Series or array
        T dates by N assets, matched by date and by label. ``var`` is a positive loss. A row with
        a gap in either is skipped, and the rows around it are not taken for neighbours.
    level : float, optional
        The level at which ``var`` was computed. A table from :func:`value_at_risk` shows it above
        its columns, and needs none. One column of it does, and so does any other VaR.
    check_units : bool
        Refuse prices, and a VaR in other units than the returns.

    Returns
    -------
    DataFrame
        By asset: days, exceedances, rate, and kupiec, independence and christoffersen, each
        followed by its p-value, such as kupiec_pvalue, and the level that was tested. NaN for an
        asset with no row to test.
    """
    level = level_of(var, level)
    outcomes, limits = align(returns, var, ("returns", "var"))
    labelled = is_table(returns) and is_table(var)
    if labelled and outcomes.columns.isin(limits.columns).all():
        limits = limits[outcomes.columns]
    elif limits.shape != outcomes.shape or (labelled and limits.shape[1] > 1):
        raise ValueError("var must have one column for each column of returns, under its label.")
    if (limits.to_numpy() < 0).sum() > (limits.to_numpy() > 0).sum():
        raise ValueError("var is mostly negative: give the VaR as a positive loss.")
    if check_units:
        unit_checks.check_returns(outcomes)
        _check_scale(outcomes, limits)
    margin = outcomes.to_numpy() + limits.to_numpy()
    states = margin >= 0, margin < 0
    counts = np.array([state.sum(axis=0) for state in states])
    moves = np.array([[(old[:-1] & new[1:]).sum(axis=0) for new in states] for old in states])
    days = counts.sum(axis=0)
    tested = np.where(days > 0, days, np.nan)
    independent = moves.sum(axis=1)[:, None] * moves.sum(axis=0) / np.maximum(moves.sum((0, 1)), 1)
    kupiec = kupiec_statistic(counts[1], tested, level)
    independence = _likelihood_ratio(moves.reshape(4, -1), independent.reshape(4, -1))
    table = {"days": days, "exceedances": counts[1], "rate": counts[1] / tested}
    for name, statistic, freedom in (
        ("kupiec", kupiec, 1),
        ("independence", np.where(days > 0, independence, np.nan), 1),
        ("christoffersen", kupiec + independence, 2),
    ):
        table |= {name: statistic, f"{name}_pvalue": chdtrc(freedom, statistic)}
    return pd.DataFrame(table | {"level": level}, index=outcomes.columns)


def kupiec_statistic(exceedances: Floats, days: Floats, level: float) -> Floats:
    """Kupiec's likelihood ratio, for counts of any shape."""
    tail, counts = tail_of(level), np.array([days - exceedances, exceedances])
    return _likelihood_ratio(counts, np.array([level * days, tail * days]))


def level_of(var: Data, level: float | None = None) -> float:
    """The level that a table's heading shows, or the one given; the two must agree."""
    shown = HEADING.match(str(var.columns.names[0])) if isinstance(var, pd.DataFrame) else None
    if level is None:
        if shown is None:
            raise ValueError("var does not show its level: pass the one it was made at, as level=.")
        return float(f"{shown[1]}e-2")
    tail_of(level)
    if shown and not np.isclose(100 * level, float(shown[1]), rtol=1e-7):
        raise ValueError(
            f"var is headed {shown[0]!r}, but level is {level:g}. Leave level out or, if you have "
            "rescaled var to the new level, pass var.rename_axis(columns=None)."
        )
    return level


def _check_scale(outcomes: pd.DataFrame, limits: pd.DataFrame) -> None:
    step = 1 + len(outcomes) // 50
    moves, sizes = (np.abs(table.to_numpy()[::step]) for table in (outcomes, limits))
    both = moves * sizes > 0
    if both.sum() >= unit_checks.FEWEST_ROWS:
        ratio = np.median(sizes[both] / moves[both])
        if not VAR_IN_MOVES[0] < ratio < VAR_IN_MOVES[1]:
            unit_checks.refuse(
                f"var is {ratio:.3g} times the typical return, so their units seem to differ. "
                "Give both in decimals or both in percent."
            )


def _likelihood_ratio(observed: Floats, expected: Floats) -> Floats:
    ratio = observed / np.where(expected == 0, 1.0, expected)
    return np.maximum(2 * xlogy(observed, ratio).sum(axis=0), 0.0)
