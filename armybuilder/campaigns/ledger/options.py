"""Finding a line's options by their names, and changing them so, as a ledger knows them."""

from collections.abc import Iterable, Iterator

from armybuilder.rosters.edits import RosterDraft
from catalog.rules.presentation import plain_name
from catalog.rules.protocol import Look
from catalog.rules.shown_options import OptionGroup, OptionRow
from catalog.rules.typed_counts import TypedCount

Offered = tuple[OptionRow, tuple[str, ...]]  # with the groups that it stands in, innermost first


def options_of(look: Look, line: int) -> list[Offered]:
    """At any depth, picked or not."""
    return list(_rows_in(look.open_unit(line).groups, ())) if look.force.unit_on(line) else []


def _rows_in(groups: Iterable[OptionGroup], above: tuple[str, ...]) -> Iterator[Offered]:
    for group in groups:
        names = (group.counter.name, *above)
        for row in group.rows:
            yield row, names
            yield from _rows_in(row.groups, ())
        yield from _rows_in(group.groups, names)


def rows_called(look: Look, line: int, name: str) -> list[OptionRow]:
    return [row for row, _ in options_of(look, line) if plain_name(row.name) == plain_name(name)]


def change_picks(draft: RosterDraft, line: int, name: str, by: int) -> int:
    """Returns by how many they did change. That is less where the line lacks the option, or has too few."""
    done = 0
    while left := by - done:
        rows = rows_called(draft.rules.look(draft.choices), line, name)
        row = _likeliest(rows, is_adding=left > 0)
        if row is None:
            break
        before, wanted = draft.choices, max(0, row.count + left)
        draft.set_option(line, row.path, TypedCount(wanted))
        if draft.choices == before:
            break
        done += wanted - row.count
    return done


def _likeliest(rows: list[OptionRow], *, is_adding: bool) -> OptionRow | None:
    if is_adding:
        return min(rows, key=lambda row: (row.is_full, not row.count), default=None)
    return next((row for row in reversed(rows) if row.count), None)
