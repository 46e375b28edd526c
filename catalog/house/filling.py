"""Spend what is left, on a roster whose house rules have spent some of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from catalog.house.keys import games_own, has_house_rules, with_house_lines
from catalog.rules.abilities import Filling, Suggestions
from catalog.rules.choices import Choices
from catalog.rules.force import Force
from catalog.rules.protocol import Ids, Rules


@dataclass(frozen=True)
class HouseFilling:
    """It suggests only the game's own units."""

    games: Filling
    game: Rules
    evaluate: Callable[[Choices], Force]

    def suggest(self, choices: Choices) -> Suggestions:
        if not has_house_rules(choices):
            return self.games.suggest(choices)
        own, force = games_own(choices), self.evaluate(choices)
        spent = (force.total or 0) - (self.game.evaluate(own).total or 0)
        found = self.games.suggest(replace(own, limit=force.limit - spent) if force.limit and spent else own)
        return replace(found, found=tuple(replace(each, total=each.total + spent) for each in found.found))

    def take(self, choices: Choices, codes: Sequence[str], ids: Ids) -> tuple[Choices, str]:
        after, names = self.games.take(games_own(choices), codes, ids)
        return with_house_lines(after, choices), names
