"""One of a game's units goes in; a unit of the player's own that starts out like it comes out."""

from catalog.house.shapes import Shape, Table
from catalog.rules import presentation as use
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, MAX_POINTS
from catalog.rules.force import ForceUnit, Profile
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
    profiles = [_own(each, shape.stats) for each in unit.profiles if has_figures(each)]
    weapons = [_own(each, shape.table_for(each)) for each in unit.weapons if has_figures(each)]
    profiles, weapons = (list({(each.kind, each.name): each for each in rows}.values()) for rows in (profiles, weapons))
    abilities = (each for each in unit.weapons if each.use in (use.ABILITY, use.RULE, use.DETAIL))
    texts = {each.name: "\n".join(stat.value for stat in each.stats if stat.value) for each in abilities}
    texts |= {rule.name: rule.text for rule in unit.rules if rule.name not in texts}
    rules = [OwnRule(name[:MAX_NAME_LENGTH], text[:MAX_NOTE_LENGTH]) for name, text in texts.items() if name]

    lacking = [each.name for rows in (profiles, weapons, rules) for each in rows[MOST_ADDED:]]
    lacking += (name for name, text in texts.items() if len(text) > MAX_NOTE_LENGTH)
    rows = (each for each in (*unit.profiles, *unit.weapons) if has_figures(each))
    lacking += (each.name for each in rows if any(len(stat.value) > LONGEST_STAT for stat in each.stats))

    own = OwnUnit(
        name=unit.name[:MAX_NAME_LENGTH],
        heading=unit.role[:LONGEST_LABEL],
        models=max(unit.figures, 1),
        keywords=tuple(each[:MAX_NAME_LENGTH] for each in unit.keywords[:MOST_COLUMNS] if each),
        profiles=tuple(profiles[:MOST_ADDED]),
    )
    price = None if unit.cost is None else min(max(to_cents(unit.cost), ZERO), ZERO + MAX_POINTS)
    house = HouseLine(price, weapons=tuple(weapons[:MOST_ADDED]), rules=tuple(rules[:MOST_ADDED]), unit=own)
    return house, list(dict.fromkeys(lacking))


def _own(profile: Profile, table: Table | None) -> OwnProfile:
    """An authored game's rows leave out their blank columns, which its `table` has."""
    cells = dict.fromkeys(table.columns if table and not profile.use else (), "")
    cells |= {stat.name[:LONGEST_LABEL]: stat.value[:LONGEST_STAT] for stat in profile.stats}
    kind = profile.heading if profile.use or not table else table.kind
    return OwnProfile(profile.name[:MAX_NAME_LENGTH], tuple(cells.items())[:MOST_COLUMNS], kind[:LONGEST_LABEL])
