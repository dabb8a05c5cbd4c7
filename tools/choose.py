"""Decide which study a command runs on."""

from __future__ import annotations

import hashlib
import os
import sys
from pathlib import Path

import lqlib as lq
from lqlib.datasets import needs
from lqlib.datasets.download import DataUnavailable, fetch_all
from lqlib.datasets.markets import MARKETS

BUILT_IN = ("european", "simulated")
NAMED = (*BUILT_IN, *MARKETS)


def choose_study(named: str | None) -> str:
    """Check the study and export it for the kernels, which start in other folders.

    With no study named, the simulated one stands in if the European files cannot be
    downloaded. Any other failure stops the command, an unusable LQLIB_DATA among them.
    """
    for variable in ("LQLIB_DATA", "LQLIB_CACHE"):
        if folder := os.environ.get(variable):
            os.environ[variable] = _absolute(folder)
    named = named or os.environ.get("LQLIB_STUDY")
    study = named or "european"
    try:
        if study == "european":
            fetch_all()
            _fetch_markets()
        lq.load_study(study)
    except DataUnavailable as error:
        if named or os.environ.get("LQLIB_DATA"):
            sys.exit(str(error))
        print(f"{error}\n\nUsing the simulated study instead.\n", flush=True)
        study = "simulated"
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    os.environ["LQLIB_STUDY"] = study if study in NAMED else _absolute(study)
    return os.environ["LQLIB_STUDY"]


def folder_name(study: str) -> str:
    """What a study's folders of output are called. Two study files may have the same name."""
    place = hashlib.sha256(os.fsencode(study)).hexdigest()[:8]
    return study if study in NAMED else f"study-{Path(study).stem}-{place}"


def _fetch_markets() -> None:
    for need in needs.markets(MARKETS).values():
        if not need:
            print(f"A result on other markets comes from the record: {need.lacking}.", flush=True)


def _absolute(path: str) -> str:
    return str(Path(path).expanduser().resolve())
