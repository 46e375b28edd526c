"""One data file's text goes in; an Outline comes out: all that an import needs of it, so that its tree can go."""

import hashlib
import zlib
from dataclasses import dataclass, field
from xml.etree import ElementTree

from catalog.engines.community.books import Book
from catalog.engines.community.documents import (
    MAX_DEPTH,
    CatalogueLink,
    Document,
    is_set,
    listed_in,
    read_document,
    tag_of,
)
from catalog.engines.community.elements import Element
from catalog.engines.community.options import ENTRY_LISTS
from catalog.engines.community.packing import Packed, pack
from catalog.engines.community.vocabulary import unknown_in
from catalog.rules.errors import InputError

_HOLDERS = {"selectionEntry", "selectionEntryGroup", "infoGroup", "forceEntry"}
_LINKS = {"entryLink", "infoLink", "forceEntryLink"}
_LONGEST_ID = 200
_COMPRESSION = 3  # a fifth larger than the usual 6, in half the time


@dataclass(slots=True)
class Holder:
    """An entry, group or force. `parts` are the ids of the holders in it, and of whatever it links to."""

    name: str
    parts: list[str] = field(default_factory=list)
    costs: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Root:
    """What stands at the top of a file. `costs` are a link's own."""

    target: str
    costs: dict[str, str]
    is_exported: bool


@dataclass(eq=False)
class Outline:
    path: str
    hash: str
    packed: bytes
    id: str
    name: str
    revision: str
    system_id: str
    is_system: bool
    is_library: bool
    author: str
    links: tuple[CatalogueLink, ...]
    roots: list[Root]
    currencies: dict[str, str]
    main_currency: str
    ids: set[str] = field(default_factory=set)
    holders: dict[str, Holder] = field(default_factory=dict)
    # Childless copies of what looks unknown. Some will turn out to name an id in another file.
    suspects: list[Element] = field(default_factory=list)
    opened: Packed | None = None


def outline_of(path: str, data: bytes) -> Outline:
    if not data.strip():
        raise InputError("This file is empty.")
    document = read_document(data)
    if len(document.id) > _LONGEST_ID or not document.id.isprintable():
        raise InputError(f"A file's id is at most {_LONGEST_ID} printable characters, and this one's is not.")
    outline = Outline(
        path=path,
        hash=hashlib.sha256(data).hexdigest(),
        packed=zlib.compress(data, _COMPRESSION),
        id=document.id,
        name=storable(document.name or path.rpartition("/")[2].rpartition(".")[0]),
        revision=document.revision,
        system_id=document.system_id,
        is_system=document.is_system,
        is_library=document.is_library,
        author=storable(document.author),
        links=document.links,
        roots=[_root(element) for element in listed_in(document.root, *ENTRY_LISTS)],
        currencies={each.get("id", ""): _name(each) for each in listed_in(document.root, "costTypes")},
        main_currency=_main_currency(document),
    )
    _walk(document.root, outline)
    outline.opened = pack(document)
    return outline


def storable(text: str) -> str:
    """JSON can spell characters that no database takes."""
    return " ".join(text.replace("\0", "").encode(errors="replace").decode().split())


def _name(element: Element) -> str:
    return storable(element.get("name", ""))


def _main_currency(document: Document) -> str:
    book = Book(document, document, lambda _: None)
    key = book.main_currency
    return _name(book.currencies[key].element) if key else ""


def _costs(element: Element) -> dict[str, str]:
    costs = listed_in(element, "costs")
    return {cost.get("typeId") or cost.get("costTypeId", ""): cost.get("value", "0") for cost in costs}


def _root(element: Element) -> Root:
    target = element.get("targetId") or element.get("id", "")
    return Root(target, _costs(element), is_set(element, "import", True))


def _walk(root: Element, outline: Outline) -> None:
    """The only pass over the whole tree, a level at a time."""
    tags: dict[str, str] = {}
    is_id = outline.ids.__contains__
    level = [(root, Holder(""))]
    for _ in range(MAX_DEPTH):
        below = []
        for parent, owner in level:
            for element in parent:
                tag = tags.get(element.tag) or tags.setdefault(element.tag, tag_of(element))
                holder = owner
                if key := element.get("id"):
                    outline.ids.add(key)
                if tag in _LINKS:
                    owner.parts.append(element.get("targetId", ""))
                elif tag in _HOLDERS and key:
                    holder = Holder(element.get("name", ""), costs=_costs(element))
                    if outline.holders.setdefault(key, holder) is holder:
                        owner.parts.append(key)
                elif unknown_in(element, is_id):
                    outline.suspects.append(ElementTree.Element(element.tag, dict(element.attrib)))
                if len(element):
                    below.append((element, holder))
        if not below:
            return
        level = below
    raise InputError(f"A data file nests at most {MAX_DEPTH} elements deep, and this one goes deeper.")
