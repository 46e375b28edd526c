"""Each construct in `vocabulary.py`, on data of our own. A construct that is added there fails until it has a case."""

import pytest

from catalog.engines.community import vocabulary
from catalog.engines.community.checks import faults_of
from catalog.engines.community.writing import saved_selection
from tests.community import builders as b
from tests.community.rosters import afresh, held, price_of, said, start, total

pytestmark = pytest.mark.database_free
KINDS = vocabulary._KINDS


def holds(gate):
    """Asked of a Mob of 4 Grunts."""
    return price_of(b.modifier("increment", "pts", 1, gate)) == 11


def mob_with(*parts, beside=(), **attributes):
    editor, army = start(b.unit("Mob", b.cost(10), *parts, **attributes), *beside)
    return editor, editor.add(army, "mob")


def saved_mob(*parts, **more):
    editor, _ = mob_with(*parts, **more)
    return saved_selection(afresh(editor).root.forces[0].children[0])


def codes(editor):
    return [fault.code for fault in faults_of(afresh(editor))]


# What a cost of 10 becomes, with a value of 3 that repeats twice.
ON_NUMBERS = {
    "set": 3,
    "increment": 16,
    "decrement": 4,
    "multiply": 90,
    "divide": pytest.approx(10 / 9, abs=0.0001),
    "modulo": 1,
    "power": 10**9,
    "exponent": 90,
    "triangular": 19,
    "floor": 10,
    "ceil": 3,
    "cumulative-add": 11.5,
    "cumulative-multiply": 20,
    "cumulative-power": 20,
}
ON_TEXT = {"append": "Mob+Big", "prepend": "Big+Mob", "replace": "MBigb"}
# The categories of a Mob that is a Leader by its heading, and Slow. The primary one has a star.
ON_CATEGORIES = {
    ("add", "fast"): ["Fast", "Leader*", "Slow"],
    ("remove", "slow"): ["Leader*"],
    ("set-primary", "slow"): ["Leader", "Slow*"],
    ("unset-primary", "leader"): ["Leader", "Slow"],
}


@pytest.mark.parametrize(("operation", "price"), ON_NUMBERS.items())
def test_an_operation_on_a_number(operation, price):
    assert float(price_of(b.modifier(operation, "pts", 3, b.per(2, "grunt", "self")))) == price


@pytest.mark.parametrize(("operation", "name"), ON_TEXT.items())
def test_an_operation_on_a_text(operation, name):
    assert saved_mob(b.modifier(operation, "name", "Big", join="+", arg="o"))["name"] == name


@pytest.mark.parametrize(("change", "categories"), ON_CATEGORIES.items())
def test_an_operation_on_categories(change, categories):
    parts = b.heading("leader"), b.tagged("slow"), b.modifier(change[0], "category", change[1])
    saved = saved_mob(*parts, beside=[b.category("Fast"), b.category("Slow")])["categories"]
    assert sorted(each["name"] + "*" * (each["primary"] == "true") for each in saved) == categories


# Whether 4 compares so with 3, with 4 and with 5.
COMPARISONS = {
    "equalTo": [False, True, False],
    "notEqualTo": [True, False, True],
    "atLeast": [True, True, False],
    "atMost": [False, True, True],
    "greaterThan": [True, False, False],
    "lessThan": [False, False, True],
    "always": [True, True, True],
    "never": [False, False, False],
}
RELATIONS = {
    "equal": [False, True, False],
    "notEqual": [True, False, True],
    "greaterOrEqual": [True, True, False],
    "lessOrEqual": [False, True, True],
    "greater": [True, False, False],
    "less": [False, False, True],
}
# What 6 and 2 come to.
ARITHMETIC = {"add": 8, "subtract": 4, "multiply": 12, "divide": 3, "modulo": 0, "power": 36, "min": 2, "max": 6}
# Whether a group of two holds when none, one and both of them do. A `count` asks for exactly one.
JUNCTIONS = {
    "and": [False, False, True],
    "or": [False, True, True],
    "not": [True, True, False],
    "count": [False, True, False],
}
INSTANCES = {"instanceOf": [True, False], "notInstanceOf": [False, True]}
YES, NO = b.when("always", 0, "any"), b.when("never", 0, "any")


