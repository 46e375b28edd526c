"""A list as something to paste or download. That is always in English, and warnings about it are not."""

import json
import re
import zipfile
from collections.abc import Iterable
from dataclasses import replace
from io import BytesIO
from typing import Any

from django.utils.translation import gettext, gettext_lazy

from armybuilder.exchange import files, json_list, text_list
from armybuilder.exchange import refusals as refuse
from armybuilder.exchange import sentences as say
from armybuilder.exchange.house import telling
from armybuilder.exchange.lists import ArmyList
from catalog.house.keys import has_house_rules, without_house_rules
from catalog.lists.apps.writing.drafting import APP, CHAT_MESSAGE, SHORT, WTC, Draft, write_as
from catalog.rules.errors import InputError
from catalog.rules.force import Force, ForceUnit
from catalog.rules.messages import english
from catalog.rules.names import times
from catalog.rules.numbers import ZERO, price, with_thousands
from catalog.rules.sentences import sentences_in
from catalog.rules.translating import in_english

LAYOUTS = {APP: gettext_lazy("App"), WTC: gettext_lazy("WTC"), SHORT: gettext_lazy("Short")}
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def file_name(title: str, ending: str) -> str:
    """Letters and digits of any alphabet, with dashes between: sound on every system and in a header."""
    stem = "-".join(re.findall(r"[^\W_]+", title)).encode()[:120].decode(errors="ignore").strip("-") or "roster"
    return f"{stem}-roster{ending}" if _RESERVED_ON_WINDOWS.fullmatch(stem) else stem + ending


@in_english()
def as_data(army: ArmyList) -> dict[str, Any]:
    rules, exchange = army.rules, army.exchange
    return (
        json_list.write_list(rules, exchange, army.choices) if rules and exchange else json_list.write_force(army.force)
    )


def as_json(army: ArmyList) -> str:
    return json.dumps(as_data(army), indent=2, ensure_ascii=False) + "\n"


@in_english()
def as_text(army: ArmyList) -> str:
    rules, exchange = army.rules, army.exchange
    if rules is None or exchange is None:
        raise InputError(refuse.JSON_ONLY())
    return text_list.write_list(rules, exchange, army.choices)


@in_english()
def in_layout(army: ArmyList, layout: str) -> Draft:
    """`layout` is one of LAYOUTS. Raises Unwritable if no text in it would read back as the same roster."""
    rules, exchange = army.rules, army.exchange
    if rules is None or exchange is None:
        raise InputError(refuse.JSON_ONLY())
    draft = write_as(layout, rules, exchange, without_house_rules(army.choices))
    # It goes wherever the text goes, so that no reader takes the text's total for the roster's.
    return replace(draft, text=f"{draft.text}\n{told}\n") if (told := house_rules_left_out(army)) else draft


def house_rules_left_out(army: ArmyList) -> str:
    """A warning for any format but our own text, JSON and Markdown."""
    if not (army.rules and has_house_rules(army.choices)):
        return ""
    return telling.left_out(army.force, army.choices, army.rules.evaluate(without_house_rules(army.choices)))


def warning_for(army: ArmyList, layout: str, draft: Draft) -> str:
    return " ".join(filter(None, (house_rules_left_out(army), too_long_for_chat(layout, draft))))


def too_long_for_chat(layout: str, draft: Draft) -> str:
    """A warning, where the short layout is not short enough."""
    if layout != SHORT or draft.length <= CHAT_MESSAGE:
        return ""
    warning = gettext(
        "This takes %(length)s characters, and a chat message often holds only %(most)s. Nothing was left out, so "
        "send it in parts, or share a link."
    )
    return warning % {"length": with_thousands(draft.length), "most": with_thousands(CHAT_MESSAGE)}


@in_english()
def as_ros(army: ArmyList, original: bytes = b"") -> str:
    """`original` is the file that another builder's roster came in."""
    if exchange := army.exchange:
        notes = "\n".join(filter(None, (army.choices.notes, house_rules_left_out(army))))
        return exchange.saved_xml(replace(army.choices, notes=notes), army.force.title)
    if xml := original and files.xml_in(original):
        return xml
    raise InputError(refuse.NO_ROS())


def left_out_of_ros(army: ArmyList) -> str:
    """A warning, where the roster has corrections, house rules, or choices that its revision lacks."""
    lost = [finding for finding in army.force.findings if finding.code == "unknown-choice"]
    named = (sentences_in(finding.message)[0] for finding in lost)  # the rest says what to do
    warnings = list(map(str, (say.LACKING_IN_ROS(), *named))) if lost and army.exchange else []
    if any(unit.usual_figures or unit.wounds_each for unit in army.force.units):
        warnings.append(gettext("A .rosz cannot hold corrected counts of models and wounds."))
    return " ".join(filter(None, (*warnings, house_rules_left_out(army))))


def as_rosz(army: ArmyList, original: bytes = b"") -> bytes:
    out = BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(file_name(army.force.title, ".ros"), as_ros(army, original))
    return out.getvalue()


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>#|~&])", r"\\\1", text)


def _joined(parts: Iterable[str]) -> str:
    return " · ".join(_escaped(part) for part in parts if part)


def _heading(level: int, text: str, above: list[str]) -> list[str]:
    return [*[""] * bool(above[-1]), f"{'#' * level} {_escaped(text)}", ""]


def _markdown_line(army: ArmyList, unit: ForceUnit) -> str:
    force, exchange = army.force, army.exchange
    name = exchange.distinct_name(unit, force.faction.key) if exchange else unit.name
    is_priced = unit.total is not None and (unit.total or unit.is_unit or not force.has_datasheets)
    cost = price(unit.total or ZERO, force.currency) if is_priced else ""
    details = _joined((unit.loadout, cost, english(unit.house_mark), unit.attachments, " ".join(unit.note.split())))
    title = _escaped(times(unit.count, replace(unit, name=name).title))
    # A note straight after the colon would read as an option.
    joiner = ": " if unit.loadout or cost else " · "
    return f"- **{title}**" + (joiner + details if details else "")


def _by_role(units: list[ForceUnit]) -> list[ForceUnit]:
    """In the order in which their headings first come, so that each is written once."""
    ranks = {role: rank for rank, role in enumerate(dict.fromkeys(unit.role for unit in units))}
    return sorted(units, key=lambda unit: ranks[unit.role])


@in_english()
def as_markdown(army: ArmyList) -> str:
    force: Force = army.force
    facts = (force.game_title, force.faction.name, force.mission, english(force.size), english(force.verdict))
    lines = [f"## {_escaped(force.title)}", "", _joined(facts), ""]
    for detachment, units in force.by_detachment():
        if detachment or (units and force.forces):
            lines += _heading(3, "› " * detachment.depth + detachment.name if detachment else "The whole roster", lines)
        role = ""
        for unit in _by_role(units) if force.has_datasheets else units:
            if force.has_datasheets and unit.role != role:
                role = unit.role
                lines += _heading(4 if force.forces else 3, role or "Others", lines)
            lines.append(_markdown_line(army, unit))
            lines += (f"  - {_escaped(fact)}" for fact in telling.house_facts(unit))
    remarks = [*(english(finding.message) for finding in force.findings), *filter(None, force.notes.splitlines())]
    return "\n".join([*lines, *(f"\n> {_escaped(remark)}" for remark in remarks)]) + "\n"


# By file ending: how to write it, and its media type.
FORMATS = {"txt": (as_text, "text/plain"), "md": (as_markdown, "text/markdown"), "json": (as_json, "application/json")}
