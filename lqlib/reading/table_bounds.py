"""Find the dated table in a grid, among titles, blank rows and footnotes."""

import re
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from lqlib.errors import Option, OptionError
from lqlib.gaps import as_slice
from lqlib.inputs import listed
from lqlib.reading.date_search import DateCells
from lqlib.reading.date_spellings import read_dates, time_of_day
from lqlib.reading.grid import Grid, Positions, matches
from lqlib.reading.headings import DATE_WORDS, NAME_WORDS, OTHER_FIELDS, are_fields, find, key
from lqlib.reading.number_spellings import GAP, NUMBER_LIKE
from lqlib.reading.options import ReadOptions
from lqlib.reading.table import Table

_SUMMARY = re.compile(
    r"[^\w\s].*|.*:(\s.*)?|(grand |sub)?(total|sum|mean|average|avg|median|min|max|count|std|"
    r"source|note|copyright|highest|lowest|gesamt|moyenne|mittel).*",
    re.IGNORECASE,
)
_EVENT = r".*\d.*(?:divid|split|capital gain|distribution).*"


def find_tables(grid: Grid, dates: DateCells, options: ReadOptions) -> list[Table]:
    """One table, or several side by side if each has a column of dates."""
    if dates.row is not None:
        _choose_table(grid, [], options.sheet)
        return [_firms_in_rows(grid, dates, dates.row, options)]
    starts = list(dates.columns)
    top = np.arange(min(grid.height, 1000))
    headings = []
    for start in starts:
        first = int(matches(grid.block(top, [start]), dates.pattern).argmax())
        headings.append(key(grid.row(first - 1)[start]) if first else "")
    # Under headings of their own, further dates describe a row: a listing date, say.
    if all(headings) and len({heading.rstrip("0123456789") for heading in headings}) > 1:
        named = [at for at, heading in zip(starts, headings, strict=True) if heading in DATE_WORDS]
        if len(named) == 1:
            columns = np.setdiff1d(np.arange(grid.width), list(set(starts) - set(named)))
            return [_dates_in_rows(grid, dates, named[0], columns, options)]
    edges = zip(starts, [0, *starts[1:]], [*starts[1:], grid.width], strict=True)
    return [_dates_in_rows(grid, dates, at, np.arange(*span), options) for at, *span in edges]


