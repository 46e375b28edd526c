"""What buying, selling, dying and passing gear on do to a roster and its treasury."""

from decimal import Decimal

import pytest

from armybuilder.campaigns.ledger import individuals, trading
from armybuilder.campaigns.ledger.aftermath import Aftermath, enter_aftermath
from armybuilder.campaigns.ledger.desk import Decision
from armybuilder.campaigns.ledger.effects import FUNDS, STASH
from armybuilder.campaigns.ledger.individuals import Fate, NewMark, enter_fate
from armybuilder.campaigns.ledger.marks import changed
from armybuilder.campaigns.ledger.reversing import reverse
from armybuilder.campaigns.overview import gear_on
from armybuilder.play.armies import lines_of
from catalog.models import Game
from catalog.rules.errors import InputError
from tests.campaigns import ruin_raiders
from tests.campaigns.table import Table
from tests.helpers import ANTS, SC, codes, stat

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture
def table():
    return Table(ruin_raiders.load())


@pytest.fixture
def veterans(table):
    """A captain with a sword and a bow, a squire, and three thugs with swords: 210 of 300."""
    trading.adjust_funds(table.desk, amounts={FUNDS: Decimal(100)})
    table.captain, table.squire = table.hire("Captain", "Sword", "Bow"), table.hire("Squire")
    table.thugs = table.hire("Thugs", "Sword", "Thug", "Thug")
    table.fight()
    assert table.funds == 90
    return table


def undo_last(table):
    number = max(table.desk.history)
    reverse(table.desk, number=number, sentence_of=table.desk.made.get)


def test_what_is_picked_is_spent_at_once_and_its_price_can_be_changed(table):
    table.hire("Captain", "Sword", "Knife")
    assert (table.funds, table.look.force.purse.waiting) == (130, 2)
    table.pay(Sword=17)
    assert (table.funds, table.look.force.purse.waiting) == (123, 0)
    assert table.log[1:] == ["Hired Captain.", "Bought Sword for Captain."]


def test_before_the_first_battle_what_was_paid_comes_back(table):
    captain = table.hire("Captain", "Sword")
    table.pay(Sword=17, Captain=50)
    table.pick(captain, "Sword", -1)
    assert table.funds == 150
    individuals.dismiss(table.desk, line=captain)
    table.pay()
    assert (table.funds, table.stash) == (200, {})


def test_income_never_makes_a_roster_illegal_and_a_debt_does(veterans):
    veterans.desk.draft.set_limit(Decimal(200))
    assert codes(veterans.desk.look.force) == ["over-limit"]
    assert veterans.look.force.legal
    veterans.hire("Captain", "Sword", "Bow", "Relic")
    veterans.hire("Squire")
    assert [each.sentences[0].values["amount"] for each in veterans.look.force.findings] == ["15 gc", "2 Glory"]


def test_coins_put_into_the_datas_stash_are_income_and_are_counted_once(veterans):
    hoard = veterans.line_of("Hoard")
    veterans.pick(hoard, "Coins", 65)
    veterans.pick(hoard, "Shards", 2)
    assert veterans.funds == 155
    veterans.pay()
    assert (veterans.funds, dict(veterans.look.force.purse.resources)["Shards"]) == (155, 2)
    assert veterans.unit(hoard).picks == ()


def test_gear_that_is_put_down_goes_to_the_datas_stash_if_that_can_hold_it(veterans):
    veterans.pick(veterans.captain, "Sword", -1)
    veterans.pick(veterans.captain, "Bow", -1)
    rating = veterans.look.force.purse.rating
    veterans.pay()
    assert (veterans.funds, veterans.stash) == (90, {"Bow": 1, "Sword": 1})
    assert [pick.name for pick in veterans.unit(veterans.line_of("Hoard")).picks] == ["Sword"]
    veterans.pick(veterans.squire, "Sword", 2)
    veterans.pick(veterans.squire, "Bow")
    veterans.pay()
    assert (veterans.funds, veterans.stash, veterans.look.force.purse.rating) == (80, {}, rating)
    assert veterans.unit(veterans.line_of("Hoard")).picks == ()


