"""The Sphinx extension that finishes each page: its answer, tables, figures and citations."""

from __future__ import annotations

import csv
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinxcontrib.bibtex.plugin import register_plugin
from sphinxcontrib.bibtex.style.referencing import BracketStyle
from sphinxcontrib.bibtex.style.referencing.author_year import AuthorYearReferenceStyle

VERDICTS = ("holds", "partly holds", "does not hold", "inconclusive")


def _round() -> BracketStyle:
    return BracketStyle(left="(", right=")", sep="; ")


@dataclass
class RoundCitations(AuthorYearReferenceStyle):
    bracket_parenthetical: BracketStyle = field(default_factory=_round)
    bracket_textual: BracketStyle = field(default_factory=_round)


def _answer_first(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Results are computed far down a page, but a reader wants them under the study's name."""
    boxes = {kind: box for box in doctree.findall(nodes.admonition) for kind in box["classes"]}
    if "answer" in boxes and "study" in boxes:
        boxes["answer"].parent.remove(boxes["answer"])
        boxes["study"].parent.insert(
            boxes["study"].parent.index(boxes["study"]) + 1, boxes["answer"]
        )


def _finish_tables(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link each numbered table to its CSV file, and mark cells for the style sheet."""
    if app.builder.format != "html":
        return
    for table in doctree.findall(nodes.table):
        for cell in table.findall(nodes.entry):
            if (text := cell.astext().strip()) in VERDICTS:
                cell["classes"] += ["verdict", f"verdict-{text.replace(' ', '-')}"]
            elif len(text) <= len("Model 10"):
                cell["classes"].append("short")
        if isinstance(table[0], nodes.title):
            name = table["ids"][0].removeprefix("table-")
            if not (path := Path(app.outdir) / "tables" / f"{name}.csv").exists():
                _save_as_shown(table, path)
            table[0] += _csv_link(name)


def _finish_figures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Link each figure to its numbers, if its chapter has saved them."""
    for caption in doctree.findall(nodes.caption):
        for name in caption.parent["ids"]:
            if (Path(app.outdir) / "tables" / f"{name}.csv").exists():
                caption += _csv_link(name)


def _csv_link(name: str) -> nodes.raw:
    link = f'<a class="csv-link" href="../tables/{name}.csv" download>CSV</a>'
    return nodes.raw("", link, format="html")


def _save_as_shown(table: nodes.table, path: Path) -> None:
    """For a table that is written in a page, and not computed by it."""
    rows = [[cell.astext().replace("−", "-") for cell in row] for row in table.findall(nodes.row)]
    path.parent.mkdir(exist_ok=True)
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(rows)


def _drop_thebe(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    """Jupyter Book adds these unused scripts twice, which logs an error on every page."""
    scripts = context["script_files"]
    scripts[:] = [s for s in scripts if "thebe" not in f"{s.filename} {s.attributes}"]


def setup(app: Sphinx) -> dict[str, bool]:
    register_plugin("sphinxcontrib.bibtex.style.referencing", "round", RoundCitations)
    app.connect("doctree-resolved", _answer_first)
    app.connect("doctree-resolved", _finish_tables)
    app.connect("doctree-resolved", _finish_figures)
    app.connect("html-page-context", _drop_thebe)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
