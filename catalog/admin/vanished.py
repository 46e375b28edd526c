"""A page's list of rows as it was sent goes in; it comes out with the rows that were deleted meanwhile as new ones."""

import re
from collections.abc import Container

from django.forms.formsets import DEFAULT_MAX_NUM, ManagementForm
from django.http import QueryDict


def with_vanished_rows_as_new(data: QueryDict, prefix: str, stored_ids: Container[str]) -> tuple[QueryDict, bool]:
    """Also says whether there were any. One that this editor had ticked for deletion too is just left out."""
    counts = ManagementForm(data, prefix=prefix)
    if not counts.is_valid():
        return data, False
    initial, total = counts.cleaned_data["INITIAL_FORMS"] or 0, counts.cleaned_data["TOTAL_FORMS"] or 0
    if not 0 <= initial <= total <= 2 * DEFAULT_MAX_NUM:
        return data, False
    kept = [place for place in range(initial) if data.get(f"{prefix}-{place}-id", "") in stored_ids]
    if len(kept) == initial:
        return data, False
    gone = sorted(set(range(initial)) - set(kept))
    revived = [place for place in gone if f"{prefix}-{place}-DELETE" not in data]
    # A formset takes its first forms for the stored rows.
    order = [*kept, *revived, *range(initial, total)]
    result = _renumbered(data, prefix, order)
    for place in range(len(kept), len(order)):
        result.pop(f"{prefix}-{place}-id", None)
    result[f"{prefix}-INITIAL_FORMS"], result[f"{prefix}-TOTAL_FORMS"] = str(len(kept)), str(len(order))
    return result, bool(revived)


def _renumbered(data: QueryDict, prefix: str, order: list[int]) -> QueryDict:
    new_places = {str(old): new for new, old in enumerate(order)}
    result = QueryDict(mutable=True)
    for name, values in data.lists():
        found = re.fullmatch(rf"{re.escape(prefix)}-([0-9]+)-(.+)", name)
        if not found:
            result.setlist(name, values)
        elif found[1] in new_places:
            result.setlist(f"{prefix}-{new_places[found[1]]}-{found[2]}", values)
    return result
