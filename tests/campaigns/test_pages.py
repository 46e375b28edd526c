"""Making and joining a campaign, and keeping a roster's books through its pages."""

import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from armybuilder.campaigns import operations
from armybuilder.campaigns.forms.fields import field_name
from armybuilder.campaigns.models import Campaign, Warband
from armybuilder.rosters.models import Roster
from tests.campaigns import ruin_raiders
from tests.campaigns.club import Club, send, told
from tests.helpers import ANTS, SC, force_at, form_values, imported, stat, stored, tap, words

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    return Club()


def test_the_game_supplies_the_usual_terms_and_the_arbitrator_changes_them():
    usual, own = Club().campaign, Club(funds="1,500 gc", resources="Fans; fans, gc", tallies="").campaign
    assert (usual.funds, usual.resources, usual.tallies) == (
        200,
        ["Shards", "Glory"],
        ["Experience", "Kills", "Deeds", "Fame"],
    )
    assert (own.funds, own.resources, own.tallies) == (1500, ["Fans"], [])


@pytest.mark.parametrize(
    ("game", "field", "typed", "said"),
    [
        (SC, "funds", "lots", "not a number"),
        (SC, "funds", "-5", "from 0 to"),
        (SC, "tallies", ",".join("abcdefghi"), "at most 8 names"),
        (ANTS, "funds", "50", "say what the funds are called"),
    ],
)
def test_bad_terms_are_refused_with_what_was_typed(client, game, field, typed, said):
    answer = send(client, f"/campaigns/new/{game}/", "title", title="Ash Road", **{field: typed})
    assert said in words(answer) and f'value="{typed}"' in answer.text and not Campaign.objects.exists()


def test_new_starting_funds_reach_only_those_who_have_yet_to_fight(club):
    first, second, third = club.founded("Crows"), club.founded("Rats"), club.founded("Owls")
    first.beat(second)
    stale = form_values(club.arbitrator.get(f"{club.path}edit/"), "title")
    club.edit(funds="250")
    club.arbitrator.post(f"{club.path}edit/", {**stale, "title": "Salt Road"})
    assert (first.funds, third.funds, club.campaign.funds, club.campaign.title) == (130, 180, 250, "Salt Road")


def test_a_copy_of_a_roster_joins_with_each_unit_on_a_line_of_its_own(client):
    club, original = Club(SC), imported(client, SC, "3x Marine")
    player = club.join("Raynor’s", client, roster=original.split("/")[2])
    assert [unit.count for unit in player.force.units] == [1, 1, 1] and player.funds == 100 - 39
    assert [unit.count for unit in force_at(original).units] == [3] and not stored(original).is_in_campaign
    player.tap(f"more {player.force.units[0].line}")
    assert [(unit.count, unit.number) for unit in player.force.units] == [(1, 1), (1, 2), (1, 3), (1, 4)]
    assert "at most 100" in tap(client, player.builder, "have marine 4 200").json()["detail"]


@pytest.mark.parametrize(("more", "funds", "waiting"), [({}, 140, 1), ({"has_a_past": "on"}, 33, 0)])
def test_what_a_rosters_own_stash_holds_is_never_counted_twice(club, client, more, funds, waiting):
    original = imported(client, ruin_raiders.GAME, "Faction: Sellswords", "Captain", "Hoard [33x Coins]")
    player = club.join("Crows", client, roster=original.split("/")[2], **more)
    assert (player.funds, player.force.purse.waiting, player.force.legal) == (funds, waiting, True)


def test_joining_is_refused_with_its_cause(club, monkeypatch):
    def refusal(**changes):
        return words(
            Client().post(f"{club.path}join/", {"player": "Wren", "name": "Rats", "start": "sellswords", **changes})
        )

    club.join("Crows")
    assert "has that name already" in refusal(name="CROWS") and "Give your roster a name" in refusal(name="")
    assert "Choose a faction" in refusal(start="nobody") and "no longer among yours" in refusal(roster="0")
    club.arbitrator.post(f"{club.path}switch/", {"do": "close"})
    assert "takes no new rosters" in refusal()
    club.join("The arbitrator’s own", club.arbitrator)
    club.arbitrator.post(f"{club.path}switch/", {"do": "open"})
    monkeypatch.setattr(operations, "MAX_WARBANDS", 2)
    assert "at most 2 rosters" in refusal()
    assert Roster.objects.count() == 2


