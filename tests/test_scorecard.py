import re
from dataclasses import replace
from functools import partial

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats

import lqlib as lq
from lqlib.book import records
from lqlib.replication.paper_b.factors import filtered_prices
from lqlib.replication.scorecard import display, rules
from lqlib.replication.scorecard.experiments import Experiments
from lqlib.replication.scorecard.rules import (
    FAILS,
    HOLDS,
    INCONCLUSIVE,
    PARTLY,
    UNTESTABLE,
    Measured,
)
from lqlib.replication.scorecard.table import CENTRAL, CLAIMS
from lqlib.report.plots_scorecard import draw_central
from lqlib.report.tables import format_value
from tools import calibrate_scorecard
from tools.baselines import BASELINES

RELEASED = "claim published ours lower upper uncertainty rule verdict reason evidence digits"
NUMBER = r"<?−?\d[\d,]*(?:\.\d+)?"


@pytest.fixture(scope="module")
def whole_card(simulated):
    return lq.scorecard(simulated, portfolios=20)


@pytest.mark.parametrize(
    ("rule", "found", "published", "verdict"),
    [
        (rules.HIGHER, Measured(2, 1, 3), 2.5, HOLDS),
        (rules.HIGHER, Measured(2, 1, 3), 0.5, HOLDS),
        (rules.HIGHER, Measured(2, 1, 3), 4, PARTLY),
        (rules.HIGHER, Measured(1, -1, 3), 2, INCONCLUSIVE),
        (rules.HIGHER, Measured(-1, -5, 3), 2, INCONCLUSIVE),
        (rules.HIGHER, Measured(1, -1, 3), 4, FAILS),
        (rules.LOWER, Measured(-2, -3, -1), -4, PARTLY),
        (rules.LOWER, Measured(2, 1, 3), -1, FAILS),
        (rules.POSITIVE, Measured(2, 1, 3), 4, HOLDS),
        (rules.POSITIVE, Measured(-1, -3, 1), np.nan, INCONCLUSIVE),
        (rules.NEGATIVE, Measured(2, 1, 3), np.nan, FAILS),
        (rules.MOST, Measured(0.997, 0.99, 1.0), 0.93, HOLDS),
        (rules.MOST, Measured(0.36, 0.2, 0.52), 0.65, FAILS),
        (rules.MOST, Measured(0.36, 0.0, 0.7), 0.65, INCONCLUSIVE),
        (rules.MOST, Measured(0.9932, 0.9931, 0.9933), 1.0, HOLDS),
        (rules.MOST, Measured.exactly(0.95), 1.0, HOLDS),
        (rules.MOST, Measured.exactly(0.9), 1.0, PARTLY),
        (rules.near(0.1), Measured(0.55, 0.52, 0.58), 0.5, HOLDS),
        (rules.near(0.1), Measured(0.55, 0.3, 0.8), 0.5, INCONCLUSIVE),
        (rules.near(0.1), Measured(0.9, 0.8, 1.0), 0.5, FAILS),
    ],
)
def test_rules_are_those_that_the_page_states(rule, found, published, verdict):
    assert rule.judge(found, published) == verdict


def test_the_detectable_effect_is_found_four_times_in_five():
    smallest = rules.POSITIVE.detectable(Measured(0, -1.96, 1.96))
    assert stats.norm.sf(1.96, loc=smallest) == pytest.approx(0.8, abs=0.001)
    assert np.isnan(rules.MOST.detectable(Measured(0.9, 0.2, 1)))


def test_central_verdicts_follow_a_known_truth():
    rates = calibrate_scorecard.verdict_rates(seeds=5)
    assert list(rates.index.unique("claim")) == [*CENTRAL, "B22"]
    assert calibrate_scorecard.failures(rates, most_wrong=0.2) == []


def tables_of(chapter):
    saved = yaml.safe_load((BASELINES / "european" / f"{chapter}.yml").read_text("utf-8"))
    shown = (output.get("shown", "") for outputs in saved.values() for output in outputs)
    return [text for text in shown if text.startswith("|")]


def holds_the_numbers(table, wanted):
    """Whether one row or one column has them all."""
    rows = [line.split("|") for line in table.splitlines()[2:]]
    lines = (" ".join(cells) for cells in (*rows, *zip(*rows, strict=True)))
    return any(wanted <= set(re.findall(NUMBER, line)) for line in lines)


def test_the_ratio_of_turnovers_is_the_one_that_its_table_gives_in_a_caption():
    quoted = records.load_record("portfolios")["numbers"]["turnover_ratio"]["value"]
    assert records.load_series("scorecard").loc["A20", "ours"] == pytest.approx(quoted)


@pytest.mark.parametrize("label", [label for label in CLAIMS if label != "A20"])
def test_each_number_stands_in_a_table_of_its_linked_chapter(label):
    row = records.load_series("scorecard").loc[label]
    assert row["evidence"] == CLAIMS[label].evidence
    chapter = row["evidence"].removeprefix("table-").rpartition("-")[0]
    # The bootstrap's chapter has no use for the error of its own draws.
    keys = ["ours", "lower", "upper"] if row["central"] and label != "B16" else ["ours"]
    wanted = {format_value(each, row["digits"]).strip("+%") for each in row[keys]}
    assert any(holds_the_numbers(table, wanted) for table in tables_of(chapter))


