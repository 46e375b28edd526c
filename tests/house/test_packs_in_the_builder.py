"""A pack's units among a game's own."""

from decimal import Decimal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from catalog import models as m
from catalog.house.keys import pack_key
from catalog.revisions import publish
from tests.exchange.salt_marsh import load_salt_marsh
from tests.helpers import SC, codes, force_at, imported, stored, tap, words
from tests.house.pack_rosters import change_pack, change_troll, offered, space_pack, turn_on, with_troll
from tests.house.packs import make_pack

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture
def marsh(client):
    """A community game's pack, a roster that has it on, and the tap that adds its unit."""
    game = load_salt_marsh()
    pack = make_pack(game, "troops", {"W": "4"}, {"Range": "2"})
    path = imported(client, game.slug, "Faction: Eel Drifters", "Battle Size: Raid", "Current: Spring Tide", "Rowers")
    turn_on(client, path, pack.slug)
    return pack, path, f"add {pack_key(pack.slug, 'bog-troll')}"


def test_its_unit_leads_the_games_heading_and_is_sorted_among_the_games_own(client, marsh):
    _, path, add = marsh
    keys = offered(client, path)
    assert keys.index("eel-chief") < keys.index("bog-troll") == keys.index("netters") - 1
    keys = offered(client, path, "sort=dear")
    assert keys.index("netters") < keys.index("bog-troll") < keys.index("war-barge")
    assert offered(client, path, "q=troll") == ["bog-troll"]
    tap(client, path, add)
    troll = force_at(path).units[-1]
    assert (troll.role, [(s.name, s.value) for s in troll.profiles[0].stats]) == ("Troops", [("M", "-"), ("W", "4")])
    assert "Bog Beasts: Bog Troll 1/1" in words(client.get(path))


def test_the_games_keyword_filter_takes_in_its_units(client):
    pack = space_pack()
    path = with_troll(client, pack)
    keyword = m.Unit.objects.filter(game__slug=SC, faction__key="terran").exclude(keywords=None)[0].keywords.first()
    assert "bog-troll" not in offered(client, path, f"keyword={keyword.key}")
    m.Unit.objects.get(game=pack).keywords.add(m.Keyword.objects.create(game=pack, name=keyword.name))
    publish(pack)
    client.post(f"{path}packs/{pack.slug}/revisions/2/")
    assert "bog-troll" in offered(client, path, f"keyword={keyword.key}")


def test_its_units_counts_can_be_corrected_as_a_datasheets_can(client, marsh):
    _, path, add = marsh
    tap(client, path, add)
    line = force_at(path).units[-1].line
    client.post(f"{path}lines/{line}/counts/", {"models": "3"})
    assert force_at(path).unit_on(line).figures == 3


def test_a_unit_of_one_of_the_games_factions_is_kept_for_it(client, marsh):
    pack, path, add = marsh
    faction = m.Faction.objects.create(game=pack, name="Coast")
    change_troll(pack, faction=faction)
    assert "bog-troll" in offered(client, path)
    m.Faction.objects.filter(pk=faction.pk).update(name="Reed Legion")
    publish(pack)
    assert "bog-troll" not in offered(client, path)
    tap(client, path, add)
    assert codes(force_at(path)) == ["not-allowed", "house-rules"]


@pytest.mark.parametrize("currency", ["", "gold"])
def test_its_costs_are_in_the_games_currency(client, currency):
    pack = space_pack()
    change_pack(pack, currency=currency)
    m.Limit.objects.create(game=pack, bound="most", amount=20, of_cost=True)
    publish(pack)
    force = force_at(with_troll(client, pack))
    assert force.unit_on(2).cost == 30
    assert f"20 {force.currency}" in force.findings[0].message


def test_in_a_game_with_no_points_it_has_no_costs(client):
    game = m.Game.objects.get(slug=SC)
    change_pack(game, currency="", sizes="")
    publish(game)
    path = with_troll(client, space_pack())
    assert (force_at(path).total, force_at(path).unit_on(2).cost) == (None, None)
    page = words(client.get(f"{path}?open=2"))
    assert ("+5" in page, "point limit" in page, "do not count Bog Troll" in page) == (False, False, True)


def test_it_asks_nothing_of_a_roster_that_has_none_of_it(client):
    pack, path = space_pack(), imported(client, SC, "Marine")
    m.Limit.objects.create(game=pack, bound="least", amount=2)
    publish(pack)
    turn_on(client, path, pack.slug)
    assert force_at(path).verdict == "Legal"
    assert codes(force_at(with_troll(client, pack))) == ["too-few", "house-rules"]


def test_its_squads_and_its_picks_for_the_whole_roster_work_as_a_games_do(client):
    pack = space_pack()
    omens = m.OptionGroup.objects.create(game=pack, name="Omens", whole_roster=True)
    m.Option.objects.create(game=pack, name="Fog", cost=7, group=omens)
    change_troll(pack, most_size=5, cost_per_figure=Decimal(2))
    path = with_troll(client, pack)
    assert offered(client, path)[-1] == "fog"
    tap(client, path, f"add {pack_key(pack.slug, 'fog')}")
    tap(client, path, "figures 2 1 4")
    assert {unit.name: unit.cost for unit in force_at(path).units[1:]} == {"Bog Troll": 38, "Fog": 7}


def test_a_line_whose_unit_has_left_the_pack_is_shown_and_can_be_removed(client):
    pack = space_pack()
    path = with_troll(client, pack)
    m.Unit.objects.filter(game=pack).delete()
    publish(pack)
    assert "Bog Beasts has no Bog Troll now" in words(client.post(f"{path}packs/{pack.slug}/revisions/2/", follow=True))
    tap(client, path, "remove 2")
    assert (force_at(path).verdict, len(stored(path).choices["selections"])) == ("Legal", 1)


def test_a_roster_whose_faction_has_left_the_game_still_opens(client, marsh):
    _, path, add = marsh
    tap(client, path, add)
    roster = stored(path)
    roster.choices["faction"] = roster.choices["forces"][0]["catalogue"] = "gone"
    roster.save()
    assert "Bog Troll" in words(client.get(path))


def test_a_tap_asks_the_database_no_more_for_three_packs_than_for_one(client):
    path, counts = with_troll(client, space_pack()), []
    for slugs in ((), ("second", "third")):
        for slug in slugs:
            turn_on(client, path, space_pack(slug=slug).slug)
        tap(client, path, "more 1")
        with CaptureQueriesContext(connection) as queries:
            tap(client, path, "more 1")
        counts.append(len(queries))
    assert counts[0] == counts[1]
