"""Every route of a campaign as its arbitrator, a roster's player, that player's opponent, and a stranger."""

import logging

import pytest
from django.db import transaction
from django.test import Client

from armybuilder.battles.urls import ROUTES
from armybuilder.campaigns.models import LogEntry
from armybuilder.campaigns.urls import urlpatterns
from armybuilder.hosting.logs import SecretlessFormatter
from tests.campaigns import ruin_raiders
from tests.campaigns.club import Club

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
ALL, ARBITRATOR, PLAYER, EITHER = "arbitrator player opponent stranger", "arbitrator", "player", "arbitrator player"
# By name: its path, what is posted to it if anything, and who may.
ROWS = {
    "mine": ("/campaigns/", None, ALL),
    "new": ("/campaigns/new/", None, ALL),
    "create": (f"/campaigns/new/{ruin_raiders.GAME}/", {"title": "Another", "resale_percent": 0}, ALL),
    "campaign": ("{campaign}", None, ALL),
    "edit": ("{campaign}edit/", {"title": "Renamed", "resale_percent": 0}, ARBITRATOR),
    "switch": ("{campaign}switch/", {"do": "close"}, ARBITRATOR),
    "hand-over": ("{campaign}hand-over/", {"to": "{id}"}, ARBITRATOR),
    "delete": ("{campaign}delete/", {}, ARBITRATOR),
    "join": ("{campaign}join/", {"player": "Wren", "name": "Owls", "start": "sellswords"}, ALL),
    "log": ("{campaign}log/", None, ALL),
    "warband": ("{warband}", None, ALL),
    "unit": ("{warband}units/{line}/", {"do": "dismiss"}, PLAYER),
    "trade": ("{warband}trade/", {}, PLAYER),
    "find": ("{warband}find/", {"find-name": "Cup", "find-count": 1}, PLAYER),
    "treasury": ("{warband}treasury/", {"treasury-sum-": 5}, EITHER),
    "gear": ("{warband}gear/{line}/", {"account": "sword", "do": "sell"}, PLAYER),
    "after-battle": ("{after}", {"gained-": 5}, PLAYER),
    "warband-log": ("{warband}log/", None, ALL),
    "reverse": ("{warband}log/3/reverse/", {}, EITHER),
    "record-sheet": ("{warband}record.pdf", None, ALL),
    "changed-cards": ("{warband}cards.pdf?lines={line}", None, PLAYER),
    "leave": ("{warband}leave/", {}, EITHER),
    "of-roster": ("{builder}campaign/", None, PLAYER),
    "opponent": ("{builder}play/against{rival}", None, PLAYER),
}


def test_every_route_has_a_row():
    """Those of its battles have theirs in tests/battles."""
    assert {each.name for each in urlpatterns} == {*ROWS, *(name for _, _, name in ROUTES)}


def test_each_route_answers_those_who_may_and_changes_nothing_for_the_rest():
    club = Club()
    player, opponent = club.founded("Crows"), club.founded("Rats")
    blanks = {"campaign": club.path, "warband": player.path, "builder": player.builder, "rival": opponent.path}
    blanks.update(line=player.captain, id=player.id, after=player.beat(opponent))
    clients = {
        "arbitrator": club.arbitrator,
        "player": player.client,
        "opponent": opponent.client,
        "stranger": Client(),
    }
    entries, wrong = LogEntry.objects.count(), []
    for name, (path, posted, allowed) in ROWS.items():
        for who, client in clients.items():
            with transaction.atomic():
                address = path.format(**blanks)
                answers = [client.get(address)]
                if posted is not None:
                    answers.append(
                        client.post(address, {key: str(each).format(**blanks) for key, each in posted.items()})
                    )
                statuses = {answer.status_code for answer in answers} - {405}
                if who in allowed:
                    is_right = statuses <= {200, 302} and (posted is None or answers[-1].status_code == 302)
                else:
                    is_right = statuses == {404} and LogEntry.objects.count() == entries
                pages = (answer.content for answer in answers if answer.status_code == 200)
                is_private = who == "player" or not any(player.builder.encode() in page for page in pages)
                wrong += [] if is_right and is_private else [(name, who, statuses)]
                transaction.set_rollback(True)
    assert wrong == []


def test_the_log_file_keeps_a_campaigns_link_secret():
    record = logging.makeLogRecord({"msg": "Not Found: /campaigns/0123456789abcdef/edit/"})
    assert SecretlessFormatter().format(record).endswith("/campaigns/…/edit/")
