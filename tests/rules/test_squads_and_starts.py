"""A squad that has both figures and members, and a scenario that has both a set force and a free side."""

import pytest

from armybuilder.exchange.exports import as_json, as_text
from armybuilder.exchange.lists import read_list
from catalog.content.importer import import_content
from catalog.registry import rules_of
from catalog.rules.figures import figure_names
from tests.helpers import army
from tests.sixth_game import SIXTH, add, sixth_game

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture(autouse=True)
def game():
    content = sixth_game()
    add(content, "column", "Noise", is_totalled=True)
    add(content, "optiongroup", "Support", most=2)
    add(content, "option", "Gunner", group="support", cost="25", is_model=True, stats={"noise": "3"})
    add(content, "option", "Grenades", group="support", cost="6", per_figure=True)
    sizes = {"least_size": 4, "most_size": 8, "usual_size": 4, "cost_per_figure": "10"}
    add(content, "unit", "Section", faction="watch", groups=["support"], stats={"noise": "1"}, **sizes)
    add(content, "side", "Raiders", scenario="night-march")
    add(content, "side", "Sentries", scenario="night-march", set_force=[{"key": "warden"}])
    import_content(content)


def test_a_member_is_one_of_a_squads_figures():
    (unit,) = army(SIXTH, "Section (8 models): Grenades, Gunner").force.units
    assert (unit.cost, unit.other_costs) == (8 * 10 + 8 * 6 + 25, (("Noise", 7 + 3),))
    assert figure_names(unit) == ["Section"] * 7 + ["Gunner"]


@pytest.mark.parametrize("write", [as_text, as_json])
def test_such_a_squad_comes_back_from_its_list(write):
    written = army(SIXTH, "Section (6 models): Gunner")
    assert read_list(write(written)).choices.selections == written.choices.selections


def test_a_scenarios_free_side_leaves_the_plain_start():
    starts = rules_of(army(SIXTH, "Warden").revision).starts()
    assert [start.value for start in starts][:2] == ["/night-march/sentries", "watch//"]
