"""Turn a wide, long or firms-in-rows table into dates by assets."""

import unicodedata

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.errors import Option, OptionError
from lqlib.reading import headings
from lqlib.reading.grid import Positions
from lqlib.reading.headings import NAME_WORDS, key
from lqlib.reading.number_spellings import GAP, NUMBER_LIKE, read_numbers
from lqlib.reading.pivot import dated_frame, scatter
from lqlib.reading.table import Table
from lqlib.reading.wide_tables import read_wide

_DECIMAL = r"\W*[\d.,]*\d[.,]\d*[1-9]\d*(?:e.*|\W*)"


def arrange(table: Table, stem: str, among_others: bool) -> pd.DataFrame:
    """Dates by assets, oldest first. ``stem`` names a stock that the table leaves unnamed."""
    if table.date_column is None:
        return _firms_in_rows(table)
    words = table.word_columns()
    name_column = _name_column(table, words)
    if name_column is not None:
        return _long(table, name_column, words)
    return read_wide(table, words, stem, among_others)


def firm_names(table: Table, assets: pd.Index) -> dict[str, str]:
    """Each asset's latest name, if a column of names stands beside that of its code."""
    columns = range(len(table.headings))
    titled = [at for at in columns if key(table.headings[at]) in headings.TITLES]
    for column in _named_by_heading(table, columns) if titled else ():
        (rows, codes), (named, names) = table.names(column), table.names(titled[0])
        if assets.isin(codes).all() and column != titled[0]:
            given = pd.Series([name or None for name in names]).take(named)
            return dict(zip(codes, given.groupby(rows).last().fillna(""), strict=True))
    return {}


def _named_by_heading(table: Table, columns: Positions) -> list[int]:
    """The columns whose headings promise assets' names, best first."""
    header = table.headings
    if table.options.names is not None:
        return [header.index(headings.choose_heading(header, table.options.names, table.place))]
    known = [int(column) for column in columns if key(header[column]) in NAME_WORDS]
    return sorted(known, key=lambda column: NAME_WORDS.index(key(header[column])))


def _name_column(table: Table, words: list[int]) -> int | None:
    """The column that names each row's asset, if the table is long."""
    promised = _named_by_heading(table, table.columns)
    if table.options.names is not None or (len(promised) == 1 and promised[0] in words):
        return promised[0]
    dates_repeat = len(pd.unique(table.days.view(np.int64))) <= 0.9 * len(table.days)
    if not promised and not dates_repeat:
        return None
    rest = [table.headings[at] for at in table.columns if at not in promised + words]
    codes_expected = dates_repeat or headings.are_fields(rest)

    def holds_names(column: int) -> bool:
        # ID and RIC are also tickers, so numbers under them need more than the heading.
        vouched = codes_expected or key(table.headings[column]) in ("permno", "ticker", "symbol")
        return column in words or (vouched and not table.share(column, _DECIMAL))

    candidates = list(filter(holds_names, promised))
    if len(candidates) > 1:
        # Neither one value for all rows nor a value for each tells assets apart.
        telling = [at for at in candidates if 1 < len(table.names(at)[1]) < len(table.rows)]
        candidates = telling or [at for at in candidates if at in words] or candidates
    if candidates:
        return candidates[0]
    if not dates_repeat or len(table.columns) > 100:
        return None
    texts = _text_columns(table, table.value_columns([]))
    return max(texts, key=lambda column: len(table.names(column)[1]), default=None)


def _text_columns(table: Table, columns: Positions) -> list[int]:
    """Those with some words and few decimals. Some names look like numbers, as 0005 does."""
    worded = [int(at) for at in columns if table.share(at, f"{NUMBER_LIKE}|{GAP}") < 0.9]
    return [at for at in worded if table.share(at, _DECIMAL) < 0.5]


def _long(table: Table, name_column: int, words: list[int]) -> pd.DataFrame:
    header, grid = table.headings, table.grid
    columns = [int(at) for at in table.columns if at != name_column]
    if table.options.column is None:
        columns = table.value_columns([name_column, *words, *table.headed(NAME_WORDS)]) or columns
    if not columns or (len(columns) > 1 and not table.header):
        raise ValueError(f"{table.place}: dates and names need one column of prices, or headings.")
    fields = [header[at] for at in columns]
    column = columns[fields.index(table.price_field(fields))]
    assets, names = _assets(table, name_column)
    values = table.quotes(column, assets, names)[:, 0]
    _refuse_respelled(table, assets, names, name_column)
    return scatter(
        table.days,
        assets,
        names,
        values,
        table.options,
        lambda at: grid.place(table.rows[at], column),
    )


def _assets(table: Table, column: int) -> tuple[NDArray[np.intp], list[str]]:
    assets, names = table.names(column)
    if "" in names:
        row = table.rows[(assets == names.index("")).argmax()]
        raise OptionError(
            f"{table.grid.place(row, column)}: the asset has no name. Fill it in, or set ",
            Option("names", ...),
            " to the heading of another column that names the assets.",
        )
    return assets, names


def _refuse_respelled(
    table: Table, assets: NDArray[np.intp], names: list[str], column: int
) -> None:
    """BA and BA. are two firms if they share a date; if not, one was probably mistyped."""
    seen: dict[str, int] = {}
    for asset, name in enumerate(names):
        twin = seen.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), asset)
        if (
            twin != asset
            and not np.isin(table.days[assets == asset], table.days[assets == twin]).any()
        ):
            raise ValueError(
                f"{table.grid.place(table.rows[(assets == asset).argmax()], column)}: {name!r} and "
                f"{names[twin]!r} seem to be one asset. Spell it one way, or name them apart."
            )


def _firms_in_rows(table: Table) -> pd.DataFrame:
    grid = table.grid
    labels = np.setdiff1d(np.arange(grid.width), table.columns)
    candidates = _named_by_heading(table, labels)
    if table.options.names is None:
        candidates += _text_columns(table, labels)
        candidates = candidates or list(labels[labels < table.columns[0]])[-1:]
    if not candidates:
        raise ValueError(f"{table.place}: the dates run across, but no column names the assets.")
    column = max(candidates, key=lambda at: len(set(table.names(at)[1]) - {""}))
    assets, names = _assets(table, column)
    # Rows may be fields: under a label of their own if names repeat, or else in place of names.
    others = [table.names(at) for at in labels[labels != column] if len(names) < len(assets)]
    fielded = [(kinds, own) for kinds, own in others if len(own) > 1 and headings.are_fields(own)]
    kinds, fields = fielded[0] if fielded else (assets, names)
    kept = np.arange(len(assets))
    if table.options.column is not None or headings.are_fields(fields):
        kept = kept[kinds == fields.index(table.price_field(fields))]
    rows = table.rows[kept]
    return dated_frame(
        table.days,
        [names[at] for at in assets[kept]],
        read_numbers(grid, rows, table.columns, table.options).T,
        table.options,
        lambda day, asset: grid.place(rows[asset], table.columns[day]),
    )
