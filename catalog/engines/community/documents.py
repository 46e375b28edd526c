"""A game system or catalogue, as XML or JSON, goes in; a Document comes out, whose entries are read when asked for."""

from __future__ import annotations

import codecs
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import ParseError, SubElement, fromstring
from xml.parsers import expat

from catalog.engines.community.elements import Element, PackedElement
from catalog.rules.errors import InputError

MAX_ELEMENTS = 1_000_000
MAX_DEPTH = 120
_PARSED_TO_TEXT = 8
_BYTES_A_READING = 500
_ROOTS = ("gameSystem", "catalogue")
_DEFINITIONS = (
    *("selectionEntry", "selectionEntryGroup", "forceEntry", "categoryEntry"),
    *("profile", "rule", "infoGroup", "profileType", "costType"),
)
_TEXT_ELEMENTS = ("description", "comment", "readme")
# XML forbids these. They come with text that was pasted from a PDF, and other builders read past them.
_CONTROLS = bytes(code for code in range(1, 32) if chr(code) not in "\t\n\r")
_WITHOUT_CONTROLS = dict.fromkeys(b"\0" + _CONTROLS)
_UTF_16 = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"<\0", b"\0<")
_BEFORE_THE_TEXT = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte order marks, and space
_LFS_POINTER = b"version https://git-lfs"
_CONFLICT_MARKER = re.compile(rb"^(<{7}|>{7}) ", re.MULTILINE)


class NotGameData(InputError):
    """A sound file of some other kind."""


class _RootReached(Exception):
    pass


@dataclass(frozen=True)
class CatalogueLink:
    target: str
    name: str
    imports_roots: bool


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def is_set(element: Element, name: str, default: bool = False) -> bool:
    value = element.get(name)
    return default if value is None else value.strip().lower() in ("true", "1")


def listed_in(element: Element, *wrappers: str) -> Iterator[Element]:
    if isinstance(element, PackedElement):
        return element.listed_in(wrappers)
    return (item for wrapper in element if tag_of(wrapper) in wrappers for item in wrapper)


class Document:
    """One file. `size` is that of its text, and `elements_size` about what its elements take in memory.

    `known` keeps what has been read from its elements, for every faction that links to it.
    """

    def __init__(self, root: Element, size: int) -> None:
        self.root, self.size = root, size
        self.elements_size = _PARSED_TO_TEXT * size
        self.known: dict[Any, Any] = {}
        self.is_system = tag_of(root) == "gameSystem"
        self.id = root.get("id", "")
        self.name = " ".join(root.get("name", "").split())
        self.revision = root.get("revision", "")
        self.system_id = self.id if self.is_system else root.get("gameSystemId", "")
        self.is_library = is_set(root, "library")
        self.author = root.get("authorName", "").strip()
        self.links = tuple(
            CatalogueLink(link.get("targetId", ""), link.get("name", ""), is_set(link, "importRootEntries"))
            for link in listed_in(root, "catalogueLinks")
        )

    @property
    def memory_size(self) -> int:
        """About how many bytes it holds just now."""
        return self.elements_size + _BYTES_A_READING * len(self.known)

    @cached_property
    def shared(self) -> Mapping[str, Element]:
        """What stands at the top of the file, where nearly every link leads."""
        tops = (item for wrapper in self.root for item in wrapper)
        return {item.get("id", ""): item for item in tops if tag_of(item) in _DEFINITIONS}

    @cached_property
    def everything(self) -> Mapping[str, Element]:
        """Whatever has an id. A definition wins over a link that repeats its id."""
        found = {key: item for item in self.root.iter() if (key := item.get("id"))}
        return {**found, **self.shared}

    def nested(self, key: str) -> Element | None:
        if key not in self.everything:
            return None
        element = self.everything[key]
        return element if tag_of(element) in _DEFINITIONS else None


