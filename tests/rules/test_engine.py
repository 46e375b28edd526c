"""The engine's general abilities, on an invented game, and its invariants on every game."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from catalog.engines.authored.evaluate import evaluate
from catalog.engines.authored.notation import read_line, write_line
from catalog.engines.authored.tree import resolve
from catalog.rules.choices import Choices, Selection, choices_from_json, choices_to_json
from tests.helpers import GAMES, TI, assert_findings, bundled, choose
from tests.rules.strategies import rosters_of
from tests.sixth_game import sixth_ruleset

pytestmark = pytest.mark.database_free
SIXTH = sixth_ruleset()
RULESETS = [SIXTH, *map(bundled, GAMES)]
ROSTERS = {ruleset.slug: rosters_of(ruleset) for ruleset in RULESETS}
every_game = pytest.mark.parametrize("ruleset", RULESETS, ids=lambda ruleset: ruleset.slug)


def force(*lines, **settings):
    return evaluate(SIXTH, choose(SIXTH, *lines, **settings))


def test_nested_options_are_priced_and_counted():
    (squad,) = force("2x Squad: Sergeant [Sword], 4x Guard [Rifle]").units
    assert (squad.cost, squad.total, squad.figures) == (23, 46, 5)
    assert squad.loadout == "5 figures, Sergeant [Sword], 4× Guard [Rifle]"


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["2x Squad", "Mortar"], []),
        (["Squad", "Mortar"], [("too-many", "has 1 for 1× Squad: remove 1× Engine")]),
        (["3x Squad", "Mortar", "Wagon"], [("too-many", "has 2 for 3× Squad: remove 1× Engine")]),
        (["4x Squad", "Mortar", "Wagon"], []),
        (["4x Squad", "2x Mortar"], [("too-many", "has 14: remove 1.5 crowns")]),
        (["Squad: 5x Guard [Rifle]"], [("too-many", "has 5: remove 1× Rifle")]),
        (["2x Squad: 3x Guard [Rifle]"], []),
        (
            ["Squad: 6x Guard [Rifle]", "Squad: 5x Guard [Rifle]"],
            [("over-limit", "7.5"), ("too-many", "has 5"), ("too-many", "has 6")],
        ),
        (["Squad: Guard"], [("too-few", "needs at least 2 from Ranks. Add 1")]),
        (["Squad: Sergeant [no Pike]"], [("too-few", "Sergeant in Squad needs at least 1 from Arms")]),
        (["Warden", 'Warden "Other"'], [("unique", "Warden is Unique")]),
        (
            ["Mob (2 figures)", "Mob (6 figures)"],
            [("too-few", "Mob (2 figures) needs at least 3 figures. Add 1"), ("too-many", "most 5. Remove 1")],
        ),
    ],
)
def test_limits(lines, found):
    assert_findings(force(*lines), found)


def test_a_finding_counts_one_option_on_two_lines_together():
    ruleset = bundled(TI)
    lines = (Selection("dreadnought", 1), Selection("xrd-transporters", 1), Selection("xrd-transporters", 2))
    found = evaluate(ruleset, Choices(selections=lines))
    assert_findings(found, [("too-many", "from Technology, and has 3× XRD Transporters. Remove 2.")])


def test_effects_set_then_add_then_multiply_and_leave_text_alone():
    squad, _ = force("Squad: Sergeant [Boots]", "Warden", scenario="night-march").units
    stats = {profile.name: [(stat.value, stat.usual) for stat in profile.stats] for profile in squad.profiles}
    assert stats == {"Sergeant": [('14"', '4"'), ("D6", "")], "Guard": [('12"', '4"'), ("D6", "")]}


def shuffled(selection, random):
    options = [shuffled(option, random) for option in selection.options]
    return replace(selection, options=tuple(random.sample(options, len(options))))


@every_game
@given(data=st.data(), random=st.randoms())
def test_order_never_matters(ruleset, data, random):
    lines = data.draw(ROSTERS[ruleset.slug])
    scenario = data.draw(st.sampled_from(["", *ruleset.scenarios]))
    terms = Choices(faction=next(iter(ruleset.factions)), scenario=scenario)
    reordered = tuple(shuffled(line, random) for line in random.sample(lines, len(lines)))
    one, other = (evaluate(ruleset, replace(terms, selections=tuple(each))) for each in (lines, reordered))
    assert Counter(one.units) == Counter(other.units)
    assert replace(one, units=()) == replace(other, units=())


@pytest.mark.parametrize("ruleset", [each for each in RULESETS if each.currency], ids=lambda ruleset: ruleset.slug)
@given(data=st.data())
def test_a_total_is_the_sum_of_its_parts(ruleset, data):
    lines = data.draw(ROSTERS[ruleset.slug])
    singles = [replace(line, count=1) for line in lines for _ in range(line.count)]
    alone = sum((evaluate(ruleset, Choices(selections=(single,))).total for single in singles), Decimal(0))
    assert evaluate(ruleset, Choices(selections=tuple(lines))).total == alone


@every_game
@given(data=st.data())
def test_choices_survive_being_written(ruleset, data):
    choices = Choices(limit=Decimal("12.5"), selections=tuple(data.draw(ROSTERS[ruleset.slug])))
    assert choices_from_json(choices_to_json(choices)) == choices
    for node in resolve(choices.selections, ruleset.pickable):
        assert read_line(ruleset, write_line(ruleset, node)) == node.selection
