"""Lists in other apps' layouts, for a made-up game."""

import re

import pytest

from armybuilder.exchange.lists import read_list
from armybuilder.exchange.text_list import WhichGame
from catalog.lists.apps.rows import MOST_LINES
from catalog.lists.outcomes import Fate, needs_asking
from catalog.rules.errors import InputError
from tests.exchange.salt_marsh import load_salt_marsh, outline

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]

CHIEF = "Eel Chief [Pearl of Storms, Tide Axe, Warlord]"
NETTERS = (
    "Netters [Netter Boss [Trident], 4x Netter w/ club and sling [Club, Sling], "
    "2x Netter w/ harpoon [Harpoon, Knife], Totem]"
)
BARGE = "War Barge [Bolt thrower, Bolt thrower]"

APP = """Low Water (231 points)

Eel Drifters
Battle (500 points)
Spring Tide

CHARACTERS

Eel Chief (80 points)
  • Warlord
  • 1x Tide axe
  • Enhancement: Pearl of Storms

OTHER DATASHEETS

Netters (71 points)
  • 1x Netter Boss
    • 1x Trident
      1x Totem
  • 6x Netter
    • 4x Club
      2x Harpoon
      2x Knife
      4x Sling

War Barge (80 points)
  • 2x Bolt thrower

Exported with App Version: v1.2.3 (4), Data Version: v5
"""
BANNER = """+++++++++++++++++++++++++
+ LIST NAME: Low Water
+ FACTION KEYWORD: Coast - Eel Drifters
+ DETACHMENT: Spring Tide (Moon Pull)
+ TOTAL ARMY POINTS: 231pts
+
+ WARLORD: Char1: Eel Chief
+ ENHANCEMENT: Pearl of Storms (on Char1: Eel Chief)
+ NUMBER OF UNITS: 3
+++++++++++++++++++++++++

"""
LAYOUTS = {
    "app": APP,
    "tournament": BANNER
    + """Char1: 1x Eel Chief (80 pts)
1 with Tide Axe
Enhancement: Pearl of Storms (+15 pts)

7x Netters (71 pts)
• 1x Netter Boss
    1 with Trident
      • Totem
• 6x Netter
    4 with Club, Sling
    2 with Harpoon, Knife

1x War Barge (80 pts)
1 with 2x Bolt thrower
""",
    "compact": BANNER
    + """Char1: 1x Eel Chief (80 pts): Warlord, Tide Axe
Enhancement: Pearl of Storms (+15 pts)
7x Netters (71 pts): Totem
• 1x Netter Boss: Trident
• 6x Netter: 4 with Club, Sling, 2 with Harpoon, Knife
1x War Barge (80 pts): 2x Bolt thrower
""",
    "hashes": """Coast - Eel Drifters - Low Water - [231 pts]

# ++ Army ++ [231 pts]
## Configuration
Battle Size: Battle (500 Point limit)
Current: Spring Tide

## Hero [80 pts]
Eel Chief [80 pts]: Warlord, Pearl of Storms, Tide Axe

## Troops [71 pts]
Netters [71 pts]: Totem
• 1x Netter Boss: Trident
• 4x Netter w/ club and sling: Club, Sling
• 2x Netter w/ harpoon: Harpoon, Knife

## Engine [80 pts]
War Barge [80 pts]: 2x Bolt thrower
""",
    "dots": """+++ Low Water (Salt Marsh) [231pts] +++

++ Army (Coast - Eel Drifters) [231pts] ++

+ Configuration +

Battle Size: 2. Battle (500 Point limit)

Current: Spring Tide

+ Hero +

Eel Chief [4 PL, 80pts]: Pearl of Storms [15pts], Tide Axe [5pts], Warlord

+ Troops +

Netters [71pts]: Totem
. Categories: Troops
. Netter Boss
. . Trident
. 4x Netter w/ club and sling: 4x Club, 4x Sling
. 2x Netter w/ harpoon [24pts]: 2x Harpoon, 2x Knife

War Barge [80pts]: Bolt thrower, Bolt thrower

++ Total: [231pts] ++

Created with BattleScribe (https://battlescribe.net)
""",
    "sentences": """Low Water [231 points]
Eel Drifters
Battle Size: Battle (500 point limit)

Detachments: Spring Tide (3/3 Detachment Points)

Hero

  Eel Chief (80 points)
    • Warlord
    • Tide axe
    • Pearl Of Storms [+15 points]

Other

  Netters (71 points)
    • 1 Netter Boss with Totem and Trident
    • 4 Netters with Club and Sling
    • 1 Netter with Harpoon and Knife
    • 1 Netter with Harpoon and Knife

  War Barge (80 points)
    • 2 Bolt throwers
""",
    "colons": """Low Water - Eel Drifters - Spring Tide (231 Points)

Hero:
Eel Drifters Eel Chief (80 pts)
  • Tide Axe
  • E: Pearl of Storms
  • Warlord

Troops:
Netters (71 pts)
  • Netter Boss
    • Trident
  • Totem
  • 2x Netter w/ harpoon
    • 2x Harpoon
    • 2x Knives
  • 4x Netter
    • 4x Club
    • 4x Sling

War Barge (80 pts)
  • Bolt thrower
  • Bolt thrower
""",
}
MANGLINGS = {
    "as it is": lambda text: text,
    "unindented": lambda text: re.sub(r"(?m)^ +", "", text),
    "other bullets": lambda text: text.replace("•", "*"),
    "no bullets": lambda text: re.sub(r"(?m)^ *(• )?", "", text),
    "fenced": lambda text: f"```\n{text}```".replace("\n", "\r\n"),
    "quoted": lambda text: re.sub(r"(?m)^", "> ", text),
    "no blank lines": lambda text: re.sub(r"\n+", "\n", text),
}
REGIMENTS = """Cold Snap 330/500 pts
-----
Grand Alliance Fen | Reed Legion
Season of Frost
Drops: 3
Lore - Lore of Rust (20 Points)
-----
General's Regiment
Marshal (50)
• Warlord
Spearmen (80)
• Doubled
---
Regiment 1
Marshal (50)
Spearmen (40)
-----
Regiments of Renown
Crab Company (90)
Giant Crab
-----
Faction Terrain
Standing Stone
-----
Created with Some App
App: v1.0.0 (1) | Data: v1
"""


