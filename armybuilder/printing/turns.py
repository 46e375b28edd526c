"""Planning a print shares its process with taps. So prints take turns at it, with pauses while that process is busy."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_LONGEST_WAIT_SECONDS = 3  # so that one vast print holds up no other
_PAUSE_PER_SECOND_SHARED = 50
_LONGEST_PAUSE_SECONDS = 0.5


def _work_of_other_threads() -> float:
    return time.process_time() - time.thread_time()


class Turns:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.paused_until = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """The more that other threads worked during it, the longer the next one waits."""
        is_held = self._lock.acquire(timeout=_LONGEST_WAIT_SECONDS)
        try:
            time.sleep(max(0, self.paused_until - time.monotonic()))
            before = _work_of_other_threads()
            yield
            pause = (_work_of_other_threads() - before) * _PAUSE_PER_SECOND_SHARED
            self.paused_until = time.monotonic() + min(pause, _LONGEST_PAUSE_SECONDS)
        finally:
            if is_held:
                self._lock.release()


planning = Turns()
