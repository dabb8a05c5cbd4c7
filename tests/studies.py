"""Three small studies of made-up prices: python -m tests.studies FOLDER."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

AWKWARD_NAMES = ["Société Générée", "A|B", "$x$", "<b>Bold", "=SUM(A1)", "NA", "0005", "Øre_*1*"]
SMALL = """\
[daily]
prices = "prices.csv"
market = "SXXP"
"""
UNBALANCED = """\
version = 1
description = "Made-up stocks that list and delist"
repair = true
leave_out = ["U000"]

[daily]
prices = "quotes.csv.gz"
market = "index.csv"
start = 2012-01-01

[monthly]
risk_free = { file = "yield.csv", unit = "percent per year" }
market_caps = "caps.csv"
book_values = "book.csv"
controls = { file = "factors.csv", unit = "percent" }

[crises]
"The slump" = [2015-06-01, 2016-02-29]
"""
MONTHLY = """\
[monthly]
prices = "firms.csv"
market = "index.csv"
risk_free = { rate = 1.5, unit = "percent per year" }
"""


def made_up_prices(rng, dates, names, scale=0.01, turmoil=1.0):
    """Stocks that follow a fat-tailed market, and that market's level."""
    market = scale * (0.02 + turmoil * rng.standard_t(5, len(dates)) * 0.8)
    noise = rng.standard_t(5, (len(dates), len(names))) * rng.uniform(0.7, 1.4, len(names))
    returns = np.outer(market, rng.uniform(0.5, 1.5, len(names))) + scale * noise
    levels = rng.uniform(20, 200, len(names)) * np.exp(returns.cumsum(axis=0))
    dates = dates.rename("Date")
    index = pd.Series(400 * np.exp(market.cumsum()), dates, name="SXXP")
    return pd.DataFrame(levels, dates, names).round(4), index.round(2)


def write_small(folder, rng):
    names = [*AWKWARD_NAMES, "Delta", "Echo", "Foxtrot", "Golf"]
    prices, index = made_up_prices(rng, pd.bdate_range("2021-01-01", "2023-12-31"), names)
    prices.iloc[300, 1] *= 10
    prices.iloc[450, 4] = 0
    prices.join(index).to_csv(folder / "prices.csv")
    return SMALL


def write_unbalanced(folder, rng):
    dates = pd.bdate_range("2011-01-01", "2019-12-31")
    turmoil = np.where((dates >= "2015-06-01") & (dates <= "2016-02-29"), 2.0, 1.0)
    names = [f"U{n:03}" for n in range(60)]
    prices, index = made_up_prices(rng, dates, names, turmoil=turmoil)
    for column in range(10, 25):
        prices.iloc[: rng.integers(200, 1800), column] = np.nan
    for column in range(20, 40):
        prices.iloc[rng.integers(1900 if column < 25 else 500, 2300) :, column] = np.nan
    prices = prices.mask(rng.random(prices.shape) < 0.0005)
    prices.iloc[900, 3] /= 100
    quotes = prices.rename_axis(columns="Ticker").stack().dropna().rename("Adj Close")
    quotes.to_csv(folder / "quotes.csv.gz", compression={"method": "gzip", "compresslevel": 1})
    index.to_csv(folder / "index.csv")
    drift = rng.normal(0, 0.02, len(dates)).cumsum()
    pd.Series(1 + drift, index.index, name="Yield").round(3).to_csv(folder / "yield.csv")
    caps = prices.resample("ME").last() * rng.lognormal(3, 1, len(names))
    caps.round(1).to_csv(folder / "caps.csv")
    yearly = caps[caps.index.month == 12]
    (yearly * rng.lognormal(-0.5, 0.5, yearly.shape)).round(1).to_csv(folder / "book.csv")
    factors = pd.DataFrame(rng.normal(0.2, 2.5, (len(caps), 3)), columns=["SMB", "HML", "WML"])
    factors.set_axis(caps.index.strftime("%Y%m")).round(2).to_csv(folder / "factors.csv")
    return UNBALANCED


def write_monthly(folder, rng):
    dates = pd.date_range("2010-01-31", "2019-12-31", freq="ME")
    prices, index = made_up_prices(rng, dates, [f"Firm {n}" for n in range(1, 91)], scale=0.05)
    prices.T.rename_axis("Name").to_csv(folder / "firms.csv", sep=";", decimal=",")
    index.to_csv(folder / "index.csv", date_format="%d/%m/%Y")
    return MONTHLY


def write_studies(folder):
    """Write each study into a folder of its own, and return the study files by name."""
    writers = {"small": write_small, "unbalanced": write_unbalanced, "monthly": write_monthly}
    paths = {}
    for seed, (name, write) in enumerate(writers.items()):
        paths[name] = Path(folder) / name / f"{name}.toml"
        paths[name].parent.mkdir(parents=True, exist_ok=True)
        text = write(paths[name].parent, np.random.default_rng(seed))
        paths[name].write_text(text, encoding="utf-8")
    return paths


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    print(*write_studies(sys.argv[1]).values(), sep="\n")
