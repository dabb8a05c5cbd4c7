"""Each job through lqlib's public function and through its peers, checked to give one answer."""

from __future__ import annotations

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import polars as pl
from numpy.testing import assert_allclose
from scipy import stats

import lqlib as lq
from benchmarks import inputs, peer_backtest, peer_betas, peer_inference, peer_sorts
from benchmarks.peer_betas import FEWEST, WINDOW
from lqlib import epd

SCRATCH = tempfile.TemporaryDirectory()


class Peer(NamedTuple):
    """A slow peer repeats one step, so it does only this ``share`` and its time is scaled up."""

    name: str
    call: Callable[[], object]
    share: float = 1.0


Race = tuple[Callable[[], object], list[Peer]]


def _assert_same_windows(theirs: pd.DataFrame, ours: pd.DataFrame) -> None:
    assert_allclose(theirs.iloc[WINDOW:], ours[theirs.columns].iloc[WINDOW:], atol=1e-6)


def rolling_betas(days: int, stocks: int) -> list[Race]:
    """LS and LQ, which share one timing of numbagg."""
    panel = returns, market = inputs.daily(days, stocks)
    ls, quartic = (partial(lq.rolling_beta, *panel, WINDOW, m, FEWEST) for m in ("ls", "lq"))
    numbagg = partial(peer_betas.numbagg_ls, *panel)
    few = partial(peer_betas.statsmodels_ls, returns.iloc[:, :2], market)
    of_ls = [
        Peer("numbagg", numbagg),
        Peer("bottleneck", partial(peer_betas.bottleneck_ls, *panel)),
        Peer("pandas", partial(peer_betas.pandas_ls, *panel)),
        Peer("statsmodels", few, 2 / stocks),
    ]
    for peer in of_ls:
        _assert_same_windows(peer.call(), ls())
    bottleneck = partial(peer_betas.bottleneck_lq, *panel)
    _assert_same_windows(bottleneck(), quartic())
    of_lq = [Peer("numbagg, LS only", numbagg), Peer("bottleneck", bottleneck)]
    return [(ls, of_ls), (quartic, of_lq)]


def rolling_welch(days: int, stocks: int) -> Race:
    panel = inputs.daily(days, stocks)
    ours = partial(lq.rolling_beta, *panel, WINDOW, "welch", FEWEST)
    theirs = partial(peer_betas.numbagg_ls, *panel, clip=True)
    _assert_same_windows(theirs(), ours())
    return ours, [Peer("numbagg", theirs)]


def rolling_recommended(days: int, stocks: int) -> Race:
    # numbagg's weights also age during a gap, so the two agree only where there is none.
    whole, panel = inputs.daily(days, 20, gaps=0), inputs.daily(days, stocks)
    ours = partial(lq.rolling_beta, window=WINDOW, method="welch-decayed", min_periods=FEWEST)
    _assert_same_windows(peer_betas.numbagg_decayed(*whole), ours(*whole))
    return partial(ours, *panel), [Peer("numbagg", partial(peer_betas.numbagg_decayed, *panel))]


def skewness_and_kurtosis(days: int, stocks: int) -> Race:
    panel = returns, _ = inputs.daily(days, stocks)
    ours = partial(lq.rolling_comoments, *panel, WINDOW, FEWEST, measures=["lambda_03", "kappa_04"])
    polars, pandas = (
        partial(f, returns) for f in (peer_betas.polars_shape, peer_betas.pandas_shape)
    )
    found, n = ours(), returns.rolling(WINDOW, 1).count()
    shape = skewness, kurtosis = found["lambda_03"], found["kappa_04"]
    unbiased = (
        skewness * np.sqrt(n * (n - 1)) / (n - 2),
        ((n + 1) * kurtosis + 6) * (n - 1) / ((n - 2) * (n - 3)),
    )
    for pair in zip([*polars(), *pandas()], [*shape, *unbiased], strict=True):
        _assert_same_windows(*pair)
    return ours, [Peer("polars", polars), Peer("pandas", pandas)]


