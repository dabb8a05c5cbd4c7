"""The chapter on other markets when their files are not there."""

import shutil

import pytest

from lqlib.book import records
from lqlib.datasets.download import fetch, sources
from lqlib.datasets.markets import MARKETS
from lqlib.replication.scorecard.table import CENTRAL
from tools.kernels import execute
from tools.pages import code_cells, page_notebook


def shown_by_the_chapter(**variables):
    notebook = execute(page_notebook("other-markets"), **variables)
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    return "\n".join(output.data["text/markdown"] for output in outputs)


def test_the_simulated_study_shows_the_record_with_no_files(tmp_path):
    shown = shown_by_the_chapter(LQLIB_STUDY="simulated", LQLIB_DATA="", LQLIB_CACHE=str(tmp_path))
    assert "nothing is downloaded" in shown
    assert "cannot be had" not in shown
    assert shown.count(":::{figure}") == len(CENTRAL)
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
    assert shown.count("A market shows its recorded results") == len(MARKETS) - 1
    assert "the file markets/DJ\\_const.rda cannot be had" in shown
    assert "From the recorded run: Swedish stocks; Dow Jones 30" in shown
    assert "; Hong Kong" not in shown
    assert shown.count(":::{figure}") == len(CENTRAL)
    for table in records.load_record("other-markets")["tables"].values():
        assert "\n".join(table["markdown"]) in shown
