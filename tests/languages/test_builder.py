"""The builder in another language: what is typed is understood, and nothing that is kept mixes two."""

import pickle
from decimal import Decimal

import pytest
from django.utils import translation
from lxml import html

from armybuilder.rosters.house_form import NEW_UNIT, HouseForm
from catalog.house.shapes import Shape
from catalog.models import Game
from catalog.pages.stat_grid import stat_grid
from catalog.pages.stat_table import stat_tables
from catalog.revisions import publish
from catalog.rules.errors import InputError
from catalog.rules.force import Profile, Stat
from catalog.rules.names import NameIndex
from catalog.rules.numbers import for_a_field, read_limit
from catalog.rules.typed_counts import read_count
from tests.helpers import JSON, SC, change_unit, force_at, form_values, imported, stored, tap, words
from tests.languages import little_german
from tests.languages.pseudo import speak

pytestmark = pytest.mark.database_free


@pytest.fixture(autouse=True)
def offered(tmp_path):
    with little_german.offered(tmp_path):
        yield


def own_unit(**typed):
    form = HouseForm(
        {"name": "Ogre", **typed}, start=NEW_UNIT, shown=NEW_UNIT, shape=Shape(), usual=None, currency="pts"
    )
    assert form.is_valid(), form.errors
    return form.typed.price, form.typed.unit.models


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_numbers_are_read_as_the_language_writes_them(language):
    with translation.override(language):
        for thousand in ("1.000", "1 000", "1\N{NARROW NO-BREAK SPACE}000"):
            assert (read_limit(thousand), read_count(thousand)) == (1000, 1000)
            assert own_unit(price=thousand, models=thousand) == (1000, 1000)
        assert own_unit(price="2,5", models="1") == own_unit(price="2.5", models="1") == (Decimal("2.5"), 1)
        assert own_unit(price="1.500,25", models="1")[0] == read_limit("1 500,25") == Decimal("1500.25")
        assert for_a_field(Decimal("12500.50")) == "12500,5"


def test_the_word_for_points_is_the_readers_too():
    with pytest.raises(InputError):
        read_limit("500 Punkte")
    with translation.override("de"):
        assert read_limit("500 Punkte") == read_limit("500 Pkt.") == read_limit("500 pts") == 500


def test_a_refusal_is_worded_when_it_is_read():
    error = pickle.loads(pickle.dumps(NameIndex([]).unknown("Elves", "faction")))
    with translation.override("de"):
        assert " ".join(error.problems) == str(error)
        assert str(error).startswith("Es gibt keine Fraktion „Elves“. ")
    assert str(error) == "There is no faction called “Elves”. There are none to choose from."


@pytest.mark.parametrize("draw", [stat_grid, lambda profile: stat_tables((profile,))])
def test_kept_stats_are_in_the_readers_language(draw):
    profile = Profile("Ogre", (Stat("Move", "6", usual="4", is_changed=True),))
    assert "was" in draw(profile)
    with translation.override("de"):
        assert "vorher" in draw(profile) and "was" not in draw(profile)


@pytest.mark.django_db
def test_a_limits_field_and_buttons_give_back_what_they_show(client):
    game = Game.objects.get(slug=SC)
    Game.objects.filter(pk=game.pk).update(sizes="12500")
    publish(game)
    path = imported(speak(client, "fr"), SC, "Limit: 1500.5", "Marine")
    page = client.get(path)
    values = form_values(page, "notes")
    assert values["limit"] == ["1500,5"]
    assert client.post(f"{path}details/", values, headers=JSON).status_code == 200
    assert (force_at(path).limit, stored(path).version) == (Decimal("1500.5"), 0)
    (button,) = html.fromstring(page.text).xpath("//button[starts-with(@value, 'limit ')]")
    assert "12\N{NO-BREAK SPACE}500" in button.text
    assert tap(client, path, button.get("value")).status_code == 200
    assert force_at(path).limit == 12500


@pytest.mark.django_db
def test_an_unnamed_roster_is_titled_for_its_reader_and_kept_in_english(client):
    path = imported(speak(client, "de"), SC, "Marine")
    assert tap(client, path, "add ghost").json()["title"] == "Liste: Terran"
    assert tap(client, path, "copies 1 1 x").json()["detail"] == "„x“ ist keine Anzahl."
    assert stored(path).search_text.startswith("terran roster")
    assert "terran-roster" in client.get(f"{path}list.json")["Content-Disposition"].lower()


@pytest.mark.django_db
def test_an_update_is_told_in_the_readers_language(client):
    path = imported(client, SC, "Limit: 13", "Marine")
    change_unit("marine", cost=Decimal("15.5"))
    assert "Marine 13 → 15.5: you would be 2.5 over." in words(client.get(path))
    page = words(speak(client, "de").get(path))
    assert "Marine 13 → 15,5: Du wärst 2,5 darüber." in page and "Erstellt mit Version 1." in page
    assert "Einheit Marine Kosten: 13" in words(client.get(f"/games/{SC}/changes/"))