def number(amount):
    """Within a relation or a sum, a group that holds stands for 1."""
    return b.conditions("add", *[b.conditions("and", YES)] * amount)


@pytest.mark.parametrize(("kind", "answers"), COMPARISONS.items())
def test_a_comparison(kind, answers):
    assert [holds(b.when(kind, value, "grunt", "self")) for value in (3, 4, 5)] == answers


@pytest.mark.parametrize("kind", COMPARISONS)
def test_a_local_group_counts_what_meets_its_conditions(kind):
    groups = [b.local_group(kind, value, "self", b.when("instanceOf", 1, "grunt", "self")) for value in (3, 4, 5)]
    # One that always holds is a repeat, and 4 Grunts are not one lot of 5.
    assert list(map(holds, groups)) == ([True, True, False] if kind == "always" else COMPARISONS[kind])


@pytest.mark.parametrize(("kind", "answers"), RELATIONS.items())
def test_a_relation(kind, answers):
    assert [holds(b.conditions(kind, number(4), number(value))) for value in (3, 4, 5)] == answers


@pytest.mark.parametrize(("kind", "result"), ARITHMETIC.items())
def test_arithmetic(kind, result):
    worked_out = b.conditions(kind, number(6), number(2))
    answers = [holds(b.conditions("equal", worked_out, number(value))) for value in (result, result + 1)]
    assert answers == [True, False]


@pytest.mark.parametrize(("kind", "answers"), JUNCTIONS.items())
def test_a_group_of_conditions(kind, answers):
    pairs = [(NO, NO), (YES, NO), (YES, YES)]
    assert [holds(b.conditions(kind, *pair, min=1, max=1)) for pair in pairs] == answers


@pytest.mark.parametrize(("kind", "answers"), INSTANCES.items())
def test_being_an_instance(kind, answers):
    assert [holds(b.when(kind, 1, child, "self")) for child in ("mob", "grunt")] == answers


def test_before_makes_later_copies_dearer():
    earlier_mobs = b.local_group(
        "atLeast", 2, "force", b.when("instanceOf", 1, "mob", "self"), b.when("before", 1, "any", "self")
    )
    editor, mob = mob_with(b.modifier("increment", "pts", 5, earlier_mobs))
    totals = []
    for _ in range(2):
        editor.add(mob.parent, "mob")
        totals.append(total(editor))
    assert totals == [20, 35]


def test_a_group_of_modifiers_shares_its_conditions():
    both = b.modifier("increment", "pts", 1), b.modifier("increment", "pts", 2)
    assert [price_of(b.element("modifierGroup", *both, gate, type="and")) for gate in (YES, NO)] == [13, 10]


CONSTRAINTS = {"min": [True, False, False], "max": [False, False, True]}


@pytest.mark.parametrize(("kind", "is_broken"), CONSTRAINTS.items())
def test_a_constraint(kind, is_broken):
    bound = {"min": b.least, "max": b.most}[kind](2)
    editor, mob = mob_with(b.model("Grunt", bound, defaultAmount=1))
    found = []
    for count in (1, 2, 3):
        editor.set_count(mob.children[0], count)
        found.append(bool(said(editor)))
    assert found == is_broken


