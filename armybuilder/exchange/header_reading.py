"""A text's headers, and lines that only name its game, faction or scenario, go in; its settings come out."""

import re
from dataclasses import replace

from armybuilder.exchange.headers import header_as_read, with_header
from armybuilder.exchange.stated_points import StatedPoints
from catalog.lists import sentences as say
from catalog.lists.doubts import offering
from catalog.lists.factions import faction_index
from catalog.lists.outcomes import Reports
from catalog.lists.protocol import LineReader
from catalog.lists.text_layout import ORDER, Layout, TextLine, header_in
from catalog.rules.choices import Choices
from catalog.rules.errors import InputError
from catalog.rules.names import NameIndex, fold, most_alike
from catalog.rules.protocol import Ids, Rules, scenarios_in

_HEADING = re.compile(r"(.+?)(?: (?:list|army|roster|force))?(?:[ ,:(–—-]+(\d[\d.,]*) ?(?:pts?|points?)\)?)?\W*", re.I)


class HeaderReading:
    """It tells the `reader` of units the faction and the limit. `is_named` is whether a bare line names the game."""

    def __init__(self, rules: Rules, reader: LineReader, layout: Layout, reports: Reports) -> None:
        self._rules, self._reader, self._layout, self._reports = rules, reader, layout, reports
        self._factions = faction_index(rules.factions)
        self.choices = Choices()
        self.points = StatedPoints(layout, reports)
        self.is_named = False
        for line in layout.headers.get("game", ()):
            reports.on(line.number).read_as.append(f"Game: {rules.title}")
        for header in (header for header in ORDER if header in layout.headers):
            first, *more = lines = layout.headers[header]  # only notes have more
            self._set(header, first.number, "\n".join(line.text for line in lines).strip())
            for line in more:
                reports.on(line.number).read_as.append(header_as_read(rules, self.choices, header, line.text))

    def _set(self, header: str, number: int, value: str) -> None:
        report = self._reports.on(number)
        with report.doubting():
            self.choices = with_header(self._rules, self.choices, header, value)
            report.read_as.append(header_as_read(self._rules, self.choices, header, value.partition("\n")[0]))
            if header == "faction":
                self._reader.faction = self.choices.faction
            self._reader.limit = self.choices.limit

    def take(self, line: TextLine) -> bool:
        """A line that only names the game, a faction or a scenario, or a header that follows such a line."""
        header = header_in(line.text)
        if header and header[0] in ORDER and header[0] not in self._layout.headers and not self._reader.units_read:
            self._set(header[0], line.number, header[1])
            return True
        found = _HEADING.fullmatch(line.text) if len(line.text) < 200 else None
        if not found:
            return False
        if self._take_name(line.number, line.text):
            return True
        is_taken = self._take_name(line.number, found[1])
        if is_taken and found[2]:
            self.points.lines.setdefault("either", TextLine(line.number, found[2]))
        return is_taken

    def _take_name(self, number: int, text: str) -> bool:
        scenarios = NameIndex(scenarios_in(self._rules).values())
        scenario, _, side = text.removesuffix(")").rpartition(" (")
        if factions := self._factions.matches(text):
            self._reader.faction = factions[0].key
            self._reports.on(number).read_as.append(f"Faction: {factions[0].name}")
            if not self._reader.units_read:
                self.choices = replace(self.choices, faction=self.choices.faction or self._reader.faction)
        elif not self.choices.scenario and scenarios.matches(text):
            self._set("scenario", number, text)
        elif not self.choices.scenario and scenario and scenarios.matches(scenario):
            self._set("scenario", number, scenario)
            self._set("side", number, side)
        elif fold(text) in (fold(self._rules.title), fold(self._rules.slug)):
            self._reports.on(number).read_as.append(f"Game: {self._rules.title}")
            self.is_named = True
        else:
            return False
        return True

    def fault_in(self, line: TextLine) -> InputError | None:
        """Where it is a header that comes too late, or is nearly one."""
        if header_in(line.text):
            return InputError(say.LATE_HEADER(text=line.text[:60]))
        word, colon, _ = line.text.rpartition(": ")
        meant = most_alike(fold(word[:20]), ("game", *ORDER), 75) if colon and not self._reader.units_read else []
        if not meant or self._reader.names_a_unit(line.text):
            return None
        return offering(say.NOT_A_HEADER(word=word[:60]), word, [meant[0].capitalize()])

    def finish(self, roster: Choices, unit_lines: set[int]) -> None:
        """Takes what means something only beside the finished roster: stated points, and our Markdown's title."""
        rules, layout, has_limit = self._rules, self._layout, self.choices.limit is not None
        self.choices = roster
        self.points.sort_out_amounts(unit_lines)
        if not (self.points.lines or layout.title or layout.quoted):
            return
        rules.settle(roster, Ids())  # for its refusal of a roster that is too large
        force = rules.evaluate(roster)
        if limit := self.points.limit_for(force, rules.title, has_limit=has_limit):
            self._set("limit", limit.number, limit.text)
            force = rules.evaluate(self.choices)
        if layout.title not in ("", force.title):
            self._set("name", layout.title_line, layout.title)
        findings = {finding.message for finding in force.findings}
        if notes := [text for text in layout.quoted if text not in findings]:
            self._set("notes", layout.title_line, "\n".join(notes))
