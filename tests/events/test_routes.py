"""Every route, as organiser, entrant, their opponent and a stranger, before and after the deadline."""

import pytest
from django.test import Client

from armybuilder.battles import urls as battles_urls
from armybuilder.events import players, urls
from armybuilder.events.views import organising
from tests.events.club import Club, fields, roster_id, signed_in
from tests.events.outcomes import outcome
from tests.helpers import SC, imported, words

pytestmark = pytest.mark.django_db
# The `outcome` for each of the four. tests/battles/test_routes.py has the routes of battles.
ROUTES = [
    ("mine", "/events/", None, "SSSS", "SSSS"),
    ("new", "/events/new/", None, "SLLL", "SLLL"),
    ("create", f"/events/new/{SC}/", None, "SLLL", "SLLL"),
    ("create", f"/events/new/{SC}/", fields(), "DLLL", "DLLL"),
    ("event", "{event}", None, "SSSS", "SSSS"),
    ("edit", "{event}edit/", None, "SNNN", "SNNN"),
    ("edit", "{event}edit/", fields(limit="150"), "DNNN", "DNNN"),
    ("switch", "{event}switch/", {"do": "publish"}, "DNNN", "DNNN"),
    ("delete", "{event}delete/", None, "SNNN", "SNNN"),
    ("delete", "{event}delete/", {}, "DNNN", "DNNN"),
    ("table", "{event}entries.csv", None, "SNNN", "SNNN"),
    ("texts", "{event}entries.txt", None, "SNNN", "SNNN"),
    ("lists", "{event}lists.pdf", None, "SNNN", "SNNN"),
    ("lists", "{event}lists-1.pdf", None, "SNNN", "SNNN"),
    ("start", "{event}start/", {"start": "zerg"}, "DDDD", "RRRR"),
    ("import", "{event}import/", None, "SSSS", "RRRR"),
    ("import", "{event}import/", {"text": "Marine"}, "DDDD", "RRRR"),
    ("submit", "{event}submit/{own}/", None, "SSSS", "RRRR"),
    ("submit", "{event}submit/{own}/", {"player": "Newcomer", "replaces": "Wren"}, "DDSD", "RRRR"),
    ("submit", "{event}submit/{entrants}/", {"player": "Wren"}, "NDNN", "RRRR"),
    ("adapt", "{event}adapt/{entrants}/", {}, "NDNN", "RRRR"),
    ("entry", "{entry}", None, "SSSN", "SSSN"),
    ("entry-pdf", "{entry}list.pdf", None, "SSSN", "SSSN"),
    ("play", "{entry}play/", None, "SSSN", "SSSN"),
    ("choose-roster", "{entry}against/", None, "SSSN", "SSSN"),
    ("opponent", "{entry}play/against{entry}", None, "SSSN", "SSSN"),
    ("opponent", "/rosters/{own}/play/against{entry}", None, "SSSN", "SSSN"),
    ("opponent", "/rosters/{entrants}/play/against{entry}", None, "NSNN", "NSNN"),
    ("copy", "{entry}copy/", {}, "DDDN", "DDDN"),
    ("remove", "{entry}remove/", None, "SSNN", "SRNN"),
    ("remove", "{entry}remove/", {}, "DDNN", "DRNN"),
    ("sign-up", "{event}sign-up/", None, "SSSS", "RRRR"),
    ("sign-up", "{event}sign-up/", {"player": "Newcomer"}, "DRRD", "RRRR"),
    ("players", "{event}players/", None, "SNNN", "SNNN"),
    ("players", "{event}players/", {"player": "Newcomer"}, "DNNN", "DNNN"),
    ("player", "{player}", None, "SNNN", "SNNN"),
    ("player", "{player}", {"text": "Ghost"}, "DNNN", "DNNN"),
    ("rename-player", "{player}rename/", None, "SNNN", "SNNN"),
    ("rename-player", "{player}rename/", {"player": "Jenny"}, "DNNN", "DNNN"),
    ("remove-player", "{player}remove/", None, "SSNN", "SRNN"),
    ("remove-player", "{player}remove/", {}, "DDNN", "DRNN"),
    ("claim", "{player}claim/guess/", {}, "N-NN", "N-NN"),
    ("claim", "{claim}", None, "S-SS", "S-SS"),
    ("claim", "{claim}", {}, "D-RD", "D-RD"),
]


@pytest.fixture(autouse=True)
def no_printing(monkeypatch):
    monkeypatch.setattr(organising, "pdf_of", lambda job: b"")


def test_every_route_is_listed():
    listed = {name for name, *_ in ROUTES} | {name for *_, name in battles_urls.ROUTES}
    assert listed == {pattern.name for pattern in urls.urlpatterns}


@pytest.mark.parametrize("is_past", [False, pytest.param(True, marks=pytest.mark.database_free)])
def test_who_may_do_what(is_past):
    club = Club()
    entrant, opponent = club.enter("Wren", "Marine"), club.enter("Rook", "Marine")
    club.pair()
    clients = (club.organiser, entrant, opponent, Client())
    people = [(client, roster_id(imported(client, SC, "Ghost"))) for client in clients]
    if is_past:
        club.pass_the_deadline()
    places = {"event": club.path, "entry": entrant.entry, "entrants": roster_id(entrant.roster)}
    places["player"] = f"{club.path}players/{club.player('Wren').public_id}/"
    places["claim"] = f"{places['player']}claim/{players.secret_of(club.player('Wren'))}/"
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
