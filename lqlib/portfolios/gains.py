"""What a holder earns on each row of a backtest, which returns with gaps cannot tell."""

import numpy as np
import pandas as pd

from lqlib import unit_checks
from lqlib.inputs import Data, Floats, align, as_dated_frame, as_prices, from_other_libraries
from lqlib.money import holders_returns
from lqlib.spans import long_spans

# Dividends and rounding part returns from prices by less than this: as a share of all of a stock's
# moves, and as a log return on any one row.
MOST_MISMATCH = 0.25


def from_simple(returns: Floats, name: str) -> Floats:
    """Log returns from simple ones; a total loss is minus infinity."""
    if (returns < -1).any():
        raise ValueError(
            f"{name} has a value of {np.nanmin(returns):g}, and a simple return is never below -1. "
            "For log returns, leave out simple_returns=True."
        )
    with np.errstate(divide="ignore"):
        return np.log1p(returns)


def gains_without_prices(logs: pd.DataFrame, market: Data) -> Floats:
    """Simple returns, dates by stocks, if nothing that a holder earned can be missing from them."""
    values, lacking = logs.to_numpy(), logs.isna().to_numpy()
    begun, lost = (np.logical_or.accumulate(rows) for rows in (~lacking, np.isinf(values)))
    # Rows dropped from both tables show only in the dates, once they outlast a common holiday.
    skips = long_spans(logs.index, most_days=6, most_steps=1.5)[1:]
    skips |= np.diff(_rows_in(market, logs.index, "market")) > 1
    if len(gaps := np.argwhere(lacking & begun & ~lost)):
        found = f"has no value for {logs.columns[gaps[0, 1]]!r} at {logs.index[gaps[0, 0]]}"
    elif skips.any():
        found = f"lacks the rows after {logs.index[skips.argmax()]}"
    else:
        return np.expm1(np.where(lacking, 0.0, values))
    raise ValueError(
        f"returns {found}, so it cannot say what a holder earned: a gap may hide a halt or a total "
        "loss. Pass the prices behind the returns, as in prices=daily.prices."
    )


def gains_with_prices(
    logs: pd.DataFrame, prices: Data, simple_returns: bool, check_units: bool
) -> Floats:
    """Simple returns, dates by stocks, with every move of the prices.

    Where both tables cover the same step the return is used, since it may include a dividend.
    """
    levels = as_prices(prices, check_units=check_units)
    if len(absent := logs.columns.difference(levels.columns)):
        raise ValueError(f"prices has no column {absent[0]!r}, which returns has.")
    levels, rows = levels[logs.columns], _rows_in(prices, logs.index, "prices")
    with np.errstate(divide="ignore"):
        steps = np.log1p(holders_returns(levels).fillna(0.0).to_numpy())
    # A row of returns takes every step of the prices since the row before it.
    ends = np.maximum.accumulate(np.maximum(rows, 0))
    counts, moves = np.diff(ends, prepend=ends[0]), steps[ends]
    moves[counts == 0] = 0.0
    for row in np.flatnonzero(counts > 1):
        moves[row] = steps[ends[row - 1] + 1 : ends[row] + 1].sum(axis=0)
    # A return of zero may be a gap that was filled.
    given = logs.to_numpy()
    comparable = (np.abs(given) > 0) & (counts <= 1)[:, None]
    comparable[0] = False
    if check_units:
        _check_agreement(logs, moves, comparable, simple_returns)
    quoted = levels.to_numpy() > 0
    same_step = (counts == 1)[:, None] & quoted[ends] & quoted[ends - 1]
    moves[0] = np.nan_to_num(given[0])
    return np.expm1(np.where(comparable & same_step, given, moves))


def _rows_in(table: Data, index: pd.Index, name: str) -> np.ndarray:
    """The row of ``table``, oldest first, that has each date; -1 if it has none."""
    own = as_dated_frame(table, name).index
    numbers = pd.Series(np.arange(len(own), dtype=float), own)
    labelled = numbers if from_other_libraries(table)[1] else numbers.to_numpy()
    found = align(pd.Series(0.0, index), labelled, ("returns", name))[1]
    return found.ffill().fillna(-1).to_numpy(dtype=np.int64)[:, 0]


def _check_agreement(
    table: pd.DataFrame, moves: Floats, comparable: np.ndarray, simple_returns: bool
) -> None:
    both = comparable & np.isfinite(table.to_numpy() + moves)
    logs, right = np.where(both, table, 0.0), np.where(both, moves, 0.0)
    miss = np.abs(logs - right)
    # Large moves tell the two kinds of return apart, so each row that misses votes with its square.
    far = miss.T > 1e-9
    given, true = logs.T[far], right.T[far]
    other = np.expm1(given) - true if simple_returns else given - np.expm1(true)
    if (true**2)[np.abs(other) < np.abs(given - true) / 2].sum() > (right**2).sum() / 2:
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
            f"prices contradicts returns: {table.columns[column]!r} moves by "
            f"{np.expm1(right[row, column]):.1%} at {table.index[row]}, and returns has "
            f"{np.expm1(logs[row, column]):.1%}. Pass the prices that the returns were made from."
        )
