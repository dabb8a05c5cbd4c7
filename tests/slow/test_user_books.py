"""The whole book on three small study files, a daily market and a monthly one."""

import csv
import html
import os
import re
import subprocess
import sys

import pytest

from lqlib.datasets.download import files_present
from lqlib.datasets.markets import MARKETS, market_files
from tests.studies import AWKWARD_NAMES, write_studies
from tools import ROOT
from tools.choose import folder_name

STOPPED = "No results on this study"


def tracked_changes():
    return subprocess.check_output(["git", "status", "--porcelain"], cwd=ROOT)


def build(study, scratch):
    """The folder of the HTML. A fork ends the build, since it may crash on macOS."""
    guard = "import os\nif os.name == 'posix': os.register_at_fork(before=lambda: os._exit(3))"
    (scratch / "sitecustomize.py").write_text(guard)
    command = [sys.executable, "-m", "tools.book", "--study", study]
    subprocess.run(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": str(scratch)}, check=True)
    return ROOT / "_build" / folder_name(str(study)) / "_build" / "html"


@pytest.mark.parametrize(("market", "has_days"), [("dow", True), ("japan", False)])
def test_the_book_builds_on_a_named_market(market, has_days, tmp_path):
    if not files_present(market_files(market)):
        pytest.skip("the market's files are not here: set LQLIB_DATA or run make book online")
    built = build(market, tmp_path) / "book"
    pages = {path.stem: path.read_text("utf-8") for path in built.glob("*.html")}
    live = f"Data: {MARKETS[market]['title']}"
    assert live in pages["sorts"] and STOPPED not in pages["sorts"]
    assert (live in pages["stoxx-betas"]) == has_days != (STOPPED in pages["stoxx-betas"])
    assert "Recorded European run" in pages["stoxx-betas"]
    assert "small-firms.html#table-small-firms-recorded-" in pages["intro"]


@pytest.mark.parametrize("name", ["small", "unbalanced", "monthly"])
def test_the_book_builds_and_changes_no_input_or_tracked_file(name, tmp_path):
    study = write_studies(tmp_path)[name].resolve()
    inputs = {path: path.read_bytes() for path in study.parent.iterdir()}
    before = tracked_changes()
    built = build(study, tmp_path)
    assert {path: path.read_bytes() for path in study.parent.iterdir()} == inputs
    assert tracked_changes() == before

    downloads = "".join(path.read_text("utf-8") for path in (built / "notebooks").iterdir())
    assert f"load_study('{name}.toml')" in downloads
    assert tmp_path.name not in downloads and str(ROOT) not in downloads
    pages = {path.stem: path.read_text("utf-8") for path in (built / "book").glob("*.html")}
    text = "".join(pages.values())
    tables = list((built / "tables").glob("*.csv"))
    assert {path.stem for path in tables} == set(re.findall(r'tables/([\w-]+)\.csv"', text))
    assert not re.search(r"\]\([\w-]+\.md\)", pages["intro"])
    assert "Study: your own data" in pages["scorecard"]
    assert (STOPPED in pages["portfolios"]) == (name == "monthly")
    if name == "small":
        assert STOPPED in pages["time-series"]
        texts = {path.stem: path.read_text("utf-8-sig").splitlines() for path in tables}
        cells = {stem: set().union(*csv.reader(lines)) for stem, lines in texts.items()}
        saved = set().union(*cells.values())
        assert not any(cell.startswith("=") for cell in saved)
        assert all({stock, f"'{stock}"} & saved for stock in AWKWARD_NAMES)
        in_tables = set().union(*(own for stem, own in cells.items() if "figure-" not in stem))
        shown = [stock for stock in AWKWARD_NAMES if {stock, f"'{stock}"} & in_tables]
        assert shown and all(f"<p>{html.escape(stock)}</p>" in text for stock in shown)
        assert "<b>Bold" not in text