def test_the_builder_shows_the_treasury_and_undo_stops_at_the_ledger(club):
    player = club.join("Crows")
    captain = player.hire("captain")
    assert "130 gc left · rating 5" in player.pick(captain, "Sword")["regions"]["total"]
    player.pay()
    send(player.client, f"{player.path}units/{captain}/", "was_called", **{f"line-{captain}-state": "dead"})
    answer = tap(player.client, player.builder, "undo", version=player.warband.roster.version)
    assert "nothing more to undo" in answer.json()["detail"] and player.force.models == 0


def test_a_price_typed_on_an_old_page_waits_for_a_second_look_and_is_paid_once(club):
    player, path = (player := club.join("Crows")), f"{player.path}trade/"
    captain = player.hire("captain")
    old = form_values(player.client.get(path), "seen")
    [price] = (name for name in old if name.startswith("price-"))
    player.pick(captain, "Bow")
    again = player.client.post(path, {**old, price: "45"})
    assert "nothing was entered" in words(again) and len(player.log) == 1
    values = form_values(again, "seen")
    assert "not a number" in words(player.client.post(path, {**values, price: "cheap"}))
    player.client.post(path, values)
    second = player.client.post(path, {**values, "csrfmiddlewaretoken": "from another page"})
    assert player.funds == 200 - 45 - 15 and "entered already" in told(second)


def test_the_page_after_a_battle_starts_from_the_fallen_and_counts_once(club):
    player, other = club.founded("Crows"), club.founded("Rats")
    squire = player.hire("squire")
    path = player.beat(other)
    player.warband.participant.sides.update(fallen={str(squire): 1})
    assert [row.form.unit.name for row in player.client.get(path).context["rows"]] == ["Squire", "Captain"]
    typed = {
        "gained-": "65",
        "paid-": "5",
        field_name("gained", "Shards"): "2",
        field_name(f"line-{player.captain}-tally", "Experience"): "2",
        f"line-{squire}-state": "recovering",
        f"line-{squire}-injury-name": "<b>Old</b> wound",
        f"line-{squire}-injury-stat": "-1 M",
    }
    values = {**form_values(player.client.get(path), "gained-"), **typed}
    refused = player.client.post(path, {**values, "paid-": "a bit"})
    assert form_values(refused, "gained-")["gained-"] == ["65"] and player.funds == 110
    assert player.client.post(path, values).url == player.path
    assert "entered already" in told(player.client.post(path, {**values, "csrfmiddlewaretoken": "another"}))
    assert (player.funds, player.force.purse.rating, stat(player.force.unit_on(squire), "M").value) == (170, 7, '3"')
    assert "Squire suffered an injury: <b>Old</b> wound" in words(other.client.get(f"{club.path}log/"))
    player.fill_in(player.beat(other))
    assert player.log[-1] == "Squire returned to the ranks."


def test_what_was_entered_for_a_battle_that_is_taken_back_is_pointed_out_and_can_be_entered_anew(club):
    player, other = club.founded("Crows"), club.founded("Rats")
    path = player.beat(other)
    player.fill_in(path, gained__="55")
    player.client.post(f"{player.path}log/{len(player.log)}/reverse/")
    player.fill_in(path, gained__="50")
    player.client.post(f"{club.path}battles/{path.split('/')[-2]}/retract/", {"own": player.id})
    assert player.funds == 180 and "what you entered for it still stands" in words(
        player.client.get(player.beat(other))
    )


def test_a_copy_of_a_veteran_has_its_gear_and_none_of_its_past(club):
    player = club.founded("Crows")
    line = f"line-{player.captain}"
    past = {
        field_name(f"{line}-tally", "Experience"): "3",
        f"{line}-injury-option": "Limp",
        f"{line}-state": "recovering",
    }
    player.fill_in(player.beat(club.founded("Rats")), **past)
    player.tap(f"more {player.captain}")
    assert [(unit.bought, unit.record) for unit in player.force.units if unit.is_unit] == [
        (("Sword", "Limp"), ("Recovering", "Experience 3")),
        (("Sword",), ()),
    ]


