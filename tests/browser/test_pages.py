"""The last build, as Chromium shows it from file:// with every outside request refused."""

import csv
import re
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

import pytest

from tools import ROOT
from tools.pages import is_executable, page_names, page_source

HTML = ROOT / "_build" / "html"
SCREENS = {"phone": {"width": 390, "height": 700}, "desktop": {"width": 1280, "height": 800}}
LOOK_UP = {"api", "bibliography", "data", "glossary", "own-data", "performance"}
MOST_SCREENS = 12
# An interval in one cell, or a number that a spreadsheet would take for text.
PACKED = r"'[+-]\d.*|[^a-z]*\d[.%][^a-z]*( to | \[)[+−-]?\d[^a-z]*"
NUMBER = r"[+−]?\d+(?:,\d{3})*(?:\.\d+)?%?"
PROSE = """() => {
    const article = document.querySelector('article.bd-article').cloneNode(true);
    article.querySelectorAll('.cell_input, .math, code, script, .highlight, .sig')
        .forEach(node => node.remove());
    return article.textContent;
}"""
CUT_WITHOUT_A_CUE = """nodes => nodes.filter(node => {
    const box = node.closest('.pst-scrollable-table-container, div.math');
    const edge = (box ?? node.closest('article')).getBoundingClientRect().right;
    const cued = box?.previousElementSibling?.classList.contains('scroll-cue');
    return node.getBoundingClientRect().right > Math.min(edge, innerWidth) + 2 && !cued;
}).map(node => node.textContent.slice(0, 60))"""
CELLS_CUT = """cells => cells.filter(cell => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    const shown = text.getBoundingClientRect();
    const room = cell.closest('.pst-scrollable-table-container').getBoundingClientRect();
    const right = Math.min(room.right, innerWidth);
    return cell.textContent.trim() && (shown.left < room.left - 1 || shown.right > right + 1);
}).map(cell => cell.textContent)"""
WRAPPED_CODE = """blocks => blocks.filter(block => {
    const height = block.offsetHeight;
    block.style.whiteSpace = 'pre';
    const wraps = block.offsetHeight !== height || block.scrollWidth > block.clientWidth;
    block.style.whiteSpace = '';
    return wraps;
}).map(block => block.textContent)"""
EVIDENCE_LINKS = """links => links.flatMap((link, place) => {
    if (!/^#(table|figure)-/.test(link.hash) || link.matches('.headerlink')) return [];
    const quoted = [...link.querySelectorAll('.recorded')].map(part => part.textContent);
    return [[place, link.hash, link.textContent, quoted]];
})"""
# The text of each cell or caption that a reader sees whole, with nothing drawn over it.
ON_THE_SCREEN = """target => [...target.querySelectorAll('td, th, .caption-text')].filter(part =>
    [...part.getClientRects()].every(box => [box.top + 3, box.bottom - 3].every(height =>
        part.parentElement.contains(document.elementFromPoint(box.left + box.width / 2, height))))
    && part.checkVisibility()
).map(part => part.textContent)"""
IN_VIEW = """part => {
    const box = part.getBoundingClientRect();
    return part.checkVisibility() && box.top < innerHeight && box.bottom > 0;
}"""
SETTLED = """async () => {
    await window.MathJax?.startup?.promise;
    await new Promise(done => setTimeout(() => requestAnimationFrame(done), 50));
}"""
TABLES = """tables => tables.map(table => [
    table.querySelector('a.csv-link')?.href,
    [...table.querySelectorAll('tbody tr')].map(row => [...row.cells].map(c => c.textContent)),
])"""


@cache
def is_european():
    return "Study: European" in (HTML / "book" / "sorts.html").read_text("utf-8")


def visit(browser, name):
    assert HTML.exists(), "run make book first"
    page = browser.new_page(viewport=SCREENS["desktop"])
    page.problems = []
    page.route(re.compile("^https?:"), lambda route: route.abort())
    page.on("requestfailed", lambda request: page.problems.append(request.url))
    page.on("pageerror", lambda error: page.problems.append(error.message))
    page.on("console", lambda note: note.type == "error" and page.problems.append(note.text))
    page.goto((HTML / "book" / f"{name}.html").as_uri())
    page.evaluate("window.MathJax?.startup?.promise")
    return page


@pytest.fixture(scope="module", params=page_names())
def page(browser, request):
    page = visit(browser, request.param)
    page.name = request.param
    yield page
    page.close()


