"""A community game's entries and forces by name: what a typed name means, and how to write one so that it does."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from catalog.engines.community import refusals as refuse
from catalog.engines.community.bounds import can_be_picked, slots_of
from catalog.engines.community.editing import MAX_COUNT
from catalog.engines.community.nodes import FORCE, SELECTION, Node
from catalog.engines.community.options import Place, entries_in
from catalog.lists.grammar import QUALIFIED, readings_of
from catalog.lists.grammar import number_in_name as number_in_name
from catalog.lists.grammar import plain as plain
from catalog.lists.items import Spellings
from catalog.lists.sentences import OPTION_OF
from catalog.rules.errors import InputError
from catalog.rules.names import NameIndex, fold
from catalog.rules.numbers import with_thousands

_TRIMMINGS = re.compile(r"^\d+\. | ?[(\[][^()\[\]]*[)\]]$")


def with_number(name: str, number: int) -> str:
    """For the second and later of several that share a name."""
    return name if number == 1 else f"{name} (no. {number})"


@dataclass(frozen=True)
class _Named:
    name: str
    other_names: tuple[str, ...]
    place: Place


class Names:
    """What can stand directly in one force or selection."""

    def __init__(self, parent: Node) -> None:
        self._members = parent.option.members if parent.kind == SELECTION else parent.book.roots
        self.what = OPTION_OF(name=plain(parent.option.name)) if parent.kind == SELECTION else "unit"

    @cached_property
    def index(self) -> NameIndex[_Named]:
        places = {place.key: place for place in entries_in(Place(member, member.key) for member in self._members)}
        names = ((plain(place.option.name), place) for place in places.values())
        return NameIndex(_Named(name, (_TRIMMINGS.sub("", name) or name,), place) for name, place in names)

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(each.place.option.name for each in self.index.things)

    def shield(self, text: str) -> str:
        return self.spellings.shield(text)

    def match(self, parent: Node, text: str) -> tuple[Place, int] | None:
        """The entry and how many of it. Of several with one name, the first on offer is meant."""
        for name, count in readings_of(text.strip()):
            if places := self.meant(parent, name):
                if not 1 <= count <= MAX_COUNT:
                    raise InputError(refuse.BAD_COUNT(most=with_thousands(MAX_COUNT), number=count))
                return places[0], count
        return None

    def find(self, parent: Node, text: str) -> tuple[Place, int]:
        if found := self.match(parent, text):
            return found
        readings = list(readings_of(text.strip()))
        raise self.index.unknown(readings[min(1, len(readings) - 1)][0], self.what)

    def meant(self, parent: Node, name: str) -> list[Place]:
        """Those of that name which are on offer, or else the first."""
        places = self.called(parent, name)
        return [place for place in places if len(places) == 1 or can_be_picked(parent, place)] or places[:1]

    def called(self, parent: Node, text: str) -> list[Place]:
        """Namesakes are told apart by a number in brackets, or by their group, or a unit by its heading or faction."""
        if whole := self._sharing(text):
            return whole
        name, number = number_in_name(text)
        if number:
            return self._sharing(name)[number - 1 : number]
        qualified = QUALIFIED.fullmatch(text)
        if not qualified:
            return []
        sharing, qualifier = self._sharing(qualified[1]), fold(qualified[2])
        grouped = [each for each in sharing if qualifier in map(fold, _group_names(each))]
        return grouped or [each for each in sharing if qualifier in map(fold, _unit_qualifiers(parent, each))]

    def _sharing(self, name: str) -> list[Place]:
        return [each.place for each in self.index.matches(name)]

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


def _unit_qualifiers(parent: Node, place: Place) -> list[str]:
    if parent.kind != FORCE:
        return []
    *_, primary = place.labels
    heading = slots_of(parent).get(primary)
    return [parent.book.name, parent.book.name.rpartition(" - ")[2], *([heading.name] if heading else [])]
