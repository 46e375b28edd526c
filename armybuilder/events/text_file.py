"""An event goes in; one text comes out, in English, with each player's list under a heading."""

import time
from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings

from armybuilder.events import operations, terms
from armybuilder.events.models import Entry, Event
from armybuilder.exchange import exports
from armybuilder.exchange.lists import ArmyList
from catalog.lists.apps.writing.drafting import Unwritable
from catalog.rules.names import alphabetical
from catalog.rules.translating import in_english

# Starts every line of a heading, and no line of a list.
_MARK = "=="


@in_english()
def entries_as_text(event: Event, layout: str = "") -> str:
    """By name, as the table is. A list that is not reached within a print's time limit has only its heading.

    `layout` is one of `exports.LAYOUTS`. A list that it cannot hold is in our own text, as all are without one.
    """
    stop = time.monotonic() + settings.PRINT_SECONDS
    entries = sorted(event.entries.all(), key=lambda entry: alphabetical(entry.player))
    texts: dict[Entry, str] = {}
    for entry in operations.by_faction(entries):
        if time.monotonic() >= stop:
            break
        operations.bring_up_to_date(entry)
        texts[entry] = _text_of(entry, layout)
    parts = [_opening(event, len(entries), len(entries) - len(texts))]
    parts += [_section(entry, texts.get(entry)) for entry in entries]
    return "\n\n\n".join(parts) + "\n"


def _text_of(entry: Entry, layout: str) -> str:
    """Another builder's file was rebuilt when it was submitted, so every entry has choices to write."""
    snapshot = terms.submitted(entry)
    army = ArmyList(terms.checked(entry.event, snapshot), entry.event.revision, snapshot.choices)
    if layout:
        with suppress(Unwritable):
            return exports.in_layout(army, layout).text
    return exports.as_text(army)


def _opening(event: Event, count: int, missing: int) -> str:
    lines = [
        f"Event: {event.title}",
        " · ".join(filter(None, [terms.game_of(event), terms.terms_in_words(event)])),
        "1 entry" if count == 1 else f"{count} entries",
    ]
    if missing:
        lists = "1 list is" if missing == 1 else f"{missing} lists are"
        lines.append(f"Time ran out, so {lists} missing from this file.")
    return _heading(lines)


def _section(entry: Entry, text: str | None) -> str:
    lines = _facts_of(entry)
    if text is None:
        return _heading([*lines, "Time ran out before this list. Read it on the event’s page."])
    return "\n".join([_heading(lines), "", *map(_unlike_a_heading, text.strip().splitlines())])


def _facts_of(entry: Entry) -> list[str]:
    outcome = entry.outcome
    lines = [f"Player: {entry.player}"]
    if outcome["faction"]:
        lines.append(f"Faction: {outcome['faction']}")
    if not entry.is_behind:
        lines.append(f"Total: {outcome['size']}")
        lines.append(f"Verdict: {outcome['verdict']}")
        lines += [f"Finding: {finding}" for finding in outcome["findings"]]
    return lines


def _heading(lines: Iterable[str]) -> str:
    """Each stays one line, whatever a name in it holds."""
    rule = _MARK * 30
    return "\n".join([rule, *(" ".join([_MARK, *line.split()]) for line in lines), rule])


def _unlike_a_heading(line: str) -> str:
    return f"> {line}" if line.lstrip().startswith(_MARK) else line
