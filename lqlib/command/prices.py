"""The sample that the report analyses, and its section on what was read and repaired."""

from __future__ import annotations

import numpy as np
import pandas as pd

from lqlib.cleaning.prices import DOUBT, NO_QUOTES
from lqlib.datasets.own.samples import period_of
from lqlib.datasets.study import DailyPanel, MonthlyPanel, Study
from lqlib.inputs import listed
from lqlib.report.document import Section, counted
from lqlib.spans import lacking_dates

# A stock with no price for longer than this, at the end of the sample, no longer trades.
LONGEST_PAUSE = pd.Timedelta(days=20)
RULES = {
    "bad tick": "A bad tick is a wild price that is soon undone. Its repair is a gap.",
    "split": "A split is a lasting move by a usual split ratio that no news could explain. Its "
    "repair rescales the later prices.",
    "level shift": "A level shift is a change of unit. Its repair is a gap, and rescales the later "
    "prices.",
    DOUBT: "A possible split may as well be news. It stays in the prices, but a daily or weekly "
    "beta leaves it out.",
    "reversal": "A reversal is like a bad tick but smaller, so it may be real and stays.",
    "lone jump": "A lone jump is any other very large move. It counts as news, and stays.",
    "total loss": "A total loss is a price that falls to zero for good. It stays.",
}


def panels(study: Study) -> dict[str, DailyPanel | MonthlyPanel]:
    """The study's panels by their kind of rows, the finest first."""
    found = {"daily": study.has_daily and study.daily, "weekly": study.weekly}
    found["monthly"] = study.has_monthly and study.monthly
    return {kind: panel for kind, panel in found.items() if panel}


def stock_facts(study: Study) -> pd.DataFrame:
    """Each stock's name, if the file gives one, and its last date if it no longer trades."""
    ended = []
    for prices in (panel.prices for panel in panels(study).values()):
        last = prices.notna()[::-1].idxmax()
        ended.append(last.where((last < prices.index[-1] - LONGEST_PAUSE) | (prices == 0).any()))
    dates = pd.concat(ended).loc[lambda dates: ~dates.index.duplicated()]
    return pd.DataFrame(
        {"Name": [study.names.get(code, "") for code in dates.index], "Ended": dates}
    )


def sample(study: Study, stocks: pd.DataFrame) -> str:
    kind, panel = next(iter(panels(study).items()))
    dates, market = panel.prices.index[1:], panel.market.name
    ended = stocks["Ended"][panel.prices.columns]
    dead = f", of which {ended.count():,} stopped trading before the end" if ended.count() else ""
    against = "" if str(market).lower() in ("market", "none") else f" The market is {market}."
    return (
        f"The sample is {len(dates):,} {kind} returns, {period_of(dates)}, of "
        f"{counted(len(ended), 'stock')}{dead}.{against}"
    )


def describe(section: Section, study: Study) -> None:
    main = next(iter(panels(study).values()))
    doubts = (main.changes["rule"] == DOUBT).any()
    advice = " Check those in doubt against another source." if doubts else ""
    section.answer(main.cleaning_summary() + advice)
    section.say(study.description)
    section.say(
        "A price is stale if it only repeats the last one, on a holiday, in a halt or after a "
        "delisting, and impossible if it is not positive. Both become gaps. A date on which the "
        "market has no new level is left out for every stock. Each panel of the study lists every "
        "such price in its table of changes."
    )
    for kind, panel in panels(study).items():
        _jumps(section, panel.changes, kind, fold=panel is not main)
    if lacking := lacking_dates(main.prices.index):
        section.leave_out(lacking, "Returns across missing dates")
    caps = study.monthly.market_caps if study.has_monthly else None
    if caps is not None and len(unvalued := caps.columns[caps.isna().all()]):
        reason = f"they have no market value ({section.named(unvalued)})"
        section.leave_out(reason, f"Value weights of {counted(len(unvalued), 'stock')}")
    if study.extra_panels:
        section.leave_out(listed(study.extra_panels), "Further daily panels of the study")


def _jumps(section: Section, changes: pd.DataFrame, kind: str, fold: bool) -> None:
    jumps = changes[~changes["rule"].isin(NO_QUOTES)]
    if jumps.empty:
        section.say(f"No {kind} price makes a suspect jump.")
        return
    jumps = jumps.sort_values("jump", key=abs, ascending=False, kind="stable")
    headings = {"asset": "Stock", "date": "Date", "rule": "Kind", "applied": "Repaired"}
    moves = np.expm1(jumps["jump"]).mask(jumps["rule"] == "total loss", -1.0)
    table = jumps[list(headings)].rename(columns=headings).assign(Move=moves).set_index("Stock")
    meanings = " ".join(text for rule, text in RULES.items() if (jumps["rule"] == rule).any())
    caption = f"Suspect {kind} prices, largest move first. {meanings}"
    title = f"Suspect {kind} prices" if fold else None
    section.table(table, f"{kind}-suspects", caption, {"Move": "+,.0%"}, fold=title)
