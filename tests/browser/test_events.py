"""An event from its making to its table, in a browser."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from tests.browser.test_accessibility import SMALL_TARGETS, serious_findings, show_as
from tests.helpers import PASSWORD

pytestmark = pytest.mark.database_free


def assert_usable(page, width, scheme):
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
    show_as(page, width, scheme)
    assert [*serious_findings(page), *page.evaluate(SMALL_TARGETS)] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_organiser_makes_an_event_and_a_guest_enters_it_with_no_script(visit):
    User.objects.create_user("odile", password=PASSWORD)
    organiser = visit(timezone_id="Asia/Calcutta")
    organiser.goto("/events/")
    organiser.get_by_role("link", name="Make an event").click()
    organiser.locator("[name=username]").fill("odile")
    organiser.locator("[name=password]").fill(PASSWORD)
    organiser.get_by_role("button", name="Sign in").click()
    organiser.get_by_role("link", name="StarCraft").click()
    expect(organiser.get_by_label("Time zone")).to_have_value("Asia/Kolkata")
    organiser.get_by_label("Name of the event").fill("Frost Cup")
    organiser.get_by_label("Limit in pts").fill("10")
    organiser.get_by_label("Lists are due on").fill(f"{timezone.now() + timedelta(days=7):%Y-%m-%d}")
    organiser.get_by_role("button", name="Make the event").click()
    link = organiser.get_by_label("Link to this event").input_value()

    guest = visit(java_script_enabled=False)
    guest.goto(link)
    guest.get_by_role("button", name="Terran").click()
    guest.get_by_role("button", name="Add Marine").click()
    expect(guest.locator("#total")).to_contain_text("13 / 10 pts")
    guest.get_by_role("link", name="Submit").click()
    guest.get_by_label("Your name").fill("Wilhelmina " * 7)
    check = guest.url
    guest.get_by_role("button", name="Submit anyway").click()
    expect(guest.get_by_role("heading", name="You are in as")).to_be_visible()

    abroad = visit(timezone_id="Asia/Singapore", storage_state=guest.context.storage_state())
    abroad.goto(link)
    expect(abroad.locator(".event-head")).to_contain_text("23:59 Kolkata time")
    expect(abroad.locator("#own-time")).to_contain_text("02:29")
    organiser.reload()
    expect(organiser.get_by_role("row", name="Wilhelmina")).to_contain_text("3 pts over the limit of 10.")
    assert_usable(organiser, 320, "light")
    assert_usable(abroad, 390, "dark")
    abroad.goto(check)
    assert_usable(abroad, 320, "light")
