"""The builder's forms. Each remembers what it showed, so that only what the player changed is saved."""

import json
from decimal import Decimal
from typing import Any

from crispy_forms.helper import FormHelper
from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from catalog.registry import Ruleset, rules_for
from catalog.rules.choices import Choices, Selection
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, InputError
from catalog.rules.numbers import for_a_field, read_limit
from catalog.rules.protocol import Rules, scenarios_in
from catalog.text import clean_line, clean_text

Changes = dict[str, tuple[object, object]]


class _Text(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (clean_text if isinstance(self.widget, forms.Textarea) else clean_line)(value or "")


class _Limit(forms.CharField):
    def __init__(self, label: Any) -> None:
        super().__init__(label=label, required=False, max_length=20, widget=forms.TextInput({"inputmode": "decimal"}))

    def to_python(self, value: Any) -> str:
        try:
            return for_a_field(read_limit(value[:40])) if (value or "").strip() else ""
        except InputError as error:
            raise forms.ValidationError(str(error)) from error


class TrackedForm(forms.Form):
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, values: dict[str, str], **kwargs: Any) -> None:
        super().__init__(data, initial={**values, "shown": json.dumps(values)}, **kwargs)
        self.values = values
        self.helper = FormHelper()
        self.helper.form_tag = False

    def changes(self) -> Changes:
        """What was shown and what was typed, for each sound field that differs."""
        self.is_valid()
        shown = self._shown()
        pairs = {
            name: (shown.get(name, now), self.cleaned_data[name])
            for name, now in self.values.items()
            if name in self.data and name in self.cleaned_data
        }
        return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}

    def _shown(self) -> dict[str, str]:
        """Cleaned as typed text is, since a page that has just saved takes what it sent for what is stored."""
        try:
            given = json.loads(self.cleaned_data["shown"])
            return {name: str(self.fields[name].to_python(given[name])) for name in self.fields if name in given}
        except (ValueError, TypeError, KeyError, forms.ValidationError):
            return {}

    def retry_data(self, stored: dict[str, str] | None = None) -> QueryDict:
        """What was typed, set against what is stored now, so that saving again goes through."""
        values = stored or self.values
        typed = {name: str(text) for name, (_, text) in TrackedForm.changes(self).items()}
        refused = {name: self.data[name] for name in self.errors if name in values}
        data = QueryDict(mutable=True)
        data.update({**values, **typed, **refused, "shown": json.dumps(values)})
        return data


class LineForm(TrackedForm):
    nickname = _Text(label=gettext_lazy("Nickname"), required=False, max_length=MAX_NAME_LENGTH)
    note = _Text(label=gettext_lazy("Note"), required=False, max_length=MAX_NOTE_LENGTH)

    def __init__(self, data: QueryDict | None, selection: Selection) -> None:
        super().__init__(
            data, {"nickname": selection.nickname, "note": selection.note}, auto_id=f"line-{selection.line}-%s"
        )


