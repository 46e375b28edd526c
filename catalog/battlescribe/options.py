"""A definition as a link places it: an entry, group, force, category, profile or rule, with the link's additions.

Links stay references. An Option reads its parts when first asked, so an unopened unit costs next to nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

from catalog.battlescribe.documents import Document, is_set, listed_in, tag_of
from catalog.battlescribe.logic import (
    Constraint,
    Modifier,
    Query,
    constraints_of,
    modifiers_of,
    number_in,
    refuse_deep_logic,
)
from catalog.battlescribe.vocabulary import MESSAGE_FIELDS, unknown_in, unknowns_under
from catalog.rules.errors import InputError

if TYPE_CHECKING:
    from catalog.battlescribe.books import Book

SEPARATOR = "::"
ENTRY_LISTS = ("selectionEntries", "selectionEntryGroups", "entryLinks")
FORCE_LISTS = ("forceEntries", "forceEntryLinks")
INFO_LISTS = ("profiles", "rules", "infoGroups", "infoLinks")
MAX_OPTIONS = 20_000
_MAX_GROUPS = 30


@dataclass(frozen=True)
class Place:
    """An option within its parent. `key` is the ids of the links followed from the parent, then the option's own."""

    option: Option
    key: str
    groups: tuple[Place, ...] = ()

    @property
    def prefix(self) -> str:
        return self.key.removesuffix(self.option.id)

    def members(self) -> Iterator[Place]:
        """What stands directly in this group."""
        if len(self.groups) > _MAX_GROUPS:
            raise InputError(f"In this game's data, {self.option.name} links to itself or lies too many groups deep.")
        prefix, groups = self.prefix, (*self.groups, self)
        return (Place(member, prefix + member.key, groups) for member in self.option.members)

    @cached_property
    def asking(self) -> tuple[Place, ...]:
        return tuple(member for member in self.members() if member.option.asks)

    @cached_property
    def labels(self) -> tuple[frozenset[str], Mapping[str, Option], str]:
        """The tags, categories and heading that a pick starts with: its own, and those of the groups that it is in."""
        option = self.option
        if not self.groups:
            return option.tags, option.categories_by_id, option.primary
        tags, categories, primary = self.groups[-1].labels
        categories = {**categories, **option.categories_by_id} if option.categories else categories
        return tags | option.tags, categories, option.primary or primary


