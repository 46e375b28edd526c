"""A list as text, read as people type and paste it, and written so that it reads back the same."""

from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.exchange.house.notation import FORMAT_SUFFIX
from armybuilder.exchange.house.text_block import take_out, without_our_warning
from armybuilder.exchange.house.text_reading import BlockReading
from armybuilder.exchange.house.text_writing import house_block
from armybuilder.exchange.text_attempts import TEXT_FORMAT as TEXT_FORMAT
from armybuilder.exchange.text_attempts import Attempt, as_exported, as_typed, left_out
from armybuilder.exchange.text_attempts import TextList as TextList
from armybuilder.exchange.text_attempts import WhichGame as WhichGame
from catalog.house.keys import has_house_rules
from catalog.lists.apps import sentences as say
from catalog.lists.apps.rows import MOST_CHARACTERS, MOST_LINES, is_signed, is_too_long, looks_exported, rows_of
from catalog.lists.apps.words import KnownGame, app_words
from catalog.lists.outcomes import Fate, LineOutcome, needs_asking
from catalog.lists.protocol import Exchange, WrittenLine
from catalog.lists.text_layout import TextLine, stays_a_line
from catalog.models import Revision
from catalog.playtests import PUBLIC, GameScope
from catalog.registry import rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.numbers import show
from catalog.rules.protocol import Rules


def read(text: str) -> tuple[Revision, Choices]:
    found = read_with_remarks(text)
    return found.revision, found.choices


def read_with_remarks(text: str, game: str = "", reach: GameScope = PUBLIC, *, lenient: bool = False) -> TextList:
    """`game` is for a list that names none. A `lenient` reading goes on without what is doubtful, and says so."""
    text, warnings = without_our_warning(text)
    rest, block = take_out(text)
    found = _read_games_own(rest, game, reach, lenient=lenient)
    found = _with_house_rules_left_out(found, warnings) if warnings else found
    return _with_house_rules(found, block, reach, lenient=lenient) if block else found


def _with_house_rules_left_out(found: TextList, numbers: list[int]) -> TextList:
    remark = gettext(
        "The roster that this list came from has house rules, which the list leaves out. "
        "Its own text or JSON holds them."
    )
    outcomes = {each.number: each for each in (*found.outcomes, *(LineOutcome(n, Fate.LAYOUT) for n in numbers))}
    return replace(found, remarks=(*found.remarks, remark), outcomes=tuple(outcomes[n] for n in sorted(outcomes)))


def _with_house_rules(found: TextList, block: list[TextLine], reach: GameScope, *, lenient: bool) -> TextList:
    reading = BlockReading(block, rules_of(found.revision), found.choices, reach)
    problems = [(report.number, str(error)) for report in reading.reports for error in report.errors]
    if problems and not lenient:
        raise InputError(*(say.ON_LINE(number=number, problem=problem) for number, problem in problems))
    remarks = [left_out(number, problem, is_partly_read=False) for number, problem in problems]
    remarks += (remark for report in reading.reports for remark in report.remarks)
    outcomes = reading.reports.outcomes((line.number for line in block), reading.passed_over)
    return TextList(found.revision, reading.choices, (*found.remarks, *remarks), (*found.outcomes, *outcomes))


def _read_games_own(text: str, game: str, reach: GameScope, *, lenient: bool) -> TextList:
    if is_too_long(text):
        return _long_and_typed(text, game, reach)
    rows = rows_of(text)
    if not looks_exported(rows):
        return as_typed(text, game, reach, lenient=lenient).accepted(lenient=lenient)
    # Whatever reads as our own text is read so, unless an app has signed it. A strict reading soon gives up.
    typed = None if is_signed(rows) else _typed_or_refusal(text, game, reach, lenient=False)
    if isinstance(typed, Attempt) and not needs_asking(typed.found.outcomes):
        return typed.accepted(lenient=lenient)
    suggested = app_words().game_suggested_by(text)
    exported = as_exported(rows, game, reach, suggested)
    if exported and not exported.problems and (typed is None or typed.problems):
        return exported.accepted(lenient=lenient)
    if typed is None or typed.problems:
        typed = _typed_or_refusal(text, game, reach, lenient=True)
    if exported and (isinstance(typed, InputError) or is_signed(rows) or exported.merit > typed.merit):
        return exported.accepted(lenient=lenient)
    if suggested and not exported and typed.problems:
        _refuse_if_not_loaded(suggested, reach)
    return as_typed(text, game, reach, lenient=lenient).accepted(lenient=lenient)


def _long_and_typed(text: str, game: str, reach: GameScope) -> TextList:
    """Our own text may be longer than an app's, but then there is no asking about it."""
    typed = _typed_or_refusal(text, game, reach, lenient=False)
    if isinstance(typed, InputError) or typed.problems:
        raise InputError(*typed.problems, say.TOO_LONG(lines=Decimal(MOST_LINES), characters=Decimal(MOST_CHARACTERS)))
    return typed.accepted(lenient=False)


def _typed_or_refusal(text: str, game: str, reach: GameScope, *, lenient: bool) -> Attempt | InputError:
    try:
        return as_typed(text, game, reach, lenient=lenient)
    except InputError as error:
        return error


def _refuse_if_not_loaded(suggested: KnownGame, reach: GameScope) -> None:
    if not any(revision.game.system_id in suggested.systems for revision in reach.guesses()):
        raise InputError(say.NOT_LOADED(game=suggested.name))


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
    return _texts_of(exchange.write_lines(choices))


def _texts_of(lines: list[WrittenLine]) -> list[str]:
    return [f"1x {line.text}" if line.is_unit and not stays_a_line(line.text) else line.text for line in lines]


def write_list(rules: Rules, exchange: Exchange, choices: Choices) -> str:
    written, is_changed = exchange.write_lines(choices), has_house_rules(choices)
    headers = [*headers_of(rules, choices), f"Format: {TEXT_FORMAT}{FORMAT_SUFFIX if is_changed else ''}"]
    if not written and rules.terms(choices).set_force:
        headers.append("Units: none")
    if not is_changed:
        return "\n".join([*headers, "", *_texts_of(written)]).strip() + "\n"
    # The game's own total would mislead, and the block ends with the roster's.
    body = _texts_of([line for line in written if line.is_unit or not line.text.startswith(("Total:", "# Total:"))])
    return "\n".join([*headers, "", *body]).strip() + "\n\n" + "\n".join(house_block(rules, choices, written)) + "\n"
