import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import lqlib

HOME = Path(lqlib.__file__).parent
# Lowest first. The modules beside __init__.py lie below them all.
FLOORS = [
    "cleaning",
    "reading",
    "datasets",
    "factors",
    "betas",
    "portfolios",
    "report",
    "replication",
    "book",
    "command",
    "__main__",
]
MODULES = {
    ".".join(path.relative_to(HOME.parent).with_suffix("").parts).removesuffix(".__init__"): path
    for path in HOME.rglob("*.py")
}


def imported_names(node):
    """Every import below a node, even inside functions, but for a plot's call on the report."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Import):
            yield from (alias.name for alias in child.names)
        elif isinstance(child, ast.ImportFrom):
            assert child.level == 0, "Import by the full name."
            yield from (f"{child.module}.{alias.name}" for alias in child.names)
        elif isinstance(child, ast.FunctionDef) and child.name == "plot":
            yield from (n for n in imported_names(child) if not n.startswith("lqlib.report"))
        else:
            yield from imported_names(child)


IMPORTS = {
    module: set(imported_names(ast.parse(path.read_text(encoding="utf-8"))))
    for module, path in MODULES.items()
}
INNER = {
    module: {
        name if name in MODULES else name.rpartition(".")[0]
        for name in names
        if name.split(".")[0] == "lqlib"
    }
    for module, names in IMPORTS.items()
}


def home(module):
    return module.partition(".")[2].partition(".")[0]


def floor(module):
    return FLOORS.index(home(module)) if home(module) in FLOORS else -1


def test_every_folder_has_a_floor():
    assert {path.parent.name for path in HOME.glob("*/__init__.py")} <= set(FLOORS)


def test_imports_point_down():
    pairs = [(module, used) for module, uses in INNER.items() for used in uses]
    assert ("lqlib.inputs", "lqlib.dates") in pairs
    assert [pair for pair in pairs if floor(pair[1]) > floor(pair[0])] == []
    # The flat names could come from any floor.
    assert [pair for pair in pairs if pair[1] == "lqlib"] == []


def test_no_modules_import_each_other_in_a_circle():
    assert set(TopologicalSorter(INNER).static_order()) == set(MODULES)


def test_drawing_and_downloading_each_have_one_home():
    def users(*libraries):
        return {
            home(module)
            for module, names in IMPORTS.items()
            if any(name.split(".")[0] in libraries for name in names)
        }

    assert users("matplotlib", "seaborn", "bokeh") == {"report"}
    assert users("pooch", "requests", "urllib3", "socket") == {"datasets"}


def test_importing_the_package_loads_neither_numba_nor_matplotlib():
    code = "import sys, lqlib; lqlib.log_returns; print({'numba', 'matplotlib'} & set(sys.modules))"
    run = subprocess.run(
        [sys.executable, "-c", code], cwd=HOME.parent, capture_output=True, text=True, check=True
    )
    assert run.stdout.strip() == "set()"


def test_every_public_name_loads_and_is_on_the_api_page():
    page = (HOME.parent / "book" / "api.md").read_text(encoding="utf-8")
    assert "beta" in lqlib.__all__
    for name in set(lqlib.__all__) - set(FLOORS):
        assert callable(getattr(lqlib, name))
        assert f"autofunction:: {name}\n" in page
