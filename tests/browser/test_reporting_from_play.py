"""Reporting a battle from Play in a real browser, with and without a connection."""

import json

import pytest
from playwright.sync_api import expect

from armybuilder.battles import participants, reporting, rounds
from armybuilder.battles.models import Battle, State
from armybuilder.battles.signals import asking_where_it_fights
from armybuilder.rosters.access import Keeper
from tests.battles.league import League
from tests.browser.accessibility import SMALL_TARGETS, serious_findings
from tests.browser.signing_in import sign_in
from tests.browser.test_play import build, count, post, tap, wait_until_kept
from tests.campaigns.club import Club as CampaignClub
from tests.events.club import Club
from tests.helpers import SC, listing, stored

pytestmark = pytest.mark.database_free
WAITING = "Not sent yet. It waits on this device"


@pytest.fixture
def league(settings, transactional_db):
    """Its `own` participant is that of every roster."""
    settings.ROOT_URLCONF, league = "tests.battles.league", League("Rook", "<i>Kite")

    def answer(**kwargs):
        return [(league, league.own)]

    asking_where_it_fights.connect(answer)
    yield league
    asking_where_it_fights.disconnect(answer)


def join(page, league):
    builder = build(page, listing(SC, "3x Marine", "Ghost"))
    roster = stored(builder)
    league.own = participants.add(league.competition, name="Wren", keeper=Keeper(roster.owner_id, roster.guest))
    return f"{builder}play/"


def open_play(page, path):
    page.goto(path)
    expect(page.locator("#kept")).to_contain_text("Ready to play with no connection")


def against(page):
    return page.get_by_role("combobox", name="Against")


def report(page, result, name=None):
    if name:
        against(page).select_option(label=name)
    page.get_by_role("radio", name=result).check()
    tap(page, "Send the result")


def sides(battle):
    return [(str(side), side.result, side.score) for side in battle.all_sides]


def test_games_played_with_no_connection_are_sent_from_the_next_page_once(visit, league):
    page, league.after = visit(320), "/after/"
    path = join(page, league)
    open_play(page, path)
    page.context.set_offline(True)
    tap(page, "Down: Marine 1", "Down: Marine 3", "Scores")
    count(page, "Their score").fill("0")
    against(page).select_option(label="Rook")
    expect(page.get_by_role("radio", name="Won")).to_be_checked()
    tap(page, "Send the result")
    page.reload()
    tap(page, "Scores")
    expect(page.locator("#reports")).to_contain_text(f"League · Won 2–0 against Rook{WAITING}")
    expect(page.locator("#report-form")).to_be_hidden()
    assert json.loads(page.evaluate("(path) => localStorage['play:' + path]", path))["fallen"] == {"1": 2, "2": 0}

    tap(page, "New game")
    against(page).select_option(label="<i>Kite")
    tap(page, "Add another side")
    against(page).last.select_option(label="Somebody else…")
    page.get_by_role("textbox", name="Their name").fill("Lark")
    count(page, "Their score").last.fill("4.5")
    page.get_by_role("radio", name="Lost").check()
    for place, result in enumerate(("Lost", "Won")):
        page.get_by_role("combobox", name="Their result").nth(place).select_option(label=result)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert not page.evaluate(SMALL_TARGETS) and not serious_findings(page)
    tap(page, "Send the result")
    page.goto("/")
    expect(page.get_by_text(WAITING)).to_have_count(2)

    # The page that kept them is closed, and its CSRF token is no longer good.
    page.goto("about:blank")
    page.context.clear_cookies(name="csrftoken")
    page.context.set_offline(False)
    assert not Battle.objects.exists()
    second_tab = page.context.new_page()
    for tab in (page, second_tab):
        tab.goto("/import/", wait_until="commit")
    expect(page.get_by_role("link", name="After the battle")).to_have_count(2)
    first, second = Battle.objects.order_by("pk")
    assert sides(first) == [("Wren", "win", 2), ("Rook", "loss", 0)]
    assert sides(second) == [("Wren", "loss", 4), ("<i>Kite", "loss", None), ("Lark", "win", 4.5)]
    assert [battle.side_of(league.own).fallen for battle in (first, second)] == [{"1": 2, "2": 0}, {"1": 0, "2": 0}]

    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("/", wait_until="networkidle")
    assert any("installed.js" in url for url in asked) and not any("outbox" in url for url in asked)


