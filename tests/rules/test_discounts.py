"""Effects on costs: what a unit pays, and the price that each of its options shows."""

from decimal import Decimal

import pytest

from catalog.engines.authored.evaluate import evaluate
from catalog.engines.authored.exchange import AuthoredExchange
from catalog.engines.authored.option_prices import options_as_offered
from catalog.engines.authored.rules import AuthoredRules
from catalog.rules.choices import Choices
from tests.helpers import choose
from tests.rules.fen_raiders import compiled, fen_raiders, only_if
from tests.sixth_game import add, sixth_game

pytestmark = pytest.mark.database_free


def with_effect(content=None, **effect):
    content = content or fen_raiders()
    add(content, "effect", key="deal", **effect)
    return content


def total(game, line):
    return evaluate(game, choose(game, line)).total


def prices(groups):
    found = {}
    for row in (row for group in groups for row in group.rows):
        found[row.name] = row.costs[0][1] if row.costs else 0
        found |= {f"{row.name}/{name}": price for name, price in prices(row.groups).items()}
    return found


def shown(game, line):
    return prices(AuthoredRules(game).look(choose(game, line)).open_unit(1).groups)


@pytest.mark.parametrize(
    ("effect", "cost", "each"),
    [
        ({"value": "-5"}, 108, 7),
        ({"value": "2"}, 136, 14),
        ({"value": "-12"}, 80, 0),
        ({"value": "0.75", "operation": "multiply"}, 96, 4),
        ({"value": "-5", "units": ["fowlers"]}, 128, 12),
    ],
)
def test_an_effect_of_gear_for_each_figure_is_paid_and_shown_for_each_figure(effect, cost, each):
    game = compiled(with_effect(option="kit-maul", **effect))
    assert total(game, "Punters (4 figures): Maul") == cost
    assert shown(game, "Punters (4 figures)")["Maul"] == shown(game, "Punters (4 figures): Maul")["Maul"] == each


def test_a_stat_changes_once_however_many_figures_have_the_gear():
    game = compiled(with_effect(option="kit-maul", column="pace", value="-1"))
    (unit,) = evaluate(game, choose(game, "Punters (4 figures): Maul")).units
    assert unit.profiles[0].stats[0].value == "4"


def test_a_price_follows_what_else_the_unit_has():
    content = with_effect(value="-3")
    only_if(content, "unit-has", for_effect="deal", option="kit-mail")
    only_if(content, "unit-has", for_effect="deal", option="kit-buckler")
    game = compiled(content)
    assert shown(game, "Bailiff") == {"Spear": 3, "Buckler": 4, "Maul": 12, "Mail": 30}
    assert shown(game, "Bailiff: Mail") == {"Spear": 3, "Buckler": 1, "Maul": 12, "Mail": 30}


def test_a_price_within_a_squad_is_for_one_members_copy():
    game = compiled(with_effect(sixth_game(), option="rifle", value="-1"))
    found = shown(game, "Squad: 4x Guard [Sword]")
    assert (found["Guard/Rifle"], found["Guard/Sword"], found["Guard"]) == (Decimal("1.5"), 1, 2)


def test_a_units_page_has_the_prices_that_it_would_pay():
    game = compiled(with_effect(option="kit-maul", value="-5", units=["fowlers"]))
    for key, price in (("fowlers", 7), ("punters", 12)):
        unit = game.units[key]
        assert [each.cost for each in options_as_offered(game, unit, unit.groups[0])] == [8, 4, price, 30]


def test_an_options_own_card_has_the_discount_that_everybody_gets():
    game = compiled(with_effect(sixth_game(), option="rifle", value="-1"))
    cards = {card.name: card.cost for card in AuthoredExchange(game).deck(Choices()).units}
    assert (cards["Rifle"], cards["Sword"]) == (Decimal("1.5"), 1)
