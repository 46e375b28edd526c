"""An authored game's units and options by the names that are typed, with what tells namesakes apart."""

import re
from collections.abc import Sequence

from catalog.engines.authored.ruleset import Pickable, Ruleset
from catalog.lists.grammar import QUALIFIED, number_in_name
from catalog.lists.items import Spellings
from catalog.lists.sentences import OPTION_OF
from catalog.rules.errors import UnknownName
from catalog.rules.names import NameIndex, fold


class EntryNames:
    """The `Vocabulary` of a roster's lines, or of a `parent`'s options. `faction` settles a name that several use."""

    def __init__(self, ruleset: Ruleset, faction: str = "", parent: Pickable | None = None) -> None:
        self._ruleset, self._faction, self._parent = ruleset, faction, parent
        key = (EntryNames, parent)
        if key not in ruleset.kept:
            index = NameIndex(parent.options.values()) if parent else ruleset.names
            inner = () if parent else {option.name for each in index.things for option in each.options.values()}
            ruleset.kept[key] = index, Spellings((each.name for each in index.things), inner)
        kept: tuple[NameIndex[Pickable], Spellings] = ruleset.kept[key]
        self._index, self.spellings = kept

    def called(self, text: str) -> list[Pickable]:
        """All that it may mean. `Name (qualifier)` and `Name (no. 2)` choose among namesakes."""
        if whole := self._index.matches(text):
            return whole
        qualified = QUALIFIED.fullmatch(text)
        sharing = self._index.matches(qualified[1]) if qualified else []
        if not (qualified and sharing):
            return []
        if number := number_in_name(text)[1]:
            return sharing[number - 1 : number]
        exact = [entry for entry in sharing if fold(qualified[2]) in map(fold, self._qualifiers(entry))]
        factions = [] if exact or self._parent else NameIndex(self._ruleset.factions.values()).matches(qualified[2])
        return _likeliest(self._ruleset, sharing, factions[0].key) if factions else exact

    def likeliest(self, text: str) -> list[Pickable]:
        found = self.called(text)
        return found[:1] if self._parent else _likeliest(self._ruleset, found, self._faction)

    def name_for(self, text: str) -> str:
        return next((entry.name for entry in self.likeliest(text)), "")

    def within(self, name: str) -> "EntryNames":
        return EntryNames(self._ruleset, parent=self.likeliest(name)[0])

    def unknown(self, name: str) -> UnknownName:
        return self._index.unknown(name, OPTION_OF(name=self._parent.name) if self._parent else "unit")

    def qualified(self, entry: Pickable) -> str:
        qualifier = re.sub("[()]", "", self._qualifiers(entry)[0])
        return f"{entry.name} ({qualifier})"

    def _qualifiers(self, entry: Pickable) -> list[str]:
        """What may follow a shared name in brackets: a unit's faction, or the group of an option or a pick."""
        groups = self._parent.groups if self._parent else self._ruleset.roster_groups
        names = [group.name for group in groups if entry in group.options]
        return names or ([entry.faction.name, *entry.faction.other_names, "unit"] if entry.faction else ["unit"])


def _likeliest(ruleset: Ruleset, found: Sequence[Pickable], faction: str) -> list[Pickable]:
    """Of those that share a name: the faction's own, or else a unit that any faction may take, or else a pick."""
    own = [entry for entry in found if entry.faction and entry.faction.key == faction]
    anyones = [entry for entry in found if not entry.faction]
    return own or [entry for entry in anyones if entry.key in ruleset.units] or anyones or list(found)
