from argparse import ArgumentParser
from typing import Any

from armybuilder.exchange.exports import FORMATS
from armybuilder.management import base

_ENDINGS = {"text": "txt", "json": "json", "markdown": "md"}


class Command(base.Command):
    help = "Write a list to standard output in another format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--to", required=True, choices=_ENDINGS)

    def run(self, **options: Any) -> None:
        write, _ = FORMATS[_ENDINGS[options["to"]]]
        army = base.list_at(options["file"])
        for remark in army.remarks:
            self.say(remark)
        self.stdout.write(write(army))
