"""Read prices from a vendor's export."""

import os
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePath
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from lqlib.errors import Option, OptionError
from lqlib.inputs import listed
from lqlib.reading.date_search import find_dates
from lqlib.reading.delimited_text import text_grid
from lqlib.reading.grid import Grid, label
from lqlib.reading.layouts import arrange, firm_names
from lqlib.reading.opening import PARQUET, WORKBOOKS, contents, plain_name
from lqlib.reading.options import ReadOptions
from lqlib.reading.pivot import scatter
from lqlib.reading.table_bounds import find_tables
from lqlib.reading.total_returns import NO_RETURN, holders_levels, payout_tables, with_delistings
from lqlib.reading.typed_files import parquet_grid, sheet_grids

# Where a table stands on file, and its "price" and any payouts, each as dates by assets.
Part = tuple[str, dict[str, pd.DataFrame]]
_warn = partial(warnings.warn, stacklevel=3)


def read_prices(
    path: str | os.PathLike[str],
    *,
    returns: Literal["percent", "decimal"] | None = None,
    column: str | None = None,
    names: str | None = None,
    sheet: str | None = None,
    dayfirst: bool | None = None,
    decimal: Literal[".", ","] | None = None,
    missing: str | Sequence[str] = (),
    duplicates: Literal["first", "last"] | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Read a file or a folder of prices as dates by assets.

    The table may be wide (a column for each asset), long (date, ticker, price) or have firms in
    rows. An option is needed only where the file leaves something open, and the error then names
    it. Values are not cleaned: zero and negative numbers come back as they stand, except that a
    CRSP or Compustat price is adjusted for splits and dividends by the columns beside it.

    Parameters
    ----------
    path : str or path
        Delimited text (also .gz, .bz2, .xz, .zst or .zip), an Excel workbook, a Parquet file, or
        a folder of these. Files of one stock each give their names to the assets, and a file
        without dates is passed over with a warning.
    returns : {"percent", "decimal"}, optional
        Say that the file holds returns, which come back in this unit. Percent signs are dropped,
        and of several fields the return is read, with CRSP's delisting return if there is one.
    column : str, optional
        The heading of the field to read; by default the adjusted close, or else the close.
        In a table with a column for each asset, the one asset to read.
    names : str, optional
        The heading of the column that names the assets, in a long or firms-in-rows table.
    sheet : str, optional
        The sheet to read, if several have dates; or the title of one table in a text file.
    dayfirst : bool, optional
        Whether 01/02/2024 is in February, if no date in the file tells.
    decimal : {".", ","}, optional
        The decimal mark, if no number in the file tells.
    missing : list of str, optional
        Further texts that mark a gap.
    duplicates : {"first", "last"}, optional
        Which of two different prices of one asset on one date to keep, by their times or else
        by their order on file.
    encoding : str
        The encoding of a text file.

    Returns
    -------
    DataFrame
        Floats, with one row for each calendar day on file, oldest first. NaN marks a gap.

    Raises
    ------
    ValueError
        If the file is ambiguous, damaged, or larger than 4 GB or 500 million cells.
    """
    given = column, names, sheet, dayfirst, decimal, missing, duplicates, encoding, returns
    return read_with(Path(path).expanduser(), ReadOptions(*given))[0]


def read_with(
    path: Path, options: ReadOptions, say: Callable[[str], None] = _warn
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The values, and the firms' names by their codes if the file has both."""
    titles: dict[str, str] = {}
    if options.returns == "decimal":
        options = replace(options, missing=(*options.missing, *NO_RETURN))
    files = {name: _read_file(name, data, options, titles) for name, data in contents(path)}
    if not files:
        raise ValueError(f"{path} holds no text, Excel or Parquet file.")
    if not any(files.values()):
        raise ValueError(
            f"{path} has no rows of prices: no column or row of dates was found. Dates may be "
            "written as 2024-01-31, 31/01/2024, 31 Jan 2024, 20240131 or 2024-01, among others."
        )
    if undated := [name.name for name, own in files.items() if not own]:
        say(f"Files of {path} that have no dates, and were passed over: {listed(undated, 100)}.")
    counts = [len({a for _, part in own for a in part["price"]}) for own in files.values()]
    by_file = (len(files) > 1 or path.is_dir()) and max(counts) == 1
    found: dict[str, list[tuple[str, pd.DataFrame]]] = {}
    for name, own in files.items():
        for place, part in own:
            for kind, frame in part.items():
                named = frame.set_axis([_stem(name)], axis=1) if by_file else frame
                found.setdefault(kind, []).append((place, named))
    payouts = {kind: _combine(parts, options) for kind, parts in found.items()}
    prices = payouts.pop("price")
    if all(np.isnan(column).all() for column in prices.to_numpy().T):
        raise ValueError(f"{path} has dates but no prices: every value is missing.")
    if payouts and options.returns:
        whole = 100 if options.returns == "percent" else 1
        prices = with_delistings(prices, payouts["delisting"], whole)
    elif payouts:  # They are compounded last, to run on from one year's file into the next.
        paying = list({asset for frame in payouts.values() for asset in frame})
        prices[paying] = holders_levels(prices[paying], payouts, str(path))
    return prices, titles


def _stem(name: PurePath) -> str:
    return label(plain_name(name).stem)


def _grids(name: PurePath, data: bytes, options: ReadOptions) -> dict[str, Grid]:
    """The grids of one file by sheet name; only a workbook has more than one."""
    suffix = plain_name(name).suffix.lower()
    if suffix in WORKBOOKS:
        return sheet_grids(str(name), data, options.sheet)
    if suffix in PARQUET:
        return {"": parquet_grid(str(name), data)}
    return {"": text_grid(str(name), data, options)}


def _read_file(
    name: PurePath, data: bytes, options: ReadOptions, titles: dict[str, str]
) -> list[Part]:
    """The file's tables, of which it has none if it has no dates. Firms' names go to ``titles``."""
    sheets = _grids(name, data, options)
    for grid in sheets.values() if options.returns == "percent" else ():
        grid.texts = pc.replace_substring_regex(grid.texts, r"^(\W*[\d.,]+)\p{Zs}?%", r"\1")
    dated = {sheet: dates for sheet, grid in sheets.items() if (dates := find_dates(grid))}
    if len(dated) > 1:
        cause = f"{name} has dates on several sheets: {listed(list(dated))}."
        raise OptionError(cause, " Set ", Option("sheet", ...), " to one of them.")
    parts = []
    for sheet, dates in dated.items():
        within = replace(options, sheet=None) if sheet else options
        tables = find_tables(sheets[sheet], dates, within)
        read = partial(arrange, stem=_stem(name), among_others=len(tables) > 1)
        for table in tables:
            prices = read(table)
            titles |= firm_names(table, prices.columns)
            payouts = {kind: read(own) for kind, own in payout_tables(table, prices).items()}
            place = table.grid.place(table.header_row, table.date_column)
            parts.append((place, {"price": prices, **payouts}))
    return parts


def _combine(parts: list[tuple[str, pd.DataFrame]], options: ReadOptions) -> pd.DataFrame:
    """Join frames that may share dates, assets or both."""
    places, frames = zip(*parts, strict=True)
    if len(frames) == 1:
        return frames[0]
    names = pd.Index([name for frame in frames for name in frame.columns]).unique()
    ends = np.cumsum([frame.size for frame in frames])
    return scatter(
        np.concatenate([np.tile(f.index.values.astype("M8[s]"), f.shape[1]) for f in frames]),
        np.concatenate([np.repeat(names.get_indexer(f.columns), len(f)) for f in frames]),
        list(names),
        np.concatenate([frame.to_numpy().ravel(order="F") for frame in frames]),
        options,
        lambda at: places[np.searchsorted(ends, at, side="right")],
    )
