"""The picture of paper B's advice, as its sample and its measure change."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from lqlib.datasets.study import Crises
from lqlib.report.figures import OTHERS, draw_intervals

IN_LOGS, IN_MONEY = OTHERS[1], OTHERS[0]


def draw_steps(steps: pd.DataFrame, crises: Crises | None = None) -> Axes:
    """Each step's monthly ``estimate``, with its interval from ``lower`` to ``upper``.

    The last step is money and the others are means of logs. ``crises`` is not used.
    """
    ax = plt.subplots(figsize=(6.4, 1.1 + 0.6 * len(steps)))[1]
    percent = draw_intervals(ax, steps, [IN_LOGS] * (len(steps) - 1) + [IN_MONEY], 60)
    for row, value in enumerate(percent["estimate"]):
        ax.text(value, row - 0.16, f"{value:+.2f}%".replace("-", "−"), ha="center")
    ax.set_xlabel("Return of the advice (% a month)")
    ax.grid(False, axis="y")
    return ax
