"""A PresentationFile goes in; YAML that reads back to the same comes out."""

from itertools import groupby

import yaml

from catalog.presentations import form
from catalog.presentations.form import PresentationFile
from catalog.rules.presentation import TABLES, Table

_TEXT, _LIST, _MAPPING = (f"tag:yaml.org,2002:{kind}" for kind in ("str", "seq", "map"))
_Pair = tuple[yaml.Node, yaml.Node]


def write_presentation(file: PresentationFile) -> str:
    said, head = file.presentation, {"system": file.system, "game": file.game}
    head |= {field: getattr(said, field) for field in form.SINGLES}
    pairs: list[_Pair] = [(_text(field), _text(value)) for field, value in head.items() if value]
    for field in form.LISTS:
        if names := getattr(said, field):
            pairs.append((_text(field), _list(() if names == form.EMPTY_LIST else names)))
    pairs += [(_text(field), _table(getattr(said, field))) for field in TABLES if getattr(said, field)]
    text: str = yaml.serialize(yaml.MappingNode(_MAPPING, pairs), allow_unicode=True, width=116)
    return f"format: {form.FORMAT}\n{text}"


def _text(value: str) -> yaml.Node:
    return yaml.ScalarNode(_TEXT, value)


def _list(names: tuple[str, ...]) -> yaml.Node:
    return yaml.SequenceNode(_LIST, list(map(_text, names)), flow_style=True)


def _table(rows: Table) -> yaml.Node:
    """Neighbours of one use share a line, unless that would give the mapping a key twice."""
    pairs: list[_Pair] = []
    keys = {name for name, _ in rows}
    for said, run in groupby(rows, key=lambda row: row[1] or form.NONE):
        names = tuple(name for name, _ in run)
        if len(names) > 2 and said not in keys:
            keys.add(said)
            pairs.append((_text(said), _list(names)))
        else:
            pairs += [(_text(name), _text(said)) for name in names]
    return yaml.MappingNode(_MAPPING, pairs, flow_style=False)
