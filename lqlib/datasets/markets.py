"""The markets of markets.toml, each made into a study as a user's frames would be."""

import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from lqlib.datasets.countries import distinct, swedish_days
from lqlib.datasets.crises import bear_markets
from lqlib.datasets.download import fetch, sources
from lqlib.datasets.european import NAMES, french_market
from lqlib.datasets.frames import make_study
from lqlib.datasets.r_files import read_r
from lqlib.datasets.screens import until_last_move
from lqlib.datasets.study import Study
from lqlib.reading.reader import read_prices

MARKETS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def market_files(name: str) -> list[str]:
    entry = MARKETS[name]
    named = [*entry["prices"], *entry.get("market", []), entry.get("factors")]
    return [file for file in named if file in sources()]


def market_study(name: str) -> Study:
    entry = MARKETS[name]
    prices = _read(*entry["prices"])
    options: dict[str, Any] = {key: entry.get(key) for key in ("description", "start", "end")}
    if "factors" in entry:
        factors = read_prices(fetch(entry["factors"]))
        market = french_market(factors)
        options |= {"risk_free": factors["RF"], "risk_free_unit": "percent per month"}
        options |= {"controls": factors, "controls_unit": "percent"}
    else:
        market = _read(*entry["market"]).squeeze()
    market = market.loc[prices.index[0] : prices.index[-1]].rename(entry["index"])
    if entry.get("market_skips_days"):
        prices = _without_moves_between(prices, market.index)
    study = make_study(prices, market, crises=bear_markets(market), **options)
    description = study.description.replace("the series given", "Kenneth French's data library")
    study = replace(study, name=name, kind="market", title=entry["title"])
    return replace(study, description=description, names=NAMES.get(name, {}))


def _without_moves_between(prices: pd.DataFrame, days: pd.Index) -> pd.DataFrame:
    """A market's level, built from returns with days missing, lacks those days' moves. Match it."""
    quoted = prices.where(prices > 0)
    skipped = (quoted / quoted.ffill().shift()).drop(days, errors="ignore").fillna(1.0).cumprod()
    return (prices / skipped.reindex(prices.index, method="ffill").fillna(1.0)).reindex(days)


def _swedish(*files: str) -> pd.DataFrame:
    levels, firms = swedish_days(*files)
    firms = firms.loc[levels.columns]
    names = firms.loc[firms["wanted"] & until_last_move(levels).any(), "name"]
    return levels[names.index].set_axis(list(distinct(names)), axis=1)


def _world(levels: str, sectors: str, place: str) -> pd.DataFrame:
    """The non-financial firms of a region or a country."""
    firms = pd.read_excel(fetch(sectors), engine="calamine", index_col="ISIN")
    prices = pd.read_csv(fetch(levels), skiprows=[0, 2], index_col=0, parse_dates=True)
    there = (firms["Region"] == place) | (firms["Country"] == place)
    wanted = there & (firms["GICSSectorName"] != "Financials") & firms.index.isin(prices.columns)
    names = firms.loc[wanted, "Company"]
    return prices[names.index].set_axis(list(distinct(names)), axis=1)


READERS: dict[str, Callable[..., Any]] = {
    "r": read_r,
    "swedish": _swedish,
    "swedish market": lambda file: 100 * (1 + read_prices(fetch(file))["RM_daily"]).cumprod(),
    "french portfolios": lambda file: 100 * (1 + read_prices(fetch(file)) / 100).cumprod(),
    "french market": lambda file: french_market(read_prices(fetch(file))),
    "world": _world,
}


def _read(reader: str, *arguments: str) -> Any:
    return READERS[reader](*arguments)
