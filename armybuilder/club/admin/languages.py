"""The boxes in which a text is given in each of a club's languages. One that is left empty is no version."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.conf import global_settings, settings

_MOST_LANGUAGES = 12


def _languages() -> list[tuple[str, str]]:
    """The site's own come first."""
    names = {code: name for code, name in global_settings.LANGUAGES if "-" not in code or code.startswith("zh-")}
    ours = [(code, names.pop(code, name)) for code, name in settings.LANGUAGES]
    return [*ours, *sorted(names.items(), key=lambda pair: pair[1])]


class WelcomeForm(forms.Form):
    language = forms.ChoiceField(choices=_languages)
    text = forms.CharField(label="Welcome", required=False, max_length=600, widget=forms.Textarea({"rows": 4}))


class PageTextForm(forms.Form):
    language = forms.ChoiceField(choices=_languages)
    title = forms.CharField(required=False, max_length=40, help_text="Also the link in every footer.")
    text = forms.CharField(required=False, max_length=50_000, widget=forms.Textarea({"rows": 16}))

    def clean(self) -> None:
        given = {name: self.cleaned_data.get(name) for name in ("title", "text")}
        for name, value in given.items():
            if any(given.values()) and not value and name not in self.errors:
                self.add_error(name, f"Give a {name} too, or empty both boxes to drop this language.")


class Versions(forms.BaseFormSet[Any]):
    def given(self) -> list[dict[str, str]]:
        return [form.cleaned_data for form in self.forms if form.cleaned_data.get("text")]

    def clean(self) -> None:
        if any(self.errors):
            return
        languages = [version["language"] for version in self.given()]
        if len(set(languages)) < len(languages):
            raise forms.ValidationError("Two of these texts have the same language. Change one, or empty it.")


def versions_of(form: type[forms.Form], data: Any, stored: Sequence[dict[str, str]]) -> Any:
    """Boxes for each stored version, and for one more."""
    used = {version["language"] for version in stored}
    spare = {"language": next(code for code, _ in _languages() if code not in used)}
    boxes = forms.formset_factory(form, Versions, extra=0, max_num=_MOST_LANGUAGES, validate_max=True)
    return boxes(data, initial=[*stored, spare][:_MOST_LANGUAGES])
