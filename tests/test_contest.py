import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats
from statsmodels.api import OLS, add_constant
from statsmodels.stats.multitest import multipletests

import lqlib as lq
from lqlib.betas.contest import CONTESTANTS
from lqlib.betas.excess import cosine_test, excess_loss, skewed_cosine_test
from lqlib.datasets.study import DailyPanel, Study
from lqlib.inputs import NotEnoughData
from lqlib.replication.paper_a.contest import enough_rounds
from lqlib.standard_errors import newey_west_se
from tools.pages import definitions


def draw(seed, years=3, stocks=8, errors="fat", crash=0.0):
    """Constant betas, plus ``crash`` times a second beta on the market's largest moves."""
    rng = np.random.default_rng(seed)
    dates = pd.bdate_range("2001-07-01", f"{2001 + years}-06-30")
    market, shape = 0.01 * rng.standard_t(5, len(dates)), (len(dates), stocks)
    noise = rng.standard_t(4, shape) if errors == "fat" else rng.uniform(-2, 2, shape)
    betas = rng.normal(1, 0.3, stocks)
    extra = np.outer(market * (np.abs(market) > 0.025), crash * rng.standard_normal(stocks))
    returns = pd.DataFrame(np.outer(market, betas) + extra + 0.01 * noise, dates)
    return returns, pd.Series(market, dates)


@pytest.fixture
def ragged():
    returns, market = draw(0)
    returns.loc["2002-10-01":, 0] = np.nan
    returns.loc[:"2002-03-01", 1] = np.nan
    market.iloc[300] = np.nan
    return returns, market


@pytest.fixture(scope="module")
def chapter():
    return definitions("which-beta")


def test_entry_depends_on_the_past_year_alone(ragged):
    contest = lq.beta_contest(*ragged)
    assert list(contest.betas.loc[2002].index) == [0, 2, 3, 4, 5, 6, 7]
    assert list(contest.betas.loc[2003].index) == [1, 2, 3, 4, 5, 6, 7]
    assert list(contest.years.drop_duplicates().index.astype(str)) == ["2002-07-01", "2003-07-01"]
    assert contest.returns.loc[:"2003-06", 1].isna().all()


def test_later_returns_move_no_earlier_estimate(ragged):
    returns, market = (data.copy() for data in ragged)
    returns.loc["2002-07-01":], market.loc["2002-07-01":] = draw(1)
    before, after = (
        lq.beta_contest(*data, methods=list(CONTESTANTS)).betas
        for data in (ragged, (returns, market))
    )
    pd.testing.assert_frame_equal(before.loc[2002], after.loc[2002], check_exact=True)
    assert (before.loc[2003, 2] != after.loc[2003, 2]).drop("one").all()


def test_losses_match_a_literal_loop(ragged, chapter):
    returns, index = ragged
    past, future = slice("2001-07", "2002-06"), slice("2002-07", "2003-06")
    market = index[future].dropna()
    errors, misses = {}, []
    for stock in (0, 2, 3, 4, 5, 6, 7):
        y = returns[stock]
        slope = np.polyfit(index[past], y[past], 1)[0]
        errors[stock] = y[market.index] - slope * market
        if stock != 0:
            misses.append(slope - np.polyfit(market, y[market.index], 1)[0])
    squares, order = pd.DataFrame(errors) ** 2, market.sort_values().index
    contest = lq.beta_contest(returns, index)
    august = pd.Series(index.index.month == 8, index.index)[::-1]
    cases = ["all", "worst", "best", august], [order, order[:13], order[-13:], "2002-08"]
    for days, rows in zip(*cases, strict=True):
        found = contest.losses(days=days).loc[2002, "ls"]
        assert found == pytest.approx(np.nanmean(squares.loc[rows]))
    assert contest.losses("forecast").loc[2002, "ls"] == pytest.approx(np.mean(np.square(misses)))
    np.testing.assert_allclose(contest.stock_losses().loc[2002, "ls"], squares.sum())
    fourth = chapter.fourth_power_losses(contest, contest.betas).loc[2002, "ls"]
    assert fourth == pytest.approx(np.nanmean(squares.loc[order[:13]] ** 2))


