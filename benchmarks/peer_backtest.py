"""The default backtest as a competent user of NumPy would write it, for returns with no gaps."""

from __future__ import annotations

import numpy as np

from lqlib.inputs import Floats


def numpy_backtest(
    returns: Floats, betas: Floats, members: np.ndarray, window: int, hold: int
) -> tuple[Floats, Floats, Floats]:
    """Returns, turnover and trades of each method and of equal weights. The betas come free.

    ``betas`` is rebalances by methods by stocks, and ``members`` portfolios by size.
    """
    (portfolios, size), strategies = members.shape, betas.shape[1] + 1
    earned = np.empty((strategies, portfolios, len(returns) - window))
    changed, traded = np.zeros((2, strategies, portfolios))
    spread_out = np.zeros((strategies, portfolios, returns.shape[1]))
    before = drifted = np.zeros(0)
    for j, start in enumerate(range(window, len(returns), hold)):
        own = betas[j][:, members]
        mean = own.mean(axis=2, keepdims=True)
        tilts = own - mean
        weights = np.full((strategies, portfolios, size), 1 / size)
        weights[:-1] += (1 - mean) * tilts / (tilts * tilts).sum(axis=2, keepdims=True)
        if j:
            changed += np.abs(weights - before).sum(axis=2)
            traded += np.abs(weights - drifted).sum(axis=2)
        growth = np.exp(returns[start : start + hold].cumsum(axis=0))
        spread_out[:, np.arange(portfolios)[:, None], members] = weights
        wealth = spread_out @ growth.T
        period = earned[..., start - window : start - window + hold]
        period[..., 0], period[..., 1:] = wealth[..., 0] - 1, wealth[..., 1:] / wealth[..., :-1] - 1
        before, drifted = weights, weights * growth[-1, members] / wealth[..., -1:]
    return earned, changed / (len(betas) - 1), traded
