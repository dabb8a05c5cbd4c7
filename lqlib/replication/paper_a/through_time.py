"""Paper A's claims about rolling slopes: how they rank stocks, and whether LQ foresees crises."""

import math

import numpy as np
import pandas as pd
import scipy

from lqlib.betas.estimators import rolling_beta
from lqlib.betas.excess import cosine_test
from lqlib.betas.methods import sample_slopes
from lqlib.datasets import needs
from lqlib.datasets.needs import MET, Need
from lqlib.datasets.study import Crises, DailyPanel, Study
from lqlib.gaps import most_of
from lqlib.inputs import NotEnoughData
from lqlib.standard_errors import t_test

YEAR = 250
FEWEST_STOCKS = 10
BEFORE, CALM, DURING = "Before a crisis", "Calm", "In a crisis"


def month_ends(frame: pd.DataFrame) -> pd.DataFrame:
    """The last row of each month."""
    return frame.groupby([frame.index.year, frame.index.month]).tail(1)


def month_end_betas(panel: DailyPanel, window: int = YEAR) -> pd.DataFrame:
    """Rolling slopes on each month's last day: dates by ("LS" or "LQ", stock)."""
    slopes = {
        name: month_ends(rolling_beta(panel.returns, panel.market, window, name.lower()))
        for name in ("LS", "LQ")
    }
    return pd.concat(slopes, axis=1).dropna(how="all")


def rank_agreement(panel: DailyPanel, window: int = YEAR) -> pd.DataFrame:
    """The series of Figure 6, at each month-end with ten stocks or more.

    The columns are the ``spearman`` correlation of LS and LQ slopes, whether it is significant at
    1% (``spearman_significant``), and the share of the top tenth by LS that is in the top tenth
    by LQ (``top_decile_overlap``).
    """
    slopes = month_end_betas(panel, window)
    rows = {}
    for date, ls, lq in zip(slopes.index, slopes["LS"].values, slopes["LQ"].values, strict=True):
        both = ~np.isnan(ls + lq)
        if both.sum() >= FEWEST_STOCKS and np.ptp(ls[both]) > 0:
            top = math.ceil(both.sum() / 10)
            ls_top, lq_top = (np.argsort(-v[both], kind="stable")[:top] for v in (ls, lq))
            spearman, pvalue = scipy.stats.spearmanr(ls[both], lq[both])
            rows[date] = spearman, float(pvalue <= 0.01), np.isin(ls_top, lq_top).mean()
    if not rows:
        raise NotEnoughData(f"A ranking needs {FEWEST_STOCKS} stocks with betas on the same date.")
    columns = ["spearman", "spearman_significant", "top_decile_overlap"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=columns).rename_axis("Date")


def rankings(panel: DailyPanel, window: int = YEAR) -> pd.DataFrame:
    """The means of ``rank_agreement`` over calendar years, with 95% intervals."""
    table = mean_over_years(rank_agreement(panel, window))
    return table.clip(pd.Series([-1, 0, 0], table.index), 1, axis=0)


def mean_over_years(series: pd.DataFrame) -> pd.DataFrame:
    """Each column's mean over calendar years, with a 95% interval if there are four or more."""
    yearly = series.groupby(series.index.year).mean()
    return cosine_test(yearly).assign(estimate=yearly.mean())[["estimate", "lower", "upper"]]


def crisis_years(
    panel: DailyPanel, crises: Crises, lead: int = 0, *, window: int = YEAR
) -> pd.DataFrame:
    """LQ against LS in years of ``window`` days before crises, inside them, and in calm times.

    A year "Before a crisis" ends ``lead`` days before its start, and counts only if no other crisis
    intervenes. The days outside all crises and their run-ups are cut into "Calm" years. No two
    years share a day. Each row, dated by its year's last day, has the year's ``first`` day, its
    ``phase``, and the ``share`` of stocks with LQ above LS.
    """
    dates, returns, market = panel.returns.index, panel.returns.to_numpy(), panel.market.to_numpy()
    rows = []
    for stop, phase in _years(dates, crises, lead, window):
        y, x = returns[stop - window : stop], market[stop - window : stop]
        y = y[:, np.isfinite(y + x[:, None]).sum(axis=0) >= most_of(window)]
        if y.size:
            lq, ls = (sample_slopes(x, y, method) for method in ("lq", "ls"))
            # A price that never moves has equal slopes, and takes neither side.
            if decided := np.sum(lq > ls) + np.sum(lq < ls):
                rows.append(
                    (dates[stop - 1], dates[stop - window], phase, np.sum(lq > ls) / decided)
                )
    return pd.DataFrame(rows, columns=["Date", "first", "phase", "share"]).set_index("Date")


