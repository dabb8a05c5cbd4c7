"""Halts, gaps, delistings and total losses, against a ledger kept share by share."""

from io import StringIO

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from tests.test_backtest import RULES, make_market


def make_prices(seed=0, days=330, stocks=10):
    returns, market = make_market(seed, days, stocks)
    return 100 * np.exp(returns.cumsum()), market


def troubled_prices(seed):
    """Holidays, halts shown both ways, halts past a quarter, delistings and bankruptcies."""
    rng = np.random.default_rng(seed)
    prices, market = make_prices(seed, 400, 16)
    for stock in range(12):
        start = rng.integers(70, 300)
        stop = start + rng.choice([3, 12, 45, 95])
        prices.iloc[stop:, stock] *= rng.uniform(0.1, 1.5)
        shown = [np.nan, prices.iloc[start - 1, stock], 0.0][stock % 3]
        prices.iloc[start : stop if stock < 6 else None, stock] = shown
    return prices.mask(rng.random(prices.shape) < 0.02), market


def share_ledger(prices, targets):
    """The plain twin of the ledger: each day's return, and all trades over wealth."""
    shares, cash = pd.Series(0.0, prices.columns), 1.0
    final_zeros = (prices == 0) & ~(prices > 0)[::-1].cummax()[::-1]
    quotes = prices.where((prices > 0) | final_zeros).ffill()
    moved, quotes = quotes.diff().abs() > 0, quotes.fillna(0)
    wealths, traded, orders = {}, 0.0, {}
    for row, (date, price) in enumerate(quotes.iterrows()):
        for name in [name for name in orders if moved.at[date, name]]:
            order, share_of_wealth = orders.pop(name)
            shares[name] += order
            cash, traded = cash - order * price[name], traded + share_of_wealth
        if date >= targets.index[0]:
            wealth = wealths[date] = cash + shares @ price
        if date in targets.index:
            past, window = moved[: row + 1], prices[row - 60 : row + 1].gt(0)
            enough = (window & window.shift(fill_value=False)).sum() >= 48
            eligible = past[-10:].any() & enough
            tied = ~moved.loc[date] & ~eligible & past[-63:].any()
            free = max(wealth - shares[tied] @ price[tied], 0)
            wanted = (free * targets.loc[date] / price).fillna(0) - shares
            sizes = (wanted * price).abs() / wealth * (date > targets.index[0])
            now = moved.loc[date]
            shares[now] += wanted[now]
            cash, traded = cash - wanted[now] @ price[now], traded + sizes[now].sum()
            orders = {name: (wanted[name], sizes[name]) for name in prices.columns[~now]}
    return pd.Series(wealths).pct_change().iloc[1:], traded


def run_on(prices, market, **options):
    options = {"window": 60, "portfolios": 1, "rng": 0} | options
    return lq.backtest(lq.log_returns(prices), market, prices=prices, **options)


def halt(prices, first, days, move, stocks=slice(5), shown=np.nan):
    """The prices with a halt from a row on, after which some stocks reopen at a multiple."""
    prices, before = prices.copy(), prices.iloc[first - 1, stocks]
    prices.iloc[first + days :, stocks] *= move * before / prices.iloc[first + days, stocks]
    prices.iloc[first : first + days, stocks] = before if shown == "repeats" else shown
    return prices


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES * 2)))
def test_agrees_with_a_ledger_of_shares(seed, rules):
    prices, market = troubled_prices(seed)
    options = {"rule": rules[0], "long_only": rules[1], "hold": [20, 7, 150][seed % 3]}
    run = run_on(prices, market, portfolios=200, size=8, **options)
    for strategy, portfolio in (("lq", 199), ("equal", 0)):
        earned, traded = share_ledger(prices, run.weights(strategy, portfolio))
        assert earned.index.equals(run.market.index)
        np.testing.assert_allclose(run.returns[strategy][portfolio], earned, atol=1e-9)
        assert run.traded[strategy][portfolio] == pytest.approx(252 * traded / len(earned))


