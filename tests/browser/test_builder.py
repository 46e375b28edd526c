import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.exchange.samples import as_xml, roster
from tests.helpers import change_unit
from tests.pdfs import cards_of, text_of

pytestmark = pytest.mark.database_free


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def start(page, name="Terran"):
    page.get_by_role("button", name=name).click()
    page.wait_for_url("**/rosters/*/")
    return page


def open_naming(page):
    page.get_by_text("Name, note and order").click()


def download(page):
    with page.expect_download() as waiting:
        button(page, "Download PDF").click()
    return Path(waiting.value.path()).read_bytes()


@pytest.mark.parametrize("width", [320, 390, 1280])
def test_five_taps_to_a_team_and_seven_to_its_pdf(visit, width):
    page, loaded = visit(width), {}
    page.context.add_init_script(
        "addEventListener('click', () => { localStorage.taps = +(localStorage.taps ?? 0) + 1 })"
    )
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.on(
        "requestfinished", lambda r: r.resource_type in ("script", "stylesheet") and loaded.setdefault(r.url, r.sizes())
    )
    page.reload()
    start(page).evaluate("window.samePage = true")
    for name in ("Marine", "Ghost", "Medivac", "Marauder"):
        button(page, f"Add {name}").click()
        expect(page.locator("#total")).to_be_in_viewport(ratio=1)
    expect(page.locator("#total")).to_contain_text("76 / 100 pts 24 left Legal")
    assert page.evaluate("[window.samePage, +localStorage.taps]") == [True, 5]
    assert len(loaded) >= 5 and 5_000 < sum(sizes["responseBodySize"] for sizes in loaded.values()) < 100_000
    link(page, "Print").click()
    text = text_of(download(page))
    assert page.evaluate("+localStorage.taps") == 7
    assert "76/100pts" in text and "StandardGame" in text


def test_the_preview_follows_the_options(visit):
    page = start(visit(1280))
    button(page, "Add Marine").click(click_count=2)
    link(page, "Print").click()
    page.get_by_role("radio", name="Cards").check()
    page.get_by_label("A card for each model").check()
    expect(page.locator("#preview img").first).to_have_attribute("src", re.compile("kind=cards.*each=on"))
    expect(page.locator("#preview img")).not_to_have_js_property("naturalWidth", 0)
    assert [card.size for card in cards_of(download(page))] == [(63, 88)] * 2


def test_fast_taps_all_count_and_findings_appear(visit):
    page = start(visit())
    button(page, "Add Marine").evaluate("button => { for (let n = 0; n < 12; n++) button.click() }")
    expect(page.locator("#total")).to_contain_text("56 pts over the limit")
    expect(page.locator("#announcer")).to_have_text("Added Marine. 156 / 100 pts. Not legal.")
    expect(page.locator("#offer-ghost .over")).to_be_visible()
    link(page, "Roster").click()
    button(page, "Undo").evaluate("button => { for (let n = 0; n < 5; n++) button.click() }")
    expect(page.locator("#total")).to_contain_text("91 / 100 pts")
    page.reload()
    expect(page.locator("#total")).to_contain_text("91 / 100 pts")


def test_a_failed_request_says_so_and_a_retry_counts_once(visit):
    page = start(visit())
    page.route("**/edit/*", lambda route: (route.fetch(), route.abort()))
    button(page, "Add Marine").click()
    expect(page.get_by_role("alert")).to_contain_text("Not saved yet: 1 change")
    page.unroute("**/edit/*")
    button(page, "Try again").click()
    expect(page.locator("#total")).to_contain_text("13 / 100 pts")
    expect(page.get_by_role("alert")).to_be_hidden()


def test_options_open_in_place_and_names_save_themselves(visit):
    page = start(visit(), "Deathmatch")
    page.locator(".opener").nth(1).click()
    button(page, "Flamer").click()
    expect(page.locator("#status")).to_contain_text("remove Trooper (Flamer, Circular Saw)")
    open_naming(page)
    page.get_by_label("Nickname").fill("Ace")
    page.get_by_label("Note", exact=True).last.click()
    button(page, "One more Trooper “Ace”").click()
    expect(page.locator("#total")).to_contain_text("9 models")


