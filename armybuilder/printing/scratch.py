"""A print worker's own folder, under the home. WeasyPrint keeps its fonts there, and reads them as it draws."""

import contextlib
import secrets
import shutil
from pathlib import Path

from django.conf import settings
from filelock import BaseFileLock, FileLock


class Scratch:
    """A folder is locked for as long as it is in use, so one that is not was left by a server that was killed."""

    def __init__(self) -> None:
        self.folder: Path = settings.HOME / "print-workers" / secrets.token_hex(8)
        self.fault = ""
        self._lock = _lock_of(self.folder)
        self._files: set[Path] = set()
        try:
            self.folder.parent.mkdir(exist_ok=True)
            _remove_abandoned(self.folder.parent)
            self._lock.acquire()
            self.folder.mkdir()
        except OSError as error:
            self.fault = str(error.strerror)

    def note_files(self) -> None:
        with contextlib.suppress(OSError):
            self._files.update(self.folder.rglob("*"))

    def is_whole(self) -> bool:
        """Without one of its fonts a worker draws blobs, and says nothing."""
        return all(path.exists() for path in (self.folder, *self._files))

    def remove(self) -> None:
        _remove(self.folder, self._lock)


def _lock_of(folder: Path) -> BaseFileLock:
    return FileLock(folder.with_suffix(".lock"), timeout=0, thread_local=False)


def _remove(folder: Path, lock: BaseFileLock) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    lock.release()
    with contextlib.suppress(OSError):
        Path(lock.lock_file).unlink()


def _remove_abandoned(parent: Path) -> None:
    for folder in filter(Path.is_dir, parent.iterdir()):
        with contextlib.suppress(TimeoutError):
            lock = _lock_of(folder)
            lock.acquire()
            _remove(folder, lock)
