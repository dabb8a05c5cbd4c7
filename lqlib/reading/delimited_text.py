"""Read delimited text: a sample shows the table's shape, and Arrow reads the rest."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice
from math import ceil

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from lqlib.errors import Option, OptionError
from lqlib.reading.date_spellings import COMPACT, COUNTED, SPELLED
from lqlib.reading.grid import TEXT, Grid, Rows, label, matches, refuse_size
from lqlib.reading.number_spellings import GAP, MARKS, NUMBER_LIKE, shown_mark
from lqlib.reading.options import ReadOptions
from lqlib.threads import CELLS_PER_PART, spread, thread_count

_DATE = re.compile(f"{SPELLED}|{COMPACT}|{COUNTED}", re.IGNORECASE)
_SAMPLE_LINES = 60
_UNCLOSED = "a quote is never closed. The file may be truncated."
_WORDS = pa.dictionary(pa.int32(), pa.string())


def text_grid(source: str, data: bytes, options: ReadOptions) -> Grid:
    data = _as_utf8(source, data, options.encoding)
    separator = _separator(lines := _sample(data))
    if separator == " ":
        lines = _sample(data := re.sub(rb"(?m)^ +| +(?= |\r?$)", b"", data))
    elif any(f'{separator} "' in line for line in lines):
        lines = _sample(data := data.replace(f'{separator} "'.encode(), f'{separator}"'.encode()))
    widths = Counter(len(_cells(line, separator)) for line in lines[1:][-20:] if line.strip())
    width = max(widths, key=widths.__getitem__, default=1)
    end = b"\r" if lines[0].endswith("\r") else b"\n"
    # Arrow fills every blank line with cells.
    refuse_size(source, _count(data, end), width, len(data), "Remove the blank lines.")
    quote = data.rfind(b'"')
    if quote > 0 and chr(data[quote - 1]) in f"{separator}\r\n" and _count(data, b'"') % 2:
        raise ValueError(f"{source}, line {data.count(end, 0, quote) + 1}: {_UNCLOSED}")
    top, numeric, decimal = _numeric_columns(lines, separator, width, options)
    # A column that was taken for numbers may hold a text further down.
    for head, kinds in (lines[:top], numeric), ([], [False] * width):
        types = {str(at): pa.float64() if kind else _WORDS for at, kind in enumerate(kinds)}
        conversion = arrow_csv.ConvertOptions(
            column_types=types,
            null_values=list({*MARKS, *options.missing}),
            decimal_point=decimal,
            check_utf8=False,
        )
        pieces = _pieces(data, len("".join(head).encode()), end, width)
        with suppress(pa.ArrowInvalid):
            body, odd = _parse(head, pieces, separator, list(types), conversion)
            grid = Grid.of_table(source, body, odd, separator)
            grid.decimal = decimal if any(kinds) else None
            return grid
    raise ValueError(f"{source}: a line is too long, or {_UNCLOSED}")


def _as_utf8(source: str, data: bytes, encoding: str) -> bytes:
    try:
        if encoding != "utf-8" or not data.isascii():
            data = data.decode(encoding).removeprefix("\ufeff").encode()
        fault = data.find(b"\0")
    except UnicodeError as error:
        fault = getattr(error, "start", 0)
    if fault >= 0:
        raise OptionError(
            f"{source} is not {encoding} text, near {data[max(0, fault - 20) : fault + 10]!r}. ",
            *("If it is text, set ", Option("encoding", "cp1252"), " (Windows), "),
            *(Option("encoding", "utf-16"), " (Excel's Unicode text) or whichever it is in. "),
            "If it is binary, give it its usual suffix, and unzip an archive of packed files.",
        )
    if not data or data.isspace():
        raise ValueError(f"{source} is empty.")
    return data


def _sample(data: bytes) -> list[str]:
    return list(islice(io.TextIOWrapper(io.BytesIO(data), "utf-8", newline=""), _SAMPLE_LINES))


def _cells(line: str, separator: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), None) or [""]
    except csv.Error:
        return [line]


def _separator(lines: list[str]) -> str:
    """The character that cuts out a date on the most lines."""
    starts = [line[:300] for line in lines if line.strip()]
    starts = starts[:: len(starts) // 12 + 1] + starts[:6] + starts[-2:]

    def merit(separator: str) -> tuple[int, int]:
        rows = [_cells(line, separator) for line in starts if separator in line]
        return sum(any(_DATE.fullmatch(label(cell)) for cell in row) for row in rows), len(rows)

    merits = {separator: merit(separator) for separator in "\t;|,"}
    best = max(merits, key=merits.__getitem__)
    spaced = not merits[best][0] and 2 * merits[best][1] < len(starts) and merit(" ")[0]
    return " " if spaced else best


def _numeric_columns(
    lines: list[str], separator: str, width: int, options: ReadOptions
) -> tuple[int, list[bool], str]:
    """The first line of numbers, the columns that hold plain ones, and their decimal mark."""
    fraction = re.compile(r" *-?\d+[.,]\d+ *")
    rows = (_cells(line, separator) for line in lines)
    top = next((at for at, row in enumerate(rows) if any(map(fraction.fullmatch, row))), 0)
    below = [_cells(line, separator) for line in lines[top :: 1 + min(width // 20, 20)]]
    cells = pa.array([cell for row in below if len(row) == width for cell in row], TEXT)
    decimal = options.decimal or shown_mark(cells.filter(matches(cells, NUMBER_LIKE))[:500])
    if not (decimal or separator == ",") or any(line.count('"') % 2 for line in lines[:top]):
        return 0, [False] * width, "."
    decimal = decimal or "."
    plain = matches(cells, rf"-?\d+(?:[{decimal}]\d+)?(?:e[-+]\d+)?|{GAP}").reshape(-1, width)
    numeric = matches(cells, rf"-?\d+[{decimal}]\d+").reshape(-1, width).any(axis=0)
    # Whole numbers may be codes such as 0005, but hardly amid a hundred columns of prices.
    if width > 100:
        numeric = np.logical_or.accumulate(numeric)
    return top, np.asarray(numeric & plain.all(axis=0)).tolist(), decimal


def _count(data: bytes | memoryview, letter: bytes) -> int:
    """As ``bytes.count``, but several times as fast."""
    codes, wanted = np.frombuffer(data, np.uint8), ord(letter)
    return int(
        sum(spread(lambda band: np.count_nonzero(codes[band] == wanted), len(codes), 1, 2**20))
    )


def _pieces(data: bytes, start: int, end: bytes, width: int) -> list[memoryview]:
    """Runs of whole rows. Arrow has a cost for each column of each, so wide rows get long runs."""
    threads = thread_count() if len(data) > 2**19 else 1
    count = threads * ceil(len(data) / threads / min(2**21 + 8000 * width, 2**28))
    pieces = []
    for at in range(1, count):
        stop = data.find(end, max(start, len(data) * at // count)) + 1
        piece = memoryview(data)[start:stop]
        within_quotes = data.find(b'"', start, stop) >= 0 and _count(piece, b'"') % 2
        if start < stop < len(data) and not within_quotes:
            pieces.append(piece)
            start = stop
    return [*pieces, memoryview(data)[start:]]


def _parse(
    head: list[str],
    pieces: list[memoryview],
    separator: str,
    names: list[str],
    conversion: arrow_csv.ConvertOptions,
) -> tuple[pa.Table, Rows]:
    """The rows of the usual length and, by their numbers, the others.

    Arrow's own threads cannot number the rows that they set aside.
    """

    def parse(one: slice) -> tuple[pa.Table, Rows]:
        piece, aside = pieces[one.start], {}

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            aside[row.number - 1] = _cells(row.text, separator)
            return "skip"

        size = min(len(piece) + 1, 2**30)
        reading = arrow_csv.ReadOptions(column_names=names, use_threads=False, block_size=size)
        parsing = arrow_csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        )
        return arrow_csv.read_csv(pa.BufferReader(piece), reading, parsing, conversion), aside

    parsed = spread(parse, len(pieces), CELLS_PER_PART)
    odd, above = {at: _cells(line, separator) for at, line in enumerate(head)}, len(head)
    for table, aside in parsed:
        odd |= {above + at: row for at, row in aside.items()}
        above += len(table) + len(aside)
    return pa.concat_tables(table for table, _ in parsed), odd
