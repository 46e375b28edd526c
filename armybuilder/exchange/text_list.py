"""A list as text, read as people type and paste it, and written so that it reads back the same."""

import re

from armybuilder.exchange.headers import ORDER, with_header, with_units
from catalog.models import Revision
from catalog.revisions import current_revision, find_game, ruleset_of
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.evaluate import terms_of
from catalog.rules.names import fold, nearest
from catalog.rules.notation import read_line, write_line
from catalog.rules.numbers import show
from catalog.rules.ruleset import Ruleset
from catalog.rules.tree import resolve
from catalog.text import clean_line

TEXT_FORMAT = "1"
_HEADERS = ("format", "game", "units", *ORDER)
_HEADER = re.compile(rf"(?:[-*•>]\s*)*\**({'|'.join(_HEADERS)})\** ?[:：](?:\*\*)?(.*)", re.IGNORECASE)
_NOISE = re.compile(r"#.*|```\w*|[-=_*—–,;>\s]*|\W*total\W*:[\d\s.,/*]+\w*\W*", re.IGNORECASE)
_MAX_PROBLEMS = 20

_Line = tuple[int, str]


def read(text: str) -> tuple[Revision, Choices]:
    headers, lines, problems = _split(text)
    if "game" not in headers:
        raise InputError(
            "This is not a list that we can read: it needs a line such as “Game: the game's name” above its units. "
            "From another builder, use the roster's file, not its text summary."
        )
    number, version = headers.get("format", [(0, TEXT_FORMAT)])[0]
    if version != TEXT_FORMAT:
        raise InputError(f"Line {number}: this release reads text format {TEXT_FORMAT}, not “{version}”.")
    number, name = headers["game"][0]
    try:
        revision = current_revision(find_game(name))
    except InputError as error:
        raise InputError(f"Line {number}: {error}") from error
    ruleset, choices = ruleset_of(revision), Choices()
    for header in (header for header in ORDER if header in headers):
        try:
            choices = with_header(ruleset, choices, header, "\n".join(value for _, value in headers[header]).strip())
        except InputError as error:
            problems.append((headers[header][0][0], str(error)))
    selections = _read_units(ruleset, choices.faction, lines, problems)
    if problems:
        raise InputError(*(f"Line {number}: {problem}" for number, problem in sorted(problems)))
    return revision, with_units(ruleset, choices, selections if lines or "units" in headers else None)


def _split(text: str) -> tuple[dict[str, list[_Line]], list[_Line], list[_Line]]:
    headers: dict[str, list[_Line]] = {}
    lines: list[_Line] = []
    problems: list[_Line] = []
    for number, match in enumerate(re.finditer("^.*$", text, re.MULTILINE), 1):
        line = match[0] and clean_line(match[0])
        if not line or _NOISE.fullmatch(line):
            continue
        found = _HEADER.fullmatch(line)
        name, value = (found[1].lower(), found[2].strip()) if found else ("", "")
        # Below the first unit, `Name: …` can only be a unit called Name, or a mistake.
        if not found or (lines and "game" in headers) or (name == "units" and fold(value) not in ("", "none")):
            lines.append((number, line))
        elif name in headers and name != "notes":
            problems.append((number, f"{name.capitalize()} is given twice. Keep one."))
        elif value or name == "notes":
            headers.setdefault(name, []).append((number, value))
        if len(lines) + len(problems) > 2 * MAX_MODELS:
            raise InputError(f"A roster holds at most {MAX_MODELS:,} models, and this has more lines than that.")
    return headers, lines, problems


def _read_units(ruleset: Ruleset, faction: str, lines: list[_Line], problems: list[_Line]) -> list[Selection]:
    selections = []
    for number, line in lines:
        try:
            selections.append(read_line(ruleset, line, faction))
        except InputError as error:
            problems.append((number, _explain(line, error)))
            if len(problems) >= _MAX_PROBLEMS:
                break
        else:
            own = ruleset.pickable[selections[-1].key].faction
            faction = faction or (own.key if own else "")
    return selections


def _explain(line: str, error: InputError) -> str:
    if _HEADER.fullmatch(line):
        return f"“{line[:60]}” is a header, and headers come before the units. Move it up."
    word, colon, _ = line.partition(":")
    hint = nearest(word, (header.capitalize() for header in ("game", *ORDER)))
    return f"{error} If it is a header: {hint}" if colon and hint.startswith("Did") else str(error)


def header_lines(ruleset: Ruleset, choices: Choices) -> list[str]:
    terms, faction = terms_of(ruleset, choices), ruleset.factions.get(choices.faction)
    headers = [
        ("Name", choices.name),
        ("Game", ruleset.slug),
        ("Faction", faction and faction.name),
        ("Scenario", terms.scenario and terms.scenario.name),
        ("Side", terms.side and terms.side.name),
        ("Limit", ruleset.currency and choices.limit and show(choices.limit)),
    ]
    notes = [f"Notes: {line}".strip() for line in choices.notes.splitlines()]
    return [*(f"{header}: {value}" for header, value in headers if value), *notes]


def unit_lines(ruleset: Ruleset, choices: Choices) -> list[str]:
    lines = [write_line(ruleset, node, choices.faction) for node in resolve(choices.selections, ruleset.pickable)]
    return [f"1x {line}" if _HEADER.fullmatch(line) else line for line in lines]


def write(ruleset: Ruleset, choices: Choices) -> str:
    headers, units = [*header_lines(ruleset, choices), f"Format: {TEXT_FORMAT}"], unit_lines(ruleset, choices)
    if not units and terms_of(ruleset, choices).set_force:
        headers.append("Units: none")
    return "\n".join([*headers, "", *units]).strip() + "\n"
