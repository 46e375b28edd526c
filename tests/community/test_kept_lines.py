"""A line's results are kept from tap to tap, and never outlive what shaped them."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.kept import checked_look, tap_at_random
from tests.community.rosters import rules_with

WITH_A_TOTEM = b.when("atLeast", 1, "totem", "force")
IS_A_TOTEM = b.when("instanceOf", 1, "totem", "self")
DEARER = ("increment", "pts", 5)
# What a Guard has that turns on a Totem, and what the Totem has that reaches the Guard.
TIES = {
    "a count": ([b.modifier(*DEARER, WITH_A_TOTEM)], []),
    "a count in the roster": ([b.modifier("set", "hidden", True, b.when("atLeast", 1, "totem", "roster"))], []),
    "a count in a category": ([b.modifier(*DEARER, b.when("atLeast", 1, "any", "leader"))], []),
    "a price": ([b.modifier(*DEARER, b.when("greaterThan", 30, "any", "roster", field="pts"))], []),
    "a search": (
        [b.modifier(*DEARER, b.local_group("atLeast", 1, "force", IS_A_TOTEM))],
        [],
    ),
    "a category": ([b.modifier("add", "category", "leader", WITH_A_TOTEM)], []),
    "an inner bound": ([b.entry("Mask", b.least(0, id="masks"), b.modifier("set", "masks", 1, WITH_A_TOTEM))], []),
    "a nested least": ([b.entry("Feather", b.least(1, "force", childId="plume"))], [b.entry("Plume", b.least(1))]),
    "a modifier from beside": ([], [b.modifier(*DEARER, scope="force", affects="entries.guard")]),
}


def added(rules, choices, key):
    return rules.apply(choices, Intent("add", key=key), Ids(10 + len(choices.selections)))[0]


def guard_in(look):
    guard = next(unit for unit in look.force.units if unit.name == "Guard")
    return guard, [finding.message for finding in look.force.findings if finding.line == guard.line]


def game_of(tie):
    own, others = TIES[tie]
    totem = b.unit("Totem", b.cost(40), b.heading("leader"), *others)
    return rules_with(b.unit("Guard", b.cost(10), *own), totem)


@pytest.mark.parametrize("tie", TIES)
def test_a_line_follows_whatever_it_reads_beyond_itself(tie):
    rules = game_of(tie)
    alone = added(rules, rules.start(Choices(faction="side")), "guard")
    before = guard_in(checked_look(rules, alone))
    assert guard_in(checked_look(rules, added(rules, alone, "totem"))) != before
    assert guard_in(checked_look(rules, alone)) == before


def test_a_line_follows_the_limit_and_what_joins_it():
    large = b.modifier(*DEARER, b.when("atLeast", 500, "any", "roster", field="limit::pts"))
    led = b.modifier("increment", "pts", 1, b.when("atLeast", 1, "chief", "self", field="associations"))
    rules = rules_with(b.unit("Guard", b.cost(10), large, led), b.unit("Chief", b.association("Leads", "guard")))
    apart = added(rules, added(rules, rules.start(Choices(faction="side")), "guard"), "chief")
    guard, chief = apart.selections
    joined = replace(apart, selections=(guard, replace(chief, joins=guard.line)))
    rosters = apart, replace(apart, limit=Decimal(500)), joined, apart
    assert [guard_in(checked_look(rules, each))[0].cost for each in rosters] == [10, 15, 11, 10]


def test_a_line_that_a_tap_leaves_alone_is_not_worked_out_again():
    rules = rules_with(b.unit("Guard", b.cost(10), b.entry("Hat", defaultAmount=1)), b.unit("Totem", b.cost(40)))
    one = added(rules, rules.start(Choices(faction="side")), "guard")
    first = rules.evaluate(one).units[0]
    assert first.bought == ("Hat",) and rules.evaluate(added(rules, one, "totem")).units[0].bought is first.bought


def test_random_taps_give_what_a_fresh_check_gives():
    own, others = ([part for pair in TIES.values() for part in pair[side]] for side in (0, 1))
    arms = b.group("Arms", *b.exactly(1), b.entry("Axe"), b.entry("Bow", b.cost(2), b.most(2, "force", deep=True)))
    band = b.unit("Band", b.model("Thug", b.least(2), b.most(4), b.cost(5), arms))
    rules = rules_with(b.unit("Guard", b.cost(10), *own), b.unit("Totem", b.cost(40), *others), band)
    tap_at_random(rules, rules.start(Choices(faction="side")), ["guard", "totem", "band"], random.Random(1), 80)
