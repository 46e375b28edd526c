"""How units were made before games had presentations: stat lines were guessed from the selections of one roster."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from catalog.engines.community import nodes
from catalog.engines.community.units import faction_of, one_copy_of, role_of
from catalog.engines.community.writing import Saved
from catalog.rosterfile import fields as bs
from catalog.rosterfile.evidence import evidence_of_roster, is_named_after
from catalog.rosterfile.fields import Node
from catalog.rosterfile.guessing import guessed
from catalog.rosterfile.units import FirstOrder, Reading, unit_from
from catalog.rules.force import ForceUnit, Profile
from catalog.rules.game_parts import Faction
from catalog.rules.presentation import FIGURES, STATS

# Types of profile: those named after a model, those on what a model carries, and the first that each model has.
Evidence = tuple[Counter[str], Counter[str], set[str]]
_SHORT_VALUE = 12


def is_stat_line(profile: Profile) -> bool:
    short = [stat for stat in profile.stats if 0 < len(stat.value) <= _SHORT_VALUE]
    return len(short) >= 3 and sum(any(char.isdigit() for char in stat.value) for stat in short) >= 2


def own_stat_lines(selection: Node) -> Iterator[Profile]:
    lines = filter(is_stat_line, bs.profiles_of(selection))
    return (line for line in lines if is_named_after(line.name, bs.name_of(selection)))


def stat_line_types(tops: Iterable[Node]) -> set[str]:
    return types_by([evidence_in(tops)])


def types_by(evidence: Iterable[Evidence]) -> set[str]:
    named, carried, firsts = Counter[str](), Counter[str](), set[str]()
    for each in evidence:
        named.update(each[0])
        carried.update(each[1])
        firsts |= each[2]
    return {kind for kind in named if named[kind] >= carried[kind]} or set(named) or firsts


def evidence_in(tops: Iterable[Node]) -> Evidence:
    named, carried, firsts = Counter[str](), Counter[str](), set[str]()
    waiting = [(top, set[str]()) for top in tops]
    while waiting:
        node, bearers = waiting.pop()
        kinds, node_type = {profile.kind for profile in own_stat_lines(node)}, bs.raw_text(node, "type")
        if bearers:
            carried.update(kinds - bearers)
        elif node_type in ("model", "unit"):
            named.update(kinds)
            firsts.update([profile.kind for profile in bs.profiles_of(node) if is_stat_line(profile)][:1])
            bearers = kinds if node_type == "model" else bearers
        waiting += [(child, bearers) for child in bs.items(node, "selections")]
    return named, carried, firsts


def unit_of(
    top: Node, role: str, force: Node, main: str, names: dict[str, str], stat_lines: set[str], ordered: FirstOrder
) -> ForceUnit:
    guess = guessed(evidence_of_roster([top]))
    others = ((kind, FIGURES if use == STATS else use) for kind, use in guess.profiles)
    presentation = replace(guess, profiles=(*((kind, STATS) for kind in stat_lines), *others))
    unit = unit_from(top, role, Reading(presentation, main, names, ordered))
    return replace(unit, faction=Faction(name=bs.name_of(force, "catalogueName")))


@dataclass
class Gathered:
    saved: Saved
    evidence: Evidence
    key: str
    role: str
    faction: Faction
    main: str
    names: dict[str, str]
    units: dict[frozenset[str], ForceUnit] = field(default_factory=dict)

    def unit(self, stat_lines: frozenset[str]) -> ForceUnit:
        unit = unit_of(self.saved, self.role, {}, self.main, self.names, set(stat_lines), FirstOrder())
        return self.units.setdefault(stat_lines, replace(unit, key=self.key, faction=self.faction))


def gather(node: nodes.Node, edition: Hashable, currencies: dict[str, str]) -> Gathered:
    saved, faction = one_copy_of(node), faction_of(node.book.id, node.book.name)
    return Gathered(saved, evidence_in([saved]), node.key, role_of(node), faction, node.book.main_currency, currencies)
