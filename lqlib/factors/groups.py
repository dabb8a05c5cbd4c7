"""When stocks are sorted, and the portfolio into which each one falls."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.factors.months import Characteristic
from lqlib.gaps import as_slice
from lqlib.inputs import Floats
from lqlib.threads import spread

# A cell is the number of a portfolio, from zero; -1 is none.
Cells: TypeAlias = NDArray[np.int16]
Cuts: TypeAlias = int | Sequence[float]
PAPER_BREAKPOINTS: dict[str, Cuts] = {"CV": 2, "Kurt": 2, "Skew": (0.3, 0.7)}
MOST_PORTFOLIOS = 10_000


def quantiles(breakpoints: Cuts | Mapping[str, Cuts] | None, names: list[str]) -> dict[str, Floats]:
    """By characteristic, the quantiles at which its groups part."""
    if not isinstance(breakpoints, Mapping):
        breakpoints = {} if breakpoints is None else dict.fromkeys(names, breakpoints)
    if unknown := [name for name in breakpoints if name not in names]:
        raise ValueError(f"breakpoints names {unknown[0]!r}, but the sorts are on {names}.")
    cuts = {}
    for name in names:
        given = breakpoints.get(name, PAPER_BREAKPOINTS.get(name, (0.3, 0.7)))
        if isinstance(given, int | np.integer) and given <= MOST_PORTFOLIOS:
            shares = np.arange(1, given) / given
        else:
            shares = np.array(given, dtype=np.float64).ravel()
        if not len(shares) or not (np.diff([0, *shares, 1]) > 0).all():
            raise ValueError(
                f"breakpoints for {name!r} must be a number of groups, at least 2, or rising "
                f"quantiles between 0 and 1 such as (0.3, 0.7), not {given!r}."
            )
        cuts[name] = shares
    if (cells := prod(len(shares) + 1 for shares in cuts.values())) > MOST_PORTFOLIOS:
        raise ValueError(f"These breakpoints make {cells:,} portfolios: use fewer groups.")
    return cuts


def sort_stocks(
    known: list[Characteristic], cuts: list[Floats], closes: Floats, months: pd.Index, hold: int
) -> tuple[Cells, NDArray[np.intp]]:
    """Each stock's cell, sorts by stocks, and the sort in force at each close.

    Where none is in force it is -1, the last row of cells, in which no stock is sorted.
    """
    latest = np.array([each.latest_news(months) for each in known])
    news = np.diff(latest, prepend=0).any(axis=0) & latest.all(axis=0)
    starts = np.flatnonzero(news)
    cells = np.full((len(starts) + 1, closes.shape[1]), -1, dtype=np.int16)

    def sort(part: slice) -> None:
        values = [each.at(months[starts[part]]).copy() for each in known]
        cells[part] = _cells(values, cuts, np.ascontiguousarray(closes[as_slice(starts[part])] > 0))

    spread(sort, len(starts), closes.shape[1] * len(known))
    newest = news.cumsum() - 1
    age = months - months[np.append(starts, 0)[newest]]
    return cells, np.where((age < hold) & (cells.max(axis=1) >= 0)[newest], newest, -1)


def _cells(tables: list[Floats], cuts: list[Floats], eligible: NDArray[np.bool_]) -> Cells:
    """Sort each row of the tables, which are overwritten."""
    for values in tables:
        eligible &= ~np.isnan(values)
    top = np.bitwise_count(np.packbits(eligible, axis=1)).sum(axis=1).clip(1) - 1
    cells = np.zeros(eligible.shape, dtype=np.int16)
    for values, shares in zip(tables, cuts, strict=True):
        values[~(eligible | np.isnan(values))] = np.nan
        ordered, rows = np.sort(values), np.arange(len(values))
        cells *= len(shares) + 1
        for share in shares:
            # Comparing with the order statistic next to a quantile leaves no tie to rounding.
            position = np.round(share * top, 9)
            if share < 0.5:
                cells += values >= ordered[rows, np.ceil(position).astype(int), None]
            else:
                cells += values > ordered[rows, np.floor(position).astype(int), None]
    return cells - ~eligible
