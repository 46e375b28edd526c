"""Sentences of a test's own go in; the site speaks them, through a real .mo file."""

from contextlib import contextmanager
from functools import cache

import polib
from django.test import override_settings
from django.utils import translation

from tests.helpers import ROOT


def entry(context, english, translated):
    """A sentence with plural forms is a pair in English, and a list of forms in the other language."""
    if isinstance(english, str):
        return polib.POEntry(msgctxt=context, msgid=english, msgstr=translated)
    forms = dict(enumerate(translated))
    return polib.POEntry(msgctxt=context, msgid=english[0], msgid_plural=english[1], msgstr_plural=forms)


def compile_into(folder, code, entries, plurals="nplurals=2; plural=n != 1;"):
    catalogue, path = polib.POFile(), folder / code / "LC_MESSAGES" / "django.mo"
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": plurals}
    catalogue.extend(entries)
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save_as_mofile(str(path))


@cache
def _shipped_german():
    return polib.mofile(str(ROOT / "armybuilder/locale/de/LC_MESSAGES/django.mo"))


def only_this_german(translations):
    """Of `English` or `context|English`. The rest is English, so that a better translation breaks no test."""
    own = {key.rpartition("|")[::2]: german for key, german in translations.items()}
    rest = {(each.msgctxt or "", each.msgid): each.msgid for each in _shipped_german() if not each.msgid_plural}
    return [entry(context or None, english, text) for (context, english), text in (rest | own).items()]


@contextmanager
def speaking(folder, languages):
    with override_settings(LANGUAGES=list(languages.items()), LOCALE_PATHS=[folder]):
        try:
            yield
        finally:
            translation.deactivate()
