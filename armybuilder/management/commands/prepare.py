from typing import Any

from armybuilder.hosting.home import prepare
from armybuilder.management import base


class Command(base.Command):
    help = "Migrate the database, and load or update the bundled games."
    needs_ready_database = False

    def run(self, **options: Any) -> None:
        prepare(self.say)
