"""Each price that cleaning rewrites in a real panel, checked against a second source.

`pytest -s` prints the counts. A market value is computed from the quote, so it can show a split,
but it repeats a bad tick. So can the two European daily files, which have one vendor.
"""

from functools import cache

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.cleaning.prices import REPAIRS
from lqlib.datasets import countries
from lqlib.datasets.download import fetch
from lqlib.datasets.markets import MARKETS

CONFIRMED, CONTRADICTED, UNCHECKED = "confirmed", "contradicted", "not checkable"


def rewritten(panel):
    """One row for each repaired jump, on its first day."""
    changes = panel.changes[panel.changes["applied"] & panel.changes["rule"].isin(REPAIRS)]
    return changes.sort_values("date").drop_duplicates(["asset", "jump"])


def twin(moves, others):
    """The column of another file that is the same firm, known by moving alike."""
    moves = moves.dropna().rank()
    near = others.reindex(moves.index)
    near = near.loc[:, near.count() >= 24].rank()
    own = near.notna().mul(moves, axis=0).where(near.notna())
    near, own = near - near.mean(), own - own.mean()
    likeness = (near * own).sum() / np.sqrt((near**2).sum() * (own**2).sum())
    return others[likeness.idxmax()] if likeness.max() > 0.8 else pd.Series(dtype=float)


def verdict(jump, elsewhere):
    """Whether the second source lacks the jump, as it should if the repair is right."""
    if np.isnan(elsewhere):
        return UNCHECKED
    return CONFIRMED if elsewhere / jump < 0.5 else CONTRADICTED


def log_moves(levels):
    return np.log(levels.where(levels > 0)).diff()


def checked(panel, evidence):
    jumps = rewritten(panel)
    found = [verdict(row.jump, evidence(row)) for row in jumps.itertuples()]
    return jumps.assign(verdict=pd.Series(found, jumps.index, dtype=object))


@pytest.fixture(scope="module")
def audit(european):
    world = pd.read_csv(
        fetch("markets/world-total-return-usd.csv"), skiprows=[0, 2], index_col=0, parse_dates=True
    ).select_dtypes("number")
    datastream = [countries.large_firms().levels, world]
    datastream = [log_moves(levels.resample("ME").last()) for levels in datastream]
    datastream = pd.concat(datastream, axis=1, ignore_index=True)
    monthly = european.monthly_history
    caps = log_moves(monthly.market_caps)

    def by_market_value(firm, date):
        return caps[firm].get(date + pd.offsets.MonthEnd(0), np.nan) if firm in caps else np.nan

    def daily_evidence(panel, other=None):
        @cache
        def same_firm(stock, daily):
            own = panel.returns[stock]
            if daily:
                return twin(own.loc["2006":"2015"].iloc[::5], other.raw_returns) if other else {}
            return twin(own.resample("ME").sum(min_count=10), datastream)

        def evidence(row):
            tick = row.rule == "bad tick"
            date = row.date if tick else row.date + pd.offsets.MonthEnd(0)
            return same_firm(row.asset, tick).get(date, np.nan)

        return evidence

    def swedish_evidence(row):
        lasting = row.rule != "bad tick"
        return by_market_value(f"{row.asset} (Sweden)", row.date) if lasting else np.nan

    def monthly_evidence(row):
        return by_market_value(row.asset, row.date) if row.rule != "bad tick" else np.nan

    local = european.unconverted
    blue, members = local.daily, local.extra_panels["members"]
    panels = {
        "blue chips": (blue, daily_evidence(blue, members)),
        "members": (members, daily_evidence(members, blue)),
        "broad": (monthly, monthly_evidence),
        "large survivors": (european.large_survivors.monthly_history, monthly_evidence),
    }
    for name in MARKETS:
        study = lq.load_study(name)
        panel = study.daily if study.has_daily else study.monthly_history
        evidence = daily_evidence(panel) if study.has_daily else monthly_evidence
        panels[name] = panel, swedish_evidence if name == "sweden" else evidence
    table = pd.concat({name: checked(*each) for name, each in panels.items()}, names=["panel"])
    table = table.reset_index("panel").reset_index(drop=True)
    print(pd.crosstab([table["panel"], table["rule"]], table["verdict"]))
    return table


def test_no_lasting_move_that_a_second_source_shares_is_rewritten_but_a_change_of_unit(audit):
    lasting = audit[audit["rule"] != "bad tick"]
    assert (lasting["verdict"] == CONFIRMED).sum() >= 15
    assert (lasting.loc[lasting["verdict"] == CONTRADICTED, "jump"].abs() > np.log(50)).all()


def test_most_bad_ticks_of_the_blue_chips_are_absent_from_the_other_file(audit):
    ticks = audit.query("panel == 'blue chips' and rule == 'bad tick'")
    counts = ticks["verdict"].value_counts()
    assert counts[CONFIRMED] > 2 * counts[CONTRADICTED]


def test_mertivas_fall_stays_in_a_study_of_the_european_months(european):
    panel = european.monthly_history
    firm = panel.prices.filter(like="MERTIVA").columns.item()
    prices = panel.prices.loc[:, panel.firms["country"] == "Sweden"]
    for caps in (None, panel.market_caps):
        made = lq.make_study(prices, panel.market, market_caps=caps).monthly
        assert made.returns.at["2011-05-31", firm] == pytest.approx(-0.904, abs=0.001)


def test_real_falls_made_deeper_seldom_pass_for_splits(european):
    """Every US fall of over 18% in a day, deepened to between 50% and 90%, with its aftermath."""
    rng, erased = np.random.default_rng(0), []
    for name in ("us-2006", "us-2015"):
        panel = lq.load_study(name).daily
        moves, level = panel.raw_returns, np.exp(panel.market.cumsum())
        rows, stocks = np.nonzero(moves.sub(panel.market, axis=0).to_numpy() < -0.2)
        deeper = moves.to_numpy()[:, stocks]
        deeper[rows, np.arange(len(rows))] = np.log(rng.uniform(0.1, 0.5, len(rows)))
        prices = np.exp(pd.DataFrame(deeper, moves.index).cumsum())
        factors = lq.clean_prices(prices, level).changes.groupby("asset")["factor"].prod()
        erased.extend(factors.reindex(prices.columns, fill_value=1) != 1)
    print(f"{np.mean(erased):.1%} of {len(erased)} falls pass for splits")
    assert len(erased) > 300
    assert np.mean(erased) < 0.05


def test_most_splits_planted_in_real_prices_are_repaired_and_the_rest_are_in_doubt(european):
    panel = lq.load_study("us-2015").daily
    prices = panel.prices.iloc[1:]
    rows = np.random.default_rng(0).integers(10, len(prices) - 10, prices.shape[1])
    split = prices / np.where(np.arange(len(prices))[:, None] >= rows, 2, 1)
    changes = lq.clean_prices(split, np.exp(panel.market.cumsum())).changes
    planted = pd.DataFrame({"date": prices.index[rows], "asset": prices.columns})
    shares = planted.merge(changes)["rule"].value_counts() / len(planted)
    assert 0.7 < shares["split"] < 0.8
    assert shares["split"] + shares["possible split"] > 0.98
