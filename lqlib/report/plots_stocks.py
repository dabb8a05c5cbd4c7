"""The picture of many stocks' betas."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lqlib.report import figures


def draw_betas(recommended: pd.DataFrame, ls: pd.Series, lq: pd.Series, names: list[str]) -> None:
    """A table of ``beta_test`` and two rival betas, all in the order of the stocks' ``names``."""
    names, places = figures.tick_labels(names), np.arange(1, len(names) + 1)
    _, ax = plt.subplots(figsize=(6.4, 1.4 + 0.22 * len(places) if names else 4.6))
    betas, lower, upper = (recommended[part] for part in ("beta", "lower", "upper"))
    size = 6 if names else 2.5
    ax.axvline(1, color=figures.GREY, lw=1)
    ax.hlines(places, lower, upper, figures.RECOMMENDED, lw=4 if names else 0.5, alpha=0.2)
    style: dict[str, Any] = {"ms": size, "mew": size / 4}
    ax.plot(betas, places, "o", c=figures.RECOMMENDED, label="Recommended", zorder=3, **style)
    ax.plot(ls, places, "|", c=figures.LS, label="LS", **style)
    ax.plot(lq, places, "x", c=figures.LQ, label="LQ", **style)
    if names:
        ax.set_yticks(places, names)
    # A few wild LQ betas would otherwise flatten the rest.
    left, right = ax.get_xlim()
    ax.set_xlim(max(left, betas.min() - 1), min(right, betas.max() + 1))
    ax.set(xlabel="Beta", ylabel="" if names else "Stocks in order of beta")
    ax.set_ylim(0, len(places) + 1)
    ax.figure.legend(loc="outside upper center", ncols=3, markerscale=1 if names else 2.4)
