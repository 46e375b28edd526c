"""A game's content as a Django fixture in YAML, written and read. Values equal to their defaults are left out."""

import base64
import binascii
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import yaml

from catalog.content.diff import empty_content
from catalog.content.schema import TABLES, kind_of, target_of
from catalog.content.values import read_value
from catalog.models import Game
from catalog.models.game import GAME_FORMAT
from catalog.models.stored import blank_row, fields_of, up_to_date
from catalog.rules.errors import MAX_NESTING, InputError
from catalog.rules.names import nearest
from catalog.rules.rows import Content, Row
from catalog.text import decode

# Every scalar loads as a string, so that `no`, `+2` and `010` mean what their author meant.
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
# Far above other files' limit, since a game file holds its pictures.
MAX_GAME_FILE_BYTES = 200 * 2**20
_NOT_A_GAME = "This is not a game file: it should be a list of records, as export_game writes."


@dataclass(frozen=True)
class GameFile:
    content: Content
    pictures: dict[str, bytes]
    is_draft: bool = False


class _Inline(list[Any]):
    """A natural key, which reads best on one line."""


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(_Inline, lambda d, key: d.represent_sequence("tag:yaml.org,2002:seq", key, flow_style=True))
_Dumper.add_representer(
    str, lambda d, text: d.represent_scalar("tag:yaml.org,2002:str", text, style="|" if "\n" in text else None)
)


def write_fixture(content: Content, pictures: Mapping[str, bytes], *, is_draft: bool = False) -> str:
    slug = content["game"][0]["slug"]
    game, *rows = [_record(table, row, slug) for table in TABLES for row in content[table]]
    if is_draft:
        game["fields"]["draft"] = True
    text = "".join([_dump([game]), *(_picture_text(*each) for each in sorted(pictures.items())), _dump(rows)])
    _refuse_large(len(text.encode()))
    return text


def _dump(records: list[Row]) -> str:
    return yaml.dump(records, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=116) if records else ""


def _picture_text(name: str, data: bytes) -> str:
    """The dumper would take seconds over each megabyte of base64, which needs no quoting."""
    empty = _dump([{"model": "catalog.picture", "pk": name, "fields": {"data": ""}}])
    return empty.removesuffix("''\n") + base64.b64encode(data).decode() + "\n"


def _refuse_large(size: int) -> None:
    if size > MAX_GAME_FILE_BYTES:
        raise InputError(f"A game file can be at most {MAX_GAME_FILE_BYTES >> 20} MB, and this one is larger.")


def _record(table: str, row: Row, slug: str) -> Row:
    fields: Row = {} if table == "game" else {"game": _Inline([slug])}
    blank = blank_row(table)
    for name, field in fields_of(table).items():
        value = row[name]
        if value == blank[name] and name != "format":
            continue
        if field.many_to_many:
            value = [_Inline([slug, key]) for key in value]
        elif target_of(field):
            value = _Inline([slug, value])
        elif name == "set_force":
            value = read_value(field, value)  # a database may have reordered its keys
        fields[name] = value
    return {"model": f"catalog.{table}", "fields": fields}


def read_fixture(data: bytes) -> GameFile:
    _refuse_large(len(data))
    records = _load(decode(data))
    games = [record["fields"] for record in records if record["model"].lower() == "catalog.game"]
    if len(games) != 1:
        raise InputError(f"A game file holds exactly one catalog.game record, and this has {len(games)}.")
    if games[0].get("format") != str(GAME_FORMAT):
        given = games[0].get("format", "none")
        raise InputError(f"This release reads game format {GAME_FORMAT}, and the file's format is {given}.")
    result, problems = GameFile(empty_content(), {}, _is_draft(games[0].pop("draft", "false"))), list[str]()
    for number, record in enumerate(records, 1):
        app, _, table = record["model"].lower().partition(".")
        if (app, table) == ("catalog", "picture"):
            try:
                result.pictures[str(record["pk"])] = base64.b64decode(record["fields"]["data"])
            except (KeyError, TypeError, ValueError, binascii.Error):
                problems.append(f"Record {number}: a picture needs its hash as pk, and its data in base64.")
        elif app == "catalog" and table in TABLES:
            row, faults = _read_row(table, record["fields"], str(games[0].get("slug")))
            result.content[table].append(row)
            where = f"Record {number} ({kind_of(table)} {row.get('name') or row.get('key') or ''}".strip()
            problems += [f"{where}), {fault}" for fault in faults]
        else:
            problems.append(f"Record {number}: a game file cannot hold {record['model']}.")
    if problems:
        raise InputError(*problems)
    return replace(result, content=up_to_date(result.content))


def _is_draft(given: Any) -> bool:
    try:
        return bool(read_value(Game._meta.get_field("draft"), given))
    except InputError as error:
        raise InputError(f"The game's record, draft: {error}") from error


def _load(text: str) -> list[Row]:
    try:
        depth = 0
        for event in yaml.parse(text, _LOADER):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.AliasEvent) or depth > 2 * MAX_NESTING + 5:
                raise InputError(f"A game file uses no YAML aliases, and nests at most {MAX_NESTING} selections deep.")
        records = yaml.load(text, _LOADER)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise InputError(f"This is not valid YAML{where}: {getattr(error, 'problem', error)}.") from error
    if not isinstance(records, list) or not all(
        isinstance(r, dict) and isinstance(r.get("model"), str) and isinstance(r.get("fields"), dict) for r in records
    ):
        raise InputError(_NOT_A_GAME)
    return records


def _read_row(table: str, given: Row, slug: str) -> tuple[Row, list[str]]:
    row, fields, faults = dict[str, Any](), fields_of(table), []
    if table != "game" and given.get("game") != [slug]:
        faults.append(f"game: every record must belong to [{slug}].")
    for name in given:
        if name not in fields and (name != "game" or table == "game"):
            faults.append(f"{name}: a game file has no such field. {nearest(name, fields)}")
    for name, field in fields.items():
        try:
            if name not in given and (field.has_default() or field.blank):
                continue
            raw = given.get(name, "")
            if field.many_to_many:
                row[name] = [_linked_key(link, slug) for link in raw]
            elif target_of(field):
                row[name] = None if raw in ("", "null", "~") else _linked_key(raw, slug)
            else:
                row[name] = read_value(field, raw)
        except InputError as error:
            faults.append(f"{name}: {error}")
    return row, faults


def _linked_key(link: Any, slug: str) -> str:
    if not isinstance(link, list) or len(link) != 2 or link[0] != slug or not isinstance(link[1], str):
        raise InputError(f"a link is written [{slug}, key], and stays within this game.")
    return link[1]
