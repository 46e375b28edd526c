"""The home page, starting a roster and My rosters, with community games among the others."""

import pytest

from armybuilder.rosters.models import Roster
from tests.community import loading
from tests.helpers import words

pytestmark = pytest.mark.django_db
ODD = "Odd/One: 50% v1.2"


def test_a_faction_starts_whatever_signs_its_key_holds(client):
    game = loading.load_game({**loading.moss_wars(), "Odd.cat": loading.catalogue(ODD, loading.units(Slug=3))})
    assert "Moss Wars" in words(client.get("/"))
    page = client.get(f"/games/{game.slug}/")
    value = next(start.value for start in page.context["starts"] if start.label == ODD)
    assert "Slug" in words(client.post(f"/games/{game.slug}/start/", {"start": value}, follow=True))
    assert Roster.objects.get().choices["faction"] == ODD.lower()


@pytest.mark.parametrize("value", ["", "hirelings", "nobody", "snails/ambush/", "snails//north"])
def test_what_a_game_lacks_starts_nothing(client, value):
    game = loading.load_game(loading.moss_wars())
    assert "Reload the page" in words(client.post(f"/games/{game.slug}/start/", {"start": value}))
    assert not Roster.objects.exists()
