"""What a finding calls a node, so that the player can tell where it is."""

import re

from catalog.engines.community import sentences as say
from catalog.engines.community.nodes import CATEGORY, FORCE, GROUP, ROSTER, Node
from catalog.engines.community.values import name_of
from catalog.rosterfile.forces import detachments_of
from catalog.rules import sentences as shared
from catalog.rules.force import Detachment
from catalog.rules.messages import Message

_ORDERING = re.compile(r"^\d+\. +(?=\S)")  # data numbers its forces and options to sort them


def without_ordering(name: str) -> str:
    if isinstance(name, Message) and isinstance(inner := name.values.get("name"), str):
        return name.template(**{**name.values, "name": without_ordering(inner)})
    return _ORDERING.sub("", name)


def plain_name(node: Node) -> str:
    memo = node.shared.memo
    if (node, "plain name") not in memo:
        memo[node, "plain name"] = " ".join(name_of(node).split()) or say.UNNAMED()
    name: str = memo[node, "plain name"]
    return name


def detachments_under(root: Node) -> dict[Node, Detachment]:
    """Empty for a lone force on which the player wrote nothing."""
    saved: dict[Node, dict[str, object]] = {}

    def outline(force: Node) -> dict[str, object]:
        names = {"name": name_of(force), "customName": force.nickname, "customNotes": force.note}
        saved[force] = {**names, "forces": list(map(outline, force.forces))}
        return saved[force]

    named = detachments_of({"forces": list(map(outline, root.forces))})
    return {force: named[id(saved[force])] for force in root.all_forces() if named}


def subject_of(node: Node) -> str:
    """To start a sentence with. A group or a category goes by what it is in."""
    if node.kind in (GROUP, CATEGORY) and node.parent:
        return subject_of(node.parent)
    if node.kind in (ROSTER, FORCE):
        return _force_name(node)
    line, own = _line_name(node.top), plain_name(node)
    return line if own == plain_name(node.top) else shared.OPTION_IN_UNIT(option=own, unit=line)


def _force_name(force: Node) -> str:
    root, memo = list(force.upwards())[-1], force.shared.memo
    if "detachments" not in memo:
        memo["detachments"] = detachments_under(root)
    named: dict[Node, Detachment] = memo["detachments"]
    return without_ordering(named[force].name) if force in named and len(named) > 1 else shared.THE_ROSTER()


def _line_name(line: Node) -> str:
    """With its nickname, or else its place among lines of the same name."""
    name, memo = plain_name(line), line.shared.memo
    if line.nickname:
        return shared.NICKNAMED(name=name, nickname=line.nickname)
    if "namesakes" not in memo:
        memo["namesakes"] = {}
        for each in list(line.upwards())[-1].selections(is_deep=False):
            memo["namesakes"].setdefault(each.option.name, []).append(each)
    namesakes = memo["namesakes"].get(line.option.name, [])
    if len(namesakes) < 2 or line not in namesakes:
        return name
    return say.ONE_OF_NAMESAKES(name=name, place=namesakes.index(line) + 1, lines=len(namesakes))
