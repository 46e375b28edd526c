"""A game's `Exchange`, for rosters that may have house rules. The engine is given only the game's own lines."""

from collections.abc import Mapping
from typing import Any

from catalog.house import sentences as say
from catalog.house.keys import games_own, is_house_key, without_house_rules
from catalog.lists.apps.listed import ListBuilder
from catalog.lists.protocol import Exchange, LineReader, WrittenLine
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit


class HouseExchange:
    def __init__(self, games: Exchange) -> None:
        self._games = games
        self.saves_rosters = games.saves_rosters

    def line_reader(self) -> LineReader:
        return self._games.line_reader()

    def list_builder(self) -> ListBuilder:
        return self._games.list_builder()

    def write_lines(self, choices: Choices) -> list[WrittenLine]:
        return self._games.write_lines(games_own(choices))

    def write_json(self, choices: Choices) -> dict[str, Any]:
        return self._games.write_json(games_own(choices))

    def read_json(self, headers: Choices, data: Mapping[str, Any]) -> Choices:
        choices = self._games.read_json(headers, data)
        for each in choices.selections:
            if is_house_key(each.key) or (each.changes.house and each.changes.house.unit):
                raise InputError(say.NOT_AMONG_THE_GAMES())
        return choices

    def deck(self, choices: Choices) -> Force:
        return self._games.deck(games_own(choices))

    def distinct_name(self, unit: ForceUnit, faction: str) -> str:
        return unit.name if is_house_key(unit.key) else self._games.distinct_name(unit, faction)

    def saved_xml(self, choices: Choices, name: str) -> str:
        return self._games.saved_xml(without_house_rules(choices), name)

    def rebuild(self, saved: Mapping[str, Any]) -> Choices:
        return self._games.rebuild(saved)
