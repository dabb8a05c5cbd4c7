"""What a backtest returns: its statistics, tests and plot."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from lqlib.inputs import listed, whole_number
from lqlib.portfolios.performance import average_gaps, measure
from lqlib.portfolios.targets import Targets


@dataclass(frozen=True, eq=False, repr=False)
class Backtest:
    """The result of :func:`~lqlib.backtest`. Its strategies are its methods and "equal".

    Where no strategy is named, the last method is meant, and it is compared with the first. By
    default that is "lq" against "ls". A method that is alone is compared with "equal".

    Attributes
    ----------
    returns : dict of DataFrame
        By strategy: out-of-sample simple returns before costs, dates by portfolios.
    market : Series
        The market's simple returns on the same dates.
    betas : dict of DataFrame
        By method: rebalances by stocks. A rebalance bears the date of its window's last row.
    turnover : DataFrame
        Portfolios by strategies: the summed absolute change of target weights, averaged over
        the rebalances after the first.
    traded : DataFrame
        Portfolios by strategies: purchases plus sales in a year, as a multiple of wealth. Unlike
        ``turnover`` it counts the trades that undo the drift of the weights.
    infeasible : DataFrame
        Portfolios by strategies: the number of rebalances at which beta one was out of reach.
    window : int
        Rows in an estimation window.
    periods_per_year : float
        The rows in a year, by which every statistic is annualised.
    """

    returns: dict[str, pd.DataFrame]
    market: pd.Series
    betas: dict[str, pd.DataFrame]
    turnover: pd.DataFrame
    traded: pd.DataFrame
    infeasible: pd.DataFrame
    window: int
    periods_per_year: float
    _targets: Targets
    _in_logs: Callable[[], Backtest]

    def weights(self, strategy: str | None = None, portfolio: int = 0) -> pd.DataFrame:
        """One portfolio's target weights, rebalances by stocks; zero for a stock not chosen."""
        strategy = self._named(strategy)
        if whole_number(portfolio, "portfolio", 0) >= len(self.turnover):
            raise ValueError(f"portfolio must be below {len(self.turnover)}, not {portfolio}.")
        members, weights, _ = self._targets.solve(slice(portfolio, portfolio + 1))
        held, labels = members[:, 0], next(iter(self.betas.values()))
        table = np.zeros(labels.shape)
        rows, slots = np.nonzero(held >= 0)
        own = weights[:, list(self.returns).index(strategy), 0]
        table[rows, held[rows, slots]] = own[rows, slots]
        return pd.DataFrame(table, index=labels.index, columns=labels.columns)

    @cached_property
    def _measured(self) -> dict[str, tuple[pd.DataFrame, pd.DataFrame]]:
        return {
            name: measure(returns, self.market, self.periods_per_year)
            for name, returns in self.returns.items()
        }

    def statistics(self, strategy: str | None = None, cost: float = 0.001) -> pd.DataFrame:
        """Each portfolio's performance, in decimals a year.

        Parameters
        ----------
        strategy : str, optional
        cost : float
            The share of each purchase or sale that is lost; ten basis points by default.

        Returns
        -------
        DataFrame
            By portfolio: mean, volatility, semideviation (below zero), sharpe (mean over
            volatility, with no risk-free rate), correlation with and realised beta on the market,
            turnover, traded, net_mean (less cost times traded), net_sharpe, and infeasible (the
            share of rebalances).
        """
        strategy = self._named(strategy)
        if not isinstance(cost, Real) or not 0 <= cost < 1:
            raise ValueError(f"cost must be a share from 0 to below 1, not {cost!r}.")
        gross = self._measured[strategy][0]
        net_mean = gross["mean"] - cost * self.traded[strategy]
        return gross.assign(
            turnover=self.turnover[strategy],
            traded=self.traded[strategy],
            net_mean=net_mean,
            net_sharpe=net_mean / gross["volatility"],
            infeasible=self.infeasible[strategy] / len(next(iter(self.betas.values()))),
        )

    def summary(self, cost: float = 0.001) -> pd.DataFrame:
        """The averages over portfolios of :meth:`statistics`, statistics by strategies."""
        return pd.DataFrame({name: self.statistics(name, cost).mean() for name in self.returns})

    def compare(self, first: str | None = None, second: str | None = None) -> pd.DataFrame:
        r"""Test whether one strategy differs from another on average over the portfolios.

        Portfolios share dates and stocks, so the error comes from dates, not from portfolios.
        For the Sharpe ratio, with :math:`z` a standardised return, the influence of a date is
        :math:`\psi = z - SR\,(z^2 - 1)/2`. The gap in :math:`\psi` is averaged over portfolios,
        and its Newey-West standard error is that of the average gap in Sharpe ratios. Gaps in
        risk persist for about a window, so they get the equal-weighted cosine standard error of
        Lazarus et al. (2018), with one degree of freedom for every three windows.

        Returns
        -------
        DataFrame
            For mean, volatility, semideviation, sharpe, correlation and beta: gap (first less
            second), se, t, its degrees of freedom, the two-sided pvalue, and the lower and upper
            ends of a 95% interval.
        """
        one, other = (self._measured[name] for name in self._pair(first, second))
        return average_gaps(one[0] - other[0], one[1] - other[1], self.window)

    def influence(self, strategy: str | None = None) -> pd.DataFrame:
        """Each date's influence on the averages that :meth:`compare` tests, dates by statistics."""
        return self._measured[self._named(strategy)][1]

    def lead(self, first: str | None = None, second: str | None = None) -> pd.DataFrame:
        """How far one strategy's wealth is above another's, as a share of it, before costs.

        Returns
        -------
        DataFrame
            By date: the low (5%), median and high (95%) quantiles over the portfolios.
        """
        one, other = (1 + self.returns[name] for name in self._pair(first, second))
        ahead = np.quantile((one / other).cumprod() - 1, [0.05, 0.5, 0.95], axis=1)
        return pd.DataFrame(ahead.T, self.market.index, ["low", "median", "high"])

    def plot(self, ax: Any = None, *, first: str | None = None, second: str | None = None) -> Any:
        """Draw :meth:`lead` on matplotlib axes, or on new ones, and return them."""
        from lqlib.report.plots_portfolios import draw_lead

        return draw_lead(self.lead(first, second), *self._pair(first, second), ax)

    def in_logs(self) -> Backtest:
        """The same targets as fixed weights on log returns, which is paper A's Eq. 8.

        Nobody earns such a sum: it serves to compare with the paper's tables.
        """
        return self._in_logs()

    def _named(self, strategy: str | None) -> str:
        if strategy is None:
            return list(self.betas)[-1]
        if strategy not in self.returns:
            raise ValueError(f"strategy must be one of {listed(self.returns)}, not {strategy!r}.")
        return strategy

    def _pair(self, first: str | None, second: str | None) -> tuple[str, str]:
        first = self._named(first)
        other = next(name for name in self.returns if name != first)
        return first, other if second is None else self._named(second)

    def __repr__(self) -> str:
        return (
            f"<Backtest: {len(self.turnover)} portfolios, {len(self.market)} rows out of sample, "
            f"annualised at {self.periods_per_year:g} rows a year>"
        )
