"""Turn a chapter into a notebook that reads properly in any Jupyter, with no extension."""

from __future__ import annotations

import re
from functools import cache

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from pybtex.backends.plaintext import Backend
from pybtex.database import Entry, parse_file
from pybtex.richtext import Text

from lqlib.book.records import Recorded
from tools.pages import ROOT

PREFACE = (
    "*Run all cells to compute the tables and figures afresh. Numbers in the text stay those of "
    "the book's recorded run. Click a collapsed cell to see its plotting or table code.*"
)
CITATION = re.compile(r"\{cite:([pt])\}`([^`]+)`")
LABELLED_EQUATION = re.compile(r"^\$\$ \(([\w-]+)\)$", re.MULTILINE)
BOX = re.compile(
    r"^:::\{(?:admonition|dropdown)\} ([^\n]+)\n(?::\w+:[^\n]*\n)*(.*?)^:::$", re.M | re.S
)


def portable(notebook: NotebookNode, chapter: str, study: str) -> NotebookNode:
    """Rewrite a chapter's notebook, run or not, in plain Markdown and for one study."""
    cells = [cell for cell in notebook.cells if "record" not in cell.metadata.get("tags", [])]
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    equations = LABELLED_EQUATION.findall(prose)
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _plain_markdown(cell.source, Recorded(chapter), equations)
            continue
        cell.source = cell.source.replace("lq.load_study()", f"lq.load_study({study!r})")
        if {"hide-input", "remove-input"} & set(cell.metadata.get("tags", [])):
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.outputs:
            output.get("data", {}).pop("text/markdown", None)
    cells.insert(1, new_markdown_cell(PREFACE))
    if keys := {key for _, cited in CITATION.findall(prose) for key in _keys(cited)}:
        entries = sorted(_reference(_bibliography()[key]) for key in keys)
        cells.append(new_markdown_cell("\n".join(["## References\n", *entries])))
    notebook.cells = cells
    notebook.metadata = NotebookNode(kernelspec=notebook.metadata.kernelspec)
    return notebook


def _plain_markdown(text: str, recorded: Recorded, equations: list[str]) -> str:
    def number(label: str) -> int:
        return equations.index(label) + 1

    text = re.sub(
        r"\{eval\}`(recorded\b[^`]+)`", lambda m: eval(m[1], {"recorded": recorded}), text
    )
    text = CITATION.sub(_citation, text)
    text = LABELLED_EQUATION.sub(lambda m: f"\\tag{{{number(m[1])}}}\n$$", text)
    text = re.sub(r"\{eq\}`([^`]+)`", lambda m: f"({number(m[1])})", text)
    text = re.sub(r"^\([\w-]+\)=\n", "", text, flags=re.MULTILINE)
    # A lone notebook has no other pages beside it to link to.
    text = re.sub(r"\[([^\]]+)\]\((?:#[\w-]+|[\w-]+\.md)\)", _unlinked, text)
    return BOX.sub(lambda m: re.sub(r"(?m)^", "> ", f"**{m[1]}**\n\n{m[2].strip()}"), text)


def _unlinked(link: re.Match[str]) -> str:
    """A title goes into italics, so that it still stands apart from its sentence."""
    return f"*{link[1]}*" if link[1][0].isupper() else link[1]


@cache
def _bibliography() -> dict[str, Entry]:
    return dict(parse_file(ROOT / "book" / "references.bib").entries)


def _keys(cited: str) -> list[str]:
    return [key.strip() for key in cited.split(",")]


def _text(latex: str) -> str:
    # Asking for the backend by name would search every installed package at each call.
    return Text.from_latex(latex).render(Backend())


def _authors(entry: Entry) -> str:
    names = [_text(" ".join(p.prelast_names + p.last_names)) for p in entry.persons["author"]]
    return " and ".join(names) if len(names) < 3 else f"{names[0]} et al."


def _citation(match: re.Match[str]) -> str:
    entries = [_bibliography()[key] for key in _keys(match[2])]
    if match[1] == "t":
        return ", ".join(f"{_authors(entry)} ({entry.fields['year']})" for entry in entries)
    return f"({'; '.join(f'{_authors(entry)}, ' + entry.fields['year'] for entry in entries)})"


def _reference(entry: Entry) -> str:
    fields = entry.fields
    source = next(
        (fields[key] for key in ("journal", "booktitle", "publisher") if key in fields), ""
    )
    parts = [f"- {_authors(entry)} ({fields['year']}).", f"{_text(fields['title'])}."]
    parts += [f"*{_text(source)}*."] if source else []
    parts += [f"[Link](<https://doi.org/{fields['doi']}>)"] if "doi" in fields else []
    return " ".join(parts)
