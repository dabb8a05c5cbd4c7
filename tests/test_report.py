import html
import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lqlib.book import Page, records
from lqlib.datasets import needs
from lqlib.datasets.study import Study
from lqlib.report import figures, outputs, tables

NAMES = ["Crédit", "A|B", "$x$", "<b>bold</b>", "=1+1", "*a*", "[a](b)", "`c`", "a&amp;b", "a\\b"]


def test_names_stay_text_in_a_table():
    table = pd.DataFrame({"$|<i>": 1.0}, index=pd.Index(NAMES, name="Stock"))
    parser = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin)
    tokens = parser.parse(tables.to_markdown(tables.flatten(table)))
    cells = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for cell in cells for child in cell} == {"text"}
    texts = ["".join(child.content for child in cell) for cell in cells]
    assert texts[:2] == ["Stock", "$|<i>"]
    assert texts[2::2] == NAMES


def test_names_stay_text_in_a_csv_file(tmp_path):
    table = pd.DataFrame({"@sum": [-0.123456789, 2]}, index=pd.Index(["=1+1", "é|,"], name="Stock"))
    tables.save_csv(tables.flatten(table), tmp_path / "t.csv")
    saved = pd.read_csv(tmp_path / "t.csv")
    assert saved.to_dict("list") == {"Stock": ["'=1+1", "é|,"], "'@sum": [-0.123456789, 2]}


@pytest.mark.parametrize("method", ["say", "answer"])
def test_a_sentence_has_minus_signs_and_keeps_names_and_dates(method, simulated, monkeypatch):
    shown = []
    monkeypatch.setattr(outputs.Output, "show", lambda output: shown.append(output.text))
    kept = 'On 2008-10-06, 1-2-3, BRK-1.5, Bear -1.5x, Fund -2, “A -0.5” and "B -5%"'
    getattr(Page("sorts", simulated), method)(f"{kept} earn -1,000.5% (-0.44), or -3%.")
    assert shown[-1].endswith(f"{kept} earn −1,000.5% (−0.44), or −3%.")


def test_names_stay_text_in_a_figure():
    figure, axes = plt.subplots()
    axes.set_title(figures.plain(r"$\nonsense$"))
    svg = io.StringIO()
    with plt.rc_context({"svg.fonttype": "none"}):
        figure.savefig(svg, format="svg")
    plt.close(figure)
    assert r">$\nonsense$<" in svg.getvalue()


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (-0.0004, 2, "0.00"),
        (-0.0004, "+.0%", "0%"),
        (-1234.567, 1, "−1,234.6"),
        (np.int64(1200), 2, "1,200"),
        (0.0004, "p", "<0.001"),
        (0.0504, "p", "0.050"),
        (-np.inf, 2, "−inf"),
        (np.nan, 2, "–"),
        (np.True_, 2, "yes"),
        (pd.Timestamp("2008-10-28"), 2, "2008-10-28"),
    ],
)
def test_values_are_rounded_for_reading(value, digits, text):
    assert tables.format_value(value, digits) == text


@pytest.fixture
def shown(tmp_path, monkeypatch):
    """Every output of a trial chapter whose record has been made with a slope of 1.23."""
    found = []
    monkeypatch.setattr(records, "_path", lambda chapter: tmp_path / f"{chapter}.json")
    monkeypatch.setattr(outputs.Output, "show", lambda output: found.append(output))
    records.save_record("trial", {"parameters": {"windows": (100, 200)}})
    with monkeypatch.context() as recording:
        recording.setenv("LQLIB_RECORD", "1")
        run_chapter("european", 1.23)
    found.clear()
    return found


def run_chapter(kind, slope, drawn=None, windows=(100, 200), caption="Slopes."):
    page = Page("trial", Study("trial", kind, "Made up."))
    page.begin({"windows": windows}, lambda series, crises: drawn.append(series))
    page.table(pd.Series({"a": slope}, name="Slope"), "slopes", caption, headline=True)
    page.quote(slope=(slope, 1))
    dates = pd.DatetimeIndex(["2020-01-31", "2020-02-29"], name="Date")
    series = pd.DataFrame({"LQ": [slope, np.nan]}, dates)
    page.main_figure(lambda series, crises: None, series, caption, "Nothing.")
    page.close()
    return page


def test_the_record_catches_a_change_below_the_rounding(shown):
    run_chapter("european", 1.23 + 1e-12)
    assert not any("differs" in output.text or "Recorded" in output.myst for output in shown)
    run_chapter("european", 1.2301)
    assert "differs in: slope, slopes, values" in shown[-1].text


def test_a_changed_caption_changes_nothing_that_nbval_compares(shown):
    run_chapter("european", 1.23)
    before = list(shown)
    shown.clear()
    run_chapter("european", 1.23, caption="Other words.")
    assert [output.text for output in shown] == [output.text for output in before]
    assert all(
        "Other words." in output.myst and "Other words." in output.html for output in shown[1:]
    )


def test_other_parameters_are_announced_and_not_compared_with_the_record(shown):
    assert not run_chapter("european", 5.0, windows=(50, 200)).is_recorded_run
    assert "windows was [100, 200]" in shown[1].html
    assert not any("differs" in output.text for output in shown)


def test_another_study_shows_the_record_and_names_its_own_data(shown):
    drawn = []
    assert run_chapter("simulated", 9.0, drawn).recorded.slope == "1.2"
    assert "warning" in shown[0].myst
    assert "Recorded European run" in shown[1].myst
    assert "1.23" in shown[1].text
    assert drawn[0].loc["2020-01-31", "LQ"] == 1.23
    assert "Data: simulated prices" in shown[-1].myst


def test_an_experiment_that_the_study_cannot_support_gives_way_to_the_reason(shown, simulated):
    page = Page("trial")
    assert page.requires(needs.monthly(simulated, firms=10)) and not shown
    assert not page.requires(needs.daily(simulated) and needs.daily(simulated, stocks=5000))
    assert shown[0].text.startswith("*This experiment is left out: it needs 5000 ")


def test_names_stay_text_in_a_notebook():
    table = tables.flatten(pd.DataFrame({"x": 1.0}, index=pd.Index(NAMES, name="Stock")))
    page = outputs.table("names", tables.escape("<i>"), tables.to_markdown(table)).html
    assert all(f">{html.escape(name)}</td>" in page for name in NAMES)
    assert "<i>" not in page
