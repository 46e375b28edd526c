"""One faction's names, as the reader of other apps' lists asks for them."""

import threading
from collections.abc import Iterable, Iterator
from functools import cached_property

from cachetools import LRUCache, cached

from catalog.engines.community.books import Book
from catalog.engines.community.documents import Document, listed_in
from catalog.engines.community.lists.listed.reach import Reach
from catalog.engines.community.options import ENTRY_LISTS, Option, Place, entries_in, is_model
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.units import presentation_in
from catalog.engines.community.values import type_name_of
from catalog.lists.apps.listed import Parts
from catalog.lists.apps.vocabulary import Vocabulary, key_of, trimmed, without_loadout
from catalog.rules.presentation import SETTING, STATS

_DEEPEST_FORCE = 4
_FORCES_KEPT = 1000


def roots_of(book: Book) -> list[Place]:
    return list(entries_in(Place(option, option.key) for option in book.roots))


def is_called(kind: Option, key: str) -> bool:
    return key in (key_of(kind.name), key_of(trimmed(kind.name)))


class CommunityLexicon:
    def __init__(self, rules: CommunityRules, book: Book, reach: Reach) -> None:
        self._rules, self._book, self._reach = rules, book, reach
        self._presentation = presentation_in(book, rules.manifest.presentation)
        self._roots = roots_of(book)
        self._parts: dict[str, Parts] = {}
        self.units = Vocabulary.of(place.option.name for place in self._roots)

    @cached_property
    def _by_key(self) -> dict[str, list[Place]]:
        found: dict[str, list[Place]] = {}
        for place in self._roots:
            for key in dict.fromkeys([key_of(place.option.name), key_of(trimmed(place.option.name))]):
                found.setdefault(key, []).append(place)
        return found

    def places_of(self, unit: str) -> list[Place]:
        """Those that have just that name, or else those that have it with a remark."""
        places = self._by_key[unit]
        return [place for place in places if key_of(place.option.name) == unit] or places

    @cached_property
    def headings(self) -> Vocabulary:
        names = {self._book.name_of(place.option.primary) for place in self._roots}
        names |= {category.name for force in _all_forces(self._book.forces) for category in force.categories}
        return Vocabulary.of([*names, *(f"{name} units" for name in names)])

    @cached_property
    def forces(self) -> Vocabulary:
        return Vocabulary.of(force.name for force in _all_forces(self._book.forces))

    def is_outermost(self, force: str) -> bool:
        inner = (each for top in self._book.forces for each in _all_forces(top.forces))
        return not any(is_called(each, force) for each in inner)

    def faction_of(self, force: str) -> str:
        """Only a force with a price of its own comes ready-made."""
        kinds = (each for each in _all_forces(self._book.forces) if is_called(each, force))
        priced = next((kind for kind in kinds if self._has_a_price(kind)), None)
        if priced is None or _has_units_for(self._book.catalogue, priced.id):
            return ""
        return _faction_with_units_for(self._rules, priced.id)

    def _has_a_price(self, kind: Option) -> bool:
        return any(self._book.main_currency in each.priced_in for each in (kind, *kind.categories))

    @cached_property
    def _holders(self) -> dict[str, Place]:
        """Of several that offer one name, a line that every roster must have is the likeliest."""
        lines = sorted(filter(self._is_setting, self._roots), key=lambda place: not place.option.asks)
        found: dict[str, Place] = {}
        for line in lines:
            for place in self._reach.places(line.option):
                self._reach.own(place.option)
                for name in (place.option.name, trimmed(place.option.name)):
                    found.setdefault(key_of(name), line)
        return found

    @cached_property
    def settings(self) -> Vocabulary:
        return Vocabulary({key: self._reach.spellings[key] for key in self._holders})

    def holder_of(self, setting: str) -> str:
        return key_of(self._holders[setting].option.name)

    def is_setting(self, unit: str) -> bool:
        return all(map(self._is_setting, self.places_of(unit)))

    def _is_setting(self, place: Place) -> bool:
        option = place.option
        if not any(each.is_most and each.query.value == 1 for each in option.constraints) and not option.asks:
            return option.type == "upgrade" and self._is_called_a_setting(option) and not option.priced_in
        if option.type == "model" or option.costs.get(self._book.main_currency):
            return False
        is_plain = option.type == "upgrade" and option.primary in self._book.setup_headings
        return self._is_called_a_setting(option) or (is_plain and not any(map(is_model, self._reach.places(option))))

    def _is_called_a_setting(self, option: Option) -> bool:
        heading = self._book.name_of(option.primary)
        return (self._presentation.entry_use(option.name) or self._presentation.category_use(heading)) == SETTING

    def parts_of(self, unit: str) -> Parts:
        if unit not in self._parts:
            reach, options = self._reach, [place.option for place in self.places_of(unit)]
            keys = [key for option in options for key in reach.below(option)]
            keys += [key for option in options for key in reach.own(option) if key != unit]
            models = {key_of(name) for option in options for name in self._model_names(option)}
            names = Vocabulary({key: reach.spellings[key] for key in keys})
            self._parts[unit] = Parts(names, models, Vocabulary.of(self._group_names(options)))
        return self._parts[unit]

    def _near_places(self, options: Iterable[Option]) -> list[Place]:
        """What stands in these, and in each of those."""
        first = [place for option in options for place in self._reach.places(option)]
        return [*first, *(inner for place in first for inner in self._reach.places(place.option))]

    def _group_names(self, options: list[Option]) -> set[str]:
        """And those of the rules that it has anyway, which some apps list."""
        places = self._near_places(options)
        holders = [*options, *(place.option for place in places if is_model(place))]
        infos = [info for holder in holders for info in holder.infos]
        infos += [inner for info in infos for inner in info.infos]
        return {group.option.name for place in places for group in place.groups} | {info.name for info in infos}

    def _model_names(self, unit: Option) -> Iterator[str]:
        """Its own, and those in a choice of composition."""
        own = self._reach.places(unit)
        composed = (inner for place in own if not is_model(place) for inner in self._reach.places(place.option))
        for model in (place.option for place in (*own, *composed) if is_model(place)):
            yield from (model.name, trimmed(model.name), without_loadout(model.name))
            yield from self._stat_lines(model)
            yield from self._stat_lines(unit)

    def _stat_lines(self, option: Option) -> Iterator[str]:
        profiles = (info for info in option.infos if info.kind == "profile")
        return (each.name for each in profiles if self._presentation.profile_use(type_name_of(each)) == STATS)


def _has_units_for(catalogue: Document, force: str) -> bool:
    tests = (each for entry in listed_in(catalogue.root, *ENTRY_LISTS) for each in entry.iter())
    return any(test.get("childId") == force and test.get("type") == "instanceOf" for test in tests)


@cached(LRUCache(_FORCES_KEPT), key=lambda rules, force: (rules.edition, force), lock=threading.Lock())
def _faction_with_units_for(rules: CommunityRules, force: str) -> str:
    """The factions with the most units are tried first, since one that serves all the others is among them."""
    for faction in sorted(rules.manifest.factions, key=lambda faction: -faction.units):
        catalogue = rules.system.fetch(faction.id)
        if catalogue and _has_units_for(catalogue, force):
            return faction.id
    return ""


def _all_forces(forces: Iterable[Option], depth: int = 0) -> Iterator[Option]:
    for force in forces if depth < _DEEPEST_FORCE else ():
        yield force
        yield from _all_forces(force.forces, depth + 1)
