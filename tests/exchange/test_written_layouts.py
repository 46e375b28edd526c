"""What the app, tournament and short layouts look like, and where players get them."""

from dataclasses import replace
from html import unescape

import pytest

from armybuilder.exchange import exports
from armybuilder.exchange.lists import own_list, read_list
from catalog.lists.apps.writing import drafting
from catalog.lists.apps.writing.app_layouts import AttachedUnits, Categories, Regiments
from catalog.lists.apps.writing.drafting import Unwritable, draft_in
from catalog.lists.apps.writing.roster import Roster
from catalog.lists.apps.writing.sameness import difference
from catalog.models import Game
from catalog.rules.choices import Selection
from tests.exchange.salt_marsh import load_salt_marsh
from tests.helpers import army, imported, listing, words
from tests.presentations.presenting import edit

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
ENDING = "Exported with Army Builder (Salt Marsh)\n"
DRIFTERS = (
    *("Name: Low Water", "Faction: Eel Drifters", "Battle Size: Battle", "Current: Spring Tide", "Show old units"),
    'Eel Chief "Old Tom": Tide Axe, Warlord, Pearl of Storms',
    "Joins: Netters",
    "Netters: 4x Netter w/ club and sling, 2x Netter w/ harpoon # Hold the ford",
)
LEGION = (
    *("Name: Frost", "Faction: Reed Legion", "Battle Size: Battle", "Lore: Lore of Rust", "Standing Stone"),
    *("Subforce: Regiment", "Marshal", "Spearmen: Doubled", "Subforce: Regiment", "Marshal: Warlord"),
)

APP = """\
Low Water (146 points)

Eel Drifters
Battle (500 Point limit)
Spring Tide

ATTACHED UNITS

Attached Unit 1

Eel Chief "Old Tom" (80 points)
  • Attached as: Leader
  • Warlord
  • 1x Tide Axe
  • Enhancement: Pearl of Storms

Netters (66 points)
  • Attached as: Bodyguard
  • 1x Netter Boss
    • 1x Club
      1x Sling
  • 6x Netter
    • 4x Club
      2x Harpoon
      2x Knife
      4x Sling
  • Note: Hold the ford

"""
WTC = """\
+++++++++++++++++++++++++++++++++++++++++++++++
+ LIST NAME: Low Water
+ FACTION KEYWORD: Coast - Eel Drifters
+ BATTLE SIZE: Battle
+ CURRENT: Spring Tide
+ TOTAL ARMY POINTS: 146pts
+ POINTS LIMIT: 500pts
+
+ WARLORD: Eel Chief
+ ENHANCEMENT: Pearl of Storms (on Eel Chief)
+ NUMBER OF UNITS: 2
+++++++++++++++++++++++++++++++++++++++++++++++

HERO
1x Eel Chief "Old Tom" (80 pts): Warlord, Tide Axe
Enhancement: Pearl of Storms (+15 pts)
• Attached to: Netters

TROOPS
7x Netters (66 pts)
• 1x Netter Boss: Club, Sling
• 2x Netter: Harpoon, Knife
• 4x Netter: Club, Sling
• Note: Hold the ford

"""
SHORT = """\
Low Water (146/500 pts)
Eel Drifters
Battle (500 Point limit)
Spring Tide

Attached Unit 1
Eel Chief "Old Tom" (80): Warlord, Tide Axe, Pearl of Storms
7x Netters (66): 2x Netter w/ harpoon
• Note: Hold the ford
"""
REGIMENTS = """\
Frost (200/500 pts)

Reed Legion
Season of Frost
Battle Size - Battle
Lore - Lore of Rust (20 pts)

Regiment 1
Marshal (50)
Spearmen (80)
• Doubled

Regiment 2
Marshal (50)
• Warlord

Landmark
Standing Stone

"""
CATEGORIES = """\
===
Low Water [146/500 pts]
Eel Drifters, Army
===
Battle Size: Battle
Current: Spring Tide

++ Hero [80 pts] ++

Eel Chief "Old Tom" [80 pts]
- Warlord
- Pearl of Storms
- Tide Axe
- Attached to: Netters

++ Troops [66 pts] ++

7 Netters [66 pts]
- Club and sling
- 4x Netter w/ club and sling
- 2x Netter w/ harpoon
- Note: Hold the ford

"""


@pytest.fixture
def marsh():
    return load_salt_marsh().slug


def written(kind, roster):
    return draft_in(kind, roster.rules, roster.exchange, roster.choices).text


def test_the_app_layout_has_weapons_by_model_and_attached_units_together(marsh):
    assert written(AttachedUnits, army(marsh, *DRIFTERS)) == APP + ENDING


def test_a_presentation_picks_the_app_layout(marsh):
    usual = exports.in_layout(army(marsh, *DRIFTERS), "app").text
    assert "\nHERO\n" in usual and "  • Attached to: Netters\n" in usual
    edit(Game.objects.get(slug=marsh), "text_layout: by-category")
    assert exports.in_layout(army(marsh, *DRIFTERS), "app").text == CATEGORIES + ENDING


