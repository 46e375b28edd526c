"""A list is checked by the event's limit, scenario and revision, in authored and community games alike."""

import ast

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from armybuilder.events.models import Entry
from armybuilder.exchange import exports
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.models import ImportedFile, Roster
from catalog.models import Game, Option, Unit
from catalog.revisions import publish
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.events.club import Club, fields, roster_id
from tests.exchange.samples import as_xml
from tests.exchange.samples import roster as foreign_roster
from tests.helpers import ANTS, SC, SST, army, change_unit, force_at, imported, stored, tap, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
LANTERN = "lantern-war"
WARDENS = ("Faction: Wardens", "Battle Size: Battle", "Doctrine: Iron Wall", "Warden Captain: Warlord", "Warden Squad")


def rekey(model, key, new_key, **values):
    row = model.objects.get(game__slug=SC, key=key)
    model.objects.filter(pk=row.pk).update(key=new_key, **values)
    publish(row.game)


def test_the_players_own_limit_and_scenario_count_for_nothing():
    club = Club()
    wren = club.enter("Wren", "Scenario: Invasion", "Side: Attacker", "Limit: 300", "9x Marine")
    assert force_at(wren.roster).legal
    assert club.table() == [["Wren", "Terran", "117 / 100 pts", "Not legal", "17 pts over the limit of 100."]]
    assert "Invasion" not in words(wren.get(wren.entry))


def test_a_side_must_be_chosen_and_brings_its_limit(client):
    club, roster = Club(scenario="invasion", limit=""), imported(client, SC, "10x Marine")
    assert "200 pts as Attacker or 115 pts as Defender" in words(client.get(club.path))
    assert "Which side do you play?" in words(club.submit(client, roster, "Wren", "?side=umpire")) and not club.table()
    club.submit(client, roster, "Wren", "?side=defender")
    assert club.table()[0][1:4] == ["Terran as Defender", "130 / 115 pts", "Not legal"]
    assert "130 / 115 pts" in words(client.get(club.submit_path(roster)))


def test_new_terms_check_every_entry_again():
    club = Club()
    wren = club.enter("Wren", "9x Marine")
    club.organiser.post(f"{club.path}edit/", fields(limit="120 pts"))
    assert "117 / 120 pts Legal" in words(wren.get(club.path))
    club.organiser.post(f"{club.path}edit/", fields(limit="120", scenario="invasion"))
    assert club.table()[0][3] == "Not legal" and "Choose a side" in club.table()[0][4]


@pytest.mark.parametrize(
    "game, terms, start, size",
    [
        (SC, {"limit": "150"}, "protoss", "0 / 150 pts"),
        (SC, {"limit": "", "scenario": "invasion"}, "zerg/invasion/defender", "0 / 115 pts"),
        (ANTS, {"scenario": "mechaants-vs-cyberspider"}, "/mechaants-vs-cyberspider/spider", "1 model"),
    ],
)
def test_one_tap_starts_a_roster_on_the_terms_with_a_way_back(client, game, terms, start, size):
    club = Club(game, **terms)
    roster = client.post(f"{club.path}start/", {"start": start}).url
    assert force_at(roster).size == size and club.submit_path(roster) in client.get(roster).text
    assert "Edit it first" in words(client.get(club.submit_path(roster)))


def test_a_start_that_the_event_does_not_offer_is_refused(client):
    answer = client.post(f"{Club().path}start/", {"start": "terran/invasion/attacker"}, follow=True)
    assert "Choose again" in words(answer) and not Roster.objects.exists()


def test_the_event_and_its_rosters_keep_their_revision(client):
    club = Club()
    change_unit("marine", cost=1)
    roster = client.post(f"{club.path}start/", {"start": "terran"}).url
    client.get(roster)
    tap(client, roster, "add marine")
    assert force_at(roster).total == 13 and "Newer data" not in words(client.get(roster))
    assert force_at(club.enter("Wren", "8x Marine").roster).total == 8
    assert club.table()[0][2:4] == ["104 / 100 pts", "Not legal"]
    club.pass_the_deadline(days=15)
    page = words(client.get(roster))
    assert "Newer data exists" in page and "Frost Cup" not in page


def test_a_unit_that_the_events_revision_lacks_is_named():
    club = Club()
    rekey(Unit, "ghost", "spectre", name="Spectre")
    wren = club.enter("Wren", "Marine", "2x Spectre")
    lost = "2× Spectre is not in this event’s revision of the game, and is not counted."
    assert club.table()[0][2:] == ["13 / 100 pts", "Not legal", lost] and lost in words(wren.get(wren.entry))
    copy = wren.post(f"{club.path}adapt/{roster_id(wren.roster)}/", follow=True)
    assert "lacks 2× Spectre" in words(copy) and force_at(wren.roster).models == 3


def test_an_option_that_the_events_revision_lacks_is_named(client):
    club = Club(SST, scenario="deathmatch")
    roster = client.post(f"{club.path}start/", {"start": "/deathmatch/"}).url
    key = next(line for line in stored(roster).choices["selections"] if line.get("options"))["options"][0]["key"]
    option = Option.objects.get(game__slug=SST, key=key)
    Option.objects.filter(pk=option.pk).update(key="renamed")
    choices = str(stored(roster).choices).replace(f"'{key}'", "'renamed'")
    Roster.objects.update(revision=publish(option.game), choices=ast.literal_eval(choices))
    club.submit(client, roster, "Wren")
    finding = Entry.objects.get().outcome["findings"][0]
    assert " of " in finding and "is not in this event’s revision" in finding


