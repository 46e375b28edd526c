from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from catalog.presentations.names import passed_over, unfitting
from catalog.presentations.operations import game_for, layers_of, plan_replacing
from catalog.presentations.reading import read_presentation


class Command(base.Command):
    help = "Replace the editors' changes to a community game's presentation, and print what changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a presentation, or - for standard input")
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        file = read_presentation(base.bytes_at(options["file"]))
        plan = plan_replacing(game_for(file), file.presentation)
        for field, name in unfitting(file.presentation, layers_of(plan.game).names):
            self.say(passed_over(field, name))
        if not options["dry_run"]:
            plan.apply()
        self.report_changes(plan.changes, dry_run=options["dry_run"])
