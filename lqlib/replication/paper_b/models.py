"""Paper B's regressions and tests: Tables 4 to 9 and A1."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lqlib.factors.model import FactorModel, factor_model
from lqlib.factors.regressions import regress, with_constant
from lqlib.factors.sorted_portfolios import Choice, Sorts
from lqlib.inputs import Floats, Rng
from lqlib.replication.paper_b.factors import MODELS, PREFERRED, Model, complete_months, fit_model
from lqlib.standard_errors import newey_west_se, t_test

DRAWS, BLOCK, SIZE, PLACEBOS = 10_000, 2, 0.05, 200


def capm_placebos(sorts: Sorts, draws: int, rng: Rng) -> tuple[Floats, Floats]:
    """Portfolios' excess returns and factors, draws by months by series, in pure CAPM markets.

    Each draw gives every stock's residuals from the market one random sign. Stocks keep their
    betas, volatilities and portfolios, but move together only through the market.
    """
    design = with_constant(sorts.factors[["Market"]].to_numpy())
    stocks = np.where(np.isnan(design[:, :1]), np.nan, sorts.stock_returns)
    residuals = np.nan_to_num(stocks - design @ regress(design, stocks, 3))
    flipped = np.random.default_rng(rng).integers(2, size=(draws, stocks.shape[1]))

    def change(groups: Choice) -> Floats:
        return -2.0 * flipped @ (sorts.weights(groups).to_numpy() * residuals).T

    cells = (map(int, label.split("-")) for label in sorts.excess_returns)
    returns = [change(dict(zip(sorts.groups, cell, strict=True))) for cell in cells]
    factors = [change({name: "high"}) - change({name: "low"}) for name in sorts.groups]
    return (
        sorts.excess_returns.to_numpy() + np.stack(returns, axis=2),
        sorts.factors.to_numpy() + np.stack([np.zeros_like(factors[0]), *factors], axis=2),
    )


class R2Gains:
    """Gains in mean adjusted R² from one model to another, net of a placebo.

    A factor is made of the stocks that it explains, so it gains even in a pure CAPM market.
    """

    def __init__(self, sorts: Sorts, draws: int = PLACEBOS, rng: Rng = 0) -> None:
        months, columns = complete_months(sorts).to_numpy(), sorts.factors.columns
        real = sorts.excess_returns.to_numpy(), sorts.factors.to_numpy()
        returns, factors = (
            np.concatenate([own[None], fake])[:, months]
            for own, fake in zip(real, capm_placebos(sorts, draws, rng), strict=True)
        )
        self._months = sorts.factors.index[months]
        self._terms = {
            model: _adjusted_r2_terms(returns, factors[:, :, columns.get_indexer(names)])
            for model, names in MODELS.items()
        }

    def by_month(self, model: str, baseline: str) -> pd.Series:
        """The net gain plus each month's influence on it."""
        gains = self._terms[model] - self._terms[baseline]
        return pd.Series(gains[0] - gains[1:].mean(axis=0), self._months)

    def test(self, model: str, baseline: str) -> pd.Series:
        """The ``gain``, its mean in ``capm_placebos`` (``placebo``), and their difference.

        That is the ``estimate``. Its ``se``, ``t``, ``lower``, ``upper`` and ``pvalue`` use the
        delta method and Newey-West errors.
        """
        gains = (self._terms[model] - self._terms[baseline]).mean(axis=1)
        net, placebos = self.by_month(model, baseline).to_numpy(), gains[1:]
        se = np.hypot(newey_west_se(net), placebos.std() / np.sqrt(len(placebos)))
        means = {"gain": gains[0], "placebo": placebos.mean()}
        return pd.Series(means | t_test(net.mean(), se, len(net) - 1))


def net_r2_gains(
    sorts: Sorts, *, baseline: str = "Model 1", draws: int = PLACEBOS, rng: Rng = 0
) -> pd.DataFrame:
    """``R2Gains.test`` of each other model against the ``baseline``, by default the CAPM."""
    gains = R2Gains(sorts, draws, rng)
    return pd.DataFrame({name: gains.test(name, baseline) for name in MODELS if name != baseline}).T


def _adjusted_r2_terms(returns: Floats, factors: Floats) -> Floats:
    """The assets' mean adjusted R² plus each month's influence on it, samples by months."""
    returns, factors = (x - x.mean(axis=1, keepdims=True) for x in (returns, factors))
    basis, (_, periods, count) = np.linalg.qr(factors)[0], factors.shape
    errors = (returns - basis @ (basis.mT @ returns)) ** 2 * (periods - 1) / (periods - count - 1)
    variance = (returns**2).mean(axis=1, keepdims=True)
    unexplained = errors.mean(axis=1, keepdims=True) / variance
    return (1 - unexplained - (errors - unexplained * returns**2) / variance).mean(axis=2)


def market_betas(sorts: Sorts) -> pd.DataFrame:
    """Two averages of market betas, with Newey-West intervals.

    The ``gap`` is that of the high-CV portfolios over the low-CV ones in the CAPM, and the
    ``level`` that of all portfolios in Model 5.
    """
    returns = sorts.excess_returns[complete_months(sorts)]
    low, high = (returns.filter(regex=f"^{group}-").mean(axis=1) for group in (1, 2))
    rows = {}
    for name, series, model in (
        ("gap", high - low, "Model 1"),
        ("level", (high + low) / 2, PREFERRED),
    ):
        factors = sorts.factors[MODELS[model]]
        fit = factor_model(series, factors, errors="newey-west", check_units=False)
        rows[name] = coefficient_test(fit, "Market")
    return pd.DataFrame(rows).T


def coefficient_test(fit: FactorModel, name: str) -> pd.Series:
    """The ``t_test`` of one coefficient, in a fit of one series."""
    freedom = fit.observations.item() - fit.coefficients.size
    return pd.Series(t_test(fit.coefficients[name].item(), fit.se[name].item(), freedom))


def failed_assumptions(sorts: Sorts) -> pd.DataFrame:
    """By model, how many portfolios' residuals each test rejects at 5%."""
    counts = {
        model: (fit_model(sorts, model).diagnostics().filter(regex="_p$") < SIZE).sum()
        for model in MODELS
    }
    return pd.DataFrame(counts).T.rename(columns=lambda name: name.removesuffix("_p"))


def block_sensitivity(
    sorts: Sorts,
    model: Model = PREFERRED,
    *,
    blocks: Sequence[int] = (1, 2, 3, 6, 12),
    draws: int = DRAWS,
    rng: Rng = 0,
) -> pd.DataFrame:
    """By block length: GRS's p-value, the mean width of each kind of interval, singular draws."""
    fit = fit_model(sorts, model)
    rows = {}
    for block in blocks:
        boot = fit.bootstrap(draws, block, rng=rng)
        kinds = {"alpha": boot.alpha, "beta": boot.beta, "premium": boot.premia}
        widths = {f"{kind}_width": (t["upper"] - t["lower"]).mean() for kind, t in kinds.items()}
        rows[block] = {"pvalue": boot.grs_pvalue, **widths, "singular": boot.singular_draws}
    return pd.DataFrame.from_dict(rows, "index").rename_axis("block")


def relative_width(lengths: pd.DataFrame, block: int) -> pd.Series:
    """By row of ``block_sensitivity``: the mean ratio of its three widths to those of ``block``."""
    widths = lengths.filter(like="width")
    return (widths / widths.loc[block]).mean(axis=1)
