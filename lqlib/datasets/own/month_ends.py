"""Bring files of any frequency to the days on which a study's monthly prices were observed."""

import numpy as np
import pandas as pd

from lqlib.dates import SLACK, is_dense, opens_months
from lqlib.known import known_at

WEEK = pd.Timedelta(days=6)


def month_end(dates: pd.DatetimeIndex) -> pd.DatetimeIndex:
    return dates + pd.offsets.MonthEnd(0)


def months_closed(days: pd.DatetimeIndex) -> pd.DatetimeIndex:
    """The last day of the month that each observation closes: the 1st closes the month before."""
    return month_end(days - (SLACK + pd.Timedelta(days=1)) if opens_months(days) else days)


def observation_days(dates: pd.DatetimeIndex) -> pd.Series:
    """For each month's last day, the date of its closing row. An unfinished month has none."""
    days = pd.Series(dates, index=months_closed(dates))
    if is_dense(dates):
        days = days[~days.index.duplicated(keep="last")]
        days = days[days.index - days <= WEEK]
        left = np.busday_count(dates[-1].date(), month_end(dates)[-1].date())
        return days[days < dates[-1]] if left > 2 else days
    # Vendors append the day of the download to a monthly series.
    position = days - days.index
    days = days[(position - position.median()).abs() <= WEEK]
    return days[~days.index.duplicated(keep="last")]


def closes_on(levels: pd.DataFrame, days: pd.Series) -> pd.DataFrame:
    """Each column's close on each of ``days``, or in the week before."""
    # Monthly files may stamp one close a few days apart, as on the 1st and the first trading day.
    ahead = pd.Timedelta(0) if is_dense(levels.index) else SLACK
    return known_at(levels, pd.DatetimeIndex(days) + ahead, WEEK + ahead).set_axis(days.index)