@pytest.mark.parametrize("shown", [np.nan, "repeats", 0.0])
@pytest.mark.parametrize("days", [1, 12, 45])
def test_half_the_stocks_halt_and_reopen_90_percent_lower(days, shown):
    prices, market = make_prices()
    prices = halt(prices, 195, days, 0.1, shown=shown)
    earned = run_on(prices, market).returns["equal"][0]
    assert earned.idxmin() == prices.index[195 + days]
    # The halted shares are those bought at the last rebalance before the halt.
    before = (1 + earned[prices.index[181] : prices.index[194 + days]]).prod()
    loss = 0.9 * (prices.iloc[194, :5] / prices.iloc[180, :5]).sum() / 10
    rest = prices.iloc[:, 5:].pct_change().iloc[195 + days].mean()
    assert earned.min() == pytest.approx(-loss / before + rest / 2, abs=0.003)


def through_csv(returns):
    return pd.read_csv(StringIO(returns.to_csv()), index_col=0, parse_dates=True)


ROUTES = {
    "as made": lq.log_returns,
    "rename": lambda p: lq.log_returns(p.add_prefix("x")).rename(columns=lambda name: name[1:]),
    "join": lambda p: lq.log_returns(p.iloc[:, 5:]).join(lq.log_returns(p.iloc[:, :5]))[list(p)],
    "concat": lambda p: pd.concat([lq.log_returns(p[:100]), lq.log_returns(p[99:])]),
    "csv": lambda p: through_csv(lq.log_returns(p)),
    "diff": lambda p: np.log(p).diff()[1:],
    "pct_change": lambda p: np.log1p(p.pct_change(fill_method=None))[1:],
    "less cash": lambda p: lq.log_returns(p) - 1e-9,
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("seed", range(3))
def test_a_loss_is_booked_or_prices_are_asked_for_however_returns_were_made(route, seed):
    rng = np.random.default_rng(seed)
    prices, market = make_prices(seed)
    prices = halt(prices, rng.integers(110, 250), rng.integers(1, 40), 0.1)
    returns, expected = ROUTES[route](prices), run_on(prices, market).returns["lq"]
    for each in (returns, returns.dropna()):
        with pytest.raises(ValueError, match="Pass the prices"):
            lq.backtest(each, market, 60, 1)
    earned = lq.backtest(returns, market, 60, 1, prices=prices, rng=0).returns["lq"]
    np.testing.assert_allclose(earned, expected, atol=1e-7)
    dropped = lq.backtest(returns.dropna(), market, 60, 1, prices=prices).returns["equal"]
    assert dropped.min().item() < -0.3


def test_rows_dropped_from_both_tables_and_a_final_zero_ask_for_prices():
    prices, market = make_prices()
    returns = lq.log_returns(halt(prices, 200, 20, 0.1)).dropna()
    with pytest.raises(ValueError, match="lacks the rows after 2020-10-06"):
        lq.backtest(returns, market[returns.index], 60, 1)
    prices.iloc[300:, 2] = 0.0
    with pytest.raises(ValueError, match=r"no value for 'S2'.*Pass the prices"):
        lq.backtest(lq.log_returns(prices), market, 60, 1)


def test_late_listings_and_a_stated_total_loss_need_no_prices():
    prices, market = make_prices()
    prices.iloc[:100, 0], prices.iloc[250, 1], prices.iloc[251:, 1] = np.nan, 0.0, np.nan
    simple = prices.pct_change(fill_method=None)[1:]
    run = lq.backtest(simple, np.expm1(market), 60, 1, simple_returns=True, rng=0)
    np.testing.assert_allclose(run.returns["lq"], run_on(prices, market).returns["lq"], atol=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_bid_ask_bounce_earns_next_to_nothing(seed):
    prices, market = make_prices(seed, 2600, 30)
    bouncing = prices * (1 + 0.03 * np.random.default_rng(seed).choice([-1, 1], prices.shape))

    def growth(shown, **options):
        earned = run_on(shown, market, check_units=False, **options).returns["equal"][0]
        return 252 * np.log1p(earned).mean()

    # Each restoring of equal weights gains the variance of the noise, 0.03².
    assert growth(bouncing) - growth(prices) == pytest.approx(252 / 20 * 0.03**2, abs=0.004)
    assert growth(bouncing, drift=False) - growth(prices) == pytest.approx(0.22, abs=0.02)


@pytest.mark.parametrize("gaps", [False, True])
def test_fixed_weights_follow_equation_8(gaps):
    prices, market = make_prices()
    prices = halt(prices, 190, 3, 0.5) if gaps else prices
    run, logs = run_on(prices, market, drift=False), np.log(prices.ffill()).diff()
    weights = run.weights().reindex(prices.index).ffill().shift().dropna()
    for each, kind in ((run, np.expm1(logs)), (run_on(prices, market).in_logs(), logs)):
        expected = (weights * kind.loc[weights.index]).sum(axis=1)
        np.testing.assert_allclose(each.returns["lq"][0], expected, atol=1e-12)
    np.testing.assert_allclose(each.market, market[weights.index])


def test_a_halt_of_every_stock_keeps_its_loss():
    prices, market = make_prices(stocks=3)
    prices.iloc[300:] *= 0.1 * prices.iloc[199] / prices.iloc[300]
    prices.iloc[200:300] = np.nan
    earned = run_on(prices, market).returns["equal"][0]
    assert earned.index.equals(prices.index[61:])
    assert (1 + earned[prices.index[200] : prices.index[300]]).prod() == pytest.approx(0.1)


@pytest.mark.parametrize(("last", "after"), [(0, 0), (0, np.nan), (0.03, np.nan), (0.03, 0.03)])
@pytest.mark.parametrize("gap", [0, 30])
def test_a_last_price_counts_once(last, after, gap):
    prices, market = make_prices(stocks=4)
    prices.iloc[140:] = np.outer(np.exp(0.001 * np.arange(190)), prices.iloc[140])
    prices.iloc[150:, 0] = prices.iloc[149, 0] * np.r_[[np.nan] * gap, last, [after] * (179 - gap)]
    earned = run_on(prices, market, check_units=False).returns["equal"][0]
    expected = 0.25 * last * np.exp(0.009) + 0.75 * np.exp(0.001 * (10 + gap))
    assert (1 + earned[prices.index[141] : prices.index[150 + gap]]).prod() == pytest.approx(
        expected
    )
    assert (earned < -0.1).sum() == 1
    # In the end, all the money works in the survivors.
    np.testing.assert_allclose(earned[-40:], np.expm1(0.001), atol=1e-6)


def test_a_portfolio_can_lose_everything():
    prices, market = make_prices(stocks=6)
    chosen = run_on(prices, market, size=2).weights("equal").iloc[0] > 0
    prices.loc[prices.index[150] :, chosen] = 0.0
    run = run_on(prices, market, size=2)
    assert run.returns["equal"][0].min() == pytest.approx(-1)
    assert np.isfinite(run.summary()).all(axis=None)


@pytest.mark.parametrize("seed", range(8))
def test_the_same_shares_end_at_the_same_wealth_whether_or_not_prices_are_missing(seed):
    rng = np.random.default_rng(seed)
    prices, market = make_prices(seed, stocks=5)
    start = rng.integers(70, 200)
    stop = start + rng.integers(1, 120)
    # From the start on, all stocks move as one, so that no trade changes the shares held.
    path = np.exp(rng.normal(-0.01, 0.03, 330 - start).cumsum())
    prices.iloc[start:] = np.outer(path, prices.iloc[start - 1])
    wealth = []
    for shown in (prices.iloc[start:stop].to_numpy(), np.nan, prices.iloc[start - 1]):
        prices.iloc[start:stop] = shown
        run = run_on(prices, market, size=4, hold=7)
        wealth.append((1 + run.returns["equal"][0][: prices.index[stop]]).prod())
    assert wealth == pytest.approx([wealth[0]] * 3)


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(RULES * 2)))
def test_no_later_price_changes_anything_earlier(seed, rules):
    prices, market = troubled_prices(seed)
    prices = prices.mask(prices == 0)
    cut = np.random.default_rng(seed).integers(200, 380)
    all_return, none_return = prices.copy(), prices.copy()
    all_return.iloc[cut:], none_return.iloc[cut:] = make_prices(99, 400, 16)[0][cut:], np.nan
    none_return.iloc[cut:, -2:] = prices.iloc[cut:, -2:]
    options = {"portfolios": 5, "size": 8, "rule": rules[0], "long_only": rules[1]}
    options |= {"check_units": False, "drift": seed < 6}
    whole, *others = (run_on(p, market, **options) for p in (prices, all_return, none_return))
    known = slice(None, prices.index[cut - 1])
    for other in others:
        assert whole.weights("lq", 4)[known].equals(other.weights("lq", 4)[known])
        assert whole.returns["lq"][known].equals(other.returns["lq"][known])
        assert not whole.returns["lq"].equals(other.returns["lq"])


