"""A text, its reading and the answers so far go in; all that the review page shows of them comes out."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.exchange.lists import ArmyList
from armybuilder.rosters.review.answers import Answers, as_a_value, key_of
from armybuilder.rosters.review.remarks import total_first
from armybuilder.rosters.review.rows import Row
from armybuilder.rosters.review.words import place_of
from catalog.lists.apps.sentences import TOTAL
from catalog.lists.grammar import MAX_LINE_LENGTH
from catalog.lists.outcomes import Doubt, Fate, LineOutcome, Repricing
from catalog.lists.sentences import REPRICED
from catalog.rules.messages import Message
from catalog.rules.names import fold
from catalog.rules.numbers import price
from catalog.text import clean_line, decode, unfenced

MOST_ASKED = 30
_QUOTED = 40  # characters, by which a remark is known to quote a line
_OPENING_MARK = re.compile(r"[“„«»‘「]\s?")


@dataclass(frozen=True)
class Line:
    """`place` is that of its doubtful words."""

    number: int
    text: str
    place: tuple[int, int] | None = None

    @property
    def parts(self) -> tuple[str, str, str]:
        start, end = self.place or (0, 0)
        return self.text[:start], self.text[start:end], self.text[end:]

    @property
    def can_be_typed(self) -> bool:
        return len(self.text) <= MAX_LINE_LENGTH

    def with_name(self, name: str) -> tuple[int, str]:
        before, _, after = self.parts
        return self.number, before + name + after


@dataclass(frozen=True)
class Question:
    """One doubt, with every line that has it."""

    key: str
    doubt: Doubt
    lines: tuple[Line, ...]

    @property
    def names(self) -> list[tuple[str, str]]:
        """Each with the value of its button."""
        lines = [line for line in self.lines if line.place]
        return [(name, as_a_value(line.with_name(name) for line in lines)) for name in self.doubt.nearest if lines]


class PasteReview:
    def __init__(self, army: ArmyList, answers: Answers) -> None:
        self._army, self._answers = army, answers
        # Lines are numbered as the reader saw them.
        seen = unfenced(answers.content) if isinstance(answers.content, str) else decode(answers.content)
        self.text = unicodedata.normalize("NFC", seen)
        self._texts = dict(enumerate(self.text.split("\n"), 1))
        self._outcomes = {each.number: each for each in army.outcomes}
        self.passed_over = [self._line(each.number) for each in army.outcomes if each.fate is Fate.PASSED_OVER]
        self.changed = [self._line(number) for number in sorted(answers.changed)]
        self.left_out = " ".join(sorted(answers.left_out))
        self.rows = [self._row(number, text) for number, text in self._texts.items() if text.strip()]
        self.questions, self.unasked = self._questions()
        self.unsettled = len(self.questions) + len(self.passed_over)

    @property
    def stated_total(self) -> Decimal | None:
        """Where the list states another total than ours."""
        repricings = (each for outcome in self._army.outcomes for each in outcome.repricings)
        return next((each.stated for each in repricings if _is_of_the_total(each)), None)

    @property
    def repriced(self) -> list[str]:
        return [
            REPRICED(number=outcome.number, name=each.name, ours=each.ours, stated=each.stated)
            for outcome in self._army.outcomes
            for each in outcome.repricings
            if not _is_of_the_total(each)
        ]

    @property
    def remarks(self) -> list[str]:
        """Less those that the page has beside their lines."""
        told = {str(doubt.problem) for outcome in self._army.outcomes for doubt in outcome.doubts}
        quoted = [clean_line(line.text)[:_QUOTED] for line in self.passed_over]
        others = [
            remark
            for remark in self._army.remarks
            if not (self._is_a_repricing(remark) or _repeats(str(remark), told, quoted))
        ]
        return total_first(others, self._army.force)

    def _is_a_repricing(self, remark: str) -> bool:
        values = remark.values if isinstance(remark, Message) else {}
        number = values.get("number")
        outcome = self._outcomes.get(number) if isinstance(number, int) else None
        return bool(outcome and any(each.ours == values.get("ours") for each in outcome.repricings))

    def _line(self, number: int, words: str = "") -> Line:
        text = self._texts.get(number, "").strip()
        return Line(number, text, place_of(words, text) if len(text) <= MAX_LINE_LENGTH else None)

    def _questions(self) -> tuple[list[Question], int]:
        """Those that are asked now, and how many wait."""
        doubts: dict[str, tuple[Doubt, dict[int, None]]] = {}
        for outcome in self._army.outcomes:
            for doubt in self._answers.open_doubts(outcome):
                _, numbers = doubts.setdefault(key_of(doubt, outcome.number), (doubt, {}))
                numbers[outcome.number] = None
        asked = [
            Question(key, doubt, tuple(self._line(number, doubt.words) for number in numbers))
            for key, (doubt, numbers) in list(doubts.items())[:MOST_ASKED]
        ]
        return asked, len(doubts) - len(asked)

    def _row(self, number: int, text: str) -> Row:
        outcome = self._outcomes.get(number)
        if outcome is None:
            return Row(text, number=number)
        return Row(text, self._fate(outcome), tuple(self._notes(outcome, text)), number)

    def _fate(self, outcome: LineOutcome) -> str:
        if outcome.fate is Fate.DOUBTFUL and outcome.doubts and not self._answers.open_doubts(outcome):
            return "partly-read" if outcome.read_as else "left-out"
        if outcome.fate in (Fate.READ, Fate.LAYOUT) and outcome.repricings:
            return "repriced"
        return "" if outcome.fate is Fate.LAYOUT else outcome.fate.value

    def _notes(self, outcome: LineOutcome, text: str) -> Iterator[str]:
        if outcome.read_as and (outcome.doubts or _plain(outcome.read_as) not in _plain(text)):
            yield gettext("Read as: %(reading)s") % {"reading": outcome.read_as}
        yield from (doubt.problem for doubt in outcome.doubts)
        yield from map(self._both_prices, outcome.repricings)

    def _both_prices(self, repricing: Repricing) -> str:
        currency = self._army.force.currency
        prices = {"ours": price(repricing.ours, currency), "stated": price(repricing.stated, currency)}
        return gettext("%(name)s: %(ours)s here, %(stated)s in the list.") % {"name": repricing.name, **prices}


def _repeats(remark: str, problems: Iterable[str], lines: Iterable[str]) -> bool:
    """Each language opens a quotation with a mark of its own."""
    quotations = [remark[mark.end() :] for mark in _OPENING_MARK.finditer(remark)]
    is_quoted = any(quotation.startswith(line) for line in lines for quotation in quotations)
    return is_quoted or any(problem in remark for problem in problems)


def _plain(text: str) -> str:
    return fold(text.replace("×", "x"))


def _is_of_the_total(repricing: Repricing) -> bool:
    return isinstance(repricing.name, Message) and repricing.name.code == TOTAL.code