def _dates_in_rows(
    grid: Grid, dates: DateCells, date_column: int, columns: NDArray[np.intp], options: ReadOptions
) -> Table:
    codes, cells = grid.distinct(np.arange(grid.height), date_column)
    dated = matches(cells, dates.pattern)[codes]
    others = columns[columns != date_column]
    rows, undated = np.flatnonzero(dated), grid.filled(np.flatnonzero(~dated), columns)
    # A date that stands apart with no number, such as the day of the download, is a title.
    runs = [run for run in np.split(rows, np.searchsorted(rows, undated)) if len(run)]
    for end in 0, -1:
        while len(runs) > 1 and len(runs[end]) == 1 and _is_title(grid, runs[end][0], others):
            del runs[end]
    rows = np.concatenate(runs)
    above = _header_rows(grid, rows[0], columns)
    header = [grid.row(row) for row in above]
    if above and _is_price_row(grid, above[-1], date_column, others):
        raise _not_a_date(grid, above[-1], date_column)
    repeats = [row for row in undated[undated > rows[0]] if above and grid.row(row) == header[-1]]
    stacked = zip([*above[-1:], *repeats], np.split(rows, rows.searchsorted(repeats)), strict=False)
    tables = [(head, own) for head, own in stacked if len(own)]
    overlap = any(np.isin(codes[own], codes[tables[0][1]]).any() for _, own in tables[1:])
    titles = [_title(grid, head, dated) for head, _ in tables if overlap]
    if (chosen := _choose_table(grid, titles, options.sheet)) is not None:
        rows = tables[chosen][1]
    for row in undated[undated > rows[0]]:
        line = grid.row(row)
        text, is_note = line[date_column], _is_title(grid, row, others)
        if row > rows[-1] and (_SUMMARY.fullmatch(text) or (is_note and not _is_cut_date(text))):
            break
        is_comment = not any(line[column] for column in others) and not _is_cut_date(text)
        if line not in header and not is_comment:
            raise _not_a_date(grid, row, date_column)
    if above:
        width, corner = grid.widths[above[-1]], header[-1][0]
        # R writes no heading over the dates.
        shifted = date_column == 0 and corner and key(corner) not in DATE_WORDS
        if shifted and (grid.widths[rows] == width + 1).all() and len(grid.filled(rows, [width])):
            header[-1], width = ["", *header[-1][:-1]], width + 1
        needed = header[-1]
        if len(others) < 100 and are_fields([needed[at] for at in others]):
            rows = _without_events(grid, rows, others)
            needed = _needed_fields(grid, rows, needed)
            # A number may hold a comma or a space, but no other separator.
            if grid.separator not in ", " and (grid.widths[rows] == width + 1).all():
                others, width = others[others < width], width + 1
        _refuse_ragged(grid, rows, needed, width)
    else:
        usual = int(np.bincount(grid.widths[rows]).argmax())
        _refuse_ragged(grid, rows, ["?"] * usual, usual)
    own = codes[as_slice(rows)]
    used = np.flatnonzero(np.bincount(own))

    def place(at: int) -> str:
        return grid.place(int((codes == used[at]).argmax()), date_column)

    days = np.empty(len(cells), dtype="datetime64[s]")
    days[used] = read_dates(cells.take(used), options.dayfirst, place)
    header_row = above[-1] if above else rows[0]
    table = Table(grid, header, header_row, rows, others, days[own], date_column, options)
    for column in table.headed(["time"]):
        kinds, times = grid.distinct(rows, column)
        timed = table.days.astype("M8[D]") + time_of_day(times)[kinds]
        table = replace(table, days=np.maximum(table.days, timed))
    return table


def _title(grid: Grid, header_row: int, dated: NDArray[np.bool_]) -> str:
    lines = grid.filled(np.arange(max(0, header_row - 3), header_row), np.arange(grid.width))
    return " ".join(grid.row(lines[-1])).strip() if len(lines) and not dated[lines[-1]] else ""


def _choose_table(grid: Grid, titles: list[str], wanted: str | None) -> int | None:
    """Which to read, if tables of the same dates stand below one another under their titles."""
    several = len(set(titles)) > 1 and all(titles[1:])
    if several and (found := find(wanted or "", titles)) and wanted is not None:
        return found[0]
    if several:
        cause = f"{grid.source} holds several tables: {listed(titles)}. Give each its own sheet"
        raise OptionError(cause, " or, for text, set ", Option("sheet", ...), " to its title.")
    if wanted is not None:
        raise ValueError(f"{grid.source} is not a workbook, so it has no sheet {wanted!r}.")
    return None


def _without_events(grid: Grid, rows: NDArray[np.intp], columns: Positions) -> NDArray[np.intp]:
    """Drop the rows that announce a dividend or a split in place of a quote."""
    if not grid.with_text(rows, columns[:1]).size:
        return rows
    kinds, cells = grid.distinct(rows, columns[0])
    events = rows[matches(cells, _EVENT)[kinds]]
    events = np.setdiff1d(events, grid.filled(events, columns[1:]))
    return rows[~np.isin(rows, events)] if 0 < len(events) < len(rows) else rows


def _needed_fields(grid: Grid, rows: NDArray[np.intp], header: list[str]) -> list[str]:
    """Quotes may end before fields such as the volume. One such row alone is a damaged one."""
    widths = grid.widths[as_slice(rows)]
    shortest = widths.min()
    optional = all(key(heading) in ("", *OTHER_FIELDS) for heading in header[shortest:])
    return header[:shortest] if optional and (widths == shortest).sum() > 1 else header


