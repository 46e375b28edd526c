from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management.base import CommandError

from armybuilder.hosting.home import ensure_ready
from catalog.rules.errors import InputError


class Command(createsuperuser.Command):
    """Django's own, on a database that has been prepared."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> Any:
        try:
            ensure_ready(self.stderr.write)
        except InputError as error:
            raise CommandError(error, returncode=2) from error
        return super().handle(*args, **options)
