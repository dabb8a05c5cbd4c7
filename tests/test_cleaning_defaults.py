"""The default cleaning repairs the unmistakable, and keeps news, losses and real zero returns."""

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from tests.studies import SMALL

DAYS = pd.bdate_range("2015-01-01", periods=1000, name="Date")
FOR_GOOD = len(DAYS)
UNITS = [(10, 1), (0.01, 3), (0.01, FOR_GOOD), (100, FOR_GOOD)]
SPLITS = [(factor, FOR_GOOD) for factor in (1 / 2, 1 / 3, 1 / 7, 1 / 10, 2, 5, 10)]


def drawn(seed, stocks=6, volatility=0.012, first=100.0):
    """Prices with a beta of one and Student-t shocks, and their market."""
    rng = np.random.default_rng(seed)
    # Uncut, a shock now and then halves a calm stock, which no rule can tell from a split.
    shocks = (rng.standard_t(4, (len(DAYS), stocks + 1)) / np.sqrt(2)).clip(-10, 10)
    market = 0.01 * shocks[:, 0]
    levels = first * np.exp((market[:, None] + volatility * shocks[:, 1:]).cumsum(axis=0))
    index = pd.Series(400 * np.exp(market.cumsum()), DAYS, name="SXXP")
    return pd.DataFrame(levels, DAYS).add_prefix("s"), index


def daily_study(folder, prices, market):
    prices.join(market).to_parquet(folder / "prices.parquet")
    (folder / "study.toml").write_text(SMALL.replace(".csv", ".parquet"))
    return lq.load_study(folder / "study.toml").daily


def spoilt_study(folder, seed, volatility, faults):
    """The panel with one fault in each stock, and how far that leaves each LQ beta."""
    true, market = drawn(seed, len(faults), volatility)
    prices = true.copy()
    rows = np.random.default_rng(seed).integers(10, len(DAYS) - 10, len(faults))
    for stock, (row, (factor, length)) in enumerate(zip(rows, faults, strict=True)):
        prices.iloc[row : row + length, stock] *= factor
    panel = daily_study(folder, prices, market)
    clean = lq.beta(lq.log_returns(true).where(panel.returns.notna()), panel.market)
    return panel, (lq.beta(panel.returns, panel.market) - clean).abs()


def test_a_three_line_study_gives_the_clean_betas(tmp_path):
    panel, errors = spoilt_study(tmp_path, 0, 0.012, UNITS + SPLITS)
    assert errors.max() < 1e-6
    doubts = panel.changes.loc[panel.changes["rule"] == "possible split", "asset"]
    assert len(doubts) + (panel.changes["rule"] == "split").sum() == len(SPLITS) + 2
    gaps = panel.returns.isna().sum() - panel.returns.columns.isin(doubts)
    assert gaps.tolist() == [2, 4] + [0] * 9


@pytest.mark.parametrize(("volatility", "most_missed"), [(0.01, 0.02), (0.02, 0.02), (0.03, 0.02)])
def test_planted_faults_seldom_reach_the_betas(tmp_path, volatility, most_missed):
    """A split on a day of large news cannot be told from that news, so a few are only listed."""
    missed = []
    for seed in range(8):
        panel, errors = spoilt_study(tmp_path, seed, volatility, 5 * UNITS + 5 * SPLITS)
        assert errors.iloc[: 5 * len(UNITS)].max() < 0.1
        assert set(panel.changes["asset"]) == set(errors.index)
        missed.extend(errors.iloc[5 * len(UNITS) :] > 0.1)
    assert np.mean(missed) < most_missed


@pytest.mark.parametrize("volatility", [0.01, 0.02, 0.03])
@pytest.mark.parametrize("seed", range(4))
def test_clean_prices_come_back_unchanged(seed, volatility):
    prices, market = drawn(seed, 100, volatility)
    assert lq.clean_prices(prices, market).prices.equals(prices)


