"""Conditions, on the page of the limit, effect or option that they belong to."""

from typing import Any

from django import forms
from django.forms.models import InlineForeignKeyField

from catalog import models as m
from catalog.admin.base import TabularPartInline
from catalog.admin.forms import RowForm
from catalog.content.schema import ROW_TABLES
from catalog.rules.rows import Row

_SUBJECTS = ("unit", "option", "keyword", "faction")


class _ConditionForm(RowForm):
    """One drop-down stands for the four links, of which a condition has exactly one."""

    subject = forms.ChoiceField(label="What", error_messages={"required": "Choose what the condition is about."})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        labels, subject = self.editing.labels, self.fields["subject"]
        groups = [
            (f"{table.capitalize()}s", [(f"{table}:{key}", labels.name(table, key)) for key in labels.rows[table]])
            for table in _SUBJECTS
        ]
        subject.choices = [("", "---------"), *(group for group in groups if group[1])]  # type: ignore[attr-defined]
        subject.error_messages["invalid_choice"] = "That is no longer in the game. Choose another."
        for table in _SUBJECTS:
            if linked := getattr(self.instance, table):
                self.initial["subject"] = f"{table}:{linked.key}"

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("subject") and self.cleaned_data.get("test"):
            table, _, key = self.cleaned_data["subject"].partition(":")
            if self.cleaned_data["test"].startswith("faction") != (table == "faction"):
                advice = "For a faction, choose “The roster's faction is”, or “is not”."
                self.add_error("subject", advice if table == "faction" else "Choose a faction here.")
            chosen = ROW_TABLES[table].objects.get(game=self.instance.game, key=key)
            for name in _SUBJECTS:
                setattr(self.instance, name, chosen if name == table else None)
        return super().clean()

    def check(self, row: Row) -> None:
        owner = next(name for name, field in self.fields.items() if isinstance(field, InlineForeignKeyField))
        if row[owner]:  # a new owner with errors of its own has no key yet
            super().check(row)

    def field_for(self, name: str) -> str | None:
        return "subject" if name in _SUBJECTS else super().field_for(name)


class _ConditionInline(TabularPartInline):
    model = m.Condition
    form = _ConditionForm
    fields = ("test", "subject")
    classes = ("conditions",)
    extra = 1


class LimitConditions(_ConditionInline):
    fk_name = "for_limit"
    verbose_name_plural = "It applies only if all of these hold"


class EffectConditions(LimitConditions):
    fk_name = "for_effect"


class OptionConditions(_ConditionInline):
    fk_name = "for_option"
    verbose_name_plural = "It can be taken only if all of these hold"
