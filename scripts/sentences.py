"""The project's files go in; the sentences that players read come out, and any in a template that is not marked."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from fnmatch import fnmatch
from html import unescape
from pathlib import Path

import polib
from django.core.management import call_command
from django.test import override_settings

ROOT = Path(__file__).parent.parent
# What only administrators, games' authors and programs read stays in English.
_IN_ENGLISH = (
    *(f"catalog/{part}/*" for part in ("admin", "content", "datasets", "models", "presentations", "spreadsheets")),
    *("*/released/*", "*/admin.py", "*/admin/*", "armybuilder/management/*", "armybuilder/api/*", "templates/api/*"),
    *("armybuilder/workshop/editing.py", "armybuilder/workshop/moderation.py", "templates/workshop/editing.html"),
)
_NOT_THE_SITE = ("tests", "scripts", "docs", "fixtures", "dist", "locale")
_NO_TEXT = re.compile(
    r"{% blocktranslate .*?{% endblocktranslate %}|{% block \w+_class %}.*?{% endblock %}"
    r"|{% comment %}.*?{% endcomment %}|{#.*?#}|{%.*?%}|{{.*?}}"
    r"|<(script|style|code)\b.*?</\1>|<!--.*?-->",
    re.DOTALL,
)
_READ_ALOUD = re.compile(r'\s(?:aria-label|alt|title|placeholder|label)="([^"]*)"')
_GLUED = re.compile(r'\|(?:pluralize|yesno:"[^"]*[A-Z][^"]*"|default:"[^"]*[A-Za-z]{2}[^"]*")')
_WORD = re.compile(r"[^\W\d_]{2,}")
_SAME_IN_ANY_LANGUAGE = {"PDF", "CSV", "API", "JSON", "WTC", "Markdown"}


def marked_sentences() -> polib.POFile:
    """As `makemessages` finds them."""
    with tempfile.TemporaryDirectory() as folder, chdir(ROOT), override_settings(LOCALE_PATHS=[folder]):
        ignored = [*_NOT_THE_SITE, *_IN_ENGLISH]
        call_command("makemessages", locale=["en"], ignore_patterns=ignored, add_location="file", verbosity=0)
        return polib.pofile(f"{folder}/en/LC_MESSAGES/django.po")


def unmarked_in_templates() -> Iterator[str]:
    for path in sorted((ROOT / "templates").rglob("*.*")):
        name = path.relative_to(ROOT).as_posix()
        if path.suffix in (".html", ".txt") and not any(fnmatch(name, pattern) for pattern in _IN_ENGLISH):
            yield from (f"{name}: “{text}” is not marked" for text in unmarked_in(path.read_text(encoding="utf-8")))


def unmarked_in(source: str) -> Iterator[str]:
    yield from _GLUED.findall(source)
    markup = _NO_TEXT.sub("", source)
    for text in (*_READ_ALOUD.findall(markup), *re.split(r"<[^>]*>", markup)):
        if set(_WORD.findall(unescape(text))) - _SAME_IN_ANY_LANGUAGE:
            yield " ".join(text.split())[:80]
