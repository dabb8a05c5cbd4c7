"""What every chapter's source keeps to, so that it can be changed and rerun anywhere."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from urllib.parse import unquote

import nbformat
import pytest
from jupytext.myst import myst_to_notebook
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

from tools import ROOT, pages
from tools.baselines import BASELINES, checked_pages
from tools.choose import BUILT_IN, folder_name
from tools.kernels import AsyncPrivateSockets, execute
from tools.lab import write_notebooks
from tools.notebooks import notebook_files, portable
from tools.pages import (
    code_cells,
    executable_pages,
    page_names,
    page_notebook,
    page_source,
    parameters,
)

PAGES = executable_pages()
WITHOUT_PARAMETERS = {"intro", "own-data", "api"}
FACES = {"lqlib", "lqlib.book", "lqlib.report", "lqlib.replication"}
WIDEST_OPEN_LINE = 76
DISTRIBUTIONS = packages_distributions()
TRIAL = """\
---
kernelspec: {name: python3, display_name: Python 3}
---
```{code-cell}
import lqlib as lq
from lqlib.book import Page, needs
study = lq.load_study("simulated")
Page("trial", study).require(needs.daily(study, stocks=5000))
```
```{code-cell}
:tags: [definitions]
constant = 2
```
```{code-cell}
def double(x): return constant * x
RESULT = 1 / 0
```
"""


def prose(notebook):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")


def imported_modules(cells):
    nodes = [node for cell in cells for node in ast.walk(ast.parse(cell.source))]
    plain = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    return plain | {node.module for node in nodes if isinstance(node, ast.ImportFrom)}


@pytest.mark.parametrize("study", BUILT_IN)
def test_every_executable_page_has_a_baseline_and_nothing_else_has(study):
    assert {path.stem for path in (BASELINES / study).iterdir()} == set(checked_pages(study))
    assert checked_pages("simulated") == PAGES


@pytest.mark.parametrize("page", PAGES)
def test_a_page_opens_with_its_title(page):
    assert re.match(r"# \w", page_notebook(page).cells[0].source)


def test_the_chapters_pass_ruff(tmp_path):
    for page in PAGES:
        nbformat.write(page_notebook(page), tmp_path / f"{page}.ipynb")
    command = [sys.executable, "-m", "ruff", "check", "--config", ROOT / "pyproject.toml", "."]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


@pytest.mark.parametrize("page", sorted(set(PAGES) - WITHOUT_PARAMETERS))
def test_one_visible_cell_holds_the_parameters_and_each_is_used_but_never_reassigned(page):
    notebook = page_notebook(page)
    (cell,) = code_cells(notebook, "parameters")
    assert cell.metadata.tags == ["parameters"]
    others = "\n".join(other.source for other in code_cells(notebook) if other is not cell)
    used = {node.id for node in ast.walk(ast.parse(others)) if isinstance(node, ast.Name)}
    assert set(parameters(notebook)) <= used
    assert "page.begin(globals()" in others
    assigned = _assigned_at_top(ast.parse(others))
    assert not assigned & set(parameters(notebook))


def _assigned_at_top(node):
    scopes = ast.FunctionDef | ast.Lambda | ast.ListComp | ast.DictComp | ast.SetComp
    if isinstance(node, scopes | ast.GeneratorExp):
        return set()
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    return set().union(*map(_assigned_at_top, ast.iter_child_nodes(node)))


@pytest.mark.parametrize("page", PAGES)
def test_checks_of_the_record_stand_apart_and_name_their_sentences(page):
    notebook = page_notebook(page)
    of_the_record = code_cells(notebook, "record")
    assert of_the_record in ([], code_cells(notebook)[-1:])
    for cell in code_cells(notebook):
        checks = [node for node in ast.walk(ast.parse(cell.source)) if isinstance(node, ast.Assert)]
        if cell in of_the_record:
            assert all(check.msg for check in checks), cell.source
        else:
            assert not re.search(r"page\.(quote|is_recorded_run|close)", cell.source), cell.source


@pytest.mark.parametrize("page", PAGES)
def test_a_chapter_states_its_needs_at_most_once(page):
    assert page_source(page).count("page.require(") <= 1


def test_a_notebook_stops_with_an_unmet_need_and_a_build_shows_it():
    reason = "This chapter cannot run on simulated prices: it needs 5000 stocks"
    first, *later = execute(myst_to_notebook(TRIAL)).cells
    assert reason in first.outputs[-1].data["text/markdown"]
    assert [cell.execution_count for cell in later] == [None, None]
    notebook = myst_to_notebook(TRIAL)
    with pytest.raises(CellExecutionError):
        NotebookClient(notebook, kernel_manager_class=AsyncPrivateSockets).execute()
    (shown,) = notebook.cells[0].outputs[-1].traceback
    assert shown.startswith(reason)


def test_tests_reach_functions_and_tagged_cells_and_nothing_else_runs(monkeypatch):
    monkeypatch.setattr(pages, "page_source", lambda name: TRIAL)
    chapter = pages.definitions("trial")
    assert chapter.double(4) == 8
    assert not {"RESULT", "study"} & set(vars(chapter))


@pytest.mark.parametrize("page", PAGES)
def test_open_code_fits_the_page(page):
    lines = [
        line
        for cell in code_cells(page_notebook(page))
        if not {"hide-input", "remove-input"} & set(cell.metadata.get("tags", []))
        for line in cell.source.splitlines()
    ]
    assert [line for line in lines if len(line) > WIDEST_OPEN_LINE] == []


@pytest.mark.parametrize("page", PAGES)
def test_a_chapter_imports_lqlib_from_stable_places_only(page):
    named = re.findall(r"lqlib(?:\.\w+)+", page_source("api"))
    documented = {*named, *(name.rpartition(".")[0] for name in named)}
    modules = imported_modules(code_cells(page_notebook(page)))
    assert {name for name in modules if name.startswith("lqlib")} - FACES - documented == set()


@pytest.mark.parametrize("page", PAGES)
def test_a_notebook_imports_only_what_the_package_and_a_kernel_bring(page):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    brought = {re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]}
    modules = {name.split(".")[0] for name in imported_modules(code_cells(page_notebook(page)))}
    outside = modules - sys.stdlib_module_names - {"lqlib", "IPython"}
    assert {name for name in outside if DISTRIBUTIONS[name][0].lower() not in brought} == set()


@pytest.fixture(scope="module")
def notebooks():
    files = notebook_files().items()
    return {file: portable(page_notebook(page), page, "simulated") for page, file in files}


@pytest.mark.parametrize("file", notebook_files().values())
def test_a_notebook_has_no_myst_left_and_names_its_study(notebooks, file):
    myst = r"\{[\w:-]+\}`|:::|```\{|\]\(#|\.md\)|^\(.*\)=|^% "
    assert re.findall(myst, prose(notebooks[file]), re.M) == []
    assert not any("load_study()" in cell.source for cell in code_cells(notebooks[file]))


def test_links_between_notebooks_lead_to_a_heading_there(notebooks):
    texts = {file: prose(notebook) for file, notebook in notebooks.items()}
    links = set(re.findall(r"\]\(([\w-]+\.ipynb)#?([^)]*)\)", "\n".join(texts.values())))
    assert len({file for file, anchor in links if anchor}) > 10
    for file, anchor in links:
        headings = re.findall(r"(?m)^#+ (.+)$", texts[file].replace("`", ""))
        assert unquote(anchor) in {"", *(heading.replace(" ", "-") for heading in headings)}


def test_a_notebook_spells_out_citations_numbers_equations_and_links():
    source = (
        "# Trial\n\n{cite:t}`arbia2020` draw {eval}`recorded['portfolios'].seed`, see {eq}`b` and "
        "{term}`betas <Beta>`.\n\n$$\nx\n$$ (a)\n\n$$\ny\n$$ (b)\n\n[Next](sorts.md)"
    )
    text = prose(portable(myst_to_notebook(source), "trial", "simulated"))
    glossary, sorts = (notebook_files()[page] for page in ("glossary", "sorts"))
    assert f"Arbia et al. (2020) draw 0, see (2) and [betas]({glossary}#Beta)." in text
    assert "y\n\\tag{2}" in text and f"[Next]({sorts})" in text
    assert "https://doi.org/10.3390/risks8030095" in text


def test_the_glossary_defines_the_terms_that_pages_link_and_no_others():
    sources = "\n".join(map(page_source, page_names()))
    roles = re.findall(r"\{term\}`(?:[^`<]*<)?([^`<>]+)>?`", sources)
    linked = {" ".join(term.lower().split()) for term in roles}
    entries = re.findall(r"(?m)((?:^[^\s`].*\n)+)  \S", page_source("glossary"))
    names = [set(entry.lower().splitlines()) for entry in entries]
    assert linked - set().union(*names) == set()
    assert [entry for entry in names if not entry & linked] == []


def test_lab_lists_chapters_in_order_keeps_edited_ones_and_renews_the_rest(tmp_path):
    write_notebooks("simulated", tmp_path)
    listed = [path.stem.partition("-")[2] for path in sorted(tmp_path.iterdir())]
    assert [page for page in listed if page != "glossary"] == PAGES
    sorts, portfolios = (tmp_path / notebook_files()[page] for page in ("sorts", "portfolios"))
    edited = nbformat.read(sorts, 4)
    assert "Your edits are kept in this file" in prose(edited)
    edited.cells[-1].source += " My note."
    nbformat.write(edited, sorts)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    write_notebooks("simulated", tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before
    write_notebooks("european", tmp_path)
    assert "My note." in sorts.read_text("utf-8")
    assert "load_study('european')" in portfolios.read_text("utf-8")


def test_study_files_of_the_same_name_have_different_folders(tmp_path):
    first, second = (folder_name(str(tmp_path / place / "study.toml")) for place in "ab")
    assert first != second and first.startswith("study-study-")
