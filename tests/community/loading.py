"""Loading small community games in tests."""

import threading
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pytest

from catalog.datasets import background
from catalog.datasets.loading import plan_loading
from catalog.datasets.sources import Member
from catalog.datasets.survey import survey
from catalog.models import Game


def load_game(files, slug="", source="test-data.zip"):
    """Loads or updates the one system in {file name: bytes or text}, and gives its Game."""
    texts = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
    members = [Member(name, len(data), lambda data=data: data) for name, data in texts.items()]
    (game,) = plan_loading(survey(members), source, slug=slug).apply()
    return Game.objects.get(pk=game.pk)


@pytest.fixture
def loads_at_once(monkeypatch):
    """Another thread could not see a test's transaction."""
    monkeypatch.setattr(background, "in_background", background.Job.run)


def system(inside="", id="sys", name="Moss Wars"):
    return (
        f'<gameSystem id="{id}" name="{name}" revision="1" battleScribeVersion="2.03" authorName="The Moss Club">'
        '<costTypes><costType id="pts" name=" pts"/></costTypes>'
        f'<forceEntries><forceEntry id="army" name="Army"/></forceEntries>{inside}</gameSystem>'
    )


def catalogue(name, inside="", system="sys", links=(), more=""):
    """Its id is its name in small letters, and `links` are other catalogues' names."""
    linked = "".join(
        f'<catalogueLink id="to-{each}" name="{each}" targetId="{each.lower()}" importRootEntries="true"/>'
        for each in links
    )
    return (
        f'<catalogue id="{name.lower()}" name="{name}" gameSystemId="{system}" battleScribeVersion="2.03" {more}>'
        f"<catalogueLinks>{linked}</catalogueLinks>{inside}</catalogue>"
    )


def units(**costs):
    entries = "".join(
        f'<selectionEntry id="{name.lower()}" name="{name}" type="unit">'
        f'<costs><cost typeId="pts" name="pts" value="{cost}"/></costs></selectionEntry>'
        for name, cost in costs.items()
    )
    return f"<selectionEntries>{entries}</selectionEntries>"


def moss_wars(**snails):
    """Two factions and a library. Give the Snails' units to make another version."""
    return {
        "Moss Wars.gst": system(),
        "Snails.cat": catalogue("Snails", units(**snails or {"Slider": 10, "Shell": 25})),
        "Beetles.cat": catalogue("Beetles", units(Stag=40), links=["Hirelings"]),
        "Hirelings.cat": catalogue("Hirelings", units(Ant=5), more='library="true"'),
    }


def zipped(files, folder="moss-main/"):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(folder + name, text)
    return data.getvalue()


class _GitHub(BaseHTTPRequestHandler):
    """Redirects as GitHub does. A repository is a zip, a status, or a function that answers by itself."""

    def do_GET(self):
        self.server.asked.append(self.path)
        if "/archive/" in self.path:
            name, _, ref = self.path.removesuffix(".zip").partition("/archive/")
            return self.answer(302, Location=f"/codeload{name}@{ref}".removesuffix("@HEAD"))
        repository = self.server.repositories.get(self.path.removeprefix("/codeload/"), 404)
        if callable(repository):
            return repository(self)
        if isinstance(repository, int):
            return self.answer(repository, **{"Retry-After": "60"})
        self.answer(200, repository, **{"Content-Length": len(repository)})

    def answer(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def local_github(settings):
    with ThreadingHTTPServer(("127.0.0.1", 0), _GitHub) as server:
        server.repositories, server.asked, server.closing = {}, [], threading.Event()
        settings.GITHUB_URL = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
