from argparse import ArgumentParser
from typing import Any

from armybuilder.files import write_whole
from armybuilder.management import base
from catalog.content.importer import is_unreleased
from catalog.content.planning import with_tables
from catalog.content.tables import read_content
from catalog.spreadsheets.export import export_units


class Command(base.Command):
    help = "Write a game as a workbook, or its units as CSV."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.csv|OUT.xlsx")

    def run(self, **options: Any) -> None:
        out = base.output_path(options["output"])
        game = with_tables(base.any_game(options["game"]))
        content = read_content(game)
        write_whole(out, export_units(content, out.suffix[1:].lower(), is_draft=is_unreleased(game, content)))
