"""A Job's PDF, and pictures of its pages: from the cache where they are there, and else from a worker."""

import contextlib
import hashlib
import sys
import threading
from collections.abc import Generator
from functools import cache
from io import BytesIO
from pathlib import Path

import pikepdf
from django.conf import settings

import catalog
from armybuilder.hosting.middleware import Unavailable
from armybuilder.paths import PACKAGE, TEMPLATES_DIR
from armybuilder.printing.cache import keep, recall, trim
from armybuilder.printing.paper.catalogues import present_catalogues
from armybuilder.printing.paper.job import Job, Progress, Snapshot
from armybuilder.printing.paper.pieces import Piece, Work, pieces_of, shared_out
from armybuilder.printing.workers import OnPiece, pool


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


def _version() -> bytes:
    """A translation may be corrected while the site runs."""
    return _renderer_version() + repr(present_catalogues()).encode(errors="backslashreplace")


def _key(content: Job | Piece, version: bytes) -> str:
    return hashlib.sha256(version + repr(content).encode(errors="backslashreplace")).hexdigest()


def job_key(job: Job) -> str:
    return _key(job, _version())


def _cached(name: str, making: Generator[Progress, None, bytes]) -> Generator[Progress, None, bytes]:
    path = settings.PRINT_CACHE_DIR / name
    data = recall(path)
    if data is None:
        data = yield from making
        keep(path, data)
        trim(path.parent)
    return data


def _from_pieces(job: Job, *, as_pictures: bool = False) -> Generator[Progress, None, bytes]:
    """Lays out only the pieces that no earlier print has, on as many workers as are free."""
    folder, pieces = settings.PRINT_CACHE_DIR / "pieces", pieces_of(job)
    version = _version()
    paths = [folder / f"{_key(piece, version)}.pdf" for piece in pieces]
    kept = {place: data for place, path in enumerate(paths) if (data := recall(path))}

    def on_piece(place: int, data: bytes) -> None:
        kept[place] = data
        keep(paths[place], data)

    def missing() -> dict[int, Piece]:
        return {place: piece for place, piece in enumerate(pieces) if place not in kept}

    is_anything_new = len(kept) < len(pieces)
    shares = shared_out(missing(), max(1, pool().free_hands())) if is_anything_new else []
    if len(shares) > 1:
        own, *others = (Work(share, language=job.language) for share in shares)
        helpers = [threading.Thread(target=_help, args=(work, on_piece), daemon=True) for work in others]
        for helper in helpers:
            helper.start()
        yield from pool().run(own, on_piece)
        for helper in helpers:
            helper.join()
    pdf = yield from pool().run(Work(missing(), dict(kept), job, as_pictures, job.language), on_piece)
    if is_anything_new:
        trim(folder)
    return pdf


def _help(work: Work, on_piece: OnPiece) -> None:
    with contextlib.suppress(Unavailable):  # what it leaves is tried again, and reported, with the job itself
        _finished(pool().run(work, on_piece))


def _finished(steps: Generator[Progress, None, bytes]) -> bytes:
    while True:
        try:
            next(steps)
        except StopIteration as done:
            return bytes(done.value)


def printing(job: Job) -> Generator[Progress, None, bytes]:
    return _cached(f"{job_key(job)}.pdf", _from_pieces(job))


def is_cached(job: Job) -> bool:
    return bool((settings.PRINT_CACHE_DIR / f"{job_key(job)}.pdf").exists())


def pdf_of(job: Job) -> bytes:
    return _finished(printing(job))


def zip_of(job: Job) -> bytes:
    """The cards of a job from `plan_pictures`, each as a PNG."""
    return _finished(_cached(f"{job_key(job)}.zip", _from_pieces(job, as_pictures=True)))


def page_count(pdf: bytes) -> int:
    with pikepdf.open(BytesIO(pdf)) as opened:
        return len(opened.pages)


def picture_of(pdf: bytes, page: int, width: int) -> bytes:
    key = hashlib.sha256(_renderer_version() + pdf).hexdigest()
    return _finished(_cached(f"{key}-{page}-{width}.png", pool().run(Snapshot(pdf, page, width))))
