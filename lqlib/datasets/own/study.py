"""Check a user's samples and make a study of them; the panels are cleaned when first used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from types import MappingProxyType
from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.assembly import Cleaning, daily_panel
from lqlib.datasets.own.levels import in_levels, with_own_market
from lqlib.datasets.own.months import Months, match_months
from lqlib.datasets.own.options import crisis, typed
from lqlib.datasets.own.samples import Sample, Table, log_moves, period_of
from lqlib.datasets.study import DailyPanel, OnDemand, Study
from lqlib.dates import SLACK, frequency, is_dense
from lqlib.inputs import NotEnoughData, listed
from lqlib.known import known_at
from lqlib.reading.grid import label
from lqlib.spans import lacking_dates
from lqlib.unit_checks import check_pair


def own_study(
    name: str,
    samples: Sequence[Sample],
    *,
    leave_out: Sequence[str] = (),
    description: str = "",
    crises: Mapping[str, Any] = MappingProxyType({}),
    repair: bool = True,
    strict: bool = False,
    check_units: bool = True,
) -> Study:
    """With no sample keyed "monthly", month-end prices come from "daily", if it has enough."""
    for key, switch in {"repair": repair, "strict": strict, "check_units": check_units}.items():
        typed(switch, bool, key, "true or false")
    typed(description, str, "description", "text")
    typed(crises, Mapping, "crises", "a table of names, each with two dates")
    cleaning = Cleaning(repair, strict)
    by_key = _with_levels(samples, leave_out, cleaning, check_units)
    daily, monthly = by_key.get("daily"), by_key.pop("monthly", None)
    for given in by_key.values():
        _check_daily(given, check_units)
    loaders = {
        key: partial(_panel, given, given.market.values, cleaning) for key, given in by_key.items()
    }
    sample = monthly or (replace(daily, key="monthly") if daily else None)
    try:
        months = match_months(sample) if sample else None
    except NotEnoughData:
        if monthly:
            raise
        months = None
    if months and monthly and check_units:
        months.check_units()
    return Study(
        name=name,
        kind="user",
        description=_description(label(description), daily, months),
        load_daily=loaders.pop("daily", None),
        load_weekly=_weekly(months.sample, cleaning) if months and not daily else None,
        load_monthly=months.loader(cleaning) if months else None,
        monthly_sample=(sample.start, sample.end) if sample else (None, None),
        extra_panels=OnDemand({key.removeprefix("panels."): load for key, load in loaders.items()}),
        crises={key: crisis(dates, f"crises.{key}") for key, dates in crises.items()},
        names={code: name for given in samples for code, name in given.prices.names.items()},
    )


def _with_levels(
    samples: Sequence[Sample], leave_out: Sequence[str], cleaning: Cleaning, check_units: bool
) -> dict[str, Sample]:
    """Each sample with prices and a market's level. Samples that share a market go on doing so."""
    caps = {given.prices: given.market_caps for given in samples if given.market_caps}
    own_markets: dict[Table, Table] = {}
    found = {}
    for given in samples:
        prices = in_levels(given.prices, given.market, check_units)
        market = own_markets.get(given.market) or in_levels(given.market, given.prices, check_units)
        sample = replace(given, prices=prices, market=market).without(leave_out)
        if market.values.empty:
            sample = with_own_market(sample, caps.get(given.prices), cleaning)
            own_markets[given.market] = sample.market
        found[given.key] = sample
    return found


def _weekly(sample: Sample, cleaning: Cleaning) -> Callable[[], DailyPanel] | None:
    """The loader of weekly prices, with the market on their days if it has levels for them."""
    dates, market = sample.prices.values.index, sample.market.values
    if frequency(market.index) == "daily":
        market = known_at(market, dates, SLACK).dropna()
    if frequency(dates) != "weekly" or not is_dense(dates.intersection(market.index)):
        return None
    return partial(_panel, sample, market, cleaning)


def _check_daily(sample: Sample, check_units: bool) -> None:
    stocks, market = sample.prices.values, sample.market.values
    for table in sample.prices, sample.market:
        if (found := frequency(table.values.index)) != "daily":
            hint = " Weekly and monthly prices belong in [monthly]." * (table is sample.prices)
            raise ValueError(f"{table.key} must be daily, but its dates are {found}.{hint}")
    shared = stocks.index.intersection(market.index)
    sample.refuse_short(shared)
    if check_units:
        names = sample.prices.key, sample.market.key
        check_pair(log_moves(stocks.loc[shared]), log_moves(market.loc[shared]), names)


def _panel(sample: Sample, level: pd.DataFrame, cleaning: Cleaning) -> DailyPanel:
    panel = daily_panel(sample.prices.values, level.iloc[:, 0], cleaning)
    # Where the market's return is missing, its next one covers less time than the stocks'.
    short = np.isin(range(len(panel.market)), panel.market.index.searchsorted(sample.market_gaps()))
    return replace(panel, market=panel.market.mask(short)).between(sample.start, sample.end)


def _description(opening: str, daily: Sample | None, months: Months | None) -> str:
    sentences = [opening.rstrip(".") + "."] if opening else []
    if daily:
        stocks = daily.prices.values.loc[daily.start : daily.end].dropna(axis=1, how="all")
        sentences.append(
            f"Daily prices of {stocks.shape[1]:,} stocks, {period_of(stocks.index)}, with "
            f"{daily.market.values.columns[0]} as the market."
        )
        sentences.append(lacking_dates(stocks.index.intersection(daily.market.values.index)))
    if months:
        sample = months.sample
        if daily and sample.prices.key == daily.prices.key:
            origin = "Month-end prices are taken from the daily ones"
        else:
            prices = months.closes(sample.prices.values).loc[sample.start : sample.end]
            origin = (
                f"Monthly prices of {prices.notna().any().sum():,} firms, {prices.index[0]:%Y-%m} "
                f"to {prices.index[-1]:%Y-%m}, with {sample.market.values.columns[0]} as the market"
            )
            if is_dense(dates := sample.prices.values.index):
                origin += f", from the {frequency(dates)} prices on file"
        rate = sample.risk_free
        if isinstance(rate, Table):
            safe = f"comes from {rate.origin}"
        else:
            safe = f"is fixed at {rate.rate:g} ({rate.unit})" if rate else "is assumed to be zero"
        sentences.append(f"{origin}; the risk-free rate {safe}.")
        sentences.append(sample.assumption)
        if len(unknown := months.without_market()):
            named = listed(unknown.strftime("%Y-%m"), 3)
            sentences.append(f"The market has no close in {named}, for a gap in its returns.")
        if not daily:
            seen = months.closes(sample.market.values).dropna().loc[sample.start : sample.end]
            sentences.append(lacking_dates(seen.index))
    return " ".join(filter(None, sentences))
