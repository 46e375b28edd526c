from argparse import ArgumentParser
from typing import Any

from django.db import connection

from armybuilder.hosting.backups import write_backup
from armybuilder.management import base


class Command(base.Command):
    help = "Save everything in the installation. It is safe while the site is in use."
    needs_ready_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("-o", "--output", required=True, metavar="OUT")

    def run(self, **options: Any) -> None:
        rows = write_backup(base.output_path(options["output"]))
        held = f"{rows.get('accounts.user', 0)} accounts and {rows.get('rosters.roster', 0)} rosters"
        self.say(f"Saved {options['output']}: {held}, from {connection.settings_dict['NAME']}.")
