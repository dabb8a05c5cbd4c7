"""Choose the study that the book runs on."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from lqlib.datasets.european import european_study
from lqlib.datasets.markets import MARKETS, market_study
from lqlib.datasets.own.options import require_names
from lqlib.datasets.simulated import simulated_study
from lqlib.datasets.study import Study
from lqlib.datasets.study_file.load import load_study_file

BUILT_IN: dict[str, Callable[[], Study]] = {
    "european": european_study,
    "simulated": simulated_study,
    **{name: partial(market_study, name) for name in MARKETS},
}


def load_study(name: str | os.PathLike[str] | None = None) -> Study:
    """Return a study, whose panels load when they are first used.

    Parameters
    ----------
    name : str or path, optional
        ``"european"`` for real prices, downloaded once; ``"simulated"`` for a seeded market with
        known betas; another market; or the path of a study file. By default the environment
        variable ``LQLIB_STUDY``, and without it ``"european"``. The daily markets are "sweden",
        "dow", "us-2006", "us-2015", "hong-kong" and "us-industries", and the monthly ones
        "americas", "japan" and "emerging".

    Returns
    -------
    Study
        Never other data than those asked for: a market or a European panel whose files cannot be
        had raises an error that names the file and the ways out.
    """
    if name is None:
        name = os.environ.get("LQLIB_STUDY") or "european"
    if name in BUILT_IN:
        return BUILT_IN[str(name)]()
    path = Path(name).expanduser()
    if not path.suffix and not path.is_file():
        require_names([str(name)], BUILT_IN, "There is no study")
    return load_study_file(path)
