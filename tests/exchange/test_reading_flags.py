"""`--lenient` and `--game`, in the commands and the API."""

import json

import pytest

from tests.exchange.twin_game import add_twin_game
from tests.helpers import SC, listing

pytestmark = pytest.mark.django_db
COMMANDS = [("validate",), ("convert", "--to", "text"), ("print", "roster", "-o", "out.pdf")]
DOUBTFUL = listing(SC, "2x Marine", "Ghots")


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_doubtful_line_is_refused_unless_the_command_is_lenient(run, command):
    strict = run(*command, "list.txt", text=DOUBTFUL)
    lenient = run(*command, "list.txt", "--lenient")
    assert (strict.status, lenient.status) == (2, 0)
    assert "Ghots" in strict.err and "Ghots" in lenient.err


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_a_command_is_told_which_of_two_games_is_meant(run, command):
    add_twin_game()
    assert run(*command, "list.txt", text="2x Marine").status == 2
    assert run(*command, "list.txt", "--game", "twin").status == 0
    unknown = run(*command, "list.txt", "--game", "nonesuch")
    assert (unknown.status, "nonesuch" in unknown.err) == (2, True)


def test_a_list_that_names_its_game_keeps_it(run):
    add_twin_game()
    assert json.loads(run("validate", "list.txt", "--json", "--game", "twin", text="Marine").out)["game"] == "twin"
    assert json.loads(run("validate", "list.txt", "--json", "--game", "twin", text=listing(SC)).out)["game"] == SC


def test_the_api_takes_both(client):
    add_twin_game()

    def post(route):
        return client.post(f"/api/v1/{route}", "2x Marine\nGhots", "text/plain")

    assert [post(f"validate?{query}").status_code for query in ("", "game=twin", "lenient=true")] == [400] * 3
    report = post("validate?game=twin&lenient=true").json()
    assert (report["game"], report["total"]) == ("twin", 26)
    assert "Ghots" in report["remarks"][0]
    assert post("print?kind=roster&game=twin").status_code == 400
    assert post("print?kind=roster&game=twin&lenient=true").content.startswith(b"%PDF")