def test_no_request_leaves_the_book_and_no_script_fails(page):
    assert page.problems == []


def test_every_formula_renders(page):
    assert page.locator("article .math:not(:has(mjx-container))").all_text_contents() == []
    assert page.locator("mjx-merror, [data-mjx-error], mjx-mtext[style*=red]").count() == 0


def test_every_image_loads_and_is_described(page):
    broken = "images => images.filter(i => !i.naturalWidth || /^$|png/.test(i.alt)).map(i => i.alt)"
    assert page.locator("article img").evaluate_all(broken) == []


def test_nothing_shows_as_raw_output(page):
    assert page.locator("article .stderr, article .traceback, article .problematic").count() == 0
    raw = r"np\.float64|\bnan\b|<Figure|\{eval\}|:::|\$\\|\| ---|dtype:|differs from the recorded"
    assert re.findall(raw, page.evaluate(PROSE)) == []


@cache
def anchors(path):
    return set(re.findall(r'\bid="([^"]+)"', path.read_text(encoding="utf-8")))


def test_every_link_within_the_book_leads_somewhere(page):
    links = page.locator("a[href]").evaluate_all("links => links.map(link => link.href)")
    local = [urlsplit(link) for link in links if link.startswith("file:")]
    assert local
    for link in local:
        target = Path(url2pathname(link.path))
        assert target.exists(), link.geturl()
        assert not link.fragment or unquote(link.fragment) in anchors(target), link.geturl()


def test_a_chapter_offers_its_notebook(page):
    offered = page.locator("article a.download[href$='.ipynb']").count()
    assert offered == is_executable(page_source(page.name))


def test_a_chapter_is_short_and_its_open_code_does_not_wrap(page):
    page.set_viewport_size(SCREENS["desktop"])
    page.evaluate("document.querySelectorAll('article details').forEach(d => d.open = false)")
    assert page.locator("article .cell > .cell_input pre").evaluate_all(WRAPPED_CODE) == []
    # On another study a chapter also shows the recorded run.
    if page.name not in LOOK_UP and is_european():
        height = page.evaluate("document.documentElement.scrollHeight")
        assert height / SCREENS["desktop"]["height"] <= MOST_SCREENS


@pytest.mark.parametrize("screen", SCREENS)
def test_no_cell_is_cut_and_nothing_else_without_a_cue(page, screen):
    page.set_viewport_size(SCREENS[screen])
    page.evaluate("document.querySelectorAll('details.sd-dropdown').forEach(d => d.open = true)")
    page.wait_for_timeout(300)
    page.wait_for_function("document.documentElement.scrollWidth <= innerWidth", timeout=3000)
    wide = page.locator("article table, article img, article mjx-math")
    assert wide.evaluate_all(CUT_WITHOUT_A_CUE) == []
    assert page.locator("article table.table td").evaluate_all(CELLS_CUT) == []


def cited_numbers(text, quoted):
    """A link's recorded numbers, and any other with a decimal point or a percent sign."""
    others = [number for number in re.findall(NUMBER, text) if re.search(r"[.%]", number)]
    return {*re.findall(NUMBER, " ".join(quoted)), *others}


def stands_for(cited, shown):
    """A sentence may leave out the sign, as in "17% less", and a table the plus or the unit."""
    cited, shown = (number.lstrip("+").rstrip("%") for number in (cited, shown))
    return cited in (shown, shown.lstrip("−"))


@pytest.mark.parametrize(
    ("name", "screen"), [("intro", "phone"), *((name, "desktop") for name in page_names())]
)
def test_each_evidence_link_brings_its_number_onto_the_screen(browser, name, screen):
    page = visit(browser, name)
    page.set_viewport_size(SCREENS[screen])
    links, start, unseen = page.locator("article a[href]"), page.url, []
    followed = links.evaluate_all(EVIDENCE_LINKS)
    assert followed or name not in ("intro", "scorecard")
    for place, label, text, quoted in followed:
        links.nth(place).dispatch_event("click")
        page.wait_for_url(f"**/*{label}")
        page.evaluate(SETTLED)
        shown = page.locator(label).evaluate(ON_THE_SCREEN)
        numbers = re.findall(NUMBER, " ".join(shown))
        missing = [
            cited
            for cited in cited_numbers(text, quoted)
            if not any(stands_for(cited, number) for number in numbers)
        ]
        # A European number has no copy on another study unless its table is a recorded one.
        judged = is_european() or "-recorded" in label or not quoted
        if (missing and judged) or not page.locator(label).evaluate(IN_VIEW):
            unseen.append((text, label, missing))
        page.go_back()
        page.wait_for_url(start)
    page.close()
    assert unseen == []


