import json
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import signal, stats
from threadpoolctl import threadpool_limits

import lqlib as lq
from lqlib import resampling
from lqlib.portfolios import sharpe_kernels
from lqlib.portfolios.sharpe import hac_se


def equal_ratios(seed, days, pairs, correlation=0.5, persistence=0.2):
    rng = np.random.default_rng(seed)
    first, other = signal.lfilter([1], [1, -persistence], rng.standard_t(6, (2, days, pairs)), 1)
    second = correlation * first + (1 - correlation**2) ** 0.5 * other
    dates = pd.bdate_range("2020-01-01", periods=days)
    return pd.DataFrame(first + 0.2, dates), pd.DataFrame(3 * (second + 0.2), dates)


def moments_and_gradient(x, y):
    values = np.column_stack([x, y, x * x, y * y])
    a, b, aa, bb = values.mean(axis=0)
    p, q = (aa - a * a) ** -1.5, (bb - b * b) ** -1.5
    return values - values.mean(axis=0), np.array([aa * p, -bb * q, -a * p / 2, b * q / 2])


def studentised(x, y, starts, block):
    values = np.stack([x, y, x * x, y * y], axis=1)
    means = values.mean(axis=2)
    return sharpe_kernels.studentised(values - means[..., None], means, starts, block)


def sharpe_gap(x, y):
    return x.mean() / x.std(ddof=1) - y.mean() / y.std(ddof=1)


@pytest.fixture(params=["mutual", "hedge"])
def funds(request, shared):
    case = json.loads((shared / "reference/ledoit_wolf.json").read_text())["cases"][request.param]
    table = pd.read_csv(shared / "reference/ledoit_wolf_2008.csv")
    return case, *(np.array(table[column]) for column in case["columns"])


def test_pvalues_are_the_published_ones_when_moments_keep_the_published_units(funds):
    case, x, y = funds
    printed, (v, gradient) = case["published_table3_second_hand"], moments_and_gradient(x, y)
    statistic = abs(case["diff"]) / hac_se(v.T[None].copy(), gradient[None]).item()
    assert round(2 * stats.norm.sf(statistic), 3) == printed["HAC_QS_prewhitened"]
    shape = 50_000, 120 // case["block"]
    starts = np.random.default_rng(0).integers(120, size=shape, dtype=np.uint32)
    resampled = studentised(x[None], y[None], starts, case["block"])
    assert (resampled >= statistic).mean() == pytest.approx(printed["Boot_TS"], abs=0.015)


