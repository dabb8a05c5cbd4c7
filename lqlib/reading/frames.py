"""Choose the prices among the fields of a vendor's table that is already in memory."""

import pandas as pd

from lqlib.errors import OptionError
from lqlib.inputs import listed
from lqlib.reading.headings import are_fields, best_fields, split_fields
from lqlib.reading.wide_tables import MOST_FIELDS, is_one_quote


def price_columns(frame: pd.DataFrame, name: str) -> pd.DataFrame:
    """Dates by stocks. ``name`` is the argument's, and labels a lone stock that has no ticker."""
    rows = [list(frame.columns.get_level_values(at)) for at in range(frame.columns.nlevels)]
    texts = [[str(heading) for heading in row] for row in rows]
    if holding := [at for at, row in enumerate(texts) if are_fields(row)]:
        fields = texts[holding[0]]
        del rows[holding[0]]
        assets = max(rows, key=lambda row: len(set(row)), default=[name] * len(fields))
    elif len(rows) == 1 and (pairs := split_fields(texts[0])):
        assets, fields = map(list, zip(*pairs, strict=True))
    elif frame.shape[1] <= MOST_FIELDS and is_one_quote(
        frame.select_dtypes("number").to_numpy(float)
    ):
        raise ValueError(f"{name} looks like one stock's open, high, low and close. Choose one.")
    else:
        return frame
    try:
        kept = best_fields(assets, fields, name)
    except OptionError:
        raise ValueError(f"{name} has no closing price among {listed(fields)}.") from None
    return frame.iloc[:, kept].set_axis([assets[at] for at in kept], axis=1)
