import hashlib
import os
import shutil
import socket
import ssl
import subprocess
import threading
import time
from contextlib import suppress
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import repeat
from types import SimpleNamespace
from unittest import mock

import pytest

import lqlib as lq
from lqlib.datasets import download
from lqlib.datasets.download import (
    DataUnavailable,
    HostUnreachable,
    Source,
    fetch,
    fetch_all,
    files_present,
)
from tools import choose

NAME, CONTENT = "folder/made up.csv", b"date,A\n2020-01-02,1\n" * 500
PINNED = Source(NAME, "owner/repo", "abc", "a b/c.csv", hashlib.sha256(CONTENT).hexdigest())
REAL_SOURCES = download.sources


class Mirror(BaseHTTPRequestHandler):
    """Commits the server's faults, one for each connection, and then behaves."""

    def handle(self):
        self.fault = next(self.server.faults, None)
        self.server.finished.wait(self.server.delay)
        with suppress(OSError):
            if self.server.tls:
                self.request = self.server.tls.wrap_socket(self.request, server_side=True)
                self.setup()
            with self.request:
                super().handle()

    def do_GET(self):
        self.server.asked.append(self.path)
        fault = self.fault
        if fault == "silence":
            self.server.finished.wait()
        if fault in ("silence", "hang up"):
            return
        status, retry_after = fault if isinstance(fault, tuple) else (200, None)
        self.send_response(status)
        if retry_after:
            self.send_header("Retry-After", retry_after)
        self.send_header("Content-Length", str(len(CONTENT)))
        self.end_headers()
        part = CONTENT[:100]
        self.wfile.write({"wrong": CONTENT[::-1], "cut": part, "stall": part}.get(fault, CONTENT))
        if fault == "stall":
            self.server.finished.wait()

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(monkeypatch, tmp_path):
    monkeypatch.delenv("LQLIB_DATA", raising=False)
    monkeypatch.setenv("LQLIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    return tmp_path / "cache"


@pytest.fixture
def pauses(monkeypatch):
    """The pauses between attempts, which pass on the download's clock and take no time."""
    taken = []
    clock = SimpleNamespace(sleep=taken.append, monotonic=lambda: time.monotonic() + sum(taken))
    monkeypatch.setattr(download, "time", clock)
    monkeypatch.setattr(download, "_live_hosts", set())
    return taken


@pytest.fixture
def mirror(monkeypatch, cache, pauses):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked, server.faults, server.finished = [], iter(()), threading.Event()
        server.tls, server.delay = None, 0
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("LQLIB_DATA_URL", f"http://127.0.0.1:{server.server_port}/data/")
        monkeypatch.setattr(download, "sources", lambda: {NAME: PINNED})
        yield server
        server.finished.set()
        server.shutdown()


@pytest.fixture
def environment():
    with mock.patch.dict(os.environ):
        os.environ.pop("LQLIB_STUDY", None)
        yield os.environ


def close(server):
    server.shutdown()
    server.server_close()


def test_a_file_is_downloaded_once(mirror, cache):
    assert not files_present()
    fetch_all()
    assert files_present()
    assert fetch(NAME) == cache / NAME
    assert fetch(NAME).read_bytes() == CONTENT
    assert mirror.asked == ["/data/folder/made%20up.csv"]


def test_a_damaged_file_in_the_cache_is_replaced(mirror):
    fetch(NAME).write_bytes(b"damaged")
    assert fetch(NAME).read_bytes() == CONTENT


def test_progress_shows_only_to_a_watcher(mirror, monkeypatch, capsys):
    fetch(NAME).unlink()
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(download, "someone_is_watching", lambda: True)
    fetch(NAME)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("fault", "cause", "attempts"),
    [
        ("wrong", "SHA-256", 1),
        ((404, None), "404", 1),
        ("cut", "broke", 7),
        ("silence", "in time", 7),
        ("stall", "in time", 7),
        ((429, None), "busy.*429", 7),
        ((403, "1"), "busy.*403", 7),
    ],
)
def test_a_failed_download_leaves_nothing_and_blames_the_host_only_if_it_kept_failing(
    mirror, cache, pauses, monkeypatch, fault, cause, attempts
):
    mirror.faults = repeat(fault)
    with monkeypatch.context() as patch:
        if cause == "in time":
            patch.setattr(download, "SILENT_SECONDS", 0.05)
        with pytest.raises(DataUnavailable, match=f"{NAME}.*{cause}.*simulated") as failure:
            fetch(NAME)
    assert isinstance(failure.value, HostUnreachable) == (attempts > 1)
    assert len(pauses) + 1 == attempts
    assert not [path for path in cache.rglob("*") if path.is_file()]
    mirror.faults = iter(())
    assert fetch(NAME).read_bytes() == CONTENT


def test_passing_faults_are_outlasted_with_growing_pauses(mirror, pauses, monkeypatch):
    monkeypatch.setattr(download, "SILENT_SECONDS", 0.5)
    mirror.faults = iter(["hang up", "cut", (503, None), "stall"])
    assert fetch(NAME).read_bytes() == CONTENT
    assert pauses[:4] == [0.5, 1, 2, 4]


