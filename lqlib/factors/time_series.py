"""Each asset's regression on the factors, with labels, and the sample that assets share."""

from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.factors.cholesky import dependent_columns
from lqlib.factors.cross_section import INTERCEPT
from lqlib.factors.regressions import (
    JointSample,
    projection,
    regress,
    sample_in_words,
    with_constant,
)
from lqlib.gaps import gap_patterns
from lqlib.inputs import Floats, NotEnoughData, listed
from lqlib.standard_errors import default_lags, newey_west_se, t_test

ALPHA = "alpha"
# Variation smaller than this share of a series' size is rounding error.
ROUNDING = 1e-12


def _check_design(design: Floats, names: pd.Index, rows: str) -> None:
    """Refuse factors on which nothing can be regressed. Messages call their dates ``rows``."""
    periods, terms = design.shape
    if periods <= terms:
        raise NotEnoughData(
            f"Too few rows: there are {periods} {rows}, and {terms} coefficients need {terms + 1}."
        )
    if projection(design) is None:
        involved = names[dependent_columns(design)[:-1]]
        fault = "is constant" if len(involved) == 1 else "are in an exact linear relation"
        raise NotEnoughData(
            f"The factors are collinear on the {rows}: {listed(involved)} {fault}. Drop one factor."
        )


class TimeSeriesFit:
    """The first pass of a factor model, on returns and factors that are already paired."""

    def __init__(
        self, assets: pd.DataFrame, matched: pd.DataFrame, errors: str, lags: int | None
    ) -> None:
        self._assets, self._names = assets.columns, matched.columns.to_flat_index()
        self.errors, self._chosen_lags = errors, lags
        if reserved := [name for name in self._names if name in (ALPHA, INTERCEPT)]:
            raise ValueError(
                f"A factor cannot be named {reserved[0]!r}: the results use that name."
            )
        values, regressors = assets.to_numpy(), matched.to_numpy()
        self._offered = assets.index
        kept = ~np.isnan(regressors).any(axis=1) & ~np.isnan(values).all(axis=1)
        self._dates, self._design = assets.index[kept], with_constant(regressors[kept])
        _check_design(self._design, self._names, "dates with a return and every factor")

        values = values[kept]
        self._counts = len(values) - np.isnan(values).sum(axis=0)
        highest, lowest = np.fmax.reduce(values), np.fmin.reduce(values)
        self._varies = highest - lowest > ROUNDING * np.abs(highest)
        self._coefficients = regress(self._design, values, len(self._names) + 2)
        self._usable = self._varies & ~np.isnan(self._coefficients[0])
        self._coefficients[:, ~self._usable] = values[:, ~self._usable] = np.nan
        self._returns = values
        if not self._usable.any():
            reasons = "; ".join(self.left_out.unique())
            raise NotEnoughData(f"No asset can be fitted: {reasons}.")

    @property
    def alpha(self) -> pd.Series:
        """Intercepts, by asset."""
        return pd.Series(self._coefficients[-1], index=self._assets, name=ALPHA, copy=True)

    @property
    def beta(self) -> pd.DataFrame:
        """Loadings, assets by factors."""
        return pd.DataFrame(self._coefficients[:-1].T, self._assets, self._names, copy=True)

    @property
    def coefficients(self) -> pd.DataFrame:
        """Assets by "alpha" and the factors, as are ``se``, ``tstat`` and ``pvalue``."""
        return self._by_coefficient(self._coefficients)

    @property
    def se(self) -> pd.DataFrame:
        """Standard errors of the coefficients."""
        return self._by_coefficient(self._se)

    @property
    def tstat(self) -> pd.DataFrame:
        """Coefficients over their standard errors; NaN for an asset that is fitted exactly."""
        return self._by_coefficient(self._tests["t"])

    @property
    def pvalue(self) -> pd.DataFrame:
        """Two-sided p-values of the coefficients, from Student's t."""
        return self._by_coefficient(self._tests["pvalue"])

    @property
    def r2(self) -> pd.Series:
        """R², by asset."""
        centred = self._returns - np.nansum(self._returns, axis=0) / np.maximum(self._counts, 1)
        explained = 1 - self._squares / np.nansum(centred**2, axis=0)
        return pd.Series(explained, index=self._assets, name="r2")

    @property
    def adj_r2(self) -> pd.Series:
        """Adjusted R², by asset."""
        return (1 - (1 - self.r2) * ((self._counts - 1) / self._spare)).rename("adj_r2")

    @property
    def observations(self) -> pd.Series:
        """The number of dates in each asset's regression."""
        return pd.Series(self._counts, index=self._assets, name="observations", copy=True)

    @property
    def samples(self) -> pd.Series:
        """The number of dates in each asset's regression, with the first and the last, in words."""
        own = (self._dates[rows] for rows in ~np.isnan(self._returns.T))
        words = [sample_in_words(dates) if len(dates) else "none" for dates in own]
        return pd.Series(words, self._assets, name="sample")

    @property
    def residuals(self) -> pd.DataFrame:
        """Residuals, dates by assets."""
        return self._by_date(self._residuals)

    @property
    def fitted(self) -> pd.DataFrame:
        """Fitted returns, dates by assets."""
        return self._by_date(self._returns - self._residuals)

    @property
    def dropped_dates(self) -> pd.Index:
        """Dates of the returns that the tests across assets drop, for a gap in any series."""
        return self._offered[~self._offered.isin(self._dates[self._joint_rows])]

    @property
    def left_out(self) -> pd.Series:
        """Why each asset that takes no part in the tests across assets is left out."""
        faults = {
            "too few rows": self._counts < len(self._names) + 2,
            "constant returns": ~self._varies,
            "collinear factors on its dates": ~self._usable,
        }
        reasons = np.select(list(faults.values()), list(faults), "under half the longest history")
        return pd.Series(reasons, index=self._assets, name="reason")[~self._joint_assets]

    def __repr__(self) -> str:
        return (
            f"<FactorModel: {len(self._assets)} assets on {listed(self._names)}, "
            f"{len(self._dates)} dates, {self.errors} errors; see .summary()>"
        )

    def _lags(self, periods: int) -> int:
        if self.errors == "classical":
            return 0
        return default_lags(periods) if self._chosen_lags is None else self._chosen_lags

    def _by_coefficient(self, values: Floats) -> pd.DataFrame:
        columns = pd.Index([ALPHA, *self._names], tupleize_cols=False)
        return pd.DataFrame(np.roll(values, 1, axis=0).T, self._assets, columns, copy=False)

    def _by_date(self, values: Floats) -> pd.DataFrame:
        return pd.DataFrame(values, self._dates, self._assets, copy=True)

    @cached_property
    def _residuals(self) -> Floats:
        return self._returns - self._design @ self._coefficients

    @cached_property
    def _squares(self) -> Floats:
        return np.where(self._usable, np.nansum(self._residuals**2, axis=0), np.nan)

    @cached_property
    def _spare(self) -> Floats:
        return np.where(self._usable, self._counts - self._design.shape[1], np.nan)

    @cached_property
    def _exact_fit(self) -> NDArray[np.bool_]:
        return self._squares <= ROUNDING**2 * np.nansum(self._returns**2, axis=0)

    @cached_property
    def _se(self) -> Floats:
        se = np.full_like(self._coefficients, np.nan)
        for rows, columns in gap_patterns(~np.isnan(self._returns)):
            if (weights := projection(self._design[rows])) is None:
                continue
            if self.errors == "classical":
                variance = self._squares[columns] / self._spare[columns]
                se[:, columns] = np.sqrt(np.outer((weights**2).sum(axis=1), variance))
                continue
            residuals, periods = self._residuals[:, columns][rows], weights.shape[1]
            for j, weight in enumerate(weights):
                influence = periods * weight[:, None] * residuals
                se[j, columns] = newey_west_se(influence, self._lags(periods))
        return se

    @cached_property
    def _tests(self) -> dict[str, Floats]:
        return t_test(self._coefficients, np.where(self._exact_fit, np.nan, self._se), self._spare)

    @cached_property
    def _joint_assets(self) -> NDArray[np.bool_]:
        return self._usable & (2 * self._counts >= self._counts[self._usable].max(initial=0))

    @cached_property
    def _joint_rows(self) -> NDArray[np.bool_]:
        return ~np.isnan(self._returns)[:, self._joint_assets].any(axis=1)

    @cached_property
    def _joint(self) -> JointSample:
        rows, assets = self._joint_rows, self._joint_assets
        returns, design = self._returns[:, assets], self._design
        coefficients = self._coefficients[:, assets]
        if not rows.all():
            returns, design = returns[rows], design[rows]
            _check_design(design, self._names, "dates on which no asset has a gap")
            coefficients = regress(design, returns, 1)
        labels = self._dates[rows], self._assets[assets], self._names
        return JointSample(returns, design, coefficients, *labels)
