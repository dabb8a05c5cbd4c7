"""Exports in the shapes that vendors give them, with made-up numbers, and the limits of size."""

import gzip
import subprocess
import sys
import tracemalloc

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.reading import opening

DAYS = pd.bdate_range("2023-03-13", periods=12, name="Date")
PRICES = 20 + np.arange(12) / 2
QUOTES = pd.DataFrame(
    {"Open": PRICES - 0.2, "High": PRICES + 0.4, "Low": PRICES - 0.4, "Close": PRICES}, DAYS
).round(2)
LONG = pd.DataFrame({"date": [*DAYS] * 2, "price": [*PRICES] * 2, "firm": np.repeat([1, 2], 12)})


@pytest.fixture
def file(tmp_path):
    return tmp_path / "X.csv"


def check(found, names, days=DAYS, prices=PRICES):
    assert list(found.columns) == names
    assert list(found.index) == list(days)
    np.testing.assert_allclose(found.T, [prices] * len(names), rtol=1e-14)


def test_quotes_may_end_before_the_volume_but_assets_may_not_be_short(file):
    text = QUOTES.assign(Volume=[""] * 5 + [900] * 7).to_csv(lineterminator="\n")
    file.write_text(text.replace(",\n", "\n"))
    check(lq.read_prices(file), ["X"])
    file.write_text(text.replace(",\n", "\n").replace("Open,High,Low,Close,Volume", "A,B,C,D,E"))
    with pytest.raises(ValueError, match="line 2: 5 cells where the table has 6"):
        lq.read_prices(file)
    file.write_text(text.replace(",\n", "\n", 1))
    with pytest.raises(ValueError, match="line 2: 5 cells"):
        lq.read_prices(file)


def test_one_more_cell_in_every_quote(file):
    table = QUOTES.assign(Shares=900, extra=PRICES + 0.03)[::-1]
    text = table.to_csv(sep=";", date_format="%d/%m/%Y").replace(";extra", "")
    file.write_text(f'"Historical Data"\nXX0000000001\n{text}')
    check(lq.read_prices(file), ["X"])
    file.write_text("Date,Close\n2024-01-30,1,234.50\n2024-01-31,1,235.50\n")
    with pytest.raises(ValueError, match="a number holds one"):
        lq.read_prices(file)


@pytest.mark.parametrize("padding", ["", "\t" * 5])
def test_events_among_quotes(file, padding):
    table = (QUOTES + 1).assign(**{"Adj Close": PRICES, "Volume": "1,000"})[::-1]
    lines = table.to_csv(sep="\t", date_format="%b %d, %Y").splitlines()
    lines.insert(6, f"Mar 22, 2023\t0.31 Dividend{padding}")
    lines.insert(9, f"Mar 19, 2023\t2:1 Stock Splits{padding}")
    file.write_text("\n".join(lines))
    check(lq.read_prices(file), ["X"])


@pytest.mark.parametrize("options", [{}, {"column": "Close"}])
@pytest.mark.parametrize("fields_first", [True, False])
def test_merged_headings(tmp_path, options, fields_first):
    frame = pd.concat({"AAA": QUOTES, "BBB": QUOTES}, axis=1, names=["Ticker", "Price"])
    if fields_first:
        frame = frame.swaplevel(axis=1).sort_index(axis=1)
    frame.to_excel(tmp_path / "a.xlsx")
    check(lq.read_prices(tmp_path / "a.xlsx", **options), ["AAA", "BBB"])


@pytest.mark.parametrize(
    ("name", "price", "factor"), [("PERMNO", "PRC", "CFACPR"), ("gvkey", "prccd", "ajexdi")]
)
def test_a_price_is_divided_by_its_adjustment_factor(file, name, price, factor):
    factors = np.where(LONG.date < DAYS[6], 1.5, 1)
    quoted = LONG.price * factors * np.where((LONG.index == 3) & (price == "PRC"), -1, 1)
    columns = {name: LONG.firm, "date": LONG.date, factor: factors, price: quoted}
    pd.DataFrame(columns).to_csv(file, index=False)
    check(lq.read_prices(file), ["1", "2"])
    assert list(lq.read_prices(file, column=price)["1"]) == list(quoted[:12])
    pd.DataFrame(columns)[:12].drop(columns=name).to_csv(file, index=False)
    check(lq.read_prices(file), ["X"])


def test_a_currency_may_differ_between_assets_but_not_within_one(file):
    table = LONG.assign(firm=np.repeat(["AAA", "BBB"], 12))
    table.assign(Currency=["GBP"] * 11 + [""] + ["EUR"] * 12).to_csv(file, index=False)
    check(lq.read_prices(file), ["AAA", "BBB"])
    table = table.assign(Currency=["GBP"] * 6 + ["EUR"] * 18)
    for name, saved in ("AAA", table), ("X", table[:12].drop(columns="firm")):
        saved.to_csv(file, index=False)
        with pytest.raises(ValueError, match=f"line 8.*'{name}'.*'GBP', 'EUR'"):
            lq.read_prices(file)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("spelling", ["%Y-%m-%d %H:%M", "%m/%d/%Y %I:%M %p", "%d.%m.%Y,%H:%M:%S"])
def test_intraday_prices_offer_the_latest_in_any_order(file, spelling, seed):
    rows = [
        f"{day + pd.Timedelta(hours=hour):{spelling}},{price + 17.5 - hour}"
        for day, price in zip(DAYS, PRICES, strict=True)
        for hour in (9, 12.5, 17.5)
    ]
    header = "Date,Time,AAA" if "," in spelling else "Datetime,AAA"
    file.write_text("\n".join([header, *np.random.default_rng(seed).permutation(rows)]))
    with pytest.raises(ValueError, match=r'intraday.*duplicates="last"'):
        lq.read_prices(file)
    check(lq.read_prices(file, duplicates="last"), ["AAA"])


