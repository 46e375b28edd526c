"""One of a game's units goes in; a unit of the player's own that starts out like it comes out."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from catalog.house import sentences as say
from catalog.house.shapes import Shape, Table
from catalog.rules import presentation as use
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_POINTS
from catalog.rules.figures import models_by_line
from catalog.rules.force import ForceUnit, Profile, Stat
from catalog.rules.house_lines import (
    LONGEST_LABEL,
    LONGEST_STAT,
    MOST_ADDED,
    MOST_COLUMNS,
    HouseLine,
    OwnProfile,
    OwnRule,
    OwnUnit,
)
from catalog.rules.numbers import ZERO, to_cents

_PROSE = (use.ABILITY, use.RULE, use.DETAIL, use.HIDDEN)


def has_figures(profile: Profile) -> bool:
    """A datasheet's abilities stand among its weapons."""
    return bool(profile.stats) and profile.use not in _PROSE


def own_unit_like(unit: ForceUnit, shape: Shape) -> tuple[HouseLine, list[str]]:
    """With the names of what is too much or too long for an own unit, and so was left out or cut short."""
    models = models_by_line(unit)
    profiles = _stat_lines(unit, models, shape)
    armed = (each for each in unit.weapons if has_figures(each) and each not in models)
    weapons = list({(each.kind, each.name): each for each in (_own(w, shape.table_for(w)) for w in armed)}.values())
    texts: dict[str, str] = {}
    for name, text in _texts(unit):
        texts.setdefault(_cut(name, MAX_NAME_LENGTH), text)
    if not profiles:
        texts |= {badge.name: badge.value for badge in unit.badges}
    rules = [OwnRule(name, _cut(text, MAX_NOTE_LENGTH)) for name, text in texts.items() if name]
    keywords = list(dict.fromkeys(filter(None, (*unit.keywords, *_details(unit)))))

    lacking = [each.name for rows in (profiles, weapons, rules) for each in rows[MOST_ADDED:]]
    lacking += (name for name, text in texts.items() if len(text) > MAX_NOTE_LENGTH)
    lacking += keywords[MOST_COLUMNS:]

    own = OwnUnit(
        name=_cut(unit.name, MAX_NAME_LENGTH),
        heading=_cut(unit.role, LONGEST_LABEL),
        models=max(unit.figures, 1),
        keywords=tuple(_cut(each, MAX_NAME_LENGTH) for each in keywords[:MOST_COLUMNS]),
        profiles=tuple(profiles[:MOST_ADDED]),
    )
    price = None if unit.cost is None else min(max(to_cents(unit.cost), ZERO), ZERO + MAX_POINTS)
    house = HouseLine(price, weapons=tuple(weapons[:MOST_ADDED]), rules=tuple(rules[:MOST_ADDED]), unit=own)
    return house, list(dict.fromkeys(lacking))


def _cut(text: str, most: int) -> str:
    """Between words."""
    if len(text) <= most:
        return text
    return textwrap.wrap(text, most, max_lines=1, placeholder="…", replace_whitespace=False)[0]


def _stat_lines(unit: ForceUnit, models: Counter[Profile], shape: Shape) -> list[OwnProfile]:
    """The commonest comes first, since that is for all the models that the others leave."""
    lines = dict.fromkeys([*(line for line, _ in models.most_common(1)), *unit.profiles, *models])
    found: list[OwnProfile] = []
    namesakes = Counter[str]()
    for line in filter(has_figures, lines):
        stats = [_with_its_wounds(stat, line, unit, is_a_model=line in models) for stat in line.stats]
        stats += (badge if line.use != use.PART or line in models else Stat(badge.name, "") for badge in unit.badges)
        namesakes[line.name] += 1
        name = f"{line.name} ({namesakes[line.name]})" if namesakes[line.name] > 1 else line.name
        own = _own(replace(line, name=name, stats=tuple(stats)), shape.stats)
        found.append(replace(own, models=models[line] if found else 0))
    return found


def _with_its_wounds(stat: Stat, line: Profile, unit: ForceUnit, *, is_a_model: bool) -> Stat:
    """As the player has corrected them. A mount's are written as added to its rider's."""
    if stat.use != use.WOUNDS:
        return stat
    if unit.wounds_each and is_a_model:
        return replace(stat, value=str(unit.wounds_each))
    if not is_a_model and any(name == line.name for _, name in unit.mounts):
        if unit.wounds_each:
            return replace(stat, value="-")
        return replace(stat, value=f"(+{stat.value})") if stat.value.isdecimal() else stat
    return stat


def _texts(unit: ForceUnit) -> Iterator[tuple[str, str]]:
    """Its abilities and rules, and then what is too long to stand among figures."""
    for each in unit.weapons:
        said = [stat for stat in each.stats if stat.value]
        if each.use in (use.ABILITY, use.RULE):
            yield each.name, "\n".join(f"{s.name}: {s.value}" if len(said) > 1 else s.value for s in said)
    yield from ((rule.name, rule.text) for rule in unit.rules)
    for each in (*unit.profiles, *unit.weapons):
        if has_figures(each) or each.use == use.DETAIL:
            yield from ((f"{each.name} ({s.name})", s.value) for s in each.stats if len(s.value) > LONGEST_STAT)


def _details(unit: ForceUnit) -> Iterator[str]:
    """Such as the size of its base, which is no rule."""
    stats = (stat for each in unit.weapons if each.use == use.DETAIL for stat in each.stats)
    untold = (stat for stat in stats if stat.value.strip("-") and stat.value not in unit.keywords)
    return (f"{stat.name}: {stat.value}" for stat in untold if len(stat.value) <= LONGEST_STAT)


def _own(profile: Profile, table: Table | None) -> OwnProfile:
    """An authored game's rows leave out their blank columns, which its `table` has."""
    cells = dict.fromkeys(table.columns if table and not profile.use else (), "")
    for stat in profile.stats:
        in_its_place = "" if stat.use == use.TEXT else str(say.SEE_ITS_RULE())
        cells[_cut(stat.name, LONGEST_LABEL)] = stat.value if len(stat.value) <= LONGEST_STAT else in_its_place
    kind = profile.heading if profile.use or not table else table.kind
    name = _cut(profile.name, MAX_NAME_LENGTH)
    return OwnProfile(name, tuple(cells.items())[:MOST_COLUMNS], _cut(kind, LONGEST_LABEL))
