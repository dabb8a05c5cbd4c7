"""Price levels made from returns, and a market made from the firms."""

from dataclasses import replace

import numpy as np
import pandas as pd

from lqlib.datasets.assembly import Cleaning, with_halts
from lqlib.datasets.own.months import OLDEST_CAP
from lqlib.datasets.own.samples import Sample, Table
from lqlib.datasets.own.stamps import restamped
from lqlib.dates import SLACK, closing_dates, frequency, is_dense, steps
from lqlib.errors import Option, OptionError
from lqlib.inputs import one_of
from lqlib.known import known_at
from lqlib.money import holders_returns
from lqlib.reading.number_spellings import NUMERIC_MARKS
from lqlib.reading.options import RETURN_UNITS
from lqlib.unit_checks import LOWEST_PRICE_ALONE, check_prices, refuse

BASE = 100.0
# A typical daily move. Those of shares are larger, and a hundredth of them is smaller.
SMALLEST_MOVE = 0.0004


def in_levels(table: Table, other: Table, check_units: bool) -> Table:
    """Prices as they are, or returns compounded. ``other`` is the table that they pair with."""
    if table.values.empty:
        return table
    name = "market_returns" if table.key.endswith("market") else "returns"
    percent, decimal = Option(name, "percent"), Option(name, "decimal")
    values = table.values.mask(table.values.isin(NUMERIC_MARKS)) if table.unit else table.values
    falls = (values < 0).sum().sum() / values.count().sum()
    if not table.unit:
        if check_units and falls > 0.25:
            cause = f"{table.key} has too many negative values to be prices. For returns, set "
            refuse(cause, percent, " or ", decimal, ".")
        if check_units:
            check_prices(values, table.key)
        return table
    returns = values / (100 if one_of(table.unit, name, RETURN_UNITS) == "percent" else 1)
    if (worst := returns.min()).min() < -1:
        stock = worst.idxmin()
        raise OptionError(
            f"{table.key}: {stock!r} loses {-worst[stock]:,.0%} on "
            f"{returns[stock].idxmin():%Y-%m-%d}, and no simple return is below −100%. ",
            *(("For percent, set ", percent, ".") if table.unit == "decimal" else ("Correct it.",)),
        )
    if check_units and len(returns) > 12:
        move = returns[returns != 0].abs().median().median()
        if not falls and values.median().median() > LOWEST_PRICE_ALONE:
            refuse(f"{table.key} is never negative, as prices are. Leave out ", Option(name), ".")
        if table.unit == "percent" and move < SMALLEST_MOVE * np.median(steps(values.index)) ** 0.5:
            cause = f"{table.key} typically moves by {move:.3%}, too little for percent. Set "
            refuse(cause, decimal, ", as for cells that a spreadsheet only shows as percent.")
    start = _start(returns.index, pd.DatetimeIndex(other.values.index))
    return replace(table, values=compounded(returns.reindex(returns.index.insert(0, start))))


def compounded(returns: pd.DataFrame) -> pd.DataFrame:
    """Levels from the row before each first return. A row without a return has no level."""
    firsts = returns.notna() & returns.ffill().shift().isna()
    return BASE * (1 + returns.mask(firsts.shift(-1, fill_value=False), 0.0)).cumprod()


def _start(dates: pd.DatetimeIndex, others: pd.DatetimeIndex) -> pd.Timestamp:
    """Where the first return's span begins: a step back, on the other table's days if it can."""
    first = dates[0]
    if frequency(dates) == "monthly":
        close = closing_dates(dates)[0]
        return close - (pd.offsets.MonthEnd() if close.is_month_end else pd.DateOffset(months=1))
    if frequency(dates) == "weekly":
        return first - pd.Timedelta(days=round(np.median(steps(dates))))
    earlier = others[(others < first) & (others >= first - 2 * SLACK)]
    if len(earlier) and frequency(others) == "daily":
        return earlier[-1]
    return first - pd.offsets.CustomBusinessDay(holidays=[f"{first.year}-01-01"])


def with_own_market(given: Sample, caps: Table | None, cleaning: Cleaning) -> Sample:
    """The market as a holder of all the firms, with weights that are known before each return.

    Weights drift with prices from one market value to the next, or from equal ones at month-ends.
    """
    stand_in = replace(given.prices, key="firms")
    sample = restamped(replace(given, market=stand_in, market_caps=caps))
    stocks = sample.prices.values
    dates = stocks.index
    if sample.market_caps:
        values = sample.market_caps.values.reindex(columns=stocks.columns)
    else:
        renewed = ~dates.to_period("M").duplicated(keep="last") | (dates == dates[0])
        values = pd.DataFrame(1.0, dates[renewed], stocks.columns)
    values = values.where(values > 0)
    known = known_at(values, dates, OLDEST_CAP)
    cleaned = cleaning.of_stocks(stocks, None, None if is_dense(dates) else known)
    prices = with_halts(cleaned).prices
    held = prices.where(prices > 0).ffill()
    shares = known_at(values / known_at(held, values.index), dates, OLDEST_CAP)
    returns = holders_returns(prices).where(prices.notna())
    weights = (shares * held).fillna(known).shift().where(returns.notna())
    mean = (weights * returns).sum(axis=1, min_count=1) / weights.sum(axis=1)
    if mean.isna().all():
        raise ValueError(
            "The firms make no market: none has a weight under its name before a return."
        )
    name = f"the firms' {'value-' if caps else 'equally '}weighted average"
    level = compounded(mean.to_frame(name))
    market = replace(given.market, values=level, stamps=sample.prices.stamps, unit="decimal")
    return replace(sample, market=market)
