"""Read the files that a study file names, and tell its stocks from its market."""

import os
from functools import cache
from pathlib import Path
from typing import Any

from lqlib.datasets.own.options import period, require_names, suggestion, typed
from lqlib.datasets.own.samples import UNITS, FixedRate, Sample, Table
from lqlib.datasets.own.study import own_study
from lqlib.datasets.study import Study
from lqlib.datasets.study_file import settings
from lqlib.datasets.study_file.settings import DAILY_KEYS, OPTIONS, READ_KEYS, refuse_unknown
from lqlib.errors import Option, worded
from lqlib.inputs import listed
from lqlib.reading.grid import label
from lqlib.reading.options import ReadOptions
from lqlib.reading.reader import read_with


def load_study_file(path: str | os.PathLike[str]) -> Study:
    """Check a study file and read its data; the panels are cleaned when first used."""
    path = Path(path).expanduser()
    try:
        top, sections = settings.read_settings(path)
        leave_out = _names(top.get("leave_out", []), "leave_out")
        files = Files(path.parent)
        members: dict[str, dict[str, Any]] = {}
        for key, section in sections.items():
            members[key] = files.members(key, section, members.get("daily", {}))
        firms = {firm for own in members.values() for firm in own["prices"].values}
        require_names(leave_out, sorted(firms), "leave_out: no file of prices has")
        if "daily" in members:
            leave_out += list(members["daily"]["market"].values)
        samples = [Sample(key, **own) for key, own in members.items()]
        options = {key: top[key] for key in OPTIONS if key in top}
        return own_study(path.stem, samples, leave_out=leave_out, **options)
    except ValueError as error:
        raise ValueError(f"{path}: {_advice(error)}") from None


def _advice(error: ValueError, example: str = '{ file = "data.csv"') -> str:
    """The error in the words of a study file, and where in the file its options go."""
    parts = (part for part in error.args if isinstance(part, Option) and part.value is not None)
    homes = [settings.home(option.name, example) for option in parts]
    return " ".join([worded(error, _as_key), *homes[:1]])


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
        if section.get("own_market"):
            members["market"] = Table(f"{key}.market")
        elif "market" in section:
            members["market"] = self._market(section, f"{key}.market", prices)
        for name in (name for name in section if name not in DAILY_KEYS):
            read = self._risk_free if name == "risk_free" else self._table
            members[name] = read(section[name], f"{key}.{name}")
        return members

    def _market(self, section: dict[str, Any], key: str, prices: Table) -> Table:
        entry, returns = section["market"], section.get("market_returns")
        if isinstance(entry, str) and label(entry) in prices.values:
            return prices.only([label(entry)], key=key, unit=returns or prices.unit)
        if isinstance(entry, str) and not (self.folder / Path(entry).expanduser()).exists():
            lack = f"{key}: neither a column of {prices.origin} nor a file is named"
            require_names([entry], prices.values, lack)
        return self._table(entry, key, returns)

    def _risk_free(self, entry: Any, key: str) -> Table | FixedRate:
        entry = {"rate": entry} if isinstance(entry, int | float) else entry
        if not (isinstance(entry, dict) and "rate" in entry):
            return self._table(entry, key)
        refuse_unknown(entry, ("rate", "unit"), key)
        return FixedRate(entry["rate"], _unit(entry, key, f"{{ rate = {entry['rate']}"))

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
        unit = _unit(entry, key, example) if name in UNITS else entry["returns"] or ""
        try:
            options = ReadOptions(**{each: entry[each] for each in READ_KEYS if each in entry})
        except ValueError as error:
            raise ValueError(f"{key}.{error}") from None
        try:
            values, names = self._read(path, options)
        except ValueError as error:
            raise ValueError(f"{key}: {_advice(error, example)}") from None
        table = Table(key, values, path.name, entry.get("stamps"), unit, names)
        if name == "controls":
            return table.factors(_names(entry.get("columns", []), f"{key}.columns"))
        return table

    def _path(self, file: Any, key: str) -> Path:
        path = self.folder / Path(typed(file, str, f"{key}.file", "a path in quotes")).expanduser()
        if not path.exists():
            beside = sorted(other.name for other in path.parent.glob("*"))
            advice = suggestion(path.name, beside) if beside else ""
            raise ValueError(
                f"{key}: {path} does not exist; paths start from the study file's folder. {advice}"
            )
        return path


def _unit(entry: dict[str, Any], key: str, example: str) -> str:
    if entry.get("unit") not in (units := UNITS[key.split(".")[-1]]):
        raise ValueError(
            f"{key} needs a unit: in {example}, unit = ... }}, unit must be one of {listed(units)}."
        )
    return entry["unit"]


def _names(value: Any, key: str) -> list[str]:
    wanted = 'a list of names in quotes, such as ["A", "B"]'
    return [label(typed(name, str, key, wanted)) for name in typed(value, list, key, wanted)]
