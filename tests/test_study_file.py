"""The study file: what it loads, how it pairs months, and the mistakes that it names."""

import inspect
import pickle

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.datasets.study_file.settings import READ_KEYS
from tests.studies import AWKWARD_NAMES, SMALL, made_up_prices, write_studies

DAYS = pd.bdate_range("2018-01-01", "2022-12-31")
PRICES, INDEX = made_up_prices(np.random.default_rng(0), DAYS, list("ABCDEF"))
# A day on which the index stands still would count as a holiday.
INDEX += np.arange(len(DAYS)) / 10**6
BOTH = PRICES.join(INDEX)
ENDS = BOTH.resample("ME").last()
NAMED_BY_MONTH = ENDS.set_axis(ENDS.index - pd.offsets.MonthBegin())
STAMPED_NEXT_DAY = ENDS.set_axis(ENDS.index + pd.Timedelta(days=1))


@pytest.fixture
def load(tmp_path):
    def load(text, **files):
        for name, table in {"prices": BOTH, **files}.items():
            table.to_csv(tmp_path / f"{name}.csv")
        (tmp_path / "study.toml").write_text(text, encoding="utf-8")
        return lq.load_study(tmp_path / "study.toml")

    return load


@pytest.fixture(scope="module")
def studies(tmp_path_factory):
    return write_studies(tmp_path_factory.mktemp("studies"))


def same(found, expected):
    assert list(found.index) == list(expected.index)
    np.testing.assert_allclose(found, expected, atol=1e-12)


def test_the_least_file(load):
    study = load(SMALL)
    assert (study.name, study.kind, dict(study.crises)) == ("study", "user", {})
    same(study.daily.returns, np.log(PRICES).diff()[1:])
    same(study.daily.market, np.log(INDEX).diff()[1:])
    same(study.monthly.prices, ENDS[PRICES.columns])
    same(study.monthly.market, ENDS["SXXP"])
    assert (study.monthly.risk_free == 0).all()
    assert "risk-free rate is assumed to be zero" in study.description


def test_every_key_of_version_one(load):
    """Later releases must open this text as it stands."""
    factors = pd.DataFrame({"SMB": np.sin(np.arange(60)), "HML": 9.0, "RF": 0.25}, ENDS.index)
    study = load(
        """
        version = 1
        description = "Six stocks"
        repair = false
        leave_out = ["F"]

        [daily]
        market = "SXXP"
        start = 2019-01-01
        end = "2021-06"

        [daily.prices]
        file = "prices.csv"
        dayfirst = true
        decimal = "."
        missing = ["halted"]
        duplicates = "last"
        encoding = "cp1252"

        [monthly]
        prices = { file = "firms.csv", names = "Firm", stamps = "day" }
        market = { file = "prices.csv", column = "SXXP" }
        start = 2020
        end = "2020-12-31"
        risk_free = { file = "factors.csv", column = "RF", unit = "percent per month" }
        market_caps = "prices.csv"
        book_values = "prices.csv"
        controls = { file = "factors.csv", unit = "percent", columns = ["SMB"] }

        [crises]
        "Spring" = [2020-02-20, "2020-04"]

        [panels."Two stocks"]
        prices = "two.csv"
        """,
        firms=ENDS[PRICES.columns].T.rename_axis("Firm"),
        factors=factors,
        two=PRICES[["A", "B"]],
    )
    kept = list("ABCDE")
    same(study.daily.returns, np.log(PRICES[kept]).diff().loc["2019":"2021-06"])
    same(study.monthly.prices, ENDS.loc["2020", kept])
    same(study.monthly.market_caps, ENDS.loc["2020", kept])
    same(study.monthly.controls, factors.loc["2020", ["SMB"]] / 100)
    same(study.monthly_history.market, ENDS["SXXP"])
    assert list(study.monthly.risk_free) == [0.0025] * 12
    assert study.crises == {"Spring": (pd.Timestamp("2020-02-20"), pd.Timestamp("2020-04-30"))}
    assert list(study.extra_panels["Two stocks"].returns) == ["A", "B"]
    assert study.description.startswith("Six stocks. Daily prices of 5 stocks")


def test_every_reader_option_is_a_key():
    assert set(READ_KEYS) == set(inspect.signature(lq.read_prices).parameters) - {"path"}


