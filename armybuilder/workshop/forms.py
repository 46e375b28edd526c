from django import forms
from django.utils.translation import gettext, gettext_lazy

from catalog.rules.errors import MAX_NAME_LENGTH
from catalog.text import clean_line


class NewGameForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Title of the game"), max_length=MAX_NAME_LENGTH)

    def clean_title(self) -> str:
        if title := clean_line(self.cleaned_data["title"]):
            return title
        raise forms.ValidationError(gettext("Give the game a title."))
