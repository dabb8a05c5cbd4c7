"""Risk premia from regressions of returns on betas."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from lqlib.factors.regressions import JointSample, on_sample, projection, regress
from lqlib.gaps import most_of
from lqlib.inputs import Floats, NotEnoughData, listed
from lqlib.standard_errors import newey_west_se, t_test

INTERCEPT = "intercept"


@dataclass(frozen=True, eq=False)
class CrossSection:
    """Premia from cross-sectional regressions.

    Attributes
    ----------
    premia : DataFrame
        By factor: ``estimate``, ``se_fama_macbeth``, ``t_fama_macbeth`` and a two-sided normal
        ``pvalue``. The two-pass fit adds ``se_shanken`` and ``t_shanken``, and its p-value is
        Shanken's.
    by_date : DataFrame
        Each date's slopes. A date whose cross-section has no solution is NaN, and is not averaged.
    pricing : DataFrame
        By asset, the ``realised`` and ``predicted`` mean return and their difference, ``error``.
    method : str
        Which regressions were run, and on which betas.
    """

    premia: pd.DataFrame
    by_date: pd.DataFrame
    pricing: pd.DataFrame
    method: str

    @property
    def r2(self) -> float:
        """One less the mean squared pricing error over the variance of realised means."""
        variance = self.pricing["realised"].var(ddof=0)
        return float(1 - (self.pricing["error"] ** 2).mean() / variance) if variance > 0 else np.nan


def exposures(betas: Floats, intercept: bool) -> Floats:
    """The regressors of a cross-section, on the last axis."""
    return np.insert(betas, 0, 1.0, axis=-1) if intercept else betas


def premium_names(factors: pd.Index, intercept: bool) -> pd.Index:
    return pd.Index([INTERCEPT, *factors], tupleize_cols=False) if intercept else factors


def pricing_weights(sample: JointSample, intercept: bool) -> Floats:
    """A = (B'B)⁻¹B', the portfolios whose mean returns are the premia."""
    regressors = exposures(sample.betas, intercept)
    assets, premia = regressors.shape
    if assets < premia:
        raise NotEnoughData(f"Too few assets: {premia} premia need as many assets, not {assets}.")
    if (weights := projection(regressors)) is None:
        names = listed(premium_names(sample.factor_names, intercept))
        raise NotEnoughData(
            f"The betas are collinear across assets, so {names} cannot be told apart."
        )
    return weights


def two_pass_premia(sample: JointSample, intercept: bool, lags: int) -> pd.DataFrame:
    """Premia with Fama-MacBeth errors, and with Shanken's, which add the error in the betas.

    That error moves the premia by the mean of u·z, with u = Ae and z = λ'Σf⁻¹(f − f̄). Residuals
    being independent of the factors, u·z is uncorrelated with the slopes, and its autocovariances
    are the products of those of u and z. With no lags the added variance is c AΣA' / T.
    """
    weights = pricing_weights(sample, intercept)
    by_date, periods = sample.returns @ weights.T, len(sample.dates)
    premia, centred = by_date.mean(axis=0), sample.factors - sample.factors.mean(axis=0)
    z = centred @ np.linalg.solve(centred.T @ centred / periods, premia[int(intercept) :])
    u = sample.residuals @ weights.T
    added = (u * u).sum(axis=0) * (z @ z)
    for lag in range(1, min(lags, periods - 1) + 1):
        added += (
            2 * (1 - lag / (lags + 1)) * (u[lag:] * u[:-lag]).sum(axis=0) * (z[lag:] @ z[:-lag])
        )
    se = newey_west_se(by_date, lags)
    errors = {"fama_macbeth": se, "shanken": np.sqrt(se**2 + added / periods**3)}
    return premia_table(premia, errors, premium_names(sample.factor_names, intercept), sample.dates)


def premia_table(
    estimate: Floats, errors: dict[str, Floats], names: pd.Index, dates: pd.Index
) -> pd.DataFrame:
    """Estimates with each kind of standard error and t, and the p-value of the last kind."""
    columns = {"estimate": estimate} | {f"se_{kind}": se for kind, se in errors.items()}
    for kind, se in errors.items():
        test = t_test(estimate, np.where(se > 0, se, np.nan))
        columns[f"t_{kind}"] = test["t"]
    columns["pvalue"] = test["pvalue"]
    return on_sample(pd.DataFrame(np.array([*columns.values()]).T, names, list(columns)), dates)


def rolling_betas(design: Floats, returns: Floats, window: int) -> Floats:
    """Dates by assets by factors, each from the ``window`` rows before its date."""
    betas = np.full((*returns.shape, design.shape[1] - 1), np.nan)
    least = max(design.shape[1] + 1, most_of(window))
    for end in range(window, len(returns)):
        past = slice(end - window, end)
        betas[end] = regress(design[past], returns[past], least)[:-1].T
    return betas


def slopes_by_date(regressors: Floats, returns: Floats) -> tuple[Floats, Floats]:
    """Each date's slopes and fitted returns, on the assets that have betas and a return then.

    ``regressors`` is assets by premia if betas are fixed, and has a leading axis of dates if not.
    """
    returns = np.where(np.isnan(regressors).any(axis=-1), np.nan, returns)
    least = regressors.shape[-1]
    if regressors.ndim == 2:
        slopes = regress(regressors, returns.T, least).T
    else:
        dated = zip(regressors, returns[:, :, None], strict=True)
        slopes = np.hstack([regress(betas, row, least) for betas, row in dated]).T
    fitted = (regressors @ slopes[:, :, None])[:, :, 0]
    return slopes, np.where(np.isnan(returns), np.nan, fitted)


def pricing_table(returns: pd.DataFrame, fitted: Floats) -> pd.DataFrame:
    """Mean realised and fitted returns, over the dates on which each asset has both."""
    realised = returns.where(~np.isnan(fitted)).mean()
    predicted = pd.DataFrame(fitted, columns=returns.columns).mean()
    return pd.DataFrame(
        {"realised": realised, "predicted": predicted, "error": realised - predicted}
    )
