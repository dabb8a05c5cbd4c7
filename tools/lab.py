"""Open the chapters as notebooks: python -m tools.lab [--study STUDY] [JupyterLab's options]."""

from __future__ import annotations

import argparse
import hashlib
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools import ROOT, use_this_environment
from tools.choose import choose_study, folder_name
from tools.notebooks import notebook_files, portable
from tools.pages import page_notebook

EDITS = (
    "Your edits are kept in this file, in the project's `notebooks` folder. `make lab` never "
    "overwrites them, and `make book` does not read them: it reads the pages in `book`."
)


def _fingerprint(notebook: NotebookNode) -> str:
    return hashlib.sha256(repr([cell.source for cell in notebook.cells]).encode()).hexdigest()


def write_notebooks(study: str, folder: Path) -> None:
    """Write each chapter's notebook, but never over one that its reader has edited."""
    folder.mkdir(parents=True, exist_ok=True)
    for page, file in notebook_files().items():
        path, fresh = folder / file, portable(page_notebook(page), page, study, EDITS)
        fresh.metadata["as_written"] = _fingerprint(fresh)
        if path.exists():
            old = nbformat.read(path, 4)
            if old.metadata.get("as_written") == fresh.metadata["as_written"]:
                continue
            if old.metadata.get("as_written") != _fingerprint(old):
                print(f"Keeping your edited {path}. Delete it to get the book's newer version.")
                continue
        nbformat.write(fresh, path)


def main() -> None:
    from jupyterlab.labapp import LabApp

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study", help="european, simulated or the path of a study file")
    options, lab_options = parser.parse_known_args()
    use_this_environment()
    study = choose_study(options.study)
    folder = ROOT / "notebooks" / folder_name(study)
    write_notebooks(study, folder)
    print(f"The notebooks, and your edits to them, are kept in {folder}.", flush=True)
    first = f"--LabApp.default_url=/lab/tree/{notebook_files()['intro']}"
    LabApp.launch_instance([f"--ServerApp.root_dir={folder}", first, *lab_options])


if __name__ == "__main__":
    main()
