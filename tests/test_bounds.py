"""Degenerate inputs through the kernels of betas, co-moments, VaR and the Sharpe test.

Compiled code checks no index. To have it do so, set NUMBA_BOUNDSCHECK=1 and point NUMBA_CACHE_DIR
at an empty folder.
"""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import lqlib as lq
from lqlib.betas import kernels, sums
from lqlib.betas.methods import sample_slopes
from lqlib.inputs import NotEnoughData


def degenerate(rows, assets):
    """A market with a flat stretch, and assets that take turns at being awkward."""
    rng = np.random.default_rng([rows, assets])
    x, noise = 0.01 * rng.standard_normal((2, rows))
    x[rows // 2 : rows // 2 + rows // 8] = 0.003
    day, plain = np.arange(rows), x + noise
    kinds = [
        plain,
        np.full(rows, np.nan),
        np.full(rows, 1e-4),
        np.zeros(rows),
        plain,
        2 * x,
        np.where(day == rows - 1, plain, np.nan),
        np.where(day == rows // 3, 1e4, plain),
        np.where(rng.random(rows) < 0.5, np.nan, plain),
    ]
    return x, np.column_stack([kinds[j % len(kinds)] for j in range(assets)])


def layouts(y):
    return np.ascontiguousarray(y), np.asfortranarray(y), np.repeat(y, 2, axis=1)[:, ::2]


def plain_window_sums(x, y, window):
    """The rolling kernel's twin for one asset: each window is a block's tail plus a head."""
    terms = np.nan_to_num([x**i * y**j + 0 * (x + y) for i, j in kernels.POWERS]).T
    found, tails = [], np.zeros((window + 1, terms.shape[1]))
    for start in range(0, len(x), window):
        block = terms[start : start + window]
        found.append(block.cumsum(axis=0) + tails[1 : len(block) + 1])
        tails[: len(block)] = block[::-1].cumsum(axis=0)[::-1]
    return np.vstack(found)


@pytest.mark.parametrize("method", ["ls", "lq"])
@pytest.mark.parametrize("window", [7, 20, 64])
def test_the_rolling_kernel_matches_its_plain_twin(method, window):
    x, y = np.random.default_rng(window).standard_normal((2, 64))
    y[[5, 30, 31]] = np.nan
    expected = sums.slopes_from_sums(plain_window_sums(x, y, window).T, method)
    assert np.isfinite(expected[2:]).all()
    assert_allclose(sums.window_slopes(x, y[:, None], window, 3, method)[:, 0], expected, 1e-8)


def central_sums(x, y):
    return sums.central_sums(x, y.T, sums.stretches_of(np.arange(y.shape[1]), len(x), len(x))).T


def each_window(values, window):
    return [values[max(0, stop - window) : stop] for stop in range(1, len(values) + 1)]


@pytest.mark.parametrize("assets", [1, 16, 19])
@pytest.mark.parametrize(("rows", "window"), [(1, 1), (1, 5), (3, 3), (9, 9), (9, 40), (41, 5)])
def test_windows_equal_their_rows_alone(rows, window, assets):
    x, y = degenerate(rows, assets)
    windows = list(zip(each_window(x, window), each_window(y, window), strict=True))
    for method in ("ls", "lq"):
        expected = [sample_slopes(a, b, method) for a, b in windows]
        for panel in layouts(y):
            rolled = sums.window_slopes(x, panel, window, 3, method)
            assert_allclose(rolled, expected, rtol=1e-8, atol=1e-10)
    expected = [central_sums(a, b) for a, b in windows]
    # Odd moments may be zero, so errors are judged against each window's largest term.
    sizes = [(np.abs(a).max(), np.abs(np.nan_to_num(b)).max(axis=0) + 1e-9) for a, b in windows]
    scale = np.array([[a**r * b**s for r, s in kernels.POWERS] for a, b in sizes]).mT
    for panel in layouts(y):
        found = []
        sums.over_windows(
            lambda _, s, to=found: to.append(s), x, panel, window, 0, kernels.POWERS[1:]
        )
        (rolled,) = found
        errors = np.nan_to_num(np.moveaxis(rolled, 0, -1)) - expected
        assert np.abs(errors / scale).max() < 1e-12


@pytest.mark.parametrize("rows", [1, 2, 7])
def test_a_market_of_gaps_gives_no_slope(rows):
    x, y = np.full(rows, np.nan), degenerate(rows, 19)[1]
    for method in ("ls", "lq"):
        assert np.isnan(sample_slopes(x, y, method)).all()
        assert np.isnan(sums.window_slopes(x, y, 3, 3, method)).all()
        assert np.isnan(
            sums.slopes_from_sums(sums.power_terms(x, y.T, kernels.POWERS), method)
        ).all()


@pytest.mark.parametrize("window", [5, 40, 50])
def test_value_at_risk_and_comoments_agree_with_pandas(window):
    x, y = degenerate(40, 19)
    fewest = -(-4 * window // 5)
    past = [pd.DataFrame(rows) for rows in each_window(y, window)]
    spread = np.array([rows.std().where(rows.count() >= fewest) for rows in past])
    found = lq.rolling_comoments(y, x, window)
    count = found["observations"]
    assert_allclose(np.sqrt(found["mu_02"] * count / (count - 1)), spread, atol=1e-15)
    fitted = lq.rolling_beta(y, x, window, "ls").notna()
    risk = lq.value_at_risk(y, x, window, "ls", level=0.975)
    assert_allclose(risk[1:], 1.959964 * np.where(fitted, spread, np.nan)[:-1], 1e-6, atol=1e-15)
    assert lq.comoments(y, x)["observations"].tolist() == pd.DataFrame(y).count().tolist()


@pytest.mark.parametrize("test", ["subsampling", "epd", "bootstrap"])
def test_slopes_are_tested_where_they_can_be(test):
    x, y = degenerate(36, 19)
    table = lq.beta_test(y, x, test=test, draws=39, rng=0)
    assert (table["pvalue"].notna() == ~np.isnan(y).any(axis=0)).all()
    assert_allclose(table.loc[5, ["lower", "upper"]], 2)


@pytest.mark.parametrize(("rows", "block"), [(20, 1), (20, 5), (23, 5), (64, 16)])
def test_sharpe_ratios_are_tested_where_they_can_be(rows, block):
    x, y = degenerate(rows, 8)
    pvalue = lq.sharpe_test(y, x, 19, block, rng=0).pvalue
    assert pvalue.dropna().index.tolist() == [0, 4, 5, 7]
    assert (pvalue[0], pvalue[5]) == (pvalue[4], 1)


@pytest.mark.parametrize(
    "job", [lq.beta, lq.rolling_beta, lq.rolling_comoments, lq.value_at_risk, lq.sharpe_test]
)
def test_one_row_is_too_few(job):
    x, y = degenerate(1, 3)
    with pytest.raises(NotEnoughData, match="Too few rows"):
        job(y, x)
