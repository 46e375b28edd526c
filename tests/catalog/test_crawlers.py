"""What a crawler is asked not to do, and what it can cause if it does."""

import gc
import re
from types import FunctionType, ModuleType

import pytest
from django.test import Client

from armybuilder.hosting.middleware import Unavailable
from armybuilder.printing import output
from catalog.models import Game
from catalog.pages import faction_units
from scripts.crawler import crawl
from tests.community import small_game
from tests.community.loading import load_game
from tests.helpers import SC, SST, imported, stored

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def is_disallowed(robots, path):
    patterns = re.findall(r"^Disallow: (.*)$", robots, re.MULTILINE)
    return any(re.match(re.escape(pattern).replace(r"\*", ".*"), path) for pattern in patterns)


def test_robots_are_kept_to_the_cheap_pages(client):
    response = client.get("/robots.txt")
    assert response["Content-Type"].startswith("text/plain") and response.text.startswith("User-agent: *\n")
    allowed = ["/", "/games/fen/", "/games/fen/factions/", "/games/fen/units/eel/", "/shared/abc/"]
    costly = ["/games/fen/factions/eels/", "/games/fen/print/", "/shared/abc/print/", "/games/fen/units/eel/card.webp"]
    costly += ["/games/fen/compare/", "/shared/abc/compare/units/"]
    assert [path for path in allowed + costly if is_disallowed(response.text, path)] == costly


@pytest.fixture
def jobs(monkeypatch):
    """Those that would have gone to a worker."""
    jobs = []

    def note(job, **how):
        jobs.append(job)
        raise Unavailable("Noted.")
        yield

    monkeypatch.setattr(output, "_cached", lambda name, making: making)
    monkeypatch.setattr(output, "_from_pieces", note)
    return jobs


def fetch(path):
    response = Client().get(path)
    assert response.status_code < 400, path
    return response.text if response.get("Content-Type", "").startswith("text/html") else ""


def test_following_every_link_and_picture_prints_no_deck(jobs):
    Game.objects.exclude(slug=SST).update(draft=True)
    load_game(small_game.FILES)
    paths = list(crawl(fetch, lambda path: not path.startswith(("/static/", "/fonts/")) and "?next=" not in path))
    assert {f"/games/{SST}/print/", "/games/lantern-war/print/?faction=Wardens"} <= set(paths)
    assert not [path for path in paths if "/compare/" in path]
    assert {(len(job.parts), len(job.parts[0].cards)) for job in jobs} == {(1, 1)}


def test_a_preview_with_no_script_comes_only_when_its_button_is_pressed(client):
    path = imported(client, SC, "Marine")
    client.post(f"{path}share/", {"shared": "yes"})
    page = f"/shared/{stored(path).share_token}/print/?kind=cards&parts="
    assert "page-1.png" not in fetch(page) and "page-1.png" in fetch(f"{page}&preview=yes")


def test_the_pages_own_cache_holds_nothing_of_an_opened_faction(client):
    client.get(f"/games/{load_game(small_game.FILES).slug}/factions/wardens/")
    held, seen = list(faction_units._places.cache.values()), set()
    for thing in held:
        if id(thing) not in seen and not isinstance(thing, type | ModuleType | FunctionType):
            seen.add(id(thing))
            held += gc.get_referents(thing)
    modules = {type(thing).__module__ for thing in held}
    assert {name for name in modules if name.startswith("catalog")} == {
        "catalog.pages.faction_units",
        "catalog.rules.choices",
        "catalog.rules.line_changes",
    }