def test_the_central_claims_alone_are_those_of_the_whole_card(simulated, whole_card):
    central = lq.scorecard(simulated, portfolios=20, central_only=True)
    assert list(central.index) == ["A13", "A14", "A18", "A26", "B11", "B12", "B16", "B21"]
    pd.testing.assert_frame_equal(central, whole_card[whole_card["central"]], check_dtype=False)


def test_the_calls_that_a_row_names_reproduce_it(simulated, whole_card):
    daily, monthly = simulated.daily, simulated.monthly
    contest = lq.beta_contest(daily.returns, daily.market, methods=["lq"])
    run = lq.backtest(daily.returns, daily.market, 200, 20, prices=daily.prices, rng=0)
    sort = partial(lq.sort_portfolios, market=monthly.market, risk_free=monthly.risk_free)
    held = sort(monthly.prices, weights="buy-and-hold")
    advice = held.portfolio({"CV": 1, "Skew": 1}) - held.portfolio({"CV": 2, "Skew": 3})
    logs = sort(filtered_prices(monthly), returns="log")
    expected = {
        "A13": contest.summary(days="worst").loc["lq", "estimate"],
        "A18": run.compare().loc["sharpe", "gap"],
        "B14": lq.factor_model(logs.excess_returns, logs.factors[["Market"]]).grs.pvalue,
        "B21": lq.factor_model(advice, held.factors["Market"]).alpha.item(),
    }
    assert whole_card.loc[list(expected), "ours"].to_dict() == pytest.approx(expected)


def test_a_bootstrap_pvalue_at_its_floor_is_no_sign_of_caution():
    """With no draw above the statistic, 1 / (draws + 1) exceeds any tiny p-value of the F test."""
    run = Experiments(calibrate_scorecard.monthly_market(np.random.default_rng(0), (0, 0), 0.05))
    found = run.measure(CLAIMS["B16"])
    assert found.estimate == pytest.approx(1 / 10_001, rel=1e-3)
    assert CLAIMS["B16"].verdict(found) == INCONCLUSIVE


def test_a_monthly_study_leaves_paper_a_untested_and_finds_the_known_truth(simulated):
    card = lq.scorecard(replace(simulated, load_daily=None))
    paper_a, paper_b = card[card.index.str[0] == "A"], card[card.index.str[0] == "B"]
    assert list(card.columns[:11]) == RELEASED.split()
    assert list(card.index[card["central"]]) == list(CENTRAL)
    assert set(paper_a["verdict"]) == {UNTESTABLE}
    assert paper_a["reason"].str.contains("daily").all()
    assert UNTESTABLE not in set(paper_b["verdict"])
    assert card["detectable"].notna().equals(card["verdict"] == INCONCLUSIVE)
    # The simulated firms have betas near one, and obey the CAPM.
    assert card.loc["B10", "verdict"] == FAILS
    assert not card.loc[["B11", "B19", "B21"], "verdict"].isin([HOLDS, PARTLY]).any()


@pytest.mark.parametrize(("days", "stocks"), [(130, 5), (330, 6), (800, 12)])
def test_a_small_study_gets_a_verdict_or_a_reason_for_every_claim(days, stocks):
    rng, dates = np.random.default_rng(0), pd.bdate_range("2020-01-01", periods=days)
    market = 0.01 * rng.standard_normal((days, 1))
    prices = 100 * np.exp((market + 0.01 * rng.standard_normal((days, stocks))).cumsum(axis=0))
    level = pd.Series(100 * np.exp(market.cumsum()), dates)
    card = lq.scorecard(lq.make_study(pd.DataFrame(prices, dates), level), portfolios=20)
    assert (card["verdict"] == UNTESTABLE).equals(card["reason"] != "")
    assert card["ours"].isna().equals(card["reason"] != "")
    assert all(f"({label}" in display.summary_sentences(card) for label in CENTRAL)
    plt.close(draw_central(card))


@pytest.mark.parametrize("verdicts", [True, False])
def test_the_picture_and_the_table_word_each_verdict_or_none(verdicts):
    central = records.load_series("scorecard").query("central")
    figure = draw_central(central, verdicts=verdicts)
    words = [ax.get_title("right") for ax in figure.axes]
    drawn = [ax.lines[1].get_xdata() for ax in figure.axes]
    plt.close(figure)
    assert words == (list(central["verdict"]) if verdicts else [""] * len(central))
    np.testing.assert_allclose(drawn, central[["lower", "upper"]])
    assert ("Verdict" in display.claims_table(central, verdicts=verdicts)) == verdicts


def test_bad_arguments_are_named(simulated):
    with pytest.raises(ValueError, match="load_study"):
        lq.scorecard("european")
    with pytest.raises(ValueError, match="portfolios"):
        lq.scorecard(simulated, portfolios=0)