@pytest.fixture(autouse=True)
def game():
    return load_salt_marsh()


def units_of(army):
    lines = {unit.line for unit in army.force.units if unit.is_unit}
    return [outline(each) for each in army.choices.selections if each.line in lines]


def listing(*rows, total=100):
    return "\n".join([f"Try ({total} points)", "Eel Drifters", "Spring Tide", "", *rows, "", "Exported with an app"])


def forces_of(army):
    """Each force's name, with those of its units."""
    units = {unit.line for unit in army.force.units if unit.is_unit or unit.name == "Standing Stone"}
    lines = [each for each in army.choices.selections if each.line in units]
    return [(force.label, [each.label for each in lines if each.force == force.line]) for force in army.choices.forces]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_roster_however_a_chat_mangles_it(layout):
    for name, mangle in MANGLINGS.items():
        army = read_list(mangle(LAYOUTS[layout]))
        assert units_of(army) == [CHIEF, NETTERS, BARGE], name
        assert (army.force.total, army.force.limit, army.force.findings) == (231, 500, ()), name
        assert not needs_asking(army.outcomes) and not army.remarks, name
        assert army.choices.name == "Low Water", name


def test_a_list_with_its_prices_first_is_known_by_its_units_alone():
    army = read_list("65 - Eel Chief, Tide Axe, Warlord\n55 - 6 Rowers\n63 - 7 Netters, Totem\n\nCreated with an app")
    assert army.force.faction.name == "Coast - Eel Drifters"
    assert [(unit.name, unit.figures, unit.cost) for unit in army.force.units if unit.is_unit] == [
        ("Eel Chief", 1, 65),
        ("Rowers", 6, 55),
        ("Netters", 7, 63),
    ]


def test_a_title_may_have_several_lines_and_be_called_as_a_unit_is():
    army = read_list(APP.replace("Low Water", "The tale of the\nWar Barge"))
    assert (army.choices.name, units_of(army)) == ("The tale of the War Barge", [CHIEF, NETTERS, BARGE])


