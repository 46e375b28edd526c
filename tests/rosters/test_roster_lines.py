"""The roster's lines as the builder draws and sends them."""

from decimal import Decimal

import pytest
from django.template.loader import render_to_string
from lxml import html

from catalog.rules.shown_options import OptionRow
from tests.community.loading import load_game
from tests.community.small_game import FILES
from tests.helpers import JSON, force_at, imported, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
SET_UP = "Faction: Wardens", "Battle Size: Skirmish (500 Point limit)", "Doctrine: Night Watch"


@pytest.fixture
def path(client):
    return imported(client, load_game(FILES).slug, *SET_UP, "Warden Captain: Warlord", "Beacon Wagon: Ram")


def lines_of(response):
    return html.fragment_fromstring(response.json()["regions"]["lines"], create_parent=True)


def text(element):
    return " ".join(element.text_content().split())


def line_of(path, name):
    return next(unit.line for unit in force_at(path).units if unit.name == name)


def test_settled_set_up_is_one_line_which_is_open_while_one_of_its_lines_is(client, path):
    (fold,) = lines_of(client.get(path, headers=JSON)).find_class("setup-fold")
    assert "open" not in fold.attrib and len(fold.find_class("line")) == 2
    assert set(text(fold.find_class("answered")[0]).split(" · ")) == {"Skirmish (500 Point limit)", "Night Watch"}
    (fold,) = lines_of(client.get(path, {"open": line_of(path, "Doctrine")}, headers=JSON)).find_class("setup-fold")
    assert "open" in fold.attrib and "Iron Wall" in text(fold)


def test_a_heading_that_is_short_shows_though_it_is_empty(client, path):
    assert [text(each) for each in lines_of(client.get(path, headers=JSON)).find_class("unmet")] == ["0 of 1–3"]


def test_a_tap_sends_only_the_lines_that_the_page_lacks(client, path):
    has = " ".join(lines_of(client.get(path, headers=JSON)).xpath(".//@data-drawn"))
    wagon = line_of(path, "Beacon Wagon")
    answer = lines_of(client.post(f"{path}edit/", {"do": f"more {wagon}"}, headers={**JSON, "X-Drawn": has}))
    assert [line.get("id") for line in answer.find_class("line")] == [f"line-{wagon}"]
    assert [comment.text for comment in answer.xpath(".//comment()")] == has.split()[:3]


def test_open_questions_are_sent_again_only_once_they_change(client):
    path = imported(client, load_game(FILES).slug, "Faction: Wardens", "Beacon Wagon")
    setup = html.fromstring(client.get(path).text).get_element_by_id("setup")
    (has,), answer = setup.xpath("*/@data-drawn"), setup.xpath(".//button[@name='do']/@value")[0]
    for tap, is_sent in (("add beacon-wagon", False), (answer, True)):
        sent = client.post(f"{path}edit/", {"do": tap}, headers={**JSON, "X-Drawn": has}).json()["regions"]["setup"]
        assert (sent != f"<!--{has}-->") == is_sent


def test_a_shared_line_says_what_was_bought_and_opens_to_all_that_it_has(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    response = client.get(html.fromstring(client.get(f"{path}share/").text).xpath("//input[@readonly]/@value")[0])
    (summary,) = (each for each in html.fromstring(response.text).iter("summary") if "Beacon Wagon" in text(each))
    assert "Ram" in text(summary) and "Sun Lance" not in text(summary) and "Sun Lance, Ram" in words(response)


@pytest.mark.parametrize(
    ("costs", "wanted"), [((("gc", 20),), "+20"), ((("gc", 20), ("Rating", 5)), "+20 gc +5 Rating")]
)
def test_a_price_names_its_currency_beside_another(costs, wanted):
    row = OptionRow("Zealot", "0/zealot", 0, tuple((name, Decimal(cost)) for name, cost in costs))
    drawn = render_to_string("rosters/option_price.html", {"row": row, "currency": "gc"})
    assert text(html.fromstring(drawn)) == wanted
