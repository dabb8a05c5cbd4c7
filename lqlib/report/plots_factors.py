"""The figures of a sort and of a factor model."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lqlib.report.figures import GREY, OTHERS, draw_intervals, tick_labels


def draw_groups(summary: pd.DataFrame, kind: str, ax: Axes | None = None) -> Axes:
    """Each row of ``Sorts.summary`` as a point with its interval."""
    size = 6.4, 1.2 + 0.28 * min(len(summary), 40)
    ax = ax or plt.subplots(figsize=size, layout="constrained")[1]
    colours = [OTHERS[n % len(OTHERS)] for n in pd.factorize(summary.index.get_level_values(0))[0]]
    rows = [f"{name}: {group}" for name, group in summary.index]
    draw_intervals(ax, summary.set_axis(rows), colours, 50)
    ax.set_xlabel(f"Mean {kind} excess return (% a month), with 95% interval")
    return ax


def draw_alphas(alphas: pd.DataFrame, ax: Axes | None = None) -> Axes:
    """Each asset's ``estimate`` from ``lower`` to ``upper``; many go unnamed, in rising order."""
    ax = ax or plt.subplots(layout="constrained")[1]
    named = tick_labels(alphas.index)
    alphas = alphas if named else alphas.sort_values("estimate")
    places = np.arange(len(alphas))
    ax.axhline(0, color=GREY, lw=1)
    ax.vlines(places, alphas["lower"], alphas["upper"], color=OTHERS[0], lw=2 if named else 0.5)
    ax.plot(places, alphas["estimate"], "o", color="black", ms=5 if named else 1.5)
    if named:
        ax.set_xticks(places, named, rotation=90, size="x-small" if len(named) > 25 else "small")
    ax.set_xlabel("Asset" if named else "Assets in order of alpha")
    ax.set_ylabel("Alpha per period, with 95% interval")
    return ax