def read_document(data: bytes) -> Document:
    """`data` is the file's text, already unzipped."""
    if data.count(b"<") + data.count(b"{") > 2 * MAX_ELEMENTS:
        raise InputError(f"A data file holds at most {MAX_ELEMENTS:,} elements, and this one has more.")
    start = data[:200].lstrip(_BEFORE_THE_TEXT)
    if start.startswith(_LFS_POINTER):
        raise InputError("This is a Git LFS pointer, and not the file. Clone the repository with LFS, and load that.")
    root = _from_json(data) if start.startswith((b"{", b"[")) else parse_xml(data)
    if tag_of(root) not in _ROOTS:
        raise NotGameData(f"This is XML that starts with <{tag_of(root)[:40]}>, not a game system or a catalogue.")
    version = root.get("battleScribeVersion", "2.03").strip()
    if not version.startswith("2"):
        raise InputError(
            f"This file is in BattleScribe format {version[:12]}, and we read 2.01 to 2.03. "
            "Saving it in a current data editor converts it."
        )
    if not root.get("id"):
        raise InputError("This file has no id, so nothing can refer to it.")
    return Document(root, len(data))


def parse_xml(data: bytes) -> ElementTree.Element:
    try:
        text = data.lstrip() if data.startswith(_UTF_16) else data.translate(None, _CONTROLS).lstrip()
        _refuse_entities(text)
        return fromstring(text)
    except (ParseError, expat.ExpatError, LookupError, ValueError) as error:
        if not data.lstrip(_BEFORE_THE_TEXT + _CONTROLS).startswith(b"<"):
            raise NotGameData("This is neither XML nor JSON, so it is not a game system or a catalogue.") from error
        raise _damaged(data, f"This XML is cut off or damaged ({error}).") from error


def _damaged(data: bytes, otherwise: str) -> InputError:
    if marker := _CONFLICT_MARKER.search(data):
        line = data.count(b"\n", 0, marker.start()) + 1
        return InputError(f"This file has the markers of an unfinished merge at line {line}.")
    return InputError(otherwise)


def _refuse_entities(data: bytes) -> None:
    """Entities are declared before the root, so reading that far leaves the rest to the fast parser."""

    def refuse(*_: Any) -> None:
        raise InputError("This XML declares entities, which we refuse. No builder's file needs them.")

    def stop(*_: Any) -> None:
        raise _RootReached

    parser = expat.ParserCreate()
    parser.EntityDeclHandler, parser.StartElementHandler = refuse, stop
    try:
        parser.Parse(data, True)
    except _RootReached:
        return


def _from_json(data: bytes) -> ElementTree.Element:
    try:
        tree = json.loads(data, parse_float=str, parse_int=str, parse_constant=str, strict=False)
    except (ValueError, RecursionError) as error:
        raise _damaged(data, f"This JSON is cut off or damaged ({error}).") from error
    name = next((name for name in _ROOTS if isinstance(tree, dict) and isinstance(tree.get(name), dict)), None)
    if name is None:
        raise NotGameData("This is JSON, but not a game system or a catalogue.")
    root = ElementTree.Element(name)
    _fill(root, tree[name], 0)
    return root


def _fill(element: ElementTree.Element, values: dict[str, Any], depth: int) -> None:
    """New Recruit's JSON is the XML with attributes as keys, and each wrapper as an array."""
    if depth > MAX_DEPTH:
        raise InputError(f"A data file nests at most {MAX_DEPTH} elements deep.")
    for name, value in values.items():
        if name == "alias" and isinstance(value, list):  # the XML repeats this one, with no wrapper
            for alias in (item for item in value if isinstance(item, str)):
                SubElement(element, name).text = alias.translate(_WITHOUT_CONTROLS)
        elif isinstance(value, list):
            wrapper, tag = SubElement(element, name), _item_tag(name)
            for item in value:
                if isinstance(item, dict):
                    _fill(SubElement(wrapper, tag), item, depth + 2)
        elif isinstance(value, dict):
            _fill(SubElement(element, name), value, depth + 1)
        elif value is not None:
            text = str(value).lower() if isinstance(value, bool) else value.translate(_WITHOUT_CONTROLS)
            if name == "$text":
                element.text = text
            elif name in _TEXT_ELEMENTS:
                SubElement(element, name).text = text
            else:
                element.set(name, text)


def _item_tag(wrapper: str) -> str:
    name = wrapper.removeprefix("shared")
    name = name[:1].lower() + name[1:]
    return name.removesuffix("ies") + "y" if name.endswith("ies") else name.removesuffix("s")
