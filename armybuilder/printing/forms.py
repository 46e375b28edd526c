from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from django import forms

from armybuilder.printing.paper.job import Options

_SIZES = [
    ("poker", "Poker, 63 × 88 mm"),
    ("tarot", "Tarot, 70 × 120 mm"),
    ("index", "Index, 5 × 3 in"),
    ("sheet", "Datasheets, page-wide"),
]


class PrintForm(forms.Form):
    kind = forms.ChoiceField(label="What to print", widget=forms.RadioSelect)
    paper = forms.ChoiceField(choices=[("a4", "A4"), ("letter", "Letter")], widget=forms.RadioSelect)
    size = forms.ChoiceField(label="Card size", choices=_SIZES, required=False)
    against = forms.ChoiceField(label="Odds against", required=False)
    each = forms.BooleanField(label="A card for each model, with boxes to tick", required=False)
    ink_saver = forms.BooleanField(required=False)
    backs = forms.BooleanField(label="Card backs (print two-sided, long edge)", required=False)
    print_shop = forms.BooleanField(label="For a print shop: one card a page, 3 mm bleed", required=False)

    def __init__(
        self, data: Mapping[str, Any], kinds: Mapping[str, str], enemies: Mapping[str, str], *, is_foreign: bool
    ) -> None:
        super().__init__(data)
        self._offer("kind", list(kinds.items()))
        self._offer("against", list(enemies.items()))
        if is_foreign:
            self._offer("size", [("", "Whatever suits the content"), *_SIZES])

    def _offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        self.fields[name].choices = choices  # type: ignore[attr-defined]
        if not choices:
            del self.fields[name]

    def options(self) -> Options:
        return Options(**{field.name: self.cleaned_data[field.name] for field in fields(Options)})
