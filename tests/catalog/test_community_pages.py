"""Browsing a community game, and the pictures of cards on any game's pages."""

import re
from io import BytesIO

import pytest
from PIL import Image

from armybuilder.hosting.middleware import Unavailable
from armybuilder.printing import output
from catalog.models import Game
from tests.community import builders as b
from tests.community import loading, small_game
from tests.helpers import SC, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return f"/games/{loading.load_game(small_game.FILES).slug}/"


def names(response):
    return [unit.name for unit in response.context["listing"].units]


def crawl(client, start):
    """Every page of a game that can be reached by its links."""
    waiting, pages = [start], {}
    for path in waiting:
        if path not in pages:
            pages[path] = response = client.get(path)
            assert response.status_code == 200, path
            waiting += re.findall(rf'<a [^>]*href="({start}[^"#]*)', response.text)
    return pages


def test_every_link_leads_to_a_page_and_what_the_game_lacks_is_not_found(client, game):
    pages = crawl(client, game)
    assert sum("/units/" in path for path in pages) == 7
    assert "The Lantern War club" in words(pages[game])
    lacking = ["rules/", "roll/", "scenarios/any/", "units/warden-squad/", "cards.webp", "factions/sellswords/"]
    lacking += [f"factions/mirefolk/units/warden-squad/{rest}" for rest in ("", "card.webp")]
    for rest in (*lacking, "factions/~00~FF/units/~/", "factions/~00/units/x/card.webp"):
        assert client.get(game + rest).status_code == 404, rest


def test_keys_may_hold_any_sign(client):
    odd = loading.catalogue("../Odd: 5% ~é", loading.units(**{"A/b. c?": 3, "..": 4}))
    slug = loading.load_game({"game.gst": loading.system(), "odd.cat": odd}).slug
    units = [page.context["unit"].name for path, page in crawl(client, f"/games/{slug}/").items() if "/units/" in path]
    assert sorted(units) == ["..", "A/b. c?"]


def test_a_faction_lists_units_under_headings_to_search_filter_and_sort(client, game):
    wardens = f"{game}factions/wardens/"
    page = client.get(wardens)
    assert names(page) == ["Warden Captain", "Warden Squad", "Beacon Wagon", "Hired Ogre"]
    assert "Support Beacon Wagon 140 pts" in words(page) and 'Sun Lance 36"' in words(page)
    assert names(client.get(wardens, {"q": "flare"})) == ["Warden Squad"]
    assert names(client.get(wardens, {"keyword": "Infantry"})) == ["Warden Captain", "Warden Squad"]
    assert names(client.get(wardens, {"sort": "cheap"}))[2:] == ["Hired Ogre", "Beacon Wagon"]


def test_a_faction_lists_what_only_another_kind_of_force_takes(client):
    forces = b.force("Patrol", b.tagged("foot")), b.force("Siege", b.force("Battery", b.tagged("guns")))
    system = b.system_file("Forts", b.currency("pts"), b.category("Foot"), b.category("Guns"), *forces)
    units = b.model("Guard", b.heading("foot"), b.cost(5)), b.model("Mortar", b.heading("guns"), b.cost(50))
    slug = loading.load_game({"forts.gst": system, "keep.cat": b.catalogue_file("Keep", "forts", *units)}).slug
    assert names(client.get(f"/games/{slug}/factions/keep/")) == ["Guard", "Mortar"]
    assert "Mortar" in words(client.get(f"/games/{slug}/factions/keep/units/mortar/"))


def test_a_unit_shows_its_stats_rules_and_priced_options(client, game):
    text = words(client.get(f"{game}factions/wardens/units/warden-captain/"))
    for part in ("80 pts", 'M 6" Sv 3+ W 5', "adds 1 to its saves", "Steadfast", "Great Maul +10 pts Range Melee"):
        assert part in text


def test_an_option_that_only_holds_others_shows_them(client):
    system = b.system_file("Raids", b.currency("pts"), b.category("Foot"), b.force("Band", b.tagged("foot")))
    kit = b.entry("Kit", b.most(1), b.group("Tools", b.entry("Crowbar", b.cost(7), b.most(1))))
    thieves = b.catalogue_file("Thieves", "raids", b.model("Thief", b.heading("foot"), b.cost(5), kit))
    slug = loading.load_game({"raids.gst": system, "thieves.cat": thieves}).slug
    assert "Crowbar +7 pts" in words(client.get(f"/games/{slug}/factions/thieves/units/thief/"))


def test_pages_show_real_cards(client, game):
    pages = {"/": 3, f"/games/{SC}/units/marine/": 1, f"{game}factions/wardens/units/warden-captain/": 1}
    for path, cards in pages.items():
        response = client.get(re.search(r'src="([^"]*\.webp[^"]*)', client.get(path).text)[1])
        picture = Image.open(BytesIO(response.content))
        assert picture.width / picture.height == pytest.approx(cards * 69 / 94, rel=0.01)
        assert len(picture.getcolors(2**24)) > 1000
        assert ("no-cache" if path.startswith(game) else "max-age=86400") in response["Cache-Control"]


def test_a_cards_back_stands_in_while_nothing_can_be_printed(client, monkeypatch):
    def refuse(job):
        raise Unavailable("Pango is missing.")

    monkeypatch.setattr(output, "pdf_of", refuse)
    response = client.get(f"/games/{SC}/units/reaper/card.webp")
    assert response["Content-Type"] == "image/svg+xml" and "<path" in response.text
    assert "no-store" in response["Cache-Control"]


def test_a_drafts_pages_and_cards_are_hidden(client, game):
    Game.objects.update(draft=True)
    unit = f"{game}factions/wardens/units/warden-captain/"
    for path in (game, f"{game}factions/", unit, f"{unit}card.webp", f"/games/{SC}/cards.webp"):
        assert client.get(path).status_code == 404
