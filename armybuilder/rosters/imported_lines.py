"""What a player sets on the lines of another builder's roster. It is kept in the roster's choices, apart from the file.

Such a roster never changes, so a unit's place in it, from 1, serves as its line.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from armybuilder.exchange import files
from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters import sentences as say
from armybuilder.rosters.models import Roster
from catalog.models import Revision
from catalog.registry import exchange_of, rules_of
from catalog.rosterfile.forces import mark_lines, with_links
from catalog.rules.choices import Choices, Selection, choices_from_json
from catalog.rules.errors import Conflict
from catalog.rules.force import Force, ForceUnit
from catalog.rules.hosts import Hosts, hosts_for
from catalog.rules.overlay import changes_held, with_changes, with_counts
from catalog.rules.protocol import Ids

Lines = Mapping[int, Selection]


def lines_set_on(roster: Roster) -> Lines:
    return {each.line: each for each in choices_from_json(roster.choices).selections}


def as_set_by_its_player(army: ArmyList, roster: Roster) -> ArmyList:
    """`army` is what the roster's file reads as."""
    if name := roster.choices["name"]:  # of a copy, which shares its original's file
        army = replace(army, force=replace(army.force, name=name))
    lines = lines_set_on(roster)
    if not lines:
        return army
    links = [(line - 1, each.joins - 1) for line, each in lines.items() if each.joins]
    force = replace(army.force, units=tuple(with_links(army.force.units, links)))
    return replace(army, force=with_changes(force, {line - 1: each.changes for line, each in lines.items()}))


def unit_at(force: Force, line: int) -> ForceUnit | None:
    return force.units[line - 1] if 0 < line <= len(force.units) and force.units[line - 1].is_unit else None


def hosts_at(force: Force, lines: Lines, line: int) -> Hosts:
    """Each has its place as its line. What the file itself attaches stays so."""
    placed = replace(force, units=tuple(replace(unit, line=place) for place, unit in enumerate(force.units, 1)))
    leader = placed.units[line - 1]
    is_attached_by_hand = line in lines and lines[line].joins
    return hosts_for(leader, placed) if is_attached_by_hand or not leader.attached_to else Hosts()


def _set_on(force: Force, lines: Lines, line: int) -> Selection:
    """Our own JSON of such a roster comes with its corrections made."""
    return lines.get(line) or Selection("", line=line, changes=changes_held(force.units[line - 1], force))


def joined(force: Force, lines: Lines, line: int, host: int) -> Selection:
    """A host of 0 detaches it."""
    hosts = hosts_at(force, lines, line)
    if host and host not in (unit.line for unit in (*hosts.named, *hosts.others)):
        raise Conflict(say.CANNOT_JOIN(name=force.units[line - 1].title))
    return replace(_set_on(force, lines, line), joins=host)


def corrected(force: Force, lines: Lines, line: int, counts: Mapping[str, int]) -> Selection:
    chosen = _set_on(force, lines, line)
    return replace(chosen, changes=with_counts(chosen.changes, counts, force.units[line - 1], force))


def fit(force: Force, lines: Iterable[Selection]) -> bool:
    """Whether lines that come from a download can be this roster's: all are units, and nobody leads and is led."""
    joins = {each.line: each.joins for each in lines}
    hosts = set(joins.values()) - {0}
    return all(unit_at(force, line) for line in {*joins, *hosts}) and not any(joins.get(host) for host in hosts)


def rebuilt_choices(roster: Roster, revision: Revision) -> Choices:
    """Those in its file, with what its player has set."""
    assert roster.file
    saved = files.read(bytes(roster.file.data), keeps_saved=True).saved
    assert saved is not None, "a file that names its system has choices"
    mark_lines(saved, lines_set_on(roster).values())
    choices = exchange_of(revision).rebuild(saved)
    rules_of(revision).settle(choices, Ids())  # for its refusal of a roster that is too large
    return choices
