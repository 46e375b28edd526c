"""A list from outside, in whatever format: the content tells which, and the result is ready to become a Force."""

import json
import re
import zipfile
import zlib
from dataclasses import dataclass
from typing import Any

from armybuilder.exchange import battlescribe, battlescribe_xml, json_list, text_list
from catalog.models import Revision
from catalog.revisions import ruleset_of
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NESTING, MAX_UNZIPPED_BYTES, InputError
from catalog.rules.evaluate import evaluate, refuse_too_many_models
from catalog.rules.force import Force
from catalog.rules.ruleset import Ruleset
from catalog.text import decode, open_zip, refuse_large

_FORMATS = "Use a list as text or JSON, or a .ros, .rosz or .json roster from BattleScribe or New Recruit."
# An escaped surrogate without its partner is no character, and could not be stored or sent.
_HALF_A_PAIR = re.compile(r"(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w|\\u0000", re.IGNORECASE)
_SIGNATURES = {b"%PDF": "a PDF", b"\x89PNG": "a picture", b"\xff\xd8\xff": "a picture", b"{\\rtf": "rich text (RTF)"}


@dataclass(frozen=True)
class ArmyList:
    """Ours has a revision and choices. Another builder's has only its Force."""

    force: Force
    revision: Revision | None = None
    choices: Choices = Choices()  # noqa: RUF009 (frozen)

    @property
    def ruleset(self) -> Ruleset | None:
        return ruleset_of(self.revision) if self.revision else None

    def own_ruleset(self, needed_for: str) -> Ruleset:
        if self.revision is None:
            raise InputError(f"This roster is from another builder, and we lack its game's rules for {needed_for}.")
        return ruleset_of(self.revision)


def own_list(revision: Revision, choices: Choices) -> ArmyList:
    return ArmyList(evaluate(ruleset_of(revision), choices), revision, choices)


def read_list(data: bytes) -> ArmyList:
    refuse_large(len(data))
    if data.startswith(b"PK") and data[2:3] in (b"\x03", b"\x05"):
        data = _unzipped(data)
    if what := next((name for start, name in _SIGNATURES.items() if data.startswith(start)), None):
        raise InputError(f"This is {what}, not a list. {_FORMATS}")
    text = decode(data)
    start = text.lstrip()[:200]
    if not start:
        raise InputError(f"This is empty. {_FORMATS}")
    if start.startswith("<"):
        return ArmyList(battlescribe.read_roster(battlescribe_xml.parse(text)))
    if not re.match(r'\{|\[\s*[\[{"\]\d]', start):
        return _checked(*text_list.read(text))
    tree = _parse_json(text)
    if isinstance(tree, dict) and tree.get("format") == json_list.FORCE_FORMAT:
        return ArmyList(json_list.read_force(tree))
    if isinstance(tree, dict) and tree.get("format") == json_list.LIST_FORMAT:
        return _checked(*json_list.read(tree))
    if isinstance(tree, dict) and tree.keys() & {"roster", "catalogue", "gameSystem"}:
        return ArmyList(battlescribe.read_roster(tree))
    raise InputError(f"This is JSON, but not a roster. {_FORMATS}")


def _checked(revision: Revision, choices: Choices) -> ArmyList:
    refuse_too_many_models(ruleset_of(revision), choices.selections)
    return own_list(revision, choices)


def _unzipped(data: bytes) -> bytes:
    archive = open_zip(data)
    members = [m for m in archive.infolist() if not m.is_dir() and not re.search(r"(^|/)(__MACOSX|\.)", m.filename)]
    if "[Content_Types].xml" in archive.namelist():
        raise InputError(f"This is an office document, not a list. {_FORMATS}")
    if len(members) != 1:
        raise InputError(f"This zip holds {len(members)} files, and a zipped roster holds one. Unzip it and pick one.")
    try:
        with archive.open(members[0]) as member:
            return member.read(MAX_UNZIPPED_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise InputError("This zipped file is damaged or has a password. Export it again.") from error


def _parse_json(text: str) -> Any:
    if text.count("{") + text.count("[") > battlescribe_xml.MAX_ELEMENTS:
        raise InputError(battlescribe_xml.TOO_MANY_ELEMENTS)
    try:
        # Numbers stay as written, as they do in XML, so that the two forms of a roster read alike.
        whole = _HALF_A_PAIR.sub(lambda found: found[1] or "", text)
        return json.loads(whole, parse_float=str, parse_int=str, parse_constant=str, strict=False)
    except json.JSONDecodeError as error:
        raise InputError(f"This JSON is cut off or damaged at line {error.lineno}: {error.msg}.") from error
    except RecursionError as error:
        raise InputError(f"A file nests at most {MAX_NESTING} selections deep.") from error
