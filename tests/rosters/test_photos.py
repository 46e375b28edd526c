from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone
from lxml import html
from PIL import ExifTags, Image

from armybuilder.hosting import rates
from armybuilder.rosters import photos
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Photo, Roster
from armybuilder.rosters.pruning import prune
from catalog.models import Picture
from tests.community.loading import load_game, moss_wars
from tests.exchange.samples import as_xml, roster
from tests.helpers import ANTS, SC, SST, form_values, imported, png, stored, tap, words

pytestmark = pytest.mark.django_db


def upload(client, path, line=1, colour="teal", data=None):
    file = SimpleUploadedFile("mini.jpg", png((60, 40), colour) if data is None else data)
    return client.post(f"{path}lines/{line}/photo/", {"photo": file}, follow=True)


def seen(client, path, line=1):
    response = client.get(f"{path}lines/{line}/photo.jpg")
    return Image.open(BytesIO(response.content)) if response.status_code == 200 else None


def shown(response):
    return [image.get("src") for image in html.fromstring(response.text).xpath("//*[@class='photo']/img")]


def share(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    return f"/shared/{stored(path).share_token}/"


def undo(client, path):
    tap(client, path, "undo", version=stored(path).version)


@pytest.fixture
def path(client):
    path = imported(client, SC, "Marine", "Ghost", "SCV")
    upload(client, path)
    return path


def test_a_phones_photo_is_turned_upright_made_small_and_forgets_its_place(client, path):
    exif, out = Image.Exif(), BytesIO()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitudeRef: "N"}
    Image.new("RGB", (1800, 1200), "red").save(out, "JPEG", exif=exif, comment="12 Elm Street")
    assert len(shown(upload(client, path, data=out.getvalue()))) == 1
    photo = seen(client, path)
    assert photo.size == (600, 900) and not photo.getexif() and "comment" not in photo.info
    assert (Photo.objects.count(), Picture.objects.count()) == (1, 0)


def test_it_is_as_private_as_its_roster(client, path):
    stranger = Client()
    assert seen(stranger, path) is None and upload(stranger, path).status_code == 404
    link = share(client, path)
    (address,) = shown(stranger.get(link))
    answer = stranger.get(address)
    assert address.startswith(link) and answer["Cache-Control"] == "private, no-cache"
    assert stranger.get(address, headers={"If-None-Match": answer["ETag"]}).status_code == 304
    assert seen(stranger, stranger.post(f"{link}copy/").url) is None
    client.post(f"{path}share/", {"shared": "no"})
    assert stranger.get(address, headers={"If-None-Match": answer["ETag"]}).status_code == 404


def test_it_follows_its_line_and_its_roster(client, path):
    tap(client, path, "duplicate 1")
    assert seen(client, path, 4) is None
    tap(client, path, "remove 1")
    assert seen(client, path) is None and "no longer in the roster" in words(upload(client, path))
    prune()
    undo(client, path)
    client.post(f"{path}delete/")
    assert seen(client, path) is None
    client.post(f"{path}restore/")
    assert seen(client, path) and seen(client, client.post(f"{path}copy/").url)


def test_a_stale_page_does_not_replace_a_newer_photo(client, path):
    def send(form, colour):
        file = SimpleUploadedFile("mini.jpg", png((60, 40), colour))
        return words(client.post(f"{path}lines/2/photo/", {"seen": form["seen"], "photo": file}, follow=True))

    def page():
        return form_values(client.get(f"{path}?tab=list&open=2"), "photo")

    stale = page()
    assert "another device" not in send(stale, "red") + send(stale, "red")
    red = Photo.objects.get(line=2).hash
    assert "another photo on another device" in send(stale, "blue") and Photo.objects.get(line=2).hash == red
    assert "another device" not in send(page(), "blue") and Photo.objects.get(line=2).hash != red


def test_a_stale_page_does_not_remove_a_newer_photo(client, path):
    first = Photo.objects.get().hash
    upload(client, path, colour="red")
    assert "replaced on another device" in words(client.post(f"{path}lines/1/photo/", {"remove": first}, follow=True))
    second = Photo.objects.get().hash
    for _ in range(2):
        assert client.post(f"{path}lines/1/photo/", {"remove": second}).url.endswith("#photo-1")
    assert not Photo.objects.exists()


