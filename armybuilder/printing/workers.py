"""A pool of print worker processes. Each job has a time limit, and a worker that dies or overruns is replaced."""

import atexit
import contextlib
import logging
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from functools import cache
from typing import Any

from django.conf import settings
from django.utils.translation import gettext

from armybuilder.hosting.middleware import Unavailable
from armybuilder.paths import PACKAGE
from armybuilder.printing.paper.catalogues import present_catalogues
from armybuilder.printing.paper.job import Job, Progress, Snapshot
from armybuilder.printing.paper.pieces import Work
from armybuilder.printing.scratch import Scratch
from armybuilder.printing.system_libraries import install_advice

log = logging.getLogger(__name__)
_JOBS_PER_WORKER = 300
_LARGE_JOB = 120  # in pieces. The memory that one takes is never given back, so its worker is replaced
_WAITING_PER_WORKER = 5
_GRACE_SECONDS = 5
# Run from the folder that holds the package, so that the user's own folder is never on the import path.
_COMMAND = (sys.executable, "-m", "armybuilder.printing.paper.worker")

Request = Job | Work | Snapshot
OnPiece = Callable[[int, bytes], None] | None


class WorkerDied(Exception):
    pass


class Worker:
    def __init__(self) -> None:
        command = (*_COMMAND, str(settings.PRINT_NICENESS))
        self.scratch = Scratch()
        environment = {**os.environ, "TMPDIR": str(self.scratch.folder)}
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=PACKAGE.parent, env=environment
        )
        self.answers: queue.SimpleQueue[tuple[str, Any]] = queue.SimpleQueue()
        self.jobs = 0
        self.has_grown = False
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with self.process.stdout as answers, contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self.answers.put(pickle.load(answers))
        self.answers.put(("died", None))

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        self.scratch.remove()
        assert self.process.stdin
        with contextlib.suppress(OSError):
            self.process.stdin.close()

    def run(self, request: Request, seconds: float, on_piece: OnPiece = None) -> Generator[Progress, None, bytes]:
        assert self.process.stdin
        if self.scratch.fault:
            refusal = gettext("The printer cannot keep its files: %(cause)s. Tell the site's administrator.")
            raise Unavailable(refusal % {"cause": self.scratch.fault})
        self.jobs += 1
        if isinstance(request, Work) and request.job and len(request.missing) + len(request.kept) > _LARGE_JOB:
            self.has_grown = True
        with contextlib.suppress(OSError):  # a dead worker is reported below
            pickle.dump((present_catalogues(), request), self.process.stdin)
            self.process.stdin.flush()
        return (yield from self.answer(seconds, on_piece))

    def answer(self, seconds: float, on_piece: OnPiece) -> Generator[Progress, None, bytes]:
        deadline = time.monotonic() + seconds
        while True:
            try:
                kind, value = self.answers.get(timeout=max(0, deadline - time.monotonic()))
            except queue.Empty:
                refusal = gettext("Printing passed its time limit of %(seconds)s s. Print less at once.")
                raise Unavailable(refusal % {"seconds": seconds}) from None
            if kind in ("done", "piece", "failed"):
                self.scratch.note_files()
                if not self.scratch.is_whole():  # so what it drew must be neither sent nor kept
                    raise WorkerDied
            if kind == "done":
                log.debug("Rendered %s bytes in %.1f s", len(value), seconds - (deadline - time.monotonic()))
                return bytes(value)
            if kind == "progress":
                yield value
            elif kind == "piece":
                if on_piece:
                    on_piece(*value)
            elif kind == "warning":
                log.warning("Renderer: %s", value)
            elif kind == "no-libraries":
                raise Unavailable(install_advice())
            elif kind == "died":
                raise WorkerDied
            else:
                log.error("Printing failed:\n%s", value)
                raise Unavailable(gettext("Printing failed. The fault is ours, and it is in the log."))


class Pool:
    def __init__(self, size: int) -> None:
        self.idle: queue.LifoQueue[Worker | None] = queue.LifoQueue()
        for _ in range(size):
            self.idle.put(None)
        # Waiting prints each hold a web thread, and must leave some for the builder.
        self.places = threading.BoundedSemaphore(size * (1 + _WAITING_PER_WORKER))
        self.is_serving = False

    def warm(self) -> None:
        """Start a worker now, so that the first print does not wait for one."""
        self.idle.put(self.idle.get() or Worker())
        self.is_serving = True

    def free_hands(self) -> int:
        """How many workers could start at once. In a server, those not yet running are started for the next print."""
        taken: list[Worker | None] = []
        with contextlib.suppress(queue.Empty):
            while True:
                taken.append(self.idle.get_nowait())
        for worker in reversed(taken):
            self.idle.put(worker or (Worker() if self.is_serving else None))
        return sum(map(bool, taken))

    def close(self) -> None:
        for worker in list(self.idle.queue):
            if worker:
                worker.stop()

    def run(self, request: Request, on_piece: OnPiece = None) -> Generator[Progress, None, bytes]:
        busy = Unavailable(gettext("The printer is busy with other players' jobs. Try again in a moment."))
        if not self.places.acquire(blocking=False):
            raise busy
        try:
            for _ in range(2):
                with contextlib.suppress(WorkerDied):
                    return (yield from self._attempt(request, on_piece))
                log.warning("A print worker died, and is being replaced")
            raise Unavailable(gettext("The printer stopped twice on this job. Print less at once."))
        except queue.Empty:
            raise busy from None
        finally:
            self.places.release()

    def _attempt(self, request: Request, on_piece: OnPiece) -> Generator[Progress, None, bytes]:
        worker = self.idle.get(timeout=settings.PRINT_SECONDS)
        try:
            if worker and (worker.process.poll() is not None or not worker.scratch.is_whole()):
                worker.stop()
                worker = None
            worker = worker or Worker()
            result = yield from worker.run(request, settings.PRINT_SECONDS, on_piece)
        except GeneratorExit:
            threading.Thread(target=self._let_finish, args=(worker, on_piece), daemon=True).start()
            raise
        except BaseException:
            self._put_back(worker, is_sound=False)
            raise
        self._put_back(worker, is_sound=True)
        return result

    def _let_finish(self, worker: Worker, on_piece: OnPiece) -> None:
        """Nobody waits for this print now. A short one is finished, which keeps its pieces and the warm worker."""
        is_sound = False
        with contextlib.suppress(Unavailable, WorkerDied):
            list(worker.answer(_GRACE_SECONDS, on_piece))
            is_sound = True
        self._put_back(worker, is_sound=is_sound)

    def _put_back(self, worker: Worker | None, *, is_sound: bool) -> None:
        if worker and not (is_sound and worker.jobs < _JOBS_PER_WORKER and not worker.has_grown):
            worker.stop()
            worker = Worker() if is_sound and self.is_serving else None
        self.idle.put(worker)


_pool_lock = threading.Lock()


def pool() -> Pool:
    with _pool_lock:
        return _pool()


@cache
def _pool() -> Pool:
    made = Pool(settings.PRINT_WORKERS)
    atexit.register(made.close)
    return made
