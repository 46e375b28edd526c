"""What the parser of lines may ask of a community game: the names in a force, or among something's options."""

from collections.abc import Sequence
from functools import cached_property

from catalog.engines.community.lists.building import Building
from catalog.engines.community.lists.names import plain
from catalog.engines.community.nodes import FORCE, Node, probe
from catalog.engines.community.options import Place, is_model
from catalog.lists.grammar import DROPPED, readings_of
from catalog.lists.items import Spellings
from catalog.rules.errors import UnknownName
from catalog.rules.game_parts import Faction
from catalog.rules.names import NameIndex


class PlaceNames:
    """The `Vocabulary` of a force or a selection. `holders` are several where it has namesakes, the likeliest first.

    Players name a lone model's options as its unit's own, so its models' options are known here too, if it `borrows`.
    """

    def __init__(self, building: Building, holders: Sequence[Node], *, borrows: bool = True) -> None:
        self._building, self._holders = building, holders
        self._borrows = borrows and holders[0].kind != FORCE

    @property
    def spellings(self) -> Spellings:
        return self._building.names(self._holders[0]).spellings

    def name_for(self, text: str) -> str:
        for holder in self._holders_of(text):
            return plain(self._called(holder, text)[0].option.name)
        return ""

    def within(self, name: str) -> "PlaceNames":
        holders = [
            probe(holder, place)
            for holder in self._holders_of(name)
            for place in self._building.names(holder).meant(holder, name) or self._called(holder, name)
        ]
        return PlaceNames(self._building, holders)

    def unknown(self, name: str) -> UnknownName:
        own = self._building.names(self._holders[0])
        if len(self._models) != 1:
            return own.index.unknown(name, own.what)
        borrowed = self._building.names(self._models[0]).index.things
        return NameIndex([*own.index.things, *borrowed]).unknown(name, own.what)

    @cached_property
    def _models(self) -> list[Node]:
        holders = self._holders if self._borrows else ()
        places = ((holder, each.place) for holder in holders for each in self._building.names(holder).index.things)
        return [probe(holder, place) for holder, place in places if is_model(place)]

    def _holders_of(self, text: str) -> list[Node]:
        if own := [holder for holder in self._holders if self._called(holder, text)]:
            return own
        models = [model for model in self._models if self._called(model, text)]
        # A model's `2x Sword` or `No Sword` does not hide the unit's own Sword.
        names = [name for name, _ in readings_of(text)] + DROPPED.findall(text) if models else []
        return [] if any(self._called(holder, name) for holder in self._holders for name in names) else models

    def _called(self, holder: Node, text: str) -> list[Place]:
        return self._building.names(holder).called(holder, text) or set_up_called(self._building, holder, text)


def set_up_called(building: Building, force: Node, name: str) -> list[Place]:
    """A question that came with the force may be named by its group, which is what the builder shows."""
    for line in (node for node in building.unnamed if node.parent is force):
        groups = (Faction(name=member.name) for member in line.option.members if member.is_group)
        if NameIndex(groups).matches(name):
            return [line.place]
    return []
