"""Building a community game's roster, through the page's own buttons."""

import random
import re

import pytest

from tests.community import builders as b
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import codes, force_at, stored
from tests.rosters.live_page import LivePage

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def text(element):
    return " ".join(element.text_content().split())


class Builder(LivePage):
    def __init__(self, client, files=FILES, faction="wardens"):
        self.game = load_game(files)
        super().__init__(client, client.post(f"/games/{self.game.slug}/start/", {"start": faction}).url)

    def press(self, *names):
        for name in names:
            buttons = self.page.xpath("//button[@name='do']")
            button = next(each for each in buttons if (each.get("aria-label") or text(each)).startswith(name))
            answer = self.tap(button.get("value"))
            assert answer.status_code == 200, answer.json()["detail"]
        return self

    def open(self, name):
        self.look(open=next(unit.line for unit in self.force.units if unit.name == name))
        return self

    def words(self, part):
        return text(self.page.get_element_by_id(part))

    @property
    def force(self):
        return force_at(self.path)

    def unit(self, name):
        return next(unit for unit in self.force.units if unit.name == name)


@pytest.fixture
def page(client):
    return Builder(client)


def test_set_up_is_asked_first_and_the_size_sets_the_limit(page):
    assert [text(legend) for legend in page.page.get_element_by_id("setup").iter("legend")] == [
        "Doctrine",
        "Battle Size",
    ]
    assert "Battle Size" not in page.words("offers")
    page.press("Skirmish", "Night Watch")
    assert (page.words("setup"), page.force.size) == ("", "0 / 500 pts")
    page.type("details", limit="450")
    assert page.press("Add Warden Squad").force.limit == 450
    assert page.open("Battle Size").press("Battle (").force.limit == 1000


def test_a_legal_army_with_a_warlord_an_enhancement_and_changed_wargear(page):
    page.press("Skirmish", "Iron Wall", "Add Warden Captain", "Add Warden Squad").open("Warden Captain")
    assert "Ember Lantern" not in page.words("lines") and codes(page.force) == ["too-few"]
    page.open("Doctrine").press("Night Watch").open("Warden Captain").press("Warlord", "Great Maul", "Ember Lantern")
    assert page.unit("Warden Captain").loadout == "Warlord, Great Maul, Ember Lantern"
    assert page.words("total") == "195 / 500 pts 305 left Legal 1 Favour"
    page.type("details", limit_0="0.5")
    assert "1 / 0.5 Favour" in page.words("total") and codes(page.force) == ["over-limit"]


def test_headings_count_and_what_has_no_room_is_dimmed(page):
    page.press("Skirmish", "Add Hired Ogre", *["Add Warden Squad"] * 3)
    assert re.search("Troops 3 of 1–3 270 pts.*Support 1/2 60 pts", page.words("lines"))
    dimmed = [offer.get("data-key") for offer in page.page.find_class("no-room")]
    assert [key.rpartition("::")[2] for key in dimmed] == ["warden-squad", "hired-ogre"]
    assert "− /1 +" in page.words("offers")


def test_a_finding_leads_to_where_it_is_mended(page):
    page.press("Skirmish", "Iron Wall", "Add Warden Captain", "Add Warden Squad").open("Warden Squad")
    page.look(open="")
    (link,) = page.page.get_element_by_id("status").find_class("error")[0]
    line, place = re.fullmatch(r"\?tab=list&open=(\d+)#(.+)", link.get("href")).groups()
    page.look(open=line)
    assert "Warlord" in link.text and page.words(place) == "Warlord"
    page.open("Warden Squad")
    for _ in range(3):
        page.tap(next(value for value in page.buttons() if re.fullmatch(r"option \d+ \d+ -1", value)))
    assert "needs at least 5 from Wardens" in text(page.page.find_class("editor")[0])


def test_forces_are_added_and_units_move_between_them(page):
    page.press("Add Beacon Wagon", "+ Vanguard", "Add Warden Squad").open("Beacon Wagon").press("Move to Vanguard")
    page.look(forces="mirefolk")
    page.press("+ Allied Force", "Add Reed Stalkers")
    placed = [(unit.detachment, unit.name) for unit in page.force.units if unit.is_unit]
    assert placed == [("Vanguard", "Warden Squad"), ("Vanguard", "Beacon Wagon"), ("Allied Force", "Reed Stalkers")]
    page.press("Remove Vanguard and")
    assert page.force.total == 36
    page.tap("undo")
    assert page.force.total == 266


def test_duplicating_attaching_and_splitting(page):
    page.press("Add Warden Captain", "Add Warden Squad", "Add Beacon Wagon", "Add Beacon Wagon")
    page.open("Warden Captain").press("Warden Squad")
    assert (page.unit("Warden Squad").leader, page.unit("Beacon Wagon").count) == ("Warden Captain", 2)
    page.open("Beacon Wagon").press("Change just one", "Ram", "Duplicate")
    assert [unit.total for unit in page.force.units if unit.name == "Beacon Wagon"] == [150, 150, 140]
    page.open("Warden Squad").press("One fewer Warden Squad")
    assert page.unit("Warden Captain").attached_to == ""


