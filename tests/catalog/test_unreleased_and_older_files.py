"""Files that hold what players do not have yet, or what the game has moved on from."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from catalog import models as m
from tests.catalog.admin_pages import page_of, save, tool
from tests.catalog.workbooks import workbook
from tests.helpers import ANTS, SC, army, change_unit, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture
def held(boss):
    save(boss, page_of(m.Game, SC), hold_edits="on")
    save(boss, page_of(m.Unit, "ghost"), cost="31")


def as_on_another_site():
    m.Game.objects.filter(slug=SC).update(hold_edits=False)
    change_unit("ghost", cost=24)


def costs_of_ghost():
    """To players, and as edited."""
    return army(SC, "Ghost").force.total, m.Unit.objects.get(key="ghost").cost


def test_a_game_is_exported_as_players_have_it(held, run, boss):
    assert "--held" in run("export_game", SC, "-o", "out.yaml").err
    assert boss.get(tool("export.yaml")).content == Path("out.yaml").read_bytes()
    m.Game.objects.get(slug=SC).delete()
    run("import_game", "out.yaml")
    assert costs_of_ghost() == (24, 24)


@pytest.mark.parametrize(
    ("address", "command"),
    [("export.yaml?held", ["import_game"]), ("export.xlsx", ["import_game"]), ("export.xlsx", ["import_units", SC])],
)
def test_held_edits_in_a_file_arrive_held(held, run, boss, address, command):
    data = boss.get(tool(address)).content
    as_on_another_site()
    assert "hold edits back no → yes" in run(*command, "list.txt", text=data).out
    assert costs_of_ghost() == (24, 31)


def test_a_game_that_holds_nothing_back_yet_is_no_draft(run):
    m.Game.objects.filter(slug=SC).update(hold_edits=True)
    assert run("export_game", SC, "--held", "-o", "out.yaml").err == ""
    assert "draft: true" not in Path("out.yaml").read_text()


@pytest.mark.parametrize("command", [["import_game"], ["import_units", ANTS]])
@pytest.mark.parametrize(("cell", "status"), [("no", 200), (None, 404)])
def test_saying_no_to_draft_opens_the_game(run, client, command, cell, status):
    m.Game.objects.filter(slug=ANTS).update(draft=True)
    data = workbook(Game=[["Setting", "Value"], ["Slug", ANTS], ["Draft", cell]])
    assert ("draft yes → no" in run(*command, "list.txt", "--dry-run", text=data).out) == bool(cell)
    assert client.get(f"/games/{ANTS}/").status_code == 404
    run(*command, "list.txt")
    assert client.get(f"/games/{ANTS}/").status_code == status


@pytest.mark.parametrize(
    ("kind", "command"), [("xlsx", ["import_game"]), ("yaml", ["import_game"]), ("csv", ["import_units", SC])]
)
def test_an_older_file_is_said_to_undo_later_edits(run, boss, kind, command):
    data = boss.get(tool(f"export.{kind}")).content
    change_unit("ghost", cost=26)
    change_unit("ghost", cost=28)
    warning = "It undoes an edit made since revision 1: Changed unit Ghost: cost 28 → 24."
    assert warning in run(*command, "list.txt", "--dry-run", text=data).err
    page = tool("import-units/") if kind == "csv" else "/admin/catalog/game/import/"
    assert warning in words(boss.post(page, {"file": SimpleUploadedFile("old", data)}))


def test_a_file_that_brings_a_deleted_row_back_is_older_too(run, boss):
    data = boss.get(tool("export.csv")).content
    boss.post(page_of(m.Unit, "ghost").replace("change", "delete"), {"post": "yes"})
    assert "since revision 1: Added unit Ghost" in run("import_units", SC, "list.txt", text=data).err


def test_new_values_undo_nothing(run):
    change_unit("ghost", cost=26)
    done = run("import_units", SC, "list.txt", text="Name,Cost\nGhost,27\nSpectre,30\n")
    assert (done.err, done.out.splitlines()[-1]) == ("", "2 changes made.")
