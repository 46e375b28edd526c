"""Folders, variants and both comparisons on a phone, with no script."""

from itertools import cycle
from pprint import pformat

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TARGETS, serious_findings, show_as
from tests.helpers import SC, listing

pytestmark = pytest.mark.database_free


def test_from_a_roster_to_a_folder_and_to_both_comparisons(visit):
    page, addresses = visit(java_script_enabled=False), []

    def press(role, name):
        page.get_by_role(role, name=name).first.click()
        page.wait_for_load_state()
        addresses.append(page.url)

    page.goto("/import/")
    page.get_by_label("Or paste a list").fill(listing(SC, f"Name: {'W' * 70}", "2x Marine", "Ghost"))
    press("button", "Import")
    page.locator("#settings > summary").click()
    press("button", "Copy as a variant")
    press("button", "Add Medivac")
    press("button", "Add Marine")
    addresses.clear()
    page.goto("/rosters/")
    press("link", "New folder")
    page.get_by_label("Name").fill("m" * 60)
    press("button", "Make folder")
    for box in page.get_by_role("checkbox").all():
        box.check()
    press("button", "Move them here")
    press("link", "Compare")
    expect(page.locator("li.added")).to_contain_text("Medivac")
    press("link", "Choose another")
    page.goto(f"/games/{SC}/units/marine/")
    press("button", "Compare")
    for name in ("Ghost", "Add a third", "Zealot"):
        press("link", name)
    expect(page.locator(".head")).to_have_count(3)

    checked, faults = visit(storage_state=page.context.storage_state()), {}
    for address, scheme in zip((*addresses[1:6], addresses[-1]), cycle(("light", "dark"))):
        checked.goto(address)
        show_as(checked, 320, scheme)
        too_wide = checked.evaluate("document.documentElement.scrollWidth > innerWidth")
        faults[address] = [*serious_findings(checked), *checked.evaluate(SMALL_TARGETS), *["too wide"] * too_wide]
    assert not any(faults.values()), pformat(faults)
