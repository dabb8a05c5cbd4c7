"""The frame of a chapter: its study, its tables and figures, and its record of the European run."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd

from lqlib.book import records
from lqlib.datasets import needs
from lqlib.datasets.load import load_study
from lqlib.datasets.markets import MARKETS
from lqlib.datasets.needs import Need
from lqlib.datasets.study import Crises, Study
from lqlib.report import outputs, tables
from lqlib.report.figures import use_style
from lqlib.report.tables import Format, Formats, Markup, escape, flatten, format_value

Draw: TypeAlias = Callable[[pd.DataFrame, Crises], Any]
RECORDED = "**Recorded European run.**"
DATA = {"european": "European prices", "simulated": "simulated prices", "user": "your own data"}
CAVEATS = {
    "european": "",
    "simulated": "What this page computes shows how the methods behave, and is no verdict on the "
    "papers. Passages marked as European report a recorded run on real prices.",
    "market": "Passages marked as European report a recorded run on the book's European data.",
    "user": "Passages marked as European report a recorded run on the book's data, not on yours.",
}
# Quoted text, or the hyphen that opens a free-standing decimal or percentage.
_QUOTED_OR_SIGN = re.compile(
    r"""("[^"]*"|“[^”]*”)|(?<![^\s(\[])-(?=\d[\d,]*(?:\.\d+%?|%)[.,;:)\]]*(?:\s|$))"""
)
_SHOWN_NUMBER = re.compile(r"\[?([+−]?\d[\d,]*(?:\.\d+|(?=[%\]])))(%?)(?:\]\(#[\w-]+\))?")


