"""A saved selection goes in, a unit comes out. Imported and built rosters both come through here, and print alike."""

import zlib
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, TypeVar

from catalog.artwork.emblems import EMBLEMS
from catalog.rosterfile import fields as bs
from catalog.rosterfile import sentences as say
from catalog.rosterfile.arranging import arranged, is_internal, shown_keywords, shown_profiles
from catalog.rosterfile.badges import Holders
from catalog.rosterfile.fields import Node
from catalog.rosterfile.models import Models
from catalog.rosterfile.picks import pick_name, picks_in
from catalog.rules import presentation as use
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.game_parts import Faction, Rule
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import NOTHING_SAID, Presentation

ARMY_RULES: str = say.ARMY_RULES()
Costs = dict[str, tuple[str, Decimal]]
Held = Sequence[tuple[Node, Profile]]  # each profile of a unit, with the selection that has it
_T = TypeVar("_T", bound=Hashable)
_Part = TypeVar("_Part", Profile, Rule)
_COLOURS = ("#1d5296", "#7d2430", "#235c3f", "#5a3480", "#7a4a10", "#13596b", "#3b4656")


def faction_called(name: str) -> Faction:
    """The file has no colours, so a name always gets the same one of ours."""
    spread = zlib.crc32(name.encode(errors="replace"))
    return Faction(name=name, colour=_COLOURS[spread % len(_COLOURS)], emblem=list(EMBLEMS)[spread % len(EMBLEMS)])


class FirstOrder:
    """Gives the same things the order in which the file first had them, so that alike units are equal."""

    def __init__(self) -> None:
        self._seen: dict[frozenset[Any], tuple[Any, ...]] = {}

    def __call__(self, things: Iterable[_T]) -> tuple[_T, ...]:
        distinct = tuple(dict.fromkeys(things))
        return self._seen.setdefault(frozenset(distinct), distinct)


def summed_costs(nodes: Iterable[Node]) -> Costs:
    """A selection's cost already covers all its copies, and leaves out its children."""
    totals: Costs = {}
    for node in nodes:
        for key, (name, value) in bs.costs_of(node).items():
            totals[key] = name, totals.get(key, (name, ZERO))[1] + value
    return totals


@dataclass(frozen=True)
class Reading:
    """What all the units of one roster are read with. `currencies` are those shown, by id, and `main` is one."""

    presentation: Presentation
    main: str
    currencies: Mapping[str, str]
    ordered: FirstOrder = field(default_factory=FirstOrder)


@dataclass(frozen=True)
class Prospects:
    """What a selection's options could still bring. Only an engine knows that."""

    has_body: bool = False
    has_weapon: bool = False
    has_cost: bool = False


def unit_from(top: Node, role: str, reading: Reading, prospects: Callable[[], Prospects] = Prospects) -> ForceUnit:
    presentation, ordered, nodes = reading.presentation, reading.ordered, list(bs.subtree(top))
    profiles = {id(node): _unhidden(bs.profiles_of(node), presentation) for node in nodes}
    held = [(node, profile) for node in nodes for profile in profiles[id(node)]]
    stat_lines = {profile.kind for _, profile in held if presentation.profile_use(profile.kind) == use.STATS}
    models = Models(top, stat_lines, presentation, profiles)
    categories = list(_categories(nodes, held, presentation))
    keywords = [bs.name_of(category) for category in categories if not bs.is_true(category, "hidden")]
    # A pattern such as *hero* would fit the data's own notes, such as "not a hero".
    labels = [role, *(name for name in keywords if not is_internal(name))]
    labels += filter(presentation.names_category, map(bs.name_of, categories))
    shown = arranged(
        bs.name_of(top),
        ordered(_marking_parts(held, stat_lines, models)),
        ordered(rule for node in nodes for rule in _unhidden(bs.rules_of(node), presentation)),
        shown_keywords(ordered(keywords), role, presentation),
        _holders(nodes[1:], profiles, stat_lines),
        presentation,
    )
    costs = summed_costs(nodes)
    cost = costs.get(reading.main, ("", ZERO))[1]
    has_own_line = any(p.kind in stat_lines and (node is top or models.includes(node)) for node, p in held)
    said = _said_of(top, role, presentation, has_stat_line=has_own_line)
    is_unit = said == use.UNIT or (not said and (bool(stat_lines) or _is_unit(nodes, cost, reading, prospects)))
    others = ((key, value) for key, (_, value) in costs.items() if value and key != reading.main)
    return ForceUnit(
        name=bs.name_of(top) or say.UNNAMED(),
        nickname=bs.name_of(top, "customName"),
        note="\n".join(filter(None, (bs.prose(node, "customNotes") for node in nodes))),
        figures=(models.count or max(1, bs.number_of(top))) if is_unit else 0,
        cost=cost if reading.main and (cost or is_unit) else None,
        other_costs=tuple((reading.currencies[key], value) for key, value in others if key in reading.currencies),
        role=role,
        keywords=shown.keywords,
        picks=picks_in(top, 1, models, ordered),
        profiles=shown.stat_lines,
        weapons=shown.others,
        rules=shown.rules,
        is_unit=is_unit,
        icon=presentation.icon(*labels) if is_unit else "",
        badges=shown.badges,
        mounts=tuple(dict.fromkeys(_mounts(top, models, stat_lines))),
        own_lines=tuple(dict.fromkeys(_own_lines(held, models, shown.stat_lines))),
        may_lead=is_unit and presentation.may_lead(labels),
        can_cost=not (is_unit or cost or said) and prospects().has_cost,
    )


