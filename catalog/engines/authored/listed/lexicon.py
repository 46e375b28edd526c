"""An authored game's names, as the reader of other apps' lists asks for them."""

from collections.abc import Iterable
from functools import cached_property

from catalog.engines.authored.ruleset import Group, Pickable, Ruleset, options_within
from catalog.lists.apps.listed import Parts
from catalog.lists.apps.vocabulary import Vocabulary, key_of, trimmed, without_loadout
from catalog.rules.terms import Scenario, Side

TERMS = "(terms)"  # the line on which a scenario and a side are chosen. No name has this key.


def names_of(entry: Pickable | Scenario | Side) -> list[str]:
    return [*entry.other_names, entry.name]


def is_called(entry: Pickable | Scenario | Side, key: str) -> bool:
    return any(key in (key_of(name), key_of(trimmed(name))) for name in names_of(entry))


def brought_by(entry: Pickable) -> list[str]:
    """The names that an app may list in its place."""
    lines = [line.name for line in (*entry.weapons, *entry.profiles)]
    return [*lines, without_loadout(entry.name)] if entry.is_model else lines


def _vocabulary(entries: Iterable[Pickable | Scenario | Side]) -> Vocabulary:
    return Vocabulary.of(name for entry in entries for name in names_of(entry))


class AuthoredLexicon:
    """It has every faction's units, since a roster may hold another's. The checks say whether it should."""

    def __init__(self, ruleset: Ruleset, faction: str) -> None:
        self._ruleset, self._faction = ruleset, faction
        entries = _vocabulary(ruleset.pickable.values()).spellings
        self._groups = {key_of(group.name): group for group in ruleset.roster_groups}
        self._groups = {key: group for key, group in self._groups.items() if key not in entries}
        holders = {key: group.name for key, group in self._groups.items()}
        self.units = Vocabulary({**entries, **holders, TERMS: ""})
        self.forces = Vocabulary({})
        self._parts: dict[str, Parts] = {}
        self._entries: dict[str, Pickable] = {}

    def entry_called(self, key: str) -> Pickable:
        """Of namesakes: the faction's own, or else one that it may take."""

        def rank(entry: Pickable) -> tuple[bool, ...]:
            is_own = bool(entry.faction and entry.faction.key == self._faction)
            return key_of(entry.name) == key, is_own, entry.is_for(self._faction), entry.is_unit

        if key not in self._entries:
            self._entries[key] = max((e for e in self._ruleset.pickable.values() if is_called(e, key)), key=rank)
        return self._entries[key]

    def group_called(self, key: str) -> Group | None:
        return self._groups.get(key)

    @cached_property
    def headings(self) -> Vocabulary:
        names = [self._ruleset.keywords[key] for key in self._ruleset.headings]
        return Vocabulary.of([*names, *(f"{name} units" for name in names)])

    @cached_property
    def _terms(self) -> Vocabulary:
        scenarios = self._ruleset.scenarios.values()
        return _vocabulary([*scenarios, *(side for scenario in scenarios for side in scenario.sides)])

    @cached_property
    def settings(self) -> Vocabulary:
        picks = _vocabulary(pick for group in self._groups.values() for pick in group.options)
        return Vocabulary({**self._terms.spellings, **picks.spellings})

    def holder_of(self, setting: str) -> str:
        holders = (key for key, group in self._groups.items() if any(is_called(e, setting) for e in group.options))
        return next(holders, TERMS)

    def is_outermost(self, force: str) -> bool:
        return True

    def faction_of(self, force: str) -> str:
        return ""

    def is_setting(self, unit: str) -> bool:
        return unit == TERMS or unit in self._groups

    def parts_of(self, unit: str) -> Parts:
        if unit not in self._parts:
            self._parts[unit] = self._parts_of(unit)
        return self._parts[unit]

    def _parts_of(self, unit: str) -> Parts:
        if self.is_setting(unit):
            names = self._terms if unit == TERMS else _vocabulary(self._groups[unit].options)
            return Parts(names, (), Vocabulary({}))
        entry = self.entry_called(unit)
        options = list(options_within(entry.groups))
        members = [option for option in entry.options.values() if option.is_model]
        models = [name for member in members for name in (*names_of(member), without_loadout(member.name))]
        if entry.usual_size > 1 or entry.is_squad:
            models += [entry.name, *(line.name for line in entry.profiles)]
        brought = [name for each in (entry, *options) for name in brought_by(each) if name != entry.name]
        names = Vocabulary.of([*brought, *models, *(name for option in options for name in names_of(option))])
        groups = Vocabulary.of(group.name for each in (entry, *options) for group in each.groups)
        return Parts(names, set(map(key_of, models)), groups)
