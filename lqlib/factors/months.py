"""Tables of any dates on the months of a table of stocks: when each value became known."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.dates import as_dates
from lqlib.inputs import Data, Floats, as_dated_frame, from_other_libraries
from lqlib.known import comparable_stamps, known_at

MONTHS_IN_YEAR = 12


def month_numbers(frame: pd.DataFrame, name: str) -> pd.Index:
    """Each row's month, counted so that Januaries are multiples of 12."""
    index = frame.index
    if (dates := as_dates(index)) is not None:
        months = _count_months(dates.tz_localize(None))
        if not months.is_unique:
            raise ValueError(
                f"{name} has several rows in the month of {index[months.duplicated()][0]}. "
                "Keep one row a month, for instance with .resample('ME').last()."
            )
        return months
    if index.dtype.kind != "i" or (
        name == "prices" and not index.equals(pd.RangeIndex(len(index)))
    ):
        raise ValueError(f"{name} needs a date index, but its first row is {index[0]!r}.")
    return index


def _count_months(dates: pd.Index) -> pd.Index:
    return pd.Index(dates.to_numpy().astype("M8[M]").view(np.int64) + 1970 * MONTHS_IN_YEAR)


def when_known(table: pd.DataFrame, closes: pd.Index, name: str) -> pd.DataFrame:
    """The table with one row for each month at whose close some of its values were first known."""
    if table.index.dtype == closes.dtype and (closes.get_indexer(table.index) >= 0).all():
        return table.set_axis(month_numbers(table, name))
    months, closes = comparable_stamps(table.index, closes, name)
    if isinstance(months, pd.DatetimeIndex) and isinstance(closes, pd.DatetimeIndex):
        days, months = months.day, _count_months(months)
        # A month with no close of its own takes the day of the next one.
        close = closes[_count_months(closes).searchsorted(months).clip(max=len(closes) - 1)]
        months += (days > close.day) & ~close.is_month_end
    table = table.set_axis(months)
    return table if months.is_unique else known_at(table, months.unique(), 0)


def by_stock(data: Data, stocks: pd.DataFrame, name: str, of: str) -> pd.DataFrame:
    """A ``when_known`` table with the columns of ``stocks``, which messages call ``of``."""
    data, labelled = from_other_libraries(data)
    if not (labelled and isinstance(data, pd.DataFrame)):
        if np.shape(data) != stocks.shape:
            raise ValueError(f"{name} must be a DataFrame of dates by stocks, or shaped as {of}.")
        data = pd.DataFrame(np.asarray(data), index=stocks.index, columns=stocks.columns)
    table, own = as_dated_frame(data, name), month_numbers(stocks, of)
    if table.columns.intersection(stocks.columns).empty:
        raise ValueError(f"{name} and {of} have no stock in common.")
    table = when_known(table.reindex(columns=stocks.columns), stocks.index, name)
    if table.index[0] > own[-1] or table.index[-1] <= own[0] - MONTHS_IN_YEAR:
        raise ValueError(f"{name} and {of} have no common dates.")
    return table


class Characteristic:
    """A ``by_stock`` table, and for how long its values last.

    A firm's value lasts until its next one, and at most for a year. But where values are renewed
    every month a gap means that the firm has none, as when a user masks the smallest firms.
    """

    def __init__(self, table: pd.DataFrame) -> None:
        present = ~np.isnan(table.to_numpy())
        firms = present.sum(axis=1, dtype=np.int32)
        renewed = (present[1:] & present[:-1]).sum(axis=1, dtype=np.int32)
        renewed *= np.diff(table.index) == 1
        # Sums up to each row, so that no later row changes how an earlier one is read.
        monthly = 3 * renewed.cumsum() > np.maximum.accumulate(firms)[:-1].cumsum()
        self.table, self._news = table, table.index[firms > 0]
        self._lives = np.where(np.append(False, monthly), 0, MONTHS_IN_YEAR - 1)

    def _life(self, months: pd.Index) -> NDArray[np.intp]:
        return self._lives[self.table.index.searchsorted(months, "right") - 1]

    def latest_news(self, months: pd.Index) -> NDArray[np.intp]:
        """At each month's close, a count of the rows with values so far; 0 if all have expired."""
        count = self._news.searchsorted(months, "right")
        return count * (count > self._news.searchsorted(months - self._life(months)))

    def at(self, months: pd.Index) -> Floats:
        """Months by stocks: the values known at each month's close."""
        return known_at(self.table, months, pd.Index(self._life(months))).to_numpy()


def by_name(tables: Mapping[str, Data], stocks: pd.DataFrame, of: str) -> list[Characteristic]:
    if not isinstance(tables, Mapping) or not tables:
        raise ValueError("characteristics must map names to tables, such as {'Size': caps}.")
    return [Characteristic(by_stock(data, stocks, str(name), of)) for name, data in tables.items()]
