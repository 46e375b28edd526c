"""Spend what is left, in a community game."""

import random
from dataclasses import replace
from decimal import Decimal

import pytest

from catalog.engines.community import filling
from catalog.engines.community import sentences as say
from catalog.rules.choices import Choices
from catalog.rules.errors import Conflict, InputError
from catalog.rules.protocol import Ids, Intent
from tests.community import builders as b
from tests.community.random_games import random_game
from tests.community.rosters import rules_with

pytestmark = pytest.mark.database_free


def roster(rules, *keys, left):
    choices, ids = rules.start(Choices(faction="side")), Ids(100)
    for key in keys:
        choices = rules.apply(choices, Intent("add", key=key), ids)[0]
    return replace(choices, limit=rules.evaluate(choices).total + left)


def suggested(rules, *keys, left):
    return rules.filling.suggest(roster(rules, *keys, left=left)).found


def lines(found):
    return [each.lines for each in found]


def taken(rules, choices, suggestion):
    return rules.filling.take(choices, suggestion.codes, Ids(200, 7))[0]


def problems(force):
    """A least is the same problem however near it is. Any other must read just as it did."""
    errors = (each for each in force.findings if each.severity == "error")
    return {(each.code, each.line, each.place if each.code == "too-few" else each.values.get("has")) for each in errors}


@pytest.mark.parametrize("seed", range(40))
def test_every_suggestion_is_priced_truly_fits_and_adds_no_problem(seed):
    dice = random.Random(seed)
    rules, keys = random_game(dice)
    choices = roster(rules, *dice.choices(keys, k=dice.randrange(5)), left=dice.choice((90, 135, 400)))
    choices = replace(choices, limits=(("favour", Decimal(dice.randrange(1, 5))),))
    before, result = rules.evaluate(choices), rules.filling.suggest(choices)
    assert result.found
    assert result == rules.filling.suggest(choices)
    assert len({frozenset(each.codes) for each in result.found}) == len(result.found)
    for suggestion in result.found:
        after = rules.evaluate(rules.settle(taken(rules, choices, suggestion), Ids(300)))
        assert before.total < after.total == suggestion.total <= choices.limit
        assert after.total == before.total + sum(part.price for part in suggestion.parts)
        assert dict(after.costs)["Favour"] <= max(dict(before.costs)["Favour"], choices.limits[0][1])
        assert problems(after) <= problems(before)
        assert suggestion.mends == (problems(after) < problems(before))
    if before.legal:
        totals = [each.total for each in result.found]
        assert totals == sorted(totals, reverse=True)


def test_models_gear_and_units_are_all_offered():
    mob = b.unit("Mob", b.model("Grunt", b.least(5), b.most(20), b.cost(10)), b.entry("Flag", b.most(1), b.cost(30)))
    found = suggested(rules_with(mob, *(b.unit(f"Dog {n}", b.cost(30)) for n in range(20))), "mob", left=35)
    assert ["3× Grunt for Mob"] in lines(found)
    assert ["Flag for Mob"] in lines(found)
    assert ["Dog 0"] in lines(found)


def test_units_that_are_set_aside_are_left_out():
    def troops(name, price):
        return b.model(name, b.cost(price), b.profile(name, "Unit", {"M": 6, "W": 1}))

    found = suggested(rules_with(troops("Old Guard [Legends]", 50), troops("Levy", 40)), left=50)
    assert lines(found) == [["Levy"]]


def test_a_large_sum_is_met_by_a_combination():
    rules = rules_with(*(b.unit(f"Unit {price}", b.cost(price)) for price in (310, 230, 170, 100)))
    assert sorted(suggested(rules, left=400)[0].lines) == ["Unit 170", "Unit 230"]


def test_a_squad_that_is_priced_by_size_gets_all_that_the_price_buys():
    dearer = b.modifier("set", "pts", 100, b.when("greaterThan", 5, "model", "self"))
    members = b.group("Members", b.most(10), b.model("Grunt", b.least(5)), b.model("Gunner", b.most(1)))
    (only,) = suggested(rules_with(b.unit("Mob", b.cost(60), dearer, members)), "mob", left=45)
    assert (only.lines, only.parts[0].remarks) == (["5× Grunt for Mob"], ("That makes 10.",))


def test_a_free_option_that_doubles_the_price_is_found():
    doubled = b.modifier("multiply", "pts", 2, b.when("atLeast", 1, "reinforced", "self"))
    mob = b.unit("Mob", b.cost(60), b.most(1), doubled, b.entry("Reinforced", b.most(1)))
    assert lines(suggested(rules_with(mob), "mob", left=60)) == [["Reinforced for Mob"]]


def test_gear_is_found_inside_a_box_that_is_not_ticked():
    box = b.entry("Armoury", b.most(1), b.entry("Axe", b.most(1), b.cost(5)))
    rules = rules_with(b.model("Hero", b.cost(60), box))
    choices = roster(rules, "hero", left=5)
    (only,) = rules.filling.suggest(choices).found
    (armoury,) = taken(rules, choices, only).selections[0].options
    assert (armoury.key, armoury.options[0].key) == ("armoury", "axe")


def test_a_compulsory_choice_is_made_cheaply_and_named_or_the_unit_is_left_out():
    skills = b.group("Skill", *b.exactly(1), b.entry("Veteran", b.cost(20)), b.entry("Green", b.cost(10)))
    hopeless = b.unit("Ghost", b.cost(40), b.group("Chains", b.least(2), b.entry("Chain", b.most(1))))
    (only,) = suggested(rules_with(b.unit("Gun", b.cost(30), skills), hopeless), left=45)
    assert (only.lines, only.total, only.parts[0].remarks) == (["Gun"], 40, ("With Green.",))


