"""What a row's date stamp means, and when two stamps name the same period."""

from numbers import Real

import numpy as np
import pandas as pd
from numpy.typing import NDArray

TRADING_DAYS = 252
# A weekend and two holidays: how far a first or last trading day can lie from the month's edge.
SLACK = pd.Timedelta(days=4)
DAYS_A_YEAR_BY_DAYS_A_WEEK = {6: 304, 7: 365}
# Longest typical step between rows, in days, and the period that identifies such a row.
FREQUENCIES = {
    "intraday": (0.8, None),
    "daily": (4.5, "D"),
    "weekly": (20, "D"),
    "monthly": (45, "M"),
    "quarterly": (135, "Q"),
    "yearly": (np.inf, "Y"),
}


def chronological(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Sort rows oldest first; refuse missing and duplicate dates."""
    index = frame.index
    if isinstance(index, pd.MultiIndex):
        raise ValueError(f"{name} needs one row per date, not a MultiIndex: unstack the assets.")
    in_arrow = isinstance(index.dtype, pd.ArrowDtype) and index.dtype.kind == "M"
    if in_arrow or index.inferred_type in ("string", "date", "datetime"):
        try:
            index = _parsed(index)
        except ValueError:
            raise ValueError(
                f"{name} is indexed by text such as {index[0]!r}, whose order in time is unknown. "
                "Convert it with pandas.to_datetime, or read the file with read_prices."
            ) from None
        frame = frame.set_axis(index)
    if index.hasnans:
        raise ValueError(f"{name} has a row with a missing date.")
    _refuse_duplicates(index, name)
    return frame if index.is_monotonic_increasing else frame.sort_index()


def _parsed(index: pd.Index) -> pd.DatetimeIndex:
    """A year or a month in text stands for its last day, since its values are known only then."""
    dates = pd.to_datetime(index.to_numpy(), format="ISO8601").rename(index.name)
    for spelling, end in ((r"\d{4}", pd.offsets.YearEnd), (r"\d{4}\D\d\d?", pd.offsets.MonthEnd)):
        if index.inferred_type == "string" and index.str.strip().str.fullmatch(spelling).all():
            return dates + end(0)
    return dates


def _refuse_duplicates(index: pd.Index, name: str) -> None:
    if not index.is_unique:
        twice = index[index.duplicated()][0]
        raise ValueError(f"{name} has duplicate dates: {twice} appears more than once.")


def as_dates(index: pd.Index) -> pd.DatetimeIndex | None:
    """The dates that an index names, or None. A period, or a month as 202401, is its last day."""
    if isinstance(index, pd.DatetimeIndex):
        return index
    if isinstance(index, pd.PeriodIndex):
        return index.to_timestamp(how="end").normalize()
    if index.dtype.kind == "M" or index.inferred_type in ("date", "datetime"):
        return pd.DatetimeIndex(index.to_numpy())
    if index.dtype.kind in "iu" and len(index):
        for spelling, scale in (("%Y%m", 100), ("%Y%m%d", 10_000)):
            if 1700 * scale < index.min() and index.max() < 2200 * scale:
                dates = pd.to_datetime(index.astype(str), format=spelling, errors="coerce")
                if not dates.hasnans:
                    return dates + pd.offsets.MonthEnd(0) if scale == 100 else dates
    return None


def steps(dates: pd.DatetimeIndex) -> NDArray[np.float64]:
    """The days from each date to the next."""
    ticks = np.diff((dates.tz_localize(None) if dates.tz else dates).asi8)
    return ticks / (np.timedelta64(1, "D") / np.timedelta64(1, dates.unit))


def frequency(dates: pd.DatetimeIndex) -> str:
    """Name the typical step between sorted dates: "daily", "monthly" and so on."""
    if len(dates) < 2:
        return "daily"
    step = np.median(steps(dates))
    return next(name for name, (longest, _) in FREQUENCIES.items() if step <= longest)


def is_dense(dates: pd.DatetimeIndex) -> bool:
    """Whether a month has several rows."""
    return len(dates) > 1 and frequency(dates) in ("intraday", "daily", "weekly")


def opens_months(dates: pd.DatetimeIndex) -> bool:
    """Whether rows are stamped at the start of a month, which vendors mean in two ways."""
    return not is_dense(dates) and bool((dates.day <= 1 + SLACK.days).mean() > 0.5)


def closing_dates(dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
    """The dates, with each month's last trading day moved to the month's last day.

    Nothing trades between the two. Only a table that mostly has last weekdays holds such days.
    """
    ends = dates + pd.offsets.MonthEnd(0)
    days = [side.to_numpy().astype("M8[D]") + 1 for side in (dates, ends)]
    if is_dense(dates) or (np.busday_count(*days) == 0).mean() < 0.75:
        return dates
    return ends.where(ends - dates <= SLACK, dates)


def rows_a_year(index: pd.Index, periods_per_year: float | None = None) -> float:
    """How many rows make a year: ``periods_per_year`` if given, or else what sorted dates show.

    Daily rows count 252, or 365 with weekends. Rows without dates are taken for trading days.
    """
    if periods_per_year is not None:
        number = isinstance(periods_per_year, Real) and not isinstance(periods_per_year, bool)
        if not (number and 0 < periods_per_year < np.inf):
            raise ValueError(
                f"periods_per_year must be a positive number such as 12, not {periods_per_year!r}."
            )
        return periods_per_year
    dates = as_dates(index)
    if dates is None or len(dates) < 2:
        return TRADING_DAYS
    lengths = steps(dates)
    if np.quantile(lengths, 0.25) < 1.5:
        days = dates.normalize().unique()
        by_weekday = np.bincount(days.day_of_week)
        days_a_week = int((by_weekday >= by_weekday.max() / 2).sum())
        return DAYS_A_YEAR_BY_DAYS_A_WEEK.get(days_a_week, TRADING_DAYS) * len(dates) / len(days)
    # A weekend may lengthen a step by two days; a longer step has rows missing.
    rate = 365.25 / lengths[lengths <= 1.25 * np.median(lengths) + 2].mean()
    return round(rate) if abs(rate - round(rate)) < 0.05 * rate else float(rate)


def common_keys(
    left: pd.Index, right: pd.Index, names: tuple[str, str]
) -> tuple[pd.Index, pd.Index, bool]:
    """Keys under which two sorted indexes match, and whether their stamps differ in kind."""
    dates = as_dates(left), as_dates(right)
    dated = [index is not None for index in dates]
    if not any(dated):
        return left, right, False
    if not all(dated):
        raise ValueError(
            f"{names[dated.index(False)]} has no date index, so it has no common dates with "
            f"{names[dated.index(True)]}. Give it dates, or pass plain arrays to match by position."
        )
    left, right = dates
    if min(len(left), len(right)) > 2 and _pace(left) != _pace(right):
        raise ValueError(
            f"{names[0]} is {_pace(left)} but {names[1]} is {_pace(right)}: returns over different "
            "periods cannot be paired. If you picked some rows of one, pick the same of the other."
        )
    period = FREQUENCIES[frequency(left)][1]
    local = left.tz_localize(None), right.tz_localize(None)
    if left.tz is not None and right.tz is not None:
        instants = left.tz_convert("UTC"), right.tz_convert("UTC")
        same_instant = instants[0].isin(instants[1]).sum()
        same_day = local[0].normalize().isin(local[1].normalize()).sum()
        if period is None or (period == "D" and same_instant >= max(same_day, 1)):
            return *instants, False
    if period is None:
        if left.tz != right.tz:
            raise ValueError(f"Only one of {names[0]} and {names[1]} has a time zone.")
        return left, right, False
    left, right = local
    keys = left.to_period(period), right.to_period(period)
    for stamps, own, name in zip(local, keys, names, strict=True):
        refuse_eve_stamps(stamps, name, period)
        _refuse_duplicates(own, name)
    if period != "D":
        _refuse_other_days(left, right, period, names)
    return *keys, left.isin(right).sum() < keys[0].isin(keys[1]).sum()


def _refuse_other_days(
    left: pd.DatetimeIndex, right: pd.DatetimeIndex, period: str, names: tuple[str, str]
) -> None:
    """Refuse months, or longer periods, that close on different days, such as the 15th and 31st."""
    to_end = []
    for dates in left, right:
        periods = dates.to_period(period)
        # A stamp at a period's start may name all of it: ``lagged_copy_check`` judges that.
        named = (dates - periods.start_time).median() <= SLACK
        to_end.append(pd.Timedelta(0) if named else (periods.end_time - dates).median())
    if (apart := abs(to_end[0] - to_end[1])) > SLACK:
        raise ValueError(
            f"{names[0]} and {names[1]} close their periods about {apart.days} days apart, so "
            "their returns cover different spans. Take both on the same days."
        )


def _pace(dates: pd.DatetimeIndex) -> str:
    name = frequency(dates)
    return "fortnightly" if name == "weekly" and np.median(steps(dates)) > 11 else name


def refuse_eve_stamps(stamps: pd.DatetimeIndex, name: str, period: str) -> None:
    """Refuse daily stamps after noon that run from Sunday to Thursday.

    Midnight, shown in a zone further west, lands on the evening before its trading day.
    """
    late = stamps[stamps.hour >= 12].to_numpy().astype("M8[D]")
    on_the_eve = np.is_busday(late, "Sun").any() and not np.is_busday(late, "Fri Sat").any()
    if period == "D" and on_the_eve:
        raise ValueError(
            f"{name} has stamps late on Sundays and none late on Fridays, as midnight looks from "
            "another time zone. Convert them to the exchange's zone, as tz_convert does."
        )


def lagged_copy_check(left: pd.DataFrame, right: pd.DataFrame, names: tuple[str, str]) -> None:
    """Refuse a match under which the two inputs move together one row apart.

    A first-of-month stamp may open its month or close the one before; only the data can tell.
    """
    average = left.mean(axis=1)
    with np.errstate(invalid="ignore", divide="ignore"):
        fit = {
            lag: right.shift(lag).apply(average.corr, min_periods=24).abs().max()
            for lag in (-1, 0, 1)
        }
    if max(fit[-1], fit[1]) > fit[0] + max(0.25, 3 / np.sqrt(len(left))):
        raise ValueError(
            f"{names[0]} and {names[1]} stamp their dates differently and move together one row "
            "apart. A first-of-month stamp or a time zone probably names the neighbouring "
            "period: restamp one of them with the dates on which its periods end."
        )
