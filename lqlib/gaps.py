"""Gaps in a table: their patterns, and how many a window may have."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Selection: TypeAlias = slice | NDArray[np.intp]


def gap_patterns(present: NDArray[np.bool_]) -> Iterator[tuple[Selection, Selection]]:
    """The rows and columns of each set of columns that have their gaps in the same rows."""
    if present.all():
        yield slice(None), slice(None)
        return
    alike = defaultdict(list)
    for column, pattern in enumerate(np.packbits(present, axis=0).T):
        alike[pattern.tobytes()].append(column)
    for columns in alike.values():
        yield np.flatnonzero(present[:, columns[0]]), np.array(columns)


def as_slice(positions: ArrayLike) -> Selection:
    """Consecutive positions as a slice, which copies nothing; any others as an array."""
    at = np.asarray(positions, dtype=np.intp)
    unbroken = len(at) and at[-1] - at[0] == len(at) - 1 and (at[1:] > at[:-1]).all()
    return slice(at[0], at[-1] + 1) if unbroken else at


def most_of(window: int) -> int:
    """The rows that a window must hold to give an estimate: 80% of it, rounded up."""
    return math.ceil(4 * window / 5)
