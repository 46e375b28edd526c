from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from armybuilder.management import base
from armybuilder.rosters.pruning import prune


class Command(base.Command):
    help = "Delete abandoned guest rosters, long-deleted rosters and old revisions and files that nothing uses."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        for what, count in prune(dry_run=options["dry_run"]).items():
            self.stdout.write(f"{'Would delete' if options['dry_run'] else 'Deleted'} {count} {what}.")
        if not options["dry_run"]:
            call_command("clearsessions")
