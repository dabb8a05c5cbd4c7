import gc
import os
import shutil
from pathlib import Path

import nbval.kernel
import pytest

import lqlib as lq
from lqlib.datasets.download import files_present, sources
from tools import RARE_COLLECTIONS, use_this_environment
from tools.baselines import write_with_baselines
from tools.choose import BUILT_IN
from tools.kernels import PrivateSockets
from tools.pages import page_source

# Kernels and subprocesses start in other folders.
for variable in ("LQLIB_DATA", "LQLIB_SHARED"):
    if os.environ.get(variable):
        os.environ[variable] = str(Path(os.environ[variable]).resolve())
# No test may reach the real data hosts: nothing listens on the loopback discard port.
os.environ["LQLIB_DATA_URL"] = "http://127.0.0.1:9"
os.environ["LQLIB_PROGRESS"] = "0"
os.environ.pop("LQLIB_RECORD", None)
# Two tests run at a time, so each kernel keeps to one thread.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.pop("LQLIB_STUDY", None)
gc.set_threshold(RARE_COLLECTIONS)
use_this_environment()
nbval.kernel.KernelManager = PrivateSockets
NOTEBOOKS = Path(__file__).parent / "notebooks"
SKIPPED = "lqlib/skipped"


def pytest_addoption(parser):
    parser.addoption("--last-skipped", action="store_true", help="run what the last run skipped")


def pytest_configure(config):
    """Assemble the notebooks that nbval checks, once, before any worker collects them."""
    if config.option.nbval and not hasattr(config, "workerinput"):
        shutil.rmtree(NOTEBOOKS, ignore_errors=True)
        for study in BUILT_IN:
            write_with_baselines(study, NOTEBOOKS / f"{study}.ipynb")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.extra_keyword_matches.add(item.cell.metadata.page)  # for -k
    if config.option.last_skipped:
        skipped = set(config.cache.get(SKIPPED, []))
        items[:] = [item for item in items if item.nodeid in skipped]


def skip_without_european_files():
    if not files_present():
        pytest.skip("the European files are not here: set LQLIB_DATA or run make book online")


@pytest.fixture(scope="session")
def shared():
    if not os.environ.get("LQLIB_SHARED"):
        pytest.skip("LQLIB_SHARED does not name the folder of reference values and price files")
    return Path(os.environ["LQLIB_SHARED"])


@pytest.fixture(scope="session")
def european():
    skip_without_european_files()
    return lq.load_study("european")


@pytest.fixture(scope="session")
def simulated():
    return lq.load_study("simulated")


def pytest_collectstart(collector):
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("text/html", "text/markdown", "application/javascript")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    if item.path.name == "european.ipynb":
        skip_without_european_files()
        source = page_source(item.cell.metadata.page)
        if "across_markets" in source and not files_present(sources()):
            pytest.skip("the other markets' files are not here: run make book online")


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if not reporter or hasattr(session.config, "workerinput"):
        return
    skipped = [report.nodeid for report in reporter.stats.get("skipped", [])]
    if hasattr(session.config, "cache"):
        session.config.cache.set(SKIPPED, skipped)
    if os.environ.get("LQLIB_NO_SKIPS") and skipped:
        reporter.write_line("LQLIB_NO_SKIPS is set, so a skipped test is a failure.")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
