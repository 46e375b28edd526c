from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext, gettext_lazy, pgettext_lazy

from armybuilder.printing.paper.job import Options
from armybuilder.printing.plan import parts_for, possible_parts
from armybuilder.printing.print_options import MOST_BLANKS, unit_names, usual_size
from armybuilder.printing.subjects import Subject
from catalog.rules.figures import countable_columns
from catalog.rules.themes import THEMES

_SIZES: list[tuple[str, Any]] = [
    ("poker", gettext_lazy("Poker, 63 × 88 mm")),
    ("tarot", gettext_lazy("Tarot, 70 × 120 mm")),
    ("index", gettext_lazy("Index, 5 × 3 in")),
    ("sheet", gettext_lazy("Datasheets, page-wide")),
]
_PAPERS = [("a4", "A4"), ("letter", pgettext_lazy("size of paper", "Letter"))]
_THEMES = {
    "plain": pgettext_lazy("theme", "Plain"),
    "science-fiction": pgettext_lazy("theme", "Science fiction"),
    "fantasy": pgettext_lazy("theme", "Fantasy"),
    "historical": pgettext_lazy("theme", "Historical"),
}


def _usual_size_label(subject: Subject | None) -> str:
    usual = dict(_SIZES).get(usual_size(subject.force)) if subject else None
    return gettext("The game’s usual: %(size)s") % {"size": usual} if usual else gettext("Whatever suits the content")


class _OneOfMany(forms.Select):
    """A phone's own list, which gives one choice. An address may still name several."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[str]:
        return list(data.get(name, ()))


class _UnitNames(forms.MultipleChoiceField):
    def valid_value(self, value: str) -> bool:
        """Planning checks them, since it knows nicknames too and can suggest the nearest."""
        return True


class PrintForm(forms.Form):
    kind = forms.ChoiceField(label=gettext_lazy("What to print"), widget=forms.RadioSelect)
    paper = forms.ChoiceField(label=gettext_lazy("Paper"), choices=_PAPERS, widget=forms.RadioSelect)
    size = forms.ChoiceField(label=gettext_lazy("Card size"), choices=_SIZES, required=False)
    theme = forms.ChoiceField(
        label=gettext_lazy("Theme"), choices=[(key, _THEMES[key]) for key in THEMES], required=False
    )
    parts = forms.MultipleChoiceField(
        label=gettext_lazy("Parts of the pack"),
        widget=forms.CheckboxSelectMultiple,
        required=False,
        error_messages={"invalid_choice": gettext_lazy("This pack has no part called “%(value)s”.")},
    )
    only = _UnitNames(label=gettext_lazy("Whose cards"), widget=_OneOfMany, required=False)
    both_sides = forms.BooleanField(label=gettext_lazy("For both players, as Everything always is"), required=False)
    blanks = forms.IntegerField(
        label=gettext_lazy("Blank cards to add"), min_value=0, max_value=MOST_BLANKS, required=False
    )
    wounds = forms.ChoiceField(label=gettext_lazy("Boxes to tick come from"), required=False)
    against = forms.ChoiceField(label=gettext_lazy("Odds against"), required=False)
    language = forms.ChoiceField(label=gettext_lazy("Language of the printout"), required=False)
    each = forms.BooleanField(label=gettext_lazy("A card for each model, with boxes to tick"), required=False)
    joined = forms.BooleanField(label=gettext_lazy("One datasheet for a unit and its leaders"), required=False)
    unit_tokens = forms.BooleanField(label=gettext_lazy("One token for each unit, not each model"), required=False)
    ink_saver = forms.BooleanField(label=gettext_lazy("Ink saver"), required=False)
    backs = forms.BooleanField(label=gettext_lazy("Card backs (print two-sided, long edge)"), required=False)
    print_shop = forms.BooleanField(label=gettext_lazy("For a print shop: 3 mm of bleed"), required=False)

    def __init__(
        self,
        data: Mapping[str, Any],
        kinds: Mapping[str, str],
        enemies: Mapping[str, str],
        *,
        is_foreign: bool,
        subject: Subject | None = None,
    ) -> None:
        super().__init__(data)
        self._offer("kind", list(kinds.items()))
        self._offer("against", list(enemies.items()))
        self._offer("language", [("", gettext("The same as this page")), *settings.LANGUAGES])
        if is_foreign:
            self._offer("size", [("", _usual_size_label(subject)), *_SIZES])
        units = [unit for force in subject.forces for unit in force.units] if subject else []
        if not any(unit.joins for unit in units):
            del self.fields["joined"]
        if not any(unit.figures > 1 for unit in units):
            del self.fields["unit_tokens"]
        if not (subject and subject.leaves_out_a_side):
            del self.fields["both_sides"]
        names = unit_names(subject.forces if subject.all_sides else [subject.force]) if subject else []
        columns = countable_columns(subject.force) if subject else []
        self.every_part = possible_parts(subject) if subject else {}
        self.usual_parts = parts_for(subject) if subject else {}
        self._offer("parts", list(self.every_part.items()))
        self._offer("only", [("", gettext("Every unit")), *((name, name) for name in names)] if names else [])
        self._offer(
            "wounds", [("", gettext("The usual column")), *((name, name) for name in columns)] if columns else []
        )

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]
        if not choices:
            del self.fields[name]

    def clean_parts(self) -> list[str]:
        parts: list[str] = self.cleaned_data["parts"]
        if not parts and self.cleaned_data.get("kind") == "pack":
            raise forms.ValidationError(gettext("Tick at least one."))
        return parts

    def options(self) -> Options:
        """The page sends every field, so those that it hides for this kind of print are left out."""
        chosen = {field.name: value for field in fields(Options) if (value := self.cleaned_data.get(field.name))}
        kind, parts = self.cleaned_data["kind"], chosen.pop("parts", [])
        if kind == "pack" and set(parts) != set(self.usual_parts):
            chosen["parts"] = tuple(parts)
        if kind != "cards" and not (kind == "pack" and "cards" in parts):
            chosen.pop("blanks", None)
        only = chosen.pop("only", [])
        return Options(**chosen, only=tuple(only) if kind == "cards" else ())
