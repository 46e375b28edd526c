"""Uses the bundled games in Chromium as the manual says to, and saves the pictures that the manual shows."""

import io
import secrets
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops
from playwright.sync_api import Browser, Page, expect, sync_playwright

from catalog.rules.themes import THEMES
from scripts.local_site import ROOT, Player, Site, running_site
from tests.chromium import launch

TEAM = ("SCV", "Marine", "Marauder", "Reaper", "Ghost", "Hellion", "Thor", "Medivac", "Banshee")
SHOWN_AT = 7
RAIDERS = ("Marine", "Marine", "Marine", "Ghost", "Medivac")
ENTRIES = ("3x Marine\nGhost\nMedivac", "9x Zealot", "5x Marine\n2x Ghost")
CARDS = "print/download.pdf?kind=cards"
PHONE, DESK = (390, 720), (1180, 860)


def _open(browser: Browser, site: Site, size: tuple[int, int]) -> Page:
    """The home page, as a new visitor."""
    page = browser.new_page(
        base_url=f"http://127.0.0.1:{site.port}",
        viewport={"width": size[0], "height": size[1]},
        color_scheme="dark",
        locale="en-GB",
    )
    page.goto("/")
    return page


def _screen(page: Page) -> Image.Image:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); scrollTo(0, 0)")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled"))).convert("RGB")


def _first_page(pdf: bytes, scale: float) -> Image.Image:
    return pypdfium2.PdfDocument(pdf)[0].render(scale=scale).to_pil().convert("RGB")


def _side_by_side(pictures: Sequence[Image.Image], gap: int) -> Image.Image:
    step = pictures[0].width + gap
    row = Image.new("RGB", (step * len(pictures) - gap, pictures[0].height), "white")
    for place, picture in enumerate(pictures):
        row.paste(picture, (place * step, 0))
    return row


def _save(picture: Image.Image, name: str) -> None:
    # The default method gives a small patch of colour, such as a verdict's, no place in the palette.
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1).save(ROOT / "docs" / name, optimize=True)


def _builder_and_its_cards(page: Page) -> None:
    page.get_by_role("button", name="Terran").click()
    page.locator("#settings > summary").click()
    page.get_by_role("button", name="200 pts").click()
    page.locator("#settings > summary").click()
    for count, name in enumerate(TEAM, 1):
        page.get_by_role("button", name=f"Add {name}").click()
        expect(page.locator(".line")).to_have_count(count)
        if count == SHOWN_AT:
            page.locator(".line").get_by_role("link", name="Ghost").click()
            expect(page.get_by_role("button", name="Duplicate")).to_be_visible()
            _save(_screen(page), "builder.png")
    page.get_by_role("link", name="Print").click()
    page.get_by_role("radio", name="Cards").check()
    with page.expect_download() as waiting:
        page.get_by_role("button", name="Download PDF").click()
    _save(_first_page(Path(waiting.value.path()).read_bytes(), 1.4), "cards.png")


def _first_roster(page: Page) -> None:
    screens = [_screen(page)]
    page.get_by_role("button", name="Terran").click()
    for name in RAIDERS:
        page.get_by_role("button", name=f"Add {name}").click()
    expect(page.locator(".line")).to_have_count(len(set(RAIDERS)))
    screens.append(_screen(page))
    page.get_by_role("link", name="Roster", exact=True).click()
    expect(page.get_by_role("link", name="Spend what is left")).to_be_visible()
    screens.append(_screen(page))
    _save(_side_by_side(screens, 16), "first-roster.png")


def _play(page: Page) -> None:
    """Plays the roster that the page has open."""
    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.get_by_text("Ready to play with no connection")).to_be_visible(timeout=30_000)
    page.get_by_role("button", name="Acted: Marine 1").click()
    page.get_by_role("textbox", name="Marine 2 HP").fill("10")
    page.get_by_role("button", name="Down: Marine 3").click()
    screens = [_screen(page)]
    for tab in ("Odds", "Scores"):
        page.get_by_role("button", name=tab, exact=True).click()
        screens.append(_screen(page))
    _save(_side_by_side(screens, 16), "play.png")


def _sign_in_as_administrator(page: Page, site: Site) -> None:
    password = site.environment["DJANGO_SUPERUSER_PASSWORD"] = secrets.token_urlsafe()
    site.python("manage.py", "createsuperuser", "--noinput", "--username", "admin", "--email", "admin@example.org")
    page.get_by_role("link", name="Sign in").click()
    page.locator("[name=username]").fill("admin")
    page.locator("[name=password]").fill(password)
    page.get_by_role("button", name="Sign in").click()


