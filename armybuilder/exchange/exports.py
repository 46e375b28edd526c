"""A list as something to paste or download."""

import json
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from armybuilder.exchange import json_list, text_list
from armybuilder.exchange.lists import ArmyList
from catalog.rules.errors import InputError
from catalog.rules.force import Force
from catalog.rules.names import times
from catalog.rules.notation import distinct_name
from catalog.rules.numbers import price

_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_name(title: str, ending: str) -> str:
    """Letters and digits of any alphabet, with dashes between: sound on every system and in a header."""
    stem = "-".join(re.findall(r"[^\W_]+", title)).encode()[:120].decode(errors="ignore").strip("-") or "roster"
    return f"{stem}-roster{ending}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem + ending


def as_data(army: ArmyList) -> dict[str, Any]:
    return json_list.write(army.ruleset, army.choices) if army.ruleset else json_list.write_force(army.force)


def as_json(army: ArmyList) -> str:
    return json.dumps(as_data(army), indent=2, ensure_ascii=False) + "\n"


def as_text(army: ArmyList) -> str:
    if army.ruleset is None:
        raise InputError("A roster from another builder converts to JSON only.")
    return text_list.write(army.ruleset, army.choices)


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", text)


def _joined(parts: Iterable[str]) -> str:
    return " · ".join(_escaped(part) for part in parts if part)


def as_markdown(army: ArmyList) -> str:
    force: Force = army.force
    facts = (force.game_title, force.faction.name, force.mission, force.size, force.verdict)
    lines = [f"## {_escaped(force.title)}", "", _joined(facts), ""]
    ruleset = army.ruleset
    for unit in force.units:
        name = distinct_name(ruleset, ruleset.pickable[unit.key], force.faction.key) if ruleset else unit.name
        cost = "" if unit.total is None else price(unit.total, force.currency)
        details = _joined((unit.loadout, cost, " ".join(unit.note.split())))
        title = _escaped(times(unit.count, replace(unit, name=name).title))
        # A note straight after the colon would read as an option.
        joiner = ": " if unit.loadout or cost else " · "
        lines.append(f"- **{title}**" + (joiner + details if details else ""))
    remarks = [*(finding.message for finding in force.findings), *filter(None, force.notes.splitlines())]
    return "\n".join([*lines, *(f"\n> {_escaped(remark)}" for remark in remarks)]) + "\n"


# By file ending: how to write it, and its media type.
FORMATS = {"txt": (as_text, "text/plain"), "md": (as_markdown, "text/markdown"), "json": (as_json, "application/json")}