def _unhidden(parts: Iterable[_Part], presentation: Presentation) -> list[_Part]:
    return [part for part in parts if presentation.entry_use(part.name) != use.HIDDEN]


def _said_of(top: Node, role: str, presentation: Presentation, *, has_stat_line: bool) -> str:
    """That it is a unit, a setting or gear, where its presentation says so of it or of its heading.

    A model with a stat line is on the table, whatever its heading.
    """
    own, heading = presentation.entry_use(bs.name_of(top)), presentation.category_use(role)
    if own in (use.UNIT, use.SETTING, use.GEAR):
        return own
    return heading if heading == use.UNIT or (heading == use.SETTING and not has_stat_line) else ""


def _is_unit(nodes: Sequence[Node], cost: Decimal, reading: Reading, prospects: Callable[[], Prospects]) -> bool:
    """For one with no stat line. Its type is no guide by itself: settings and real units alike can be "upgrade"."""
    types = {bs.raw_text(node, "type") for node in nodes}
    if "model" in types:
        return True
    has_profiles = any(bs.items(node, "profiles") for node in nodes)
    if "unit" in types and (cost or has_profiles or not (reading.main and reading.presentation.has_stat_lines)):
        return True
    ahead = prospects()
    return ahead.has_body or (ahead.has_cost and (ahead.has_weapon or "unit" in types))


def _categories(nodes: Sequence[Node], held: Held, presentation: Presentation) -> Iterator[Node]:
    """A weapon's categories say what kind of weapon it is, and nothing of its unit."""
    armed = {id(node) for node, profile in held if presentation.profile_use(profile.kind) == use.WEAPON}
    for node in nodes:
        if node is nodes[0] or id(node) not in armed or bs.raw_text(node, "type") == "model":
            yield from bs.items(node, "categories")


def _holders(members: Sequence[Node], profiles: Mapping[int, list[Profile]], stat_lines: set[str]) -> Holders:
    found: dict[tuple[str, str], set[str]] = {}
    for held in (profiles[id(member)] for member in members):
        lines = {profile.name for profile in held if profile.kind in stat_lines}
        for ability in (profile for profile in held if len(profile.stats) == 1):
            found.setdefault((ability.name, ability.stats[0].value), set()).update(lines)
    return found


def _marking_parts(held: Held, stat_lines: set[str], models: Models) -> Iterator[Profile]:
    parts = {id(node) for node, _, _ in models.parts}
    for node, profile in held:
        yield replace(profile, use=use.PART) if id(node) in parts and profile.kind in stat_lines else profile


def _mounts(top: Node, models: Models, stat_lines: set[str]) -> Iterator[tuple[str, str]]:
    """A mount that stands beside its rider, and not under, is the first model's."""
    first = next(filter(models.includes, bs.subtree(top)), top)
    for node, part, bearer in models.parts:
        rider = bs.name_of(top) if (bearer or first) is top else pick_name(bearer or first)
        lines = (profile for profile in bs.profiles_of(node) if profile.kind in stat_lines and part == use.MOUNT)
        yield from ((rider, line.name) for line in lines)


def _own_lines(held: Held, models: Models, shown: Sequence[Profile]) -> Iterator[tuple[str, int]]:
    """Where stat lines share a name, only the selection that holds one tells whose it is."""
    names = Counter(line.name for line in shown)
    for node, profile in held:
        if names[profile.name] > 1 and models.includes(node):
            values = {(stat.name, stat.value) for stat in profile.stats}
            alike = (line.name == profile.name and {(s.name, s.value) for s in line.stats} <= values for line in shown)
            yield from ((pick_name(node), place) for place, is_alike in enumerate(alike) if is_alike)


def army_rules(forces: Sequence[Node], faction: Faction, presentation: Presentation = NOTHING_SAID) -> list[ForceUnit]:
    rules = tuple(dict.fromkeys(rule for force in forces for rule in bs.rules_of(force)))
    held = dict.fromkeys(profile for force in forces for profile in bs.profiles_of(force))
    profiles = tuple(shown_profiles(held, presentation))
    army = ForceUnit(ARMY_RULES, figures=0, faction=faction, rules=rules, weapons=profiles, is_unit=False)
    return [army] if rules or profiles else []
