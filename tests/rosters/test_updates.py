"""A roster when its game changes."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.rosters.models import Roster
from catalog.models import Faction, Game, Option, Revision, Unit
from catalog.revisions import publish
from tests.helpers import SC, SST, TI, change_unit, force_at, imported, stored, tap, words
from tests.pdfs import text_of
from tests.sixth_game import SIXTH

pytestmark = pytest.mark.django_db


def test_a_change_to_something_else_is_followed_silently(client):
    path = imported(client, SC, "Scenario: Annihilation", "Marine")
    change_unit("zealot", cost=11)
    assert "Newer data" not in words(client.get(path))
    assert force_at(path).revision == "2"


def test_a_new_price_is_offered_and_can_be_taken_back(client):
    path = imported(client, SC, "6x Marine")
    client.post(f"{path}share/", {"shared": "yes"})
    change_unit("marine", cost=15)
    tap(client, path, "add marine")
    assert "Marine 13 → 15: you would be 5 over" in words(client.get(path))
    assert force_at(imported(client, SC, "Marine")).total == 15
    shared = f"/shared/{stored(path).share_token}/"
    for page in (path, shared, "/rosters/"):
        assert "91 / 100 pts" in words(client.get(page))
    assert "Newer data exists" in words(client.get(shared))
    sheet = text_of(client.get(f"{shared}print/download.pdf?kind=roster").content)
    assert "91/100pts" in sheet and "revision1(newerdataexists)" in sheet
    assert "Go back to revision 1" in words(client.post(f"{path}revisions/2/", follow=True))
    assert force_at(path).total == 105
    client.post(f"{path}revisions/1/")
    assert "Marine 13 → 15" in words(client.get(path)) and force_at(path).total == 91


def test_renaming_moving_and_deleting_units_loses_nothing(client):
    path = imported(client, SC, 'Marine "Jim"', "Ghost", "Thor")
    before = force_at(path)
    Unit.objects.filter(key="marine").delete()
    change_unit("ghost", name="Spectre")
    change_unit("thor", faction=Faction.objects.get(key="zerg"))
    assert "Jim" in text_of(client.get(f"{path}print/download.pdf?kind=cards").content)
    shown = words(client.get(f"{path}revisions/3/"))
    assert all(part in shown for part in ("“Jim” is not in that revision", "called Spectre", "Terran → Zerg"))
    client.post(f"{path}revisions/3/")
    assert tap(client, path, "up 3").status_code == tap(client, path, "down 3").status_code == 200
    assert [unit.name for unit in force_at(path).units] == ["Spectre", "Thor"]
    client.post(f"{path}revisions/1/")
    assert force_at(path) == before


def test_a_deleted_option_is_shown_as_a_loss(client):
    path = imported(client, TI, "Starbase: Scientist")
    Option.objects.filter(key="scientist").delete()
    publish(Game.objects.get(slug=TI))
    assert "options Scientist → none" in words(client.get(f"{path}revisions/2/"))


def test_a_nested_option_that_a_revision_lacks_outlives_other_taps(client, sixth):
    path = imported(client, SIXTH, "Squad: Sergeant [Boots]")
    Option.objects.filter(key="boots").delete()
    publish(Game.objects.get(slug=SIXTH))
    client.post(f"{path}revisions/2/")
    for value in ("option 1 guard.0 1", "option 1 sergeant.0/sword 1"):
        tap(client, path, value)
    client.post(f"{path}revisions/1/")
    assert force_at(path).units[0].loadout == "4 figures, Sergeant [Sword, Boots], 3× Guard [Pike]"


def test_only_its_keeper_moves_a_roster_to_a_revision_that_changes_nothing(client):
    path = imported(client, SC, "Marine")
    client.post(f"{path}share/", {"shared": "yes"})
    change_unit("ghost", cost=40)
    with CaptureQueriesContext(connection) as queries:
        page = Client().get(f"/shared/{stored(path).share_token}/")
    assert page.status_code == 200 and "newer data" not in words(page).lower()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
    client.get(path)
    assert stored(path).revision.number == 2


def test_the_public_page_of_changes(client):
    change_unit("marine", cost=15, stats={"at": "9"})
    assert "Changed unit Marine Cost: 13 → 15AT: 8 → 9" in words(client.get(f"/games/{SC}/changes/"))


def test_pruning_keeps_whatever_can_be_reached(client, boss, run):
    long_ago = timezone.now() - timedelta(days=401)
    abandoned, owned, old = (imported(who, SC, "Marine") for who in (Client(), boss, client))
    binned = imported(boss, SST, "Trooper")
    change_unit("marine", cost=50)
    went_on = imported(client, SC, "Marine")
    for cost in range(1, 24):
        change_unit("marine", cost=cost)
    client.post(f"{went_on}revisions/25/")
    Revision.objects.update(created_at=long_ago)
    Roster.objects.filter(pk__in=[stored(path).pk for path in (abandoned, owned, old)]).update(opened_at=long_ago)
    Roster.objects.filter(pk=stored(binned).pk).update(deleted_at=long_ago)
    assert "Would delete 3 unused revisions" in run("prune", "--dry-run").out and Roster.objects.count() == 5
    run("prune")
    assert {roster.get_absolute_url() for roster in Roster.objects.all()} == {owned, old, went_on}
    assert sorted(Revision.objects.filter(game__slug=SC).values_list("number", flat=True)) == [1, 2, *range(6, 26)]


@pytest.mark.parametrize("page", ["/", "/rosters/"])
def test_any_visit_spares_a_guests_rosters_from_pruning(client, run, page):
    kept, _ = (imported(who, SC, "Marine") for who in (client, Client()))
    Roster.objects.update(opened_at=timezone.now() - timedelta(days=401))
    client.get(page)
    run("prune")
    assert [roster.get_absolute_url() for roster in Roster.objects.all()] == [kept]
