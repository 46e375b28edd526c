"""Every page at each width: no serious axe finding, nothing wider than the screen, and no small target."""

from itertools import cycle
from pprint import pformat

import pytest
from playwright.sync_api import expect

from armybuilder.rosters.models import Roster
from catalog import models as m
from catalog.pages.stat_grid import stat_grid
from catalog.rules.force import Profile, Stat
from tests.browser.accessibility import SMALL_TARGETS, SPOILT_WORDS, serious_findings, show_as
from tests.browser.signing_in import sign_in
from tests.community import loading, small_game
from tests.exchange.samples import as_xml, roster
from tests.helpers import SC, SST, TI, change_unit, listing
from tests.house.pack_rosters import space_pack
from tests.sixth_game import SIXTH

pytestmark = pytest.mark.database_free
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
LOOKS = [[(320, "light"), (390, "light"), (1280, "dark")], [(390, "dark"), (320, "dark"), (1280, "light")]]


def faults_of(page, *paths):
    """Each page is measured at every width. axe is slow, so it sees one phone and one desktop, one in each scheme."""
    faults = {}
    for path, looks in zip(paths, cycle(LOOKS)):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
        for look in looks:
            show_as(page, *look)
            too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
            findings = [] if look == looks[1] else serious_findings(page)
            faults[path, look] = [*findings, *page.evaluate(SMALL_TARGETS), *["too wide"] * too_wide]
    return faults


def paste(page, text):
    page.goto("/import/")
    page.get_by_label("Or paste a list").fill(text)
    page.get_by_role("button", name="Import").click()
    page.wait_for_url("**/rosters/**")
    return page.url.partition("?")[0]


def test_players_pages(visit, sixth):
    page, faults = visit(), {}
    own = paste(page, listing(SC, f"Name: {'W' * 80}", "Scenario: Annihilation", "3x Marine", f'Zealot "{"m" * 80}"'))
    others = [paste(page, listing(SIXTH, "Squad")) + "?tab=list&open=1", paste(page, listing(TI, "Starbase"))]
    others += [paste(page, listing(SC, "Ghost")) + "fill/", paste(page, as_xml(roster()).decode())]
    page.goto(f"{own}share/")
    page.get_by_role("button", name="Make a link").click()
    others.append(page.get_by_label("Link to this roster").input_value())
    change_unit("marine", cost=15)

    pack = f"/packs/{space_pack().slug}/"
    page.goto(pack)
    page.get_by_role("button", name="Turn on").last.click()
    others.append(pack)

    def check(*paths):
        faults.update(faults_of(page, *paths))

    check(*(own + rest for rest in ("", "?tab=list&open=1", "share/", "revisions/2/", "print/?kind=cards")), *others)
    check(
        *(f"/games/{SC}/{rest}" for rest in ("", "units/thor/", "scenarios/invasion/", "changes/")),
        f"/games/{SST}/rules/",
    )
    check("/", "/rosters/", "/import/", "/account/sign-in/", "/account/sign-up/", "/api/v1/docs", "/nowhere/")
    sign_in(page)
    check("/account/", "/account/password/", "/account/delete/")
    assert not any(faults.values()), pformat({path: found for path, found in faults.items() if found})


def test_a_community_games_pages(visit):
    clans = {f"{n}.cat": loading.catalogue(f"North - Clan {n}", system=small_game.SYSTEM) for n in range(9)}
    game = f"/games/{loading.load_game(small_game.FILES | clans).slug}/"
    page = visit()
    page.get_by_role("link", name="Lantern War").click()
    page.wait_for_url(f"**{game}**")
    page.get_by_label("Find a faction").fill("north 7")
    expect(page.locator(".start:visible")).to_have_text(["Clan 7"], use_inner_text=True)
    page.get_by_label("Find a faction").fill("ward")
    page.get_by_role("button", name="Wardens").click()
    page.get_by_role("button", name="Add Warden Captain").click()
    page.get_by_role("button", name="Remove Warden Captain").wait_for()
    builder = page.url.partition("?")[0]
    line = Roster.objects.get().lines_made
    page.goto(f"{builder}?tab=list&open={line}")
    assert page.get_by_role("button", name="Great Maul").is_visible()
    rests = ("", "factions/", "factions/wardens/", "factions/wardens/units/warden-squad/")
    faults = faults_of(page, page.url, builder, "/", "/?q=clan", "/rosters/", *(game + rest for rest in rests))
    assert not any(faults.values()), pformat({path: found for path, found in faults.items() if found})


# For each strip of stats: how many stand on each row, whether the rows end together, and whether any text is cut.
STRIPS = """() => [...document.querySelectorAll(".strip")].map((strip) => {
  const cells = [...strip.querySelectorAll(".stat")];
  const rows = [...Map.groupBy(cells, (cell) => cell.offsetTop).values()];
  const edge = strip.getBoundingClientRect().right;
  const isFlush = rows.every((row) => Math.abs(row.at(-1).getBoundingClientRect().right - edge) < 1);
  return [rows.map((row) => row.length), isFlush, cells.some((cell) => cell.scrollWidth > cell.clientWidth + 1)];
})"""


