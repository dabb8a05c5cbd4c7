"""CRSP's and Compustat's exports, against the account of a holder who reinvests dividends."""

import numpy as np
import pandas as pd
import pytest

import lqlib as lq

DAYS = pd.bdate_range("2022-11-01", periods=90, name="date")


def holding(permno):
    """One share at the start, with two dividends and a split."""
    rng = np.random.default_rng(permno)
    dividends, split = rng.choice(np.arange(1, 90), 2, replace=False), rng.integers(1, 90)
    price, shares, reinvested, rows = 50.0, 1.0, 1.0, []
    for day in range(90):
        price *= np.exp(rng.normal(0, 0.02))
        if day == split:
            price, shares = price / 3, shares * 3
        if day in dividends:
            paid = 0.03 * price
            price -= paid
            shares, reinvested = shares * (1 + paid / price), reinvested * (1 + paid / price)
        rows.append((permno, price, 3 if day < split else 1, reinvested, price * shares))
    table = pd.DataFrame(rows, DAYS, ["PERMNO", "PRC", "CFACPR", "trfd", "wealth"])
    return table.assign(RET=table.wealth.pct_change()).reset_index()


FIRMS = pd.concat(map(holding, [10001, 10002, 10003]), ignore_index=True)
WEALTH = FIRMS.pivot(index="date", columns="PERMNO", values="wealth")
CRSP = ["PERMNO", "date", "PRC", "RET"]


@pytest.fixture
def read(tmp_path):
    def saved_and_read(table, **options):
        table.to_csv(tmp_path / "export.csv", index=False)
        return lq.read_prices(tmp_path / "export.csv", **options)

    return saved_and_read


def check(found, wealth=WEALTH):
    np.testing.assert_allclose(found / found.iloc[0], wealth / wealth.iloc[0], rtol=1e-10)


@pytest.mark.parametrize(
    "headings",
    [
        {"PRC": "PRC", "RET": "RET"},
        {"PRC": "prc", "RET": "ret", "CFACPR": "cfacpr"},
        {"PRC": "DlyClose", "RET": "DlyRet", "CFACPR": "DlyCumFacPr"},
        {"PRC": "prccd", "CFACPR": "ajexdi", "trfd": "trfd"},
    ],
)
def test_prices_move_as_the_holders_wealth_in_any_order_of_rows(read, headings):
    table = FIRMS[["PERMNO", "date", *headings]].rename(columns=headings)
    check(read(table.sample(frac=1, random_state=0)).sort_index(axis=1))
    check(read(table[:90].drop(columns="PERMNO")), WEALTH[[10001]])
    np.testing.assert_allclose(read(table, column=headings["PRC"])["10001"], FIRMS.PRC[:90])


def test_returns_run_on_across_yearly_files(tmp_path):
    for year, rows in FIRMS[CRSP].groupby(FIRMS.date.dt.year):
        rows.to_csv(tmp_path / f"{year}.csv", index=False)
    check(lq.read_prices(tmp_path))


def one_firm(prices, **columns):
    return pd.DataFrame({"PERMNO": 1, "date": DAYS[: len(prices)], "PRC": prices, **columns})


def test_codes_for_a_missing_return_or_price_are_no_losses(read):
    table = one_firm([10, -11, 0, 12, 15, 15], RET=["C", 0.1, -99, "B", -66, 0.2])
    np.testing.assert_allclose(read(table)["1"], [10, 11, np.nan, 12, 15, 18])


def test_a_move_during_rows_that_the_export_lacks_is_kept(read):
    table = FIRMS[[*CRSP, "CFACPR"]]
    paid = FIRMS.trfd.diff() > 0
    absent = next(at for at in range(5, 80) if not paid[at : at + 6].any())
    wealth = WEALTH.copy()
    wealth.iloc[absent : absent + 5, 0] = np.nan
    check(read(table.drop(range(absent, absent + 5))), wealth)


@pytest.mark.parametrize(
    ("prices", "returns", "wealth"),
    [
        ([10, 11, 11], {"RET": ["C", 0.1, 0], "DLRET": ["", "", -0.5]}, [10, 11, 5.5]),
        ([10, 11, None], {"RET": ["C", 0.1, ""], "DLRET": ["", "A", -1]}, [10, 11, 0]),
        ([10, 11, 0], {"DlyRet": ["", 0.1, -0.9]}, [10, 11, 1.1]),
    ],
)
def test_a_delisting_return_reaches_the_holder(read, prices, returns, wealth):
    np.testing.assert_allclose(read(one_firm(prices, **returns))["1"], wealth)


def test_a_missing_dividend_factor_makes_no_jump(read):
    table = one_firm([10, 10, 10, 10, 10], trfd=[None, 2, None, 2, 2.2])
    np.testing.assert_allclose(read(table)["1"], [10, 10, 10, 10, 11])


@pytest.mark.parametrize("table", [FIRMS[::5], FIRMS.assign(RET=100 * FIRMS.RET)])
def test_returns_that_do_not_belong_to_the_prices_are_refused(read, table):
    with pytest.raises(ValueError, match=r"most returns differ.*column="):
        read(table[CRSP])


def test_stocks_named_like_these_fields_stay_stocks(read):
    table = pd.DataFrame(1.5 + np.arange(15).reshape(3, 5), DAYS[:3], [*"ABC", "PRC", "RET"])
    np.testing.assert_array_equal(read(table.reset_index()), table)