def test_a_units_page_names_it_and_keeps_what_another_device_added(club):
    player = club.founded("Crows")
    path, experience = f"{player.path}units/{player.captain}/", field_name(f"line-{player.captain}-tally", "Experience")
    old = form_values(player.client.get(path), "was_called")
    send(player.client, path, "was_called", **{experience: "4"})
    player.client.post(path, {**old, experience: "1", f"line-{player.captain}-nickname": "Hans"})
    assert player.log[-2:] == ["Renamed Captain to Hans.", "Hans gained 1 Experience."]
    assert player.force.unit_on(player.captain).record == ("Experience 5",)


def test_gear_is_sold_once_and_the_arbitrator_can_reverse_that(club):
    player = club.founded("Crows")
    sale = {"account": "sword", "do": "sell", "price-": "8"}
    player.client.post(f"{player.path}gear/{player.captain}/", sale)
    assert "no longer in the roster" in told(player.client.post(f"{player.path}gear/{player.captain}/", sale))
    assert player.funds == 138
    club.arbitrator.post(f"{player.path}log/{len(player.log)}/reverse/")
    assert (player.funds, player.force.unit_on(player.captain).bought) == (130, ("Sword",))
    assert re.search(
        "By the arbitrator Reversed: Captain sold Sword. −8 gc", words(player.client.get(f"{player.path}log/"))
    )


def test_finds_and_other_sums_are_entered(club):
    player = club.founded("Crows")
    player.client.post(f"{player.path}find/", {"find-name": "bow", "find-count": "1", "find-price-": "4"})
    player.client.post(f"{player.path}treasury/", {"treasury-sum-": "6", "treasury-reason": "Ransom", "do": "take"})
    player.pick(player.captain, "Bow")
    player.pay()
    assert player.funds == 120 and player.log[-2:] == [
        "The treasury was adjusted: Ransom",
        "Captain took Bow from the stash.",
    ]
    assert "Type a sum first" in words(player.client.post(f"{player.path}treasury/", {"do": "add"}))


def test_newer_prices_leave_the_treasury_and_the_verdict_alone(club):
    player = club.founded("Crows")
    newer = ruin_raiders.load(captain=900).current
    assert "you would be legal at 130 gc left" in words(player.client.get(player.builder))
    player.client.post(f"{player.builder}revisions/{newer.number}/")
    assert (player.force.total, player.funds, player.force.legal) == (910, 130, True)


def test_one_player_keeps_a_campaign_alone(club):
    player = club.founded("Crows", club.arbitrator)
    answer = player.client.post(f"{club.path}battles/new/", {"who0": player.id, "outsider1": "Rats", "result0": "win"})
    player.fill_in(answer.url, gained__="30")
    assert (player.funds, player.log[-1]) == (160, "After the battle against Rats.")
    assert "Ash Road" in words(player.client.get("/campaigns/")) and "Ash Road" not in words(
        Client().get("/campaigns/")
    )


def test_a_roster_that_has_not_fought_leaves_whole_and_one_that_has_retires(club):
    first, second, third = club.founded("Crows"), club.founded("Rats"), club.founded("Owls")
    first.beat(second)
    for player in (first, third):
        player.client.post(f"{player.path}leave/")
    assert first.warband.participant.has_dropped and first.funds == 130
    assert not Warband.objects.filter(pk=third.pk).exists() and force_at(third.builder).size == "70 / 200 gc"


@pytest.mark.parametrize("page", ["", "log/", "standings/"])
def test_a_large_campaign_costs_as_many_queries_as_a_small_one(club, page):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            assert first.client.get(club.path + page).status_code == 200
        return len(asked)

    first = club.founded("Crows")
    first.beat(club.founded("Rats"))
    few = queries()
    for name in "ABC":
        first.beat(club.founded(name))
    assert queries() == few
