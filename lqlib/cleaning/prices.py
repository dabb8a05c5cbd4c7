"""Find faults in prices by a few general rules, and report every value that they touch."""

from __future__ import annotations

from collections.abc import Iterator
from numbers import Real
from typing import NamedTuple

import numpy as np
import pandas as pd

from lqlib.cleaning.jumps import HALF_YEAR, Fault, JumpRules
from lqlib.cleaning.repeats import Mask, copied_prices
from lqlib.dates import frequency
from lqlib.gaps import total_losses
from lqlib.inputs import Data, Floats, align_series, as_dated_frame
from lqlib.unit_checks import check_prices

THRESHOLD = 0.6
NO_QUOTES = ["non-positive", "filled holiday", "stale run"]
REPAIRS = ["bad tick", "split", "level shift"]
DOUBTS = ["reversal", "lone jump", "total loss"]
RULES = NO_QUOTES + REPAIRS + DOUBTS
# These bear on their own day only, and the other rules on all later prices.
PASSING = [*NO_QUOTES, "bad tick", "reversal"]


class Cleaned(NamedTuple):
    """Cleaned prices, and one row for each price that a rule changed or flagged."""

    prices: pd.DataFrame
    changes: pd.DataFrame


def clean_prices(
    prices: Data,
    market: Data | None = None,
    *,
    threshold: float = THRESHOLD,
    repair: bool = True,
    strict: bool = False,
    check_units: bool = True,
) -> Cleaned:
    """Repair the unmistakable errors in prices, and list what may be news.

    A large tick that is undone, a change of unit and an exact split ratio among calm days are
    repaired. Other jumps stay, and so does a fall after a halt, at the end of a stock's life or
    to zero. Impossible prices become gaps, and so do repeated ones if the exchange was closed or
    the stock had stopped trading. The Data page states each rule. A table of over 1,000 stocks
    is searched for holidays in groups of neighbouring columns, so keep an exchange's together.

    Parameters
    ----------
    prices : DataFrame, Series or array
        Dates by assets, in the currencies in which they are quoted. NaN marks a gap.
    market : Series or array, optional
        The market's level. With it, a move that the market explains is never a fault.
    threshold : float
        The least log move that is repaired as a split; 0.6 is a factor of 1.8. The limits of
        the other rules are in proportion.
    repair : bool
        Whether to repair bad ticks, splits and level shifts, or only to list them.
    strict : bool
        For files known to be faulty: also repair small reversals and calm jumps of any ratio,
        and drop every run of five repeats. This removes some real news and real zero returns.
    check_units : bool
        Refuse prices or a market that look like returns.

    Returns
    -------
    prices : DataFrame
        The cleaned prices, oldest first.
    changes : DataFrame
        ``date``, ``asset`` and ``rule``; the price on file, ``old``; its replacement, ``new``
        (NaN for a gap); whether that was ``applied``; the log move that raised suspicion,
        ``jump``; and the ``factor`` by which the repair multiplies all later prices.
    """
    if isinstance(threshold, bool) or not isinstance(threshold, Real) or not threshold > 0.0:
        raise ValueError(f"threshold must be a positive log move such as 0.6, not {threshold!r}.")
    frame, level = _with_market(prices, market)
    if check_units:
        check_prices(frame)
        check_prices(level, "market")
    log_market = np.log(level.where(level > 0).ffill().bfill().fillna(1).to_numpy()[:, 0])
    old = frame.to_numpy()
    step = frequency(frame.index) if isinstance(frame.index, pd.DatetimeIndex) else None

    new = np.where(old > 0, old, np.nan)
    stale, holidays = copied_prices(new, frame.index if step == "daily" else None, strict)
    new[holidays | stale] = np.nan
    lost = total_losses(old)
    found = [
        _marked("non-positive", (old <= 0) & ~lost),
        _marked("filled holiday", holidays),
        _marked("stale run", stale),
        _marked("total loss", lost),
    ]
    repaired = new.copy(order="F")
    rules = JumpRules(threshold, strict, daily=step in ("daily", "intraday", None))
    jumps = []
    for column, series in enumerate(repaired.T):
        for fault, rows in _faults(series, holidays[:, column], log_market, rules):
            _repair(series, fault, rows)
            applied = repair and fault.rule in REPAIRS
            jumps += [(row, column, fault.rule, applied, fault.jump, fault.factor) for row in rows]
    new[lost] = repaired[lost] = 0.0
    if jumps:
        found.append(pd.DataFrame(jumps, columns=found[0].columns))
    cleaned = pd.DataFrame(repaired if repair else new, frame.index, frame.columns)
    return Cleaned(cleaned, _report(pd.concat(found), frame, repaired))


def _with_market(prices: Data, market: Data | None) -> tuple[pd.DataFrame, pd.DataFrame]:
    if market is None:
        frame = as_dated_frame(prices, "prices")
        return frame, pd.DataFrame(np.ones(len(frame)))
    return align_series(prices, market, ("prices", "market"))


def _marked(rule: str, marked: Mask) -> pd.DataFrame:
    columns, rows = np.divmod(np.flatnonzero(marked.T), len(marked))
    found = pd.DataFrame({"row": rows, "column": columns})
    return found.assign(rule=rule, applied=rule in NO_QUOTES, jump=np.nan, factor=1.0)


def _faults(
    series: Floats, holidays: Mask, log_market: Floats, rules: JumpRules
) -> Iterator[tuple[Fault, list[int]]]:
    """Each fault of one stock with its rows.

    Only rows with a new price count, or any move of an illiquid stock would stand out. Over
    half a year without one, any move may be real.
    """
    quoted = np.flatnonzero(~np.isnan(series))
    rows = quoted[np.diff(series[quoted], prepend=np.nan) != 0]
    moves, market = np.diff(np.log(series[rows])), np.diff(log_market[rows])
    idle_rows = np.diff(np.cumsum(~holidays)[rows]) - 1
    moves[idle_rows > (HALF_YEAR if rules.daily else 6)] = np.nan
    ends = np.append(rows[1:], len(series))
    # One day without a new price is common even in a liquid stock.
    for fault in rules.faults(moves, market, halted=idle_rows > (1 if rules.daily else 0)):
        first = ends[fault.moves.start]
        stop = ends[fault.moves.stop] if fault.rule in ("bad tick", "reversal") else first + 1
        yield fault, quoted[(quoted >= first) & (quoted < stop)].tolist()


def _repair(series: Floats, fault: Fault, rows: list[int]) -> None:
    series[rows[0] :] *= fault.factor
    # With no ratio to go by, the true move on the day of a level shift is unknown.
    if fault.rule in ("bad tick", "level shift"):
        series[rows] = np.nan


def _report(found: pd.DataFrame, frame: pd.DataFrame, repaired: Floats) -> pd.DataFrame:
    found = found.sort_values(["column", "row"], ignore_index=True)
    rows, columns = found["row"].to_numpy(), found["column"].to_numpy()
    where = {"date": frame.index[rows], "asset": frame.columns[columns], "rule": found["rule"]}
    values = {"old": frame.to_numpy()[rows, columns], "new": repaired[rows, columns]}
    return pd.DataFrame({**where, **values}).join(found[["applied", "jump", "factor"]])
