"""Taking and restoring backups, and the one that an upgrade saves."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.helpers import command
from tests.hosting.released_homes import EXPECTED, RELEASE, contents, empty_database, unpacked


@pytest.fixture
def released_home(tmp_path):
    return unpacked(RELEASE, tmp_path / "home")


@pytest.fixture(scope="module")
def target():
    with empty_database() as settings:
        yield settings


@pytest.fixture(scope="module")
def restored(tmp_path_factory, target):
    """A home that was empty, with the released backup restored into it. Tests leave its `contents` as they are."""
    home = tmp_path_factory.mktemp("restored")
    assert command(home, "restore", RELEASE / "backup.zip", **target).returncode == 0
    return home


def rows(backup):
    with zipfile.ZipFile(backup) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)] for name in archive.namelist() if name.endswith("l")
        }


@pytest.mark.django_db
def test_a_backup_goes_into_either_database_and_back(tmp_path, target, restored, prepare_home):
    there, back = tmp_path / "there.zip", tmp_path / "back.zip"
    assert contents(restored, **target) == EXPECTED
    refused = command(restored, "restore", RELEASE / "backup.zip", **target)
    assert refused.returncode == 2 and "--overwrite" in refused.stderr
    command(restored, "backup", "-o", there, **target)
    command(prepare_home(tmp_path / "b"), "restore", there)
    command(tmp_path / "b", "backup", "-o", back)
    assert rows(there) == rows(back) and len(rows(back)["rosters.roster.jsonl"]) == len(EXPECTED["rosters"])
    (tmp_path / "new.csv").write_text("Name,Cost\nNewcomer,1")
    assert command(restored, "import_units", "ti3-new-units", tmp_path / "new.csv", **target).returncode == 0


def test_a_damaged_backup_changes_nothing(tmp_path, target, restored):
    with zipfile.ZipFile(RELEASE / "backup.zip") as whole, zipfile.ZipFile(tmp_path / "short.zip", "w") as short:
        for name in whole.namelist():
            short.writestr(name, b"" if name == "rosters.step.jsonl" else whole.read(name))
    (tmp_path / "cut.zip").write_bytes((RELEASE / "backup.zip").read_bytes()[:5000])
    for name in ("short.zip", "cut.zip"):
        done = command(restored, "restore", tmp_path / name, "--overwrite", **target)
        assert done.returncode == 2 and "No data was changed" in done.stderr
    assert contents(restored, **target) == EXPECTED


@pytest.mark.database_free
def test_an_upgrade_saves_a_backup_that_the_newer_release_restores(released_home):
    assert "before the upgrade" in command(released_home, "prepare").stderr
    (backup,) = (released_home / "backups").iterdir()
    assert command(released_home, "restore", backup, "--overwrite").returncode == 0
    assert contents(released_home) == EXPECTED


@pytest.mark.database_free
def test_a_backup_neither_waits_for_a_writer_nor_sees_its_half_done_work(released_home, tmp_path):
    with closing(sqlite3.connect(released_home / "armybuilder.sqlite3")) as writer:
        writer.execute("DELETE FROM rosters_step")
        assert command(released_home, "backup", "-o", tmp_path / "out.zip").returncode == 0
    assert "database itself" in command(released_home, "backup", "-o", released_home / "armybuilder.sqlite3").stderr
    assert rows(tmp_path / "out.zip")["rosters.step.jsonl"]
