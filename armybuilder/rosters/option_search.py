"""An open line's groups of options and some typed words go in; the same groups come out, with only what matches."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from catalog.rules.names import fold
from catalog.rules.shown_options import OptionGroup, OptionRow
from catalog.rules.unit_search import Search

_MANY_OPTIONS = 20
_LONGEST_QUERY = 80

_Test = Callable[[str, OptionRow | None], bool]


def count_options(groups: Sequence[OptionGroup]) -> int:
    return sum((not row.is_fixed) + count_options(row.groups) for group in groups for row in group.all_rows)


def search_options(groups: tuple[OptionGroup, ...], query: str) -> dict[str, object]:
    """For the line's template. Names are searched first, and texts only if no name matches."""
    query = query[:_LONGEST_QUERY]
    words, is_searchable = Search(query).words, count_options(groups) > _MANY_OPTIONS
    if not (is_searchable and any(words)):
        return {"groups": groups, "is_searchable": is_searchable}

    def by_name(name: str, row: OptionRow | None) -> bool:
        return all(word in fold(name) for word in words)

    def by_text(name: str, row: OptionRow | None) -> bool:
        return row is not None and by_name(_text_of(row), row)

    return {"groups": _kept(groups, by_name) or _kept(groups, by_text), "is_searchable": True, "query": query}


def _text_of(row: OptionRow) -> str:
    stats = (stat.value for profile in row.profiles for stat in profile.stats)
    return " ".join([row.name, *stats, *(f"{rule.name} {rule.text}" for rule in row.rules)])


def _kept(groups: Sequence[OptionGroup], matches: _Test) -> tuple[OptionGroup, ...]:
    """A group whose own name matches is kept whole."""
    found = []
    for group in groups:
        if not group.is_flat and matches(group.counter.name, None):
            found.append(group)
            continue
        rows = tuple(filter(None, (_kept_row(row, matches) for row in group.rows)))
        if (inner := _kept(group.groups, matches)) or rows:
            found.append(replace(group, rows=rows, groups=inner))
    return tuple(found)


def _kept_row(row: OptionRow, matches: _Test) -> OptionRow | None:
    if matches(row.name, row):
        return row
    inner = replace(row, groups=_kept(row.groups, matches))
    return inner if inner.has_choices else None
