"""Run notebooks in kernels of this environment."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from jupyter_client import AsyncKernelManager, KernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lqlib.book.page import UnmetNeed
from lqlib.report import outputs
from lqlib.report.tables import escape

_SOCKETS = TemporaryDirectory(prefix="lqlib-")
SHARE_STUDIES = """
from functools import cache
from lqlib.datasets.load import BUILT_IN
BUILT_IN.update({name: cache(make) for name, make in BUILT_IN.items()})
"""
START_AFRESH = "import os; os.chdir({!r}); get_ipython().reset(new_session=False)"


class PrivateSockets(KernelManager):
    """Two kernels that start together can pick the same port, so they use socket files instead."""

    def __init__(self, **options: Any) -> None:
        if os.name != "nt":
            options |= {"transport": "ipc", "ip": f"{_SOCKETS.name}/{token_hex(4)}"}
        super().__init__(**options)


class AsyncPrivateSockets(PrivateSockets, AsyncKernelManager):
    """The same, for nbclient."""


def use_this_environment() -> None:
    """Make "python3" this interpreter's kernel, even if the environment was not activated."""
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"


class Kernel:
    """A kernel with further environment variables, which one thread uses for several notebooks.

    Each notebook starts with no names defined, in an empty folder. What it inherits is the imported
    libraries and the loaded built-in studies, which would otherwise be half of its time.
    """

    def __init__(self, **variables: str) -> None:
        self.environment = os.environ | variables
        self.folder = TemporaryDirectory(ignore_cleanup_errors=True)
        self.client = NotebookClient(
            new_notebook(),
            kernel_name="python3",
            timeout=300,
            record_timing=False,
            coalesce_streams=True,
            kernel_manager_class=AsyncPrivateSockets,
        )

    def __enter__(self) -> Kernel:
        return self

    def __exit__(self, *error: object) -> None:
        if self.client.kc is not None:
            self._run(_notebook_of("pass"), last=True)
        self.folder.cleanup()

    def execute(self, notebook: NotebookNode) -> NotebookNode:
        """Where the study lacks what the chapter needs, the reason becomes the last output."""
        if self.client.kc is None:
            self._run(_notebook_of(SHARE_STUDIES))
        self._run(_notebook_of(START_AFRESH.format(mkdtemp(dir=self.folder.name))))
        try:
            self._run(notebook)
        except CellExecutionError as error:
            if error.ename != UnmetNeed.__name__:
                raise
            box = outputs.box("No results on this study", "warning answer", escape(error.evalue))
            last = next(cell for cell in reversed(notebook.cells) if cell.get("outputs"))
            last.outputs[-1] = new_output("display_data", box.forms())
        return notebook

    def _run(self, notebook: NotebookNode, last: bool = False) -> None:
        self.client.nb = notebook
        self.client.execute(env=self.environment, cwd=self.folder.name, cleanup_kc=last)


def _notebook_of(code: str) -> NotebookNode:
    return new_notebook(cells=[new_code_cell(code)])


def execute(notebook: NotebookNode, **variables: str) -> NotebookNode:
    """Run a notebook in a fresh kernel."""
    with Kernel(**variables) as kernel:
        return kernel.execute(notebook)
