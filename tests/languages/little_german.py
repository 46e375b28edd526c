"""German with a few sentences of the tests' own, so that a better translation breaks no test."""

from contextlib import contextmanager
from functools import cache

import polib
from django.test import override_settings
from django.utils import translation

from catalog.rules.messages import TEMPLATES
from tests.helpers import ROOT

_DOCK = {
    "Units": "Einheiten",
    "Roster": "Liste",
    "Undo": "Rückgängig",
    "Share": "Teilen",
    "Play": "Spielen",
    "Print": "Drucken",
}
_MESSAGES = {
    "change.cost": "Kosten",
    "change.unit": "Einheit",
    "heading.others": "Sonstige",
    "names.no-faction": "es gibt keine Fraktion „%(name)s“.",
    "revision.in-a-sentence": "Version %(number)s",
    "typed.not-a-count": "„%(typed)s“ ist keine Anzahl.",
    "unnamed-roster": "Liste: %(faction)s",
    "verdict.not-legal": "Nicht regelkonform",
}
_SENTENCES = {
    "%(points)s over": "%(points)s zu viel",
    "Built under %(revision)s.": "Erstellt mit %(revision)s.",
    "Not saved yet: {count} changes.": "Noch nicht gespeichert: {count} Änderungen.",
    "Scenario, limit, name and more": "Szenario, Punktelimit, Name und mehr",
    "The site could not be reached.": "Die Seite ist nicht erreichbar.",
    "point points pt pts": "Punkt Punkte Pkt",
    "was %(usual)s": "vorher %(usual)s",
    "you would be %(points)s over": "Du wärst %(points)s darüber",
}


def entries():
    yield from (("a short button in the builder", english, german) for english, german in _DOCK.items())
    yield from ((code, TEMPLATES[code].singular, german) for code, german in _MESSAGES.items())
    yield from ((None, english, german) for english, german in _SENTENCES.items())
    yield "verb", "Show", "Anzeigen"


@cache
def _shipped():
    return polib.mofile(str(ROOT / "armybuilder/locale/de/LC_MESSAGES/django.mo"))


def _the_rest_in_english():
    """Django reads the shipped German too, for any sentence that these lack."""
    own = {(context, english) for context, english, _ in entries()}
    rest = (each for each in _shipped() if not each.msgid_plural and (each.msgctxt or None, each.msgid) not in own)
    return [(each.msgctxt, each.msgid, each.msgid) for each in rest]


@contextmanager
def offered(folder):
    catalogue, path = polib.POFile(), folder / "de" / "LC_MESSAGES" / "django.mo"
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    for context, english, german in (*entries(), *_the_rest_in_english()):
        catalogue.append(polib.POEntry(msgctxt=context, msgid=english, msgstr=german))
    path.parent.mkdir(parents=True)
    catalogue.save_as_mofile(str(path))
    with override_settings(LANGUAGES=[(code, code) for code in ("en", "de", "fr", "es")], LOCALE_PATHS=[folder]):
        try:
            yield
        finally:
            translation.deactivate()
