"""A small seeded market whose betas and premia are known."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.assembly import daily_panel
from lqlib.datasets.frames import make_study
from lqlib.datasets.screens import count_hits, screen
from lqlib.datasets.study import DailyPanel, MonthlyPanel, OnDemand, Study, Truth
from lqlib.inputs import Floats

SEED = 2020
STOCKS, MEMBERS, FIRMS = 80, 60, 240
CRISES = {
    "First simulated crisis": (pd.Timestamp("2008-01-01"), pd.Timestamp("2009-03-31")),
    "Second simulated crisis": (pd.Timestamp("2011-07-01"), pd.Timestamp("2012-06-30")),
    "Third simulated crisis": (pd.Timestamp("2020-02-15"), pd.Timestamp("2020-06-30")),
}
CRISIS_VOLATILITY = 2.0
MARKET_PREMIUM = 0.005
COUNTRIES = ["North", "East", "South", "West"]
DIVIDEND_YIELD = 0.0025
UNPRICED = ["SMB", "HML", "RMW", "CMA", "WML"]


def simulated_study() -> Study:
    study = Study(
        name="simulated",
        kind="simulated",
        description=(
            f"A simulated market with known betas and premia: {STOCKS} stocks daily in "
            f"2006–2015 and {FIRMS} firms monthly."
        ),
        load_daily=_daily,
        load_monthly=_monthly_history,
        monthly_sample=("2008-01-01", "2018-02-28"),
        extra_panels=OnDemand({"members": partial(_daily, "M", MEMBERS, 2020, 20)}),
        crises=CRISES,
        truth=Truth(
            betas=_betas("S", STOCKS),
            premia=pd.Series({"Market": MARKET_PREMIUM, **dict.fromkeys(UNPRICED, 0.0)}),
        ),
    )
    return replace(study, large_survivors=replace(study, load_monthly=_large_survivors))


def _daily(*design: Any) -> DailyPanel:
    prices, market, _ = daily_prices(*design)
    return daily_panel(prices, market)


def _stream(name: str) -> np.random.Generator:
    """Draws of its own for each part, so that the order of loading changes nothing."""
    return np.random.default_rng([SEED, *name.encode()])


def _betas(prefix: str, count: int) -> pd.Series:
    names = [f"{prefix}{number:0{len(str(count))}}" for number in range(1, count + 1)]
    return pd.Series(_stream(f"{prefix} betas").uniform(0.5, 1.5, count).round(2), index=names)


def _fat_tailed(rng: np.random.Generator, freedom: int, shape: int | tuple[int, int]) -> Floats:
    return rng.standard_t(freedom, shape) * np.sqrt(1 - 2 / freedom)


def _volatility(
    rng: np.random.Generator, dates: pd.DatetimeIndex, memory: float, shock: float
) -> Floats:
    """A multiplier whose logarithm is autoregressive, and which doubles in a crisis."""
    logs = shock * rng.standard_normal(len(dates))
    for now in range(1, len(dates)):
        logs[now] += memory * logs[now - 1]
    in_crisis = np.any([(dates >= start) & (dates <= end) for start, end in CRISES.values()], 0)
    return np.exp(logs) * np.where(in_crisis, CRISIS_VOLATILITY, 1.0)


def daily_prices(
    prefix: str = "S", stocks: int = STOCKS, end: int = 2015, unbalanced: int = 8
) -> tuple[pd.DataFrame, pd.Series, pd.DataFrame]:
    """Prices as a vendor might deliver them, the market's level, and what was planted in them.

    They run from 2006 to the year ``end``; the last ``unbalanced`` stocks list or delist.
    """
    rng = _stream("daily market")
    days = pd.bdate_range("2005-12-30", "2020-12-31")
    volatility = _volatility(rng, days, memory=0.98, shock=0.04)
    market = 0.0002 + 0.009 * volatility * _fat_tailed(rng, 8, len(days))
    days = days[days.year <= end]
    market, volatility = market[: len(days)], volatility[: len(days)]

    rng, betas = _stream(f"{prefix} stocks"), _betas(prefix, stocks)
    noise = rng.uniform(0.008, 0.016, stocks) * _fat_tailed(rng, 5, (len(days), stocks))
    returns = market[:, None] * betas.to_numpy() + np.sqrt(volatility)[:, None] * noise
    # Rounding also removes the last-digit differences between processors' exponentials.
    prices = (rng.uniform(100, 900, stocks) * np.exp(returns.cumsum(axis=0))).round(3)
    planted = _plant_faults(rng, prices, days, betas.index)
    _list_and_delist(rng, prices[:, stocks - unbalanced :])
    level = pd.Series((300 * np.exp(market.cumsum())).round(4), days, name="Market")
    return pd.DataFrame(prices, days, betas.index), level, planted


def _plant_faults(
    rng: np.random.Generator, prices: Floats, days: pd.DatetimeIndex, names: pd.Index
) -> pd.DataFrame:
    """Spoil the first stocks once each, crash two for real, and fill one exchange's holidays."""
    aftershocks = np.cumprod([0.45, 0.85, 1.2, 0.88, 1.1, 0.92])
    faults = [
        ("bad tick", 1, 100.0),
        ("bad tick", 1, 0.5),
        ("bad tick", 3, 1.8),
        ("split", len(days), 1 / 2),
        ("split", len(days), 1 / 5),
        ("non-positive", 1, 0.0),
        ("missing", 4, np.nan),
        ("stale run", 12, 1.0),
        ("crash", len(days), 1.0),
        ("crash", len(days), 1.0),
    ]
    # Spring is kept free for the holidays.
    rows = rng.choice(np.flatnonzero(days.month.isin([2, 3, 9, 10, 11])), len(faults))
    for stock, (row, (kind, length, factor)) in enumerate(zip(rows, faults, strict=True)):
        spoilt = prices[row : row + length, stock]
        spoilt *= factor
        if kind == "stale run":
            spoilt[:] = prices[row - 1, stock]
        elif kind == "crash":
            spoilt *= aftershocks[np.minimum(np.arange(len(spoilt)), len(aftershocks) - 1)]
    holidays = np.flatnonzero((days.day_of_week == 0) & (days.month == 5) & (days.day <= 7))
    closed = slice(len(faults), 2 * len(faults))
    prices[holidays, closed] = prices[holidays - 1, closed]
    planted = [(days[row], names[at], faults[at][0]) for at, row in enumerate(rows)]
    planted += [(day, name, "filled holiday") for day in days[holidays] for name in names[closed]]
    table = pd.DataFrame(planted, columns=["date", "asset", "kind"])
    return table[table["kind"] != "missing"].reset_index(drop=True)


