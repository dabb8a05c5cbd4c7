"""Time and memory of every public function on one table, and on one with ten times the cells."""

from __future__ import annotations

import tempfile
import tracemalloc
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import lqlib as lq
from benchmarks import inputs, limits
from benchmarks.harness import carrying_on, median_times, save
from lqlib import epd

DAYS, STOCKS, MONTHS, FIRMS, ASSET_MONTHS, ASSETS = 2000, 200, 300, 1000, 120, 12
LONGER, WIDER = 2, 5
WINDOWS = (60, 250, 1000, 4000)


class Tables:
    """The inputs at one size."""

    def __init__(self, longer: int, wider: int, order: str, folder: Path) -> None:
        self.panel = inputs.daily(DAYS * longer, STOCKS * wider, order=order)
        self.returns, self.market = self.panel
        self.complete = inputs.daily(*self.returns.shape, gaps=0, order=order)[0]
        self.prices = inputs.prices_of(self.returns, order)
        self.level = 100 * np.exp(self.market.cumsum()).rename_axis("Date")
        self.long_level = 100 * np.exp(inputs.daily(DAYS * longer * wider, 1)[1].cumsum())
        self.closes, self.caps, self.known = inputs.firms(MONTHS * longer, FIRMS * wider, order)
        self.gains = self.closes / self.closes.shift() - 1
        self.priced = inputs.monthly(ASSET_MONTHS * wider, ASSETS * longer, order=order)
        self.models = {"One": self.priced[1]["F0"], "Three": self.priced[1]}
        self.forecast = lq.value_at_risk(*self.panel)
        self.csv, self.study_file = folder / f"{wider}.csv", folder / f"{wider}.toml"
        inputs.export(*self.returns.shape, self.csv)
        self.study_file.write_text(f'[daily]\nprices = "{self.csv.name}"\nmarket = "market"\n')


# By function, then any variant after a comma.
CALLS: dict[str, Callable[[Tables], object]] = {
    "read_prices": lambda t: lq.read_prices(t.csv),
    "clean_prices": lambda t: lq.clean_prices(t.prices, t.level),
    "make_study": lambda t: lq.make_study(t.prices, t.level).daily.returns,
    "make_study, returns and no index": lambda t: (
        lq.make_study(t.gains, None, returns="decimal", market_caps=t.caps).monthly
    ),
    "make_study, weekly": lambda t: lq.make_study(t.prices.iloc[::5], t.level).weekly,
    "load_study": lambda t: lq.load_study(t.study_file).daily.returns,
    "log_returns": lambda t: lq.log_returns(t.prices),
    "bear_markets": lambda t: lq.bear_markets(t.long_level),
    "beta": lambda t: lq.beta(*t.panel),
    "beta, recommended": lambda t: lq.beta(*t.panel, method="welch-decayed"),
    "rolling_beta, LS": lambda t: lq.rolling_beta(*t.panel, method="ls"),
    "rolling_beta, LQ": lambda t: lq.rolling_beta(*t.panel),
    "rolling_beta, recommended": lambda t: lq.rolling_beta(*t.panel, method="welch-decayed"),
    "beta_test": lambda t: lq.beta_test(*t.panel),
    "beta_test, recommended": lambda t: lq.beta_test(*t.panel, method="welch-decayed"),
    "beta_test, bootstrap": lambda t: lq.beta_test(*t.panel, test="bootstrap", rng=0),
    "beta_contest": lambda t: lq.beta_contest(*t.panel).summary(),
    "worst_day": lambda t: lq.worst_day(*t.panel),
    "comoments": lambda t: lq.comoments(*t.panel),
    "rolling_comoments, two": lambda t: lq.rolling_comoments(
        *t.panel, measures=["lambda_21", "kappa_31"]
    ),
    "backtest": lambda t: lq.backtest(
        *t.panel, portfolios=t.returns.shape[1], prices=t.prices, rng=0
    ).summary(),
    "backtest, fixed weights": lambda t: lq.backtest(
        *t.panel, portfolios=t.returns.shape[1], prices=t.prices, drift=False, rng=0
    ).summary(),
    "sharpe_test": lambda t: lq.sharpe_test(t.complete, t.market, draws=500, rng=0),
    "value_at_risk": lambda t: lq.value_at_risk(*t.panel),
    "expected_shortfall": lambda t: lq.expected_shortfall(*t.panel),
    "risk_forecast": lambda t: lq.risk_forecast(*t.panel),
    "coverage_test": lambda t: lq.coverage_test(t.returns, t.forecast),
    "sort_portfolios": lambda t: lq.sort_portfolios(t.closes, market_caps=t.caps),
    "fama_macbeth": lambda t: lq.fama_macbeth(t.gains, t.known).summary(),
    "factor_model, premia": lambda t: lq.factor_model(*t.priced).premia,
    "factor_model, rolling": lambda t: lq.factor_model(*t.priced).fama_macbeth(36),
    "factor_model, robust GRS": lambda t: lq.factor_model(*t.priced).robust_grs(rng=0),
    "factor_model, bootstrap": lambda t: lq.factor_model(*t.priced).bootstrap(rng=0).alpha,
    "factor_model, summary": lambda t: str(lq.factor_model(*t.priced).summary()),
    "compare_models": lambda t: lq.compare_models(t.priced[0], t.models),
    "epd.draw": lambda t: epd.draw(1.5, t.returns.shape, rng=0),
}
# These take seconds, so they run once, on a smaller export, in a process of their own.
STUDY_DAYS, STUDY_STOCKS = 1000, 40
STUDIES = {
    "scorecard": "lq.scorecard(lq.make_study(lq.read_prices(data), 'market'))",
    "report": "from lqlib.__main__ import main\n"
    "main(['report', data, '--market', 'market', '--quiet', '-o', data + '.html'])",
}
FUNCTIONS = [*dict.fromkeys(name.split(",")[0] for name in CALLS), *STUDIES]
HEADINGS = ["Time (ms)", "Time, larger", "Memory (MB)", "Memory, larger", "Time, by rows"]