# Each holds the next, and the last asks. Every one has some Tallies of its own, which tell them apart.
NESTING = [
    ("Host", {"type": "unit"}),
    ("Band", {"type": "unit"}),
    ("Gunner", {"type": "model", "subType": "crew"}),
    ("Pony", {"type": "model", "subType": "mount"}),
    ("Rider", {"type": "model"}),
    ("Saddle", {"type": "upgrade"}),
    ("Asker", {"type": "upgrade"}),
]
TALLIES = {"Host": 1, "Band": 2, "Gunner": 3, "Pony": 4, "Rider": 5, "Saddle": 6, "Asker": 7, "Army": 8}
SCOPES = {
    "self": "Asker",
    "parent": "Saddle",
    "upgrade": "Saddle",
    "upgrade-self": "Asker",
    "ancestor": "Saddle",  # which has most
    **dict.fromkeys(("model", "model-self", "model-or-unit", "model-or-unit-self"), "Rider"),
    **dict.fromkeys(("not-upgrade", "not-upgrade-self"), "Rider"),
    **dict.fromkeys(("mount", "mount-self"), "Pony"),
    **dict.fromkeys(("crew", "crew-self"), "Gunner"),
    **dict.fromkeys(("unit", "unit-self"), "Band"),
    **dict.fromkeys(("root-entry", "root-entry-self"), "Host"),
    **dict.fromkeys(("force", "roster", "primary-catalogue"), "Army"),
}


@pytest.mark.parametrize(("scope", "holder"), SCOPES.items())
def test_a_scope(scope, holder):
    def tallies(name):
        return b.link("tally", b.least(TALLIES[name]), id=f"of-{name}")

    inner = b.modifier("increment", "pts", 1, b.per(1, "tally", scope))
    for name, kind in reversed(NESTING):
        inner = b.entry(name, b.least(1), tallies(name), inner, **kind)
    editor, _ = start(inner, tallies("Army"), b.shared(b.entry("Tally")))
    assert total(editor) == TALLIES[holder]


def test_the_scope_of_a_primary_category():
    dearer = b.modifier("increment", "pts", 1, b.per(1, "any", "primary-category"))
    others = b.unit("Chief", b.heading("leader")), b.unit("Rabble")
    editor, mob = mob_with(b.heading("leader"), dearer, beside=others)
    for key in ("chief", "rabble"):
        editor.add(mob.parent, key)
    assert total(editor) == 12


# In a roster of 100 points and two forces, a Chief of 7 points has joined a Mob, and there are 2 more Chiefs.
COUNTS = {
    "selections": (b.per(1, "chief", "roster"), 3),
    "forces": (b.per(1, "army", "roster", field="forces"), 2),
    "associations": (b.per(1, "chief", "self", field="associations"), 1),
    "pts": (b.per(1, "chief", "roster", field="pts"), 21),
    "limit::pts": (b.per(1, "any", "roster", field="limit::pts"), 100),
}


@pytest.mark.parametrize(("repeat", "amount"), COUNTS.values(), ids=COUNTS)
def test_what_is_counted(repeat, amount):
    chief = b.model("Chief", b.cost(7), b.association("Leads", "mob"))
    editor, army = start(b.unit("Mob", b.modifier("increment", "pts", 1, repeat)), chief, limit=100)
    mob = editor.add(army, "mob")
    chiefs = [editor.add(army, "chief") for _ in range(3)]
    chiefs[0].joins = mob.id
    editor.add_force("army", "side")
    assert total(editor) - 21 == amount


SEVERITIES = {"error": "error", "warning": "warning", "info": "warning"}
# Of the fields that a modifier may name, these point into books or are for the data's editor.
UNUSED_FIELDS = ("page", "publicationId", "book", "readme", "primary")


@pytest.mark.parametrize(("field", "severity"), SEVERITIES.items())
def test_a_finding_in_the_datas_own_words(field, severity):
    editor, _ = mob_with(b.modifier("add", field, "Mind the gap."))
    (fault,) = faults_of(afresh(editor))
    assert "Mind the gap." in fault.message and fault.severity == severity


def test_an_annotation_follows_the_name():
    assert saved_mob(b.modifier("set", "annotation", "Veteran"))["name"] == "Mob (Veteran)"


def test_a_rules_description_changes():
    rule = b.rule("Stubborn", "Holds.", b.modifier("append", "description", "Always."))
    assert saved_mob(rule)["rules"][0]["description"] == "Holds. Always."


