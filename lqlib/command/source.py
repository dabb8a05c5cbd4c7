"""From the command's source and options to a study, with errors in the command's own words."""

from __future__ import annotations

import shlex
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from lqlib.datasets.frames import make_study
from lqlib.datasets.load import BUILT_IN, load_study
from lqlib.datasets.own.options import suggestion
from lqlib.datasets.own.samples import span
from lqlib.datasets.study import Study
from lqlib.dates import frequency
from lqlib.errors import Option, worded
from lqlib.inputs import listed
from lqlib.reading.grid import label
from lqlib.reading.options import ReadOptions
from lqlib.reading.reader import read_with
from lqlib.report.document import counted

READING = [field.name for field in fields(ReadOptions)]


def as_flag(option: Option, of_market: bool = False) -> str:
    """An option as the command takes it."""
    name, value = option.name.replace("_", "-"), option.value
    name = f"market-{name}" if of_market and name in ("column", "sheet") else name
    if isinstance(value, bool) or value in (None, ...):
        return f"--no-{name}" if value is False else f"--{name}"
    return f"--{name} {shlex.quote(str(value[0] if isinstance(value, list) else value))}"


def open_study(source: str, options: dict[str, Any]) -> tuple[Study, list[str]]:
    """The study, and sentences on the parts of an export that it leaves out."""
    path = Path(source).expanduser()
    named = source in BUILT_IN and not (options and path.exists())
    if named or path.suffix.lower() == ".toml" or not (path.suffix or path.exists() or options):
        if options:
            flag = as_flag(Option(next(iter(options))))
            raise ValueError(f"{flag} is for a file of prices, and a study has its own settings.")
        return load_study(source), []
    try:
        return _from_export(path, options)
    except ValueError as error:
        raise ValueError(worded(error, as_flag)) from None


def _from_export(path: Path, options: dict[str, Any]) -> tuple[Study, list[str]]:
    reading = ReadOptions(**{name: options[name] for name in READING if name in options})
    notes: list[str] = []
    prices = read_with(path, reading, notes.append)
    market = _market(prices, path, reading, options)
    skipped = [label(name) for name in options.get("leave_out", [])]
    for name in skipped:
        if name not in prices:
            raise ValueError(f"--leave-out: {path} has no {name!r}. {suggestion(name, prices)}")
    prices = prices.drop(columns=skipped)
    study = make_study(
        prices,
        market,
        **{key: options[key] for key in ("start", "end", "risk_free", "stamps") if key in options},
        risk_free_unit="percent per year",
        repair="no_repair" not in options,
        strict="strict" in options,
        check_units="no_check_units" not in options,
    )
    asked = [f"Columns that you asked to skip: {listed(skipped, 100)}."] if skipped else []
    return study, notes + asked + _unused(prices, market, study)


def _unused(prices: pd.DataFrame, market: pd.Series, study: Study) -> list[str]:
    used = study.daily.returns if study.has_daily else study.monthly.prices
    dates, covered, notes = prices.dropna(how="all").index, market.dropna().index, []
    if len(empty := prices.columns.difference([*used, market.name], sort=False)):
        notes.append(f"Columns with no usable prices in the sample: {listed(empty, 100)}.")
    if outside := ((dates < covered[0]) | (dates > covered[-1])).sum():
        rows = counted(outside, "date")
        notes.append(f"Prices on {rows}: the market covers only {span(covered)}.")
    if frequency(dates) == "weekly":
        notes.append("Weekly prices: only the last of each month is used.")
    return notes


def _market(
    prices: pd.DataFrame, path: Path, reading: ReadOptions, options: dict[str, Any]
) -> pd.Series:
    if not (name := options.get("market")):
        raise ValueError(
            f"Name the market index with --market: another file, or a column of {path}. It has "
            f"{listed(prices, 5)}; the last is {prices.columns[-1]!r}."
        )
    if label(name) in prices:
        return prices[label(name)]
    if not (file := Path(name).expanduser()).exists():
        advice = suggestion(name, prices)
        raise ValueError(f"--market {name!r} is neither a column of {path} nor a file. {advice}")
    column, sheet = options.get("market_column"), options.get("market_sheet")
    try:
        levels = read_with(file, replace(reading, column=column, sheet=sheet, names=None))
    except ValueError as error:
        raise ValueError(worded(error, partial(as_flag, of_market=True))) from None
    if levels.shape[1] > 1:
        raise ValueError(f"{file} has {listed(levels)}. Choose the market with --market-column.")
    return levels.iloc[:, 0]
