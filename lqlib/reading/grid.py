"""A file's cells, as numbers and texts, before anything is known about their meaning."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from lqlib.errors import Option, OptionError
from lqlib.gaps import as_slice
from lqlib.threads import spread

Positions: TypeAlias = Sequence[int] | NDArray[np.intp]
Rows: TypeAlias = dict[int, list[str]]
TEXT = pa.large_string()
MAX_CELLS = 500 * 10**6
MAX_SPARSE_CELLS = 20 * 10**6
_BLANK = pa.array([""], TEXT)
_NUMERIC = (pa.types.is_floating, pa.types.is_integer, pa.types.is_decimal)


class Grid:
    """Rows by columns of cells. It is filled once, and then only read.

    A cell is the text that ``codes`` points to in ``texts`` or, where its code is 0, the entry of
    ``numbers``, in which NaN is a blank. A text file also has a ``separator``, its own number of
    cells in each row, and the ``decimal`` mark that ``numbers`` were written with.
    """

    def __init__(self, source: str, height: int, width: int, separator: str = "") -> None:
        self.source, self.height, self.width, self.separator = source, height, width, separator
        self.numbers = np.empty((height, width), order="F")
        self.codes = np.zeros((height, width), np.int32, order="F")
        self.widths = np.full(height, width)
        self.decimal: str | None = None
        self._rows: Rows = {}
        self._texts, self._count = [_BLANK], 1

    def put_texts(self, rows: Any, columns: Any, texts: Any, codes: Any = None) -> None:
        """Fill cells with texts, one after the other or as ``codes`` picks them."""
        self.codes[rows, columns] = self._count + (
            np.arange(len(texts)) if codes is None else codes
        )
        self._texts.append(pa.array(texts, TEXT))
        self._count += len(texts)

    @classmethod
    def of_table(cls, source: str, table: pa.Table, others: Rows, separator: str = "") -> Grid:
        """Rows of text, by their numbers, and the table's rows around them."""
        widths = [len(row) for row in others.values()]
        height, width = len(table) + len(others), max([table.num_columns, *widths])
        filled = len(table) * table.num_columns + sum(widths)
        refuse_size(source, height, width, filled, "Is one line far longer than the rest?")
        grid = cls(source, height, width, separator)
        if len(table):
            grid._put_columns(np.delete(np.arange(height), list(others)), table)
        grid.numbers[list(others)] = grid.numbers[:, table.num_columns :] = np.nan
        grid.widths[:], grid.widths[list(others)] = table.num_columns, widths
        for at, row in others.items():
            grid.put_texts(at, slice(len(row)), row)
        return grid

    def _put_columns(self, rows: NDArray[np.intp], table: pa.Table) -> None:
        floats = np.array([kind.id for kind in table.schema.types]) == pa.float64().id
        columns = np.flatnonzero(floats)

        def copy(some: slice) -> None:
            first = 0
            for batch in table.select(columns[some].tolist()).to_batches():
                numbers = batch.to_tensor(null_to_nan=True, row_major=False).to_numpy()
                self.numbers[_cells(rows[first : first + len(batch)], columns[some])] = numbers
                first += len(batch)

        spread(copy, len(columns), 2 * len(rows))
        down = as_slice(rows)
        for at in np.flatnonzero(~floats).tolist():
            if any(is_kind(table[at].type) for is_kind in _NUMERIC):
                self.numbers[down, at] = table[at].to_numpy()
                continue
            cells = table[at].dictionary_encode().combine_chunks()
            texts = cells.dictionary
            if pa.types.is_timestamp(texts.type):
                texts = pc.local_timestamp(texts).cast(pa.timestamp("s"), safe=False)
            codes = cells.indices.cast("int32").fill_null(-1).to_numpy() + 1
            self.put_texts(down, at, pa.concat_arrays([_BLANK, texts.cast(TEXT)]), codes)

    @cached_property
    def texts(self) -> pa.Array:
        return pa.concat_arrays(self._texts)

    def block(self, rows: Positions, columns: Positions) -> pa.Array:
        """The cells of some rows and columns as text, column after column."""
        codes = part(self.codes, rows, columns).ravel(order="F")
        cells = self.texts.take(codes)
        if codes.all():
            return cells
        numbers = part(self.numbers, rows, columns).ravel(order="F")[codes == 0]
        whole = (np.abs(numbers) < 2**53) & (numbers == numbers.round())
        spelled = pc.if_else(
            whole,
            pa.array(np.where(whole, numbers, 0).astype(np.int64)).cast(TEXT),
            pa.array(numbers, from_pandas=True).cast(TEXT).fill_null(""),
        )
        return pc.replace_with_mask(cells, pa.array(codes == 0), spelled)

    def distinct(self, rows: Positions, column: int) -> tuple[NDArray[np.intp], pa.Array]:
        """Which of a column's distinct cells each row holds, and those in order of appearance."""
        keys = part(self.codes, rows, [column])[:, 0]
        if not keys.all():
            keys = np.where(keys, keys, part(self.numbers, rows, [column])[:, 0].view(np.int64))
        kinds, found = pd.factorize(keys)
        examples = np.empty(len(found), np.intp)
        examples[kinds] = rows
        cells = self.block(examples, [column]).dictionary_encode()
        return cells.indices.to_numpy().astype(np.intp)[kinds], cells.dictionary

    def with_text(self, rows: Positions, columns: Positions) -> NDArray[np.intp]:
        """Those of the columns that hold a text in some of the rows."""
        return np.asarray(columns, dtype=np.intp)[part(self.codes, rows, columns).max(axis=0) > 0]

    def filled(self, rows: Positions, columns: Positions) -> NDArray[np.intp]:
        """Those of the rows that are not blank in the columns."""
        codes = part(self.codes, rows, columns)
        numbers = ~np.isnan(part(self.numbers, rows, columns))
        if codes.any():
            lengths = pc.binary_length(pc.utf8_trim_whitespace(self.texts.take(codes.ravel())))
            numbers = np.where(codes, lengths.to_numpy().reshape(codes.shape) > 0, numbers)
        return np.asarray(rows, dtype=np.intp)[numbers.any(axis=1)]

    def row(self, row: int) -> list[str]:
        if row not in self._rows:  # Blocks side by side share their rows of headings.
            self._rows[row] = [*map(label, self.block([row], np.arange(self.width)).to_pylist())]
        return self._rows[row]

    def place(self, row: int, column: int | None = None) -> str:
        place = f"{self.source}, {'line' if self.separator else 'row'} {row + 1}"
        return place if column is None else f"{place}, column {column + 1}"