def cross_moments(days: int, stocks: int) -> Race:
    panel, measures = inputs.daily(days, stocks), ["lambda_21", "kappa_31"]
    ours = partial(lq.rolling_comoments, *panel, WINDOW, FEWEST, measures=measures)
    theirs = partial(peer_betas.bottleneck_cross_moments, *panel)
    for table, measure in zip(theirs(), measures, strict=True):
        _assert_same_windows(table, ours()[measure])
    return ours, [Peer("bottleneck", theirs)]


def full_sample_beta(days: int, stocks: int) -> Race:
    panel = inputs.daily(days, stocks, gaps=0)
    ours = partial(lq.beta, *panel)
    peers = [
        Peer("NumPy, closed form", partial(peer_betas.closed_form_lq, *panel)),
        Peer("NumPy, np.roots", partial(peer_betas.roots_lq, *panel)),
    ]
    for peer in peers:
        assert_allclose(peer.call(), ours(), atol=1e-6)
    return ours, peers


def slope_bootstrap(days: int, stocks: int) -> Race:
    panel = inputs.daily(days, stocks, gaps=0)
    ours = partial(lq.beta_test, *panel, test="bootstrap", draws=500, block=5, rng=0)
    theirs = partial(peer_betas.arch_slope_bootstrap, *panel, 100)
    found = ours()
    assert_allclose(peer_betas.closed_form_lq(*panel), found["beta"], atol=1e-6)
    assert abs((theirs()["se"] / found["se"]).median() - 1) < 0.15
    return ours, [Peer("arch", theirs, 100 / 500)]


def sorts(months: int, firms: int) -> Race:
    prices, caps, known = inputs.firms(months, firms)
    signal = known["Value"]

    def ours() -> pd.DataFrame:
        return lq.sort_portfolios(prices, {"Value": signal}, 5, market_caps=caps).portfolios

    # A firm that lies exactly on a breakpoint may go to either side: lqlib sends it inwards.
    untied = (signal.count(axis=1).to_numpy()[:-1] - 1) % 5 > 0
    peers = [
        Peer("pandas", partial(peer_sorts.pandas_quintiles, prices, signal, caps)),
        Peer("polars", partial(peer_sorts.polars_quintiles, prices, signal, caps)),
    ]
    for peer in peers:
        assert_allclose(peer.call()[untied], ours()[untied], atol=1e-10)
    return ours, peers


def fama_macbeth(months: int, firms: int) -> Race:
    prices, _, known = inputs.firms(months, firms)
    returns = prices / prices.shift() - 1
    theirs = partial(peer_sorts.linearmodels_fama_macbeth, peer_sorts.long_panel(returns, known))

    def ours() -> pd.Series:
        return lq.fama_macbeth(returns, known, lags=5).summary()["estimate"]

    assert_allclose(theirs(), ours(), atol=1e-12)
    return ours, [Peer("linearmodels", theirs)]


def factor_bootstrap(months: int, assets: int) -> Race:
    panel = inputs.monthly(months, assets)

    def ours() -> tuple[float, pd.DataFrame, pd.DataFrame, pd.DataFrame]:
        boot = lq.factor_model(*panel).bootstrap(draws=10_000, block=2, rng=0)
        return boot.grs_pvalue, boot.alpha, boot.beta, boot.premia

    theirs = partial(peer_inference.arch_factor_bootstrap, *panel, 2000)
    (pvalue, alpha, _, premia), (peer_pvalue, limits) = ours(), theirs()
    assert abs(pvalue - peer_pvalue) < 0.04
    for table, ends in ((alpha, limits[:, :assets]), (premia, limits[:, -3:])):
        assert (abs(table[["lower", "upper"]].T - ends) < 0.08 * (ends[1] - ends[0])).all(axis=None)
    return ours, [Peer("arch", theirs, 2000 / 10_000)]


def two_pass(months: int, assets: int) -> Race:
    panel = inputs.monthly(months, assets)

    def ours() -> tuple[pd.Series, pd.DataFrame, pd.DataFrame, float]:
        model = lq.factor_model(*panel)
        return model.alpha, model.premia, model.beta, model.grs.pvalue

    theirs = partial(peer_inference.linearmodels_fit, *panel)
    assert_allclose(ours()[0], theirs()[0], atol=1e-12)
    assert_allclose(ours()[1]["estimate"], theirs()[1], atol=1e-12)
    return ours, [Peer("linearmodels", theirs)]


