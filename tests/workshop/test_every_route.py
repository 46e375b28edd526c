"""Each route that reaches a player's game, as its author, a co-author, another player, an administrator and a guest.

The routes are read from the URL configuration, so a new one fails here until it has a row.
"""

import re
from types import SimpleNamespace
from urllib.parse import urlencode

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from armybuilder.workshop import operations
from armybuilder.workshop.models import Invitation
from catalog import models as m
from catalog.content.schema import ROW_TABLES
from catalog.content.tables import read_content
from tests.workshop.people import own_game, player

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]

GAME, OF_GAME = "workshop/edit/catalog/game/", "game={game}"
# A route, less its converters. Then what its authors get for a GET and for an empty POST, and the query that it needs.
EDITING = {
    "workshop/games/<slug>/": (200, 400),
    "workshop/games/<slug>/game.yaml": (200, 200),
    f"{GAME}<pk>/revisions/": (200, 200),
    f"{GAME}<pk>/revisions/<number>/": (200, 200),
    f"{GAME}<pk>/release/": (200, 200),
    f"{GAME}<pk>/play-test/": (200, 200),
    f"{GAME}<pk>/export.<kind>": (200, 200),
    f"{GAME}<pk>/import-units/": (200, 200),
    f"{GAME}<pk>/import/": (200, 200),
    f"{GAME}<pk>/group-equipment/": (200, 200, "items={equipment}"),
    f"{GAME}map-preview/": (405, 400, OF_GAME),
    f"{GAME}unit-preview.png": (405, 400, OF_GAME),
    f"{GAME}card-preview.png": (405, 200, OF_GAME),
    f"{GAME}<object_id>/history/": (302, 302),
    f"{GAME}<object_id>/delete/": (403, 403),
    f"{GAME}<object_id>/change/": (200, 200),
    f"{GAME}<object_id>/": (302, 302),
    "ROWS/": (200, 200, OF_GAME),
    "ROWS/add/": (200, 200, OF_GAME),
    "ROWS/<object_id>/history/": (302, 302),
    "ROWS/<object_id>/delete/": (200, 200),
    "ROWS/<object_id>/change/": (200, 200),
    "ROWS/<object_id>/": (302, 302),
}
# These name no game, so every player gets the same.
FOR_ANY_PLAYER = {
    "workshop/new-game/": 200,
    "workshop/new-pack/": 200,
    "workshop/edit/": 302,
    "workshop/edit/<app_label>/": 302,
    "workshop/edit/words.js": 200,
    GAME: 302,
    f"{GAME}add/": 403,
    f"{GAME}icons/": 200,
}
# What whoever may use the game gets for a GET.
USING = {
    "games/<slug>/": 200,
    "games/<slug>/factions/": 302,
    "games/<slug>/factions/<key>/": 200,
    "games/<slug>/factions/<faction>/units/<key>/": 200,
    "games/<slug>/units/<key>/": 200,
    "games/<slug>/scenarios/<key>/": 200,
    "games/<slug>/compare/": 200,
    "games/<slug>/roll/": 302,
    "games/<slug>/rules/": 200,
    "games/<slug>/changes/": 200,
    "games/<slug>/start/": 405,
    "games/<slug>/cards.webp": 200,
    "games/<slug>/units/<key>/card.webp": 200,
    "games/<slug>/factions/<faction>/units/<key>/card.webp": 200,
    "games/<slug>/print/": 200,
    "games/<slug>/print/download.pdf": 200,
    "games/<slug>/print/cards.zip": 200,
    "games/<slug>/print/progress": 200,
    "games/<slug>/print/page-<number>.png": 200,
}
# These are for a game that is open, whoever asks.
ONCE_OPEN = {
    "events/new/<slug>/": 200,
    "campaigns/new/<slug>/": 200,
    "api/v1/games/<slug>": 200,
    "api/v1/games/<slug>/units": 200,
    "api/v1/games/<slug>/scenarios": 200,
}
# These name a pack.
OF_A_PACK = {
    "packs/<slug>/": 200,
    "packs/<slug>/start/": 405,
    "rosters/<roster_id>/packs/<slug>/off/": 405,
    "rosters/<roster_id>/packs/<slug>/revisions/<number>/": 404,
}
IN_OTHER_TESTS = {"workshop/", "workshop/join/<token>/"}


