"""Find prices that are no quotes at all, but copies of the one before.

Penny stocks and illiquid ones often stand still for real. So a repeat counts as evidence of a
halt or a holiday only as far as it is unusual for that stock at that time.
"""

from math import ceil
from typing import TypeAlias

import numpy as np
import pandas as pd
from dateutil.easter import easter
from numpy.typing import NDArray
from scipy.sparse import csr_array

from lqlib.inputs import Floats

Mask: TypeAlias = NDArray[np.bool_]

LONGEST_HOLIDAY = 4
# The search for peers compares every pair of stocks, so a larger table is judged in groups.
MOST_STOCKS_AT_ONCE = 1000
PEER_SIGMAS, PEER_LIKENESS = 4.0, 0.8
RECURRING_YEARS, RECURRING_SHARE = 3, 0.75
# The rows on each side from which a stock's habit of standing still is judged.
HABIT = 60
# A run of repeats is stale if that habit makes it less likely than this. The first and the last
# run need less proof, since vendors pad prices before a listing and after a delisting.
CHANCE_WITHIN, CHANCE_AT_ENDS = 1e-6, 1e-2
# Log odds for a closed exchange: what a stock that moves takes away, and what is needed.
MOVING, PEER_EVIDENCE, RECURRING_EVIDENCE = -3.0, 4.0, 7.0


def copied_prices(prices: Floats, days: pd.Index | None, strict: bool) -> tuple[Mask, Mask]:
    """Where prices are stale, and where they fill a holiday. Only daily prices have ``days``."""
    stale, holidays = np.zeros_like(prices, dtype=bool), np.zeros_like(prices, dtype=bool)
    count = prices.shape[1]
    for columns in np.array_split(np.arange(count), ceil(count / MOST_STOCKS_AT_ONCE)):
        group = prices[:, columns]
        repeated, missing = group == pd.DataFrame(group).ffill().shift().to_numpy(), np.isnan(group)
        stale[:, columns] = idle = (long_runs if strict else stale_runs)(repeated, missing)
        if days is not None:
            holidays[:, columns] = filled_holidays(repeated & ~idle, missing | idle, days)
    return stale, holidays


def long_runs(marked: Mask, bridging: Mask | bool = False) -> Mask:
    """The marked rows of runs longer than any holiday; a ``bridging`` row does not end a run."""
    count = np.cumsum(marked, axis=0, dtype=np.int32)
    ends = ~(marked | bridging)
    before = np.maximum.accumulate(count * ends, axis=0)
    after = np.minimum.accumulate(np.where(ends, count, count[-1])[::-1], axis=0)[::-1]
    return marked & (after - before > LONGEST_HOLIDAY)


def stale_runs(repeated: Mask, missing: Mask) -> Mask:
    """The long runs of repeats in which a stock has evidently stopped trading."""
    stale = long_runs(repeated, bridging=missing)
    for column in np.flatnonzero(stale.any(axis=0)):
        rows = np.flatnonzero(~missing[:, column])[1:]
        still = repeated[rows, column]
        edges = np.flatnonzero(np.diff(stale[rows, column], prepend=False, append=False))
        for start, stop in edges.reshape(-1, 2).tolist():
            around = np.append(still[max(start - HABIT, 0) : start], still[stop : stop + HABIT])
            habit = (around.sum() + 1) / (len(around) + 2)
            # Idle days come in spells, so the stock gets two chances a day to stand still.
            chance = (1 - (1 - habit) ** 2) ** (stop - start)
            at_an_end = start == 0 or stop == len(rows)
            padding = at_an_end and (chance < CHANCE_AT_ENDS or stop - start > 2 * HABIT)
            stale[rows[start:stop], column] = padding or chance < CHANCE_WITHIN
    return stale


def filled_holidays(repeated: Mask, missing: Mask, days: pd.DatetimeIndex) -> Mask:
    """The repeats that fall on a day when the stock's exchange was evidently closed."""
    if not repeated.any():
        return repeated
    listed = ~long_runs(missing)
    idle = (repeated | missing) & listed
    window = pd.DataFrame(np.where(listed, idle, np.nan)).rolling(4 * HABIT, 1, center=True)
    # On a day when the market is flat, a stock may stand still twice as often as usual.
    chance = (2 * window.mean().to_numpy()).clip(0.02, 1)
    # Quarters add up exactly, whatever the order of summation.
    odds = np.where(idle, np.round(-4 * np.log(chance)) / 4, MOVING * listed).astype(np.float32)
    return repeated & (_peers_idle(idle, listed, odds) | _idle_every_year(idle, listed, odds, days))


def _peers_idle(idle: Mask, listed: Mask, odds: NDArray[np.float32]) -> Mask:
    """Whether most of the stocks that tend to stand still with this one do so that day.

    Peers come from the data, since a ticker need not name its exchange.
    """
    still, present = idle.astype(np.float32), listed.astype(np.float32)
    together = still.T @ still
    np.fill_diagonal(together, 0)
    alone = still.T @ present
    pairs = alone * alone.T
    by_chance = pairs / np.maximum(present.T @ present, 1)
    related = (together >= 2) & (together > by_chance + PEER_SIGMAS * np.sqrt(by_chance))
    # The added days keep a short common history from looking like a perfect match.
    related &= 3 * together >= np.minimum(alone, alone.T) + 5
    likeness = related * together / np.sqrt((alone + 5) * (alone.T + 5))
    peers = (related & (likeness >= PEER_LIKENESS * likeness.max(axis=0))).astype(np.float32)
    votes = 2 * still - present
    most_peers = (votes @ peers > 0) & (odds @ peers + odds > PEER_EVIDENCE)
    most_of_all = (votes.sum(axis=1) > 0) & (still.sum(axis=1) >= 3)
    return most_peers | (most_of_all & (odds.sum(axis=1) > PEER_EVIDENCE))[:, None]


def _idle_every_year(
    idle: Mask, listed: Mask, odds: NDArray[np.float32], days: pd.DatetimeIndex
) -> Mask:
    """Whether the stock stands still on this day in most years, as the only one of its exchange."""
    days = days.tz_localize(None).normalize()
    easters = {year: pd.Timestamp(easter(year)).day_of_year for year in days.year.unique()}
    weekday_of_month = 10 * days.month + days.day_of_week
    since_easter = days.day_of_year - days.year.map(easters)
    ways_to_name_a_day = [
        100 * days.month + days.day,
        np.where(abs(since_easter) <= 60, since_easter, 99),
        10 * weekday_of_month + (days.day - 1) // 7,
        10 * weekday_of_month + (days.days_in_month - days.day) // 7,
    ]
    recurring = np.zeros(idle.shape, dtype=bool)
    tables = [np.ascontiguousarray(table, np.float32) for table in (idle, listed, odds)]
    for names in ways_to_name_a_day:
        day = pd.factorize(names)[0]
        same_day = csr_array((np.ones(len(day), np.float32), (day, np.arange(len(day)))))
        years, years_listed, evidence = (same_day @ table for table in tables)
        enough = np.maximum(RECURRING_YEARS, RECURRING_SHARE * years_listed)
        recurring |= ((years >= enough) & (evidence > RECURRING_EVIDENCE))[day]
    return recurring
