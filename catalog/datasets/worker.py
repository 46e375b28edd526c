"""Surveys a source in a process of its own, which is this module run as a program.

Python's threads take turns, so parsing a whole game in the server would slow every player's tap.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from catalog.datasets.survey import Progress, Survey, surveying_path
from catalog.rules.errors import InputError

_NICENESS = 15
# The folder that holds the package, so that the user's own folder is never on the import path.
_PACKAGES = Path(__file__).resolve().parents[2]


def surveying_apart(path: Path, name: str) -> Iterator[Progress | Survey]:
    command, pipe = (sys.executable, "-m", __name__), subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=_PACKAGES) as process:
        assert process.stdin and process.stdout
        try:
            with process.stdin:
                pickle.dump((path.resolve(), name), process.stdin)
            while isinstance(answer := pickle.load(process.stdout), Progress):
                yield answer
        except (EOFError, BrokenPipeError, pickle.UnpicklingError) as error:
            raise InputError("Reading these files stopped short, perhaps for lack of memory. See the log.") from error
        finally:
            process.kill()
    if not isinstance(answer, Survey):
        raise InputError(*answer)
    yield answer


def _answer_parent() -> None:
    def send(answer: object) -> None:
        pickle.dump(answer, sys.stdout.buffer)
        sys.stdout.buffer.flush()

    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    try:
        for answer in surveying_path(*pickle.load(sys.stdin.buffer)):
            send(answer)
    except InputError as error:
        send(error.problems)


if __name__ == "__main__":
    _answer_parent()
