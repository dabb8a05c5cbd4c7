"""What read_prices must refuse, and the options that settle an ambiguous file."""

import gzip
import zipfile

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.reading import delimited_text, grid, opening

TABLE = pd.DataFrame(
    np.random.default_rng(0).uniform(10, 99, (40, 3)).round(2),
    pd.bdate_range("2024-01-01", periods=40, name="Date"),
    ["A", "B", "C"],
)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "prices.csv"


@pytest.mark.parametrize(
    ("text", "place", "option", "first_row"),
    [
        ("Date,A\n01/02/2024,1\n02/01/2024,2", "line 2, column 1", {"dayfirst": True}, 2),
        ("Date,A\n01/02/2024,1\n02/01/2024,2", "line 2, column 1", {"dayfirst": False}, 1),
        ('Date,A\n2024-01-30,"1,234"', "line 2, column 2", {"decimal": ","}, 1.234),
        ('Date,A\n2024-01-30,"1,234"', "line 2, column 2", {"decimal": "."}, 1234),
        ("Date;A\n2024-01-30;1.234", "line 2, column 2", {"decimal": ","}, 1234),
        ("Date\tA\n2024-01-30\t1.012\n2024-01-31\t987", "line 2", {"decimal": ","}, 1012),
        ("Date,A\n2024-01-30,1\n2024-01-30,2", "line 2.*line 3", {"duplicates": "first"}, 1),
        ("Date,A\n2024-01-30,1\n2024-01-30,2", "line 2.*line 3", {"duplicates": "last"}, 2),
        ("Date,A\n2024-01-30,1\n2024-01-31,halt", "line 3, column 2", {"missing": ["halt"]}, 1),
        ("Date,A,B\n2024-01-30,1,halt", "line 2, column 3", {"missing": ["halt"]}, 1),
        ("Date,Ticker,Value,Y\n2024-01-30,A,1,2", "line 1", {"column": "Y"}, 2),
        ("Date,Ticker,X,Y\n2024-01-30,A,1,2", "line 1.*'X', 'Y'", {"column": "Y"}, 2),
        ("Date,Open,High,Low\n2024-01-30,1,2,3", "line 1", {"column": "High"}, 2),
        ("Date,Société\n2024-01-30,1", "Soci", {"encoding": "cp1252"}, 1),
        ("Date\tA\n2024-01-30\t1", "not utf-8", {"encoding": "utf-16"}, 1),
    ],
)
def test_a_message_names_the_option_that_settles_it(file, text, place, option, first_row):
    file.write_text(text, encoding=option.get("encoding", "utf-8"))
    with pytest.raises(ValueError, match=f"prices.csv.*{place}.*{next(iter(option))}="):
        lq.read_prices(file)
    assert lq.read_prices(file, **option).iloc[0, 0] == first_row