def test_stats_fold_into_even_rows(visit):
    page = visit()
    stats = [Stat(f"Stat{number}", "D6+1") for number in range(12)]
    strips = [f'<span class="stats">{stat_grid(Profile("", tuple(stats[:count])))}</span>' for count in range(3, 13)]
    page.evaluate("(html) => { document.querySelector('main').innerHTML = html }", "".join(strips))
    page.evaluate("document.fonts.ready")
    for width in (180, 250, 320, 390):
        show_as(page, width, "light")
        found = page.evaluate(STRIPS)
        assert [sum(rows) for rows, _, _ in found] == list(range(3, 13))
        for rows, is_flush, is_cut in found:
            assert is_flush and not is_cut and max(rows) <= 2 * min(rows), (width, rows)


def test_authors_pages(visit):
    page, game, faults = visit(1280), m.Game.objects.get(slug=SC).pk, {}
    sign_in(page)
    rows = [m.Unit.objects.get(key="marine"), m.Scenario.objects.get(key="invasion"), m.Limit.objects.first()]
    paths = [f"catalog/{row._meta.model_name}/{row.pk}/change/" for row in rows]
    paths += [f"catalog/game/{game}/{rest}/" for rest in ("change", "revisions", "import-units", "copy")]
    for path in ("", f"catalog/unit/?game={game}", *paths):
        page.goto(f"/admin/{path}")
        for scheme, rules in (("light", None), ("dark", COLOUR_RULES)):
            show_as(page, 1280, scheme)
            faults[path, scheme] = serious_findings(page, rules)
    assert not any(faults.values()), pformat({path: found for path, found in faults.items() if found})


def test_the_check_finds_what_is_serious(visit):
    page = visit()
    page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    page.get_by_role("link", name="Sign in").evaluate("(link) => { link.style = 'color: #ddd; background: #fff' }")
    assert {rule for rule, _ in serious_findings(page)} == {"button-name", "color-contrast"}
    assert [rule for rule, _ in serious_findings(page, COLOUR_RULES)] == ["color-contrast"]


@pytest.mark.parametrize(("path", "panel"), [("/account/sign-in/", ".panel"), ("/admin/", "#content")])
def test_the_device_chooses_the_colours_until_the_player_does(visit, path, panel):
    page, light, dark = visit(), "rgb(255, 255, 255)", "rgb(24, 29, 40)"
    sign_in(page)
    page.goto(path)
    for choice, colours in (("Dark", (dark, dark)), ("Light", (light, light)), ("Auto", (light, dark))):
        with page.expect_event("load"):
            page.get_by_role("button", name=choice, exact=True).click()
        for scheme, colour in zip(("light", "dark"), colours, strict=True):
            page.emulate_media(color_scheme=scheme)
            expect(page.locator(panel)).to_have_css("background-color", colour)


# The links of the header or dock that another covers, or that are cut off.
CUT_LINKS = """() => [...document.querySelectorAll(".top a, .dock nav > *")]
  .filter((link) => link.scrollWidth > link.clientWidth + 1 || link.getBoundingClientRect().right > innerWidth)
  .map((link) => link.textContent)"""


def test_large_text_and_large_figures_break_no_word(visit):
    page, faults = visit(), {}
    sign_in(page)
    change_unit("ghost", cost=1_150_000)
    change_unit("marine", name="Marine " + "m" * 60)
    own = paste(page, listing(SC, "Limit: 100,000,000", "80x Ghost", "10x Ghost", "Medivac"))
    page.goto(f"{own}?tab=list")
    page.get_by_role("button", name="One more Medivac").click()
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Redo").wait_for()
    game = m.Game.objects.get(slug=SC).pk
    paths = [own + rest for rest in ("", "?tab=list&open=1", "share/", "print/")]
    paths += ["/", "/rosters/", "/import/", "/account/", f"/games/{SC}/", f"/games/{SC}/changes/"]
    browser_settings = page.context.new_cdp_session(page)
    for path in (*paths, f"/admin/catalog/game/{game}/revisions/"):
        page.goto(path)
        page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true })")
        page.evaluate("document.fonts.ready")
        for width, size in ((320, 16), (320, 24), (390, 32)):
            browser_settings.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
            show_as(page, width, "light")
            expect(page.locator("html")).to_have_css("font-size", f"{size * 1.125 if 'admin' in path else size:g}px")
            faults[path, width, size] = [*page.evaluate(SPOILT_WORDS, 10), *page.evaluate(CUT_LINKS)]
    assert not any(faults.values()), pformat({path: found for path, found in faults.items() if found})
