"""What the commands that timers run share: each run is recorded, with why it failed."""

import signal
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from armybuilder.hosting.jobs import note_end, note_start
from armybuilder.hosting.models import Job
from armybuilder.management import base


class JobCommand(base.Command):
    job: Job
    failure = ""

    def is_recorded(self, options: dict[str, Any]) -> bool:
        return not options.get("dry_run")

    def run_from_argv(self, argv: list[str]) -> None:
        # systemd stops a job with SIGTERM. Taken as Ctrl+C, it leaves time to tidy up and say so.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        super().run_from_argv(argv)

    def handle(self, *args: Any, **options: Any) -> None:
        if not self.is_recorded(options):
            return super().handle(*args, **options)
        run = note_start(self.job)
        try:
            super().handle(*args, **options)
        except KeyboardInterrupt:
            # A signal can land as a transaction begins, and leave it open. The note needs a connection of its own.
            connections[DEFAULT_DB_ALIAS].close()
            del connections[DEFAULT_DB_ALIAS]
            note_end(run, "It was stopped before it finished.")
            raise
        except BaseException as error:
            note_end(run, self.failure or f"It met a fault in Army Builder, and the log has more: {error!r}")
            raise
        note_end(run)

    def fail(self, message: str) -> None:
        self.failure = message
        super().fail(message)
