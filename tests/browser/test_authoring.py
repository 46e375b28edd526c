from pathlib import Path

import pytest
from playwright.sync_api import expect

from armybuilder.accounts import first_admin
from tests.helpers import PASSWORD
from tests.pdfs import text_of

pytestmark = pytest.mark.database_free


def fill(page, **values):
    for name, value in values.items():
        page.locator(f"[name='{name.replace('__', '-')}']").fill(value)


def add(page, rows, row):
    page.get_by_role("link", name=rows, exact=True).first.click()
    page.get_by_role("link", name=f"Add {row}").click()


def save(page):
    page.locator("[name=_save]").first.click()
    expect(page.locator(".messagelist .success")).to_be_visible()


def test_an_editor_makes_a_game_and_a_player_prints_it(visit):
    page = visit(1280)
    page.goto(first_admin.link_path())
    fill(page, username="author", password1=PASSWORD, password2=PASSWORD)
    page.get_by_role("button", name="Create").click()

    page.get_by_role("link", name="Add a game").click()
    for part in ("Stat column", "Faction"):
        page.get_by_text(f"Add another {part}").click()
    fill(
        page,
        title="Moss Wars",
        slug="moss",
        currency="spores",
        sizes="20",
        column_set__0__name="Grit",
        faction_set__0__name="Lichen",
    )
    page.locator("[name=_continue]").first.click()

    add(page, "Units", "unit")
    fill(page, name="Creeper", cost="7", stat_grit="4")
    page.locator("[name=faction]").select_option(label="Lichen")
    expect(page.locator("#preview")).to_contain_text("It fits one poker card.")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.get_by_role("link", name="Scenarios", exact=True).first.click(no_wait_after=True)
    with page.expect_popup() as opening:
        page.locator("#add_id_abilities").click()
    fill(opening.value, name="Cling", text="It never falls. " * 90)
    opening.value.locator("[name=_save]").first.click()
    expect(page.locator("#preview")).to_contain_text("needs a second card")
    save(page)

    add(page, "Scenarios", "scenario")
    page.get_by_text("Add another Map feature").click()
    fill(page, name="Damp Wall", victory="Reach the top.", features__0__name="Base", features__0__size="9")
    page.locator("[name=features-0-edge]").select_option("bottom")
    expect(page.locator("#preview svg")).to_contain_text('9"')
    save(page)

    player = visit()
    player.get_by_role("button", name="Lichen").click()
    player.get_by_role("button", name="Add Creeper").click(click_count=2)
    expect(player.locator("#total")).to_contain_text("14 / 20 spores")
    player.get_by_role("link", name="Print").click()
    with player.expect_download() as waiting:
        player.get_by_role("button", name="Download PDF").click()
    text = text_of(Path(waiting.value.path()).read_bytes())
    assert all(part in text for part in ("Creeper", "Grit4", "Itneverfalls.", "Reachthetop.", "MossWars"))


def test_enter_in_a_cost_box_saves(visit):
    page = visit(1280)
    page.goto(first_admin.link_path())
    fill(page, username="author", password1=PASSWORD, password2=PASSWORD)
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="Add a game").wait_for()
    page.goto("/admin/catalog/unit/?q=marauder")
    page.get_by_label("Cost of Marauder").fill("21")
    page.keyboard.press("Enter")
    expect(page.locator(".messagelist .success")).to_contain_text("1 unit was changed")
    expect(page.get_by_label("Cost of Marauder")).to_have_value("21")
