"""Run notebooks in kernels of this environment."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import Any

from jupyter_client import AsyncKernelManager, KernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_output

from lqlib.book.page import UnmetNeed
from lqlib.report import outputs
from lqlib.report.tables import escape

_SOCKETS = TemporaryDirectory(prefix="lqlib-")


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


def execute(notebook: NotebookNode, **variables: str) -> NotebookNode:
    """Run the cells in a fresh kernel and an empty folder, with further environment variables.

    Where the study lacks what the chapter needs, the reason becomes the last output.
    """
    client = NotebookClient(
        notebook,
        timeout=300,
        record_timing=False,
        coalesce_streams=True,
        kernel_manager_class=AsyncPrivateSockets,
    )
    try:
        with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            client.execute(env=os.environ | variables, cwd=folder)
    except CellExecutionError as error:
        if error.ename != UnmetNeed.__name__:
            raise
        box = outputs.box("No results on this study", "warning answer", escape(error.evalue))
        last = next(cell for cell in reversed(notebook.cells) if cell.get("outputs"))
        last.outputs[-1] = new_output("display_data", box.forms())
    return notebook
