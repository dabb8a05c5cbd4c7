"""Recognise and read the usual spellings of a date."""

import re
from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lqlib.dates import refuse_eve_stamps
from lqlib.errors import Option, OptionError
from lqlib.reading.grid import matches

# How months begin in English, French, German, Spanish, Italian, Portuguese and Dutch.
MONTHS = (
    "jan|jän|ene|gen",
    "feb|f[eé]v",
    "m[aä]r|mrz|mrt|maa",
    "apr|avr|abr",
    "ma[yig]|mei",
    "jun|juin|giu",
    "jul|juil|lug",
    "aug|ao[uû]|ago",
    "se[pt]",
    "o[ckt]t|out",
    "nov",
    "d[eé]c|de[zs]|dic",
)
_NAME = rf"(?:{'|'.join(MONTHS)})[a-zéûç]{{0,7}}\.?"
YEAR = r"(?:1[789]|20)\d\d"
_MONTH = r"(?:0[1-9]|1[0-2])"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_TIME = (
    r"(?:,?[ T_]+\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?(?: ?[a-z]{1,4})?(?: ?[+-][\d:]+)?)?"
)
_DAYS = (
    rf"{YEAR}[-/.]\d\d?[-/.]\d\d?",
    rf"\d\d?[-/.]\d\d?[-/.](?:{YEAR}|\d\d)",
    rf"{_DAY}[-/ ]?{_NAME},?[-/ ]?(?:{YEAR}|\d\d)",
    rf"{_NAME}[-/ ]{_DAY},?[-/ ](?:{YEAR}|\d\d)",
    rf"{YEAR}[-/ ]{_NAME}[-/ ]\d\d?",
)
_WHOLE_MONTHS = (
    rf"{YEAR}(?:[-/:]|-?m)\d\d?",
    rf"\d\d?[-/]{YEAR}",
    rf"{_NAME}[-/ ]?{YEAR}|{_NAME}[-/ ]\d\d",
    rf"{YEAR}[-/ ]{_NAME}",
)
# Three levels of doubt: a date anywhere, a date where one is expected, a date under that heading.
SPELLED = rf"{_WEEKDAY}(?:{'|'.join(_DAYS)}){_TIME}|{'|'.join(_WHOLE_MONTHS)}"
COMPACT = rf"{YEAR}{_MONTH}(?:[0-3]\d{_TIME})?(?:\.0)?"
COUNTED = r"[1-6]\d{4}(?:\.0+)?|\d{9,10}|\d{12,13}"
_CLOCK = r"(?i)(?:^|[\sT_])(\d\d?):(\d\d)(?::(\d\d))?[.,\d]* ?([ap]m)?"
_IN_UTC = r".*[ t]\d\d:\d\d:[\d.]+ ?(?:z|utc|\+00:?0*)"
# These take every spelling to numbers between hyphens, with the year first if the order is known.
_REWRITES = (
    (rf"(?i)^{_WEEKDAY}|{_TIME}$|^(\d{{6,8}})\.0$", r"\1"),
    (r"^(\d{4})(\d\d)(\d\d)?$", r"\1-\2-\3"),
    (r"(\d)(?:st|nd|rd|th)", r"\1"),
    (rf"^({_NAME})\W*(\d\d?)\W+(\d+)$|^(\d\d?)\W*({_NAME})\W*(\d+)$", r"\3\6-\1\5-\2\4"),
    (rf"^({_NAME}|\d\d?)\W*(\d{{4}})$|^({_NAME})\W*(\d\d)$", r"\2\4-\1\3"),
    (rf"^(\d{{4}})\W({_NAME})", r"\1-\2"),
    (rf"^([0-4]\d-{_NAME})", r"20\1"),
    (rf"^(\d\d-{_NAME})", r"19\1"),
    (r"^(\d\d?\W\d\d?\W)([0-4]\d)$", r"\120\2"),
    (r"^(\d\d?\W\d\d?\W)(\d\d)$", r"\119\2"),
    *((rf"-(?:{start})[a-zéûç]*", f"-{month}") for month, start in enumerate(MONTHS, 1)),
    (r"\D+", "-"),
)
Stamps = NDArray[np.datetime64]