def _event(page: Page, browser: Browser, site: Site) -> None:
    page.get_by_role("link", name="Events").click()
    page.get_by_role("link", name="Make an event").click()
    page.get_by_role("link", name="StarCraft").click()
    page.get_by_label("Name of the event").fill("Club night")
    page.get_by_label("Lists are due on").fill(str(date.today() + timedelta(days=7)))
    page.get_by_role("button", name="Make the event").click()
    expect(page.get_by_role("button", name="Lock")).to_be_visible()
    for number, units in enumerate(ENTRIES, 1):
        guest = _open(browser, site, PHONE)
        guest.goto(page.url)
        guest.get_by_role("link", name="Import a list").click()
        guest.locator("textarea").fill(units)
        guest.get_by_role("button", name="Import and check").click()
        guest.get_by_label("Your name").fill(f"Player {number}")
        guest.get_by_role("button", name="Submit").click()
        expect(guest.get_by_text(f"You are in as Player {number}")).to_be_visible()
        guest.close()
    page.reload()
    usual = page.viewport_size
    assert usual
    page.set_viewport_size({**usual, "height": 1010})  # down to the last of the organiser's buttons
    _save(_screen(page), "event.png")
    page.set_viewport_size(usual)


def _campaign(page: Page) -> None:
    page.goto("/campaigns/new/starcraft-tmc/")
    page.get_by_label("Name of the campaign").fill("Club campaign")
    page.get_by_role("button", name="Make the campaign").click()
    page.get_by_role("link", name="Join with a roster").click()
    page.get_by_label("Your name").fill("Player 1")
    page.get_by_label("Your roster’s name").fill("Raiders")
    page.get_by_role("button", name="Terran").click()
    page.wait_for_url("/rosters/*/")
    for count, name in enumerate(RAIDERS[1:], 1):
        page.get_by_role("button", name=f"Add {name}").click()
        expect(page.locator(".line")).to_have_count(count)
    page.get_by_role("link", name="Pay", exact=True).click()
    page.get_by_role("button", name="Pay, and enter it all").click()
    page.get_by_role("link", name="Report a battle").click()
    page.locator("[name=outsider1]").fill("the Swarm")
    page.get_by_role("radio", name="Won").check()
    page.get_by_role("button", name="Send the result").click()
    page.get_by_label("pts gained").fill("25")
    page.get_by_role("button", name="+1 Experience").click()
    page.get_by_role("region", name="Marine").last.get_by_label("State").select_option("dead")
    page.get_by_role("region", name="Ghost").get_by_label("State").select_option("recovering")
    page.get_by_role("button", name="Enter it all").click()
    expect(page.get_by_role("heading", name="The dead")).to_be_visible()
    page.reload()
    _save(_screen(page), "campaign.png")


def _unit_in_the_admin(page: Page) -> None:
    page.goto("/admin/")
    page.get_by_role("navigation", name="StarCraft").get_by_role("link", name="Units").click()
    page.get_by_role("link", name="Marine", exact=True).click()
    page.wait_for_load_state("networkidle")
    _save(_screen(page), "admin.png")


def _themes(player: Player) -> None:
    path = player.roster("starcraft-tmc", "2x Marine")
    looks = [*(f"theme={theme}" for theme in THEMES), "ink_saver=on"]
    cards = [_first_page(player.get(f"{path}{CARDS}&print_shop=on&{look}"), 1.7) for look in looks]
    _save(_side_by_side(cards, 8), "themes.png")


def _datasheets(player: Player) -> None:
    path = player.roster("starcraft-tmc", "3x Marine", "Ghost")
    page = _first_page(player.get(f"{path}{CARDS}&size=sheet"), 1.6)
    above_ruler = page.crop((0, 0, page.width, page.height - 60))
    _save(above_ruler.crop(ImageChops.invert(above_ruler).getbbox()), "datasheets.png")


def main() -> None:
    with running_site(settings="armybuilder.settings") as site, sync_playwright() as playwright:
        browser = launch(playwright)
        _builder_and_its_cards(_open(browser, site, DESK))
        phone = _open(browser, site, PHONE)
        _first_roster(phone)
        _play(phone)
        desk = _open(browser, site, DESK)
        _sign_in_as_administrator(desk, site)
        _event(desk, browser, site)
        _unit_in_the_admin(desk)
        _campaign(_open(browser, site, DESK))
        _themes(Player(site))
        _datasheets(Player(site))


if __name__ == "__main__":
    main()
