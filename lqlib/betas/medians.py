"""The median of rows with gaps, many times faster than ``numpy.nanmedian``."""

import numpy as np

from lqlib.inputs import Floats


def medians(rows: Floats) -> Floats:
    """Each row's median without its NaNs, as a column. The rows are reordered in place."""
    gaps, middle = np.isnan(rows), rows.shape[1] // 2
    if gaps.any():
        rows.sort()
        count = (~gaps).sum(axis=1, keepdims=True)
        pair = np.take_along_axis(rows, np.hstack([(count - 1) // 2, count // 2]), axis=1)
        return pair.mean(axis=1, keepdims=True)
    # Partitioning about one place is faster than sorting, and than partitioning about two.
    rows.partition(middle)
    upper = rows[:, [middle]]
    return upper if rows.shape[1] % 2 else (rows[:, :middle].max(axis=1, keepdims=True) + upper) / 2