def test_the_tournament_layout_has_its_banner(marsh):
    assert exports.in_layout(army(marsh, *DRIFTERS), "wtc").text == WTC + ENDING


def test_the_short_layout_has_only_what_the_reader_would_not_supply(marsh):
    assert exports.in_layout(army(marsh, *DRIFTERS), "short").text == SHORT + ENDING


def test_by_regiment(marsh):
    assert written(Regiments, army(marsh, *LEGION)) == REGIMENTS + ENDING


def test_by_category(marsh):
    assert written(Categories, army(marsh, *DRIFTERS)) == CATEGORIES + ENDING


@pytest.mark.parametrize("layout", exports.LAYOUTS)
def test_a_choice_that_was_left_open_stays_open(marsh, layout):
    roster = army(marsh, "Faction: Eel Drifters", "Eel Chief: no Gaff", "War Barge")
    text = exports.in_layout(roster, layout).text
    assert "Built as: Eel Chief: no Gaff\n" in text and "Built as: War Barge" not in text
    assert next(unit for unit in read_list(text).force.units if unit.name == "Eel Chief").picks == ()


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("Show old units", "", True),
        (
            "4x Netter w/ club and sling, 2x Netter w/ harpoon",
            "2x Netter w/ harpoon, 4x Netter w/ club and sling",
            True,
        ),
        ("Low Water", "High Water", False),
        ("Old Tom", "Tom", False),
        ("the ford", "the hill", False),
        ("Joins: Netters", "", False),
        (", Warlord", "", False),
        ("Spring Tide", "Ebb and Flow", False),
        ("Name:", "Limit: 450\nName:", False),
        ("Joins: Netters", "Joins: Netters\nCorrected wounds: 3 instead of 1", False),
    ],
)
def test_what_makes_a_roster_another(marsh, old, new, is_same):
    text = listing(marsh, *DRIFTERS)
    armies = read_list(text), read_list(text.replace(old, new))
    one, other = (Roster(each.rules, each.exchange.list_builder(), each.choices) for each in armies)
    assert (not difference(one, other)) == is_same


def test_a_roster_with_something_lost_is_refused(marsh):
    roster = army(marsh, *DRIFTERS)
    lost = Selection("gone", label="Old Guard", line=99, force=roster.choices.forces[0].line)
    choices = replace(roster.choices, selections=(*roster.choices.selections, lost))
    with pytest.raises(Unwritable, match="own text"):
        exports.in_layout(own_list(roster.revision, choices), "wtc")


def test_a_short_list_sheds_its_prices_only_to_fit(monkeypatch):
    roster = army("starcraft-tmc", "2x Marine", "Marauder")
    priced = exports.in_layout(roster, "short")
    monkeypatch.setattr(drafting, "CHAT_MESSAGE", priced.length - 1)
    assert "Marauder (23)\n" in priced.text and "Marauder\n" in exports.in_layout(roster, "short").text


def test_share_works_a_layout_out_only_when_asked(client, marsh):
    path = imported(client, marsh, *DRIFTERS)
    page = client.get(f"{path}share/").text
    assert "Format: 1" in page and "?layout=wtc" in page and "FACTION KEYWORD" not in page
    assert WTC in unescape(client.get(f"{path}share/?layout=wtc").text)
    assert client.get(f"{path}list.txt?layout=wtc").text == WTC + ENDING
    assert "Format: 1" in client.get(f"{path}share/?layout=scroll").text


def test_share_says_when_a_roster_does_not_fit_a_chat_and_loses_nothing(client):
    path = imported(client, "starcraft-tmc", f"Marine # {'far ' * 400}", f"Marauder # {'wide ' * 300}")
    page = words(client.get(f"{path}share/?layout=short"))
    assert "a chat message often holds only 2,000" in page


def test_share_falls_back_to_our_own_text(client, monkeypatch):
    path = imported(client, "starcraft-tmc", "Marine")
    monkeypatch.setattr(drafting, "_MOST_DRAFTS", 0)
    page = client.get(f"{path}share/?layout=app").text
    assert "This layout cannot hold this roster" in page and "Format: 1" in page
    assert client.get(f"{path}list.txt?layout=app").status_code == 400


@pytest.mark.parametrize("layout", exports.LAYOUTS)
def test_convert_writes_it_and_reads_it_back(run, marsh, layout):
    text = run("convert", "list.txt", "--to", layout, text=listing(marsh, *DRIFTERS)).out
    again = run("convert", "list.txt", "--to", layout, text=text)
    assert (again.status, again.out, again.err) == (0, text, "") and text.endswith(ENDING)


def test_a_roster_past_the_limit_is_refused_before_anything_is_written():
    roster = army("starcraft-tmc", *(f'Marine "{number}"' for number in range(drafting.MOST_LINES_WRITTEN + 1)))
    with pytest.raises(Unwritable, match="at most 200"):
        exports.in_layout(roster, "app")
