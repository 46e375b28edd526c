"""Which selections of another builder's roster are models.

A selection's `type` is often wrong both ways, so its stat line and its place count for more.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from catalog.rosterfile import fields as bs
from catalog.rosterfile.evidence import is_named_after
from catalog.rosterfile.fields import Node
from catalog.rules import presentation as use
from catalog.rules.force import Profile
from catalog.rules.names import COUNT_WORDS, fold, spellings
from catalog.rules.presentation import NOTHING_SAID, Presentation

MODEL_WORDS = ("models", "minis", "miniatures", "figures")
_SIZE_GROUP = re.compile(r"\b(unit|squad) size\W*$", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(\d{1,3}|[A-Za-z]{3,5})([x×]?) (.+)")
_FURTHER_COUNTS = re.compile(r"(?:[;,+&]| and) (\d{1,3})[x×] ")
_NUMBERED_RULE = re.compile(r"([^\d(]{1,80})\(?\+?(\d{1,3})")
_COUNT_LAST = re.compile(r".+ \[(\d{1,3})\]")
_NO_WOUNDS_OF_ITS_OWN = re.compile(r"[-–—]?|\(?\+\d+\)?")
_GEAR = re.compile(r" (?:w/|with |\(|\[)", re.IGNORECASE)


def _type_of(selection: Node) -> str:
    return bs.raw_text(selection, "type")


@lru_cache(maxsize=1024)
def _bare(name: str) -> str:
    """`Guard w/ pike` and `Guard (7+ wounds)` are both a guard."""
    return fold(_GEAR.split(name)[0])


def number_counted(what: str, rules: Iterable[str], presentation: Presentation) -> int:
    """That in the name of a rule which counts wounds, or models. The data may add it to a name that has none."""
    numbered = filter(None, map(_NUMBERED_RULE.match, rules))
    return max((int(each[2]) for each in numbered if presentation.number_use(each.string, each[1]) == what), default=0)


class Models:
    """The models in one top-level selection. Numbers in the file are absolute, so they add and never multiply.

    `parts` are the mounts and crew, each with the model that it belongs to, if it stands under one.
    """

    def __init__(
        self,
        top: Node,
        stat_lines: set[str],
        presentation: Presentation = NOTHING_SAID,
        profiles: Mapping[int, list[Profile]] | None = None,
    ) -> None:
        """`profiles` are each selection's, by its `id()`, where they have been read already."""
        nodes = list(bs.subtree(top))
        self._presentation = presentation
        self._profiles = profiles or {id(node): list(bs.profiles_of(node)) for node in nodes}
        self._lines = {key: [p for p in found if p.kind in stat_lines] for key, found in self._profiles.items()}
        self._line_names = {_bare(line.name) for lines in self._lines.values() for line in lines}
        self._selection_names = {name for node in nodes for name in spellings(_bare(bs.name_of(node)))}
        self._groups_of_models = {bs.raw_text(n, "entryGroupId") for n in nodes if _type_of(n) == "model"} - {""}
        self._said = {id(node): self._said_of(node) for node in nodes}
        self._top = top
        self._found: set[int] = set()
        self.parts: list[tuple[Node, str, Node | None]] = []
        self.count = self._count(top, None)
        if stated := self._stated(top):
            # The data raises that number for those who join, unless they bring a stat line of their own.
            others = sum(bs.number_of(node) for node in nodes[1:] if self.includes(node) and self._lines[id(node)])
            self.count = max(self.count, stated * bs.number_of(top) + others)

    def includes(self, selection: Node) -> bool:
        return id(selection) in self._found

    def types_on(self, selection: Node) -> frozenset[str]:
        return frozenset(profile.kind for profile in self._profiles[id(selection)])

    def is_a_holder(self, selection: Node) -> bool:
        """Whether it is nothing in itself, and is only there to hold options."""
        said = self._said[id(selection)]
        is_bare = bs.is_true(selection, "isHolder") and not said and not self.includes(selection)
        return is_bare or said == use.HIDDEN

    def nameless_member(self, selection: Node) -> Node | None:
        """A plain "Warrior", where the selection above has its real name, its stat line and its gear."""
        members = [child for child in bs.items(selection, "selections") if self.includes(child)]
        if self.includes(selection) or len(self._lines[id(selection)]) != 1 or len(members) != 1:
            return None
        is_plain = not (self._lines[id(members[0])] or bs.items(members[0], "selections") or self._in_name(members[0]))
        return members[0] if is_plain else None

    def _names_a_line(self, name: str) -> bool:
        return not self._line_names.isdisjoint(spellings(_bare(name)))

    def _stated(self, node: Node) -> int:
        """The number of models that its stat line or its name gives, unless its members are listed."""
        stats = ((line, stat) for line in self._lines[id(node)] for stat in line.stats if stat.value.isdecimal())
        for line, stat in stats:
            if self._presentation.column_use(line.kind, stat.name) == use.MODELS:
                return int(stat.value[:4])
        found = _COUNT_LAST.fullmatch(bs.name_of(node))
        return int(found[1]) if found and self._lines[id(node)] and self._found <= {id(node)} else 0

    def _said_of(self, node: Node) -> str:
        """What the presentation or the data says that it is. A group's word holds for all that is in it."""
        groups = re.split("::(?!:)", bs.raw_text(node, "group"))
        return self._presentation.entry_use(bs.name_of(node), *filter(None, groups)) or bs.raw_text(node, "subType")

    def _in_name(self, node: Node) -> int:
        """`5 Hounds`, taken once, is five models. 0 where the name gives no such number."""
        name = bs.name_of(node)
        found = _COUNT_FIRST.fullmatch(name)
        is_said = self._said[id(node)] == use.MODEL
        if not found or (self._names_a_line(name) and not is_said):
            return 0
        is_the_units = node is not self._top and _bare(found[3]) == _bare(bs.name_of(self._top))
        is_a_size = found[3].casefold() in MODEL_WORDS or _SIZE_GROUP.search(bs.raw_text(node, "group"))
        is_counted_model = is_said or (bool(found[2]) and _type_of(node) == "model")
        if not (is_the_units or is_a_size or is_counted_model or self._names_a_line(found[3])):
            return 0
        first = int(found[1]) if found[1].isdigit() else COUNT_WORDS.get(found[1].lower(), 0)
        return first + sum(map(int, _FURTHER_COUNTS.findall(found[3])))

    def _in_rule(self, node: Node) -> int:
        """The crew of a gun with no stat line, where a rule's name gives their number."""
        if self._line_names or not self._presentation.numbers:
            return 0
        return number_counted(use.MODELS, (rule.name for rule in bs.rules_of(node)), self._presentation)

    def _part_of(self, node: Node, bearer: Node | None) -> str:
        """A stat line under a model's is its mount's or its crew's, where it has no wounds but those that it adds."""
        if node is self._top or (said := self._said[id(node)]) == use.MODEL:
            return ""
        if said in (use.MOUNT, use.CREW):
            return said
        kinds = {line.kind for line in self._lines[id(bearer)]} if bearer else set()
        wounds = [value for line in self._lines[id(node)] if line.kind in kinds for value in self._wounds_in(line)]
        return use.MOUNT if wounds and all(map(_NO_WOUNDS_OF_ITS_OWN.fullmatch, wounds)) else ""

    def _wounds_in(self, line: Profile) -> Iterator[str]:
        return (stat.value for stat in line.stats if self._presentation.column_use(line.kind, stat.name) == use.WOUNDS)

    def _stands_among_models(self, node: Node) -> bool:
        """Where soldiers have no stat line, their leader may be all that is typed as a model in their group."""
        return not self._line_names and bs.raw_text(node, "entryGroupId") in self._groups_of_models

    def _is_model(self, node: Node, bearer: Node | None) -> bool:
        if (said := self._said[id(node)]) in (use.MODEL, use.GEAR):
            return said == use.MODEL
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
        return node is not self._top and (has_own_line or has_gear or self._stands_among_models(node))

    def _is_gear(self, node: Node) -> bool:
        """It is typed as a model, but is only a weapon beside models that have stat lines."""
        is_plain = node is not self._top and not bs.items(node, "selections") and not self._lines[id(node)]
        own = (profile for profile in self._profiles[id(node)] if is_named_after(profile.name, bs.name_of(node)))
        is_weapon = any(self._presentation.profile_use(profile.kind) in (use.WEAPON, "") for profile in own)
        return is_plain and bool(self._line_names) and is_weapon and not self._in_name(node)

    def _is_group(self, node: Node) -> bool:
        """Whether its children stand for it, and are not just what it carries or brings along."""
        if node is not self._top and self._said[id(node)] == use.MODEL:
            return False
        lines = self._lines[id(node)]
        names = {_bare(bs.name_of(node)), *(_bare(line.name) for line in lines)}
        has_line = bool(lines) or self._names_a_line(bs.name_of(node))
        for child in bs.items(node, "selections"):
            if self._part_of(child, node) or self._said[id(child)] == use.GEAR:
                continue
            if _type_of(child) == "model" and not (has_line and _type_of(node) == "model") and not self._is_gear(child):
                return True
            if not names.isdisjoint(spellings(_bare(bs.name_of(child)))) or (self._in_name(child) and not lines):
                return True
        return _type_of(node) == "unit" or (node is self._top and _type_of(node) != "model")

    def _is_crewed(self, node: Node, members: Sequence[Node]) -> bool:
        """A unit with a type of stat line that none of its members has is a model too, such as their vehicle."""
        kinds = {line.kind for line in self._lines[id(node)] if is_named_after(line.name, bs.name_of(node))}
        theirs = [{line.kind for line in self._lines[id(member)]} for member in members]
        return bool(kinds and theirs) and all(each and each.isdisjoint(kinds) for each in theirs)

    def _count(self, node: Node, bearer: Node | None) -> int:
        children = bs.items(node, "selections")
        if part := self._part_of(node, bearer):
            self._see_part(node, part, bearer)
            return 0
        own = bs.number_of(node) * (self._in_name(node) or 1) if self._is_model(node, bearer) else 0
        is_group = self._is_group(node)
        if crew := self._in_rule(node) if bearer is None else 0:
            own, is_group = bs.number_of(node) * crew, False
        inside = sum(self._count(child, node if own and not is_group else bearer) for child in children)
        members = list(filter(self.includes, children))
        if own and inside and is_group and not self._is_crewed(node, members):
            return inside
        if own:
            self._found.add(id(node))
        return own + inside

    def _see_part(self, node: Node, part: str, bearer: Node | None) -> None:
        """All that it brings along is part of the same model."""
        self.parts.append((node, part, bearer))
        for child in bs.items(node, "selections"):
            said = self._said[id(child)]
            self._see_part(child, said if said in (use.MOUNT, use.CREW) else part, bearer)
