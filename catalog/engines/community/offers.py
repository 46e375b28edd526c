"""What a force can take just now, each priced with its defaults.

A faction has hundreds of entries, and a tap changes the standing of few. So each entry's standing is kept, under the
counts that its own rules read.
"""

import threading
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from math import floor
from typing import TypeVar

from catalog.engines.community.books import Book, System
from catalog.engines.community.bounds import is_on_offer, offered, slots_of, span_of
from catalog.engines.community.documents import tag_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.least_price import least_price
from catalog.engines.community.nodes import FORCE, Node, probe
from catalog.engines.community.options import Option, Place, entries_in
from catalog.engines.community.telling_apart import ally_name, difference
from catalog.engines.community.units import presentation_in, shared_parts, unit_at, with_shared_parts
from catalog.engines.community.values import is_hidden, unit_cost_of
from catalog.rules.choices import Choices, ForceChoice
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.names import fold
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import Presentation
from catalog.rules.unit_search import Shelf

_PLAIN_SCOPES = ("parent", "force", "roster", "primary-catalogue")
_OWN_SCOPES = ("self", "root-entry", "ancestor")
_MOST_STANDINGS = 20_000
_MOST_WITHHELD = 4
_LARGE_FACTION = 30  # entries
_BYTES_A_UNIT, _BYTES_A_STANDING = 5000, 600
# One faction at a time. Threads take turns anyway, and this way taps get theirs, and only one scratch copy is open.
_pricing_lock = threading.Lock()
_T = TypeVar("_T")


@dataclass(frozen=True)
class Standing:
    """`cost` is the entry's own in the main currency, without what it carries."""

    is_shown: bool
    category: str = ""
    room: int | None = None
    cost: Decimal = ZERO

    @property
    def is_full(self) -> bool:
        return self.room is not None and self.room < 1


_NOT_SHOWN = Standing(False)


@dataclass(frozen=True)
class _Priced:
    """An entry as it comes. `usual_cost` is its own, without what it carries."""

    unit: ForceUnit
    usual_cost: Decimal
    search_text: str
    aside: str
    source: str  # the name of the faction whose file defines it
    options: tuple[str, ...]  # the names of those at its top


@dataclass
class _Layout:
    """What follows from which entries are shown, and under which headings. Few taps change that."""

    shelved: dict[str, str] | None = None
    shelves: tuple[Shelf, ...] | None = None
    remarks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class _Seen:
    """Every entry's standing in the last roster that asked. The next looks again only at what its counts change."""

    setting: Hashable
    counts: dict[str, Hashable]
    standings: dict[str, Standing]
    layout: _Layout


class _Shelf:
    """One faction's entries, and the standings that they have had.

    What it has for every entry is in plain tuples where it can be, which the garbage collector stops walking.
    """

    def __init__(self, book: Book) -> None:
        self.entries = {place.key: place for place in _root_places(book)}
        self.watched = {key: _watched(place) for key, place in self.entries.items()}
        self.standings: dict[Hashable, Standing] = {}
        self.seen: _Seen | None = None
        self.namesakes = _grouped((place.option.name, key) for key, place in self.entries.items())
        # By tag, and under None those that may read anything.
        self.watchers = _grouped((tag, key) for key, tags in self.watched.items() for tag in tags or [None])
        self._priced: tuple[Presentation | None, dict[str, _Priced]] = None, {}

    def priced(self, presentation: Presentation) -> dict[str, _Priced]:
        """Only those under the newest presentation are kept."""
        kept = self._priced
        if kept[0] != presentation:
            kept = self._priced = presentation, {}
        return kept[1]

    @property
    def memory_size(self) -> int:
        return len(self._priced[1]) * _BYTES_A_UNIT + (len(self.entries) + len(self.standings)) * _BYTES_A_STANDING


def _grouped(pairs: Iterable[tuple[_T, str]]) -> dict[_T, tuple[str, ...]]:
    groups: dict[_T, list[str]] = {}
    for name, key in pairs:
        groups.setdefault(name, []).append(key)
    return {name: tuple(keys) for name, keys in groups.items()}


def _root_places(book: Book) -> Iterator[Place]:
    return entries_in(Place(option, option.key) for option in book.roots)


