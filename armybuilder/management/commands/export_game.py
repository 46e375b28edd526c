from argparse import ArgumentParser
from typing import Any

from armybuilder.files import write_whole
from armybuilder.management import base
from catalog.content.importer import export_game


class Command(base.Command):
    help = "Write a whole game as a fixture."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.yaml")

    def run(self, **options: Any) -> None:
        write_whole(base.output_path(options["output"]), export_game(base.any_game(options["game"])).encode())
