"""A contest of beta estimators out of sample: estimate on one year, and score on the next."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lqlib.betas.excess import excess_loss
from lqlib.betas.methods import DECAYED, LABELS, Method, rolling_slopes, sample_slopes
from lqlib.dates import as_dates
from lqlib.inputs import Data, Floats, NotEnoughData, align_market, check_share, listed, one_of
from lqlib.threads import spread

FEWEST_DAYS = 200
FEWEST_STOCKS = 5
UNDATED_YEAR = 252
DEFAULT_METHODS = ("ls", "lq", "huber", "vasicek", "welch", "welch-decayed", "one")
CONTESTANTS = LABELS | {"one": "Always one"}


def beta_contest(
    returns: Data,
    market: Data,
    *,
    methods: Iterable[str] | Mapping[str, Method] = DEFAULT_METHODS,
    worst_share: float = 0.05,
    check_units: bool = True,
) -> Contest:
    r"""Which estimator's beta hedges best, and best forecasts next year's beta, on these data.

    The sample is cut into years of twelve months, from its first month on. In each round every
    method estimates a beta :math:`b_i` from one year, for each stock with 200 returns in it;
    "welch-decayed" also gets the years before. The next year scores it by the hedging error
    :math:`r_{it} - b_i r_{mt}`, for as long as the stock has returns. A round is held if five of
    its stocks have 200 returns in that year too.

    Parameters
    ----------
    returns, market, check_units
        Daily returns, as in :func:`~lqlib.beta`. Without dates, 252 rows make a year.
    methods : names, or dict
        Names that :func:`~lqlib.beta` takes, and "one", which sets every beta to one. A dict maps
        labels of your own to names or functions. "ls" always takes part.
    worst_share : float
        The share of each year's days that count as the market's worst, or its best.

    Returns
    -------
    Contest
        Two years of data give estimates, and five give intervals.
    """
    field = _field(methods)
    check_share(worst_share, "worst_share", 0.05)
    assets, x = align_market(returns, market, check_units=check_units)
    assets, x = assets[~np.isnan(x)], x[~np.isnan(x)]
    years, entrants = rounds(assets)
    if not entrants:
        raise NotEnoughData(
            f"A contest needs two consecutive years in which {FEWEST_STOCKS} stocks have "
            f"{FEWEST_DAYS} daily returns each, and these {len(assets):,} rows of "
            f"{assets.shape[1]:,} hold none. Pass daily returns of more stocks or years."
        )
    y, stocks = assets.to_numpy(), assets.columns.to_flat_index()
    scored, betas, realised, samples = np.full_like(y, np.nan), {}, {}, {}
    decayed = rolling_slopes(x, y, len(x), FEWEST_DAYS, DECAYED) if DECAYED in field.values() else y

    def hold(year: int) -> None:
        entered, (first, middle, stop) = entrants[year], years.searchsorted(year + np.arange(-1, 2))
        before, after = slice(first, middle), slice(middle, stop)
        past, future = y[before, entered], y[after, entered]
        latest = decayed[middle - 1, entered]
        fits = {name: _slopes(x[before], past, name, how, latest) for name, how in field.items()}
        betas[year] = pd.DataFrame(fits, stocks[entered])
        stayed = (~np.isnan(future)).sum(axis=0) >= FEWEST_DAYS
        slopes = np.where(stayed, sample_slopes(x[after], future, "ls"), np.nan)
        realised[year] = pd.Series(slopes, stocks[entered])
        scored[after, entered], samples[year] = future, (past, x[before])

    # A user's function may not be safe in threads, so with one the job counts as small.
    cells_each = 0 if any(map(callable, field.values())) else len(field) * FEWEST_DAYS * len(stocks)
    spread(lambda part: list(map(hold, list(entrants)[part])), len(entrants), cells_each)
    held, names = np.isin(years, list(entrants)), ["year", "stock"]
    return Contest(
        pd.concat(betas, keys=list(entrants), names=names).rename_axis(columns="method"),
        pd.concat(realised, keys=list(entrants), names=names),
        pd.DataFrame(scored, assets.index, stocks, copy=False)[held],
        pd.Series(x, assets.index)[held],
        pd.Series(years, assets.index, name="year")[held],
        float(worst_share),
        {year: samples[year] for year in entrants},
    )


def rounds(returns: pd.DataFrame) -> tuple[Any, dict[int, Any]]:
    """Each row's year, and for each year that can be scored, a mask of the stocks that enter."""
    dates = as_dates(returns.index)
    if dates is None:
        years = np.arange(len(returns)) // UNDATED_YEAR
    else:
        months = np.asarray(12 * dates.year + dates.month - 1, dtype=np.int64)
        years = (months - months[0]) // 12 + (months[0] + 5) // 12
    counts = returns.notna().groupby(years).sum()
    full = dict(zip(counts.index, counts.to_numpy() >= FEWEST_DAYS, strict=True))
    return years, {
        year: full[year - 1]
        for year in full
        if year - 1 in full and (full[year - 1] & full[year]).sum() >= FEWEST_STOCKS
    }


