"""An own unit that starts from one of the game's plays as that does."""

from dataclasses import replace

import pytest

from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.access import army_of
from armybuilder.rosters.house_form import HouseForm
from catalog.house.changing import changed_unit
from catalog.house.dressing import Dresser
from catalog.house.keys import OWN_UNIT
from catalog.house.own_units import own_unit
from catalog.house.shapes import Shape
from catalog.house.starting import own_unit_like
from catalog.rules import presentation as use
from catalog.rules.choices import Selection
from catalog.rules.errors import MAX_NOTE_LENGTH
from catalog.rules.figures import wounds_of
from catalog.rules.force import Force, ForceUnit, Pick, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.house_lines import HouseLine, checked
from catalog.rules.line_changes import LineChanges
from catalog.rules.presentation import Presentation
from tests.helpers import stored, words
from tests.house.tables import table_for

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
SAID = Presentation(columns=(("W", use.WOUNDS),), badges=(("Ward Save*", "Ward"),))
FORCE = Force("", "", "", "", (), datasheets=True, presentation=SAID)


def line(name, wounds, kind=use.STATS, is_changed=False):
    return Profile(name, (Stat("M", "5"), Stat("W", wounds, use=use.WOUNDS, is_changed=is_changed)), "Unit", kind)


def copy_of(unit):
    house = checked(own_unit_like(unit, Shape())[0])
    return own_unit(Selection(OWN_UNIT, changes=LineChanges(house=house)), Dresser(FORCE, (), Shape))


MOB = ForceUnit(
    "Mob",
    figures=10,
    picks=(Pick("Boss", 1, is_model=True), Pick("Lad w/ club", 9, is_model=True)),
    profiles=(line("Boss", "2"), line("Lad", "1")),
)
RIDER = ForceUnit("Lord", profiles=(line("Lord", "3"), line("Drake", "6", use.PART)), mounts=(("Lord", "Drake"),))
GUN = ForceUnit("Gun", profiles=(line("Gun", "4"), line("Gun Crew", "3", use.PART)))
KNIGHTS = ForceUnit(
    "Knights",
    figures=5,
    picks=(Pick("Knight", 5, is_model=True), Pick("First Knight")),
    profiles=(line("Knight", "2"), line("Elk", "(+1)", use.PART), line("First Knight", "1", use.PART, is_changed=True)),
    mounts=(("Knight", "Elk"),),
)


@pytest.mark.parametrize(
    ("unit", "wounds"), [(MOB, 11), (KNIGHTS, 4 * 3 + 2), (RIDER, 9), (GUN, 4), (replace(MOB, wounds_each=3), 30)]
)
def test_it_has_the_same_wounds(unit, wounds):
    assert (wounds_of(unit, FORCE), wounds_of(copy_of(unit), FORCE)) == (wounds, wounds)


@pytest.mark.parametrize("unit", [MOB, RIDER])
def test_it_keeps_a_badge(unit):
    copy = copy_of(replace(unit, badges=(Stat("Ward", "4+"),)))
    assert (copy.badges, copy.profiles) == ((Stat("Ward", "4+"),), copy_of(unit).profiles)


def test_long_texts_become_rules_and_details_do_not():
    note = "Only on the turn that it charges, and only against the unit that it charged."
    lance = Profile("Lance", (Stat("S", "5"), Stat("Notes", note, use=use.TEXT)), "Weapon", use.WEAPON)
    base = Profile("Base", (Stat("Base Size", "30x60"),), "Base", use.DETAIL)
    unit = replace(RIDER, weapons=(lance, base), rules=(Rule("Saga", "seventeen " * MAX_NOTE_LENGTH),))
    copy = copy_of(unit)
    saga, notes = copy.rules
    assert (notes.name, notes.text, copy.keywords) == ("Lance (Notes)", note, ("Base Size: 30x60",))
    assert saga.text.endswith(" seventeen…") and own_unit_like(unit, Shape())[1] == ["Saga"]


def test_the_form_and_our_lists_hold_the_models_of_each_stat_line(client):
    table = table_for(client, "community")
    form = table.open(query=f"?from=line-{table.units('Netters')[0].line}")
    assert form.field("Models with Netter Boss").value == "1"
    refused = form.send({"Name": "Mob", "W of Netter Boss": "3", "Models with Netter Boss": "6"})
    assert "further stat lines alone have 6" in words(refused)
    form.send({"Models": "10", "Models with Netter Boss": "2"})
    assert wounds_of(table.units("Mob")[0], table.force) == 8 + 2 * 3
    army = army_of(stored(table.path))
    assert [read_list(write(army)).force for write in (exports.as_text, exports.as_json)] == [army.force] * 2


def test_a_lines_badge_can_be_changed_in_its_form():
    unit, plain = replace(RIDER, badges=(Stat("Ward", "4+"),)), HouseLine()
    about = {"start": plain, "shown": plain, "shape": Shape(), "usual": unit, "currency": None}
    (field,) = (each for each in HouseForm(None, **about) if each.label == "Ward of Lord")
    form = HouseForm({field.name: "3+"}, **about)
    assert form.is_valid()
    changed, warnings = changed_unit(unit, form.typed, Dresser(FORCE, (), Shape))
    assert (changed.badges[0].value, changed.badges[0].usual, warnings) == ("3+", "4+", [])
