"""A community roster as lines of text, with costs and headings, that read back as the same roster."""

import re
from collections.abc import Iterator
from decimal import Decimal

from catalog.engines.community.lists.building import (
    CORRECTED_LINE,
    FORCE_LINE,
    JOINS_LINE,
    LIMIT_LINE,
    Building,
)
from catalog.engines.community.lists.names import plain, with_number
from catalog.engines.community.nodes import Node
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.writing import left_out_of
from catalog.lists.grammar import BULLET, DROPPED
from catalog.lists.protocol import WrittenLine
from catalog.rules.choices import Choices
from catalog.rules.force import ForceUnit
from catalog.rules.names import fold
from catalog.rules.numbers import show
from catalog.rules.protocol import ForceSection

_NOT_A_UNIT = (FORCE_LINE, JOINS_LINE, CORRECTED_LINE, LIMIT_LINE, BULLET, DROPPED)


def lines_of(rules: CommunityRules, choices: Choices) -> list[WrittenLine]:
    return list(_Writer(rules, choices).lines())


def _other(text: str) -> WrittenLine:
    return WrittenLine(text, is_unit=False)


def _quoted(*texts: str) -> str:
    return "".join(' "' + " ".join(text.split()).replace('"', '""') + '"' for text in texts)


def _note(node: Node) -> str:
    return f" # {' '.join(node.note.split())}" if node.note else ""


class _Writer:
    def __init__(self, rules: CommunityRules, choices: Choices) -> None:
        self._rules, self._look = rules, rules.look(choices)
        self._tree = self._look.tree
        self._building = Building(rules, choices.faction)
        self._sections = {section.line: section for section in self._look.sections()}
        self._placed = {force: self._in_order(force) for force in self._tree.root.all_forces()}

    def _in_order(self, force: Node) -> list[tuple[Node, str, ForceUnit]]:
        """Each line with its heading, and under it, unless the data minds which unit came first."""
        headings, lines = self._sections[force.id].headings, self._tree.lines
        placed = [
            (lines[line.unit.line], "" if line.is_setup else heading.counter.name, line.unit)
            for heading in headings
            for line in heading.lines
            if not line.is_lost
        ]
        if any(node.option.minds_position for node in force.children):
            placed.sort(key=lambda each: force.children.index(each[0]))
        return placed

    def lines(self) -> Iterator[WrittenLine]:
        force = self._look.force
        body = [line for each in self._tree.root.forces for line in self._force(each, self._building.tree.root, 0)]
        yield from self._limits()
        yield from body[1:]
        totals = [f"Total: {show(force.total)} pts"] if force.total is not None else []
        others = [f"# {name}: {show(total)}" for name, total, _ in force.other_costs]
        gone = [f"# {line}" for line in left_out_of(self._tree)]
        if totals and re.fullmatch(r"[^\W\d]{1,20}", force.currency):
            totals = [totals[0].removesuffix("pts") + force.currency]
        if force.total is not None and (force.total < 0 or force.total != round(force.total, 2)):
            totals = [f"# {totals[0]}"]  # which could not be read as points
        yield from map(_other, ["", *totals, *others, *gone])

    def _limits(self) -> Iterator[WrittenLine]:
        """The main one is a header, unless it must be said that there is none."""
        book, limits = self._tree.book, self._tree.shared.limits
        for key in {**self._building.usual_limits(), **limits}:
            if key in book.currencies and (key != book.main_currency or key not in limits):
                amount = show(limits[key]) if key in limits else "none"
                yield _other(f"Limit in {plain(book.currencies[key].name)}: {amount}")

    def _price(self, total: Decimal | None) -> str:
        return f" ({show(total)} {plain(self._rules.currency)})" if total else ""

    def _force(self, force: Node, parent: Node, depth: int) -> Iterator[WrittenLine]:
        building = self._building
        yield from map(_other, ["", self._force_line(force, parent, depth, self._sections[force.id])])
        made, heading = building.add_force(force.key, force.book.id, parent), ""
        for node, under, unit in self._placed[force]:
            if under != heading and (heading := under):
                yield from map(_other, ["", f"## {heading}"])
            yield WrittenLine(self._unit(node, made, unit), line=node.id)
            if joined := self._tree.lines.get(node.joins):
                yield _other(f"  Joins: {self._told_apart(joined)}")
            for name, correction in node.changes.corrections.items():
                yield _other(f"  Corrected {name}: {correction.value} instead of {correction.usual}")
        unwanted = [node for node in building.unnamed if node.parent is made]
        for node in {node.key: node for node in unwanted}.values():
            yield _other(f"no {building.names(made).spell(made, node.place, 1)}")
            building.drop(each for each in unwanted if each.key == node.key)
        for inner in force.forces:
            yield from self._force(inner, made, depth + 1)

    def _force_line(self, force: Node, parent: Node, depth: int, section: ForceSection) -> str:
        name = plain(force.option.name)
        kinds = self._building.force_kinds(parent, force.book.id)
        alike = [kind.key for kind in kinds if fold(plain(kind.name)) == fold(name)]
        name = with_number(name, alike.index(force.key) + 1 if force.key in alike else 1)
        nickname = _quoted(force.nickname) if force.nickname else ""
        price = self._price(section.total) if len(self._placed) > 1 else ""
        faction = f": {plain(force.book.name)}" if force.book.id != parent.book.id else ""
        return f"{('sub' * depth + 'force').capitalize()}: {name}{nickname}{price}{faction}{_note(force)}"

    def _told_apart(self, joined: Node) -> str:
        name = plain(joined.option.name)
        lines = (node for placed in self._placed.values() for node, _, _ in placed)
        alike = [node for node in lines if fold(plain(node.option.name)) == fold(name)]
        return with_number(name, alike.index(joined) + 1)

    def _unit(self, node: Node, force: Node, unit: ForceUnit) -> str:
        name = self._building.names(force).spell(force, node.place, node.count, _NOT_A_UNIT)
        options = self._options(node, self._building.add(force, node.place, node.count))
        nickname = _quoted(node.nickname) if node.nickname else ""
        return f"{name}{nickname}{self._price(unit.total)}{': ' if options else ''}{options}{_note(node)}"

    def _options(self, wanted: Node, made: Node) -> str:
        building, names = self._building, self._building.names(made)
        heads = [names.spell(made, child.place, child.count) for child in wanted.children]
        spelled = {child.key: names.spell(made, child.place, 1) for child in made.children}
        defaults = building.make_way(made, [child.place for child in wanted.children])
        building.drop(defaults)
        parts = []
        for child, head in zip(wanted.children, heads, strict=True):
            inner = self._options(child, building.add(made, child.place, child.count))
            texts = [child.nickname, child.note] if child.note else [child.nickname] * bool(child.nickname)
            parts.append(head + _quoted(*texts) + (f" [{inner}]" if inner else ""))
        parts += dict.fromkeys(f"no {spelled[default.key]}" for default in defaults)
        text = ", ".join(parts)
        # Two names with a comma between could be a third one.
        return text if names.shield(text) == text else "; ".join(parts)
