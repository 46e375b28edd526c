"""A finding says where the fault is and what would mend it, and none hides behind another."""

from dataclasses import replace

import pytest

from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.rosters import built, findings, rules_with, said, start, typed

pytestmark = pytest.mark.database_free

SIZE = b.entry(
    "Battle Size", b.least(1), b.group("Battle Size", *b.exactly(1), b.entry("Raid"), b.entry("War"), id="sizes")
)


def test_missing_set_up_comes_first_and_what_turns_on_it_waits():
    in_a_raid = b.when("atLeast", 1, "raid", "roster", deep=True)
    cap = b.most(0, "force", field="pts", id="cap"), b.modifier("set", "cap", 40, in_a_raid)
    rules = rules_with(b.force("Host", *cap), b.model("Thane", b.cost(50), b.most(0)), SIZE)
    assert findings(typed(rules, "Thane")) == [
        "Choose your Battle Size.",
        "The roster may have no Thane, and has 1. Remove 1.",
    ]
    assert "The roster may have at most 40 pts, and has 50. Remove 10 pts." in findings(
        typed(rules, "Thane", "Battle Size: Raid")
    )


def has(child, kind="atLeast", value=1):
    return b.when(kind, value, child, "force")


NEEDS_A_BOSS = "The roster may have Mob only with Boss. Add that, or remove Mob."


@pytest.mark.parametrize(
    ("most", "modifier", "message"),
    [
        (0, b.modifier("increment", "cap", 1, b.per(1, "boss", "force")), NEEDS_A_BOSS),
        (0, b.modifier("set", "cap", -1, has("boss")), NEEDS_A_BOSS),
        (3, b.modifier("set", "cap", 0, has("boss", "equalTo", 0)), NEEDS_A_BOSS),
        (3, b.modifier("set", "hidden", True, has("boss", "lessThan")), NEEDS_A_BOSS),
        (
            0,
            b.modifier("set", "cap", 2, b.conditions("or", has("boss"), has("seer"))),
            "The roster may have Mob only with Boss or Seer. Add that, or remove Mob.",
        ),
        (
            3,
            b.modifier("set", "cap", 0, has("elf")),
            "The roster cannot have Mob together with Elf. Remove one of them.",
        ),
        # A Boss alone would not do, so none is promised.
        (0, b.modifier("set", "cap", 2, has("boss"), has("seer")), "The roster may have no Mob, and has 1. Remove 1."),
    ],
)
def test_a_limit_of_none_names_what_would_lift_it(most, modifier, message):
    editor, army = start(b.unit("Mob", b.most(most, id="cap"), modifier), *map(b.model, ("Boss", "Seer", "Elf")))
    editor.add(army, "elf")
    editor.add(army, "mob")
    assert said(editor) == [message]


WEAPON = b.group("Weapon", b.least(1), b.entry("Axe"), b.entry("Bow"), id="weapons")


@pytest.mark.parametrize(
    ("unit", "message"),
    [
        (b.unit("Weapon Team", WEAPON), "Weapon Team needs a choice from Weapon. Pick one."),
        (b.unit("Scout", b.entry("Weapon", b.least(1), WEAPON)), "Scout needs a choice from Weapon. Pick one."),
        (b.unit("Earl", b.model("Earl", b.least(1), WEAPON, id="man")), "Earl needs a choice from Weapon. Pick one."),
    ],
)
def test_an_open_choice_names_its_unit_once(unit, message):
    editor, army = start(unit)
    editor.add(army, unit.get("id"))
    assert said(editor) == [message]


def test_units_of_one_name_are_told_apart():
    editor, army = start(b.unit("Scout", WEAPON))
    first, *_ = (editor.add(army, "scout") for _ in range(3))
    first.nickname = "Ash"
    assert [each.partition(" needs")[0] for each in said(editor)] == ["Scout “Ash”", "Scout (2 of 3)", "Scout (3 of 3)"]


def test_forces_are_told_apart_and_lose_their_sorting_number():
    editor, _ = start(b.force("2. Wing", b.tagged("leader", b.least(1)), id="wing"))
    for _ in range(2):
        editor.add_force("wing", "side")
    assert said(editor) == [f"Wing ({n} of 2) needs at least 1 Leader. Add 1." for n in (1, 2)]


def test_a_roster_of_nothing_but_set_up_is_empty_whatever_its_type():
    rules = rules_with(b.unit("Theatre", b.least(1)), b.unit("Squad", b.cost(10)))
    assert [each.code for each in built(rules).findings] == ["empty"]
    assert built(rules, "squad").legal


