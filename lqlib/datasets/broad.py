"""The broad monthly sample: all firms of four countries, and the large ones of the others."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

import pandas as pd

from lqlib.datasets import countries
from lqlib.datasets.countries import Listings
from lqlib.datasets.currencies import from_currencies, per_euro
from lqlib.datasets.own.month_ends import months_closed
from lqlib.datasets.screens import count_hits, screen, until_last_move

WHOLE_COUNTRIES: dict[str, Callable[[], Listings]] = {
    "Sweden": countries.sweden,
    "Norway": partial(countries.datastream, "Norway", "NOK", "norway-market-value-eur"),
    "Belgium": partial(countries.datastream, "Belgium", "EUR", "belgium-market-value"),
    "Switzerland": countries.switzerland,
}
LARGE = "Large firms"
# The ECB's rates for the shekel start in 2011, so Israeli firms stay in dollars.
OUTSIDE_THE_EURO = {"United Kingdom": "GBP", "Denmark": "DKK", "Israel": "USD"}
NOT_ORDINARY = r"\b(?:CERT|PREF)$"
# UBS AG, whose history the line of UBS Group repeats.
SECOND_LINES = ["UBSN"]


class Part(NamedTuple):
    """Screened month-end levels in ``euros`` and in ``local`` currencies, with their records."""

    euros: pd.DataFrame
    local: pd.DataFrame
    caps: pd.DataFrame
    firms: pd.DataFrame
    changes: pd.DataFrame
    screens: pd.DataFrame


def broad_sample(files: Mapping[str, Listings]) -> Part:
    """Join the five sources on the months of the large firms, which are ``files["large"]``."""
    parts = [_screened(read(), name) for name, read in WHOLE_COUNTRIES.items()]
    parts.append(_screened(files["large"], LARGE))
    euros, local, caps, firms, changes, screens = zip(*parts, strict=True)
    months = euros[-1].index

    def on_months(frames: tuple[pd.DataFrame, ...]) -> pd.DataFrame:
        return pd.concat([frame.reindex(months) for frame in frames], axis=1)

    prices = on_months(euros).dropna(axis=1, how="all")
    repairs = pd.concat(changes)
    return Part(
        euros=prices,
        local=on_months(local)[prices.columns],
        caps=on_months(caps)[prices.columns].where(prices.notna()),
        firms=pd.concat(firms).loc[prices.columns],
        changes=repairs[repairs["date"].isin(months)].reset_index(drop=True),
        screens=pd.concat(screens, axis=1),
    )


def _screened(listings: Listings, source: str) -> Part:
    firms, counts = _chosen(listings, source)
    labels = pd.Index(countries.distinct(firms["name"]) + " (" + firms["country"] + ")")
    days = listings.levels.index
    levels, caps = (
        frame.reindex(columns=firms.index).set_axis(labels, axis=1).set_axis(_months(frame))
        for frame in (listings.levels, listings.caps)
    )
    screened = screen(levels, caps.reindex_like(levels))
    euros = from_currencies(screened.levels.set_axis(days), listings.currency)
    currencies = pd.Series(listings.currency, firms.index)
    local = screened.levels
    if source == LARGE:
        currencies = firms["country"].map(OUTSIDE_THE_EURO).fillna("EUR")
        local = euros * per_euro(days, list(currencies))
    described = firms[["country"]].assign(currency=currencies, large=source == LARGE)
    return Part(
        euros=euros.set_axis(levels.index),
        local=local,
        caps=caps.where(caps > 0),
        firms=described.set_axis(labels).assign(died=screened.died, file_ends=levels.index[-1]),
        changes=screened.changes,
        screens=count_hits(screened, counts).to_frame(source),
    )


def _chosen(listings: Listings, source: str) -> tuple[pd.DataFrame, dict[str, int]]:
    """The firms that pass the screens of whole series, and how many each of these removes."""
    firms, large = listings.firms, source == LARGE
    moves = until_last_move(listings.levels).any().reindex(firms.index, fill_value=False)
    screens = {
        "No price that moves": ~moves,
        "Secondary listing, or large and financial": ~firms["wanted"],
        "Not an ordinary share": firms["name"].str.contains(NOT_ORDINARY),
        "In the sample already": (
            firms["country"].isin(WHOLE_COUNTRIES) if large else firms["name"].isin(SECOND_LINES)
        ),
    }
    counts = {"On file": len(firms)}
    for name, removed in screens.items():
        counts[name] = int(removed[firms.index].sum())
        firms = firms[~removed[firms.index]]
    return firms, counts


def _months(frame: pd.DataFrame) -> pd.DatetimeIndex:
    return months_closed(frame.index).rename("date")
