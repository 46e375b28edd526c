"""The form behind every row: labelled stats in place of JSON, and the importer's own checks shown at the field."""

from typing import Any, ClassVar

from django import forms
from django.db import models
from django.http import QueryDict
from django.utils.safestring import mark_safe
from django.utils.translation import gettext

from catalog.admin.editing import Editing
from catalog.content.checks import Checker, problems_in
from catalog.content.copying import PARTS, find_row, parts_of
from catalog.content.deletion import keys_taken
from catalog.content.diff import changes
from catalog.content.planning import describe
from catalog.content.schema import columns_for, content_hash, key_of, table_of
from catalog.content.tables import row_of
from catalog.content.values import MAX_STAT_LENGTH
from catalog.models import Game
from catalog.models.base import new_key
from catalog.models.stored import fields_of, plain
from catalog.rules.names import listed
from catalog.rules.rows import Content, Row
from catalog.text import clean_line

STAT = "stat_"
_SITE_SETTINGS = ("draft", "hold_edits", "editors")
_SAVED_MEANWHILE = "Somebody else saved this while you were editing, and yours is not saved yet."
_DELETED_MEANWHILE = (
    "Somebody else deleted this while you were editing. Save again to add yours anew. "
    "History can then bring back whatever went with the old one."
)


def stat_fields(table: str, content: Content) -> dict[str, forms.Field]:
    columns = columns_for(table, content) if "stats" in fields_of(table) else []
    small = forms.TextInput({"size": 9})
    return {
        STAT + column["key"]: forms.CharField(
            label=column["name"], required=False, max_length=MAX_STAT_LENGTH, widget=small
        )
        for column in columns
    }


def explain_if_deleted(form: forms.BaseForm) -> None:
    """The error of a row's hidden id is shown nowhere."""
    if "id" in form.errors:
        form.add_error(None, "Somebody else has deleted this row. Note your changes, and reload the page.")


class RowForm(forms.ModelForm[Any]):
    """The admin makes a subclass for each request, with `editing` set and a field for each stat."""

    editing: ClassVar[Editing]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.table = table_of(type(self.instance))
        self.initial.update({STAT + key: value for key, value in getattr(self.instance, "stats", {}).items()})
        if self.editing.game and not isinstance(self.instance, Game):
            self.instance.game = self.editing.game
        for field in self.fields.values() if self.prefix else ():
            if not isinstance(field, forms.ModelMultipleChoiceField):
                field.widget.attrs["aria-label"] = field.label

    def clean_theme(self) -> str:
        return str(self.cleaned_data["theme"] or self.instance.theme)

    def clean(self) -> dict[str, Any] | None:
        for name, field in fields_of(self.table).items():
            if isinstance(field, models.CharField | models.TextField) and self.cleaned_data.get(name):
                self.cleaned_data[name] = plain(field, self.cleaned_data[name])
        if stats := {name: value for name, value in self.cleaned_data.items() if name.startswith(STAT)}:
            self.instance.stats = {name.removeprefix(STAT): clean_line(value) for name, value in stats.items() if value}
        return super().clean()

    def _post_clean(self) -> None:
        super()._post_clean()  # type: ignore[misc]
        explain_if_deleted(self)
        if (
            not self.errors
            and not self.cleaned_data.get("DELETE")
            and (self.editing.content["game"] or self.table == "game")
        ):
            row = self.row()
            self.editing.put(self.table, row)
            self.check(row)

    def row(self) -> Row:
        content, links = self.editing.content, {}
        if self.table != "game":
            self.instance.key = self.instance.key or new_key(
                getattr(self.instance, "name", ""), self.table, keys_taken(content, self.table)
            )
            links = dict(find_row(content, self.table, self.instance.key) or {})
        for name, field in fields_of(self.table).items():
            if field.many_to_many and name in self.cleaned_data:
                links[name] = [each.key for each in self.cleaned_data[name]]
        return row_of(self.table, self.instance, links)

    def check(self, row: Row) -> None:
        checker = Checker(self.editing.content)
        # A broken link here means that the page's own row has errors, which it shows itself.
        if self.table == "game" or not any(checker.link_problems(self.table, row)):
            for problem in checker.problems(self.table, row):
                self.add_error(self.field_for(problem.field), problem.message)

    def field_for(self, name: str) -> str | None:
        """Where a problem with this field of the row is shown."""
        return name if name in self.fields else None


class PageForm(RowForm):
    """The main form of a page. It also answers for the rest of the game, and for edits made meanwhile."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)
    is_conflict = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.initial["seen"] = self._stored_version() if self.instance.pk else ""

    def _stored_version(self) -> str:
        stored = self.editing.stored
        if self.table == "game":
            settings = sorted(Game.objects.filter(pk=self.instance.pk).values_list(*_SITE_SETTINGS))
            return content_hash({"site": settings, **{table: stored[table] for table in ("game", "column", "faction")}})
        key = self.instance.key
        return content_hash({"row": find_row(stored, self.table, key), "parts": parts_of(stored, self.table, key)})

    def check(self, row: Row) -> None:
        super().check(row)
        for excess in () if self.errors else self.editing.excess():
            self.add_error(None, excess)
        own_parts = ("column", "faction") if self.table == "game" else PARTS.get(self.table, ())
        for problem in [] if self.errors else problems_in(self.editing.content):
            if problem.table not in own_parts and (problem.table, problem.key) != (self.table, key_of(row)):
                self.add_error(None, f"This would break something else. {describe(problem, self.editing.content)}")
        if self.cleaned_data.get("seen", "") != self.initial["seen"]:
            self._refuse_once()

    def _refuse_once(self) -> None:
        self.is_conflict = bool(self.instance.pk)
        self.add_error(None, _SAVED_MEANWHILE if self.is_conflict else _DELETED_MEANWHILE)
        data = self.data.copy() if isinstance(self.data, QueryDict) else dict(self.data)
        data[self.add_prefix("seen")] = self.initial["seen"]
        self.data = data

    def explain_vanished_rows(self) -> None:
        message = gettext(
            "Somebody else deleted a row of this page while you were editing. It is now below the others, as you "
            "had it. Save again to add it anew, or remove it. History can bring back whatever went with the old one."
        )
        self.add_error(None, message)

    def explain_conflict(self) -> None:
        """Call it once the page's lists of rows are checked too, since saving again overwrites those as well."""
        found = [str(change) for change in changes(self.editing.stored, self.editing.content)]
        for name in _SITE_SETTINGS if self.table == "game" else ():
            if name in self.changed_data:
                value = self.cleaned_data.get(name) or ()
                now = "yes" if value is True else listed([str(each) for each in value]) if value else "no"
                found.append(f"Set {str(self[name].label).lower()}: {now}")
        if found:
            self.add_error(None, f"Saving again makes these changes to theirs. {'. '.join(found)}.")
        self.add_error(None, mark_safe('Save again to keep yours, or <a href="">drop it and open theirs</a>.'))
