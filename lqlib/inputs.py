"""Check inputs and match them by date, once, at the door."""

from collections.abc import Collection, Iterable
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from lqlib import unit_checks
from lqlib.dates import chronological, common_keys, lagged_copy_check
from lqlib.spans import after_closed_days, long_spans, spans_agree
from lqlib.threads import spread

Floats: TypeAlias = NDArray[np.float64]
Data: TypeAlias = pd.DataFrame | pd.Series | ArrayLike
Rng: TypeAlias = int | np.random.Generator | None


class NotEnoughData(ValueError):
    """The data are sound, but too few rows or assets are left for the job."""


def from_other_libraries(data: Any) -> tuple[Any, bool]:
    """Pandas or NumPy data, and whether their rows have labels.

    A polars or Arrow table has no index, so its column of dates becomes one.
    """
    if isinstance(data, np.ma.MaskedArray):
        return np.ma.filled(data.astype(np.float64), np.nan), False
    labelled = isinstance(data, pd.DataFrame | pd.Series)
    if labelled or not (hasattr(data, "to_pandas") and hasattr(data, "schema")):
        return data, labelled
    frame = data.to_pandas()
    if dated := [name for name in frame if _holds_dates(frame[name])]:
        frame = frame.set_index(dated[0])
    return frame, not isinstance(frame.index, pd.RangeIndex)


def _holds_dates(column: pd.Series) -> bool:
    kind = pd.api.types.infer_dtype(column)
    return kind.startswith("date") or (kind == "string" and column.str.match(r"\d{4}-\d\d").all())


def is_table(data: Data) -> bool:
    """Whether ``data`` has named columns, as the tables of pandas, polars and Arrow do."""
    return hasattr(type(data), "columns")


def is_series(data: Data) -> bool:
    """Whether ``data`` has one dimension. NumPy cannot tell that of a table with time stamps."""
    return not is_table(data) and np.ndim(data) == 1


