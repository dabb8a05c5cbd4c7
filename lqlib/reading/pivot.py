"""Put values at their dates and assets, and settle those that meet."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.errors import Option, OptionError
from lqlib.inputs import Floats
from lqlib.reading.grid import refuse_size
from lqlib.reading.options import ReadOptions

_FIRST, _LAST = Option("duplicates", "first"), Option("duplicates", "last")
_NAMES = " If the rows are of other assets, set ", Option("names", ...), " to the column of names."
_DUPLICATE = "Remove the duplicate, or set ", _FIRST, " or ", _LAST, ".", *_NAMES
_INTRADAY = "These are intraday prices. Set ", _LAST, " to keep the latest of each day."


def dated_frame(
    days: NDArray[np.datetime64],
    names: list[str],
    values: Floats,
    options: ReadOptions,
    place: Callable[[int, int], str],
) -> pd.DataFrame:
    """Dates by assets, oldest first; ``place(row, column)`` says where a value stands on file."""
    if len(set(names)) == len(names) and pd.Index(days.astype("M8[D]").view(np.int64)).is_unique:
        return _labelled(values, days.astype("M8[D]"), names).sort_index()
    assets, distinct_names = pd.factorize(np.array(names, dtype=object))
    return scatter(
        np.repeat(days, len(names)),
        np.tile(assets, len(days)),
        list(distinct_names),
        values.ravel(),
        options,
        lambda at: place(*divmod(at, len(names))),
    )


def scatter(
    days: NDArray[np.datetime64],
    assets: NDArray[np.intp],
    names: Sequence[str],
    values: Floats,
    options: ReadOptions,
    place: Callable[[int], str],
) -> pd.DataFrame:
    """Put each value at its date, given in seconds, and asset. Values that meet must agree."""
    numbers = days.view(np.int64) // 86400
    earliest = numbers.min()
    on_file = np.bincount(numbers - earliest) > 0
    calendar = (earliest + np.flatnonzero(on_file)).astype("M8[D]")
    remedy = "If the wrong column names the assets, set ", Option("names", ...), "."
    refuse_size(place(0), len(calendar), len(names), len(values), *remedy)
    slots = assets * len(calendar) + (on_file.cumsum() - 1)[numbers - earliest]
    panel = np.full(len(names) * len(calendar), np.nan)
    panel[slots] = values
    if np.count_nonzero(panel == panel) < np.count_nonzero(values == values):
        present = np.flatnonzero(~np.isnan(values))
        if (days.view(np.int64) % 86400).any():
            present = present[np.argsort(days[present], kind="stable")]
        present = present[::-1] if options.duplicates == "first" else present
        panel[slots[present]] = values[present]
        clash = present[panel[slots[present]] != values[present]]
        if options.duplicates is None and len(clash):
            one, other = clash[0], present[slots[present] == slots[clash[0]]][-1]
            raise OptionError(
                f"{place(one)}: {names[assets[one]]!r} on {days[one].astype('M8[D]')} is "
                f"{values[one]:.10g}, but at {place(other)} it is {values[other]:.10g}. ",
                *(_DUPLICATE if days[one] == days[other] else _INTRADAY),
            )
    return _labelled(panel.reshape(len(names), -1).T, calendar, names)


def _labelled(values: Floats, days: NDArray[np.datetime64], names: Sequence[str]) -> pd.DataFrame:
    index = pd.DatetimeIndex(days.astype("datetime64[us]"), name="date")
    return pd.DataFrame(values, index=index, columns=list(names), copy=False)
