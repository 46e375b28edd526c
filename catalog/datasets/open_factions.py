"""A community game's revision goes in; its Manifest, or its System with factions opened on demand, comes out."""

import threading
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached
from django.conf import settings

from catalog.datasets import packed_files
from catalog.datasets.content import about_of
from catalog.engines.community import sentences as say
from catalog.engines.community.books import Book, System
from catalog.engines.community.documents import Document
from catalog.engines.community.manifest import FactionFile, Manifest
from catalog.engines.community.packing import PackedDocument
from catalog.models import Revision
from catalog.models.game import GITHUB
from catalog.rules.sentences import all_of, in_turn

_SYSTEM_BYTES = 4 * 2**20
_WEIGHING_STEP = 2**16
_MANIFESTS = 512
_AUTHORS_NAMED = 12


class _Shelf:
    """The books that were used last, within the memory allowed. They grow with use, so each use weighs them again."""

    def __init__(self) -> None:
        self._books: dict[tuple[str, str], Book] = {}  # the last used is last
        self._weighed: dict[tuple[str, str], int] = {}

    def keep(self, key: tuple[str, str], book: Book) -> None:
        self._books.pop(key, None)
        self._books[key] = book
        if self._weighed.get(key) == (size := book.memory_size // _WEIGHING_STEP):
            return
        self._weighed[key] = size
        while len(self._books) > 1 and self._memory_size() > settings.GAME_DATA_BYTES:
            oldest = next(iter(self._books))
            del self._books[oldest], self._weighed[oldest]

    def _memory_size(self) -> int:
        """A file that several books share counts once."""
        books = self._books.values()
        documents = {document for book in books for document in book.documents}
        return sum(document.memory_size for document in documents) + sum(book.memory_size for book in books)


_books = _Shelf()
_systems: LRUCache[str, System] = LRUCache(_SYSTEM_BYTES, lambda system: min(system.document.size, _SYSTEM_BYTES))
# Whatever is still in use is found here, so no file is in memory twice.
_live_documents: WeakValueDictionary[str, Document] = WeakValueDictionary()
_live_books: WeakValueDictionary[tuple[str, str], Book] = WeakValueDictionary()
_shelves_lock = threading.Lock()
# Held while a file is read, and never by those who only want what is open already.
_opening_lock = threading.RLock()


@cached(LRUCache(_MANIFESTS), key=lambda revision: (revision.content_hash, revision.number), lock=threading.Lock())
def manifest_of(revision: Revision) -> Manifest:
    about, listing = about_of(revision.content), revision.content["listing"]
    return Manifest(
        slug=about["slug"],
        title=about["title"],
        revision=revision.number,
        system_id=listing["system_id"],
        factions=tuple(FactionFile(**faction) for faction in listing["factions"]),
        currency=listing["currency"],
        summary=about["summary"],
        credits=_credits(about["credits"], about["source"], listing["authors"]),
        theme=about["theme"],
    )


def _credits(own: str, source: str, authors: list[str]) -> str:
    origin = say.ON_GITHUB(repository=source.removeprefix(GITHUB)) if source.startswith(GITHUB) else source
    named = authors[:_AUTHORS_NAMED] + [say.OTHER_AUTHORS()] * (len(authors) > _AUTHORS_NAMED)
    data = say.DATA_BY(origin=origin, authors=all_of(named)) if named else say.DATA_FROM(origin=origin)
    credit = in_turn(data, say.DATA_BELONGS())
    return say.PARAGRAPHS(first=own, second=credit) if own else credit


def system_of(revision: Revision) -> System:
    key = revision.data_set_id
    assert key, "only a community game's revision has files"
    with _shelves_lock:
        system = _systems.get(key)
    if system is None:
        system = _StoredSystem(key, revision.content["listing"])
        with _shelves_lock:
            system = _systems.setdefault(key, system)
    return system


def _document(file_hash: str) -> Document:
    with _opening_lock:
        document = _live_documents.get(file_hash)
        if document is None:
            document = _live_documents[file_hash] = PackedDocument(packed_files.read(file_hash))
        return document


class _StoredSystem(System):
    """Its books stand on the shelf that all games share, so holding a System keeps none of them in memory."""

    def __init__(self, key: str, listing: dict[str, Any]) -> None:
        files = listing["files"]
        super().__init__(
            _document(files[listing["system_id"]]), lambda wanted: _document(files[wanted]) if wanted in files else None
        )
        self._key = key

    def book(self, catalogue_id: str) -> Book | None:
        key = self._key, catalogue_id
        book = _live_books.get(key) or self._open(catalogue_id)
        if book is not None:
            with _shelves_lock:
                _books.keep(key, book)
        return book

    def _open(self, catalogue_id: str) -> Book | None:
        key = self._key, catalogue_id
        with _opening_lock:
            book = _live_books.get(key)
            if book is None and (catalogue := self.fetch(catalogue_id)):
                book = _live_books[key] = Book(self.document, catalogue, self.fetch)
            return book
