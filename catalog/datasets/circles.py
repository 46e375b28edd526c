"""Finds links that lead round in a circle, or down without end, which no builder could open."""

from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from catalog.datasets.outlines import Outline, storable
from catalog.engines.community.documents import MAX_DEPTH

_Node = tuple[Outline, str]
_NAMES_SHOWN = 8


def endless_links(files: Sequence[Outline], *, every_reading: bool = False) -> str:
    """What is wrong in words, or nothing. `every_reading` follows a link to each file that has its target."""
    graph = _graph(files, every_reading)
    depths: dict[_Node, int] = {}
    try:
        for node in TopologicalSorter(graph).static_order():
            depths[node] = 1 + max((depths[part] for part in graph.get(node, ())), default=0)
            if depths[node] > MAX_DEPTH:
                return f"Links nest at most {MAX_DEPTH} deep, and those under {_name(node)} in {node[0].path} go on."
    except CycleError as error:
        circle = error.args[1][::-1]
        names = [*map(_name, circle[:_NAMES_SHOWN]), *["…"] * (len(circle) > _NAMES_SHOWN)]
        return f"Links in {circle[0][0].path} go round in a circle: {' → '.join(names)}."
    return ""


def _name(node: _Node) -> str:
    file, key = node
    return f"“{storable(file.holders[key].name or key)[:80]}”"


def _graph(files: Sequence[Outline], every_reading: bool) -> dict[_Node, list[_Node]]:
    homes: dict[str, list[Outline]] = {}
    for file in files:
        for key in file.holders:
            homes.setdefault(key, []).append(file)

    def targets(file: Outline, key: str) -> list[Outline]:
        return [file] if key in file.holders else homes.get(key, [])[: None if every_reading else 1]

    return {
        (file, key): [(home, part) for part in holder.parts for home in targets(file, part)]
        for file in files
        for key, holder in file.holders.items()
        if holder.parts
    }