def _list_and_delist(rng: np.random.Generator, prices: Floats) -> None:
    rows = len(prices)
    absences = rng.integers(rows // 10, rows // 2, prices.shape[1:])
    for column, absent in enumerate(absences):
        prices[slice(absent) if column % 2 else slice(-absent, None), column] = np.nan


def _monthly_history() -> MonthlyPanel:
    """Simple returns that obey the CAPM: the five other factors move them but earn nothing."""
    rng, betas = _stream("monthly"), _betas("F", FIRMS)
    months = pd.date_range("2002-01-31", "2021-12-31", freq="ME")
    shape = len(months), FIRMS
    volatility = _volatility(rng, months, memory=0.8, shock=0.1)
    risk_free = np.linspace(0.003, 0.0, len(months))
    market = MARKET_PREMIUM + 0.035 * volatility * _fat_tailed(rng, 8, len(months))
    unpriced = 0.018 * rng.standard_normal((len(months), len(UNPRICED)))
    noise = rng.uniform(0.035, 0.08, FIRMS) * _fat_tailed(rng, 6, shape)
    excess = market[:, None] * betas.to_numpy() + np.sqrt(volatility)[:, None] * noise
    for factor in unpriced.T:
        excess += factor[:, None] * rng.normal(0, 0.4, FIRMS)
    growth = np.cumprod(np.maximum(1 + risk_free[:, None] + excess, 0.1), axis=0)
    _list_and_delist(rng, growth[:, -FIRMS // 8 :])
    caps = rng.lognormal(8, 1, FIRMS) * growth
    books = caps * rng.lognormal(-0.6, 0.5, FIRMS) * rng.lognormal(0, 0.1, shape)
    books[:, ::60] *= -1
    controls = pd.DataFrame(unpriced, months, UNPRICED)
    controls.insert(0, "Mkt-RF", market + 0.02 * rng.standard_normal(len(months)))

    def by_firm(values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values.round(4), months, betas.index)

    study = make_study(
        by_firm(rng.uniform(20, 200, FIRMS) * growth),
        pd.Series((300 * np.cumprod(1 + risk_free + market)).round(4), months, name="Market"),
        risk_free=pd.Series(risk_free, months),
        risk_free_unit="decimal per month",
        market_caps=by_firm(caps),
        book_values=by_firm(books),
        controls=controls,
    )
    return _with_firms(study.monthly_history)


def _with_firms(panel: MonthlyPanel) -> MonthlyPanel:
    """Screen the prices as the European ones are. The large firms are the larger survivors."""
    assert panel.market_caps is not None
    screened, months = screen(panel.prices), panel.prices.index
    size = panel.market_caps.iloc[0].where(screened.levels.notna().all())
    firms = {
        "country": np.resize(COUNTRIES, FIRMS),
        "currency": "EUR",
        "large": size > size.median(),
        "died": screened.died,
        "file_ends": months[-1],
    }
    return replace(
        panel,
        prices=screened.levels,
        price_index=panel.market * (1 - DIVIDEND_YIELD) ** np.arange(len(months)),
        firms=pd.DataFrame(firms),
        screens=count_hits(screened, {"On file": FIRMS}).to_frame("Simulated"),
    )


def _large_survivors() -> MonthlyPanel:
    panel = _monthly_history()
    assert panel.firms is not None
    prices = panel.prices.loc[:, panel.firms["large"]].reindex_like(panel.prices)
    return replace(panel, prices=prices, screens=None).between(None, None)
