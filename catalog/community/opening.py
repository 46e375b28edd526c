"""A community game's revision goes in; its Manifest, or its System with factions opened on demand, comes out.

Caches are bounded by the size of the files' text. A parsed file takes about six times that in memory.
"""

import threading
import zlib
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache, cached

from catalog.battlescribe.books import Book, System
from catalog.battlescribe.documents import Document, read_document
from catalog.battlescribe.manifest import FactionFile, Manifest
from catalog.models import DataFile, Revision
from catalog.models.game import GITHUB
from catalog.rules.names import listed

_BOOK_BYTES = 36 * 2**20
_SYSTEM_BYTES = 4 * 2**20
_MANIFESTS = 512
_AUTHORS_NAMED = 12


class _Shelf(LRUCache[Any, Any]):
    """Keeps what was used last. A thing larger than the whole shelf has it to itself."""

    def __init__(self, most: int) -> None:
        super().__init__(most, lambda thing: min(thing.size, most))


_books, _systems = _Shelf(_BOOK_BYTES), _Shelf(_SYSTEM_BYTES)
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
    about, listing = revision.content["about"], revision.content["listing"]
    return Manifest(
        slug=about["slug"],
        title=about["title"],
        revision=revision.number,
        system_id=listing["system_id"],
        factions=tuple(FactionFile(**faction) for faction in listing["factions"]),
        currency=listing["currency"],
        summary=about["summary"],
        credits="\n\n".join(filter(None, [about["credits"], _credit(about["source"], listing["authors"])])),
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
        system: System | None = _systems.get(key)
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
        self._key, self.size = key, self.document.size

    def book(self, catalogue_id: str) -> Book | None:
        key = self._key, catalogue_id
        book = _live_books.get(key) or self._open(catalogue_id)
        if book is not None:
            with _shelves_lock:
                _books.setdefault(key, book)
        return book

    def _open(self, catalogue_id: str) -> Book | None:
        key = self._key, catalogue_id
        with _parsing_lock:
            book = _live_books.get(key)
            if book is None and (catalogue := self.fetch(catalogue_id)):
                book = _live_books[key] = Book(self.document, catalogue, self.fetch)
            return book
