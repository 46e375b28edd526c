"""A roster of either kind of game, with a changed unit, its unchanged twin, an own unit and a pack's."""

from dataclasses import replace
from decimal import Decimal

from armybuilder.exchange.lists import ArmyList, read_list
from catalog.house.keys import pack_key
from catalog.rules.choices import Selection, numbered
from catalog.rules.house_lines import HouseLine, OwnProfile, OwnRule, OwnUnit, StatChange
from tests.exchange.salt_marsh import load_salt_marsh
from tests.helpers import SC
from tests.house.packs import make_pack, use_of, with_house, with_own_unit

LUCK = "Once a game it rolls any one die again, and the second roll stands even if it is the worse of the two."
_SETTINGS = "Faction: Eel Drifters\nBattle Size: Raid\nCurrent: Spring Tide"


def plain_army(kind):
    """With one unit twice, on the lines 1 and 2."""
    if kind == "authored":
        found = read_list(f"Game: {SC}\nMarine")
    else:
        found = read_list(f"Game: {load_salt_marsh().slug}\n{_SETTINGS}\nEel Chief")
    *settings, unit = found.choices.selections
    force = max((each.line for each in found.choices.forces), default=0) and 99
    lines = numbered(replace(each, force=force) for each in (unit, unit, *settings))
    forces = tuple(replace(each, line=force) for each in found.choices.forces)
    return evaluated(found, replace(found.choices, selections=lines, forces=forces, limit=Decimal(500)))


def evaluated(army, choices):
    return ArmyList(army.rules.evaluate(choices), army.revision, choices)


def house_army(kind, value="77"):
    """The first unit's wounds become `value`, a figure of its weapon 66, and its price 55."""
    army = plain_army(kind)
    unit, shape = army.force.unit_on(1), army.rules.shape(army.choices.faction)
    wounds, weapon, table = "HP" if kind == "authored" else "W", unit.weapons[0], shape.weapons[0]
    stats = StatChange(unit.profiles[0].name, wounds, value), StatChange(weapon.name, weapon.stats[0].name, "66")
    axe = OwnProfile("Axe", ((table.columns[0], "3"),), table.kind)
    choices = with_house(army.choices, 1, HouseLine(Decimal(55), stats, (axe,), (OwnRule("Lucky", LUCK),)))
    gull = OwnUnit("Gull", unit.role, 3, profiles=(OwnProfile("Gull", ((wounds, "2"),), shape.stats.kind),))
    choices = with_own_unit(choices, HouseLine(price=Decimal(12), unit=gull))
    pack = make_pack(army.revision.game, unit.role or "Beasts", {wounds: "4"}, {table.columns[0]: "2"})
    troll = Selection(pack_key(pack.slug, "bog-troll"), line=901, force=choices.selections[0].force)
    return evaluated(army, replace(choices, selections=(*choices.selections, troll), packs=(use_of(pack),)))


def usual_figures(army):
    """Of the changed wounds, the changed weapon and the price."""
    unit = army.force.unit_on(1)
    changed = [stat.usual for profile in (*unit.profiles, *unit.weapons) for stat in profile.stats if stat.is_changed]
    assert len(changed) == 2
    return [*changed, f"{unit.usual_cost:.0f}"]
