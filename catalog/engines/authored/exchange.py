"""An authored game behind the `Exchange` protocol."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from catalog.engines.authored import sentences as say
from catalog.engines.authored.evaluate import as_they_come, evaluate, in_heading_order
from catalog.engines.authored.line_reader import AuthoredLineReader, with_units
from catalog.engines.authored.listed.builder import AuthoredListBuilder
from catalog.engines.authored.notation import distinct_name, write_line
from catalog.engines.authored.ruleset import Pickable, Ruleset, options_within
from catalog.engines.authored.tree import Node, resolve
from catalog.lists.json_fields import Item, names_in, read_each, text_in, whole_in
from catalog.lists.protocol import WrittenLine
from catalog.lists.sentences import DECK_OF
from catalog.rules.choices import Choices, Selection, in_order
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.line_changes import LineChanges, changes_from_json, changes_to_json
from catalog.rules.names import NameIndex


class AuthoredExchange:
    saves_rosters = False

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset

    def line_reader(self) -> AuthoredLineReader:
        return AuthoredLineReader(self._ruleset)

    def list_builder(self) -> AuthoredListBuilder:
        return AuthoredListBuilder(self._ruleset)

    def write_lines(self, choices: Choices) -> list[WrittenLine]:
        nodes = resolve(choices.selections, self._ruleset.pickable)
        return [WrittenLine(write_line(self._ruleset, n, choices.faction), line=n.selection.line) for n in nodes]

    def write_json(self, choices: Choices) -> dict[str, Any]:
        return {"units": [write_selection(node) for node in resolve(choices.selections, self._ruleset.pickable)]}

    def read_json(self, headers: Choices, data: Mapping[str, Any]) -> Choices:
        units = data.get("units")
        selections = None if units is None else _selections(units, self._ruleset.pickable, 1)
        return with_units(self._ruleset, headers, selections)

    def deck(self, choices: Choices) -> Force:
        ruleset = self._ruleset
        units = ruleset.units_of(choices.faction)
        cards = list(in_heading_order(ruleset, as_they_come(ruleset, units, choices)))
        faction = ruleset.factions.get(choices.faction) or (
            cards[0].faction if len(ruleset.factions) == 1 and cards else Faction()
        )
        picks = [pick for group in ruleset.roster_groups for pick in group.options]
        options = [*options_within(group for unit in units for group in unit.groups), *picks]
        described = [option for option in options if option.weapons or option.rules or option.profiles]
        role = str(say.OPTION_CARD())
        cards += [replace(card, faction=faction, role=role) for card in as_they_come(ruleset, described, choices)]
        empty = evaluate(ruleset, choices)
        name = DECK_OF(faction=faction.name) if faction.name else say.WHOLE_DECK()
        return replace(empty, name=name, units=tuple(cards), faction=faction, total=None, limit=None, findings=())

    def distinct_name(self, unit: ForceUnit, faction: str) -> str:
        return distinct_name(self._ruleset, self._ruleset.pickable[unit.key], faction)

    def saved_xml(self, choices: Choices, name: str) -> str:
        raise self._no_data_files()

    def rebuild(self, saved: Mapping[str, Any]) -> Choices:
        raise self._no_data_files()

    def _no_data_files(self) -> InputError:
        return InputError(say.NO_DATA_FILES(game=self._ruleset.title))


def write_selection(node: Node) -> dict[str, Any]:
    chosen = node.selection
    data: dict[str, Any] = {"key": chosen.key, "name": node.entry.name, "count": chosen.count}
    if node.entry.is_squad or chosen.size != node.entry.usual_size:
        data["size"] = chosen.size
    data.update({name: value for name in ("nickname", "note") if (value := getattr(chosen, name))})
    if chosen.changes:
        data["changes"] = changes_to_json(chosen.changes)
    if node.entry.groups:
        data["options"] = [write_selection(child) for child in node.children]
    return data


def _selections(items: Any, entries: Mapping[str, Pickable], depth: int) -> list[Selection]:
    what = "unit" if depth == 1 else "option"
    return read_each(items, what, depth, lambda item: _selection(item, entries, what, depth))


def _selection(item: Item, entries: Mapping[str, Pickable], what: str, depth: int) -> Selection:
    key = text_in(item, "key")
    entry = entries.get(key) or NameIndex(entries.values()).find(text_in(item, "name") or key, what)
    count, size = whole_in(item, "count", 1), whole_in(item, "size", entry.usual_size)
    nickname, note = names_in(item)
    given = item.get("options")
    options = entry.defaults if given is None else in_order(_selections(given, entry.options, depth + 1))
    # A line's changes are only carried. Corrected counts are for datasheets.
    changes = LineChanges(house=changes_from_json(item.get("changes") or {}).house)
    return Selection(entry.key, count, size if entry.is_unit else 1, nickname, note, options, changes=changes)
