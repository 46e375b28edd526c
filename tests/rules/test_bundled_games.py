"""The five games say and do what their rules and our rulings ask."""

from decimal import Decimal

import pytest

from catalog.engines.authored.evaluate import as_they_come, evaluate, set_force_choices
from catalog.engines.authored.summaries import roll_scenario
from catalog.rules.odds import attacks_of, odds
from tests.helpers import ANTS, GRUNT, SC, SST, TI, assert_findings, bundled, choose, stat

pytestmark = pytest.mark.database_free
DEFENDER = {"scenario": "invasion", "side": "defender"}


def force(slug, *lines, **settings):
    return evaluate(bundled(slug), choose(bundled(slug), *lines, **settings))


@pytest.mark.parametrize(
    ("game", "lines", "settings", "total", "found"),
    [
        (SC, ["7x Marine"], {}, 91, []),
        (SC, ["8x Marine"], {}, 104, [("over-limit", "4 pts over the limit of 100")]),
        (SC, ["8x Marine"], {"limit": Decimal(200)}, 104, []),
        (SC, ["Marine", "Zealot"], {}, 23, [("mixed-factions", "Remove Zealot (Protoss)")]),
        (SC, ["8x Marine", "Zealot"], {}, 114, [("over-limit", "14 pts over"), ("mixed-factions", "Remove Zealot")]),
        (SC, [], {}, 0, [("empty", "Add a unit")]),
        (SC, ["5x Marauder"], DEFENDER, 115, []),
        (SC, ["4x Marauder", "Ghost"], DEFENDER, 116, [("over-limit", "over the limit of 115")]),
        (SC, ["10x Reaper"], {"scenario": "invasion", "side": "attacker"}, 200, []),
        (SC, ["Marine"], {"scenario": "invasion"}, 13, [("no-side", "Attacker or Defender")]),
        (SST, ["Trooper: Morita, Railgun"], {}, None, [("too-many", "has Morita and Railgun. Remove 1")]),
        (SST, ["Trooper: Flamer, no Pistol", "3x Team Leader"], {}, None, []),
        (GRUNT, ["Control Unit", "2x Assault Drone"], {}, None, []),
        (GRUNT, ["Control Unit", "3x Assault Drone"], {}, None, [("too-few", "has 1 for 3× Assault Drone: add 1×")]),
        (GRUNT, ["Control Unit", "4x Assault Drone"], {}, None, [("too-few", "has 1 for 4× Assault Drone: add 1×")]),
        (GRUNT, ["2x Control Unit", "4x Assault Drone (8 figures)"], {}, None, []),
        (GRUNT, ["Assault Drone"], {}, None, [("too-few", "has 0 for 1× Assault Drone: add 1×")]),
        (GRUNT, ["2x Warrior Unit"], {}, None, []),
        (GRUNT, ["Control Unit (2 figures)"], {}, None, [("too-many", "takes at most 1. Remove 1")]),
        (TI, ["Starbase"], {}, 18, []),
        (TI, ["Starbase: Scientist"], {}, 14, []),
        (TI, ["Battlestation", "Battlestation: Scientist"], {}, 18, []),
        (TI, ["3x Battlestation"], {}, 30, [("too-many", "has 3: remove 1× Battlestation")]),
        (TI, ["4x Scout", "50x War Sun"], {}, 604, []),
        (TI, ["5x Scout"], {}, 5, [("too-many", "has 5: remove 1× Scout")]),
        (TI, ["Fighters", "2x XRD Transporters"], {}, 1, [("too-many", "at most 1 from Technology")]),
    ],
)
def test_totals_and_findings(game, lines, settings, total, found):
    result = force(game, *lines, **settings)
    assert result.total == total
    assert_findings(result, found)


def test_findings_say_what_to_do():
    over, mixed = force(SC, "8x Marine", "Zealot").findings
    assert over.message.startswith("14 pts over the limit of 100.")
    assert "Remove Zealot" in mixed.message
    assert "add 1× Control Unit" in force(GRUNT, "Assault Drone").findings[0].message


