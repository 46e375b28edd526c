from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext

from armybuilder.files import write_whole
from armybuilder.management import base
from catalog.content.importer import export_game, is_unreleased
from catalog.content.tables import read_content


class Command(base.Command):
    help = "Write a whole game as a fixture."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.yaml")
        parser.add_argument("--held", action="store_true", help="include the edits that are held back from players")

    def run(self, **options: Any) -> None:
        out, game = base.output_path(options["output"]), base.any_game(options["game"])
        write_whole(out, export_game(game, with_held_edits=options["held"]).encode())
        if not (game.draft or options["held"]) and is_unreleased(game, read_content(game)):
            self.say(gettext("The file has the game as players have it. Add --held to include its held edits."))
