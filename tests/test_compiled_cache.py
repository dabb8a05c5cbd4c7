"""Numba renews its cache file by file, and freezes whatever a compiled function refers to."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

import lqlib

COMPILERS = {"compiled", "inlined", "njit", "jit", "vectorize", "guvectorize"}


def names_in(*nodes):
    found = [part for node in nodes for part in ast.walk(node)]
    return {getattr(part, "id", getattr(part, "attr", None)) for part in found} - {None}


def borrowed(source):
    """For each compiled function, what its body takes from other files of the package."""
    nodes = list(ast.walk(ast.parse(source)))
    imported, passed = set(), set()
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                home = getattr(node, "module", alias.name)
                if getattr(node, "level", 0) or home.startswith("lqlib"):
                    imported.add(alias.asname or alias.name.split(".")[0])
        elif isinstance(node, ast.Call) and names_in(node.func) & COMPILERS:
            passed |= names_in(*node.args)
    return {
        node.name: names_in(*node.body) & imported
        for node in nodes
        if isinstance(node, ast.FunctionDef)
        and (node.name in passed or names_in(*node.decorator_list) & COMPILERS)
    }


def test_no_compiled_function_uses_a_function_or_constant_of_another_file():
    found = {
        (path.stem, function): names
        for path in Path(lqlib.__file__).parent.rglob("*.py")
        for function, names in borrowed(path.read_text(encoding="utf-8")).items()
    }
    assert {("kernels", "roll"), ("kernels", "fill_sums")} <= set(found)
    assert {place: names for place, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from lqlib.a import b\n@compiled\ndef f(x): return b(x)",
        "from lqlib import a as b\n@numba.njit(cache=True)\ndef f(x): return b.LIMIT",
        "from . import b\ndef f(x): return b.g(x)\nf = compiled(f, signature=s)",
    ],
)
def test_a_borrowed_name_is_found(source):
    assert borrowed(source) == {"f": {"b"}}


def test_every_kernel_compiles_through_the_one_module():
    sources = {path: path.read_text("utf-8") for path in Path(lqlib.__file__).parent.rglob("*.py")}
    assert [path.name for path, text in sources.items() if "njit" in text] == ["compiling.py"]


def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path):
    # A file in a folder's place stops every user, where permissions would not stop root.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    (tmp_path / "kernel.py").write_text(
        "import numba, pytest\n"
        "from lqlib.compiling import compiled\n"
        "def double(x): return 2 * x\n"
        "with pytest.raises(RuntimeError, match='cannot cache'): numba.njit(cache=True)(double)\n"
        "print(compiled(double)(2), compiled(double, signature='i8(i8)')(3))\n"
    )
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocked))
    environment = os.environ | homes | {"PYTHONPATH": str(Path(lqlib.__file__).parents[1])}
    command = [sys.executable, tmp_path / "kernel.py"]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert run.stdout == "4 6\n", run.stderr
