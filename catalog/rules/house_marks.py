"""A unit with house rules goes in; the words by which pages and printouts mark them come out."""

from collections.abc import Iterator
from dataclasses import replace

from catalog.rules import sentences as say
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.game_parts import Rule

_LONGEST_QUOTED = 60  # letters of a usual value


def marked_name(part: Profile | Rule) -> str:
    """One that was added is then never taken for its namesake."""
    return str(say.ADDED_BY_HOUSE(name=part.name)) if part.is_added else part.name


def with_marked_names(unit: ForceUnit) -> ForceUnit:
    if not unit.house_mark:
        return unit
    weapons = tuple(replace(each, name=marked_name(each)) for each in unit.weapons)
    rules = tuple(replace(each, name=marked_name(each)) for each in unit.rules)
    return replace(unit, weapons=weapons, rules=rules, house_mark=str(unit.house_mark))


def is_by_house(part: Profile | Rule) -> bool:
    """Whether a house rule has added or changed it."""
    return part.is_added or (isinstance(part, Profile) and any(stat.is_changed for stat in part.stats))


def price_change(unit: ForceUnit, currency: str) -> str:
    if not unit.house_mark or unit.cost is None or unit.usual_cost is None:
        return ""
    return str(say.PRICE_CHANGED(price=say.amount_in(unit.cost, currency), usual=unit.usual_cost))


def changes_in(unit: ForceUnit) -> Iterator[str]:
    """Each changed stat, and what was added."""
    for profile in (*unit.profiles, Profile(unit.name, unit.badges), *unit.weapons):
        for stat in (each for each in profile.stats if each.is_changed):
            usual = stat.usual if len(stat.usual) <= _LONGEST_QUOTED else f"{stat.usual[:_LONGEST_QUOTED]}…"
            if profile.name == unit.name:
                yield str(say.STAT_CHANGED(column=stat.name, value=stat.value, usual=usual))
            else:
                yield str(say.STAT_CHANGED_IN(profile=profile.name, column=stat.name, value=stat.value, usual=usual))
    parts: tuple[Profile | Rule, ...] = (*unit.weapons, *unit.rules)
    if added := [part.name for part in parts if part.is_added]:
        yield str(say.GAINS(names=say.all_of(added)))
