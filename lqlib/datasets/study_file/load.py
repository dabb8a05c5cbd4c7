"""Read the files that a study file names, and tell its stocks from its market."""

from __future__ import annotations

import os
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from lqlib.datasets.own.options import period, suggestion, typed
from lqlib.datasets.own.samples import UNITS, FixedRate, Sample, Table
from lqlib.datasets.own.study import own_study
from lqlib.datasets.study import Study
from lqlib.datasets.study_file.settings import (
    DAILY_KEYS,
    OPTIONS,
    READ_KEYS,
    read_settings,
    refuse_unknown,
)
from lqlib.errors import Option, worded
from lqlib.inputs import listed, one_of
from lqlib.reading.grid import label
from lqlib.reading.options import ReadOptions
from lqlib.reading.reader import read_with


def load_study_file(path: str | os.PathLike[str]) -> Study:
    """Check a study file and read its data; the panels are cleaned when first used."""
    path = Path(path).expanduser()
    if not path.is_file():
        raise FileNotFoundError(f"The study file {path} does not exist.")
    try:
        top, sections = read_settings(path)
        leave_out = _names(top.get("leave_out", []), "leave_out")
        files = Files(path.parent)
        members: dict[str, dict[str, Any]] = {}
        for key, section in sections.items():
            members[key] = files.members(key, section, members.get("daily", {}))
        firms = {firm for own in members.values() for firm in own["prices"].values}
        for name in leave_out:
            if name not in firms:
                advice = suggestion(name, sorted(firms))
                raise ValueError(f"leave_out: no file of prices has {name!r}. {advice}")
        if "daily" in members:
            leave_out += list(members["daily"]["market"].values)
        samples = [Sample(key, **own) for key, own in members.items()]
        options = {key: top[key] for key in OPTIONS if key in top}
        return own_study(path.stem, samples, leave_out=leave_out, **options)
    except ValueError as error:
        raise ValueError(f"{path}: {_advice(error)}") from None


def _advice(error: ValueError, example: str = '{ file = "data.csv"') -> str:
    """The error in the words of a study file, and where in the file its options go."""
    advised = [
        part.name for part in error.args if isinstance(part, Option) and part.value is not None
    ]
    message = worded(error, _as_key)
    if not advised or advised[0] in DAILY_KEYS:
        return message
    if advised[0] in OPTIONS:
        return f"{message} It belongs at the top, above the first [section]."
    return f"{message} It goes with the file: {example}, {advised[0]} = ... }}."


def _as_key(option: Option) -> str:
    return option.name if option.value in (None, ...) else f"{option.name} = {option.literal()}"


class Files:
    """The files of a study, each read once."""

    def __init__(self, folder: Path) -> None:
        self.folder, self._read = folder, cache(read_with)

    def members(self, key: str, section: dict[str, Any], daily: dict[str, Any]) -> dict[str, Any]:
        """The members of a section's sample; what it leaves unsaid comes from [daily]."""
        start, end = period(section.get("start"), section.get("end"), key)
        if "prices" in section:
            prices = self._table(section["prices"], f"{key}.prices", section.get("returns"))
        else:
            prices, start, end = daily["prices"], start or daily["start"], end or daily["end"]
        members = {"prices": prices, "market": daily.get("market"), "start": start, "end": end}
        for name, entry in section.items():
            if name == "market":
                members[name] = self._market(
                    entry, f"{key}.market", prices, section.get("market_returns")
                )
            elif name == "own_market" and entry:
                members["market"] = Table.own_market(f"{key}.market")
            elif name == "risk_free":
                members[name] = self._risk_free(entry, f"{key}.risk_free")
            elif name not in DAILY_KEYS:
                members[name] = self._table(entry, f"{key}.{name}")
        return members

    def _market(self, entry: Any, key: str, prices: Table, returns: str | None) -> Table:
        if isinstance(entry, str) and label(entry) in prices.values:
            return replace(prices.only([label(entry)]), key=key, unit=returns or prices.unit)
        if isinstance(entry, str) and not (self.folder / Path(entry).expanduser()).exists():
            raise ValueError(
                f"{key}: {entry!r} is neither a column of {prices.origin} nor a file. "
                f"{suggestion(entry, prices.values)}"
            )
        return self._table(entry, key, returns)

    def _risk_free(self, entry: Any, key: str) -> Table | FixedRate:
        if isinstance(entry, int | float):
            raise ValueError(
                f'{key} needs a unit: {{ rate = {entry}, unit = "percent per year" }}.'
            )
        if not (isinstance(entry, dict) and "rate" in entry):
            return self._table(entry, key)
        refuse_unknown(entry, ("rate", "unit"), key)
        return FixedRate(
            entry["rate"], one_of(entry.get("unit"), f"{key}.unit", UNITS["risk_free"])
        )

    def _table(self, entry: Any, key: str, returns: str | None = None) -> Table:
        typed(entry, str | dict, key, 'a path in quotes, or a table such as { file = "data.csv" }')
        entry = {"returns": returns} | ({"file": entry} if isinstance(entry, str) else entry)
        name = key.split(".")[-1]
        known = ["file", *READ_KEYS]
        known += ["stamps"] * key.startswith("monthly.") + ["unit"] * (name in UNITS)
        known += ["columns"] * (name == "controls")
        refuse_unknown(entry, known, key)
        path = self._path(entry.get("file"), key)
        example = f'{name} = {{ file = "{path.name}"'
        if name in UNITS and "unit" not in entry:
            raise ValueError(
                f"{key} needs a unit, one of {listed(UNITS[name])}: {example}, unit = ... }}."
            )
        unit = one_of(entry["unit"], f"{key}.unit", UNITS[name]) if name in UNITS else ""
        unit = unit or entry["returns"] or ""
        try:
            options = ReadOptions(
                **{option: entry[option] for option in READ_KEYS if option in entry}
            )
        except ValueError as error:
            raise ValueError(f"{key}.{error}") from None
        try:
            values, names = self._read(path, options)
        except ValueError as error:
            raise ValueError(f"{key}: {_advice(error, example)}") from None
        table = Table(key, values.dropna(how="all"), path.name, entry.get("stamps"), unit, names)
        if name == "controls":
            return table.factors(_names(entry.get("columns", []), f"{key}.columns"))
        return table

    def _path(self, file: Any, key: str) -> Path:
        if not file:
            raise ValueError(f'{key} needs a file, as in {{ file = "data.csv" }}.')
        path = self.folder / Path(typed(file, str, f"{key}.file", "a path in quotes")).expanduser()
        if not path.exists():
            beside = sorted(other.name for other in path.parent.glob("*"))
            advice = suggestion(path.name, beside) if beside else ""
            raise ValueError(
                f"{key}: {path} does not exist; paths start from the study file's folder. {advice}"
            )
        return path


def _names(value: Any, key: str) -> list[str]:
    wanted = 'a list of names in quotes, such as ["A", "B"]'
    return [label(typed(name, str, key, wanted)) for name in typed(value, list, key, wanted)]