def _firms_in_rows(grid: Grid, dates: DateCells, row: int, options: ReadOptions) -> Table:
    columns, header = dates.columns, grid.row(row)
    rows = grid.filled(np.arange(row + 1, grid.height), range(grid.width))
    # A failed request leaves a row with no name and only marks.
    unnamed = np.setdiff1d(rows, grid.filled(rows, np.setdiff1d(np.arange(grid.width), columns)))
    failed = matches(grid.block(unnamed, columns), GAP).reshape(len(columns), -1).all(axis=0)
    rows = np.setdiff1d(rows, unnamed[failed])
    while len(rows) > 1 and _is_footer(grid, rows[-1], columns):
        rows = rows[:-1]
    if not len(rows):
        raise ValueError(f"{grid.place(row)}: there are dates, but no rows of prices below them.")
    for column in range(columns[0], grid.width):
        inside = column < columns[-1] or _is_cut_date(header[column])
        if inside and column not in columns and len(grid.filled(rows, [column])):
            raise _not_a_date(grid, row, column)
    _refuse_ragged(grid, rows, header, grid.widths[row])
    days = read_dates(
        grid.block([row], columns), options.dayfirst, lambda at: grid.place(row, columns[at])
    )
    return Table(grid, [header], row, rows, columns, days, None, options)


def _not_a_date(grid: Grid, row: int, column: int) -> ValueError:
    return ValueError(
        f"{grid.place(row, column)}: {grid.row(row)[column]!r} is not a date. "
        "It may be mistyped or in a merged cell, or the file may be truncated."
    )


def _is_price_row(grid: Grid, row: int, date_column: int, columns: Positions) -> bool:
    """Whether a would-be header is a row of prices with a faulty date."""
    cells, corner = grid.block([row], columns), grid.row(row)[date_column]
    numbers = matches(cells, NUMBER_LIKE)
    if _is_cut_date(corner):
        return bool(numbers.any())
    decimals = numbers & matches(cells, r".*\d[.,]\d.*")
    return bool(decimals.any()) and key(corner) not in (*DATE_WORDS, *NAME_WORDS)


def _is_footer(grid: Grid, row: int, columns: Positions) -> bool:
    """Whether the last row under a header of dates is a note or a total. TOTAL is a firm."""
    first = grid.row(row)[0]
    if first.rstrip(":") in ("Total", "Average", "Mean", "Sum"):
        return True
    brief = grid.widths[row] <= columns[0] or _SUMMARY.fullmatch(first) is not None
    return brief and not len(grid.filled([row], columns))


def _is_cut_date(text: str) -> bool:
    return re.fullmatch(r"\d[\d\s./:T-]*|\d\S*", text) is not None


def _is_title(grid: Grid, row: int, columns: Positions) -> bool:
    """Whether a row holds words at most, where a row of the table would hold numbers."""
    return not matches(grid.block([row], columns), NUMBER_LIKE).any()


def _header_rows(grid: Grid, first: int, columns: Positions) -> list[int]:
    """The unbroken run of rows above the first date."""
    filled = grid.filled(np.arange(max(0, first - 12), first), columns)
    breaks = np.flatnonzero(np.diff(filled) > 1)
    return [int(row) for row in filled[breaks[-1] + 1 if len(breaks) else 0 :]]


def _refuse_ragged(grid: Grid, rows: NDArray[np.intp], header: list[str], width: int) -> None:
    """A lost or added separator would move prices under other assets' names."""
    named = next((at for at in range(len(header), 0, -1) if header[at - 1]), 0)
    widths = grid.widths[as_slice(rows)]
    overfull = grid.filled(rows[widths > width], range(width, grid.width))
    if len(faulty := np.union1d(rows[widths < named], overfull)):
        raise ValueError(
            f"{grid.place(faulty[0])}: {grid.widths[faulty[0]]} cells where the table has {named}. "
            "A separator is missing, a number holds one, or the file is truncated."
        )
