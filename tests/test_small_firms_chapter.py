"""The experiments that the chapter on small firms, dead firms and logs defines."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from pandas.testing import assert_frame_equal

from lqlib.datasets.screens import screen
from lqlib.datasets.study import MonthlyPanel
from lqlib.replication.paper_b.factors import experiment
from lqlib.replication.paper_b.sorts import advice_return
from tools.pages import definitions

CHAPTER = definitions("small-firms")
MONTHS, FIRMS = pd.date_range("2010-01", periods=60, freq="ME"), 400


def vendors_levels(rng):
    """Wild levels with quiet months, bad ticks, merged shares and padding after death."""
    shape = len(MONTHS), FIRMS
    moves = rng.uniform(0.03, 0.4, FIRMS) * rng.standard_normal(shape)
    moves[rng.random(shape) < 0.1] = 0
    moves[rng.random(shape) < 0.003] = 3
    ticks = rng.choice([1, 6, 30, 0.1], shape, p=[0.97, 0.01, 0.01, 0.01])
    levels = pd.DataFrame(10 * np.exp(moves.cumsum(axis=0)) * ticks, MONTHS).add_prefix("F")
    return levels.mask(np.arange(len(MONTHS))[:, None] > rng.integers(150, size=FIRMS)).ffill()


def screened_panel(levels):
    screened = screen(levels)
    firms = {"country": np.resize(["A", "B"], FIRMS), "large": False, "died": screened.died}
    return MonthlyPanel(
        prices=screened.levels,
        market=pd.Series(100 + 5 * np.sin(np.arange(len(MONTHS))), MONTHS),
        risk_free=pd.Series(0.0, MONTHS),
        changes=screened.changes,
        market_caps=levels * np.arange(1, FIRMS + 1),
        firms=pd.DataFrame(firms),
        screens=pd.DataFrame(),
    )


def money_by_variant(levels, names=None):
    panel = screened_panel(levels)
    variants = CHAPTER.variants(panel, panel)
    chosen = {name: variants[name] for name in names or variants}
    return {name: CHAPTER.sort(p, "simple", **options) for name, (p, options) in chosen.items()}


def with_other_future(levels, last, firms, rng):
    """These firms get other prices after ``last``, and a third of them die on the spot."""
    future = vendors_levels(rng)[last:] * rng.lognormal(0, 1.5, FIRMS)
    future.iloc[:, ::3] = np.nan
    changed = levels.copy()
    changed.loc[levels.index > last, firms] = future[firms][1:]
    return changed.ffill()


def same_until(last, before, after):
    pairs = [(advice_return(s)[:last], s.stock_weights[:last]) for s in (before, after)]
    return all(np.allclose(a, b, rtol=1e-10, atol=1e-12) for a, b in zip(*pairs, strict=True))


@pytest.mark.parametrize("last", ["2011-12-31", "2013-01-31", "2013-06-30"])
def test_a_later_death_or_later_data_changes_no_earlier_money_in_any_variant(last):
    rng = np.random.default_rng(0)
    levels = vendors_levels(rng)
    changed = with_other_future(levels, last, levels.columns, rng)
    # The screens need later prices for a stock that is quiet, or in mid-tick, on the last date.
    quiet = levels.diff().loc[last] == 0
    ticking = [screen(each).hits["Reversed tick"].loc[last] for each in (levels, changed)]
    settled = levels.columns[~(quiet | ticking[0] | ticking[1])]
    changed = changed.where(np.tile(levels.columns.isin(settled), (len(levels), 1)), levels)
    before, after = money_by_variant(levels), money_by_variant(changed)
    assert len(settled) > FIRMS / 2
    assert len(before) == 13
    for name in before:
        assert same_until(last, before[name], after[name]), name
        assert not same_until(MONTHS[-1], before[name], after[name]), name
    slopes = [CHAPTER.regressions(screened_panel(each), "simple") for each in (levels, changed)]
    assert_frame_equal(*(each["with size"].by_date[:last] for each in slopes))


@pytest.mark.parametrize("last", ["2011-12-31", "2013-01-31", "2013-06-30"])
def test_the_variants_without_hindsight_have_no_exception_for_quiet_or_ticking_stocks(last):
    rng = np.random.default_rng(1)
    levels = vendors_levels(rng)
    changed = with_other_future(levels, last, levels.columns, rng)
    careful = "No hindsight in the screens", "Four countries, no hindsight"
    before, after = (money_by_variant(each, [*careful, "All firms"]) for each in (levels, changed))
    for name in careful:
        assert same_until(last, before[name], after[name]), name
    assert not same_until(last, before["All firms"], after["All firms"])


def test_the_chapters_sorts_are_those_of_the_other_chapters(simulated):
    for returns, weights in ("log", "equal"), ("simple", "buy-and-hold"):
        expected = experiment(simulated.monthly, returns=returns, weights=weights, filters=False)
        assert_frame_equal(CHAPTER.sort(simulated.monthly, returns).factors, expected.factors)


def test_a_capm_market_pays_the_advice_in_logs_alone_and_by_half_the_gap_in_variances(simulated):
    panel, rng = simulated.monthly, np.random.default_rng(0)
    s = np.resize([0.02, 0.2], panel.prices.shape[1])
    found = CHAPTER.simulate(panel, s, 30, rng)
    assert abs(found["Advice, in money"].mean()) < 3 * found["Advice, in money"].sem()
    assert found["Advice, in logs"].mean() == pytest.approx((0.2**2 - 0.02**2) / 2, rel=0.1)
    control = CHAPTER.simulate(panel, 0.2, 30, rng)["Advice, in logs"]
    assert abs(control.mean()) < 3 * control.sem()


def test_the_charge_is_half_the_variance(simulated):
    table = CHAPTER.drags(simulated.monthly)
    assert_allclose(table["log"], table["predicted"], atol=1e-4)
    assert (table["simple"] - table["log"] > 1e-3).all()


def test_a_cap_lowers_one_gain_and_leaves_the_other_returns(simulated):
    prices = pd.DataFrame({"A": [1, 4, np.nan, 2, 3]})
    panel = replace(simulated.monthly, prices=prices)
    capped = CHAPTER.with_growth(panel, lambda growth: growth.clip(upper=2))
    assert_allclose(capped.prices["A"], [1, 2, np.nan, 1, 1.5])


def test_only_a_firm_whose_prices_end_with_its_death_is_charged(simulated):
    prices = simulated.monthly.prices.dropna(axis=1).iloc[:, :3].copy()
    prices.iloc[51:] = np.nan
    firms = pd.DataFrame({"died": [prices.index[50], prices.index[70], pd.NaT]}, prices.columns)
    firms = firms.assign(country="A", large=False)
    panel = replace(simulated.monthly, prices=prices, firms=firms)
    options = CHAPTER.variants(replace(panel, market_caps=None), panel)["30% lost at delisting"][1]
    assert options["loss"].tolist() == [0.3, 0, 0]
