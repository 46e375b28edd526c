"""Another builder's saved roster goes in; only its choices come out. What the game lacks is kept, under its name."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from catalog.engines.community import refusals as refuse
from catalog.engines.community.books import Book, System
from catalog.engines.community.editing import MAX_COUNT, MAX_FORCES, MAX_SELECTIONS
from catalog.engines.community.logic import number_in
from catalog.engines.community.options import SEPARATOR, Option, Place, entries_in
from catalog.engines.community.trees import Tree
from catalog.rosterfile.forces import links_among, marked_line
from catalog.rules.choices import Choices, ForceChoice, Selection
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NESTING, MAX_NOTE_LENGTH, InputError
from catalog.rules.names import fold
from catalog.rules.numbers import with_thousands

Saved = Mapping[str, Any]


def choices_in(roster: Saved, system: System) -> Choices:
    """`roster` is in the form of New Recruit's JSON. It has only the limits that its file states."""
    reader = _Reader(system)
    for force in _items(roster, "forces"):
        reader.read_force(force, 0, 1)
    choices = Choices(
        name=_text(roster, "name", MAX_NAME_LENGTH),
        notes=str(roster.get("customNotes") or "").strip()[:MAX_NOTE_LENGTH],
        faction=next((force.catalogue for force in reader.forces), ""),
        selections=reader.joined_lines(),
        forces=tuple(reader.forces),
    )
    stated = ((_currency(each), number_in(str(each.get("value")))) for each in _items(roster, "costLimits"))
    limits = {currency: limit for currency, limit in stated if limit is not None and limit > 0}
    main = Tree(system, replace(choices, selections=())).book.main_currency
    return replace(choices, limit=limits.pop(main, None), limits=tuple(limits.items()))


def is_of_other_data(roster: Saved, system: System) -> bool:
    """Whether it was saved under another revision of the game system, or of a faction's file."""
    revisions = [(roster.get("gameSystemRevision"), system.document)]
    for force in _items(roster, "forces"):
        if book := system.book(str(force.get("catalogueId", ""))):
            revisions.append((force.get("catalogueRevision"), book.catalogue))
    return any(str(saved) != (document.revision or "0") for saved, document in revisions)


def _currency(cost: Saved) -> str:
    return str(cost.get("typeId") or cost.get("costTypeId") or "")


def _items(saved: Saved, name: str) -> list[Saved]:
    found = saved.get(name)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def _text(saved: Saved, name: str, most: int = 1000) -> str:
    return " ".join(str(saved.get(name) or "").split())[:most]


def _number(saved: Saved) -> int:
    number = number_in(str(saved.get("number", 1)))
    return int(max(Decimal(0), min(Decimal(1) if number is None else number, Decimal(MAX_COUNT))))


