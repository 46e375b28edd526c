"""German with a few sentences of the tests' own, so that a better translation breaks no test."""

from catalog.rules.messages import TEMPLATES
from tests.languages.compiling import compile_into, only_this_german, speaking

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


def offered(folder):
    german = {
        **{f"a short button in the builder|{english}": german for english, german in _DOCK.items()},
        **{f"{code}|{TEMPLATES[code].singular}": german for code, german in _MESSAGES.items()},
        **_SENTENCES,
        "verb|Show": "Anzeigen",
    }
    compile_into(folder, "de", only_this_german(german))
    return speaking(folder, {code: code for code in ("en", "de", "fr", "es")})