def _field(methods: Iterable[str] | Mapping[str, Method]) -> dict[str, Method]:
    if not isinstance(methods, Mapping):
        names = [methods] if isinstance(methods, str) or callable(methods) else list(methods)
        if not all(isinstance(name, str) for name in names):
            raise ValueError("A function needs a label: give methods={'mine': function}.")
        methods = {str(name): str(name) for name in names}
    for method in methods.values():
        if not callable(method) and method not in list(CONTESTANTS):
            known = listed(CONTESTANTS, len(CONTESTANTS))
            raise ValueError(f"methods must be among {known}, not {method!r}.")
    if methods.get("ls", "ls") != "ls":
        raise ValueError("The label 'ls' belongs to least squares, the benchmark. Choose another.")
    return dict(methods) if "ls" in methods else {"ls": "ls", **methods}


def _slopes(x: Floats, y: Floats, label: str, method: Method, decayed: Floats) -> Floats:
    if method == "one":
        return np.ones(y.shape[1])
    slopes = decayed if method == DECAYED else sample_slopes(x, y, method)
    if not np.isfinite(slopes).all():
        raise ValueError(
            f"{label!r} lacks a beta for a stock in one year, and all methods must be scored on "
            "the same stocks. A function must return a finite number, and the market must move."
        )
    return slopes


