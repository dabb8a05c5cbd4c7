"""The page of ``lqlib report`` in Chromium, with every outside request refused."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from lqlib.__main__ import main
from tests.studies import made_up_prices

AWKWARD = ["<b>A&B</b>", "=1+1", "Société Générale", "</script><img src=x>"]
NAMES = [*(f"Firm {n}" for n in range(1200)), *AWKWARD]


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    prices, index = made_up_prices(
        np.random.default_rng(0), pd.bdate_range("2023", periods=80), NAMES
    )
    prices["Firm 0"] = 1e4 / prices["Firm 0"]
    prices.iloc[10:, 1] = np.nan
    prices.join(index).to_csv(folder / "a.csv")
    main(["report", str(folder / "a.csv"), "--market", "SXXP", "-q", "-o", str(folder / "a.html")])
    return folder / "a.html"


@pytest.fixture(params=[390, 1280])
def page(browser, report, request):
    page, problems = browser.new_page(viewport={"width": request.param, "height": 800}), []
    page.route(re.compile("^https?:"), lambda route: route.abort())
    page.on("requestfailed", lambda request: problems.append(request.url))
    page.on("pageerror", lambda error: problems.append(error.message))
    page.goto(report.as_uri())
    yield page
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.close()
    assert problems == []


def test_every_stock_can_be_found_and_its_name_stays_text(page):
    box, shown = page.locator("#betas input"), page.locator("#betas tbody tr:not([hidden])")
    for typed, name in {**{name: name for name in AWKWARD}, "societe": AWKWARD[2]}.items():
        box.fill(typed)
        expect(shown.locator("td:first-child")).to_have_text([name])
        expect(shown).to_be_visible()
        expect(page.locator("#betas output")).to_have_text("1 of 1,204 rows")
    box.fill("")
    expect(shown).to_have_count(len(NAMES))
    assert page.locator("#betas b, #betas img").count() == 0


def test_a_heading_sorts_by_number_with_gaps_last_and_keeps_the_search(page):
    heading, rows = page.locator("#betas th").nth(1), page.locator("#betas tbody tr")
    cells = page.locator("#betas td:nth-child(2)")
    heading.click()
    expect(rows.first.locator("td").first).to_have_text("Firm 0")
    *rising, gap = (text.replace("−", "-") for text in cells.all_text_contents())
    assert (gap, rising) == ("–", sorted(rising, key=float))
    page.locator("#betas input").fill("Firm 11")
    heading.press("Enter")
    expect(cells.first).to_have_text(rising[-1])
    expect(rows.last).to_contain_text("Firm 1 ended")
    assert page.locator("#betas tbody tr:not([hidden])").count() == 111
