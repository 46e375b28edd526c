"""A roster's record sheet, and the cards of just those who changed."""

import pytest

from armybuilder.campaigns.forms.fields import field_name
from tests.campaigns.club import Club, send
from tests.pdfs import text_of

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


def changed(player):
    return [unit.name for unit in player.client.get(player.path).context["changed"]]


def test_only_a_card_that_plays_otherwise_is_printed_again_and_the_sheet_has_the_books():
    player = Club().founded("Crows")
    squire, thugs = player.hire("squire"), player.hire("thugs")
    assert changed(player) == ["Captain", "Squire", "Thugs"]
    assert player.client.get(f"{player.builder}print/download.pdf?kind=cards").status_code == 200
    assert changed(player) == []

    def fate(line, **values):
        send(
            player.client,
            f"{player.path}units/{line}/",
            "was_called",
            **{f"line-{line}-{k}": v for k, v in values.items()},
        )

    player.pay()
    fate(player.captain, state="dead", keeps_gear="on")
    fate(thugs, **{field_name("tally", "Experience"): "3"})
    fate(squire, **{"injury-name": "Old wound", "injury-stat": "1 Fight"})
    assert changed(player) == ["Squire"]
    for _ in range(2):
        cards = text_of(player.client.get(f"{player.path}cards.pdf?lines={squire}").content).lower()
        assert "oldwound" in cards and "4+" in cards and "#2" in cards and "thug" not in cards
    assert changed(player) == []
    sheet = text_of(player.client.get(f"{player.path}record.pdf").content).lower()
    assert all(each in sheet for each in ("crows", "85", "stashsword", "oldwound", "experience3", "captain"))
