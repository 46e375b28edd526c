"""An event's entries go in; the table as CSV, or the plan of a PDF of their lists, comes out."""

import csv
from collections.abc import Sequence
from dataclasses import replace
from io import StringIO

from django.conf import settings

from armybuilder.events import terms
from armybuilder.events.models import Entry, Event
from armybuilder.events.operations import by_faction
from armybuilder.printing.paper.job import Job, Options
from armybuilder.printing.paper.sheets.plans import RosterSheet
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import Subject
from catalog.registry import rules_of
from catalog.rules.force import Force, ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.translating import in_english
from catalog.spreadsheets.layout import guarded

_COLUMNS = ("title", "faction", "side", "total", "limit", "currency", "verdict")
_HEADINGS = ("Player", "Roster", *(name.capitalize() for name in _COLUMNS[1:]), "Findings")
# What laying out costs, in lines of a roster sheet: any sheet, and what a slow worker gets through in a second.
_LINES_A_SHEET, _LINES_A_SECOND = 4, 15


@in_english()
def table_as_csv(event: Event, entries: Sequence[Entry]) -> bytes:
    """With the byte-order mark by which spreadsheet programs know UTF-8."""
    text = StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow([*_HEADINGS, f"Submitted ({event.zone})"])
    for entry in entries:
        outcome, when = entry.outcome, entry.submitted_at.astimezone(event.zone)
        cells = [entry.player, *map(outcome.get, _COLUMNS), " ".join(outcome["findings"]), f"{when:%Y-%m-%d %H:%M}"]
        writer.writerow([guarded(cell) if isinstance(cell, str) else cell for cell in cells])
    return text.getvalue().encode("utf-8-sig")


def _room() -> int:
    return int(settings.PRINT_SECONDS * _LINES_A_SECOND)


def are_too_long_in_full(entries: Sequence[Entry]) -> bool:
    """Then each sheet has its units, options and points, and no stats or rules."""
    return sum(_LINES_A_SHEET + entry.outcome["lines"] for entry in entries) > _room()


def volumes_of(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The entries of each PDF, so that none passes a print's time limit. All but the largest events have one."""
    volumes: list[list[Entry]] = []
    room = 0
    for entry in entries:
        lines = _LINES_A_SHEET + entry.outcome["units"]
        if lines > room:
            volumes.append([])
            room = _room()
        volumes[-1].append(entry)
        room -= lines
    return volumes


def _in_brief(unit: ForceUnit) -> ForceUnit:
    """One with house rules stays whole, since no book has its figures."""
    return unit if unit.house_mark else replace(unit, profiles=(), weapons=(), rules=(), tracks=())


def _sheet_force(entry: Entry, is_brief: bool) -> Force:
    force = terms.checked(entry.event, terms.submitted(entry))
    name = " · ".join(filter(None, [entry.player, force.name]))
    return replace(force, name=name, units=tuple(map(_in_brief, force.units)) if is_brief else force.units)


def lists_job(event: Event, entries: Sequence[Entry], paper: str, *, is_brief: bool = False) -> Job:
    """A roster sheet for each player, headed and bookmarked with their name. Short ones share a page."""
    forces = {entry: _sheet_force(entry, is_brief) for entry in by_faction(entries)}
    subject = Subject(tuple(forces[entry] for entry in entries), rules_of(event.revision).ruleset, all_sides=True)
    job = plan("roster", subject, Options(paper))
    sheets = zip((part for part in job.parts if isinstance(part, RosterSheet)), entries, strict=True)
    named = tuple(replace(sheet, title=entry.player, runs_on=True) for sheet, entry in sheets)
    # The footer is every player's, so it is each sheet that says whether it has house rules.
    return replace(
        job, title=event.title, game_title=event.title, edition=subject.edition, faction=Faction(), parts=named
    )