@pytest.mark.parametrize("tidy", [pd.DataFrame.dropna, lambda returns: returns.fillna(0)])
def test_prices_restore_a_loss_that_was_tidied_out_of_returns(tidy):
    prices, market = make_prices(stocks=2)
    prices.iloc[203:] *= 0.1 * prices.iloc[199] / prices.iloc[203]
    prices.iloc[200:203] = np.nan
    run = lq.backtest(tidy(lq.log_returns(prices)), market, 60, 1, prices=prices)
    assert run.returns["equal"][0].min() == pytest.approx(-0.9, abs=0.01)


def test_simple_returns_give_the_same_result():
    prices, market = troubled_prices(0)
    prices.iloc[:, :6] = prices.iloc[:, :6].where(prices > 0)
    prices = prices.mask(prices.eq(0).cumsum() > 1)
    simple = prices.pct_change(fill_method=None).iloc[1:]
    assert (simple == -1).any(axis=None)
    options = {"window": 60, "portfolios": 3, "size": 8, "prices": prices, "rng": 0}
    run = lq.backtest(simple, np.expm1(market), simple_returns=True, **options)
    expected = lq.backtest(lq.log_returns(prices), market, **options)
    pd.testing.assert_frame_equal(run.summary(), expected.summary(), atol=1e-9)


