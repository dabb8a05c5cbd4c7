"""The European study: public prices that stand in for the papers' vendor data."""

import tomllib
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd

from lqlib.datasets.assembly import Cleaning, daily_panel
from lqlib.datasets.broad import broad_sample
from lqlib.datasets.countries import large_firms
from lqlib.datasets.currencies import from_dollars, from_exchange_currencies
from lqlib.datasets.download import fetch, sources
from lqlib.datasets.frames import make_study
from lqlib.datasets.r_files import read_r
from lqlib.datasets.study import DailyPanel, MonthlyPanel, OnDemand, Study
from lqlib.reading.reader import read_prices

# These files are known to hold many small bad ticks, frozen series and broken adjustments.
CLEANING = Cleaning(strict=True)
NAMES = tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8"))
SAMPLE = ("2008-01-01", "2018-02-28")
CRISES = {
    name: (pd.Timestamp(start), pd.Timestamp(end))
    for name, start, end in [
        # From the attacks of 11 September to the index's low.
        ("2001–2003 bear market", "2001-09-11", "2003-03-12"),
        # From the freezing of three BNP Paribas funds to the index's low.
        ("Financial crisis", "2007-08-09", "2009-03-09"),
        # From its spread to Italy and Spain to the ECB's "whatever it takes".
        ("Sovereign debt crisis", "2011-07-01", "2012-07-26"),
        # From the day after the index's peak to the end of that half-year.
        ("COVID-19 crash", "2020-02-20", "2020-06-30"),
    ]
}


def european_study() -> Study:
    # Read once for both monthly samples, converted or not.
    files = OnDemand({"large": large_firms})
    files["broad"] = partial(broad_sample, files)
    return _study(files, in_euros=True, unconverted=_study(files, in_euros=False))


def _study(files: OnDemand, in_euros: bool, unconverted: Study | None = None) -> Study:
    def described(firms: str) -> str:
        return (
            "EURO STOXX 50 and FTSE 100 stocks daily in 2001–2015, against the STOXX Europe 600 "
            f"index, and {firms} monthly, against the European market with dividends, "
            + ("in euros." if in_euros else "with stocks not converted to euros.")
        )

    survivors = Study(
        name="european",
        kind="european",
        description=described("large non-financial survivors"),
        load_daily=partial(_blue_chips, in_euros),
        load_monthly=partial(_large_survivors, files, in_euros),
        monthly_sample=SAMPLE,
        extra_panels=OnDemand({"members": partial(_members, in_euros)}),
        crises=CRISES,
        names=NAMES["european"],
        unconverted=unconverted.large_survivors if unconverted else None,
    )
    return replace(
        survivors,
        description=described("European firms of all sizes, dead ones included,"),
        load_monthly=partial(_broad, survivors, files, in_euros),
        unconverted=unconverted,
        large_survivors=survivors,
    )


def _folder(name: str) -> list[str]:
    return [file for file in sources() if file.startswith(f"{name}/")]


def stoxx_index() -> pd.Series:
    return read_prices(fetch("stoxx600-index.csv")).iloc[:, 0].rename("STOXX 600")


def _daily(prices: pd.DataFrame, in_euros: bool) -> DailyPanel:
    convert = from_exchange_currencies if in_euros else pd.DataFrame
    return daily_panel(prices, stoxx_index(), CLEANING, to_euros=convert)


def _blue_chips(in_euros: bool) -> DailyPanel:
    prices = pd.concat(map(read_r, _folder("blue-chips")), axis=1, sort=True)
    # The rules look at the weeks before a jump, so they start ahead of the sample.
    return _daily(prices.loc["2000-10":], in_euros).between("2001", "2015")


def _members(in_euros: bool) -> DailyPanel:
    years = [read_prices(fetch(name)).dropna(axis=1, how="all") for name in _folder("members")]
    panel = _daily(pd.concat(years).sort_index(axis=1), in_euros).between(None, None)
    return replace(panel, prices=without_years_out(panel.prices))


def without_years_out(prices: pd.DataFrame) -> pd.DataFrame:
    """Rescale a firm that rejoins the index to the price at which it left: nobody held it."""
    quoted = prices.notna()
    years = quoted.mul(prices.index.year, axis=0).where(quoted)
    rejoins = years - years.ffill().shift() > 1
    return prices / (prices / prices.ffill().shift()).where(rejoins, 1.0).cumprod()


def _large_survivors(files: OnDemand, in_euros: bool) -> MonthlyPanel:
    large = files["large"]
    kept = large.firms.loc[large.firms["wanted"], "name"]
    prices, caps = (f[kept.index].set_axis(list(kept), axis=1) for f in (large.levels, large.caps))
    french = pd.concat([read_prices(fetch(name)) for name in _folder("french")], axis=1, sort=True)
    panel = make_study(
        prices,
        from_dollars(french_market(french).loc["2000":].to_frame("European market")).squeeze(),
        start=SAMPLE[0],
        end=SAMPLE[1],
        risk_free=read_prices(fetch("german-2y-yield.csv")).squeeze(),
        risk_free_unit="percent per year",
        market_caps=caps,
        controls=french,
        controls_unit="percent",
        strict=CLEANING.strict,
    ).monthly_history
    return replace(
        panel,
        prices=from_dollars(panel.prices) if in_euros else panel.prices,
        price_index=stoxx_index().resample("ME").last().reindex(panel.prices.index),
    )


def french_market(factors: pd.DataFrame) -> pd.Series:
    """The market's level with dividends, from a file of Kenneth French's factors in percent."""
    return 100 * (1 + (factors["Mkt-RF"] + factors["RF"]).dropna() / 100).cumprod()


def _broad(survivors: Study, files: OnDemand, in_euros: bool) -> MonthlyPanel:
    sample = files["broad"]
    return replace(
        survivors.monthly_history,
        prices=sample.euros if in_euros else sample.local,
        changes=sample.changes,
        market_caps=sample.caps,
        firms=sample.firms,
        screens=sample.screens,
    )
