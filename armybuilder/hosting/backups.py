"""Everything in an installation as one zip that either database can take back.

The zip holds `manifest.json` (format, the migrations applied, a count for each table) and a JSON Lines file a table.
"""

import datetime
import json
import os
import subprocess
import sys
import tempfile
import zipfile
import zlib
from base64 import b64encode
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import IntegrityError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from armybuilder.files import whole_file
from armybuilder.paths import PACKAGE
from catalog.content.snapshots import snapshot
from catalog.rules.errors import InputError

BACKUP_FORMAT = 1
# Sign-ins and rate counts are short-lived, and a backup should not hold a way in.
_NOT_KEPT = ("sessions.session", "axes.", "hosting.ratecount", "hosting.sentform", "catalog.gameload")
# The record of jobs is about this server's timers, so a backup does not carry it and a restore leaves it as it is.
_THE_SERVERS_OWN = "hosting.jobrun"
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, TypeError, ValueError, ValidationError, IntegrityError)
Migrations = list[tuple[str, str]]


def _applied(loader: MigrationLoader) -> Migrations:
    return sorted(key for key in loader.applied_migrations if key in loader.graph)


def _tables(loader: MigrationLoader, migrations: Migrations) -> dict[str, Any]:
    """The models as those migrations left them, so that an outdated database can be saved before its upgrade."""
    apps: Apps = loader.graph.make_state(nodes=migrations, at_end=True).apps
    tables = {model._meta.label_lower: model for model in apps.get_models(include_auto_created=True)}
    tables.pop(_THE_SERVERS_OWN, None)
    return tables


def _as_json(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return b64encode(value).decode()
    return value.isoformat() if isinstance(value, datetime.datetime) else str(value)


def write_backup(path: Path) -> dict[str, int]:
    """Returns the rows of each table. The file appears whole or not at all, and only its owner can read it."""
    with whole_file(path, is_private=True) as file, snapshot():
        loader = MigrationLoader(connection)
        if not (migrations := _applied(loader)):
            raise InputError("There is nothing to back up: this database is empty.")
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
            kept = {label: m for label, m in _tables(loader, migrations).items() if not label.startswith(_NOT_KEPT)}
            counts = {label: _write_table(archive, label, model) for label, model in kept.items()}
            manifest = {"format": BACKUP_FORMAT, "migrations": migrations, "rows": counts}
            archive.writestr("manifest.json", json.dumps(manifest, indent=1))
    return counts


def _write_table(archive: zipfile.ZipFile, label: str, model: Any) -> int:
    count = 0
    with archive.open(f"{label}.jsonl", "w", force_zip64=True) as out:
        for row in model._base_manager.order_by("pk").values().iterator(chunk_size=200):
            out.write(json.dumps(row, default=_as_json).encode() + b"\n")
            count += 1
    return count


def restore_backup(path: Path, *, overwrite: bool = False) -> None:
    try:
        with zipfile.ZipFile(path) as archive:
            _restore(archive, path, overwrite)
    except _DAMAGED as error:
        raise InputError(
            f"The file {path} is not a whole Army Builder backup ({error}). No data was changed."
        ) from error


def _restore(archive: zipfile.ZipFile, path: Path, overwrite: bool) -> None:
    manifest, loader = json.loads(archive.read("manifest.json")), MigrationLoader(connection)
    migrations: Migrations = sorted((app, name) for app, name in manifest["migrations"])
    if manifest["format"] != BACKUP_FORMAT or any(key not in loader.graph for key in migrations):
        raise InputError("This backup was made by a newer release of Army Builder. Install that release first.")
    applied = _applied(loader)
    if applied and not overwrite and _holds_data(_tables(loader, applied)):
        raise InputError("This installation already holds data. Add --overwrite to replace all of it with the backup.")
    if set(applied) - set(migrations):
        with tempfile.TemporaryDirectory() as folder:
            restore_backup(_upgraded(path, Path(folder)), overwrite=True)
        return
    steps = dict.fromkeys(step for key in migrations for step in loader.graph.forwards_plan(key) if step not in applied)
    MigrationExecutor(connection).migrate(migrations, plan=[(loader.graph.nodes[step], False) for step in steps])
    _replace_rows(archive, manifest["rows"], _tables(loader, migrations))
    call_command("migrate", verbosity=0, interactive=False)


def _holds_data(tables: dict[str, Any]) -> bool:
    """Anything that preparing an empty home would not bring back."""
    rows = {label: model._base_manager for label, model in tables.items()}
    bundled = list(rows["catalog.bundledgame"].values_list("slug", flat=True)) if "catalog.bundledgame" in rows else []
    return any(rows[label].exists() for label in ("accounts.user", "rosters.roster") if label in rows) or (
        "catalog.game" in rows
        and (
            rows["catalog.game"].exclude(slug__in=bundled).exists()
            or rows["catalog.revision"].filter(number__gt=1).exists()
        )
    )


def _upgraded(path: Path, folder: Path) -> Path:
    """An older backup for a newer database is migrated in a scratch home, so that a failure costs nothing here."""
    environment = {**os.environ, "ARMYBUILDER_HOME": str(folder), "DATABASE_URL": ""}
    environment["DJANGO_SETTINGS_MODULE"], upgraded = "armybuilder.settings", folder / "upgraded.zip"
    for arguments in (["restore", str(path.resolve())], ["backup", "-o", str(upgraded)]):
        command = [sys.executable, "-m", "armybuilder", *arguments]
        done = subprocess.run(command, env=environment, cwd=PACKAGE.parent, capture_output=True, text=True)
        if done.returncode:
            raise InputError(done.stderr.strip())
    return upgraded


@transaction.atomic
def _replace_rows(archive: zipfile.ZipFile, counts: dict[str, int], tables: dict[str, Any]) -> None:
    with connection.cursor() as cursor:
        for model in tables.values():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for label, count in counts.items():
            if _read_table(archive, label, tables[label]) != count:
                raise ValueError(f"rows are missing from {label}")
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            cursor.execute(statement)


def _read_table(archive: zipfile.ZipFile, label: str, model: Any) -> int:
    fields = {field.attname: field for field in model._meta.concrete_fields}
    count = 0
    with archive.open(f"{label}.jsonl") as lines:
        while batch := [json.loads(line) for line in islice(lines, 500)]:
            rows = [model(**{name: _value(fields[name], value) for name, value in row.items()}) for row in batch]
            count += len(model._base_manager.bulk_create(rows))
    return count


def _value(field: Any, value: Any) -> Any:
    return value if value is None or isinstance(field, models.JSONField) else field.to_python(value)
