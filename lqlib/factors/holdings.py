"""What sorted portfolios hold in each month, through halts and delistings, and what they earn."""

import math
from collections.abc import Mapping
from functools import cache
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numba import types
from numpy.typing import NDArray

from lqlib.compiling import compiled
from lqlib.factors.groups import Cells
from lqlib.inputs import Floats, NotEnoughData, listed
from lqlib.money import total_losses
from lqlib.threads import spread

Losses: TypeAlias = float | Mapping[Any, float] | pd.Series
EQUAL, VALUE, BUY_AND_HOLD = range(3)
WEIGHTS = {"equal": EQUAL, "value": VALUE, "buy-and-hold": BUY_AND_HOLD}
EARNED, KEPT, INVESTED, FIRMS = range(4)
MONTHS_A_CAP_LASTS = 12
# About one stock in a hundred delists in a month. Far more at once is the end of a source file.
FILE_END_SHARE, FILE_END_STOCKS = 0.05, 20


def follow(
    closes: Floats,
    months: pd.Index,
    cells: Cells,
    in_force: NDArray[np.intp],
    count: int,
    rule: int,
    caps: pd.DataFrame,
    logs: bool,
) -> tuple[Floats, Floats, Cells, Floats]:
    """Stocks' returns, weights and cells, and each cell's four sums, in the month after each close.

    A halted stock keeps the price, weight and cell of its last trade. If its portfolio lapses
    meanwhile, it waits for the next month in which a sort is in force.
    """
    stocks, periods = closes[1:].T.shape
    results = [np.empty((stocks, periods), kind) for kind in (np.float64, np.float64, np.int16)]
    newest_cap = caps.index.searchsorted(months, "right") - 1
    oldest_cap = caps.index.searchsorted(months - MONTHS_A_CAP_LASTS)
    calendar = np.column_stack([in_force, np.diff(in_force, prepend=-1), newest_cap, oldest_cap])
    tables, kernel = (closes.T, caps.to_numpy(np.float64).T, cells.T), _kernel()

    def add_up(part: slice) -> Floats:
        sums = np.zeros((periods, count, 4))
        kernel(*(t[part] for t in tables), calendar, rule, logs, *(r[part] for r in results), sums)
        return sums

    # Each part has its own sums, so it takes many more stocks than there are cells.
    sums = np.sum(spread(add_up, stocks, periods, multiple=16 * count), axis=0)
    if ((sums[..., KEPT] == 0) & (sums[..., FIRMS] > 0)).any():
        raise NotEnoughData(
            "Every stock of one portfolio falls to zero, so it has no log return. Use "
            "returns='simple', more firms or fewer groups."
        )
    returns, weights, held = results
    return returns.T, weights.T, held.T, sums


@cache
def _kernel() -> Any:
    """:func:`_follow`, compiled once for inputs of any layout in memory."""
    real, short, whole = types.float64, types.int16, types.int64
    inputs = [types.Array(kind, 2, "A", readonly=True) for kind in (real, real, short, whole)]
    results = real[:, ::1], real[:, ::1], short[:, ::1], real[:, :, ::1]
    return compiled(_follow, signature=(*inputs, whole, types.boolean, *results))


def _follow(
    closes: Floats,
    caps: Floats,
    cells: Cells,
    calendar: NDArray[np.int64],
    rule: int,
    logs: bool,
    returns: Floats,
    weights: Floats,
    held: Cells,
    sums: Floats,
) -> None:
    """Tables are stocks by months. A held stock's NaN is a total loss in logs."""
    for stock in range(len(closes)):
        # The row of the last positive price, or of the first zero after that.
        last, row = -1, len(sums)
        while row >= 0 and not closes[stock, row] > 0:
            if closes[stock, row] == 0:
                last = row
            row -= 1
        if last < 0:
            last = row
        price = paid = np.nan
        cell, weight, waiting = -1, 0.0, False
        for row in range(len(sums)):
            sort = calendar[row, 0]
            if closes[stock, row] > 0 and not waiting:
                price, weight, cell = closes[stock, row], 1.0, cells[stock, sort]
                if rule == BUY_AND_HOLD:
                    if calendar[row, 1]:
                        paid = price
                    weight = price / paid
                elif rule == VALUE:
                    weight, cap_row = np.nan, calendar[row, 2]
                    while weight != weight and cap_row >= calendar[row, 3]:
                        weight = caps[stock, cap_row]
                        cap_row -= 1
            before, following = price, min(row + 1, last) if waiting else row + 1
            waiting = sort < 0 and cell >= 0 and price > 0 and following <= last
            if waiting:
                returns[stock, row], weights[stock, row], held[stock, row] = np.nan, 0.0, -1
                continue
            if following > last:
                price = np.nan
            elif following == last or closes[stock, following] > 0:
                price = closes[stock, following]
            earned = price / before - 1
            if logs:
                earned = math.log1p(earned) if earned > -1 else np.nan
            returns[stock, row], weights[stock, row], held[stock, row] = earned, 0.0, -1
            if cell >= 0 and weight > 0 and before > 0 and price >= 0:
                weights[stock, row], held[stock, row] = weight, cell
                sums[row, cell, INVESTED] += weight
                sums[row, cell, FIRMS] += 1
                if earned == earned:
                    sums[row, cell, EARNED] += weight * earned
                    sums[row, cell, KEPT] += weight


def mean_returns(sums: Floats) -> Floats:
    """The return of each cell, or of each total of cells; NaN where no stock is held."""
    earned, kept, invested, firms = np.moveaxis(sums, -1, 0)
    kept = np.where(firms > 0, kept, np.nan)
    return earned / kept + np.log(kept / invested)


def with_delisting_losses(closes: Floats, stocks: pd.Index, loss: Losses) -> Floats:
    """The closes, with one more for each stock that delists: its last price less the loss."""
    if not isinstance(loss, Real | Mapping | pd.Series) or isinstance(loss, bool):
        raise ValueError("delisting_loss must be a number, or a Series of numbers by stock.")
    given = (
        pd.Series(loss, stocks, float) if isinstance(loss, Real) else pd.Series(loss, dtype=float)
    )
    if not given.between(0, 1).all():
        raise ValueError(
            "delisting_loss must lie between 0 and 1, such as 0.3 for a loss of 30%, not "
            f"{given[~given.between(0, 1)].iloc[0]:g}."
        )
    if len(unknown := given.index.difference(stocks)):
        raise ValueError(f"delisting_loss names stocks that have no prices: {listed(unknown)}.")
    losses, priced = given.reindex(stocks, fill_value=0).to_numpy(), closes > 0
    after = len(closes) - priced[::-1].argmax(axis=0)
    dead = (after < len(closes)) & ~total_losses(closes).any(axis=0)
    if isinstance(loss, Real):
        together = np.bincount(after, dead)[after]
        dead &= together < np.maximum(
            FILE_END_STOCKS, FILE_END_SHARE * priced.sum(axis=1)[after - 1]
        )
    charged, closes = np.flatnonzero(dead & (losses > 0)), closes.copy(order="K")
    closes[after[charged], charged] = closes[after[charged] - 1, charged] * (1 - losses[charged])
    return closes
