"""The builder and Play, in the German that we ship, on the narrowest phone."""

import pytest

from tests.browser.accessibility import SMALL_TARGETS, SPOILT_WORDS
from tests.community import loading, small_game
from tests.helpers import SC, listing

pytestmark = pytest.mark.database_free


def faults_of(page):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
    page.evaluate("document.fonts.ready")
    assert page.locator("html").get_attribute("lang") == "de"
    return [*page.evaluate(SPOILT_WORDS), *page.evaluate(SMALL_TARGETS)]


def assert_fits(page, builder):
    for rest in ("", "?tab=list", "?tab=list&open=1", "?tab=list&open=4"):
        page.goto(builder + rest)
        assert faults_of(page) == [], rest
    page.goto(f"{builder}play/")
    page.locator("#dock nav button:visible").first.wait_for()
    for tab in page.locator("#dock nav button:visible").all():
        tab.click()
        assert faults_of(page) == [], tab.inner_text()


def test_an_authored_game(visit):
    page = visit(320, locale="de")
    page.goto("/import/")
    page.locator("textarea").fill(listing(SC, "Scenario: Annihilation!", "Limit: 50", "3x Marine", "Thor", "Medivac"))
    page.locator("main .button.primary").click()
    page.wait_for_url("**/rosters/**")
    assert_fits(page, page.url.partition("?")[0])


def test_a_community_game(visit):
    page = visit(320, locale="de")
    page.goto(f"/games/{loading.load_game(small_game.FILES).slug}/")
    page.get_by_role("button", name="Wardens").click()
    for unit in ("Warden Captain", "Warden Squad"):
        with page.expect_response(lambda answer: "/edit/" in answer.url):
            page.get_by_role("button", name=f"{unit} hinzufügen").click()
    assert_fits(page, page.url.partition("?")[0])


def test_a_faction_with_a_long_word_takes_a_row_of_its_own(visit):
    names = ["Hafenstadtwachleute", *(f"Clan {number}" for number in range(9))]
    clans = {f"{name}.cat": loading.catalogue(name, system=small_game.SYSTEM) for name in names}
    page = visit(320, locale="de")
    page.goto(f"/games/{loading.load_game(small_game.FILES | clans).slug}/")
    assert page.locator(".family .start").count() > 10 and faults_of(page) == []


def test_a_broken_word_and_a_clipped_one_are_found(visit):
    page = visit(320)
    html = "<p>Fraktionswahl</p><p>Punktelimit</p><p>Liste</p><input size=2 placeholder=Suchbegriff>"
    page.evaluate("(html) => { document.querySelector('main').innerHTML = html }", html)
    for place, style in enumerate(("overflow-wrap: anywhere", "overflow: hidden; overflow-wrap: normal")):
        page.locator("main p").nth(place).evaluate("(text, style) => { text.style = `width: 40px; ${style}` }", style)
    assert page.evaluate(SPOILT_WORDS) == ["broken: Fraktionswahl", "clipped: Punktelimit", "clipped: Suchbegriff"]