class DetailsForm(TrackedForm):
    name = _Text(label=gettext_lazy("Name"), required=False, max_length=MAX_NAME_LENGTH)
    mission = forms.ChoiceField(label=gettext_lazy("Scenario"), required=False)
    limit = _Limit(gettext_lazy("Limit"))
    faction = forms.ChoiceField(label=gettext_lazy("Faction"), required=False)
    notes = _Text(
        label=gettext_lazy("Notes"), required=False, max_length=MAX_NOTE_LENGTH, widget=forms.Textarea({"rows": 3})
    )

    def __init__(self, data: QueryDict | None, ruleset: Ruleset | Rules, choices: Choices) -> None:
        rules = rules_for(ruleset)
        currencies, self._limits = rules.currencies(choices), choices.limits
        self._limit_fields = {f"limit_{place}": key for place, key in enumerate(currencies)}
        limits = {
            "limit": choices.limit,
            **{name: dict(choices.limits).get(k) for name, k in self._limit_fields.items()},
        }
        values = {"name": choices.name, "notes": choices.notes, "faction": choices.faction}
        values["mission"] = f"{choices.scenario}/{choices.side}"
        super().__init__(
            data, {**values, **{name: for_a_field(limit) if limit else "" for name, limit in limits.items()}}
        )
        for name, options in (("mission", _missions(rules, choices)), ("faction", _factions(rules, choices))):
            self.fields[name].choices = options  # type: ignore[attr-defined]
            if len(options) < 2:
                del self.fields[name]
        self.fields["limit"].help_text = _advice_on_the_limit(rules)
        for name, key in self._limit_fields.items():
            self.fields[name] = _Limit(gettext("Limit in %(currency)s") % {"currency": currencies[key]})
        self.order_fields(["shown", "name", "mission", "limit", *self._limit_fields])
        if not rules.currency:
            del self.fields["limit"]

    def clean_limit(self) -> str:
        return str(self.cleaned_data["limit"])

    def changes(self) -> Changes:
        changes = super().changes()
        if mission := changes.pop("mission", None):
            (old_scenario, _, old_side), (scenario, _, side) = (str(each).partition("/") for each in mission)
            changes.update(scenario=(old_scenario, scenario), side=(old_side, side))
        if limit := changes.get("limit"):
            changes["limit"] = (_limit(str(limit[0])), _limit(str(limit[1])))
        if typed := {
            key: _limit(str(changes.pop(name)[1])) for name, key in self._limit_fields.items() if name in changes
        }:
            limits = {**dict(self._limits), **typed}
            changes["limits"] = (self._limits, tuple((key, limit) for key, limit in limits.items() if limit))
        return changes


def _advice_on_the_limit(rules: Rules) -> str:
    if rules.sizes:
        advice = gettext("In %(currency)s. Leave it blank for the scenario's or the usual one.")
    else:
        advice = gettext("In %(currency)s. Leave it blank for no limit.")
    return advice % {"currency": rules.currency}


def _missions(rules: Rules, choices: Choices) -> list[tuple[str, str]]:
    missions = [("/", gettext("No scenario"))]
    for scenario in scenarios_in(rules).values():
        if not scenario.sides or (choices.scenario, choices.side) == (scenario.key, ""):
            missions.append((f"{scenario.key}/", scenario.name))
        missions += [(f"{scenario.key}/{side.key}", f"{scenario.name} ({side.name})") for side in scenario.sides]
    if (chosen := f"{choices.scenario}/{choices.side}") not in dict(missions):
        missions.append((chosen, gettext("One that this revision lacks")))
    return missions


def _factions(rules: Rules, choices: Choices) -> list[tuple[str, str]]:
    """None to choose from where a force, or a set force, has a faction of its own."""
    if rules.has_forces or rules.terms(choices).set_force:
        return []
    factions = [(faction.key, faction.name) for faction in rules.factions.values()]
    return (
        factions
        if choices.faction in rules.factions
        else [(choices.faction, gettext("That of the first unit")), *factions]
    )


def _limit(text: str) -> Decimal | None:
    return read_limit(text) if text else None


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _Files(forms.FileField):
    widget = _FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        clean_one = super().clean
        return [clean_one(file) for file in (data if isinstance(data, list) else [data]) if file]


class ImportForm(forms.Form):
    file = _Files(label=gettext_lazy("Drop files here, or choose them"), required=False, allow_empty_file=True)
    text = forms.CharField(
        label=gettext_lazy("Or paste a list"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false", "autocapitalize": "off"}),
    )

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["text"].strip()):
            raise forms.ValidationError(gettext("Choose a file or paste a list: one of the two."))

    def refuse(self, error: InputError, content: bytes | str) -> None:
        """The box keeps a paste, with any corrections that the review page made to it."""
        self.add_error(None, list(error.problems))
        if isinstance(content, str):
            self.data = {"text": content}
