from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from catalog.content.fixture import read_fixture
from catalog.content.importer import import_content
from catalog.text import read_path


class Command(base.Command):
    help = "Add or replace a whole game from a fixture, and print what changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        file, dry_run = read_fixture(read_path(options["file"])), options["dry_run"]
        changes = import_content(file.content, file.pictures, note="Imported from a game file.", dry_run=dry_run)
        self.report_changes(changes, dry_run=dry_run)
