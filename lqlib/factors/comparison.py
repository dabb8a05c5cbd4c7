"""Factor models side by side, and tests of the gaps in their squared Sharpe ratios."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from lqlib.factors.grs import exact_test, sign_flip_test
from lqlib.factors.model import factor_model
from lqlib.factors.regressions import JointSample, on_sample, regress, with_constant
from lqlib.inputs import Data, Floats, NotEnoughData, Rng, align_returns, listed
from lqlib.resampling import checked_draws
from lqlib.standard_errors import newey_west_se, t_test

# A portfolio belongs to both models if the cosine between its two versions is this near one.
SAME = 1e-10
FEWEST_SPARE_DATES = 6
# A narrow screen hides the middle columns, so the gap and its p-value stand at the ends.
GAP = ["estimate", "lower", "upper", "se", "t"]
FIT = ["sharpe2", "adj_r2", "abs_alpha", "grs", "grs_pvalue", "assets", "method"]


def compare_models(
    returns: Data,
    models: Mapping[str, Data],
    *,
    baseline: str | None = None,
    robust: bool = True,
    draws: int = 4999,
    rng: Rng = 0,
    check_units: bool = True,
) -> pd.DataFrame:
    r"""Fit several factor models to the same assets and dates, and test which prices better.

    The highest squared Sharpe ratio of a portfolio of a model's factors is
    :math:`\theta^2 = \bar f' \Sigma_f^{-1} \bar f`. If the factors are excess returns, the model
    with the higher :math:`\theta^2` leaves the smaller pricing errors, whatever the assets. The
    tests of equal :math:`\theta^2` follow Barillas, Kan, Robotti and Shanken (2020).

    If one model is nested in the other, the test is GRS on the alphas of the extra factors
    against the smaller model. Otherwise two tests must both reject, and ``pvalue`` is the larger
    of theirs: GRS on the factors that the models do not share against those that they do, and a
    normal test of the gap. This is conservative when the unshared factors add little. Nesting is
    found from the factors' values, not from their names.

    Parameters
    ----------
    returns : DataFrame, Series or array
        Excess returns, dates by assets.
    models : mapping of str to DataFrame, Series or array
        Each model's factors, as excess returns in the same unit.
    baseline : str, optional
        The model with which the others are compared. The default is the first.
    robust : bool
        Allow for autocorrelation and changing volatility, with the sign flips of
        ``FactorModel.robust_grs`` and Newey-West errors. False takes dates as independent, and
        GRS as exactly F.
    draws : int
        The number of sign flips.
    rng : int or Generator
        The seed.
    check_units : bool
        As in ``factor_model``.

    Returns
    -------
    DataFrame
        One row for each model; the name of the columns counts the dates. ``adj_r2`` and
        ``abs_alpha`` are means over the ``assets``. ``grs`` and ``grs_pvalue`` test their alphas by
        ``method``, and are NaN where ``FactorModel.grs`` would refuse. ``sharpe2`` is
        :math:`\theta^2` for one period, corrected for bias, so it can be negative. ``estimate``
        is its gap to the baseline's, and ``test`` is "nested", "non-nested" or "same factors".
        Only a non-nested gap has ``se``, ``t`` and a 95% interval from ``lower`` to ``upper``.
    """
    if not isinstance(models, Mapping) or not models:
        raise ValueError("models must map names to factors, such as {'CAPM': market}.")
    baseline = next(iter(models)) if baseline is None else baseline
    if baseline not in models:
        raise ValueError(f"baseline must be one of {listed(models)}, not {baseline!r}.")
    flips = checked_draws(draws) if robust else 0
    assets, factors = _common_sample(returns, models, check_units)
    rows = []
    for name, own in factors.items():
        fit = factor_model(assets.to_numpy(), own, check_units=False)
        row = {"adj_r2": fit.adj_r2.mean(), "abs_alpha": fit.alpha.abs().mean()}
        row["sharpe2"] = _squared_sharpe(own)[0]
        with suppress(NotEnoughData):
            test = fit.robust_grs(flips, rng=rng) if robust else fit.grs
            row |= {"grs": test.statistic, "grs_pvalue": test.pvalue}
        try:
            rows.append(row | sharpe_gap(own, factors[baseline], flips, rng))
        except NotEnoughData:
            raise ValueError(
                f"The factors of {name!r} and {baseline!r} combine into a return with no risk, as "
                "when one is another plus a constant. Give both models the same excess returns."
            ) from None
    names = pd.Index(list(models), name="model", tupleize_cols=False)
    table = pd.DataFrame(rows, names, [*GAP, *FIT, "test", "pvalue"])
    method = "sign flips" if robust else "exact F"
    return on_sample(table.assign(assets=assets.shape[1], method=method), assets.index)


def _common_sample(
    returns: Data, models: Mapping[str, Data], check_units: bool
) -> tuple[pd.DataFrame, dict[str, Floats]]:
    """The assets and dates that every model's joint tests would use, and the factors on them."""
    matched, kept = {}, None
    for name, given in models.items():
        try:
            fit = factor_model(returns, given, check_units=check_units)
        except ValueError as error:
            raise type(error)(f"Model {name!r}: {error}") from None
        assets, matched[name] = align_returns(returns, given, ("returns", "factors"))
        own = assets.drop(index=fit.dropped_dates, columns=fit.left_out.index)
        kept = own if kept is None else kept.align(own, join="inner")[0]
    assert kept is not None
    least = 2 * max(table.shape[1] for table in matched.values()) + FEWEST_SPARE_DATES
    if len(kept) < least or kept.empty:
        raise NotEnoughData(
            f"Too few rows: the models share {kept.shape[1]} assets on {len(kept)} dates without a "
            f"gap, and comparing them needs one asset and {least} dates."
        )
    return kept, {name: table.loc[kept.index].to_numpy() for name, table in matched.items()}


