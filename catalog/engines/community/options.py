"""A definition as a link places it: an entry, group, force, category, profile or rule, with the link's additions.

Links stay references. An Option reads its parts when first asked, so an unopened unit costs next to nothing.
A site holds a hundred thousand of them, so they share what they can, and nothing that one keeps leads back to it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import islice
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from attrs import define, frozen

from catalog.engines.community import refusals as refuse
from catalog.engines.community.documents import Document, is_set, listed_in, tag_of
from catalog.engines.community.elements import Element
from catalog.engines.community.known_logic import Logic
from catalog.engines.community.logic import Constraint, Modifier, Query, number_in
from catalog.engines.community.vocabulary import MESSAGE_FIELDS
from catalog.rules.choices import PATH_SEPARATOR
from catalog.rules.errors import InputError
from catalog.rules.numbers import with_thousands

if TYPE_CHECKING:
    from catalog.engines.community.books import Book

SEPARATOR = PATH_SEPARATOR
ENTRY_LISTS = ("selectionEntries", "selectionEntryGroups", "entryLinks")
FORCE_LISTS = ("forceEntries", "forceEntryLinks")
INFO_LISTS = ("profiles", "rules", "infoGroups", "infoLinks")
MAX_OPTIONS = 20_000
_MAX_GROUPS = 30
_NOTHING: Mapping[str, Any] = MappingProxyType({})


@frozen  # for slots, as with Option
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
            raise InputError(refuse.ENDLESS_ENTRY(name=self.option.name))
        prefix, groups = self.prefix, (*self.groups, self)
        return (Place(member, prefix + member.key, groups) for member in self.option.members)

    @cached_property
    def asking(self) -> tuple[Place, ...]:
        twin = Place(self.option, self.key, self.groups)  # members refer to their group, which must not be this
        return tuple(member for member in twin.members() if member.option.asks)

    @cached_property
    def leaves_modifiers(self) -> bool:
        """Whether a pick here brings any that change something else."""
        groups = (group.option.relative_modifiers for group in self.groups)
        return bool(self.option.relative_modifiers or self.option.modifiers_of_infos or any(groups))

    @cached_property
    def labels(self) -> tuple[frozenset[str], Mapping[str, Option], str]:
        """The tags, categories and heading that a pick starts with: its own, and those of the groups that it is in."""
        option = self.option
        if not self.groups:
            return option.tags, option.categories_by_id, option.primary
        tags, categories, primary = self.groups[-1].labels
        categories = {**categories, **option.categories_by_id} if option.categories else categories
        return tags | option.tags, categories, option.primary or primary


@define(init=False, eq=False, repr=False)  # for slots, in which cached properties are kept too
class Option:
    element: Element
    link: Element | None
    kind: str
    is_group: bool
    id: str
    link_id: str
    key: str
    name: str
    type: str
    is_hidden: bool
    _book: Callable[[], Book]
    _document: Document
    _link_document: Document
    _places: dict[str, Place] | None

    def __init__(self, book: Book, sources: tuple[tuple[Document, Element], ...]) -> None:
        """`sources` is the definition, and then the link to it if there is one."""
        self._book = book.reference
        self._document, self.element = sources[0]
        self._link_document = sources[-1][0]
        self.link = sources[1][1] if sources[1:] else None
        self.kind = tag_of(self.element)
        self.is_group = self.kind == "selectionEntryGroup"
        self.id = self.element.get("id", "")
        self.link_id = "" if self.link is None else self.link.get("id", "")
        self.key = f"{self.link_id}{SEPARATOR}{self.id}" if self.link_id else self.id
        self.name = self.element.get("name", "")
        self.type = self.element.get("type", "upgrade") if self.kind == "selectionEntry" else ""
        self.is_hidden = self.has_flag("hidden")
        self._places = None

    @property
    def book(self) -> Book:
        return self._book()

    @property
    def sources(self) -> tuple[tuple[Document, Element], ...]:
        definition = self._document, self.element
        return (definition,) if self.link is None else (definition, (self._link_document, self.link))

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

    @property
    def rank(self) -> Decimal:
        return number_in(self.attribute("sortIndex")) or Decimal("Infinity")

    @cached_property
    def forces(self) -> tuple[Option, ...]:
        return self.parts(*FORCE_LISTS)

    @cached_property
    def categories(self) -> tuple[Option, ...]:
        return self.parts("categoryLinks")

    @cached_property
    def categories_by_id(self) -> Mapping[str, Option]:
        return {category.id: category for category in self.categories} or _NOTHING

    @property
    def counts_as(self) -> str:
        """Its type. A mount or a crewman is part of another model, so what is priced by the model leaves it out."""
        part = self.element.get("subType", "")
        return part if self.type and part in ("mount", "crew") else self.type

    @property
    def step(self) -> int:
        """How many are bought at a time."""
        return max(1, int(number_in(self.attribute("step")) or 1))

    @cached_property
    def tags(self) -> frozenset[str]:
        """All that a condition may know it by."""
        return frozenset({self.id, self.link_id, self.counts_as, "any", *self.categories_by_id} - {""})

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
        return _one_set(frozenset(key for key in keys if self.costs.get(key) or key in self.modifiers))

    @cached_property
    def _logic(self) -> Logic:
        own = self.book.logic_of(self._document, self.element)
        return own if self.link is None else own.joined(self.book.logic_of(self._link_document, self.link))

    @cached_property
    def modifiers(self) -> Mapping[str, Sequence[Modifier]]:
        """Those that change the option itself, by field."""
        return self._logic.by_field

    @cached_property
    def relative_modifiers(self) -> tuple[Modifier, ...]:
        return tuple(modifier for modifier in self._logic.modifiers if modifier.reach)

    @cached_property
    def passed_down(self) -> tuple[Modifier, ...]:
        """A group is no selection, so what it aims at its own contents stands on each entry in it instead."""
        own = ((each, each.reach) for each in self.relative_modifiers if each.reach and each.scope == "self")
        return tuple(replace(each, reach=replace(to, itself=True, entries=to.is_recursive)) for each, to in own)

    @cached_property
    def modifiers_of_infos(self) -> tuple[Modifier, ...]:
        """Those on its profiles and rules that change something else."""
        infos = islice(_closure(self, lambda each: each.infos), 1, None)
        return tuple(each for info in infos for each in info.relative_modifiers if each.scope != "self")

    @cached_property
    def shaping(self) -> tuple[Modifier, ...]:
        """Those that may or may not change what is saved of it: its name and costs, and its profiles and rules."""
        names = ("name", "annotation", *self.book.currencies)
        found = [modifier for name in names for modifier in self.modifiers.get(name, ())]
        for info in islice(_closure(self, lambda each: each.infos), 1, None):
            found += (modifier for modifiers in info.modifiers.values() for modifier in modifiers)
        return tuple(modifier for modifier in found if modifier.gates)

    @cached_property
    def constraints(self) -> tuple[Constraint, ...]:
        """A link that asks for more than its target allows could never be met, so there the link's word holds."""
        found = self._logic.constraints
        if self.link is None or not found:
            return found
        own = self.book.logic_of(self._link_document, self.link).constraints
        leasts = [each for each in own if not each.is_most and each.id not in self.modifiers]
        mosts = [each for each in found if each.is_most and each not in own and each.id not in self.modifiers]
        lifted = [most for most in mosts if any(_contradicts(least.query, most.query) for least in leasts)]
        return tuple(each for each in found if each not in lifted) if lifted else found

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
        return _one_query(query), self.id if is_shared else self.link_id or self.id, least, most

    @cached_property
    def only_caps(self) -> bool:
        """Whether all its rules are fixed mosts on its own number, which nothing breaks until it is picked."""
        caps = (each.query for each in self.constraints if each.is_most)
        plain = [cap for cap in caps if cap.field == "selections" and not cap.child and cap.value >= 0]
        return len(plain) == len(self.constraints) and not self.modifiers and not self.all_doubts

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        return self._logic.doubts

    @cached_property
    def all_doubts(self) -> tuple[str, ...]:
        """With those of its profiles, rules and categories."""
        parts = _closure(self, lambda each: (*each.infos, *each.categories))
        return tuple(dict.fromkeys(what for each in parts for what in each.doubts))

    @property
    def _with_contents(self) -> Iterator[Option]:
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

    def forget_parts(self) -> None:
        self._places = None
        for name in ("members", "asking", "infos", "categories", "categories_by_id", "forces"):
            with suppress(AttributeError):  # which was never read
                delattr(self, name)

    def places(self) -> Iterator[Place]:
        return (Place(member, member.key) for member in self.members)

    def place_of(self, key: str) -> Place | None:
        if self._places is None:
            self._places = {}
        if key not in self._places:
            found = find_place(self.members, key)
            if found is None:
                return None
            self._places[key] = found
        return self._places[key]


@lru_cache(maxsize=256)
def _one_set(currencies: frozenset[str]) -> frozenset[str]:
    """A game has a few different ones, and the first copy of each serves all its options."""
    return currencies


@lru_cache(maxsize=256)
def _one_query(query: Query) -> Query:
    """As with `_one_set`."""
    return query


def _contradicts(least: Query, most: Query) -> bool:
    return least.value > most.value > 0 and replace(least, value=most.value) == most


def _closure(start: Option, below: Callable[[Option], tuple[Option, ...]]) -> Iterator[Option]:
    """Each once, however the links run."""
    found, seen = [start], {start}
    for option in found:
        yield option
        new = [each for each in below(option) if each not in seen]
        seen.update(new)
        found += new


def is_model(place: Place) -> bool:
    return place.option.counts_as == "model"


def refuse_too_many(seen: int) -> None:
    if seen > MAX_OPTIONS:
        raise InputError(refuse.TOO_MANY_OPTIONS(most=with_thousands(MAX_OPTIONS)))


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
