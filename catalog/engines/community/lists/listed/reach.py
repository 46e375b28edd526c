"""The names that an entry answers to, those of all that may be picked below it, and what a pick now carries."""

import re
from collections import Counter
from collections.abc import Iterator

from catalog.engines.community.nodes import Node
from catalog.engines.community.options import Option, Place, entries_in
from catalog.lists.apps.vocabulary import key_of, trimmed, without_loadout

Bag = Counter[str]  # how many there are of each name, by its key
_DEEPEST = 6
_SEVERAL = re.compile(r"(\d{1,2})x? (\D.*)")


class Reach:
    """It lasts for one reading, and remembers each entry that it has looked into."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}
        self._own: dict[Option, Bag] = {}
        self._sure: dict[Option, Bag] = {}
        self._places: dict[Option, list[Place]] = {}
        self._below: dict[Option, dict[str, int]] = {}

    def own(self, option: Option) -> Bag:
        if option not in self._own:
            names = self._own[option] = Bag()
            self.spellings[key_of(option.name)] = option.name
            self.spellings.setdefault(key_of(trimmed(option.name)), option.name)
            for name, count in _names_of(option):
                self.spellings.setdefault(key_of(name), name)
                names[key_of(name)] = max(names[key_of(name)], count)
        return self._own[option]

    def places(self, option: Option) -> list[Place]:
        """Its entries, through however many groups."""
        if option not in self._places:
            self._places[option] = list(entries_in(option.places()))
        return self._places[option]

    def below(self, option: Option, depth: int = 0) -> dict[str, int]:
        """Each with how many picks lie between. An entry that holds itself is looked into once."""
        if option not in self._below and depth < _DEEPEST:
            found = self._below[option] = {}
            inner = dict.fromkeys(place.option for place in self.places(option))
            for each in inner:
                for key, steps in list(self.below(each, depth + 1).items()) if each.members else ():
                    found[key] = min(found.get(key, _DEEPEST), steps + 1)
            for each in inner:
                found.update(dict.fromkeys(self.own(each), 0))
        return self._below.get(option, {})

    def carried_by(self, node: Node) -> Bag:
        """For one copy. `2 cannons` that holds two Cannons is still two of them."""
        if not node.option.members:
            return self.own(node.option)
        inside = Bag()
        for child in node.children:
            for key, count in self.carried_by(child).items():
                inside[key] += count * child.count
        return inside | self._not_to_be_picked(node.option)

    def _not_to_be_picked(self, option: Option) -> Bag:
        """A unit may show the profile of an option that it has yet to buy."""
        if option not in self._sure:
            offered = {key_of(place.option.name) for place in self.places(option) if place.option.priced_in}
            offered.discard(key_of(option.name))
            self._sure[option] = Bag({key: count for key, count in self.own(option).items() if key not in offered})
        return self._sure[option]


def _names_of(option: Option) -> Iterator[tuple[str, int]]:
    """An app names weapons as their profiles do, where an entry may hold several, or say how many there are."""
    name = option.name.strip()
    yield name, 1
    yield trimmed(name), 1
    if option.type == "model":
        yield without_loadout(name), 1
    elif not any(member.is_group or member.name.lower() in name.lower() for member in option.members):
        for part in re.split(" and | & ", name):
            several = _SEVERAL.fullmatch(part)
            yield (several[2], int(several[1])) if several else (part, 1)
    for info in option.infos:
        if info.kind == "profile":
            yield info.name.lstrip("➤▸► ").partition(" - ")[0].strip(), 1
