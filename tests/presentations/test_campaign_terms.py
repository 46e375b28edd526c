"""A community game's usual campaign terms, from its presentation's file and from the editors' page."""

from dataclasses import replace
from decimal import Decimal

import pytest
from lxml import html

from catalog.campaigns import usual_terms
from catalog.datasets import packed_files
from catalog.models import Game
from catalog.presentations.campaigns import terms_in
from catalog.presentations.names import unfitting
from catalog.presentations.operations import exported, layers_of
from catalog.presentations.reading import read_presentation
from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.errors import InputError
from tests.catalog.admin_pages import tool
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import form_values
from tests.presentations.presenting import bundle, said

BUNDLED = "funds: 500\nmoney: Gold\nresources: [Relics]\ntallies: [Kills]\ncampaign: {Warden*: advance}"
TERMS = CampaignTerms(Decimal(500), "Gold", ("Relics",), ("Kills",), "", (("Warden*", "advance"),))


@pytest.fixture
def game(db, settings, tmp_path):
    bundle(settings, tmp_path, BUNDLED)
    return load_game(FILES)


def save(client, game, changes, **asked):
    url = tool("presentation/", game.slug)
    return client.post(url, {**form_values(client.get(url, asked), "seen"), **changes, "save": ""})


def test_the_terms_need_no_query_and_no_file(game, django_assert_num_queries, monkeypatch):
    game = Game.objects.get(pk=game.pk)
    monkeypatch.delattr(packed_files, "read")
    with django_assert_num_queries(0):
        assert usual_terms(game) == TERMS


def test_editors_change_or_take_back_what_is_bundled_and_an_export_holds_it(boss, game):
    changes = {"funds": "1,200", "money": "None", "resources": "none", "tallies": "Fame; Kills"}
    changes |= {"campaign:Warden*": "none", "campaign:Warden Squad": "stash"}
    assert save(boss, game, changes, q="Warden Squad").status_code == 302
    game.refresh_from_db()
    uses = (("Warden Squad", "stash"), ("Warden*", ""))
    wanted = CampaignTerms(Decimal(1200), tallies=("Fame", "Kills"), uses=uses)
    assert usual_terms(game) == replace(wanted, uses=uses + TERMS.uses)
    assert terms_in(read_presentation(exported(game).encode()).presentation) == wanted


def test_a_fault_is_shown_unfolded_and_saves_nothing(boss, game):
    page = html.fromstring(save(boss, game, {"funds": "lots", "money": "Coin"}).text)
    assert "“lots” is not" in page.xpath("string(//details[@open]//*[@class='fault'])")
    assert page.forms[0].fields["money"] == "Coin" and usual_terms(Game.objects.get(pk=game.pk)) == TERMS


def test_names_that_fit_nothing_are_told(boss, game):
    names = layers_of(game).names
    assert not list(unfitting(said(f"rating: {names.currencies[0].upper()}\ncampaign: {{Warden*: injury}}"), names))
    missing = [("campaign", "Hoard"), ("rating", "Fame")]
    assert list(unfitting(said("rating: Fame\ncampaign: {Hoard: stash}"), names)) == missing
    page = html.fromstring(boss.get(save(boss, game, {"rating": "Fame"}).url).text)
    assert "no such name" in page.xpath("string(//input[@name='rating']/../*[@class='fault'])")


@pytest.mark.database_free
@pytest.mark.parametrize("typed", ["1000000", "1,000,000", "1.000.000", "1 000 000", "1000000.00", "1e6"])
def test_funds_are_read_however_they_are_grouped(typed):
    assert terms_in(said(f"funds: {typed}")).funds == 1_000_000


@pytest.mark.database_free
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("funds: -5", "funds: Funds are a number above 0"),
        ("funds: 500 gc", "with no currency after it"),
        (f"money: {'x' * 31}", "longer than 30"),
        ("resources: [a, b, c, d, e, f, g, h, i]", "resources: It holds at most 8"),
        ("tallies: [Kills, kills]", "tallies: “kills” is given twice"),
        ("tallies: [Kills; Fame]", "reads as several names"),
        ("campaign: {Skills: advanse}", "Did you mean advance?"),
    ],
)
def test_a_malformed_term_is_named(body, words):
    with pytest.raises(InputError, match=words):
        said(body)
