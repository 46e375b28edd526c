"""What each release stored, which every later release must open whole."""

import json

import pytest

from armybuilder.exchange.lists import read_list
from tests.helpers import command
from tests.hosting.released_homes import RELEASE, SECOND, THIRD, contents, empty_database, unpacked


def expected(release):
    return json.loads((release / "expected.json").read_text())


@pytest.mark.database_free
@pytest.mark.parametrize("release", [RELEASE, SECOND, THIRD], ids=lambda path: path.name)
def test_a_releases_home_opens_whole(tmp_path, release):
    home = unpacked(release, tmp_path / "home")
    assert command(home, "prepare").returncode == 0
    assert contents(home) == expected(release)


@pytest.mark.parametrize("release", [SECOND, THIRD], ids=lambda path: path.name)
def test_a_releases_backup_restores_whole(tmp_path, release):
    with empty_database() as settings:
        assert command(tmp_path, "restore", release / "backup.zip", **settings).returncode == 0
        assert contents(tmp_path, **settings) == expected(release)


def test_the_third_releases_pack_file_opens(run):
    assert run("import_game", THIRD / "pack.yaml").status == 0


def test_the_second_releases_game_file_opens(run):
    assert run("import_game", SECOND / "game.yaml").status == 0


@pytest.mark.django_db
def test_the_first_releases_list_files_open():
    forces = [read_list((RELEASE / name).read_bytes()).force for name in ("list.txt", "list.json", "force.json")]
    assert [(force.name, force.models) for force in forces] == [("Raiders", 4), ("Raiders", 4), ("Fen Patrol", 6)]


def test_the_first_releases_game_file_opens(run):
    assert run("import_game", RELEASE / "game.yaml").status == 0