def test_regiments_are_forces_and_hirelings_come_from_their_own_faction():
    army = read_list(REGIMENTS)
    assert forces_of(army) == [
        ("Season of Frost", ["Standing Stone"]),
        ("Regiment", ["Marshal", "Spearmen"]),
        ("Regiment", ["Marshal", "Spearmen"]),
        ("Crab Company", ["Giant Crab"]),
    ]
    assert (army.force.total, army.force.limit, army.remarks) == (330, 500, ())
    assert "Spearmen [Doubled, Spearman [Banner, Spear], 3x Spearman [Spear]]" in units_of(army)


def test_regiments_need_no_headings_where_bullets_mark_the_followers():
    text = "Reed Legion\nLore of Mist\n\nMarshal (50)\n[Warlord]\n- 4 x Spearmen (80)\n- 2 x Spearmen (40)\n"
    army = read_list(text + "\nMarshal (50)\n\n220/500pts\n2 drops\n\nGenerated by a bot")
    assert forces_of(army)[1:] == [("Regiment", ["Marshal", "Spearmen", "Spearmen"]), ("Regiment", ["Marshal"])]
    assert sorted(unit.figures for unit in army.force.units if unit.name == "Spearmen") == [2, 4]
    assert (army.force.total, army.force.limit) == (220, 500)


@pytest.mark.parametrize(
    "rows",
    [
        [
            "Attached Unit 1",
            "Eel Chief (60 points)",
            "• Attached as: Leader",
            "Rowers (30 points)",
            "• Attached as: Bodyguard",
        ],
        ["The old guard", "", "Eel Chief (60 points)", "", "Rowers (30 points)"],
        ["Netters (42 points)", "Eel Chief (60 points)", "• Attached to: Rowers", "Rowers (30 points)"],
    ],
)
def test_units_that_are_listed_together_are_attached(rows):
    army = read_list(listing(*rows))
    assert {unit.name: unit.attached_to for unit in army.force.units if unit.attached_to} == {"Eel Chief": "Rowers"}


@pytest.mark.parametrize(
    ("row", "read"),
    [
        ("Eel Chief (60 points)", "Eel Chief [Gaff]"),
        ("Winter Campaign Mud Seer (50 points)", "Mud Seer (Winter Campaign)"),
        ("Mud Seer (40 points)", "Mud Seer"),
        ("Old Pike (33 points)", "Old Pike [Legends]"),
        ("War Barges (70 points)", "War Barge [Ram]"),
        ("3x Mud Seer (120 points)", "3x Mud Seer"),
        (
            "Netters (58 points)\n• 6x Netters\n• 6x Club\n• 6x Sling\n• 1x Netter Boss",
            "Netters [Netter Boss [Club and sling [Club, Sling]], 6x Netter w/ club and sling [Club, Sling]]",
        ),
        (
            "Netters (50 points)\n• 6x Netter\n• 6x Club\n• 6x Sling",
            "Netters [Netter Boss [Club and sling [Club, Sling]], 5x Netter w/ club and sling [Club, Sling]]",
        ),
        ("Rowers (55 points)\n• 6x Rower\n• 6x Oar", "Rowers [6 rowers [6x Rower [Oar]]]"),
    ],
)
def test_a_name_means_the_entry_that_this_roster_can_take(row, read):
    army = read_list(listing(row))
    assert (units_of(army), army.force.findings) == ([read], ())
    assert not any(each.repricings for each in army.outcomes[1:])


def test_a_count_is_a_squads_size_though_its_price_is_out_of_date():
    army = read_list(listing("10x Netters (75 points)", total=75))
    assert [(unit.count, unit.figures) for unit in army.force.units if unit.is_unit] == [(1, 10)]
    assert army.remarks == (
        "Line 1: the total is 82 here, and 75 in the list.",
        "Line 5: Netters costs 82 here, and 75 in the list.",
    )


def test_gear_that_is_named_after_a_model_is_no_further_model():
    army = read_list(listing("Netters (42 points)", "• 1x Netter Boss", "• 1x Netter Boss whistle"), lenient=True)
    assert [each.number for each in army.outcomes if each.fate is Fate.DOUBTFUL] == [7]
    assert army.force.total == 42


def test_no_variant_is_taken_for_one_name_if_it_brings_gear_that_was_not_listed():
    rows = ["Netters (50 points)", "• 1x Netter Boss", "• 1x Trident", "• 4x Netter", "• 2x Harpoon", "• 2x Knife"]
    army = read_list(listing(*rows, "• 2x Sling", "• 4x Club", total=50))
    assert "2x Netter w/ club and sling [Club, Sling], 2x Netter w/ harpoon" in units_of(army)[0]
    assert army.remarks == ("Line 12: Netters has 2 × Club here, and 4 in the list.",)


