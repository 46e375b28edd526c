"""Two presentations go in; what differs comes out, as the changes that a command prints or an editor agrees to."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from catalog.content.diff import NOTHING, Change, FieldChange
from catalog.presentations import form
from catalog.rules.presentation import TABLES, Presentation, Table


class _FieldOfPresentation(Change):
    @property
    def kind(self) -> str:
        return _("field")


def changes_between(old: Presentation, new: Presentation) -> list[Change]:
    found: list[Change] = []
    for field in form.FIELDS:
        before, after = getattr(old, field), getattr(new, field)
        if before == after:
            continue
        if field in TABLES:
            rows = tuple(_changed_rows(before, after))
        else:
            rows = (FieldChange(_("value"), _shown(before), _shown(after)),)
        found.append(_FieldOfPresentation("game", field, field, "changed", rows))
    return found


def _shown(value: str | tuple[str, ...]) -> str:
    return (value if isinstance(value, str) else ", ".join(value)) or _("not set")


def _changed_rows(old: Table, new: Table) -> Iterator[FieldChange]:
    before, after = ({name: said or NOTHING for name, said in rows} for rows in (old, new))
    for name in after | before:
        if before.get(name) != after.get(name):
            yield FieldChange(f"“{name}”", _shown(before.get(name, "")), _shown(after.get(name, "")))
    was, now = (tuple(name for name in rows if name in before and name in after) for rows in (before, after))
    if was != now:
        yield FieldChange(_("order"), _shown(was), _shown(now))
