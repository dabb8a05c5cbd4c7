"""What the holder of a share earns: every move of its price, across a halt too."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def total_losses(prices: NDArray[np.float64]) -> NDArray[np.bool_]:
    """True on the first zero after a column's last positive price; dates by assets.

    Any other zero is a gap: the price comes back, has not yet begun, or is already lost.
    """
    losses = np.zeros(prices.shape, dtype=bool)
    zeros = prices == 0
    for column in np.flatnonzero(zeros.any(axis=0)):
        alive, worthless = np.flatnonzero(prices[:, column] > 0), np.flatnonzero(zeros[:, column])
        if len(alive) and worthless[-1] > alive[-1]:
            losses[worthless[worthless > alive[-1]][0], column] = True
    return losses


def holders_returns(prices: pd.DataFrame) -> pd.DataFrame:
    """Simple returns on the rows of ``prices``, from each stock's first price to its last.

    A halt earns nothing, and the row on which the price is back earns the whole move.
    """
    values = prices.to_numpy()
    quoted = (values > 0) | total_losses(values)
    held = prices.where(quoted).ffill()
    return (held / held.shift() - 1).where(np.logical_or.accumulate(quoted[::-1])[::-1])