def test_resampled_statistics_match_peer_performance(funds, shared):
    case, x, y = funds
    starts = pd.read_csv(shared / "reference/ledoit_wolf_block_starts.csv").to_numpy(np.uint32)
    starts = np.ascontiguousarray(starts[:, : 120 // case["block"]])
    ours = studentised(x[None], y[None], starts, case["block"])
    expected = case["PeerPerformance"]["abs_t_for_fixed_block_starts"]
    np.testing.assert_allclose(ours[0], expected, rtol=1e-9)


def test_standardising_keeps_the_published_pvalues(funds):
    case, x, y = funds
    result = lq.sharpe_test(x, y, draws=49_999, block=case["block"], rng=0)
    assert result.difference == pytest.approx(case["diff"], rel=1e-12)
    assert result.pvalue == pytest.approx(
        case["published_table3_second_hand"]["Boot_TS"], abs=0.015
    )
    hac = case["published_table3_second_hand"]["HAC_QS_prewhitened"]
    assert result.hac_pvalue == pytest.approx(hac, abs=0.01)
    assert result.pvalue > result.hac_pvalue > 0.05


def test_standard_error_matches_the_matrix_formulas():
    x, y = (np.array(side[0]) for side in equal_ratios(0, 150, 1, persistence=0.6))
    v, gradient = moments_and_gradient(x, y)
    units = np.sqrt((x.var() + y.var()) / 2) ** np.array([1, 1, 2, 2])
    v, gradient = v / units, gradient * units
    left, sizes, right = np.linalg.svd(np.linalg.lstsq(v[:-1], v[1:])[0].T)
    lagged = left @ np.diag(np.minimum(sizes, 0.97)) @ right
    e = v[1:] - v[:-1] @ lagged.T
    centred = e - e.mean(axis=0)
    rho = (centred[1:] * centred[:-1]).sum(axis=0) / (centred[:-1] ** 2).sum(axis=0)
    fourth = ((centred[1:] - rho * centred[:-1]) ** 2).mean(axis=0) ** 2
    alpha = (4 * rho**2 * fourth / (1 - rho) ** 8).sum() / (fourth / (1 - rho) ** 4).sum()
    total = e.T @ e
    for lag in range(1, 149):
        z = 1.2 * np.pi * lag / (1.3221 * (alpha * 149) ** 0.2)
        product = e[lag:].T @ e[:-lag]
        total += 3 / z**2 * (np.sin(z) / z - np.cos(z)) * (product + product.T)
    undo = np.linalg.inv(np.eye(4) - lagged)
    expected = np.sqrt(gradient @ undo @ total @ undo.T @ gradient / (149 - 4) / 150)
    assert lq.sharpe_test(x, y, 1).se == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize("block", [1, 5, 7])
def test_resampled_statistics_match_a_plain_loop(block):
    x, y = (np.array(side.T, order="C") for side in equal_ratios(1, 60, 11))
    starts = np.random.default_rng(0).integers(60, size=(9, 60 // block), dtype=np.uint32)
    gaps = np.array([sharpe_gap(*pair) for pair in zip(x, y, strict=True)])
    for (pair, draw), ours in np.ndenumerate(studentised(x, y, starts, block)):
        rows = (starts[draw, :, None] + np.arange(block)).ravel() % 60
        v, gradient = moments_and_gradient(x[pair, rows], y[pair, rows])
        sums = v.reshape(-1, block, 4).sum(axis=1)
        se = np.sqrt(gradient @ sums.T @ sums @ gradient) / len(rows)
        gap = sharpe_gap(x[pair, rows], y[pair, rows])
        assert ours == pytest.approx(abs(gap - gaps[pair]) / se, rel=1e-9)


@pytest.mark.parametrize("correlation", [0.5, 0.999])
def test_size_and_power(correlation):
    a, b = equal_ratios(2, 400, 1500, correlation)
    null = lq.sharpe_test(a, b, draws=399, rng=0)
    assert 0.03 < (null.pvalue <= 0.05).mean() < 0.075
    shifted = a + 4 * null.difference.std() * a.std()
    assert (lq.sharpe_test(shifted, b, draws=99, rng=0).pvalue <= 0.05).mean() > 0.9


def test_units_and_order_do_not_matter():
    a, b = equal_ratios(3, 200, 4)
    expected = lq.sharpe_test(a, b, 299, rng=0).summary()
    rescaled = lq.sharpe_test(100 * a, 100 * b.iloc[::-1, ::-1], 299, rng=0).summary()
    pd.testing.assert_frame_equal(rescaled, expected, rtol=1e-9)
    swapped = lq.sharpe_test(b, a, 299, rng=0)
    np.testing.assert_allclose(swapped.statistic, -expected["statistic"], rtol=1e-9)
    np.testing.assert_array_equal(swapped.pvalue, expected["pvalue"])


def test_a_pair_gets_the_same_answer_alone_and_with_its_gaps_dropped():
    a, b = equal_ratios(4, 200, 4)
    a.iloc[:30, 1] = b.iloc[50:60, 2] = np.nan
    together = lq.sharpe_test(a, b, 299, rng=7).summary()
    for pair in a:
        both = a[pair].notna() & b[pair].notna()
        alone = lq.sharpe_test(a[pair][both].to_numpy(), b[pair][both].to_numpy(), 299, rng=7)
        assert isinstance(alone.pvalue, float)
        np.testing.assert_allclose(alone.summary().iloc[0], together.loc[pair], rtol=1e-10)
    assert lq.sharpe_test(a, b[3], 299, rng=7).pvalue[3] == together["pvalue"][3]


def test_threads_and_chunks_change_nothing(monkeypatch):
    a, b = equal_ratios(5, 203, 6)
    expected = lq.sharpe_test(a, b, 299, 7, rng=0).summary()
    monkeypatch.setattr(resampling, "CELLS_PER_CHUNK", 100)
    for threads in (1, 2):
        with threadpool_limits(threads):
            assert lq.sharpe_test(a, b, 299, 7, rng=0).summary().equals(expected)


def test_a_levered_copy_does_not_differ():
    a = equal_ratios(6, 100, 1)[0][0]
    for copy in (a, 3.7 * a):
        result = lq.sharpe_test(a, copy, 99, rng=0)
        assert (result.statistic, result.pvalue, result.hac_pvalue) == (0, 1, 1)


def test_memory_does_not_grow_with_the_draws():
    a, b = equal_ratios(7, 500, 1)
    lq.sharpe_test(a, b, 9)
    tracemalloc.start()
    lq.sharpe_test(a, b, 300_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20e6


def test_bad_input_is_named():
    a, b = equal_ratios(8, 100, 3)
    for arguments, message in (
        ((a[:15], b[:15]), "Too few rows"),
        ((a, b, 99, 30), "Too few rows"),
        ((a, b, 0), "draws must be"),
        ((a, 0 * b + 0.01), "b is constant"),
        ((a, b[[0, 1]]), "do not pair"),
        ((a, b.add_prefix("x")), "paired by label"),
        ((a[0].to_numpy(), b[0].to_numpy()[1:]), "equally long"),
    ):
        with pytest.raises(ValueError, match=message):
            lq.sharpe_test(*arguments)


def test_a_short_empty_or_constant_column_is_nan_alone():
    a, b = equal_ratios(9, 100, 5)
    expected = lq.sharpe_test(a[[0, 4]], b[[0, 4]], 99, rng=0).summary()
    a.iloc[10:, 1], b[2], a[3] = np.nan, np.nan, 0.01
    table = lq.sharpe_test(a, b, 99, rng=0).summary()
    assert table.loc[1:3].drop(columns="periods_per_year").isna().all(axis=None)
    pd.testing.assert_frame_equal(table.loc[[0, 4]], expected)


@pytest.mark.parametrize(
    ("step", "given", "rate"),
    [("B", None, 252), ("D", None, 365), ("2W", None, 26), ("ME", None, 12), ("B", 250, 250)],
)
def test_the_difference_is_annualised_by_the_dates(step, given, rate):
    dates = pd.date_range("2000-01-01", periods=100, freq=step)
    a, b = (side[0].set_axis(dates) for side in equal_ratios(10, 100, 1))
    result = lq.sharpe_test(a, b, 9, periods_per_year=given)
    assert result.periods_per_year == rate
    assert result.difference == pytest.approx(sharpe_gap(a, b))
    assert result.annual_difference == pytest.approx(sharpe_gap(a, b) * rate**0.5)
    assert result.annual_difference / result.annual_se == pytest.approx(result.statistic)
