"""A text's Layout and one game's Ruleset go in; Choices come out, with the problems met and what was passed over."""

import difflib
import re
from dataclasses import replace
from decimal import Decimal

from armybuilder.exchange.headers import ORDER, with_header, with_units
from armybuilder.exchange.text_layout import Layout, Line, header_in
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_MODELS, MAX_NAME_LENGTH, MAX_NOTE_LENGTH, InputError
from catalog.rules.evaluate import evaluate, refuse_too_many_models
from catalog.rules.force import Force
from catalog.rules.names import NameIndex, fold, nearest
from catalog.rules.notation import read_line
from catalog.rules.notation_loose import read_units, resembles_a_unit
from catalog.rules.numbers import ZERO, price, read_limit
from catalog.rules.ruleset import Ruleset

_MAX_PROBLEMS = 20
_MAX_CHATTER = 50
_HEADER_WORDS = ("game", *ORDER)
_ITEM = re.compile(r"(?:[-*•] |#?\d+[.)]? )(?:\S+ ?){1,3}(?<![?!:.])|(?:\S+ ){1,3}(?:[-–] \d+|\(\d+\))")
_HEADING = re.compile(r"(.+?)(?: (?:list|army|roster|force))?(?:[ ,:(–—-]+(\d[\d.,]*) ?(?:pts?|points?)\)?)?\W*", re.I)


def _short(text: str) -> str:
    return text if len(text) <= 60 else f"{text[:60]}…"