def test_mixing_factions_brings_a_caution():
    game = b.system_file("Game", b.force("Army"))
    sides = [b.catalogue_file(name, "game", b.model(f"{name} Scout")) for name in ("North", "South")]
    rules = rules_with(system=b.system_of([game, *sides]))
    choices = rules.apply(rules.start(Choices(faction="north")), Intent("add", key="north-scout"), Ids(1))[0]
    assert rules.evaluate(choices).findings == ()
    allied = rules.evaluate(rules.apply(choices, Intent("add-force", key="army", faction="south"), Ids(2))[0])
    assert [(each.code, each.severity) for each in allied.findings] == [("not-checked", "warning")]
    assert "North and South" in allied.findings[0].message


def test_a_faction_starts_though_its_only_force_is_hidden():
    side = b.catalogue_file("Side", "game", b.model("Scout"))
    rules = rules_with(system=b.system_of([b.system_file("Game", b.force("Army", hidden=True)), side]))
    assert built(rules, "scout").legal and typed(rules, "Scout").legal
    with pytest.raises(InputError, match="Side has no kind of force"):
        built(rules_with(system=b.system_of([b.system_file("Game"), side])))


@pytest.mark.parametrize(("inner_heading", "is_legal"), [("set-up", True), ("boats", False)])
def test_an_inner_force_with_only_set_up_takes_its_parents_units(inner_heading, is_legal):
    host = b.force("Host", b.tagged("foot"), b.tagged("boats"), b.force("Party", b.tagged(inner_heading)))
    units = b.unit("Spears", b.heading("foot")), b.unit("Punt", b.heading("boats"))
    rules = rules_with(host, b.category("Foot"), *units, b.entry("Size", b.heading("set-up")))
    assert typed(rules, "Force: Host", "Subforce: Party", "Spears").legal is is_legal


def test_set_up_does_not_count_towards_the_limit_of_models():
    rules = rules_with(
        b.entry("Treasury"), b.entry("Rat", b.cost(1), b.profile("Rat", "Unit", {"M": 1, "W": 1, "A": 1}))
    )
    choices = rules.apply(rules.start(Choices(faction="side")), Intent("add", key="treasury"), Ids(1))[0]
    rich = replace(choices, selections=(replace(choices.selections[0], count=50_000),))
    assert rules.settle(rich, Ids(2)).selections[0].count == 50_000
    assert typed(rules, "50000x Treasury", "Rat").models == 1
    with pytest.raises(InputError, match="at most 1,000 models"):
        typed(rules, "1001x Rat")


def test_one_of_two_compulsory_units_is_asked_for_once():
    wanted = b.least(0, "force", id="pikes-1"), b.modifier("set", "pikes-1", 1, has("bows", "lessThan"))
    waived = b.least(1, "force", id="bows-1"), b.modifier("set", "bows-1", 0, has("pikes"))
    rules = rules_with(b.unit("Pikes", b.cost(5), *wanted), b.unit("Bows", b.cost(5), *waived), b.unit("Chief"))
    assert findings(typed(rules, "Chief")) == ["The roster needs at least 1 Bows or Pikes. Add 1."]
    assert findings(typed(rules, "Bows")) == findings(typed(rules, "Pikes")) == []


def test_a_follower_with_no_leader_is_told_so_after_all_else():
    unled = b.modifier("set", "hidden", True, b.when("notInstanceOf", 1, "follower", "self"))
    leads = b.modifier("add", "category", "follower", scope="force", affects="entries.mob")
    chief = b.unit("Chief", b.tagged("leader"), leads)
    editor, army = start(b.category("Follower"), b.unit("Mob", unled), chief, b.unit("Drum", b.most(0)))
    editor.add(army, "mob")
    editor.add(army, "drum")
    assert said(editor) == [
        "The roster may have no Drum, and has 1. Remove 1.",
        "The roster takes Mob only as Follower, which depends on its other units. "
        "Add or change one of those, or remove Mob.",
    ]
    editor.add(army, "chief")
    assert len(said(editor)) == 1


def test_data_that_asks_for_more_than_it_allows_is_named_as_the_cause():
    rules = rules_with(b.unit("Mob", b.cost(5), b.entry("Whistle", b.least(4), b.most(1))))
    assert findings(built(rules, "mob")) == [
        "Mob needs at least 4 Whistle, but may have at most 1. This may be a fault in the game's data."
    ]
