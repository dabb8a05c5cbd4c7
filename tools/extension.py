"""The Sphinx extension that runs the chapters on a study and offers each as a notebook.

Two kernels work ahead of Sphinx, which reads each page as a notebook that has been run. Sphinx's
own way of using two cores is to fork, which is unsafe once a library has started a thread.
"""

from __future__ import annotations

import copy
import gc
import os
import re
import shutil
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path, PurePosixPath
from threading import Thread, main_thread
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from sphinx.application import Sphinx

from lqlib.datasets.download import cache_folder
from tools import RARE_COLLECTIONS, use_this_environment
from tools.choose import choose_study
from tools.kernels import Kernel
from tools.notebooks import DOWNLOADED, notebook_files, portable
from tools.pages import code_cells, is_executable, page_names, page_notebook, page_source

DOWNLOAD = (
    '<p><a class="download" href="../notebooks/{file}" download>Download this chapter as a '
    'notebook</a>, or <a href="../notebooks.zip" download>all chapters</a>. They need only '
    "<code>lqlib</code> and Jupyter.</p>"
)
IMPORTS = {"code_prompt_show": "Show the imports and set-up"}


class Runs:
    """The notebooks of one build."""

    def __init__(self) -> None:
        self.waiting: deque[str] = deque()
        self.runs: dict[str, Future[NotebookNode]] = {}

    def start(self, app: Sphinx, environment: Any, docnames: list[str]) -> None:
        tables = Path(app.outdir) / "tables"
        tables.mkdir(parents=True, exist_ok=True)
        variables = {
            "LQLIB_TABLES": str(tables),
            "LQLIB_PROGRESS": "0",
            # What could be downloaded has been, so no chapter waits for the host again.
            "LQLIB_DATA": os.environ.get("LQLIB_DATA") or str(cache_folder()),
            "OMP_NUM_THREADS": os.environ.get("OMP_NUM_THREADS", "1"),
        }
        # Each kernel works from one end, so that it seldom needs both panels of the study.
        docnames.sort(key=_monthly_less_daily)
        pages = [PurePosixPath(docname).name for docname in docnames]
        self.runs = {page: Future() for page in pages if is_executable(page_source(page))}
        self.waiting.extend(self.runs)
        for take in (self.waiting.popleft, self.waiting.pop)[: len(self.runs)]:
            Thread(target=self._work, args=(take, variables)).start()
        # Sphinx reads the pages in about the order in which they are ready.
        places = {name: min(at, len(docnames) - at) for at, name in enumerate(docnames)}
        docnames.sort(key=places.get)

    def _work(self, take: Callable[[], str], variables: dict[str, str]) -> None:
        with Kernel(**variables) as kernel, suppress(IndexError):
            # After a failure or Ctrl-C has ended the build, no further page is begun.
            while main_thread().is_alive():
                run = self.runs[page := take()]
                try:
                    run.set_result(kernel.execute(page_notebook(page)))
                except Exception as error:
                    run.set_exception(error)

    def read(self, app: Sphinx, docname: str, source: list[str]) -> None:
        page = PurePosixPath(docname).name
        try:
            notebook = self.runs[page].result() if page in self.runs else page_notebook(page)
        except CellExecutionError as error:
            sys.exit(f"{docname}.md failed. {error}")
        prepare = _for_print if app.builder.format == "latex" else _for_screen
        source[0] = nbformat.writes(prepare(copy.deepcopy(notebook), page))

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        gc.freeze()  # Python would otherwise search every page for cycles as it ends.
        if error or app.builder.format != "html":
            return
        folder = Path(app.outdir) / "notebooks"
        folder.mkdir(exist_ok=True)
        # A download may be published, so it names a study file without its folder.
        study = Path(os.environ["LQLIB_STUDY"]).name
        for page, file in notebook_files().items():
            if f"book/{page}" in app.env.found_docs:
                notebook = self.runs[page].result() if page in self.runs else page_notebook(page)
                nbformat.write(portable(notebook, page, study, DOWNLOADED), folder / file)
        shutil.make_archive(str(folder), "zip", folder)


def _monthly_less_daily(docname: str) -> int:
    source = page_source(PurePosixPath(docname).name)
    return source.count("monthly") - source.count("daily")


def _for_screen(notebook: NotebookNode, page: str) -> NotebookNode:
    if cells := code_cells(notebook):
        cells[0].metadata["mystnb"] = IMPORTS
        offer = DOWNLOAD.format(file=notebook_files().get(page))
        notebook.cells.append(new_markdown_cell(offer))
        notebook.metadata.source_map.append(notebook.metadata.source_map[-1])
    return notebook


def _for_print(notebook: NotebookNode, page: str) -> NotebookNode:
    """Paper cannot fold code away, and LaTeX makes chapters of the opening page's sections."""
    for cell in code_cells(notebook, "hide-input"):
        cell.metadata.tags = ["remove-input"]
    for cell in notebook.cells if page == "intro" else ():
        cell.source = re.sub(r"(?m)^## (.+)$", r"```{rubric} \1\n```", cell.source)
    return notebook


def _choose(app: Sphinx) -> None:
    use_this_environment()
    choose_study(None)
    if len(app.config.external_site_map) < len(page_names()):
        # A draft of some pages links to others that it lacks.
        app.config.suppress_warnings += ["ref", "myst.xref_missing"]


def _always_outdated(app: Sphinx, environment: Any, *changes: set[str]) -> list[str]:
    """Sphinx cannot see that the study or lqlib has changed, and would keep old numbers."""
    return list(environment.found_docs)


def setup(app: Sphinx) -> dict[str, bool]:
    gc.set_threshold(RARE_COLLECTIONS)
    runs = Runs()
    app.connect("builder-inited", _choose)
    app.connect("env-get-outdated", _always_outdated)
    app.connect("env-before-read-docs", runs.start)
    app.connect("source-read", runs.read)
    app.connect("build-finished", runs.finish)
    return {"parallel_read_safe": False}
