"""A roster and the name of a layout go in; a text comes out that has been read back as the same roster."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from catalog.lists.apps import sentences as say
from catalog.lists.apps.reading import AppReading, likeliest_faction, read_as
from catalog.lists.apps.rows import is_too_long, rows_of
from catalog.lists.apps.writing import sameness
from catalog.lists.apps.writing.app_layouts import APP_LAYOUTS, Datasheets
from catalog.lists.apps.writing.gear import chosen_on
from catalog.lists.apps.writing.layout import Layout, Written
from catalog.lists.apps.writing.one_line import Short, Tournament
from catalog.lists.apps.writing.plan import Form
from catalog.lists.apps.writing.roster import Entry, Roster
from catalog.lists.apps.writing.sameness import Difference, difference
from catalog.lists.outcomes import Fate
from catalog.lists.protocol import Exchange
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.protocol import Rules
from catalog.rules.sentences import all_of

APP, WTC, SHORT = "app", "wtc", "short"
CHAT_MESSAGE = 2_000  # characters
MOST_LINES_WRITTEN = 200  # of a roster, since each draft of it is read back
_MOST_DRAFTS = 14
_UNITS_NAMED = 3


class Unwritable(InputError):
    """No text in this layout reads back as the roster."""


@dataclass(frozen=True)
class Draft:
    """`forms` counts the roster's lines by how they had to be written, and `readings` the drafts that it took."""

    text: str
    forms: Counter[Form]
    readings: int

    @property
    def length(self) -> int:
        return len(self.text.strip())


def write_as(name: str, rules: Rules, exchange: Exchange, choices: Choices) -> Draft:
    """A short one that is too long for a chat message sheds its units' prices, if that is enough to make it fit."""
    if len(choices.selections) > MOST_LINES_WRITTEN:
        raise Unwritable(say.TOO_LARGE_TO_WRITE(most=MOST_LINES_WRITTEN))
    roster = Roster(rules, exchange.list_builder(), choices)
    if not roster.sections:
        raise Unwritable(say.UNWRITABLE())
    own = APP_LAYOUTS.get(roster.force.presentation.text_layout, Datasheets)
    kinds: dict[str, type[Layout]] = {APP: own, WTC: Tournament, SHORT: Short}
    layout = kinds[name](roster, exchange)
    draft = _Drafting(layout, exchange).draft()
    if name != SHORT or draft.length <= CHAT_MESSAGE:
        return draft
    layout.plan.has_prices = False
    if len(_text_of(layout.rows()).strip()) > CHAT_MESSAGE:
        return draft
    try:
        shorter = _Drafting(layout, exchange).draft()
    except Unwritable:
        return draft
    return shorter if shorter.length <= CHAT_MESSAGE else draft


def draft_in(kind: type[Layout], rules: Rules, exchange: Exchange, choices: Choices) -> Draft:
    """In any one layout, whichever its game has."""
    return _Drafting(kind(Roster(rules, exchange.list_builder(), choices), exchange), exchange).draft()


def _text_of(rows: Iterable[Written]) -> str:
    return "".join(f"{row.text}\n" for row in rows)


class _Drafting:
    def __init__(self, layout: Layout, exchange: Exchange) -> None:
        self._layout, self._plan, self._roster, self._exchange = layout, layout.plan, layout.roster, exchange

    def draft(self) -> Draft:
        found = Difference()
        for readings in range(1, _MOST_DRAFTS + 1):
            rows = self._layout.rows()
            reading = self._read_back(text := _text_of(rows))
            read = Roster(self._roster.rules, self._roster.builder, reading.choices)
            found = difference(self._roster, read)
            questioned = self._questioned(reading, with_prices=not found)
            if not found and not questioned:
                return Draft(text, Counter(map(self._layout.form_of, self._roster.entries.values())), readings)
            if not found.missing:  # a row may have been read as more than it meant
                questioned.update(filter(None, (reading.row_numbers.get(entry.line) for entry in found.extra)))
            if not self._say_more(found, read, {rows[number - 1].line for number in questioned}):
                break
        names = list(dict.fromkeys(entry.name for entry in found.missing))[:_UNITS_NAMED]
        raise Unwritable(say.UNWRITABLE_UNITS(names=all_of(names)) if names else say.UNWRITABLE())

    def _read_back(self, text: str) -> AppReading:
        rules, builder = self._roster.rules, self._roster.builder
        if is_too_long(text):
            raise Unwritable(say.UNWRITABLE())
        rows = rows_of(text)
        try:
            return read_as(rows, rules, builder, likeliest_faction(rows, rules, builder), self._exchange)
        except InputError as error:
            raise Unwritable(say.UNWRITABLE()) from error

    def _questioned(self, reading: AppReading, *, with_prices: bool) -> set[int]:
        """The numbers of the rows that a reader would be asked or told about. One unit may upset another's price."""
        unread = {each.number for each in reading.outcomes if each.fate in (Fate.DOUBTFUL, Fate.PASSED_OVER)}
        repriced = {each.number for each in reading.outcomes if each.repricings and with_prices}
        return unread | repriced | (reading.remarked - {0} if with_prices else reading.remarked & unread)

    def _say_more(self, found: Difference, read: Roster, lines: set[int]) -> bool:
        """False if there is no more to say. `lines` are those whose rows were questioned, with 0 for any other row."""
        plan, roster = self._plan, self._roster
        facts = found.facts - plan.spelled_out
        if 0 in lines and not facts and not found.missing:  # the faction or the title was taken for something else
            facts = {sameness.FACTION, sameness.NAME} - plan.spelled_out
        plan.spelled_out |= facts
        if facts & {sameness.FACTION, sameness.FORCES}:
            return True
        if sameness.FURTHER_LIMITS in found.facts:
            own, other = dict(roster.force.limits), dict(read.force.limits)
            plan.further_limits |= {name for name in {*own, *other} if own.get(name) != other.get(name)}
        wanting = {*found.missing, *(roster.entries[line] for line in lines if line)}
        if sameness.FORCES in found.facts and not wanting:  # a unit that has no place in its force may have made one
            wanting = set(sameness.misplaced(roster, read))
        advanced = [entry for entry in wanting if self._advance(entry, read)]
        unwanted = set() if advanced else {entry.name for entry in found.extra} - plan.left_out
        plan.left_out |= unwanted
        return bool(facts or advanced or unwanted)

    def _advance(self, entry: Entry, read: Roster) -> bool:
        """To the next of its forms that says anything else."""
        layout, plan = self._layout, self._plan
        before = layout.rows_of(entry)
        if layout.form_of(entry) is Form.BARE:
            alike = [each for each in read.entries.values() if each.selection.key == entry.selection.key]
            if alike:  # of several, the one that has the least of what others were given
                plan.supplied[entry.line] = min(alike, key=lambda each: len(chosen_on(each)))
        for step in range(plan.steps.get(entry.line, 0) + 1, len(layout.forms_of(entry))):
            plan.steps[entry.line] = step
            if layout.rows_of(entry) != before:
                return True
        return False
