"""Find the European files, in a ready copy or in the cache, and download those that are missing."""

from __future__ import annotations

import csv
import hashlib
import math
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, urlsplit

from lqlib.resampling import someone_is_watching

if TYPE_CHECKING:
    from requests import RequestException

HOST = "https://raw.githubusercontent.com"
# A host that has shown no sign of life gets this long, on each of its addresses.
CONTACT_SECONDS = 3.0
# One that has gets this long for a file, whatever pause it asks for.
PATIENT_SECONDS = 120.0
SILENT_SECONDS = 20.0
PAUSES = (0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
BUSY = {408, 429, 500, 502, 503, 504}
# What a firewall or a proxy answers in the host's place.
BLOCKED = {403, 407, 451}
OTHER_MARKETS = ("markets/", "countries/sweden-factors")
WAYS_OUT = (
    "Set LQLIB_DATA to a folder that holds a copy of the files, set LQLIB_DATA_URL to a mirror of "
    "that folder, or use the simulated study (LQLIB_STUDY=simulated)."
)

_live_hosts: set[str] = set()


class DataUnavailable(OSError):
    """A file of the European study cannot be had, or is not the file that was pinned."""


class HostUnreachable(DataUnavailable):
    """There is no way through to the host, or it stays busy, so other files would fail too."""


class Source(NamedTuple):
    file: str
    repository: str
    commit: str
    path: str
    sha256: str

    @property
    def address(self) -> str:
        if mirror := os.environ.get("LQLIB_DATA_URL"):
            return f"{mirror.rstrip('/')}/{quote(self.file)}"
        return f"{HOST}/{self.repository}/{self.commit}/{quote(self.path)}"

    def is_at(self, path: Path) -> bool:
        with path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest() == self.sha256


@cache
def sources() -> dict[str, Source]:
    """The pinned address and hash of each file, by its name in a copy."""
    lines = Path(__file__).with_name("sources.tsv").read_text("utf-8").splitlines()
    return {row["file"]: Source(**row) for row in csv.DictReader(lines, delimiter="\t")}


def european_files() -> list[str]:
    return [name for name in sources() if not name.startswith(OTHER_MARKETS)]


def cache_folder() -> Path:
    import pooch

    return Path(os.environ.get("LQLIB_CACHE") or pooch.os_cache("lqlib")).expanduser()


def files_present(names: Iterable[str] | None = None) -> bool:
    """Whether files, by default Europe's, need no download: LQLIB_DATA or the cache has them."""
    if os.environ.get("LQLIB_DATA"):
        return True
    return all((cache_folder() / name).is_file() for name in names or european_files())


def fetch_all() -> None:
    """Check every European file, downloading the missing; raise at the first that fails."""
    for name in european_files():
        fetch(name)


def fetch(name: str) -> Path:
    """The path of one file, checked against its hash."""
    source = sources()[name]
    if copy := os.environ.get("LQLIB_DATA"):
        return _from_copy(source, Path(copy).expanduser())
    path = cache_folder() / name
    try:
        if not (path.is_file() and source.is_at(path)):
            _download(source, path)
    except OSError as error:
        kind = HostUnreachable if isinstance(error, HostUnreachable) else DataUnavailable
        raise kind(
            f"Could not fetch {name} from {source.address} into {path.parent}: "
            f"{str(error).rstrip('.')}. {WAYS_OUT}"
        ) from error
    return path


def _from_copy(source: Source, folder: Path) -> Path:
    path = folder / source.file
    try:
        if source.is_at(path):
            return path
        problem = "differs from the pinned file (wrong SHA-256 hash)"
    except OSError as error:
        problem = f"cannot be read ({error.strerror})"
    raise DataUnavailable(
        f"LQLIB_DATA is {folder}, but {source.file} in it {problem}. Mend the copy, unset "
        "LQLIB_DATA to download the files, or use the simulated study (LQLIB_STUDY=simulated)."
    )


def _download(source: Source, path: Path) -> None:
    """Try until the file arrives: briefly with a host that may be out of reach, else patiently.

    urllib3's retries end with the headers and pooch's ignore Retry-After, hence this loop.
    """
    from requests import RequestException

    host, started = urlsplit(source.address).netloc, time.monotonic()
    for pause in (*PAUSES, math.inf):
        try:
            _attempt(source, path, SILENT_SECONDS if host in _live_hosts else CONTACT_SECONDS)
        except RequestException as error:
            cause, shows_life = _diagnose(error)
            if shows_life:
                _live_hosts.add(host)
            patience = PATIENT_SECONDS if host in _live_hosts else CONTACT_SECONDS
            pause = max(pause, _retry_after(error))
            if time.monotonic() + pause > started + patience:
                raise HostUnreachable(cause) from error
            if host in _live_hosts and someone_is_watching():
                print(f"{source.file}: {cause}; trying again in {pause:g} s.", file=sys.stderr)
            time.sleep(pause)
        else:
            _live_hosts.add(host)
            return


def _attempt(source: Source, path: Path, connect_seconds: float) -> None:
    import pooch

    downloader = pooch.HTTPDownloader(
        progressbar=someone_is_watching(), timeout=(connect_seconds, SILENT_SECONDS)
    )
    pooch.get_logger().setLevel("WARNING")
    try:
        pooch.retrieve(source.address, source.sha256, path.name, path.parent, downloader=downloader)
    except ValueError as error:
        wrong = "what arrived is not the pinned file (wrong SHA-256 hash)"
        raise OSError(wrong if "hash" in str(error) else str(error)) from error


def _diagnose(error: RequestException) -> tuple[str, bool]:
    """The cause of a failure that may pass, and whether it shows that the host is there."""
    from requests import exceptions
    from urllib3.exceptions import ProtocolError, ReadTimeoutError

    if isinstance(error, exceptions.HTTPError) and error.response is not None:
        status = error.response.status_code
        if status in BUSY or "Retry-After" in error.response.headers:
            return f"the server is busy (HTTP {status})", True
        if status in BLOCKED:
            return f"access is blocked (HTTP {status})", False
    if isinstance(error, exceptions.ChunkedEncodingError):
        return "the connection broke", True
    if isinstance(error, exceptions.SSLError):
        return "the secure connection failed", False
    if not isinstance(error, exceptions.ConnectionError | exceptions.Timeout):
        raise error
    # Only urllib3's error tells a stall, in the handshake or later, from a failure to connect.
    if isinstance(error.args[0], ReadTimeoutError):
        return "the server did not answer in time", True
    if isinstance(error.args[0], ProtocolError):
        return "the connection was closed without an answer", False
    return "there is no connection", False


def _retry_after(error: RequestException) -> float:
    from urllib3 import Retry
    from urllib3.exceptions import InvalidHeader

    if error.response is not None:
        with suppress(InvalidHeader):
            return Retry().parse_retry_after(error.response.headers.get("Retry-After", "0"))
    return 0.0
