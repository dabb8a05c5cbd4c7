"""The package as others get it: installed in a new environment, far from the checkout."""

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from tests.studies import made_up_prices
from tools import ROOT
from tools.kernels import execute
from tools.notebooks import portable
from tools.pages import code_cells, executable_pages, page_notebook

EXAMPLE = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
PINS = ROOT / "requirements.txt"
FIRST_CALL = """
import lqlib as lq
from lqlib.betas import kernels
lq.beta([1, 2, 4], [1, 2, 3])
print(len(kernels.fill_sums.stats.cache_hits))
"""


def run(*command, folder, **environment):
    done = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module", params=["wheel", "git"])
def python(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run("git", "clone", ROOT, "clone", folder=folder)
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./clone", folder=folder)
        shutil.rmtree(folder / "clone")
        (source,) = folder.glob("*.whl")
    venv.create(folder / "env", with_pip=True)
    python = folder / "env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    run(python, "-m", "pip", "install", "-c", PINS, source, folder=folder)
    return python


@pytest.mark.parametrize("study", ["european", "simulated"])
def test_the_readme_example_runs_both_experiments(python, study, request, tmp_path):
    request.getfixturevalue(study)
    printed = run(python, "-c", EXAMPLE, folder=tmp_path, LQLIB_STUDY=study)
    assert all(word in printed for word in ("pvalue", "sharpe", "GRS", "Shanken"))


def test_published_tables_and_the_record_are_installed(python, tmp_path):
    code = (
        "from lqlib.replication.printed_tables import published; from lqlib.book import records;"
        "print(len(published('b-table-4')), bool(records.load_record('scorecard')['tables']))"
    )
    assert run(python, "-c", code, folder=tmp_path).split() == ["12", "True"]


@pytest.mark.parametrize("python", ["wheel"], indirect=True)
def test_the_command_reports_on_300_stocks_without_jupyter(python, tmp_path):
    dates, names = pd.bdate_range("2009", "2023-12-31"), [f"S{n}" for n in range(300)]
    prices, index = made_up_prices(np.random.default_rng(0), dates, names)
    prices.join(index).to_csv(tmp_path / "prices.csv")
    run(python.with_name("lqlib"), "report", "prices.csv", "--market", "SXXP", folder=tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert page.count("<section") == 6
    code = "import importlib.util as u; print([*map(u.find_spec, ['IPython', 'sphinx'])])"
    assert run(python, "-c", code, folder=tmp_path).strip() == "[None, None]"


@pytest.mark.parametrize("python", ["git"], indirect=True)
def test_every_notebook_runs_with_only_the_package_and_a_kernel(python, tmp_path, monkeypatch):
    run(python, "-m", "pip", "install", "-c", PINS, "ipykernel", folder=tmp_path)
    run(python, "-m", "ipykernel", "install", "--prefix", ".", "--name", "bare", folder=tmp_path)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "share" / "jupyter"))
    for page in executable_pages():
        notebook = portable(page_notebook(page), page, "simulated")
        notebook.metadata.kernelspec["name"] = "bare"
        cells = code_cells(execute(notebook))
        assert all(cell.execution_count for cell in cells), page
        assert [out for cell in cells for out in cell.outputs if out.get("name") == "stderr"] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache is moved as Linux allows")
def test_an_install_that_cannot_be_written_to_still_caches_its_kernels(python, tmp_path):
    home = Path(run(python, "-c", "import lqlib; print(*lqlib.__path__)", folder=tmp_path).strip())
    # A file in the folder's place refuses writes even from root, which permissions do not.
    shutil.rmtree(home / "betas" / "__pycache__")
    (home / "betas" / "__pycache__").touch()
    hits = [
        run(python, "-c", FIRST_CALL, folder=tmp_path, XDG_CACHE_HOME=str(tmp_path)).strip()
        for _ in range(2)
    ]
    assert hits == ["0", "1"]
