"""Folders in My rosters, through all that can happen to a roster or its keeper."""

import zipfile
from datetime import timedelta
from io import BytesIO

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from armybuilder.accounts.models import User
from armybuilder.hosting.backups import restore_backup, write_backup
from armybuilder.rosters import folders
from armybuilder.rosters.models import Folder, Roster
from tests.helpers import PASSWORD, stored, words
from tests.rosters.shelves import id_of, named, new_folder, shelf, texts, titles, upload, variant_of

pytestmark = pytest.mark.django_db


def test_with_no_folder_nothing_stands_before_the_rosters(client):
    for name in "ABC":
        named(client, name)
    page = words(client.get("/rosters/"))
    assert shelf(client) == {"": ["C", "B", "A"]}
    assert "Move" not in page and "folder" not in page[: page.index("New roster")]


def test_a_folder_is_made_filled_renamed_and_removed(client):
    first, second, _ = (named(client, name) for name in "ABC")
    before = stored(first)
    folder = new_folder(client, " Club  <b>night</b> ", first, second)
    assert shelf(client) == {"": ["C"], "Club <b>night</b>": ["B", "A"]}
    assert (stored(first).version, stored(first).updated_at) == (before.version, before.updated_at)
    client.post(f"{folder}rename/", {"name": "League"})
    assert shelf(client) == {"": ["C"], "League": ["B", "A"]}
    client.post(f"{folder}remove/")
    assert shelf(client) == {"": ["C", "B", "A"]}


def test_one_roster_moves_to_a_folder_a_new_one_and_none(client):
    path, folder = named(client, "A"), new_folder(client, "Old")
    client.post(f"{path}move/", {"into": id_of(folder)})
    assert shelf(client) == {"": [], "Old": ["A"]}
    assert client.post(f"{path}move/", {"name": "New"}).url == folder
    assert shelf(client) == {"": [], "New": ["A"], "Old": []}
    client.post(f"{path}move/", {"into": ""})
    assert shelf(client) == {"": ["A"], "New": [], "Old": []}


@pytest.mark.parametrize(
    ("name", "said"), [(" \x00 ", "needs a name"), ("x" * 61, "at most 60"), ("ÄRGER", "called “ÄRGER” already")]
)
def test_a_bad_name_is_refused_and_stays_in_its_field(client, name, said):
    new_folder(client, "Ärger")
    page = client.post(f"{new_folder(client, 'Other')}rename/", {"name": name})
    assert page.status_code == 400 and said in words(page) and f'value="{name}"' in page.text
    assert list(shelf(client)) == ["", "Other", "Ärger"]


def test_folders_are_limited_and_one_name_is_one_folder(client, monkeypatch):
    monkeypatch.setattr(folders, "MOST_FOLDERS", 1)
    assert new_folder(client, "Club") == new_folder(client, "CLUB")
    assert "at most 1 folders" in words(client.post("/rosters/folders/", {"name": "More"}))


def test_a_second_device_finds_the_folder_gone(client):
    path, folder = named(client, "A"), new_folder(client, "Club")
    client.post(f"{folder}remove/")
    sent = {"name": "Other", "roster": id_of(path)}
    pages = [client.post(folder + each, sent, follow=True) for each in ("add/", "rename/", "remove/")]
    pages += [client.get(folder, follow=True), client.post(f"{path}move/", {"into": id_of(folder)})]
    assert all("has been removed, perhaps on another device" in words(page) for page in pages)
    assert shelf(client) == {"": ["A"]}


def test_a_stranger_can_neither_see_nor_use_a_folder(client):
    path = named(client, "Secret")
    folder, stranger = new_folder(client, "Private", path), Client()
    theirs = named(stranger, "Theirs")
    for each in ("", "add/", "rename/", "remove/"):
        page = words(stranger.post(folder + each, {"name": "Taken", "roster": id_of(theirs)}, follow=True))
        assert "Private" not in page and "Secret" not in page
    stranger.post(f"{theirs}move/", {"into": id_of(folder)})
    new_folder(stranger, "Private", path)
    assert (shelf(client), shelf(stranger)) == ({"": [], "Private": ["Secret"]}, {"": ["Theirs"], "Private": []})


def test_search_looks_in_folders_and_at_their_names(client):
    new_folder(client, "League", named(client, "Raiders"))
    named(client, "Rangers")
    assert titles(client, "/rosters/?q=ra") == ["Rangers", "Raiders"]
    assert titles(client, "/rosters/?q=LEAGUE") == ["Raiders"] and "In League" in words(client.get("/rosters/?q=raid"))