@pytest.mark.parametrize("stocks", [3, 30, 200])
def test_penny_stocks_keep_their_zero_returns(tmp_path, stocks):
    prices, market = drawn(0, stocks, 0.008, first=0.2)
    prices = prices.round(2)
    panel, raw = daily_study(tmp_path, prices, market), lq.log_returns(prices)
    assert (raw == 0).mean(axis=None) > 0.6
    assert panel.returns.isna().mean(axis=None) < 0.005
    assert lq.beta(panel.returns, panel.market, method="ls").mean() == pytest.approx(1, abs=0.1)
    assert panel.returns.std().mean() == pytest.approx(raw.std().mean(), rel=0.01)


def test_illiquid_stocks_lose_only_their_holidays_and_their_padding():
    prices, market = drawn(1, 60)
    idle = np.random.default_rng(1).random(prices.shape) < np.linspace(0, 0.6, 60)
    no_quote = np.zeros_like(idle)
    no_quote[50::97] = no_quote[700:, ::4] = True
    idle[0] = idle[699] = False
    cleaned = lq.clean_prices(prices.mask(idle | no_quote).ffill(), market).prices
    gaps = cleaned.isna().to_numpy()
    assert gaps[no_quote].all()
    assert gaps[idle & ~no_quote].mean() < 0.002


@pytest.mark.parametrize("move", [0.7, 0.8, 0.88, 1.12, 1.3])
def test_a_day_of_news_that_is_undone_is_listed_and_kept(move):
    prices, market = drawn(2, volatility=0.005)
    prices.iloc[400, 0] *= move
    cleaned, changes = lq.clean_prices(prices, market)
    assert cleaned.equals(prices)
    assert changes["rule"].tolist() == ["reversal"]
    assert np.isnan(lq.clean_prices(prices, market, strict=True).prices.iloc[400, 0])


@pytest.mark.parametrize(("premium", "pinned"), [(2.3, False), (2.3, True), (2.0, True)])
def test_a_takeover_bid_is_kept(premium, pinned):
    prices, market = drawn(3)
    after = (prices.iloc[400:, 0] / prices.iloc[399, 0]) ** (0.1 if pinned else 1)
    prices.iloc[400:, 0] = premium * prices.iloc[399, 0] * after
    cleaned, changes = lq.clean_prices(prices, market)
    assert cleaned.equals(prices)
    assert changes["rule"].tolist() == ["possible split" if premium == 2 else "lone jump"]


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("left", [0.5, 0.1, 0.03, 0.01])
@pytest.mark.parametrize("prints", [1, 3])
def test_a_fall_at_the_end_of_a_life_is_kept(prints, left, strict):
    prices, market = drawn(4)
    prices.iloc[400:, 0] *= left
    prices.iloc[400 + prints :, 0] = np.nan
    assert lq.clean_prices(prices, market, strict=strict).prices.equals(prices)


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize("days", [2, 4, 12, 45])
def test_a_fall_over_a_halt_is_a_loss(days, padded, strict):
    prices, market = drawn(5)
    prices.iloc[400 + days :, 0] *= 0.1 * prices.iloc[399, 0] / prices.iloc[400 + days, 0]
    prices.iloc[400 : 400 + days, 0] = prices.iloc[399, 0] if padded else np.nan
    cleaned = lq.clean_prices(prices, market, strict=strict).prices["s0"]
    assert cleaned.iloc[400 + days :].equals(prices["s0"].iloc[400 + days :])
    assert cleaned.isna().sum() == (days if days > 4 or not padded else 0)


def test_only_the_zero_that_ends_a_life_is_a_total_loss():
    prices, market = drawn(6)
    prices.iloc[400:, 0] = prices.iloc[-1, 1] = prices.iloc[:9, 2] = prices.iloc[400, 3] = 0
    cleaned, changes = lq.clean_prices(prices, market)
    assert np.argwhere(cleaned == 0).tolist() == [[400, 0], [999, 1]]
    assert cleaned.isna().sum().tolist() == [599, 0, 9, 1, 0, 0]
    assert changes.loc[~changes["applied"], "rule"].tolist() == ["total loss"] * 2
