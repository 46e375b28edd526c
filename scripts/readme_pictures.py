"""Builds a team in Chromium and prints it, and saves the pictures that the README and the manual show."""

import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageChops
from playwright.sync_api import expect, sync_playwright

from catalog.rules.themes import THEMES
from scripts.local_site import ROOT, Player, Site, running_site
from tests.chromium import launch
from tests.community.small_game import FILES

TEAM = ("SCV", "Marine", "Marauder", "Reaper", "Ghost", "Hellion", "Thor", "Medivac", "Banshee")
SHOWN_AT = 7
CARDS = "print/download.pdf?kind=cards"


def _first_page(pdf: bytes, scale: float) -> Image.Image:
    return pypdfium2.PdfDocument(pdf)[0].render(scale=scale).to_pil().convert("RGB")


def _save(picture: Image.Image, name: str) -> None:
    picture.quantize(200).save(ROOT / "docs" / name, optimize=True)


def _builder_and_its_cards(site: Site) -> None:
    with sync_playwright() as playwright:
        window = {"width": 1180, "height": 860}
        page = launch(playwright).new_page(viewport=window, color_scheme="dark", locale="en-GB")
        page.goto(f"http://127.0.0.1:{site.port}/")
        page.get_by_role("button", name="Terran").click()
        page.locator("#settings summary").click()
        page.get_by_role("button", name="200 pts").click()
        page.locator("#settings summary").click()
        for count, name in enumerate(TEAM, 1):
            page.get_by_role("button", name=f"Add {name}").click()
            expect(page.locator(".line")).to_have_count(count)
            if count == SHOWN_AT:
                page.evaluate("scrollTo(0, 0)")
                page.screenshot(path=ROOT / "docs" / "builder.png", animations="disabled")
        page.get_by_role("link", name="Print").click()
        page.get_by_role("radio", name="Cards").check()
        with page.expect_download() as waiting:
            page.get_by_role("button", name="Download PDF").click()
        _save(_first_page(Path(waiting.value.path()).read_bytes(), 1.6), "cards.png")


def _themes(player: Player) -> None:
    path = player.roster("starcraft-tmc", "2x Marine")
    looks = [*(f"theme={theme}" for theme in THEMES), "ink_saver=on"]
    cards = [_first_page(player.get(f"{path}{CARDS}&print_shop=on&{look}"), 1.7) for look in looks]
    step = cards[0].width + 8
    row = Image.new("RGB", (step * len(cards) - 8, cards[0].height), "white")
    for place, card in enumerate(cards):
        row.paste(card, (place * step, 0))
    _save(row, "themes.png")


def _datasheets(site: Site, player: Player) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, data in FILES.items():
            Path(folder, name).write_bytes(data)
        site.python("manage.py", "import_catalogues", folder, "--slug", "lantern-war")
    path = player.roster("lantern-war", "Faction: Wardens", "Warden Captain", "Warden Squad")
    page = _first_page(player.get(f"{path}{CARDS}&size=sheet&theme=historical"), 2)
    above_ruler = page.crop((0, 0, page.width, page.height - 60))
    _save(above_ruler.crop(ImageChops.invert(above_ruler).getbbox()), "datasheets.png")


with running_site(settings="armybuilder.settings") as running:
    _builder_and_its_cards(running)
    _themes(Player(running))
    _datasheets(running, Player(running))
