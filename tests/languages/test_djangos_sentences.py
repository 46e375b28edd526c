"""Django's own sentences in players' forms, which we translate again."""

from pathlib import Path

import django
import polib
import pytest

from tests.helpers import ROOT, words
from tests.languages.pseudo import speak

pytestmark = pytest.mark.database_free


def sentences_in(folder):
    return polib.pofile(str(folder / "locale/es/LC_MESSAGES/django.po"))


def test_django_still_says_each():
    theirs = Path(django.__file__).parent
    known = {each.msgid for folder in ("conf", "contrib/auth") for each in sentences_in(theirs / folder)}
    ours = {each.msgid for each in sentences_in(ROOT / "armybuilder") if "djangos_sentences" in str(each.occurrences)}
    assert ours and ours <= known


def test_a_refusal_is_as_informal_as_its_page(client, db):
    page = words(speak(client, "es").post("/account/sign-up/", {"username": "a b", "email": "nowhere"}))
    assert "Escribe" in page and "Introduzca" not in page