def test_what_becomes_hidden_is_not_allowed():
    editor, mob = mob_with(b.modifier("set", "hidden", True, b.when("atLeast", 1, "rival")), beside=[b.unit("Rival")])
    assert codes(editor) == []
    editor.add(mob.parent, "rival")
    assert codes(editor) == ["not-allowed"]


def test_defaults_change():
    grunts = b.model("Grunt", b.modifier("set", "defaultAmount", 3), defaultAmount=1)
    to_club = b.modifier("set", "defaultSelectionEntryId", "club")
    arms = b.group("Arms", b.entry("Axe"), b.entry("Club"), *b.exactly(1), to_club, default="axe")
    assert sorted(held(mob_with(grunts, arms)[1])) == [("Club", 1), ("Grunt", 3)]


@pytest.mark.parametrize("field", UNUSED_FIELDS)
def test_a_field_that_no_player_sees_changes_nothing(field):
    editor, _ = mob_with(b.modifier("set", field, "12"))
    assert (total(editor), said(editor)) == (10, [])


def test_a_share_of_the_limit():
    def findings(limit):
        editor, army = start(b.unit("Mob", b.cost(10), b.most(25, "roster", **share)), limit=limit)
        editor.add(army, "mob")
        return len(said(editor))

    share = {"field": "limit::pts", "percentValue": True}
    assert [findings(40), findings(39)] == [0, 1]


def test_a_count_reaches_inner_selections_only_if_it_says_so():
    assert [holds(b.when("atLeast", 1, "grunt", "force", deep=deep)) for deep in (False, True)] == [False, True]


@pytest.mark.parametrize(("reaches", "price"), [(False, 10), (True, 11)])
def test_a_count_reaches_inner_forces_only_if_it_says_so(reaches, price):
    with_allies = b.when("atLeast", 1, "ally", "force", includeChildForces=reaches)
    mob = b.unit("Mob", b.cost(10), b.modifier("increment", "pts", 1, with_allies))
    editor, _ = start(mob, b.unit("Ally"), b.force("Host", b.force("Wing")))
    host = editor.add_force("host", "side")
    editor.add(host, "mob")
    editor.add(editor.add_force("wing", "side", host), "ally")
    assert total(editor) == price


@pytest.mark.parametrize(("is_shared", "is_legal"), [(False, True), (True, False)])
def test_a_shared_limit_counts_every_link_to_its_entry(is_shared, is_legal):
    relic = b.entry("Relic", b.most(1, "roster", shared=is_shared, deep=True))
    links = [b.link("relic", id=name) for name in ("left-1", "right-2")]
    editor, mob = mob_with(*links, beside=[b.shared(relic)])
    for link in links:
        editor.pick(mob, f"{link.get('id')}::relic")
    assert (not said(editor)) == is_legal


@pytest.mark.parametrize(("how", "price"), [({}, 11), ({"roundUp": True}, 12)])
def test_a_repeat_rounds_down_unless_it_says_otherwise(how, price):
    assert price_of(b.modifier("increment", "pts", 1, b.per(3, "grunt", "self", **how))) == price


def test_a_repeat_may_count_several_times():
    thrice = b.per(2, "grunt", "self")
    thrice.set("repeats", "3")
    assert price_of(b.modifier("increment", "pts", 1, thrice)) == 16


@pytest.mark.parametrize(("position", "name"), [(1, "D7+3"), (2, "D6+4"), (-1, "D6+4")])
def test_a_position_picks_the_number_that_changes(position, name):
    parts = b.modifier("set", "name", "D6+3"), b.modifier("increment", "name", 1, position=position)
    assert saved_mob(*parts)["name"] == name


def test_a_modifier_goes_up_to_its_scope_and_down_to_what_it_affects():
    drum = b.entry("Drum", b.least(1), b.modifier("set", "pts", 2, scope="unit", affects="entries.grunt"))
    assert price_of(drum) == 18


