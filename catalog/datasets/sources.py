"""A folder, a zip or a single file goes in; the data files in it come out one at a time, within the limits."""

import lzma
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from pathlib import Path, PurePosixPath

from catalog.rules.errors import InputError

MAX_ZIPPED_BYTES = 100 * 2**20
MAX_TOTAL_BYTES = 300 * 2**20
MAX_FILE_BYTES = 30 * 2**20
MAX_FILES = 1_000
_ZIPPED = (".gstz", ".catz")
_SUFFIXES = (".gst", ".cat", ".json", *_ZIPPED)
# RuntimeError is a password, or a way of packing that Python lacks.
_DAMAGED = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


class PastLimit(InputError):
    """Refuses the whole source, where any other fault costs only one file."""


@dataclass(frozen=True)
class Member:
    """`size` is that of the text, and `read` gives the text."""

    name: str
    size: int
    read: Callable[[], bytes]


def refuse_large_zip(size: int) -> None:
    if size > MAX_ZIPPED_BYTES:
        raise PastLimit(f"A community game is at most {MAX_ZIPPED_BYTES >> 20} MB zipped, and this is more.")


@contextmanager
def members_at(path: Path, name: str) -> Iterator[list[Member]]:
    """`name` is what its owner calls it."""
    if path.is_dir():
        files = (file for file in path.rglob("*") if _is_data(file.relative_to(path).as_posix()) and file.is_file())
        yield _within_limits(_on_disk(file, file.relative_to(path).as_posix()) for file in files)
    elif name.lower().endswith((".zip", ".bsr")) or zipfile.is_zipfile(path):
        refuse_large_zip(path.stat().st_size)
        with _opened(path, name) as archive:
            if name.lower().endswith(_ZIPPED):
                yield _within_limits(iter([_on_disk(path, name)]))
            else:
                yield _within_limits(_in_zip(archive, info) for info in archive.infolist() if _is_data(info.filename))
    else:
        yield _within_limits(iter([_on_disk(path, name)]))


def _is_data(name: str) -> bool:
    is_hidden = any(part.startswith((".", "__MACOSX")) and part != ".." for part in PurePosixPath(name).parts)
    return name.lower().endswith(_SUFFIXES) and not is_hidden


def _opened(source: Path | BytesIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(source)
    except _DAMAGED as error:
        raise InputError(f"The zip {name} is cut off or damaged ({error}).") from error


def _on_disk(path: Path, name: str) -> Member:
    def read() -> bytes:
        with path.open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)

    return Member(name, path.stat().st_size, read)


def _in_zip(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Member:
    def read() -> bytes:
        try:
            with archive.open(info) as file:
                return file.read(info.file_size + 1)
        except _DAMAGED as error:
            raise InputError(f"This file cannot be unzipped ({error}).") from error

    return Member(info.filename, info.file_size, read)


def _within_limits(members: Iterator[Member]) -> list[Member]:
    """Goes by stated sizes, so that nothing is parsed before a refusal. No more than is stated is ever read."""
    found, total = list[Member](), 0
    for member in members:
        if member.name.lower().endswith(_ZIPPED) and member.size <= MAX_FILE_BYTES:
            member = _unwrapped(member)
        found.append(member)
        total += member.size
        if member.size > MAX_FILE_BYTES:
            raise PastLimit(f"A data file is at most {MAX_FILE_BYTES >> 20} MB, and {member.name} is more.")
        if len(found) > MAX_FILES:
            raise PastLimit(f"A community game has at most {MAX_FILES:,} files, and this has more.")
        if total > MAX_TOTAL_BYTES:
            raise PastLimit(f"A community game is at most {MAX_TOTAL_BYTES >> 20} MB unzipped, and this is more.")
    return sorted(found, key=lambda member: member.name)


def _unwrapped(member: Member) -> Member:
    try:
        size = max(_inner(member).size, member.size)
    except InputError:
        size = member.size  # reading it will say what is wrong
    return Member(member.name, size, partial(_read_inner, member))


def _read_inner(member: Member) -> bytes:
    return _inner(member).read()


def _inner(member: Member) -> Member:
    archive = _opened(BytesIO(member.read()), PurePosixPath(member.name).name)
    if not archive.infolist():
        raise InputError("This zip is empty.")
    return _in_zip(archive, max(archive.infolist(), key=lambda info: (_is_data(info.filename), info.file_size)))
