"""A list as text, read as people type and paste it, and written so that it reads back the same."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext

from armybuilder.exchange.text_reading import Reading
from catalog.lists.outcomes import LineOutcome
from catalog.lists.protocol import Exchange
from catalog.lists.text_layout import Layout, split, stays_a_line
from catalog.models import Revision
from catalog.playtests import PUBLIC, GameScope
from catalog.registry import exchange_of, rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.names import listed
from catalog.rules.numbers import show
from catalog.rules.protocol import Rules

TEXT_FORMAT = "1"


class WhichGame(InputError):
    """A list names no game, and fits several."""

    def __init__(self, games: Iterable[Rules]) -> None:
        self.games = tuple(games)
        lines = listed([f"“Game: {game.slug}”" for game in self.games], "or")
        super().__init__(f"This list fits more than one game. Put {lines} above its units.")


@dataclass(frozen=True)
class TextList:
    """`remarks` say what was passed over or assumed. A line with no outcome is layout."""

    revision: Revision
    choices: Choices
    remarks: tuple[str, ...]
    outcomes: tuple[LineOutcome, ...] = ()


def read(text: str) -> tuple[Revision, Choices]:
    found = read_with_remarks(text)
    return found.revision, found.choices


def read_with_remarks(text: str, game: str = "", reach: GameScope = PUBLIC, *, lenient: bool = False) -> TextList:
    """`game` is for a list that names none. A `lenient` reading goes on without what is doubtful, and says so."""
    layout = split(text)
    for line in layout.headers.get("format", ()):
        if line.text != TEXT_FORMAT:
            raise InputError(f"Line {line.number}: this release reads text format {TEXT_FORMAT}, not “{line.text}”.")
    if game or reach.tested or "game" in layout.headers:
        revision = _named_revision(layout, game, reach)
        reading, remarks = _reading(revision, layout, lenient), []
    else:
        revision, reading = _best_fit(layout, reach, lenient)
        remarks = [f"The list has no Game line, so it was read as {reading.rules.title}."]
    if not reading.is_whole or (reading.problems and not lenient):
        problems = (f"Line {number}: {problem}" for number, problem in sorted(reading.problems))
        raise InputError(*problems, *remarks)
    left_out = gettext("Passed over line %(number)d: %(problem)s")
    remarks += [left_out % {"number": number, "problem": problem} for number, problem in sorted(reading.problems)]
    return TextList(revision, reading.choices, (*remarks, *reading.remarks), reading.outcomes)


def _named_revision(layout: Layout, otherwise: str, reach: GameScope) -> Revision:
    if "game" not in layout.headers:
        return reach.named(otherwise)
    line = layout.headers["game"][0]
    try:
        return reach.named(line.text)
    except InputError as error:
        raise InputError(f"Line {line.number}: {error}") from error


def _reading(revision: Revision, layout: Layout, lenient: bool) -> Reading:
    return Reading(rules_of(revision), exchange_of(revision).line_reader(), layout, lenient=lenient)


def _fit(reading: Reading) -> tuple[bool, int, bool, int, int]:
    """A game that reads more lines fits better than one that takes them for chatter."""
    return reading.is_named, reading.units_read, not reading.problems, reading.units_refused, -len(reading.passed_over)


def _best_fit(layout: Layout, reach: GameScope, lenient: bool) -> tuple[Revision, Reading]:
    readings = {revision: _reading(revision, layout, lenient) for revision in reach.guesses()}
    possible = [each for each, reading in readings.items() if reading.units_read or reading.has_set_force]
    possible = possible or [each for each, reading in readings.items() if reading.units_refused]
    if not possible and layout.struck and not layout.lines:
        raise InputError("Every unit in this list is struck out with tildes (~), so there is nothing to read.")
    if not possible:
        raise InputError(
            "This is not a list that we can read: no game here has these units. Check their names, or put a line such "
            "as “Game: the game's name” above them. From another builder, use the roster's file, not its text summary."
        )
    best = max(possible, key=lambda each: _fit(readings[each]))
    alike = [readings[each].rules for each in possible if _fit(readings[each]) == _fit(readings[best])]
    if len(alike) > 1:
        raise WhichGame(alike)
    return best, readings[best]


def headers_of(rules: Rules, choices: Choices) -> list[str]:
    terms, faction = rules.terms(choices), rules.factions.get(choices.faction)
    headers = [
        ("Name", choices.name),
        ("Game", rules.slug),
        ("Faction", faction and faction.name),
        ("Scenario", terms.scenario and terms.scenario.name),
        ("Side", terms.side and terms.side.name),
        ("Limit", rules.currency and choices.limit and show(choices.limit)),
    ]
    notes = [f"Notes: {line}".strip() for line in choices.notes.splitlines()]
    return [*(f"{header}: {value}" for header, value in headers if value), *notes]


def body_lines(exchange: Exchange, choices: Choices) -> list[str]:
    lines = exchange.write_lines(choices)
    return [f"1x {line.text}" if line.is_unit and not stays_a_line(line.text) else line.text for line in lines]


def write_list(rules: Rules, exchange: Exchange, choices: Choices) -> str:
    headers, body = [*headers_of(rules, choices), f"Format: {TEXT_FORMAT}"], body_lines(exchange, choices)
    if not body and rules.terms(choices).set_force:
        headers.append("Units: none")
    return "\n".join([*headers, "", *body]).strip() + "\n"
