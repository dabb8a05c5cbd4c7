"""Fama-MacBeth regressions of stocks' returns on their characteristics."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from lqlib.factors.cholesky import has_full_rank
from lqlib.factors.cross_section import INTERCEPT, premium_names
from lqlib.factors.months import by_name, month_numbers
from lqlib.factors.regressions import on_sample
from lqlib.inputs import Data, Floats, NotEnoughData, as_dated_frame, listed, whole_number
from lqlib.spans import long_spans
from lqlib.standard_errors import default_lags, mean_test
from lqlib.unit_checks import check_stocks


@dataclass(frozen=True, eq=False, repr=False)
class FamaMacBeth:
    """What ``fama_macbeth`` returns. Its tables have a row for each date with a regression.

    Attributes
    ----------
    by_date : DataFrame
        Each date's "intercept" and slopes.
    firms, r2 : Series
        The number of stocks in each date's regression, and its R².
    lags : int
        The lags of the Newey-West errors.
    """

    by_date: pd.DataFrame
    firms: pd.Series
    r2: pd.Series
    lags: int

    def summary(self) -> pd.DataFrame:
        """Mean slopes: ``estimate``, ``se``, ``t``, ``lower``, ``upper`` (95%) and ``pvalue``."""
        return on_sample(self.by_date.apply(mean_test, lags=self.lags).T, self.by_date.index)

    def __repr__(self) -> str:
        return (
            f"<FamaMacBeth on {listed(self.by_date.columns[1:])}: {len(self.by_date)} dates, "
            f"{self.firms.mean():.0f} stocks on average; see .summary()>"
        )


def fama_macbeth(
    returns: Data,
    characteristics: Mapping[str, Data],
    *,
    lags: int | None = None,
    check_units: bool = True,
) -> FamaMacBeth:
    r"""Regress each month's returns on what was known of the stocks before it, and average.

    .. math:: R_{it} = \gamma_{0t} + \gamma_t' x_{i,t-1} + e_{it}, \qquad
        \hat\gamma = \frac{1}{T} \sum_t \hat\gamma_t

    Each month uses the stocks that have a return and every characteristic. A month with no more
    stocks than coefficients, or with collinear characteristics, is left out. The variance of
    :math:`\hat\gamma` is Newey and West's, times T / (T − 1), and t has T − 1 degrees of freedom.

    Parameters
    ----------
    returns : DataFrame or array
        Monthly, quarterly or yearly returns, dates by stocks. A study's ``monthly.returns`` count
        every move: a halted stock, whose return is zero, keeps the characteristics that it had.
    characteristics : mapping of str to DataFrame
        As in ``sort_portfolios``. Do not lag them: December's value explains January's return.
    lags : int, optional
        Newey-West lags; 0 gives Fama and MacBeth's own errors. The default is
        :math:`\lfloor 4 (T / 100)^{2/9} \rfloor`.
    check_units : bool
        Refuse returns that look like prices, or like percent beside decimals.

    Returns
    -------
    FamaMacBeth
    """
    frame = as_dated_frame(returns, "returns")
    if check_units:
        check_stocks(frame)
    known = by_name(characteristics, frame, "returns")
    if INTERCEPT in characteristics:
        raise ValueError(f"Every regression has an {INTERCEPT!r}: leave it out of characteristics.")
    months = month_numbers(frame, "returns")
    starts = months[:-1].insert(0, months[0] - min(np.diff(months), default=1))
    usable = np.flatnonzero(np.all([each.latest_news(starts) for each in known], axis=0))
    tables = [each.at(starts[usable]) for each in known]
    fits, before = {}, np.full((len(known) + 2, frame.shape[1]), np.nan)
    gaps, ones, earned = long_spans(frame.index), np.ones(frame.shape[1]), frame.to_numpy()
    for date, *values in zip(usable, *tables, strict=True):
        variables = np.array([ones, *values, earned[date]])
        if len(halted := np.flatnonzero(before[-1] == 0)):
            own = variables[:-1, halted]
            variables[:-1, halted] = np.where(np.isnan(own), before[:-1, halted], own)
        if not gaps[date] and (fit := _regression(variables)):
            fits[date] = fit
        before = variables
    if len(fits) < 2:
        raise NotEnoughData(
            f"Too few rows: {len(fits)} of {len(frame)} dates have a regression. Each needs "
            f"{len(known) + 2} stocks with a return and earlier values of "
            f"{listed(characteristics)}, which must differ across stocks and not be collinear."
        )
    lags = default_lags(len(fits)) if lags is None else whole_number(lags, "lags", 0, len(fits) - 1)
    dates, (slopes, firms, r2) = frame.index[list(fits)], zip(*fits.values(), strict=True)
    names = premium_names(pd.Index(list(characteristics), tupleize_cols=False), intercept=True)
    return FamaMacBeth(
        by_date=pd.DataFrame(np.array(slopes), dates, names),
        firms=pd.Series(firms, dates, name="firms"),
        r2=pd.Series(r2, dates, name="r2"),
        lags=lags,
    )


def _regression(variables: Floats) -> tuple[Floats, int, float] | None:
    """Coefficients, stocks and R², from variables by stocks: ones first and returns last."""
    columns = variables.compress(~np.isnan(variables).any(axis=0), axis=1).T
    if len(columns) < len(variables):
        return None
    upper = np.asarray(np.linalg.qr(columns, mode="r"))
    if not has_full_rank(columns[:, :-1], upper[:-1, :-1]):
        return None
    spread = upper[1:, -1] @ upper[1:, -1]
    r2 = 1 - upper[-1, -1] ** 2 / spread if np.ptp(columns[:, -1]) > 0 else np.nan
    return np.linalg.solve(upper[:-1, :-1], upper[:-1, -1]), len(columns), r2
