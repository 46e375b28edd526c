"""The header in a real browser, with a long name and long words."""

import re

import pytest
from playwright.sync_api import expect

from armybuilder.club.models import change_site
from tests.browser.conftest import browser as browser
from tests.browser.conftest import visit as visit

pytestmark = pytest.mark.database_free
NAME = "Tabletopspielgemeinschaft Oberunterhausen und Umgebung e. V."
_MEASURE = """async (labels) => {
  await document.fonts.ready;
  document.documentElement.lang = "de";
  const links = [...document.querySelectorAll(".top nav a")];
  links.forEach((link, n) => (link.textContent = labels[n]));
  const boxes = [document.querySelector(".brand"), ...links].map((link) => link.getBoundingClientRect());
  return {
    height: document.querySelector(".top").offsetHeight,
    width: document.documentElement.scrollWidth,
    smallest: Math.min(...boxes.flatMap((box) => [box.width, box.height])),
    isClipped: links.some((link) => link.scrollWidth > link.clientWidth),
  };
}"""


def test_a_long_name_and_german_links_keep_to_one_row_and_a_tap_keeps_the_title(visit):
    change_site(name=NAME)
    page = visit()
    for width in (320, 390, 500, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        measured = page.evaluate(_MEASURE, ["Meine Armeelisten", "Turniere", "Import", "Anmelden"])
        assert measured == {"height": 44, "width": width, "smallest": 44, "isClipped": False}
    page.get_by_role("button", name="Terran").first.click()
    page.wait_for_url("**/rosters/**")
    page.evaluate("document.title = ''")
    page.locator("[value='add marine']").first.click()
    expect(page).to_have_title(re.compile(f".+ · {NAME}"))
