"""The picture of a scorecard's central claims."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lqlib.report.figures import GREY, VERDICTS

CLAIMED_SIDE = "#E4ECF4"
SIZE_JUDGED = "direction and size"


def draw_central(card: pd.DataFrame, crises: object = None, *, verdicts: bool = True) -> Figure:
    """One strip for each central claim, on its own scale. A page passes ``crises``, unused."""
    rows = list(card[card["central"]].itertuples())
    size = (6.4, 0.5 + 1.08 * len(rows))
    figure, axes = plt.subplots(len(rows), squeeze=False, figsize=size, layout="constrained")
    figure.get_layout_engine().set(h_pad=0.07)  # type: ignore[union-attr,call-arg]
    for ax, row in zip(axes[:, 0], rows, strict=True):
        colour = VERDICTS.get(row.verdict, GREY) if verdicts else "black"
        ax.set_title(f"{row.Index}  {row.title}", loc="left", fontsize=12, weight="bold", pad=4)
        if verdicts and not row.reason:
            ax.set_title(row.verdict, loc="right", fontsize=12, weight="bold", color=colour, pad=4)
        _draw_strip(ax, row, colour)
    keys = {
        "Ours, with 95% interval": Line2D([], [], color=GREY, lw=3, marker="o", ms=8),
        "The claimed side of zero": Patch(color=CLAIMED_SIDE),
        "The paper's value": Line2D([], [], color="black", ls="", marker="D"),
        "The same, size not judged": Line2D([], [], color="black", ls="", marker="D", mfc="w"),
    }
    figure.legend(keys.values(), keys, loc="outside lower center", ncols=2, fontsize=10)
    return figure


def _draw_strip(ax: Axes, row: Any, colour: str) -> None:
    if row.reason:
        ax.text(0, 0.5, row.verdict.capitalize(), color=GREY, va="center")
        ax.set_axis_off()
        return
    reach = 1.1 * np.nanmax(np.abs([row.lower, row.upper, row.published])) or 1
    ax.axvspan(0, row.sign * reach, color=CLAIMED_SIDE, lw=0)
    ax.axvline(0, color="black", lw=1)
    ax.plot([row.lower, row.upper], [0, 0], color=colour, lw=3, solid_capstyle="butt")
    ax.plot(row.ours, 0, "o", color=colour, ms=8)
    ax.plot(row.published, 0, "kD", mfc="black" if row.rule == SIZE_JUDGED else "white")
    ax.set(xlim=(-reach, reach), ylim=(-1, 1), yticks=[])
    ax.set_xlabel(row.quantity, fontsize=10, labelpad=1, color="0.3")
    ax.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if str(row.digits).endswith("%"):
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0 if reach > 0.05 else 1))
    ax.tick_params(labelsize=10, pad=0)
    ax.spines["left"].set_visible(False)
    ax.grid(False)
