"""Screens for Datastream's month-end levels, after Ince and Porter (2006).

None removes a firm for how it fares later. They look ahead only to repair the record: padding is
known by the price never moving again, a bad tick by the next price, a split by the next values.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lqlib.cleaning.jumps import CHANGE_OF_UNIT, share_changes

# A price that stands still for the last so many months of its file is a dead firm's.
SILENT_MONTHS = 3
# Below this, rounding to two decimals can move a level by more than 5%.
LEAST_LEVEL = 0.1
# Gross returns: a month above the first is a bad tick if two months together stay below the second.
TICK, UNDONE = 4.0, 1.5
IMPLAUSIBLE = 10.0


class Screened(NamedTuple):
    """The levels that pass, each dead firm's last month, the repairs, and what each screen hit."""

    levels: pd.DataFrame
    died: pd.Series
    changes: pd.DataFrame
    hits: dict[str, pd.DataFrame]


def until_last_move(levels: pd.DataFrame) -> pd.DataFrame:
    """True up to the last row on which each column changes."""
    moved = levels.ffill().diff().abs() > 0
    return moved[::-1].cummax()[::-1]


def screen(levels: pd.DataFrame, caps: pd.DataFrame | None = None) -> Screened:
    """Screen one file's month-end levels, in the currency in which they were rounded.

    ``caps`` holds the market values, on the same rows and columns.
    """
    trading = until_last_move(levels)
    dead = ~trading.iloc[-SILENT_MONTHS]
    died = trading[::-1].idxmax().where(dead)
    padding = levels.notna() & ~trading & dead
    kept = levels.mask(padding)

    growth = kept / kept.shift()
    following = growth.shift(-1)
    ticks = ((growth > TICK) | (following > TICK)) & (kept.shift(-1) / kept.shift() < UNDONE)
    kept = kept.mask(ticks)

    gone = (kept < LEAST_LEVEL).cummax().shift(fill_value=False)
    coarse = kept.notna() & gone
    kept = kept.mask(coarse)

    growth = kept / kept.ffill().shift()
    shifts = growth > np.exp(CHANGE_OF_UNIT)
    # A smaller leap may be a penny stock's rebound, unless fewer shares account for half of it.
    values = (kept * np.nan if caps is None else caps).to_numpy()
    for row, firm in np.argwhere(growth > IMPLAUSIBLE):
        shares = share_changes(
            kept.iloc[:, firm].to_numpy(), values[:, firm], np.array([row])
        ).item()
        shifts.iloc[row, firm] |= shares < -np.log(growth.iloc[row, firm]) / 2
    kept = kept / growth.where(shifts, 1.0).cumprod()

    repairs = {"bad tick": ticks & ~gone, "level shift": shifts}
    moves = levels / levels.ffill().shift()
    changes = pd.concat(_changes(rule, at, levels, kept, moves) for rule, at in repairs.items())
    hits = {
        "Padding after death": padding,
        "Reversed tick": ticks,
        "After a level below 0.10": coarse,
        "Reverse split or change of unit": shifts,
    }
    return Screened(kept, died, changes, hits)


def count_hits(screened: Screened, series: dict[str, int]) -> pd.Series:
    """What each screen removed, after the counts of whole ``series`` that went before."""
    left = screened.levels
    counts = {("Series", name): count for name, count in series.items()}
    counts["Series", "Kept"] = left.shape[1]
    counts |= {("Prices", name): at.to_numpy().sum() for name, at in screened.hits.items()}
    counts["Prices", "Kept"] = left.count().sum()
    return pd.Series(counts).rename_axis(["unit", "screen"])


def _changes(
    rule: str, at: pd.DataFrame, old: pd.DataFrame, new: pd.DataFrame, moves: pd.DataFrame
) -> pd.DataFrame:
    """Rows like those of ``clean_prices``."""
    rows, columns = np.nonzero(at.to_numpy())
    before, after, growth = (frame.to_numpy()[rows, columns] for frame in (old, new, moves))
    where = {"date": at.index[rows], "asset": at.columns[columns], "rule": rule}
    with np.errstate(divide="ignore"):
        jump, factor = np.log(growth), 1 / growth if rule == "level shift" else 1.0
    return pd.DataFrame(where).assign(old=before, new=after, applied=True, jump=jump, factor=factor)