def test_gear_moved_in_the_builder_is_passed_on_for_nothing(veterans):
    veterans.pick(veterans.captain, "Bow", -1)
    veterans.pick(veterans.squire, "Bow")
    veterans.pay()
    assert (veterans.funds, veterans.log[-1]) == (90, "Bow passed from Captain to Squire.")


def test_a_group_passes_on_one_sword_and_stores_the_rest(veterans):
    trading.pass_on(veterans.desk, line=veterans.thugs, account="sword", to=veterans.squire)
    assert (veterans.funds, veterans.stash, veterans.unit(veterans.squire).bought) == (90, {"Sword": 2}, ("Sword",))


def test_gear_that_the_data_does_not_offer_is_carried_all_the_same(veterans):
    trading.pass_on(veterans.desk, line=veterans.captain, account="bow", to=veterans.thugs)
    assert (veterans.unit(veterans.thugs).bought, veterans.desk.basket()) == (("Sword", "Bow"), [])
    [bow] = (gear for gear in gear_on(veterans.look, veterans.thugs) if gear.name == "Bow")
    trading.pass_on(veterans.desk, line=veterans.thugs, account=bow.account, to=veterans.squire)
    assert (veterans.unit(veterans.squire).bought, veterans.funds, veterans.stash) == (("Bow",), 90, {})


def test_an_advance_may_cost_experience_and_add_to_the_rating(veterans):
    advance = NewMark("advance", "", "", "Fight", -1, rating=Decimal(20))
    enter_fate(veterans.desk, Fate(veterans.squire, {"Experience": 6}, (advance,), spent={"Experience": 4}))
    assert veterans.look.force.purse.rating == 25 + 2 + 20
    assert veterans.log[-1].replace("\xa0", " ") == "Squire advanced: Fight 3+ → 2+ and rating +20."


def test_an_advance_that_needs_another_pick_asks_for_it(veterans):
    before = veterans.desk.draft.choices
    with pytest.raises(InputError, match="Pick what it asks for too"):
        enter_fate(veterans.desk, Fate(veterans.squire, marks=(NewMark("advance", "Feint"),)))
    veterans.desk.draft.choices = before
    enter_fate(veterans.desk, Fate(veterans.captain, {"Deeds": 2}, (NewMark("advance", "Feint", needs="Lesson"),)))
    assert (veterans.look.force.legal, veterans.unit(veterans.captain).record) == (True, ("Deeds 2", "Fame 1"))


def test_one_reversal_takes_back_all_that_followed_a_battle(veterans):
    banner = veterans.hire("Banner")
    fates = [Fate(veterans.captain, state="dead"), Fate(veterans.squire, {"Experience": 2, "Kills": 1})]
    enter_aftermath(veterans.desk, Aftermath("Rats", {FUNDS: Decimal(50)}, fates, [banner]))
    assert (veterans.funds, veterans.unit(banner), veterans.look.force.legal) == (135, None, True)
    assert [each.severity for each in veterans.look.force.findings] == ["warning"]
    [first] = (number for number, effects in veterans.desk.history.items() if effects.covers)
    reverse(veterans.desk, number=first, sentence_of=veterans.desk.made.get)
    assert (veterans.funds, veterans.look.force.purse.rating, veterans.desk.basket()) == (85, 25, [])
    assert veterans.unit(banner) and veterans.unit(veterans.squire).record == ()


def test_a_sale_brings_a_share_of_what_was_paid_or_the_price_that_was_typed(veterans):
    trading.part_with(veterans.desk, line=veterans.captain, account="bow", decision=Decision("sell"))
    assert veterans.funds == 97
    trading.add_to_stash(veterans.desk, name="Silver cup", count=2, price={})
    trading.part_with(veterans.desk, line=STASH, account="silver cup", decision=Decision("sell", {FUNDS: Decimal(30)}))
    assert (veterans.funds, veterans.stash, veterans.unit(veterans.captain).bought) == (
        127,
        {"Silver cup": 1},
        ("Sword",),
    )


