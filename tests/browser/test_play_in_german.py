"""A game, and what is kept for it, through a change of language."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TARGETS, SPOILT_WORDS
from tests.browser.test_play import count, play, shared_swarm, tap, wait_until_kept
from tests.browser.test_reporting_from_play import WAITING, join, league, report  # noqa: F401
from tests.helpers import SC, listing
from tests.languages.compiling import compile_into, only_this_german, speaking

pytestmark = pytest.mark.database_free
GERMAN = {
    "My army": "Meine Armee",
    "Opponent": "Gegner",
    "Cards": "Karten",
    "Odds": "Chancen",
    "Scores": "Punkte",
    "Undo": "Rückgängig",
    "Redo": "Wiederholen",
    "Next turn": "Nächster Zug",
    "Remove": "Entfernen",
    "No connection": "Keine Verbindung",
    "Models left": "Modelle übrig",
    "My {name}": "{name} (ich)",
    "My {name}: {count}": "{name} (ich): {count}",
    "Undone: {move}": "Zurückgenommen: {move}",
    "Turn {count}": "Zug {count}",
    "Won against {name}": "Sieg gegen {name}",
    "Take it back": "Zurückziehen",
    "Build a roster, print its cards, and play it at the table with no connection.": "Stelle eine Armee auf.",
}
KEPT_LANGUAGES = """async () => {
  const responses = await (await caches.open("play")).matchAll();
  const pages = responses.filter(({ url }) => /(play|offline|against.*)\\/$/.test(url));
  return pages.map(({ headers }) => headers.get("Content-Language")).join();
}"""


@pytest.fixture(autouse=True)
def a_little_german(tmp_path):
    compile_into(tmp_path, "de", only_this_german(GERMAN))
    with speaking(tmp_path, {"en": "English", "de": "Deutsch"}):
        yield


def test_a_game_and_all_that_is_kept_follow_the_switch(visit, client):
    page = visit(320)
    builder = play(page, listing(SC, "Name: Raiders", "3x Marine"))
    page.goto(f"{builder}play/#against={shared_swarm(client)[1].split('/')[2]}")
    wait_until_kept(page, "/against/")
    tap(page, "Scores")
    page.get_by_label("Another score to keep").fill("Siegpunkte")
    tap(page, "Add")
    count(page, "My Siegpunkte").fill("2.5")
    tap(page, "Next turn")

    page.goto("/import/")
    tap(page, "Deutsch")
    for _ in range(300):
        if (languages := page.evaluate(KEPT_LANGUAGES)) == "de,de,de":
            break
        page.wait_for_timeout(100)
    assert languages == "de,de,de"
    assert page.locator("[rel=manifest]").get_attribute("crossorigin") == "use-credentials"
    assert page.request.get("/manifest.webmanifest").json()["description"] == "Stelle eine Armee auf."

    page.context.set_offline(True)
    page.goto("/")
    expect(page.get_by_role("heading", name="Keine Verbindung")).to_be_visible()
    expect(page.locator("#playable")).to_contain_text("Zug 2")
    page.get_by_role("link", name="Raiders").click()
    tap(page, "Gegner")
    expect(page.locator("#opponent .banner")).to_contain_text("Entfernen")
    tap(page, "Punkte")
    expect(page.locator("#scores")).to_contain_text("Modelle übrig")
    expect(count(page, "Siegpunkte (ich)")).to_have_value("2,5")
    for undone in ("Zug 2", "Siegpunkte (ich): 2,5"):
        tap(page, "Rückgängig")
        expect(page.locator("#toast")).to_have_text(f"Zurückgenommen: {undone}")
    assert page.evaluate(SPOILT_WORDS) == [] and page.evaluate(SMALL_TARGETS) == []
    count(page, "Siegpunkte (ich)").click()
    page.keyboard.type("1,5")
    expect(page.locator("#announcer")).to_have_text("Siegpunkte (ich): 1,5")


def test_a_waiting_report_follows_the_switch(visit, league):  # noqa: F811
    page = visit(service_workers="block")
    page.goto(join(page, league))
    page.route("**/from-play/**", lambda route: route.abort())
    tap(page, "Scores")
    count(page, "Their score").fill("many")
    report(page, "Won", "Rook")
    expect(page.locator("#report-form")).to_be_visible()
    count(page, "Their score").fill("")
    tap(page, "Send the result")
    page.goto("/import/")
    expect(page.locator("#waiting-reports")).to_contain_text(f"Won against Rook{WAITING}")
    tap(page, "Deutsch")
    expect(page.locator("#waiting-reports")).to_contain_text("Sieg gegen Rook")
    expect(page.get_by_role("button", name="Zurückziehen")).to_be_visible()
