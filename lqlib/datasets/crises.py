"""Date a market's crises from its index alone."""

import pandas as pd

from lqlib.datasets.study import Crises
from lqlib.dates import as_dates
from lqlib.inputs import as_dated_frame, check_share
from lqlib.unit_checks import check_prices


def bear_markets(level: pd.Series, *, move: float = 0.2, check_units: bool = True) -> Crises:
    """Date each fall of an index by the share ``move`` or more, from its peak to its trough.

    The trough is the lowest level before the index has risen by the same share, or before the
    data end. The next peak is the highest level after that trough.

    Parameters
    ----------
    level : Series
        The index's level by date.
    move : float
        The least fall, and the least rise that ends it.
    check_units : bool
        Refuse gross returns in place of levels.

    Returns
    -------
    dict of str to (peak, trough)
        As a study's ``crises`` and ``make_study`` have them.
    """
    check_share(move, "move", 0.2)
    frame = as_dated_frame(level, "level").dropna()
    if frame.shape[1] > 1 or frame.empty or (frame <= 0).any(axis=None):
        raise ValueError("level must be one series of positive index levels, not returns.")
    if check_units:
        check_prices(frame, "level")
    if (dates := as_dates(frame.index)) is None:
        raise ValueError("level needs dates as its index.")
    values = frame.iloc[:, 0].tolist()
    troughs: dict[int, int] = {}
    peak = 0
    for now, value in enumerate(values):
        if peak not in troughs:
            if value > values[peak]:
                peak = now
            elif value <= (1 - move) * values[peak]:
                troughs[peak] = now
        elif value < values[troughs[peak]]:
            troughs[peak] = now
        elif value >= (1 + move) * values[troughs[peak]]:
            peak = now
    return {
        f"Bear market from {dates[p]:%Y-%m-%d}": (dates[p], dates[t]) for p, t in troughs.items()
    }
