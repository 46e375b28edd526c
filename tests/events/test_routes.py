"""Every route, as organiser, entrant and stranger, before and after the deadline."""

import pytest
from django.db import connection, transaction
from django.test import Client

from armybuilder.events import urls
from armybuilder.events.models import Entry, Event
from armybuilder.events.views import organising
from armybuilder.rosters.models import Roster
from tests.events.club import Club, fields, roster_id, signed_in
from tests.helpers import SC, imported, words

pytestmark = pytest.mark.django_db
# For the organiser, the entrant and a stranger: Shown, Done, Refused with its cause, Not found, or asked to Log in.
ROUTES = [
    ("mine", "/events/", None, "SSS", "SSS"),
    ("new", "/events/new/", None, "SLL", "SLL"),
    ("create", f"/events/new/{SC}/", None, "SLL", "SLL"),
    ("create", f"/events/new/{SC}/", fields(), "DLL", "DLL"),
    ("event", "{event}", None, "SSS", "SSS"),
    ("edit", "{event}edit/", None, "SNN", "SNN"),
    ("edit", "{event}edit/", fields(limit="150"), "DNN", "DNN"),
    ("switch", "{event}switch/", {"do": "publish"}, "DNN", "DNN"),
    ("delete", "{event}delete/", None, "SNN", "SNN"),
    ("delete", "{event}delete/", {}, "DNN", "DNN"),
    ("table", "{event}entries.csv", None, "SNN", "SNN"),
    ("texts", "{event}entries.txt", None, "SNN", "SNN"),
    ("lists", "{event}lists.pdf", None, "SNN", "SNN"),
    ("lists", "{event}lists-1.pdf", None, "SNN", "SNN"),
    ("start", "{event}start/", {"start": "zerg"}, "DDD", "RRR"),
    ("import", "{event}import/", None, "SSS", "RRR"),
    ("import", "{event}import/", {"text": "Marine"}, "DDD", "RRR"),
    ("submit", "{event}submit/{own}/", None, "SSS", "RRR"),
    ("submit", "{event}submit/{own}/", {"player": "Newcomer", "replaces": "Wren"}, "DDD", "RRR"),
    ("submit", "{event}submit/{entrants}/", {"player": "Wren"}, "NDN", "RRR"),
    ("adapt", "{event}adapt/{entrants}/", {}, "NDN", "RRR"),
    ("entry", "{entry}", None, "SSN", "SSN"),
    ("entry-pdf", "{entry}list.pdf", None, "SSN", "SSN"),
    ("play", "{entry}play/", None, "SSN", "SSN"),
    ("choose-roster", "{entry}against/", None, "SSN", "SSN"),
    ("opponent", "{entry}play/against{entry}", None, "SSN", "SSN"),
    ("opponent", "/rosters/{own}/play/against{entry}", None, "SSN", "SSN"),
    ("opponent", "/rosters/{entrants}/play/against{entry}", None, "NSN", "NSN"),
    ("copy", "{entry}copy/", {}, "DDN", "DDN"),
    ("remove", "{entry}remove/", None, "SSN", "SRN"),
    ("remove", "{entry}remove/", {}, "DDN", "DRN"),
]


@pytest.fixture(autouse=True)
def no_printing(monkeypatch):
    monkeypatch.setattr(organising, "pdf_of", lambda job: b"")


def stored():
    with connection.cursor() as cursor:
        for model, columns in ((Event, "*"), (Entry, "*"), (Roster, "id")):
            cursor.execute(f"SELECT {columns} FROM {model._meta.db_table} ORDER BY id")
            yield cursor.fetchall()


@transaction.atomic
def outcome(client, path, data):
    before = list(stored())
    answer = client.get(path) if data is None else client.post(path, data)
    has_changed, news = list(stored()) != before, list(answer.wsgi_request._messages)
    transaction.set_rollback(True)
    client.cookies.pop("messages", None)
    if has_changed:
        return "D" if answer.status_code == 302 else "?"
    if answer.status_code == 302:
        return "L" if "sign-in" in answer.url else "R" if "deadline passed" in str(news[-1]) else "?"
    return {200: "S", 404: "N"}.get(answer.status_code, "?")


def test_every_route_is_listed():
    assert {name for name, *_ in ROUTES} == {pattern.name for pattern in urls.urlpatterns}


@pytest.mark.parametrize("is_past", [False, pytest.param(True, marks=pytest.mark.database_free)])
def test_who_may_do_what(is_past):
    club = Club()
    entrant = club.enter("Wren", "Marine")
    people = [(client, roster_id(imported(client, SC, "Ghost"))) for client in (club.organiser, entrant, Client())]
    if is_past:
        club.pass_the_deadline()
    places = {"event": club.path, "entry": entrant.entry, "entrants": roster_id(entrant.roster)}
    found = [
        (name, "".join(outcome(client, path.format(**places, own=own), data) for client, own in people))
        for name, path, data, *_ in ROUTES
    ]
    assert found == [(name, wanted[is_past]) for name, _, _, *wanted in ROUTES]


def test_lists_are_hidden_until_published_and_even_then_only_to_read():
    club = Club()
    wren, rival = club.enter("Wren", "2x Marine"), club.enter("Rook", "Zealot", client=signed_in("rook"))
    for onlooker in (rival, Client()):
        assert "Wren" not in words(onlooker.get(club.path)) and onlooker.get(wren.entry).status_code == 404
    club.switch("publish")
    for onlooker in (rival, Client()):
        assert [row[0] for row in club.table(onlooker)] == ["Rook", "Wren"]
        assert "2× Marine" in words(onlooker.get(wren.entry))
        assert [onlooker.get(f"{club.path}entries.{ending}").status_code for ending in ("csv", "txt")] == [404, 404]
        refused = [f"{wren.entry}remove/", f"{club.path}delete/", f"{club.path}switch/", f"{club.path}edit/"]
        assert [outcome(onlooker, path, {"do": "lock"}) for path in refused] == ["N"] * 4
    club.switch("hide")
    assert club.table(rival) == [] and rival.get(f"{wren.entry}list.pdf").status_code == 404


def test_an_entry_is_not_found_through_another_event():
    secret, public = Club(), Club()
    public.switch("publish")
    entry = secret.enter("Wren", "Marine").entry
    assert Client().get(entry.replace(secret.path, public.path)).status_code == 404


def test_my_events_are_those_organised_entered_or_begun():
    entered, begun, _ = Club(title="Entered"), Club(title="Begun"), Club(title="Unknown")
    wren = entered.enter("Wren", "Marine")
    wren.post(f"{begun.path}start/", {"start": "zerg"})
    page = words(wren.get("/events/"))
    assert "You are in as Wren" in page and "You have not submitted" in page and "Unknown" not in page
    assert words(entered.organiser.get("/events/")).count("You organise it: 1 list in") == 1