def test_a_year_with_no_marked_day_is_left_out(ragged):
    dates = ragged[0].index
    table = lq.beta_contest(*ragged).summary(days=pd.Series(dates.year == 2004, dates))
    assert (table["years"] == 1).all()
    assert table["estimate"].notna().all()


@pytest.mark.parametrize(("errors", "sign"), [("fat", 1), ("thin", -1)])
def test_lq_loses_under_fat_tails_and_wins_under_thin(errors, sign):
    contest = lq.beta_contest(*draw(3, years=12, stocks=40, errors=errors), methods=["lq"])
    for score in ("hedge", "forecast"):
        row = contest.summary(score).loc["lq"]
        assert np.sign(row["lower"]) == np.sign(row["upper"]) == sign


def test_excess_loss_by_hand():
    row = excess_loss(pd.DataFrame({"ls": [1.0, 10, 1, 1], "a": [2.0, 80, 0.5, 2]})).loc["a"]
    logs = np.log([2, 8, 0.5, 2])
    waves = np.sqrt(2 / 4) * np.cos(np.pi * np.outer([1, 2], np.arange(4) + 0.5) / 4) @ logs
    t = stats.t(2, logs.mean(), np.sqrt(np.mean(waves**2) / 4))
    assert list(row[["estimate", "pooled", "wins"]]) == pytest.approx([1, 84.5 / 13 - 1, 1])
    assert row["pvalue"] == pytest.approx(2 * t.cdf(0))
    assert list(row[["lower", "upper"]]) == pytest.approx(np.expm1(t.interval(0.95)))


def test_skewed_years_get_a_longer_interval_that_holds_its_size_and_agrees_with_its_pvalue():
    yearly = pd.DataFrame(np.random.default_rng(7).exponential(size=(14, 20_000)) - 1)
    yearly.loc[:, ::2] *= -1
    plain, table = cosine_test(yearly), skewed_cosine_test(yearly)
    missed = (table["lower"] > 0) | (table["upper"] < 0)
    assert missed.equals(table["pvalue"] < 0.05)
    assert 0.025 < missed.mean() < 0.075 < (plain["pvalue"] < 0.05).mean()
    assert (table["upper"] > plain["upper"]).equals(yearly.skew() > 0)


def test_holm_matches_statsmodels():
    table = lq.beta_contest(*draw(6, years=7)).summary("forecast").drop("ls")
    np.testing.assert_allclose(table["holm"], multipletests(table["pvalue"], method="holm")[1])


@pytest.mark.parametrize(("years", "carry", "most"), [(4, 0, 0.055), (14, 0, 0.055), (14, 1, 0.09)])
def test_size_when_neighbouring_years_share_a_shock(years, carry, most):
    shocks = np.random.default_rng(4).standard_normal((years + 1, 20_000))
    yearly = shocks[1:] + carry * shocks[:-1]
    assert 0.045 < (cosine_test(pd.DataFrame(yearly))["pvalue"] < 0.05).mean() < most
    assert (np.abs(yearly.mean(axis=0) / newey_west_se(yearly)) > 1.96).mean() > 0.1


@pytest.mark.parametrize("years", [2, 3, 4])
def test_a_short_sample_gives_estimates_and_says_why_it_has_no_intervals(years):
    contest = lq.beta_contest(*draw(8, years=years, stocks=30))
    table = contest.summary()
    assert table["estimate"].notna().all()
    assert table[["se", "lower", "upper", "pvalue"]].isna().all(axis=None)
    assert "Too few years" in contest.plot().get_xlabel()
    plt.close()


