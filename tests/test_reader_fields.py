"""One stock's fields are never taken for several stocks, on file or in memory."""

import numpy as np
import pandas as pd
import pytest

import lqlib as lq
from lqlib.reading.frames import price_columns

DAYS = pd.bdate_range("2023-01-02", periods=60, name="Date")


def quotes(seed):
    rng = np.random.default_rng(seed)
    close = 50 * np.exp(rng.normal(0, 0.01, 61).cumsum())
    ends = np.array([close[:-1], close[1:]])
    fields = {"Open": ends[0], "High": ends.max(0) + 0.1, "Low": ends.min(0) - 0.1}
    fields |= {"Close": ends[1], "Adj Close": 0.9 * ends[1], "Volume": rng.integers(1e4, 1e6, 60)}
    return pd.DataFrame(fields, DAYS)


RAW = pd.concat({"AAA": quotes(1), "BBB": quotes(2)}, axis=1, names=["Ticker", "Price"])
ADJUSTED = pd.DataFrame({"AAA": quotes(1)["Adj Close"], "BBB": quotes(2)["Adj Close"]})


@pytest.mark.parametrize(
    "frame",
    [
        RAW,
        RAW.swaplevel(axis=1).sort_index(axis=1),
        RAW.set_axis(RAW.columns.map("_".join), axis=1),
    ],
)
def test_a_frame_gives_the_adjusted_closes_as_its_file_does(tmp_path, frame):
    pd.testing.assert_frame_equal(price_columns(frame, "prices"), ADJUSTED)
    frame.to_csv(tmp_path / "a.csv")
    np.testing.assert_allclose(lq.read_prices(tmp_path / "a.csv"), ADJUSTED)


def test_a_lone_stock_and_plain_prices():
    assert price_columns(quotes(1), "market")["market"].equals(ADJUSTED.AAA)
    plain = ADJUSTED.set_axis([0, "LOW"], axis=1).astype("Float64").shift()
    assert price_columns(plain, "prices") is plain
    with pytest.raises(ValueError, match="prices has no closing price among 'Open'"):
        price_columns(quotes(1)[["Open", "Volume"]], "prices")


@pytest.mark.parametrize("rows", [8, 60])
@pytest.mark.parametrize(
    "order",
    ["Open High Low Close Volume", "Close Volume Open High Low", "Volume Low Close High Open"],
)
def test_fields_under_unknown_headings_are_told_by_their_numbers(tmp_path, order, rows):
    frame = quotes(3)[order.split()][:rows].set_axis([*"абвгд"], axis=1)
    frame.to_csv(tmp_path / "a.csv")
    with pytest.raises(ValueError, match=r"one stock's open.*column="):
        lq.read_prices(tmp_path / "a.csv")
    with pytest.raises(ValueError, match="one stock's open"):
        price_columns(frame, "prices")


def test_stocks_that_start_at_one_level_are_not_taken_for_fields():
    rng = np.random.default_rng(0)
    for _ in range(300):
        moves = rng.normal(0, 0.01, (60, 1)) + rng.normal(0, 0.01, (60, 8))
        frame = pd.DataFrame(100 * np.exp(moves.cumsum(axis=0)), DAYS)
        assert price_columns(frame, "prices") is frame