def test_a_month_earns_the_yield_quoted_before_it(load):
    quotes = pd.Series(np.arange(len(DAYS)) / 500 - 1, DAYS, name="Yield")
    text = SMALL + '[monthly]\nrisk_free = { file = "y.csv", unit = "percent per year" }'
    rates = load(text, y=quotes).monthly.risk_free
    assert rates["2020-03-31"] == pytest.approx(quotes["2020-02-28"] / 1200)
    fixed = load(SMALL + '[monthly]\nrisk_free = { rate = 0.024, unit = "decimal per year" }')
    assert fixed.monthly.risk_free.to_numpy() == pytest.approx(0.002)


def test_broken_months_are_not_month_ends(load):
    prices = BOTH.loc[:"2022-12-09"].copy()
    prices.loc["2021-03-11":, "A"] = np.nan
    monthly = load(SMALL, prices=prices).monthly.prices
    assert monthly.index[-1] == pd.Timestamp("2022-11-30")
    assert monthly["A"].last_valid_index() == pd.Timestamp("2021-03-31")
    assert monthly.at["2021-03-31", "A"] == prices.at["2021-03-10", "A"]


def test_a_few_weeks_make_a_daily_study_only(load):
    study = load(SMALL, prices=BOTH[:30])
    assert study.has_daily and not study.has_monthly


def test_book_values_are_carried_forward_and_never_back(load):
    book = pd.DataFrame({"A": [5.0, 7.0]}, pd.to_datetime(["2018-12-31", "2019-12-31"]))
    values = load(SMALL + '[monthly]\nbook_values = "b.csv"', b=book).monthly.book_values
    assert list(values["A"].dropna()) == [5] * 12 + [7] * 19
    assert values["A"].first_valid_index() == book.index[0]
    assert values["B"].isna().all()


@pytest.mark.parametrize(
    ("stamps", "firms"), [("month", NAMED_BY_MONTH), ("day", STAMPED_NEXT_DAY)]
)
def test_first_of_month_stamps_need_explaining_beside_others(load, stamps, firms):
    text = '[monthly]\nmarket = "index.csv"\nprices = {{ file = "firms.csv"{} }}'
    files = {"firms": firms[PRICES.columns], "index": ENDS["SXXP"]}
    with pytest.raises(ValueError, match=r"monthly\.prices.*first of the month.*stamps"):
        load(text.format(""), **files)
    monthly = load(text.format(f', stamps = "{stamps}"'), **files).monthly
    same(monthly.prices, ENDS[PRICES.columns])
    same(monthly.market, ENDS["SXXP"])


def test_first_of_month_stamps_in_all_files(load):
    text = '[monthly]\nprices = "firms.csv"\nmarket = "index.csv"'
    firms = NAMED_BY_MONTH[PRICES.columns]
    study = load(text, firms=firms, index=NAMED_BY_MONTH["SXXP"])
    same(study.monthly.market, NAMED_BY_MONTH["SXXP"])
    assert "first of a month" in study.description
    with pytest.raises(ValueError, match="one month apart"):
        load(text, firms=firms, index=STAMPED_NEXT_DAY["SXXP"])


def test_a_daily_market_is_read_on_the_days_of_the_monthly_prices(load):
    middles = BOTH[BOTH.index.day <= 15].groupby(lambda day: (day.year, day.month)).tail(1)
    text = '[monthly]\nprices = "firms.csv"\nmarket = "index.csv"'
    study = load(text, firms=middles[PRICES.columns], index=INDEX)
    assert list(study.monthly.market) == list(middles["SXXP"])
    with pytest.raises(ValueError, match="too few common dates"):
        load(text, firms=middles[PRICES.columns], index=ENDS["SXXP"])