def test_a_unit_that_the_player_no_longer_sees_does_not_come_back(client):
    club, roster = Club(), imported(client, SC, "Marine", "Ghost")
    rekey(Unit, "ghost", "spectre")
    Roster.objects.update(revision=Game.objects.get(slug=SC).current)
    club.submit(client, roster, "Wren")
    assert club.table()[0][2:4] == ["13 / 100 pts", "Legal"]


def test_a_roster_of_another_game_is_refused_by_name(client):
    club, other = Club(), imported(client, SST, "Trooper")
    foreign = client.post("/import/", {"file": SimpleUploadedFile("a.ros", as_xml(foreign_roster()))}).url
    for roster in (other, foreign.partition("?")[0]):
        assert f"That roster is for {force_at(roster).game_title}" in words(club.submit(client, roster, "Wren"))
    assert not Entry.objects.exists() and "Submit one of your rosters" not in words(client.get(club.path))


def test_a_community_list_is_checked_by_the_events_limits_and_revision():
    load_game(FILES)
    club = Club(LANTERN, limit="300")
    club.enter("Wren", WARDENS[0], "Limit in Favour: 1", *WARDENS[1:], "Beacon Wagon")
    load_game({**FILES, "Wardens.cat": FILES["Wardens.cat"].replace(b'"ram"', b'"horn"')})
    club.enter("Yara", *WARDENS[:-1], "Beacon Wagon: Ram")
    wren, yara = club.table()
    assert wren == ["Wren", "Wardens", "310 / 300 pts", "Not legal", "10 pts over the limit of 300."]
    assert yara[3] == "Not legal" and "Ram of Beacon Wagon is not in this revision" in yara[4]


def test_another_builders_roster_is_rebuilt_and_repriced(client):
    load_game(FILES)
    club, ours = Club(LANTERN, limit="160"), army(LANTERN, *WARDENS)
    cheap = exports.as_ros(ours).replace('value="80"', 'value="8"').encode()
    check = client.post(f"{club.path}import/", {"file": SimpleUploadedFile("dusk.ros", cheap)}, follow=True)
    assert "170 / 160 pts Not legal" in words(check) and "Rebuilt from your file" in words(check)
    roster = Roster.objects.get().get_absolute_url()
    assert force_at(roster).units[2].cost == 8 and club.submit_path(roster) in client.get(club.path).text
    club.submit(client, roster, "Wren")
    assert club.table()[0][2:4] == ["170 / 160 pts", "Not legal"] and "Submitted to" in words(client.get(roster))


def test_the_organiser_enters_another_builders_file_for_a_player():
    load_game(FILES)
    club, cheap = Club(LANTERN, limit="160"), exports.as_ros(army(LANTERN, *WARDENS)).replace('value="80"', 'value="8"')
    page = club.organiser.post(f"{club.path}players/", {"player": "Lark", "with_list": "yes"}).url
    club.organiser.post(page, {"file": SimpleUploadedFile("dusk.ros", cheap.encode())})
    assert (
        club.table()[0][:4] == ["Lark", "Wardens", "170 / 160 pts", "Not legal"] and not ImportedFile.objects.exists()
    )


def test_a_roster_with_cards_and_no_choices_is_refused(client):
    load_game(FILES)
    cards = exports.as_json(read_list(exports.as_ros(army(LANTERN, *WARDENS))))
    answer = client.post(f"{Club(LANTERN).path}import/", {"text": cards}, follow=True)
    assert "cannot be checked" in words(answer)


def test_a_list_typed_for_the_event_is_kept_on_its_terms(client):
    check = client.post(f"{Club(limit='150').path}import/", {"text": "Limit: 300\n2x Marine"}, follow=True)
    assert "Edit it first" in words(check) and force_at(Roster.objects.get().get_absolute_url()).size == "26 / 150 pts"


def test_a_list_that_cannot_be_read_stays_in_its_box(client):
    answer = client.post(f"{Club().path}import/", {"text": "Game: chess\n2x Marine"})
    assert answer.context["form"].errors and "2x Marine</textarea>" in answer.text


@pytest.mark.parametrize("form", ["typed", "titled", "json"])
def test_an_imported_list_is_read_by_the_events_revision(client, form):
    club, ours = Club(), army(SC, "Marine", "2x Ghost")
    typed = "Marine\n2x Ghost"
    text = {"typed": typed, "titled": f"Game: {ours.force.game_title}\n{typed}", "json": exports.as_json(ours)}[form]
    rekey(Unit, "ghost", "spectre", name="Spectre")
    assert "61 / 100 pts Legal" in words(client.post(f"{club.path}import/", {"text": text}, follow=True))
    assert Roster.objects.get().revision == club.event.revision


def test_a_list_written_for_a_newer_revision_is_still_taken(client):
    club = Club()
    change_unit("ghost", name="Spectre", cost=1)
    for text in ("Marine\n2x Spectre", "Marine\nSpectre\nSpectre"):
        assert "61 / 100 pts Legal" in words(client.post(f"{club.path}import/", {"text": text}, follow=True))
