"""Fields for what is typed into a campaign's forms: names, lists of names, and sums of money."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext

from armybuilder.campaigns.ledger.effects import Amounts
from catalog.rules.campaign_terms import LONGEST_LABEL
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_POINTS, InputError
from catalog.rules.names import split_list
from catalog.rules.numbers import read_money, show, to_cents
from catalog.rules.presentation import plain_name
from catalog.text import clean_line

_LONGEST_NUMBER = 24


class NameField(forms.CharField):
    def __init__(self, *, max_length: int = MAX_NAME_LENGTH, **more: Any) -> None:
        super().__init__(max_length=max_length, **more)

    def to_python(self, value: Any) -> str:
        return clean_line(super().to_python(value) or "")


class NamesField(forms.CharField):
    """Typed with commas or semicolons between."""

    def __init__(self, *, most: int, **more: Any) -> None:
        self.most = most
        super().__init__(required=False, max_length=most * (LONGEST_LABEL + 2), **more)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        typed = split_list(clean_line(super().clean(value)).replace(",", ";"))
        names = [name for place, name in enumerate(typed) if plain_name(name) not in map(plain_name, typed[:place])]
        if len(names) > self.most or any(len(name) > LONGEST_LABEL for name in names):
            refusal = gettext("Give at most %(most)s names, with commas between, each of at most %(letters)s letters.")
            raise forms.ValidationError(refusal % {"most": self.most, "letters": LONGEST_LABEL})
        return names


class MoneyField(forms.Field):
    """Gives None where it is left blank."""

    def __init__(self, *, unit: str = "", may_be_negative: bool = False, **more: Any) -> None:
        self.unit, self.least = unit, -MAX_POINTS if may_be_negative else 0
        widget = forms.TextInput({"inputmode": "decimal", "maxlength": _LONGEST_NUMBER})
        super().__init__(required=False, widget=widget, **more)

    def prepare_value(self, value: Any) -> Any:
        return show(value) if isinstance(value, Decimal) else value

    def to_python(self, value: Any) -> Decimal | None:
        if not (typed := clean_line(str(value or ""))[:_LONGEST_NUMBER]):
            return None
        try:
            amount = read_money(typed, self.unit)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        if not self.least <= amount <= MAX_POINTS or amount != to_cents(amount):
            refusal = gettext("Give a sum from %(least)s to %(most)s, with two decimals at most.")
            raise forms.ValidationError(refusal % {"least": f"{self.least:,}", "most": f"{MAX_POINTS:,}"})
        return Decimal(show(amount))


def field_name(prefix: str, resource: str) -> str:
    """By the resource's name, so that a page from before the terms changed cannot pay into another."""
    return f"{prefix}-{resource.encode().hex()}"


def amounts_in(form: forms.BaseForm, prefix: str, resources: Iterable[str]) -> Amounts:
    """Less those that were left blank."""
    typed = {resource: form.cleaned_data.get(field_name(prefix, resource)) for resource in resources}
    return {resource: amount for resource, amount in typed.items() if amount is not None}
