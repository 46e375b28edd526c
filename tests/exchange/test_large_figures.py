"""A game that counts in millions."""

import json
from decimal import Decimal

import pytest

from catalog.rules.numbers import grouped
from tests.community.loading import load_game, moss_wars

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize(("value", "text"), [("2000", "2000"), ("1150000.00", "1,150,000"), ("-10000.5", "-10,000.5")])
def test_figures_are_grouped_from_ten_thousand(value, text):
    assert grouped(Decimal(value)) == text


def read_back(run, text, form):
    written = run("convert", "list.txt", "--to", form, text=text).out
    report = json.loads(run("validate", "list.txt", "--json", text=written).out)
    return report["total"], report["limit"]


@pytest.mark.parametrize("form", ["text", "json"])
def test_a_list_of_over_a_million_reads_back(run, form):
    load_game(moss_wars(Slider=380_000))
    text = "Game: moss-wars\nFaction: Snails\nLimit: 1,150,000\n3x Slider"
    assert "1,140,000 / 1,150,000 pts" in run("validate", "list.txt", text=text).out
    assert read_back(run, text, form) == (1_140_000, 1_150_000)


def test_markdown_with_grouped_figures_reads_back(run):
    assert read_back(run, "Game: starcraft-tmc\nLimit: 12000\n500x Thor", "markdown") == (11_500, 12_000)
