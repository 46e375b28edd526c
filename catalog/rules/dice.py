"""Dice such as D20 or 2D6: how often each total comes up, and a roll on a game's scenario table."""

import random
from functools import lru_cache

import icepool

from catalog.engines.authored.ruleset import Ruleset, Scenario
from catalog.rules.errors import InputError


@lru_cache(maxsize=32)
def ways_to_roll(notation: str) -> dict[int, int]:
    count, _, sides = notation.upper().partition("D")
    return dict((int(count or 1) @ icepool.d(int(sides))).items())


def roll_scenario(ruleset: Ruleset) -> tuple[int, Scenario]:
    """A total that the table leaves out is rolled again."""
    ways = ways_to_roll(ruleset.scenario_dice) if ruleset.scenario_dice else {}
    table = {total: scenario for scenario in ruleset.scenarios.values() for total in scenario.rolls if total in ways}
    if not table:
        raise InputError(f"{ruleset.title} has no random scenario table.")
    total = random.choices(list(table), [ways[total] for total in table])[0]
    return total, table[total]
