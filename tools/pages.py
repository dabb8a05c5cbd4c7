"""The book's pages: their order, their cells, their parameters and what they define."""

from __future__ import annotations

import ast
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import jupytext
import yaml
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parent.parent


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


def page_notebook(name: str) -> NotebookNode:
    return jupytext.reads(page_source(name), fmt="md:myst")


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
