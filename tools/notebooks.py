"""Turn a chapter into a notebook that reads properly in any Jupyter, with no extension."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from textwrap import dedent
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from pybtex.backends.plaintext import Backend
from pybtex.database import Entry, parse_file
from pybtex.richtext import Text

from tools import ROOT
from tools.choose import NAMED
from tools.pages import evidence, executable_pages, page_names, page_source, recorded_text

PREFACE = (
    "Run all cells to compute the tables and figures afresh. Numbers in the text stay those of "
    "the book's recorded run. Click a collapsed cell to see its code."
)
DOWNLOADED = "Links lead to the notebooks of other chapters, if they are in the same folder."
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
HEADING = re.compile(r"^#+ (.+)$", re.MULTILINE)
LINK = re.compile(r"\[([^\]]+)\]\((#[\w-]+|[\w-]+\.md)\)")
HTML_LINK = re.compile(r'<a href="(#[\w-]+|[\w-]+\.md)">(.*?)</a>')
TERM = re.compile(r"\{term\}`([^`<]+?)(?:\s+<([^>]+)>)?`")
GLOSSARY_ENTRY = re.compile(r"((?:^[^\s`].*\n)+)((?:^  .*\n)+)", re.MULTILINE)
CITATION = re.compile(r"\{cite:([pt])\}`([^`]+)`")
LABELLED_EQUATION = re.compile(r"^\$\$ \(([\w-]+)\)$", re.MULTILINE)
BOX = re.compile(
    r"^:::\{(?:admonition|dropdown)\} ([^\n]+)\n(?::\w+:[^\n]*\n)*(.*?)^:::$", re.M | re.S
)


@cache
def notebook_files() -> dict[str, str]:
    """The file of each page that becomes a notebook. Their names sort in reading order."""
    offered = {*executable_pages(), "glossary"}
    pages = [page for page in page_names() if page in offered]
    return {page: f"{number:02}-{page}.ipynb" for number, page in enumerate(pages)}


def portable(notebook: NotebookNode, chapter: str, study: str, note: str = "") -> NotebookNode:
    """Rewrite a chapter's notebook, run or not, in plain Markdown and for one study."""
    cells = [cell for cell in notebook.cells if "record" not in cell.metadata.get("tags", [])]
    if study not in NAMED and Path(study).name == study:
        note += f" The study file `{study}` and its prices must be in this notebook's folder."
    prose = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    equations = LABELLED_EQUATION.findall(prose)
    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = _plain_markdown(cell.source, chapter, equations)
            continue
        cell.source = cell.source.replace("lq.load_study()", f"lq.load_study({study!r})")
        if {"hide-input", "remove-input"} & set(cell.metadata.get("tags", [])):
            cell.metadata["jupyter"] = {"source_hidden": True}
        for output in cell.outputs:
            forms = output.get("data", {})
            if forms.pop("text/markdown", None) and "text/html" in forms:
                forms["text/html"] = HTML_LINK.sub(_html_link, forms["text/html"])
    cells.insert(1, new_markdown_cell(f"*{PREFACE} {note}".rstrip() + "*"))
    if keys := {key for _, cited in CITATION.findall(prose) for key in _keys(cited)}:
        entries = sorted(_reference(_bibliography()[key]) for key in keys)
        cells.append(new_markdown_cell("\n".join(["## References\n", *entries])))
    notebook.cells = cells
    notebook.metadata = NotebookNode(kernelspec=KERNEL)
    return notebook


def _plain_markdown(text: str, chapter: str, equations: list[str]) -> str:
    def number(label: str) -> int:
        return equations.index(label) + 1

    text = re.sub(r"\{eval\}`([^`]+)`", lambda m: recorded_text(m[1], chapter), text)
    text = re.sub(r"(?ms)^```\{glossary\}\n(?::\w+:\n)*(.*?)^```$", _glossary, text)
    # What autodoc writes into the book, help() shows in a notebook.
    text = re.sub(r"(?ms)^```\{eval-rst\}.*?^```$", "", text)
    text = re.sub(r"\{(?:func|class|meth)\}`~?([\w.]+)`", r"`\1`", text)
    text = CITATION.sub(_citation, text)
    text = LABELLED_EQUATION.sub(lambda m: f"\\tag{{{number(m[1])}}}\n$$", text)
    text = re.sub(r"\{eq\}`([^`]+)`", lambda m: f"({number(m[1])})", text)
    text = re.sub(r"^\([\w-]+\)=\n", "", text, flags=re.MULTILINE)
    text = LINK.sub(lambda m: _link(m[1], _address(m[2])), text)
    text = TERM.sub(lambda m: _link(m[1], _terms().get(_term_key(m[2] or m[1]))), text)
    return BOX.sub(lambda m: re.sub(r"(?m)^", "> ", f"**{m[1]}**\n\n{m[2].strip()}"), text)


def _glossary(directive: re.Match[str]) -> str:
    """Each entry under a heading, which a link can lead to."""
    return GLOSSARY_ENTRY.sub(lambda m: f"### {_entry_title(m)}\n\n{dedent(m[2])}", directive[1])


def _entry_title(entry: re.Match[str]) -> str:
    return ", ".join(entry[1].splitlines())


def _term_key(term: str) -> str:
    return " ".join(term.lower().split())


def _link(text: str, address: str | None) -> str:
    return f"[{text}]({address})" if address else text


def _html_link(link: re.Match[str]) -> str:
    address = _address(link[1])
    return f'<a href="{address}">{link[2]}</a>' if address else link[2]


def _place(page: str, heading: str) -> str:
    """Jupyter names a heading's anchor by its text, with hyphens for spaces."""
    return f"{notebook_files()[page]}#{quote(heading.replace('`', '').replace(' ', '-'))}"


@cache
def _terms() -> dict[str, str]:
    return {
        _term_key(term): _place("glossary", _entry_title(entry))
        for entry in GLOSSARY_ENTRY.finditer(page_source("glossary"))
        for term in entry[1].splitlines()
    }


@cache
def _address(target: str) -> str | None:
    """The notebook and the section that hold a link's target; None if no notebook does."""
    if target.endswith(".md"):
        return notebook_files().get(target.removesuffix(".md"))
    shown = evidence(target[1:])
    for page, file in notebook_files().items():
        source = page_source(page)
        if labelled := re.search(rf"(?m)^\({target[1:]}\)=\n(?:#+ (.+))?", source):
            return _place(page, labelled[1]) if labelled[1] else file
        if shown and shown.page == page:
            call = "page.main_figure(" if shown.name == "main" else f'"{shown.name}",'
            prose_before = re.sub(r"(?ms)^```.*?(^```$|\Z)", "", source.partition(call)[0])
            return _place(page, HEADING.findall(prose_before)[-1]) if call in source else file
    return None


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