def test_several_sheets_are_listed(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        for name in ("A", "B"):
            TABLE[name].to_excel(book, sheet_name=name)
    with pytest.raises(ValueError, match=r"a\.xlsx.*'A', 'B'.*sheet="):
        lq.read_prices(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="no sheet 'C', only 'A', 'B'"):
        lq.read_prices(tmp_path / "a.xlsx", sheet="C")
    assert list(lq.read_prices(tmp_path / "a.xlsx", sheet="B")["B"]) == list(TABLE["B"])


def test_a_quote_under_unknown_headings_is_not_four_assets(file):
    rng = np.random.default_rng(1)
    close = 50 * np.exp(rng.normal(0, 0.01, 41).cumsum())
    ends = np.array([close[:-1], close[1:]])
    quote = {"始値": ends[0], "高値": ends.max(0) + 0.1, "安値": ends.min(0) - 0.1, "終値": ends[1]}
    pd.DataFrame(quote, TABLE.index).to_csv(file)
    with pytest.raises(ValueError, match=r"open, high, low.*column="):
        lq.read_prices(file)
    assert list(lq.read_prices(file, column="終値").iloc[:, 0]) == list(close[1:])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        (" \n\n", "is empty"),
        ("\0\1\2", "binary"),
        ("Date,A,B\n", "no rows of prices"),
        ("Date\n2024-01-30\n", "no column of prices"),
        ("Date,A\n2024-01-30,NA\n", "every value is missing"),
        ("Date,A,B\n2024-01-30,1,2\n2024-01-31,1", "line 3.*truncated"),
        ("Date,A,B\n2024-01-30,1,2\n2024-0", "line 3.*truncated"),
        ('Date,A\n2024-01-30,"1"\n2024-01-31,"1', "line 3.*truncated"),
        ('Date,A\n2024-01-30,1\n"note\n2024-01-31,1\n', "line 3.*never closed"),
        ("Date,A,B\n2024-01-30,1\n2024-01-31,1,2", "line 2.*separator"),
        ("Date,Ticker,Price\n2024-01-30,A,1,5\n2024-01-30,B,2,5", "line 2.*separator"),
        ("Date,A\n2024-01-30,1\n2024-02-30,2", "line 3.*not a date"),
        ("Date,A\nsoon,1.5\n2024-01-30,2", "line 2.*not a date"),
        ("Date,A\n2024-01-30,1\n,2\n2024-01-31,3", "line 3.*not a date"),
        ("Date,A\n2024-01-30,1\nsoon,2", "line 3.*not a date"),
        ("Date,A\n2024-01-30,1\n\nDate,B\n2024-01-31,2", "line 4.*not a date"),
        ("Name,2024-01-29,2024-01-30,soon,2024-01-31\nA,1,2,3,4", "column 4.*not a date"),
        ("Date,A\n30/01/2024,1\n01/31/2024,2", "line 3.*not a date with the day first.*one way"),
        ("Date,A\n24-01-30,1\n24-01-31,2\n24-02-01,3", "begin with the year"),
        ("Date,A\n2024-01-28T23:00:00Z,1\n2024-01-29T23:00:00Z,2", "time zone"),
        ("2024-01-30,1,2\n", "column 2.*no heading"),
        ("Date,A,\n2024-01-30,1,2\n", "column 3.*no heading"),
        ("Date,Ticker,Price\n2024-01-30,A,1\n2024-01-30,,2", "line 3.*no name"),
        ("Date,Ticker,Price\n2024-01-30,Ab,1\n2024-01-31,AB,2", "line 3.*one asset"),
    ],
)
def test_faulty_text(file, text, message):
    file.write_text(text)
    with pytest.raises(ValueError, match=f"prices.csv.*{message}"):
        lq.read_prices(file)


@pytest.mark.parametrize(
    "word", ["abc", "TRUE", "inf", "12abc", "1.2.3", "12,5", "5%", "1.5M", "0x10"]
)
def test_a_stray_word_is_named_wherever_it_stands(file, word):
    rng = np.random.default_rng(len(word))
    for row, column in [(0, 0), (39, 2), *rng.integers((40, 3), size=(3, 2))]:
        table = TABLE.astype(object)
        table.iloc[row, column] = word
        table.to_csv(file)
        with pytest.raises(ValueError, match=f"line {row + 2}, column {column + 2}: '{word}'"):
            lq.read_prices(file)


@pytest.mark.parametrize(("cell", "cause"), [("", "separator"), (",x", "'x' is not a number")])
def test_a_fault_is_placed_rightly_in_any_run_of_lines(file, monkeypatch, cell, cause):
    monkeypatch.setattr(delimited_text, "thread_count", lambda: 4)
    days = pd.date_range("1950", periods=25_000).astype(str)
    for row in (3_000, 24_000):
        lines = ["Date,A,B", *(f"{day},10.125,20.125" for day in days), "Source: a vendor"]
        lines[2_000] = ""
        lines[row] = lines[row].replace(",20.125", cell)
        file.write_text("\n".join(lines))
        with pytest.raises(ValueError, match=f"line {row + 1}\\D.*{cause}"):
            lq.read_prices(file)


