from argparse import ArgumentParser
from typing import Any

from django.core.management import call_command

from armybuilder.campaigns.pruning import deserted
from armybuilder.club.models import Invitation
from armybuilder.events.pruning import long_over
from armybuilder.hosting.models import Job
from armybuilder.management.jobs import JobCommand
from armybuilder.rosters.pruning import delete_in_batches, prune
from armybuilder.workshop.pruning import prune_workshop
from catalog.models import GameLoad


class Command(JobCommand):
    job = Job.PRUNE
    help = (
        "Delete abandoned guest rosters, long-deleted rosters, old events, and revisions and files that nothing uses."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--dry-run", action="store_true")

    def run(self, **options: Any) -> None:
        dry_run = options["dry_run"]
        over = long_over()
        # One at a time, since each may have hundreds of entries.
        counts = {"events that are long over": delete_in_batches(over, batch=1, dry_run=dry_run)}
        counts |= prune(dry_run=dry_run, leaving=[over])
        counts["deserted campaigns"] = delete_in_batches(deserted(), batch=1, dry_run=dry_run)
        counts |= prune_workshop(dry_run=dry_run)
        counts["expired invitations"] = delete_in_batches(Invitation.objects.expired(), dry_run=dry_run)
        for what, count in counts.items():
            self.stdout.write(f"{'Would delete' if dry_run else 'Deleted'} {count} {what}.")
        if not dry_run:
            call_command("clearsessions")
            GameLoad.objects.old().delete()
