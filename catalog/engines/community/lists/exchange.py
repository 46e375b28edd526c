"""A community game behind the `Exchange` protocol."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from catalog.engines.community import refusals as refuse
from catalog.engines.community.editing import Editor
from catalog.engines.community.lists import json_list
from catalog.engines.community.lists.building import as_new
from catalog.engines.community.lists.listed.builder import CommunityListBuilder
from catalog.engines.community.lists.reading import CommunityLineReader
from catalog.engines.community.lists.writing import lines_of
from catalog.engines.community.look import open_forces
from catalog.engines.community.nodes import Node
from catalog.engines.community.rebuilding import choices_in, is_of_other_data
from catalog.engines.community.rules import CommunityRules
from catalog.engines.community.trees import Tree
from catalog.engines.community.writing import as_xml, saved_roster
from catalog.lists.protocol import WrittenLine
from catalog.lists.sentences import DECK_OF
from catalog.rules.choices import Choices, ForceChoice
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.sentences import any_of
from catalog.rules.unit_search import Search

_FACTIONS_NAMED = 3


class CommunityExchange:
    saves_rosters = True

    def __init__(self, rules: CommunityRules) -> None:
        self._rules = rules

    def line_reader(self) -> CommunityLineReader:
        return CommunityLineReader(self._rules)

    def list_builder(self) -> CommunityListBuilder:
        return CommunityListBuilder(self._rules)

    def write_lines(self, choices: Choices) -> list[WrittenLine]:
        return lines_of(self._rules, choices)

    def write_json(self, choices: Choices) -> dict[str, Any]:
        return json_list.write(self._rules, choices)

    def read_json(self, headers: Choices, data: Mapping[str, Any]) -> Choices:
        return json_list.read(self._rules, headers, data)

    def deck(self, choices: Choices) -> Force:
        rules = self._rules
        if choices.faction not in rules.factions:
            some = any_of([f"“{each.name}”" for each in rules.factions.values()][:_FACTIONS_NAMED])
            raise InputError(refuse.DECK_NEEDS_FACTION(game=rules.title, factions=some))
        bare = Choices(faction=choices.faction)
        tree = Tree(rules.system, bare)
        units: dict[str, ForceUnit] = {}
        for forces in _kinds_of_force(tree, tree.root, (), set()):
            look = rules.look(replace(bare, forces=forces))
            keys = [key for key in look.find(Search()).keys if key not in units]
            units.update((offer.unit.key, offer.unit) for offer in look.offers(keys) if offer.unit.is_unit)
        empty = rules.evaluate(rules.start(bare))
        cards = (*units.values(), *(unit for unit in empty.units if not unit.is_unit and not unit.line))
        name = DECK_OF(faction=empty.faction.name)
        return replace(empty, name=name, units=cards, total=None, limit=None, costs=(), findings=(), forces=())

    def distinct_name(self, unit: ForceUnit, faction: str) -> str:
        return unit.name

    def saved_xml(self, choices: Choices, name: str) -> str:
        return as_xml(saved_roster(Tree(self._rules.system, choices), name))

    def rebuild(self, saved: Mapping[str, Any]) -> Choices:
        """The data may have given a unit a fixed part since the roster was saved, which is no fault of the player's."""
        choices = choices_in(saved, self._rules.system)
        editor = Editor(self._rules.system, choices)
        is_completed = is_of_other_data(saved, self._rules.system) and editor.complete()
        return as_new(choices, editor.choices()) if is_completed else choices


def _kinds_of_force(
    tree: Tree, parent: Node, above: tuple[ForceChoice, ...], seen: set[str]
) -> Iterator[tuple[ForceChoice, ...]]:
    """Each kind that the faction may take, once, as the last of the forces that it stands inside."""
    for force in open_forces(parent, tree, tree.given.faction) if len(above) < MAX_NESTING else ():
        if force.key not in seen:
            seen.add(force.key)
            chain = (*above, ForceChoice(len(above) + 1, force.key, force.book.id, len(above)))
            yield chain
            yield from _kinds_of_force(tree, force, chain, seen)
