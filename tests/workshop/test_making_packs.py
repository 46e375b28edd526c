"""New pack: what it starts with, and how its author sees it."""

from dataclasses import replace

import pytest
from django.test import Client
from lxml import html

from armybuilder.printing.subjects import game_subject
from armybuilder.workshop.operations import create_game
from catalog import models as m
from catalog.content.planning import refuse_problems
from catalog.house.shapes import shape_of
from catalog.pack_cards import pack_cautions
from catalog.revisions import current_rules, publish
from catalog.rules.force import ForceUnit, Profile, Stat
from tests.exchange.salt_marsh import DRIFTERS, load_salt_marsh
from tests.helpers import GAMES, SC, form_values, words
from tests.house.pack_rosters import change_pack
from tests.workshop.people import player

pytestmark = pytest.mark.django_db
NEW = "/workshop/new-pack/"


def new_pack(author, game, **more):
    assert author.post(NEW, {"title": "Bog Beasts", "game": game, **more}).status_code == 302
    return m.Game.objects.get(owner=author.user, extends=game)


@pytest.mark.parametrize("slug", GAMES)
def test_it_starts_with_an_authored_games_settings_columns_and_factions(slug):
    pack, game = new_pack(player("ann"), slug), current_rules(m.Game.objects.get(slug=slug))
    rules = current_rules(pack)
    refuse_problems(pack.current.content)
    assert (pack.draft, rules.revision, rules.currency, rules.theme) == (True, 1, game.currency, game.theme)
    assert rules.reference.columns == game.reference.columns
    assert [each.name for each in rules.factions.values()] == [each.name for each in game.factions.values()]
    assert list(pack_cautions(rules)) == []


def test_a_community_games_pack_asks_for_a_faction_and_prints_as_that_game_does():
    game, author = load_salt_marsh(), player("ann")
    assert DRIFTERS in words(author.post(NEW, {"title": "Bog Beasts", "game": game.slug}))
    assert author.post(NEW, {"title": "Bog Beasts", "game": game.slug, "faction": "none"}).status_code == 200
    faction = next(each for each in current_rules(game).factions.values() if each.name == DRIFTERS)
    pack = new_pack(author, game.slug, faction=faction.key)
    assert [each.name for each in pack.column_set.all()] == ["M", "W", "Range"]
    assert {"Hero", "Troops"} <= {each.name for each in pack.keyword_set.filter(is_heading=True)}
    m.Unit.objects.create(game=pack, name="Bog Troll", stats={"w": "4"}, faction=pack.faction_set.get())
    deck = game_subject(publish(pack), {}).force
    (troll,) = deck.units
    assert (deck.has_datasheets, troll.faction, troll.profiles[0].heading) == (True, faction, "Unit")
    assert author.get(f"/games/{pack.slug}/print/").status_code == 200


def test_a_community_games_columns_have_the_suffixes_that_its_numbers_have():
    rows = [('6"', "3+", "2"), ('12"', "-", "D6+1"), ("-", "4+", "10")]
    profiles = [Profile("A", tuple(map(Stat, ("M", "Sv", "W"), row)), "Unit") for row in rows]
    shape = shape_of([replace(ForceUnit("A"), profiles=(each,)) for each in profiles])
    assert shape.columns(for_weapons=False) == {"M": '"', "Sv": "+", "W": ""}


def test_its_author_is_cautioned_about_what_the_game_lacks():
    author = player("ann")
    pack = new_pack(author, SC)
    m.Column.objects.create(game=pack, name="Luck")
    troll = m.Unit.objects.create(game=pack, name="Bog Troll", faction=m.Faction.objects.create(game=pack, name="Bog"))
    troll.keywords.add(m.Keyword.objects.create(game=pack, name="Beasts", is_heading=True))
    change_pack(pack, currency="gold", draft=False)
    publish(pack)
    page = words(author.get(f"/packs/{pack.slug}/"))
    for said in ("no stat column “Luck”", "no heading “Beasts”", "no faction “Bog”", "counts costs in"):
        assert said in page
    assert "no stat column" not in words(Client().get(f"/packs/{pack.slug}/"))


def test_a_pack_is_only_for_a_game_that_its_author_may_use():
    ann, bob = player("ann"), player("bob")
    private = create_game(owner=ann.user, title="Secret War")
    pack = new_pack(ann, private.slug)
    assert ("Secret War" in ann.get(NEW).text, "Secret War" in bob.get(NEW).text) == (True, False)
    for author, slug in ((bob, private.slug), (bob, "no-such-game"), (ann, pack.slug)):
        assert "That game is not here" in words(author.post(NEW, {"title": "Mine", "game": slug}))
    assert Client().post(NEW, {"title": "Mine", "game": SC}).url.startswith("/account/")
    assert m.Game.objects.exclude(extends="").count() == 1


def test_saving_a_unit_cautions_about_a_heading_that_the_game_lacks():
    author = player("ann")
    pack = new_pack(author, SC)
    beasts = m.Keyword.objects.create(game=pack, name="Beasts", is_heading=True)
    page = html.fromstring(author.get(f"/workshop/games/{pack.slug}/").text)
    (address,) = page.xpath("//a[normalize-space()='Add a unit']/@href")
    typed = {**form_values(author.get(address), "cost"), "name": "Bog Troll", "keywords": beasts.pk}
    assert "no heading “Beasts”" in words(author.post(address, typed, follow=True))
