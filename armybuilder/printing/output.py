"""A Job's PDF, and pictures of its pages: from the cache where they are there, and else from a worker."""

import contextlib
import hashlib
import os
import sys
import tempfile
from collections.abc import Generator
from functools import cache
from io import BytesIO
from pathlib import Path

import pikepdf
from django.conf import settings

import catalog
from armybuilder.paths import PACKAGE, TEMPLATES_DIR
from armybuilder.printing.paper.job import Job, Progress, Snapshot
from armybuilder.printing.workers import pool


def _own_files() -> list[Path]:
    """All of them, since a list of those that a worker imports would go out of date."""
    folders = (PACKAGE, Path(catalog.__file__).parent, TEMPLATES_DIR)
    found = {path for folder in folders for path in folder.rglob("*") if "__pycache__" not in path.parts}
    return sorted(path for path in found if path.is_file())


@cache
def _renderer_version() -> bytes:
    """Our files and the release of every library, so that an upgrade never serves an old PDF."""
    libraries = {record.name for folder in sys.path for record in Path(folder).glob("*.*-info")}
    digest = hashlib.sha256(" ".join(sorted(libraries)).encode())
    for path in _own_files():
        digest.update(path.read_bytes())
    return digest.digest()


def job_key(job: Job) -> str:
    return hashlib.sha256(_renderer_version() + repr(job).encode(errors="backslashreplace")).hexdigest()


def _recall(name: str) -> bytes | None:
    path: Path = settings.PRINT_CACHE_DIR / name
    try:
        os.utime(path)
        return path.read_bytes()
    except OSError:
        return None


def _keep(name: str, data: bytes) -> None:
    """The cache is only a saving: a full disk, or another process tidying it, must not fail a print."""
    folder: Path = settings.PRINT_CACHE_DIR
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
            file.write(data)
        Path(file.name).replace(folder / name)
        newest_first = sorted(
            ((entry.stat(), entry.path) for entry in os.scandir(folder)), key=lambda e: -e[0].st_mtime_ns
        )
        size = 0
        for stat, path in newest_first:
            size += stat.st_size
            if size > settings.PRINT_CACHE_BYTES:
                Path(path).unlink(missing_ok=True)


def _cached(name: str, request: Job | Snapshot) -> Generator[Progress, None, bytes]:
    data = _recall(name)
    if data is None:
        data = yield from pool().run(request)
        _keep(name, data)
    return data


def _finished(steps: Generator[Progress, None, bytes]) -> bytes:
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return bytes(done.value)


def printing(job: Job) -> Generator[Progress, None, bytes]:
    return _cached(f"{job_key(job)}.pdf", job)


def is_cached(job: Job) -> bool:
    return bool((settings.PRINT_CACHE_DIR / f"{job_key(job)}.pdf").exists())


def pdf_of(job: Job) -> bytes:
    return _finished(printing(job))


def page_count(pdf: bytes) -> int:
    with pikepdf.open(BytesIO(pdf)) as opened:
        return len(opened.pages)


def picture_of(pdf: bytes, page: int, width: int) -> bytes:
    key = hashlib.sha256(_renderer_version() + pdf).hexdigest()
    return _finished(_cached(f"{key}-{page}-{width}.png", Snapshot(pdf, page, width)))
