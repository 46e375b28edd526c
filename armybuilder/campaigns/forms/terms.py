"""An arbitrator's terms, and the names that a player joins under."""

import json
from contextlib import suppress
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from armybuilder.campaigns.forms.fields import MoneyField, NameField, NamesField
from armybuilder.campaigns.models import Campaign
from catalog.campaigns import usual_terms
from catalog.models import Game
from catalog.rules.campaign_terms import LONGEST_LABEL, MOST_RESOURCES, MOST_TALLIES
from catalog.rules.errors import MAX_NOTE_LENGTH
from catalog.rules.numbers import ZERO
from catalog.rules.presentation import plain_name
from catalog.rules.protocol import Rules
from catalog.text import clean_text

_FOLDED = ("money", "resale_percent", "notes")


def on_usual_terms(game: Game, rules: Rules) -> Campaign:
    """Not yet saved. Where its game says nothing, it starts with the usual limit and keeps experience."""
    usual = usual_terms(game)
    return Campaign(
        game=game,
        funds=usual.funds or next(iter(rules.sizes), ZERO),
        money=usual.money,
        resources=list(usual.resources),
        tallies=list(usual.tallies or [gettext("Experience")]),
        rating=usual.rating,
        uses=list(usual.uses),
    )


class CampaignForm(forms.Form):
    title = NameField(label=gettext_lazy("Name of the campaign"))
    funds = MoneyField(label=gettext_lazy("Starting funds"))
    resources = NamesField(
        most=MOST_RESOURCES,
        label=gettext_lazy("What else a roster keeps"),
        help_text=gettext_lazy("Such as reputation or fans, with commas between."),
    )
    tallies = NamesField(
        most=MOST_TALLIES,
        label=gettext_lazy("What each model keeps"),
        help_text=gettext_lazy("Such as experience or kills, with commas between."),
    )
    money = NameField(label=gettext_lazy("What the funds are called"), required=False, max_length=LONGEST_LABEL)
    resale_percent = forms.IntegerField(
        label=gettext_lazy("Gear sells for this percentage of what was paid"),
        help_text=gettext_lazy("A player can change the price of any sale."),
        min_value=0,
        max_value=100,
    )
    notes = forms.CharField(
        label=gettext_lazy("Notes for players"),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, data: QueryDict | None, campaign: Campaign, currency: str) -> None:
        super().__init__(data, initial={name: getattr(campaign, name) for name in self.base_fields})
        self.currency = currency
        self.fields["money"].widget.attrs["placeholder"] = currency
        if money := campaign.money or currency:
            self.fields["funds"].label = gettext("Starting funds, in %(money)s") % {"money": money}
            self.fields["funds"].unit = money  # type: ignore[attr-defined]

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _FOLDED]

    @property
    def folded_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _FOLDED]

    @property
    def shown(self) -> str:
        """What the page first showed, which it sends back."""
        first = {name: str(field.prepare_value(self.initial[name])) for name, field in self.fields.items()}
        return str(self.data.get("shown") or json.dumps(first))

    def changes(self) -> dict[str, Any]:
        """Only what was typed over, so that a page from before another's edit does not take that back."""
        shown = {}
        with suppress(ValueError, TypeError):
            shown = dict(json.loads(self.shown))
        typed = {name: clean_text(self.data.get(name, "")) for name in self.fields}
        return {name: value for name, value in self.cleaned_data.items() if typed[name] != shown.get(name)}

    def clean_funds(self) -> Any:
        return self.cleaned_data["funds"] or ZERO

    def clean_notes(self) -> str:
        return clean_text(self.cleaned_data["notes"])

    def clean(self) -> None:
        money = self.cleaned_data.get("money") or self.currency
        if self.cleaned_data.get("funds") and not money:
            self.add_error("money", gettext("This game has no prices, so say what the funds are called."))
        main = {plain_name(money), plain_name(self.currency)}
        if "resources" in self.cleaned_data:  # the funds are kept already
            self.cleaned_data["resources"] = [n for n in self.cleaned_data["resources"] if plain_name(n) not in main]


class JoinForm(forms.Form):
    player = NameField(label=gettext_lazy("Your name"), widget=forms.TextInput({"autocomplete": "name"}))
    name = NameField(label=gettext_lazy("Your roster’s name"), required=False)
    has_a_past = forms.BooleanField(
        label=gettext_lazy("It has fought already: take it as it is, with nothing to pay and no starting funds"),
        required=False,
    )
