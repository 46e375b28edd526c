"""In the pseudo-language, a player's pages and printouts hold no word but their game's and their own."""

import json
import re
from pprint import pformat

import pypdfium2 as pdfium
import pytest
from django.template import Context, Template
from django.utils import translation
from lxml import etree, html

from catalog.models import Game
from tests.campaigns import ruin_raiders
from tests.community import small_game
from tests.helpers import GAMES
from tests.languages import masked, visitors
from tests.languages.crawling import crawl
from tests.languages.masked import words_in
from tests.languages.pseudo import speak
from tests.sixth_game import sixth_game

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]
_TYPED = "Wren Rook Rooks Crow Crows Jay Kite Odile Fen Frost Cup Europe Oslo Bog Beasts Troll Club Missiles Rock"
_PRESENTED = "Kills"
_IN_ANY_LANGUAGE = "Army Builder PDF CSV API JSON WTC Markdown BattleScribe New Recruit mm"
_ZONES = "ancestor::select[@name='time_zone']"
_READ = f"//text()[not(ancestor::script | ancestor::style | ancestor::code | ancestor::textarea | {_ZONES})]"
_READ_ALOUD = "//@aria-label | //@alt | //@title | //@placeholder | //@label | //input[@type='submit']/@value"
# Addresses, a revision's note, typed names, and the blanks that a script fills in.
_NOT_OURS = re.compile(r"https?://\S+|\S*testserver\S*|(Loaded from )?test-data.zip|’s player|{\w+}")


@pytest.fixture(autouse=True)
def offered(tmp_path, sixth):
    Game.objects.filter(slug__in=GAMES).update(is_listed=False)
    with masked.offered(tmp_path):
        yield


def games_words():
    authored = [row.get(name) or "" for rows in sixth_game().values() for row in rows for name in row if name != "key"]
    files = [*small_game.FILES.values(), *ruin_raiders.files().values()]
    community = [text for file in files for text in etree.fromstring(file).xpath("//@name | //@authorName | //text()")]
    return words_in(json.dumps([*authored, *community], ensure_ascii=False))


def texts_of(answer):
    if answer["Content-Type"] == "application/pdf":
        return [
            line
            for page in pdfium.PdfDocument(answer.content)
            for line in page.get_textpage().get_text_range().splitlines()
        ]
    return html.fromstring(answer.text).xpath(f"{_READ} | {_READ_ALOUD}")


def unmarked(texts, allowed):
    return {" ".join(text.split()) for text in texts if words_in(_NOT_OURS.sub("", text)) - allowed}


@pytest.mark.parametrize("people", visitors.VISITORS)
def test_every_sentence_is_marked(people):
    allowed, faults, opened = games_words() | words_in(f"{_TYPED} {_PRESENTED} {_IN_ANY_LANGUAGE}"), {}, 0
    for client, starts in people():
        client.get("/")  # to be told what has waited in English
        for path, answer in crawl(speak(client, masked.CODE), *starts):
            opened += 1
            faults.update(dict.fromkeys(unmarked(texts_of(answer), allowed) - faults.keys(), path))
    assert opened > 25 and not faults, pformat(faults, width=220)


def test_an_unmarked_sentence_is_found_and_so_is_one_in_a_blank():
    page = Template(
        '{% load i18n %}{% translate "Sign in" %}|Sign up|'
        '{% blocktranslate with usual="cheap" %}was {{ usual }}{% endblocktranslate %}|{% translate "Not gathered" %}'
    )
    with translation.override(masked.CODE):
        texts = page.render(Context()).split("|")
    assert unmarked(texts, games_words()) == {"Sign up", "äää cheap", "Not gathered"}
