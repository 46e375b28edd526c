"""A pseudo-language that puts each of our messages between ‹ and ›."""

from catalog.rules.messages import TEMPLATES
from tests.languages.compiling import compile_into, entry, speaking

CODE = "xx"
# Three plural forms, so that a test can tell its rule from English's.
_PLURALS = "nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;"


def _entries(instead):
    for code, template in TEMPLATES.items():
        singular, plural = template.singular, template.plural
        if plural:
            yield entry(code, (singular, plural), [f"‹{singular}›", f"‹{plural} (dual)›", f"‹{plural}›"])
        else:
            yield entry(code, singular, instead.get(code, f"‹{singular}›"))


def offered(folder, instead=None):
    """The site speaks it beside English. `instead` has other translations, by code."""
    compile_into(folder, CODE, _entries(instead or {}), _PLURALS)
    return speaking(folder, {"en": "English", CODE: "Pseudo"})


def speak(client, language=CODE):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client
