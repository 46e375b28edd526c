from argparse import ArgumentParser
from typing import Any

from armybuilder.management import base
from catalog.datasets.loading import plan_loading, survey_source
from catalog.datasets.report import report


class Command(base.Command):
    help = "Load or update community games from BattleScribe or New Recruit data, and print what was found."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", help="a folder, a zip, a .bsr, or github:OWNER/REPO[@TAG]")
        parser.add_argument("--system", default="", metavar="NAME", help="load only this game system")
        parser.add_argument("--slug", default="", help="the new game's short name")
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        found, source = survey_source(options["source"])
        plan = plan_loading(found, source, system=options["system"], slug=options["slug"])
        if not options["dry_run"]:
            plan.apply()
        for line in report(plan, dry_run=options["dry_run"]):
            self.stdout.write(line)
