import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from tests.exchange.samples import as_xml, roster, zipped
from tests.helpers import ANTS, GAMES, SC, SST, imported, listing, stored, words
from tests.pdfs import cards_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def api():
    return Client(enforce_csrf_checks=True)


def post(api, route, body):
    return api.post(f"/api/v1/{route}", body, content_type="application/x-www-form-urlencoded")


def test_games_units_and_scenarios(api):
    assert {game["slug"] for game in api.get("/api/v1/games").json()} == set(GAMES)
    marine = api.get(f"/api/v1/games/{SC}/units").json()[1]
    assert (marine["cost"], marine["profiles"][0]["stats"]["DM"]) == (13, "20")
    assert [len(group["options"]) for group in api.get(f"/api/v1/games/{SST}/units").json()[0]["groups"]] == [7, 3]
    assert [side["limit"] for side in api.get(f"/api/v1/games/{SC}/scenarios").json()[3]["sides"]] == [200, 115]


def test_validate_answers_as_the_command_does(api, run):
    for data in (listing(SC, "8x Marine").encode(), zipped(as_xml(roster()))):
        expected = json.loads(run("validate", "list.txt", "--json", text=data).out)
        assert post(api, "validate", data).json() == expected
        assert api.post("/api/v1/validate", {"file": SimpleUploadedFile("a", data)}).json() == expected


def test_print(api):
    response = post(api, "print?kind=cards&size=tarot&each=true", listing(SC, "2x Marine"))
    assert [card.size for card in cards_of(response.content)] == [(70, 120)] * 2


def test_print_for_both_sides(api):
    one, both = (post(api, f"print?kind=cards&both_sides={it}", listing(ANTS, "Side: Spider")) for it in (False, True))
    assert len(cards_of(one.content)) == 1 < len(cards_of(both.content))


def test_a_shared_roster(api, client):
    path = imported(client, SC, "3x Marine")
    client.post(f"{path}share/", {"shared": "yes"})
    shared = api.get(f"/api/v1/shared/{stored(path).share_token}").json()
    assert (shared["total"], shared["units"][0]["count"], "3x Marine" in shared["text"]) == (39, 3, True)
    assert api.get(f"/api/v1/shared/{stored(path).public_id}").status_code == 404


def test_refusals_are_json_that_name_the_cause(api):
    for route, body, cause in (("validate", listing(SC, "Marnie"), "Line 2"), ("print?size=huge", listing(SC), "size")):
        response = post(api, route, body)
        assert response.status_code == 400 and cause in response.json()["detail"]
    assert "POST" in api.get("/api/v1/validate").json()["detail"]
    assert api.options("/api/v1/validate")["Access-Control-Allow-Origin"] == "*"
    assert api.get("/api/v1/nothing").json()["detail"]


def test_the_docs_describe_every_route(api):
    paths, page = api.get("/api/v1/openapi.json").json()["paths"], api.get("/api/v1/docs")
    assert len(paths) == 7 and all(path in words(page) for path in paths)
    assert "<script" not in page.text
