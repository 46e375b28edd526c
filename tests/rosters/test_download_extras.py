"""Download all holds photos and unsettled texts, and Import puts them back."""

import json
import os
import zipfile
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Photo, Roster
from armybuilder.rosters.photos import lines_of
from tests.community import loading, small_game
from tests.exchange.samples import as_xml, roster
from tests.helpers import JSON, SC, imported, png, stored, tap, words

pytestmark = pytest.mark.django_db


def photograph(client, path, line, colour):
    client.post(f"{path}lines/{line}/photo/", {"photo": SimpleUploadedFile("a.png", png((60, 40), colour))})


def clash(client, address, field, *texts):
    for text in texts:
        client.post(address, {field: text, "shown": json.dumps({field: ""})}, headers=JSON)


def upload(client, data):
    return client.post("/import/", {"file": SimpleUploadedFile("my-rosters.zip", data)}, follow=True)


def with_more(data, members):
    out = BytesIO(data)
    with zipfile.ZipFile(out, "a") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def described(kept):
    army = army_of(kept)
    places = {line: place for place, (line, _) in enumerate(lines_of(kept, army.force))}
    photos = {places[line]: photo for line, photo in kept.photo_hashes.items() if line in places}
    texts = [(places.get(each.line), each.field, each.text) for each in army.choices.rivals]
    return army.force.title, bool(kept.deleted_at), photos, texts


def test_photos_and_unsettled_texts_go_out_and_come_back(client):
    own = imported(client, SC, "Name: Raiders", "Ghost", 'Marine "Ash"', 'Marine "Bo"')
    for line, colour in ((1, "red"), (3, "blue")):
        photograph(client, own, line, colour)
    tap(client, own, "remove 1")
    clash(client, f"{own}details/", "notes", "Hold", "Rush\nthe ramp")
    clash(client, f"{own}lines/3/", "note", "Medic", "Späher")
    other = client.post("/import/", {"text": as_xml(roster()).decode()}).url.partition("?")[0]
    places = [place for place, unit in enumerate(army_of(stored(other)).force.units, 1) if unit.is_unit]
    photograph(client, other, places[-1], "green")
    client.post(f"{other}delete/")
    community = client.post(f"/games/{loading.load_game(small_game.FILES).slug}/start/", {"start": "wardens"}).url
    tap(client, community, "add warden-captain")
    photograph(client, community, stored(community).lines_made, "black")
    before = list(map(described, Roster.objects.order_by("pk")))
    assert [(len(photos), len(texts)) for _, _, photos, texts in before] == [(1, 2), (1, 0), (1, 0)]

    data = client.get("/rosters.zip").content
    archive = zipfile.ZipFile(BytesIO(data))
    assert archive.read("1-Raiders.extras/roster.notes-1.txt") == b"Rush\nthe ramp"
    assert archive.read("1-Raiders.extras/Marine-2.jpg") == bytes(stored(own).photos.get(line=3).data)
    elsewhere = Client()
    assert "Imported 3 rosters" in words(upload(elsewhere, data))
    assert "Left out 3" in words(upload(elsewhere, data))
    assert list(map(described, Roster.objects.order_by("pk"))) == before * 2


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("Marine-1.jpg", b"no picture"),
        ("Marine-1.jpg", png((20, 20))),
        ("Marine-2.jpg", b""),
        ("Marine-1.notes-1.txt", b"A roster's field"),
        ("Marine-1.nickname-1.txt", b"x" * 81),
        ("readme.md", b"Hello"),
    ],
    ids=["damaged", "png", "no-line", "field", "long", "other"],
)
def test_a_bad_attachment_is_named_and_costs_only_itself(client, name, content):
    imported(client, SC, "Name: Raiders", "Marine")
    page = upload(Client(), with_more(client.get("/rosters.zip").content, {f"1-Raiders.extras/{name}": content}))
    assert f"{name} was left out." in words(page)
    assert list(map(described, Roster.objects.all())) == [("Raiders", False, {}, [])] * 2


def test_photos_do_not_count_towards_the_size_of_a_list(client):
    path = imported(client, SC, *(f'Marine "{number}"' for number in range(36)))
    photograph(client, path, 1, "red")
    jpeg = bytes(Photo.objects.get().data)
    Photo.objects.bulk_create(
        Photo(roster=stored(path), line=line, data=jpeg + os.urandom(310_000)) for line in range(2, 37)
    )
    data = client.get("/rosters.zip").content
    upload(Client(), data)
    assert len(data) > 10 * 2**20 and Photo.objects.count() == 72


def test_zips_that_unpack_to_too_much_together_are_refused(client):
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("1-Raiders.extras/Marine-1.jpg", bytes(26 * 2**20))
    page = client.post("/import/", {"file": [SimpleUploadedFile(name, out.getvalue()) for name in ("a.zip", "b.zip")]})
    assert page.status_code == 400 and "hold over 50 MB" in words(page)
