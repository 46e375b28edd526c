"""Typing over a stepper's count, while answers come and the page is redrawn."""

import pytest
from playwright.sync_api import expect

from tests.helpers import force_at, stored

pytestmark = pytest.mark.database_free


def with_a_marine(visit, **options):
    page = visit(1280, **options)
    page.get_by_role("button", name="Terran").click()
    page.get_by_role("button", name="Add Marine", exact=True).click()
    expect(page.locator("#lines").get_by_label("Number of Marine")).to_have_value("1")
    return page, page.locator("#lines").get_by_label("Number of Marine"), f"/rosters/{page.url.split('/')[4]}/"


def test_typing_outlives_a_redraw_and_follows_the_players_own_taps(visit):
    page, number, path = with_a_marine(visit)
    held = []
    page.route("**/edit/*", lambda route: held.append(route), times=1)
    page.locator("#offers").get_by_label("Number of Marine").fill("40")
    page.keyboard.press("Enter")
    number.click()
    page.keyboard.type("1")
    held[0].continue_()
    expect(number).to_have_attribute("value", "40")
    page.keyboard.type("2")
    page.keyboard.press("Tab")
    expect(page.locator("#offers").get_by_label("Number of Marine")).to_have_value("12")
    assert (force_at(path).units[0].count, stored(path).steps_kept) == (12, 3)

    for text, key in (("x", "Enter"), ("5", "Escape"), ("", "Enter")):
        number.fill(text)
        page.keyboard.press(key)
        expect(number).to_have_value("12")
        expect(page.locator("#failure")).to_contain_text("“x” is not a count")
    page.get_by_role("button", name="One more Marine").click()
    expect(number).to_have_value("13")


def test_a_number_is_typed_with_no_script(visit):
    page, number, _ = with_a_marine(visit, java_script_enabled=False, reduced_motion="reduce")
    number.fill("4")
    page.keyboard.press("Enter")
    expect(page.locator("#offers").get_by_label("Number of Marine")).to_have_value("4")
    number.fill("6")
    page.get_by_role("button", name="Set the typed numbers").click()
    expect(page.locator("#offers").get_by_label("Number of Marine")).to_have_value("6")
