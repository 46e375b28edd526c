"""A player's main ways through the site in WebKit, the engine of every browser on an iPhone."""

import os
from io import BytesIO

import pytest
from PIL import Image

from armybuilder.rosters.models import Photo
from tests.browser.webkit_page import WebKitPage
from tests.exchange.samples import as_xml, roster, zipped
from tests.helpers import SC, listing, png
from tests.pdfs import text_of
from tests.relay import relay_to
from tests.webkit import virtual_screen, webkit, what_is_missing

pytestmark = [
    pytest.mark.database_free,
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own call of itself
]
TEAM = listing(SC, "Name: Raiders", "Scenario: Annihilation", "3x Marine", "Ghost")


@pytest.fixture(scope="module")
def display():
    if missing := what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with virtual_screen() as display:
        yield display


@pytest.fixture
def relay(live_server):
    with relay_to(live_server.url) as relay:
        yield relay


@pytest.fixture
def page(display, relay, tmp_path):
    with webkit(display, tmp_path) as driver:
        driver.set_window_size(390, 900)
        yield WebKitPage(driver, relay.url)


def import_file(page, path, data):
    path.write_bytes(data)
    page.goto("/import/")
    page.field("Drop files here,").send_keys(str(path))
    page.until("the roster", lambda: "/rosters/" in page.driver.current_url)


def play(page):
    page.tap("Play", "link")
    page.shows("Ready to play with no connection")


def test_a_roster_is_built_kept_and_printed(page, tmp_path):
    page.goto("/")
    page.tap("Terran")
    page.find("button", "Add Marine")
    page.run("window.samePage = true")
    for name in ("Marine", "Ghost", "Medivac", "Marauder"):
        page.tap(f"Add {name}")
    page.shows("76 / 100 pts 24 left Legal")
    page.tap("Add Siege Tank")
    page.shows("Not legal")
    page.tap("Undo")
    page.shows("76 / 100 pts")
    assert page.run("window.samePage")
    page.driver.refresh()
    page.shows("76 / 100 pts")

    page.tap("Print", "link")
    page.has_drawn("Page 1")
    page.tap("Download PDF")
    pdf = page.until("the download", lambda: next(tmp_path.rglob("*.pdf"), None))
    page.until("all of it", lambda: pdf.read_bytes().rstrip().endswith(b"%%EOF"))
    assert "76/100pts" in text_of(pdf.read_bytes())


def test_an_imported_file_is_played_with_no_connection(page, relay, tmp_path):
    import_file(page, tmp_path / "raiders.txt", TEAM.encode())
    play(page)
    for name in ("Marine 1 HP: less", "Acted: Marine 1", "Next turn"):
        page.tap(name)
    page.shows("Turn 2 of 4")

    relay.is_cut = True
    page.driver.refresh()
    page.shows("Turn 2 of 4")
    assert page.field("Marine 1 HP").get_property("value") == "10"
    page.tap("Acted: Ghost 4")
    page.shows("3 to act")
    page.goto("/import/")
    page.shows("This page needs a connection")


def test_uploads_arrive_whole_with_the_service_worker_in_control(page, tmp_path):
    import_file(page, tmp_path / "raiders.txt", TEAM.encode())
    play(page)
    builder = page.run("location.pathname").removesuffix("play/")

    import_file(page, tmp_path / "patrol.rosz", zipped(as_xml(roster())))
    page.shows("Fen Patrol")
    assert page.run("Boolean(navigator.serviceWorker.controller)")

    (tmp_path / "mini.png").write_bytes(png((1800, 900)))
    page.goto(f"{builder}?tab=list&open=1")
    assert page.run("Boolean(navigator.serviceWorker.controller)")
    page.tap("Photo", "summary")
    page.field("Add a photo").send_keys(str(tmp_path / "mini.png"))
    page.has_drawn("Photo of Marine")
    assert Image.open(BytesIO(Photo.objects.get().data)).size == (900, 450)