def part(matrix: NDArray[Any], rows: Positions, columns: Positions) -> NDArray[Any]:
    """Some rows and columns of a matrix, without a copy where they are unbroken runs."""
    return np.asarray(matrix[_cells(rows, columns)])


def _cells(rows: Positions, columns: Positions) -> Any:
    down, across = as_slice(rows), as_slice(columns)
    if isinstance(down, slice) or isinstance(across, slice):
        return down, across
    return np.ix_(down, across)


def refuse_size(
    source: str, rows: int, columns: int, filled: int = MAX_CELLS, *remedy: str | Option
) -> None:
    """Refuse too many cells, and a small file that asks for gigabytes of gaps."""
    if rows * columns > min(MAX_CELLS, max(MAX_SPARSE_CELLS, 200 * filled)):
        raise OptionError(
            f"{source} is too large, with {rows:,} rows by {columns:,} columns. The limit is "
            f"{MAX_CELLS:,} cells, or {MAX_SPARSE_CELLS:,} with nearly all of them empty. "
            "Export fewer assets, dates or fields. ",
            *remedy,
        )


def label(cell: str) -> str:
    """A cell's text with its spaces tidied and its accents in one form."""
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text


def matches(cells: pa.Array, pattern: str) -> NDArray[np.bool_]:
    """Which cells match the pattern from end to end, whatever their case and padding."""
    whole = rf"^[\s\p{{Zs}}]*(?:{pattern})[\s\p{{Zs}}]*$"
    return pc.match_substring_regex(cells, whole, ignore_case=True).to_numpy(zero_copy_only=False)
