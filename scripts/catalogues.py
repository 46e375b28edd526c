"""Keeps each language's .po and .mo files in step with the site's sentences. `scripts/translations` runs it."""

import os
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import django
import polib
from django.utils.translation import to_locale

from scripts.sentences import ROOT, marked_sentences, unmarked_in_templates

_LOCALES = ROOT / "armybuilder" / "locale"
# A name between braces is filled in by a script, and a tag is part of the page.
_BLANK = re.compile(r"%\(\w+\)[\d.]*[sdf]|%%|%|{\w+}|</?\w+[^>]*>")


def _key(entry: polib.POEntry) -> tuple[str, str, str]:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def _forms(entry: polib.POEntry) -> list[str]:
    return [entry.msgstr_plural[form] for form in sorted(entry.msgstr_plural)] if entry.msgid_plural else [entry.msgstr]


def _plural_forms(catalogue: polib.POFile) -> int:
    return int(re.findall(r"nplurals=(\d+)", catalogue.metadata["Plural-Forms"])[0])


def _start(code: str) -> None:
    """With Django's own rule for that language's plurals."""
    locale = to_locale(code)
    own = Path(django.__file__).parent / "conf" / "locale" / locale / "LC_MESSAGES" / "django.po"
    if not own.exists():
        sys.exit(f"Django has no language with the code {code}.")
    path, catalogue = _LOCALES / locale / "LC_MESSAGES" / "django.po", polib.POFile()
    plurals = polib.pofile(str(own)).metadata["Plural-Forms"]
    catalogue.metadata = {"Language": locale, "Content-Type": "text/plain; charset=UTF-8", "Plural-Forms": plurals}
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        catalogue.save(str(path))


def _update(path: Path, sentences: polib.POFile) -> None:
    """A sentence that has been reworded is untranslated again."""
    old, new = polib.pofile(str(path)), polib.POFile(wrapwidth=120)
    known, new.metadata, new.header = {_key(entry): entry for entry in old}, old.metadata, old.header
    for sentence in sentences:
        entry = known.get(_key(sentence)) or polib.POEntry(
            msgctxt=sentence.msgctxt,
            msgid=sentence.msgid,
            msgid_plural=sentence.msgid_plural,
            msgstr_plural=dict.fromkeys(range(_plural_forms(old)), "") if sentence.msgid_plural else {},
        )
        entry.occurrences, entry.comment = sentence.occurrences[:2], sentence.comment
        entry.flags = [*(["fuzzy"] if entry.fuzzy else []), *sentence.flags]
        new.append(entry)
    new.save(str(path))
    new.save_as_mofile(str(path.with_suffix(".mo")))


def faults_in(path: Path, sentences: polib.POFile) -> Iterator[str]:
    catalogue = polib.pofile(str(path))
    translated = {_key(entry): _forms(entry) for entry in catalogue.translated_entries()}
    for sentence in sentences:
        if (forms := translated.get(_key(sentence))) is None:
            yield f"“{sentence.msgid}” has no translation"
        elif not _has_its_blanks(sentence, forms):
            yield f"the translation of “{sentence.msgid}” has other blanks"
    compiled = path.with_suffix(".mo")
    if not compiled.exists() or translated != {_key(entry): _forms(entry) for entry in polib.mofile(str(compiled))}:
        yield "its .mo file is out of date. Run scripts/translations"


def _has_its_blanks(sentence: polib.POEntry, forms: list[str]) -> bool:
    """The first of several forms may do as the English singular does, and leave out its number."""
    singular, plural = (
        Counter(_BLANK.findall(text)) for text in (sentence.msgid, sentence.msgid_plural or sentence.msgid)
    )
    found = [Counter(_BLANK.findall(form)) for form in forms]
    return found[0].keys() in (singular.keys(), plural.keys()) and all(
        each.keys() == plural.keys() for each in found[1:]
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("code", nargs="*", help="a language to start, such as it or pt-br")
    parser.add_argument("--check", action="store_true")
    options = parser.parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "armybuilder.settings")
    django.setup()
    for code in options.code:
        _start(code)
    sentences, faults = marked_sentences(), list(unmarked_in_templates())
    for path in sorted(_LOCALES.glob("*/LC_MESSAGES/django.po")):
        if not options.check:
            _update(path, sentences)
        faults += (f"{path.relative_to(ROOT)}: {fault}" for fault in faults_in(path, sentences))
    print("\n".join(faults) or f"All {len(sentences):,} sentences are translated.")
    sys.exit(bool(faults) and options.check)


if __name__ == "__main__":
    main()