class _Reader:
    def __init__(self, system: System) -> None:
        self.system = system
        self.forces: list[ForceChoice] = []
        self.lines: list[Selection] = []
        self.tops: list[tuple[Saved, int]] = []  # each saved unit, with the first line that it became
        self.by_hand: dict[int, int] = {}  # a line, and the place in the file of the unit that it was attached to
        self.made = self.size = 0

    def joined_lines(self) -> tuple[Selection, ...]:
        links = links_among([saved for saved, _ in self.tops])
        joins = {self.tops[leader][1]: self.tops[led][1] for leader, led in links}
        lines = {marked_line(saved).line: line for saved, line in self.tops}
        joins = {line: lines.get(host, 0) for line, host in self.by_hand.items()} | joins
        return tuple(replace(each, joins=joins.get(each.line, 0)) for each in self.lines)

    def read_force(self, saved: Saved, parent: int, depth: int) -> None:
        if depth > MAX_NESTING or len(self.forces) >= MAX_FORCES:
            raise InputError(refuse.TOO_MANY_FORCES(most=MAX_FORCES, deepest=MAX_NESTING))
        self.made += 1
        names = _text(saved, "customName", MAX_NAME_LENGTH), _text(saved, "customNotes", MAX_NOTE_LENGTH)
        key, catalogue = str(saved.get("entryId", "")), str(saved.get("catalogueId", ""))
        force = ForceChoice(self.made, key, catalogue, parent, *names, _text(saved, "name"))
        self.forces.append(force)
        book = self.system.book(catalogue)
        for each in sorted(_items(saved, "selections"), key=lambda each: not _leads(each, book)):
            stacks = self._stacks(each, _number(each), book, "", 1)
            self.tops += [(each, self.made + 1)] * bool(stacks)
            own = marked_line(each)
            if own.joins and stacks and not _has_associations(stacks[0], book):
                self.by_hand[self.made + 1] = own.joins
            for selection in stacks:
                self.made += 1
                self.lines.append(replace(selection, line=self.made, force=force.line, changes=own.changes))
        for child in _items(saved, "forces"):
            self.read_force(child, force.line, depth + 1)

    def _stacks(
        self, saved: Saved, count: int, holder: Book | Option | None, above: str, depth: int
    ) -> list[Selection]:
        """`count` of a saved selection. Where its copies cannot all carry the same, it makes several stacks."""
        self.size += 1
        if depth > MAX_NESTING or self.size > MAX_SELECTIONS:
            raise InputError(refuse.TOO_MANY_OR_DEEP(most=with_thousands(MAX_SELECTIONS), deepest=MAX_NESTING))
        whole = str(saved.get("entryId", ""))
        place = _place(holder, whole.removeprefix(above), _text(saved, "name")) if holder else None
        prefix = whole.rpartition(SEPARATOR)[0] + SEPARATOR if SEPARATOR in whole else ""
        copies, children = max(1, _number(saved)), _items(saved, "selections")
        # The first `extra` copies have one more of a child than the rest.
        shares = [divmod(_number(child), copies) for child in children]
        edges = {0, count, *(extra for _, extra in shares if extra < count)}
        if place and depth == 1 and place.option.minds_position:
            edges |= set(range(min(count, MAX_SELECTIONS)))
        self.size += max(0, len(edges) - 2)
        stacks, option = [], place.option if place else None
        for start, end in zip(sorted(edges), sorted(edges)[1:], strict=False):
            options = [
                stack
                for child, (each, extra) in zip(children, shares, strict=True)
                for stack in self._stacks(child, each + (start < extra), option, prefix, depth + 1)
            ]
            stacks.append(
                Selection(
                    key=place.key if place else whole.removeprefix(above),
                    count=end - start,
                    nickname=_text(saved, "customName", MAX_NAME_LENGTH),
                    note=_text(saved, "customNotes", MAX_NOTE_LENGTH),
                    options=tuple(options),
                    label=place.option.name if place else _text(saved, "name"),
                )
            )
        return stacks


def _has_associations(line: Selection, book: Book | None) -> bool:
    """Then an attachment would be checked, and one made by hand must not change the verdict."""
    place = book.place_of(line.key) if book else None
    return bool(place and place.option.associations)


def _leads(saved: Saved, book: Book | None) -> bool:
    """Whether it won a heading that goes to the first to claim it, as a regiment's leader does."""
    place = book.place_of(str(saved.get("entryId", ""))) if book else None
    if place is None:
        return False
    modifiers = (*place.option.relative_modifiers, *place.option.modifiers.get("category", ()))
    claimed = {each.value for each in modifiers if each.operation == "set-primary" and each.gates}
    headings = (each for each in _items(saved, "categories") if str(each.get("primary")).lower() == "true")
    return any(str(each.get("entryId")) in claimed for each in headings)


def _place(holder: Book | Option, key: str, name: str) -> Place | None:
    """By id. Volunteers often remake an entry under a new id, so failing that, by a name that only one entry has."""
    if found := holder.place_of(key):
        return found
    members = holder.roots if isinstance(holder, Book) else holder.members
    everything = entries_in(Place(member, member.key) for member in members)
    named = [place for place in everything if fold(place.option.name) == fold(name)]
    return named[0] if len({place.option.id for place in named}) == 1 else None
