"""A list as text, read as people type and paste it, and written so that it reads back the same."""

from collections.abc import Iterable
from dataclasses import dataclass

from armybuilder.exchange.text_layout import Layout, split, stays_a_line
from armybuilder.exchange.text_reading import Reading
from catalog.models import Game, Revision
from catalog.revisions import current_revision, find_game, ruleset_of, with_current
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.evaluate import terms_of
from catalog.rules.names import listed
from catalog.rules.notation import write_line
from catalog.rules.numbers import show
from catalog.rules.ruleset import Ruleset
from catalog.rules.tree import resolve

TEXT_FORMAT = "1"


class WhichGame(InputError):
    """A list names no game, and fits several."""

    def __init__(self, games: Iterable[Ruleset]) -> None:
        self.games = tuple(games)
        lines = listed([f"“Game: {game.slug}”" for game in self.games], "or")
        super().__init__(f"This list fits more than one game. Put {lines} above its units.")


@dataclass(frozen=True)
class TextList:
    """`remarks` say what was passed over or assumed."""

    revision: Revision
    choices: Choices
    remarks: tuple[str, ...]


def read(text: str) -> tuple[Revision, Choices]:
    found = read_with_remarks(text)
    return found.revision, found.choices


def read_with_remarks(text: str, game: str = "") -> TextList:
    """`game` is for a list that names none."""
    layout = split(text)
    for line in layout.headers.get("format", ()):
        if line.text != TEXT_FORMAT:
            raise InputError(f"Line {line.number}: this release reads text format {TEXT_FORMAT}, not “{line.text}”.")
    if game or "game" in layout.headers:
        revision = _named_revision(layout, game)
        reading, remarks = Reading(ruleset_of(revision), layout), []
    else:
        revision, reading = _best_fit(layout)
        remarks = [f"The list has no Game line, so it was read as {reading.ruleset.title}."]
    if reading.problems:
        raise InputError(*(f"Line {number}: {problem}" for number, problem in sorted(reading.problems)), *remarks)
    return TextList(revision, reading.choices, (*remarks, *reading.remarks))


def _named_revision(layout: Layout, otherwise: str) -> Revision:
    if "game" not in layout.headers:
        return current_revision(find_game(otherwise))
    line = layout.headers["game"][0]
    try:
        return current_revision(find_game(line.text))
    except InputError as error:
        raise InputError(f"Line {line.number}: {error}") from error


def _fit(reading: Reading) -> tuple[bool, int, bool, int]:
    """A game that reads more lines fits better than one that takes them for chatter."""
    return reading.is_named, len(reading.selections), not reading.problems, -len(reading.passed_over)


def _best_fit(layout: Layout) -> tuple[Revision, Reading]:
    revisions = map(current_revision, with_current(Game.objects.public()))
    readings = {revision: Reading(ruleset_of(revision), layout) for revision in revisions}
    possible = [each for each, reading in readings.items() if reading.selections or reading.choices.selections]
    if not possible:
        raise InputError(
            "This is not a list that we can read: no game here has these units. Check their names, or put a line such "
            "as “Game: the game's name” above them. From another builder, use the roster's file, not its text summary."
        )
    best = max(possible, key=lambda each: _fit(readings[each]))
    alike = [readings[each].ruleset for each in possible if _fit(readings[each]) == _fit(readings[best])]
    if len(alike) > 1:
        raise WhichGame(alike)
    return best, readings[best]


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
    return [line if stays_a_line(line) else f"1x {line}" for line in lines]


def write(ruleset: Ruleset, choices: Choices) -> str:
    headers, units = [*header_lines(ruleset, choices), f"Format: {TEXT_FORMAT}"], unit_lines(ruleset, choices)
    if not units and terms_of(ruleset, choices).set_force:
        headers.append("Units: none")
    return "\n".join([*headers, "", *units]).strip() + "\n"