def peak_megabytes(call: Callable[[], object]) -> float:
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def _study_growth(call: str, path: Path) -> list[float]:
    def run(longer: int, wider: int) -> list[float]:
        sizes = STUDY_DAYS * longer, STUDY_STOCKS * wider
        return limits.measure(f"export(*{sizes}, {str(path)!r})", call)

    run(1, 1)  # This compiles the kernels.
    (time, memory), (longer, larger) = run(1, 1), run(LONGER, WIDER)
    return [1000 * time, longer / time, memory, larger / memory, np.nan]


def growth(functions: Iterable[str]) -> pd.DataFrame:
    """Each call's time and memory, and the ratios at ten times the cells and in row order."""
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        layouts = (1, 1, "F"), (LONGER, WIDER, "F"), (1, 1, "C")
        tables = [Tables(*layout, Path(folder)) for layout in layouts]
        for name in (name for name in CALLS if name.split(",")[0] in functions):
            small, large, by_rows = (partial(CALLS[name], each) for each in tables)
            with carrying_on(name):
                small(), by_rows()
                memory, larger = peak_megabytes(small), peak_megabytes(large)
                time, longer, turned = median_times(small, large, by_rows, rounds=3)
                rows[name] = [1000 * time, longer / time, memory, larger / memory, turned / time]
        for name in (name for name in STUDIES if name in functions):
            with carrying_on(name):
                rows[name] = _study_growth(STUDIES[name], Path(folder) / "study.csv")
    return pd.DataFrame.from_dict(rows, "index", columns=HEADINGS).rename_axis("Function")


def main() -> None:
    caption = (
        f"Each function on {DAYS:,} days of {STOCKS} stocks, {MONTHS} months of {FIRMS:,} firms, "
        f"or {ASSET_MONTHS} months of {ASSETS} test assets. The larger table has {LONGER} times "
        f"the dates and {WIDER} times the stocks, or {WIDER} times the months and {LONGER} times "
        f"the test assets. The scorecard and the report start from {STUDY_DAYS:,} days of "
        f"{STUDY_STOCKS} stocks. Columns without a unit are ratios."
    )
    save("scaling", growth(FUNCTIONS), caption, 1)

    rolled = partial(lq.rolling_beta, *inputs.daily(20_000, 300), min_periods=48)
    by_window = {
        method.upper(): median_times(*(partial(rolled, window, method) for window in WINDOWS))
        for method in ("ls", "lq")
    }
    table = 1000 * pd.DataFrame(by_window, pd.Index(WINDOWS, name="Window (days)"))
    save("windows", table, "Milliseconds for rolling betas of 300 stocks over 20,000 days.", 1)
