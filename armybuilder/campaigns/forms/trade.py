"""The trading post's forms: the basket, one piece of gear, a find, and the treasury."""

from dataclasses import dataclass

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, gettext_lazy

from armybuilder.campaigns.forms.fields import MoneyField, NameField, amounts_in, field_name
from armybuilder.campaigns.ledger import basket as way_of
from armybuilder.campaigns.ledger.basket import Row
from armybuilder.campaigns.ledger.desk import Decision, Desk
from armybuilder.campaigns.ledger.effects import FUNDS, MODEL, UNIT, Amounts
from armybuilder.campaigns.ledger.terms import Terms
from catalog.rules.errors import MAX_MODELS
from catalog.rules.numbers import ZERO, show
from catalog.rules.sentences import copies

WAYS = {
    way_of.BUY: gettext_lazy("Buy"),
    way_of.TAKE: gettext_lazy("From the stash"),
    way_of.REFUND: gettext_lazy("Full refund"),
    way_of.STORE: gettext_lazy("To the stash"),
    way_of.SELL: gettext_lazy("Sell"),
    way_of.LOSE: gettext_lazy("Lost"),
    way_of.DISMISS: gettext_lazy("Dismissed"),
    way_of.DIE: gettext_lazy("Dead"),
}
_PRICED = (way_of.BUY, way_of.SELL)


def add_price_fields(form: forms.BaseForm, prefix: str, usual: Amounts, terms: Terms) -> list[forms.BoundField]:
    """One for each resource that it costs, or else for the main one."""
    resources = list(usual) or ([FUNDS] if terms.money else [])
    for resource in resources:
        name, amount = terms.name_of(resource), usual.get(resource, ZERO)
        field = MoneyField(label=name, unit=name, initial=amount, may_be_negative=amount < 0)
        form.fields[field_name(prefix, resource)] = field
    return [form[field_name(prefix, resource)] for resource in resources]


def typed_price(form: forms.BaseForm, prefix: str, usual: Amounts, terms: Terms) -> Amounts:
    """A field that is left blank keeps the usual price."""
    return {**usual, **amounts_in(form, prefix, {*usual, *terms.resources})}


@dataclass(frozen=True)
class ShownRow:
    """One with a choice or a price names its thing and who has it. Any other is a whole `sentence`."""

    row: Row
    who: str
    what: str
    label: str
    sentence: str
    way: forms.BoundField | None
    prices: list[forms.BoundField]
    usual: Amounts  # its price, if it is bought or sold
    worth: str  # in the main funds, if it is paid back or taken in

    @property
    def usual_funds(self) -> str:
        return show(self.usual.get(FUNDS, ZERO))


def _label(row: Row, what: str) -> str:
    if row.move.count < 0:
        return gettext("Taken out: %(what)s") % {"what": what}
    return gettext("Hire: %(what)s") % {"what": what} if row.move.kind in (UNIT, MODEL) else what


class BasketForm(forms.Form):
    def __init__(self, data: QueryDict | None, desk: Desk) -> None:
        self.terms, rows = desk.terms, desk.basket()
        self.funds = show(desk.books.funds.get(FUNDS, ZERO))
        self.stamp = " ".join(row.id for row in rows)
        super().__init__(data)
        self.rows = [self._shown(row, desk) for row in rows]
        if data is not None:  # a row that has come since the page was drawn has its usual values
            self.data = data.copy()
            for name in self.fields.keys() - data.keys():
                self.data[name] = self.fields[name].initial

    def _shown(self, row: Row, desk: Desk) -> ShownRow:
        usual = row.price if way_of.BUY in row.ways else self.terms.resale_of(row.price)
        has_price = any(way in _PRICED for way in row.ways)
        prices = add_price_fields(self, f"price-{row.id}", usual, self.terms) if has_price else []
        way = None
        if len(row.ways) > 1:
            choices = [(each, WAYS[each]) for each in row.ways]
            widget = forms.Select({"aria-label": row.move.name})
            field = forms.ChoiceField(choices=choices, initial=row.ways[0], required=False, widget=widget)
            self.fields[f"way-{row.id}"] = field
            way = self[f"way-{row.id}"]
        who, what = desk.who(row.move.line), copies(row.count, row.move.name)
        given = way_of.COLLECT if way_of.COLLECT in row.ways else way_of.REFUND
        worth = show(row.funds(given, self.terms).get(FUNDS, ZERO))
        sentence = desk.told(row, row.ways[0])
        return ShownRow(row, who or gettext("Stash"), what, _label(row, what), sentence, way, prices, usual, worth)

    def clean(self) -> None:
        if self.data.get("seen") != self.stamp:
            changed = gettext("The roster changed after that page was shown, so nothing was entered. This is it now.")
            raise forms.ValidationError(changed)

    def decisions(self) -> dict[str, Decision]:
        return {
            shown.row.id: Decision(
                self.cleaned_data.get(f"way-{shown.row.id}", ""),
                typed_price(self, f"price-{shown.row.id}", shown.usual, self.terms),
            )
            for shown in self.rows
        }


class SaleForm(forms.Form):
    """`paid` is for one pick of the gear."""

    def __init__(self, data: QueryDict | None, paid: Amounts, terms: Terms, auto_id: str = "id_%s") -> None:
        super().__init__(data, auto_id=auto_id)
        self._usual, self._terms = terms.resale_of(paid), terms
        self.prices = add_price_fields(self, "price", self._usual, terms)
        for price in self.prices:
            price.label = gettext("Its price, in %(money)s") % {"money": price.label}

    def price(self) -> Amounts:
        return typed_price(self, "price", self._usual, self._terms)


class FindForm(forms.Form):
    name = NameField(label=gettext_lazy("What it is"))
    count = forms.IntegerField(label=gettext_lazy("How many"), initial=1, min_value=1, max_value=MAX_MODELS)

    def __init__(self, data: QueryDict | None, terms: Terms) -> None:
        super().__init__(data, prefix="find")
        if terms.money:
            label = gettext("Paid in all, in %(money)s") % {"money": terms.money}
            self.fields[field_name("price", FUNDS)] = MoneyField(label=label, unit=terms.money)

    def price(self) -> Amounts:
        return amounts_in(self, "price", [FUNDS])


class TreasuryForm(forms.Form):
    """Phones' keypads have no minus sign, so a button says which way the sums go."""

    def __init__(self, data: QueryDict | None, terms: Terms, resources: list[str]) -> None:
        super().__init__(data, prefix="treasury")
        self._resources = resources
        for resource in resources:
            name = terms.name_of(resource)
            self.fields[field_name("sum", resource)] = MoneyField(label=name, unit=name, may_be_negative=True)
        self.fields["reason"] = NameField(label=gettext("What for"), required=False)

    @property
    def sums(self) -> list[forms.BoundField]:
        return [self[field_name("sum", resource)] for resource in self._resources]

    def amounts(self) -> Amounts:
        typed = amounts_in(self, "sum", self._resources)
        return {name: -abs(amount) for name, amount in typed.items()} if self.data.get("do") == "take" else typed

    def clean(self) -> None:
        if not (self.errors or any(self.amounts().values())):
            raise forms.ValidationError(gettext("Type a sum first."))
