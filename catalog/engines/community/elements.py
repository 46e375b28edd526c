"""The elements of a data file, whether parsed or packed.

A parsed file takes eight times its text, in objects that the collector must walk. A packed one is a few flat tables
that it never looks into, and an element is made from them only while it is wanted.
"""

from __future__ import annotations

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple, Protocol, TypeVar, overload
from xml.etree import ElementTree

_T = TypeVar("_T")
# An element's record is these three cells, then its attributes' values, then the places of its children.
_SHAPE, _TEXT, _CHILD_COUNT, _VALUES = range(4)


class Element(Protocol):
    """What the engine reads of one."""

    @property
    def tag(self) -> str: ...
    @property
    def text(self) -> str | None: ...
    @property
    def attrib(self) -> Mapping[str, str]: ...
    @overload
    def get(self, key: str, default: None = None) -> str | None: ...
    @overload
    def get(self, key: str, default: _T) -> str | _T: ...
    def iter(self) -> Iterator[Element]: ...
    def __iter__(self) -> Iterator[Element]: ...
    def __len__(self) -> int: ...


class Tables(NamedTuple):
    """Each string, and each element with all that is in it, stands here once however often the file repeats it.

    A shape is a tag, with the cell of each attribute within a record. An element's place is its record's first cell.
    """

    strings: tuple[str, ...]
    shapes: tuple[tuple[str, dict[str, int]], ...]
    cells: array[int]


class PackedElement:
    """Two are equal if they are the same in every part, and of one file."""

    __slots__ = ("_cells_by_name", "_place", "_tables", "tag")

    def __init__(self, tables: Tables, place: int) -> None:
        self._tables, self._place = tables, place
        self.tag, self._cells_by_name = tables.shapes[tables.cells[place + _SHAPE]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PackedElement) and self._place == other._place and self._tables is other._tables

    def __hash__(self) -> int:
        return self._place

    def __len__(self) -> int:
        return self._tables.cells[self._place + _CHILD_COUNT]

    def __iter__(self) -> Iterator[PackedElement]:
        return (PackedElement(self._tables, place) for place in self._children())

    def _children(self) -> array[int]:
        first = self._place + _VALUES + len(self._cells_by_name)
        return self._tables.cells[first : first + len(self)]

    def _string(self, cell: int) -> str:
        return self._tables.strings[self._tables.cells[self._place + cell]]

    @property
    def text(self) -> str | None:
        return self._string(_TEXT) or None

    @property
    def attrib(self) -> dict[str, str]:
        return {name: self._string(cell) for name, cell in self._cells_by_name.items()}

    @overload
    def get(self, key: str, default: None = None) -> str | None: ...
    @overload
    def get(self, key: str, default: _T) -> str | _T: ...
    def get(self, key: str, default: object = None) -> object:
        cell = self._cells_by_name.get(key)
        return default if cell is None else self._string(cell)

    def iter(self) -> Iterator[PackedElement]:
        waiting = [self._place]
        while waiting:
            element = PackedElement(self._tables, waiting.pop())
            yield element
            waiting += reversed(element._children())

    def listed_in(self, wrappers: tuple[str, ...]) -> Iterator[PackedElement]:
        """The children of those of its children that have one of these tags. The others are never made."""
        _, shapes, cells = self._tables
        for place in self._children():
            if shapes[cells[place + _SHAPE]][0] in wrappers:
                yield from PackedElement(self._tables, place)


class PackedIndex(Mapping[str, PackedElement]):
    """Elements by id. Each is made once, however many links lead to it."""

    def __init__(self, tables: Tables, places: dict[str, int]) -> None:
        self._tables, self._places = tables, places
        self._made: dict[str, PackedElement] = {}

    def __getitem__(self, key: str) -> PackedElement:
        if key not in self._made:
            self._made[key] = PackedElement(self._tables, self._places[key])
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


def tables_of(root: ElementTree.Element) -> tuple[Tables, dict[Element, int]]:
    """Also gives the place of each parsed element."""
    strings: dict[str, int] = defaultdict(count().__next__)
    shapes: dict[tuple[str, ...], int] = defaultdict(count().__next__)
    records: dict[tuple[int, ...], int] = {}
    places: dict[Element, int] = {}
    cells = array("I")
    # Backwards, so that children come before their parent.
    for element in reversed(list(root.iter())):
        attributes, text = element.attrib, element.text or ""
        if len(element):  # a column's text may follow its conditions
            text = "".join([text, *(child.tail or "" for child in element)]).strip()
        record = (
            shapes[element.tag, *attributes],
            strings[text],
            len(element),
            *map(strings.__getitem__, attributes.values()),
            *map(places.__getitem__, element),
        )
        places[element] = records.setdefault(record, len(cells))
        if places[element] == len(cells):
            cells.extend(record)
    layouts = tuple((tag.rpartition("}")[2], dict(zip(names, count(_VALUES), strict=False))) for tag, *names in shapes)
    return Tables(tuple(strings), layouts, cells), places
