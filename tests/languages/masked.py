"""A pseudo-language in which every letter of a translatable sentence is ä. Any other word is unmarked, or data."""

import re
from contextlib import contextmanager
from pathlib import Path

import django
import polib
from django.test import override_settings
from django.utils import translation

from tests.helpers import ROOT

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


@contextmanager
def offered(folder):
    catalogue, path = polib.POFile(), folder / CODE / "LC_MESSAGES" / "django.mo"
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    entries = {(each.msgctxt, each.msgid): each for source in _CATALOGUES for each in polib.pofile(str(source))}
    for (context, english), entry in entries.items():
        forms = {0: _masked(english), 1: _masked(entry.msgid_plural)} if entry.msgid_plural else {}
        words = {"msgid_plural": entry.msgid_plural, "msgstr_plural": forms} if forms else {"msgstr": _masked(english)}
        catalogue.append(polib.POEntry(msgctxt=context, msgid=english, **words))
    path.parent.mkdir(parents=True)
    catalogue.save_as_mofile(str(path))
    with override_settings(LANGUAGES=[("en", "ä"), (CODE, "ä")], LOCALE_PATHS=[folder]):
        try:
            yield
        finally:
            translation.deactivate()
