import base64
import html
import io
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import lqlib as lq
from lqlib.__main__ import main
from lqlib.command import betas, verdicts
from lqlib.report import document, figures, format_value
from tests.awkward_names import ASSETS
from tests.studies import SMALL, made_up_prices, write_studies

NAMES = [*ASSETS, "<script>x</script>", "A|B", "トヨタ", "<b>A&B</b>", "=1+1"]
DATES = pd.bdate_range("2021", "2023-12-31")
STOCKS, INDEX = made_up_prices(np.random.default_rng(0), DATES, NAMES)
PRICES = STOCKS.join(INDEX)
EXPORT = "prices.csv", "--market", "SXXP"
CLAIMS = verdicts.claims


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Work in an empty folder, and without the scorecard, which takes most of the time."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setattr(verdicts, "claims", lambda section, study: None)
    PRICES.to_csv("prices.csv")


def report(*arguments):
    main(["report", *map(str, arguments)])
    return Path("report.html").read_text("utf-8")


def download(page, name):
    data = re.search(rf'download="{name}.csv" href="data:text/csv;base64,([^"]*)"', page)[1]
    table = io.BytesIO(base64.b64decode(data))
    return pd.read_csv(table, index_col=0, keep_default_na=False, na_values=[""])


def left_out(page):
    return html.unescape(" ".join(re.findall("<li>(.*)</li>", page)))


def summary(page):
    box = page[page.index("In short") : page.index("</div>", page.index("In short"))]
    return html.unescape(re.sub("<[^>]*>", "", box))


def reproduced(page):
    """What the code of each section leaves behind, by the section's title."""
    found = {}
    for title, code in re.findall("<section.*?<h2>(.*?)</h2>.*?<pre>(.*?)</pre>", page, re.DOTALL):
        exec(html.unescape(code), found.setdefault(html.unescape(title), {}))
    return found