@pytest.mark.parametrize(
    ("make", "options", "message"),
    [
        (pd.DataFrame.pct_change, {}, "pass simple_returns=True"),
        (lambda p: p.pct_change().round(4), {}, "pass simple_returns=True"),
        (lq.log_returns, {"simple_returns": True}, "leave out simple_returns"),
        (lambda p: lq.log_returns(p).rename(columns={"S1": "S2", "S2": "S1"}), {}, "contradicts"),
        (lambda p: lq.log_returns(p).clip(lower=-0.2), {}, "'S3' moves by -50"),
    ],
)
def test_returns_that_prices_contradict_are_refused(make, options, message):
    prices, market = make_prices()
    prices.iloc[200:, 3] *= 0.5 * prices.iloc[199, 3] / prices.iloc[200, 3]
    with pytest.raises(ValueError, match=message):
        lq.backtest(make(prices), market, 60, 1, prices=prices, **options)
    assert lq.backtest(make(prices), market, 60, 1, prices=prices, check_units=False, **options)


def test_rounding_dividends_and_a_safe_rate_are_no_contradiction():
    prices, market = make_prices()
    returns = lq.log_returns(prices)
    paid = returns.copy()
    paid.iloc[::63] += 0.01
    for honest in (returns.round(4), paid, returns - 0.0002):
        run = lq.backtest(honest, market, 60, 1, prices=prices.round(2))
        expected = lq.backtest(honest, market, 60, 1)
        np.testing.assert_allclose(run.returns["equal"], expected.returns["equal"], atol=2e-4)


@pytest.mark.parametrize("hold", [20, 700])
@pytest.mark.parametrize("move", [0.1, 3.0])
def test_a_halt_across_two_turns_of_the_year_keeps_its_move(move, hold):
    prices, market = make_prices(days=900, stocks=4)
    first, back = prices.index.get_indexer(["2020-12-23", "2022-01-04"])
    options = {"hold": hold, "check_units": False}
    moved, unmoved = (
        (1 + run_on(halt(prices, first, back - first, m, [1]), market, **options).returns["equal"])
        .cumprod()
        .loc["2022-01-04", 0]
        for m in (move, 1)
    )
    run = run_on(prices, market, **options)
    bought = run.weights().index[run.weights().index < prices.index[first]][-1]
    stake = (1 + run.returns["equal"][0][:bought]).prod() / 4 / prices.at[bought, "S1"]
    assert moved - unmoved == pytest.approx((move - 1) * stake * prices["S1"].iloc[first - 1])
