import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from tests.browser.conftest import browser as browser
from tests.browser.conftest import visit as visit
from tests.catalog.admin_pages import tool
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import PASSWORD
from tests.presentations.presenting import stored

pytestmark = pytest.mark.database_free


def test_the_card_follows_an_editors_changes(visit):
    User.objects.create_superuser("boss", password=PASSWORD)
    game, page = load_game(FILES), visit()
    page.goto(tool("presentation/", game.slug) + "?faction=wardens")
    page.locator("[name=username]").fill("boss")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.locator("[name=unit]").select_option(label="Warden Squad")
    expect(page.locator("#sample")).to_contain_text("5 models", timeout=60_000)
    card = page.locator("#sample img")
    before = card.get_attribute("src")
    page.get_by_label("Entry: Warden Sergeant").select_option("crew")
    expect(page.locator("#sample")).to_contain_text("4 models", timeout=60_000)
    assert card.get_attribute("src") != before and card.evaluate("image => image.naturalWidth") and not stored(game)
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".messagelist")).to_contain_text("Saved.")
    assert "Warden Sergeant" in stored(game)
