"""A text's Layout and one game go in; Choices come out, with the problems met and what was passed over."""

import difflib
import re
from dataclasses import replace
from decimal import Decimal

from django.utils.translation import gettext

from armybuilder.exchange.headers import with_header
from catalog.lists.factions import faction_index
from catalog.lists.outcomes import Doubt, Fate, LineOutcome, doubt_from
from catalog.lists.protocol import LineReader
from catalog.lists.text_layout import HASH_AND_NUMBER, ORDER, Layout, TextLine, header_in, prices_among
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.force import Force
from catalog.rules.names import NameIndex, closest, fold, listed, nearest
from catalog.rules.numbers import ZERO, price, read_limit
from catalog.rules.protocol import Ids, Rules, scenarios_in

_MAX_PROBLEMS = 20
_MAX_CHATTER = 50
_HEADER_WORDS = ("game", *ORDER)
_ITEM = re.compile(r"(?:[-*•] |#?\d+[.)]? )(?:\S+ ?){1,3}(?<![?!:.])|(?:\S+ ){1,3}(?:[-–] \d+|\(\d+\))")
_GREETING = re.compile(
    r"((?:hey|hi|hiya|hello|howdy|yo|ok|okay|so|right|well|(?:good )?(?:morning|afternoon|evening))\b"
    r"[^\d,!.:]{0,30}(?:[,!.]+| [-–—])) (.+)",
    re.IGNORECASE,
)
_NAMED_SPEAKER = re.compile(r"([^:]{1,40}): (.+)")
_TOTAL = re.compile(r"\W*total\W*:[\d\s.,/*]+\w*\W*", re.IGNORECASE)
_BARE_NAME = re.compile(r"(?:[\w'’-]+ ){0,2}[\w'’-]+")
_HEADING = re.compile(r"(.+?)(?: (?:list|army|roster|force))?(?:[ ,:(–—-]+(\d[\d.,]*) ?(?:pts?|points?)\)?)?\W*", re.I)


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:60]}…"


