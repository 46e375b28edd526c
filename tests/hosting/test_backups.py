"""Backups, upgrades, and the stored data of each release, which every later release must open whole."""

import gzip
import json
import os
import secrets
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing, contextmanager

import psycopg
import pytest

from armybuilder.exchange.lists import read_list
from tests.helpers import ROOT, command, environment

RELEASE = ROOT / "tests" / "data" / "release-1"
EXPECTED = json.loads((RELEASE / "expected.json").read_text())
SECOND = RELEASE.with_name("release-2")
SECOND_EXPECTED = json.loads((SECOND / "expected.json").read_text())
POSTGRES = os.environ.get("DATABASE_URL", "")


def contents(home, **settings):
    """What a player and an author would find in a home."""
    line = [sys.executable, "-m", "tests.hosting.describe_home"]
    return json.loads(subprocess.check_output(line, env=environment(home, **settings), cwd=ROOT))


def unpacked(release, folder):
    folder.mkdir()
    (folder / "armybuilder.sqlite3").write_bytes(gzip.decompress((release / "home.sqlite3.gz").read_bytes()))
    return folder


@pytest.fixture
def released_home(tmp_path):
    return unpacked(RELEASE, tmp_path / "home")


@contextmanager
def empty_database():
    """Settings for one of the kind under test."""
    if not POSTGRES:
        yield {}
        return
    name = f"restored_{secrets.token_hex(4)}"
    with psycopg.connect(POSTGRES, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
        yield {"DATABASE_URL": f"{POSTGRES.rpartition('/')[0]}/{name}"}
        server.execute(f"DROP DATABASE {name} WITH (FORCE)")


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


@pytest.mark.database_free
def test_the_released_home_opens_whole(released_home):
    assert command(released_home, "prepare").returncode == 0
    assert contents(released_home) == EXPECTED


@pytest.mark.database_free
def test_the_second_releases_home_opens_whole(tmp_path):
    home = unpacked(SECOND, tmp_path / "home")
    assert command(home, "prepare").returncode == 0
    assert contents(home) == SECOND_EXPECTED


def test_the_second_releases_backup_restores_whole(tmp_path):
    with empty_database() as settings:
        assert command(tmp_path, "restore", SECOND / "backup.zip", **settings).returncode == 0
        assert contents(tmp_path, **settings) == SECOND_EXPECTED


def test_the_second_releases_game_file_opens(run):
    assert run("import_game", SECOND / "game.yaml").status == 0


@pytest.mark.django_db
def test_the_released_list_files_open():
    forces = [read_list((RELEASE / name).read_bytes()).force for name in ("list.txt", "list.json", "force.json")]
    assert [(force.name, force.models) for force in forces] == [("Raiders", 4), ("Raiders", 4), ("Fen Patrol", 6)]


def test_the_released_game_file_opens(run):
    assert run("import_game", RELEASE / "game.yaml").status == 0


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
