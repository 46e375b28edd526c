"""Files kept by name in a folder of bounded size. It is only a saving: a full disk must not fail a print."""

import contextlib
import os
import tempfile
from collections import Counter
from pathlib import Path

from django.conf import settings

_OVERRUN = 0.02  # of the limit, for each process
_kept_since_trimming = Counter[Path]()
_trimmed = set[Path]()


def recall(path: Path) -> bytes | None:
    try:
        os.utime(path)
        return path.read_bytes()
    except OSError:
        return None


def keep(path: Path, data: bytes) -> None:
    with contextlib.suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            file.write(data)
        Path(file.name).replace(path)
        _kept_since_trimming[path.parent] += len(data)


def trim(folder: Path) -> None:
    """Removes what was used longest ago. Another process may be doing the same.

    Listing thousands of files holds up taps, so after its first time a process waits until it has added enough.
    """
    if folder in _trimmed and _kept_since_trimming[folder] < settings.PRINT_CACHE_BYTES * _OVERRUN:
        return
    _trimmed.add(folder)
    _kept_since_trimming[folder] = 0
    with contextlib.suppress(OSError):
        files = [(entry.stat(), entry.path) for entry in os.scandir(folder) if entry.is_file()]
        size = 0
        for stat, path in sorted(files, key=lambda file: -file[0].st_mtime_ns):
            size += stat.st_size
            if size > settings.PRINT_CACHE_BYTES:
                Path(path).unlink(missing_ok=True)
