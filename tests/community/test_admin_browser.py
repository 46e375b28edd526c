import pytest
from playwright.sync_api import expect

from armybuilder.accounts.models import User
from catalog.models import Game
from tests.browser.conftest import browser as browser
from tests.browser.conftest import visit as visit
from tests.community.loading import local_github, moss_wars, zipped
from tests.helpers import PASSWORD

pytestmark = pytest.mark.database_free


def test_a_host_loads_a_suggested_game_and_updates_it(visit, live_server, settings):
    User.objects.create_superuser("boss", password=PASSWORD)
    page = visit()
    page.set_default_timeout(15_000)
    page.goto("/admin/")
    page.locator("[name=username]").fill("boss")
    page.locator("[name=password]").fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Load a community game").click()
    with local_github(settings) as github:
        github.repositories["BSData/mordheim"] = lambda handler: github.closing.wait(30)
        page.get_by_role("button", name="Mordheim").click()
        expect(page.get_by_role("status")).to_contain_text("Asking GitHub for BSData/mordheim")
        page.reload()
        page.get_by_role("button", name="Stop").click()
        page.get_by_role("button", name="Gaslands").click()
        expect(page.get_by_role("alert")).to_contain_text("no public repository")
        github.repositories["BSData/gaslands"] = zipped(moss_wars())
        page.get_by_role("button", name="Try again").click()
        page.get_by_role("button", name="Load this game").click()
        expect(page.locator(".messagelist")).to_contain_text("Loaded Moss Wars.")
        github.repositories["BSData/gaslands"] = zipped(moss_wars(Slider=11))
        page.get_by_role("link", name="Update from GitHub").click()
        page.get_by_role("button", name="Update this game").click()
        expect(page.locator(".messagelist")).to_contain_text("Updated Moss Wars.")
    page.get_by_role("link", name="Update from other files").click()
    file = {"name": "moss.zip", "mimeType": "application/zip", "buffer": zipped(moss_wars(Slider=12))}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Upload it").click()
    expect(page.locator(".changes ins")).to_have_text("12 pts")
    assert Game.objects.get(slug="moss-wars").current.number == 2
