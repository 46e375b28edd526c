"""Whether an edit would be saved just now, found by saving one small row."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connection, transaction
from django.utils import timezone

from armybuilder.hosting.database_faults import DAMAGED, DISK_FAILING, FULL, DatabaseFault
from armybuilder.hosting.models import RateCount
from catalog.models import Game

_LOCK_WAIT_MS = 4000
_LEAST_FREE_BYTES = 2**20
_REMEMBERED_SECONDS = 30
_last_met: dict[DatabaseFault, float] = {}


def remember(fault: DatabaseFault) -> None:
    """One small row may still fit, or miss the damage, so for these faults a request's failure counts too."""
    if fault in (FULL, DAMAGED, DISK_FAILING):
        _last_met[fault] = time.monotonic()


def present_fault() -> DatabaseFault | None:
    """Raises the database's own error where the row cannot be saved."""
    Game.objects.exists()
    with impatient_transaction():
        row = RateCount("health", 0, timezone.now())
        RateCount.objects.bulk_create([row], update_conflicts=True, unique_fields=["key"], update_fields=["expires_at"])
    if connection.vendor == "sqlite":
        folder = Path(connection.settings_dict["NAME"]).parent
        if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
            return FULL
    recently = time.monotonic() - _REMEMBERED_SECONDS
    return next((fault for fault, when in list(_last_met.items()) if when > recently), None)


@contextmanager
def impatient_transaction() -> Iterator[None]:
    """For a poll or a note, which must not be held up for as long as an edit would wait."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute(f"SET LOCAL lock_timeout = {_LOCK_WAIT_MS}")
                yield
            return
        (usual,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute(f"PRAGMA busy_timeout = {_LOCK_WAIT_MS}")
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {usual}")
