"""What is learnt from all of a system's files at once: the guess at its presentation, and the names that it holds."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from catalog.datasets.outlines import storable
from catalog.engines.community.documents import Document, listed_in, tag_of
from catalog.engines.community.elements import Element
from catalog.engines.community.evidence import guess_for
from catalog.presentations.names import GameNames
from catalog.rules.presentation import Presentation

# Raise it with any change to what `names_in` gives, so that stored names are read again.
NAMES_VERSION = 2
_ENTRIES = ("selectionEntry", "selectionEntryGroup", "entryLink")
# These name nothing that a presentation can, and are most of a file.
_SKIPPED = {"constraints", "costs", "modifiers", "modifierGroups", "categoryLinks", "characteristics"}


@dataclass(frozen=True)
class Study:
    guess: Presentation
    names: GameNames


def study_of(documents: Iterable[Document]) -> Study:
    ordered = in_order(documents)
    return Study(guess_for(ordered), names_in(ordered))


def in_order(documents: Iterable[Document]) -> list[Document]:
    """One order, so that a guess comes out the same whenever it is made."""
    return sorted(documents, key=lambda document: (not document.is_system, document.id))


def _name(element: Element, attribute: str = "name") -> str:
    return storable(element.get(attribute, ""))


def _sorted(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({storable(name) for name in names} - {""}, key=lambda name: (name.casefold(), name)))


def names_in(documents: Sequence[Document]) -> GameNames:
    types: dict[str, dict[str, None]] = {}
    categories, entries, abilities, currencies = set[str](), set[str](), set[str](), set[str]()
    for document in documents:
        waiting = [document.root]
        while waiting:
            element = waiting.pop()
            tag = tag_of(element)
            if tag in _ENTRIES:
                entries.add(element.get("name", ""))
            elif tag == "categoryEntry":
                categories.add(element.get("name", ""))
            elif tag == "costType":
                currencies.add(element.get("name", "").strip())
            elif tag in ("rule", "profile", "infoLink"):
                abilities.add(element.get("name", ""))
            if tag in ("profileType", "profile"):
                _see_columns(element, types)
            else:
                waiting += (child for part in element if tag_of(part) not in _SKIPPED for child in part)
    columns = {kind: tuple(filter(None, own)) for kind, own in types.items() if kind}
    return GameNames(columns, _sorted(categories), _sorted(entries), _sorted(abilities), _sorted(currencies))


def _see_columns(element: Element, types: dict[str, dict[str, None]]) -> None:
    """A profile goes by the names that it gives its type and columns, which may be older than the type's own."""
    if tag_of(element) == "profileType":
        kind = _name(element)
    else:
        kind = _name(element, "typeName") or _name(element, "profileTypeName")
    columns = listed_in(element, "characteristicTypes", "characteristics")
    types.setdefault(kind, {}).update(dict.fromkeys(map(_name, columns)))
