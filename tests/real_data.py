"""Players' real rosters and their games' data. They hold publishers' text, so they are kept outside the project."""

import json
import os
from pathlib import Path

import pytest

IS_PRESENT = "REAL_ROSTERS" in os.environ
FOLDER = Path(os.environ.get("REAL_ROSTERS", ""))
ABSENT = "No real roster is checked, since REAL_ROSTERS names no folder. See Testing in docs/changing.md."
needs_real_data = pytest.mark.skipif(not IS_PRESENT, reason=ABSENT)


def listed_in(name):
    return json.loads((FOLDER / name).read_text()) if IS_PRESENT else []
