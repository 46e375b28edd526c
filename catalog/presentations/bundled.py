"""The presentations that ship with a release: a file for each game system, in `fixtures/presentations/`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from django.conf import settings

from catalog.presentations.reading import presentation_in_text
from catalog.rules.errors import InputError
from catalog.rules.presentation import NOTHING_SAID, Presentation


def bundled_folder() -> Path:
    return Path(settings.FIXTURE_DIRS[0]) / "presentations"


def bundled_for(system_id: str) -> Presentation:
    return _read_all(bundled_folder()).get(system_id, NOTHING_SAID)


@cache
def _read_all(folder: Path) -> Mapping[str, Presentation]:
    found = {}
    for path in sorted(folder.glob("*.yaml")):
        try:
            # Guessing an encoding would load 25 MB of tables into every process that shows a community game.
            file = presentation_in_text(path.read_text(encoding="utf-8"))
        except InputError as error:
            raise InputError(*(f"{path}: {problem}" for problem in error.problems)) from error
        found[file.system] = file.presentation
    return found
