"""A long list of units on a phone, with the script and without."""

import pytest
from playwright.sync_api import expect

from tests.community.loading import load_game
from tests.community.river_clans import FILES

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize("has_script", [True, False])
def test_headings_allies_and_options_are_each_a_tap_away(visit, has_script):
    load_game(FILES)
    page = visit(java_script_enabled=has_script)
    page.get_by_role("button", name="Otters").click()
    assert page.locator("#offer-raft-1").bounding_box()["height"] < 56

    page.locator("#offer-raft-9").scroll_into_view_if_needed()
    jump = page.locator("#jumps").get_by_role("link", name="Foot")
    expect(jump).to_be_in_viewport()
    jump.click()
    expect(page.locator("#offer-deep-divers")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Allies and other forces").click()
    page.locator("#allied-units").get_by_role("link", name="Herons").click()
    page.get_by_role("link", name="Stilt Walkers").click()
    expect(page.locator(".peek")).to_be_visible()
    page.get_by_role("link", name="Usual units").click()

    page.locator("#offer-waders").get_by_role("button", name="Add Waders").click()
    page.get_by_role("link", name="Options for Waders").click()
    expect(page.locator(".editor").get_by_role("button", name="Sling").first).to_be_in_viewport()


def test_the_list_of_units_opens_where_it_was_left(visit):
    load_game(FILES)
    page = visit()
    page.get_by_role("button", name="Otters").click()
    offer, units = page.locator("#offer-waders-afloat"), page.get_by_role("link", name="Units", exact=True)
    offer.scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    assert place > 800
    page.get_by_role("link", name="Roster", exact=True).click()
    units.click()
    assert page.evaluate("scrollY") == place
    units.click()
    assert page.evaluate("scrollY") == 0


def test_the_home_page_fits_a_small_phone_with_large_text(visit):
    load_game(FILES)
    page = visit(320)
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
