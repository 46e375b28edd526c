"""A community game's revision goes in; its Manifest, or its System with factions opened on demand, comes out.

Caches are bounded by the size of the files' text. A parsed file takes about eight times that in memory.
"""

import threading
import zlib
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from catalog.battlescribe.books import Book, System
from catalog.battlescribe.documents import Document, read_document
from catalog.battlescribe.manifest import FactionFile, Manifest
from catalog.community.content import about_of
from catalog.models import DataFile, Revision
from catalog.models.game import GITHUB
from catalog.rules.names import listed

_BOOK_BYTES = 24 * 2**20
_BOOKS = 100
_OPTIONS_SHARE = 0.1  # what a book adds to its files by reading their options
_SYSTEM_BYTES = 4 * 2**20
_MANIFESTS = 512
_AUTHORS_NAMED = 12


class _Shelf:
    """The books that were used last. A file that several of them share counts once."""

    def __init__(self, most_bytes: int) -> None:
        self._books: LRUCache[tuple[str, str], Book] = LRUCache(_BOOKS)
        self._most_bytes = most_bytes

    def keep(self, key: tuple[str, str], book: Book) -> None:
        if self._books.get(key) is None:
            self._books[key] = book
            self._make_room()

    def _make_room(self) -> None:
        # Reading a cache's values would count as using them, so its books are taken out, oldest first.
        books = [self._books.popitem() for _ in range(len(self._books))]
        while len(books) > 1 and _weight([book for _, book in books]) > self._most_bytes:
            del books[0]
        self._books.update(books)


def _weight(books: list[Book]) -> float:
    documents = {document for book in books for document in book.documents}
    return sum(document.size for document in documents) + _OPTIONS_SHARE * sum(book.size for book in books)


_books = _Shelf(_BOOK_BYTES)
_systems: LRUCache[str, System] = LRUCache(_SYSTEM_BYTES, lambda system: min(system.document.size, _SYSTEM_BYTES))
# Whatever is still in use is found here, so no file is in memory twice.
_live_documents: WeakValueDictionary[str, Document] = WeakValueDictionary()
_live_books: WeakValueDictionary[tuple[str, str], Book] = WeakValueDictionary()
_shelves_lock = threading.Lock()
# Held while parsing, and never by those who only want what is open already.
_parsing_lock = threading.RLock()


def is_community(revision: Revision) -> bool:
    return revision.is_community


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
        credits="\n\n".join(filter(None, [about["credits"], _credit(about["source"], listing["authors"])])),
        theme=about["theme"],
    )


def _credit(source: str, authors: list[str]) -> str:
    origin = f"{source.removeprefix(GITHUB)} on GitHub" if source.startswith(GITHUB) else source
    named = authors[:_AUTHORS_NAMED] + ["others"] * (len(authors) > _AUTHORS_NAMED)
    by = f", by {listed(named)}" if named else ""
    return f"Community data from {origin}{by}. The data belongs to its authors and to the game's publishers."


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
    with _parsing_lock:
        document = _live_documents.get(file_hash)
        if document is None:
            packed = DataFile.objects.values_list("data", flat=True).get(pk=file_hash)
            document = _live_documents[file_hash] = read_document(zlib.decompress(packed))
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
        with _parsing_lock:
            book = _live_books.get(key)
            if book is None and (catalogue := self.fetch(catalogue_id)):
                book = _live_books[key] = Book(self.document, catalogue, self.fetch)
            return book
