"""A later print matches the earlier ones."""

import json
import zipfile
from dataclasses import replace

import pytest
from django.test import Client
from lxml import html

from armybuilder.hosting.backups import write_backup
from armybuilder.printing.models import PrintPreferences
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.pieces import pieces_of
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject
from catalog.rules.force import Force, ForceUnit, Profile, Stat
from catalog.rules.game_parts import Rule
from tests.community import builders as b
from tests.community.loading import load_game, moss_wars
from tests.community.small_game import FILES
from tests.helpers import SC, imported, stored, tap, words
from tests.pdfs import cards_of
from tests.printing.print_page import job_of, sent

pytestmark = pytest.mark.django_db
LONG_RULE = "It wades ashore and eats a boat. " * 70


def look_of(client, path):
    options = job_of(client.get(f"{path}print/")).options
    return options.size, options.theme, options.backs


@pytest.fixture
def path(client):
    path = imported(client, SC, "Marine", "Ghost")
    sent(client, client.get(f"{path}print/"), "progress", size="tarot", theme="fantasy", backs="on")
    return path


def test_one_card_comes_in_the_size_of_its_deck():
    eel = ForceUnit("Eel", profiles=(Profile("Eel", (Stat("Grit", "3"),)),))
    kraken = replace(eel, name="Kraken", rules=(Rule("Hungry", LONG_RULE),))
    subject = Subject((Force("", "fen", "Fen", "1", (eel, kraken), checked=False),))
    whole, one = (pieces_of(plan("cards", subject, Options(only=only)))[0].format for only in ((), ("Eel",)))
    assert one == whole and one.size != "poker"


def test_it_does_so_after_the_roster_has_outgrown_that_size(client):
    stats = b.profile("Any", "Unit", {"W": 1})
    units = b.unit("Eel", stats), b.unit("Kraken", stats, b.profile("Hungry", "Abilities", {"Description": LONG_RULE}))
    game = load_game({**FILES, "Fen.cat": b.catalogue_file("Fen", "lantern-war", *units)})
    path = imported(client, game.slug, "Faction: Fen", "Eel")
    deck = cards_of(client.get(f"{path}print/download.pdf?kind=cards").content)
    tap(client, path, "add kraken")
    assert pieces_of(job_of(client.get(f"{path}print/?kind=cards")))[0].format.size != "poker"
    (card,) = cards_of(client.get(f"{path}print/download.pdf?kind=cards&only=Eel").content)
    assert card.size == deck[0].size == (63, 88)


def test_one_nicknamed_model_is_printed_alone_with_its_own_number(client):
    page = client.get(imported(client, SC, "2x Marine", "Ghost", 'Marine "Ash"') + "print/?kind=cards")
    offered = html.fromstring(page.text).xpath("//select[@name='only']/option/@value")
    assert offered == ["", "Marine", "Marine “Ash”", "Ghost"]
    (deck,) = job_of(sent(client, page, only=offered[2])).parts
    assert ([card.unit.nickname for card in deck.cards], deck.copies) == (["Ash"], ((0, "#4"),))
    assert "Did you mean Ghost?" in words(sent(client, page, "download.pdf", only="Ghots"))


def test_a_roster_remembers_its_look_until_it_is_changed(client, path):
    assert look_of(client, path) == ("tarot", "fantasy", True)
    assert look_of(client, imported(client, SC, "Marine")) == ("poker", "science-fiction", False)
    client.get(f"{path}print/progress?kind=odds")
    assert look_of(client, path) == ("tarot", "fantasy", True)
    sent(client, client.get(f"{path}print/"), "progress", theme="science-fiction", backs=[])
    assert PrintPreferences.objects.get().options == {"size": "tarot"}


def test_a_link_lends_the_look_and_only_its_owners_copy_keeps_it(client, path):
    client.post(f"{path}share/", {"shared": "yes"})
    link, stranger = f"/shared/{stored(path).share_token}/", Client()
    sent(stranger, stranger.get(f"{link}print/"), "progress", size="index")
    assert look_of(stranger, link) == look_of(client, client.post(f"{path}copy/").url) == ("tarot", "fantasy", True)
    assert look_of(stranger, stranger.post(f"{link}copy/").url) == ("poker", "science-fiction", False)


def test_a_column_that_has_gone_is_passed_over(client):
    path = imported(client, load_game(moss_wars()).slug, "Faction: Snails", "Shell")
    PrintPreferences.objects.create(roster=stored(path), options={"wounds": "Slime"})
    page = client.get(f"{path}print/")
    assert job_of(page).options.wounds == "" and not page.context["is_tuned"]


@pytest.mark.django_db(transaction=True)
def test_the_look_is_in_a_backup_and_goes_with_its_roster(client, path, tmp_path):
    write_backup(tmp_path / "club.zip")
    with zipfile.ZipFile(tmp_path / "club.zip") as backup:
        assert json.loads(backup.read("printing.printpreferences.jsonl"))["options"]["theme"] == "fantasy"
    client.post(f"{path}delete/")
    client.post(f"{path}restore/")
    assert look_of(client, path) == ("tarot", "fantasy", True)
    stored(path).delete()
    assert not PrintPreferences.objects.exists()
