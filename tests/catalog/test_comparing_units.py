"""Two or three units side by side, from a game's pages, the builder and a read-only roster."""

import pytest
from django.test import Client
from lxml import html

from armybuilder.hosting import rates
from catalog.models import Game
from catalog.pages.unit_comparison import compare_units
from catalog.rules.force import Force, ForceUnit, Profile, Stat
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.exchange.samples import as_xml, roster
from tests.helpers import JSON, SC, imported, stored, tap, words
from tests.rosters.shelves import texts

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
HEADS = "//div[contains(@class, 'heads')]//b"


def follow(client, page, *labels):
    """Taps the first link or button that begins with each label."""
    for label in labels:
        tree = html.fromstring(page.text)
        tree.make_links_absolute(page.wsgi_request.build_absolute_uri())
        links = tree.xpath("//main//a[starts-with(normalize-space(), $label)][contains(@href, 'unit=')]", label=label)
        if links:
            page = client.get(links[0].get("href"))
        else:
            (button,) = tree.xpath("//main//button[normalize-space()=$label][@name='unit']", label=label)
            page = client.get(button.getparent().get("action"), {"unit": button.get("value")})
        assert page.status_code == 200
    return page


def test_an_authored_games_units_from_a_units_page(client):
    page = follow(client, client.get(f"/games/{SC}/units/marine/"), "Compare", "Ghost", "Add a third", "Zealot")
    assert texts(page, HEADS) == ["A Marine", "B Ghost", "C Zealot"] and "Add a third" not in words(page)
    assert texts(page, "//tr[@class='differs']")[0].startswith("Price 13 pts")
    assert texts(follow(client, page, "Replace", "Medivac"), HEADS) == ["A Ghost", "B Zealot", "C Medivac"]


def test_a_community_games_units_of_two_factions(client):
    slug = load_game(FILES).slug
    page = follow(client, client.get(f"/games/{slug}/factions/wardens/units/warden-squad/"), "Compare")
    page = client.get(f"/games/{slug}/compare/", {"unit": page.wsgi_request.GET["unit"], "faction": "mirefolk"})
    page = follow(client, page, "Reed Stalkers")
    facts = ("Price 90 pts 36 pts", "Models 5 3", "Wounds in all 6 3", "Price per wound 15 12")
    assert all(said in words(page) for said in (*facts, "Only Reed Stalkers Wade:", "AB Infantry"))


def test_a_line_beside_an_offer_and_an_offer_beside_a_line(client):
    path = imported(client, load_game(FILES).slug, "Faction: Wardens", "Warden Captain: Great Maul")
    line = next(each["line"] for each in stored(path).choices["selections"] if each["key"] == "warden-captain")
    page = follow(client, client.get(path, {"tab": "list", "open": line}), "Compare", "Warden Captain 80")
    assert "Price 90 pts 80 pts" in words(page) and "In common" in words(page)
    assert texts(page, "//th[@class='who'][@scope='row']")[-2:] == ["A Great Maul", "B Sabre"]
    peek = client.get(path, {"peek": "beacon-wagon"})
    assert "Favour 2 –" in words(follow(client, peek, "Compare", "Warden Captain Great Maul"))
    live = client.get(path, {"peek": "beacon-wagon"}, headers=JSON).json()["regions"]
    assert f"{path}compare/units/?unit=offer-" in "".join(live.values())


def test_a_line_that_was_removed_meanwhile_is_left_out(client):
    path = imported(client, SC, "Marine", "Ghost")
    tap(client, path, "remove 2")
    page = client.get(f"{path}compare/units/?unit=line-1&unit=line-2")
    assert texts(page, HEADS) == ["A Marine"] and "no longer here" in words(page)


def test_an_imported_roster_and_its_link(client):
    path = client.post("/import/", {"text": as_xml(roster()).decode()}).url.partition("?")[0]
    client.post(f"{path}share/", {"shared": "yes"})
    for reader, address in ((client, path), (Client(), f"/shared/{stored(path).share_token}/")):
        page = follow(reader, reader.get(address), "Compare", "Ogre")
        assert texts(page, HEADS) == ["A Archers “The Reeds”", "B Ogre"] and "Wounds in all 10 8" in words(page)
    assert stored(path).public_id not in page.text


@pytest.mark.parametrize(
    "name",
    ["", "/", "wardens/", "wardens/no", "offer-²-x", "offer-99-x", "line-99", pytest.param("é" * 900, id="long")],
)
def test_a_name_that_means_nothing_is_left_out(client, name):
    slug = load_game(FILES).slug
    for start in (f"/games/{SC}/compare/", f"/games/{slug}/compare/"):
        assert "no longer here" in words(client.get(start, {"unit": name, "faction": name, "page": name}))
    path = imported(client, slug, "Faction: Wardens", "Warden Captain")
    assert "no longer here" in words(client.get(f"{path}compare/units/", {"unit": name}))


def test_pairs_are_not_for_robots_and_count_as_browsing(client, monkeypatch, settings):
    monkeypatch.setitem(rates.ALLOWANCES, "browse", ("pages", 1, 1))
    settings.RATE_FACTOR = 1
    page = client.get(f"/games/{SC}/compare/?unit=marine")
    links = html.fromstring(page.text).xpath("//a[contains(@href, 'unit=')]")
    assert "nofollow" in page["X-Robots-Tag"] and {link.get("rel") for link in links} == {"nofollow"}
    assert Client().get(f"/games/{SC}/compare/?unit=ghost").status_code == 429


def test_a_draft_games_units_are_not_shown(client):
    Game.objects.filter(slug=SC).update(draft=True)
    assert client.get(f"/games/{SC}/compare/?unit=marine&unit=ghost").status_code == 404


def test_columns_are_aligned_and_only_what_differs_between_units_is_marked():
    def line(name, **stats):
        return Profile(name, tuple(Stat(*pair) for pair in stats.items()))

    net, hook = line("Net", Reach="2"), line("Hook", Reach="1")
    eels = ForceUnit("Eels", profiles=(line("Eel", M="4", A="1"), line("Chief", M="4", A="2")), weapons=(net,))
    otters = ForceUnit(
        "Otters", profiles=(line("Otter", A="1", M="6", Swim="3"), line("Chief", A="2", M="6")), weapons=(net, hook)
    )
    found = compare_units([eels, otters], Force("", "fen", "Fen", "", ()))
    ((stats,), (weapons,)) = found.stats, found.weapons
    assert stats.columns == ["M", "A", "Swim"]
    assert [stats.rows[0].cells, stats.rows[2].cells] == [
        [("4", True), ("1", False), ("", True)],
        [("6", True), ("1", False), ("3", True)],
    ]
    assert [(row.owners, row.name, row.is_common) for row in weapons.rows] == [
        ("B", "Hook", False),
        ("AB", "Net", True),
    ]


def test_a_mount_makes_no_difference_between_like_riders():
    rider, horse = (Profile("", (Stat("M", move),), use=use) for move, use in (("4", "stats"), ("8", "part")))
    units = [ForceUnit("Knight", profiles=(rider, horse)), ForceUnit("Squire", profiles=(rider,))]
    (table,) = compare_units(units, Force("", "fen", "Fen", "", ())).stats
    assert [row.cells for row in table.rows] == [[("4", False)], [("8", False)], [("4", False)]]