def _squared_sharpe(factors: Floats) -> tuple[float, Floats]:
    """The estimate that is unbiased for normal returns, and each date's influence on the plain."""
    (periods, count), mean = factors.shape, factors.mean(axis=0)
    centred = factors - mean
    weights = np.linalg.solve(centred.T @ centred / periods, mean)
    tangency = centred @ weights
    return (mean @ weights * (periods - count - 2) - count) / periods, tangency * (2 - tangency)


def sharpe_gap(own: Floats, other: Floats, flips: int, rng: Rng) -> dict[str, Any]:
    """The gap in squared Sharpe ratios and its test; with no ``flips``, the classical test."""
    (first, influence), (second, other_influence) = _squared_sharpe(own), _squared_sharpe(other)
    shared, *extra = _shared_and_extra(own, other)
    if not (unshared := np.hstack(extra)).size:
        return {"estimate": 0.0, "test": "same factors"}
    spanning = _spanning_pvalue(unshared, shared, flips, rng)
    if not all(part.size for part in extra):
        return {"estimate": first - second, "pvalue": spanning, "test": "nested"}
    normal = t_test(
        first - second, newey_west_se(influence - other_influence, None if flips else 0)
    )
    return normal | {"pvalue": max(normal["pvalue"], spanning), "test": "non-nested"}


def _shared_and_extra(first: Floats, second: Floats) -> tuple[Floats, Floats, Floats]:
    """Portfolios that span what both models can form, what only the first can, and the second."""
    first, second = np.linalg.qr(first)[0], np.linalg.qr(second)[0]
    left, cosines, right = np.linalg.svd(first.T @ second)
    first, second, common = first @ left, second @ right.T, (cosines > 1 - SAME).sum()
    return first[:, :common], first[:, common:], second[:, common:]


def _spanning_pvalue(extra: Floats, shared: Floats, flips: int, rng: Rng) -> float:
    design = with_constant(shared)
    labels = (pd.RangeIndex(count) for count in (*extra.shape, shared.shape[1]))
    sample = JointSample(extra, design, regress(design, extra, 1), *labels)
    return (sign_flip_test(sample, flips, None, rng) if flips else exact_test(sample)).pvalue
