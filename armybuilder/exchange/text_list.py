"""A list as text, read as people type and paste it, and written so that it reads back the same."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.exchange.app_list import best_readings
from armybuilder.exchange.text_reading import Reading
from catalog.lists.apps import sentences as say
from catalog.lists.apps.rows import MOST_CHARACTERS, MOST_LINES, Row, is_signed, is_too_long, looks_exported, rows_of
from catalog.lists.apps.words import KnownGame, app_words
from catalog.lists.outcomes import Doubt, LineOutcome, needs_asking
from catalog.lists.protocol import Exchange
from catalog.lists.text_layout import Layout, header_in, split, stays_a_line
from catalog.models import Revision
from catalog.playtests import PUBLIC, GameScope
from catalog.registry import exchange_of, rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.names import listed
from catalog.rules.numbers import show
from catalog.rules.protocol import Rules
from catalog.rules.sentences import any_of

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
    if is_too_long(text):
        return _accepted(_long_and_typed(text, game, reach), lenient)
    rows = rows_of(text)
    if not looks_exported(rows):
        return _accepted(_typed(text, game, reach, lenient), lenient)
    typed: _Attempt | InputError | None = None
    if not is_signed(rows):
        typed = _typed_or_refusal(text, game, reach, lenient)
        if isinstance(typed, _Attempt) and not needs_asking(typed.found.outcomes):
            return _accepted(typed, lenient)
    suggested = app_words().game_suggested_by(text)
    exported = _exported(text, rows, game, reach, suggested)
    if exported and not (isinstance(typed, _Attempt) and typed.is_as_good_as(exported)):
        return _accepted(exported, lenient)
    typed = typed or _typed_or_refusal(text, game, reach, lenient)
    if suggested and not exported and (isinstance(typed, InputError) or typed.problems):
        _refuse_if_not_loaded(suggested, reach)
    if isinstance(typed, InputError):
        raise typed
    return _accepted(typed, lenient)


@dataclass(frozen=True)
class _Attempt:
    """`problems` are why a strict reading refuses it, and `left_out` what a lenient one says of the same lines."""

    found: TextList
    units_read: int
    problems: tuple[str, ...]
    left_out: tuple[str, ...]
    is_whole: bool = True

    def is_as_good_as(self, other: "_Attempt") -> bool:
        return (-len(self.problems), self.units_read) >= (-len(other.problems), other.units_read)


def _accepted(attempt: _Attempt, lenient: bool) -> TextList:
    if not attempt.is_whole or (attempt.problems and not lenient):
        raise InputError(*attempt.problems)
    return replace(attempt.found, remarks=(*attempt.left_out, *attempt.found.remarks))


def _long_and_typed(text: str, game: str, reach: GameScope) -> _Attempt:
    """Our own text may be longer than an app's, but then there is no asking about it."""
    typed = _typed_or_refusal(text, game, reach, lenient=False)
    if typed.problems:
        raise InputError(*typed.problems, say.TOO_LONG(lines=Decimal(MOST_LINES), characters=Decimal(MOST_CHARACTERS)))
    assert isinstance(typed, _Attempt)
    return typed


def _typed_or_refusal(text: str, game: str, reach: GameScope, lenient: bool) -> _Attempt | InputError:
    try:
        return _typed(text, game, reach, lenient)
    except InputError as error:
        return error


def _typed(text: str, game: str, reach: GameScope, lenient: bool) -> _Attempt:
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
    problems = sorted(reading.problems)
    passing_over = gettext("Passed over line %(number)d: %(problem)s")
    return _Attempt(
        TextList(revision, reading.choices, (*remarks, *reading.remarks), reading.outcomes),
        reading.units_read,
        (*(f"Line {number}: {problem}" for number, problem in problems), *remarks) if problems else (),
        tuple(passing_over % {"number": number, "problem": problem} for number, problem in problems),
        reading.is_whole,
    )


def _exported(text: str, rows: list[Row], game: str, reach: GameScope, suggested: KnownGame | None) -> _Attempt | None:
    header = next((found[1] for row in rows[:3] if (found := header_in(row.text)) and found[0] == "game"), "")
    is_told = bool(header or game or reach.tested)
    revisions = [reach.named(header or game)] if is_told else reach.guesses()
    lists = best_readings(rows, revisions, suggested, is_told=is_told)
    if len(lists) > 1:
        raise WhichGame(each.rules for each in lists)
    if not lists:
        return None
    revision, reading = lists[0].revision, lists[0].reading
    doubts = [(outcome.number, doubt) for outcome in reading.outcomes for doubt in outcome.doubts]
    remarks = list(reading.remarks)
    if doubts and suggested and revision.game.system_id not in suggested.systems:
        remarks.insert(0, say.OTHER_EDITION(seems=suggested.name, game=lists[0].rules.title))
    return _Attempt(
        TextList(revision, reading.choices, tuple(remarks), reading.outcomes),
        reading.units_read,
        tuple(_refusal(number, doubt) for number, doubt in doubts),
        tuple(say.LEFT_OUT(number=number, problem=doubt.problem) for number, doubt in doubts),
    )


def _refusal(number: int, doubt: Doubt) -> str:
    if doubt.nearest:
        return say.DID_YOU_MEAN(number=number, problem=doubt.problem, names=any_of(doubt.nearest))
    return say.ON_LINE(number=number, problem=doubt.problem)


def _refuse_if_not_loaded(suggested: KnownGame, reach: GameScope) -> None:
    if not any(revision.game.system_id in suggested.systems for revision in reach.guesses()):
        raise InputError(say.NOT_LOADED(game=suggested.name))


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
            "as “Game: the game's name” above them."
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
