"""A scorecard, or any of its rows, as a table and as sentences."""

import pandas as pd

from lqlib.replication.scorecard.rules import INCONCLUSIVE, UNTESTABLE
from lqlib.report.tables import Markup, format_value

NUMBERS = {"Ours": "ours", "Lower": "lower", "Upper": "upper", "Paper": "published"}


def claims_table(card: pd.DataFrame, *, verdicts: bool = True, links: bool = True) -> pd.DataFrame:
    """The claims as text. Each estimate ``links`` to the book's evidence, or names its method."""
    rows = []
    for label, row in card.iterrows():
        words = f"{label}. {row['claim']} ({row['place']}). {row['quantity']}"
        if verdicts and pd.notna(row["detectable"]):
            words += f"; could detect {format_value(row['detectable'], row['digits']).lstrip('+')}"
        cells = {"Claim": f"{words}.", "Verdict": row["verdict"]}
        cells |= {name: format_value(row[key], row["digits"]) for name, key in NUMBERS.items()}
        if links:
            cells["Ours"] = Markup(f"[{cells['Ours']}](#{row['evidence']})")
        rows.append(cells if links else cells | {"Method": row["method"]})
    return pd.DataFrame(rows, dtype=object).drop(columns=[] if verdicts else "Verdict")


def summary_sentences(card: pd.DataFrame) -> str:
    """A sentence for each central claim, with its verdict and our estimate."""
    sentences = []
    for row in card[card["central"]].itertuples():
        ours = "" if row.verdict == UNTESTABLE else f": {format_value(row.ours, row.digits)}"
        verdict = f"is {row.verdict}" if row.verdict == INCONCLUSIVE else row.verdict
        sentences.append(f"“{row.title}” ({row.Index}{ours}) {verdict}.")
    return " ".join(sentences)
