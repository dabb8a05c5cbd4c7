"""Run notebooks in kernels of this environment."""

from __future__ import annotations

import os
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
from tools import RARE_COLLECTIONS

_SOCKETS = TemporaryDirectory(prefix="lqlib-")


class PrivateSockets(KernelManager):
    """Two kernels that start together can pick the same port, so they use socket files instead."""

    def __init__(self, **options: Any) -> None:
        if os.name != "nt":
            options |= {"transport": "ipc", "ip": f"{_SOCKETS.name}/{token_hex(4)}"}
        super().__init__(**options)


class AsyncPrivateSockets(PrivateSockets, AsyncKernelManager):
    """The same, for nbclient."""


def fresh_start(folder: str = ".") -> str:
    """The code that readies a used kernel for a notebook: it forgets all names, and changes folder.

    The imported libraries and the loaded built-in studies stay, which would be half of the time.
    """
    return f"""\
import functools, gc, os
from lqlib.datasets.load import BUILT_IN
BUILT_IN.update({{name: functools.cache(make) for name, make in BUILT_IN.items()}})
gc.set_threshold({RARE_COLLECTIONS})
os.chdir({folder!r})
get_ipython().reset(new_session=False)"""


class Kernel:
    """A kernel with further environment variables, which one thread uses for several notebooks."""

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
        self._run(_notebook_of(fresh_start(mkdtemp(dir=self.folder.name))))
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
