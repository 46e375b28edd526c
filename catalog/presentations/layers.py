"""A game's presentation is its editors' changes, over its own theme, over the bundled one, over the guess."""

import json
from bisect import bisect_left
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from catalog.presentations import form
from catalog.rules.presentation import NOTHING_SAID, TABLES, Presentation, Table, plain_name, presentation_from
from catalog.rules.themes import USUAL_THEME


def stored_form(edits: Presentation) -> str:
    """As `Game.presentation` holds it."""
    said = {field: value for field, value in asdict(edits).items() if value}
    return json.dumps(said, separators=(",", ":")) if said else ""


@lru_cache(maxsize=128)
def edits_in(stored: str) -> Presentation:
    return presentation_from(json.loads(stored)) if stored else NOTHING_SAID


def with_theme(bundled: Presentation, game_theme: str) -> Presentation:
    """All that lies between the editors' changes and the guess. The usual theme is one that nobody chose."""
    return bundled if game_theme == USUAL_THEME else replace(bundled, theme=game_theme)


@lru_cache(maxsize=128)
def layered(edits: Presentation, bundled: Presentation, game_theme: str, guess: Presentation) -> Presentation:
    """The same object each time, since it keeps what it has worked out, and results are kept under it."""
    whole = edits.over(with_theme(bundled, game_theme)).over(guess)
    return replace(whole, scores=()) if whole.scores == form.EMPTY_LIST else whole


def merged(upper: Presentation, lower: Presentation) -> Presentation:
    """As `over` gives it, less the rows that an earlier one of the same name hides."""
    whole = upper.over(lower)
    tables: dict[str, Any] = {field: _first_rows(getattr(whole, field)) for field in TABLES}
    return replace(whole, **tables)


def differences(wanted: Presentation, lower: Presentation) -> Presentation:
    """The least that, laid over `lower`, gives what `wanted` does."""
    own: dict[str, Any] = {field: _needed_rows(getattr(wanted, field), getattr(lower, field)) for field in TABLES}
    for field in (*form.SINGLES, *form.LISTS):
        if getattr(wanted, field) != getattr(lower, field):
            own[field] = getattr(wanted, field)
    return Presentation(**own)


def _first_rows(rows: Table) -> Table:
    first: dict[str, tuple[str, str]] = {}
    for row in rows:
        first.setdefault(plain_name(row[0]), row)
    return tuple(first.values())


def _needed_rows(rows: Table, lower: Table) -> Table:
    """Order matters, so only rows at the end can be left to the layer below."""
    whole = _first_rows(rows + lower)
    return rows[: bisect_left(range(len(rows)), True, key=lambda count: _first_rows(rows[:count] + lower) == whole)]
