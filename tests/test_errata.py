import pandas as pd
import pytest
from scipy import stats

from lqlib import epd
from tools.pages import definitions

ERRATA = definitions("errata")


def test_only_intervals_that_clearly_hold_zero_are_ruled_out():
    ends = pd.DataFrame([[-0.002, 0.003], [0.0, 0.007], [-0.0004, 0.005], [-0.02, -0.01]])
    assert list(ERRATA.may_exclude_zero(ends)) == [False, True, True, True]


def test_false_rejections_fall_as_the_simulated_tails_fatten():
    thin, fat = (ERRATA.false_rejections(shape, 20, 199, 0) for shape in (3, 0.5))
    assert thin > 0.3 and fat < 0.1


def test_the_printed_shape_and_kurtosis_fit_when_exchanged():
    assert stats.gennorm(2.0702).stats("k") + 3 == pytest.approx(2.9331, abs=5e-5)
    assert epd.excess_kurtosis(2.9331) < 0