def test_starcraft_is_whole():
    game = bundled(SC)
    by_faction = {key: [unit.cost for unit in game.units_of(key)] for key in game.factions}
    assert {key: (len(costs), sum(costs)) for key, costs in by_faction.items()} == {
        "terran": (13, 358),
        "protoss": (13, 311),
        "zerg": (13, 206),
    }
    lines = {unit.name: [s.value for s in unit.profiles[0].stats] for unit in as_they_come(game, game.units.values())}
    assert lines["Probe"] == ["5", "13", "10", "10", '6"', '12"']
    assert lines["Zealot"] == ["7", "14", "20", "40", '6"', '18"']
    assert [lines[name][4:] for name in ("Reaper", "Raven", "Sentry")] == [['8"', '12"'], ['10"', '24"'], ["None"] * 2]
    assert not any("unique" in unit.keywords for unit in game.units.values())


@pytest.mark.parametrize(
    ("settings", "name", "value", "usual"),
    [
        ({"scenario": "annihilation"}, "DM", "40", "20"),
        ({"scenario": "shattering-winds"}, "Range", '12"', '24"'),
        ({"scenario": "shattering-winds"}, "Move", '12"', '6"'),
        ({"scenario": "shattering-winds"}, "Double Time", '24"', '12"'),
        (DEFENDER, "DM", "40", "20"),
        ({"scenario": "invasion", "side": "attacker"}, "DM", "20", ""),
    ],
)
def test_a_scenario_changes_a_marine(settings, name, value, usual):
    changed = stat(force(SC, "Marine", **settings).units[0], name)
    assert (changed.value, changed.usual) == (value, usual)


def test_a_fleet_wide_pick_reaches_only_its_ships():
    scout, cruiser, _ = force(TI, "Scout", "Cruiser", "XRD Transporters").units
    assert [(s.value, s.usual) for s in (stat(scout, "Move"), stat(cruiser, "Move"))] == [("2", "1"), ("2", "")]


def test_set_teams():
    game = bundled(SST)
    teams = {key: evaluate(game, set_force_choices(scenario, None)) for key, scenario in game.scenarios.items()}
    assert [(team.models, team.legal) for team in teams.values()] == [(n, True) for n in (8, 10, 10, 19, 8, 11)]
    assert [(unit.count, unit.loadout) for unit in teams["deathmatch"].units] == [
        (1, "Morita, Shock Stick"),
        (1, "Shotgun, Circular Saw"),
        (1, "Railgun, Pistol"),
        (5, "Morita, Circular Saw"),
    ]
    traits = [rule.name for rule in teams["assassination"].units[0].rules]
    assert traits[1:3] == ["Fast Mover", "Jumpball Player"]


def test_a_departure_from_the_set_force_is_named():
    (finding,) = force(ANTS, "3x MechaAnt", "AntSprawl", scenario="mechaants-vs-cyberspider", side="ants").findings
    assert finding.code == "not-the-set-force"
    assert "add MechaAnt (Clamp); remove MechaAnt (Bounce)" in finding.message


@pytest.mark.parametrize(
    ("game", "attacker", "target", "cover", "needs", "chance"),
    [
        (SC, "Marine", "Zealot", False, 6, "3/4"),
        (SC, "Marine", "Zealot", True, 11, "1/2"),
        (SC, "Larva", "Siege Tank", False, 20, "1/20"),
        (SC, "Larva", "Siege Tank", True, None, "0"),
        (SC, "Archon", "Larva", False, 1, "1"),
        (ANTS, "MechaAnt", "CyberSpider", False, 8, "5/12"),
        (ANTS, "CyberSpider", "MechaAnt", False, 9, "5/18"),
    ],
)
def test_odds(game, attacker, target, cover, needs, chance):
    one, other = force(game, attacker, target).units
    result = odds(bundled(game).attack, attacks_of(one)[0], other, cover=cover)
    assert (result.needs, str(result.chance)) == (needs, chance)


def test_the_random_table_covers_the_die():
    rolled = {(total, scenario.key) for total, scenario in (roll_scenario(bundled(SC)) for _ in range(400))}
    keys = ["standard-game", *["annihilation"] * 2, *["shattering-winds"] * 2, "invasion"]
    assert rolled == set(enumerate(keys, 1))
