"""Which selections of another builder's roster are models.

A selection's `type` is often wrong both ways, so its stat line and its place count for more.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from catalog.rosterfile import fields as bs
from catalog.rosterfile.fields import Node
from catalog.rules.force import Profile
from catalog.rules.names import COUNT_WORDS, fold, spellings

# Types of profile: those named after a model, those on what a model carries, and the first that each model has.
Evidence = tuple[Counter[str], Counter[str], set[str]]
_SHORT_VALUE = 12
_GEAR = re.compile(r" (?:w/|with |\(|\[)", re.IGNORECASE)


def is_stat_line(profile: Profile) -> bool:
    short = [stat for stat in profile.stats if 0 < len(stat.value) <= _SHORT_VALUE]
    return len(short) >= 3 and sum(any(char.isdigit() for char in stat.value) for stat in short) >= 2


def own_stat_lines(selection: Node) -> Iterator[Profile]:
    """Stat lines named after the selection that holds them, which a weapon on a model is not."""
    name = fold(bs.name_of(selection))
    for profile in filter(is_stat_line, bs.profiles_of(selection)):
        if name.startswith(fold(profile.name)) or fold(profile.name).startswith(name):
            yield profile


def _type_of(selection: Node) -> str:
    return bs.raw_text(selection, "type")


def stat_line_types(tops: Iterable[Node]) -> set[str]:
    return types_by([evidence_in(tops)])


def summed_evidence(evidence: Iterable[Evidence]) -> Evidence:
    named, carried, firsts = Counter[str](), Counter[str](), set[str]()
    for each in evidence:
        named.update(each[0])
        carried.update(each[1])
        firsts |= each[2]
    return named, carried, firsts


def types_by(evidence: Iterable[Evidence]) -> set[str]:
    """The profile types that are given to models and units more often than to what models carry."""
    named, carried, firsts = summed_evidence(evidence)
    return {kind for kind in named if named[kind] >= carried[kind]} or set(named) or firsts


def evidence_in(tops: Iterable[Node]) -> Evidence:
    named, carried, firsts = Counter[str](), Counter[str](), set[str]()
    waiting = [(top, set[str]()) for top in tops]
    while waiting:
        node, bearers = waiting.pop()
        kinds = {profile.kind for profile in own_stat_lines(node)}
        if bearers:
            carried.update(kinds - bearers)
        elif _type_of(node) in ("model", "unit"):
            named.update(kinds)
            firsts.update([profile.kind for profile in bs.profiles_of(node) if is_stat_line(profile)][:1])
            bearers = kinds if _type_of(node) == "model" else bearers
        waiting += [(child, bearers) for child in bs.items(node, "selections")]
    return named, carried, firsts


def _bare(name: str) -> str:
    """`Guard w/ pike` and `Guard (7+ wounds)` are both a guard."""
    return fold(_GEAR.split(name)[0])


class Models:
    """The models in one top-level selection. Numbers in the file are absolute, so they add and never multiply."""

    def __init__(self, top: Node, stat_lines: set[str]) -> None:
        nodes = list(bs.subtree(top))
        self._stat_lines = stat_lines
        self._lines = {id(node): [p for p in bs.profiles_of(node) if p.kind in stat_lines] for node in nodes}
        self._line_names = {_bare(line.name) for lines in self._lines.values() for line in lines}
        self._selection_names = {name for node in nodes for name in spellings(_bare(bs.name_of(node)))}
        self._top = top
        self._found: set[int] = set()
        self.count = self._count(top, None)

    def includes(self, selection: Node) -> bool:
        return id(selection) in self._found

    def _names_a_line(self, name: str) -> bool:
        return not self._line_names.isdisjoint(spellings(_bare(name)))

    def _in_name(self, node: Node) -> int:
        """`5 Hounds`, taken once, is five models. 0 where the name gives no such number."""
        name = bs.name_of(node)
        found = re.fullmatch(r"(\d{1,3}|[A-Za-z]{3,5})[x×]? (.+)", name)
        if not found or self._names_a_line(name):
            return 0
        is_the_units = node is not self._top and _bare(found[2]) == _bare(bs.name_of(self._top))
        if not (is_the_units or self._names_a_line(found[2])):
            return 0
        return int(found[1]) if found[1].isdigit() else COUNT_WORDS.get(found[1].lower(), 0)

    def _is_model(self, node: Node, bearer: Node | None) -> bool:
        name, lines = bs.name_of(node), self._lines[id(node)]
        if self._in_name(node) or self._names_a_line(name):
            return bearer is None or bool(lines) or _type_of(node) == "model"
        # A knife can carry its bearer's stat line, and then something else is named for that line.
        has_own_line = any(_bare(line.name) not in self._selection_names for line in lines)
        if bearer is not None:
            bearers = {_bare(line.name) for line in self._lines[id(bearer)]}
            return has_own_line and bool(bearers) and bearers.isdisjoint(_bare(line.name) for line in lines)
        if _type_of(node) == "model":
            return bool(lines) or not self._is_gear(node)
        has_gear = bool(lines and bs.items(node, "selections"))
        return node is not self._top and (has_own_line or has_gear)

    def _is_gear(self, node: Node) -> bool:
        """Its only stat line is of another type than those of the models beside it."""
        is_plain = node is not self._top and not bs.items(node, "selections")
        return is_plain and bool(self._line_names) and any(own_stat_lines(node))

    def _is_group(self, node: Node) -> bool:
        """Whether its children stand for it, and are not just what it carries or brings along."""
        lines = self._lines[id(node)]
        names = {_bare(bs.name_of(node)), *(_bare(line.name) for line in lines)}
        has_line = bool(lines) or self._names_a_line(bs.name_of(node))
        for child in bs.items(node, "selections"):
            if _type_of(child) == "model" and not (has_line and _type_of(node) == "model") and not self._is_gear(child):
                return True
            if not names.isdisjoint(spellings(_bare(bs.name_of(child)))) or (self._in_name(child) and not lines):
                return True
        return _type_of(node) == "unit" or (node is self._top and _type_of(node) != "model")

    def _is_crewed(self, node: Node, members: Sequence[Node]) -> bool:
        """A unit with a type of stat line that none of its members has is a model too, such as their vehicle."""
        kinds = {line.kind for line in own_stat_lines(node)} & self._stat_lines
        theirs = [{line.kind for line in self._lines[id(member)]} for member in members]
        return bool(kinds and theirs) and all(each and each.isdisjoint(kinds) for each in theirs)

    def _count(self, node: Node, bearer: Node | None) -> int:
        children = bs.items(node, "selections")
        own = bs.number_of(node) * (self._in_name(node) or 1) if self._is_model(node, bearer) else 0
        is_group = self._is_group(node)
        inside = sum(self._count(child, node if own and not is_group else bearer) for child in children)
        members = list(filter(self.includes, children))
        if own and inside and is_group and not self._is_crewed(node, members):
            return inside
        if own:
            self._found.add(id(node))
        return own + inside