def test_text_being_typed_survives_a_reload(visit):
    page = start(visit())
    page.on("dialog", lambda dialog: dialog.accept())
    page.locator("#settings > summary").click()
    page.get_by_label("Notes").press_sequentially("Hold the left")
    page.reload()
    expect(page.locator("#settings > summary")).to_be_visible()
    with page.expect_response("**/edit/*"):
        button(page, "Add Marine").click()
    page.reload()
    expect(page.get_by_label("Notes")).to_have_text("Hold the left")


def test_by_keyboard(visit):
    page = start(visit(1280))
    page.get_by_role("searchbox").focus()
    page.keyboard.type("ghost")
    expect(page.locator(".offer")).to_have_count(1)
    for key in ("Tab", "Tab", "Tab", "Enter", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#total")).to_contain_text("48 / 100 pts")
    expect(button(page, "Add Ghost")).to_be_focused()


@pytest.mark.parametrize("width", [390, 1280])
def test_the_focus_stays_in_view_when_its_control_goes(visit, width):
    page = start(visit(width))
    for name in ("Marine", "Marine", "Ghost"):
        button(page, f"Add {name}").click()
    expect(page.locator("#total")).to_contain_text("50 / 100 pts")
    page.goto(f"{page.url}?tab=list&open=1")
    steps = [("Change just one", "#line-1"), ("One fewer Marine", "#line-3"), ("One fewer Ghost", "#line-3")]
    for name, place in [*steps, ("One fewer Marine", ".roster")]:
        with page.expect_response("**/edit/*"):
            button(page, name).first.press("Enter")
        expect(page.locator(f"{place} :is(a, summary):focus-visible")).to_be_in_viewport()
    expect(page.locator(".line")).to_have_count(0)


def test_without_javascript(visit):
    page = start(visit(java_script_enabled=False))
    for _ in range(3):
        button(page, "Add Marine").click()
    link(page, "Roster").click()
    page.locator(".opener").click()
    open_naming(page)
    page.get_by_label("Nickname").fill("Jim")
    page.locator(".editor").get_by_role("button", name="Save", exact=True).click()
    link(page, "Spend what is left").click()
    page.locator(".start").first.click()
    expect(page.locator("#total")).to_contain_text("100 / 100 pts")
    link(page, "Print").click()
    assert "Jim" in text_of(download(page))


def test_a_guest_restarts_the_browser_and_updates(visit):
    page = start(visit())
    button(page, "Add Marine").click()
    expect(page.locator("#total")).to_contain_text("13 / 100 pts")
    lasting = [cookie for cookie in page.context.cookies() if cookie["expires"] > 0]
    change_unit("marine", cost=15)
    page = visit(storage_state={"cookies": lasting})
    link(page, "Terran roster").click()
    link(page, "See what changes").click()
    button(page, "Use revision 2").click()
    expect(page.locator("#total")).to_contain_text("15 / 100 pts")


def test_dropping_a_file_and_copying_a_list(visit):
    page = visit(1280, permissions=["clipboard-read", "clipboard-write"])
    page.goto("/import/")
    dropped = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'a')); return data }"
    page.dispatch_event("h1", "drop", {"dataTransfer": page.evaluate_handle(dropped, as_xml(roster()).decode())})
    link(page, "Share").click()
    button(page, "Copy Markdown").click()
    expect(page.locator("#announcer")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()").startswith("## Fen Patrol")


def test_details_save_themselves_and_fields_follow_another_tab(visit):
    page = start(visit(1280))
    button(page, "Add Ghost").click()
    page.locator("#settings > summary").click()
    page.get_by_label("Name", exact=True).fill("Raiders")
    page.get_by_label("Scenario").focus()
    page.get_by_label("Scenario").select_option(label="Annihilation!")
    button(page, "200 pts").click()
    expect(page.locator(".banner")).to_contain_text(re.compile("Raiders.*Annihilation!", re.DOTALL))
    expect(page.locator("#offer-marine")).to_contain_text("DM 40 was 20")
    page.locator(".opener").click()
    open_naming(page)
    page.get_by_label("Nickname").fill("Nova")
    page.keyboard.press("Tab")
    expect(page.locator(".opener")).to_contain_text("Nova")
    other = page.context.new_page()
    other.goto(page.url)
    open_naming(other)
    other.get_by_label("Nickname").fill("Tosh")
    other.keyboard.press("Enter")
    expect(other.locator(".opener")).to_contain_text("Tosh")
    button(page, "Add Marine").click()
    expect(page.get_by_label("Nickname")).to_have_value("Tosh")
    expect(page.locator("#total")).to_contain_text("37 / 200 pts")
