"""Choose the assets of a wide table from its rows of headings."""

import re
from itertools import accumulate

import numpy as np
import pandas as pd

from lqlib.errors import OptionError
from lqlib.inputs import Floats, listed
from lqlib.reading import headings
from lqlib.reading.headings import DATE_WORDS, NAME_WORDS, NOTE_WORDS, key
from lqlib.reading.number_spellings import GAP
from lqlib.reading.pivot import dated_frame
from lqlib.reading.table import Table

MOST_FIELDS = 10


def read_wide(table: Table, words: list[int], stem: str, among_others: bool) -> pd.DataFrame:
    """Dates by assets, from a table with a column for each asset or for each of its fields."""
    options = table.options
    # A column whose words begin with digits may be prices in a spelling that is not understood.
    notes = [at for at in words if table.share(at, r"\W*\d.*") <= 0.5]
    if options.missing:
        marked = "|".join([GAP, *map(re.escape, options.missing)])
        notes = [at for at in notes if table.share(at, marked) < 1]
    columns = table.value_columns(notes) or notes[:1]
    if not columns:
        raise ValueError(f"{table.place}: there are dates, but no column of prices.")
    assets, fields = _assets_and_fields(table, columns, stem, among_others)
    if options.column is not None:
        any_fields = any(fields)
        offered = fields if any_fields else assets
        wanted = table.price_field(list(filter(None, offered)))
        kept = [at for at, own in enumerate(offered) if own == wanted or (any_fields and not own)]
    elif any(fields):
        kept = headings.best_fields(assets, fields, table.place)
    else:
        kept = list(range(len(columns)))
        # Words alone under a heading that could name an asset may be its only cells.
        doubtful = [at for at in notes if key(table.headings[at]) not in ("", "error", *NOTE_WORDS)]
        for column in doubtful:
            table.numbers([column])
    columns, assets = [columns[at] for at in kept], [assets[at] for at in kept]
    if "" in assets:
        raise ValueError(
            f"{table.grid.place(table.header_row, columns[assets.index('')])}: the column has no "
            "heading. Name it; or, if the numbers have decimal commas, separate them by semicolons."
        )
    if len(columns) == 1 and (any(fields) or options.column is None):
        values = table.quotes(columns[0], np.zeros(len(table.rows), np.intp), assets)
    else:
        values = table.numbers(columns)
    if not any(fields) and is_one_quote(values):
        cause = f"the columns {listed(assets)} move like one stock's open, high, low and close."
        raise OptionError(f"{table.place}: {cause}", *headings.CHOOSE_COLUMN)
    return dated_frame(
        table.days,
        assets,
        values,
        options,
        lambda d, a: table.grid.place(table.rows[d], columns[a]),
    )


def _assets_and_fields(
    table: Table, columns: list[int], stem: str, among_others: bool
) -> tuple[list[str], list[str]]:
    """Each column's asset and field. The fields are empty where headings name assets alone."""
    count, date_column, wanted = len(columns), table.date_column or 0, table.options.column
    rows = [(row[date_column], [row[at] for at in columns]) for row in table.header]
    if not rows:
        return [stem if count == 1 else ""] * count, [""] * count
    merged = [(corner, _across_merged(cells)) for corner, cells in rows]

    def holds_fields(cells: list[str]) -> bool:
        repeated = wanted is not None and len(headings.find(wanted, cells)) > 1
        return all(cells) and (repeated or headings.are_fields(cells))

    if field_rows := [cells for _, cells in merged[:-1] + rows[-1:] if holds_fields(cells)]:
        rows, fields = merged, field_rows[-1]
        one_stock = len(set(fields)) == count
        over = rows[: [cells for _, cells in rows].index(fields)]
        for corner, cells in sorted(rows, key=lambda row: key(row[0]) not in NAME_WORDS):
            if cells in field_rows:
                continue
            names = [corner] * count if among_others and not any(cells) else cells
            titled = (corner, cells) in over and (among_others or not corner)
            vouched = titled or key(corner) in NAME_WORDS or not one_stock
            apart = len(set(zip(names, fields, strict=True))) == count
            if vouched and all(names) and apart and (len(set(names)) == 1 or not one_stock):
                return names, fields
        return [stem] * count, fields

    def merit(row: tuple[str, list[str]]) -> tuple[int, bool, bool]:
        corner, cells = key(row[0]), row[1]
        return len(set(cells) - {""}), corner in DATE_WORDS, corner == "name"

    names = max(reversed(rows), key=merit)[1]
    if pairs := headings.split_fields(names):
        return [asset for asset, _ in pairs], [field for _, field in pairs]
    return names, [""] * count


def _across_merged(cells: list[str]) -> list[str]:
    """A heading over merged cells stands in the first of them."""
    filled = accumulate(cells, lambda last, cell: cell or last, initial="")
    return list(filled)[1:]


def is_one_quote(values: Floats) -> bool:
    """Whether a high and a low lie close around two columns that keep crossing or have a volume."""
    if values.shape[1] > MOST_FIELDS:
        return False
    quotes = values[~np.isnan(values).any(axis=1)][-250:]
    if len(quotes) < 5:
        return False
    whole, levels = (quotes % 1 == 0).all(axis=0), quotes.mean(axis=0)
    order = np.argsort(levels)
    # Neighbours on file, which an adjusted close does not part, or else neighbours in size.
    for columns in (np.arange(len(order)), order):
        for first in range(len(order) - 3):
            four = order[np.isin(order, columns[first : first + 4])]
            low, one, other, high = quotes.T[four]
            bounded = (low <= np.minimum(one, other)) & (high >= np.maximum(one, other))
            tight = np.median(high - low) < 0.1 * np.median(high)
            crossing = len(quotes) >= 15 and np.diff(one > other).mean() > 0.3
            volume = not whole[four].all() and (whole & (levels > 10 * levels[four[-1]])).any()
            if tight and bounded.mean() > 0.95 and (crossing or volume):
                return True
    return False
