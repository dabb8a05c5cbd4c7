"""A dated table within a grid, and what its columns hold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from lqlib.inputs import Floats, listed
from lqlib.reading.grid import Grid, label, matches
from lqlib.reading.headings import (
    CURRENCIES,
    DATE_WORDS,
    FACTORS,
    RETURNS,
    UNADJUSTED,
    choose_heading,
    key,
)
from lqlib.reading.number_spellings import GAP, NUMBER_LIKE, read_numbers
from lqlib.reading.options import ReadOptions

_CALENDAR_WORDS = {*DATE_WORDS, "year", "quarter", "week", "weekday"}
_COUNTER_WORDS = {"", "unnamed0", "index", "x", "no", "row"}


@dataclass(frozen=True)
class Table:
    """The part of a grid that holds prices.

    ``days`` has a date and time for each of ``rows`` or, where firms are in rows, for each of
    ``columns``. ``header`` holds the cells of the rows above, from the top down.
    """

    grid: Grid
    header: list[list[str]]
    header_row: int
    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    days: NDArray[np.datetime64]
    date_column: int | None
    options: ReadOptions

    @property
    def place(self) -> str:
        return self.grid.place(self.header_row)

    @cached_property
    def headings(self) -> list[str]:
        """The lowest header row that heads the dates or, failing that, the lowest of all."""
        at = self.date_column
        dated = [row for row in self.header if at is not None and key(row[at]) in DATE_WORDS]
        return (dated or self.header or [[""] * self.grid.width])[-1]

    def share(self, column: int, pattern: str) -> float:
        """The share of a column's cells that match a pattern."""
        codes, cells = self.grid.distinct(self.rows, column)
        return float(matches(cells, pattern)[codes].mean())

    def names(self, column: int) -> tuple[NDArray[np.intp], list[str]]:
        """Which name each row has in a column, and the names."""
        codes, cells = self.grid.distinct(self.rows, column)
        tidy, names = pd.factorize(np.array([*map(label, cells.to_pylist())], dtype=object))
        return tidy[codes], list(names)

    def numbers(self, columns: Sequence[int]) -> Floats:
        return read_numbers(self.grid, self.rows, columns, self.options)

    def price_field(self, fields: Sequence[str]) -> str:
        stated = (field for word in RETURNS for field in fields if key(field) == word)
        returns = next(stated, None) if self.options.returns else None
        return choose_heading(fields, self.options.column or returns, self.place)

    def quotes(self, column: int, assets: NDArray[np.intp], names: list[str]) -> Floats:
        """A column of prices, adjusted by the factor beside it unless the field was asked for."""
        for at in self.headed(CURRENCIES):
            self._refuse_mixed_currencies(at, assets, names)
        prices = self.numbers([column])
        if self.options.column is None and key(self.headings[column]) in UNADJUSTED:
            # A minus marks the midpoint of bid and ask, and a zero the lack of both.
            prices = np.where(prices == 0, np.nan, np.abs(prices))
            for at in self.headed(FACTORS)[:1]:
                factors = self.numbers([at])
                prices /= np.where(factors > 0, factors, np.nan)
        return prices

    def _refuse_mixed_currencies(self, at: int, assets: NDArray[np.intp], names: list[str]) -> None:
        codes, currencies = self.names(at)
        stated = pd.DataFrame({"asset": assets, "code": codes}, self.rows)
        firsts = stated[~matches(pa.array(currencies), GAP)[codes]].drop_duplicates()
        for row, asset in firsts["asset"][firsts["asset"].duplicated()].items():
            own = [currencies[code] for code in firsts["code"][firsts["asset"] == asset]]
            raise ValueError(
                f"{self.grid.place(row, at)}: {names[asset]!r} is quoted in several currencies: "
                f"{listed(own)}. Convert its prices to one."
            )

    def headed(self, words: Sequence[str]) -> list[int]:
        """The columns under any of these headings."""
        return [at for at in self.columns.tolist() if key(self.headings[at]) in words]

    def word_columns(self) -> list[int]:
        """Those with text and no number, such as names, currencies or notes."""
        sample = self.rows[:: len(self.rows) // 20 + 1]
        columns = self.grid.with_text(self.rows, self.columns)
        numbers = matches(self.grid.block(sample, columns), NUMBER_LIKE).reshape(-1, len(sample))
        words = []
        for column in columns[~numbers.any(axis=1)].tolist():
            cells = self.grid.distinct(self.rows, column)[1]
            if not matches(cells, NUMBER_LIKE).any() and not matches(cells, GAP).all():
                words.append(column)
        return words

    def value_columns(self, labels: Iterable[int]) -> list[int]:
        """The columns that remain without ``labels``, spacers, row numbers and calendar parts."""
        labels = set(labels)
        return [at for at in self.columns.tolist() if at not in labels and not self._is_filler(at)]

    def _is_filler(self, column: int) -> bool:
        heading = self.headings[column]
        if heading == "#ERROR":
            return True
        if heading in ("DATA", "DAY", "TIME"):  # These are tickers too.
            return self.share(column, r"\d+:.*") == 1
        if key(heading) in _CALENDAR_WORDS:
            return self.share(column, r"[\d:]+(?: ?[ap]m)?") == 1
        if key(heading) in _COUNTER_WORDS and column < (self.date_column or 0):
            return self.share(column, r"\d*") == 1
        if heading:
            return False
        below = (
            self.header[-2:] if self.header and not any(self.header[-1][1:]) else self.header[-1:]
        )
        return not any(row[column] for row in below) and self.share(column, "") == 1