def _watched(place: Place) -> tuple[str, ...] | None:
    """The tags that its rules count. None where they read more than counts of entries and categories."""
    option = place.option
    if place.groups or option.relative_modifiers:
        return None
    fields = ("hidden", "category", option.book.main_currency, *(each.id for each in option.constraints))
    gates = {gate for name in fields for modifier in option.modifiers.get(name, ()) for gate in modifier.gates}
    slots = [slot for slot in option.categories if slot.modifiers]
    gates |= {gate for slot in slots for modifier in slot.modifiers.get("hidden", ()) for gate in modifier.gates}
    watched = {option.id, option.link_id}
    queries = [part for gate in gates for part in gate.element.iter() if tag_of(part) != "modifier"]
    for part in (*queries, *(each.element for each in option.constraints if each.query.field == "selections")):
        scope = part.get("scope")
        if tag_of(part) == "localConditionGroup":
            return None
        if scope is None or scope in _OWN_SCOPES or scope in (option.id, option.link_id):
            continue
        if scope not in _PLAIN_SCOPES or part.get("field") not in ("selections", "forces"):
            return None
        watched.add("any" if part.get("percentValue") == "true" else "")
        watched.add(part.get("childId", "" if tag_of(part) == "constraint" else "any"))
    return tuple(watched)


