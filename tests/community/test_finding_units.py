"""Finding a unit in a large faction: what is kept apart, what tells offers apart, and what a preview shows."""

import pytest
from django.urls import reverse
from lxml.html import fromstring

from catalog.engines.community import armoury
from catalog.presentations import operations
from catalog.presentations.reading import read_presentation
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.unit_search import Search
from tests.community import builders as b
from tests.community import small_game
from tests.community.loading import load_game
from tests.community.river_clans import FILES, troops
from tests.community.rosters import rules_with
from tests.helpers import JSON, force_at, imported
from tests.rosters.live_page import LivePage

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def text(element):
    return " ".join(element.text_content().split())


class UnitList(LivePage):
    def __init__(self, client):
        self.game = load_game(FILES)
        super().__init__(client, client.post(f"/games/{self.game.slug}/start/", {"start": "otters"}).url)

    def offers(self):
        return {offer.get("data-key"): text(offer.find_class("face")[0]) for offer in self.page.find_class("offer")}

    def words(self, part):
        return text(self.page.get_element_by_id(part))


@pytest.fixture
def page(client):
    return UnitList(client)


def presentation(fields):
    return read_presentation(f"format: 1\nsystem: river-clans\n{fields}".encode()).presentation


def test_legends_and_allies_are_out_of_the_way_until_asked_for(page):
    assert not page.offers().keys() & {"old-guard-legends", "mudlarks", "stilt-walkers"}
    assert page.words("shelves") == "More units Legends 2 Herons 1"
    page.look(shelf="Legends")
    assert list(page.offers()) == ["mudlarks", "old-guard-legends"]
    page.look(shelf="No such shelf")
    assert "waders" in page.offers()


def test_a_search_finds_them_and_says_whose_they_are(page):
    page.look(q="mud")
    assert page.offers()["mudlarks"].startswith("Mudlarks Legends")
    page.look(q="stilt", shelf="Legends")
    assert page.offers()["stilt-walkers"].startswith("Stilt Walkers Herons")


def test_one_that_is_in_the_roster_stays_in_view(page):
    page.tap("add mudlarks")
    assert "mudlarks" in page.offers() and "old-guard-legends" not in page.offers()
    page.tap("undo")
    assert "mudlarks" not in page.offers()


def test_the_allies_panel_has_allied_units_and_whole_forces(page):
    page.look(forces="own")
    assert page.words("allied-units").endswith("Herons 1") and "+ Clan" in page.words("new-force")


def test_a_faction_of_nothing_but_legends_shows_them():
    rules = rules_with(troops("Old Guard [Legends]"))
    found = rules.look(rules.start(Choices(faction="side"))).find(Search(shelf=""))
    assert (found.keys, found.shelves) == (("old-guard-legends",), ())


def test_editors_set_units_aside_and_bring_them_back(page):
    operations.plan_replacing(page.game, presentation("aside:\n  Raft *: Ferries\n  Legends: none")).apply()
    page.look()
    assert "mudlarks" in page.offers() and "raft-1" not in page.offers()
    assert page.words("shelves") == "More units Ferries 30 Legends 1 Herons 1"


def test_a_long_label_is_refused():
    with pytest.raises(InputError, match=r"Line 4, aside: .* 1 to 30 characters"):
        presentation(f"aside:\n  Raft: {'x' * 31}")


def test_twins_are_told_apart_by_what_differs(page):
    shown = {key: face.partition(" 10")[0] for key, face in page.offers().items()}
    assert (shown["waders"], shown["waders-afloat"]) == ("Waders Taken as Foot", "Waders Taken as Boats")
    assert shown["raft-1"] == "Raft 1" and page.page.xpath("//button[@aria-label='Add Divers (Quick Dip)']")
    assert (shown["deep-divers"], shown["quick-divers"]) == ("Divers Deep Breath", "Divers Quick Dip")


def could_take(html):
    (part,) = html.find_class("armoury")
    return {text(row[0]): text(row[-1]) for row in part.xpath(".//tbody/tr")}


def test_a_preview_has_every_weapon_within_reach_at_its_whole_price(page, client):
    expected = {"Sling": "+2", "Net": "+4", "Harpoon (Elder)": "+8"}
    page.look(peek="waders")
    assert could_take(page.page) == expected
    address = reverse("catalog:faction-unit", args=[page.game.slug, "otters", "waders"])
    assert could_take(fromstring(client.get(address).text)) == expected


def test_an_authored_games_preview_has_its_other_weapons_too(client):
    page = LivePage(client, client.post("/games/mecha-ants/start/", {"start": "//"}).url, peek="mechaant")
    assert list(could_take(page.page)) == ["Clamp"]


def test_a_preview_of_options_without_end_stops_and_says_so(monkeypatch):
    monkeypatch.setattr(armoury, "MOST_OPTIONS", 50)
    loop = b.entry("Pack", b.link("pack", id="left"), b.link("pack", id="right"))
    rules = rules_with(troops("Mule", b.link("pack")), b.shared(loop))
    assert not rules.look(rules.start(Choices(faction="side"))).armoury("mule").is_whole


def test_a_price_from_is_what_must_fit(page, client):
    page.tap("limit 50")
    assert not page.page.find_class("no-room")
    page.tap("limit 49")
    assert [offer.get("data-key") for offer in page.page.find_class("no-room")] == ["chief"]
    units = {unit["key"]: unit for unit in client.get(f"/api/v1/games/{page.game.slug}/units?faction=otters").json()}
    assert (units["chief"]["cost"], units["chief"]["least_cost"], units["waders"]["least_cost"]) == (10, 50, None)


def test_the_faction_page_has_its_own_units_first(page, client):
    shown = fromstring(client.get(reverse("catalog:faction", args=[page.game.slug, "otters"])).text)
    headings = [text(each) for each in shown.xpath("//h2[starts-with(@id, 'heading-')]")]
    assert headings[:3] == ["Chiefs", "Foot", "Boats"] and headings[-2:] == ["Legends", "Herons"]


def test_a_band_asks_for_its_leader_and_then_names_him(page):
    page.tap("add-force band otters 1")
    assert "Choose the Band Leader first" in page.words("places")
    page.look(q="drum")
    assert "Not on offer here just now: Drummers." in page.words("offers")
    page.tap("add bandmaster")
    assert list(page.offers()) == ["drummers"]
    assert "Band Bandmaster" in page.words("places") and "can join Bandmaster" in page.words("places")


def test_the_link_to_options_leads_to_the_older_line_that_a_copy_joined(client):
    path = imported(client, load_game(small_game.FILES).slug, "Faction: Wardens", "Beacon Wagon", "Beacon Wagon: Ram")
    plain = min(unit.line for unit in force_at(path).units if unit.name == "Beacon Wagon")
    live = client.post(f"{path}edit/", {"do": "add beacon-wagon"}, headers=JSON).json()["regions"]["added"]
    assert force_at(path).unit_on(plain).count == 2
    reloaded = fromstring(client.get(path).text).get_element_by_id("added")
    for part in (fromstring(live), reloaded):
        assert part.xpath("descendant-or-self::a/@href") == [f"?tab=list&open={plain}#line-{plain}"]


def test_only_a_unit_with_options_gets_a_link_to_them(page):
    page.tap("add waders")
    assert page.words("added") == "Options for Waders"
    page.tap("add raft-1")
    assert page.words("added") == ""
