"""What New Recruit has added to the format lately."""

import pytest

from catalog.engines.community.checks import faults_of
from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.rosters import afresh, price_of, rules_with, said, start, total

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize(("operation", "price"), [("triangular", 10 + 2 * (1 + 2 + 3 + 4)), ("exponent", 10 * 2**4)])
def test_operations_that_grow_with_their_repeats(operation, price):
    assert price_of(b.modifier(operation, "pts", 2, b.per(1, "grunt", "self"))) == price


def test_a_price_by_the_model_leaves_out_crew_and_mounts():
    parts = [b.model(name, b.least(1), subType=kind) for name, kind in [("Drummer", "crew"), ("Pony", "mount")]]
    by_the_model = b.modifier("increment", "pts", 100, b.per(1, "model", "self"))
    when_mounted = b.modifier("increment", "pts", 1, b.when("atLeast", 1, "mount", "self"))
    assert price_of(*parts, by_the_model, when_mounted) == 411


@pytest.mark.parametrize("affects", ["entry", "self.entries"])
def test_a_group_prices_the_entries_in_it(affects):
    kicks = b.group("Kicks", b.entry("Punt"), b.entry("Lob", b.tagged("leader")))
    dearer = b.modifier("increment", "pts", 5, affects="leader")
    skills = b.group("Skills", kicks, b.modifier("set", "pts", 20, affects=affects), dearer)
    editor, army = start(b.model("Runner", skills, b.entry("Boots", b.cost(1))))
    runner = editor.add(army, "runner")
    for key in ("punt", "lob", "boots"):
        editor.pick(runner, key)
    assert (total(editor), said(editor)) == (46, [])


def test_a_group_changes_its_unit_once_however_much_is_picked():
    scars = b.group("Scars", b.entry("Limp"), b.entry("Squint"), b.modifier("decrement", "pts", 3, scope="parent"))
    editor, army = start(b.model("Runner", b.cost(10), scars))
    runner = editor.add(army, "runner")
    totals = [total(editor)]
    for key in ("limp", "squint"):
        editor.pick(runner, key)
        totals.append(total(editor))
    assert totals == [10, 7, 7]


def test_a_profile_changes_its_bearers_weapons():
    sharper = b.modifier("increment", "weapon-a", 1, scope="model", affects="self.entries.recursive.profiles.Weapon")
    sword = b.entry("Sword", b.least(1), b.profile("Sword", "Weapon", {"A": 2}))
    whetstone = b.entry("Whetstone", b.least(1), b.profile("Keen", "Ability", {"Text": "Sharper."}, sharper))
    rules = rules_with(b.profile_type("Weapon", "A"), b.model("Knight", b.cost(5), sword, whetstone))
    choices = rules.apply(rules.start(Choices(faction="side")), Intent("add", key="knight"), Ids(1))[0]
    assert [each.stats[0].value for each in rules.evaluate(choices).units[0].weapons if each.name == "Sword"] == ["3"]


def test_associations_are_counted():
    one_leader = b.most(1, "self", field="associations", childId="leader")
    when_led = b.modifier("increment", "pts", 5, b.when("atLeast", 1, "any", "self", field="associations"))
    chief = b.model("Chief", b.tagged("leader"), b.association("Leads", "mob"))
    editor, army = start(b.unit("Mob", b.cost(10), one_leader, when_led), chief)
    mob, first, second = (editor.add(army, key) for key in ("mob", "chief", "chief"))
    assert (total(editor), said(editor)) == (10, [])
    first.joins = mob.id
    assert (total(editor), said(editor)) == (15, [])
    second.joins = mob.id
    assert said(editor) == ["Mob may have at most 1 attached Leader, and has 2. Remove 1."]


def test_a_tap_buys_a_whole_step():
    rules, ids = rules_with(b.unit("Mob", b.model("Grunt", b.cost(1), step=5))), Ids(1)
    choices, totals = rules.apply(rules.start(Choices(faction="side")), Intent("add", key="mob"), ids)[0], []
    for step in (1, 1, -1):
        row = rules.look(choices).open_unit(2).groups[0].rows[0]
        choices = rules.apply(choices, Intent("option", 2, row.path, step=step), ids)[0]
        totals.append(rules.evaluate(choices).total)
    assert totals == [5, 10, 5]


@pytest.mark.parametrize(("count", "codes"), [(4, []), (9, []), (10, []), (7, ["not-allowed"])])
def test_a_number_between_steps_is_not_allowed(count, codes):
    editor, army = start(b.unit("Mob", b.model("Grunt", b.least(4), step=5)))
    editor.set_count(editor.add(army, "mob").children[0], count)
    assert [fault.code for fault in faults_of(afresh(editor))] == codes


def test_a_group_of_conditions_that_repeats_is_not_checked():
    repeating = b.conditions("and", b.when("atLeast", 0, "any"), b.per(1, "any"))
    editor, army = start(b.unit("Mob", b.modifier("increment", "pts", 1, repeating)))
    editor.add(army, "mob")
    assert [fault.code for fault in faults_of(afresh(editor))] == ["not-checked"]
