"""The rows above a list's faction, which are its title whatever they say."""

import re
from collections.abc import Sequence
from dataclasses import replace

from catalog.lists.apps import words
from catalog.lists.apps.factions import names_it
from catalog.lists.apps.listed import Lexicon, ListedArmy
from catalog.lists.apps.mentions import mentions_in
from catalog.lists.apps.report import Report
from catalog.lists.apps.rows import Row, our_signature_in
from catalog.lists.apps.vocabulary import key_of, trimmed
from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.rules.game_parts import Faction

_MOST_ROWS = 15
_DASH = re.compile(r" [-–—|] ")


def take_title(rows: Sequence[Row], faction: Faction, lexicon: Lexicon, army: ListedArmy, report: Report) -> list[Row]:
    """Returns the rows that are left to read."""
    top = list(rows[:_MOST_ROWS])
    naming = [row for row in top if names_it(row, faction)]
    below = next((row for row in naming if not row.price or row.is_framed), None)
    above = [row for row in top[: top.index(below)] if not row.kind and not row.label[0]] if below else []
    priced = next((row for row in above or top[:3] if row.price), None)
    if not above and (not priced or priced.is_framed or priced.label[0] or _starts_with_a_unit(priced, lexicon)):
        return list(rows)
    title = _unbroken_run([row for row in above or top if not priced or row.number <= priced.number])
    if our_signature_in(rows):  # we write a title on one row, so any above it is talk
        title = title[-1:]
    name = " ".join(filter(None, (row.head for row in title)))
    if priced and priced.is_framed:  # with its game in brackets
        name = trimmed(name)
    left = []
    if priced and priced.price:
        army.total, army.limit, army.total_number = priced.price.amount, priced.price.limit, priced.number
        known = [priced.tail]
        if priced in naming and not (below and not below.is_framed):
            name, more = _less_known_parts(name, faction, lexicon)
            known += more
        left = [replace(priced, text=text, head=text, tail="", price=None) for text in filter(None, known)]
    army.name = name[:MAX_NAME_LENGTH].strip()
    report.read(title[-1].number, army.name)
    for row in title[:-1]:
        report.read(row.number, "")
    talk = [row for row in above if row.number < title[0].number] if our_signature_in(rows) else []
    for row in talk:
        report.pass_over(row.number, row.text)
    return [*left, *(row for row in rows if row not in title and row not in talk)]


def _starts_with_a_unit(row: Row, lexicon: Lexicon) -> bool:
    first = next(mentions_in(row.head, lexicon.units), None)
    return bool(first and (first.key or first.count) and row.kind != words.HEADING and not _DASH.search(row.head))


def _unbroken_run(rows: list[Row]) -> list[Row]:
    """The last rows that follow one another. What stands apart above them is talk, unless the last is only a total."""
    start = len(rows) - 1
    while start and (not rows[start].stands_apart or not rows[start].head):
        start -= 1
    return rows[start:]


def _less_known_parts(title: str, faction: Faction, lexicon: Lexicon) -> tuple[str, list[str]]:
    """Of `Raiders - Herons - Night Watch`: the name, and then the settings."""
    own = {key_of(part) for part in faction.name.split(" - ")}
    parts = [part for part in _DASH.split(title) if key_of(part) not in own]
    known = [part for part in parts if key_of(part) in lexicon.settings or key_of(part) in lexicon.forces]
    return " - ".join(part for part in parts if part not in known), known
