"""A presentation comes back from a backup, in a home that has to guess again."""

import json

import pytest

from tests.community.loading import zipped
from tests.community.small_game import FILES
from tests.helpers import command, listing
from tests.presentations.presenting import file_of


@pytest.mark.database_free
@pytest.mark.django_db
def test_a_restored_game_counts_as_its_editors_said(tmp_path, prepare_home):
    (tmp_path / "game.zip").write_bytes(zipped(FILES))
    (tmp_path / "shown.yaml").write_bytes(file_of("entries: {Warden Sergeant: crew}"))
    (tmp_path / "list.txt").write_text(listing("lantern-war", "Faction: Wardens", "Warden Squad"))
    first, second = prepare_home(tmp_path / "a"), prepare_home(tmp_path / "b")
    for home, *arguments in [
        (first, "import_catalogues", tmp_path / "game.zip"),
        (first, "import_presentation", tmp_path / "shown.yaml"),
        (first, "backup", "-o", tmp_path / "all.zip"),
        (second, "restore", tmp_path / "all.zip"),
    ]:
        done = command(home, *arguments)
        assert done.returncode == 0, done.stderr
    (squad,) = json.loads(command(second, "validate", tmp_path / "list.txt", "--json").stdout)["units"]
    assert (squad["models"], squad["wounds"]) == (4, 4)
