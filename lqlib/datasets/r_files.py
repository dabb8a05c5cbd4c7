"""Read the tables in R's data files."""

from typing import Any

import numpy as np
import pandas as pd

from lqlib.datasets.download import fetch


def read_r(name: str, member: str | None = None) -> pd.DataFrame:
    """The one dated table of a file, or a ``member`` of its one list."""
    path = fetch(name)
    import rdata

    def frame(values: Any, attributes: Any) -> pd.DataFrame:
        days = pd.to_datetime(attributes["index"], unit="s").normalize()
        return pd.DataFrame(np.asarray(values), days, list(map(str, attributes["dimnames"][1])))

    constructors: dict[Any, Any] = {"xts": frame, "POSIXct": lambda seconds, _: seconds}
    known = {**rdata.conversion.DEFAULT_CLASS_MAP, **constructors}
    (content,) = rdata.read_rda(path, constructor_dict=known).values()
    table = content[member] if member else content
    return _plain_gaps(table).set_axis(pd.to_datetime(table.index)).rename(columns=str)


def read_numeric_columns(name: str) -> pd.DataFrame:
    """The numeric columns of a data frame. rdata's own conversion of the others takes 20 s."""
    path = fetch(name)
    from rdata.parser import parse_file

    table = parse_file(path).object.value[0]
    assert table.attributes is not None
    labels = table.attributes.value[0].value
    numbers = pd.DataFrame(
        {
            label.value.decode(): np.ma.filled(column.value.astype(float), np.nan)
            for label, column in zip(labels, table.value, strict=True)
            if column.attributes is None
        }
    )
    return _plain_gaps(numbers)


def _plain_gaps(table: pd.DataFrame) -> pd.DataFrame:
    """R's NA is a signalling NaN, on which NumPy's arithmetic warns."""
    values = table.to_numpy(float)
    return pd.DataFrame(np.where(np.isnan(values), np.nan, values), *table.axes, copy=False)