@pytest.mark.parametrize(("is_automatic", "shields"), [(False, 1), (True, 2)])
def test_an_automatic_constraint_is_kept_met(is_automatic, shields):
    one_each = b.modifier("increment", "shields-1", 1, b.per(1, "grunt"))
    shield = b.entry("Shield", b.least(0, id="shields-1", automatic=is_automatic), one_each)
    editor, mob = mob_with(b.model("Grunt", b.least(1)), shield)
    editor.set_count(next(each for each in mob.children if each.option.name == "Grunt"), 2)
    editor.settle()
    assert dict(held(mob))["Shield"] == shields


@pytest.mark.parametrize(("is_negative", "is_legal"), [(False, True), (True, False)])
def test_minus_one_is_no_limit_unless_the_constraint_says_otherwise(is_negative, is_legal):
    editor, _ = mob_with(b.most(-1, "roster", field="pts", negative=is_negative))
    assert (not said(editor)) == is_legal


def test_a_constraint_has_its_own_message():
    editor, _ = mob_with(b.most(0, message="No mobs today."))
    assert "No mobs today." in said(editor)[0]


REMARKS = ("id", "comment", "name", "sortIndex", "childName")


@pytest.mark.parametrize("attribute", REMARKS)
def test_an_attribute_that_only_labels_changes_nothing(attribute):
    assert holds(b.when("equalTo", 4, "grunt", "self", **{attribute: "7"}))


@pytest.mark.parametrize("tag", sorted(vocabulary._ELEMENTS))
def test_an_element_that_we_know_is_not_reported(tag):
    kind = {"type": min(KINDS[tag])} if tag in KINDS else {}
    assert vocabulary.unknown_in(b.element(tag, **kind), lambda word: False) == ""


@pytest.mark.parametrize(
    ("part", "named"),
    [
        (b.element("spell"), "the element “spells”"),
        (b.modifier("shuffle", "pts", 1), "a modifier of the type “shuffle”"),
        (b.modifier("set", "pts", 1, twice=True), "a modifier with “twice”"),
        (b.modifier("set", "pts", 1, scope="galaxy"), "the scope “galaxy”"),
        (b.modifier("set", "pts", 1, affects="entries.cousins"), "a modifier that affects “cousins”"),
        (b.modifier("set", "mood", 1), "a modifier of “mood”"),
        (b.most(1, field="moods"), "a count of “moods”"),
        (b.most("many"), "a constraint whose value is no number"),
    ],
)
def test_whatever_else_is_named_and_leaves_the_roster_unchecked(part, named):
    editor, _ = mob_with(part)
    assert codes(editor) == ["not-checked"] and named in said(editor)[0]


def test_every_construct_has_a_case_here():
    assert {
        "modifier": {*ON_NUMBERS, *ON_TEXT, *(operation for operation, _ in ON_CATEGORIES)},
        "modifierGroup": {"and"},
        "condition": {*COMPARISONS, *INSTANCES, "before"},
        "conditionGroup": {*JUNCTIONS, *ARITHMETIC, *RELATIONS},
        "localConditionGroup": set(COMPARISONS),
        "constraint": set(CONSTRAINTS),
    } == KINDS
    assert {*SCOPES, "primary-category"} == vocabulary._SCOPES
    assert set(vocabulary.COUNTS) <= set(COUNTS)
    fields = {"name", "annotation", "description", "hidden", "category", "defaultAmount", "defaultSelectionEntryId"}
    assert {*fields, *SEVERITIES, *UNUSED_FIELDS} == vocabulary._MODIFIED
    assert set().union(*vocabulary._ATTRIBUTES.values()) == {
        *("type", "field", "scope", "value", "childId", "min", "max", "join", "arg", "position", "affects"),
        *("shared", "percentValue", "includeChildSelections", "includeChildForces", "repeats", "roundUp"),
        *("automatic", "negative", "message", *REMARKS),
    }
