import os
import shutil
from pathlib import Path

import nbval.kernel
import pytest

import lqlib as lq
from lqlib.datasets.download import files_present, sources
from tools.baselines import write_with_baseline
from tools.choose import BUILT_IN
from tools.kernels import PrivateSockets, use_this_environment
from tools.pages import executable_pages, page_source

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
            for page in executable_pages():
                write_with_baseline(page, study, NOTEBOOKS / study / f"{page}.ipynb")


def pytest_collection_modifyitems(config, items):
    if config.option.last_skipped:
        skipped = tuple(config.cache.get(SKIPPED, []))
        items[:] = [item for item in items if item.nodeid.startswith(skipped)]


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
    """A baseline runs on the study that its folder names; its kernel has not started yet."""
    os.environ.pop("LQLIB_STUDY", None)
    if item.path.suffix == ".ipynb":
        os.environ["LQLIB_STUDY"] = item.path.parent.name
        if item.path.parent.name == "european":
            skip_without_european_files()
            if "across_markets" in page_source(item.path.stem) and not files_present(sources()):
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
