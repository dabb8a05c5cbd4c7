"""Make a study of pandas objects, by the same steps as a study file."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import pandas as pd

from lqlib.datasets.own.options import period
from lqlib.datasets.own.samples import UNITS, FixedRate, Sample, Table
from lqlib.datasets.own.stamps import opened_period
from lqlib.datasets.own.study import own_study
from lqlib.datasets.study import Date, Study
from lqlib.dates import as_dates, chronological, frequency, refuse_eve_stamps
from lqlib.inputs import as_dated_frame, one_of
from lqlib.reading.frames import price_columns


def make_study(
    prices: pd.DataFrame,
    market: pd.Series | str | None,
    *,
    returns: Literal["percent", "decimal"] | None = None,
    market_returns: Literal["percent", "decimal"] | None = None,
    start: Date = None,
    end: Date = None,
    risk_free: pd.Series | float | None = None,
    risk_free_unit: str | None = None,
    market_caps: pd.DataFrame | None = None,
    book_values: pd.DataFrame | None = None,
    controls: pd.DataFrame | None = None,
    controls_unit: Literal["decimal", "percent"] = "decimal",
    stamps: Literal["day", "week", "month"] | None = None,
    crises: Mapping[str, tuple[Date, Date]] | None = None,
    description: str = "",
    repair: bool = True,
    strict: bool = False,
    check_units: bool = True,
) -> Study:
    """Return a study of your own prices or returns, checked and cleaned as a study file's are.

    Parameters
    ----------
    prices : DataFrame
        Price levels, dates by stocks. Daily or weekly prices give a panel of their own and a
        monthly one. Of a yfinance download, the adjusted closes are taken.
    market : Series, str or None
        The market's level, or the column of ``prices`` that holds it. With None it is the firms'
        average, weighted by the ``market_caps`` known before each return, or else equally.
    returns, market_returns : {"percent", "decimal"}, optional
        Say that ``prices``, or ``market``, holds simple returns in this unit. A market that is a
        column follows ``returns``. NaN is a gap and no zero, and −100% is a total loss.
    start, end : str or date, optional
        The sample's first and last day, month or year.
    risk_free : Series or float, optional
        The safe rate, zero by default.
    risk_free_unit : str
        Needed with ``risk_free``: "percent per year", "decimal per year", "percent per month" or
        "decimal per month".
    market_caps, book_values : DataFrame, optional
        Dates by stocks, in one currency and unit.
    controls : DataFrame, optional
        Monthly returns of other factors. A column "RF" is left out.
    controls_unit : {"decimal", "percent"}
        The unit of ``controls``.
    stamps : {"day", "week", "month"}, optional
        For rows stamped at the start of a week or month: whether their values are those of that
        day, as in Datastream, or of the end of the week or month, as in Yahoo.
    crises : mapping of str to (start, end), optional
        Periods to shade and to test.
    description : str
        Opens the study's description.
    repair, strict, check_units : bool
        As in ``clean_prices``.
    """
    stocks = _table("prices", prices, stamps, returns or "")
    if isinstance(market, pd.Series) and market.name is None:
        market = market.rename("market")
    if market is None:
        index = Table("market")
    elif isinstance(market, str):
        index = stocks.only([market], key="market", unit=market_returns or stocks.unit)
        stocks = replace(stocks, values=stocks.values.drop(columns=market))
    else:
        index = _table("market", market, stamps, market_returns or "")
    further: dict[str, Any] = {
        key: _table(key, data, stamps)
        for key, data in {"market_caps": market_caps, "book_values": book_values}.items()
        if data is not None
    }
    if controls is not None:
        unit = one_of(controls_unit, "controls_unit", UNITS["controls"])
        further["controls"] = _table("controls", controls, stamps, unit).factors()
    if risk_free is not None:
        unit = one_of(risk_free_unit, "risk_free_unit", UNITS["risk_free"])
        further["risk_free"] = (
            FixedRate(risk_free, unit)
            if pd.api.types.is_scalar(risk_free)
            else _table("risk_free", risk_free, stamps, unit)
        )
    sample = Sample("daily", stocks, index, *period(start, end, ""))
    samples = [sample] if frequency(stocks.values.index) == "daily" else []
    if further or not samples:
        samples.append(replace(sample, key="monthly", **further))
    switches: dict[str, Any] = {"repair": repair, "strict": strict, "check_units": check_units}
    return own_study("own", samples, description=description, crises=crises or {}, **switches)


def _table(key: str, data: Any, stamps: str | None, unit: str = "") -> Table:
    if key in ("prices", "market") and not unit and isinstance(data, pd.DataFrame):
        data = price_columns(data, key)
    values = as_dated_frame(data, key)
    if (dates := as_dates(values.index)) is None:
        raise ValueError(f"{key} needs dates as its index.")
    dates = dates.tz_localize(None)
    refuse_eve_stamps(dates, key, "D")
    values = chronological(values.set_axis(dates.normalize().as_unit("us").rename("date")), key)
    table = Table(key, values, "the series given", stamps, unit)
    opened = opened_period(table.values.index)
    return table if opened and stamps in ("day", opened) else replace(table, stamps=None)
