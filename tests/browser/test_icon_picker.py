import pytest
from playwright.sync_api import expect

from catalog.artwork.icons import icon_path
from catalog.models import Unit
from tests.catalog.admin_pages import page_of
from tests.helpers import ANTS, army

pytestmark = pytest.mark.database_free


def test_an_author_finds_an_icon_by_its_picture(visit, boss, live_server):
    page = visit(1280)
    page.context.add_cookies([{"name": "sessionid", "value": boss.cookies["sessionid"].value, "url": live_server.url}])
    page.route("**/*preview*/**", lambda route: route.abort())
    page.goto(page_of(Unit, "mechaant", ANTS))
    page.locator(".icon-field button").click()
    page.get_by_label("Search the icons").fill("ladyb")
    page.get_by_role("button", name="ladybug").click()
    expect(page.locator(".icon-field path")).to_have_attribute("d", icon_path("ladybug"))
    page.locator("[name=_save]").first.click()
    expect(page.locator(".messagelist .success")).to_be_visible()
    assert army(ANTS, "MechaAnt").force.units[0].icon == "ladybug"
