"""From the command's source and options to a study, with errors in the command's own words."""

import shlex
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from lqlib.command.prices import panels
from lqlib.datasets.frames import make_study
from lqlib.datasets.load import BUILT_IN, load_study
from lqlib.datasets.own.options import period, require_names
from lqlib.datasets.own.samples import period_of
from lqlib.datasets.study import Study
from lqlib.errors import Option, worded
from lqlib.inputs import listed
from lqlib.reading.grid import label
from lqlib.reading.options import ReadOptions
from lqlib.reading.reader import read_with
from lqlib.report.document import counted

READING = [field.name for field in fields(ReadOptions)]
OF_ONE_FILE = ("column", "sheet", "returns")
SAMPLE = ("returns", "market_returns", "start", "end", "risk_free", "stamps", "strict")


def as_flag(option: Option, prefix: str = "") -> str:
    """An option as the command takes it; those of a further file have a ``prefix``."""
    name, value = option.name.replace("_", "-"), option.value
    name = f"{prefix}-{name}" if prefix and name in OF_ONE_FILE else name
    if isinstance(value, bool) or value in (None, ...):
        return f"--no-{name}" if value is False else f"--{name}"
    return f"--{name} {shlex.quote(str(value[0] if isinstance(value, list) else value))}"


@dataclass
class Source:
    """What the user named. Opening it lists what is ``left_out``, and its steps as ``code``."""

    text: str
    options: dict[str, Any]
    left_out: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=lambda: ["import lqlib as lq", ""])

    def open(self) -> Study:
        path, options = Path(self.text).expanduser(), self.options
        named = self.text in BUILT_IN and not (options and path.exists())
        if named or path.suffix.lower() == ".toml" or not (path.suffix or path.exists() or options):
            if options:
                flag = as_flag(Option(next(iter(options))))
                raise ValueError(f"{flag} is for a file of prices; a study has its own settings.")
            self.code.append(f"study = lq.load_study({_shown(path)})")
            return load_study(self.text)
        try:
            return self._export(path)
        except ValueError as error:
            raise ValueError(worded(error, as_flag)) from None

    def _export(self, path: Path) -> Study:
        options = self.options
        prices, names = self._read("prices", path)
        market = self._market(prices, path)
        if skipped := [label(name) for name in options.get("leave_out", [])]:
            require_names(skipped, prices, f"--leave-out: {path} has no")
            prices = prices.drop(columns=skipped)
            self.code.append(f"prices = prices.drop(columns={skipped!r})")
            self.left_out.append(f"Columns that you asked to skip: {listed(skipped, 100)}.")
        given = {key: options[key] for key in SAMPLE if key in options}
        given |= {key: False for key in ("repair", "check_units") if f"no_{key}" in options}
        given |= {"risk_free_unit": "percent per year"} if "risk_free" in given else {}
        caps = None
        if "market_caps" in options:
            caps = self._read("caps", Path(options["market_caps"]).expanduser())[0]
        study = replace(make_study(prices, market, market_caps=caps, **given), names=names)
        tables = "prices, market" + ", market_caps=caps" * (caps is not None)
        self.code.append(f"study = lq.make_study({tables}{_keywords(given)})")
        panel = next(iter(panels(study).values()))
        used = [*panel.prices, panel.market.name]
        if len(empty := prices.columns.difference(used, sort=False)):
            self.left_out.append(
                f"Columns with no usable prices in the sample: {listed(empty, 100)}."
            )
        dates, covered = prices.dropna(how="all").index, panel.prices.index
        # A week or a month may be stamped at its start.
        slack = pd.Timedelta(days=0 if study.has_daily else 31)
        outside = (dates < covered[0] - slack) | (dates > covered[-1] + slack)
        start, end = period(given.get("start"), given.get("end"), "")
        if (outside := outside[dates.slice_indexer(start, end)]).any():
            rows = counted(outside.sum(), "date")
            self.left_out.append(f"Prices on {rows}: the market covers only {period_of(covered)}.")
        return study

    def _read(self, name: str, path: Path) -> tuple[pd.DataFrame, dict[str, str]]:
        """A file by the options for all files, and by its own, such as --market-sheet."""
        prefix = "" if name == "prices" else name
        keys = {key: f"{prefix}_{key}" if prefix and key in OF_ONE_FILE else key for key in READING}
        given = {key: self.options[flag] for key, flag in keys.items() if flag in self.options}
        if name == "market":
            given.pop("names", None)
        self.code.append(f"{name} = lq.read_prices({_shown(path)}{_keywords(given)})")
        try:
            return read_with(path, ReadOptions(**given), self.left_out.append)
        except ValueError as error:
            raise ValueError(worded(error, partial(as_flag, prefix=prefix))) from None

    def _market(self, prices: pd.DataFrame, path: Path) -> pd.DataFrame | str | None:
        name = label(self.options.get("market", ""))
        if not (name or "own_market" in self.options):
            raise ValueError(
                f"Name the market index with --market: another file, or a column of {path}. It has "
                f"{listed(prices, 5)}; the last is {prices.columns[-1]!r}. With no index, use "
                "--own-market."
            )
        if not name or name in prices:
            self.code.append(f"market = {name or None!r}")
            return name or None
        if not (file := Path(self.options["market"]).expanduser()).exists():
            require_names(
                [name], prices, f"--market: neither a column of {path} nor a file is named"
            )
        if (levels := self._read("market", file)[0]).shape[1] > 1:
            raise ValueError(f"{file} has {listed(levels)}. Choose one with --market-column.")
        return levels


def _shown(path: Path) -> str:
    """A path for a page that is sent on, without the folders of the sender's machine."""
    return repr(path.name if path.is_absolute() else path.as_posix())


def _keywords(given: dict[str, Any]) -> str:
    return "".join(f", {key}={value!r}" for key, value in given.items())
