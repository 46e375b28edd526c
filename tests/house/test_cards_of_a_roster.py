"""Which reference cards a roster has, and the pages that show them."""

from dataclasses import replace

import pytest
from lxml import html

from armybuilder.exchange.lists import own_list, read_list
from armybuilder.rosters.models import Roster
from catalog.models import Game, Unit
from catalog.rules.choices import choices_to_json
from catalog.rules.reference_cards import Passage, ReferenceCard
from tests.exchange.salt_marsh import load_salt_marsh
from tests.helpers import SC, army, imported
from tests.house.packs import use_of
from tests.house.reference_cards import BRACE, DASH, LURK, PARRY, give_cards, pack_of_cards
from tests.play.pages import shared

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def with_pack(listed, pack):
    return own_list(listed.revision, replace(listed.choices, packs=(use_of(pack),)))


def only_with(*conditions):
    return [ReferenceCard(f"Card {n}", only_with=condition) for n, condition in enumerate(conditions)]


def test_a_condition_names_a_community_rosters_faction_setting_unit_or_option():
    game = load_salt_marsh()
    met = ("", "eel-drifters", "Coast - Eel Drifters", "COAST", "Ebb and Flow; spring tide!", "Raid", "Mud Seer")
    pack = pack_of_cards(game.slug, *only_with(*met, "Reed Legion", "Ebb and Flow", "Eel", "Tide", "-"))
    listed = read_list(f"Game: {game.slug}\nFaction: Eel Drifters\nBattle Size: Raid\nCurrent: Spring Tide\nMud Seer")
    assert listed.reference_cards == ()
    assert tuple(card.only_with for card in with_pack(listed, pack).reference_cards) == met
    assert with_pack(listed, pack).force.verdict == listed.force.verdict


def test_a_condition_names_an_authored_rosters_faction_unit_or_keyword():
    keyword = "Old guard"
    marine = Unit.objects.get(game__slug=SC, key="marine")
    marine.keywords.create(game=marine.game, name="Old-Guard")
    give_cards(*only_with("Terran", "marine", keyword, "Zerg", "Ghost"))
    assert [card.only_with for card in army(SC, "Marine").reference_cards] == ["Terran", "marine", keyword]


def test_a_packs_cards_follow_the_games_and_none_comes_twice():
    give_cards(BRACE, replace(LURK, only_with="Terran"), LURK)
    listed = with_pack(army(SC, "Ghost"), pack_of_cards(SC, DASH, BRACE))
    assert [card.name for card in listed.reference_cards] == ["Brace", "Lurk", "Dash"]


def test_kinds_keep_their_order_though_the_first_card_is_left_out():
    give_cards(LURK, BRACE, DASH)
    assert [card.name for card in army(SC, "Marine").reference_cards] == ["Dash", "Brace"]


@pytest.mark.parametrize(
    ("text", "passages"),
    [
        ("When: Now.\n\n**Effect:** Run.", [Passage("Now.", "When"), Passage("Run.", "Effect")]),
        ("**Casting value**: 7", [Passage("7", "Casting value")]),
        ("WHEN: Now. TARGET: A unit.", [Passage("Now.", "WHEN"), Passage("A unit.", "TARGET")]),
        ("効果：走る", [Passage("走る", "効果")]),
        ("Pick one:\n- Run\n• Hide", [Passage("", "Pick one"), Passage("Run", "", True), Passage("Hide", "", True)]),
        ("Roll.\n| a | b |\n|--|--|\nEnd.", [Passage("Roll."), Passage("| a | b |\n|--|--|"), Passage("End.")]),
        (
            "Odds of 2:1 win.\nIf it is hit again: run.",
            [Passage("Odds of 2:1 win."), Passage("If it is hit again: run.")],
        ),
    ],
)
def test_a_text_falls_into_labelled_paragraphs_items_and_tables(text, passages):
    assert ReferenceCard("Card", text=text).passages == passages


def test_a_text_of_very_many_lines_keeps_them_all():
    lines = [f"line {n}" for n in range(1000)]
    passages = ReferenceCard("Card", text="\n".join(lines)).passages
    assert len(passages) == 40 and "\n".join(each.text for each in passages).split("\n") == lines


def names_on(response):
    return html.fromstring(response.text).xpath("//article[@class='reference-card']//h3/text()")


def test_pages_show_the_cards_by_kind_and_their_text_as_text(client):
    give_cards(BRACE, DASH, PARRY, LURK, ReferenceCard("Burrow", only_with="Zerg"))
    path = imported(client, SC, "Marine")
    for address in (f"{path}play/", f"/shared/{shared(client, path)}/"):
        page = client.get(address)
        assert names_on(page) == ["Brace", "Parry", "Dash"]
        assert "<strong>pushed back</strong>" in page.text and "<li>Climb &lt;b&gt;freely" in page.text
    assert names_on(client.get(f"/games/{SC}/")) == ["Brace", "Parry", "Dash", "Lurk", "Burrow"]
    assert names_on(client.get(f"/games/{SC}/factions/terran/")) == ["Brace", "Parry", "Dash", "Lurk"]
    for address, narrowing in (("?q=x", ""), ("factions/terran/", "&amp;faction=Terran")):
        assert f'"/games/{SC}/print/?kind=reference-cards{narrowing}"' in client.get(f"/games/{SC}/{address}").text


def test_with_no_cards_no_page_speaks_of_them(client):
    path = imported(client, SC, "Marine")
    for address in (f"{path}play/", f"{path}print/", f"/shared/{shared(client, path)}/", f"/games/{SC}/"):
        text = client.get(address).text
        assert "Reference cards" not in text and 'data-show="cards"' not in text


def test_plays_edition_changes_with_the_cards_though_the_roster_does_not(client):
    path, pack = imported(client, SC, "Marine"), pack_of_cards(SC, BRACE)
    roster = Roster.objects.get()
    listed = with_pack(own_list(roster.revision, army(SC, "Marine").choices), pack)
    Roster.objects.update(choices=choices_to_json(listed.choices))
    before = client.get(f"{path}play/")
    Game.objects.filter(pk=pack.pk).delete()
    after = client.get(f"{path}play/")
    assert (names_on(before), names_on(after)) == (["Brace"], [])
    assert before["X-Edition"] != after["X-Edition"]