def test_a_dearer_option_says_what_it_replaces_and_spares_what_was_chosen_inside():
    horse = b.entry("Horse", b.cost(10), b.entry("Barding", b.most(1)))
    mounts = b.group("Mount", *b.exactly(1), horse, b.entry("Wyrm", b.cost(40)), default="horse")
    rules = rules_with(b.model("Hero", b.cost(60), mounts))
    choices = roster(rules, "hero", left=30)
    (only,) = rules.filling.suggest(choices).found
    assert (only.lines, only.parts[0].remarks) == (["Wyrm for Hero"], ("In place of Horse.",))
    (hero,) = choices.selections
    barded = rules.apply(choices, Intent("option", hero.line, f"{hero.options[0].line}/barding", step=1), Ids(200, 1))
    assert not rules.filling.suggest(barded[0]).found


def test_what_mends_the_roster_comes_before_a_closer_fit():
    army = b.force("Army", b.tagged("leader", b.least(1)), b.tagged("rest"))
    game = b.system_file("Game", b.currency("pts"), army, b.category("Leader"), b.category("Rest"))
    units = b.unit("Boss", b.heading("leader"), b.cost(70)), b.unit("Mob", b.heading("rest"), b.cost(100))
    found = suggested(rules_with(system=b.system_of([game, b.catalogue_file("Side", "game", *units)])), left=100)
    assert [(each.lines, each.mends) for each in found] == [(["Boss"], True), (["Mob"], False)]


def test_a_unit_goes_into_another_force_like_one_that_is_full():
    army = b.force("Army", b.tagged("rest"), b.force("Band", b.least(1, field="forces"), b.tagged("troops", b.most(1))))
    game = b.system_file("Game", b.currency("pts"), army, b.category("Troops"), b.category("Rest"))
    side = b.catalogue_file("Side", "game", b.unit("Mob", b.heading("troops"), b.cost(50)))
    rules = rules_with(system=b.system_of([game, side]))
    choices = roster(rules, "mob", left=50)
    (only,) = rules.filling.suggest(choices).found
    after = taken(rules, choices, only)
    assert only.parts[0].remarks == ("In a new Band.",)
    assert (len(after.forces), len({each.force for each in after.selections})) == (3, 2)


def test_single_models_join_a_line_of_their_like():
    rules = rules_with(b.model("Rat", b.cost(5)), b.unit("Tank", b.most(1), b.cost(200)))
    choices = roster(rules, "tank", "rat", left=15)
    after = taken(rules, choices, rules.filling.suggest(choices).found[0])
    assert [(each.key, each.count) for each in after.selections] == [("tank", 1), ("rat", 4)]


def test_the_trials_are_counted_however_many_fail(monkeypatch):
    trials, after = [], filling._after
    monkeypatch.setattr(filling, "_after", lambda *given: trials.append(1) or after(*given))
    monkeypatch.setattr(filling, "_MOST_TRIALS", 10)
    rules = rules_with(*(b.unit(f"Imp {n}", b.cost(n), b.modifier("add", "error", "No.")) for n in range(1, 50)))
    assert not suggested(rules, left=60)
    assert len(trials) == 10


def test_the_datas_own_limit_holds_where_it_is_below_the_players():
    game = b.system_file("Game", b.currency("pts"), b.force("Army", b.most(100, field="pts", deep=True)))
    side = b.catalogue_file("Side", "game", *(b.unit(f"Mob {n}", b.cost(n)) for n in range(20, 400)))
    rules = rules_with(system=b.system_of([game, side]))
    result = rules.filling.suggest(roster(rules, "mob-60", left=500))
    assert result.found[0].lines == ["Mob 40"]
    assert "leaves only 40 pts" in result.caveat


def test_where_there_is_no_suggestion_the_reason_is_given():
    rules = rules_with(b.unit("Mob", b.cost(50)), b.unit("Imp", b.cost(50), b.modifier("add", "error", "No.")))
    full = roster(rules, "mob", left=0)
    assert rules.filling.suggest(roster(rules, "mob", left=5)).reason.code == say.NOTHING_FOUND.code
    assert rules.filling.suggest(roster(rules, "imp", left=5)).reason.code == say.MEND_IT_FIRST.code
    assert rules.filling.suggest(full).reason.code == say.NOTHING_LEFT.code
    assert rules.filling.suggest(replace(full, limit=None)).reason.code == say.NO_LIMIT_TO_FILL.code


def test_a_suggestion_is_refused_once_it_is_untrue():
    def priced(price):
        return rules_with(b.model("Hero", b.cost(60), b.entry("Axe", b.most(1), b.cost(price))))

    rules = priced(5)
    choices = roster(rules, "hero", left=10)
    (only,) = rules.filling.suggest(choices).found
    changed = taken(rules, choices, only), replace(choices, selections=()), replace(choices, limit=Decimal(62))
    for game, now in (*((rules, each) for each in changed), (priced(6), choices)):
        with pytest.raises(Conflict, match="no longer fits"):
            taken(game, now, only)


@pytest.mark.parametrize(
    "codes",
    [["5"], ["5", "?"], ["5", "1 0 0 0 mob"], ["5", "1 0 99 0 mob"], ["5", "1 0 1 0 mob/"], ["1 0 1 0 mob"] * 9],
)
def test_a_code_that_is_not_ours_is_refused(codes):
    rules = rules_with(b.unit("Mob", b.cost(5)))
    with pytest.raises(InputError):
        rules.filling.take(roster(rules, left=50), codes, Ids(100))
