"""An entry's life: submitted, replaced, withdrawn, and outliving its roster and its guest."""

import pytest
from django.test import Client

from armybuilder.battles.models import Participant
from armybuilder.events import operations, terms
from armybuilder.events.models import Entry, Event
from armybuilder.hosting import rates
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.models import Roster
from catalog.rules.errors import Conflict
from tests.events.club import Club, fields, signed_in
from tests.helpers import PASSWORD, SC, force_at, form_values, imported, stored, tap, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(db):
    return Club()


def test_an_entry_is_a_snapshot_until_it_is_replaced(club):
    wren = club.enter("Wren", "Marine")
    assert "edited the roster" not in words(wren.get(club.path))
    tap(wren, wren.roster, "add marine")
    assert "You have edited the roster since" in words(wren.get(club.path)) and club.table()[0][2] == "13 / 100 pts"
    page = words(club.submit(wren, wren.roster, "WREN"))
    assert "Your list is replaced" in page and "edited the roster" not in page
    assert club.table() == [["WREN", "Terran", "26 / 100 pts", "Legal", ""]]


def test_a_second_name_from_one_browser_replaces_the_first_only_when_told_to(club, client):
    path = club.submit_path(imported(client, SC, "Zealot"))
    opened_earlier = form_values(client.get(path), "player")
    club.enter("Wren", "Marine", client=client)
    asked = client.post(path, opened_earlier | {"player": "Rook"})
    assert "This would take Wren out of the event" in words(asked) and Entry.objects.get().player == "Wren"

    Entry.objects.update(player="Yara", folded_player="yara")  # as from another tab
    Participant.objects.update(name="Yara")
    asked = client.post(path, form_values(asked, "player"))
    assert "Replace the entry of Yara" in words(asked) and Entry.objects.get().player == "Yara"
    client.post(path, form_values(asked, "player"))
    assert [row[:2] for row in club.table()] == [["Rook", "Protoss"]]


def test_an_entry_outlives_its_roster_and_gives_it_back(club):
    wren = club.enter("Wren", "3x Marine")
    wren.post(f"{wren.roster}delete/")
    assert "no longer among yours" in words(wren.get(club.path))
    Roster.objects.all().delete()
    assert force_at(wren.post(f"{wren.entry}copy/").url.partition("?")[0]).size == "39 / 100 pts"


def test_a_copy_of_anothers_list_is_named_after_them(club):
    wren = club.enter("Wren", "Marine")
    assert force_at(club.organiser.post(f"{wren.entry}copy/").url.partition("?")[0]).title == "Wren · Terran roster"


def test_a_second_player_of_one_name_is_asked_for_another(club, client):
    club.enter("Émile", "Marine")
    roster = imported(client, SC, "Zealot")
    for name in ("émile", " E\u0301MILE\u200b "):
        assert "add a surname" in words(club.submit(client, roster, name)), name
    club.submit(client, roster, "Émile B")
    assert [row[:2] for row in club.table()] == [["Émile", "Terran"], ["Émile B", "Protoss"]]


def test_an_unusable_name_is_refused(club, client):
    roster = imported(client, SC, "Marine")
    for name in ("", "\u200b", "x" * 81, "a\x00b", "\u0958" * 80):
        assert club.submit(client, roster, name).context["form"].errors["player"], name
    assert not Entry.objects.exists()


def test_a_form_sent_twice_acts_once(club, client):
    start = {**form_values(client.get(club.path), "next"), "start": "zerg"}
    first, second = (client.post(f"{club.path}start/", start).url for _ in range(2))
    sent = {**form_values(client.get(club.submit_path(first)), "player"), "player": "Wren"}
    answers = [client.post(club.submit_path(first), sent) for _ in range(2)]
    assert first == second and "Your list is in" in words(client.get(answers[1].url)) and Entry.objects.count() == 1


def test_a_lock_stops_changes_until_it_is_lifted(club):
    wren = club.enter("Wren", "Marine")
    club.switch("lock")
    for answer in (club.submit(wren, wren.roster, "Late"), wren.post(f"{wren.entry}remove/", follow=True)):
        assert "locked the entries. Nothing was changed" in words(answer) and Entry.objects.get().player == "Wren"
    club.switch("unlock")
    assert "withdrawn" in words(wren.post(f"{wren.entry}remove/", follow=True)) and not Entry.objects.exists()