def test_a_recruit_to_a_group_pays_for_his_share_of_its_arms(veterans):
    veterans.pick(veterans.thugs, "Thug")
    assert veterans.funds == 90 - 25 - 10


@pytest.mark.parametrize(("keeps_gear", "stash"), [(False, {}), (True, {"Bow": 1, "Sword": 1})])
def test_the_dead_pay_nothing_back_and_one_reversal_raises_them(veterans, keeps_gear, stash):
    enter_fate(veterans.desk, Fate(veterans.captain, state="dead", keeps_gear=keeps_gear))
    assert (veterans.funds, veterans.stash, veterans.desk.books.dead) == (90, stash, ["Captain"])
    assert [unit.number for unit in veterans.look.force.units if unit.is_unit] == [2, 3]
    undo_last(veterans)
    assert (veterans.stash, veterans.desk.books.dead, veterans.desk.basket()) == ({}, [], [])
    assert (veterans.unit(veterans.captain).bought, veterans.unit(veterans.captain).number) == (("Sword", "Bow"), 1)


def test_one_of_a_group_dies_with_his_sword(veterans):
    enter_fate(veterans.desk, Fate(veterans.thugs, models_dead=1))
    assert (veterans.unit(veterans.thugs).figures, veterans.funds, veterans.desk.basket()) == (2, 90, [])
    undo_last(veterans)
    assert (veterans.unit(veterans.thugs).figures, veterans.funds, veterans.desk.basket()) == (3, 90, [])


def test_the_dismissed_leave_their_gear_and_their_number(veterans):
    individuals.dismiss(veterans.desk, line=veterans.captain)
    assert (veterans.funds, veterans.stash) == (90, {"Bow": 1, "Sword": 1})
    assert veterans.unit(veterans.hire("Squire")).number == 1


def test_experience_is_kept_in_the_datas_option_and_kills_in_the_ledger(veterans):
    before = veterans.look.force.purse.rating
    enter_fate(veterans.desk, Fate(veterans.captain, {"Experience": 3, "Kills": 2}))
    enter_fate(veterans.desk, Fate(veterans.thugs, {"Experience": 1}))
    assert veterans.unit(veterans.captain).record == ("Experience 3", "Kills 2")
    assert dict(veterans.desk.books.tallies) == {(veterans.captain, "Kills"): 2}
    assert (veterans.look.force.purse.rating, veterans.funds) == (before + 3, 90)
    with pytest.raises(InputError, match="has only 2 Kills"):
        enter_fate(veterans.desk, Fate(veterans.captain, {"Kills": -3}))


def test_an_injury_changes_a_stat_once_and_an_advance_costs_no_funds(veterans):
    marks = (
        NewMark("injury", "Limp", "", "M", -1),
        NewMark("injury", "Scar", "", "Fight", 1),
        NewMark("advance", "Dodge"),
    )
    enter_fate(veterans.desk, Fate(veterans.captain, marks=marks))
    captain = veterans.unit(veterans.captain)
    assert (stat(captain, "M").value, stat(captain, "Fight").value, veterans.funds) == ('3"', "4+", 90)
    individuals.drop_option(veterans.desk, line=veterans.captain, name="Scar")
    assert (stat(veterans.unit(veterans.captain), "Fight").value, veterans.desk.books.marks) == ("3+", {})
    undo_last(veterans)
    assert stat(veterans.unit(veterans.captain), "Fight").value == "4+"


@pytest.mark.parametrize(("step", "shown"), [(0, ('3"', '4"', True)), (-1, ('2"', '4"', True)), (1, ('4"', "", False))])
def test_a_stat_that_the_games_own_injury_changes_is_marked_against_the_one_at_hiring(veterans, step, shown):
    marks = [NewMark("injury", "Limp"), *[NewMark("advance", "", "", "M", step)] * bool(step)]
    enter_fate(veterans.desk, Fate(veterans.captain, marks=tuple(marks)))
    moves = stat(veterans.unit(veterans.captain), "M")
    assert (moves.value, moves.usual, moves.is_changed) == shown
    assert not stat(veterans.unit(veterans.captain), "Fight").is_changed


