"""A line's house rules and a unit of one's own, on a phone, by keyboard and with no script."""

from pprint import pformat

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TARGETS, serious_findings, show_as
from tests.helpers import SC, listing

pytestmark = pytest.mark.database_free


def test_from_an_open_line_to_a_changed_stat_and_to_a_unit_of_ones_own(visit):
    page = visit(java_script_enabled=False)
    page.goto("/import/")
    page.get_by_label("Or paste a list").fill(listing(SC, "2x Marine"))
    page.get_by_role("button", name="Import").click()
    page.locator("a.opener").click()
    page.get_by_role("link", name="House rules").click()
    changing = page.url
    page.get_by_label("Just one").check()
    page.get_by_label("Price in pts").fill("15")
    page.keyboard.press("Tab")
    page.keyboard.type("33")
    page.keyboard.press("Enter")
    expect(page.locator("li.line").first).to_contain_text("15 was 13")
    expect(page.locator("li.line").first).to_contain_text("33")
    expect(page.locator("li.line").last).not_to_contain_text("House rule")

    page.get_by_role("link", name="Units", exact=True).click()
    page.get_by_role("link", name="Add your own unit").click()
    page.get_by_text("Start from an existing unit").click()
    page.get_by_role("link", name="Ghost").click()
    adding = page.url
    page.get_by_label("Name", exact=True).fill("Spectre")
    page.keyboard.press("Enter")  # which saves, though a Remove button comes before Save
    expect(page.locator("li.line", has_text="Spectre")).to_contain_text("House unit")
    expect(page.locator("#total")).to_contain_text("Legal with house rules")

    checked, faults = visit(storage_state=page.context.storage_state()), {}
    for address, scheme in ((changing, "light"), (adding, "dark")):
        checked.goto(address)
        show_as(checked, 320, scheme)
        too_wide = checked.evaluate("document.documentElement.scrollWidth > innerWidth")
        faults[address] = [*serious_findings(checked), *checked.evaluate(SMALL_TARGETS), *["too wide"] * too_wide]
    assert not any(faults.values()), pformat(faults)
