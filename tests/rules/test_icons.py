import pytest

from catalog.artwork.icons import icon_named, icon_path
from catalog.engines.authored.evaluate import evaluate
from catalog.rules.errors import InputError
from tests.helpers import GAMES, SC, bundled, choose, stat

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize("slug", GAMES)
def test_every_bundled_unit_and_token_has_a_drawing_and_no_two_units_share_one(slug):
    ruleset = bundled(slug)
    drawings = [icon_path(unit.icon) for unit in ruleset.units.values()]
    assert all(drawings) and len(set(drawings)) == len(drawings)
    assert all(icon_path(token.icon) for token in ruleset.tokens)
    assert any(token.is_status for token in ruleset.tokens)


def test_a_force_carries_its_games_theme_and_icons():
    force = evaluate(bundled(SC), choose(bundled(SC), "Siege Tank"))
    assert (force.theme, force.units[0].icon, stat(force.units[0], "HP").icon) == ("science-fiction", "tank", "heart")


@pytest.mark.parametrize("typed", ["bow-arrow", " Bow Arrow ", "mdi:bow-arrow", "mdi-bow_arrow"])
def test_an_icon_is_found_as_people_spell_it(typed):
    assert icon_named(typed) == "bow-arrow"


def test_an_unknown_icon_is_refused_with_the_nearest():
    with pytest.raises(InputError, match=r"no icon called “helicoptor”\. Did you mean helicopter"):
        icon_named("helicoptor")
    assert icon_path("helicoptor") == icon_path("../icons") == ""
