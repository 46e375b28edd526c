"""What the builder does with taps and texts that the site has not taken yet."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from armybuilder.rosters import operations
from armybuilder.rosters.access import army_of
from armybuilder.rosters.models import Roster
from tests.helpers import PASSWORD

pytestmark = pytest.mark.database_free


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def force():
    return army_of(Roster.objects.get()).force


def sign_in(page):
    page.get_by_label("Name or e-mail").fill("ash")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    page.wait_for_url(lambda url: "/sign-in/" not in url)


def with_a_marine(page):
    page.goto("/")
    page.get_by_role("button", name="Terran").click()
    page.locator("#settings > summary").click()
    button(page, "Add Marine").click()
    expect(page.locator("#total")).to_contain_text("13 / 100 pts")
    return page


@pytest.mark.parametrize("way", ["the notice", "a reload", "the header"])
def test_work_outlives_the_end_of_a_session(visit, way):
    page, prompts = visit(), []
    page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.accept()))
    User.objects.create_user("ash", password=PASSWORD)
    page.goto("/account/sign-in/")
    sign_in(page)
    with_a_marine(page)
    Session.objects.all().delete()
    page.get_by_label("Notes").fill("Take the ford")
    button(page, "Add Ghost").click()
    button(page, "Add Ghost").click()
    expect(page.locator("#failure")).to_contain_text("sign in again. Not saved yet: 3 changes.")
    if way == "the header":
        page.get_by_role("link", name="Account").click()
    else:
        if way == "a reload":
            page.reload()
        page.locator("main").get_by_role("link", name="Sign in").click()
    sign_in(page)
    if way == "the header":
        page.goto(Roster.objects.get().get_absolute_url())
    expect(page.locator("#total")).to_contain_text("61 / 100 pts")
    assert force().notes == "Take the ford" and len(prompts) == (way == "a reload")
    assert page.evaluate("sessionStorage.length") == 0


def test_a_tap_whose_answer_was_lost_counts_once_after_leaving_without_it(visit):
    page = with_a_marine(visit())
    page.route("**/edit/*", lambda route: (route.fetch(), route.abort()))
    button(page, "Add Marine").click()
    button(page, "Add Ghost").click()
    page.get_by_role("link", name="Share").click()
    button(page, "Go on without them").click()
    page.wait_for_url("**/share/")
    assert force().total == 26
    page.unroute("**/edit/*")
    page.get_by_role("link", name="Back to the roster").click()
    expect(page.locator("#total")).to_contain_text("50 / 100 pts")


@pytest.mark.parametrize("reloads", [False, True])
def test_a_note_for_a_removed_line_is_saved_when_the_line_is_back(visit, reloads):
    page = with_a_marine(visit(1280))
    page.locator(".opener").click()
    page.get_by_text("Name, note and order").click()
    page.locator(".editor").get_by_label("Note").fill("Carries the flag")
    operations.edit_roster(Roster.objects.get(), edit=lambda draft: draft.remove(1))
    page.keyboard.press("Enter")
    expect(page.locator("#failure")).to_contain_text("That line was removed")
    if reloads:
        page.reload()
    button(page, "Undo").click()
    expect(page.locator(".opener")).to_contain_text("Carries the flag")
    assert force().units[0].note == "Carries the flag"


def test_a_usual_limit_replaces_a_refused_one_and_is_no_other_devices_change(visit):
    page, held = with_a_marine(visit()), []
    limit = page.get_by_label("Limit", exact=True)
    limit.fill("3o0")
    limit.press("Enter")
    expect(limit).to_have_attribute("aria-invalid", "true")
    button(page, "200 pts").click()
    expect(limit).to_have_value("200")
    limit.fill("175")
    limit.press("Enter")
    expect(page.locator("#total")).to_contain_text("13 / 175 pts")

    page.route("**/edit/*", lambda route: held.append(route))
    button(page, "200 pts").click()
    limit.fill("120")
    limit.press("Enter")
    held[0].continue_()
    expect(page.locator("#total")).to_contain_text("13 / 120 pts")
    expect(page.locator("#failure")).to_be_hidden()


def test_save_confirms_and_undo_says_what_it_took(visit):
    page = with_a_marine(visit())
    saved, notes = page.locator("#details .saved"), page.get_by_label("Notes")
    button(page, "Save").click()
    expect(saved).to_be_visible()
    notes.fill("Flank left")
    expect(saved).to_be_hidden()
    button(page, "Save").click()
    expect(saved).to_be_visible()
    assert force().notes == "Flank left"
    button(page, "Undo").click()
    expect(page.locator("#undone")).to_contain_text("Undone: Changed the roster’s notes")
    expect(saved).to_be_hidden()
    button(page, "Redo").click()
    expect(notes).to_have_value("Flank left")
