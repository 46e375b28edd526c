"""A stat line that belongs to one of a squad's ranks, and to no model of its own."""

import pytest

from armybuilder.exchange.lists import read_list
from catalog.rules.figures import figures_of
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import listing
from tests.presentations.presenting import edit

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
CHANGED = ("House rules:", "Changed: Warden Squad", "  Stat: Warden Sergeant | W = 3")


@pytest.mark.parametrize(("house_rules", "wounds"), [((), [1, 1, 1, 1]), (CHANGED, [3, 1, 1, 1])])
def test_he_has_his_own_wounds_only_by_a_house_rule(house_rules, wounds):
    edit(load_game(FILES), "entries: {Warden Sergeant: crew}")
    force = read_list(listing("lantern-war", "Faction: Wardens", "Warden Squad", *house_rules)).force
    (squad,) = (unit for unit in force.units if unit.name == "Warden Squad")
    assert [int(figure.tracks[0].boxes[0]) for figure in figures_of(squad, force)] == wounds