class Reading:
    """One attempt to read a text as a list for one game.

    `choices` is whole only if there are no `problems`, or if it is `lenient` and so goes on without those lines.
    """

    def __init__(self, rules: Rules, reader: LineReader, layout: Layout, *, lenient: bool = False) -> None:
        self.rules, self._reader, self.layout = rules, reader, layout
        self.choices = Choices()
        self.problems = list(layout.problems)
        self.passed_over: list[TextLine] = []
        self.is_whole = False
        self._doubts: dict[int, Doubt] = {}
        self.remarks: list[str] = []
        self._first: TextLine | None = None
        self._unit_lines: list[int] = []  # the number of each unit's line
        self._speaker = ""  # of a list that starts as `Sam: 2 marines` does
        self.is_named = False
        self.units_refused = 0  # lines that name one of the game's units, but cannot be read
        self._points = dict(layout.points)
        self._has_begun = False
        for header in (header for header in ORDER if header in layout.headers):
            lines = layout.headers[header]
            self._set(header, TextLine(lines[0].number, "\n".join(line.text for line in lines).strip()))
        reader.faction = self.choices.faction
        self._read_lines()
        if lenient or not self.problems:
            self._finish()

    @property
    def outcomes(self) -> tuple[LineOutcome, ...]:
        """A line that is absent here is layout."""
        headers = (line for lines in self.layout.headers.values() for line in lines)
        found = {line.number: LineOutcome(line.number, Fate.READ) for line in (*headers, *self.layout.lines)}
        found |= {line.number: LineOutcome(line.number, Fate.PASSED_OVER) for line in self.passed_over}
        for number, problem in self.problems:
            found[number] = LineOutcome(number, Fate.DOUBTFUL, doubts=(self._doubts.get(number) or Doubt(problem),))
        return tuple(found[number] for number in sorted(found))

    @property
    def units_read(self) -> int:
        return self._reader.units_read

    @property
    def has_set_force(self) -> bool:
        return bool(self.choices.selections and self.rules.terms(self.choices).set_force)

    def _set(self, header: str, line: TextLine) -> None:
        try:
            self.choices = with_header(self.rules, self.choices, header, line.text)
        except InputError as error:
            self.problems.append((line.number, str(error)))

    def _read_lines(self) -> None:
        hashed = {line: found for line in self.layout.lines if (found := HASH_AND_NUMBER.match(line.text))}
        numbers = [found["number"] for found in hashed.values()]
        unread: list[tuple[TextLine, InputError]] = []
        for line in self.layout.lines:
            found = hashed.get(line)
            if found and found["space"] and not found["stop"] and numbers[:2] != ["1", "2"]:
                self.passed_over.append(line)  # `# 3 Pikemen` is a line that was commented out
                continue
            try:
                self._take_units(line)
                if found and numbers[0] != "1":
                    remark = gettext("Line %(number)d was read as a unit. To make it a comment, start it with “##”.")
                    self.remarks.append(remark % {"number": line.number})
            except InputError as error:
                if found and len(unread) < _MAX_CHATTER:
                    unread.append((line, error))
                else:
                    self._take_other(line, error)
            if len(self.problems) >= _MAX_PROBLEMS or self.units_read > 2 * MAX_MODELS:
                break
        self._take_comments(unread, is_numbered=any(line.number in self._unit_lines for line in hashed))

    def _take_other(self, line: TextLine, error: InputError) -> None:
        ways = (self._take_heading, self._take_after_greeting, self._take_chatter, self._take_later_talk)
        if _TOTAL.fullmatch(line.text[:200]):
            self.passed_over.append(line)
        elif not any(take(line) for take in ways):
            self._has_begun = True
            self.units_refused += self._reader.names_a_unit(line.text[:200])
            self.problems.append((line.number, _explain(line.text, error)))
            self._doubts[line.number] = replace(doubt_from(error), problem=self.problems[-1][1])

    def _take_comments(self, unread: list[tuple[TextLine, InputError]], *, is_numbered: bool) -> None:
        """`#1 aim is the bridge` is a comment, unless the list numbers its units in that way."""
        for line, error in unread:
            if is_numbered or (not self.units_read and self._reader.resembles_a_unit(line.text)):
                self._take_other(line, error)
            else:
                self.passed_over.append(line)
        self.passed_over.sort(key=lambda line: line.number)

    def _take_units(self, line: TextLine) -> None:
        if line.is_summary:
            self._reader.take_summary(line.text, line.nickname, line.note, lists_every_option=line.lists_every_option)
        else:
            self._reader.take(line.text)
        self._first, self._has_begun = self._first or line, True
        self._unit_lines += [line.number] * (self.units_read - len(self._unit_lines))
        if self._is_anothers(line):
            self.remarks.append(f"Line {line.number} is from another speaker, but was read as part of the list.")

    def _is_anothers(self, line: TextLine) -> bool:
        return bool(self._first and self._first.speaker and line.speaker != self._first.speaker)

    def _take_after_greeting(self, line: TextLine) -> bool:
        found = None if self._has_begun else _GREETING.fullmatch(line.text)
        if not found or self._reader.resembles_a_unit(found[1]) or not self._reader.resembles_a_unit(found[2]):
            return False
        self._take_rest(line, found[2])
        return True

    def _take_rest(self, line: TextLine, rest: str) -> None:
        self.passed_over.append(TextLine(line.number, line.text.removesuffix(rest).strip()))
        try:
            self._take_units(replace(line, text=rest))
        except InputError as error:
            self.problems.append((line.number, str(error)))

    def _take_later_talk(self, line: TextLine) -> bool:
        """What somebody else says, and what follows the list's total, unless that might be a mistyped unit."""
        if not self._first or len(self.passed_over) >= _MAX_CHATTER:
            return False
        total, named = self._points.get("total"), _NAMED_SPEAKER.fullmatch(line.text)
        is_talk = not self._reader.resembles_a_unit(line.text) and not header_in(line.text)
        is_reply = bool(named and self._speaker not in ("", named[1]))
        is_after_total = bool(total and self._first.number < total.number < line.number)
        if self._is_anothers(line) or (is_talk and (is_reply or is_after_total)):
            self.passed_over.append(line)
        elif named and named[1] == self._speaker:
            self._take_rest(line, named[2])
        else:
            return False
        return True

    def _take_heading(self, line: TextLine) -> bool:
        """A line that only names the game, a faction or a scenario, or a header that follows such a line."""
        header = header_in(line.text)
        if header and header[0] in ORDER and header[0] not in self.layout.headers and not self.units_read:
            self._set(header[0], TextLine(line.number, header[1]))
            self._reader.faction = self.choices.faction or self._reader.faction
            return True
        found = _HEADING.fullmatch(line.text) if len(line.text) < 200 else None
        if not found:
            return False
        if self._take_name(line):
            return True
        is_taken = self._take_name(TextLine(line.number, found[1]))
        if is_taken and found[2]:
            self._points.setdefault("either", TextLine(line.number, found[2]))
        return is_taken

    def _take_name(self, line: TextLine) -> bool:
        scenarios = NameIndex(scenarios_in(self.rules).values())
        scenario, _, side = line.text.removesuffix(")").rpartition(" (")
        if factions := faction_index(self.rules.factions).matches(line.text):
            self._reader.faction = factions[0].key
            if not self.units_read:
                self.choices = replace(self.choices, faction=self.choices.faction or self._reader.faction)
        elif not self.choices.scenario and scenarios.matches(line.text):
            self._set("scenario", line)
        elif not self.choices.scenario and scenario and scenarios.matches(scenario):
            self._set("scenario", TextLine(line.number, scenario))
            self._set("side", TextLine(line.number, side))
        elif fold(line.text) in (fold(self.rules.title), fold(self.rules.slug)):
            self.is_named = True
        else:
            return False
        self._has_begun = True
        return True

    def _take_chatter(self, line: TextLine) -> bool:
        """Talk above the list is passed over, but nothing that might be a mistyped unit or header."""
        first_header = self.layout.first_header
        if self._has_begun or len(self.passed_over) >= _MAX_CHATTER or line.number > (first_header or line.number):
            return False
        lead, colon, rest = line.text.rpartition(": ")
        if colon and difflib.get_close_matches(fold(lead[:20]), _HEADER_WORDS, cutoff=0.75):
            return False
        if self._reader.resembles_a_unit(line.text) or (not first_header and _ITEM.fullmatch(line.text[:80])):
            return False
        if colon and (rest := self._list_after_lead_in(line.text)):
            self._speaker = line.text.partition(":")[0]
            self._take_rest(line, rest)
        elif colon and self._take_heading(TextLine(line.number, line.text[len(lead) + 2 :])):
            self.passed_over.append(TextLine(line.number, f"{lead}:"))
        else:
            self.passed_over.append(line)
        return True

    def _list_after_lead_in(self, text: str) -> str:
        """The units in `Sam: my list: 3 marines`."""
        rests = (text[colon.end() :] for colon in re.finditer(": ", text[:200]))
        return next((rest for rest in rests if self._reader.resembles_a_unit(rest)), "")

    def _finish(self) -> None:
        names_units = bool(self.units_read or self.layout.title) or "units" in self.layout.headers
        stated = self.choices.limit
        try:
            self.choices = self._reader.finish(self.choices, names_units=names_units)
            self.remarks += [f"Line {self._unit_lines[at]} {text}" for at, text in self._reader.remarks(self.choices)]
        except InputError as error:
            self.problems.append((max((line.number for line in self.layout.lines), default=1), str(error)))
            return
        self.is_whole = True
        self.remarks[:0] = map(self._passing_over, self.passed_over)
        self.remarks += map(_leaving_out, self.layout.struck)
        self._take_amounts()
        if not (self._points or self.layout.title or self.layout.quoted):
            return
        self.rules.settle(self.choices, Ids())  # for its refusal of a roster that is too large
        self._take_points(self.rules.evaluate(self.choices), has_limit=stated is not None)
        force = self.rules.evaluate(self.choices)
        if self.layout.title not in ("", force.title):
            self._set("name", TextLine(1, self.layout.title))
        findings = {finding.message for finding in force.findings}
        if notes := [text for text in self.layout.quoted if text not in findings]:
            self._set("notes", TextLine(1, "\n".join(notes)))

    def _take_amounts(self) -> None:
        """Of the amounts that are not units' prices, the first may be the limit, and a later one is the total."""
        prices = prices_among(self.layout.amounts, set(self._unit_lines))
        if prices:
            numbers = [str(line.number) for line in prices]
            where = f"prices on lines {listed(numbers)}" if prices[1:] else f"price on line {numbers[0]}"
            self.remarks.append(f"Passed over the {where}: units are priced by the game.")
        others = [line for line in self.layout.amounts if line not in prices]
        if "either" in self._points:
            others = sorted([*others, self._points["either"]], key=lambda line: line.number)
        if others[1:]:
            self._points.setdefault("total", others[-1])
        if others:
            self._points["either"] = others[0]

    def _passing_over(self, line: TextLine) -> str:
        remark = f"Passed over line {line.number}: “{_short(line.text)}”."
        is_above = self._first and line.number < self._first.number and not self.layout.headers
        if is_above and _BARE_NAME.fullmatch(line.text):
            return f"{remark} It may be a unit, but {self.rules.title} has none of that name."
        return remark

    def _take_points(self, force: Force, *, has_limit: bool) -> None:
        """`Points: 100` is the limit, unless it is just what the list comes to within the limit that it has."""
        for kind, line in self._points.items():
            if force.total is None:
                self.remarks.append(f"Passed over line {line.number}: {self.rules.title} has no points.")
                return
            amount = self._amount(line)
            if amount is None or amount == (force.total if kind == "total" else force.limit):
                continue
            stated, total = price(amount, force.currency), price(force.total, force.currency)
            if kind == "total":
                self.remarks.append(f"Line {line.number} gives a total of {stated}, but the list comes to {total}.")
            elif kind == "either" and amount == force.total and (force.left or 0) >= 0:
                continue
            elif has_limit:
                self.remarks.append(f"Passed over {stated} on line {line.number}: the list has a limit already.")
            else:
                self._set("limit", line)
                has_limit = True
                self.remarks += [f"Took {stated} on line {line.number} as the limit."] * (kind == "either")

    def _amount(self, line: TextLine) -> Decimal | None:
        try:
            return read_limit(line.text) if line.text.strip("0.,") else ZERO
        except InputError as error:
            total = self._points.get("total")
            if total and total.number == line.number:  # a total is only compared, so a list does without it
                self.remarks.append(self._passing_over(line))
            else:
                self.problems.append((line.number, str(error)))
            return None


def _leaving_out(struck: TextLine) -> str:
    return f"Left out “{_short(struck.text)}” on line {struck.number}, which is struck out."


def _explain(text: str, error: InputError) -> str:
    if header_in(text):
        return f"“{text[:60]}” is a header, and headers come before the units. Move it up."
    word, colon, _ = text.partition(":")
    headers = [header.capitalize() for header in _HEADER_WORDS]
    return f"{error} If it is a header: {nearest(word, headers)}" if colon and closest(word, headers) else str(error)
