"""Convert prices to euros at the European Central Bank's daily reference rates."""

import re
from functools import cache

import pandas as pd

from lqlib.inputs import Floats

# Yahoo's suffixes follow a dot and Bloomberg's a space; Bloomberg's SE is Zurich and PL Lisbon.
SUFFIXES = {
    "EUR": "AS BR DE HE MC MI PA AV BB FH FP GY ID IM NA PL SM SQ",
    "GBP": "L LN",
    "CHF": "SE",
    "SEK": "SS",
    "NOK": "NO",
    "DKK": "DC",
}
CURRENCIES = {suffix: code for code, suffixes in SUFFIXES.items() for suffix in suffixes.split()}


def from_exchange_currencies(prices: pd.DataFrame) -> pd.DataFrame:
    """Convert each stock from the currency of its ticker's exchange; pence become cents."""
    codes = [CURRENCIES[re.split("[. ]", ticker)[-1]] for ticker in prices.columns]
    return from_currencies(prices, codes)


def from_dollars(values: pd.DataFrame) -> pd.DataFrame:
    return from_currencies(values, "USD")


def from_currencies(values: pd.DataFrame, codes: str | list[str]) -> pd.DataFrame:
    """Convert from one currency, or from one for each column."""
    return values / per_euro(values.index, codes)


def per_euro(dates: pd.Index, codes: str | list[str]) -> Floats:
    """The latest rates on ``dates``, dates by currencies."""
    rates = _rates().reindex(dates, method="ffill")
    return rates[[codes] if isinstance(codes, str) else codes].to_numpy()


@cache
def _rates() -> pd.DataFrame:
    from currency_converter import CURRENCY_FILE

    wanted = {"Date", "USD", *SUFFIXES}
    rates = pd.read_csv(CURRENCY_FILE, usecols=wanted.__contains__, index_col=0, parse_dates=True)
    return rates.sort_index().assign(EUR=1.0)
