import pytest
from playwright.sync_api import expect

from tests.helpers import SC, SST

pytestmark = pytest.mark.database_free


def test_a_public_page_waits_to_be_asked_and_its_form_follows_the_scenario(visit):
    page, prints = visit(), []
    page.on("request", lambda request: "/progress" in request.url and prints.append(request.url))
    page.goto(f"/games/{SST}/print/?kind=tokens")
    expect(page.get_by_role("button", name="Show the preview")).to_be_visible()
    assert prints == []
    scenario, part = page.get_by_label("Scenario"), page.locator("[name=parts][value=roster]")
    scenario.focus()
    scenario.select_option("Assassination")
    expect(part).to_be_checked()
    expect(page.get_by_label("For both players")).to_be_checked()
    expect(scenario).to_be_focused()
    scenario.select_option("")
    expect(part).to_have_count(0)
    expect(page.locator("#preview")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_alt_text("Page 1", exact=True)).to_be_attached()


def test_a_side_is_offered_with_its_scenario(visit):
    page = visit()
    page.goto(f"/games/{SC}/print/?kind=mission")
    page.get_by_label("Scenario").select_option("Invasion!")
    page.get_by_label("Side", exact=True).focus()
    page.get_by_label("Side", exact=True).select_option("Defender")
    expect(page.locator("#print-title")).to_contain_text("Invasion! (Defender)")
    expect(page.get_by_label("Side", exact=True)).to_be_focused()
    expect(page.locator("#preview")).to_have_attribute("aria-busy", "false")
