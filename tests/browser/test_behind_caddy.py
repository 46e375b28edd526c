"""The site as a volunteer hosts it: started by its unit's command, behind the real Caddy, over https."""

import subprocess
import threading
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.test_builder import button, download, link, start
from tests.browser.test_play import count
from tests.caddy import DOMAIN, caddy_with, free_ports
from tests.chromium import launch_lightest
from tests.hosting.units import as_started
from tests.pdfs import text_of

pytestmark = [pytest.mark.database_free, pytest.mark.django_db]


@pytest.fixture
def proxy_to(run, tmp_path, monkeypatch):
    def proxy_to(port):
        monkeypatch.setenv("ARMYBUILDER_HOME", str(tmp_path / "home"))
        assert run("hosting_files", "--domain", DOMAIN, "--port", port, "-o", tmp_path / "files").status == 0
        return caddy_with(tmp_path / "files/Caddyfile", tmp_path / "caddy")

    return proxy_to


@contextmanager
def started(unit):
    # At their usual priority, print workers would wait for every other test on the machine.
    (unit.parent / "eager.py").write_text("from armybuilder.settings import *\nPRINT_NICENESS = 0")
    launch = as_started(unit)
    launch["env"] |= {"PYTHONPATH": str(unit.parent), "DJANGO_SETTINGS_MODULE": "eager"}
    with subprocess.Popen(**launch, stdout=subprocess.PIPE) as site:
        try:
            assert f"https://{DOMAIN}/" in site.stdout.readline()
            yield
        finally:
            site.terminate()


def test_build_print_and_then_play_with_the_proxy_stopped(proxy_to, prepare_home, tmp_path):
    prepare_home(tmp_path / "home")
    with (
        proxy_to(*free_ports(1)) as caddy,
        started(tmp_path / "files/armybuilder.service"),
        sync_playwright() as playwright,
    ):
        page = launch_lightest(playwright, *caddy.chromium_flags()).new_page()
        page.set_default_timeout(60_000)
        page.goto(f"https://{DOMAIN}/")
        builder = start(page).url
        for name in ("Marine", "Ghost"):
            button(page, f"Add {name}").click()
        expect(page.locator("#total")).to_contain_text("37 / 100 pts")
        link(page, "Print").click()
        expect(page.get_by_alt_text("Page 1", exact=True)).to_be_attached()
        assert "37/100pts" in text_of(download(page))
        assert {cookie["secure"] for cookie in page.context.cookies() if cookie["name"] == "guest"} == {True}

        page.goto(builder)
        link(page, "Play").click()
        expect(page.locator("#kept")).to_contain_text("Ready to play with no connection")
        caddy.stop()
        page.reload()
        expect(page.locator("#table")).to_have_attribute("data-source", "device")
        button(page, "Marine 1 HP: less").click()
        page.reload()
        expect(count(page, "Marine 1 HP")).to_have_value("10")


class Dawdler(BaseHTTPRequestHandler):
    """In the site's place: takes a body, and ends its answer only once the start of it has been read."""

    def do_POST(self):
        size = len(self.rfile.read(int(self.headers["Content-Length"])))
        self.send_response(200)
        self.send_header("Content-Type", "application/x-ndjson")
        self.end_headers()
        self.wfile.write(f"{size} {self.headers['X-Forwarded-For']} {self.headers['X-Forwarded-Proto']}\n".encode())
        self.server.was_heard.wait(90)
        self.wfile.write(b"done\n")

    def log_message(self, *arguments):
        pass


def test_it_redirects_takes_a_large_body_streams_and_logs_no_link(proxy_to):
    with HTTPServer(("127.0.0.1", 0), Dawdler) as site, proxy_to(site.server_port) as caddy:
        with closing(HTTPConnection("127.0.0.1", caddy.http_port)) as plain:
            plain.request("GET", "/s/hush/", headers={"Host": DOMAIN})
            assert plain.getresponse().getheader("Location") == f"https://{DOMAIN}/s/hush/"

        site.was_heard = threading.Event()
        threading.Thread(target=site.handle_request, daemon=True).start()
        with caddy.connect() as secure:
            secure.request("POST", "/", bytes(101 * 2**20), {"X-Forwarded-For": "192.0.2.7"})
            answer = secure.getresponse()
            assert answer.readline() == b"105906176 127.0.0.1 https\n"
            site.was_heard.set()
            assert answer.read() == b"done\n"

            site.server_close()
            secure.request("GET", "/s/hush/", headers={"Referer": f"https://{DOMAIN}/events/hush/"})
            assert secure.getresponse().status == 502
        log = caddy.stop()
    assert 502 in [entry.get("status") for entry in log] and "hush" not in str(log)
