"""Several files, zips of rosters, and what an import does while it holds the database."""

import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.urls import reverse

from armybuilder.exchange import exports, files
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from tests.exchange.reviewing import press
from tests.exchange.samples import as_xml, roster, zipped
from tests.exchange.twin_game import add_twin_game
from tests.helpers import SC, SST, imported, listing, words

pytestmark = pytest.mark.django_db


def upload(client, *named):
    return client.post("/import/", {"file": [SimpleUploadedFile(*each) for each in named]}, follow=True)


def shelf(rosters):
    return [(exports.as_json(army_of(each)), each.file_id, bool(each.deleted_at)) for each in rosters.order_by("pk")]


def test_download_all_comes_back_once_and_as_it_was(client):
    for _ in range(2):
        imported(client, SC, "Name: Twins", "2x Ghost")
    client.post(imported(client, SST, "Trooper: Flamer") + "delete/")
    upload(client, ("fen.rosz", zipped(as_xml(roster()))))
    before, last = shelf(Roster.objects), Roster.objects.latest("pk").pk
    archive, other = ("all.zip", client.get(reverse("rosters:download-all")).content), Client()
    assert "Imported 4 rosters. 1 of them went to Deleted rosters" in words(upload(other, archive))
    assert "Left out 4 that you have already" in words(upload(other, archive))
    assert shelf(Roster.objects.filter(pk__gt=last)) == before


def test_a_bad_file_is_named_and_costs_only_itself(client):
    good = ("good.txt", listing(SC, "Ghost").encode()), ("fen.ros", as_xml(roster()))
    text = words(upload(client, ("cut.rosz", zipped(b"abc")[:30]), *good, ("typo.txt", listing(SC, "Gost").encode())))
    assert "cut.rosz was not imported. This zipped file is cut off" in text
    assert "typo.txt was not imported. Line 2" in text
    assert Roster.objects.count() == 2


def test_too_many_rosters_are_refused_whole(client):
    out = BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for number in range(1001):
            archive.writestr(f"{number}.txt", listing(SC, "Ghost"))
    assert "at most 1,000 rosters, and this has 1,001" in words(upload(client, ("many.zip", out.getvalue())))
    assert not Roster.objects.exists()


def test_the_games_that_fit_are_offered_and_chatter_is_named(client):
    add_twin_game()
    page = upload(client, ("chat.txt", b"Morning!\n2 ghosts"))
    assert [game.slug for game in page.context["question"].games] in ([SC, "twin"], ["twin", SC])
    assert "2 ghosts" in words(page) and not Roster.objects.exists()
    page = client.post("/import/", {"text": "Morning!\n2 ghosts", "game": "twin"})
    page = press(page, "Go on without it")
    assert "Passed over line 1: “Morning!”" in words(page)
    assert Roster.objects.get().revision.game.slug == "twin"


def test_a_file_is_read_once_and_outside_any_transaction(client, monkeypatch):
    depths, read, outside = [], files.read, len(connection.atomic_blocks)
    monkeypatch.setattr(
        files, "read", lambda data, **how: depths.append(len(connection.atomic_blocks)) or read(data, **how)
    )
    assert "Read once" in words(upload(client, ("once.ros", as_xml({**roster(), "name": "Read once"}))))
    assert depths == [outside]