def test_back_keeps_the_open_fold_and_the_place(browser):
    page = visit(browser, "scorecard")
    fold = page.locator("details.sd-dropdown:has(td a[href*='.html#'])").last
    fold.locator("summary").click()
    link = fold.locator("td a[href*='.html#']").last
    link.click()
    page.wait_for_url(lambda url: "scorecard.html" not in url)
    page.go_back()
    page.evaluate(SETTLED)
    assert fold.evaluate("fold => fold.open")
    assert link.evaluate(IN_VIEW)


def rounds_to(saved, shown):
    """Whether a number in a CSV file is the one shown, before rounding; None for other cells."""
    number = re.fullmatch(r"([+-]?\d+(?:\.(\d+))?)(%?)", shown.replace("−", "-").replace(",", ""))
    if not number or saved.lstrip("'").replace("−", "-") == shown.replace("−", "-"):
        return None
    value = float(saved.replace(",", "")) * (100 if number[3] else 1)
    return abs(value - float(number[1])) <= 0.501 * 10 ** -len(number[2] or "")


def test_each_numbered_table_links_to_its_numbers(page):
    for link, rows in page.locator("article table:has(caption)").evaluate_all(TABLES):
        assert link, rows
        with open(url2pathname(urlsplit(link).path), encoding="utf-8-sig", newline="") as file:
            saved = list(csv.reader(file))[1:]
        for in_file, on_page in zip(saved, rows, strict=True):
            assert False not in map(rounds_to, in_file, on_page), (link, in_file, on_page)
            assert len(in_file) == len(on_page)
            assert not any(re.fullmatch(PACKED, cell) for cell in in_file), (link, in_file)


def test_a_figure_enlarges_on_a_phone(browser):
    page = visit(browser, "portfolios")
    page.set_viewport_size(SCREENS["phone"])
    page.locator("article figure img:visible").first.click()
    assert page.locator("dialog[open] img").bounding_box()["width"] > 700
    page.locator("dialog[open] button").click()
    page.locator("dialog.enlarged").wait_for(state="detached")


def test_search_leads_to_the_chapter_and_quotes_no_code_or_latex(browser):
    handler = partial(SimpleHTTPRequestHandler, directory=HTML)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/search.html?q=Welch")
        page.locator("p.search-summary", has_text="finished").wait_for()
        page.wait_for_load_state("networkidle")
        snippets = page.locator("ul.search p.context").all_text_contents()
        first = page.locator("ul.search a").first.get_attribute("href")
        server.shutdown()
    assert "which-beta" in first
    assert snippets
    assert [text for text in snippets if re.search(r'\\|": |import |page\.', text)] == []


def test_the_interactive_figure_draws_the_stock_that_is_picked(browser):
    page = visit(browser, "stoxx-betas")
    frame = page.locator("iframe.beta-picker").element_handle().content_frame()
    menu, canvas = frame.locator("select"), frame.locator(".bk-Figure")
    canvas.scroll_into_view_if_needed()
    betas = "() => Array.from(Bokeh.documents[0].get_model_by_name('shown').data.LQ, String)"
    before, picture = frame.evaluate(betas), canvas.screenshot()
    menu.select_option(index=1 if menu.evaluate("menu => menu.selectedIndex") == 0 else 0)
    page.wait_for_timeout(500)
    assert frame.evaluate(betas) != before
    assert len(frame.evaluate(betas)) == len(before) > 1
    assert canvas.screenshot() != picture


def test_a_tap_on_the_interactive_figure_reads_out_both_betas(browser):
    page = browser.new_page(has_touch=True, viewport=SCREENS["phone"])
    page.route(re.compile("^https?:"), lambda route: route.abort())
    page.goto((HTML / "book" / "stoxx-betas.html").as_uri())
    frame = page.locator("#stoxx-betas-interactive, section:has(> #stoxx-betas-interactive)")
    frame = frame.frame_locator("iframe.beta-picker")
    reading = frame.get_by_text(re.compile(r"\d{4}-\d\d-\d\d: LS .*, LQ "))
    before = reading.text_content()
    frame.locator(".bk-Figure").tap()
    page.wait_for_timeout(500)
    assert reading.text_content()[:10] < before[:10]
