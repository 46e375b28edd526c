"""A scenario and its sides on a game's Print page, as a browser with no script sends the form."""

import pytest

from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import plan
from catalog.content.planning import checked
from catalog.engines.authored.compile import compile_ruleset
from catalog.rules.choices import Choices
from tests.helpers import ANTS, SC, SST, imported
from tests.pdfs import text_of
from tests.printing.print_page import job_of, sent
from tests.printing.subjects import units_of
from tests.sixth_game import add, sixth_game

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def roster_sheets(job):
    return [part.force.title for part in job.parts if part.title == "Roster sheet"]


def test_a_form_built_for_another_scenario_prints_the_whole_of_the_new_one(client):
    page = client.get(f"/games/{SST}/print/?kind=pack")
    page = sent(client, page, scenario="Meltdown")
    assert len(roster_sheets(job_of(page))) == 2
    job = job_of(sent(client, page, scenario=""))
    assert not roster_sheets(job) and job.parts[0].title == "Cards"


def test_a_part_that_is_unticked_stays_out_while_the_scenario_is_the_same(client):
    page = client.get(f"/games/{SST}/print/?kind=pack&scenario=meltdown")
    assert [part.title for part in job_of(sent(client, page, parts=["", "tokens"])).parts] == ["Tokens"]


def test_a_unit_of_the_last_scenario_is_forgotten_with_it(client):
    page = client.get(f"/games/{ANTS}/print/?kind=cards")
    job = job_of(sent(client, page, side="Ants", only="CyberSpider"))
    assert {card.unit.faction.key for card in job.parts[0].cards} == {"ants"}


def test_a_set_force_is_printed_for_both_players_until_that_is_unticked(client):
    page = sent(client, client.get(f"/games/{SST}/print/"), scenario="Meltdown", kind="roster")
    assert len(roster_sheets(job_of(page))) == 2
    assert len(roster_sheets(job_of(sent(client, page, both_sides=[])))) == 1
    cards = job_of(sent(client, page, kind="cards")).parts[0].cards
    assert len({card.unit.faction.colour for card in cards}) == 2


def test_a_roster_offers_its_opponents_set_force(client):
    page = client.get(imported(client, ANTS, "Side: Spider") + "print/?kind=roster")
    assert [len(roster_sheets(job_of(each))) for each in (page, sent(client, page, both_sides="on"))] == [1, 2]
    assert "both_sides" not in client.get(imported(client, SC, "Marine") + "print/").text


def test_the_command_says_when_it_prints_for_one_player(run, tmp_path):
    arguments = ["print", "roster", "--game", SST, "--scenario", "Meltdown", "-o", "o.pdf"]
    assert "--both-sides" in run(*arguments).err and "secondplayer" not in text_of(tmp_path / "o.pdf")
    assert run(*arguments, "--both-sides").err == "" and "secondplayer" in text_of(tmp_path / "o.pdf")


def test_a_side_is_chosen_and_goes_with_its_scenario(client):
    page = sent(client, client.get(f"/games/{SC}/print/?faction=zerg"), scenario="Invasion!")
    page = sent(client, page, side="Defender")
    assert "doubled" in job_of(page).parts[0].cards[0].scenario.text
    assert sent(client, page, scenario="Annihilation!").context["force"].mission == "Annihilation!"


def test_sides_that_share_a_set_force_each_get_their_own_rule():
    game = sixth_game()
    add(game, "scenario", "Ford", set_force=[{"key": "warden"}])
    for name in ("North", "South"):
        add(game, "side", name, scenario="ford", card_rule=f"Enter from the {name}.")
    subject = units_of(compile_ruleset(checked(game), 1), Choices(scenario="ford"))
    cards = plan("cards", subject, Options()).parts[0].cards
    assert [card.scenario.text for card in cards] == ["Enter from the North.", "Enter from the South."]
    assert cards[0].unit.faction.colour != cards[1].unit.faction.colour
