"""House rules on the pages that show a roster, and wherever its verdict is."""

import pytest
from lxml import html

from armybuilder.accounts.models import User
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.creating import create_roster
from tests.events.club import signed_in
from tests.helpers import words
from tests.house.marked import house_army, usual_figures

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture(params=["authored", "community"])
def army(request):
    return house_army(request.param)


@pytest.fixture
def path(army, client):
    signed_in("mia", client)
    keeper = Keeper(User.objects.get(username="mia").pk)
    return create_roster(keeper=keeper, revision=army.revision, choices=army.choices).get_absolute_url()


def test_each_page_of_units_has_the_marks(army, path, client):
    said = [f"was {usual}" for usual in usual_figures(army)]
    said += ["Axe (house rule)", "Lucky (house rule)", "House rule", "House unit", "From Bog Beasts"]
    client.post(f"{path}share/", {"shared": "yes"})
    shared = html.fromstring(client.get(f"{path}share/").text).xpath("//input[@readonly]/@value")[0]
    for page in (f"{path}?tab=list&open=1", f"{path}play/", shared):
        text = words(client.get(page))
        assert [each for each in said if each not in text] == [], page


def test_the_verdict_says_so_and_is_not_plain_green(army, path, client):
    for page in (path, "/rosters/", f"{path}play/", f"{path}print/"):
        verdicts = html.fromstring(client.get(page).text).find_class("verdict")
        assert {(each.text, "house" in each.classes) for each in verdicts} == {(army.force.verdict, True)}, page


def test_a_house_units_size_is_in_its_games_own_word(army):
    (gull,) = (unit for unit in army.force.units if unit.name == "Gull")
    assert gull.loadout == ("3 models" if army.force.has_datasheets else "3 figures")
