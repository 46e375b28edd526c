import pytest
from django.urls import URLPattern, get_resolver

from tests.helpers import GAMES, SC, bundled, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.mark.parametrize("slug", GAMES)
def test_everything_in_a_game_can_be_browsed(client, slug):
    game = bundled(slug)
    for folder, things in (("units", game.units), ("factions", game.factions), ("scenarios", game.scenarios)):
        for key, thing in things.items():
            assert thing.name in words(client.get(f"/games/{slug}/{folder}/{key}/"))
    for page in ("", "rules/"):
        text = words(client.get(f"/games/{slug}/{page}"))
        assert "Our rulings" in text and "unofficial, non-commercial fan aid" in text
    assert client.get(f"/games/{slug}/units/nobody/").status_code == 404


def test_search_by_keyword_and_a_random_scenario(client):
    assert len(client.get(f"/games/{SC}/?q=FLYER").context["listing"].units) == 13
    assert "You rolled" in words(client.get(f"/games/{SC}/roll/", follow=True))


def plain_routes(patterns, above="/"):
    for pattern in patterns:
        route = above + str(pattern.pattern)
        if not set("<(^") & set(route):
            yield from [route] if isinstance(pattern, URLPattern) else plain_routes(pattern.url_patterns, route)


def test_every_page_without_arguments_answers_under_the_content_policy(boss, client):
    routes = set(plain_routes(get_resolver().url_patterns)) - {"/api/v1/", "/admin/autocomplete/"}
    assert len(routes) > 40
    refused = "/workshop/edit/catalog/game/add/"  # the workshop has its own page for a new game
    for route in routes:
        for who in (boss, client):
            response = who.get(route)
            assert response.status_code in ((302, 403) if route == refused else (200, 302, 405)), route
            assert (
                "default-src 'none'" in response["Content-Security-Policy"]
                and "unsafe" not in response["Content-Security-Policy"]
            )
