"""The manual's examples run as a reader would paste them, and the README quotes the record."""

import inspect
import os
import re
import subprocess
import sys

import numpy as np
import pytest

import lqlib as lq
from lqlib import epd
from lqlib.betas import rivals
from lqlib.datasets.download import files_present
from lqlib.datasets.load import BUILT_IN
from lqlib.datasets.study_file.settings import KEYS, READ_KEYS
from tools import ROOT
from tools.pages import code_cells, page_names, page_notebook, page_source, recorded_text

README = (ROOT / "README.md").read_text("utf-8")
STRICT = "error::RuntimeWarning", "error::FutureWarning"


def blocks(text, language="python"):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def api_examples():
    return [cell.source for cell in code_cells(page_notebook("api"))]


@pytest.fixture
def paste(tmp_path, monkeypatch, capsys):
    """Run examples in an empty folder, and return what they print."""
    monkeypatch.chdir(tmp_path)

    def run(set_up, *examples):
        names = {}
        exec(set_up, names)
        # Each example sees what the set-up defines, and nothing of the other examples.
        for example in examples:
            exec(example, dict(names))
        return capsys.readouterr().out

    return run


def test_the_readme_quotes_the_record():
    readme = " ".join(README.split())
    for page, name, words in [
        ("which-beta", "lq_all", "{} more squared error"),
        ("which-beta", "decayed_next", "{} less squared error"),
        ("time-series", "correlation", "correlation of {}"),
        ("data", "firms", "On {} European firms"),
        ("small-firms", "all_log", "returns {} a month when log"),
        ("small-firms", "money", "held it returns {},"),
    ]:
        assert words.format(recorded_text(f"recorded.{name}", page)) in readme


def test_each_example_of_the_readme_runs_alone(tmp_path):
    variables = os.environ | {"LQLIB_STUDY": "european" if files_present() else "simulated"}
    assert blocks(README)
    for example in blocks(README):
        command = [sys.executable, *(f"-W{each}" for each in STRICT), "-c", example]
        assert subprocess.check_output(command, cwd=tmp_path, env=variables)


@pytest.mark.filterwarnings(*STRICT)
def test_each_example_of_the_api_page_runs_after_its_set_up(paste):
    printed = paste(*api_examples())
    assert "bad tick" in printed
    assert "Empty DataFrame" not in printed


@pytest.mark.filterwarnings(*STRICT)
def test_each_example_of_your_own_data_runs_on_another_export(simulated, tmp_path, paste):
    source, daily = page_source("own-data"), simulated.daily
    daily.prices.assign(SXXP=100 * np.exp(daily.market.cumsum())).to_csv(tmp_path / "prices.csv")
    (tmp_path / "my-study.toml").write_text(blocks(source, "toml")[0])
    examples = [
        cell.source
        for cell in code_cells(page_notebook("own-data"))
        if not {"hide-input", "remove-input"} & set(cell.metadata.get("tags", []))
    ]
    printed = paste(*examples, *blocks(source))
    assert f"Daily prices of {daily.prices.shape[1]} stocks" in printed


def test_your_own_data_names_every_key_reader_option_and_built_in_study():
    source = page_source("own-data")
    names = {*READ_KEYS, *BUILT_IN, *(key for keys in KEYS.values() for key in keys)}
    assert {name for name in names if not re.search(rf"`\[?{name}[`\].]", source)} == set()


def test_the_command_has_every_option_that_your_own_data_shows():
    command = [sys.executable, "-m", "lqlib", "report", "--help"]
    usage = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True).stdout
    shown, known = (
        set(re.findall(r"--[a-z-]*[a-z]", text)) for text in (page_source("own-data"), usage)
    )
    assert "--market" in shown
    assert shown <= known


def documented_functions(module):
    functions = inspect.getmembers(module, inspect.isfunction)
    own = [
        name for name, found in functions if found.__module__ == module.__name__ and found.__doc__
    ]
    return [name for name in own if not name.startswith("_")]


@pytest.mark.parametrize(
    "call",
    [f"lq.{name}(" for name in lq.__all__ if name != "betas"]
    + [f"rivals.{name}(" for name in documented_functions(rivals)]
    + [f"epd.{name}(" for name in documented_functions(epd)],
)
def test_every_public_function_has_an_example(call):
    assert any(call in example for example in api_examples()[1:])


@pytest.mark.parametrize("page", ["own-data", "api", "glossary"])
def test_the_manual_links_to_sections_that_exist(page):
    book = "\n".join(map(page_source, page_names()))
    labels = set(re.findall(r"^\(([\w-]+)\)=$", book, re.MULTILINE))
    assert set(re.findall(r"\]\(#([\w-]+)\)", page_source(page))) - labels == set()
