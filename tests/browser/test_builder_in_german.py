"""Long words on the narrowest phone, and the sentences that the builder's script takes from its page."""

import pytest
from playwright.sync_api import expect

from tests.languages import little_german

pytestmark = pytest.mark.database_free
_BOXES = (
    "all => all.map((each) => ({ ...each.getBoundingClientRect().toJSON(), cut: each.scrollWidth - each.clientWidth }))"
)


@pytest.fixture(autouse=True)
def offered(tmp_path):
    with little_german.offered(tmp_path):
        yield


def test_the_dock_holds_german_in_one_row_and_its_script_speaks_it(visit):
    page = visit(320, locale="de")
    page.get_by_role("button", name="Terran").click()
    expect(page.locator(".dock nav")).to_have_text("Einheiten Liste Rückgängig Teilen Spielen Drucken")
    page.evaluate("document.fonts.ready")
    boxes = page.locator(".dock nav > *").evaluate_all(_BOXES)
    assert len({box["top"] for box in boxes}) == 1
    assert all(box["left"] >= 0 and box["right"] <= 320 and box["width"] >= 44 and not box["cut"] for box in boxes)
    prompt = page.locator(".first-finding a").evaluate("link => getComputedStyle(link, '::after').content")
    assert prompt == '"Anzeigen"'

    page.route("**/edit/*", lambda route: route.abort())
    for unit in ("marine", "ghost"):
        page.locator(f"[value='add {unit}']").evaluate("button => button.click()")
    expect(page.locator("#failure")).to_contain_text(
        "Die Seite ist nicht erreichbar. Noch nicht gespeichert: 2 Änderungen."
    )
