"""The book's pages: their order, their cells, their parameters and what they define."""

from __future__ import annotations

import ast
import re
from copy import deepcopy
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple

import yaml
from jupytext.myst import myst_to_notebook
from nbformat import NotebookNode

from lqlib.book.records import load_record
from tools import ROOT


@cache
def page_names() -> list[str]:
    """The book's pages in reading order."""
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    files = [toc["root"], *(page["file"] for part in toc["parts"] for page in part["chapters"])]
    return [Path(file).name for file in files]


def page_source(name: str) -> str:
    return (ROOT / "book" / f"{name}.md").read_text(encoding="utf-8")


def is_executable(source: str) -> bool:
    return "```{code-cell}" in source


def executable_pages() -> list[str]:
    return [name for name in page_names() if is_executable(page_source(name))]


def uses_study(name: str) -> bool:
    """Whether a page runs on the chosen study, and not on data of its own."""
    return "lq.load_study()" in page_source(name)


def page_notebook(name: str) -> NotebookNode:
    return deepcopy(_parsed(page_source(name)))


@cache
def _parsed(source: str) -> NotebookNode:
    return myst_to_notebook(source, add_source_map=True)


def code_cells(notebook: NotebookNode, tag: str | None = None) -> list[NotebookNode]:
    """The code cells, or those with a tag."""
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    return [cell for cell in cells if tag is None or tag in cell.metadata.get("tags", [])]


def parameters(notebook: NotebookNode) -> dict[str, Any]:
    """The values in the cell tagged ``parameters``, which holds plain assignments only."""
    return {
        line.targets[0].id: ast.literal_eval(line.value)
        for cell in code_cells(notebook, "parameters")
        for line in ast.parse(cell.source).body
    }


def recorded_text(expression: str, page: str) -> str:
    """The text that an ``{eval}`` role on a page stands for."""
    found = re.fullmatch(r"""recorded(?:\[["']([\w-]+)["']\])?\.(\w+)""", expression)
    if not found:
        raise ValueError(f'{expression} is neither recorded.name nor recorded["chapter"].name.')
    chapter, name = found[1] or page, found[2]
    record = load_record(chapter)
    if name in record["numbers"]:
        return record["numbers"][name]["text"]
    if name not in record["parameters"]:
        raise ValueError(f"{chapter} has no recorded {name!r}: run make baselines.")
    value = record["parameters"][name]
    return f"{value:,}" if isinstance(value, int) else str(value)


class Evidence(NamedTuple):
    """A table or a figure: its page, its name there, and the label of its recorded copy."""

    page: str
    name: str
    recorded: str


def evidence(label: str) -> Evidence | None:
    """What a label such as ``table-sorts-advice`` names; None for any other label."""
    found = re.fullmatch(f"(table|figure)-({'|'.join(page_names())})-(.+)", label)
    if not found:
        return None
    kind, page, name = found.groups()
    return Evidence(page, name, f"{kind}-{page}-recorded-{name}".removesuffix("-main"))


def definitions(chapter: str) -> SimpleNamespace:
    """A chapter's imports, parameters and functions, and its cells tagged ``definitions``."""
    notebook = page_notebook(chapter)
    whole = code_cells(notebook, "definitions") + code_cells(notebook, "parameters")
    kept = [
        line
        for cell in code_cells(notebook)
        for line in ast.parse(cell.source).body
        if cell in whole or isinstance(line, ast.Import | ast.ImportFrom | ast.FunctionDef)
    ]
    names = parameters(notebook)
    exec(compile(ast.Module(kept, []), f"book/{chapter}.md", "exec"), names)
    return SimpleNamespace(**names)
