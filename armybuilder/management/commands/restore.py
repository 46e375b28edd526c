from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from armybuilder.hosting.backups import restore_backup
from armybuilder.management import base


class Command(base.Command):
    help = "Bring back everything from a backup, into SQLite or PostgreSQL."
    needs_ready_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", "--force", action="store_true", help="replace the data that is here")

    def run(self, **options: Any) -> None:
        restore_backup(Path(options["file"]), overwrite=options["overwrite"])
        self.say(f"Restored {options['file']}.")
