from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command
from django.db import transaction

from armybuilder.events.pruning import prune_events
from armybuilder.management import base
from armybuilder.rosters.pruning import prune


class Command(base.Command):
    help = (
        "Delete abandoned guest rosters, long-deleted rosters, old events, and revisions and files that nothing uses."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        with transaction.atomic():
            counts = {"events that are long over": prune_events(), **prune()}
            transaction.set_rollback(options["dry_run"])
        for what, count in counts.items():
            self.stdout.write(f"{'Would delete' if options['dry_run'] else 'Deleted'} {count} {what}.")
        if not options["dry_run"]:
            call_command("clearsessions")
