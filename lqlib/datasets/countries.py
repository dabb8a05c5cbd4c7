"""Read the files of single firms: four countries with their small and dead firms, and large firms.

Each reader gives levels and market values (in millions of euros) on the days of their quotes.
"""

from typing import NamedTuple

import pandas as pd

from lqlib.datasets.currencies import from_currencies
from lqlib.datasets.download import fetch
from lqlib.datasets.r_files import read_numeric_columns
from lqlib.reading.reader import read_prices

SWEDISH_EXCHANGES = ["Nasdaq Stockholm AB", "Spotlight Stk.Mkt."]
# Datastream appends a firm's fate and the data type to its name.
NAME_ENDING = r" (DEAD|SUSP) - .*| - (TOT RETURN IND|MARKET VALUE).*"


class Listings(NamedTuple):
    """``firms`` has the ``name`` and ``country`` of each column, and whether it is ``wanted``."""

    levels: pd.DataFrame
    currency: str
    caps: pd.DataFrame
    firms: pd.DataFrame


def distinct(names: pd.Series) -> pd.Series:
    """Number a name when another firm takes it."""
    return names + names.groupby(names).cumcount().map(lambda n: f" {n + 1}" if n else "")


def swedish_days(prices: str, listings: str) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Daily levels in kronor by Datastream code, and the firms behind the codes."""
    levels = read_numeric_columns(prices)
    levels.index = pd.bdate_range("1999-12-31", periods=len(levels), unit="us")
    sheet = pd.read_excel(fetch(listings), header=None, engine="calamine")
    code, name, exchange, listing = (sheet.iloc[row, 5::2] for row in (0, 2, 6, 8))
    wanted = exchange.isin(SWEDISH_EXCHANGES) & (listing == "P")
    firms = pd.DataFrame({"name": name.fillna(code).astype(str), "wanted": wanted})
    firms = firms.set_axis(code.astype(str)).assign(country="Sweden")
    return levels, firms


def sweden() -> Listings:
    levels, firms = swedish_days(
        "countries/sweden-total-return.RData", "countries/sweden-listings.xlsx"
    )
    caps = read_numeric_columns("countries/sweden-market-value.RData")
    caps.index = pd.date_range("2000-01-01", periods=len(caps), freq="MS", unit="us")
    # The last market values are those of 1 December 2016.
    closes = levels.loc[:"2016-11"].resample("ME").last()
    return Listings(closes, "SEK", from_currencies(caps, "SEK"), firms)


def datastream(country: str, currency: str, caps_file: str) -> Listings:
    files = f"{country.lower()}-total-return", caps_file
    levels, caps = (_first_of_month(f"{file}.csv", ",", "%d/%m/%Y") for file in files)
    names = levels.columns.str.replace(NAME_ENDING, "", regex=True)
    # The files list the same firms in the same order, but either may have an error for a name.
    firms = pd.DataFrame({"name": names, "country": country, "wanted": True}, levels.columns)
    return Listings(levels, currency, caps.set_axis(levels.columns, axis=1), firms)


def switzerland() -> Listings:
    levels, quoted, thousands = (
        _first_of_month(f"switzerland-{file}.txt", "\t", "%d.%m.%Y")
        for file in ("adjusted-price", "unadjusted-price", "shares")
    )
    names = levels.columns
    firms = pd.DataFrame({"name": names, "country": "Switzerland", "wanted": True}, names)
    return Listings(levels, "CHF", from_currencies(quoted * thousands / 1000, "CHF"), firms)


def _first_of_month(file: str, separator: str, dates: str) -> pd.DataFrame:
    table = pd.read_csv(fetch(f"countries/{file}"), sep=separator, index_col=0)
    text = table.select_dtypes(exclude="number")
    table[text.columns] = text.apply(pd.to_numeric, errors="coerce")
    return pd.DataFrame(table.to_numpy(float), pd.to_datetime(table.index, format=dates), [*table])


def large_firms() -> Listings:
    """Firms that were large in 2022, by ISIN; those outside finance are wanted."""
    path = fetch("monthly/total-return-usd.csv")
    table = pd.read_csv(path, usecols=["ISIN", "NAME", "Unnamed: 1"]).merge(
        pd.read_excel(fetch("monthly/sectors.xlsx"), engine="calamine"), on="ISIN"
    )
    firms = pd.DataFrame(
        {
            "name": table["NAME"].str.strip(),
            "country": table["Unnamed: 1"].str.strip().str.title(),
            "wanted": table["GICSSectorName"] != "Financials",
        }
    ).set_axis(table["ISIN"])
    levels, caps = (
        read_prices(file, names="ISIN")[firms.index]
        for file in (path, fetch("monthly/market-cap-usd.csv"))
    )
    return Listings(levels, "USD", from_currencies(caps, "USD"), firms)