def as_frame(data: Data, name: str) -> pd.DataFrame:
    """Return ``data`` as floats, dates by columns, in the order of its rows."""
    data = from_other_libraries(data)[0]
    if isinstance(data, str):
        raise ValueError(
            f"{name} must hold numbers, not the name {data!r}. For a column of a table, pass "
            f"table[{data!r}]; for a file, read it with read_prices."
        )
    if not isinstance(data, pd.DataFrame | pd.Series):
        data = np.asarray(data)
    if data.ndim not in (1, 2):
        raise ValueError(f"{name} must have one or two dimensions, not {data.ndim}.")
    frame = data if isinstance(data, pd.DataFrame) else pd.DataFrame(data, copy=False)
    if frame.empty:
        raise ValueError(f"{name} is empty: too few rows or columns to work with.")
    if not frame.columns.is_unique:
        twice = frame.columns[frame.columns.duplicated()][0]
        raise ValueError(f"{name} has duplicate columns: {twice!r} appears more than once.")
    values = frame.to_numpy()
    if values.dtype != np.float64:
        frame = _to_floats(frame, name)
        values = frame.to_numpy()
    lines = values.T if values.flags.f_contiguous else values
    if any(spread(lambda part: np.isinf(lines[part]).any(), len(lines), lines.shape[1] // 2)):
        row, column = np.argwhere(np.isinf(values))[0]
        raise ValueError(
            f"{name} has an infinite value in column {frame.columns[column]!r} at "
            f"{frame.index[row]}. A zero price is the usual cause; mark gaps with NaN."
        )
    return frame


def _to_floats(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    for column, dtype in frame.dtypes.items():
        if dtype.kind in "Mmc":
            raise ValueError(
                f"{name} has {dtype} values in column {column!r}; dates belong in the index."
            )
    try:
        values = frame.to_numpy(dtype=np.float64, na_value=np.nan)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}.") from None
    return pd.DataFrame(values, index=frame.index, columns=frame.columns, copy=False)


def as_dated_frame(data: Data, name: str) -> pd.DataFrame:
    """Return ``data`` as floats, oldest row first, with no date twice."""
    return chronological(as_frame(data, name), name)


def align(first: Data, second: Data, names: tuple[str, str]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Put ``second`` on the dates of ``first``, oldest first, with NaN where it has no row.

    Two pandas objects are matched by date: daily rows by calendar day, monthly rows by month.
    A plain array has no dates, so it takes the other input's, row by row.
    """
    left, right = _as_pair(first, second, names)
    return left, _matched(left, right, names)[0]


def align_returns(
    first: Data, second: Data, names: tuple[str, str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """As :func:`align`, with NaN in ``second`` wherever the two do not cover one regular span."""
    left, given = _as_pair(first, second, names)
    right, found = _matched(left, given, names)
    unpaired = long_spans(left.index)
    if found is None:
        unpaired |= after_closed_days(right)
    else:
        unpaired |= ~spans_agree(left.index, given.index, found, names)
        unpaired |= (long_spans(given.index) | after_closed_days(given))[found]
    return left, right.mul(np.where(unpaired, np.nan, 1.0), axis=0) if unpaired.any() else right


def _as_pair(first: Data, second: Data, names: tuple[str, str]) -> tuple[pd.DataFrame, ...]:
    (first, second), labelled = zip(*map(from_other_libraries, (first, second)), strict=True)
    left, right = as_frame(first, names[0]), as_frame(second, names[1])
    if not all(labelled):
        if len(left) != len(right):
            raise ValueError(
                f"{names[0]} has {len(left)} rows and {names[1]} has {len(right)}. Plain arrays "
                "must be equally long; give both a date index to match them by date."
            )
        rows = right.index if labelled[1] else left.index
        left, right = left.set_axis(rows), right.set_axis(rows)
    return chronological(left, names[0]), chronological(right, names[1])


def _matched(
    left: pd.DataFrame, right: pd.DataFrame, names: tuple[str, str]
) -> tuple[pd.DataFrame, NDArray[np.intp] | None]:
    """``right`` on the rows of ``left`` and, if the rows differ, where it had each, or -1."""
    if left.index.equals(right.index):
        return right, None
    left_keys, right_keys, reinterpreted = common_keys(left.index, right.index, names)
    found = right_keys.get_indexer(left_keys)
    if (found < 0).all():
        raise ValueError(
            f"{names[0]} ({left.index[0]} to {left.index[-1]}) and {names[1]} "
            f"({right.index[0]} to {right.index[-1]}) have no common dates."
        )
    values = np.where((found >= 0)[:, None], right.to_numpy()[found], np.nan)
    matched = pd.DataFrame(values, index=left.index, columns=right.columns, copy=False)
    if reinterpreted:
        lagged_copy_check(left, matched, names)
    return matched, found


def align_series(
    table: Data, series: Data, names: tuple[str, str]
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """As :func:`align`, where the second input must have one column."""
    left, right = align(table, series, names)
    return left, _one_column(right, names[1])


def _one_column(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    if frame.shape[1] != 1:
        raise ValueError(f"{name} must be one series, but it has {frame.shape[1]} columns.")
    return frame


def align_market(
    returns: Data, market: Data, *, check_units: bool = True
) -> tuple[pd.DataFrame, Floats]:
    """Return the assets' returns and the market's on the same rows; NaN marks a gap.

    With ``check_units``, refuse levels, percent beside decimals, and a shift of one row.
    """
    if isinstance(market, pd.Series):
        # Nothing reads its name, and making a column label of text is slow.
        market = market.rename(None)
    assets, index = align_returns(returns, market, ("returns", "market"))
    values = np.array(_one_column(index, "market").to_numpy()[:, 0])
    observed = values[~np.isnan(values)]
    if len(observed) < 3:
        raise NotEnoughData(
            f"Too few rows: returns and market share {len(observed)}, and a slope needs 3."
        )
    if np.ptp(observed) <= 1e-14 * np.abs(observed).max():
        raise NotEnoughData("The market is constant, so no slope on it exists.")
    if check_units:
        unit_checks.check_pair(assets, index, ("returns", "market"))
    return assets, values


def whole_number(value: Any, name: str, least: int = 1, most: int | None = None) -> int:
    """Return ``value`` if it is an integer from ``least`` to ``most``."""
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}.")
    if most is not None and value > most:
        raise ValueError(f"{name} must be at most {most:,}, not {value:,}.")
    return int(value)


def number_in(value: Any, name: str, least: float, most: float) -> float:
    """Return ``value`` if it is a number from ``least`` to ``most``."""
    if not isinstance(value, Real) or not least <= float(value) <= most:
        raise ValueError(f"{name} must be a number from {least} to {most}, not {value!r}.")
    return float(value)


def check_share(value: Any, name: str, example: float, least: float = 0) -> None:
    """Refuse what is not a number above ``least`` and below one."""
    if not isinstance(value, Real) or not least < float(value) < 1:
        raise ValueError(
            f"{name} must lie between {least} and 1, as {example} does, not {value!r}."
        )


def one_of(value: Any, name: str, choices: Collection[str]) -> str:
    """Return ``value`` if it is among the names in ``choices``."""
    if isinstance(value, str) and value in choices:
        return value
    *others, last = choices
    wanted = f"{listed(others)} or {last!r}" if len(choices) <= 3 else f"one of {listed(choices)}"
    found = repr(value) if np.isscalar(value) else f"a {type(value).__name__}"
    raise ValueError(f"{name} must be {wanted}{'' if value is None else f', not {found}'}.")


def listed(labels: Iterable[object], most: int = 12) -> str:
    """The first few labels, for a message."""
    names = [repr(label) for label in labels]
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def as_prices(prices: Data, *, check_units: bool = True) -> pd.DataFrame:
    """Return ``prices`` as a dated frame, and refuse what cannot be prices."""
    frame = as_dated_frame(prices, "prices")
    if len(frame) < 2:
        raise NotEnoughData("Too few rows: a return needs two prices.")
    values = frame.to_numpy()
    if np.fmin.reduce(values, axis=None) < 0:
        row, column = np.argwhere(values < 0)[0]
        raise ValueError(
            f"Prices must be positive, but {frame.columns[column]!r} is {values[row, column]:g} "
            f"at {frame.index[row]}. Pass prices, not returns, and turn impossible ones into gaps "
            "with prices.where(prices >= 0)."
        )
    if check_units:
        unit_checks.check_prices(frame)
    return frame


def log_returns(prices: Data, *, check_units: bool = True) -> pd.DataFrame | pd.Series:
    r"""Log returns :math:`\ln(P_t / P_{t-1})` between consecutive rows.

    Parameters
    ----------
    prices : DataFrame, Series or array
        Dates by assets, in any order of time. NaN marks a gap. A price of zero is a total loss if
        no positive price follows it, and a gap otherwise.
    check_units : bool
        Refuse prices that look like returns.

    Returns
    -------
    DataFrame, or Series for one series
        One row fewer than ``prices``, oldest first. The return after a gap or after missing dates
        is NaN, since it would span more than one period, and so is a total loss, which has no
        logarithm. These returns serve estimates; :func:`backtest` takes losses from the prices.
    """
    frame = as_prices(prices, check_units=check_units)
    values = frame.to_numpy()
    quoted = np.where(values > 0, values, np.nan) if (values == 0).any() else values
    ratios = quoted[1:] / quoted[:-1]
    ratios[long_spans(frame.index)[1:]] = np.nan
    returns = pd.DataFrame(
        np.log(ratios, out=ratios), index=frame.index[1:], columns=frame.columns, copy=False
    )
    if is_series(prices):
        return returns.iloc[:, 0].rename(getattr(prices, "name", None))
    return returns
