"""A folder of dated backups: a new one goes in, and only then do this site's oldest go."""

import re
import shutil
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone
from filelock import FileLock

from armybuilder.hosting.backups import write_backup
from catalog.rules.errors import InputError


@dataclass(frozen=True)
class Rotation:
    saved: Path
    rows: dict[str, int]
    deleted: list[Path]


def back_up_into(folder: Path, keep: int | None = None) -> Rotation:
    """`keep` counts the new backup too. With none, nothing is deleted."""
    if keep is not None and keep < 1:
        raise InputError(f"The number of backups to keep must be 1 or more, not {keep}.")
    # A missing folder is not made, since it may be a disk that is not mounted.
    if not folder.is_dir():
        raise InputError(f"Cannot write into {folder}: {'it is a file' if folder.exists() else 'it does not exist'}.")
    with FileLock(settings.HOME / "backup.lock"):
        mark = _site_mark()
        saved = folder / f"armybuilder-{timezone.now():%Y%m%d-%H%M%S}-{mark}.zip"
        rows = _write(saved, drafts=folder / f".unfinished-{mark}")
        # The new one is set apart, so that it stays even if the clock was put back.
        earlier = [path for path in _newest_first(folder, mark) if path != saved]
        deleted = earlier[keep - 1 :] if keep else []
        for path in deleted:
            path.unlink()
    return Rotation(saved, rows, deleted)


def _site_mark() -> str:
    """Two sites may share a folder, and neither may delete the other's backups."""
    database = connection.settings_dict
    return sha256(repr((settings.SITE_URL, database["HOST"], database["NAME"])).encode()).hexdigest()[:6]


def _write(path: Path, drafts: Path) -> dict[str, int]:
    """By way of a folder with a known name, so that what a killed run left there goes with the next."""
    shutil.rmtree(drafts, ignore_errors=True)
    try:
        drafts.mkdir(mode=0o700)
        rows = write_backup(drafts / path.name)
        (drafts / path.name).replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path.parent)) from error
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
    return rows


def _newest_first(folder: Path, mark: str) -> list[Path]:
    own_name = re.compile(rf"armybuilder-[0-9]{{8}}-[0-9]{{6}}-{mark}\.zip")
    named = (path for path in folder.iterdir() if own_name.fullmatch(path.name))
    return sorted((path for path in named if path.is_file() and not path.is_symlink()), reverse=True)
