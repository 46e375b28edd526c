"""A pseudo-language in which every letter of a marked sentence is ä. Any other word is unmarked, or data."""

import re
from functools import cache
from pathlib import Path

import django
import polib

from tests.helpers import ROOT
from tests.languages.compiling import compile_into, entry, speaking

CODE = "xy"
_DJANGO = Path(django.__file__).parent
# Lint holds the German file to the sentences that `makemessages` finds.
_CATALOGUES = [
    folder / "locale/de/LC_MESSAGES/django.po"
    for folder in (_DJANGO / "conf", _DJANGO / "contrib/auth", ROOT / "armybuilder")
]
_BLANK_OR_LETTER = re.compile(r"(%(?:\(\w+\))?[\d.]*[a-z%]|{\w*}|<[^>]*>|&\w+;)|[^\W\d_]")
_WORD = re.compile(r"[^\W\d_ä]{2,}")


def _masked(text):
    return _BLANK_OR_LETTER.sub(lambda found: found[1] or "ä", text)


def words_in(text):
    return set(_WORD.findall(text.casefold()))


@cache
def _entries():
    known = {(each.msgctxt, each.msgid): each for source in _CATALOGUES for each in polib.pofile(str(source))}
    entries = []
    for (context, english), each in known.items():
        if plural := each.msgid_plural:
            entries.append(entry(context, (english, plural), [_masked(english), _masked(plural)]))
        else:
            entries.append(entry(context, english, _masked(english)))
    return entries


def offered(folder):
    compile_into(folder, CODE, _entries())
    return speaking(folder, {"en": "ä", CODE: "ä"})
