"""What an experiment needs of a study."""

from collections.abc import Iterable
from dataclasses import dataclass

from lqlib.datasets.download import DataUnavailable, HostUnreachable, fetch, files_present
from lqlib.datasets.markets import MARKETS, market_files
from lqlib.datasets.study import Study


@dataclass(frozen=True)
class Need:
    """True if a study meets it; else ``lacking`` says why not. ``a and b`` needs both."""

    lacking: str = ""

    def __bool__(self) -> bool:
        return not self.lacking


MET = Need()


def daily(study: Study, stocks: int = 1, days: int = 100) -> Need:
    """At least ``stocks`` stocks with ``days`` daily returns each."""
    if not study.has_daily:
        return Need("it needs daily prices, and this study has none")
    counts = study.daily.returns.count()
    if counts.max() < days:
        return Need(
            f"it needs {days:,} daily returns, and the longest history has {counts.max():,}"
        )
    if (found := (counts >= days).sum()) < stocks:
        return Need(f"it needs {stocks} stocks with {days:,} daily returns, and there are {found}")
    return MET


def monthly(study: Study, firms: int = 1, months: int = 24) -> Need:
    """At least ``months`` month-ends with prices of ``firms`` firms each."""
    if not study.has_monthly:
        return Need("it needs monthly prices, and this study has none")
    counts = study.monthly.prices.count(axis=1)
    if len(counts) < months:
        return Need(f"it needs {months} months of prices, and this study has {len(counts)}")
    if counts.max() < firms:
        return Need(f"it needs {firms} firms, and this study has at most {counts.max()} at a time")
    if (found := (counts >= firms).sum()) < months:
        return Need(f"it needs {months} months with {firms} firms, and this study has {found}")
    return MET


def crisis(study: Study) -> Need:
    """A crisis that starts within the daily sample."""
    if not (need := daily(study)):
        return need
    dates = study.daily.returns.index
    if any(dates[0] <= start <= dates[-1] for start, _ in study.crises.values()):
        return MET
    return Need("it needs a crisis, and this study names none that starts in its sample")


def monthly_member(study: Study, name: str) -> Need:
    """An optional member of the monthly panel, such as "market_caps", "controls" or "firms"."""
    if not (need := monthly(study)):
        return need
    if getattr(study.monthly, name) is None:
        words = {"controls": "control factors", "firms": "the firms' countries and deaths"}
        wanted = words.get(name, name.replace("_", " "))
        return Need(f"it needs {wanted}, and this study has none")
    return MET


def markets(names: Iterable[str]) -> dict[str, Need]:
    """The files of each named market. Missing ones are downloaded, if the host can be reached."""
    found, reachable = {}, True
    for name in names:
        files, title = market_files(name), MARKETS[name]["title"]
        if not (reachable or files_present(files)):
            found[name] = Need(f"it needs {title}, and the host of the files is out of reach")
            continue
        try:
            for file in files:
                fetch(file)
            found[name] = MET
        except DataUnavailable as error:
            found[name] = Need(f"it needs {title}, and the file {file} cannot be had")
            reachable &= not isinstance(error, HostUnreachable)
    return found
