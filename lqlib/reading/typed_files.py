"""Read workbooks and Parquet files, whose numbers stay numbers."""

import ast
import io
import re
import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from lqlib.inputs import listed
from lqlib.reading.grid import MAX_SPARSE_CELLS, Grid, refuse_size
from lqlib.reading.opening import refuse_bytes


def sheet_grids(source: str, data: bytes, wanted: str | None) -> dict[str, Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        sparse = _has_stray_cells(source, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        if wanted is not None and wanted not in book.sheet_names:
            raise ValueError(f"{source} has no sheet {wanted!r}, only {listed(book.sheet_names)}.")
        grids = {}
        for name in book.sheet_names if wanted is None else [wanted]:
            place = f"{source}, sheet {name!r}"
            if sparse:
                rows = _streamed_rows(place, data, name)
            else:
                sheet = book.get_sheet_by_name(name, load_merged_cells=False)
                rows = sheet.to_python(skip_empty_area=False)
            if rows:
                grids[name] = _sheet_grid(place, rows)
    except (CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(f"{source} is damaged, truncated or not a workbook: {error}.") from None
    return grids


def _has_stray_cells(source: str, data: bytes) -> bool:
    """Whether a sheet spans far more cells than it holds. Calamine would allocate them all."""
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return False
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        refuse_bytes(source, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            with archive.open(member) as xml:
                span = re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', xml.read(4096))
            if span:
                width = sum((letter - 64) * 26**at for at, letter in enumerate(span[1][::-1]))
                if width * int(span[2]) > max(MAX_SPARSE_CELLS // 20, member.file_size):
                    return True
    return False


def _streamed_rows(place: str, data: bytes, name: str) -> list[list[Any]]:
    from openpyxl import load_workbook

    sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True)[name]
    if not hasattr(sheet, "reset_dimensions"):  # A chart has no cells.
        return []
    sheet.reset_dimensions()
    cells = {
        (down, across): value
        for down, row in enumerate(sheet.values)
        for across, value in enumerate(row)
        if value is not None and str(value).strip()
    }
    height, width = np.max([(-1, -1), *cells], axis=0) + 1
    refuse_size(place, height, width, len(cells), "Delete the cells far from the table.")
    return [[cells.get((down, across), "") for across in range(width)] for down in range(height)]


def _sheet_grid(source: str, rows: Sequence[Sequence[Any]]) -> Grid:
    refuse_size(source, len(rows), len(rows[0]))
    grid = Grid(source, len(rows), len(rows[0]))
    cells = np.array(rows, dtype=object)
    kinds = np.asarray(np.frompyfunc(type, 1, 1)(cells))
    numeric = (kinds == float) | (kinds == int)  # noqa: E721
    grid.numbers[numeric] = cells[numeric]
    down, across = np.nonzero(~numeric)
    grid.put_texts(
        down, across, [str(c).upper() if isinstance(c, bool) else str(c) for c in cells[~numeric]]
    )
    return grid


def parquet_grid(source: str, data: bytes) -> Grid:
    from pyarrow import parquet

    try:
        file = parquet.ParquetFile(pa.BufferReader(data))
        refuse_size(source, file.metadata.num_rows, file.metadata.num_columns)
        return _table_grid(source, file.read())
    except (pa.ArrowException, OSError) as error:
        raise ValueError(f"{source} is truncated, or not a flat Parquet table: {error}") from None


def _table_grid(source: str, table: pa.Table) -> Grid:
    if not len(table):
        raise ValueError(f"{source} is empty.")
    # Pandas stores a frame's index last, and several rows of headings as the text of a tuple.
    saved = table.schema.pandas_metadata or {}
    for at, column in enumerate(saved.get("columns", [])):
        if period := re.fullmatch(r"period\[(.*)\]", str(column["numpy_type"])):
            periods = pd.PeriodIndex.from_ordinals(
                table[at].cast(pa.int64()).to_numpy(), freq=period[1]
            )
            table = table.set_column(at, table.field(at).name, pa.array(periods.end_time.date))
    index = [name for name in saved.get("index_columns", []) if name in table.column_names]
    names = [name for name in table.column_names if name not in index]
    levels = max(1, len(saved.get("column_indexes", [])))
    headings = [ast.literal_eval(name) if levels > 1 else [name] for name in names]
    for name in reversed(index):
        unnamed = name.startswith("__index_level_")
        if not (unnamed and pa.types.is_integer(table[name].type)):
            names.insert(0, name)
            headings.insert(0, ["" if unnamed else name] + [""] * (levels - 1))
    header = {at: [str(heading[at]) for heading in headings] for at in range(levels)}
    return Grid.of_table(source, table.select(names) if index else table, header)
