"""A scorecard, or any of its rows, as a picture, a table and sentences."""

from __future__ import annotations

from typing import Any

import pandas as pd

from lqlib.replication.scorecard.rules import FAILS, HOLDS, INCONCLUSIVE, PARTLY, UNTESTABLE
from lqlib.report.tables import Markup, format_value


def interval_text(estimate: float, lower: float, upper: float, digits: int | str) -> str:
    """An estimate with its interval, if it has one, in square brackets."""
    value, low, high = (format_value(each, digits) for each in (estimate, lower, upper))
    return value if pd.isna(lower) else f"{value} [{low},\xa0{high}]"


def detectable_text(row: Any) -> str:
    """The smallest effect that a row's test could have detected, with no sign."""
    return format_value(row.detectable, row.digits).lstrip("+")


def claims_table(card: pd.DataFrame, *, verdicts: bool = True, links: bool = True) -> pd.DataFrame:
    """The claims as text. With ``links``, each label leads to its evidence in the book."""
    rows = [
        {
            "No.": Markup(f"[{row.Index}](#{row.evidence})") if links else row.Index,
            "Claim": f"{row.claim} ({row.place})",
            "Verdict": row.verdict,
            "What we measure": row.quantity,
            "Paper": format_value(row.published, row.digits),
            "Ours": _ours(row, verdicts),
        }
        for row in card.itertuples()
    ]
    table = pd.DataFrame(rows, dtype=object)
    return table if verdicts else table.drop(columns="Verdict")


def _ours(row: Any, verdicts: bool) -> str:
    found = interval_text(row.ours, row.lower, row.upper, row.digits)
    if not verdicts or row.verdict != INCONCLUSIVE:
        return found
    if pd.isna(row.detectable):
        return f"{found}; too wide to detect any effect"
    return f"{found}; could detect {detectable_text(row)}"


def summary_sentences(card: pd.DataFrame) -> str:
    """The verdicts on the central claims, with our estimates."""
    plurals = {
        HOLDS: "hold",
        PARTLY: "partly hold",
        FAILS: "do not hold",
        INCONCLUSIVE: "are inconclusive",
        UNTESTABLE: UNTESTABLE,
    }
    central, sentences = card[card["central"]], []
    for verdict, plural in plurals.items():
        named = [_named(row) for row in central[central["verdict"] == verdict].itertuples()]
        if len(named) > 1:
            sentences.append(f"The claims {', '.join(named[:-1])} and {named[-1]} {plural}.")
        elif named:
            singular = f"is {verdict}" if verdict == INCONCLUSIVE else verdict
            sentences.append(f"The claim {named[0]} {singular}.")
    return " ".join(sentences)


def _named(row: Any) -> str:
    ours = "" if row.reason else f": {format_value(row.ours, row.digits)}"
    return f"“{row.title}” ({row.Index}{ours})"
