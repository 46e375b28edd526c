"""A player's own count of a line's models and wounds: its form, and saving it beside another device's."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from armybuilder.rosters import sentences as say
from armybuilder.rosters.edit_conflicts import Typed
from armybuilder.rosters.edits import RosterDraft
from armybuilder.rosters.forms import Changes, TrackedForm
from catalog.rules.errors import InputError
from catalog.rules.figures import wounds_of
from catalog.rules.force import Force, ForceUnit
from catalog.rules.line_changes import read_count
from catalog.rules.numbers import ungrouped
from catalog.rules.overlay import corrected_counts, usual_counts
from catalog.rules.sentences import MODELS


class _Count(forms.CharField):
    def __init__(self, counted: str, label: Any) -> None:
        super().__init__(label=label, required=False, widget=forms.TextInput({"inputmode": "numeric"}))
        self._counted = counted

    def to_python(self, value: Any) -> str:
        text = str(value or "").strip()
        try:
            return text and str(read_count(self._counted, ungrouped(text)))
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class CountForm(TrackedForm):
    """A blank field leaves the count to us. `unit` is None where its line has gone."""

    models = _Count("models", gettext_lazy("Models"))
    wounds = _Count("wounds", gettext_lazy("Wounds of each"))

    def __init__(self, data: QueryDict | None, unit: ForceUnit | None, force: Force, line: int) -> None:
        self.unit, self._force = unit or ForceUnit(""), force
        values = {name: str(count or "") for name, count in corrected_counts(self.unit).items()}
        super().__init__(data, values, auto_id=f"line-{line}-%s")
        self.fields["models"].widget.attrs["placeholder"] = usual_counts(self.unit, force)["models"]

    @property
    def counted(self) -> str:
        """What every page and printout reads for one copy."""
        models, wounds = MODELS(count=self.unit.figures), int(wounds_of(self.unit, self._force))
        return str(say.MODELS_AND_WOUNDS(models=models, count=wounds) if wounds else models)


def counts_to_save(changes: Changes, unit: ForceUnit, force: Force) -> tuple[Mapping[str, int], list[str]]:
    """Those typed, with 0 for a blank, less those that another device has changed. And a sentence if it has."""
    usual, now = usual_counts(unit, force), corrected_counts(unit)
    counts = {}
    for name, (shown, typed) in changes.items():
        if (now[name] or usual[name]) in (int(str(shown) or usual[name]), int(str(typed) or usual[name])):
            counts[name] = int(str(typed) or 0)
    refusal = gettext("That count was changed on another device, and stays as it was set there. You can set it again.")
    return counts, [refusal] if len(counts) < len(changes) else []


@dataclass
class TypedCounts(Typed):
    def __call__(self, draft: RosterDraft) -> str:
        if not self.changes:
            return say.SAVED()
        force = draft.rules.evaluate(draft.choices)
        unit = force.unit_on(self.line)
        self.is_lost = unit is None
        counts, self.problems = counts_to_save(self.changes, unit, force) if unit else ({}, [])
        return draft.correct(self.line, counts)
