"""Notice numbers that are not what they are passed as: levels, other units, or other rows.

Each check reads a sample of rows and columns, and refuses only on evidence that honest data do
not give. All take frames that are already on the same rows, oldest first.
"""

from typing import NoReturn

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lqlib.errors import Option, OptionError

Values = NDArray[np.float64]

SCREEN_ROWS, SAMPLE_ROWS, SAMPLE_COLUMNS, FEWEST_ROWS = 32, 1024, 16, 12
# Median absolute returns: decimals stay below this, and a stock or an index in percent is above.
DECIMAL_OR_PERCENT = 0.15
SUSPECT_RATIO = 20
# Cash earns a smooth positive return too, but no more than this many typical moves of a stock.
CASH_IN_MOVES, LOWEST_PRICE, LOWEST_PRICE_ALONE = 4, 0.05, 0.9
# The highest rates a year that are believed: if nothing gives the unit, and if something does.
HIGHEST_RATE, HIGHEST_STATED_RATE = 0.2, 0.6
MONTHLY_RATE = "risk-free return a month"


def refuse(*cause: str | Option) -> NoReturn:
    """Raise the error of a failed check, with the way out."""
    raise OptionError(
        *cause, " If the data are as you intend, set ", Option("check_units", False), "."
    )


def check_returns(returns: pd.DataFrame) -> None:
    """Refuse prices and gross returns in a table that has no other beside it."""
    _refuse_levels([_Sample(returns, "returns")])


def check_stocks(returns: pd.DataFrame) -> None:
    """As :func:`check_pair`, with the median of some stocks in place of a market."""
    some = returns.to_numpy()[:, _spaced(returns.shape[1], SAMPLE_COLUMNS)]
    check_pair(returns, pd.DataFrame(_medians(some.T)), ("returns", "the median stock"))


def check_decimals(returns: pd.DataFrame, name: str = "returns") -> None:
    """Refuse percent, where returns are to be compounded."""
    sizes = _Sample(returns, name).sizes
    if (size := _medians(sizes[:, None])[0]) > 2 * DECIMAL_OR_PERCENT:
        refuse(f"{name} must be in decimals, but the typical move is {size:.2g}. Divide by 100.")


def check_pair(first: pd.DataFrame, second: pd.DataFrame, names: tuple[str, str]) -> None:
    """Refuse levels in either table of returns, percent beside decimals, and a shift of a row."""
    _compare(_Sample(first, names[0]), _Sample(second, names[1]))


def check_factors(returns: pd.DataFrame, factors: pd.DataFrame) -> None:
    """As :func:`check_pair`; also refuse a safe rate, or two units, among the factors."""
    assets, sample = _Sample(returns, "returns"), _Sample(factors, "factors")
    _compare(assets, sample)
    for label, values in zip(factors.columns, factors.to_numpy().T, strict=True):
        if str(label).strip().upper() == "RF" or _is_rate(values[~np.isnan(values)]):
            refuse(
                f"The factor {label!r} looks like a risk-free rate, which is no factor. Subtract "
                "it from the returns, and drop it from the factors."
            )
    odd = _apart(sample.sizes, _medians(assets.sizes[:, None]))
    for column in np.flatnonzero(odd):
        if _apart(sample.sizes[column], sample.sizes[~odd]).any():
            _refuse_units(assets, int(np.nanargmax(assets.sizes > 0)), sample, int(column))