def panel(step, firms=130, years=8):
    dates = pd.date_range("2012-12-31", f"{2012 + years}-12-31", freq=step)
    names = [f"F{n}" for n in range(firms)]
    scale = {"B": 0.01, "ME": 0.05}[step]
    stocks, index = made_up_prices(np.random.default_rng(1), dates, names, scale)
    stocks.iloc[-len(dates) // 8 :, :3] = np.nan
    return stocks, index


@pytest.mark.filterwarnings("error::UserWarning")
def test_a_few_stocks_get_their_betas_and_names_and_no_verdicts(capsys, monkeypatch):
    monkeypatch.setattr(verdicts, "claims", CLAIMS)
    page = report(*EXPORT)
    returns = np.log(PRICES).diff()[1:]
    x, table = returns.pop("SXXP").to_numpy()[:, None], download(page, "betas")
    clipped = np.clip(returns, np.minimum(-2 * x, 4 * x), np.maximum(-2 * x, 4 * x))
    weights = np.exp(-2 / 252 * np.arange(len(x)))[::-1]
    assert np.allclose(table["Beta"], np.polyfit(x[:, 0], clipped, 1, w=weights**0.5)[0])
    assert np.allclose(table["LS"], np.polyfit(x[-252:, 0], returns[-252:], 1)[0])
    assert np.allclose(table["LQ upper"], lq.beta_test(returns[-252:], x[-252:])["upper"])

    assert list(table.index) == [name.replace("=", "'=") for name in NAMES]
    cells = {html.unescape(cell) for cell in re.findall("<td[^>]*>([^<]*)</td>", page)}
    assert set(NAMES) <= cells
    assert not re.search("<script>x|<b>A&", page)
    assert all(to.startswith(("data:", "#")) for to in re.findall('(?:src|href)="([^"]*)', page))
    assert all(f'id="{to}"' in page for to in re.findall('href="#([^"]*)', page))

    assert re.findall("<section.*\n<h2>(.*)<", page)[0] == "Each stock&#39;s beta"
    assert "claims of two papers: it needs 20 stocks" in left_out(page)
    assert "needs 48 months of prices, and this study has 36" in left_out(page)
    printed = capsys.readouterr()
    assert "[2/7] Each stock's beta" in printed.err
    assert printed.out.endswith("The report is in report.html.\n")


def test_the_code_on_the_page_reproduces_every_number_of_the_summary(monkeypatch):
    monkeypatch.setattr(verdicts, "claims", CLAIMS)
    stocks, index = panel("B", years=6)
    stocks.join(index).to_parquet("all.parquet")
    (stocks.resample("ME").last() * np.arange(1, 131)).to_csv("caps.csv")
    page = report("all.parquet", "--market", "SXXP", "--market-caps", "caps.csv", "--risk-free", 1)
    beta, contest, alpha, factor, claims, _ = reproduced(page).values()
    study, fit = beta["study"], alpha["fit"]
    days, live = study.daily.returns.index, beta["tests"]["welch-decayed"][3:]
    slopes, caps = live["beta"], study.monthly.market_caps.iloc[-1, 3:]
    numbers = [(len(days), ","), *((day, "%Y-%m-%d") for day in days[[0, -1]]), (130, ""), (3, "")]
    numbers += [(len(days), ","), (127, ""), (slopes.min(), ".2f"), (slopes.max(), ".2f")]
    numbers += [(slopes.median(), ".2f"), ((live["upper"] - live["lower"]).median(), ".2f")]
    numbers += [(127, ""), (slopes.mean(), ".2f"), (np.average(slopes, weights=caps), ".2f")]
    numbers += [(contest["contest"].years.nunique(), "")]
    for score, method in ("forecast", "welch-decayed"), ("hedge", "lq"):
        row = contest["contest"].summary(score).loc[method]
        numbers += [(abs(row["estimate"]), ".1%"), (row["lower"], "+.1%"), (row["upper"], "+.1%")]

    def months(dates):
        return [(len(dates), ""), (dates[0], "%Y-%m"), (dates[-1], "%Y-%m")]

    alphas = fit.alpha[fit.pvalue["alpha"] < 0.05]
    numbers += [*months(alpha["factors"].index), (fit.adj_r2.median(), ".0%")]
    numbers += [((alphas > 0).sum(), ""), (len(fit.alpha), ""), ((alphas < 0).sum(), "")]
    for found in factor["results"].values():
        sorts, compared = found
        numbers += months(sorts.excess_returns.dropna().index)
        numbers += [(compared["grs_pvalue"].iloc[0], "p"), (compared["pvalue"].iloc[-1], "p")]
    card = claims["card"].query("reason == ''")
    numbers += zip(card["ours"], card["digits"], strict=True)
    expected = [
        format(value, digits) if "%Y" in str(digits) else format_value(value, digits)
        for value, digits in numbers
    ]
    text, _, cleaning = summary(page).partition("What was read and repaired.")
    assert re.findall(r"(?<![\w.])(?!95%)[+−<]?\d(?:[\d,.-]*\d)?%?", text) == expected
    assert cleaning.strip() == study.daily.cleaning_summary()
    assert len(card) == 7
    assert all(f"“{title}”" in text for title in card["title"])
    assert len(download(page, "models")) == 10


@pytest.mark.parametrize(("step", "market"), [("B", "--market=SXXP"), ("ME", "--own-market")])
def test_returns_and_the_prices_made_from_them_give_the_same_report(step, market):
    stocks, index = panel(step, firms=130 if step == "ME" else 6, years=6)
    table = stocks.join(index) if step == "B" else stocks
    returns = table / table.shift() - 1
    returns.iloc[0], returns.iloc[30, 4], returns.iloc[40, 5] = 0, np.nan, -1
    returns.iloc[41:, 5] = np.nan
    (100 * returns[1:]).to_csv("returns.csv")
    (1 + returns).cumprod().to_csv("prices.csv")
    pages = report("returns.csv", market, "--returns", "percent"), report("prices.csv", market)
    first, second = (
        re.sub(r"<pre>.*?</pre>|<[^>]*>|\w+\.csv", "", page, flags=re.S) for page in pages
    )
    assert first == second
    leading = "Each stock's beta" if step == "B" else "Factors from the shape of prices"
    assert next(iter(reproduced(pages[0]))) == leading


def test_weekly_prices_give_weekly_betas_over_a_window_of_weeks():
    weeks = PRICES.resample("W-FRI").last().tail(105)
    weeks.drop(columns="SXXP").shift(-4, freq="D").to_csv("mondays.csv")
    INDEX.to_csv("index.csv")
    for window, options in {104: [], 52: ["--window", 52]}.items():
        page = report("mondays.csv", "--market", "index.csv", *options)
        returns = np.log(weeks).diff().tail(window)
        slopes = np.polyfit(returns.pop("SXXP"), returns, 1)[0]
        assert np.allclose(download(page, "betas")["LS"], slopes)
        assert f" {window} weekly returns, with" in summary(page)


def test_a_dead_stock_is_marked_and_a_short_fund_gets_least_squares():
    moves = np.log(PRICES).diff().fillna(0).iloc[:, [0, 1, 2, -1]].set_axis([*"ABC", "M"], axis=1)
    moves = moves.assign(C=moves["C"] + 2 * moves["M"], Short=-3 * moves["M"] + moves["A"] / 100)
    prices = np.exp(moves.cumsum()) * 50
    prices.loc["2023-05":, "C"] = np.nan
    prices.to_csv("a.csv")
    page = report("a.csv", "--market", "M")
    table = download(page, "betas")
    assert table["Beta"].idxmax() == "C"
    assert "(C)" not in summary(page)
    assert table["Ended"].dropna().to_dict() == {"C": "2023-04-28"}
    assert "C <small>ended 2023-04-28" in page
    assert table.loc["Short", "Beta"] == pytest.approx(-3, abs=0.05)
    assert "For 'Short', Welch's beta is at its limit" in summary(page)


@pytest.mark.parametrize("layout", ["long", "rows"])
@pytest.mark.parametrize("source", [("a.csv", "--own-market"), ("a.toml",)])
def test_firms_carry_the_names_that_the_file_gives(layout, source):
    names = {"XS1": "<b>A&B</b>", "XS2": "=1+1", "XS3": ""}
    table = STOCKS.iloc[:60, :3].set_axis(pd.MultiIndex.from_tuples(names.items()), axis=1).T
    table = table.rename_axis(["ISIN", "Name"])
    (table.stack().rename("Close") if layout == "long" else table).to_csv("a.csv")
    Path("a.toml").write_text('[daily]\nprices = "a.csv"\nown_market = true')
    page = report(*source)
    assert download(page, "betas")["Name"].dropna().to_dict() == {
        "XS1": "<b>A&B</b>",
        "XS2": "'=1+1",
    }
    assert "<td>&lt;b&gt;A&amp;B&lt;/b&gt; <small>XS1" in page
    assert "XS1" not in summary(page)


def test_the_options_of_an_export_reach_the_numbers(capsys):
    stocks = STOCKS.iloc[:, :4].set_axis(list("ABCD"), axis=1).assign(E=np.nan)
    stocks.iloc[300:, 1] /= 10
    stocks.to_csv("stocks.csv", sep=";", decimal=",")
    pd.DataFrame({"Other": 1.0, "SXXP": INDEX.iloc[:-21]}).to_excel("index.xlsx")
    options = "stocks.csv --market index.xlsx --market-column SXXP --start 2021-03 --leave-out D"
    page = report(*options.split(), "--risk-free", 6, "--window", 100, "--quiet")
    assert capsys.readouterr() == ("", "")
    assert download(page, "betas")["Returns"].to_dict() == dict.fromkeys("ABC", 100)
    assert download(page, "daily-suspects").loc["B", ["Kind", "Repaired"]].tolist() == ["split", 1]
    assert all(words in left_out(page) for words in ("skip: 'D'", "sample: 'E'", "on 21 dates"))
    months = PRICES.loc["2021-03":"2023-11"].resample("ME").last().pct_change().dropna() - 0.005
    fit = sm.OLS(months.iloc[:, 1], sm.add_constant(months["SXXP"])).fit()
    assert np.allclose(download(page, "alphas").loc["B", ["Alpha", "Market beta"]], fit.params)
    page = report(*options.split(), "--no-repair")
    assert not download(page, "daily-suspects").loc["B", "Repaired"]


def test_a_monthly_study_file_gets_monthly_betas():
    path = write_studies("studies")["monthly"]
    page, panel = report(path), lq.load_study(path).monthly
    returns, market = (np.log(levels).diff().tail(60) for levels in (panel.prices, panel.market))
    assert np.allclose(download(page, "betas")["LS"], np.polyfit(market, returns, 1)[0])
    assert "Which estimator works best: it needs daily prices" in left_out(page)


def test_a_built_in_study_gets_every_section_but_no_verdict(simulated, monkeypatch):
    monkeypatch.setattr(verdicts, "claims", CLAIMS)
    page, daily = report("simulated"), simulated.daily
    forecasts = lq.beta_contest(daily.returns, daily.market).summary("forecast")
    forecasts = forecasts.drop(["huber", "welch"])
    assert np.allclose(download(page, "contest").loc["Next LS beta", "upper"], forecasts["upper"])
    assert download(page, "models")["Adj. R²"].between(0.5, 1).sum() == 10
    assert "These prices are simulated" in page
    assert download(page, "claims")["ours"].count() >= 7
    assert not re.search("inconclusive|does not hold", page + download(page, "claims").to_csv())


def test_the_market_among_frenchs_factors_is_not_used_twice():
    months = PRICES.resample("ME").last().pct_change().dropna()
    months.iloc[:, [-1, 0]].set_axis(["Mkt-RF", "SMB"], axis=1).to_csv("french.csv")
    Path("study.toml").write_text(
        SMALL + '[monthly]\ncontrols = { file = "french.csv", unit = "decimal" }'
    )
    assert list(download(report("study.toml"), "alphas").filter(like="beta")) == [
        "Market beta",
        "SMB beta",
    ]


def test_one_stock_with_a_dead_neighbour():
    pd.DataFrame({"A": STOCKS.iloc[:, 0], "B": STOCKS.iloc[:30, 1], "SXXP": INDEX}).to_csv("a.csv")
    page = report("a.csv", "--market", "SXXP")
    assert "That of A is" in page
    assert re.search(r"Betas of 1 stock.*'B'.*needs 20 stocks.*Alphas of 1 stock", left_out(page))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("prices.csv", "Name the market index with --market.*the last is 'SXXP'"),
        ("prices.csv --market SXP", "Did you mean 'SXXP'"),
        ("prices.csv --market prices.csv", "Choose one with --market-column"),
        ("price.csv --market SXXP", "price.csv does not exist"),
        ("returns.csv --market SXXP", "--returns percent or --returns decimal.*--no-check-units"),
        ("prices.csv --market SXXP --returns percent", "never negative.*Leave out --returns"),
        ("prices.csv --market returns.csv --market-column SXXP", "--market-returns percent"),
        ("prices.csv --own-market --market-caps quote.csv", "Set --caps-column"),
        ("prices.csv --own-market --market-caps late.csv", "make no market"),
        ("twice.csv --market SXXP", "--duplicates first or --duplicates last"),
        ("prices.csv --market quote.csv", "Set --market-column to the one to read"),
        ("prices.csv --market SXXP --encoding nine", "--encoding must be"),
        ("column=1.csv --market SXXP", "column=1.csv, line 2.*--dayfirst or --no-dayfirst"),
        ("halted.csv --market SXXP", "--missing 'no trade'"),
        ("flat.csv --market SXXP", "market's level never changes"),
        ("prices.csv --market SXXP --start 2023-12", "Nothing can be estimated.*36 daily returns"),
        ("prices.csv --market SXXP --start 1/2/2022", "--start must be a date"),
        ("prices.csv --market SXXP --leave-out ATT", "Did you mean 'AT&T'"),
        ("prices.csv --market SXXP --window 5", "--window must be"),
        ("prices.csv --market SXXP -o missing/report.html", "missing does not exist"),
        ("prices.csv --market SXXP -o prices.csv", "must end in .html"),
        ("simulated --start 2010", "--start is for a file of prices"),
        ("simulatd", "Did you mean 'simulated'"),
    ],
)
def test_a_mistake_gets_one_line_and_no_page(arguments, message):
    PRICES.pct_change().to_csv("returns.csv")
    Path("quote.csv").write_text("Date,Bid,Ask\n2024-01-30,1.5,1.6\n")
    Path("column=1.csv").write_text("Date,A\n01/02/2024,1.5\n")
    Path("halted.csv").write_text("Date,A\n2024-01-30,1.5\n2024-01-31,no trade\n")
    PRICES.tail(1).to_csv("late.csv")
    PRICES.assign(SXXP=100).to_csv("flat.csv")
    pd.concat([PRICES, 2 * PRICES.tail(1)]).to_csv("twice.csv")
    with pytest.raises(SystemExit, match=rf"\Alqlib: error: .*{message}.*\Z"):
        report(*arguments.split())
    assert not Path("report.html").exists()