def _years(dates: pd.Index, crises: Crises, lead: int, window: int) -> list[tuple[int, str]]:
    """The row at which each year stops, and its phase."""
    in_crisis, run_up = np.zeros((2, len(dates)), dtype=bool)
    for start, end in crises.values():
        in_crisis[dates.searchsorted(start) : dates.searchsorted(end, "right")] = True
    stops = set()
    for start, _ in crises.values():
        # A crisis that starts after the sample still has its run-up inside it.
        first = dates.searchsorted(start) + max(
            0, np.busday_count(dates[-1].date(), start.date()) - 1
        )
        days = slice(max(0, first - lead - window), first)
        run_up[days] = True
        if window <= first - lead <= len(dates) and not in_crisis[days].any():
            stops.add((first - lead, BEFORE))
    for phase, allowed in ((CALM, ~in_crisis & ~run_up), (DURING, in_crisis)):
        for first, last in np.flatnonzero(np.diff(allowed, prepend=False, append=False)).reshape(
            -1, 2
        ):
            stops |= {(stop, phase) for stop in range(first + window, last + 1, window)}
    return sorted(stops)


def anticipation(
    panel: DailyPanel, crises: Crises, lead: int = 0, *, window: int = YEAR
) -> pd.Series:
    """Test whether LQ exceeds LS for more stocks before a crisis than in calm years.

    Each of the ``crisis_years`` is one observation, however many stocks it has. ``estimate`` is the
    mean share ``before`` less that in ``calm`` years. Its ``se``, ``t``, 95% interval (``lower``,
    ``upper``) and two-sided ``pvalue`` are those of Student's two-sample test, on ``freedom``
    degrees of freedom. ``crises`` and ``placebos`` count the two kinds of year. With a single
    crisis the test is conservative.
    """
    before, calm = shares_by_phase(crisis_years(panel, crises, lead, window=window))
    if lacking := _too_few(before, calm).lacking:
        raise NotEnoughData(f"The crisis test cannot run: {lacking}.")
    freedom = len(before) + len(calm) - 2
    variance = sum(len(shares) * shares.var(ddof=0) for shares in (before, calm)) / freedom
    se = np.sqrt(variance * (1 / len(before) + 1 / len(calm)))
    counts = {"freedom": freedom, "crises": len(before), "placebos": len(calm)}
    means = {"before": before.mean(), "calm": calm.mean()}
    return pd.Series(t_test(before.mean() - calm.mean(), se, freedom) | counts | means)


def shares_by_phase(years: pd.DataFrame) -> list[pd.Series]:
    """The shares of ``crisis_years`` before a crisis, and those in calm years."""
    return [years.loc[years["phase"] == phase, "share"] for phase in (BEFORE, CALM)]


def _too_few(before: pd.Series, calm: pd.Series) -> Need:
    if not len(before):
        return Need("it needs a year of returns before a crisis, and the sample has none")
    if len(calm) < 2:
        return Need(f"it needs two calm years as placebos, and the sample has {len(calm)}")
    if np.ptp(before) == np.ptp(calm) == 0:
        return Need("it needs years that differ in their share of stocks with LQ above LS")
    return MET


def enough_calm_years(study: Study, lead: int = 0, *, window: int = YEAR) -> Need:
    """What a study lacks for ``anticipation``, if anything."""
    return needs.crisis(study) and _too_few(
        *shares_by_phase(crisis_years(study.daily, study.crises, lead, window=window))
    )


def enough_to_rank(study: Study, window: int = YEAR) -> Need:
    """What a study lacks for ``rank_agreement``, if anything."""
    if not (need := needs.daily(study, stocks=FEWEST_STOCKS, days=window)):
        return need
    try:
        rank_agreement(study.daily, window)
    except NotEnoughData:
        return Need(f"it needs {FEWEST_STOCKS} betas on one date that are not all equal")
    return MET
