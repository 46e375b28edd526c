"""How another builder's roster is organised: its forces, and which unit is attached to which."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from catalog.rosterfile import fields as bs
from catalog.rosterfile.fields import Node
from catalog.rules.force import Detachment, ForceUnit
from catalog.rules.names import listed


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
        name = f"{title} ({seen[title]} of {totals[title]})" if totals[title] > 1 else title
        detachments[id(force)] = Detachment(name, bs.prose(force, "customNotes"), depths.get(id(force), 0))
    return detachments


def _title(force: Node) -> str:
    name, custom = bs.name_of(force) or bs.name_of(force, "catalogueName") or "Force", bs.name_of(force, "customName")
    return f"{name} “{custom}”" if custom else name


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
    """Units that share a name are told apart by the numbers on their cards, which an attached unit has as its line."""
    numbers = list(accumulate(int(unit.is_unit) for unit in units))
    titles = Counter(unit.title for unit in units)
    labels = [
        f"{unit.title} #{number}" if titles[unit.title] > 1 and unit.is_unit else unit.title
        for unit, number in zip(units, numbers, strict=True)
    ]
    leaders: dict[int, list[str]] = {}
    hosts: dict[int, list[str]] = {}
    joins: dict[int, int] = {}
    for leader, led in dict.fromkeys(links_among(tops)):
        joins.setdefault(leader, numbers[led] if units[led].is_unit else 0)
        leaders.setdefault(led, []).append(labels[leader])
        hosts.setdefault(leader, []).append(labels[led])
    linked = list(units)
    for place in leaders.keys() | hosts.keys():
        led_by, attached_to = listed(leaders.get(place, [])), listed(hosts.get(place, []))
        line = numbers[place] if units[place].is_unit else 0
        linked[place] = replace(
            units[place], leader=led_by, attached_to=attached_to, line=line, joins=joins.get(place, 0)
        )
    return linked
