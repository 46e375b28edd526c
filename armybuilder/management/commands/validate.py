import sys
from argparse import ArgumentParser
from typing import Any

from armybuilder.exchange.json_list import full_report
from armybuilder.management import base


class Command(base.Command):
    help = "Check a list. Exits with 1 if it is illegal."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a list or roster file, or - for standard input")
        parser.add_argument("--json", action="store_true")
        base.add_reading_flags(parser)
        base.add_language_flag(parser)

    def run(self, **options: Any) -> None:
        army = self.read_as_flagged(base.bytes_at(options["file"]), options)
        force = army.force
        if options["json"]:
            self.write_json(full_report(force, army.remarks, army.choices))
        else:
            self.stdout.write(f"{force.title}: {force.size}. {force.verdict}.")
            for finding in force.findings:
                self.stdout.write(f"- {finding.message} [{finding.code}]")
        if force.legal is False:
            sys.exit(1)
