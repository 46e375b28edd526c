"""Our JSON: a list's choices by key and name, or the whole Force of another builder's roster."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from armybuilder.exchange import files
from armybuilder.exchange.foreign import as_foreign
from armybuilder.exchange.headers import ORDER, with_header, with_units
from catalog.models import Revision
from catalog.revisions import current_revision, find_game, ruleset_of
from catalog.rules.choices import Choices, Selection, in_order
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NESTING, MAX_NOTE_LENGTH, InputError
from catalog.rules.evaluate import terms_of
from catalog.rules.force import Force
from catalog.rules.names import NameIndex
from catalog.rules.numbers import as_json
from catalog.rules.ruleset import Entry, Ruleset
from catalog.rules.tree import Node, resolve
from catalog.text import clean_line, clean_text

LIST_FORMAT = files.LIST_FORMAT
FORCE_FORMAT = files.FORCE_FORMAT
VERSION = 1


def report(force: Force) -> dict[str, Any]:
    """What `validate --json` and the API say of a roster."""
    return {
        "name": force.name,
        "game": force.game or force.game_title,
        "legal": force.legal,
        "total": as_json(force.total),
        "limit": as_json(force.limit),
        "costs": {name: as_json(value) for name, value in force.costs},
        "findings": [{"code": f.code, "severity": f.severity, "message": f.message} for f in force.findings],
    }


def write(ruleset: Ruleset, choices: Choices) -> dict[str, Any]:
    terms = terms_of(ruleset, choices)
    parts = {"faction": ruleset.factions.get(choices.faction), "scenario": terms.scenario, "side": terms.side}
    return {
        "format": LIST_FORMAT,
        "version": VERSION,
        "name": choices.name,
        "notes": choices.notes,
        "game": ruleset.slug,
        "revision": ruleset.revision,
        **{name: {"key": part.key, "name": part.name} if part else None for name, part in parts.items()},
        "limit": as_json(choices.limit) if ruleset.currency else None,
        "units": [write_selection(node) for node in resolve(choices.selections, ruleset.pickable)],
    }


def write_selection(node: Node) -> dict[str, Any]:
    chosen = node.selection
    data: dict[str, Any] = {"key": chosen.key, "name": node.entry.name, "count": chosen.count}
    if node.entry.is_squad or chosen.size != node.entry.usual_size:
        data["size"] = chosen.size
    data.update({name: value for name in ("nickname", "note") if (value := getattr(chosen, name))})
    if node.entry.groups:
        data["options"] = [write_selection(child) for child in node.children]
    return data


def _check_version(data: Mapping[str, Any]) -> None:
    if data.get("version") not in (str(VERSION), f"{VERSION}.0"):
        raise InputError(f"This release reads version {VERSION} of this file, and it is version {data.get('version')}.")


def _text(data: Mapping[str, Any], name: str) -> str:
    value = data.get(name)
    if value is not None and not isinstance(value, str):
        raise InputError(f"“{name}” must be text or a number.")
    return clean_text(value or "") if name == "notes" else clean_line(value or "")


def read(data: Mapping[str, Any]) -> tuple[Revision, Choices]:
    """The list is priced by the game's newest revision, whichever it was written under."""
    _check_version(data)
    revision = current_revision(find_game(_text(data, "game")))
    ruleset, choices = ruleset_of(revision), Choices()
    for header in ORDER:
        if value := _header_value(ruleset, choices, data, header):
            choices = with_header(ruleset, choices, header, value)
    units = data.get("units")
    return revision, with_units(ruleset, choices, None if units is None else _selections(units, ruleset.pickable, 1))


def _header_value(ruleset: Ruleset, choices: Choices, data: Mapping[str, Any], header: str) -> str:
    """A key wins over a name, since it survives a rename."""
    part = data.get(header)
    if not isinstance(part, dict) or header not in ("faction", "scenario", "side"):
        return _text(data, header)
    scenario = ruleset.scenarios.get(choices.scenario)
    tables: dict[str, Iterable[Any]] = {"faction": ruleset.factions.values(), "scenario": ruleset.scenarios.values()}
    things = tables.get(header, scenario.sides if scenario else ())
    return next((str(thing.name) for thing in things if thing.key == part.get("key")), _text(part, "name"))


def _selections(items: Any, entries: Mapping[str, Entry], depth: int) -> list[Selection]:
    if depth > MAX_NESTING:
        raise InputError(f"A file nests at most {MAX_NESTING} selections deep.")
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise InputError("“units” and “options” must be lists of objects, each with a key or a name.")
    if len(items) > 2 * MAX_MODELS:
        raise InputError(f"A roster holds at most {MAX_MODELS:,} models.")
    what, selections = "unit" if depth == 1 else "option", []
    for number, item in enumerate(items, 1):
        try:
            selections.append(_selection(item, entries, what, depth))
        except InputError as error:
            raise InputError(f"{what} {number}: {error}") from error
    return selections


def _selection(item: Mapping[str, Any], entries: Mapping[str, Entry], what: str, depth: int) -> Selection:
    key = _text(item, "key")
    entry = entries.get(key) or NameIndex(entries.values()).find(_text(item, "name") or key, what)
    count, size = _whole(item, "count", 1), _whole(item, "size", entry.usual_size)
    nickname, note = _text(item, "nickname"), _text(item, "note")
    if len(nickname) > MAX_NAME_LENGTH or len(note) > MAX_NOTE_LENGTH:
        raise InputError(f"a nickname holds {MAX_NAME_LENGTH} characters at most, and a note {MAX_NOTE_LENGTH:,}.")
    given = item.get("options")
    options = entry.defaults if given is None else in_order(_selections(given, entry.options, depth + 1))
    return Selection(entry.key, count, size if entry.is_unit else 1, nickname, note, options)


def _whole(item: Mapping[str, Any], name: str, default: int) -> int:
    text = (_text(item, name) or str(default)).removesuffix(".0")
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_MODELS):
        raise InputError(f"“{name}” is a whole number from 1 to {MAX_MODELS:,}, not “{text[:20]}”.")
    return int(text)


@cache
def _force_adapter() -> TypeAdapter[Force]:
    return TypeAdapter(Force)


def write_force(force: Force) -> dict[str, Any]:
    tree = _force_adapter().dump_python(force, mode="json", exclude_defaults=True)
    return {"format": FORCE_FORMAT, "version": VERSION, **report(force), "force": tree}


def read_force(data: Mapping[str, Any]) -> Force:
    _check_version(data)
    try:
        force = _force_adapter().validate_python(data.get("force"))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"This file is damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}.") from error
    return as_foreign(force)