@dataclass(frozen=True, eq=False, repr=False)
class Contest:
    """The result of :func:`~lqlib.beta_contest`.

    A round bears the number of the calendar year that holds most of its scored months.

    Attributes
    ----------
    betas : DataFrame
        (Year, stock) by method: the estimates from the year before.
    realised : Series
        By (year, stock): that year's own least-squares beta. NaN with under 200 returns.
    returns : DataFrame
        The scored days by stocks. NaN also where a stock did not enter the round.
    market, years : Series
        The market's return on each scored day, and the day's round.
    worst_share : float
        As given.
    samples : dict
        By round: the entrants' returns and the market's in the year before, as arrays.
    """

    betas: pd.DataFrame
    realised: pd.Series
    returns: pd.DataFrame
    market: pd.Series
    years: pd.Series
    worst_share: float
    samples: dict[int, tuple[Floats, Floats]]

    def summary(
        self, score: str = "hedge", *, days: str | pd.Series = "all", against: str = "ls"
    ) -> pd.DataFrame:
        """Each method's excess loss over ``against``, with a 95% interval. Negative is better.

        The excess is the geometric mean of the yearly ratios of losses, less one. Stocks share
        their dates, so the test treats each year as one observation. Its variance is the
        equal-weighted cosine estimator, which allows for correlation between neighbouring years.
        The interval is lengthened on the side to which the years are skewed.

        Parameters
        ----------
        score : "hedge" or "forecast"
            The loss is the squared hedging error, or the squared miss of the ``realised`` beta.
        days : "all", "worst", "best" or Series of bool
            The days on which a hedge is scored: all, the market's worst or best of each year, or
            those marked True. A year with none is left out.
        against : str
            The method that serves as the benchmark.

        Returns
        -------
        DataFrame
            By method: ``estimate``, ``se``, ``t``, ``lower``, ``upper`` and ``pvalue``; ``holm``,
            the p-value adjusted for the number of methods; the ``wins`` among the ``years``; and
            ``pooled``, the excess of the summed losses, in which a turbulent year counts for more.
            ``t`` tests the mean log ratio. Under four rounds give estimates and no test.
        """
        return excess_loss(self.losses(score, days=days), against)

    def losses(self, score: str = "hedge", *, days: str | pd.Series = "all") -> pd.DataFrame:
        """Mean squared errors, years by methods. The options are those of :meth:`summary`."""
        squares, counts = self._squares(score, days)
        return squares.groupby("year").sum().div(counts.groupby("year").sum(), axis=0)

    def stock_losses(self, score: str = "hedge", *, days: str | pd.Series = "all") -> pd.DataFrame:
        """Sums of squared errors, (year, stock) by methods, for the stocks that were scored."""
        return self._squares(score, days)[0]

    def plot(self, ax: Any = None, *, score: str = "hedge", days: str | pd.Series = "all") -> Any:
        """Draw the estimates and intervals of :meth:`summary`, and return the axes."""
        from lqlib.report.plots_contest import draw_excess

        loss = "hedging" if score == "hedge" else "forecast"
        label = f"Squared {loss} error above that of LS (%)"
        return draw_excess(self.summary(score, days=days).rename(CONTESTANTS), label, ax)

    def _squares(self, score: str, days: str | pd.Series) -> tuple[pd.DataFrame, pd.Series]:
        """Each stock-year's sum of squared errors, and the number of its terms."""
        if one_of(score, "score", ("hedge", "forecast")) == "hedge":
            squares, counts = self._hedging_squares(self._chosen(days))
        elif not (isinstance(days, str) and days == "all"):
            raise ValueError("days belongs to score='hedge': a forecast is scored once a year.")
        else:
            squares, counts = self.betas.sub(self.realised, axis=0) ** 2, self.realised.notna()
        return squares[counts > 0], counts[counts > 0]

    def _hedging_squares(self, chosen: Any) -> tuple[pd.DataFrame, pd.Series]:
        y = np.where(chosen[:, None], self.returns, np.nan)
        present, x = ~np.isnan(y), self.market.to_numpy()[:, None]
        held, firsts = np.unique(self.years, return_index=True)
        year, stock = (self.betas.index.get_level_values(level) for level in (0, 1))
        cells = np.searchsorted(held, year), self.returns.columns.get_indexer(stock)
        y[~present] = 0
        terms = present * 1.0, present * x**2, x * y, y**2
        count, xx, xy, yy = (np.add.reduceat(term, firsts)[cells][:, None] for term in terms)
        squares = np.maximum(yy + self.betas * (self.betas * xx - 2 * xy), 0)
        return squares, pd.Series(count[:, 0], self.betas.index)

    def _chosen(self, days: str | pd.Series) -> Any:
        if isinstance(days, pd.Series) and pd.api.types.is_bool_dtype(days):
            chosen = self.market.index.isin(days.index[days.fillna(False)])
            if not chosen.any():
                raise NotEnoughData("days marks none of the dates that the contest scores.")
            return chosen
        if not isinstance(days, str) or days not in ("all", "worst", "best"):
            raise ValueError("days must be 'all', 'worst', 'best' or a Series of bool by date.")
        by_year, share = self.market.groupby(self.years), 1 if days == "all" else self.worst_share
        most = np.ceil((share * by_year.transform("size")).round(9))
        return (by_year.rank(method="first", ascending=days == "worst") <= most).to_numpy()

    def __repr__(self) -> str:
        stocks = self.betas.index.get_level_values("stock").nunique()
        size = f"{self.years.nunique()} rounds, {stocks} stocks"
        return f"<Contest of {listed(self.betas.columns)}: {size}. See summary() and plot().>"