def check_prices(prices: pd.DataFrame, name: str = "prices") -> None:
    """Refuse returns, net or gross, where prices are expected."""
    rows = _spaced(len(prices) - 1, SAMPLE_ROWS // 8)
    values = prices.to_numpy()[:, :: -(-prices.shape[1] // SAMPLE_COLUMNS)]
    now, after = values[rows], values[rows + 1]
    if (now < 0).sum() > 0.25 * (np.abs(now) > 0).sum():
        refuse(
            f"{name} has too many negative values to be prices: are they returns? Pass prices, "
            "not returns: (1 + returns).cumprod() makes them from simple returns."
        )
    # A price wanders off. A gross return is as far from its neighbour as from one, or further.
    step, from_one = _medians(np.abs(after - now)), _medians(np.abs(now - 1))
    gross = (step > from_one) & (from_one > 0.002) & (from_one < DECIMAL_OR_PERCENT)
    if len(rows) >= 3 * FEWEST_ROWS and gross.mean() > 0.5:
        refuse(f"{name} scatter around 1 as gross returns do. Make prices of them with cumprod().")


def check_rate(rate: Values, rows_a_year: float, stated: bool) -> None:
    """Refuse a yearly rate, or one in percent, given as the return over one row.

    A rate whose period was ``stated`` may be that of a country with high inflation.
    """
    sizes = np.abs(rate[~np.isnan(rate)])
    if not len(sizes):
        return
    # A crisis may treble the rate for a while.
    typical = np.median(sizes) if stated else max(np.quantile(sizes, 0.9), sizes.max() / 3)
    if typical * rows_a_year > (HIGHEST_STATED_RATE if stated else HIGHEST_RATE):
        refuse(
            Option("risk_free"),
            f" comes to {typical * rows_a_year:.0%} a year, which looks like a yearly rate "
            f"or like percent. Check its unit: 3% a year is {0.03 / rows_a_year:.2g} a row.",
        )


class _Sample:
    """Evenly spaced rows of some of the columns that move most often, and of the two extremes."""

    def __init__(self, frame: pd.DataFrame, name: str) -> None:
        self.name, self.labels, self.whole = name, frame.columns, frame.to_numpy()
        screen = self.whole[_spaced(len(frame), SCREEN_ROWS)]
        rises, falls = (screen > 0).sum(axis=0), (screen < 0).sum(axis=0)
        self.never_negative = np.flatnonzero(rises * (falls == 0))
        self.columns = np.arange(frame.shape[1])
        if frame.shape[1] > SAMPLE_COLUMNS:
            moves = rises + falls
            # Cut at 100%, one wild return cannot outweigh a column in percent.
            sizes = np.fmax(np.abs(screen), 0).clip(max=1).sum(axis=0) / np.maximum(moves, 1)
            extremes = [sizes.argmax(), np.where(moves, sizes, np.inf).argmin()]
            liquid = np.flatnonzero(moves >= np.sort(moves)[-max(SAMPLE_COLUMNS, len(moves) // 10)])
            self.columns = np.union1d(liquid[_spaced(len(liquid), SAMPLE_COLUMNS)], extremes)
        self.rows = _spaced(len(frame), SAMPLE_ROWS)
        self.values = self.at(self.rows)
        moved = np.abs(self.values)
        moved[moved == 0] = np.nan
        # Each column's typical move: the median size of its returns other than zero.
        self.sizes = _medians(moved)

    def at(self, rows: NDArray[np.intp]) -> Values:
        return self.whole.T[self.columns].take(rows, axis=1, mode="clip").T

    def risky(self) -> NDArray[np.bool_]:
        """A money fund seldom loses, and in percent it is as small as a stock in decimals."""
        return (self.values < 0).sum(axis=0) > 0.4 * (self.values > 0).sum(axis=0)

    def scores(self, shift: int = 0) -> Values:
        """Returns in typical moves, with outliers cut; the last column is their average."""
        scores = ((self.at(self.rows + shift) if shift else self.values) / self.sizes).clip(-5, 5).T
        known = scores == scores
        count = known.sum(axis=0, dtype=np.int16)
        average = np.where(known, scores, 0).sum(axis=0) / np.where(count, count, np.nan)
        return np.concatenate([scores, [average]]).T

    def describe(self, column: int) -> str:
        several = len(self.labels) > 1
        return f"{self.name} (column {self.labels[column]!r})" if several else self.name


def _spaced(total: int, most: int) -> NDArray[np.intp]:
    count = min(total, most)
    return np.arange(count) * total // max(count, 1)


def _medians(values: Values) -> Values:
    """Each column's lower median, NaN if it is empty; far quicker than ``nanmedian``."""
    if not len(values):
        return np.full(values.shape[1], np.nan)
    middle = ((~np.isnan(values)).sum(axis=0) - 1) // 2
    return np.sort(values, axis=0)[middle, np.arange(values.shape[1])]


def _correlations(left: Values, right: Values) -> tuple[Values, Values]:
    """The correlation of each column of ``left`` with each of ``right``, and its rows."""
    in_left, in_right = 1.0 - np.isnan(left.T), 1.0 - np.isnan(right)
    a, b = np.where(in_left, left.T, 0), np.where(in_right, right, 0)
    rows, sum_a, sum_b = in_left @ in_right, a @ in_right, in_left @ b
    spread = (rows * (a**2 @ in_right) - sum_a**2) * (rows * (in_left @ b**2) - sum_b**2)
    known = (rows >= FEWEST_ROWS) & (spread > 1e-6)
    return (rows * (a @ b) - sum_a * sum_b) / np.sqrt(np.where(known, spread, np.inf)), rows


def _beyond_chance(correlation: Values, rows: Values) -> NDArray[np.bool_]:
    """Above 0.3, with a t statistic above 4.5."""
    return (correlation > 0.3) & (correlation**2 * (rows - 2) > 4.5**2 * (1 - correlation**2))


def _compare(first: _Sample, second: _Sample) -> None:
    _refuse_levels([first, second])
    left, right = first.scores(), second.scores()
    average, sizes = left[:, -1:], (first.sizes[:, None], second.sizes)
    if (mixed := _apart(*sizes)).any():
        mixed &= np.where(np.less(*sizes), first.risky()[:, None], second.risky())
        # Cash, or noise of any size, can be far from the market's scale, but does not move with it.
        linked = _beyond_chance(*_correlations(left, right[:, :-1]))
        evidence = mixed & (linked[:-1] | (linked[-1] & (mixed.mean(axis=0) > 0.5)))
        for column, other in np.argwhere(evidence):
            _refuse_units(first, column, second, other)
    if (together := _correlations(average, right)[0][0]).max() < 0.5:
        _refuse_shift(first, second, average, together)


def _refuse_levels(samples: list[_Sample]) -> None:
    """Refuse columns that are never negative and move little against a level too high for cash."""
    if not any(len(sample.never_negative) for sample in samples):
        return
    moves = np.concatenate([s.sizes[~np.isin(s.columns, s.never_negative)] for s in samples])
    move = _medians(moves[:, None])[0]
    lowest = LOWEST_PRICE_ALONE if np.isnan(move) else max(LOWEST_PRICE, CASH_IN_MOVES * move)
    for sample in samples:
        rows = _spaced(len(sample.whole) - 1, SAMPLE_ROWS // 4)[:, None]
        now, after = (sample.whole[rows + shift, sample.never_negative] for shift in (0, 1))
        steps, level = np.abs(after - now), _medians(now)
        levels = (
            (level > lowest)
            & (level > 3 * _medians(steps))
            & (steps > 0).any(axis=0)
            & ~(now < 0).any(axis=0)
            & ((now > 0).sum(axis=0) >= FEWEST_ROWS)
        )
        if levels.any():
            column = sample.never_negative[levels][0]
            refuse(
                f"The values of {sample.describe(column)} look like prices or gross returns: "
                f"they stay near {level[levels][0]:.3g} and never fall below "
                "zero. Use lq.log_returns on prices, and subtract 1 from gross returns."
            )


def _is_rate(values: Values) -> bool:
    """Hardly ever negative, and close to its last value."""
    if len(values) < 2 * FEWEST_ROWS or (values < 0).mean() > 0.05:
        return False
    return bool(0 < (np.diff(values) ** 2).mean() < 0.5 * values.var())


def _apart(one: Values, other: Values) -> NDArray[np.bool_]:
    """Whether two typical moves differ as percent and decimals do."""
    wide, narrow = np.maximum(one, other), np.minimum(one, other)
    return (wide > DECIMAL_OR_PERCENT) & (
        narrow < np.minimum(DECIMAL_OR_PERCENT, wide / SUSPECT_RATIO)
    )


def _refuse_units(first: _Sample, column: int, second: _Sample, other: int) -> NoReturn:
    sides = [
        (s.sizes[at], s.describe(s.columns[at])) for s, at in ((first, column), (second, other))
    ]
    (narrow, decimals), (wide, percent) = sorted(sides)
    refuse(
        f"The values of {percent} look like percent (typical move {wide:.2g}) but those of "
        f"{decimals} like decimals ({narrow:.2g}). Divide those in percent by 100."
    )


def _refuse_shift(first: _Sample, second: _Sample, average: Values, together: Values) -> None:
    """Refuse returns that move with another row of ``second``, and not with their own.

    A stock that trades seldom, or in an earlier time zone, also follows the row before. It does so
    less closely, and keeps a link with its own row that a shifted series lacks.
    """
    for shift, side in ((-1, "before"), (1, "after")):
        neighbour = second.scores(shift)
        (apart,), (rows,) = _correlations(average, neighbour)
        best = apart.argmax()
        if apart[best] < max(0.45, 1.5 * together.max()) or not _beyond_chance(apart, rows)[best]:
            continue
        echo = _correlations(second.scores()[:, [best]], neighbour[:, [best]])[0].item()
        own = abs(together[best] - echo * apart[best])
        allowed = 0.25 if apart[best] > 0.75 else 0.2 * apart[best] - 2 / np.sqrt(rows[best])
        if own < allowed:
            refuse(
                f"{first.name} and {second.name} move together one row apart: the correlation is "
                f"{together[best]:.2f} on the same row, but {apart[best]:.2f} with {second.name} "
                f"on the row {side}. Stamp both with the dates on which their periods end."
            )
