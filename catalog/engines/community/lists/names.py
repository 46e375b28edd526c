"""A community game's entries and forces by name: what a typed name means, and how to write one so that it does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from catalog.engines.community.bounds import can_be_picked
from catalog.engines.community.editing import MAX_COUNT
from catalog.engines.community.nodes import SELECTION, Node
from catalog.engines.community.options import Place, entries_in
from catalog.lists.grammar import readings_of, refuse_a_bare_number
from catalog.rules.errors import InputError
from catalog.rules.names import NameIndex, fold

_SYNTAX = re.compile(r'[:,;#~\[\]"“”]')
_QUALIFIED = re.compile(r"(.+?) ?\(([^()]+)\)")
_NUMBERED = re.compile(r"no\. ?(\d{1,4})", re.IGNORECASE)
_TRIMMINGS = re.compile(r"^\d+\. | ?[(\[][^()\[\]]*[)\]]$")


def plain(name: str) -> str:
    """Less the signs that our notation uses, which matching ignores."""
    rounded = name.replace("[", "(").replace("]", ")")
    return " ".join(_SYNTAX.sub(" ", rounded).split()) or "unnamed"


def with_number(name: str, number: int) -> str:
    """For the second and later of several that share a name."""
    return name if number == 1 else f"{name} (no. {number})"


def number_in_name(text: str) -> tuple[str, int]:
    qualified = _QUALIFIED.fullmatch(text)
    numbered = qualified and _NUMBERED.fullmatch(qualified[2])
    return (qualified[1], int(numbered[1])) if qualified and numbered else (text, 0)


@dataclass(frozen=True)
class _Named:
    name: str
    other_names: tuple[str, ...]
    place: Place


class Names:
    """What can stand directly in one force or selection."""

    def __init__(self, parent: Node) -> None:
        self._members = parent.option.members if parent.kind == SELECTION else parent.book.roots
        self.what = f"option of {plain(parent.option.name)}" if parent.kind == SELECTION else "unit"

    @cached_property
    def index(self) -> NameIndex[_Named]:
        places = {place.key: place for place in entries_in(Place(member, member.key) for member in self._members)}
        names = ((plain(place.option.name), place) for place in places.values())
        return NameIndex(_Named(name, (_TRIMMINGS.sub("", name) or name,), place) for name, place in names)

    @cached_property
    def _punctuated(self) -> list[str]:
        names = {" ".join(each.place.option.name.split()) for each in self.index.things}
        return sorted((name for name in names if _SYNTAX.search(name) and fold(name) != name), key=len, reverse=True)

    def shield(self, text: str) -> str:
        """Lets a name such as `Kane, the Elder [Legends]` be typed with its punctuation."""
        for name in self._punctuated:
            found = re.search(re.escape(name), text, re.IGNORECASE)
            if found and not re.search(r'["“#]', text[: found.start()]):
                text = text[: found.start()] + plain(name) + text[found.end() :]
        return text

    def match(self, parent: Node, text: str) -> tuple[Place, int] | None:
        """The entry and how many of it. Of several with one name, the first on offer is meant."""
        for name, count in readings_of(text.strip()):
            if places := self._called(name):
                if not 1 <= count <= MAX_COUNT:
                    raise InputError(f"a count is 1 to {MAX_COUNT:,}: {count} cannot be used.")
                shown = (place for place in places if len(places) == 1 or can_be_picked(parent, place))
                return next(shown, places[0]), count
        return None

    def find(self, parent: Node, text: str) -> tuple[Place, int]:
        if found := self.match(parent, text):
            return found
        refuse_a_bare_number(text, lambda name: bool(self._called(name)))
        readings = list(readings_of(text.strip()))
        raise self.index.unknown(readings[min(1, len(readings) - 1)][0], self.what)

    def _sharing(self, name: str) -> list[Place]:
        return [each.place for each in self.index.matches(name)]

    def _called(self, text: str) -> list[Place]:
        if whole := self._sharing(text):
            return whole
        name, number = number_in_name(text)
        if number:
            return self._sharing(name)[number - 1 : number]
        qualified = _QUALIFIED.fullmatch(text)
        if not qualified:
            return []
        return [each for each in self._sharing(qualified[1]) if fold(qualified[2]) in map(fold, _group_names(each))]

    def spell(self, parent: Node, place: Place, count: int, taken: Iterable[re.Pattern[str]] = ()) -> str:
        """The shortest way that reads back as just this, and starts like none of `taken`."""
        name = plain(place.option.name)
        number = next((n for n, each in enumerate(self._sharing(name), 1) if each.key == place.key), 1)
        spellings = [name, *(f"{name} ({group})" for group in _group_names(place)), f"{name} (no. {number})"]
        for spelling in spellings:
            for text in [spelling] * (count == 1) + [f"{count}x {spelling}"]:
                found = None if any(start.match(f"{text}:") for start in taken) else self.match(parent, text)
                if found and (found[0].key, found[1]) == (place.key, count):
                    return text
        return f"{count}x {spellings[-1]}"


def _group_names(place: Place) -> Iterator[str]:
    return (re.sub("[()]", "", plain(group.option.name)) for group in reversed(place.groups))
