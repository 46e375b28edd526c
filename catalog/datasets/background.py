"""A repository or an upload goes in, and a GameLoad comes out at once. Threads then fetch, read and store the files.

No game changes by this: the load ends with findings, for somebody to agree to. One thread works, and another writes
its progress every second. That shows that the process lives, and finds out whether the load has been stopped.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any

from django import db
from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.utils import timezone
from filelock import FileLock, Timeout

from catalog.datasets.downloads import downloading
from catalog.datasets.findings import findings_of
from catalog.datasets.loading import plan_loading, plan_updating
from catalog.datasets.outlines import storable
from catalog.datasets.sources import refuse_large_zip
from catalog.datasets.survey import Progress, Survey
from catalog.datasets.worker import surveying_apart
from catalog.models import Game, GameLoad, LoadState
from catalog.models.game import GITHUB
from catalog.rules.errors import InputError

log = logging.getLogger(__name__)
MOST_AT_ONCE = 5
_REPORT_SECONDS = 1


def start_download(repository: str, *, game: Game | None, user: Any) -> GameLoad:
    load, is_new = _claim(repository.lower(), GITHUB + repository, game, user)
    if is_new:
        in_background(Job(load))
    return load


def start_upload(upload: UploadedFile, *, game: Game | None, user: Any) -> GameLoad:
    refuse_large_zip(upload.size or 0)
    digest = file_digest(upload.file, "sha256").hexdigest()  # type: ignore[call-overload]
    load, is_new = _claim(digest, storable(str(upload.name)).removeprefix(GITHUB), game, user)
    if is_new:
        job = Job(load)
        try:
            with job.path.open("wb") as file:
                file.writelines(upload.chunks())
        except OSError as error:
            job.finish(LoadState.FAILED, problems=[_not_kept(error)])
        else:
            in_background(job)
    return load


def _claim(files: str, source: str, game: Game | None, user: Any) -> tuple[GameLoad, bool]:
    """Whoever asks for what is under way, by a second tap or as a second person, gets that load."""
    GameLoad.objects.fail_the_silent()
    GameLoad.objects.old().delete()
    _clear_leftovers()
    key = sha256(f"{files} {game.pk if game else ''}".encode()).hexdigest()
    if GameLoad.objects.running().exclude(key=key).count() >= MOST_AT_ONCE:
        raise InputError(f"{MOST_AT_ONCE} games are being loaded already. Wait for one of them, or stop it.")
    defaults = {"source": source, "game": game, "started_by": user}
    return GameLoad.objects.get_or_create(key=key, state=LoadState.RUNNING, defaults=defaults)


def _folder() -> Path:
    folder: Path = settings.HOME / "loading"
    with suppress(OSError):  # writing the file will say what is wrong
        folder.mkdir(exist_ok=True)
    return folder


def _clear_leftovers() -> None:
    """Of a server that was stopped midway. Files are listed first, since a load's row is older than its file."""
    files = list(_folder().glob("*"))
    running = {str(pk) for pk in GameLoad.objects.running().values_list("pk", flat=True)}
    for file in files:
        if file.name not in running:
            file.unlink(missing_ok=True)


def _not_kept(error: Exception) -> str:
    return f"The server could not keep the files: {error}."


class _Stopped(Exception):
    pass


class Job:
    def __init__(self, load: GameLoad) -> None:
        self.load, self.path = load, _folder() / str(load.pk)
        self._row = GameLoad.objects.running().filter(pk=load.pk)
        self._progress, self._is_over = Progress(load.doing), threading.Event()

    def run(self) -> None:
        try:
            findings = self._findings()
        except _Stopped:
            self.finish(LoadState.STOPPED)
        except InputError as error:
            self.finish(LoadState.FAILED, problems=[storable(str(problem)) for problem in error.problems])
        except (db.DatabaseError, OSError) as error:
            self.finish(LoadState.FAILED, problems=[_not_kept(error)])
        except Exception:
            log.exception("Loading %s failed", self.load)
            self.finish(LoadState.FAILED, problems=["The fault is ours, and it is in the site’s log."])
        else:
            self.finish(LoadState.READY, findings=findings)

    def finish(self, state: LoadState, **outcome: Any) -> None:
        try:
            if not self._is_over.is_set():
                self._row.update(state=state, heard_at=timezone.now(), **outcome)
        finally:
            self._is_over.set()
            with suppress(OSError):
                self.path.unlink()

    def keep_reporting(self) -> None:
        while not self._is_over.wait(_REPORT_SECONDS):
            try:
                if not self._row.update(heard_at=timezone.now(), **asdict(self._progress)):
                    self._is_over.set()
            except db.Error:
                db.connection.close()  # the next report opens another

    def _note(self, progress: Progress) -> None:
        if self._is_over.is_set():
            raise _Stopped
        self._progress = progress

    def _findings(self) -> dict[str, Any]:
        load = self.load
        if load.repository:
            for progress in downloading(load.repository, self.path):
                self._note(progress)
        with self._turn_to_read():
            found = self._survey(f"{load.repository}.zip" if load.repository else load.source)
            self._note(Progress("Saving the files"))
            plan = plan_updating(found, load.source, load.game) if load.game else plan_loading(found, load.source)
            plan.store()
            return findings_of(plan)

    def _survey(self, name: str) -> Survey:
        for each in surveying_apart(self.path, name):
            if isinstance(each, Survey):
                return each
            self._note(each)
        raise AssertionError("a survey ends with its result, or raises")

    @contextmanager
    def _turn_to_read(self) -> Iterator[None]:
        """A host reads one game at a time, since a large one takes hundreds of megabytes."""
        lock = FileLock(settings.HOME / "loading.lock")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=_REPORT_SECONDS)
            except Timeout:
                self._note(Progress("Waiting for another game to be read"))
        try:
            self._note(Progress("Opening the files"))
            yield
        finally:
            lock.release()


def in_background(job: Job) -> None:
    """A server that is told to stop does not wait for these."""
    for work in (job.run, job.keep_reporting):
        threading.Thread(target=_with_own_connection, args=[work], daemon=True).start()


def _with_own_connection(work: Callable[[], None]) -> None:
    try:
        work()
    finally:
        db.connection.close()
