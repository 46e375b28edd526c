from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from armybuilder.management import base
from catalog.content.fixture import MAX_GAME_FILE_BYTES, read_fixture
from catalog.content.importer import apply_import
from catalog.content.planning import plan_import
from catalog.content.undoing import warn_of_undoing
from catalog.spreadsheets.merge import NOTE, GameWorkbook
from catalog.spreadsheets.reading import is_workbook


class Command(base.Command):
    help = "Add or update a whole game from a game file or a workbook, and print what changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        with Path(options["file"]).open("rb") as source:
            data, dry_run = source.read(MAX_GAME_FILE_BYTES + 1), options["dry_run"]
        if is_workbook(data):
            plan, note = GameWorkbook(data).plan(self.say), NOTE
        else:
            file = read_fixture(data)
            plan, note = plan_import(file.content, file.pictures, is_draft=file.is_draft), "Imported from a game file."
            warn_of_undoing(plan.before, plan.content, self.say)
        if not dry_run:
            apply_import(plan, note=note)
        self.report_changes(plan.changes, dry_run=dry_run)
