"""What to print, straight from a compiled game."""

from armybuilder.printing.subjects import listed_subject
from catalog.registry import rules_for


def units_of(game, choices):
    rules = rules_for(game)
    return listed_subject(rules, rules.unit_list, choices)
