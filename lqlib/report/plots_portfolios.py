"""The plot of a backtest."""

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from lqlib.betas.methods import LABELS
from lqlib.dates import as_dates
from lqlib.report import figures


def draw_lead(lead: pd.DataFrame, first: str, second: str, ax: Axes | None = None) -> Axes:
    """Draw ``Backtest.lead``: the median portfolio inside the middle 90% of them."""
    ax = ax or plt.subplots(layout="constrained")[1]
    ahead, behind = (figures.plain(LABELS.get(name, name)) for name in (first, second))
    colour = figures.COLOURS.get(ahead, figures.OTHERS[0])
    dates = lead.index if (dated := as_dates(lead.index)) is None else dated
    ax.plot(dates, lead["median"], color=colour, label="Median portfolio")
    band = dates, lead["low"], lead["high"]
    ax.fill_between(*band, color=colour, alpha=0.2, lw=0, label="Middle 90% of portfolios")
    ax.axhline(0, color=figures.COLOURS.get(behind, figures.GREY))
    ax.set(xlabel="Date", ylabel=f"{ahead} wealth above {behind} wealth")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2, frameon=False)
    return ax
