"""How much of a roster a screen shows, in a game with long names, tall stats and much to set up."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import SMALL_TARGETS
from tests.community import builders as b
from tests.community.loading import load_game

pytestmark = pytest.mark.database_free
STATS = dict.fromkeys(("Motivation", "Skill", "Is Hit On", "Save", "Tactical", "Dash", "Cross"), "Confident 4+")
SETTINGS = {"Battle Size": "Grand Engagement (2000 Point limit)", "Doctrine": "Long March", "Season": "Winter"}
UNITS = {
    "Lord Marshal of the Eastern Fens": ("lords", 1),
    "Keeper of the Marsh Lanterns": ("lords", 1),
    "Fen Militia Spear Company": ("core", 30),
    "Eel Catchers": ("core", 10),
    "Heron Riders of the Outer Dykes": ("special", 5),
    "Bog Ogres": ("special", 3),
    "Peat Mortar": ("special", 1),
}
IN_VIEW = """() => [...document.querySelectorAll(".line")].filter((line) => line.checkVisibility()
  && line.getBoundingClientRect().bottom <= document.querySelector(".dock").getBoundingClientRect().top).length"""
# Each text of the roster that leaves its box or the screen, or lies under a line's count or buttons.
CLIPPED = """() => {
  const found = [];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const parent = texts.currentNode.parentElement;
    const box = parent.closest(".face, .subheading, summary, .banner, .dock");
    if (!box || !parent.checkVisibility()) continue;
    const range = new Range();
    range.selectNode(texts.currentNode);
    const edge = box.getBoundingClientRect();
    const over = box.parentElement.querySelector(":scope > .stepper, :scope > .settings > summary");
    const cover = over?.getBoundingClientRect();
    for (const text of [...range.getClientRects()].filter((each) => each.width)) {
      const middle = (text.top + text.bottom) / 2;
      const isCovered = cover && text.right > cover.left + 5 && middle > cover.top && middle < cover.bottom;
      if (isCovered || text.right > edge.right + 1 || middle > edge.bottom) found.push(texts.currentNode.data);
    }
  }
  return document.documentElement.scrollWidth > innerWidth ? [...found, "too wide"] : found;
}"""


def setting(name, answer):
    answers = b.group(name, *b.exactly(1), b.entry(answer), b.entry(f"No {name}"), default=b.slug(answer))
    return b.entry(name, b.heading("configuration"), *b.exactly(1, "force"), answers, id=f"set-{b.slug(name)}")


def unit(name, heading, size):
    gear = (b.link(key, defaultAmount=1) for key in ("full-plate-armour", "standard-bearer", "musician"))
    model = b.model(f"{name} Model", b.least(size), b.cost(10), b.profile(name, "Unit", STATS))
    return b.unit(name, b.heading(heading), model, *gear)


@pytest.fixture
def page(visit):
    share = b.least(25, "force", field="limit::pts", percentValue=True)
    slots = b.tagged("configuration"), b.tagged("lords", b.least(1)), b.tagged("core", share), b.tagged("special")
    system = b.system_file(
        "The Long War for the Drowned Counties",
        b.currency("pts"),
        b.profile_type("Unit", *STATS),
        *map(b.category, ("Configuration", "Lords", "Core", "Special")),
        b.force("Army", *slots),
        id="drowned",
    )
    gear = (b.shared(b.entry(name, b.most(1))) for name in ("Full Plate Armour", "Standard Bearer", "Musician"))
    entries = *map(setting, SETTINGS, SETTINGS.values()), *(unit(name, *rest) for name, rest in UNITS.items())
    game = load_game({"a.gst": system, "b.cat": b.catalogue_file("Free Fenfolk", "drowned", *gear, *entries)})
    page = visit()
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto("/import/")
    page.get_by_label("Or paste a list").fill("\n".join([f"Game: {game.slug}", "Faction: Free Fenfolk", *UNITS]))
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/rosters/**")
    page.goto(page.url.partition("?")[0] + "?tab=list")
    page.evaluate("document.fonts.ready")
    return page


def test_six_lines_are_in_view_on_a_phone_and_no_size_of_screen_or_text_clips_them(page):
    expect(page.locator(".first-finding")).to_be_visible()
    expect(page.locator(".subheading", has_text="Core")).to_have_text("Core 400 of at least 500 pts")
    assert page.evaluate(IN_VIEW) >= 6
    browser_settings = page.context.new_cdp_session(page)
    for width, size in ((390, 16), (320, 16), (390, 32), (1280, 16)):
        browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
        page.set_viewport_size({"width": width, "height": 844})
        expect(page.locator("html")).to_have_css("font-size", f"{size}px")
        assert (page.evaluate(CLIPPED), page.evaluate(SMALL_TARGETS)) == ([], []), (width, size)
    expect(page.locator(".line", has_text="Bog Ogres").get_by_text("Motivation")).to_be_visible()


def test_set_up_opens_to_be_changed_and_lines_that_were_not_sent_again_stay(page):
    lines = page.locator(".line:not(.setting)").all_inner_texts()
    page.locator(".setup-fold > summary").click()
    page.locator("#lines").get_by_role("link", name="Season").click()
    with page.expect_response("**/edit/*") as answer:
        page.get_by_role("button", name="No Season").click()
    expect(page.locator(".answered")).to_contain_text("Long March · No Season")
    assert "Bog Ogres" not in answer.value.json()["regions"]["lines"]
    assert page.locator(".line:not(.setting)").all_inner_texts() == lines