class UnmetNeed(Exception):
    """The study lacks what a chapter needs."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


def _sentence(text: str) -> str:
    """Markdown in which numbers have true minus signs. A name in quotes stays as it is."""
    signed = _QUOTED_OR_SIGN.sub(lambda found: found[1] or "−", text)
    return signed if isinstance(text, Markup) else escape(signed)


def _offer(flat: pd.DataFrame, name: str) -> None:
    """Save a table in a build. Numbers that it holds as text or as links become numbers again."""

    def number(cell: Any) -> Any:
        if found := isinstance(cell, str) and _SHOWN_NUMBER.fullmatch(cell):
            return float(found[1].replace("−", "-").replace(",", "") + "e-2" * len(found[2]))
        return cell

    if folder := os.environ.get("LQLIB_TABLES"):
        flat = pd.concat([flat.iloc[:, :1], flat.iloc[:, 1:].astype(object).map(number)], axis=1)
        Path(folder, f"{name}.csv").write_bytes(tables.to_csv(flat))


def _describe(study: Study, panel: str | None) -> str:
    if panel is None or not getattr(study, f"has_{panel}"):
        return study.description
    table = study.daily.returns if panel == "daily" else study.monthly.prices
    first, last = table.index[[0, -1]].strftime("%B %Y")
    return f"{panel.capitalize()} prices of {table.shape[1]:,} stocks, from {first} to {last}."


class Page:
    """Show a chapter's results and keep its record.

    Parameters
    ----------
    chapter : str
        The chapter's file name, without its ending.
    study : Study, optional
        Stated in a box at once. A page that uses no study has none.
    panel : {"daily", "monthly"}, optional
        The only panel that the chapter uses, and so the only one that the box describes.

    Attributes
    ----------
    is_recorded_run : bool
        Whether the study and the parameters are those of the recorded run.
    """

    def __init__(self, chapter: str, study: Study | None = None, panel: str | None = None) -> None:
        use_style()
        self.chapter, self.study = chapter, study
        self._record, self._live = records.load_record(chapter), records.empty_record()
        self._on_recorded_study = study is None or study.kind == "european"
        self.is_recorded_run = self._on_recorded_study
        self._market = cache(load_study)
        self._data = (study.title or DATA[study.kind]) if study else ""
        if study is not None:
            style = "warning" if study.kind == "simulated" else "note"
            text = f"{escape(_describe(study, panel))} {CAVEATS[study.kind]}".strip()
            outputs.box(f"Study: {self._data}", f"{style} study", text).show()

    def begin(
        self, variables: Mapping[str, Any], draw: Draw | None = None, *, shows_record: bool = True
    ) -> None:
        """Say which parameters differ from the recorded ones; on another study, show the record.

        ``variables`` are the chapter's ``globals()``, and ``draw`` draws its main figure. A chapter
        that sets the record beside its own results turns ``shows_record`` off.
        """
        changed = [
            f"{name} was {value!r}"
            for name, value in self._record["parameters"].items()
            if not records.agree(variables.get(name), value)
        ]
        self.is_recorded_run = self._on_recorded_study and not changed
        if changed:
            text = (
                "Tables and figures follow the parameters above. Numbers in the text are those of "
                f"the recorded run, in which {', '.join(changed)}."
            )
            outputs.box("Parameters changed", "note", escape(text)).show()
        if self.study is None or self._on_recorded_study or not shows_record:
            return
        parts = self._recorded_outputs(draw)
        if parts and self.study.kind != "simulated":
            parts = [outputs.folded("The recorded European run, for comparison", parts)]
        for part in parts:
            part.show()

    def require(self, need: Need) -> None:
        """Stop here if the study lacks what the chapter needs. A build shows the reason."""
        if not need:
            raise UnmetNeed(f"This chapter cannot run on {self._data}: {need.lacking}.")

    def has(self, need: Need) -> bool:
        """Whether the study has the optional data of a section. If it has not, say so."""
        if not need:
            outputs.paragraph(f"*This experiment is left out: {escape(need.lacking)}.*").show()
        return bool(need)

    def across_markets(
        self, name: str, measure: Callable[[Study], pd.DataFrame], markets: Sequence[str]
    ) -> pd.DataFrame:
        """``measure`` of each named market, stacked under its title, and recorded as ``name``.

        The record stands in on any study but the European one, and where files cannot be had.
        """
        found = needs.markets(markets) if self._on_recorded_study else {}
        stacked, stand_ins = {}, []
        for market in markets:
            key, title = f"{name}, {market}", MARKETS[market]["title"].removeprefix("the ")
            if found.get(market) or key not in self._record["markets"]:
                table = measure(self._market(market))
            else:
                table = records.unpack_series(self._record["markets"][key])[0]
                stand_ins.append(MARKETS[market]["title"])
            self._live["markets"][key] = records.pack_series(table, {})
            stacked[title[0].upper() + title[1:]] = table
        if stand_ins:
            why = ", since their files cannot be had" if found else ""
            self.say(f"These markets show their recorded results{why}: {'; '.join(stand_ins)}.")
        return pd.concat(stacked, names=["Market"])

    def say(self, text: str) -> None:
        """Show a sentence worded from this run's results."""
        outputs.paragraph(_sentence(text)).show()

    def answer(self, text: str) -> None:
        """Give this run's answer to the chapter's question; a build moves it to the page's top.

        The recorded run needs none, since the prose gives its answer.
        """
        if self.study is not None and not self.is_recorded_run:
            title = f"The answer on {self._data}"
            outputs.box(title, "tip answer", _sentence(text)).show()

    def table(
        self,
        table: pd.DataFrame | pd.Series,
        name: str,
        caption: str,
        digits: Formats = 2,
        *,
        headline: bool = False,
        uses_study: bool = True,
        fold: str | None = None,
    ) -> None:
        """Show a numbered table, and save it as CSV in a build.

        A ``headline`` table is recorded. The caption names the data if the table ``uses_study``.
        With a ``fold``, the table stays behind that title until the reader opens it.
        """
        flat = flatten(table)
        body = tables.to_markdown(flat, digits)
        output = self._table(flat, name, self._caption(caption, uses_study), body)
        (outputs.folded(escape(fold), [output]) if fold else output).show()
        if headline:
            words = {"caption": escape(caption), "markdown": body.splitlines()}
            self._live["tables"][name] = words | records.pack(flat)

    def figure(
        self, name: str, caption: str, alt: str, numbers: Any = None, *, uses_study: bool = True
    ) -> None:
        """Show the current figure, and offer its table of ``numbers`` as CSV in a build.

        ``alt`` is for readers who cannot see it.
        """
        self._figure(name, self._caption(caption, uses_study), alt, numbers).show()

    def main_figure(
        self, draw: Draw, series: pd.DataFrame, caption: str, alt: str, *, uses_study: bool = True
    ) -> None:
        """Show ``draw(series, crises)`` and record the series, so that any build can redraw it."""
        crises = self.study.crises if self.study else {}
        words = {"caption": escape(caption), "alt": alt}
        self._live["series"] = words | records.pack_series(series, crises)
        draw(series, crises)
        self.figure("main", caption, alt, series, uses_study=uses_study)

    def quote(self, **numbers: tuple[Any, Format]) -> None:
        """Record numbers for the prose, each as ``name=(value, digits)``."""
        for name, (value, digits) in numbers.items():
            text = format_value(value, digits)
            self._live["numbers"][name] = {"value": records.to_plain(value), "text": text}

    def close(self) -> None:
        """Compare a repeat of the recorded run with its record, or renew the record."""
        if not self.is_recorded_run:
            return
        self._live["parameters"] = self._record["parameters"]
        if os.environ.get("LQLIB_RECORD"):
            records.save_record(self.chapter, self._live)
        elif changed := records.differences(self._live, self._record):
            text = f"The prose quotes the record, and this run differs in: {', '.join(changed)}."
            outputs.box("This run differs from the recorded one", "warning", escape(text)).show()

    def _caption(self, caption: str, uses_study: bool) -> str:
        named = f" Data: {self._data}." if self.study and uses_study else ""
        return escape(caption) + named

    def _table(self, flat: pd.DataFrame, name: str, caption: str, body: str) -> outputs.Output:
        _offer(flat, f"{self.chapter}-{name}")
        return outputs.table(f"{self.chapter}-{name}", caption, body)

    def _figure(self, name: str, caption: str, alt: str, numbers: Any) -> outputs.Output:
        if numbers is not None:
            _offer(flatten(numbers), f"figure-{self.chapter}-{name}")
        return outputs.figure(f"{self.chapter}-{name}", caption, alt)

    def _recorded_outputs(self, draw: Draw | None) -> list[outputs.Output]:
        parts = []
        for name, entry in self._record["tables"].items():
            caption, body = f"{RECORDED} {entry['caption']}", "\n".join(entry["markdown"])
            parts.append(self._table(records.unpack(entry), f"recorded-{name}", caption, body))
        if draw and (series := self._record["series"]):
            values, crises = records.unpack_series(series)
            draw(values, crises)
            caption = f"{RECORDED} {series['caption']}"
            parts.append(self._figure("recorded", caption, series["alt"], values))
        return parts
