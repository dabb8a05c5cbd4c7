"""Give CRSP's and Compustat's prices the holder's return, from the columns beside them."""

from dataclasses import replace
from string import ascii_uppercase

import numpy as np
import pandas as pd

from lqlib.errors import Option, OptionError
from lqlib.reading.headings import PAYOUTS, UNADJUSTED
from lqlib.reading.table import Table

# CRSP gives the reason for a missing return as a letter, or as a number below -1.
NO_RETURN = (*ascii_uppercase, "-66", "-77", "-88", "-99")


def payout_tables(table: Table, prices: pd.DataFrame) -> dict[str, Table]:
    """The same table, set to read each kind of ``PAYOUTS`` that it has in place of its prices."""
    quoted = [at for at in table.headed(UNADJUSTED) if table.headings[at] not in prices]
    kinds = {"delisting": PAYOUTS["delisting"]} if table.options.returns else PAYOUTS
    if table.options.column is not None or not (quoted or table.options.returns):
        return {}
    options = replace(table.options, missing=(*table.options.missing, *ascii_uppercase))
    return {
        kind: replace(table, options=replace(options, column=table.headings[at]))
        for kind, words in kinds.items()
        for at in table.headed(words)[:1]
    }


def with_delistings(returns: pd.DataFrame, last: pd.DataFrame, whole: int) -> pd.DataFrame:
    """Returns compounded with those of a delisting; ``whole`` is 100% in their unit."""
    last = last.where(last >= -whole).reindex_like(returns)
    return returns.add(last, fill_value=0) + (returns * last).fillna(0) / whole


def holders_levels(prices: pd.DataFrame, payouts: dict[str, pd.DataFrame], at: str) -> pd.DataFrame:
    """What each asset's first price grows to. Where a return is lacking, the price's own counts."""
    moves = prices / prices.ffill().shift()
    stated = {kind: values.reindex_like(prices) for kind, values in payouts.items()}
    growth = moves
    if "factor" in stated:
        factors = stated["factor"].where(prices.notna() & (stated["factor"] > 0))
        growth = growth * (factors / factors.ffill().shift()).fillna(1)
    if "return" in stated:
        # After rows that the export lacks, a return covers only the last of them.
        whole = (prices.notna() & prices.shift().notna()) | prices.bfill().isna()
        own = 1 + stated["return"].where(whole & (stated["return"] >= -1))
        apart = (own - moves).abs() > np.maximum(0.005, (moves - 1).abs() / 2)
        if apart.sum().sum() > (own * moves).count().sum() / 2:
            raise OptionError(
                f"{at}: most returns differ from the change in price, as if rows were left out "
                "or the returns were in percent. To read the prices as they stand, set ",
                Option("column", ...),
                " to their heading.",
            )
        growth = own.fillna(growth)
    if "delisting" in stated:
        growth = growth.mul(1 + stated["delisting"].where(stated["delisting"] >= -1), fill_value=1)
    levels = growth.fillna(1).cumprod() * prices.bfill().iloc[0]
    return levels.where(prices.notna() | growth.notna())
