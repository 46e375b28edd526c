import logging
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.test import Client

from armybuilder.hosting import rates
from armybuilder.hosting.logs import SecretlessFormatter
from armybuilder.rosters.views import home
from catalog.models import Game
from tests.community.loading import load_game, moss_wars
from tests.helpers import SC, listing, words

pytestmark = pytest.mark.django_db
REQUESTS = {
    "create": lambda client: client.post(f"/games/{SC}/start/"),
    "import": lambda client: client.post("/import/", {"text": listing(SC)}),
    "print": lambda client: client.get(f"/games/{SC}/print/download.pdf?kind=reference"),
}


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = SimpleNamespace(seconds=4_000_000_000)
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: now.seconds))
    return now


def visitor():
    client = Client()
    client.get("/")
    return client


@pytest.mark.parametrize("action", REQUESTS)
def test_one_visitor_is_limited_and_the_room_is_not(monkeypatch, clock, action):
    monkeypatch.setitem(rates.ALLOWANCES, action, ("things", 2, 3))
    greedy, send = visitor(), REQUESTS[action]
    responses = [send(greedy) for _ in range(5)]
    assert [response.status_code == 429 for response in responses] == [False, False, True, True, True]
    assert int(responses[-1]["Retry-After"]) <= 600 and "try again" in words(responses[-1])
    assert [send(visitor()).status_code == 429 for _ in range(2)] == [False, True]
    clock.seconds += rates.WINDOW_SECONDS
    assert send(greedy).status_code != 429


@pytest.mark.parametrize(
    "page",
    [
        "factions/snails/",
        "factions/snails/units/shell/",
        "factions/snails/units/shell/card.webp",
        "print/?faction=snails",
    ],
)
def test_a_crawler_with_no_cookies_opens_factions_as_one_visitor(monkeypatch, page):
    monkeypatch.setitem(rates.ALLOWANCES, "browse", ("pages", 2, 5))
    monkeypatch.setitem(rates.ALLOWANCES, "card", ("cards", 0, 0))
    game = f"/games/{load_game(moss_wars()).slug}/"
    assert [Client().get(game + page).status_code for _ in range(4)] == [200, 200, 429, 429]
    assert visitor().get(game + page).status_code == 200
    assert {Client().get(path).status_code for path in (game, f"/games/{SC}/factions/zerg/")} == {200}


def test_pictures_of_cards_do_not_use_up_a_rooms_prints(monkeypatch, settings, tmp_path):
    settings.PRINT_CACHE_DIR = tmp_path
    monkeypatch.setitem(rates.ALLOWANCES, "card", ("cards", 1, 9))
    monkeypatch.setitem(rates.ALLOWANCES, "print", ("prints", 1, 1))
    kinds = [Client().get(f"/games/{SC}/units/{key}/card.webp")["Content-Type"] for key in ("probe", "drone")]
    assert kinds == ["image/webp", "image/svg+xml"] and REQUESTS["print"](visitor()).status_code == 200


def test_a_room_full_of_players_stays_under_the_limits():
    players = [visitor() for _ in range(60)]
    assert {REQUESTS["create"](player).status_code for player in players for _ in range(3)} == {302}


def test_the_api_is_limited(client, monkeypatch):
    monkeypatch.setitem(rates.ALLOWANCES, "api", (rates.ALLOWANCES["api"][0], 1, 1))
    assert client.get("/api/v1/games").status_code == 200
    refused = client.get("/api/v1/games")
    assert refused.status_code == 429 and "too many" in refused.json()["detail"]


@pytest.mark.parametrize(
    ("proxies", "address"), [(0, "127.0.0.1"), (1, "127.0.0.3"), (2, "127.0.0.2"), (3, "127.0.0.1")]
)
def test_only_trusted_proxies_name_the_client(rf, settings, proxies, address):
    settings.PROXIES = proxies
    assert rates.client_address(rf.get("/", headers={"X-Forwarded-For": "127.0.0.2, 127.0.0.3"})) == address


def fail(*args, **kwargs):
    raise OperationalError("inner detail")


def test_health(client, monkeypatch):
    assert client.get("/health", headers={"Host": "any"}).json() == {"status": "ok"}
    monkeypatch.setattr(Game.objects, "exists", fail)
    assert client.get("/health").status_code == 503


def test_error_pages_say_what_to_do(monkeypatch):
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert "sign in" in words(client.get("/nowhere/"))
    assert "Reload the page" in words(client.post("/import/"))
    assert "ARMYBUILDER_HOSTS" in words(client.get("/", headers={"Host": "unknown"}))
    assert client.get("/rosters/?q=%00").status_code == 400
    assert "10 MB" in words(client.post("/import/", CONTENT_LENGTH=str(40 * 2**20)))
    monkeypatch.setattr(home, "keeper_of", fail)
    assert client.get("/").status_code == 503
    monkeypatch.setattr(home, "keeper_of", lambda request: {}["inner detail"])
    crashed = client.get("/")
    assert crashed.status_code == 500 and "try again" in words(crashed) and "inner detail" not in crashed.text


@pytest.mark.parametrize(
    "message",
    [
        "Not Found: /shared/SECRET/print/",
        "/account/reset/MQ/SECRET/",
        "/account/setup/SECRET/",
        "postgres://u:SECRET@db/x",
    ],
)
def test_logs_hold_no_secrets(message):
    line = SecretlessFormatter().format(logging.makeLogRecord({"msg": message}))
    assert "SECRET" not in line and "…" in line
