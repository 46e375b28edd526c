"""When two rosters are the same.

They have the same title, notes, faction, scenario, side and limits, and the same forces inside one another. Each force
has the same units, with the same sizes, picks, nicknames, notes, corrected counts, attachments, prices and profiles.
The checks find the same kinds of fault in both.

These do not count: order, ids, spacing, how alike copies are stacked, switches of what a builder shows, and which of
two options of one name was picked, where nothing above depends on it.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field

from catalog.lists.apps.listed import Carried
from catalog.lists.apps.writing.roster import Entry, Roster, Section

NAME, FACTION, TERMS, LIMIT, FURTHER_LIMITS = "name", "faction", "terms", "limit", "further limits"
FORCES, JOINS, VERDICT = "forces", "joins", "verdict"
_Describe = Callable[[Roster, Entry], Hashable]


@dataclass
class Difference:
    """`missing` are the first roster's lines that the second lacks, and `extra` the second's that the first lacks."""

    facts: set[str] = field(default_factory=set)
    missing: list[Entry] = field(default_factory=list)
    extra: list[Entry] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.facts or self.missing or self.extra)


def difference(one: Roster, other: Roster) -> Difference:
    """It stops at a difference that others would follow from."""
    others = _facts(other)
    found = Difference({fact for fact, value in _facts(one).items() if value != others[fact]})
    if found.facts & {FACTION, FORCES}:
        return found
    for describe in (_as_built, _as_played):
        found.missing, found.extra = _lacking(one, other, describe), _lacking(other, one, describe)
        if found.missing or found.extra:
            return found
        if describe is _as_built and _pairs(one) != _pairs(other):
            found.facts.add(JOINS)
        if found:
            return found
    if _forces_with_units(one) != _forces_with_units(other):
        found.facts.add(FORCES)
    elif _verdict(one) != _verdict(other):
        found.facts.add(VERDICT)
        found.missing = _lacking(one, other, _as_stored)
    return found


def misplaced(one: Roster, other: Roster) -> list[Entry]:
    """The first roster's lines that the second has in no force of the same kind."""
    return _lacking(one, other, _as_built)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _facts(roster: Roster) -> dict[str, object]:
    force = roster.force
    return {
        NAME: _spaced(force.title),
        FACTION: force.faction.key,
        TERMS: (force.scenario, force.side, _spaced(force.notes)),
        LIMIT: force.limit,
        FURTHER_LIMITS: dict(force.limits),
        FORCES: Counter(_path(roster, section) for section in roster.sections),
    }


def _path(roster: Roster, section: Section) -> Hashable:
    forces, choice = {force.line: force for force in roster.choices.forces}, section.choice
    path = []
    while choice:
        path.append((choice.key, choice.catalogue, _spaced(choice.nickname), _spaced(choice.note)))
        choice = forces.pop(choice.parent, None)
    return tuple(path)


def shape_of(carried: Carried) -> Hashable:
    """Of one copy."""
    counts = Counter[Hashable]()
    for part in carried.parts:
        counts[shape_of(part)] += part.count
    return carried.name, _spaced(carried.nickname), _spaced(carried.note), frozenset(counts.items())


def _as_built(roster: Roster, entry: Entry) -> Hashable:
    chosen = entry.selection
    marks = _spaced(chosen.nickname), _spaced(chosen.note), chosen.changes
    return chosen.key, chosen.size, marks, shape_of(entry.carried)


def _as_played(roster: Roster, entry: Entry) -> Hashable:
    """Less its price, which may depend on its place among its like. The verdict has the totals."""
    unit = entry.unit
    return _as_built(roster, entry), frozenset(unit.profiles), frozenset(unit.weapons)


def _as_stored(roster: Roster, entry: Entry) -> Hashable:
    return entry.selection.loadout


def _described(roster: Roster, describe: _Describe) -> Iterator[tuple[Entry, Hashable]]:
    for section in roster.sections:
        path = _path(roster, section)
        yield from ((entry, (path, describe(roster, entry))) for entry in section.entries)


def _lacking(one: Roster, other: Roster, describe: _Describe) -> list[Entry]:
    own, balance = list(_described(one, describe)), Counter[Hashable]()
    for entry, description in own:
        balance[description] += entry.selection.count
    for entry, description in _described(other, describe):
        balance[description] -= entry.selection.count
    return [entry for entry, description in own if balance[description] > 0]


def _tally(roster: Roster, entries: list[Entry] | tuple[Entry, ...]) -> Hashable:
    counts = Counter[Hashable]()
    for entry in entries:
        counts[_as_built(roster, entry)] += entry.selection.count
    return frozenset(counts.items())


def _pairs(roster: Roster) -> Counter[Hashable]:
    hosts = (entry for entry in roster.entries.values() if roster.leaders_of(entry))
    return Counter((_as_built(roster, host), _tally(roster, roster.leaders_of(host))) for host in hosts)


def _forces_with_units(roster: Roster) -> Counter[Hashable]:
    return Counter((_path(roster, section), _tally(roster, section.entries)) for section in roster.sections)


def _verdict(roster: Roster) -> Hashable:
    """A fault is found once for a stack, and once for each of its copies that stands apart."""
    force = roster.force
    faults = frozenset((finding.code, finding.severity) for finding in force.findings)
    return force.total, frozenset(force.stated_costs), faults
