from argparse import ArgumentParser
from typing import Any

from armybuilder.files import write_whole
from armybuilder.management import base
from catalog.presentations.operations import exported


class Command(base.Command):
    help = "Write a community game's presentation: the bundled one, with its editors' changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.yaml")

    def run(self, **options: Any) -> None:
        out, game = base.output_path(options["output"]), base.any_game(options["game"])
        write_whole(out, exported(game).encode())