def test_retry_after_is_honoured(mirror, pauses):
    date = formatdate(time.time() + 40, usegmt=True)
    mirror.faults = iter([(429, "7"), (503, "60"), (429, "soon"), (429, date)])
    assert fetch(NAME).read_bytes() == CONTENT
    assert pauses == [7, 60, 2, pytest.approx(38, abs=2)]


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_slow_handshake_gets_more_time(mirror, pauses, monkeypatch, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "openssl req -x509 -nodes -newkey rsa:2048 -subj /CN=mirror -addext"
    options = ["subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *options], check=True, capture_output=True)
    mirror.tls, mirror.delay = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), 0.4
    mirror.tls.load_cert_chain(certificate, key)
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(certificate))
    monkeypatch.setenv("LQLIB_DATA_URL", f"https://127.0.0.1:{mirror.server_port}")
    monkeypatch.setattr(download, "CONTACT_SECONDS", 0.1)
    assert fetch(NAME).read_bytes() == CONTENT
    assert len(pauses) == 1


def test_once_a_file_has_arrived_a_lost_connection_is_waited_for(mirror, pauses):
    fetch(NAME).unlink()
    close(mirror)
    with pytest.raises(DataUnavailable, match="no connection"):
        fetch(NAME)
    assert sum(pauses) > 30


@pytest.mark.parametrize("fault", ["hang up", (403, None)])
def test_a_firewall_is_given_up_within_seconds(mirror, pauses, fault):
    mirror.faults = repeat(fault)
    with pytest.raises(HostUnreachable):
        fetch(NAME)
    assert sum(pauses) < 3


def test_a_connection_that_times_out_is_tried_once(mirror, pauses, monkeypatch):
    def wait_in_vain(connection, address):
        pauses.append(connection.gettimeout())
        raise TimeoutError

    monkeypatch.setattr(socket.socket, "connect", wait_in_vain)
    with pytest.raises(HostUnreachable, match="no connection"):
        fetch(NAME)
    assert pauses == [3]


@pytest.mark.parametrize(
    ("fault", "cause", "longest_wait"),
    [
        ((404, None), "404", 0),
        ("wrong", "SHA-256", 0),
        ((429, "3600"), "busy", 0),
        ((429, "50"), "busy", 120),
        ("hang up", "closed", 3),
    ],
)
def test_a_command_with_no_study_named_outlives_any_failed_download(
    mirror, pauses, environment, capsys, fault, cause, longest_wait
):
    mirror.faults = repeat(fault)
    assert choose.choose_study(None) == environment["LQLIB_STUDY"] == "simulated"
    assert sum(pauses) <= longest_wait
    said = capsys.readouterr().out
    assert cause in said and "Using the simulated study" in said
    with pytest.raises(SystemExit, match=cause):
        choose.choose_study("european")


def test_an_unusable_copy_stops_a_command_with_no_study_named(environment, tmp_path):
    environment["LQLIB_DATA"] = str(tmp_path)
    with pytest.raises(SystemExit, match="LQLIB_DATA"):
        choose.choose_study(None)


def test_a_command_expands_the_tilde(environment, monkeypatch, tmp_path):
    home = tmp_path.resolve()
    environment.update(HOME=str(home), USERPROFILE=str(home), LQLIB_DATA="~/copy")
    monkeypatch.setattr(choose.lq, "load_study", lambda name: None)
    assert choose.choose_study("~/study.toml") == str(home / "study.toml")
    assert environment["LQLIB_DATA"] == str(home / "copy")


def test_with_no_server_the_study_raises_and_swaps_nothing(mirror, pauses, monkeypatch):
    close(mirror)
    with pytest.raises(HostUnreachable, match="no connection"):
        fetch_all()
    assert sum(pauses) < 3
    monkeypatch.setattr(download, "sources", REAL_SOURCES)
    study = lq.load_study("european")
    with pytest.raises(DataUnavailable, match=r"blue-chips/EURSTX_const\.rda"):
        _ = study.daily


def test_a_copy_is_checked_and_never_mended(mirror, monkeypatch, tmp_path):
    path = tmp_path / "copy" / NAME
    monkeypatch.setenv("LQLIB_DATA", str(tmp_path / "copy"))
    assert files_present()
    with pytest.raises(DataUnavailable, match="cannot be read"):
        fetch(NAME)
    path.parent.mkdir(parents=True)
    path.write_bytes(b"other")
    with pytest.raises(DataUnavailable, match="SHA-256"):
        fetch(NAME)
    assert path.read_bytes() == b"other"
    path.write_bytes(CONTENT)
    assert fetch(NAME) == path
    assert mirror.asked == []


def test_the_address_pins_a_commit(monkeypatch):
    monkeypatch.delenv("LQLIB_DATA_URL")
    assert PINNED.address == f"{download.HOST}/owner/repo/abc/a%20b/c.csv"


def test_the_manifest_agrees_with_the_copy(shared):
    lists = [shared / "data" / name for name in ("sources.tsv", "further-sources.tsv")]
    lines = [line for path in lists for line in path.read_text().splitlines()[1:]]
    expected = [(*cells[:4], cells[5]) for cells in (line.split("\t") for line in lines)]
    assert list(download.sources().values()) == expected
