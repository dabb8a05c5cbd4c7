"""The sample that the report analyses, and its section on what was read and repaired."""

from typing import Any

import numpy as np
import pandas as pd

from lqlib.cleaning.prices import DOUBT, NO_QUOTES
from lqlib.datasets.own.samples import period_of
from lqlib.datasets.study import Study
from lqlib.inputs import listed
from lqlib.report.document import Section, counted
from lqlib.spans import lacking_dates

# A stock with no price for longer than this, at the end of the sample, no longer trades.
LONGEST_PAUSE = pd.Timedelta(days=20)


def panels(study: Study) -> dict[str, Any]:
    """The study's panels by their kind of rows, the finest first."""
    found: dict[str, Any] = {"daily": study.has_daily and study.daily, "weekly": study.weekly}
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
        "A price that only repeats the last one, on a holiday or after a delisting, is stale, and "
        "becomes a gap. A jump is repaired only if no news could explain it: a bad tick that is "
        "soon undone, an evident split, or a level shift from a change of unit. A possible split "
        "could be news, and is in doubt: it stays in the prices, but no daily or weekly beta uses "
        "it. Reversals, lone jumps and total losses count as news."
    )
    for kind, panel in panels(study).items():
        section.code.append(f"print(study.{kind}, study.{kind}.changes)")
        _jumps(section, panel.changes, kind)
    if lacking := lacking_dates(main.prices.index):
        section.leave_out(lacking, "Returns across missing dates")
    caps = study.monthly.market_caps if study.has_monthly else None
    if caps is not None and len(unvalued := caps.columns[caps.isna().all()]):
        reason = f"they have no market value ({section.named(unvalued)})"
        section.leave_out(reason, f"Value weights of {counted(len(unvalued), 'stock')}")
    if study.extra_panels:
        section.leave_out(listed(study.extra_panels), "Further daily panels of the study")


def _jumps(section: Section, changes: pd.DataFrame, kind: str) -> None:
    if (jumps := changes[~changes["rule"].isin(NO_QUOTES)]).empty:
        section.say(f"No {kind} price makes a suspect jump.")
        return
    jumps = jumps.sort_values("jump", key=abs, ascending=False, kind="stable")
    headings = {"asset": "Stock", "date": "Date", "rule": "Kind", "applied": "Repaired"}
    moves = np.expm1(jumps["jump"]).mask(jumps["rule"] == "total loss", -1.0)
    table = jumps[list(headings)].rename(columns=headings).assign(Move=moves).set_index("Stock")
    title = f"Suspect {kind} prices"
    section.table(table, f"{kind}-suspects", "Largest first.", {"Move": "+,.0%"}, fold=title)