def test_a_lock_that_comes_while_a_list_is_being_checked_holds(club, client):
    event, roster = club.event, stored(imported(client, SC, "Marine"))
    snapshot = terms.snapshot_of(event, roster)
    club.switch("lock")
    with pytest.raises(Conflict, match="locked"):
        operations.submit(event, keeper=Keeper(guest=roster.guest), roster=roster, snapshot=snapshot, player="Wren")


def test_the_257th_player_is_refused_and_the_first_can_still_replace(club, client):
    wren = club.enter("Wren", "Marine")
    competition = club.event.competition
    Participant.objects.bulk_create(Participant(competition=competition, name=str(n)) for n in range(254))
    club.enter("Last", "Marine")
    page = words(club.submit(client, imported(client, SC, "Marine"), "Too late"))
    assert "at most 256 players" in page and Participant.objects.count() == 256
    assert "Your list is replaced" in words(club.submit(wren, wren.roster, "Wren"))


def test_a_guests_entry_joins_their_account(club):
    signed_in("wren", club.enter("Wren", "Marine"))
    assert "You are in as Wren" in words(signed_in("wren").get(club.path))


def test_signing_in_to_an_account_that_has_entered_loses_neither_entry(club):
    club.enter("Wren", "Marine", client=signed_in("wren"))
    phone = signed_in("wren", club.enter("Wren’s son", "Zealot"))
    assert "Both stand" in words(phone.get(club.path)) and len(club.table()) == 2
    phone.post("/account/sign-out/")
    assert "You are in as Wren’s son" in words(phone.get(club.path))


def test_a_roster_that_was_taken_down_cannot_be_submitted(club, client):
    roster = imported(client, SC, "Marine")
    Roster.objects.update(taken_down_at=club.event.deadline)
    assert "took down" in words(club.submit(client, roster, "Wren")) and not Entry.objects.exists()


def test_deleting_an_account_takes_its_entries_and_events_and_no_others_rosters(club):
    rook, wren = club.enter("Rook", "Zealot", client=signed_in("rook")), club.enter("Wren", "Marine")
    rook.post("/account/delete/", {"password": PASSWORD})
    assert [row[0] for row in club.table()] == ["Wren"]
    assert "events that you organise" in words(club.organiser.get("/account/delete/"))
    club.organiser.post("/account/delete/", {"password": PASSWORD})
    assert not Event.objects.exists() and "no such event" in words(wren.get(club.path))
    assert wren.get(wren.roster).status_code == 200


@pytest.mark.database_free
def test_each_costly_step_is_rate_limited(club, monkeypatch):
    wren = club.enter("Wren", "Marine")
    steps = {
        "entry": lambda: club.submit(wren, wren.roster, "Wren"),
        "check": lambda: wren.get(club.submit_path(wren.roster)),
        "create": lambda: Client().post(f"{club.path}start/", {"start": "zerg"}),
        "import": lambda: wren.post(f"{club.path}import/", {"text": "Marine"}),
        "print": lambda: club.organiser.get(f"{club.path}lists.pdf"),
        "event": lambda: club.organiser.post(f"/events/new/{SC}/", fields()),
    }
    for action, send in steps.items():
        with monkeypatch.context() as patch:
            patch.setitem(rates.ALLOWANCES, action, ("things", 0, 0))
            assert send().status_code == 429, action


@pytest.mark.parametrize("what", ["roster", "terms"])
def test_a_list_that_changed_since_it_was_shown_is_shown_again_first(club, client, what):
    roster = imported(client, SC, "3x Marine", "Ghost")
    path = club.submit_path(roster)
    stale = form_values(client.get(path), "player") | {"player": "Sam"}
    if what == "roster":
        tap(client, roster, "add banshee")
        tap(client, roster, "add marine")
    else:
        club.edit(limit="50")
    again = client.post(path, stale)
    assert "Nothing was submitted" in words(again) and "Submit anyway" in words(again) and not Entry.objects.exists()
    assert client.post(path, form_values(again, "player")).status_code == 302
    assert Entry.objects.get().player == "Sam"


def test_an_entry_replaced_while_its_removal_was_being_confirmed_stays(club, client):
    path = f"{club.enter('Sam', '9x Marine', client=client).entry}remove/"
    stale = form_values(club.organiser.get(path), "seen")
    club.enter("Sam", "Zealot", client=client)
    assert "was replaced after that page" in words(club.organiser.post(path, stale, follow=True))
    assert Entry.objects.count() == 1
    club.organiser.post(path, form_values(club.organiser.get(path), "seen"))
    assert not Entry.objects.exists()
