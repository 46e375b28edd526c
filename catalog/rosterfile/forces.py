"""How another builder's roster is organised: its forces, and which unit is attached to which."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import cast

from catalog.rosterfile import fields as bs
from catalog.rosterfile import sentences as say
from catalog.rosterfile.fields import Node
from catalog.rules.choices import Selection
from catalog.rules.force import Detachment, ForceUnit
from catalog.rules.sentences import NICKNAMED, all_of

_OWN_LINE = "ownLine"


def detachments_of(roster: Node) -> dict[int, Detachment]:
    """By the `id()` of each force. A lone force on which the player wrote nothing needs no heading."""
    forces = list(bs.forces_in(roster))
    if len(forces) == 1 and not (bs.name_of(forces[0], "customName") or bs.prose(forces[0], "customNotes")):
        return {}
    depths: dict[int, int] = {}
    for force in forces:
        depths.update((id(inner), depths.get(id(force), 0) + 1) for inner in bs.items(force, "forces"))
    totals, seen = Counter(map(_title, forces)), Counter[str]()
    detachments = {}
    for force in forces:
        title = _title(force)
        seen[title] += 1
        name = say.ONE_OF_FORCES(name=title, place=seen[title], forces=totals[title]) if totals[title] > 1 else title
        detachments[id(force)] = Detachment(name, bs.prose(force, "customNotes"), depths.get(id(force), 0))
    return detachments


def _title(force: Node) -> str:
    name = bs.name_of(force) or bs.name_of(force, "catalogueName") or say.FORCE()
    return NICKNAMED(name=name, nickname=custom) if (custom := bs.name_of(force, "customName")) else name


def links_among(tops: Sequence[Node]) -> Iterator[tuple[int, int]]:
    """The places of each leader and its unit. New Recruit writes a link at either end, or at both."""
    nodes = [(place, node) for place, top in enumerate(tops) for node in bs.subtree(top)]
    places = {bs.raw_text(node, "id"): place for place, node in nodes if bs.raw_text(node, "id")}
    for place, node in nodes:
        for link in (*bs.items(node, "associations"), *bs.items(node, "incomingAssociations")):
            leader, led = places.get(bs.raw_text(link, "from"), place), places.get(bs.raw_text(link, "to"), place)
            if leader != led:
                yield leader, led


def with_attachments(units: Sequence[ForceUnit], tops: Sequence[Node]) -> list[ForceUnit]:
    return with_links(units, links_among(tops))


def _card_numbers(units: Sequence[ForceUnit]) -> list[int]:
    """That of each line's first copy, or 0 for what is no unit."""
    counts = [unit.count if unit.is_unit else 0 for unit in units]
    return [last - count + 1 if count else 0 for last, count in zip(accumulate(counts), counts, strict=True)]


def labels_of(units: Sequence[ForceUnit]) -> list[str]:
    """Units that share a name are told apart by the numbers on their cards."""
    titles = Counter(unit.title for unit in units)
    return [
        f"{unit.title} #{number}" if titles[unit.title] > 1 and number else unit.title
        for unit, number in zip(units, _card_numbers(units), strict=True)
    ]


def with_links(units: Sequence[ForceUnit], links: Iterable[tuple[int, int]]) -> list[ForceUnit]:
    """`links` are the places of each leader and its unit. Both get their card's number as their line."""
    numbers, labels = _card_numbers(units), labels_of(units)
    leaders: dict[int, list[str]] = {}
    hosts: dict[int, list[str]] = {}
    joins: dict[int, int] = {}
    for leader, led in dict.fromkeys(links):
        joins.setdefault(leader, numbers[led])
        leaders.setdefault(led, []).append(labels[leader])
        hosts.setdefault(leader, []).append(labels[led])
    linked = list(units)
    for place in leaders.keys() | hosts.keys():
        unit = units[place]
        linked[place] = replace(
            unit,
            leader=all_of([*filter(None, [unit.leader]), *leaders.get(place, [])]),
            attached_to=all_of([*filter(None, [unit.attached_to]), *hosts.get(place, [])]),
            line=numbers[place],
            joins=joins.get(place, unit.joins),
        )
    return linked


def mark_lines(roster: Node, lines: Iterable[Selection]) -> None:
    """Hangs what its player has set on each unit of a saved roster, for rebuilding. A line is a place, from 1."""
    tops = [top for force in (roster, *bs.forces_in(roster)) for top, _ in bs.selections_in(force)]
    own = {each.line: each for each in lines}
    for place, top in enumerate(tops, 1):
        cast(dict[str, object], top)[_OWN_LINE] = own.get(place, Selection("", line=place))


def marked_line(top: Node) -> Selection:
    found = top.get(_OWN_LINE)
    return found if isinstance(found, Selection) else Selection("")
