"""One attempt to read a text, as our own or as another app's, in whichever game fits it best."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.translation import gettext

from armybuilder.exchange import refusals as refuse
from armybuilder.exchange.app_list import best_readings
from armybuilder.exchange.house.notation import FORMAT_SUFFIX
from armybuilder.exchange.sentences import GUESSED_GAME
from armybuilder.exchange.text_reading import Reading
from catalog.lists.apps import sentences as say
from catalog.lists.apps.rows import Row
from catalog.lists.apps.words import KnownGame
from catalog.lists.outcomes import Doubt, Fate, LineOutcome
from catalog.lists.text_layout import Layout, header_in, split
from catalog.models import Revision
from catalog.playtests import GameScope
from catalog.registry import exchange_of, rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.protocol import Rules
from catalog.rules.sentences import any_of

TEXT_FORMAT = "1"


class WhichGame(InputError):
    """A list names no game, and fits several."""

    def __init__(self, games: Iterable[Rules]) -> None:
        self.games = tuple(games)
        lines = any_of([f"“Game: {game.slug}”" for game in self.games])
        super().__init__(refuse.SEVERAL_GAMES(lines=lines))


@dataclass(frozen=True)
class TextList:
    """`remarks` say what was passed over or assumed. A line with no outcome is layout."""

    revision: Revision
    choices: Choices
    remarks: tuple[str, ...]
    outcomes: tuple[LineOutcome, ...] = ()


@dataclass(frozen=True)
class Attempt:
    """`problems` are why a strict reading refuses it, and `left_out` what a lenient one says of the same lines."""

    found: TextList
    units_read: int
    problems: tuple[str, ...]
    left_out: tuple[str, ...]
    is_whole: bool = True

    @property
    def merit(self) -> tuple[int, int]:
        return -sum(outcome.fate is Fate.DOUBTFUL for outcome in self.found.outcomes), self.units_read

    def accepted(self, *, lenient: bool) -> TextList:
        if not self.is_whole or (self.problems and not lenient):
            raise InputError(*self.problems)
        return replace(self.found, remarks=(*self.left_out, *self.found.remarks))


def as_typed(text: str, game: str, reach: GameScope, *, lenient: bool) -> Attempt:
    layout = split(text)
    for line in layout.headers.get("format", ()):
        if line.text.lower().removesuffix(FORMAT_SUFFIX) != TEXT_FORMAT:
            raise InputError(refuse.OTHER_FORMAT(number=line.number, ours=TEXT_FORMAT, text=line.text))
    if game or reach.tested or "game" in layout.headers:
        revision = _named_revision(layout, game, reach)
        reading, remarks = _reading(revision, layout, lenient), []
    else:
        revision, reading = _best_fit(layout, reach, lenient)
        remarks = [GUESSED_GAME(game=reading.rules.title)]
    problems = sorted(reading.problems)
    partly_read = {outcome.number for outcome in reading.outcomes if outcome.read_as}
    return Attempt(
        TextList(revision, reading.choices, (*remarks, *reading.remarks), reading.outcomes),
        reading.units_read,
        (*(say.ON_LINE(number=number, problem=problem) for number, problem in problems), *remarks) if problems else (),
        tuple(left_out(number, problem, is_partly_read=number in partly_read) for number, problem in problems),
        reading.is_whole,
    )


def as_exported(rows: list[Row], game: str, reach: GameScope, suggested: KnownGame | None) -> Attempt | None:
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
    return Attempt(
        TextList(revision, reading.choices, tuple(remarks), reading.outcomes),
        reading.units_read,
        tuple(_refusal(number, doubt) for number, doubt in doubts),
        tuple(say.LEFT_OUT(number=number, problem=doubt.problem) for number, doubt in doubts),
    )


def left_out(number: int, problem: str, *, is_partly_read: bool) -> str:
    if is_partly_read:
        return say.LEFT_OUT(number=number, problem=problem)
    return gettext("Passed over line %(number)s: %(problem)s") % {"number": number, "problem": problem}


def _refusal(number: int, doubt: Doubt) -> str:
    if doubt.nearest:
        return say.DID_YOU_MEAN(number=number, problem=doubt.problem, names=any_of(doubt.nearest))
    return say.ON_LINE(number=number, problem=doubt.problem)


def _named_revision(layout: Layout, otherwise: str, reach: GameScope) -> Revision:
    if "game" not in layout.headers:
        return reach.named(otherwise)
    line = layout.headers["game"][0]
    try:
        return reach.named(line.text)
    except InputError as error:
        raise InputError(say.ON_LINE(number=line.number, problem=str(error))) from error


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
        raise InputError(refuse.ALL_STRUCK_OUT())
    if not possible:
        raise InputError(refuse.NO_GAME_FITS())
    best = max(possible, key=lambda each: _fit(readings[each]))
    alike = [readings[each].rules for each in possible if _fit(readings[each]) == _fit(readings[best])]
    if len(alike) > 1:
        raise WhichGame(alike)
    return best, readings[best]
