from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TARGETS, serious_findings
from tests.helpers import PASSWORD
from tests.pdfs import text_of

pytestmark = pytest.mark.database_free


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"[name='{name}']").fill(value)


def test_a_player_goes_from_nothing_to_a_friend_printing_a_card_of_their_unit(visit):
    page = visit()
    page.get_by_role("link", name="Workshop").click()
    page.get_by_role("link", name="Create an account").click()
    fill(page, username="ann", password1=PASSWORD, password2=PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    page.get_by_role("link", name="New game").click()
    fill(page, title="Moss Wars")
    page.get_by_role("button", name="Make the game").click()

    page.get_by_role("link", name="Add a unit").click()
    fill(page, name="Creeper", cost="7", stat_move="4", stat_attack="2", stat_wounds="3")
    with page.expect_popup() as opening:
        page.locator("#add_id_abilities").click()
    fill(opening.value, name="Cling", text="It never falls.")
    opening.value.locator("[name=_save]").first.click()
    expect(page.get_by_label("Cling")).to_be_checked()
    expect(page.locator("#preview")).to_contain_text("It fits one poker card.")
    page.locator("[name=_save]").first.click()

    page.get_by_role("link", name="Private: share it").click()
    page.get_by_role("button", name="Share it by link").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert serious_findings(page) == [] and page.evaluate(SMALL_TARGETS) == []

    friend = visit()
    expect(friend.get_by_text("Moss Wars")).to_have_count(0)
    friend.goto(page.get_by_label("Link for players").input_value())
    friend.locator("button[name=start]").click()
    friend.get_by_role("button", name="Add Creeper").click()
    expect(friend.locator("#total")).to_contain_text("7")
    friend.get_by_role("link", name="Print").click()
    with friend.expect_download() as waiting:
        friend.get_by_role("button", name="Download PDF").click()
    text = text_of(Path(waiting.value.path()).read_bytes())
    assert all(part in text for part in ("Creeper", 'Move4"', "Itneverfalls.", "MossWars"))
