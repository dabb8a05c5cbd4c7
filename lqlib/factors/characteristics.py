"""The statistics of a year's prices on which paper B sorts."""

import numpy as np
import pandas as pd

from lqlib.factors.months import MONTHS_IN_YEAR, month_numbers
from lqlib.inputs import Data, NotEnoughData, as_dated_frame


def price_characteristics(prices: Data) -> dict[str, pd.DataFrame]:
    r"""Coefficient of variation, excess kurtosis and skewness of each calendar year's prices.

    With :math:`m_k` the mean of :math:`(P - \bar P)^k` over the year's 12 month-ends,

    .. math:: CV = \sqrt{m_2} / \bar P, \quad Kurt = m_4 / m_2^2 - 3, \quad Skew = m_3 / m_2^{3/2}.

    "CV", "Kurt" and "Skew" are each Decembers by stocks, and NaN for a year in which a price is
    missing or never moves. ``prices`` is as in ``sort_portfolios``.
    """
    frame = as_dated_frame(prices, "prices")
    months = month_numbers(frame, "prices")
    closes_year = (months % MONTHS_IN_YEAR == MONTHS_IN_YEAR - 1) & (
        months >= months[0] + MONTHS_IN_YEAR - 1
    )
    if not closes_year.any():
        raise NotEnoughData("Too few rows: prices must cover a year from January to December.")
    rows = (months[closes_year] - months[0]).to_numpy()[:, None] - np.arange(MONTHS_IN_YEAR)
    years = frame.set_axis(months).reindex(range(months[0], months[-1] + 1)).to_numpy()[rows]
    moved = np.ptp(years, axis=1) > 1e-12 * years.max(axis=1)
    deviations = years / np.where(moved, years.mean(axis=1), np.nan)[:, None] - 1
    squares = deviations * deviations
    m2, m3, m4 = ((squares * term).mean(axis=1) for term in (1, deviations, squares))
    statistics = {"CV": np.sqrt(m2), "Kurt": m4 / m2**2 - 3, "Skew": m3 / m2**1.5}
    return {
        name: pd.DataFrame(values, index=frame.index[closes_year], columns=frame.columns)
        for name, values in statistics.items()
    }
