"""A contest of betas as pictures, as a table and in words."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import FuncFormatter

from lqlib.betas.methods import LABELS, RECOMMENDED
from lqlib.report import figures
from lqlib.report.tables import Formats

# Where the losses span more than this factor, a linear axis would hide the small ones.
WIDEST_LINEAR = 10
COLOURS = figures.COLOURS | {LABELS[RECOMMENDED]: figures.RECOMMENDED}
TITLES = {
    "All days": "Hedge, all days",
    "Worst days": "Hedge, worst days",
    "Next LS beta": "Forecast",
}


def draw_excess(table: pd.DataFrame, label: str, ax: Axes | None = None) -> Axes:
    """Each row's ``estimate`` as a point and its interval as a line, in percent."""
    ax = plt.subplots(layout="constrained")[1] if ax is None else ax
    colours = [COLOURS.get(name, figures.GREY) for name in table.index]
    percent = figures.draw_intervals(ax, table, colours, 25, zero=figures.LS)
    sizes = percent["estimate"].abs()
    unit = 10 ** np.ceil(np.log10(sizes[sizes > 0].quantile(0.25)))
    if percent.abs().max(axis=None) > WIDEST_LINEAR * unit:
        ax.set_xscale("symlog", linthresh=unit, linscale=0.8)
        ax.autoscale(axis="x")
        ax.xaxis.set_major_formatter(FuncFormatter(lambda v, _: f"{v:g}".replace("-", "−")))
    untested = percent["lower"].isna().all() and label
    squeezed = ax.get_xscale() == "symlog" and label
    notes = {"Too few years for intervals": untested, f"Logarithmic beyond ±{unit:g}": squeezed}
    ax.set_xlabel("\n".join([label, *(note for note, due in notes.items() if due)]))
    return ax


def draw_standings(standings: pd.DataFrame) -> None:
    """One panel for each score of a table by score and estimator."""
    figure, axes = plt.subplots(1, 3, sharey=True, figsize=(6.4, 4.6))
    for ax, (score, title) in zip(axes, TITLES.items(), strict=True):
        draw_excess(standings.loc[score], "", ax).set_title(title)
        ax.tick_params(axis="x", labelsize=9, labelrotation=90)
    figure.supxlabel("Loss above that of LS (%); left of the blue line is better", size="medium")


def league(standings: pd.DataFrame) -> tuple[pd.DataFrame, Formats]:
    """Each estimator's excess loss and adjusted p-value on each score, and their formats."""
    columns: dict[str, pd.Series] = {}
    for score, title in TITLES.items():
        rows = standings.loc[score].drop("LS")
        columns |= {title: rows["estimate"], f"p ({title.split(', ')[-1].lower()})": rows["holm"]}
    digits = {name: "p" if name.startswith("p") else "+.1%" for name in columns}
    return pd.DataFrame(columns), digits


def compared(row: pd.Series) -> str:
    """A row of a contest's summary in words, to follow "its error is"."""
    size = f"{abs(row['estimate']):.1%} {'above' if row['estimate'] > 0 else 'below'} that of LS"
    if pd.isna(row["lower"]):
        return f"{size} (too few years for an interval)"
    return f"{size} (95% interval {row['lower']:+.1%} to {row['upper']:+.1%})".replace("-", "−")
