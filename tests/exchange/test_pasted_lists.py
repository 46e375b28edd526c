"""Lists as they come out of a chat."""

from dataclasses import replace

import pytest

from armybuilder.exchange.lists import read_list
from catalog.engines.authored.notation import read_line, write_line
from catalog.engines.authored.tree import resolve
from catalog.lists.text_layout import split
from catalog.rules.choices import Choices, numbered
from catalog.rules.errors import InputError
from tests.helpers import SC, SST, TI, army, bundled, listing

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.mark.parametrize(
    "text",
    [
        f"Game: {SC}\n#1 3x Marine\n#2 Ghost\n# Medivac",
        f"[19:02] Kim: Game: {SC}\n[19:02] Kim: 3x Marine\n[19:03] Kim: Ghost",
        "[3/4/26, 7:02:11 PM] Kim: 3 marines\nGhost",
        "04/03/2026, 19:02 - Kim: 3 marines and a ghost",
        "Kim — Today at 19:02\n```\n3 marines\n1 ghost\n```",
        "<Kim> 3 marines + 1 ghost",
        f"Kim: Game: {SC}\nFaction: Terran\n3 marines; ghost",
        "Evening all!\nmy list: three marines, one ghost",
        "Terran\nPoints: 100\nMarine x3 (39)\nGhost - 24\nTotal 63/100",
        f"Game: {SC}\n**Terran (100 pts)**\nLimit: 100\nMarine x3 [39], Ghost: 24\n63 pts",
        "Terran: 3 marines, 1 ghost",
    ],
)
def test_it_reads_as_the_clean_list(text):
    assert read_list(text.encode()).force == army(SC, "3x Marine", "Ghost").force


@pytest.mark.parametrize(
    "line",
    [
        "3 troopers with flamer and shock stick, 1 team leader",
        "3 troopers w/ a flamer, shock stick and a team leader",
        "3x Trooper (Flamer, Shock Stick), Team Leader",
    ],
)
def test_options_stay_with_their_unit(line):
    assert army(SST, line).force == army(SST, "3x Trooper: Flamer, Shock Stick", "Team Leader").force


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Hello!\n3 marines\nWyvern\nGhost", "Line 3: There is no unit called “Wyvern”"),
        ("Hello!\nMarnie\nGhost", "Line 2: There is no unit called “Marnie”"),
        ("2 wyverns\nGhost", "Line 1: There is no unit called “wyverns”"),
        (f"2x Wyvern\nGame: {SC}\nGhost", "Line 1: There is no unit called “Wyvern”"),
        (f"Limt: 50\nGame: {SC}\nGhost", "Did you mean Limit"),
        (listing(SC, "3 marines, 1 wyvern"), "no unit called “wyvern”"),
        (listing(SST, "3 troopers with flamr"), "no option of Trooper called “flamr”"),
        (listing(SC, "Marine (3)"), "write “3x Marine”"),
        (listing(SST, "Trooper - 3"), "write “3x Trooper”"),
    ],
)
def test_what_may_be_a_unit_is_never_passed_over(text, message):
    with pytest.raises(InputError, match=message):
        read_list(text.encode())


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("Limit: 1,500", 1500),
        ("Points: 1,500", 1500),
        ("Total 39/1,500", 1500),
        ("Points: 150", 150),
        ("Total: 39 / 50 pts", 50),
        ("Points: 39", 100),
    ],
)
def test_stated_points_give_the_limit(line, limit):
    assert army(SC, line, "3x Marine").force.limit == limit


@pytest.mark.parametrize("command", [["validate"], ["convert", "--to", "text"], ["fill"]])
def test_commands_name_what_was_passed_over_and_assumed(run, command):
    result = run(*command, "list.txt", text="Good evening\n3 marines\nGhost\nTotal: 60")
    assert result.status == 0 and "Good evening" not in result.out
    assert "line 1: “Good evening”" in result.err and "read as StarCraft" in result.err
    assert "a total of 60 pts, but the list comes to 63 pts" in result.err


def test_splitting_needs_no_game():
    layout = split("Hi\n[9:15] Kim: Game: Any\n#1 Thing\n# aside\nTotal 5/10")
    assert [(line.number, line.text) for line in layout.lines] == [(1, "Hi"), (3, "#1 Thing")]
    assert (layout.headers["game"][0].text, layout.points["limit"].text) == ("Any", "10")


@pytest.mark.parametrize("has_faction", [True, False])
def test_a_pick_with_a_units_name_reads_back_as_itself(has_faction):
    game = bundled(TI)
    group, unit = game.roster_groups[0], next(iter(game.units.values()))
    faction = bundled(SC).factions["terran"]
    unit, pick = replace(unit, faction=faction if has_faction else None), replace(group.options[0], name=unit.name)
    groups = (replace(group, options=(pick,)),)
    game = replace(game, units={unit.key: unit}, roster_groups=groups, factions={faction.key: faction})
    choices = Choices(selections=numbered([unit.usual(), pick.usual(2)]))
    lines = [write_line(game, node, faction.key) for node in resolve(choices.selections, game.pickable)]
    assert tuple(read_line(game, line, faction.key) for line in lines) == choices.selections
