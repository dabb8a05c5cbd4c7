"""Paper B's regressions and tests: Tables 4 to 9 and A1."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from lqlib.factors.model import FactorModel, factor_model
from lqlib.factors.regressions import regress, with_constant
from lqlib.factors.sorted_portfolios import Sorts
from lqlib.inputs import Floats, Rng
from lqlib.replication.paper_b.factors import (
    MODELS,
    PREFERRED,
    Model,
    complete_months,
    factors_of,
    fit_model,
)
from lqlib.standard_errors import newey_west_se, t_test

SIZE, PLACEBOS = 0.05, 200


def placebo_markets(
    sorts: Sorts, draws: int, rng: Rng, others: Sequence[Sorts] = ()
) -> tuple[Floats, dict[str, Floats]]:
    """Portfolios' excess returns (draws by months by portfolios) and each factor, in placebos.

    Each draw gives every stock's residuals from the market one random sign. Stocks keep their
    betas, volatilities and portfolios, but move together only through the market. The first
    draw is the real market. ``others`` are sorts of the same prices, whose factors are added.
    """
    design = with_constant(sorts.factors[["Market"]].to_numpy())
    stocks = np.where(np.isnan(design[:, :1]), np.nan, sorts.stock_returns)
    residuals = np.nan_to_num(stocks - design @ regress(design, stocks, 3))
    flipped = np.random.default_rng(rng).integers(2, size=(draws, stocks.shape[1]))
    changes = -2.0 * np.insert(flipped, 0, 0, axis=0)

    def rebuilt(real: pd.Series, weights: pd.DataFrame) -> Floats:
        return real.to_numpy() + changes @ (weights.to_numpy() * residuals).T

    returns = []
    for label, real in sorts.excess_returns.items():
        cell = dict(zip(sorts.groups, map(int, label.split("-")), strict=True))
        returns.append(rebuilt(real, sorts.weights(cell)))
    factors = {"Market": np.tile(design[:, 0], (draws + 1, 1))}
    for each in (sorts, *others):
        for name in each.groups:
            weights = each.weights({name: "high"}) - each.weights({name: "low"})
            factors[name] = rebuilt(each.factors[name], weights)
    return np.stack(returns, axis=2), factors


class R2Gains:
    """Gains in mean adjusted R² from one model to another, net of ``placebo_markets``.

    A factor is made of the stocks that it explains, so it gains even among independent stocks.
    A net gain shows that stocks move together, as an industry's do, and not that this is priced.
    """

    def __init__(
        self, sorts: Sorts, draws: int = PLACEBOS, rng: Rng = 0, others: Sequence[Sorts] = ()
    ) -> None:
        self._kept = complete_months(sorts)
        self._returns, self._factors = placebo_markets(sorts, draws, rng, others)
        self._fitted: dict[tuple[str, ...], Floats] = {}

    def by_month(self, model: Model, baseline: Model) -> pd.Series:
        """The net gain plus each month's influence on it."""
        gains = self._terms(model) - self._terms(baseline)
        return pd.Series(gains[0] - gains[1:].mean(axis=0), self._kept.index[self._kept])

    def test(self, model: Model, baseline: Model) -> pd.Series:
        """The ``gain``, its mean in the placebos (``placebo``), and their difference.

        That is the ``estimate``. Its ``se``, ``t``, ``lower``, ``upper`` and ``pvalue`` use the
        delta method and Newey-West errors.
        """
        terms = self._terms(model) - self._terms(baseline)
        net, placebos = terms[0] - terms[1:].mean(axis=0), terms[1:].mean(axis=1)
        se = np.hypot(newey_west_se(net), placebos.std() / np.sqrt(len(placebos)))
        means = {"gain": terms[0].mean(), "placebo": placebos.mean()}
        return pd.Series(means | t_test(net.mean(), se, len(net) - 1))

    def _terms(self, model: Model) -> Floats:
        if (names := tuple(factors_of(model))) not in self._fitted:
            factors = np.stack([self._factors[name][:, self._kept] for name in names], axis=2)
            self._fitted[names] = _adjusted_r2_terms(self._returns[:, self._kept], factors)
        return self._fitted[names]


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
    returns = sorts.excess_returns.where(complete_months(sorts), axis=0)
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
