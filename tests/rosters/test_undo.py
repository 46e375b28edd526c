"""Undo and Redo: what they say, what they bring back, and that no change is planned under the write lock."""

import pytest
from django.db import connection

from armybuilder.rosters import operations
from catalog.models import Game
from catalog.rules.errors import InputError
from tests.helpers import SC, change_unit, force_at, imported, stored, tap, words
from tests.rosters.live_page import LivePage

pytestmark = pytest.mark.django_db


def bar(page):
    return " ".join(page.page.get_element_by_id("undone").text_content().split())


def test_undo_names_a_note_that_is_out_of_view_and_redo_brings_it_back(client):
    path = imported(client, SC, "Marine")
    page = LivePage(client, path, open=1)
    page.type("details", notes="Hold the bridge")
    page.type("line-form-1", note="Scout ahead")
    written = stored(path).choices
    page.tap("undo")
    assert bar(page) == "Undone: Changed the note of Marine Redo"
    page.tap("undo")
    page = LivePage(client, path)
    assert (bar(page), force_at(path).notes) == ("Undone: Changed the roster’s notes Redo", "")
    page.tap("redo")
    assert bar(page) == "Redone: Changed the roster’s notes Redo"
    page.tap("redo")
    assert (bar(page), stored(path).choices) == ("Redone: Changed the note of Marine", written)
    assert page.tap("redo").status_code == 400 and bar(page) == ""


def test_all_twenty_steps_can_be_redone_until_a_new_change(client):
    path = imported(client, SC)
    page = LivePage(client, path)
    for value in ["add marine"] * 22 + ["undo"] * 20 + ["redo"] * 20:
        assert page.tap(value).status_code == 200
    assert force_at(path).models == 22
    for value in ("undo", "undo", "add ghost"):
        page.tap(value)
    assert (page.tap("redo").status_code, stored(path).steps.count()) == (400, 19)
    page.tap("undo")
    page.tap("undo")
    assert [(unit.count, unit.name) for unit in force_at(path).units] == [(19, "Marine")]


def test_a_redo_counts_once_and_asks_first_on_a_stale_page(client):
    path = imported(client, SC)
    page = LivePage(client, path)
    for value in ["add marine"] * 3 + ["undo"] * 3 + ["redo"]:
        page.tap(value)
    page.send(*page.last_request)
    assert tap(client, path, "redo", version=0).status_code == 409
    assert force_at(path).models == 1


def test_redo_moves_to_the_newer_revision_again_without_script(client):
    path = imported(client, SC, "Marine")
    change_unit("marine", cost=20)
    client.post(f"{path}revisions/2/")
    for value, total, said in (("undo", 13, "Undone"), ("redo", 20, "Redone")):
        page = client.post(f"{path}edit/", {"do": value, "version": stored(path).version}, follow=True)
        assert force_at(path).total == total and f"{said}: Moved to revision 2" in words(page)


@pytest.mark.django_db(transaction=True)
def test_nothing_is_planned_under_the_lock(client, monkeypatch):
    path, locked = imported(client, SC, "Marine"), []

    def refused(draft):
        locked.append(connection.in_atomic_block)
        raise InputError("No.")

    def overtaken(draft):
        locked.append(connection.in_atomic_block)
        return draft.add("ghost")

    with pytest.raises(InputError):
        operations.edit_roster(stored(path), edit=refused)
    stale = stored(path)
    tap(client, path, "more 1")
    operations.edit_roster(stale, edit=overtaken)
    assert (locked, force_at(path).models) == ([False] * 3, 3)

    change_unit("marine", cost=20)
    evaluate = operations.own_list
    monkeypatch.setattr(operations, "own_list", lambda *it: locked.append(connection.in_atomic_block) or evaluate(*it))
    operations.change_revision(stale, revision=Game.objects.get(slug=SC).current)
    operations.undo(stale, seen_version=stale.version)
    operations.redo(stale, seen_version=stale.version)
    assert locked == [False] * 6


def test_an_edit_that_keeps_being_overtaken_still_has_its_turn(client):
    path, tries = imported(client, SC), []

    def slow(draft):
        tries.append(draft.version)
        if len(tries) < 5:
            tap(client, path, "add marine")
        return draft.add("ghost")

    operations.edit_roster(stored(path), edit=slow)
    assert [(unit.count, unit.name) for unit in force_at(path).units] == [(4, "Marine"), (1, "Ghost")]
