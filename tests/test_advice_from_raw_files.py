"""Paper B's advice from the vendors' files, by the Data page's rules and one firm at a time.

Of lqlib, the literal version uses only the files' paths and the parser of R's format.
"""

import numpy as np
import pandas as pd
from currency_converter import CurrencyConverter
from numpy.testing import assert_allclose
from scipy import stats

from lqlib.datasets.download import fetch
from lqlib.datasets.r_files import read_numeric_columns
from lqlib.replication.paper_b.sorts import advice_return
from tools.pages import definitions

MONTHS = pd.period_range("2008-01", "2018-02", freq="M")
# The rises of Seanet in May 2009 and Techstep in March 2016, which their market values lack.
REVERSE_SPLITS = 11.01, 11.53


def sweden():
    levels = read_numeric_columns("countries/sweden-total-return.RData")
    levels.index = pd.bdate_range("1999-12-31", periods=len(levels))
    sheet = pd.read_excel(fetch("countries/sweden-listings.xlsx"), header=None, engine="calamine")
    codes = [
        str(firm[0])
        for _, firm in sheet.iloc[:, 5::2].items()
        if firm[6] in ("Nasdaq Stockholm AB", "Spotlight Stk.Mkt.")
        and firm[8] == "P"
        and not str(firm[2]).endswith((" PREF", " CERT"))
    ]
    return levels.filter(codes).loc[:"2016-11"].resample("ME").last()


def first_of_month(file, separator=","):
    table = pd.read_csv(fetch(f"countries/{file}"), sep=separator, index_col=0)
    table.index = pd.to_datetime(table.index, dayfirst=True)
    unwanted = table.columns.str.contains(r"\b(?:CERT|PREF)(?: DEAD| SUSP)? - |^UBSN$")
    return table.loc[:, ~unwanted].apply(pd.to_numeric, errors="coerce")


def large_firms():
    table = pd.read_csv(fetch("monthly/total-return-usd.csv"), index_col="ISIN")
    sectors = pd.read_excel(fetch("monthly/sectors.xlsx"), index_col="ISIN", engine="calamine")
    table = table[sectors["GICSSectorName"].reindex(table.index) != "Financials"]
    table = table[~table["ISIN_First2"].isin(["SE", "NO", "BE", "CH"])]
    levels = table.filter(regex=r"^20").T.astype(float)
    return levels.set_axis(pd.to_datetime(levels.index))


def screened(column):
    raw, filled = column.to_numpy(float, copy=True), column.ffill().to_numpy()
    last_move = max(np.flatnonzero(np.abs(np.diff(filled)) > 0) + 1, default=-1)
    if last_move < len(raw) - 3:
        raw[last_move + 1 :] = np.nan
    kept, scale, before = np.full(len(raw), np.nan), 1.0, np.nan
    for t, level in enumerate(raw):
        if np.isnan(level):
            continue
        if 0 < t < len(raw) - 1:
            jumps = level > 4 * raw[t - 1] or raw[t + 1] > 4 * level
            if jumps and raw[t + 1] < 1.5 * raw[t - 1]:
                continue
        if level > 50 * before or round(level / before, 2) in REVERSE_SPLITS:
            scale *= before / level
        kept[t], before = level * scale, level
        if level < 0.1:
            break
    return kept


def broad_prices():
    rates = CurrencyConverter(
        fallback_on_missing_rate=True, fallback_on_missing_rate_method="last_known"
    )
    sources = [
        (sweden(), "SEK", 0),
        (first_of_month("norway-total-return.csv"), "NOK", 1),
        (first_of_month("belgium-total-return.csv"), "EUR", 1),
        (first_of_month("switzerland-adjusted-price.txt", "\t"), "CHF", 1),
        (large_firms(), "USD", 0),
    ]
    parts = []
    for levels, currency, days_late in sources:
        months = (levels.index - pd.Timedelta(days=5 * days_late)).to_period("M")
        kept = levels.apply(screened)[months.isin(MONTHS)]
        euros = kept.mul([rates.convert(1, currency, date=day) for day in kept.index], axis=0)
        parts.append(euros.set_axis(months[months.isin(MONTHS)]).reindex(MONTHS))
    return pd.concat(parts, axis=1, ignore_index=True).dropna(axis=1, how="all")


def literal_advice(prices):
    rows, carried = {}, prices.ffill(limit_area="inside")
    paid = [pd.Series(np.nan, prices.columns)] * 2
    for month in MONTHS[12:]:
        if month.month == 1:
            past = prices.loc[month - 12 : month - 1].dropna(axis=1)
            past = past.loc[:, past.max() > past.min()]
            cv, skew = stats.variation(past), stats.skew(past)
            bought = past.columns[(cv <= np.median(cv)) & (skew < np.quantile(skew, 0.3))]
            sold = past.columns[(cv > np.median(cv)) & (skew > np.quantile(skew, 0.7))]
        sides = []
        for side, chosen in enumerate([bought, sold]):
            # A stock with no price cannot be sold, so it stays even through a new sort.
            halted = prices.loc[month - 1].isna()
            paid[side] = paid[side].where(halted, past[chosen].iloc[-1])
            value = (carried.loc[month - 1 : month] / paid[side]).dropna(axis=1)
            before, after = value.to_numpy()
            sides.append(np.array([np.log(after / before).mean(), after.sum() / before.sum()]))
        rows[month] = sides[0] - sides[1]
    return pd.DataFrame.from_dict(rows, "index", columns=["log", "simple"])


def test_the_advice_in_logs_and_in_money_follows_from_the_raw_files(european):
    chapter, prices = definitions("small-firms"), broad_prices()
    assert prices.shape == european.monthly.prices.shape
    assert prices.count().sum() == european.monthly.prices.count().sum()
    for kind, expected in literal_advice(prices).items():
        found = advice_return(chapter.sort(european.monthly, kind))
        assert_allclose(found, expected, atol=1e-10)