def test_the_plot_shows_the_summary_under_the_users_labels():
    methods = {"$mine$": lambda y, x: np.polyfit(x, y, 1)[0] + 0.5, "welch": "welch"}
    contest = lq.beta_contest(*draw(9, years=6), methods=methods)
    axes, table = contest.plot(days="worst"), 100 * contest.summary(days="worst")
    lines, points = axes.collections
    assert [label.get_text() for label in axes.get_yticklabels()] == ["LS", r"\$mine\$", "Welch"]
    np.testing.assert_allclose(points.get_offsets()[:, 0], table["estimate"])
    np.testing.assert_allclose(np.array(lines.get_segments())[..., 0], table[["lower", "upper"]])
    plt.close()


def test_rows_without_dates_make_years_of_252():
    returns, market = (data.to_numpy() for data in draw(10))
    betas = lq.beta_contest(returns, market).betas.loc[2, "ls"]
    np.testing.assert_allclose(betas, np.polyfit(market[252:504], returns[252:504], 1)[0])


@pytest.mark.parametrize(
    ("made", "read", "message"),
    [
        ({"methods": ["Welsh"]}, {}, "among .*'one'"),
        ({"methods": [np.mean]}, {}, "needs a label"),
        ({"methods": {"ls": "lq"}}, {}, "belongs to least squares"),
        ({"methods": {"picky": lambda y, x: np.nan}}, {}, "'picky' lacks a beta"),
        ({"worst_share": 5}, {}, "worst_share must"),
        ({}, {"score": "worst"}, "'hedge' or 'forecast'"),
        ({}, {"days": "calm"}, "days must be"),
        ({}, {"days": pd.Series([True])}, "none of the dates"),
        ({}, {"score": "forecast", "days": "worst"}, "days belongs"),
        ({}, {"against": "l3"}, "against must be"),
    ],
)
def test_bad_options_are_named(ragged, made, read, message):
    with pytest.raises(ValueError, match=message):
        lq.beta_contest(*ragged, **made).summary(**read)


def test_a_short_panel_is_refused_with_the_reason(ragged):
    returns, market = ragged
    with pytest.raises(NotEnoughData, match="two consecutive years"):
        lq.beta_contest(returns[:400], market)
    panel = DailyPanel(returns, market, returns, pd.DataFrame({"date": []}), lambda _: returns)
    assert enough_rounds(Study("s", "user", "", lambda: panel))
    short = panel.between(None, "2004-01-31")
    assert "has 1" in enough_rounds(Study("s", "user", "", lambda: short)).lacking
    assert "has none" in enough_rounds(Study("s", "user", "")).lacking


def test_shuffled_noise_keeps_each_years_gaps_but_not_their_stocks(chapter):
    contest = lq.beta_contest(*draw(11, stocks=30))
    gap = contest.betas["lq"] - contest.betas["ls"]
    noise = chapter.with_shuffled_differences(contest, 2, 0).betas.sub(contest.betas["ls"], axis=0)
    for year in (2002, 2003):
        np.testing.assert_allclose(np.sort(noise.loc[year][1]), np.sort(gap[year]), atol=1e-12)
    assert np.isclose(noise[1], gap).mean() < 0.2


