"""Each chapter as a reader reruns it: with other parameters, and in Lab on a small study."""

import re

import pytest

from lqlib.datasets.download import files_present
from tests.studies import write_studies
from tools.kernels import execute
from tools.notebooks import portable
from tools.pages import code_cells, executable_pages, page_notebook, parameters

# Choices that cannot be halved.
OTHER_CHOICES = {
    "breakpoints": {"CV": 3, "Kurt": 2, "Skew": 2},
    "return_kind": "simple",
    "weighting": "buy-and-hold",
    "averaging": "simple",
    "main_model": "Model 2",
    "methods": ("lq", "huber", "welch", "welch-decayed"),
    "choices_a": {"Short holding": {"hold": 10}, "Six stocks": {"size": 6}},
    "choices_b": {"Simple returns": {"returns": "simple"}},
    "other_years": (("2018", "2022"),),
    "tail_indices": (3.5, 8.0),
    "hold_out_year": "2017",
}
LABELS = r"(Tables?|Models?|Eq\.|Section|STOXX) [\d.–]+"


def changed(name, value):
    if name in OTHER_CHOICES:
        return OTHER_CHOICES[name]
    if isinstance(value, bool):
        return not value
    if isinstance(value, tuple | list):
        if isinstance(value[0], str):
            return value[1:3]
        return type(value)(changed(name, item) for item in value)
    if isinstance(value, int):
        return value // 2 if value > 1 else value + 1
    if name.endswith("level"):
        return (1 + value) / 2
    return value / 2


def spellings(values):
    """How a caption would state these values. Small whole numbers are too common to tell."""
    for value in values:
        if isinstance(value, tuple | list):
            yield from spellings(value)
        elif isinstance(value, float):
            yield from (f"{value:g}", f"{100 * value:g}%", f"{value:.2%}")
        elif isinstance(value, int) and value >= 10:
            yield from (str(value), f"{value:,}")


@pytest.mark.parametrize("page", [p for p in executable_pages() if parameters(page_notebook(p))])
def test_a_chapter_and_its_captions_follow_its_parameters(page):
    notebook = page_notebook(page)
    old = parameters(notebook)
    new = {name: changed(name, value) for name, value in old.items()}
    (cell,) = code_cells(notebook, "parameters")
    cell.source = "\n".join(f"{name} = {value!r}" for name, value in new.items())
    execute(notebook, LQLIB_STUDY="european" if files_present() else "simulated")
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = "\n".join(output.get("data", {}).get("text/markdown", "") for output in outputs)
    assert "Parameters changed" in shown
    assert "differs from the recorded" not in shown
    assert "is left out" not in shown or not files_present()
    assert "No results on this study" not in shown
    captions = re.findall(r"^:::\{table\} (.+)$|^:alt: .*\n\n(.+)$", shown, re.MULTILINE)
    live = " ".join(text for pair in captions for text in pair if "Recorded" not in text)
    stated = set(re.findall(r"\d(?:[\d,.]*\d)?%?", re.sub(LABELS, "", live)))
    assert captions
    assert stated & set(spellings(old.values())) <= set(spellings(new.values()))


@pytest.mark.parametrize("page", executable_pages())
def test_a_chapter_runs_in_lab_on_a_study_file_of_three_lines(page, tmp_path):
    study = write_studies(tmp_path)["small"]
    assert len(study.read_text("utf-8").splitlines()) == 3
    notebook = execute(portable(page_notebook(page), page, str(study)))
    outputs = [output for cell in code_cells(notebook) for output in cell.outputs]
    assert outputs
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    assert not any("Study: European" in str(output) for output in outputs)
