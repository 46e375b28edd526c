"""Repositories as volunteers really keep them, and updates that give only part of one."""

import pytest

from catalog.engines.community.documents import read_document
from catalog.models import Game
from catalog.rules.errors import InputError
from tests.community.loading import catalogue, load_game, moss_wars, system, units, zipped

pytestmark = pytest.mark.database_free


@pytest.fixture
def load(run, tmp_path):
    def load(files, *flags):
        (tmp_path / "moss.zip").write_bytes(zipped(files))
        return run("import_catalogues", "moss.zip", *flags)

    return load


def test_control_characters_from_a_pdf_cost_no_faction(load):
    result = load(moss_wars() | {"Snails.cat": catalogue("Snails", "<comment>in\x1aicted\x1b</comment>" + units(A=1))})
    assert "2 factions" in result.out and "Passed over" not in result.out


def test_a_json_file_loses_its_control_characters_too():
    data = rb'{"catalogue": {"id": "snails", "name": "Sna\u001bils\u0000", "battleScribeVersion": "2.03"}}'
    assert read_document(data).name == "Snails"


def test_utf_16_keeps_the_bytes_that_look_like_control_characters():
    assert read_document(catalogue("Snails", more='authorName="T’om"').encode("utf-16")).author == "T’om"


def test_a_copy_in_a_folder_loses_to_the_file_above_it(load):
    result = load(moss_wars() | {"Archive/Snails.cat": catalogue("Snails", units(Fossil=1), more='revision="99"')})
    assert "Snails: 2 units" in result.out
    assert "Passed over Archive/Snails.cat: It has the same id as Snails.cat" in result.out


def test_a_git_lfs_pointer_is_called_what_it_is(load):
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n"
    assert "Snails.cat: This is a Git LFS pointer" in load(moss_wars() | {"Snails.cat": pointer}).out


def test_a_lone_game_system_does_not_replace_a_whole_game(load):
    load_game(moss_wars())
    result = load({"Moss Wars.gst": system(units(Mercenary=5))})
    assert (result.status, "would take every faction from Moss Wars" in result.err) == (2, True)
    assert Game.objects.get(slug="moss-wars").current.number == 1


@pytest.mark.parametrize(("kept", "is_cautioned"), [(1, True), (6, False)])
def test_an_update_that_removes_most_units_brings_a_caution(load, kept, is_cautioned):
    load_game(moss_wars(**{f"Snail{n}": 1 for n in range(8)}))
    result = load(moss_wars(**{f"Snail{n}": 1 for n in range(kept)}), "--dry-run")
    assert ("removes 7 of the game's 10 units" in result.out) is is_cautioned
    assert ("Warning" in result.out) is is_cautioned


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"\x89PNG\r\n\x1a\n", "neither XML nor JSON"), (b"Name,Cost", "neither XML nor JSON"), (b" <cat", "cut off")],
)
def test_another_kind_of_file_is_not_called_damaged(data, cause):
    with pytest.raises(InputError, match=cause):
        read_document(data)
