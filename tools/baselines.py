"""Refresh nbval's baselines and the recorded European run: python -m tools.baselines [PAGE ...]."""

from __future__ import annotations

import argparse
import base64
import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import nbformat
import yaml
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lqlib.book import records
from tools.choose import BUILT_IN, choose_study
from tools.kernels import execute, use_this_environment
from tools.pages import ROOT, code_cells, executable_pages, page_notebook, parameters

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


def write_with_baseline(page: str, study: str, path: Path) -> None:
    """Write the notebook that nbval checks: the page's code of today, with the saved outputs."""
    saved = baseline_path(page, study)
    expected = yaml.safe_load(saved.read_text(encoding="utf-8")) if saved.exists() else {}
    source = page_notebook(page)
    cells = [
        # nbval compares nothing in a cell that has no execution count.
        new_code_cell(cell.source, execution_count=number + 1)
        for number, cell in enumerate(code_cells(source))
    ]
    for number, outputs in expected.items():
        # Outputs of a cell that is gone go to the last one, where they fail.
        cells[min(number, len(cells) - 1)].outputs += map(_restored, outputs)
    path.parent.mkdir(parents=True, exist_ok=True)
    metadata = {"kernelspec": source.metadata.kernelspec}
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)


def _saved(output: NotebookNode) -> dict[str, str]:
    return {output.name: output.text} if "text" in output else {"shown": output.data["text/plain"]}


def _restored(saved: dict[str, str]) -> NotebookNode:
    ((kind, text),) = saved.items()
    if kind == "shown":
        return new_output("display_data", {"text/plain": text})
    return new_output("stream", name=kind, text=text)


def refresh(page: str, study: str) -> None:
    """Run a page and save its text outputs and, on the European study, its record."""
    started, notebook = time.perf_counter(), page_notebook(page)
    variables = {"LQLIB_STUDY": study, "LQLIB_PROGRESS": "0", "OMP_NUM_THREADS": "1"}
    if study == "european":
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
    use_this_environment()
    for study in map(choose_study, BUILT_IN):
        for late in (False, True):
            turn = [page for page in pages if (page in READERS_OF_RECORDS) == late]
            with ThreadPoolExecutor(2) as pool:
                list(pool.map(partial(refresh, study=study), turn))


if __name__ == "__main__":
    main()
