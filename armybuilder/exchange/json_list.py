"""Our JSON: a list's choices by key and name, or the whole Force of another builder's roster."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from armybuilder.exchange import files
from armybuilder.exchange import refusals as refuse
from armybuilder.exchange.foreign import as_foreign
from armybuilder.exchange.headers import with_header
from armybuilder.exchange.house import json_part, telling
from catalog.house.keys import has_house_rules
from catalog.lists.json_fields import text_in
from catalog.lists.protocol import Exchange
from catalog.lists.text_layout import ORDER
from catalog.models import Revision
from catalog.playtests import PUBLIC, GameScope
from catalog.registry import exchange_of, rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.figures import wounds_of
from catalog.rules.force import Finding, Force, ForceUnit
from catalog.rules.messages import english, to_json
from catalog.rules.numbers import as_json
from catalog.rules.presentation import Presentation
from catalog.rules.protocol import Rules, scenarios_in

LIST_FORMAT = files.LIST_FORMAT
FORCE_FORMAT = files.FORCE_FORMAT
VERSION = 1
_WITH_HOUSE_RULES = 1.1  # a version of its own, so that a release which would drop them refuses the list


def full_report(force: Force, remarks: Sequence[str], choices: Choices | None = None) -> dict[str, Any]:
    """What `validate --json` and the API's `validate` say of a list. Its sentences are in the active language."""
    units = [unit for unit in force.units if not force.is_setting(unit)]
    wounds = [wounds_of(unit, force) for unit in units]
    counted = [_counted(unit, own if any(wounds) else None) for unit, own in zip(units, wounds, strict=True)]
    findings = [{**_reported(finding), "message": str(finding.message)} for finding in force.findings]
    return {**report(force, choices), "findings": findings, "units": counted, "remarks": list(map(str, remarks))}


def _counted(unit: ForceUnit, wounds: Decimal | None) -> dict[str, Any]:
    return {
        "name": unit.name,
        "count": unit.count,
        "cost": as_json(unit.cost),
        "models": unit.figures if unit.is_unit else 0,
        "wounds": as_json(wounds),
        "keywords": list(unit.keywords),
        "stat_lines": list(dict.fromkeys(profile.name for profile in unit.profiles)),
    }


def report(force: Force, choices: Choices | None = None) -> dict[str, Any]:
    """A roster's totals and verdict. Its `choices` tell what its house rules are."""
    return {
        "name": force.name,
        "game": force.game or force.game_title,
        "legal": force.legal,
        "total": as_json(force.total),
        "limit": as_json(force.limit),
        "costs": {name: as_json(value) for name, value in force.costs},
        "findings": list(map(_reported, force.findings)),
        **telling.reported(force, choices or Choices()),
    }


def _reported(finding: Finding) -> dict[str, Any]:
    sentences = list(map(to_json, finding.sentences))
    return {
        "code": finding.code,
        "severity": finding.severity,
        "message": english(finding.message),
        "sentences": sentences,
    }


def write_list(rules: Rules, exchange: Exchange, choices: Choices) -> dict[str, Any]:
    terms = rules.terms(choices)
    parts = {"faction": rules.factions.get(choices.faction), "scenario": terms.scenario, "side": terms.side}
    house_rules = {json_part.KEY: json_part.write(rules, choices)} if has_house_rules(choices) else {}
    return {
        "format": LIST_FORMAT,
        "version": _WITH_HOUSE_RULES if house_rules else VERSION,
        "name": choices.name,
        "notes": choices.notes,
        "game": rules.slug,
        "revision": rules.revision,
        **{name: {"key": part.key, "name": part.name} if part else None for name, part in parts.items()},
        "limit": as_json(choices.limit) if rules.currency else None,
        **exchange.write_json(choices),
        **house_rules,
    }


def _check_version(data: Mapping[str, Any]) -> None:
    if data.get("version") not in (str(VERSION), f"{VERSION}.0", str(_WITH_HOUSE_RULES)):
        raise InputError(refuse.OTHER_VERSION(ours=VERSION, theirs=str(data.get("version"))))


def read(data: Mapping[str, Any], reach: GameScope = PUBLIC) -> tuple[Revision, Choices]:
    revision, choices, _ = read_with_remarks(data, reach)
    return revision, choices


def read_with_remarks(data: Mapping[str, Any], reach: GameScope = PUBLIC) -> tuple[Revision, Choices, list[str]]:
    """The list is priced by the game's newest revision, whichever it was written under."""
    _check_version(data)
    revision = reach.named(text_in(data, "game"))
    rules, choices = rules_of(revision), Choices()
    for header in ORDER:
        if value := _header_value(rules, choices, data, header):
            choices = with_header(rules, choices, header, value)
    choices = exchange_of(revision).read_json(choices, data)
    if data.get(json_part.KEY) is None:
        return revision, choices, []
    return revision, *json_part.read(data[json_part.KEY], rules, choices, reach)


def _header_value(rules: Rules, choices: Choices, data: Mapping[str, Any], header: str) -> str:
    """A key wins over a name, since it survives a rename."""
    part = data.get(header)
    if not isinstance(part, dict) or header not in ("faction", "scenario", "side"):
        return text_in(data, header)
    if header == "faction" and rules.has_forces and data.get("forces") and part.get("key"):
        return ""  # its key is kept as its forces' are, even if the game no longer has it
    scenarios = scenarios_in(rules)
    scenario = scenarios.get(choices.scenario)
    tables: dict[str, Iterable[Any]] = {"faction": rules.factions.values(), "scenario": scenarios.values()}
    things = tables.get(header, scenario.sides if scenario else ())
    return next((str(thing.name) for thing in things if thing.key == part.get("key")), text_in(part, "name"))


@cache
def _force_adapter() -> TypeAdapter[Force]:
    return TypeAdapter(Force)


def write_force(force: Force) -> dict[str, Any]:
    shown = replace(force, presentation=Presentation(style=force.presentation.style))  # its units hold the rest
    tree = _force_adapter().dump_python(shown, mode="json", exclude_defaults=True)
    return {"format": FORCE_FORMAT, "version": VERSION, **report(force), "force": tree}


def read_force(data: Mapping[str, Any]) -> Force:
    _check_version(data)
    try:
        force = _force_adapter().validate_python(data.get("force"))
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(refuse.DAMAGED_AT(place=".".join(map(str, first["loc"])), reason=first["msg"])) from error
    return as_foreign(force)
