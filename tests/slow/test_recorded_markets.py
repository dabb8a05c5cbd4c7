"""The chapter on other markets when their files are not there."""

import shutil

import pytest

from lqlib.book import records
from lqlib.datasets.download import fetch, sources
from lqlib.datasets.markets import MARKETS
from tools.kernels import execute
from tools.pages import code_cells, page_notebook


def shown_by_the_chapter(**variables):
    notebook = execute(page_notebook("other-markets"), **variables)
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    return "\n".join(output.data["text/markdown"] for output in outputs)


def test_the_simulated_study_shows_the_record_with_no_files(tmp_path):
    shown = shown_by_the_chapter(LQLIB_STUDY="simulated", LQLIB_DATA="", LQLIB_CACHE=str(tmp_path))
    assert "These markets show their recorded results" in shown
    assert "cannot be had" not in shown
    assert shown.count(":::{figure}") == 2
    assert list(tmp_path.iterdir()) == []


def test_a_missing_market_shows_its_record_and_says_so(european, tmp_path):
    kept = [name for name in sources() if not name.startswith("markets/") or "HSI" in name]
    kept.remove("countries/sweden-factors-daily.csv")
    for name in kept:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        try:
            shutil.copy(fetch(name), tmp_path / name)
        except OSError:
            pytest.skip("the other markets' files are not here")
    shown = shown_by_the_chapter(LQLIB_STUDY="european", LQLIB_DATA=str(tmp_path))
    (note, _) = (line for line in shown.splitlines() if "files cannot be had" in line)
    assert [name for name in MARKETS if MARKETS[name]["title"] not in note] == ["hong-kong"]
    pooled = records.load_series("other-markets").loc[("A13", "Pooled"), "estimate"]
    assert f"{pooled:+.1%}" in shown
    assert shown.count(":::{figure}") == 2
