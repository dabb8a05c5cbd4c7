"""The numbers that the two papers print."""

from importlib.resources import files
from typing import Any

import pandas as pd


def published(table: str, **options: Any) -> pd.DataFrame:
    """A printed table, such as "a-table-1", indexed by its first column unless told otherwise."""
    with (files("lqlib.data") / "published" / f"{table}.csv").open(encoding="utf-8") as file:
        return pd.read_csv(file, **({"index_col": 0} | options))
