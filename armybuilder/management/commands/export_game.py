from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from catalog.content.importer import export_game


class Command(base.Command):
    help = "Write a whole game as a fixture."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game")
        parser.add_argument("-o", "--output", required=True, metavar="OUT.yaml")

    def run(self, **options: Any) -> None:
        base.output_path(options["output"]).write_bytes(export_game(base.any_game(options["game"])).encode())