def test_text_cut_anywhere_is_refused_or_right_but_for_its_last_number(file):
    text = TABLE.to_csv(lineterminator="\n")
    refused = 0
    for length in range(len(text) - 70, len(text)):
        file.write_text(text[:length])
        try:
            found = lq.read_prices(file).to_numpy().ravel()
        except ValueError:
            refused += 1
        else:
            assert len(found) == 3 * text[:length].rstrip("\n").count("\n")
            assert list(found[:-1]) == list(TABLE.to_numpy().ravel()[: len(found) - 1])
    assert refused > 45


@pytest.mark.parametrize("suffix", [".xlsx", ".parquet", ".csv.gz", ".csv.xz", ".csv.bz2", ".zip"])
def test_truncated_binary_files(tmp_path, suffix):
    file = tmp_path / f"a{suffix}"
    {".xlsx": TABLE.to_excel, ".parquet": TABLE.to_parquet}.get(suffix, TABLE.to_csv)(file)
    file.write_bytes(file.read_bytes()[:-40])
    with pytest.raises(ValueError, match=f"a{suffix}.*truncated"):
        lq.read_prices(file)


def test_damaged_text_never_fails_with_another_error(file):
    rng = np.random.default_rng(0)
    tables = TABLE[:5], TABLE[:4].T, TABLE[:3].melt(ignore_index=False)
    pieces = ["", ",", ";", '"', "\n", " ", "-", "0", "x", "Date", "2024-01-01", "Close"]
    outcomes = set()
    for trial in range(450):
        text = tables[trial % 3].to_csv()
        for at in rng.integers(len(text), size=rng.integers(1, 4)):
            text = text[:at] + rng.choice(pieces) + text[at + rng.integers(12) :]
        file.write_text(text)
        try:
            outcomes.add(lq.read_prices(file).index.is_monotonic_increasing)
        except ValueError as error:
            assert "prices.csv" in str(error), text
            outcomes.add("refused")
    assert outcomes == {True, "refused"}


def test_size_limits(file, tmp_path, monkeypatch):
    TABLE.to_csv(file)
    packed = tmp_path / "a.csv.gz"
    packed.write_bytes(gzip.compress(b"0" * 10**5))
    monkeypatch.setattr(grid, "MAX_CELLS", 100)
    with pytest.raises(ValueError, match=r"too large.*100 cells"):
        lq.read_prices(file)
    monkeypatch.setattr(opening, "UNMEASURED_BYTES", 100)
    monkeypatch.setattr(opening, "MAX_BYTES", 1000)
    for path in (file, packed, tmp_path):
        with pytest.raises(ValueError, match=r"too large.*GB"):
            lq.read_prices(path)


@pytest.mark.parametrize(
    "option",
    [{"dayfirst": "no"}, {"decimal": ";"}, {"encoding": "hex"}, {"missing": [0]}, {"sheet": 0}],
)
def test_bad_options(file, option):
    TABLE.to_csv(file)
    with pytest.raises(ValueError, match=f"{next(iter(option))} must be"):
        lq.read_prices(file, **option)


def test_nothing_to_read(file, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"prices\.csv"):
        lq.read_prices(file)
    with pytest.raises(ValueError, match="holds no"):
        lq.read_prices(tmp_path)


def test_a_file_packed_twice_is_named(tmp_path):
    with zipfile.ZipFile(tmp_path / "prices.zip", "w") as archive:
        archive.writestr("prices.csv.gz", gzip.compress(TABLE.to_csv().encode()))
    with pytest.raises(
        ValueError, match=r"prices\.csv\.gz is not utf-8.*unzip an archive of packed"
    ):
        lq.read_prices(tmp_path / "prices.zip")


def test_merged_dates_are_named(tmp_path):
    long = TABLE.rename_axis(columns="Ticker").stack().rename("Close")
    long.to_excel(tmp_path / "prices.xlsx")
    with pytest.raises(ValueError, match=r"row 3, column 1: '' is not a date.*merged"):
        lq.read_prices(tmp_path / "prices.xlsx")
