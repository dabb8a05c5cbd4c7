"""The made-up exports among the shared price files, read as their README says."""

import numpy as np
import pandas as pd
import pytest

import lqlib as lq

DAYS = pd.bdate_range("2023-03-13", periods=12)
# The options, number of assets and dates of each file. Every asset rises from 20 by halves.
READINGS = [
    ("short-rows.csv", {}, 1, DAYS),
    ("extra-cell.csv", {}, 1, DAYS),
    ("dividend-rows.tsv", {}, 1, DAYS),
    ("merged-headings.xlsx", {}, 2, DAYS),
    ("merged-headings.xlsx", {"column": "Close"}, 2, DAYS),
    ("crsp-close.csv", {}, 2, DAYS),
    ("foreign-fields.csv", {"column": "Zamkniecie"}, 1, DAYS),
    ("compustat.csv", {}, 2, DAYS),
    ("intraday.csv", {"duplicates": "last"}, 1, DAYS),
    ("years.csv", {}, 2, pd.date_range("2010", periods=12, freq="YE")),
    ("first-of-month.txt", {}, 2, pd.date_range("2020", periods=30, freq="MS")),
    ("stray-cell.xlsx", {}, 90, DAYS),
]
REFUSALS = {
    "two-currencies.csv": "'AAA'.*'GBP', 'EUR'",
    "intraday.csv": 'intraday.*duplicates="last"',
    "two-tables.csv": "Value Weighted.*Equal Weighted.*sheet=",
    "foreign-fields.csv": "one stock's open, high, low and close.*column=",
}


@pytest.mark.parametrize(("name", "options", "assets", "dates"), READINGS)
def test_a_file_is_read(shared, name, options, assets, dates):
    found = lq.read_prices(shared / "price-files" / "made-up" / name, **options)
    assert list(found.index) == list(dates)
    np.testing.assert_allclose(found.T, [20 + np.arange(len(dates)) / 2] * assets)


@pytest.mark.parametrize("name", ["crsp.csv", "crsp-returns.csv", "compustat-dividends.csv"])
def test_a_file_gives_the_holders_return(shared, name):
    found = lq.read_prices(shared / "price-files" / "made-up" / name)
    assert list(found.index) == list(DAYS)
    # The files round their returns to six decimals, and their prices to four.
    np.testing.assert_allclose((found / found.iloc[0]).T, [1 + np.arange(12) / 40] * 2, rtol=5e-6)


@pytest.mark.parametrize("name", REFUSALS)
def test_a_file_is_refused_with_its_cause(shared, name):
    with pytest.raises(ValueError, match=REFUSALS[name]):
        lq.read_prices(shared / "price-files" / "made-up" / name)
