"""A line that holds a unit of the player's own goes in; that unit comes out, counted as the game's own are."""

from dataclasses import replace

from catalog.house import sentences as say
from catalog.house.dressing import Dresser
from catalog.house.keys import OWN_UNIT
from catalog.rules import presentation as use
from catalog.rules.choices import Selection
from catalog.rules.force import ForceUnit, Pick, Profile
from catalog.rules.game_parts import Rule
from catalog.rules.house_lines import OwnUnit
from catalog.rules.numbers import ZERO


def own_unit(chosen: Selection, dresser: Dresser) -> ForceUnit:
    """Nothing in it is marked, since all of it is the player's."""
    house, force = chosen.changes.house, dresser.force
    assert house and house.unit
    unit = ForceUnit(
        name=house.unit.name,
        key=OWN_UNIT,
        nickname=chosen.nickname,
        note=chosen.note,
        count=chosen.count,
        figures=house.unit.models,
        cost=None if force.total is None else house.price or ZERO,
        faction=force.faction,
        role=house.unit.heading,
        keywords=house.unit.keywords,
        profiles=tuple(dresser.profile(each, for_weapons=False) for each in house.unit.profiles),
        weapons=tuple(dresser.profile(each, for_weapons=True) for each in house.weapons),
        rules=tuple(Rule(each.name, each.text) for each in house.rules),
        attacks=bool(house.weapons) and not force.has_datasheets,
        line=chosen.line,
        house_mark=say.OWN(),
        counts_models=force.has_datasheets,
    )
    if len(unit.profiles) > 1:
        unit = _with_members(unit, _models_of_each(house.unit))
    return replace(_with_badges(unit), tracks=dresser.tracks(unit))


def _models_of_each(unit: OwnUnit) -> list[int]:
    """The first stat line has those that the others leave."""
    left, counts = unit.models, []
    for line in unit.profiles[1:]:
        counts.append(min(line.models, left))
        left -= counts[-1]
    return [left, *counts]


def _with_members(unit: ForceUnit, counts: list[int]) -> ForceUnit:
    """A stat line with no models is a mount's or a crew's."""
    lines = list(zip(unit.profiles, counts, strict=True))
    members = [(Pick(line.name, count, is_model=True), place) for place, (line, count) in enumerate(lines) if count]
    is_mixed = any(counts[1:])
    riders = [pick.name if is_mixed else unit.name for pick, _ in members]
    mounts = [line.name for line, count in lines if not count and _adds_wounds(line)]
    return replace(
        unit,
        picks=tuple(pick for pick, _ in members if is_mixed),
        profiles=tuple(line if count or not line.use else replace(line, use=use.PART) for line, count in lines),
        own_lines=tuple((rider, place) for rider, (_, place) in zip(riders, members, strict=True)),
        mounts=tuple((rider, mount) for rider in riders for mount in mounts),
    )


def _adds_wounds(line: Profile) -> bool:
    return any(stat.use == use.WOUNDS and stat.value.startswith(("+", "(+")) for stat in line.stats)


def _with_badges(unit: ForceUnit) -> ForceUnit:
    """A badge that all of its models have alike stands beside their stat lines."""
    if not unit.profiles:
        return unit
    first, *others = unit.profiles

    def is_shared(line: Profile, name: str, value: str) -> bool:
        own = next((stat.value for stat in line.stats if stat.name == name), "-")
        return own == value or (own == "-" and line.use == use.PART)

    badges = [stat for stat in first.stats if stat.use == use.BADGE and len(first.stats) > 1]
    badges = [each for each in badges if all(is_shared(line, each.name, each.value) for line in others)]
    names = {each.name for each in badges}
    lines = (replace(line, stats=tuple(s for s in line.stats if s.name not in names)) for line in unit.profiles)
    shown = tuple(replace(each, use="") for each in badges if each.value != "-")
    return replace(unit, profiles=tuple(lines), badges=shown)
