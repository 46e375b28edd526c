"""The community engine, on small files: each construct, each form of file, and data that runs in circles."""

from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from catalog.engines.community.checks import faults_of, totals_of
from catalog.engines.community.editing import Editor
from catalog.engines.community.rebuilding import choices_in
from catalog.engines.community.trees import Tree
from catalog.engines.community.writing import saved_roster, saved_selection
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from tests.community import builders as b
from tests.community.rosters import afresh, held, price_of, said, start
from tests.community.small_game import FILES

pytestmark = pytest.mark.database_free


def wardens(files, *keys):
    editor = Editor(b.system_of(files), Choices(faction="wardens"))
    army = editor.add_force("army", "wardens")
    for key in keys:
        editor.add(army, key)
    return editor


@pytest.mark.parametrize(
    ("operation", "price"),
    {"set": 4, "increment": 14, "decrement": 6, "multiply": 40, "divide": 2.5, "floor": 10, "ceil": 4}.items(),
)
def test_each_operation(operation, price):
    assert price_of(b.modifier(operation, "pts", 4)) == price


YES, NO = b.when("equalTo", 4, "grunt", "self"), b.when("lessThan", 4, "model", "self")


@pytest.mark.parametrize(
    ("gate", "price"),
    [
        (YES, 11),
        (NO, 10),
        (b.conditions("and", YES, NO), 10),
        (b.conditions("or", YES, NO), 11),
        (b.conditions("not", YES, NO), 11),
        (b.conditions("count", YES, YES, NO, min=1, max=1), 10),
        (b.when("instanceOf", 1, "side", "primary-catalogue"), 11),
        (b.when("atLeast", 1, "grunt", "roster"), 10),
        (b.when("atLeast", 1, "grunt", "roster", deep=True), 11),
        (b.local_group("atLeast", 4, "self", b.when("instanceOf", 1, "grunt", "self")), 11),
        (b.per(2, "grunt", "self"), 12),
        (b.per(3, "grunt", "self", roundUp=True), 12),
    ],
)
def test_each_gate(gate, price):
    assert price_of(b.modifier("increment", "pts", 1, gate)) == price


def test_modifiers_apply_in_the_order_that_the_files_editor_uses():
    parts = b.modifier("increment", "pts", 1), b.modifier("set", "pts", 5)
    assert (price_of(*parts), price_of(*parts, type="catalogue")) == (5, 6)


def test_a_relative_modifier_changes_others():
    assert price_of(b.modifier("set", "pts", 2, affects="entries.grunt")) == 18


def test_what_is_on_by_default_can_be_taken_off():
    editor, army = start(b.entry("Show", b.least(1, id="on"), b.modifier("set", "on", 0)))
    assert held(army) == [("Show", 1)]
    editor.set_count(army.children[0], 0)
    editor.settle()
    assert (held(army), said(editor)) == ([], [])


def test_a_sentence_is_said_once():
    editor, _ = start(b.entry("Oath", b.least(1), b.group("Oath", b.least(1), b.least(1), *map(b.entry, "AB"), id="g")))
    assert said(editor) == ["Choose your Oath."]


def test_a_share_of_the_limit_is_explained():
    giant = b.unit("Giant", b.cost(40), b.most(25, "roster", field="limit::pts", percentValue=True))
    editor, army = start(giant, limit=Decimal(100))
    editor.add(army, "giant")
    assert said(editor) == ["The roster may have at most 25 pts of Giant (25%), and has 40. Remove 15 pts."]


