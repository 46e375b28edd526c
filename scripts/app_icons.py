"""Draws the home screen's icons from the site's own. A launcher may crop all but the middle four fifths."""

from playwright.sync_api import sync_playwright

from armybuilder.paths import PACKAGE
from tests.chromium import launch

STATIC = PACKAGE / "static"
SIZES = (180, 192, 512)
STYLE = "body { margin: 0; background: #12161f } svg { position: fixed; inset: 18%; width: 64% }"


def main() -> None:
    with sync_playwright() as playwright:
        page = launch(playwright).new_page()
        page.set_content(f"<style>{STYLE}</style>{(STATIC / 'site' / 'icon.svg').read_text()}")
        for size in SIZES:
            page.set_viewport_size({"width": size, "height": size})
            page.screenshot(path=STATIC / "play" / f"icon-{size}.png")


if __name__ == "__main__":
    main()
