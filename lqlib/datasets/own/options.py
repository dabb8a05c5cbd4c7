"""Check the values that a user gives, in a study file or to ``make_study``."""

import datetime as dt
import difflib
import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

import pandas as pd

from lqlib.errors import Option, OptionError
from lqlib.inputs import listed


def typed(value: Any, kind: Any, key: str, wanted: str) -> Any:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise ValueError(f"{key} must be {wanted}, not {value!r}.")
    return value


def suggestion(wrong: str, known: Iterable[object]) -> str:
    """A sentence with the nearest known name or, if none is near, with the known names."""
    folded = {str(name).casefold(): name for name in known}
    wanted = wrong.casefold()
    near = difflib.get_close_matches(wanted, folded, n=1) or [n for n in folded if wanted in n]
    if near:
        return f"Did you mean {folded[near[0]]!r}?"
    return f"The choices are {listed(folded.values())}."


def require_names(names: Iterable[str], known: Collection[Any], lack: str) -> None:
    """Refuse the first unknown name. ``lack`` opens the message, as in "prices has no column"."""
    for name in names:
        if name not in known:
            raise ValueError(f"{lack} {name!r}. {suggestion(name, known)}")


def period(start: Any, end: Any, key: str) -> tuple[pd.Timestamp | None, pd.Timestamp | None]:
    """The first day of one day, month or year and the last of another. None leaves an end open."""
    start = None if start is None else _date(start, key, "start").start_time
    end = None if end is None else _date(end, key, "end").end_time.normalize()
    if start and end and start > end:
        raise ValueError(
            f"{key or 'The sample'} starts on {start:%Y-%m-%d}, after its end on {end:%Y-%m-%d}, "
            "so no date lies between start and end."
        )
    return start, end


def crisis(dates: Any, key: str) -> tuple[pd.Timestamp, pd.Timestamp]:
    if not isinstance(dates, list | tuple) or len(dates) != 2 or None in dates:
        raise ValueError(f"{key} must be two dates, such as [2020-02-20, 2020-04-30].")
    return period(dates[0], dates[1], key)


def _date(value: Any, key: str, name: str) -> pd.Period:
    text = value.isoformat()[:10] if isinstance(value, dt.date) else str(value)
    if re.fullmatch(r"(1[789]|2[01])\d\d(-\d\d){0,2}", text):
        with suppress(ValueError):
            return pd.Period(text)
    wanted = f' must be a date such as 2020-01-31 or "2020-01", not {value!r}.'
    raise OptionError(f"{key}." if key else "", Option(name), wanted)
