"""Files that appear whole or not at all, so that a full disk never costs the one that was there."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def whole_file(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    try:
        if path.exists() and not path.is_file():
            with path.open("wb") as stream:  # a pipe or a device cannot be replaced
                yield stream
            return
        target = path.resolve()
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder) / target.name
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if is_private:
                draft.chmod(0o600)
            elif target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error


def write_whole(path: Path, data: bytes) -> None:
    with whole_file(path) as file:
        file.write(data)