def test_years_across_or_down(file):
    years, ends = range(2010, 2022), pd.date_range("2010", periods=12, freq="YE")
    table = pd.DataFrame({"AAA": PRICES, "BBB": PRICES}, pd.Index(years, name="Year"))
    header, *rows = table.T.rename_axis("NAME").to_csv().splitlines()
    file.write_text("\n".join([header, ',"$$ER: E100,INVALID CODE"' + "," * 11, *rows]))
    check(lq.read_prices(file), ["AAA", "BBB"], ends)
    table.to_csv(file)
    check(lq.read_prices(file), ["AAA", "BBB"], ends)


def test_tables_below_one_another_are_chosen_by_title(file):
    ends = pd.date_range("2020-01", periods=12, freq="ME")
    table = pd.DataFrame({"Lo": PRICES, "Hi": PRICES}, ends.strftime("%Y%m"))
    tables = {"Value Weighted": table, "Equal Weighted": table + 1}
    parts = [f"  {title}\n{one.to_csv(lineterminator=chr(10))}" for title, one in tables.items()]
    file.write_text("\n".join(["Portfolios\n", *parts, "  Annual\n,Lo,Hi\n2020,1.5,1.5\n"]))
    with pytest.raises(ValueError, match=r"'Value Weighted', 'Equal Weighted'.*sheet="):
        lq.read_prices(file)
    for title, one in tables.items():
        check(lq.read_prices(file, sheet=title), ["Lo", "Hi"], ends, one["Lo"])


@pytest.mark.parametrize("spelling", ["%d.%m.%Y", "%m/%d/%Y"])
def test_firsts_of_months_show_their_order_once_they_span_years(file, spelling):
    months = pd.Series(
        20 + np.arange(30) / 2, pd.date_range("2020", periods=30, freq="MS"), name="A"
    )
    months.to_csv(file, sep="\t", date_format=spelling)
    check(lq.read_prices(file), ["A"], months.index, months)
    months[:12].to_csv(file, sep="\t", date_format=spelling)
    with pytest.raises(ValueError, match="dayfirst="):
        lq.read_prices(file)


def test_a_list_among_the_files_of_a_folder(tmp_path):
    for name in ("AAA", "BBB"):
        QUOTES.to_csv(tmp_path / f"{name}.csv")
    (tmp_path / "tickers.csv").write_text("0,AAA\n1,BBB\n")
    with pytest.warns(UserWarning, match=r"no dates.*passed over: 'tickers\.csv'"):
        check(lq.read_prices(tmp_path), ["AAA", "BBB"])
    for name in ("AAA", "BBB"):
        (tmp_path / f"{name}.csv").unlink()
    with pytest.raises(ValueError, match="no rows of prices"):
        lq.read_prices(tmp_path)


def save_with_stray_cell(path, stray):
    with pd.ExcelWriter(path, engine="openpyxl") as book:
        pd.DataFrame({f"S{at}": PRICES for at in range(90)}, DAYS).to_excel(book)
        book.sheets["Sheet1"]["A1048576"] = stray


def test_a_stray_cell_far_below_the_table(tmp_path):
    save_with_stray_cell(tmp_path / "a.xlsx", " ")
    check(lq.read_prices(tmp_path / "a.xlsx"), [f"S{at}" for at in range(90)])
    save_with_stray_cell(tmp_path / "a.xlsx", "x")
    with pytest.raises(ValueError, match=r"1,048,576 rows.*far from the table"):
        lq.read_prices(tmp_path / "a.xlsx")


def test_a_stray_cell_costs_no_gigabyte(tmp_path):
    save_with_stray_cell(tmp_path / "a.xlsx", " ")
    program = (
        "import sys, psutil, lqlib; lqlib.read_prices(sys.argv[1])\n"
        "if sys.platform == 'win32': print(psutil.Process().memory_info().peak_wset)\n"
        "else:\n"
        "    from resource import RUSAGE_SELF, getrusage\n"
        "    print(getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == 'darwin' else 1024))"
    )
    # On Linux a child's peak starts at its parent's, so a small process stands in between.
    relay = [sys.executable, "-c", "import subprocess, sys; subprocess.run(sys.argv[1:])"]
    peak = subprocess.check_output([*relay, sys.executable, "-c", program, tmp_path / "a.xlsx"])
    assert int(peak) < 1e9


def peak_of_refusal(path, message):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            lq.read_prices(path)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_sparse_long_file_is_refused_before_it_is_spread(file):
    days = pd.date_range("1960", periods=20_000, name="Date")
    pd.DataFrame({"Ticker": [f"S{at}" for at in range(20_000)], "Price": 1.5}, days).to_csv(file)
    assert peak_of_refusal(file, "nearly all of them empty.*names=") < 50e6


def test_a_packed_file_is_measured_before_it_is_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "UNMEASURED_BYTES", 100)
    monkeypatch.setattr(opening, "MAX_BYTES", 50 * 10**6)
    QUOTES.to_csv(tmp_path / "X.csv.gz")
    check(lq.read_prices(tmp_path / "X.csv.gz"), ["X"])
    (tmp_path / "X.csv.gz").write_bytes(gzip.compress(bytes(10**6)) * 60)
    assert peak_of_refusal(tmp_path / "X.csv.gz", "too large") < 10e6
