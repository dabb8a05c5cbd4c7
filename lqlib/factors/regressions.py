"""Time-series regressions of returns on factors, on plain arrays."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lqlib.factors.cholesky import has_full_rank
from lqlib.gaps import gap_patterns
from lqlib.inputs import Floats


def with_constant(factors: Floats) -> Floats:
    """The design matrix. The constant comes last, where a Cholesky factor isolates alpha."""
    return np.column_stack([factors, np.ones(len(factors))])


def projection(design: Floats) -> Floats | None:
    """(X'X)⁻¹X', which turns targets into coefficients; None if the columns are collinear."""
    basis, upper = np.linalg.qr(design)
    return np.linalg.inv(upper) @ basis.T if has_full_rank(design, upper) else None


def regress(design: Floats, targets: Floats, least_rows: int) -> Floats:
    """Coefficients, regressors by targets, each on its own rows; NaN where none exist."""
    coefficients = np.full((design.shape[1], targets.shape[1]), np.nan)
    for rows, columns in gap_patterns(~np.isnan(targets)):
        own = design[rows]
        if len(own) >= least_rows and (weights := projection(own)) is not None:
            coefficients[:, columns] = weights @ targets[:, columns][rows]
    return coefficients


def sample_in_words(dates: pd.Index) -> str:
    """A sample in words: its count of dates, the first and the last."""
    first, last = (str(date).removesuffix(" 00:00:00") for date in dates[[0, -1]])
    return f"{len(dates)} dates, {first} to {last}"


def on_sample(table: pd.DataFrame, dates: pd.Index) -> pd.DataFrame:
    """The table with its count of dates above the rows' labels; more would crowd out columns."""
    return table.rename_axis(columns=f"{len(dates)} dates")


@dataclass(frozen=True, eq=False)
class JointSample:
    """Returns and factors with no gap: what the tests across assets run on."""

    returns: Floats
    design: Floats
    coefficients: Floats
    dates: pd.Index
    assets: pd.Index
    factor_names: pd.Index

    @property
    def factors(self) -> Floats:
        return self.design[:, :-1]

    @property
    def betas(self) -> Floats:
        """Assets by factors."""
        return self.coefficients[:-1].T

    @cached_property
    def residuals(self) -> Floats:
        return self.returns - self.design @ self.coefficients

    @property
    def degrees(self) -> tuple[int, int]:
        """The degrees of freedom of the GRS test: N and T − N − K."""
        periods, assets = self.returns.shape
        return assets, periods - assets - len(self.factor_names)
