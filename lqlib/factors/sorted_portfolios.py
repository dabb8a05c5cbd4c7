"""The result of a sort: its portfolios, any set of its groups, and the standard table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, Literal, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.factors.groups import Cells
from lqlib.factors.holdings import FIRMS, mean_returns
from lqlib.factors.model import factor_model
from lqlib.inputs import Floats
from lqlib.standard_errors import mean_test

Choice: TypeAlias = Mapping[str, int | Literal["low", "high"] | Sequence[int]]
SPREAD = "high - low"


def cells_in(groups: Choice, counts: Mapping[str, int]) -> NDArray[np.bool_]:
    """Which cells lie in these groups, given each characteristic's number of groups."""
    if not isinstance(groups, Mapping):
        raise ValueError("groups must map characteristics to groups, such as {'CV': 'low'}.")
    numbers = dict(zip(counts, np.indices(tuple(counts.values())) + 1, strict=True))
    chosen = np.ones(tuple(counts.values()), dtype=bool)
    for name, group in groups.items():
        if name not in counts:
            raise ValueError(f"The sorts are on {list(counts)}, not on {name!r}.")
        ends = {"low": 1, "high": counts[name]}
        wanted = [ends.get(each, each) for each in np.array(group, dtype=object).ravel()]
        if not wanted or not set(wanted) <= set(range(1, counts[name] + 1)):
            raise ValueError(
                f"The groups of {name!r} are 1 to {counts[name]}, 'low' and 'high', not {group!r}."
            )
        chosen &= np.isin(numbers[name], wanted)
    return chosen.ravel()


@dataclass(frozen=True, eq=False, repr=False)
class Sorts:
    """What ``sort_portfolios`` returns. Every table has one row for each month held.

    Attributes
    ----------
    stock_returns, stock_weights : DataFrame
        Each stock's return, and its weight before scaling; the weight is 0 if it is not held.
    returns : {"simple", "log"}
        The kind of every return.
    """

    stock_returns: pd.DataFrame
    stock_weights: pd.DataFrame
    returns: str
    _counts: dict[str, int]
    _risk_free: Floats
    _market: Floats | None
    _sums: Floats
    _sorted: Cells
    _in_force: NDArray[np.intp]
    # This differs from the sort in force where a stock has left, or is halted and cannot leave.
    _held: Cells

    @cached_property
    def portfolios(self) -> pd.DataFrame:
        """Returns, with NaN where a portfolio is empty.

        "1-2-3" is group 1 of the first characteristic, 2 of the second and 3 of the third,
        counting from low.
        """
        return pd.DataFrame(mean_returns(self._sums), *self.firms.axes)

    @cached_property
    def excess_returns(self) -> pd.DataFrame:
        """The returns of ``portfolios``, less the risk-free rate."""
        return self.portfolios.sub(self._risk_free, axis=0)

    @cached_property
    def factors(self) -> pd.DataFrame:
        """Any market's excess return, and each characteristic's top group less its bottom group."""
        factors = {} if self._market is None else {"Market": self._market}
        for name in self._counts:
            high, low = self._total({name: "high"}), self._total({name: "low"})
            factors[name] = mean_returns(high) - mean_returns(low)
        return pd.DataFrame(factors, self.stock_returns.index)

    @cached_property
    def firms(self) -> pd.DataFrame:
        """The number of stocks behind each return of ``portfolios``."""
        cells = product(*(range(1, count + 1) for count in self._counts.values()))
        labels = ["-".join(map(str, cell)) for cell in cells]
        return pd.DataFrame(self._sums[:, :, FIRMS], self.stock_returns.index, labels, np.int64)

    @cached_property
    def groups(self) -> dict[str, pd.DataFrame]:
        """By characteristic, each stock's group in each month; 0 if it was not sorted."""
        numbers = np.indices(tuple(self._counts.values())) + 1
        cells = self._sorted[self._in_force]
        return {
            name: pd.DataFrame(np.append(group, 0)[cells], *self.stock_returns.axes)
            for name, group in zip(self._counts, numbers, strict=True)
        }

    @property
    def empty(self) -> pd.Series:
        """The number of empty months of each portfolio that has any."""
        months = (self.firms == 0).sum().rename("empty_months")
        return months[months > 0]

    def portfolio(self, groups: Choice) -> pd.Series:
        """The return of all stocks in these groups, such as ``{"CV": "low", "Skew": [1, 2]}``.

        A characteristic that is not named may have any value, so ``{}`` is every sorted stock.
        """
        return pd.Series(mean_returns(self._total(groups)), self.stock_returns.index)

    def weights(self, groups: Choice) -> pd.DataFrame:
        """Weights, months by stocks, of the ``portfolio`` of these groups."""
        weights = self.stock_weights.where(cells_in(groups, self._counts)[self._held], 0.0)
        return weights.div(weights.sum(axis=1), axis=0)

    def summary(self) -> pd.DataFrame:
        """Mean monthly excess returns by characteristic and group, and of "high - low".

        The mean is ``estimate``, with ``se``, ``t``, a 95% interval from ``lower`` to ``upper``,
        and ``pvalue``. If a market was given, ``alpha``, ``alpha_t`` and ``beta`` come from a
        regression on it. All errors are Newey and West's. ``firms`` is the mean number held.
        """
        returns, firms = {}, {}
        for name, count in self._counts.items():
            for group in range(1, count + 1):
                returns[name, str(group)] = self.portfolio({name: group}) - self._risk_free
                firms[name, str(group)] = self._total({name: group})[:, FIRMS].mean()
            returns[name, SPREAD] = self.factors[name]
            firms[name, SPREAD] = firms[name, "1"] + firms[name, str(count)]
        series, fitted = pd.DataFrame(returns), {}
        if self._market is not None:
            market = self.factors["Market"]
            fit = factor_model(series, market, errors="newey-west", check_units=False)
            fitted = {"alpha": fit.alpha, "alpha_t": fit.tstat["alpha"], "beta": fit.beta["Market"]}
            series = series[market.notna()]
        table = series.apply(mean_test).T.assign(**fitted, firms=pd.Series(firms))
        return table.rename_axis(["characteristic", "group"])

    def plot(self, ax: Any = None) -> Any:
        """Draw the means of ``summary`` with their intervals, and return the axes."""
        from lqlib.report.plots_factors import draw_groups

        return draw_groups(self.summary(), self.returns, ax)

    def __repr__(self) -> str:
        months, portfolios = self.portfolios.shape
        return (
            f"<Sorts on {', '.join(map(str, self._counts))}: {portfolios} portfolios, "
            f"{months} months, {self.empty.sum()} empty portfolio-months>"
        )

    def _total(self, groups: Choice) -> Floats:
        return self._sums[:, cells_in(groups, self._counts)].sum(axis=1)