class Option:
    def __init__(self, book: Book, sources: tuple[tuple[Document, Element], ...]) -> None:
        """`sources` is the definition, and then the link to it if there is one."""
        self.book, self.sources = book, sources
        self.element = sources[0][1]
        self.link = sources[1][1] if sources[1:] else None
        self.kind = tag_of(self.element)
        self.is_group = self.kind == "selectionEntryGroup"
        self.id = self.element.get("id", "")
        self.link_id = "" if self.link is None else self.link.get("id", "")
        self.key = f"{self.link_id}{SEPARATOR}{self.id}" if self.link_id else self.id
        self.name = self.element.get("name", "")
        self.type = self.element.get("type", "upgrade") if self.kind == "selectionEntry" else ""
        self.is_hidden = self.has_flag("hidden")
        self._places: dict[str, Place | None] = {}

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"

    def has_flag(self, name: str) -> bool:
        return any(is_set(element, name) for _, element in self.sources)

    def attribute(self, name: str) -> str:
        """The link's, or else the definition's."""
        return next((value for _, element in reversed(self.sources) if (value := element.get(name))), "")

    def parts(self, *wrappers: str) -> tuple[Option, ...]:
        return tuple(part for source in self.sources for part in self.book.options_in(*source, wrappers))

    @cached_property
    def members(self) -> tuple[Option, ...]:
        """Entries and groups, in the order that the data's authors gave them."""
        return tuple(sorted(self.parts(*ENTRY_LISTS), key=lambda member: member.rank))

    @cached_property
    def rank(self) -> Decimal:
        return number_in(self.attribute("sortIndex")) or Decimal("Infinity")

    @cached_property
    def forces(self) -> tuple[Option, ...]:
        return self.parts(*FORCE_LISTS)

    @cached_property
    def categories(self) -> tuple[Option, ...]:
        return self.parts("categoryLinks")

    @cached_property
    def categories_by_id(self) -> dict[str, Option]:
        return {category.id: category for category in self.categories}

    @cached_property
    def tags(self) -> frozenset[str]:
        """All that a condition may know it by."""
        return frozenset({self.id, self.link_id, self.type, "any", *self.categories_by_id} - {""})

    @cached_property
    def primary(self) -> str:
        """The id of its heading: the link's if it gives one, and of several the first."""
        for source in reversed(self.sources):
            for category in self.book.options_in(*source, ("categoryLinks",)):
                if category.has_flag("primary"):
                    return category.id
        return ""

    @cached_property
    def infos(self) -> tuple[Option, ...]:
        return self.parts(*INFO_LISTS)

    @cached_property
    def associations(self) -> tuple[Element, ...]:
        return tuple(each for _, element in self.sources for each in listed_in(element, "associations"))

    @cached_property
    def costs(self) -> dict[str, Decimal]:
        """A link's cost replaces its target's."""
        found = {}
        for _, element in self.sources:
            for cost in listed_in(element, "costs"):
                found[cost.get("typeId") or cost.get("costTypeId", "")] = number_in(cost.get("value")) or Decimal(0)
        return found

    @cached_property
    def priced_in(self) -> frozenset[str]:
        """The currencies in which it may cost something, by its own rules."""
        keys = (*self.book.currencies, *self.costs)
        return frozenset(key for key in keys if self.costs.get(key) or key in self.modifiers)

    @cached_property
    def _logic(self) -> tuple[list[Modifier], list[Constraint], list[str]]:
        """What we can apply, and in words what we cannot."""
        modifiers, constraints, doubts = [], [], []
        for document, element in self.sources:
            own = self.book.logic_of(document, element)
            modifiers += own[0]
            constraints += own[1]
            doubts += own[2]
        return modifiers, constraints, doubts

    @cached_property
    def modifiers(self) -> dict[str, list[Modifier]]:
        """Those that change the option itself, by field."""
        by_field: dict[str, list[Modifier]] = {}
        for modifier in self._logic[0]:
            if modifier.reach is None:
                by_field.setdefault(modifier.field, []).append(modifier)
        return by_field

    @cached_property
    def relative_modifiers(self) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier in self._logic[0] if modifier.reach)

    @cached_property
    def shaping(self) -> tuple[Modifier, ...]:
        """Those that may or may not change what is saved of it: its name and costs, and its profiles and rules."""
        names = ("name", "annotation", *self.book.currencies)
        found = [modifier for name in names for modifier in self.modifiers.get(name, ())]
        for info in _closure(self, lambda each: each.infos)[1:]:
            found += (modifier for modifiers in info.modifiers.values() for modifier in modifiers)
        return tuple(modifier for modifier in found if modifier.gates)

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """A link that asks for more than its target allows could never be met, so there the link's word holds."""
        found = self._logic[1]
        own = self.book.logic_of(*self.sources[1])[1] if self.link is not None else []
        leasts = [each for each in own if not each.is_most and each.id not in self.modifiers]
        mosts = [each for each in found if each.is_most and each not in own and each.id not in self.modifiers]
        lifted = [most for most in mosts if any(_contradicts(least.query, most.query) for least in leasts)]
        return tuple(each for each in found if each not in lifted)

    @cached_property
    def fixed_span(self) -> tuple[Query, str, Decimal, Decimal] | None:
        """What is counted and its least and most, where all its constraints are fixed bounds on that one count."""
        bounds = self.constraints
        counts = {(replace(each.query, value=Decimal(0)), each.is_shared) for each in bounds}
        if len(counts) != 1 or any(each.id in self.modifiers for each in bounds):
            return None
        query, is_shared = counts.pop()
        if (query.field, query.scope, query.child, query.is_percent) != ("selections", "parent", "", False):
            return None
        least = max((each.query.value for each in bounds if not each.is_most), default=Decimal(0))
        most = min((each.query.value for each in bounds if each.is_most), default=Decimal("Infinity"))
        return query, self.id if is_shared else self.link_id or self.id, least, most

    @cached_property
    def only_caps(self) -> bool:
        """Whether all its rules are fixed mosts on its own number, which nothing breaks until it is picked."""
        caps = (each.query for each in self.constraints if each.is_most)
        plain = [cap for cap in caps if cap.field == "selections" and not cap.child and cap.value >= 0]
        return len(plain) == len(self.constraints) and not self.modifiers and not self.all_doubts

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        return tuple(self._logic[2])

    @cached_property
    def all_doubts(self) -> tuple[str, ...]:
        """With those of its profiles, rules and categories."""
        parts = _closure(self, lambda each: (*each.infos, *each.categories))
        return tuple(dict.fromkeys(what for each in parts for what in each.doubts))

    @cached_property
    def _with_contents(self) -> list[Option]:
        """Itself, and for a group all that is in it."""
        return _closure(self, lambda each: each.members if each.is_group else ())

    @cached_property
    def starts_with(self) -> int:
        """Data marks what is on by default with a least that a modifier always takes away."""
        leasts = (each for each in self.constraints if not each.is_most and each.query.field == "selections")
        return max((int(each.query.value) for each in leasts if self._is_always_lifted(each)), default=0)

    def _is_always_lifted(self, least: Constraint) -> bool:
        lifts = (each for each in self.modifiers.get(least.id, ()) if each.operation == "set" and not each.gates)
        return not least.query.child and any(number_in(each.value) in (0, -1) for each in lifts)

    @cached_property
    def asks(self) -> bool:
        """Whether it can be wanted, or wrong, with nothing of it picked."""
        return any(each._asks_itself for each in self._with_contents)

    @cached_property
    def _asks_itself(self) -> bool:
        # What an entry needs of its own contents is asked only once it is picked.
        wants = any(not each.is_most and (self.is_group or each.query.scope != "self") for each in self.constraints)
        if wants or self.attribute("defaultAmount") or "defaultAmount" in self.modifiers:
            return True
        return self.is_group and (bool(self.doubts) or self.speaks)

    @cached_property
    def asking(self) -> tuple[Place, ...]:
        return tuple(place for place in self.places() if place.option.asks)

    @cached_property
    def speaks(self) -> bool:
        """Whether it has findings in the data's own words."""
        return any(field in self.modifiers for field in MESSAGE_FIELDS)

    @cached_property
    def is_automatic(self) -> bool:
        """Whether it, or for a group anything in it, has a constraint that the builder keeps met."""
        return any(each.kept_constraints for each in self._with_contents)

    @cached_property
    def kept_constraints(self) -> tuple[Constraint, ...]:
        """Those marked automatic, and a model's two bounds where they fix its number, as reinforcing doubles it."""
        sizes = [each for each in self.constraints if each.query.scope == "parent" and each.query.field == "selections"]
        are_alike = len(sizes) == 2 and sizes[0].query.value == sizes[1].query.value > 0
        is_fixed = are_alike and self.type == "model" and all(each.id in self.modifiers for each in sizes)
        return tuple(each for each in self.constraints if each.is_automatic or (is_fixed and each in sizes))

    @cached_property
    def is_instanced(self) -> bool:
        """Whether each copy is equipped by itself, and so stands apart."""
        inside = (each for member in self.members for each in member._with_contents)
        return any(not (each.is_group or each.is_hidden or each.has_flag("collective")) for each in inside)

    @cached_property
    def minds_position(self) -> bool:
        """Whether a later copy may differ from an earlier one, as a dearer third does."""
        tests = (each for _, element in self.sources for each in element.iter())
        return any(each.get("type") == "before" for each in tests)

    def places(self) -> Iterator[Place]:
        return (Place(member, member.key) for member in self.members)

    def place_of(self, key: str) -> Place | None:
        if key not in self._places:
            found = find_place(self.members, key)
            if found is None:
                return None
            self._places[key] = found
        return self._places[key]


