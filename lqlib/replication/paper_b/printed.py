"""What follows from paper B's printed numbers alone."""

import numpy as np
import pandas as pd

from lqlib.replication.paper_b.factors import MODELS, PREFERRED
from lqlib.replication.printed_tables import published

TABLES = dict(zip(MODELS, ("4", "5", "6", "7", "a1"), strict=True))
# Intervals and Table A1's alphas are printed to three decimals.
LAST_DIGIT = 0.001


def printed_regressions(model: str) -> pd.DataFrame:
    """The paper's table for "Model 1" to "Model 5"."""
    return published(f"b-table-{TABLES[model]}")


def printed_market_betas() -> pd.Series:
    """The paper's counterparts of ``market_betas``."""
    low, high = printed_regressions("Model 1")["Market"].to_numpy().reshape(2, -1).mean(axis=1)
    return pd.Series({"gap": high - low, "level": printed_regressions(PREFERRED)["Market"].mean()})


def printed_advice_alpha() -> float:
    """The advice's CAPM alpha by Table 4, with equal weights on the two portfolios of each side."""
    alphas = printed_regressions("Model 1")["alpha"]
    return alphas[["1-1-1", "1-2-1"]].mean() - alphas[["2-1-3", "2-2-3"]].mean()


def implied_factor_covariance() -> pd.DataFrame:
    """The covariance of Model 5's factors, inferred from printed standard errors and Table 2.

    In a regression, se(alpha) / se(beta) is the deviation of the part of that factor which the
    others do not explain, up to a factor near one. The models with one factor beside the market
    print alphas to four decimals, so they give the ratios.
    """
    correlation = published("b-table-2").loc[MODELS[PREFERRED], MODELS[PREFERRED]]
    deviations = {}
    for model in ("Model 1", "Model 2", "Model 4"):
        table, factor = printed_regressions(model), MODELS[model][-1]
        per_unit = table["alpha_t"] * table[factor] / table[f"{factor}_t"]
        ratio = per_unit @ table["alpha"] / (per_unit @ per_unit)
        shared = 0 if factor == "Market" else correlation.loc["Market", factor] ** 2
        deviations[factor] = ratio / np.sqrt(1 - shared)
    scale = pd.Series(deviations)
    return correlation * np.outer(scale, scale)


def corrected_table_8() -> pd.DataFrame:
    """Table 8 as printed, with its intervals as far as the paper's own numbers can correct them.

    ``shift`` is Aα from Table A1, by which the intervals are off centre, and ``shift_se`` its error
    from rounding alone; ``corrected_lower`` and ``corrected_upper`` take it out.
    """
    table, first_pass = published("b-table-8"), printed_regressions(PREFERRED)
    weights = np.linalg.pinv(first_pass[table.index].to_numpy())
    shift = weights @ first_pass["alpha"].to_numpy()
    return table.assign(
        shift=shift,
        shift_se=LAST_DIGIT / np.sqrt(12) * np.linalg.norm(weights, axis=1),
        corrected_lower=table["lower"] - shift,
        corrected_upper=table["upper"] - shift,
    )
