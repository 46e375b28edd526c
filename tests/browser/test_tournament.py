"""Nine players finish three rounds, with a drop and a disputed result."""

from collections import Counter
from itertools import chain

import pytest
from playwright.sync_api import expect

from armybuilder.battles.models import Battle
from tests.battles.league import League
from tests.browser.accessibility import assert_usable
from tests.events.club import Club

pytestmark = pytest.mark.database_free
NAMES = ["Auk", "Brant", "Crake", "Dunlin", "Eider", "Finch", "Grebe", "Heron", "Ibis"]


class Phones:
    """One page stands for everybody's phone, by changing its cookies."""

    def __init__(self, page, club):
        self.page, self.club, self.cookies = page, club, {}

    def give(self, name, client):
        self.cookies[name] = [{"name": key, "value": each.value} for key, each in client.cookies.items() if each.value]

    def of(self, name):
        self.page.context.clear_cookies()
        self.page.context.add_cookies([{**each, "domain": "localhost", "path": "/"} for each in self.cookies[name]])
        self.page.goto(self.club.path)
        return self.page


def tap(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def send_result(page, result, own_score, their_score):
    page.get_by_label(result, exact=True).check()
    page.get_by_label("Your score").fill(str(own_score))
    page.get_by_label("Score of").fill(str(their_score))
    tap(page, "Send the result")


def test_nine_players_finish_three_rounds(visit):
    club = Club(most_players="9")
    phones, desk = Phones(visit(java_script_enabled=False), club), Phones(visit(1280), club)
    desk.give("organiser", club.organiser)
    for name in NAMES[:7]:
        phones.give(name, club.enter(name, "Marine"))
    phones.cookies["Heron"] = []
    tap(phones.of("Heron"), "Sign up with just your name", "link")
    phones.page.get_by_label("Your name").fill("Heron")
    tap(phones.page, "Sign up")
    phones.cookies["Heron"] = [{"name": c["name"], "value": c["value"]} for c in phones.page.context.cookies()]
    organiser = desk.of("organiser")
    tap(organiser, "Players", "link")
    organiser.get_by_label("Name").fill("Ibis")  # who has no phone
    tap(organiser, "Add")
    tap(desk.of("organiser"), "Rounds", "link")

    points, meetings, byes, is_dispute_due = Counter(), [], [], True
    for number in (1, 2, 3):
        tap(organiser, f"Pair round {number}")
        expect(organiser.get_by_text(f"Round {number} is paired")).to_be_visible()
        tables = [sorted(row.locator("bdi").all_inner_texts()) for row in organiser.locator(".battle").all()]
        assert sorted(chain(*tables)) == [name for name in NAMES if (name, number) != ("Grebe", 3)]
        for winner, *losers in tables:  # the earlier name always wins
            points[winner] += 3
            (meetings if losers else byes).append((winner, *losers))
            if losers == ["Ibis"]:
                organiser.get_by_role("link", name="Ibis").click()
                organiser.get_by_label(f"{winner} won").check()
                tap(organiser, "Save the result")
            elif losers:
                expect(phones.of(winner).get_by_role("heading", name=f"Against {losers[0]}")).to_be_visible()
                send_result(phones.page, "Won", 15, 5)
                if is_dispute_due and number == 2:
                    dispute(phones, desk, winner, losers[0])
                    is_dispute_due = False
                else:
                    tap(phones.of(losers[0]), "Confirm")
        if number == 2:
            phones.of("Grebe").get_by_text("Leaving early?").click()
            tap(phones.page, "Drop out")
        desk.of("organiser")

    assert len(set(meetings)) == 12 and len(set(byes)) == 2 and not is_dispute_due
    assert set(Battle.objects.values_list("state", flat=True)) == {"confirmed"}
    assert_usable(organiser, 320, "light")
    tap(organiser, "Full table", "link")
    shown = zip(*(organiser.locator(cell).all_inner_texts() for cell in ("tbody bdi", ".points")), strict=True)
    table = {name: int(figure) for name, figure in shown}
    assert table == {name: points[name] for name in NAMES} and list(table.values()) == sorted(table.values())[::-1]
    expect(organiser.get_by_role("row", name="Grebe")).to_contain_text("Dropped")


def dispute(phones, desk, winner, loser):
    phones.of(loser).get_by_text("Disagree").click()
    send_result(phones.page, "Drew", 10, 10)
    organiser = desk.of("organiser")
    expect(organiser.locator(".claims li", has_text=f"version of {loser}")).to_contain_text("10 to 10")
    organiser.locator(".claims li", has_text=f"{winner} beat {loser}, 15 to 5").get_by_role("button").click()


@pytest.mark.urls("tests.battles.league")
def test_the_projector_turns_its_screens_and_outlasts_a_lost_connection(visit):
    league, page = League(*(f"Player {number:02}" for number in range(70))), visit(1280)
    page.clock.install()
    page.goto(f"{league.path}projector/?show=standings")
    expect(page.get_by_text("1 / 2")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    league.report(league.players[69], "Ogres")
    page.clock.run_for(10_000)
    expect(page.get_by_text("2 / 2")).to_be_visible()
    page.context.set_offline(True)
    page.clock.run_for(10_000)
    expect(page.get_by_text("may be out of date")).to_be_visible()
    expect(page.get_by_role("row").nth(1)).to_contain_text("Player 69")
