"""The races' results for the Performance page: in words, as a plot and as tables."""

from __future__ import annotations

import pandas as pd

from benchmarks.harness import RESULTS, save, save_machine

PACKAGES = ["numpy", "pandas", "scipy", "numba", "pyarrow"]
PEERS = ["numbagg", "bottleneck", "polars", "statsmodels", "arch", "linearmodels", "skfolio"]
OURS, THEIRS, RATIO = "lqlib (ms)", "Peer (ms)", "Times as fast"
COLUMNS = ["Job", "Size", "Peer", "small", "scaled", OURS, THEIRS, RATIO, "lowest", "highest"]
# A job is described by its worst larger shape: by the first of these ratios that it reaches.
STANDINGS = {
    2.0: "At least twice as fast",
    1.25: "Faster, but not twice as fast",
    0.8: "Only about level",
    0.0: "Slower",
}


def _shown(value: float) -> str:
    return f"{value:,.{0 if value >= 100 else 1 if value >= 1 else 2}f}"


def in_words(fastest: pd.DataFrame) -> str:
    large = fastest[~fastest["small"]]
    worst = large.loc[large.groupby("Job", sort=False)[RATIO].idxmin()]
    standing = worst[RATIO].map(lambda low: next(w for at, w in STANDINGS.items() if low >= at))
    lines = [
        "On large tables, each job is judged by its worst shape. The brackets say how many times "
        "as fast as the fastest peer `lqlib` is there, and a dagger marks an extrapolation.\n"
    ]
    for words in STANDINGS.values():
        if len(jobs := worst[standing == words]):
            named = [f"{job} ({ratio})" for job, ratio in as_table(jobs)[["Job", RATIO]].to_numpy()]
            lines.append(f"- **{words}:** {'; '.join(named)}.")
    small = fastest[fastest["small"]]
    behind = small[small[RATIO] < 1]
    lines.append(
        f"\nOn the smallest tables, where its checks of the input weigh most, it is slower than "
        f"the peer on {len(behind)} of the jobs"
        + (f", by at most {(behind[OURS] - behind[THEIRS]).max():.0f} ms." if len(behind) else ".")
    )
    return "\n".join(lines) + "\n"


def as_table(rows: pd.DataFrame) -> pd.DataFrame:
    mark = rows["scaled"].map({True: "†", False: ""})
    figures = {
        OURS: rows[OURS].map(_shown),
        THEIRS: rows[THEIRS].map(_shown) + mark,
        RATIO: rows[RATIO].map(_shown) + mark,
        "Range": rows["lowest"].map(_shown) + "–" + rows["highest"].map(_shown) + mark,
    }
    return rows[["Job", "Size", "Peer"]].assign(**figures).reset_index(drop=True)


def draw(fastest: pd.DataFrame) -> None:
    import matplotlib.pyplot as plt
    from matplotlib.ticker import LogLocator

    from lqlib.report import figures

    figures.use_style()
    figure, axes = plt.subplots(figsize=(6.4, 6.4))
    axes.axvline(1, color=figures.GREY, lw=1)
    extrapolated = fastest.groupby("Job")["scaled"].transform("any")
    jobs = fastest["Job"] + extrapolated.map({True: " †", False: ""})
    for small, label, face in (False, "Large tables", None), (True, "Smallest table", "white"):
        rows = fastest["small"] == small
        axes.plot(fastest.loc[rows, RATIO], jobs[rows], "o", color="black", mfc=face, label=label)
    axes.set(xlabel="Times as fast as the fastest peer", xscale="log")
    axes.invert_yaxis()
    axes.xaxis.set_major_locator(LogLocator())
    axes.xaxis.set_major_formatter("{x:,g}")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    figure.savefig(RESULTS / "peers.png")


def show(table: pd.DataFrame) -> None:
    table = table.iloc[table["Job"].factorize()[0].argsort(kind="stable")]
    best = table.groupby(["Job", "Size"], sort=False)[THEIRS].idxmin()
    fastest, note = table.loc[best], " A dagger marks a figure that rests on an extrapolated time."
    (RESULTS / "summary.md").write_text(in_words(fastest), "utf-8")
    save("peers", as_table(fastest), "Each job beside its fastest peer." + note, 1)
    save("slower-peers", as_table(table.drop(best)), "The other peers." + note, 1)
    draw(fastest)
    save_machine(PACKAGES + PEERS)