class Offers:
    """Those of one force."""

    def __init__(
        self,
        system: System,
        force: Node,
        edition: Hashable,
        currencies: dict[str, str],
        presentation: Presentation | None = None,
    ) -> None:
        self._system, self._force, self._currencies = system, force, currencies
        self._shelf = force.book.kept(_Shelf)
        self._presentation = presentation_in(force.book, presentation)
        self._priced = self._shelf.priced(self._presentation)
        seen = self._shelf.seen = self._see(self._shelf.seen)
        self._layout = seen.layout
        self.standings = {key: standing for key, standing in seen.standings.items() if standing.is_shown}

    def _see(self, last: _Seen | None) -> _Seen:
        force, kept = self._force, self._shelf.standings
        above = list(force.upwards())
        forces = tuple((each.key, each.book.id, each.parent in above, each is force) for each in above[-1].all_forces())
        slots = tuple(is_hidden(force, slot) for slot in force.option.categories if "hidden" in slot.modifiers)
        setting = hash((forces, slots))
        tallies = [above[-1].tally(True, True), above[-1].tally(False, True), force.tally(True, False)]
        tallies += [force.tally(False, False), force.tally(True, True)]
        present = [tag for tag, count in tallies[0].items() if count]
        columns = ([tally.get(tag, 0) for tag in present] for tally in tallies)
        counts: dict[str, Hashable] = dict(zip(present, zip(present, *columns, strict=True), strict=True))
        is_reached = any(each.reaching.keys() & {"category", "hidden", *force.book.currencies} for each in above)
        if len(kept) > _MOST_STANDINGS:
            kept.clear()

        def standing_of(key: str) -> Standing:
            place, watched = self._shelf.entries[key], self._shelf.watched[key]
            if watched is None or is_reached:
                return self._standing(place)
            under = key, setting, *filter(None, map(counts.get, watched))
            if (standing := kept.get(under)) is None:
                standing = kept[under] = self._standing(place)
            return standing

        whole = setting, is_reached, self._presentation
        if last is None or last.setting != whole or is_reached:
            return _Seen(whole, counts, {key: standing_of(key) for key in self._shelf.entries}, _Layout())
        changed = {None, *(tag for tag, _ in counts.items() ^ last.counts.items())}
        keys = {key for tag in changed for key in self._shelf.watchers.get(tag, ())}
        new, old = {key: standing_of(key) for key in keys}, last.standings
        is_alike = all((new[key].is_shown, new[key].category) == (old[key].is_shown, old[key].category) for key in new)
        return _Seen(whole, counts, old | new, last.layout if is_alike else _Layout())

    def _standing(self, place: Place) -> Standing:
        node = offered(self._force, place)
        if not is_on_offer(node) or any(is_hidden(probe(self._force, group)) for group in place.groups):
            return _NOT_SHOWN
        room = span_of(node)[1]
        return Standing(
            True, node.primary, None if room is None else floor(room), unit_cost_of(node, node.book.main_currency)
        )

    @cached_property
    def units(self) -> dict[str, ForceUnit]:
        return {key: self.unit(key) for key in self.standings}

    def unit(self, key: str) -> ForceUnit:
        """As it comes, with any change that this roster makes to the entry's own price."""
        entry = self._prepared(key)
        standing = self.standings.get(key)
        if standing is None or standing.cost == entry.usual_cost:
            return entry.unit
        change, least = standing.cost - entry.usual_cost, entry.unit.least_cost
        return replace(entry.unit, cost=(entry.unit.cost or ZERO) + change, least_cost=least and least + change)

    def search_text(self, key: str) -> str:
        return self._prepared(key).search_text

    @cached_property
    def _ally_headings(self) -> set[str]:
        headings = {standing.category for standing in self.standings.values()}
        return {key for key in headings if self._presentation.holds_allies(self._heading_name(key))}

    def _heading_name(self, category: str) -> str:
        slot = slots_of(self._force).get(category)
        return " ".join((slot.name if slot else self._force.book.name_of(category)).split())

    def _ally(self, key: str) -> str:
        category = self.standings[key].category
        if category not in self._ally_headings:
            return ""
        return self._prepared(key).source or self._heading_name(category)

    @property
    def shelved(self) -> dict[str, str]:
        """The shelf of each that has one. Where the force would be left with no unit, nothing is kept apart."""
        if self._layout.shelved is None:
            found = {key: name for key in self.standings if (name := self._prepared(key).aside or self._ally(key))}
            has_usual = any(self._prepared(key).unit.is_unit for key in self.standings if key not in found)
            self._layout.shelved = found if has_usual else {}
        return self._layout.shelved

    def shelves(self) -> tuple[Shelf, ...]:
        if self._layout.shelves is None:
            allies = {name for key, name in self.shelved.items() if not self._prepared(key).aside}
            sizes = Counter(self.shelved.values()).most_common()
            self._layout.shelves = tuple(Shelf(name, size, name in allies) for name, size in sizes)
        return self._layout.shelves

    def remark(self, key: str) -> str:
        remarks = self._layout.remarks
        if key not in remarks:
            entry = self._prepared(key)
            aside = "" if entry.aside.casefold() in entry.unit.name.casefold() else entry.aside
            remarks[key] = " · ".join(filter(None, (self._ally(key), aside, self._unlike_twins(key))))
        return remarks[key]

    def _unlike_twins(self, key: str) -> str:
        namesakes = self._shelf.namesakes[self._shelf.entries[key].option.name]
        if len(namesakes) == 1:
            return ""
        name, category = self._prepared(key).unit.name, self.standings[key].category
        shown = (each for each in namesakes if each != key and each in self.standings)
        twins = [each for each in shown if self._prepared(each).unit.name == name]
        if beside := [self._prepared(each) for each in twins if self.standings[each].category == category]:
            return difference(self._prepared(key), beside)
        return self._heading_name(category) if twins else ""

    def withheld(self, words: Sequence[str]) -> tuple[str, ...]:
        """The names with all these words of what is not on offer."""
        namesakes = self._shelf.namesakes.items()
        hidden = (name for name, keys in namesakes if not any(key in self.standings for key in keys))
        return tuple(sorted(name for name in hidden if all(word in fold(name) for word in words)))[:_MOST_WITHHELD]

    @property
    def is_large(self) -> bool:
        return len(self._shelf.entries) > _LARGE_FACTION

    def _prepared(self, key: str) -> _Priced:
        if key not in self._priced:
            # Pricing reads every option of every unit, which few taps need again.
            with _pricing_lock, self._system.scratch_copy() as scratch:
                self._price({key, *self.standings} - self._priced.keys(), scratch)
        return self._priced[key]

    def _price(self, keys: Collection[str], scratch: System) -> None:
        chain = [each for each in self._force.upwards() if each.kind == FORCE][::-1]
        forces = tuple(ForceChoice(n, each.key, each.book.id, n - 1) for n, each in enumerate(chain, 1))
        editor = Editor(scratch, Choices(faction=chain[0].book.id, forces=forces))
        force = editor.tree.forces[len(forces)]
        places = {place.key: place for place in _root_places(force.book)}
        for key in keys:
            usual_cost = unit_cost_of(offered(force, places[key]), force.book.main_currency)
            unit = self._as_it_comes(editor, force, key)
            names = [unit.name, unit.role, *unit.keywords, *(weapon.name for weapon in unit.weapons)]
            names += [rule.name for rule in unit.rules]
            option = places[key].option
            aside = self._presentation.aside_label(unit.name, *(each.name for each in option.categories))
            file = option.sources[0][0]
            source = "" if file in (force.book.catalogue, force.book.system) else ally_name(file.name)
            # Unlike a player's own picks, those that a unit comes with are few enough to keep for the whole game.
            unit = replace(unit, picks=shared_parts(unit.picks, force.book))
            self._priced[key] = _Priced(
                unit=with_shared_parts(unit, force.book),
                usual_cost=usual_cost,
                search_text=" ".join(map(fold, [*names, aside, *_option_names(option)])),
                aside=aside,
                source=source,
                options=tuple(member.name for member in option.members),
            )

    def _as_it_comes(self, editor: Editor, force: Node, key: str) -> ForceUnit:
        # Defaults with no end are listed as far as they got, and adding the unit says why it cannot be.
        with suppress(InputError):
            editor.add(force, key)
        line = force.children[-1]
        unit = unit_at(line, self._currencies, self._presentation)
        if unit.is_of_the_army:
            with suppress(InputError):
                unit = replace(unit, least_cost=least_price(editor, line))
        editor.set_count(line, 0)
        return unit


def _option_names(unit: Option) -> Iterator[str]:
    """Its own options, less those of the large lists that every unit links to."""
    waiting = list(unit.members)
    for member in waiting:
        if not member.is_group:
            yield member.name
        if member.link is None:
            waiting += member.members
