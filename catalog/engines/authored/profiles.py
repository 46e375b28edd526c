"""A priced node and the effects on it go in; the unit as it plays, with final stats and tracks, comes out."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from catalog.engines.authored.effects import Applied, changed_stat, own_effects
from catalog.engines.authored.ruleset import Pickable, Ruleset, StatLine
from catalog.engines.authored.tree import Node
from catalog.rules.force import ForceUnit, Profile, Stat, Track
from catalog.rules.game_parts import Column, Faction, Rule
from catalog.rules.numbers import ZERO, as_number, show
from catalog.rules.sentences import MODEL_TABLE, WEAPON_TABLE
from catalog.rules.tracks import boxes_for


@dataclass
class _Gathered:
    """Dictionaries serve as ordered sets: five alike weapons make one line."""

    profiles: dict[Profile, None] = field(default_factory=dict)
    weapons: dict[Profile, None] = field(default_factory=dict)
    rules: dict[Rule, None] = field(default_factory=dict)
    tracks: dict[Track, None] = field(default_factory=dict)
    totals: dict[str, Decimal] = field(default_factory=dict)


def force_unit(ruleset: Ruleset, node: Node, from_roster: Sequence[Applied], usual_cost: Decimal) -> ForceUnit:
    entry, selection, found = node.entry, node.selection, _Gathered()
    _gather(node, node, from_roster, found)
    priced = bool(ruleset.currency)
    return ForceUnit(
        name=entry.name,
        key=entry.key,
        nickname=selection.nickname,
        note=selection.note,
        count=selection.count,
        figures=node.figures,
        cost=node.cost if priced else None,
        usual_cost=usual_cost if priced and usual_cost != node.cost else None,
        other_costs=tuple(found.totals.items()),
        faction=entry.faction or Faction(),
        role=ruleset.heading_of(entry),
        keywords=ruleset.keyword_names(node.keywords),
        picks=node.picks,
        profiles=tuple(found.profiles),
        weapons=tuple(found.weapons),
        rules=tuple(found.rules),
        tracks=tuple(found.tracks),
        is_unit=entry.is_unit,
        attacks=entry.is_unit and entry.attacks,
        cover_bonus=entry.cover_bonus,
        token_mm=entry.token_mm,
        picture=entry.picture,
        line=selection.line,
        icon=entry.icon,
    )


def plain_profile(line: StatLine) -> Profile:
    stats = (Stat(column.name, _shown(column, value), icon=column.icon) for column, value in line.values)
    return Profile(line.name, tuple(stats))


def _gather(node: Node, unit: Node, inherited: Sequence[Applied], found: _Gathered, copies: int = 1) -> None:
    entry = node.entry
    # Where all its figures are members, its own stats are the whole unit's, and count once.
    holders = copies * max(1, node.selection.size - node.members)
    effects = [*inherited, *own_effects(node, unit)] if entry.is_model else inherited
    tables = ((MODEL_TABLE, entry.profiles, found.profiles), (WEAPON_TABLE, entry.weapons, found.weapons))
    for heading, lines, profiles in tables:
        for line in lines:
            stats = []
            for column, usual in line.values:
                value = changed_stat(column, usual, effects)
                was = _shown(column, usual) if value != usual else ""
                stats.append(Stat(column.name, _shown(column, value), was, column.role, column.icon))
                if column.track_step and (track := _track(unit.entry, line, column, value)):
                    found.tracks[track] = None
                # A further stat line is the same model in another state.
                if (
                    column.is_totalled
                    and (line is lines[0] or profiles is found.weapons)
                    and (amount := as_number(value))
                ):
                    found.totals[column.name] = found.totals.get(column.name, ZERO) + amount * holders
            profiles[Profile(line.name, tuple(stats), heading)] = None
    found.rules.update(dict.fromkeys(entry.rules))
    found.rules.update((effect.grants, None) for effect, _ in effects if effect.grants)
    for child in node.children:
        _gather(child, unit, effects, found, copies * child.count * child.bearers)


def _shown(column: Column, value: str) -> str:
    return value + column.suffix if column.suffix and as_number(value) is not None else value


def _track(unit: Pickable, line: StatLine, column: Column, value: str) -> Track | None:
    top, step = as_number(value), column.track_step
    if not top or top < 0 or not step:
        return None
    boxes = boxes_for(top, step)
    name = column.name if line.name == unit.name else f"{line.name} {column.name}"
    mark = next((mark for mark in unit.marks if mark.column == column.key), None)
    return Track(name, boxes, show(mark.at), mark.label) if mark else Track(name, boxes)