@pytest.mark.parametrize("state", ["recovering", "captured"])
def test_one_who_sits_out_is_left_out_of_play_and_the_rating(veterans, state):
    enter_fate(veterans.desk, Fate(veterans.squire, state=state))
    force = veterans.look.force
    assert ([line.label for line in lines_of(force)], force.purse.rating) == (["1 Captain", "3 Thugs"], 20)
    assert bool(veterans.desk.line(veterans.squire).called("Laid up")) == (state == "recovering")
    enter_fate(veterans.desk, Fate(veterans.squire, state="ready"))
    assert (veterans.look.force.purse.rating, veterans.desk.basket()) == (25, [])


@pytest.mark.parametrize("update", [{"sword": ("Sword", 40), "captain": 5}, {"sword": ("Sabre", 0)}])
def test_an_update_never_rewrites_what_was_paid(veterans, update):
    veterans.update(ruin_raiders.load(**update))
    assert (veterans.funds, veterans.desk.basket()) == (90, [])
    trading.part_with(veterans.desk, line=veterans.captain, account="sword", decision=Decision("sell"))
    assert veterans.funds == 95


def test_a_reversal_takes_back_the_gear_too_and_waits_for_what_depends_on_it(veterans):
    veterans.pick(veterans.squire, "Bow")
    veterans.pay(Bow=40)
    bought = max(veterans.desk.history)
    trading.part_with(veterans.desk, line=veterans.squire, account="bow", decision=Decision("sell"))
    with pytest.raises(InputError, match="depends on that one: Squire sold Bow"):
        reverse(veterans.desk, number=bought, sentence_of=veterans.desk.made.get)
    undo_last(veterans)
    assert (veterans.funds, veterans.unit(veterans.squire).bought) == (50, ("Bow",))
    reverse(veterans.desk, number=bought, sentence_of=veterans.desk.made.get)
    assert (veterans.funds, veterans.unit(veterans.squire).bought, veterans.desk.basket()) == (90, (), [])
    with pytest.raises(InputError, match="reversed already"):
        reverse(veterans.desk, number=bought, sentence_of=veterans.desk.made.get)


def test_an_authored_game_keeps_all_in_its_ledger_and_its_boxes_follow_a_stat():
    table = Table(Game.objects.get(slug=SC), "Terran")
    first, second = table.hire("Marine"), table.hire("Marine")
    table.fight()
    marine = table.unit(first)
    [track, *_] = marine.tracks
    enter_fate(table.desk, Fate(second, {"Experience": 2}, (NewMark("advance", "", "Tough", track.name, 1),)))
    assert (table.unit(first).tracks, table.funds) == (marine.tracks, 100 - 2 * marine.cost)
    assert table.unit(second).tracks[0].boxes[0] == (more := str(int(track.boxes[0]) + 1))
    assert table.log[-2:] == [
        "Marine #2 gained 2 Experience.",
        f"Marine #2 advanced: Tough ({track.name}\xa0{track.boxes[0]}\xa0→\xa0{more}).",
    ]


def test_a_game_with_no_prices_is_rated_by_its_models():
    table = Table(Game.objects.get(slug=ANTS))
    table.hire(next(iter(table.offers())))
    table.pay()
    assert table.look.force.size == f"Rating {table.look.force.models}"


@pytest.mark.parametrize(
    ("value", "change", "wanted"),
    [
        ("4", 1, "5"),
        ("3+", -1, "2+"),
        ('6"/Foot', 1, '7"/Foot'),
        ("+1 Dice", -2, "-1 Dice"),
        ("-1", 1, "0"),
        ("D6", 1, None),
    ],
)
def test_a_stat_keeps_its_notation(value, change, wanted):
    assert changed(value, change) == wanted
