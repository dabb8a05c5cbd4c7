"""A factor model's results as tables, for a terminal, a notebook, LaTeX or a workbook."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np
import pandas as pd

WIDTH = 96
TITLES = {
    "tests": "Are all alphas zero?",
    "alphas": "Alphas, with 95% bootstrap intervals",
    "betas": "Betas",
    "premia": "Risk premia, with 95% bootstrap intervals",
}
# Many pipes cannot encode these signs, and pdfLaTeX does not know the first.
PLAIN = {"T − N − K": "T - N - K", "adj. R²": "adj. R2"}


@dataclass(frozen=True, eq=False, repr=False)
class Summary:
    """What ``FactorModel.summary`` returns: text in a terminal, HTML in a notebook.

    Attributes
    ----------
    heading : str
        The sample and the kind of standard errors.
    tables : dict of DataFrame
        "tests", "alphas", "betas" and "premia", unrounded, as far as the data support them. Each
        uses the heading's sample, unless a column ``sample`` gives a row's own.
    notes : list of str
        What was dropped, left out or could not be computed, and why.
    """

    heading: str
    tables: dict[str, pd.DataFrame]
    notes: list[str]

    def __repr__(self) -> str:
        parts = [fill(self.heading, WIDTH)]
        for name, table in self.tables.items():
            shown = _rounded(table).rename(columns=PLAIN)
            parts.append(f"{TITLES[name]}\n{shown.to_string(line_width=WIDTH)}")
        return "\n\n".join([*parts, *(fill(note, WIDTH) for note in self.notes)])

    def _repr_html_(self) -> str:
        parts = [f"<p>{escape(self.heading)}</p>"]
        for name, table in self.tables.items():
            parts += [f"<p><b>{TITLES[name]}</b></p>", _rounded(table).to_html(border=0)]
        parts += [f"<p>{escape(note)}</p>" for note in self.notes]
        # A span round each dollar sign keeps a notebook from reading labels as mathematics.
        body = "\n".join(parts).replace("$", "<span>$</span>")
        return f'<div class="tex2jax_ignore mathjax_ignore">\n{body}\n</div>'

    def to_latex(self) -> str:
        """The heading, notes and rounded tables as LaTeX, for the packages booktabs and longtable.

        Load fontenc with the option T1 too, or use XeLaTeX, if a name holds ``<``, ``>`` or ``|``.
        """
        words = _latex_text(self._words()).hide(axis=0).hide(axis=1)
        parts = [words.to_latex(column_format=r"p{0.9\linewidth}", environment="longtable")]
        for name, table in self.tables.items():
            shown = _rounded(table).rename(columns=PLAIN)
            parts.append(
                _latex_text(shown).to_latex(
                    column_format="l" + "r" * shown.shape[1],
                    environment="longtable",
                    caption=TITLES[name].replace("%", r"\%"),
                    hrules=True,
                )
            )
        return "\n".join(parts)

    def to_excel(self, path: str | Path) -> None:
        """Write a workbook with a sheet for each unrounded table, and one of heading and notes."""
        with pd.ExcelWriter(path, engine="openpyxl") as writer:
            for name, table in self.tables.items():
                table.to_excel(writer, sheet_name=name)
            self._words().to_excel(writer, sheet_name="notes", header=False, index=False)
            for cell in (cell for sheet in writer.book for row in sheet for cell in row):
                # openpyxl takes a name such as "=SUM(A1)" for a formula, and "#N/A" for an error.
                if cell.data_type in ("f", "e"):
                    cell.data_type, cell.quotePrefix = "s", True

    def _words(self) -> pd.DataFrame:
        return pd.DataFrame([self.heading, *self.notes])


def _latex_text(table: pd.DataFrame) -> Any:
    """A Styler that escapes all text. Braces keep a leading [ or * from joining the line break."""
    labels = {"index": list(map(str, table.index)), "columns": list(map(str, table.columns))}
    text = {"formatter": "{{{}}}", "escape": "latex"}
    style = pd.DataFrame(table.to_numpy(dtype=object), **labels).style.format(**text)
    return style.format_index(**text).format_index(**text, axis=1)


def _rounded(table: pd.DataFrame) -> pd.DataFrame:
    """Text, with three significant digits in the largest number of each column."""

    def column_text(column: pd.Series) -> pd.Series:
        if column.dtype.kind != "f":
            return column
        largest = column.abs().max()
        decimals = int(np.clip(2 - np.floor(np.log10(largest)), 2, 8)) if largest > 0 else 2
        decimals = 4 if column.name == "p-value" else decimals
        return column.map(lambda value: "-" if np.isnan(value) else f"{value:z.{decimals}f}")

    return pd.concat([column_text(column) for _, column in table.items()], axis=1)