def literal_rounds(returns, market):
    """Each round's past year, next year and worst days, for years that start in July."""
    for year in (2002, 2003):
        past, ahead = (returns[f"{y}-07" : f"{y + 1}-06"] for y in (year - 1, year))
        past = past[market[past.index].notna()].dropna(axis=1, thresh=200)
        ahead = ahead.loc[market[ahead.index].notna(), past.columns]
        worst = ahead.loc[market[ahead.index].sort_values().index[: -(-len(ahead) // 20)]]
        yield year, past, ahead, worst


def literal_slope(y, market, power=2):
    y = y.dropna()
    y, x = y - y.mean(), market[y.index] - market[y.index].mean()
    return optimize.brentq(lambda b: (x * (y - b * x) ** (power - 1)).sum(), -9, 9, xtol=1e-13)


def test_the_regression_on_lq_minus_ls_matches_pandas_and_statsmodels(chapter, ragged):
    market, found = ragged[1], chapter.yearly_slopes(lq.beta_contest(*ragged))
    for year, past, ahead, worst in literal_rounds(*ragged):
        ahead = ahead.dropna(axis=1, thresh=200)
        ls, quartic = (past[ahead.columns].apply(literal_slope, args=(market, p)) for p in (2, 4))
        design, x = add_constant(pd.concat([ls, quartic - ls], axis=1)), market[worst.index]
        crash = worst[ahead.columns].apply(lambda y, x=x: OLS(y, x).fit().params.item())
        later = ahead.apply(literal_slope, args=(market,))
        expected = [OLS(y, design).fit().params[1] for y in (later, crash, crash - later)]
        np.testing.assert_allclose(found.loc[year], expected, rtol=1e-7)


def test_the_repairs_match_pandas(chapter, ragged):
    market = ragged[1]

    def repaired(y):
        y = y.dropna()
        x, ls = market[y.index] - market[y.index].mean(), literal_slope(y, market)
        errors = y - y.mean() - ls * x
        limit = 3 * errors.abs().median() / 0.6745
        return pd.Series(
            {
                "ls": ls,
                "shrunk": 0.75 * ls + 0.25 * literal_slope(y, market, 4),
                "winsorised": literal_slope(ls * x + errors.clip(-limit, limit), market, 4),
                "cokurtosis": (x**3 * (y - y.mean())).sum() / (x**4).sum(),
            }
        )

    logs = {"Squared, all days": [], "Fourth, worst days": []}
    for _, past, ahead, worst in literal_rounds(*ragged):
        betas = past.apply(repaired).T
        for rows, days, power in zip(logs.values(), (ahead, worst), (2, 4), strict=True):
            errors = {name: days - np.outer(market[days.index], b) for name, b in betas.items()}
            loss = pd.Series({name: (e**power).stack().mean() for name, e in errors.items()})
            rows.append(np.log(loss / loss["ls"]))
    found = chapter.repairs(lq.beta_contest(*ragged))["estimate"]
    for score, rows in logs.items():
        expected = np.expm1(pd.DataFrame(rows).mean())
        np.testing.assert_allclose(found[score][expected.index], expected, rtol=1e-6, atol=1e-12)


def test_the_regression_finds_a_planted_crash_exposure_and_no_other(chapter):
    planted, absent = (
        lq.beta_contest(*draw(5, 15, 100, "thin", crash), methods=["lq"]) for crash in (0.5, 0.0)
    )
    tests = [skewed_cosine_test(chapter.yearly_slopes(each)) for each in (planted, absent)]
    assert tests[0].loc["Difference", "lower"] > max(0.1, tests[1].loc["Difference", "upper"])


@pytest.mark.parametrize(("errors", "sign"), [("fat", -1), ("thin", 1)])
def test_the_tails_alone_give_the_slope_a_sign_and_the_placebo_finds_it(chapter, errors, sign):
    contest = lq.beta_contest(*draw(6, 30, 200, errors), methods=["lq"])
    test = skewed_cosine_test(chapter.yearly_slopes(contest))
    assert sign * test.loc["Next beta", "t"] > 3 > abs(test.loc["Difference", "t"])
    placebo = chapter.placebo_slope(contest, 3, 0)
    assert placebo == pytest.approx(test.loc["Next beta", "estimate"], rel=0.4)


def test_rounding_adds_no_day_to_the_worst():
    returns, market = draw(0, years=2)
    # Of the 200 days that are scored, 0.07 * 200 is a little over 14 in floating point.
    rows = (returns.index < "2002-07-01").sum() + 200
    seven, less = (
        lq.beta_contest(returns[:rows], market[:rows], methods=["lq"], worst_share=share)
        for share in (0.07, 0.0699)
    )
    pd.testing.assert_frame_equal(seven.losses(days="worst"), less.losses(days="worst"))
