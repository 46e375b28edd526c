"""A text's Layout and one game go in; Choices come out, with what became of each line.

A line that cannot be read is doubtful, unless it is a heading, or is talk and shows no sign of being part of the list.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

from armybuilder.exchange.header_reading import HeaderReading
from catalog.lists import chat
from catalog.lists import sentences as say
from catalog.lists.outcomes import LineOutcome, LineReport, Reports
from catalog.lists.protocol import LineReader
from catalog.lists.text_layout import HASH_AND_NUMBER, Layout, TextLine, header_in
from catalog.rules.errors import MAX_MODELS, InputError
from catalog.rules.numbers import with_thousands
from catalog.rules.protocol import Rules

_MAX_PROBLEMS = 20  # of a strict reading, which is refused anyway
_MAX_UNREAD = 50_000  # characters
_TOTAL = re.compile(r"\W*total\W*:[\d\s.,/*]+\w*\W*", re.IGNORECASE)
_NAMED_SPEAKER = re.compile(r"([^:]{1,40}): (.+)")
_BARE_NAME = re.compile(r"(?:[\w'’-]+ ){0,2}[\w'’-]+")


class Reading:
    """One attempt to read a text as a list for one game.

    `choices` is whole only if there are no `problems`, or if it is `lenient` and so goes on without what is doubtful.
    """

    def __init__(self, rules: Rules, reader: LineReader, layout: Layout, *, lenient: bool = False) -> None:
        self.rules, self._reader, self.layout, self._is_lenient = rules, reader, layout, lenient
        self.passed_over: list[TextLine] = []
        self.is_whole = False
        self.units_refused = 0  # lines that name one of the game's units, but cannot be read
        self._reports = Reports(LineReport(number, errors=[InputError(text)]) for number, text in layout.problems)
        self._headers = HeaderReading(rules, reader, layout, self._reports)
        self._unread: list[TextLine] = []  # all below the line at which it gave up
        self._first: TextLine | None = None
        self._unit_lines: set[int] = set()
        self._speaker = ""  # of a list that starts as `Sam: 2 marines` does
        self._has_begun = self._has_doubtful_lines = False
        self._take_lines()
        if lenient or not self.problems:
            self._finish()
        self.choices, self.is_named = self._headers.choices, self._headers.is_named

    @property
    def problems(self) -> list[tuple[int, str]]:
        return [(report.number, str(error)) for report in self._reports for error in report.errors]

    @property
    def remarks(self) -> list[str]:
        struck = (say.STRUCK_OUT(text=_short(line.text), number=line.number) for line in self.layout.struck)
        of_lines = dict.fromkeys(remark for report in self._reports for remark in report.remarks)
        return [*map(self._passing_over, sorted(self.passed_over, key=lambda line: line.number)), *of_lines, *struck]

    @property
    def outcomes(self) -> tuple[LineOutcome, ...]:
        """A line that is absent here is blank."""
        unread = [LineReport(line.number, errors=[InputError(say.NOT_READ())]) for line in self._unread]
        passed_over = {line.number for line in (*self.passed_over, *self.layout.struck)}
        return Reports([*self._reports, *unread]).outcomes(self.layout.numbers, passed_over)

    @property
    def units_read(self) -> int:
        return self._reader.units_read

    @property
    def has_set_force(self) -> bool:
        return bool(self.choices.selections and self.rules.terms(self.choices).set_force)

    def _take_lines(self) -> None:
        hashed = {line: found for line in self.layout.lines if (found := HASH_AND_NUMBER.match(line.text))}
        numbers = [found["number"] for found in hashed.values()]
        comments: list[TextLine] = []
        unread = 0
        for place, line in enumerate(self.layout.lines):
            found = hashed.get(line)
            if reason := self._reason_to_give_up(unread):
                self._reports.on(line.number).errors.append(InputError(reason))
                self._unread = self.layout.lines[place + 1 :]
                break
            if found and found["space"] and not found["stop"] and numbers[:2] != ["1", "2"]:
                self.passed_over.append(line)  # `# 3 Pikemen` is a line that was commented out
            elif not self._take_whole(line):
                unread += len(line.text)
                if found and not self._has_read_any_of(hashed):
                    comments.append(line)
                else:
                    self._take_other(line)
            elif found and numbers[0] != "1":
                self._reports.on(line.number).remarks.append(say.NOT_A_COMMENT(number=line.number))
        # `#1 aim is the bridge` is a comment, unless the list numbers its units in that way.
        is_numbered, has_units = self._has_read_any_of(hashed), self.units_read
        for line in comments:
            if is_numbered or (not has_units and self._reader.resembles_a_unit(line.text)):
                self._take_other(line)
            else:
                self.passed_over.append(line)

    def _has_read_any_of(self, lines: Iterable[TextLine]) -> bool:
        return any(line.number in self._unit_lines for line in lines)

    def _reason_to_give_up(self, unread: int) -> str:
        if self.units_read > 2 * MAX_MODELS:
            return say.TOO_MANY_UNITS(most=with_thousands(MAX_MODELS))
        is_refused = not self._is_lenient and self._has_doubtful_lines and len(self.problems) >= _MAX_PROBLEMS
        return say.TOO_MUCH_UNREAD() if is_refused or unread > _MAX_UNREAD else ""

    def _take_whole(self, line: TextLine) -> bool:
        report = LineReport(line.number)
        try:
            self._hand_over(line, report)
        except InputError:
            return False
        report.is_lenient = True  # for what is found once the list is whole
        self._reports.append(report)
        return True

    def _take_what_reads(self, line: TextLine) -> None:
        report = self._reports.on(line.number)
        with report.doubting():
            self._hand_over(line, report)
        self._has_begun = self._has_doubtful_lines = True
        self.units_refused += not report.read_as and self._reader.names_a_unit(line.text[:200])

    def _hand_over(self, line: TextLine, report: LineReport) -> None:
        before = self.units_read
        if line.is_summary:
            every = line.lists_every_option
            self._reader.take_summary(line.text, line.nickname, line.note, lists_every_option=every, report=report)
        else:
            self._reader.take(line.text, report)
        self._first, self._has_begun = self._first or line, True
        if self.units_read > before:
            self._unit_lines.add(line.number)
        if self._is_anothers(line) and report.read_as:
            report.remarks.append(say.OTHER_SPEAKER(number=line.number))

    def _is_anothers(self, line: TextLine) -> bool:
        return bool(self._first and self._first.speaker and line.speaker != self._first.speaker)

    def _take_other(self, line: TextLine) -> None:
        if self._headers.take(line):
            self._has_begun = self._has_begun or not header_in(line.text)
        elif _TOTAL.fullmatch(line.text[:200]) or self._is_reply(line):
            self.passed_over.append(line)
        elif error := self._headers.fault_in(line):
            self._reports.on(line.number).errors.append(error)
        elif not self._take_after_lead_in(line):
            take = self.passed_over.append if self._is_talk(line) else self._take_what_reads
            take(line)

    def _is_reply(self, line: TextLine) -> bool:
        """By a chat's own account of who speaks, or else by a name before a colon that is not the list's author's."""
        if self._is_anothers(line):
            return True
        named = _NAMED_SPEAKER.fullmatch(line.text)
        is_another_name = named and named[1] != self._speaker and (self._speaker or self._is_after_total(line))
        return bool(is_another_name) and not (header_in(line.text) or self._reader.resembles_a_unit(line.text))

    def _is_after_total(self, line: TextLine) -> bool:
        total = self._headers.points.lines.get("total")
        return bool(self._first and total and self._first.number < total.number < line.number)

    def _is_talk(self, line: TextLine) -> bool:
        """Above the list or below its total, anything unlike a unit. Within it, only what sounds like talk."""
        if any(map(self._reader.resembles_a_unit, (line.text, *(rest for _, rest in chat.lead_ins(line.text))))):
            return False
        first_header = self.layout.first_header
        if not self._has_begun and line.number <= (first_header or line.number):
            return bool(first_header) or not chat.looks_like_an_item(line.text)
        return self._is_after_total(line) or chat.sounds_like_talk(line.text)

    def _take_after_lead_in(self, line: TextLine) -> bool:
        """The list may start after words on its first line, and each line may start with its author's name."""
        for lead, text in chat.lead_ins(line.text):
            if lead != f"{self._speaker}:" if self._has_begun else self._reader.resembles_a_unit(lead):
                return False
            rest, is_named = replace(line, text=text), lead.endswith(":")
            if self._reader.resembles_a_unit(text) or (self._has_begun and not chat.sounds_like_talk(text)):
                self._speaker = line.text.partition(":")[0] if is_named else self._speaker
                if not self._take_whole(rest):
                    self._take_what_reads(rest)
            elif not is_named or ": " in text or not self._headers.take(rest):
                continue
            self.passed_over.append(TextLine(line.number, lead))
            self._has_begun = True
            return True
        return False

    def _finish(self) -> None:
        layout = self.layout
        names_units = bool(self.units_read or self._has_doubtful_lines or layout.title) or "units" in layout.headers
        try:
            roster = self._reader.finish(self._headers.choices, names_units=names_units)
        except InputError as error:
            # With no unit there is no roster to make, and the lines' own doubts say why.
            self.is_whole = bool(self.problems) and not self.units_read
            if not self.is_whole:
                self._reports.on(layout.lines[-1].number if layout.lines else 1).errors.append(error)
            return
        self._reader.compare_prices(roster)
        self._headers.finish(roster, self._unit_lines)
        self.is_whole = True

    def _passing_over(self, line: TextLine) -> str:
        is_above = self._first and line.number < self._first.number and not self.layout.headers
        if is_above and _BARE_NAME.fullmatch(line.text) and not chat.sounds_like_talk(line.text):
            return say.PASSED_OVER_NAME(number=line.number, text=_short(line.text), game=self.rules.title)
        return say.PASSED_OVER(number=line.number, text=_short(line.text))


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:60]}…"
