"""A faction, opened: its catalogue, the catalogues that it links to, and the game system. Ids resolve within these."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Protocol, TypeVar, cast
from xml.etree import ElementTree

from catalog.engines.community.documents import Document, is_set, listed_in, tag_of
from catalog.engines.community.elements import Element
from catalog.engines.community.known_logic import NO_LOGIC, Logic, has_logic, logic_in
from catalog.engines.community.options import ENTRY_LISTS, FORCE_LISTS, INFO_LISTS, Option, Place, find_place
from catalog.engines.community.vocabulary import unknown_in

_LINKS = ("entryLink", "infoLink", "categoryLink", "forceEntryLink")
_USUAL_CURRENCIES = ("pts", "points", "pt")
_BYTES_AN_OPTION = 1000
Fetch = Callable[[str], Document | None]


class Kept(Protocol):
    """Results that are kept with a book, and go when it does. They may hold its options, but not the book."""

    def __init__(self, book: Book) -> None: ...
    @property
    def memory_size(self) -> int: ...


_K = TypeVar("_K", bound=Kept)


class _Reference:
    """How an option finds its book without holding it, so that a book is freed the moment that it is dropped."""

    def __init__(self, book: Book, fetch: Fetch) -> None:
        self._book, self._files = weakref.ref(book), (book.system, book.catalogue, fetch)

    @cached_property
    def _reopened(self) -> Book:
        """For a program that keeps an option longer than its book."""
        return Book(*self._files)

    def __call__(self) -> Book:
        return self._book() or self._reopened


class Book:
    def __init__(self, system: Document, catalogue: Document, fetch: Fetch) -> None:
        """`fetch` gives a catalogue by id, or None for one that the game lacks."""
        self.system, self.catalogue = system, catalogue
        self.id, self.name = catalogue.id, catalogue.name
        # New Recruit's editor marks a file with its type. BattleScribe's authors expect the order of the file.
        self.sorts_modifiers = "type" in catalogue.root.attrib
        self.absent: list[str] = []
        linked = {catalogue.id: catalogue}
        for document in (waiting := [catalogue]):
            for link in document.links:
                if link.target in linked or link.target == system.id:
                    continue
                if found := fetch(link.target):
                    linked[link.target] = found
                    waiting.append(found)
                elif link.name not in self.absent:
                    self.absent.append(link.name)
        self.documents = tuple(dict.fromkeys([*linked.values(), system]))
        self._linked = linked
        self._options: dict[Element, Option | None] = {}
        self._places: dict[str, Place] = {}
        self._logic: dict[Element, Logic] = {}
        self._kept: dict[type[Kept], Kept] = {}
        self.reference = _Reference(self, fetch)

    @property
    def size(self) -> int:
        return sum(document.size for document in self.documents)

    @property
    def memory_size(self) -> int:
        """About how many bytes it holds just now, apart from its files."""
        return _BYTES_AN_OPTION * len(self._options) + sum(each.memory_size for each in list(self._kept.values()))

    def kept(self, kind: type[_K]) -> _K:
        """The one of that kind that this book has."""
        return cast(_K, self._kept.get(kind) or self._kept.setdefault(kind, kind(self)))

    def close(self) -> None:
        """Frees its options now, though a discarded roster may still refer to it. For a book that nobody else has."""
        for option in filter(None, self._options.values()):
            option.forget_parts()
        self._options.clear()

    def find(self, key: str, near: Document | None = None) -> tuple[Document, Element] | None:
        """The same id can be in several files. The one that holds the link comes first."""
        order = (near, *self.documents) if near else self.documents
        for document in order:
            if key in document.shared:
                return document, document.shared[key]
        for document in order:
            if (element := document.nested(key)) is not None:
                return document, element
        return None

    def has_id(self, key: str) -> bool:
        return self.find(key) is not None or any(key in document.everything for document in self.documents)

    def name_of(self, key: str) -> str:
        found = self.find(key)
        return found[1].get("name", "").strip() if found else ""

    def definition(self, key: str) -> Option | None:
        found = self.find(key)
        return self._option(*found) if found else None

    def options_in(self, document: Document, holder: Element, wrappers: tuple[str, ...]) -> Iterator[Option]:
        """A link that leads nowhere is left out, as other builders leave it."""
        return filter(None, (self._option(document, element) for element in listed_in(holder, *wrappers)))

    def _option(self, document: Document, element: Element) -> Option | None:
        try:
            return self._options[element]
        except KeyError:
            if _is_bare_keyword(element) and (target := self.find(element.get("targetId", ""), document)):
                return self._option(*target)
            # Of two threads that make one at once, both must go on with the same.
            return self._options.setdefault(element, self._new_option(document, element))

    def _new_option(self, document: Document, element: Element) -> Option | None:
        own = document, element
        if tag_of(element) not in _LINKS:
            return Option(self, (own,))
        if target := self.find(element.get("targetId", ""), document):
            return Option(self, (target, own))
        return Option(self, ((document, _stand_in(element)), own)) if tag_of(element) == "categoryLink" else None

    def logic_of(self, document: Document, element: Element) -> Logic:
        """It is kept with the file, for every faction, unless it turns on which ids this one has."""
        if not has_logic(element):
            return NO_LOGIC
        if found := document.known.get(element) or self._logic.get(element):
            return found
        asked: list[str] = []

        def is_id(word: str) -> bool:
            asked.append(word)
            return self.has_id(word)

        logic = logic_in(element, is_id, document.known)
        return (self._logic if asked else document.known).setdefault(element, logic)

    @cached_property
    def doubts(self) -> tuple[str, ...]:
        """What we cannot apply at the top of its files."""
        found = (unknown_in(wrapper, self.has_id) for document in self.documents for wrapper in document.root)
        return tuple(filter(None, dict.fromkeys(found)))

    @cached_property
    def _offering(self) -> tuple[Document, ...]:
        """The files whose own top entries this faction has."""
        found = [self.catalogue]
        for document in found:
            targets = (self._linked.get(link.target) for link in document.links if link.imports_roots)
            found += [target for target in dict.fromkeys(targets) if target and target not in found]
        return tuple(dict.fromkeys([*found, self.system]))

    @cached_property
    def roots(self) -> tuple[Option, ...]:
        """What a player can add to a force."""
        found: dict[str, Option] = {}
        for document in self._offering:
            for option in self.options_in(document, document.root, ENTRY_LISTS):
                if document is self.catalogue or is_set(option.sources[-1][1], "import", True):
                    found.setdefault(option.key, option)
        return tuple(found.values())

    @cached_property
    def setup_headings(self) -> frozenset[str]:
        """The ids of the categories under which all that it has is free, and is neither a unit nor a model."""
        headings = {option.primary for option in self.roots}
        bought = (each for each in self.roots if each.type != "upgrade" or each.costs.get(self.main_currency))
        return frozenset(headings - {option.primary for option in bought})

    @cached_property
    def asking(self) -> tuple[Place, ...]:
        return tuple(Place(option, option.key) for option in self.roots if option.asks)

    def place_of(self, key: str) -> Place | None:
        if key not in self._places and (found := find_place(self.roots, key)):
            self._places[key] = found
        return self._places.get(key)

    def _at_the_top(self, documents: tuple[Document, ...], *wrappers: str) -> tuple[Option, ...]:
        found: dict[str, Option] = {}
        for document in documents:
            for option in self.options_in(document, document.root, wrappers):
                found.setdefault(option.key, option)
        return tuple(found.values())

    @cached_property
    def forces(self) -> tuple[Option, ...]:
        return self._at_the_top((self.system, *self.documents), *FORCE_LISTS)

    @cached_property
    def infos(self) -> tuple[Option, ...]:
        """The rules and profiles that every force of this faction has."""
        return self._at_the_top(self.documents, *INFO_LISTS)

    @cached_property
    def limited_categories(self) -> tuple[Option, ...]:
        categories = self._at_the_top(self.documents, "categoryEntries")
        return tuple(each for each in categories if len(each.element) and (each.constraints or each.doubts))

    @cached_property
    def currencies(self) -> dict[str, Option]:
        return {each.id: each for each in self._at_the_top((self.system, *self.documents), "costTypes")}

    @cached_property
    def main_currency(self) -> str:
        """The id of the one that sizes a game: points, even if hidden at first, or else the first that is shown."""
        shown = [each for each in self.currencies.values() if not each.is_hidden]
        usual = [each for each in self.currencies.values() if each.name.strip().lower() in _USUAL_CURRENCIES]
        usual.sort(key=lambda each: each.is_hidden)
        return next((each.id for each in (*usual, *shown)), "")


def _is_bare_keyword(link: Element) -> bool:
    """Most links to a category add nothing to it, so the category itself serves for them all."""
    return tag_of(link) == "categoryLink" and not (len(link) or is_set(link, "primary") or is_set(link, "hidden"))


def _stand_in(link: Element) -> Element:
    """A category is only a label, so it serves even where its definition is gone."""
    return ElementTree.Element("categoryEntry", id=link.get("targetId", ""), name=link.get("name", ""))


class System:
    """A game's files. A faction is opened only when it is asked for."""

    def __init__(self, system: Document, fetch: Fetch) -> None:
        self.document, self.fetch = system, fetch
        self._books: dict[str, Book | None] = {}

    def book(self, catalogue_id: str) -> Book | None:
        if catalogue_id not in self._books:
            catalogue = self.document if catalogue_id == self.document.id else self.fetch(catalogue_id)
            if catalogue is None:
                return None
            self._books[catalogue_id] = Book(self.document, catalogue, self.fetch)
        return self._books[catalogue_id]

    @contextmanager
    def scratch_copy(self) -> Iterator[System]:
        """With books of its own, for work that reads much which is not worth keeping."""
        copy = System(self.document, self.fetch)
        try:
            yield copy
        finally:
            for book in filter(None, copy._books.values()):
                book.close()