class Reading:
    """One attempt to read a text as a list for one game. `choices` is whole only if there are no `problems`."""

    def __init__(self, ruleset: Ruleset, layout: Layout) -> None:
        self.ruleset, self.layout = ruleset, layout
        self.choices = Choices()
        self.problems = list(layout.problems)
        self.passed_over: list[Line] = []
        self.remarks: list[str] = []
        self.selections: list[Selection] = []
        self.is_named = False
        self._points = dict(layout.points)
        self._has_begun = False
        for header in (header for header in ORDER if header in layout.headers):
            lines = layout.headers[header]
            self._set(header, Line(lines[0].number, "\n".join(line.text for line in lines).strip()))
        self._faction = self.choices.faction
        self._read_lines()
        if not self.problems:
            self._finish()

    def _set(self, header: str, line: Line) -> None:
        try:
            self.choices = with_header(self.ruleset, self.choices, header, line.text)
        except InputError as error:
            self.problems.append((line.number, str(error)))

    def _read_lines(self) -> None:
        for line in self.layout.lines:
            try:
                self._take_units(line)
            except InputError as error:
                if not (self._take_heading(line) or self._take_chatter(line)):
                    self._has_begun = True
                    self.problems.append((line.number, _explain(line.text, error)))
            if len(self.problems) >= _MAX_PROBLEMS or len(self.selections) > 2 * MAX_MODELS:
                break

    def _take_units(self, line: Line) -> None:
        if len(line.nickname) > MAX_NAME_LENGTH or len(line.note) > MAX_NOTE_LENGTH:
            raise InputError(f"a nickname holds {MAX_NAME_LENGTH} characters at most, and a note {MAX_NOTE_LENGTH:,}.")
        if line.lists_every_option:
            found = [read_line(self.ruleset, line.text, self._faction, with_defaults=False)]
        else:
            found = read_units(self.ruleset, line.text, self._faction)
        for selection in found:
            nickname, note = line.nickname or selection.nickname, line.note or selection.note
            self.selections.append(replace(selection, nickname=nickname, note=note))
            own = self.ruleset.pickable[selection.key].faction
            self._faction = self._faction or (own.key if own else "")
        self._has_begun = True

    def _take_heading(self, line: Line) -> bool:
        """A line that only names the game, a faction or a scenario, or a header that follows such a line."""
        header = header_in(line.text)
        if header and header[0] in ORDER and header[0] not in self.layout.headers and not self.selections:
            self._set(header[0], Line(line.number, header[1]))
            return True
        found = _HEADING.fullmatch(line.text) if len(line.text) < 200 else None
        if not found:
            return False
        if self._take_name(line):
            return True
        is_taken = self._take_name(Line(line.number, found[1]))
        if is_taken and found[2]:
            self._points.setdefault("either", Line(line.number, found[2]))
        return is_taken

    def _take_name(self, line: Line) -> bool:
        scenarios = NameIndex(self.ruleset.scenarios.values())
        scenario, _, side = line.text.removesuffix(")").rpartition(" (")
        if factions := NameIndex(self.ruleset.factions.values()).matches(line.text):
            self._faction = factions[0].key
            if not self.selections:
                self.choices = replace(self.choices, faction=self.choices.faction or self._faction)
        elif not self.choices.scenario and scenarios.matches(line.text):
            self._set("scenario", line)
        elif not self.choices.scenario and scenario and scenarios.matches(scenario):
            self._set("scenario", Line(line.number, scenario))
            self._set("side", Line(line.number, side))
        elif fold(line.text) in (fold(self.ruleset.title), fold(self.ruleset.slug)):
            self.is_named = True
        else:
            return False
        self._has_begun = True
        return True

    def _take_chatter(self, line: Line) -> bool:
        """Talk above the list is passed over, but nothing that might be a mistyped unit or header."""
        first_header = self.layout.first_header
        if self._has_begun or len(self.passed_over) >= _MAX_CHATTER or line.number > (first_header or line.number):
            return False
        lead, colon, rest = line.text.rpartition(": ")
        if colon and difflib.get_close_matches(fold(lead[:20]), _HEADER_WORDS, cutoff=0.75):
            return False
        if resembles_a_unit(self.ruleset, line.text) or (not first_header and _ITEM.fullmatch(line.text[:80])):
            return False
        if colon and (rest := self._list_after_lead_in(line.text)):
            self.passed_over.append(Line(line.number, line.text.removesuffix(rest).strip()))
            try:
                self._take_units(Line(line.number, rest))
            except InputError as error:
                self.problems.append((line.number, str(error)))
        elif colon and self._take_heading(Line(line.number, line.text[len(lead) + 2 :])):
            self.passed_over.append(Line(line.number, f"{lead}:"))
        else:
            self.passed_over.append(line)
        return True

    def _list_after_lead_in(self, text: str) -> str:
        """The units in `Sam: my list: 3 marines`."""
        rests = (text[colon.end() :] for colon in re.finditer(": ", text[:200]))
        return next((rest for rest in rests if resembles_a_unit(self.ruleset, rest)), "")

    def _finish(self) -> None:
        names_units = bool(self.selections or self.layout.title) or "units" in self.layout.headers
        self.choices = with_units(self.ruleset, self.choices, self.selections if names_units else None)
        self.remarks += [f"Passed over line {line.number}: “{_short(line.text)}”." for line in self.passed_over]
        if not (self._points or self.layout.title or self.layout.quoted):
            return
        refuse_too_many_models(self.ruleset, self.choices.selections)
        self._take_points(evaluate(self.ruleset, self.choices))
        force = evaluate(self.ruleset, self.choices)
        if self.layout.title not in ("", force.title):
            self._set("name", Line(1, self.layout.title))
        findings = {finding.message for finding in force.findings}
        if notes := [text for text in self.layout.quoted if text not in findings]:
            self._set("notes", Line(1, "\n".join(notes)))

    def _take_points(self, force: Force) -> None:
        """`Points: 100` is the limit, unless it is just what the list comes to within the limit that it has."""
        for kind, line in self._points.items():
            if force.total is None:
                self.remarks.append(f"Passed over line {line.number}: {self.ruleset.title} has no points.")
                return
            amount = self._amount(line)
            if amount is None or amount == (force.total if kind == "total" else force.limit):
                continue
            stated, total = price(amount, force.currency), price(force.total, force.currency)
            if kind == "total":
                self.remarks.append(f"Line {line.number} gives a total of {stated}, but the list comes to {total}.")
            elif kind == "either" and amount == force.total and (force.left or 0) >= 0:
                continue
            elif self.choices.limit is not None:
                self.remarks.append(f"Passed over {stated} on line {line.number}: the list has a limit already.")
            else:
                self._set("limit", line)
                self.remarks += [f"Took {stated} on line {line.number} as the limit."] * (kind == "either")

    def _amount(self, line: Line) -> Decimal | None:
        try:
            return read_limit(line.text) if line.text.strip("0.,") else ZERO
        except InputError as error:
            self.problems.append((line.number, str(error)))
            return None


def _explain(text: str, error: InputError) -> str:
    if header_in(text):
        return f"“{text[:60]}” is a header, and headers come before the units. Move it up."
    word, colon, _ = text.partition(":")
    hint = nearest(word, (header.capitalize() for header in _HEADER_WORDS))
    return f"{error} If it is a header: {hint}" if colon and hint.startswith("Did") else str(error)