@pytest.mark.parametrize(
    ("data", "said"), [(b"%PDF-1.7", "not a picture"), (b"0" * (10 * 2**20 + 1), "10 MB")], ids=len
)
def test_a_bad_file_is_refused_and_the_old_photo_stays(client, path, data, said):
    assert said in words(upload(client, path, data=data)) and seen(client, path).size == (60, 40)


def test_limits_are_stated_and_hidden_photos_give_way(client, path, monkeypatch):
    monkeypatch.setattr(photos, "MOST_IN_A_ROSTER", 2)
    monkeypatch.setattr(photos, "MOST_FOR_A_PLAYER", 3)
    upload(client, path, 2)
    assert "at most 2 photos" in words(upload(client, path, 3))
    tap(client, path, "remove 2")
    assert shown(upload(client, path, 3))
    copy = client.post(f"{path}copy/").url
    assert "It has no photos" in words(client.get(copy)) and shown(upload(client, copy))
    assert "at most 3 photos in all" in words(upload(client, copy, 3))
    monkeypatch.setitem(rates.ALLOWANCES, "photo", ("photos", 0, 0))
    assert upload(client, path).status_code == 429


def test_photos_go_with_a_line_past_undo_a_pruned_roster_and_an_account(client, path, boss):
    upload(client, path, 2)
    tap(client, path, "remove 2")
    stored(path).steps.all().delete()
    assert prune()["photos of removed lines"] == 1 and seen(client, path)
    Roster.objects.update(deleted_at=timezone.now() - timedelta(days=31))
    prune()
    own = imported(boss, ANTS, "CyberSpider")
    upload(boss, own)
    assert Photo.objects.count() == 1
    stored(own).owner.delete()
    assert not Photo.objects.exists()


def pictures_on_cards(client, path):
    page = client.get(f"{path}print/?kind=cards")
    job = page.context["order"].job(page.wsgi_request)
    return [dict(job.pictures).get(card.unit.picture) for card in job.parts[0].cards]


def test_it_prints_on_its_own_lines_card(client, path):
    tap(client, path, "duplicate 1")
    assert pictures_on_cards(Client(), share(client, path)) == [bytes(Photo.objects.get().data), None, None, None]


def test_community_and_imported_rosters_take_photos(client):
    built = client.post(f"/games/{load_game(moss_wars()).slug}/start/", {"start": "snails"}).url.partition("?")[0]
    tap(client, built, "add slider")
    (line,) = (each["line"] for each in stored(built).choices["selections"])
    assert shown(upload(client, built, line)) and any(pictures_on_cards(client, built))
    foreign = client.post("/import/", {"file": SimpleUploadedFile("a.ros", as_xml(roster()))}).url.partition("?")[0]
    action = html.fromstring(client.get(foreign).text).xpath("//form[@data-photo]/@action")[0]
    assert len(shown(upload(client, foreign, action.split("/")[4]))) == 1 and any(pictures_on_cards(client, foreign))


def test_both_lines_keep_the_photo_when_just_one_is_changed(client):
    path = imported(client, SC, "3x Marine")
    upload(client, path)
    tap(client, path, "split 1")
    assert seen(client, path, 2).tobytes() == seen(client, path, 1).tobytes()
    upload(client, path, 1, "red")
    assert seen(client, path, 2).tobytes() != seen(client, path, 1).tobytes()
    undo(client, path)
    assert seen(client, path, 1) and not seen(client, path, 2)


def test_changing_just_one_keeps_within_the_limit_of_photos(client, monkeypatch):
    monkeypatch.setattr(photos, "MOST_IN_A_ROSTER", 1)
    path = imported(client, SC, "3x Marine")
    upload(client, path)
    tap(client, path, "split 1")
    assert stored(path).lines_made == 2 and list(stored(path).photo_hashes) == [1]


def test_the_set_force_keeps_the_photos_of_models_that_stay(client):
    path = imported(client, SST, "Scenario: Under Siege", "Trooper: Railgun")
    upload(client, path)
    tap(client, path, "set-force")
    force = army_of(stored(path)).force
    assert [unit.picks[0].name for unit in force.units if seen(client, path, unit.line)] == ["Railgun"]