def _contradicts(least: Query, most: Query) -> bool:
    return least.value > most.value > 0 and replace(least, value=most.value) == most


def _closure(start: Option, below: Callable[[Option], tuple[Option, ...]]) -> list[Option]:
    """Each once, however the links run."""
    found, seen = [start], {start}
    for option in found:
        new = [each for each in below(option) if each not in seen]
        seen.update(new)
        found += new
    return found


def refuse_too_many(seen: int) -> None:
    if seen > MAX_OPTIONS:
        raise InputError(f"One entry offers at most {MAX_OPTIONS:,} options, and this game's data has more.")


def entries_in(places: Iterator[Place]) -> Iterator[Place]:
    """Every entry, through however many groups."""
    waiting, seen = list(places)[::-1], 0
    while waiting:
        place = waiting.pop()
        seen += 1
        refuse_too_many(seen)
        if place.option.is_group:
            waiting += reversed(list(place.members()))
        else:
            yield place


def find_place(members: tuple[Option, ...], key: str) -> Place | None:
    """By its whole key. Failing that by its last id, since an update of the data may have remade the links."""
    waiting = [Place(member, member.key) for member in reversed(members)]
    seen = 0
    while waiting:
        seen += 1
        refuse_too_many(seen)
        place = waiting.pop()
        if not place.option.is_group:
            if place.key == key:
                return place
        elif key.startswith(place.prefix):
            waiting += reversed(list(place.members()))
    wanted = key.rpartition(SEPARATOR)[2]
    everything = entries_in(Place(member, member.key) for member in members)
    return next((place for place in everything if wanted in (place.option.id, place.option.link_id)), None)


_GATED = ("modifiers", "modifierGroups")


def read_logic(element: Element, book: Book) -> tuple[list[Modifier], list[Constraint], list[str]]:
    refuse_deep_logic(element)
    doubts = [what for wrapper in element if (what := unknown_in(wrapper, book.has_id))]

    def is_known(*parts: Element) -> bool:
        found = [what for part in parts for what in unknowns_under(part, book.has_id, skip=_GATED)]
        doubts.extend(found)
        return not found

    modifiers = list(modifiers_of(element))
    gates = {gate.element for modifier in modifiers for gate in modifier.gates}
    unknown = {
        each for each in (*gates, *(m.element for m in modifiers if m.element not in gates)) if not is_known(each)
    }
    modifiers = [m for m in modifiers if m.element not in unknown and not any(g.element in unknown for g in m.gates)]
    constraints = [constraint for constraint in constraints_of(element) if is_known(constraint.element)]
    return modifiers, constraints, sorted(set(doubts))
