"""What was written under English shows in its reader's language, and what programs read stays English."""

import pytest
from django.test import Client
from django.utils import translation

from armybuilder.events.models import Entry
from armybuilder.rosters.models import Roster, Step
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.events.club import Club
from tests.helpers import SC, imported, listing, stored, tap, words
from tests.languages import pseudo
from tests.languages.pseudo import speak

pytestmark = pytest.mark.django_db
OVER = "‹‹3 pts› over the limit of 10.›"


@pytest.fixture
def offered(tmp_path):
    with pseudo.offered(tmp_path):
        yield


def community_roster(client):
    return client.post(f"/games/{load_game(FILES).slug}/start/", {"start": "wardens"}).url.partition("?")[0]


def test_a_language_that_the_site_lacks_gets_english(client):
    answer = speak(client, "ja-JP,ja;q=0.9").get("/account/sign-in/")
    assert answer["Content-Language"] == "en" and "Password" in words(answer)
    assert translation.get_language() == "en"


def test_an_authored_finding_is_not_kept_from_one_language_to_another(client, offered):
    path = imported(client, SC, "Limit: 10", "Marine")
    assert "3 pts over the limit of 10. Remove something" in words(client.get(path))
    page = words(speak(client).get(path))
    assert f"‹{OVER} ‹Remove something, or raise the limit.››" in page and "10. Remove" not in page
    assert "‹" not in words(speak(client, "en").get(path))


def test_a_community_finding(client, offered):
    path = community_roster(client)
    assert "Choose your Doctrine." in words(client.get(path))
    assert "‹Choose your Doctrine.›" in words(speak(client).get(path))


def test_an_undo_step(client, offered):
    path = imported(client, SC, "Marine")
    tap(client, path, "add ghost")
    assert Step.objects.values_list("description", "message").get() == (
        "Added Ghost",
        {"code": "step.added", "values": {"name": "Ghost"}},
    )
    answer = tap(speak(client), path, "undo", version=stored(path).version).json()
    assert answer["detail"].startswith("‹‹Undone: ‹Added Ghost››. ")
    assert "Undone: ‹Added Ghost›" in words(client.get(path))
    tap(client, path, "add ghost")
    assert Step.objects.values_list("description", flat=True).get() == "Added Ghost"


@pytest.mark.parametrize(("tapped", "said"), [("more 1", "Added Go. "), ("up 1", "Moved Go! up. ")])
def test_a_name_loses_its_exclamation_mark_only_before_the_full_stop(client, tapped, said):
    path = imported(client, SC, 'Marine "Go!"')
    assert tap(client, path, tapped).json()["detail"].startswith(said)


def test_a_rosters_stored_outcome(client, offered):
    community_roster(client)
    before = Roster.objects.get().outcome
    assert "‹Not legal›" in words(speak(client).get("/rosters/"))
    assert Roster.objects.get().outcome == before and before["verdict"] == "Not legal"


def test_an_entrys_stored_outcome(offered):
    club = Club(limit="10")
    club.enter("Wren", "Marine")
    assert club.table()[0][2:] == ["13 / 10 pts", "Not legal", "3 pts over the limit of 10."]
    assert club.table(speak(club.organiser))[0][2:] == ["‹13 / ‹10 pts››", "‹Not legal›", OVER]


def test_codes_that_have_gone_show_their_stored_english(client, offered):
    club, gone = Club(limit="10"), {"code": "gone", "values": {}}
    path = club.enter("Wren", "Marine", client=client).roster
    tap(client, path, "add ghost")
    Step.objects.update(message=gone)
    changed = {"size": gone, "verdict": gone, "findings": [{"code": "over-limit", "values": {"by": 3}}]}
    Entry.objects.update(outcome={**Entry.objects.get().outcome, "messages": changed})
    assert club.table(speak(club.organiser))[0][2:] == ["13 / 10 pts", "Not legal", "3 pts over the limit of 10."]
    assert "‹Undone: Added Ghost›" in tap(speak(client), path, "undo", version=stored(path).version).json()["detail"]


def test_the_api_and_lists_stay_english(offered):
    client, text = speak(Client()), listing(SC, "Limit: 10", "Marine")
    (finding,) = client.post("/api/v1/validate", text, content_type="text/plain").json()["findings"]
    assert finding["message"] == "3 pts over the limit of 10. Remove something, or raise the limit."
    over = {"code": "amount", "values": {"amount": {"amount": "3"}, "currency": "pts"}}
    assert finding["sentences"] == [
        {"code": "over-limit", "values": {"over": over, "limit": {"amount": "10"}}},
        {"code": "raise-the-limit", "values": {}},
    ]
    path = imported(client, SC, "Limit: 10", "Marine")
    for ending in ("txt", "md", "json"):
        answer = client.get(f"{path}list.{ending}")
        assert answer.status_code == 200 and "‹" not in answer.text