MONTHLY = SMALL + "[monthly]\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", r"needs a \[daily\] or a \[monthly\]"),
        ("[daily", "not valid TOML"),
        ("version = 2\nnovel = 1\n" + SMALL, "version 2.*Upgrade"),
        ('version = "1"\n' + SMALL, "version must be a whole number"),
        (SMALL.replace("daily", "dayly"), "'dayly'. Did you mean 'daily'"),
        (SMALL.replace("market", "markt"), r"'markt' in \[daily\]. Did you mean 'market'"),
        (SMALL + "repair = true", "belongs at the top"),
        (SMALL + "dayfirst = true", "belongs to one file"),
        (SMALL + "risk_free = 1", r"belongs in \[monthly\]"),
        ('repair = "yes"\n' + SMALL, "true or false"),
        ('leave_out = ["a"]\n' + SMALL, "Did you mean 'A'"),
        ('[daily]\nprices = "prices.csv"', "needs market"),
        (SMALL.replace("prices.csv", "price.csv"), "does not exist.*'prices.csv'"),
        (SMALL.replace("SXXP", "SXP"), "neither a column.*Did you mean 'SXXP'"),
        (SMALL.replace("SXXP", "prices.csv"), "must be one series"),
        (SMALL.replace("prices.csv", "ends.csv"), r"monthly.*\[monthly\]"),
        (
            SMALL.replace("prices.csv", "returns.csv"),
            "For returns, set returns = .*check_units = false",
        ),
        (SMALL.replace("SXXP", "old.csv"), "too few common dates"),
        (SMALL.replace("SXXP", "halted.csv"), r"line 2.*missing = \[.halted.\].*market = \{ file"),
        (SMALL.replace('"SXXP"', '{ file = "old.csv", shet = "A" }'), "Did you mean 'sheet'"),
        (SMALL.replace('"SXXP"', '{ file = "old.csv", dayfirst = 1 }'), "daily.market.dayfirst"),
        (SMALL + 'start = "01/02/2020"', "daily.start must be a date"),
        (SMALL + "start = 2021\nend = 2020", "after its end"),
        (SMALL + "start = 2030", "between start and end"),
        (SMALL + "[crises]\nX = [2020-01-01]", "two dates"),
        (MONTHLY + "risk_free = 2", "needs a unit"),
        (MONTHLY + 'risk_free = "old.csv"', "needs a unit"),
        (MONTHLY + 'risk_free = { rate = 2, unit = "%" }', "unit must be one of"),
        (MONTHLY + 'risk_free = { rate = 2, unit = "decimal per year" }', "200% a year"),
        (MONTHLY + 'risk_free = { file = "old.csv", unit = "percent per year" }', "no rate for"),
        (MONTHLY + 'market_caps = "old.csv"', "none of the firms"),
        (MONTHLY + 'controls = { file = "returns.csv", unit = "decimal" }', "must be monthly"),
        (MONTHLY + 'controls = { file = "ends.csv", unit = "decimal" }', "Check the unit"),
    ],
)
def test_mistakes_surface_when_the_file_is_loaded(load, text, message):
    files = {
        "ends": ENDS,
        "returns": BOTH.pct_change(),
        "old": INDEX.shift(-4000, freq="D"),
        "halted": INDEX.astype(object).mask(INDEX.index == DAYS[0], "halted"),
    }
    with pytest.raises(ValueError, match=f"study.toml: .*{message}"):
        load(text, **{name: table for name, table in files.items() if f"{name}.csv" in text})


@pytest.mark.parametrize("name", ["my prices.csv", "prices.parquet"])
def test_data_in_place_of_a_study_file_are_answered_with_one_that_works(tmp_path, name):
    (BOTH.to_csv if name.endswith("csv") else BOTH.to_parquet)(tmp_path / name)
    with pytest.raises(ValueError, match="a study file is needed") as refusal:
        lq.load_study(tmp_path / name)
    lines = str(refusal.value).replace("INDEX", "SXXP").splitlines()[-3:]
    (tmp_path / "my-study.toml").write_text("\n".join(lines))
    assert lq.load_study(tmp_path / "my-study.toml").daily.returns.shape[1] == BOTH.shape[1] - 1


def test_bad_ticks_are_repaired_unless_the_file_says_otherwise(studies):
    path = studies["small"]
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    daily = lq.load_study(path).daily
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
    assert list(daily.returns.columns[:8]) == AWKWARD_NAMES
    assert daily.returns["A|B"].max() < 0.2
    assert daily.returns["=SUM(A1)"].isna().sum() == 2
    assert "repaired 1 price, left 0 in doubt and dropped 1 " in repr(daily)
    path = path.with_name("listed.toml")
    path.write_text("repair = false\n" + SMALL)
    listed = lq.load_study(path).daily
    assert listed.returns["A|B"].max() > 2
    assert "repaired 0 prices, left 1 in doubt" in listed.cleaning_summary()


