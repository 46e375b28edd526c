"""What each release stored, which every later release must open whole."""

import pytest

from armybuilder.exchange.lists import read_list
from tests.helpers import command
from tests.hosting.released_homes import EXPECTED, RELEASE, SECOND, SECOND_EXPECTED, contents, empty_database, unpacked


@pytest.mark.database_free
def test_the_first_releases_home_opens_whole(tmp_path):
    home = unpacked(RELEASE, tmp_path / "home")
    assert command(home, "prepare").returncode == 0
    assert contents(home) == EXPECTED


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
def test_the_first_releases_list_files_open():
    forces = [read_list((RELEASE / name).read_bytes()).force for name in ("list.txt", "list.json", "force.json")]
    assert [(force.name, force.models) for force in forces] == [("Raiders", 4), ("Raiders", 4), ("Fen Patrol", 6)]


def test_the_first_releases_game_file_opens(run):
    assert run("import_game", RELEASE / "game.yaml").status == 0
