"""The pages that show two rosters side by side, and who may see them."""

import pytest
from django.test import Client
from lxml import html

from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.exchange.samples import as_xml, roster
from tests.helpers import SST, change_unit, imported, stored, tap, words
from tests.rosters.shelves import id_of, named, texts, variant_of

pytestmark = pytest.mark.django_db


def compared(client, first, second):
    return client.get(f"{first}compare/", {"with": id_of(second)})


def share(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    return f"/shared/{stored(path).share_token}/"


def test_a_variant_is_one_tap_from_its_original(client):
    original = named(client, "Raiders", "Limit: 60", "3x Marine", "Ghost")
    variant = variant_of(client, original)
    for value in ("add marine", "take ghost", "add medivac", "limit 100"):
        tap(client, variant, value)
    (address,) = html.fromstring(client.get("/rosters/").text).xpath("//a[normalize-space()='Compare']/@href")
    assert address in client.get(variant).text
    page = client.get(address, follow=True)
    assert texts(page, "//a[contains(@class, 'head')]") == ["Raiders", "Raiders v2"]
    assert texts(page, "//li[@class='dropped' or @class='added']//b") == ["Ghost", "Medivac"]
    assert "Marine More +13" in words(page) and "Limit 60 pts 100 pts" in words(page)


def test_with_its_original_deleted_a_variant_meets_its_sibling_or_a_choice(client):
    original = named(client, "Raiders")
    second, third = variant_of(client, original), variant_of(client, original)
    client.post(f"{original}delete/")
    page = words(client.get(f"{third}compare/original/", follow=True))
    assert "original has been deleted" in page and "Raiders v2 Raiders v3" in page and "the same units" in page
    client.post(f"{second}delete/")
    assert "Compare Raiders v3 with…" in words(client.get(f"{third}compare/original/", follow=True))


def test_each_roster_keeps_its_own_revision_and_verdict(client):
    old = named(client, "Old", "Limit: 13", "Marine")
    change_unit("marine", cost=15)
    page = compared(client, old, named(client, "New", "Limit: 13", "Marine"))
    assert texts(page, "//span[contains(@class, 'verdict')]") == ["Legal", "Not legal"]
    assert all(said in words(page) for said in ("Revision 1 2", "Marine Another price +2", "2 pts over the limit"))
    assert stored(old).revision.number == 1


def test_a_community_games_set_up_is_compared_as_settings(client):
    slug = load_game(FILES).slug
    first, second = (
        imported(client, slug, "Faction: Wardens", f"Doctrine: {doctrine}", captain, f"Warden Squad: {size}x Warden")
        for doctrine, captain, size in (
            ("Iron Wall", "Warden Captain", 4),
            ("Night Watch", "Warden Captain: Great Maul", 9),
        )
    )
    page = compared(client, first, second)
    assert texts(page, "//span[@class='tag']") == ["Equipped otherwise", "Resized"]
    assert all(said in words(page) for said in ("Doctrine Iron Wall Night Watch", "Models 6 11", "Wounds 11 16"))


def test_other_builders_rosters(client):
    fewer = roster()
    fewer["forces"][0]["forces"][0]["selections"] = []
    first, second = (
        client.post("/import/", {"text": as_xml(each).decode()}).url.partition("?")[0] for each in (roster(), fewer)
    )
    page = compared(client, first, second)
    assert (
        texts(page, "//li[@class='dropped']//b") == ["Ogre"]
        and len(texts(page, "//*[@class='verdict unchecked']")) == 2
    )
    assert "Marine" in words(compared(client, first, named(client, "Ours")))


def test_the_choice_leads_with_variants_and_then_the_same_game(client):
    original = named(client, "Raiders")
    variant_of(client, original)
    named(client, "Same game")
    imported(client, SST, "Name: Other game", "Trooper")
    page = client.get(f"{original}compare/")
    assert texts(page, "//a[contains(@class, 'choice')]//b") == ["Raiders v2", "Same game", "Other game"]


def test_ones_own_beside_a_shared_one_until_it_is_withdrawn(client):
    rival, own = Client(), named(client, "Mine")
    theirs = named(rival, "Theirs", "Ghost")
    link = share(rival, theirs)
    (address,) = html.fromstring(client.get(f"{link}compare/").text).xpath("//a[contains(@class, 'choice')]/@href")
    for page in (client.get(address), client.get(f"{own}compare/", {"link": f" https://club.example{link}print/"})):
        assert texts(page, "//li[@class='added']//b") == ["Ghost"] and id_of(theirs) not in page.text
    rival.post(f"{theirs}share/", {"shared": "no"})
    assert client.get(address).status_code == 404 and "Theirs" not in client.get(address).text


@pytest.mark.parametrize("parameter", ["with", "link"])
def test_a_private_roster_is_answered_as_one_that_does_not_exist(client, parameter):
    own, private = named(client, "Mine"), named(Client(), "Secret")
    client.get(own)  # which shows the news of its import
    real, unreal = (client.get(f"{own}compare/", {parameter: each}) for each in (id_of(private), "0" * 16))
    assert (real.status_code, words(real)) == (404, words(unreal))
