"""Games whose options share groups, so that the paths through them far outnumber the options."""

from decimal import Decimal

import pytest

from catalog.content.diff import empty_content
from catalog.content.importer import import_content
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.engines.authored.evaluate import evaluate
from catalog.engines.authored.fill import fill
from catalog.engines.authored.ruleset import Target
from catalog.engines.authored.variants import VariantFinder
from catalog.models.stored import blank_row
from catalog.pages.browsing import list_offers
from catalog.registry import rules_for
from catalog.rules.choices import Choices, Selection
from tests.helpers import SC, SST, TI, bundled
from tests.printing.subjects import units_of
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


def test_a_deck_has_each_option_once(db):
    cards = units_of(compiled(tower()), Choices()).force.units
    assert [card.name for card in cards] == ["Keep", "Room 19a", "Room 19b", "Room 19c"]


def test_every_variant_comes_once_and_a_cut_list_says_so():
    keep = compiled(tower(2, most=2)).units["keep"]
    found = list(VariantFinder(5_000).of(keep)[0])
    # A room takes 0 to 2 of 3 rooms in 10 ways; the keep takes 0 to 2 of those 30.
    assert len(set(found)) == len(found) == 1 + 30 + 30 * 31 // 2
    assert VariantFinder(496).of(keep) == (found, True)
    assert VariantFinder(495).of(keep) == (found[:495], False)


@pytest.mark.parametrize("group", [{}, {"most": None}, {"least": 2, "most": 2}])
def test_fill_ends_with_legal_answers_and_admits_the_rest(group):
    content = tower(**group)
    add(content, "unit", "Hut", cost="5")
    game = compiled(content)
    result = fill(game, Choices(limit=Decimal(30)))
    forces = [evaluate(game, Choices(limit=Decimal(30), selections=each.add)) for each in result.completions]
    assert not result.exact and {(force.total, force.legal) for force in forces} == {(30, True)}


def test_fill_passes_over_a_unit_that_needs_something_from_an_empty_group():
    content = tower(1, most=None)
    add(content, "optiongroup", "Gate", least=1)
    content["unit"][0]["groups"].append("gate")
    add(content, "unit", "Hut", cost="7")
    result = fill(compiled(content), Choices(limit=Decimal(30)))
    assert result.exact and [each.add for each in result.completions] == [(Selection("hut", 4),)]


@pytest.mark.django_db
@pytest.mark.parametrize(("floors", "options", "repeats"), [(3, 3 + 9 + 27, 0), (20, 60, 38)])
def test_the_api_repeats_a_group_only_while_that_is_small(client, floors, options, repeats):
    import_content(tower(floors))
    text = client.get("/api/v1/games/tower/units").text
    assert (text.count('"Room '), text.count('"repeated"')) == (options, repeats)


def test_a_cost_limit_counts_an_option_inside_a_counted_unit_once():
    content = tower(1)
    content["unit"][0]["keywords"] = ["lofty"]
    add(content, "unit", "Hut", cost="5", groups=["f0"])
    add(content, "limit", key="height", amount="12", keyword="lofty", of_cost=True)
    keep, hut = (Selection(key, options=(Selection("r0a"),)) for key in ("keep", "hut"))
    game = compiled(content)
    assert evaluate(game, Choices(limit=Decimal(50), selections=(keep, hut))).legal
    assert not evaluate(game, Choices(limit=Decimal(50), selections=(keep, hut, hut))).legal


def found(game, query):
    return [unit.name for unit in list_offers(rules_for(game).look(Choices()), {"q": query}).units]


def test_search_finds_factions_options_and_their_weapons():
    assert set(found(bundled(SC), "zerg")) == {u.name for u in bundled(SC).units.values() if u.faction.key == "zerg"}
    for slug, option in ((TI, "scientist"), (SST, "railgun")):
        takers = [u.name for u in bundled(slug).units.values() if u.can_take(Target(option, option, False))]
        assert takers and sorted(found(bundled(slug), option)) == sorted(takers)


def test_search_puts_a_unit_before_those_that_only_may_take_the_thing():
    content = tower()
    add(content, "unit", "Viewing Post", cost="5")
    assert found(compiled(content), "view") == ["Viewing Post", "Keep"]
    assert found(compiled(content), "keep view") == ["Keep"]
