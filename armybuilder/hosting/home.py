"""Getting the database ready for this release: migrations, then the bundled games."""

from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from filelock import FileLock

from armybuilder.hosting.backups import write_backup
from catalog.bundled import sync_bundled_games
from catalog.datasets.kept_studies import study_anew
from catalog.rules.errors import InputError


def migration_state() -> tuple[bool, bool]:
    """Whether the database has been migrated before, and whether it needs to be now."""
    executor = MigrationExecutor(connection)
    loader = executor.loader
    if any(app in loader.migrated_apps and (app, name) not in loader.graph for app, name in loader.applied_migrations):
        raise InputError("This database was made by a newer release of Army Builder. Install that release to use it.")
    return bool(loader.applied_migrations), bool(executor.migration_plan(loader.graph.leaf_nodes()))


def prepare(say: Callable[[str], None]) -> None:
    with FileLock(settings.HOME / "prepare.lock"):
        has_data, is_outdated = migration_state()
        if is_outdated:
            if has_data and connection.vendor == "sqlite":
                say(f"Saved a backup from before the upgrade as {_backup_before_upgrade()}.")
            say(f"Preparing the database{f' in {settings.HOME}' if settings.PREPARES_ITSELF else ''}.")
            call_command("migrate", verbosity=0, interactive=False)
            study_anew(say)
        for line in sync_bundled_games():
            say(line)


def _backup_before_upgrade() -> Path:
    path: Path = settings.HOME / "backups" / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.zip"
    path.parent.mkdir(exist_ok=True)
    write_backup(path)
    return path


def ensure_ready(say: Callable[[str], None]) -> None:
    """A database that several hosts share is prepared once a release by its host, never by a passing command."""
    if settings.PREPARES_ITSELF:
        prepare(say)
    elif migration_state()[1]:
        raise InputError("The database at DATABASE_URL is not ready for this release. Run `armybuilder prepare` first.")
