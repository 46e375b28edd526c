from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from armybuilder.management import base
from catalog.content.fixture import MAX_GAME_FILE_BYTES, read_fixture
from catalog.content.importer import import_content


class Command(base.Command):
    help = "Add or replace a whole game from a fixture, and print what changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        with Path(options["file"]).open("rb") as source:
            file, dry_run = read_fixture(source.read(MAX_GAME_FILE_BYTES + 1)), options["dry_run"]
        note = "Imported from a game file."
        changes = import_content(file.content, file.pictures, note=note, dry_run=dry_run, is_draft=file.is_draft)
        self.report_changes(changes, dry_run=dry_run)
