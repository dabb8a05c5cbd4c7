"""What a holder earns on each row, from returns with gaps and from the prices behind them."""

from __future__ import annotations

import numpy as np
import pandas as pd

from lqlib import unit_checks
from lqlib.dates import as_dates
from lqlib.gaps import with_hidden_moves
from lqlib.inputs import Data, Floats, align, as_frame, log_returns

# Dividends and rounding part returns from prices by less than this: as a share of all of a stock's
# moves, and as a log return on any one row.
MOST_MISMATCH = 0.25
# Holidays put a year's first and last prices at most this many days from its ends.
TURN_OF_YEAR = 10


def from_simple(returns: Floats, name: str) -> Floats:
    """Log returns from simple ones; a total loss is minus infinity."""
    if (returns < -1).any():
        raise ValueError(
            f"{name} has a value of {np.nanmin(returns):g}, and a simple return is never below -1. "
            "For log returns, leave out simple_returns=True."
        )
    with np.errstate(divide="ignore"):
        return np.log1p(returns)


def holders_gains(
    logs: pd.DataFrame, prices: Data | None, simple_returns: bool, check_units: bool
) -> Floats:
    """Simple returns, dates by stocks: zero in a gap, and the whole move when the price is back."""
    # A zero may be a gap that was filled.
    logs = logs.mask(logs.to_numpy() == 0)
    if prices is None:
        moves = with_hidden_moves(logs)
    else:
        moves = logs.to_numpy(copy=True)
        steps, skips = _price_returns(logs, prices, check_units)
        if check_units:
            _check_agreement(np.where(skips, np.nan, moves[1:]), steps, simple_returns)
        across = with_hidden_moves(steps)
        np.copyto(moves[1:], across, where=(np.isnan(moves[1:]) | skips) & ~np.isnan(across))
    return np.ascontiguousarray(np.expm1(np.where(np.isnan(moves), 0.0, moves)))


def years_away(gains: Floats, labels: pd.Index) -> np.ndarray:
    """Dates by stocks: true through each absence of whole calendar years, and on the row after it.

    A halt begins and ends on any day, so it is all but never mistaken for one.
    """
    away = np.zeros(gains.shape, dtype=bool)
    if (dates := as_dates(labels)) is None:
        return away
    moved, day = gains != 0, dates.day_of_year
    new_years = np.flatnonzero(np.diff(dates.year, prepend=0))
    active = np.array([year.any(axis=0) for year in np.split(moved, new_years[1:])])
    returning = np.logical_or.accumulate(active)[:-1] & ~active[:-1] & active[1:]
    for year, stock in np.argwhere(returning):
        rows = np.flatnonzero(moved[:, stock])
        after = rows.searchsorted(new_years[year + 1])
        last, back = rows[after - 1], rows[after]
        if max(365 - day[last], day[back]) <= TURN_OF_YEAR and gains[back, stock] > -1:
            away[last + 1 : back + 1, stock] = True
    return away


def _price_returns(
    logs: pd.DataFrame, prices: Data, check_units: bool
) -> tuple[pd.DataFrame, np.ndarray]:
    """Log returns of prices between the rows of ``logs``, and which of them skip rows of prices."""
    rows, names = pd.Series(0.0, logs.index), ("returns", "prices")
    levels = align(rows, prices, names)[1]
    if len(absent := logs.columns.difference(levels.columns)):
        raise ValueError(f"prices has no column {absent[0]!r}, which returns has.")
    skips = np.zeros((len(logs) - 1, 1), dtype=bool)
    if len(given := as_frame(prices, "prices")) > len(logs):
        order = pd.Series(given.index.argsort().argsort(), given.index)
        skips = np.diff(align(rows, order, names)[1], axis=0) > 1
    return log_returns(levels[logs.columns], check_units=check_units), skips


def _check_agreement(logs: Floats, steps: pd.DataFrame, simple_returns: bool) -> None:
    both = np.isfinite(logs + steps.to_numpy())
    logs, right = np.where(both, logs, 0.0), np.where(both, steps, 0.0)
    miss = np.abs(logs - right)
    if miss.max() < 1e-9:
        return
    # Large moves tell the two kinds of return apart, so each row votes with its square.
    other = np.expm1(logs) - right if simple_returns else logs - np.expm1(right)
    if (right**2)[np.abs(other) < miss / 2].sum() > (right**2).sum() / 2:
        unit_checks.refuse(
            "prices shows that returns are log returns: leave out simple_returns=True."
            if simple_returns
            else "prices shows that returns are simple returns, as from pct_change: pass "
            "simple_returns=True, or make log returns with log_returns."
        )
    apart = miss.sum(axis=0) > MOST_MISMATCH * np.abs(right).sum(axis=0)
    if len(columns := np.flatnonzero(apart | (miss.max(axis=0) > MOST_MISMATCH))):
        row, column = miss[:, columns[0]].argmax(), columns[0]
        unit_checks.refuse(
            f"prices contradicts returns: {steps.columns[column]!r} moves by "
            f"{np.expm1(right[row, column]):.1%} at {steps.index[row]}, and returns has "
            f"{np.expm1(logs[row, column]):.1%}. Pass the prices that the returns were made from."
        )