def test_one_model_of_a_stack_is_champion_and_reinforcing_doubles_the_rest():
    more = (b.modifier("increment", key, 5, b.per(1, "reinforced", "root-entry")) for key in ("lo", "hi"))
    champion = b.entry("Champion", b.most(1, "mob", deep=True), defaultAmount="1,0")
    grunt = b.model("Grunt", b.least(5, id="lo"), b.most(5, id="hi"), *more, champion, defaultAmount=5)
    editor, army = start(b.unit("Mob", grunt, b.entry("Reinforced")))
    mob = editor.add(army, "mob")
    plain = [("Grunt", 1), ("Champion", 1), ("Grunt", 4)]
    assert held(mob) == plain
    reinforced = editor.pick(mob, "reinforced")
    editor.settle()
    assert (held(mob)[2], said(editor)) == (("Grunt", 9), [])
    editor.set_count(reinforced, 0)
    editor.settle()
    assert held(mob) == plain


def test_an_automatic_group_gives_way_to_the_newest_pick():
    editor, army = start(b.unit("Mob", b.group("Arms", b.most(1, automatic=True), b.entry("Axe"), b.entry("Bow"))))
    mob = editor.add(army, "mob")
    editor.pick(mob, "axe")
    editor.pick(mob, "bow")
    editor.settle()
    assert held(mob) == [("Bow", 1)]


def test_a_saved_leader_leads_wherever_he_is_listed():
    claim = b.modifier("set-primary", "category", "leader", b.when("lessThan", 1, "leader", "force"))
    editor, army = start(b.unit("King", claim), b.unit("Page", claim))
    editor.add(army, "king")
    editor.add(army, "page")
    saved = saved_roster(afresh(editor), "Court")
    saved["forces"][0]["selections"].reverse()
    tree = Tree(editor.tree.system, choices_in(saved, editor.tree.system))
    assert [line.key for line in tree.lines.values() if line.primary == "leader"] == ["king"]


ODD = b.modifier("juggle", "name", 1)


@pytest.mark.parametrize(
    "parts",
    [
        [b.unit("Mob", ODD)],
        [b.unit("Mob", b.rule("Odd", "Text", ODD))],
        [b.unit("Mob", b.tagged("odd")), b.category("Odd", ODD)],
        [b.unit("Mob"), b.element("riddle")],
        [b.unit("Mob", b.link("gone")), b.uses("absent")],
    ],
)
def test_whatever_is_unknown_is_not_checked(parts):
    editor, army = start(*parts)
    editor.add(army, "mob")
    assert {fault.code for fault in faults_of(afresh(editor))} == {"not-checked"}


def deep_rule():
    test = YES
    for _ in range(70):
        test = b.conditions("and", test)
    return b.modifier("set", "pts", 1, test)


def doubling(n):
    return b.shared(b.group(f"G{n}", b.least(1), b.link(f"g{n + 1}"), b.link(f"g{n + 1}", id="again")))


@pytest.mark.parametrize(
    "parts",
    [
        [b.unit("Mob", b.link("ring")), b.shared(b.group("Ring", b.least(1), b.link("ring")))],
        [b.unit("Mob", b.link("egg", b.least(1))), b.shared(b.entry("Egg", b.link("egg", b.least(1))))],
        [b.unit("Mob", b.link("g0")), *map(doubling, range(25))],
        [b.unit("Mob", deep_rule())],
    ],
)
def test_endless_data_is_refused(parts):
    with pytest.raises(InputError):
        editor, army = start(*parts)
        editor.add(army, "mob")


def test_info_groups_in_a_circle_give_each_rule_once():
    ring = b.named("infoGroup", "Ring", b.rule("Echo", "Text"), b.info_link("ring"))
    editor, army = start(b.unit("Mob", b.info_link("ring")), b.shared(ring))
    assert [rule["name"] for rule in saved_selection(editor.add(army, "mob"))["rules"]] == ["Echo"]


def as_2_01(data):
    return data.replace(b'"2.03"', b'"2.01"').replace(b' typeId="pts"', b' costTypeId="pts"')


@pytest.mark.parametrize("form", [b.as_json, as_2_01])
def test_every_form_of_file_gives_the_same_roster(form):
    ours, theirs = (wardens(files, "warden-squad") for files in (FILES.values(), map(form, FILES.values())))
    assert saved_roster(afresh(theirs), "A") == saved_roster(afresh(ours), "A")


