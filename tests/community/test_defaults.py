"""What comes by itself with a unit or a list, and when it gives way."""

import pytest

from catalog.rules.choices import Choices
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.rosters import findings, held, rules_with, said, start, typed

pytestmark = pytest.mark.database_free

CHIEF = b.shared(b.entry("Chief", *b.exactly(1, "force", deep=True)))
HEROES = [b.model(name, b.cost(10), b.link("chief")) for name in ("Seer", "Thane")]


def chiefs(force):
    return [unit.name for unit in force.units if unit.picks]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Seer", "Thane"], ["Seer"]),
        (["Seer", "Thane: Chief"], ["Thane"]),
        (["Seer: Chief", "Thane"], ["Seer"]),
        (["Seer: Chief", "Thane: Chief"], ["Seer", "Thane"]),
    ],
)
def test_a_default_gives_way_to_what_a_list_names(lines, expected):
    force = typed(rules_with(CHIEF, *HEROES), *lines)
    assert (chiefs(force), force.legal) == (expected, len(expected) == 1)


def test_a_tap_moves_what_a_force_has_just_one_of():
    rules, ids = rules_with(CHIEF, *HEROES), Ids(1)
    choices = rules.start(Choices(faction="side"))
    for key in ("seer", "thane"):
        choices = rules.apply(choices, Intent("add", key=key), ids)[0]
    row = rules.look(choices).open_unit(3).groups[0].rows[0]
    force = rules.evaluate(rules.apply(choices, Intent("option", 3, row.path, step=1), ids)[0])
    assert (chiefs(force), force.legal) == (["Thane"], True)


def test_a_name_means_the_twin_that_can_be_taken():
    past = b.group("Past", b.entry("Wily", b.cost(20), id="old"), hidden=True)
    force = typed(rules_with(b.model("Thane", b.cost(50), past, b.group("Now", b.entry("Wily")))), "Thane: Wily")
    assert (force.total, force.legal) == (50, True)


def test_a_list_gains_nothing_that_costs_points():
    compulsory = b.unit("Bowmen", b.least(1), b.model("Bowman", b.least(5), b.cost(4))), b.entry("Oath", b.least(1))
    force = typed(rules_with(*compulsory, b.model("Baron", b.cost(100))), "Baron")
    assert (force.total, [unit.name for unit in force.units]) == (100, ["Oath", "Baron"])
    assert findings(force) == ["The roster needs at least 1 Bowmen. Add 1."]


@pytest.mark.parametrize("kind", ["model", "upgrade"])
def test_a_squad_is_made_up_with_its_usual_model(kind):
    members = [
        b.entry("Corporal", *b.exactly(1), b.cost(10), type=kind),
        b.entry("Gunner", b.most(1), b.cost(10), type=kind),
        b.entry("Sniper", b.most(9), b.cost(15), type=kind),
        b.entry("Private", b.most(9), b.cost(10), type=kind),
    ]
    editor, army = start(b.unit("Section", b.group("Members", b.least(5), *members)))
    assert held(editor.add(army, "section")) == [("Corporal", 1), ("Private", 4)]
    assert said(editor) == []


@pytest.mark.parametrize(
    "group",
    [
        b.group("Guns", b.least(2), b.entry("Laser"), b.entry("Cannon")),
        b.group("Mount", b.least(1), b.model("Horse"), b.model("Griffon")),
        b.group("Crew", b.least(2), b.model("Man"), b.model("Elf"), default="none"),
    ],
)
def test_a_real_choice_is_left_to_the_player(group):
    editor, army = start(b.unit("Wagon", group))
    assert held(editor.add(army, "wagon")) == []


def test_a_count_in_an_ancestor_looks_at_each_one_above():
    on_horseback = b.modifier("set", "hidden", False, b.when("atLeast", 1, "mount", "ancestor"))
    knight = b.model(
        "Knight", b.least(1), b.model("Horse", b.least(1), subType="mount"), b.entry("Lance", on_horseback, hidden=True)
    )
    assert typed(rules_with(b.unit("Knights", knight)), "Knights: Knight [Lance]").legal


def test_a_least_is_never_met_by_going_past_the_most():
    editor, army = start(b.unit("Mob", b.entry("Whistle", b.least(4), b.most(1))))
    assert held(editor.add(army, "mob")) == [("Whistle", 1)]
