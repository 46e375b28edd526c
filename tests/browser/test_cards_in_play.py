"""Reference cards in play mode, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import serious_findings
from tests.helpers import SC, listing
from tests.house.reference_cards import BRACE, DASH, PARRY, give_cards

pytestmark = pytest.mark.database_free


def test_cards_are_one_tap_away_with_no_connection(visit):
    give_cards(BRACE, DASH, PARRY)
    page = visit()
    page.goto("/import/")
    token = page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    made = page.request.post("/import/", form={"text": listing(SC, "Marine"), "csrfmiddlewaretoken": token})
    page.goto(f"{made.url.partition('?')[0]}play/")
    expect(page.locator("#kept")).to_contain_text("Ready to play with no connection")
    page.context.set_offline(True)
    page.reload()
    names = page.locator(".reference-card h3:visible")
    expect(names).to_have_count(0)
    page.get_by_role("button", name="Cards", exact=True).click()
    expect(names).to_have_text(["Brace", "Parry", "Dash"])
    assert not serious_findings(page)
    page.get_by_role("button", name="Movement").click()
    expect(names).to_have_text(["Dash"])
    page.get_by_role("button", name="All", exact=True).click()
    expect(names).to_have_count(3)

    page.set_viewport_size({"width": 1280, "height": 600})
    page.get_by_role("link", name="Cards", exact=True).click()
    expect(names.first).to_be_in_viewport()
