"""Games whose options share groups, so that the paths through them far outnumber the options."""

import pytest

from armybuilder.printing.subjects import catalog_subject
from catalog.content.diff import empty_content
from catalog.content.importer import checked
from catalog.content.schema import blank_row
from catalog.rules.choices import Choices
from catalog.rules.compile import compile_ruleset
from catalog.rules.ruleset import Target
from tests.sixth_game import add

pytestmark = pytest.mark.database_free


def tower(floors=20, **group):
    """Each of a floor's three rooms leads to the next floor."""
    game = empty_content()
    game["game"] = [{**blank_row("game"), "slug": "tower", "title": "Tower", "currency": "pts"}]
    add(game, "keyword", "Lofty")
    add(game, "keyword", "Sunken")
    add(game, "ability", "View", text="Sees far.")
    for floor in range(floors):
        add(game, "optiongroup", f"Floor {floor}", key=f"f{floor}", **group)
        top = {"keywords": ["lofty"], "abilities": ["view"]}
        above = {"groups": [f"f{floor + 1}"]} if floor + 1 < floors else top
        for room in "abc":
            add(game, "option", f"Room {floor}{room}", key=f"r{floor}{room}", group=f"f{floor}", cost="1", **above)
    add(game, "unit", "Keep", cost="10", groups=["f0"])
    return game


def compiled(content):
    return compile_ruleset(checked(content))


def test_what_a_unit_can_take_at_any_depth():
    keep = compiled(tower()).units["keep"]
    asked = [("lofty", True), ("r19c", False), ("sunken", True), ("lofty", False), ("keep", False)]
    assert [keep.can_take(Target(key, key, is_keyword)) for key, is_keyword in asked] == [True] * 2 + [False] * 3


def test_a_deck_has_each_option_once():
    cards = catalog_subject(compiled(tower()), Choices()).force.units
    assert [card.name for card in cards] == ["Keep", "Room 19a", "Room 19b", "Room 19c"]
