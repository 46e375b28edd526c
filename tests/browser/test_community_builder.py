"""A community game on a phone, as a new player meets it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import force_at
from tests.pdfs import text_of

pytestmark = pytest.mark.database_free


def tap(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def started(visit, *arguments, **options):
    load_game(FILES)
    page = visit(*arguments, **options)
    tap(page, "Lantern War", "link")
    tap(page, "Wardens")
    for name in ("Skirmish", "Night Watch", "Add Warden Captain", "Add Warden Squad"):
        tap(page, name)
    return page


def downloaded(page, control):
    with page.expect_download() as waiting:
        control.click()
    return Path(waiting.value.path()).read_bytes()


def force_on(page):
    return force_at("/rosters/" + page.url.split("/")[4] + "/")


def test_a_count_is_corrected_and_cleared(visit):
    page = started(visit)
    page.get_by_role("link", name="Roster", exact=True).click()
    page.locator("#lines").get_by_role("link", name="Warden Squad").click()
    page.get_by_text("5 models, 6 wounds").click()
    page.get_by_label("Models", exact=True).fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_text("3 models, 4 wounds")).to_be_visible()
    tap(page, "Clear my correction")
    expect(page.get_by_text("5 models, 6 wounds")).to_be_visible()
    expect(page.get_by_label("Models", exact=True)).to_have_value("")


def test_an_army_is_built_printed_exported_and_imported_equal(visit):
    page = started(visit)
    page.locator("#total").get_by_role("link", name="Warlord").click()
    expect(page.get_by_role("button", name="Warlord")).to_be_in_viewport()
    for name in ("Warlord", "Great Maul", "Ember Lantern"):
        tap(page, name)
    page.locator("[id^=joins]").get_by_role("button", name="Warden Squad").click()
    expect(page.locator("#lines")).to_contain_text("Led by Warden Captain")
    expect(page.locator("#total")).to_contain_text("195 / 500 pts 305 left Legal")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    built = force_on(page)

    tap(page, "Print", "link")
    printed = text_of(downloaded(page, page.get_by_role("button", name="Download PDF")))
    assert all(words in printed for words in ("195/500pts", "GreatMaul", "EmberLantern"))
    page.go_back()
    tap(page, "Share", "link")
    saved = downloaded(page, page.locator("a[href$='.rosz']"))
    page.goto("/import/")
    page.locator("[type=file]").set_input_files({"name": "army.rosz", "mimeType": "application/zip", "buffer": saved})
    tap(page, "Edit and check here")
    expect(page.locator("#total")).to_contain_text("195 / 500 pts 305 left Legal")
    assert force_on(page).units == built.units


def test_on_a_desktop_the_open_unit_stands_beside_the_roster(visit):
    page = started(visit, 1280)
    page.locator(".opener", has_text="Warden Squad").click()
    editor, line = (page.locator(each).bounding_box() for each in (".editor", ".opener[aria-expanded=true]"))
    assert editor["x"] >= line["x"] + line["width"] and editor["x"] + editor["width"] <= 1280
    more = page.get_by_role("button", name="One more Warden", exact=True)
    more.focus()
    for _ in range(2):
        page.keyboard.press("Enter")
    expect(page.locator("#total")).to_contain_text("250 / 500 pts")
    expect(more).to_be_focused()


def test_with_no_script(visit):
    page = started(visit, java_script_enabled=False, reduced_motion="reduce")
    page.locator("#total").get_by_role("link", name="Warlord").click()
    tap(page, "Warlord")
    tap(page, "Units", "link")
    tap(page, "+ Vanguard")
    tap(page, "Add Beacon Wagon")
    expect(page.locator("#total")).to_contain_text("310 / 500 pts 190 left Legal")
    assert force_on(page).units[-2].detachment == "Vanguard"


def test_a_roster_deleted_in_another_tab_is_restored_with_the_tap_that_waited(visit):
    page = started(visit)
    expect(page.locator("#total")).to_contain_text("170 / 500 pts")
    other = page.context.new_page()
    other.goto(page.url)
    other.locator("#settings > summary").click()
    tap(other, "Delete roster")
    expect(other.get_by_text("Roster deleted.")).to_be_visible()
    other.goto(page.url)
    expect(other.get_by_role("button", name="Restore")).to_be_visible()
    tap(page, "Add Beacon Wagon")
    tap(page, "Restore")
    expect(page.locator("#total")).to_contain_text("310 / 500 pts")
    expect(page.locator("#failure")).to_be_hidden()
