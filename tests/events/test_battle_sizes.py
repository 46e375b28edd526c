"""An event's limit decides the size of battle, and so the caps that the size brings."""

from dataclasses import replace
from decimal import Decimal

import pytest

from catalog.registry import rules_of
from catalog.rules.choices import Choices
from tests.community import builders as b
from tests.community.loading import load_game
from tests.events.club import Club
from tests.helpers import army, force_at, imported, words
from tests.rosters.live_page import LivePage

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
RAID, WAR, SIEGE = "Raid (400 points)", "War (900 points)", "Siege (2,000 points)"


def _choice(name, *options):
    return b.entry(name, *b.exactly(1, "roster"), b.group(name, *b.exactly(1), *options, id=f"{name}-group"))


@pytest.fixture
def game():
    """A raid allows one Tortoise. Only one of the plans names a limit, so they are no sizes."""
    plans = _choice("Plan", b.entry("Ambush (200 points)"), b.entry("March"))
    sizes = _choice("Scale", b.entry(WAR), b.entry(RAID, id="raid"), b.entry(SIEGE))
    in_a_raid = b.modifier("set", "cap", 1, b.when("atLeast", 1, "raid", "roster", deep=True))
    tortoise = b.model("Tortoise", b.cost(50), b.most(3, "roster", id="cap"), in_a_raid)
    system = b.system_file("Pond", b.currency("pts"), b.force("Army"), sizes, plans)
    return load_game({"Pond.gst": system, "Shells.cat": b.catalogue_file("Shells", "pond", tortoise)})


def scale_of(force):
    return next(unit.loadout for unit in force.units if unit.name == "Scale")


def test_the_size_is_the_smallest_that_holds_the_limit_or_else_the_largest(game):
    rules = rules_of(game.current)
    begun = rules.start(Choices(faction="shells"))
    for limit, size in ((150, RAID), (400, RAID), (401, WAR), (1500, SIEGE), (9000, SIEGE)):
        sized = rules.sized(replace(begun, limit=Decimal(limit)))
        force = rules.evaluate(sized)
        assert [unit.loadout for unit in force.units if unit.loadout] == [size] and force.limit == limit
        assert rules.sized(sized) == sized


def test_a_size_in_a_second_force_is_replaced_too(game):
    both = army(game.slug, "Faction: Shells", "Force: Army", "Tortoise", "Force: Army", f"Scale: {SIEGE}").choices
    rules = rules_of(game.current)
    force = rules.evaluate(rules.sized(replace(both, limit=Decimal(300))))
    assert {unit.loadout for unit in force.units if unit.name == "Scale"} == {RAID}


def test_a_larger_size_does_not_bring_its_looser_caps(game):
    club = Club(game.slug, limit="300")
    wren = club.enter("Wren", "Faction: Shells", f"Scale: {WAR}", "Plan: March", "2x Tortoise")
    (row,) = club.table()
    assert force_at(wren.roster).legal and row[2:4] == ["100 / 300 pts", "Not legal"] and "Tortoise" in row[4]
    check = words(wren.get(club.submit_path(wren.roster)))
    assert "the one that the event’s limit calls for" in check and "Edit a copy first" in check
    club.edit(limit="500")
    assert club.table()[0][2:4] == ["100 / 500 pts", "Legal"]


def _pick(client, roster, size):
    scale = next(unit for unit in force_at(roster).units if unit.name == "Scale")
    page = LivePage(client, roster, open=scale.line)
    (button,) = page.page.xpath(f"//button[@name='do'][contains(., '{size}')]")
    return page.tap(button.get("value"))


def test_a_roster_for_the_event_has_its_size_keeps_it_and_follows_a_new_limit(game, client):
    club = Club(game.slug, limit="300")
    roster = client.post(f"{club.path}start/", {"start": "shells"}).url
    assert "The event’s limit decides" in str(_pick(client, roster, WAR).json())
    assert (scale_of(force_at(roster)), force_at(roster).limit) == (RAID, 300)
    club.submit(client, roster, "Wren")
    club.edit(limit="750")
    assert (scale_of(force_at(roster)), force_at(roster).limit) == (WAR, 750)
    assert "edited the roster" not in words(client.get(club.path))


def test_a_roster_with_a_limit_of_its_own_is_free_to_change_size(game, client):
    club, roster = Club(game.slug, limit="400"), imported(client, game.slug, "Faction: Shells", f"Scale: {WAR}")
    club.submit(client, roster, "Wren")
    _pick(client, roster, RAID)
    assert (scale_of(force_at(roster)), force_at(roster).limit) == (RAID, 400)