def test_a_word_of_chat_inside_a_unit_does_not_part_it():
    army = read_list(APP.replace("  • 6x Netter", "Part two\n  • 6x Netter"))
    assert units_of(army) == [CHIEF, NETTERS, BARGE]
    assert [each.number for each in army.outcomes if each.fate is Fate.PASSED_OVER] == [20]


def test_a_banner_points_at_its_warlord_by_a_tag():
    rows = "Char2: 1x Eel Chief (60 pts)\nChar1: 1x Eel Chief (60 pts)"
    assert units_of(read_list(BANNER + rows)) == ["Eel Chief [Gaff]", "Eel Chief [Gaff, Warlord]"]


def test_a_price_that_the_list_does_not_state_is_named_by_its_line():
    army = read_list(listing("Mud Seer (40 points)", total=40).replace("Spring Tide", "Ebb and Flow"))
    assert [(each.number, each.repricings[0].ours) for each in army.outcomes if each.repricings] == [(1, 50), (3, 10)]


def test_a_list_that_breaks_a_rule_is_read_as_it_is_written():
    army = read_list(listing("Netters (54 points)", "• 1x Netter Boss", "• 4x Netter", "• 3x Harpoon"))
    assert "3x Netter w/ harpoon" in units_of(army)[0]
    assert [finding.code for finding in army.force.findings] == ["too-many"]


@pytest.mark.parametrize(
    ("right", "wrong", "number"),
    [("Spring Tide", "Spring Time Tide Pool", 5), ("War Barge", "Peace Barge", 26), ("Trident", "Tripod", 18)],
)
def test_an_unknown_name_is_doubtful_and_its_nearest_settles_it(right, wrong, number):
    text = APP.replace(right, wrong)
    with pytest.raises(InputError, match=f"Line {number}: .*“{wrong}”. Did you mean {right}"):
        read_list(text)
    army = read_list(text, lenient=True)
    (outcome,) = [each for each in army.outcomes if each.fate is Fate.DOUBTFUL]
    assert (outcome.number, outcome.doubts[0].words, outcome.doubts[0].nearest[0]) == (number, wrong, right)
    assert units_of(army)[0] == CHIEF


def test_a_name_that_is_only_near_needs_a_price_that_is_near_too():
    assert "was read as Netters" in read_list(listing("Neters (42 points)", total=42)).remarks[0]
    with pytest.raises(InputError, match="no unit called “Seer”"):
        read_list(listing("Eel Chief (60 points)", "Seer (200 points)"))


def test_talk_around_a_list_is_passed_over_and_shown():
    army = read_list(f"anyone up for a game?\n\n{APP}\nthanks!")
    assert units_of(army) == [CHIEF, NETTERS, BARGE]
    assert [each.number for each in army.outcomes if each.fate is Fate.PASSED_OVER] == [1, 33]


def test_a_list_for_a_game_that_is_not_loaded_says_which():
    text = "Waves 200/2000 pts\nSea Elves\nGeneral's Regiment\nTide King (100)\n• General\nEel Guard (100)\n"
    with pytest.raises(InputError, match=r"^This seems to be a list for Warhammer Age of Sigmar, which"):
        read_list(text + "Created with Warhammer Age of Sigmar: The App")


def test_a_list_that_fits_two_games_asks_which(game):
    load_salt_marsh(system="salt-marsh-2", title="Salt Marsh Again")
    with pytest.raises(WhichGame):
        read_list(APP)
    assert read_list(APP, game.slug).revision.game == game
    assert read_list(f"Game: {game.slug}\n{APP}").revision.game == game


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (APP + "• Club\n" * MOST_LINES, "at most 5000 lines"),
        (listing("Eel Chief (60 points)", *(f"• Xyzzy {n}" for n in range(300))), "More than 200 names"),
        (listing("Netters (42 points)", "• 9999x Netter"), "at most 1000 models"),
    ],
    ids=["lines", "doubts", "models"],
)
def test_a_paste_past_a_limit_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read_list(text, lenient=True)
