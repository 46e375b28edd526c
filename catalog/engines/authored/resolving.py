"""The Items of a typed line go in; an authored game's Selections come out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from catalog.engines.authored.ruleset import Pickable, Ruleset
from catalog.engines.authored.tree import resolve
from catalog.engines.authored.vocabulary import EntryNames
from catalog.lists import refusals as refuse
from catalog.lists import sentences as say
from catalog.lists.doubts import offering, refuse_a_count_as_price
from catalog.lists.items import Item
from catalog.lists.outcomes import LineReport
from catalog.rules.choices import Selection, in_order
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.numbers import with_thousands
from catalog.rules.sentences import any_of


@dataclass(frozen=True)
class Resolver:
    """Its items are all known to the game. Without defaults, a unit has only what its line gives."""

    ruleset: Ruleset
    faction: str
    report: LineReport
    with_defaults: bool = True

    def unit(self, item: Item) -> Selection:
        if item.is_dropped:
            raise InputError(say.NOTHING_TO_DROP(name=item.known))
        names = EntryNames(self.ruleset, self.faction)
        entry = self._entry(item, names)
        self._check_price(item, names)
        options = self.options(entry, item.options)
        # Options have no nicknames here, so one that follows an option is the unit's.
        nickname = next((each.nickname for each in item.walk() if each.nickname), "")
        selection = Selection(entry.key, item.count, item.size or entry.usual_size, nickname, item.note, options)
        if self.with_defaults:
            return selection
        # Such a line counts a unit's members as its figures, and says nothing of a single figure.
        members = sum(child.count * child.figures for child in resolve(options, entry.options))
        if members and not (entry.is_squad and (item.size or 0) > members):
            return replace(selection, size=entry.usual_size)
        return replace(selection, size=item.size or 1)

    def options(self, parent: Pickable, items: Iterable[Item]) -> tuple[Selection, ...]:
        defaults = parent.defaults if self.with_defaults else ()
        if not items:
            return defaults
        names = EntryNames(self.ruleset, parent=parent)
        named: list[Selection] = []
        dropped: set[str] = set()
        for item in items:
            with self.report.doubting():
                entry = self._entry(item, names)
                with self.report.doubting():  # one is kept, whatever the number meant
                    self._check_price(item, names)
                if item.is_dropped:
                    dropped.add(entry.key)
                else:
                    named.append(Selection(entry.key, item.count, options=self.options(entry, item.options)))
        dropped |= replaced_by(parent, named)
        return in_order([*named, *(default for default in defaults if default.key not in dropped)])

    def _check_price(self, item: Item, names: EntryNames) -> None:
        found = names.called(item.name)
        least = min(each.cost + each.cost_per_figure * each.least_size for each in found)
        refuse_a_count_as_price(item, least if self.ruleset.currency else None, is_squad=found[0].is_squad)

    def _entry(self, item: Item, names: EntryNames) -> Pickable:
        if not 1 <= item.count <= MAX_MODELS:
            raise InputError(refuse.BAD_COUNT(most=with_thousands(MAX_MODELS), number=item.count))
        entry, *others = names.likeliest(item.name)
        if others:
            ways = [names.qualified(each) for each in names.called(item.name)]
            raise offering(say.SHARED_NAME(name=item.name), item.name, ways, say.WHICH_ONE(names=any_of(ways)))
        return entry


def replaced_by(parent: Pickable, named: Sequence[Selection]) -> set[str]:
    """Naming an option replaces the defaults of its whole group."""
    keys = {selection.key for selection in named}
    touched = (group for group in parent.groups if any(option.key in keys for option in group.options))
    return {option.key for group in touched for option in group.options}
