import html
import io

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lqlib.book import Page, records
from lqlib.book import page as page_module
from lqlib.datasets import needs
from lqlib.datasets.study import Study
from lqlib.report import figures, outputs, tables
from tools.pages import recorded_text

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


def test_names_stay_text_in_a_csv_file():
    table = pd.DataFrame({"@sum": [-0.123456789, 2]}, index=pd.Index(["=1+1", "é|,"], name="Stock"))
    saved = pd.read_csv(io.BytesIO(tables.to_csv(tables.flatten(table))))
    assert saved.to_dict("list") == {"Stock": ["'=1+1", "é|,"], "'@sum": [-0.123456789, 2]}


def test_numbers_shown_as_text_or_links_are_numbers_in_a_chapters_csv_file(monkeypatch, tmp_path):
    monkeypatch.setenv("LQLIB_TABLES", str(tmp_path))
    cells = ["[−0.25%](#table-sorts-advice)", "[+1,200](#figure-sorts-main)", "+21.5%", "−0.4"]
    table = pd.DataFrame({"Ours": cells, "Code": "0005"}, pd.Index(["5%"] * 4, name="Level"))
    Page("sorts").table(table, "x", "Numbers.")
    saved = pd.read_csv(tmp_path / "sorts-x.csv", dtype={"Code": str})
    assert saved["Ours"].tolist() == [-0.0025, 1200, 0.215, -0.4]
    assert (saved["Level"][0], saved["Code"][0]) == ("5%", "0005")


def test_a_sentence_keeps_the_books_own_link_and_no_other(monkeypatch):
    shown = []
    monkeypatch.setattr(outputs.Output, "show", lambda output: shown.append(output.html))
    for text in (tables.Markup("A [link](a.md)."), "A [link](a.md)."):
        Page("sorts").say(text)
    assert ["<a href" in page for page in shown] == [True, False]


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
    run_chapter("simulated", 9.0, drawn)
    assert recorded_text("recorded.slope", "trial") == "1.2"
    assert "warning" in shown[0].myst
    assert "Recorded European run" in shown[1].myst
    assert "1.23" in shown[1].text
    assert drawn[0].loc["2020-01-31", "LQ"] == 1.23
    assert "Data: simulated prices" in shown[-1].myst


def test_an_experiment_that_the_study_cannot_support_gives_way_to_the_reason(shown, simulated):
    page = Page("trial")
    assert page.has(needs.monthly(simulated, firms=10)) and not shown
    assert not page.has(needs.daily(simulated) and needs.daily(simulated, stocks=5000))
    assert shown[0].text.startswith("*This experiment is left out: it needs 5000 ")


def test_the_banner_describes_only_the_panel_that_the_chapter_uses(shown, simulated):
    Page("trial", simulated, "daily")
    assert "Daily prices of 80 stocks, from January 2006 to December 2015." in shown[0].text
    assert "monthly" not in shown[0].text.lower()


def test_a_figures_numbers_are_saved_in_a_build(shown, monkeypatch, tmp_path):
    monkeypatch.setenv("LQLIB_TABLES", str(tmp_path))
    run_chapter("simulated", 9.0, [])
    saved = [pd.read_csv(tmp_path / f"figure-trial-{name}.csv") for name in ("main", "recorded")]
    assert [table["LQ"][0] for table in saved] == [9.0, 1.23]


def test_the_record_stands_in_for_each_market_that_cannot_run(shown, monkeypatch):
    def run(kind, slope, lacking=()):
        found = {name: needs.Need("no" * (name in lacking)) for name in ("dow", "sweden")}
        monkeypatch.setattr(needs, "markets", lambda names: found)
        page = Page("trial", Study("trial", kind, "Made up."))
        rows = pd.Index(["LQ"], name="Beta")
        table = page.across_markets("x", lambda _: pd.DataFrame({"b": slope}, rows), list(found))
        return page, table["b"].to_dict()

    monkeypatch.setattr(page_module, "load_study", str)
    monkeypatch.setenv("LQLIB_RECORD", "1")
    run("european", 1.0)[0].close()
    dow, sweden = ("Dow Jones 30", "LQ"), ("Swedish stocks", "LQ")
    assert run("european", 2.0, lacking=["dow"])[1] == {dow: 1.0, sweden: 2.0}
    assert shown[-1].text.endswith("since their files cannot be had: the Dow Jones 30.")
    assert run("simulated", 2.0)[1] == {dow: 1.0, sweden: 1.0}


def test_names_stay_text_in_a_notebook():
    table = tables.flatten(pd.DataFrame({"x": 1.0}, index=pd.Index(NAMES, name="Stock")))
    page = outputs.table("names", tables.escape("<i>"), tables.to_markdown(table)).html
    assert all(f">{html.escape(name)}</td>" in page for name in NAMES)
    assert "<i>" not in page
