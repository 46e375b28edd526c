"""A pseudo-language, compiled as gettext's tools would. It puts each of our messages between ‹ and ›."""

import struct
from contextlib import contextmanager
from itertools import accumulate

from django.test import override_settings
from django.utils import translation

from catalog.rules.messages import TEMPLATES

CODE = "xx"
# Three plural forms, so that a test can tell its rule from English's.
_HEADER = "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : n==2 ? 1 : 2;\n"


def _entries(instead):
    yield "", _HEADER
    for code, template in TEMPLATES.items():
        key = f"{code}\x04{template.singular}"
        if template.plural:
            yield f"{key}\0{template.plural}", f"‹{template.singular}›\0‹{template.plural} (dual)›\0‹{template.plural}›"
        else:
            yield key, instead.get(code, f"‹{template.singular}›")


def _compiled(entries):
    originals, translations = zip(*sorted(entries), strict=True)
    texts, count = [text.encode() + b"\0" for text in (*originals, *translations)], len(originals)
    header = struct.pack("<7I", 0x950412DE, 0, count, 28, 28 + 8 * count, 0, 0)
    starts = accumulate(map(len, texts), initial=28 + 16 * count)
    tables = [struct.pack("<2I", len(text) - 1, start) for text, start in zip(texts, starts, strict=False)]
    return b"".join([header, *tables, *texts])


@contextmanager
def offered(folder, instead=None):
    """The site speaks it beside English. `instead` has other translations, by code."""
    path = folder / CODE / "LC_MESSAGES" / "django.mo"
    path.parent.mkdir(parents=True)
    path.write_bytes(_compiled(_entries(instead or {})))
    with override_settings(LANGUAGES=[("en", "English"), (CODE, "Pseudo")], LOCALE_PATHS=[folder]):
        try:
            yield
        finally:
            translation.deactivate()


def speak(client, language=CODE):
    client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    return client