def test_a_restored_roster_returns_to_its_folder_if_that_is_still_there(client):
    path = named(client, "A")
    folder = new_folder(client, "Club", path)
    assert client.post(f"{path}delete/").url == folder
    assert texts(client.get("/rosters/"), "//ul[@class='folders']//small") == ["0 rosters"]
    assert titles(client, "/rosters/?deleted") == ["A"]
    client.post(f"{path}restore/")
    assert shelf(client) == {"": [], "Club": ["A"]}
    for address in (f"{path}delete/", f"{folder}remove/", f"{path}restore/"):
        client.post(address)
    assert shelf(client) == {"": ["A"]}


def test_signing_in_brings_a_guests_folders_and_joins_those_of_one_name(client):
    account = Client()
    account.force_login(
        User.objects.create_user("wren", password=PASSWORD), "django.contrib.auth.backends.ModelBackend"
    )
    new_folder(account, "Club", named(account, "A"))
    new_folder(client, "club", named(client, "B"))
    new_folder(client, "Ideas", named(client, "C"))
    client.post("/account/sign-in/", {"username": "wren", "password": PASSWORD})
    assert shelf(account) == {"": [], "Club": ["B", "A"], "Ideas": ["C"]} and Folder.objects.count() == 2


def test_download_all_brings_folders_back_and_moves_nothing_that_is_here(client):
    new_folder(client, "Club/../ночь", named(client, "A"))
    new_folder(client, "Empty")
    binned = named(client, "B")
    new_folder(client, "Old", binned)
    client.post(f"{binned}delete/")
    data, elsewhere = client.get("/rosters.zip").content, Client()
    upload(elsewhere, data)
    assert shelf(elsewhere) == shelf(client) == {"": [], "Club/../ночь": ["A"], "Empty": [], "Old": []}
    assert Roster.objects.filter(folder__name="Old").exclude(deleted_at=None).count() == 2
    client.post(f"{Roster.objects.earliest('pk').get_absolute_url()}move/", {"into": ""})
    assert "Left out 2" in words(upload(client, data)) and titles(client) == ["A"]


@pytest.mark.parametrize(
    "content", [b"", b"\xff\x00\x01", b"7", b"[[]]", b'{"folder": []}', pytest.param(b"[" * 90_000, id="deep")]
)
@pytest.mark.parametrize("name", ["1-A.extras/place.json", "folders.extras/empty.json"], ids=["place", "empty"])
def test_a_damaged_note_of_folders_costs_only_itself(client, name, content):
    named(client, "A")
    out, elsewhere = BytesIO(client.get("/rosters.zip").content), Client()
    with zipfile.ZipFile(out, "a") as archive:
        archive.writestr(name, content)
    assert f"{name.partition('/')[2]} was left out." in words(upload(elsewhere, out.getvalue()))
    assert shelf(elsewhere) == {"": ["A"]}


@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_folders_and_variants(client, tmp_path):
    path = named(client, "A")
    folder = new_folder(client, "Club", path)
    variant = variant_of(client, path)
    write_backup(tmp_path / "backup.zip")
    client.post(f"{folder}remove/")
    stored(path).delete()
    restore_backup(tmp_path / "backup.zip", overwrite=True)
    assert shelf(client) == {"": [], "Club": ["A", "A v2"]} and stored(variant).original == stored(path)


def test_pruning_takes_only_the_folders_of_guests_who_have_gone(client, boss, run):
    gone, long_ago = Client(), timezone.now() - timedelta(days=500)
    new_folder(gone, "Gone", named(gone, "A"))
    new_folder(boss, "An account’s")
    Roster.objects.update(opened_at=long_ago)
    new_folder(client, "Empty, but its guest is about")
    named(client, "B")
    Folder.objects.update(made_at=long_ago)
    new_folder(Client(), "Just made")
    assert "Would delete 1 folders" in run("prune", "--dry-run").out and "Deleted 1 folders" in run("prune").out
    assert Folder.objects.count() == 3 and not Folder.objects.filter(name="Gone")


def test_many_folders_and_variants_cost_no_more_queries(client):
    def grow(name):
        variant_of(client, named(client, name))
        inside = named(client, name)
        new_folder(client, name, inside)
        new_folder(client, "Club", variant_of(client, inside))

    def counts():
        for address in ("/rosters/", "/rosters/?q=terran", folder, f"{folder}add/"):
            client.get(address)
            with CaptureQueriesContext(connection) as queries:
                client.get(address)
            yield len(queries)

    folder = new_folder(client, "Club")
    grow("A")
    few = list(counts())
    for name in "BCD":
        grow(name)
    assert list(counts()) == few
