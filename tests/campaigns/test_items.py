"""A line's items, as both engines and house rules give them."""

import pytest

from catalog.models import Game
from catalog.registry import rules_of
from catalog.rules.choices import Choices, numbered
from tests.campaigns import ruin_raiders
from tests.helpers import GAMES, army

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def test_a_community_line_lists_each_pick_with_its_own_price():
    ruin_raiders.load()
    listed = army(ruin_raiders.GAME, "Faction: Sellswords", "Thugs [3x Thug, Sword]")
    line = next(unit.line for unit in listed.force.units if unit.is_unit)
    items = [(item.name, item.count, item.bearers, dict(item.costs).get("gc")) for item in listed.look.items(line)]
    assert items == [("Thugs", 1, 1, None), ("Thug", 3, 1, 75), ("Sword", 1, 3, 30)]


@pytest.mark.parametrize("game", GAMES)
def test_the_items_of_an_authored_unit_add_up_to_its_price(game):
    rules = rules_of(Game.objects.get(slug=game).current)
    look = rules.look(Choices(selections=numbered(map(rules.usual, rules.unit_list.keys_of("")))))
    sums = [sum(cost for item in look.items(unit.line) for _, cost in item.costs) for unit in look.force.units]
    assert sums and sums == [unit.total or 0 for unit in look.force.units]
