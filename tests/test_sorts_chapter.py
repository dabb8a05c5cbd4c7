"""The experiments that the chapter on sorts defines."""

from dataclasses import replace

import numpy as np
from pandas.testing import assert_frame_equal

from lqlib.replication.paper_b.factors import experiment
from lqlib.replication.paper_b.sorts import advice_return
from tools.pages import definitions

CHAPTER = definitions("sorts")


def test_the_chapters_sort_is_the_one_that_other_chapters_use(simulated):
    panel = simulated.monthly
    assert_frame_equal(CHAPTER.sort(panel).portfolios, experiment(panel).portfolios)


def test_a_later_halt_changes_the_papers_earlier_returns_but_not_the_money(simulated):
    panel, cut = simulated.monthly, simulated.monthly.prices.index[60]
    prices = panel.prices.copy()
    prices.loc[prices.index > cut, prices.dropna(axis=1).columns[::3]] = 1.0
    later = replace(panel, prices=prices)
    money = {"filters": False, "returns": "simple", "weights": "buy-and-hold"}
    for options, same in (money, True), ({}, False):
        before, after = (advice_return(CHAPTER.sort(p, **options))[:cut] for p in (panel, later))
        assert np.allclose(before, after, rtol=0, atol=1e-15) == same
