"""What deleting rows would do to their games, and the formset that says so before it deletes any."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html, format_html_join

from catalog.admin.vanished import with_vanished_rows_as_new
from catalog.content.checks import problems_in
from catalog.content.deletion import Address, without
from catalog.content.diff import Change, changes
from catalog.content.hashing import hash_of
from catalog.content.planning import describe
from catalog.content.schema import table_of
from catalog.content.tables import read_content
from catalog.content.widening import widened_rules
from catalog.models import GameRow
from catalog.models.rules import Sentence
from catalog.rules.names import listed
from catalog.rules.rows import Content


def consequences(rows: Sequence[GameRow]) -> tuple[list[str], list[str]]:
    """What would change, and what stands in the way."""
    changed, obstacles = list[str](), list[str]()
    for game in {row.game for row in rows}:
        old = read_content(game)
        deleted = {_address(row) for row in rows if row.game_id == game.pk}
        new = without(old, deleted)
        changed += map(str, changes(old, new))
        obstacles += _obstacles(old, new, deleted)
    return changed, obstacles


def _address(row: GameRow) -> Address:
    return table_of(type(row)), row.key


def _obstacles(old: Content, new: Content, deleted: set[Address]) -> list[str]:
    return [*(describe(problem, new) for problem in problems_in(new)), *widened_rules(old, new, deleted)]


class PartFormSet(forms.BaseInlineFormSet[Any, Any, Any]):
    """Rows on their parent's page. A deletion that takes anything else with it needs a second word."""

    has_vanished_rows = False

    def __init__(
        self,
        data: Any = None,
        files: Any = None,
        instance: Any = None,
        save_as_new: bool = False,
        prefix: str | None = None,
        queryset: Any = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(data, files, instance, save_as_new, prefix, queryset, **kwargs)
        if isinstance(self.data, QueryDict) and self.instance.pk:
            stored_ids = {str(row.pk) for row in self.get_queryset()}
            self.data, self.has_vanished_rows = with_vanished_rows_as_new(self.data, str(self.prefix), stored_ids)

    def get_queryset(self) -> Any:
        rows = super().get_queryset()
        for row in rows:
            if isinstance(row, Sentence) and not row.sentence:
                row.sentence = self.form.editing.labels.name(*_address(row))
        return rows

    def clean(self) -> None:
        super().clean()
        if self.has_changed() and not self._has_deletions() and (excess := self.form.editing.excess()):
            raise forms.ValidationError(list(excess))
        if losses := self.losses():
            self._ask_about(losses)

    def _has_deletions(self) -> bool:
        return any(getattr(form, "cleaned_data", {}).get("DELETE") for form in self.initial_forms)

    def losses(self) -> list[str]:
        return [str(change) for change in self.side_effects()]

    def side_effects(self) -> list[Change]:
        ticked = [form for form in self.initial_forms if form.instance.pk and form.cleaned_data.get("DELETE")]
        if not ticked:
            return []
        old, deleted = ticked[0].editing.stored, {_address(form.instance) for form in ticked}
        new = without(old, deleted)
        if obstacles := _obstacles(old, new, deleted):
            names = listed([str(form.instance) for form in ticked])
            raise forms.ValidationError([f"{names} cannot be deleted. {each}" for each in obstacles])
        return [change for change in changes(old, new) if (change.table, change.key) not in deleted]

    def _ask_about(self, losses: list[str]) -> None:
        shown_as, shown = self.add_prefix("losses"), hash_of(losses)
        if "accept_losses" in self.data and self.data.get(shown_as, shown) == shown:
            return
        raise forms.ValidationError(
            format_html(
                'Nothing is saved yet, because more goes with this: {}<input type="hidden" name="{}" value="{}">'
                '<label><input type="checkbox" name="accept_losses"> Yes, save with these losses</label>',
                format_html_join(" ", '<span class="loss">{}</span>', ([loss] for loss in losses)),
                shown_as,
                shown,
            )
        )
