"""Open a file, or the files of a folder or archive, and unpack them within the limit of size."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Any

import pyarrow as pa

MAX_BYTES = 4 * 10**9
UNMEASURED_BYTES = 2**27
PACKINGS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd", ".xz": "xz"}
WORKBOOKS = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
PARQUET = {".parquet", ".pq"}
SUFFIXES = {".csv", ".tsv", ".txt", ".tab", ".dat", ".zip", *PACKINGS, *WORKBOOKS, *PARQUET}
_DAMAGE = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def contents(path: Path) -> Iterator[tuple[PurePath, bytes]]:
    """The name and unpacked bytes of a file, or of each price file in a folder or archive."""
    if not path.exists():
        raise FileNotFoundError(f"{path} does not exist.")
    files = sorted(filter(_is_price_file, path.iterdir())) if path.is_dir() else [path]
    files = [file for file in files if file.is_file()]
    refuse_bytes(path, sum(file.stat().st_size for file in files))
    for file in files:
        try:
            if file.suffix.lower() == ".zip":
                yield from _members(file)
            else:
                yield file, _unpacked(file) if plain_name(file) != file else file.read_bytes()
        except PermissionError:
            raise
        except _DAMAGE as error:
            raise ValueError(f"{file} is damaged or truncated: {error}.") from None


def plain_name(name: PurePath) -> PurePath:
    """The name of a file without the suffix of its compression."""
    return name.with_suffix("") if name.suffix.lower() in PACKINGS else name


def refuse_bytes(source: PurePath | str, size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"{source} is too large: the limit is {MAX_BYTES / 1e9:g} GB, unpacked. "
            "Export fewer assets, dates or fields."
        )


def _is_price_file(path: PurePath) -> bool:
    aside = path.name.lower().startswith((".", "~$", "readme.", "license."))
    return path.suffix.lower() in SUFFIXES and not aside


def _members(file: Path) -> Iterator[tuple[PurePath, bytes]]:
    with zipfile.ZipFile(file) as archive:
        refuse_bytes(file, sum(member.file_size for member in archive.infolist()))
        for member in sorted(archive.namelist()):
            if _is_price_file(PurePath(member)):
                yield file / member, archive.read(member)


def _unpacked(file: Path) -> bytes:
    """A large stream is measured before it is kept, so that its refusal costs no memory."""
    with _stream(file) as stream:
        data: bytes = stream.read(UNMEASURED_BYTES)
        size = len(data)
        while piece := stream.read(2**20):
            size += len(piece)
            refuse_bytes(file, size)
    if size > len(data):
        with _stream(file) as stream:
            data = stream.read(size)
    return data


def _stream(file: Path) -> Any:
    packing = PACKINGS[file.suffix.lower()]
    return lzma.open(file) if packing == "xz" else pa.input_stream(file, packing)
