"""Builds a team in Chromium, prints it, and saves a picture of each for the README."""

from pathlib import Path

import pypdfium2
from playwright.sync_api import expect, sync_playwright

from scripts.local_site import ROOT, running_site
from tests.chromium import launch

TEAM = ("SCV", "Marine", "Marauder", "Reaper", "Ghost", "Hellion", "Thor", "Medivac", "Banshee")
SHOWN_AT = 7

with running_site(settings="armybuilder.settings") as site, sync_playwright() as playwright:
    page = launch(playwright).new_page(viewport={"width": 1180, "height": 860}, color_scheme="dark", locale="en-GB")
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
    sheet = pypdfium2.PdfDocument(Path(waiting.value.path()).read_bytes())[0]
    sheet.render(scale=1.6).to_pil().quantize(96).save(ROOT / "docs" / "cards.png", optimize=True)
