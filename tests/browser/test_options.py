"""An open line on a phone: how few actions a regiment and a magic item take, and text that waits to be asked for."""

import pytest
from playwright.sync_api import expect

from tests.community.loading import load_game
from tests.community.river_levies import FILES
from tests.helpers import force_at

pytestmark = pytest.mark.database_free

# An action is a tap, or the typing of one text. A tap that Playwright stops and retries never reaches the document.
COUNTING = """
const count = () => (sessionStorage.actions = +(sessionStorage.actions ?? 0) + 1);
let typedIn = null;
document.addEventListener("click", count, true);
document.addEventListener("input", ({ target }) => target !== typedIn && count() && (typedIn = target), true);
"""


def tap(page, name, role="button", within="body"):
    page.locator(within).get_by_role(role, name=name).first.click()


def started(visit, **options):
    load_game(FILES)
    page = visit(**options)
    page.add_init_script(COUNTING)
    tap(page, "River Levies", "link")
    tap(page, "Ferrymen")
    return page


def actions(page):
    """Since it was last asked."""
    return page.evaluate("() => { const n = +sessionStorage.actions; sessionStorage.actions = 0; return n }")


def open_line(page, name):
    page.get_by_role("link", name="Roster", exact=True).click()
    tap(page, name, "link", "#lines")


def last_unit(page):
    return [unit for unit in force_at(f"/rosters/{page.url.split('/')[4]}/").units if unit.is_unit][-1]


def test_a_regiment_in_eight_actions_and_a_magic_item_in_four(visit):
    page = started(visit)
    expect(page.get_by_text("Gain a coin")).to_be_hidden()
    page.get_by_label("Rules of Toll Keepers").click()
    expect(page.locator("#setup em", has_text="bridge")).to_be_visible()
    tap(page, "Toll Keepers")

    actions(page)
    tap(page, "Add Pike Levy")
    open_line(page, "Pike Levy")
    for name in ("30 models 150 pts", "Sergeant", "Standard Bearer", "Musician"):
        tap(page, name, within=".editor")
    expect(page.get_by_role("button", name="30 models 165 pts")).to_have_attribute("aria-pressed", "true")
    assert actions(page) <= 8 and (last_unit(page).figures, last_unit(page).cost) == (30, 165)
    musician = page.locator(".pick", has_text="Musician")
    assert musician.bounding_box()["height"] < 50
    page.get_by_label("Rules of Musician").click()
    expect(musician.locator("strong").first).to_be_visible()

    page.get_by_role("link", name="Units", exact=True).click()
    tap(page, "Add River Reeve")
    page.get_by_role("link", name="Roster", exact=True).click()
    actions(page)
    tap(page, "River Reeve", "link", "#lines")
    expect(page.get_by_role("button", name="Eel Spear")).to_contain_text("S 5 AP -1")
    page.get_by_label("Find an option").click()
    page.keyboard.type("tidec")
    expect(page.locator(".editor .pick")).to_have_count(1)
    tap(page, "Tidecutter")
    expect(page.get_by_text("20 of 50 pts left")).to_be_visible()
    assert actions(page) <= 4 and last_unit(page).cost == 90
    expect(page.get_by_role("button", name="Eel Spear")).to_be_hidden()

    tap(page, "Pike Levy", "link", "#lines")
    expect(musician).to_be_visible()
    tap(page, "River Reeve", "link", "#lines")
    expect(page.get_by_role("button", name="Eel Spear")).to_be_visible()
    expect(page.get_by_label("Find an option")).to_have_value("")


def test_options_are_found_and_sized_with_no_script(visit):
    page = started(visit, java_script_enabled=False, reduced_motion="reduce")
    for name in ("Add Pike Levy", "Add River Reeve"):
        tap(page, name)
    open_line(page, "Pike Levy")
    tap(page, "20 models")
    tap(page, "River Reeve", "link", "#lines")
    page.get_by_label("Find an option").fill("heron")
    page.keyboard.press("Enter")
    tap(page, "Heronstone")
    expect(page.get_by_text("25 of 50 pts left")).to_be_visible()
    expect(page.locator("#total")).to_contain_text("185")