def test_the_unbalanced_and_the_monthly_study(studies):
    unbalanced, monthly = (lq.load_study(studies[name]) for name in ("unbalanced", "monthly"))
    present = unbalanced.daily.returns.notna()
    assert present.shape[1] == 59
    assert present.iloc[0].sum() < 50 and present.iloc[-1].sum() < 45
    assert list(unbalanced.monthly.controls) == ["SMB", "HML", "WML"]
    assert not monthly.has_daily
    assert monthly.monthly.prices.shape == (120, 90)


def test_a_split_repaired_in_daily_prices_is_gone_from_the_derived_months(load):
    unadjusted = BOTH.copy()
    unadjusted.loc["2020-06-10":, "A"] /= 2
    same((monthly := load(SMALL, prices=unadjusted).monthly).prices["A"], ENDS["A"])
    assert monthly.changes[["date", "rule"]].to_numpy().tolist() == [[ENDS.index[29], "split"]]


def test_weekly_prices_go_with_a_daily_market(load):
    text = '[monthly]\nprices = "weeks.csv"\nmarket = "index.csv"'
    fridays = BOTH[DAYS.day_of_week == 4]
    monthly = load(text, weeks=fridays[PRICES.columns], index=INDEX).monthly
    same(monthly.prices.join(monthly.market), fridays.groupby(fridays.index.to_period("M")).tail(1))


@pytest.mark.parametrize("padding", [np.nan, 0.0, "last"])
@pytest.mark.parametrize("left", [0.03, 0.0])
def test_a_dying_firm_keeps_its_last_price_in_both_panels(load, left, padding):
    prices = BOTH.copy()
    last = left * prices.at["2021-03-09", "A"]
    prices.loc["2021-03-10", "A"] = last
    prices.loc["2021-03-11":, "A"] = last if padding == "last" else padding
    study = load(SMALL, prices=prices)
    for panel in (study.daily, study.monthly):
        quotes = panel.prices["A"].dropna()
        assert quotes.iloc[-1] == pytest.approx(0 if padding == 0 else last)
        assert quotes.index[-1].month == 3 and (quotes.iloc[:-1] > 0).all()


def test_a_zero_on_a_day_that_the_market_lacks_is_kept(load):
    prices = PRICES.copy()
    prices.loc["2021-03-10":, "A"] = 0
    text = SMALL.replace("SXXP", "index.csv")
    daily = load(text, prices=prices, index=INDEX.drop("2021-03-10")).daily
    assert daily.prices["A"].dropna().tail(1).to_dict() == {pd.Timestamp("2021-03-11"): 0}
    assert daily.changes["rule"].value_counts()["total loss"] == 1


def test_a_loss_over_a_halt_within_a_month_is_no_monthly_split(load):
    prices = BOTH.copy()
    prices.loc["2021-03-04":"2021-03-19", "A"] = prices.at["2021-03-03", "A"]
    prices.loc["2021-03-22":, "A"] /= 10
    same(load(SMALL, prices=prices).monthly.prices["A"], prices["A"].resample("ME").last())


@pytest.mark.parametrize("shift", [-1, 1])
def test_a_market_that_is_a_day_out_of_step_is_refused(load, shift):
    prices = PRICES.join(INDEX.shift(shift))
    with pytest.raises(ValueError, match=r"daily\.market.*one row apart"):
        load(SMALL, prices=prices)
    assert load("check_units = false\n" + SMALL, prices=prices).has_daily


def test_the_strict_rules_are_a_key(load):
    prices = BOTH.copy()
    prices.iloc[500, 0] *= 1.3
    for key, repaired in (("", False), ("strict = true\n", True)):
        assert load(key + SMALL, prices=prices).daily.changes["applied"].tolist() == [repaired]


@pytest.mark.parametrize("kind", ["european", "simulated", "user"])
def test_studies_and_panels_can_be_pickled(request, studies, kind):
    name = studies["unbalanced"] if kind == "user" else kind
    study = lq.load_study(name) if kind == "user" else request.getfixturevalue(kind)
    unloaded = pickle.dumps(lq.load_study(name))
    daily, monthly = study.daily, study.monthly
    for copy in map(pickle.loads, (unloaded, pickle.dumps(study))):
        assert copy.daily.returns.equals(daily.returns)
        assert copy.monthly.prices.equals(monthly.prices)
        assert list(copy.extra_panels) == list(study.extra_panels)
    assert pickle.loads(pickle.dumps(daily)).recleaned(0.3).equals(daily.recleaned(0.3))
