"""Which of a list's units stand together: by a group that they are listed in, or by a row that says so."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from catalog.lists.apps import sentences as say
from catalog.lists.apps.listed import ListedUnit
from catalog.lists.apps.report import Report, shortened
from catalog.lists.apps.vocabulary import Vocabulary, key_of, number_in
from catalog.rules.force import ForceUnit


@dataclass
class Group:
    """One that is not `declared` is under a heading of the player's own, and may be no attached unit at all."""

    is_declared: bool
    units: list[ListedUnit] = field(default_factory=list)
    host: ListedUnit | None = None


@dataclass(frozen=True)
class Naming:
    """A row below `unit` that names its host or, if it `is_led`, its leader."""

    number: int
    unit: ListedUnit
    words: str
    is_led: bool = False


@dataclass
class Attachments:
    groups: list[Group] = field(default_factory=list)
    namings: list[Naming] = field(default_factory=list)

    def pairs(
        self, listed: list[ListedUnit], units: Mapping[int, ForceUnit], report: Report
    ) -> Iterator[tuple[int, int]]:
        """The line of each leader, and that of its host. `units` are by line."""
        for group in self.groups:
            yield from _pairs_in(group, units)
        made = [unit for unit in listed if unit.lines]
        for naming in self.namings:
            if naming.unit.lines and (other := _named(naming, made, report)):
                own = naming.unit.lines[0]
                yield (other.lines[0], own) if naming.is_led else (own, other.lines[0])


def _pairs_in(group: Group, units: Mapping[int, ForceUnit]) -> Iterator[tuple[int, int]]:
    lines = [unit.lines[0] for unit in group.units if unit.lines and unit.lines[0] in units]
    hosts = group.host.lines[:1] if group.host else [line for line in lines if not units[line].may_lead]
    if not hosts and group.is_declared:
        hosts = lines[-1:]
    if len(hosts) == 1:
        yield from ((line, hosts[0]) for line in lines if line != hosts[0])


def _named(naming: Naming, listed: list[ListedUnit], report: Report) -> ListedUnit | None:
    name, place = number_in(naming.words)
    alike = [unit for unit in listed if key_of(name) in (unit.key, key_of(unit.words), key_of(unit.nickname))]
    if found := [unit for unit in alike[place - 1 :] if unit is not naming.unit]:
        return found[0]
    nearest = Vocabulary.of(unit.words for unit in listed if not unit.is_setting).nearest(name)
    report.doubt(naming.number, say.NO_HOST(words=shortened(naming.words)), naming.words, nearest)
    return None
