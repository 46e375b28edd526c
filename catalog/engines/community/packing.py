"""A parsed Document goes in, and plain values that can be stored come out. From those, a Document opens at once."""

import sys
from array import array
from typing import NamedTuple, cast
from xml.etree import ElementTree

from catalog.engines.community.documents import Document, read_document
from catalog.engines.community.elements import PackedElement, PackedIndex, Tables, tables_of

# Raise it with any change to what `pack` gives, so that stored files are packed again.
PACKING_VERSION = 2
_BYTES_AN_ID = 70


class Packed(NamedTuple):
    """The three of `Tables`, the places of the root and of what has an id, and two sizes in bytes."""

    strings: tuple[str, ...]
    shapes: tuple[tuple[str, dict[str, int]], ...]
    cells: "array[int]"
    root: int
    shared: dict[str, int]
    everything: dict[str, int]
    text_size: int
    memory_size: int


def pack(parsed: Document) -> Packed:
    tables, places = tables_of(cast(ElementTree.Element, parsed.root))
    # Ids are among the strings already, and should not be held twice.
    known = {text: text for text in tables.strings}
    shared = {known.get(key, key): places[element] for key, element in parsed.shared.items()}
    everything = {known.get(key, key): places[element] for key, element in parsed.everything.items()}
    memory_size = sum(map(sys.getsizeof, (*tables.strings, *tables))) + _BYTES_AN_ID * (len(shared) + len(everything))
    return Packed(*tables, places[parsed.root], shared, everything, parsed.size, memory_size)


class PackedDocument(Document):
    def __init__(self, packed: Packed) -> None:
        tables = Tables(packed.strings, packed.shapes, packed.cells)
        super().__init__(PackedElement(tables, packed.root), packed.text_size)
        self.shared = PackedIndex(tables, packed.shared)
        self.everything = PackedIndex(tables, packed.everything)
        self.elements_size = packed.memory_size


def packed_document(data: bytes) -> PackedDocument:
    """From a file's text, as a site would open it."""
    return PackedDocument(pack(read_document(data)))
