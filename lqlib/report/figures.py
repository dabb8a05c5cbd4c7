"""One style for every figure."""

from collections.abc import Collection
from pathlib import Path

import matplotlib.dates as mdates
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from lqlib.datasets.study import Crises

# The three betas and the verdicts each have a colour that means nothing else.
LS, LQ, RECOMMENDED, GREY = "#0072B2", "#D55E00", "#4B1D91", "#6E6E6E"
VERDICTS = {"holds": "#007A59", "partly holds": "#946200", "does not hold": "#A8235F"}
OTHERS = ("#2F3E46", "#56B4E9", "#E0B400", "#B39DDB", "#000000")
COLOURS = {"LS": LS, "LQ": LQ}
MOST_LABELS, LONGEST_LABEL = 40, 20
# The font has the Latin, Greek and Cyrillic letters, which come before this one, and punctuation.
LETTERS_END, PUNCTUATION = "\u0500", "–—‘’“”…€"


def use_style() -> None:
    """Apply the book's style to every later figure."""
    plt.style.use(Path(__file__).with_name("book.mplstyle"))
    plt.rc("axes", prop_cycle=plt.cycler(color=[*OTHERS, GREY]))


def plain(name: object) -> str:
    """A user's text as a label that matplotlib will not read as mathematics."""
    return str(name).replace("$", r"\$")


def tick_labels(names: Collection[object]) -> list[str]:
    """Users' names cut to fit an axis; none if they are too many, or the font lacks a letter."""
    texts = [str(name) for name in names]
    if (
        len(texts) > MOST_LABELS
        or max(set("".join(texts)) - set(PUNCTUATION) | {""}) >= LETTERS_END
    ):
        return []
    half = LONGEST_LABEL // 2
    return [plain(f"{t[:half]}…{t[-half:]}" if len(t) > LONGEST_LABEL + 1 else t) for t in texts]


def draw_intervals(
    axes: Axes, table: pd.DataFrame, colours: list[str], size: float, zero: str = GREY
) -> pd.DataFrame:
    """Each row's ``estimate`` from ``lower`` to ``upper``, top down. Returns them in percent."""
    percent, rows = 100 * table[["estimate", "lower", "upper"]], range(len(table))
    axes.axvline(0, color=zero, lw=1)
    axes.hlines(rows, percent["lower"], percent["upper"], colours)
    axes.scatter(percent["estimate"], rows, s=size, c=colours, zorder=3)
    axes.set_yticks(rows, [plain(name) for name in table.index])
    axes.set_ylim(len(table) - 0.4, -0.6)
    return percent


def shade_crises(axes: Axes, crises: Crises) -> None:
    """Shade the crises that fall within a drawn date axis, without widening it."""
    limits = axes.get_xlim()
    for start, end in crises.values():
        axes.axvspan(mdates.date2num(start), mdates.date2num(end), color="0.88", lw=0, zorder=0)
    axes.set_xlim(limits)