def test_a_lost_answer_makes_no_second_battle_and_signing_out_warns(visit, league):
    page = visit(service_workers="block")
    sign_in(page)
    page.goto(join(page, league))

    def lose_the_answer(route):
        if route.request.method == "POST":
            route.fetch()
        route.abort() if Battle.objects.exists() else route.continue_()

    tap(page, "Scores")
    page.context.set_offline(True)
    report(page, "Lost", "Rook")
    page.once("dialog", lambda dialog: dialog.accept())
    tap(page, "Take it back")
    page.context.set_offline(False)
    page.route("**/from-play/**", lose_the_answer)
    count(page, "Their score").fill("4")
    report(page, "Drew", "Rook")
    expect(page.locator("#reports")).to_contain_text(WAITING)
    page.goto("/account/")
    expect(page.get_by_text(WAITING)).to_be_visible()
    warnings = []
    page.on("dialog", lambda dialog: (warnings.append(dialog.message), dialog.dismiss()))
    tap(page, "Sign out")
    assert "signing out loses it" in warnings[0]

    page.unroute("**/from-play/**")
    reporting.confirm(Battle.objects.get(), own=league.players[0])
    cookies = page.context.cookies()
    page.context.clear_cookies()
    page.goto("/")
    expect(page.get_by_text("Not recorded. This browser is no longer signed in")).to_be_visible()
    page.context.add_cookies(cookies)
    page.goto("/account/")
    expect(page.get_by_text("Confirmed: Wren drew with Rook, 4 to 4.")).to_be_visible()
    tap(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert Battle.objects.count() == len(warnings) == 1 and page.evaluate("localStorage.length") == 0


def test_at_an_event_a_stale_pairing_is_refused_and_kept_and_the_new_one_is_offered(visit):
    club, page = Club(scenario="annihilation"), visit()
    club.enter("Rook", "2x Zergling")
    builder = build(page, listing(SC, "Marine"))
    post(page, club.submit_path(builder), player="Wren")
    competition, entry = club.event.competition, club.event.entries.get(player="Wren").get_absolute_url()
    open_play(page, f"{entry}play/")
    tap(page, "Scores")
    expect(page.locator("#report")).to_be_hidden()

    first = rounds.pair_round(competition, number=1)
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(against(page).locator("option:checked")).to_have_text("Round 1: Rook")
    page.context.set_offline(True)
    rounds.take_back(first)
    rounds.pair_round(competition, number=1)
    page.reload()
    tap(page, "Scores")
    report(page, "Won")
    page.context.set_offline(False)
    expect(page.locator("#reports")).to_contain_text("Not recorded. The organiser has changed the pairings")
    page.reload()
    tap(page, "Scores")
    expect(page.locator("#reports")).to_contain_text("Frost Cup · Round 1 · Won against Rook")
    assert Battle.objects.get().state == State.PAIRED

    tap(page, "Dismiss")
    report(page, "Won")
    expect(page.locator("#reports")).to_contain_text("Sent. It has yet to be confirmed.")
    assert sorted(sides(Battle.objects.get())) == [("Rook", "loss", None), ("Wren", "win", 13)]

    tap(page, "New game")
    page.context.set_offline(True)
    report(page, "Lost", "Rook")
    page.goto("about:blank")
    club.event.delete()
    page.context.set_offline(False)
    page.goto("/")
    expect(page.locator("#waiting-reports")).to_contain_text("Lost against RookNot recorded.")
    tap(page, "Dismiss")
    expect(page.locator("#waiting-reports")).to_be_empty()


def test_the_next_round_offers_a_fresh_game_against_its_opponent(visit):
    club, page = Club(scenario="annihilation"), visit()
    club.enter("Rook", "2x Zergling")
    builder = build(page, listing(SC, "Marine"))
    post(page, club.submit_path(builder), player="Wren")
    club.pair()
    open_play(page, f"{builder}play/")
    page.locator("#mine [data-do=down]").click()
    expect(page.locator("#next-game")).to_be_hidden()
    club.report("Wren", "Rook")
    club.pair()
    page.reload()
    expect(page.locator("#next-game")).to_contain_text("Round 2: Rook")
    tap(page, "Start afresh", "Scores")
    expect(page.locator("#opponent h2").first).to_contain_text("Rook")
    expect(against(page).locator("option:checked")).to_have_text("Round 2: Rook")
    expect(count(page, "My score")).to_have_value("1")  # the Marine stands again
    expect(page.locator("#next-game")).to_be_hidden()


def test_a_campaigns_roster_is_the_opponent_with_no_connection_and_the_report_leads_on(visit, live_server):
    club, page = CampaignClub(), visit()
    crows, rats = club.founded("Crows"), club.founded("Rats")
    club.founded("Owls")
    cookies = crows.client.cookies.items()
    page.context.add_cookies([{"name": name, "value": each.value, "url": live_server.url} for name, each in cookies])
    open_play(page, f"{crows.builder}play/")
    page.locator("#mine [data-do=down]").click()
    tap(page, "Opponent")
    page.get_by_label("Link to their roster").fill(live_server.url + rats.path)
    tap(page, "Open")
    wait_until_kept(page, f"/against{rats.path}")
    page.context.set_offline(True)
    page.reload()
    tap(page, "Scores")
    expect(page.locator("#opponent h2").first).to_contain_text("Rats")
    expect(against(page).locator("option:checked")).to_have_text("Rats")
    report(page, "Lost")
    page.context.set_offline(False)
    page.get_by_role("link", name="After the battle").click()
    page.wait_for_url("**/after/**")
    assert Battle.objects.get().side_of(crows.warband.participant).fallen == {str(crows.captain): 1}
