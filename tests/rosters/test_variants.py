"""A player's copy of their own roster: its name, and its place beside its original."""

import pytest
from django.test import Client

from armybuilder.rosters.models import Roster
from armybuilder.rosters.variants import nearest_kin, next_name
from tests.exchange.samples import as_xml, roster
from tests.helpers import force_at, stored, tap, words
from tests.rosters.shelves import named, new_folder, shelf, titles, upload, variant_of

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("title", "taken", "name"),
    [
        ("Raiders", [], "Raiders v2"),
        ("Raiders", ["Raiders v2", "Raiders v7", "Rangers v9"], "Raiders v8"),
        ("Raiders v2", ["Raiders"], "Raiders v3"),
        ("x" * 80, ["x" * 71 + " v2"], "x" * 71 + " v3"),
    ],
)
def test_a_variant_gets_the_next_number(title, taken, name):
    assert next_name(title, taken) == name


def test_variants_stay_beside_their_original_whichever_was_changed_last(client):
    original, other = named(client, "Raiders"), named(client, "Other")
    second = variant_of(client, original)
    variant_of(client, second)
    tap(client, other, "add ghost")
    assert titles(client) == ["Other", "Raiders", "Raiders v2", "Raiders v3"]
    tap(client, second, "add ghost")
    assert titles(client) == ["Raiders", "Raiders v2", "Raiders v3", "Other"]
    assert "Variant of Raiders v2" in words(client.get("/rosters/")) and force_at(original).models == 1


def test_a_variant_starts_in_its_originals_folder(client):
    original = named(client, "Raiders")
    new_folder(client, "Club", original)
    variant_of(client, original)
    assert shelf(client) == {"": [], "Club": ["Raiders", "Raiders v2"]}


def test_variants_outlive_their_original_together(client):
    original = named(client, "Raiders")
    second, _, third = variant_of(client, original), named(client, "Other"), variant_of(client, original)
    assert nearest_kin(stored(third)) == stored(original)
    client.post(f"{original}delete/")
    assert nearest_kin(stored(third)) == stored(second)
    stored(original).delete()
    assert titles(client) == ["Raiders v2", "Raiders v3", "Other"] and nearest_kin(stored(third)) == stored(second)


def test_a_strangers_copy_has_no_tie_to_the_original(client):
    original = named(client, "Raiders")
    new_folder(client, "Club", original)
    client.post(f"{original}share/", {"shared": "yes"})
    copy = stored(Client().post(f"/shared/{stored(original).share_token}/copy/").url)
    assert (str(copy), copy.original, copy.family, copy.folder) == ("Raiders (copy)", None, "", None)


def test_download_all_keeps_variants_and_the_name_of_an_imported_one(client):
    original = client.post("/import/", {"text": as_xml(roster()).decode()}).url.partition("?")[0]
    title = force_at(original).title
    named(client, "Other")
    variant_of(client, original)
    elsewhere = Client()
    upload(elsewhere, client.get("/rosters.zip").content)
    assert titles(elsewhere) == titles(client) == [title, f"{title} v2", "Other"]
    assert titles(elsewhere, "/rosters/?q=v2") == [f"{title} v2"]
    back = Roster.objects.latest("pk")
    assert back.original.guest == back.guest != stored(original).guest


def test_a_variant_that_is_imported_again_finds_the_original_that_is_still_here(client):
    original = named(client, "Raiders")
    variant = variant_of(client, original)
    data = client.get("/rosters.zip").content
    stored(variant).delete()
    upload(client, data)
    assert nearest_kin(Roster.objects.latest("pk")) == stored(original)
