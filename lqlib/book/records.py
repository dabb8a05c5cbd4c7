"""The recorded European run: each chapter's quoted numbers, headline tables and main series."""

import json
import math
import re
from importlib.resources import files
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.study import Crises
from lqlib.report.tables import format_value

Record = dict[str, dict[str, Any]]
SAVED_DIGITS = 8
TOLERANCE = 1e-6
# Rewording these changes no result.
WORDS = {"caption", "alt"}


def empty_record() -> Record:
    return {"parameters": {}, "numbers": {}, "tables": {}, "series": {}, "markets": {}}


def _path(chapter: str) -> Path:
    return Path(str(files("lqlib.data"))) / "results" / f"{chapter}.json"


def load_record(chapter: str) -> Record:
    """A chapter's record; empty if it has none."""
    path = _path(chapter)
    return empty_record() | (json.loads(path.read_text(encoding="utf-8")) if path.exists() else {})


def load_series(chapter: str) -> pd.DataFrame:
    """The series behind a chapter's recorded main figure."""
    return unpack_series(load_record(chapter)["series"])[0]


def save_record(chapter: str, record: Record) -> None:
    record = {part: entries for part, entries in record.items() if entries}
    text = json.dumps(record, ensure_ascii=False, indent=1, allow_nan=False)
    # Innermost lists go on one line, so that a diff shows one line for one changed row.
    text = re.sub(r"\[\n[^\[\]{}]*\n *\]", lambda row: re.sub(r"\n *", "", row[0]), text)
    _path(chapter).write_text(text + "\n", encoding="utf-8")


def to_plain(value: Any) -> Any:
    """A cell as JSON holds it."""
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, int):
        return value
    if isinstance(value, Real):
        return float(f"{value:.{SAVED_DIGITS}g}") if math.isfinite(value) else None
    return None if pd.isna(value) else format_value(value)


def pack(frame: pd.DataFrame) -> dict[str, Any]:
    """A frame's headings and rows, without its index."""
    rows = [[to_plain(value) for value in row] for row in frame.itertuples(index=False, name=None)]
    return {"columns": [to_plain(column) for column in frame.columns], "rows": rows}


def unpack(packed: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(packed["rows"], columns=packed["columns"])


def pack_series(series: pd.DataFrame, crises: Crises) -> dict[str, Any]:
    return {
        "values": pack(series.reset_index()),
        "index": list(series.index.names),
        "dated": isinstance(series.index, pd.DatetimeIndex),
        "crises": {name: [format_value(day) for day in span] for name, span in crises.items()},
    }


def unpack_series(packed: dict[str, Any]) -> tuple[pd.DataFrame, Crises]:
    series = unpack(packed["values"])
    series = series.set_index(list(series.columns[: len(packed["index"])]))
    if packed["dated"]:
        series.index = pd.to_datetime(series.index)
    crises = {
        name: (pd.Timestamp(start), pd.Timestamp(end))
        for name, (start, end) in packed["crises"].items()
    }
    return series.rename_axis(packed["index"]), crises


def differences(live: Record, recorded: Record) -> list[str]:
    """Names of the entries that differ by more than rounding on another processor explains."""
    return [
        name
        for part, entries in live.items()
        for name in sorted({*entries, *recorded[part]} - WORDS)
        if not agree(entries.get(name), recorded[part].get(name))
    ]


def agree(a: Any, b: Any) -> bool:
    """Whether a live value ``a`` matches a recorded value ``b``."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(agree(a[key], b[key]) for key in a.keys() - WORDS)
    if isinstance(a, list | tuple) and isinstance(b, list):
        return len(a) == len(b) and all(map(agree, a, b))
    if isinstance(a, int | float) and isinstance(b, int | float):
        return math.isclose(a, b, rel_tol=TOLERANCE, abs_tol=1e-10)
    return np.ndim(a) == 0 and bool(a == b)