def test_a_lack_of_memory_gets_one_line(monkeypatch):
    monkeypatch.setattr("lqlib.command.source.read_with", lambda *_: np.empty(2**58))
    with pytest.raises(SystemExit, match=r"\Alqlib: error: there is not enough memory.*\Z"):
        report(*EXPORT)


def test_the_page_names_a_file_that_was_passed_over():
    Path("folder").mkdir()
    Path("prices.csv").rename("folder/prices.csv")
    Path("folder/tickers.csv").write_text("Ticker\nAAA\nBBB\n")
    assert "passed over: 'tickers.csv'" in left_out(report("folder", "--market", "SXXP"))


def test_an_input_is_never_overwritten():
    before = Path("prices.csv").read_bytes()
    Path("report.html").hardlink_to("prices.csv")
    with pytest.raises(SystemExit, match="is not an earlier report"):
        report(*EXPORT)
    assert Path("prices.csv").read_bytes() == before


@pytest.mark.parametrize("failure", [OSError("No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_keeps_the_earlier_report(failure, monkeypatch):
    def write_half(path, text, **options):
        path.write_bytes(text[:500].encode())
        raise failure

    earlier = f"{document.SIGNATURE} earlier"
    Path("report.html").write_text(earlier)
    monkeypatch.setattr(Path, "write_text", write_half)
    with pytest.raises(SystemExit) as stopped:
        report(*EXPORT, "--start", "2023")
    assert stopped.value.code
    assert Path("report.html").read_text() == earlier
    assert sorted(path.name for path in Path().iterdir()) == ["prices.csv", "report.html"]


def test_an_analysis_that_fails_costs_only_its_section(monkeypatch):
    def refuse(section, study):
        section.answer("Half an answer")
        raise ValueError("The market must move.")

    monkeypatch.setattr(betas, "contest", refuse)
    page = report(*EXPORT)
    assert "works best: The market must move." in left_out(page)
    assert "Half an answer" not in page
    assert len(download(page, "alphas")) == len(NAMES)


def test_names_go_on_an_axis_only_if_they_can_be_drawn():
    assert figures.tick_labels(["$x", "Øre", "a" * 15 + "b" * 15]) == [
        r"\$x",
        "Øre",
        "a" * 10 + "…" + "b" * 10,
    ]
    assert figures.tick_labels(["A", "トヨタ"]) == figures.tick_labels(range(41)) == []


def test_the_module_runs_and_fails_without_a_traceback():
    command = [sys.executable, "-m", "lqlib", "report", "prices.csv", "--quiet"]
    run = subprocess.run(command, capture_output=True)
    assert (run.returncode, run.stdout, run.stderr.count(b"\n")) == (1, b"", 1)