def one_faction(*entries):
    system = b.system_file("Tiny", b.currency("pts"), b.force("Band"))
    return {"Tiny.gst": system, "Only.cat": b.catalogue_file("Only", "tiny", *entries)}


def test_a_doubled_unit_fills_itself_and_a_stack_splits(client):
    def doubling(bound):
        return b.modifier("increment", bound, 3, b.when("atLeast", 1, "doubled", "parent"))

    arms = b.group("Arms", *b.exactly(1), b.entry("Axe"), b.entry("Bow", b.cost(2)), default="axe")
    bounds = b.least(3, id="fewest"), b.most(3, id="most"), doubling("fewest"), doubling("most")
    gang = b.unit("Gang", b.model("Thug", b.cost(5), *bounds, arms), b.entry("Doubled", b.most(1)))
    page = Builder(client, one_faction(gang), "only").press("Add Gang").open("Gang")
    page.press("Equip one of the 3")
    page.tap([value for value in page.buttons() if value.endswith("bow 1")][1])
    assert page.press("Doubled").unit("Gang").brief_loadout == "5× Thug [Axe], Thug [Bow], Doubled"
    assert (page.press("Doubled").force.total, page.force.legal) == (17, True)


def test_ids_may_hold_any_sign(client):
    odd = b.unit("Odd One", b.cost(5), b.entry("Hat", b.cost(1), b.most(1), id="a hat/with.dots %41"), id='odd "one"/2')
    page = Builder(client, one_faction(odd), "only").press("Add Odd One").open("Odd One")
    assert page.press("Hat").force.total == 6 and page.press("Remove Odd One").force.total == 0


def test_a_choice_that_a_revision_lacks_is_named_and_can_go_or_come_back(client):
    page = Builder(client, one_faction(b.unit("Imp", b.cost(5), b.entry("Hat", b.most(1))), b.unit("Elf")), "only")
    before = page.press("Add Imp", "Add Elf").open("Imp").press("Hat").force
    load_game(one_faction(b.unit("Imp", b.cost(5))))
    client.post(f"{page.path}revisions/2/")
    page.look()
    assert codes(page.force) == ["unknown-choice"] * 2 and "Hat of Imp" in page.words("status")
    client.post(f"{page.path}revisions/1/")
    assert page.force == before
    client.post(f"{page.path}revisions/2/")
    page.look()
    assert page.press("Remove Elf", "Hat").force.legal


@pytest.mark.parametrize("seed", range(2))
def test_after_any_tap_from_a_stale_page_the_live_page_is_a_fresh_one(page, seed):
    chance, pages = random.Random(seed), [page, LivePage(page.client, page.path)]
    for _ in range(25):
        each, before = chance.choice(pages), stored(page.path).choices
        if before["selections"] and chance.random() < 0.3:
            each.look(open=chance.choice(before["selections"])["line"])
        elif each.tap(chance.choice(each.buttons())).status_code != 200:
            assert stored(page.path).choices == before
        assert each.state() == LivePage(page.client, page.path, **each.query).state()


@pytest.mark.parametrize("is_copy", [False, True])
def test_a_first_edit_does_not_reuse_the_id_of_an_option_that_is_there(client, is_copy):
    gear = b.entry("Sword", *b.exactly(1)), b.entry("Hat", b.cost(1), b.most(1)), b.entry("Cape", b.cost(2), b.most(1))
    page = Builder(client, one_faction(b.unit("Boss", b.cost(5), *b.exactly(1), *gear)), "only")
    if is_copy:
        page.open("Boss").press("Cape")
        LivePage.__init__(page, client, client.post(f"{page.path}copy/").url)
    before = page.open("Boss").unit("Boss").loadout
    assert page.press("Hat", "Hat").unit("Boss").loadout == before


def test_a_bundle_shows_the_profiles_of_what_it_always_comes_with(client):
    def weapon(name, reach, *bounds):
        return b.entry(name, b.profile(name, "Weapon", {"Range": reach}), *bounds)

    parts = weapon("Pike", "Reach 3", *b.exactly(1)), weapon("Sling", "Reach 9", b.least(0), b.most(1))
    page = Builder(client, one_faction(b.unit("Guard", b.entry("Kit", b.most(1), *parts))), "only")
    options = f"options-{page.press('Add Guard').open('Guard').unit('Guard').line}"
    assert "Reach 3" in page.words(options) and "Reach 9" not in page.words(options)
    assert page.press("Kit").words(options).count("Reach 3") == 1
