"""Find faults in prices by a few general rules, and report every value that they touch."""

from collections.abc import Iterator
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lqlib.cleaning.jumps import HALF_YEAR, NEARBY, Counts, Fault, JumpRules, Moves, share_changes
from lqlib.cleaning.repeats import Mask, copied_prices
from lqlib.dates import frequency
from lqlib.inputs import Data, Floats, align_series, as_dated_frame
from lqlib.money import total_losses
from lqlib.spans import long_spans
from lqlib.unit_checks import check_prices

THRESHOLD = 0.6
NO_QUOTES = ["non-positive", "negative history", "filled holiday", "stale run"]
REPAIRS = ["bad tick", "split", "level shift"]
DOUBT = "possible split"
NEWS = ["reversal", "lone jump", "total loss"]
RULES = [*NO_QUOTES, *REPAIRS, DOUBT, *NEWS]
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
    market_caps: Data | None = None,
    threshold: float = THRESHOLD,
    repair: bool = True,
    strict: bool = False,
    check_units: bool = True,
) -> Cleaned:
    """Repair the errors that no news could explain, and list the other jumps.

    A large tick that is undone, a change of unit and a split are repaired. A split must show in
    the market values, or be an exact ratio among the calm days of a calm stock. Any other jump by
    a round ratio stays as a "possible split", which a study leaves out of its betas. Impossible
    prices become gaps, and so do repeated ones if the exchange was closed or the stock had stopped
    trading. The Data page states each rule. A table of over 1,000 stocks is searched for holidays
    in groups of neighbouring columns, so keep an exchange's together.

    Parameters
    ----------
    prices : DataFrame, Series or array
        Dates by assets, in the currencies in which they are quoted. NaN marks a gap.
    market : Series or array, optional
        The market's level. With it, a move that the market explains is never a fault.
    market_caps : DataFrame, optional
        Market values on some or all of the same dates. A split leaves them unchanged, and news
        does not. Without them no split is repaired among weekly or monthly prices.
    threshold : float
        The least log move that is repaired as a split; 0.6 is a factor of 1.8. The limits of
        the other rules are in proportion.
    repair : bool
        Whether to repair bad ticks, splits and level shifts, or only to list them.
    strict : bool
        For files known to be faulty: among daily prices also repair small reversals, calm jumps
        of any ratio and the splits of more volatile stocks; drop every run of five repeats. This
        removes some real news and real zero returns.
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
    if market is None:
        frame = as_dated_frame(prices, "prices")
        level = pd.DataFrame(np.ones(len(frame)))
    else:
        frame, level = align_series(prices, market, ("prices", "market"))
    if check_units:
        check_prices(frame)
        check_prices(level, "market")
    log_market = np.log(level.where(level > 0).ffill().bfill().fillna(1).to_numpy()[:, 0])
    old = frame.to_numpy()
    step = frequency(frame.index) if isinstance(frame.index, pd.DatetimeIndex) else None
    caps = None
    if market_caps is not None:
        caps = as_dated_frame(market_caps, "market_caps").reindex_like(frame).to_numpy()
        if np.isnan(caps).all():
            raise ValueError("market_caps has no value for any date and asset of the prices.")

    broken = _broken_adjustments(old, threshold)
    new = np.where((old > 0) & ~broken, old, np.nan)
    stale, holidays = copied_prices(new, frame.index if step == "daily" else None, strict)
    new[holidays | stale] = np.nan
    lost = total_losses(old) & ~broken
    found = [
        _changes(*np.nonzero((old <= 0) & ~lost & ~broken), "non-positive"),
        _changes(*np.nonzero(broken), "negative history"),
        _changes(*np.nonzero(holidays), "filled holiday"),
        _changes(*np.nonzero(stale), "stale run"),
        _changes(*np.nonzero(lost), "total loss"),
    ]
    repaired = new.copy(order="F")
    daily = step in ("daily", "intraday", None)
    rules = JumpRules(threshold, strict, daily, monthly=not daily and step != "weekly")
    lacking = 2 * HALF_YEAR * long_spans(frame.index)
    for column, series in enumerate(repaired.T):
        values = None if caps is None else caps[:, column]
        spans = ~holidays[:, column] + lacking
        for fault, rows in _faults(series, spans, log_market, values, rules):
            series[rows[0] :] *= fault.factor
            # With no ratio to go by, the true move on the day of a level shift is unknown.
            if fault.rule in ("bad tick", "level shift"):
                series[rows] = np.nan
            found.append(_changes(rows, column, fault.rule, fault.jump, fault.factor))
    new[lost] = repaired[lost] = 0.0
    cleaned = pd.DataFrame(repaired if repair else new, frame.index, frame.columns)
    return Cleaned(cleaned, _report(np.hstack(found), frame, repaired, repair))


def _changes(rows: Any, columns: Any, rule: str, jump: float = np.nan, factor: float = 1) -> Floats:
    """A column of five numbers for each price that a rule touches; ``RULES`` numbers the rule."""
    found = np.empty((5, len(rows)))
    found[0], found[1], found[2:].T[:] = rows, columns, (RULES.index(rule), jump, factor)
    return found


def _broken_adjustments(prices: Floats, threshold: float) -> Mask:
    """Every price of a stock whose history wanders below zero.

    A vendor that subtracts dividends inflates all the returns near the crossing. A minus sign
    that only marks an estimate, as in CRSP, leaves the price's size alone.
    """
    broken = np.zeros_like(prices, dtype=bool)
    for column in np.flatnonzero((prices < 0).any(axis=0)):
        quoted = np.abs(prices[:, column]) > 0
        series = prices[quoted, column]
        leaps = np.abs(np.diff(np.log(np.abs(series)))) > threshold
        negative = np.minimum(series[1:], series[:-1]) < 0
        wanders = len(np.unique(series[series < 0])) > NEARBY
        broken[:, column] = quoted & wanders & (leaps & negative).any()
    return broken


def _faults(
    series: Floats, spans: Counts, log_market: Floats, caps: Floats | None, rules: JumpRules
) -> Iterator[tuple[Fault, list[int]]]:
    """Each fault of one stock with its rows, of which each ``spans`` so many trading days.

    Only rows with a new price count, or any move of an illiquid stock would stand out. Over
    half a year without one, or over dates that the table lacks, any move may be real.
    """
    quoted = np.flatnonzero(~np.isnan(series))
    rows = quoted[np.diff(series[quoted], prepend=np.nan) != 0]
    moves, market = np.diff(np.log(series[rows])), np.diff(log_market[rows])
    idle = np.diff(np.cumsum(spans)[rows]) - 1
    moves[idle > (HALF_YEAR if rules.daily else 6)] = np.nan
    shares = np.full(len(moves), np.nan) if caps is None else share_changes(series, caps, rows[1:])
    ends = np.append(rows[1:], len(series))
    for fault in rules.faults(Moves(moves, market, idle, shares)):
        first = ends[fault.moves.start]
        stop = ends[fault.moves.stop] if fault.rule in ("bad tick", "reversal") else first + 1
        yield fault, quoted[(quoted >= first) & (quoted < stop)].tolist()


def _report(found: Floats, frame: pd.DataFrame, repaired: Floats, repair: bool) -> pd.DataFrame:
    found = found[:, np.lexsort(found[:2])]
    (rows, columns, rules), (jump, factor) = found[:3].astype(np.intp), found[3:]
    applied = np.isin(RULES, NO_QUOTES + REPAIRS if repair else NO_QUOTES)[rules]
    where = {"date": frame.index[rows], "asset": frame.columns[columns]}
    values = {"old": frame.to_numpy()[rows, columns], "new": repaired[rows, columns]}
    table = where | {"rule": pd.Index(RULES)[rules]} | values
    return pd.DataFrame(table | {"applied": applied, "jump": jump, "factor": factor})
