"""Helps to write a bundled presentation: `python -m scripts.presentation GAME.zip [--guess] [--names FIELD]`.

For each game system in the files, it lists the names in its bundled presentation that fit nothing, and then exits 1.
"""

import argparse
import os
import sys
from pathlib import Path

import django


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="a folder or zip of game files")
    parser.add_argument("--guess", action="store_true", help="also print what is guessed, as a presentation")
    parser.add_argument("--names", choices=("profiles", "categories", "entries", "badges"), help="also list these")
    asked = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    django.setup()
    from catalog.datasets.loading import survey_source
    from catalog.presentations.bundled import bundled_for
    from catalog.presentations.form import PresentationFile
    from catalog.presentations.layers import merged
    from catalog.presentations.names import unfitting
    from catalog.presentations.writing import write_presentation
    from catalog.rules.presentation import NOTHING_SAID

    misses = 0
    for system in survey_source(str(asked.source))[0].systems:
        assert system.study
        bundled, names = bundled_for(system.id), system.study.names
        print(f"# {system.name} ({system.id}): {'none bundled' if bundled == NOTHING_SAID else 'bundled'}")
        if asked.guess:
            guess = merged(system.study.guess, NOTHING_SAID)
            print(write_presentation(PresentationFile(system.id, guess, system.name)))
        for name in names.of(asked.names) if asked.names else ():
            print(f"{name}: {', '.join(names.types[name])}" if asked.names == "profiles" else name)
        for field, name in unfitting(bundled, names):
            misses += 1
            print(f"# Fits nothing, in {field}: {name}")
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