def sharpe_test(days: int, pairs: int) -> Race:
    returns, _ = inputs.daily(days, 2 * pairs, gaps=0)
    a = returns.iloc[:, :pairs].copy()
    b = returns.iloc[:, pairs:].set_axis(a.columns, axis=1).copy()
    pair = a["S0"], b["S0"]
    peer_pvalue = peer_inference.arch_ledoit_wolf(*pair, 5000)
    assert abs(lq.sharpe_test(*pair, 5000, rng=0).pvalue - peer_pvalue) < 0.04
    theirs = partial(peer_inference.arch_ledoit_wolf, *pair, 500)
    ours = partial(lq.sharpe_test, *(pair if pairs == 1 else (a, b)), draws=500, rng=0)
    return ours, [Peer("arch", theirs, 1 / pairs)]


def backtest(days: int, portfolios: int) -> Race:
    returns, market = inputs.daily(days, 148 if portfolios > 1 else 30, gaps=0)
    options = {"rule": "min-variance", "long_only": True, "rng": 0}
    ours = partial(lq.backtest, returns, market, 200, portfolios, 30, **options)
    run = ours()
    weights = run.weights("ls").iloc[:10]
    stocks = returns.columns[run.weights("equal").iloc[0] > 0]
    held, slopes = returns[stocks], run.betas["ls"].loc[weights.index, stocks]
    theirs = partial(peer_inference.skfolio_weights, held, slopes, 200)
    assert_allclose(theirs(), weights[stocks], atol=2e-3)
    return ours, [Peer("skfolio", theirs, len(weights) / (2 * portfolios * len(run.betas["ls"])))]


def nearest_backtest(days: int, portfolios: int) -> Race:
    returns, market = inputs.daily(days, 148, gaps=0)
    ours = partial(lq.backtest, returns, market, 200, portfolios, 30, rng=0)
    run = ours()
    queues = np.tile(np.arange(returns.shape[1]), (portfolios, 1))
    members = np.random.default_rng(0).permuted(queues, axis=1)[:, :30]
    betas = np.stack(list(run.betas.values()), axis=1)
    theirs = partial(peer_backtest.numpy_backtest, returns.to_numpy(), betas, members, 200, 20)
    earned, turnover, _ = theirs()
    assert_allclose(earned[1].T, run.returns["lq"], atol=1e-12)
    assert_allclose(turnover.T, run.turnover, atol=1e-12)
    return ours, [Peer("NumPy", theirs)]


def epd_draws(draws: int, shape: float) -> Race:
    ours = partial(epd.draw, shape, draws, rng=0)
    scale, rng = shape ** (1 / shape), np.random.default_rng(1)
    theirs = partial(stats.gennorm.rvs, shape, scale=scale, size=draws, random_state=rng)
    assert stats.ks_2samp(ours(), theirs()).statistic < 3 / np.sqrt(draws)
    return ours, [Peer("SciPy", theirs)]


def _read_long(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, parse_dates=["Date"]).pivot(
        index="Date", columns="Ticker", values="Close"
    )


def reading(days: int, stocks: int, layout: str) -> Race:
    prices = inputs.prices_of(inputs.daily(days, stocks)[0]).round(4).clip(lower=0.01)
    path = Path(SCRATCH.name) / ("prices.parquet" if layout == "parquet" else "prices.csv")
    table = pl.from_pandas(prices.reset_index()).cast({"Date": pl.Date})
    theirs = partial(pd.read_csv, path, index_col=0, parse_dates=True)
    if layout == "parquet":
        prices.to_parquet(path)
        theirs = partial(pd.read_parquet, path)
    elif layout == "long":
        long = table.unpivot(index="Date", variable_name="Ticker", value_name="Close")
        long.drop_nulls().write_csv(path)
        theirs = partial(_read_long, path)
    else:
        table.write_csv(path, quote_style="always" if layout == "quoted" else "necessary")
    ours = partial(lq.read_prices, path)
    assert_allclose(ours()[prices.columns], theirs()[prices.columns], rtol=1e-14)
    return ours, [Peer("pandas", theirs)]