def all_routes(patterns=None, before=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = before + re.sub(r"<\w+:", "<", str(each.pattern))
        yield from all_routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def table_in(route):
    found = re.match(r"workshop/edit/catalog/(\w+)/", route)
    return found[1] if found and found[1] in ROW_TABLES else ""


def row_for(route):
    return route.replace(f"workshop/edit/catalog/{table_in(route)}/", "ROWS/") if table_in(route) else route


def routes_of(table):
    return [route for route in dict.fromkeys(all_routes()) if row_for(route) in table]


def address(route, game, query=""):
    """With no game, that of one which does not exist."""
    model = ROW_TABLES.get(table_in(route))
    thing = model.objects.filter(game=game).last() if model else game
    values = {
        "slug": game.slug if game else "quagmire-aaaaaaaaaaaaaaaa",
        **dict.fromkeys(("pk", "game"), game.pk if game else 987654),
        "object_id": thing.pk if game else 987654,
        "equipment": m.Equipment.objects.filter(game=game).last().pk if game else 987654,
        "key": "night-march" if "scenarios" in route else "mortar" if "units" in route else "watch",
        **{"faction": "watch", "number": 1, "kind": "yaml", "app_label": "catalog", "token": "x", "roster_id": "x"},
    }
    return "/" + f"{route.replace('<', '{').replace('>', '}')}?{query}".format(**values).removesuffix("?")


def seen(response):
    """All that an answer tells, less the numbers and names in the address that asked for it."""
    said = [str(each) for each in getattr(response.wsgi_request, "_messages", ())]
    told = [response.status_code, response.get("Location"), response.get("X-Robots-Tag"), said, response.text]
    return re.sub(r"quagmire-\w{16}|\d+|nonce[^>]*|value=\"\w{64}\"", "", repr(told)), response.status_code


def ask(client, method, path):
    client.cookies.pop("messages", None)
    return client.post(path) if method == "POST" else client.get(path)


def assert_tells_nothing(client, route, game, query=""):
    for method in ("GET", "POST"):
        real, none = (ask(client, method, address(route, each, query)) for each in (game, None))
        assert seen(real) == seen(none), (method, route)
        assert "Quagmire" not in real.text


@pytest.fixture
def world(settings, boss):
    settings.RATE_FACTOR = 1000
    ann, cal, bob = player("ann"), player("cal"), player("bob")
    game = own_game(ann)
    game.editors.add(cal.user)
    own_game(bob, "Uplands")
    return SimpleNamespace(game=game, ann=ann, cal=cal, bob=bob, boss=boss, guest=Client())


def test_every_route_that_could_reach_a_players_game_has_a_row():
    routes = {row_for(route) for route in all_routes() if route.startswith("workshop/") or "<slug>" in route}
    assert routes == {*EDITING, *FOR_ANY_PLAYER, *USING, *ONCE_OPEN, *OF_A_PACK, *IN_OTHER_TESTS}


@pytest.mark.parametrize("who", ["ann", "cal"])
def test_its_authors_reach_every_editing_page_and_are_never_led_to_the_admin(world, who):
    client = getattr(world, who)
    for route in routes_of(EDITING):
        if who == "cal" and table_in(route) not in ("", "unit"):  # one gate serves every table
            continue
        on_get, on_post, *query = EDITING[row_for(route)]
        on_post = 403 if (who, route) == ("cal", "workshop/games/<slug>/") else on_post
        for method, status in (("GET", on_get), ("POST", on_post)):
            with transaction.atomic():
                response = ask(client, method, address(route, world.game, *query))
                transaction.set_rollback(True)
            # Django takes any POST to a row's delete page for a yes.
            is_deleting = (method, row_for(route)) == ("POST", "ROWS/<object_id>/delete/")
            assert response.status_code in ((200, 302) if is_deleting else (status,)), (method, route)
            text = response.content.decode(errors="ignore")  # a preview is a picture
            assert not re.search(r"[\"']/admin/|Uplands", f"'{response.get('Location')} {text}"), route
            assert "noindex" in response["X-Robots-Tag"]
    assert not client.user.is_staff


@pytest.mark.parametrize("who", ["bob", "boss", "guest"])
def test_to_anybody_else_its_editing_pages_are_those_of_no_game(world, who):
    operations.set_open(world.game, is_open=who == "bob")  # having its link is no right to edit
    before = read_content(world.game)
    for route in routes_of(EDITING):
        if who != "boss" or table_in(route) in ("", "unit"):
            assert_tells_nothing(getattr(world, who), route, world.game, *EDITING[row_for(route)][2:])
    assert read_content(world.game) == before


def test_pages_that_name_no_game_show_none_of_anothers_and_ask_a_guest_to_sign_in(world):
    for route in routes_of(FOR_ANY_PLAYER):
        path = address(route, None)
        response = world.bob.get(path)
        assert response.status_code == FOR_ANY_PLAYER[route] and "Quagmire" not in response.text, route
        assert world.guest.get(path).url == f"/account/sign-in/?{urlencode({'next': path}, safe='/')}"


def test_a_private_games_pages_are_for_its_authors_alone(world):
    for route in routes_of(USING):
        for author in (world.ann, world.cal):
            assert author.get(address(route, world.game)).status_code == USING[route], route
    for route in routes_of({**USING, **ONCE_OPEN}):
        for other in (world.bob, world.boss, world.guest):
            assert_tells_nothing(other, route, world.game)


def test_an_open_games_pages_are_for_whoever_has_its_link_and_for_no_search_engine(world):
    operations.set_open(world.game, is_open=True)
    statuses = {**USING, **ONCE_OPEN}
    for route in routes_of(statuses):
        response = (world.bob if route.startswith("events") else world.guest).get(address(route, world.game))
        assert response.status_code == statuses[route], route
        assert "noindex" in response["X-Robots-Tag"] and response["Referrer-Policy"] == "same-origin"


@pytest.mark.parametrize("end", [operations.withdraw, lambda game: operations.set_taken_down(game, is_down=True)])
def test_a_game_that_is_withdrawn_or_taken_down_has_no_pages_even_for_its_owner(world, end):
    operations.set_open(world.game, is_open=True)
    end(world.game)
    for route in routes_of({**USING, **ONCE_OPEN}):
        assert_tells_nothing(world.guest, route, world.game)
    for route in routes_of(EDITING):
        if route.startswith((GAME, "workshop/edit/catalog/unit/")):
            assert_tells_nothing(world.ann, route, world.game, *EDITING[row_for(route)][2:])


def test_a_private_pack_is_hidden_too(world):
    pack = own_game(world.ann, extends="starcraft-tmc")
    for route in routes_of(OF_A_PACK):
        assert world.ann.get(address(route, pack)).status_code == OF_A_PACK[route], route
    for route in routes_of({**OF_A_PACK, **USING, **ONCE_OPEN}):
        for other in (world.bob, world.guest):
            assert_tells_nothing(other, route, pack)


def test_a_player_gets_nothing_under_admin_and_staff_no_players_game(world):
    routes = [route for route in all_routes() if route.startswith("admin/") and "(?P" not in route]
    assert len(routes) > 100
    for route in routes:
        inside = route.replace("admin/", "workshop/edit/")
        path = address(re.sub(r"<(id|content_type_id)>", "1", inside), world.game, OF_GAME)
        path = path.replace("workshop/edit/", "admin/")
        if route not in ("admin/login/", "admin/logout/"):
            for method in ("GET", "POST"):
                refused = ask(world.ann, method, path)
                assert refused.status_code == 404 or refused.url.startswith("/admin/login/"), route
            assert "Quagmire" not in world.boss.get(path).text, route


def test_with_the_workshop_off_nothing_of_it_answers(world, settings):
    operations.set_open(world.game, is_open=True)
    operations.renew_invitation(world.game)
    settings.HAS_WORKSHOP = False
    routes = routes_of({**EDITING, **FOR_ANY_PLAYER, **ONCE_OPEN, "games/<slug>/": 0, "workshop/": 0})
    paths = [address(route, world.game) for route in routes if not route.endswith("<object_id>/")]
    for path in [*paths, f"/workshop/join/{Invitation.objects.get().token}/"]:
        assert world.ann.get(path).status_code == 404, path
    assert "/workshop/" not in world.ann.get("/account/").text
