"""The undo steps and outcomes that releases 1 and 2 stored, in English alone, show as they are in any language."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from armybuilder.events.models import Entry
from armybuilder.rosters.models import Roster, Step
from tests.community.loading import load_game, moss_wars
from tests.events.club import Club
from tests.helpers import ROOT, SC, imported, stored, tap, words
from tests.languages import pseudo
from tests.languages.pseudo import speak

pytestmark = pytest.mark.django_db


@pytest.fixture
def released(tmp_path):
    """Gives the last row's value in a column of a release's own database."""

    def released(number, table, column):
        path = tmp_path / "home.sqlite3"
        path.write_bytes(gzip.decompress((ROOT / f"tests/data/release-{number}/home.sqlite3.gz").read_bytes()))
        with closing(sqlite3.connect(path)) as database:
            return database.execute(f"SELECT {column} FROM {table} ORDER BY id DESC").fetchone()[0]

    with pseudo.offered(tmp_path):
        yield released


def test_an_undo_step(client, released):
    path = imported(client, SC, "Marine")
    tap(client, path, "add ghost")
    Step.objects.update(description=released(1, "rosters_step", "description"), message=None)
    answer = tap(speak(client), path, "undo", version=stored(path).version)
    assert "‹Undone: Edited Ghost›" in answer.json()["detail"]


def test_a_rosters_outcome(client, released):
    client.post(f"/games/{load_game(moss_wars()).slug}/start/", {"start": "snails"})
    Roster.objects.update(outcome=json.loads(released(2, "rosters_roster", "outcome")))
    assert "106 pts Not legal" in words(speak(client).get("/rosters/"))


def test_an_entrys_outcome(released):
    club = Club()
    club.enter("Wren", "Marine")
    Entry.objects.update(outcome=json.loads(released(2, "events_entry", "outcome")))
    size, verdict, findings = club.table(speak(club.organiser))[0][2:]
    assert (size, verdict) == ("106 / 500 pts", "Not legal")
    assert findings.startswith("The roster needs at least 1 Warlord. Add 1.") and "Choose your Battle Size." in findings
