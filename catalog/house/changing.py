"""A unit and its line's house rules go in; the unit as it plays comes out, with each change marked."""

from collections.abc import Iterable
from dataclasses import replace

from catalog.house import sentences as say
from catalog.house.dressing import Dresser
from catalog.rules.force import Finding, ForceUnit, Profile, Stat
from catalog.rules.game_parts import Rule
from catalog.rules.house_lines import HouseLine, StatChange


def changed_unit(unit: ForceUnit, house: HouseLine, dresser: Dresser) -> tuple[ForceUnit, list[Finding]]:
    """With a warning for each change that has nothing to change now."""
    profiles = tuple(with_stats(each, house, dresser, for_weapons=False) for each in unit.profiles)
    weapons = [with_stats(each, house, dresser, for_weapons=True) for each in unit.weapons]
    weapons += (replace(dresser.profile(each, for_weapons=True), is_added=True) for each in house.weapons)
    rules = (*unit.rules, *(Rule(each.name, each.text, is_added=True) for each in house.rules))
    others = [each for each in house.stats if not any(_is_of(each, p) for p in (*unit.profiles, *unit.weapons))]
    badges = tuple(_badge_changed(badge, unit, others) for badge in unit.badges)
    changed = replace(unit, profiles=profiles, weapons=tuple(weapons), rules=rules, badges=badges)
    if house.price is not None and unit.cost is not None and house.price != unit.cost:
        changed = replace(changed, cost=house.price, usual_cost=unit.cost)
    if changed != unit:
        changed = replace(changed, tracks=dresser.tracks(changed), house_mark=unit.house_mark or say.CHANGED())
    unused = (each for each in others if not any(_is_of_badge(each, badge, unit) for badge in unit.badges))
    gone = (say.STAT_GONE(name=unit.title, column=each.column, profile=each.profile) for each in unused)
    return changed, [Finding("house-rule-set-aside", message, unit.key, "warning", unit.line) for message in gone]


def _is_of(change: StatChange, profile: Profile) -> bool:
    is_named = change.profile == " ".join(profile.name.split()) and change.kind in ("", profile.heading)
    return is_named and any(stat.name == change.column for stat in profile.stats)


def with_stats(profile: Profile, house: HouseLine, dresser: Dresser, *, for_weapons: bool) -> Profile:
    values = {each.column: each.value for each in house.stats if _is_of(each, profile)}
    if not values:
        return profile
    stats = []
    for stat in profile.stats:
        value = dresser.value(stat.name, values.get(stat.name, stat.value), for_weapons=for_weapons)
        stats.append(_with_value(stat, value) if stat.name in values else stat)
    return replace(profile, stats=tuple(stats))


def _with_value(stat: Stat, value: str) -> Stat:
    if (value or "-") == (stat.value or "-"):
        return stat
    return replace(stat, value=value or "-", usual=stat.value or "-", marked="", is_changed=True)


def _is_of_badge(change: StatChange, badge: Stat, unit: ForceUnit) -> bool:
    """A figure that all of a unit's stat lines share may be shown apart from them, as a badge."""
    names = (" ".join(name.split()) for name in (unit.name, *(line.name for line in unit.profiles)))
    return change.column == badge.name and change.profile in names


def _badge_changed(badge: Stat, unit: ForceUnit, changes: Iterable[StatChange]) -> Stat:
    change = next((each for each in changes if _is_of_badge(each, badge, unit)), None)
    return _with_value(badge, change.value) if change else badge
