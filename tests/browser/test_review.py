"""Pasting a list with doubtful lines on a phone, and settling them."""

import pytest
from playwright.sync_api import expect

from armybuilder.rosters.models import Roster
from tests.browser.accessibility import SMALL_TARGETS, serious_findings, show_as
from tests.helpers import SC, force_at, listing

pytestmark = pytest.mark.database_free


def pasted(page, text):
    page.goto("/import/")
    page.get_by_label("Or paste a list").fill(text)
    page.get_by_role("button", name="Import", exact=True).click()
    return page


def names():
    return {unit.name for unit in force_at(Roster.objects.get().get_absolute_url()).units}


def test_one_doubt_in_a_long_list_is_in_view_and_one_tap_makes_the_roster(visit):
    page = pasted(visit(), "Morning!\n" + listing(SC, *["Marine"] * 180, "Ghots", *["Marine"] * 20))
    ghost = page.get_by_role("button", name="Ghost", exact=True)
    expect(ghost).to_be_in_viewport(ratio=1)
    expect(page.locator(".sum")).to_be_in_viewport()
    page.get_by_text("Correct it").first.click()
    assert page.evaluate(SMALL_TARGETS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    for scheme in ("light", "dark"):
        show_as(page, 390, scheme)
        assert serious_findings(page) == []
    ghost.click()
    expect(page.locator(".remarks li")).to_contain_text(["Morning!"])
    assert names() == {"Marine", "Ghost"}
    page.go_back()
    expect(ghost).to_be_visible()
    page.go_back()
    assert "Ghots" in page.get_by_label("Or paste a list").input_value()


def test_without_script_enter_takes_a_typed_line_and_back_loses_nothing(visit):
    page = pasted(visit(java_script_enabled=False), listing(SC, "Marine", "Ghots", "Medivak"))
    page.get_by_role("button", name="Ghost", exact=True).press("Enter")
    expect(page.get_by_role("heading", name="1 thing to settle")).to_be_focused()
    page.go_back()
    expect(page.get_by_role("heading", name="2 things to settle")).to_be_visible()
    page.get_by_text("Correct it").first.press("Enter")
    page.get_by_role("textbox", name="Line 3").fill("Reaper")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Reaper")
    page.get_by_role("button", name="Medivac", exact=True).press("Enter")
    page.wait_for_url("**/rosters/**")
    assert names() == {"Marine", "Reaper", "Medivac"}
