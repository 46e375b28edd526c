from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from catalog.content.planning import with_tables
from catalog.spreadsheets.merge import import_units
from catalog.text import read_path


class Command(base.Command):
    help = "Update a game from a spreadsheet, and print what changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        game, dry_run = with_tables(base.any_game(options["game"])), options["dry_run"]
        self.report_changes(
            import_units(game, read_path(options["file"]), remark=self.say, dry_run=dry_run), dry_run=dry_run
        )
