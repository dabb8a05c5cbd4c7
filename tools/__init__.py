"""Commands that build and check the book. They run from a checkout and are not installed."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Python looks for cycles after this many new objects. Its own 700 costs seconds in a long run.
RARE_COLLECTIONS = 100_000


def use_this_environment() -> None:
    """Make "python3" this interpreter's kernel, even if the environment was not activated."""
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
