from argparse import ArgumentParser
from typing import Any

from armybuilder.exchange.exports import FORMATS, LAYOUTS, as_ros, in_layout, left_out_of_ros, warning_for
from armybuilder.management import base

_ENDINGS = {"text": "txt", "json": "json", "markdown": "md"}


class Command(base.Command):
    help = "Write a list to standard output in another format."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--to", required=True, choices=[*_ENDINGS, "ros", *LAYOUTS])
        base.add_reading_flags(parser)

    def run(self, **options: Any) -> None:
        data = base.bytes_at(options["file"])
        army = self.read_as_flagged(data, options)
        if options["to"] == "ros":
            self.stdout.write(as_ros(army, data))
            if warning := left_out_of_ros(army):
                self.say(warning)
        elif options["to"] in LAYOUTS:
            draft = in_layout(army, options["to"])
            self.stdout.write(draft.text)
            if warning := warning_for(army, options["to"], draft):
                self.say(warning)
        else:
            write, _ = FORMATS[_ENDINGS[options["to"]]]
            self.stdout.write(write(army))
