"""The Sphinx extension that runs the chapters on a study and offers each as a notebook."""

from __future__ import annotations

import os
import re
from pathlib import Path, PurePosixPath
from typing import Any

import nbformat
from nbclient import NotebookClient
from sphinx.application import Sphinx

from tools.choose import choose_study
from tools.kernels import AsyncPrivateSockets, use_this_environment
from tools.notebooks import portable
from tools.pages import executable_pages, is_executable, page_names

DOWNLOAD = """

+++

<p><a class="download" href="../notebooks/{name}.ipynb" download>Download this chapter as a \
notebook</a>. It runs wherever <code>lqlib</code> and Jupyter are installed, on the same study as \
this book.</p>
"""


def _start(app: Sphinx) -> None:
    use_this_environment()
    choose_study(None)
    tables = Path(app.outdir) / "tables"
    tables.mkdir(parents=True, exist_ok=True)
    os.environ.update(LQLIB_TABLES=str(tables), LQLIB_PROGRESS="0")
    if len(app.config.external_site_map) < len(page_names()):
        # A draft of some pages links to others that it lacks.
        app.config.suppress_warnings += ["ref", "myst.xref_missing"]
    _run_two_chapters_at_a_time(app)


def _run_two_chapters_at_a_time(app: Sphinx) -> None:
    """Jupyter Book has no option for this, and it nearly halves the time of a build."""
    app.parallel = 2
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    # These do nothing while pages are read, but fail to declare so.
    for name in app.extensions.keys() & {"sphinx-mathjax-offline", "sphinx_multitoc_numbering"}:
        app.extensions[name].parallel_read_safe = True
    # MyST-NB has no setting for the manager of its kernels.
    NotebookClient.kernel_manager_class = AsyncPrivateSockets


def _always_outdated(app: Sphinx, environment: Any, *changes: set[str]) -> list[str]:
    """Sphinx cannot see that the study or lqlib has changed, and would keep old numbers."""
    return list(environment.found_docs)


def _prepare(app: Sphinx, docname: str, source: list[str]) -> None:
    if app.builder.format == "latex":
        source[0] = _for_print(docname, source[0])
    elif is_executable(source[0]):
        source[0] += DOWNLOAD.format(name=PurePosixPath(docname).name)


def _for_print(docname: str, source: str) -> str:
    """Paper cannot fold code away, and LaTeX makes chapters of the opening page's sections."""
    if docname == "book/intro":
        source = re.sub(r"^## (.+)$", r"```{rubric} \1\n```", source, flags=re.MULTILINE)
    return source.replace("[hide-input]", "[remove-input]")


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.format != "html":
        return
    executed, folder = Path(app.env.mystnb_config.output_folder), Path(app.outdir) / "notebooks"
    folder.mkdir(exist_ok=True)
    for page in executable_pages():
        if f"book/{page}" in app.env.found_docs:
            notebook = nbformat.read(executed / "book" / f"{page}.ipynb", 4)
            del notebook.cells[-1]  # the link to this download
            study = os.environ["LQLIB_STUDY"]
            nbformat.write(portable(notebook, page, study), folder / f"{page}.ipynb")


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("builder-inited", _start)
    app.connect("env-get-outdated", _always_outdated)
    app.connect("source-read", _prepare)
    app.connect("build-finished", _write_downloads)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
