"""An event from its making to its table, in a browser."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.events.models import Event
from tests.browser.accessibility import assert_usable
from tests.events.club import Club
from tests.helpers import PASSWORD

pytestmark = pytest.mark.database_free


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


def test_a_table_that_is_being_checked_fills_in_by_itself(visit):
    club, page = Club(), visit()
    club.enter("Wren", "9x Marine")
    Event.objects.update(is_published=True, claimed_until=timezone.now() + timedelta(hours=1))
    club.edit(limit="120")
    page.goto(club.path)
    expect(page.get_by_role("row", name="Wren")).to_contain_text("Checking…")
    assert_usable(page, 320, "light")
    page.get_by_role("link", name="Wren").focus()
    Event.objects.update(claimed_until=None)
    expect(page.get_by_role("row", name="Wren")).to_contain_text("117 / 120 pts")
    expect(page.get_by_role("link", name="Wren")).to_be_focused()
