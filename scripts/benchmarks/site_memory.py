"""The memory of a running site's processes, as Linux reports it."""

import os
import re
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from scripts.local_site import Site

_SAMPLE_SECONDS = 0.01


@dataclass
class Use:
    """In megabytes."""

    at_first: float
    at_most: float


def megabytes(process: int, field: str = "VmRSS") -> float:
    """`VmHWM` is the most that it has ever had."""
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(rf"{field}:\s*(\d+)", status)[0]) / 1024


def _processes_of(site: Site) -> dict[int, bytes]:
    """Each with its command line. The server leads a process group, which holds all that it starts."""
    assert site.process
    found = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(folder.name)) == site.process.pid:
                found[int(folder.name)] = (folder / "cmdline").read_bytes()
    return found


def _total(site: Site, at_first: Mapping[int, bytes]) -> float:
    total = 0.0
    for process, command in _processes_of(site).items():
        # For a moment a new process is its parent's twin, and reports the parent's memory.
        if process in at_first or command not in at_first.values():
            with suppress(OSError, IndexError):  # it has just ended
                total += megabytes(process)
    return total


@contextmanager
def watching(site: Site) -> Iterator[Use]:
    """All of the site's processes together. Their own peaks would not add up, since they come at different times."""
    processes, is_over = _processes_of(site), threading.Event()
    at_first = _total(site, processes)
    use = Use(at_first, at_first)

    def watch() -> None:
        while not is_over.wait(_SAMPLE_SECONDS):
            use.at_most = max(use.at_most, _total(site, processes))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield use
    finally:
        is_over.set()
        watcher.join()