def read_dates(cells: pa.Array, dayfirst: bool | None, place: Callable[[int], str]) -> Stamps:
    """The day and time of each cell as written; a month or a year stands for its last day."""
    with suppress(pa.ArrowInvalid):
        cells[:1].cast(pa.timestamp("s"))  # A failing cast is slow, so one cell goes first.
        return np.asarray(cells.cast(pa.timestamp("s")))
    texts = pd.Series(np.asarray(pc.utf8_trim_whitespace(cells)), dtype=object)
    if matches(cells, COUNTED).all():
        counts = texts.to_numpy(float)
        # A spreadsheet counts days from 1899, and Unix seconds or milliseconds from 1970.
        seconds = np.where(counts < 1e10, counts, counts / 1000)
        stamps = np.where(counts < 1e5, (counts - 25569) * 86400, seconds).astype("M8[s]")
        in_utc = stamps
    else:
        stamps = _days(cells, texts, dayfirst, place) + time_of_day(cells)
        in_utc = stamps[matches(cells, _IN_UTC)]
    refuse_eve_stamps(pd.DatetimeIndex(in_utc), f"{place(0)}: the table", "D")
    return stamps


def time_of_day(cells: pa.Array) -> NDArray[np.timedelta64]:
    """Zero where a cell has no time."""
    if not matches(cells, ".*:.*").any():
        return np.zeros(len(cells), "m8[s]")
    clock = pd.Series(np.asarray(cells), dtype=object).str.extract(_CLOCK)
    hour, minute, second = np.nan_to_num(clock[[0, 1, 2]].to_numpy(float)).T
    hour = np.where(clock[3].isna(), hour, hour % 12 + 12 * clock[3].isin(["pm", "PM"]))
    return np.minimum(3600 * hour + 60 * minute + second, 86399).astype("m8[s]")


def _days(
    cells: pa.Array, texts: pd.Series, dayfirst: bool | None, place: Callable[[int], str]
) -> Stamps:
    cells = pc.utf8_trim_whitespace(pc.utf8_lower(pc.utf8_normalize(cells, "NFKC")))
    nearly_plain = matches(cells, r"\d\d?\W\d\d?\W\d{4}|\d{6,8}").all()
    for pattern, replacement in (_REWRITES[1], _REWRITES[-1]) if nearly_plain else _REWRITES:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    plain = np.asarray(pc.utf8_trim(cells, "-"))

    def read(spelling: str) -> pd.DatetimeIndex:
        return pd.to_datetime(plain, format=spelling, errors="coerce")

    days = read("%Y-%m-%d").to_numpy("M8[s]")
    if np.isnat(days).any():
        day_first, month_first = (read(f).to_numpy("M8[s]") for f in ("%d-%m-%Y", "%m-%d-%Y"))
        if dayfirst is None:
            dayfirst = _day_comes_first(day_first, month_first, texts, place)
        days = np.fmin(days, day_first if dayfirst else month_first)
    for spelling, end in (("%Y-%m", pd.offsets.MonthEnd(0)), ("%Y", pd.offsets.YearEnd(0))):
        if np.isnat(days).any():
            days = np.fmin(days, (read(spelling) + end).to_numpy("M8[s]"))
    if np.isnat(days).any():
        at = int(np.isnat(days).argmax())
        order = f" with the {'day' if dayfirst else 'month'} first. Write all dates one way"
        order = order if re.match(r"\d\d?-\d+-", plain[at]) else ""
        raise ValueError(f"{place(at)}: {texts[at]!r} is not a date{order}.")
    # 21-03-15 reads as a day in 2015, but rows in order of time give a leading year away.
    if re.fullmatch(r"\d\d\D\d\d\D\d\d", texts[0]) and _in_order(texts) and not _in_order(days):
        raise ValueError(
            f"{place(0)}: dates such as {texts[0]!r} seem to begin with the year. "
            "Save them with four-digit years."
        )
    return days


def _in_order(values: pd.Series | Stamps) -> bool:
    return pd.Index(values).is_monotonic_increasing or pd.Index(values).is_monotonic_decreasing


def _day_comes_first(
    day_first: Stamps, month_first: Stamps, texts: pd.Series, place: Callable[[int], str]
) -> bool:
    only_day = np.isnat(month_first) & ~np.isnat(day_first)
    only_month = np.isnat(day_first) & ~np.isnat(month_first)
    either = (day_first != month_first) & ~np.isnat(day_first)
    if only_day.any() or only_month.any() or not either.any():
        return bool(only_day.any())
    if _is_monthly(day_first) != _is_monthly(month_first):
        return _is_monthly(day_first)
    at = int(either.argmax())
    raise OptionError(
        f"{place(at)}: {texts[at]!r} may have the day or the month first, and no other date tells.",
        *(" Set ", Option("dayfirst", True), " or ", Option("dayfirst", False), "."),
    )


def _is_monthly(days: Stamps) -> bool:
    """Whether dates step by months or quarters into another year, and not by days each January."""
    steps = set(np.diff(np.unique(days).astype("M8[M]")).astype(int))
    return steps in ({1}, {3}) and len(np.unique(days.astype("M8[Y]"))) > 1
