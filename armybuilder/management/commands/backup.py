from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import connection
from django.template.defaultfilters import pluralize

from armybuilder.hosting.backups import write_backup
from armybuilder.hosting.models import Job
from armybuilder.hosting.rotation import back_up_into
from armybuilder.management import base
from armybuilder.management.jobs import JobCommand
from catalog.rules.errors import InputError


class Command(JobCommand):
    job = Job.BACKUP
    help = "Save everything in the installation. It is safe while the site is in use."
    needs_ready_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        place = parser.add_mutually_exclusive_group(required=True)
        place.add_argument("-o", "--output", metavar="OUT")
        place.add_argument("--into", metavar="FOLDER", help="save it there, under a name with the date")
        parser.add_argument("--keep", type=int, metavar="N", help="with --into, delete all but this site's newest N")

    def run(self, **options: Any) -> None:
        if options["into"] is None:
            if options["keep"] is not None:
                raise InputError("The flag --keep goes with --into FOLDER, and not with -o.")
            self._report(options["output"], write_backup(base.output_path(options["output"])))
            return
        if not options["into"]:
            raise InputError("The flag --into needs a folder.")
        rotation = back_up_into(Path(options["into"]), options["keep"])
        self._report(str(rotation.saved), rotation.rows)
        for path in rotation.deleted:
            self.say(f"Deleted the older {path.name}.")

    def _report(self, name: str, rows: dict[str, int]) -> None:
        accounts, rosters = rows.get("accounts.user", 0), rows.get("rosters.roster", 0)
        held = f"{accounts} account{pluralize(accounts)} and {rosters} roster{pluralize(rosters)}"
        self.say(f"Saved {name}: {held}, from {connection.settings_dict['NAME']}.")