KEYS = ["warden-captain", "warden-squad", "beacon-wagon", "hired-ogre"]


@settings(max_examples=25, deadline=None)
@given(st.lists(st.sampled_from(KEYS), max_size=8).flatmap(st.permutations))
def test_the_order_of_edits_never_matters(keys):
    one, other = wardens(FILES.values(), *keys), wardens(FILES.values(), *sorted(keys))
    assert totals_of(one.tree) == totals_of(afresh(other))
    assert sorted(fault.message for fault in faults_of(one.tree)) == sorted(said(other))


def test_what_a_unit_needs_of_its_contents_is_asked_only_once_it_is_picked():
    editor, army = start(b.unit("Mob", b.least(2, "self"), b.model("Grunt")))
    assert said(editor) == []
    editor.add(army, "mob")
    assert said(editor) == ["Mob needs at least 2 selections. Add 2."]


@pytest.mark.parametrize(("second", "main"), [("Favour", "pts"), ("Points", "points")])
def test_points_size_a_game_even_where_they_start_hidden(second, main):
    system = b.system_of([b.system_file("Game", b.currency("pts", hidden=True), b.currency(second))])
    assert Tree(system, Choices(limit=Decimal(500))).shared.limits == {main: 500}


@pytest.mark.parametrize(("alone", "number"), [("pike", 1), ("dirk", 2)])
def test_a_default_fills_only_what_its_group_wants_once_it_is_there(alone, number):
    two = [b.modifier("set", bound, 2, b.when("equalTo", 0, alone)) for bound in ("floor", "cap")]
    bounds = b.least(1, id="floor"), b.most(1, id="cap")
    editor, army = start(
        b.model("Guard", b.group("Arms", *bounds, *two, b.entry("Pike"), b.entry("Dirk"), default="pike"))
    )
    assert held(editor.add(army, "guard")) == [("Pike", number)]
    assert said(editor) == []


@pytest.mark.parametrize(("asked", "faults"), [(3, []), (1, ["Juggler may have at most 2 Club, and has 3. Remove 1."])])
def test_a_link_that_asks_for_more_than_its_target_allows_has_its_way(asked, faults):
    editor, army = start(b.model("Juggler", b.link("club", b.least(asked))), b.shared(b.entry("Club", b.most(2))))
    editor.set_count(editor.add(army, "juggler").children[0], 3)
    assert said(editor) == faults


def test_an_inner_force_that_may_be_taken_once_holds_several_units():
    band = b.force("Hired Band", b.most(1, "roster"))
    game = b.system_file("Game", b.currency("pts"), b.force("Army", band), b.force("Patrol", b.most(1, "roster")))
    editor = Editor(b.system_of([game, b.catalogue_file("Side", "game", b.unit("Mob"))]), Choices(faction="side"))
    army = editor.add_force("army", "side")
    hired = editor.add_force("hired-band", "side", army)
    for _ in range(3):
        editor.add(hired, "mob")
    assert said(editor) == []
    editor.add_force("hired-band", "side", army)
    assert said(editor) == ["The roster may have at most 1 Hired Band, and has 2. Remove 1."]
    patrol = editor.add_force("patrol", "side")
    for _ in range(2):
        editor.add(patrol, "mob")
    assert said(editor)[-1] == "The roster may have at most 1 selections in Patrol, and has 2. Remove 1."


def test_a_category_with_only_a_most_is_checked_once_a_unit_has_it():
    game = b.system_file("Game", b.force("Army"), b.category("Named", b.most(1, "roster")))
    hero = b.unit("Hero", b.link("named", tag="categoryLink"))
    editor = Editor(b.system_of([game, b.catalogue_file("Side", "game", hero)]), Choices(faction="side"))
    army = editor.add_force("army", "side")
    editor.add(army, "hero")
    assert said(editor) == []
    editor.add(army, "hero")
    assert said(editor) == ["The roster may have at most 1 Named, and has 2. Remove 1."]
