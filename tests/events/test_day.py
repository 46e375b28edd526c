"""An event that has rounds: what its page shows, its printouts, and what leaving, pruning and a backup do to it."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from lxml import html

from armybuilder.battles.standings import standings_of
from armybuilder.events.models import Candidate, Event
from armybuilder.hosting.backups import restore_backup, write_backup
from catalog.rules.errors import Conflict
from tests.events.club import Club, signed_in
from tests.helpers import PASSWORD, form_values, words
from tests.pdfs import squeezed, text_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    """Wren is paired with Rook. Lark came late, and has no table."""
    club = Club()
    club.wren = club.enter("Wren", "Marine")
    club.rook = club.enter("Rook", "Zealot", client=signed_in("rook"))
    club.pair()
    club.lark = club.enter("Lark", "Ghost")
    return club


def battles_rows():
    return {model: list(model.objects.order_by("pk").values()) for model in apps.get_app_config("battles").get_models()}


def test_an_event_that_only_collects_lists_says_nothing_of_rounds():
    club = Club()
    wren = club.enter("Wren", "Marine")
    assert not {"Round", "Standings", "Places"} & set(words(wren.get(club.path)).split())
    for route in ("standings/", "standings.csv", "projector/", "rounds/"):
        assert "Wren" not in Client().get(club.path + route).text
    assert "nothing to print" in words(Client().get(f"{club.path}standings.pdf"))


def test_a_players_page_leads_with_their_table_and_plays_against_that_list(club):
    page = club.wren.get(club.path)
    assert words(page).index("Table 1 Round 1 Against Rook") < words(page).index("Lists are due")
    play = html.fromstring(page.text).xpath("//a[normalize-space()='Play']/@href")[0]
    assert play == f"{club.wren.entry}play/#against={club.rook.entry.strip('/')}"
    assert club.wren.get(f"{club.wren.entry}play/against{club.rook.entry}").status_code == 200
    assert "You have no table in round 1" in words(club.lark.get(club.path))


def test_only_an_opponent_reads_an_unpublished_list(club):
    assert "read each other’s list" in words(club.organiser.get(club.path))
    assert [club.wren.get(each.entry).status_code for each in (club.rook, club.lark)] == [200, 404]
    table = club.wren.get(f"{club.path}standings/").text
    assert club.rook.entry in table and club.lark.entry not in table and "Protoss" not in table
    club.switch("publish")
    assert "Protoss" in Client().get(f"{club.path}standings/").text


def test_a_report_needs_a_pairing(club):
    with pytest.raises(Conflict, match="not paired"):
        club.report("Wren", "Lark")


@pytest.mark.parametrize("how", ["withdraws", "is removed", "deletes their account"])
def test_one_players_leaving_spoils_no_other_record(club, how):
    club.report("Wren", "Rook", "draw")
    before = [(row.participant.pk, row.points, row.strength) for row in standings_of(club.event.competition)]
    if how == "deletes their account":
        club.rook.post("/account/delete/", {"password": PASSWORD})
    else:
        (club.rook if how == "withdraws" else club.organiser).post(f"{club.rook.entry}remove/")
    assert [(row.participant.pk, row.points, row.strength) for row in standings_of(club.event.competition)] == before
    page, name = words(club.wren.get(club.path)), "A player who left" if "account" in how else "Rook"
    assert f"Against {name}" in page and ("Rook" in page) == (name == "Rook") and club.event.entries.count() == 2
    assert {str(battle.all_sides[0]) for battle in club.pair().battles.all()} < {"Wren", "Lark"}


@pytest.mark.parametrize("how", ["event", "organiser", "prune"])
def test_its_battles_go_with_the_event(club, run, how):
    club.report("Wren", "Rook")
    if how == "event":
        club.organiser.post(f"{club.path}delete/")
    elif how == "organiser":
        club.organiser.post("/account/delete/", {"password": PASSWORD})
    else:
        club.pass_the_deadline(days=366)
        run("prune")
    assert not any(battles_rows().values())


def test_a_later_day_of_play_keeps_the_event_and_holds_its_rosters(club, run):
    club.pass_the_deadline(days=370)
    Event.objects.update(played_on=timezone.now() - timedelta(days=10))
    run("prune")
    assert Candidate.objects.current().count() == 3
    assert f"Played on {club.event.played_on:%a} {club.event.played_on.day}" in words(club.wren.get(club.path))
    Event.objects.update(played_on=timezone.now() - timedelta(days=367))
    assert not Candidate.objects.current().exists() and "Deleted 1 events" in run("prune").out


@pytest.mark.django_db(transaction=True)
def test_a_backup_keeps_a_disputed_round(club, tmp_path):
    club.report("Wren", "Rook")
    club.report("Rook", "Wren")
    before = battles_rows()
    write_backup(tmp_path / "backup.zip")
    Event.objects.all().delete()
    restore_backup(tmp_path / "backup.zip", overwrite=True)
    assert battles_rows() == before and "The version of Rook Rook beat Wren" in words(club.organiser.get(club.path))


@pytest.mark.database_free
@pytest.mark.parametrize(
    ("route", "wanted"),
    [
        ("rounds/1/pairings.pdf", ["Rook 1 Wren Wren 1 Rook"]),
        ("rounds/1/slips.pdf", ["Wren", "Rook", "Round 1"]),
        ("standings.pdf", ["1 Wren * 3 1 0 0", "not confirmed yet"]),
    ],
)
def test_the_printouts(club, route, wanted):
    club.report("Wren", "Rook")
    text = text_of(club.organiser.get(club.path + route).content)
    assert [each for each in wanted if squeezed(each) not in text] == []


@pytest.mark.database_free
def test_more_players_cost_no_more_queries(club):
    def queries():
        for client in (club.organiser, club.wren):
            for route in ("", "standings/", "projector/", "rounds/1/", "players/"):
                with CaptureQueriesContext(connection) as captured:
                    client.get(club.path + route)
                yield len(captured)

    few = list(queries())
    for number in range(6):
        club.enter(f"Listed {number}", "Marine")
        club.sign_up(f"Listless {number}")
    club.event.competition.rounds.all().delete()
    club.pair()
    assert all(many <= each for many, each in zip(queries(), few, strict=True))


def test_the_lists_are_locked_and_players_added_from_where_rounds_are_paired():
    club = Club()
    page = club.organiser.get(f"{club.path}rounds/")
    fields = {**form_values(page, "to_rounds"), "do": "lock"}
    assert club.organiser.post(f"{club.path}switch/", fields).url == f"{club.path}rounds/" and club.event.is_locked
    assert f"{club.path}players/" in page.text


def test_one_who_has_not_come_is_dropped_before_the_first_round_and_keeps_their_list():
    club = Club()
    club.enter("Wren", "Marine")
    assert "Drop a player" in words(club.organiser.get(f"{club.path}rounds/"))
    sent = {"participant": club.player("Wren").public_id}
    assert club.organiser.post(f"{club.path}participants/drop/", sent).url == f"{club.path}rounds/"
    assert club.player("Wren").has_dropped and club.event.entries.count() == 1


def test_a_drop_shows_at_the_table_that_is_still_to_be_played(club):
    club.rook.post(f"{club.path}participants/drop/", {"participant": club.player("Rook").public_id})
    assert "Rook Dropped" in words(club.organiser.get(f"{club.path}rounds/1/"))
    assert "Your opponent has dropped out" in words(club.wren.get(club.path))


def test_the_organiser_renames_a_player_in_the_rounds_and_on_their_list(club):
    path = f"{club.path}players/{club.player('Rook').public_id}/rename/"
    assert "of that name already" in words(club.organiser.post(path, {"player": "WREN"}))
    club.organiser.post(path, {"player": "Raven"})
    assert "Against Raven" in words(club.wren.get(club.path)) and "Raven" in words(club.wren.get(club.rook.entry))
