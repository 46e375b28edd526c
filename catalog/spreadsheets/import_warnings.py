"""What a sound import would do that its author may not have meant, as remarks for the preview."""

from collections.abc import Collection, Iterator
from itertools import islice

from catalog.content.card_conditions import unknown_conditions
from catalog.content.labels import Labels
from catalog.content.widening import loosened_rules
from catalog.rules.names import listed
from catalog.rules.rows import Content
from catalog.spreadsheets.draft import ContentDraft
from catalog.spreadsheets.layout import is_of_scenario

_MOST_REMARKS = 20
_MOST_NAMES = 8


def likely_slips(before: Content, draft: ContentDraft, tables: Collection[str]) -> Iterator[str]:
    """`tables` are those that the file has a sheet for."""
    labels = Labels(draft.content)
    yield from islice(loosened_rules(before, draft.content), _MOST_REMARKS)
    if "referencecard" in tables:
        yield from islice(unknown_conditions(draft.content), _MOST_REMARKS)
    for table in (table for table in ("effect", "limit") if table in tables):
        yield from islice(_doubled_rules(table, before, draft, labels), _MOST_REMARKS)
        for key in _left_out(table, before, draft)[:_MOST_REMARKS]:
            sentence = labels.name(table, key)
            yield f"This {table} is not in the workbook, and stays until it is deleted in the admin: {sentence}"
    # Without a Game sheet, a file is often just the rows that changed.
    for table in (table for table in ("unit", "option") if table in tables and "game" in tables):
        if names := [labels.name(table, key) for key in _left_out(table, before, draft)]:
            more = [f"{len(names) - _MOST_NAMES:,} more"] if len(names) > _MOST_NAMES else []
            kind = table if len(names) == 1 else f"{table}s"
            yield (
                f"The workbook has no row for the {kind} {listed(names[:_MOST_NAMES] + more)}. What it leaves out "
                "stays until it is deleted in the admin. To rename a row, do it there or in an export."
            )


def _left_out(table: str, before: Content, draft: ContentDraft) -> list[str]:
    """A row that was deleted, or reworded or renamed with no Key, is still in force."""
    staying = {row["key"] for row in draft.content[table]}
    rows = (row for row in before[table] if row["key"] in staying and (table, row["key"]) not in draft.entries)
    return [row["key"] for row in rows if not is_of_scenario(row)]


def _doubled_rules(table: str, before: Content, draft: ContentDraft, labels: Labels) -> Iterator[str]:
    old_keys = {row["key"] for row in before[table]}
    said = set()
    for row in sorted(draft.content[table], key=lambda row: row["key"] not in old_keys):
        sentence = labels.name(table, row["key"])
        if sentence in said and row["key"] not in old_keys:
            yield f"{draft.entries[table, row['key']].place} repeats another {table}, and both would apply: {sentence}"
        said.add(sentence)
