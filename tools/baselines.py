"""Refresh nbval's baselines and the recorded European run: python -m tools.baselines [PAGE ...]."""

from __future__ import annotations

import argparse
import base64
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lqlib.book import records
from lqlib.datasets.own.options import require_names
from tools import ROOT, use_this_environment
from tools.choose import BUILT_IN, choose_study
from tools.kernels import execute, fresh_start
from tools.notebooks import KERNEL
from tools.pages import code_cells, executable_pages, page_notebook, parameters, uses_study

BASELINES = ROOT / "tests" / "baselines"
README_FIGURE = ROOT / "book" / "_static" / "findings.png"
# These pages show other pages' records, so they run after them.
READERS_OF_RECORDS = ("errata", "scorecard", "intro")


class BlockDumper(yaml.SafeDumper):
    """Writes a table line by line, so that a diff shows the rows that changed."""

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, "|" if "\n" in value else style)


def baseline_path(page: str, study: str) -> Path:
    return BASELINES / study / f"{page}.yml"


def checked_pages(study: str) -> list[str]:
    """The pages with a baseline on a study. One that uses none is checked once, needing no data."""
    return [page for page in executable_pages() if study == "simulated" or uses_study(page)]


def write_with_baselines(study: str, path: Path) -> None:
    """Write the notebook that nbval checks: the pages' code of today, with the saved outputs.

    One kernel runs all the pages. The outputs were saved from a fresh kernel for each, so a page
    that depends on an earlier one fails.
    """
    cells = []
    for page in checked_pages(study):
        start = f"import os\nos.environ['LQLIB_STUDY'] = {study!r}\n{fresh_start()}"
        for cell in new_code_cell(start), *_cells_with_baseline(page, study):
            # nbval compares nothing in a cell that has no execution count.
            cell.execution_count, cell.metadata.page = len(cells) + 1, page
            cells.append(cell)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)


def _cells_with_baseline(page: str, study: str) -> list[NotebookNode]:
    saved = baseline_path(page, study)
    expected = yaml.safe_load(saved.read_text(encoding="utf-8")) if saved.exists() else {}
    cells = [
        new_code_cell(f"# book/{page}.md, code cell {number}\n{cell.source}")
        for number, cell in enumerate(code_cells(page_notebook(page)))
    ]
    for number, outputs in expected.items():
        # Outputs of a cell that is gone go to the last one, where they fail.
        cells[min(number, len(cells) - 1)].outputs += map(_restored, outputs)
    return cells


def _saved(output: NotebookNode) -> dict[str, str]:
    return {output.name: output.text} if "text" in output else {"shown": output.data["text/plain"]}


def _restored(saved: dict[str, str]) -> NotebookNode:
    ((kind, text),) = saved.items()
    if kind == "shown":
        return new_output("display_data", {"text/plain": text})
    return new_output("stream", name=kind, text=text)


def _is_recorded(page: str, study: str) -> bool:
    return study == "european" or not uses_study(page)


def refresh(page: str, study: str) -> None:
    """Run a page and save its text outputs and, if this is its recorded run, its record."""
    started, notebook = time.perf_counter(), page_notebook(page)
    variables = {"LQLIB_STUDY": study, "LQLIB_PROGRESS": "0", "OMP_NUM_THREADS": "1"}
    if _is_recorded(page, study):
        variables["LQLIB_RECORD"] = "1"
        if chosen := parameters(notebook):
            records.save_record(page, records.load_record(page) | {"parameters": chosen})
    cells = code_cells(execute(notebook, **variables))
    outputs = {n: list(map(_saved, cell.outputs)) for n, cell in enumerate(cells) if cell.outputs}
    text = yaml.dump(outputs, Dumper=BlockDumper, allow_unicode=True, width=120)
    (BASELINES / study).mkdir(parents=True, exist_ok=True)
    baseline_path(page, study).write_text(text, encoding="utf-8")
    if (page, study) == ("intro", "european"):
        picture = re.search(r"image/png;base64,([\w+/=]+)", nbformat.writes(notebook))
        README_FIGURE.write_bytes(base64.b64decode(picture[1]))
    print(f"refreshed {page} on {study} in {time.perf_counter() - started:.0f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pages", nargs="*", metavar="PAGE", help="by default, all")
    pages = parser.parse_args().pages or executable_pages()
    require_names(pages, executable_pages(), "There is no page with code called")
    use_this_environment()
    turns = defaultdict(list)
    for study in map(choose_study, BUILT_IN):
        for page in sorted(set(pages) & set(checked_pages(study))):
            turns[not _is_recorded(page, study), page in READERS_OF_RECORDS].append((page, study))
    for _, runs in sorted(turns.items()):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(refresh, *zip(*runs, strict=True)))


if __name__ == "__main__":
    main()
