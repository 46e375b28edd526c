"""What becomes of one unit, on its own page or after a battle, and what the whole roster takes from that battle."""

from dataclasses import dataclass
from functools import cached_property

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext

from armybuilder.campaigns.forms.fields import MoneyField, NameField, amounts_in, field_name
from armybuilder.campaigns.ledger.effects import FUNDS, READY, Amounts, negated, summed
from armybuilder.campaigns.ledger.individuals import Fate, NewMark
from armybuilder.campaigns.ledger.marks import changeable_stats, changed
from armybuilder.campaigns.ledger.options import Offered, options_of
from armybuilder.campaigns.ledger.overlay import STATE_NAMES, LedgerLook
from armybuilder.campaigns.ledger.terms import Terms
from catalog.rules.campaign_terms import ADVANCE, INJURY, RECOVERING
from catalog.rules.force import ForceUnit

MOST_IN_A_TALLY = 100_000


@dataclass(frozen=True)
class MarkFields:
    kind: str
    option: forms.BoundField | None
    name: forms.BoundField
    stat: forms.BoundField | None

    @property
    def fields(self) -> list[forms.BoundField]:
        return [field for field in (self.option, self.name, self.stat) if field is not None]

    @property
    def is_used(self) -> bool:
        return any(field.value() or field.errors for field in self.fields)


class FateForm(forms.Form):
    """After a battle a tally's field takes what was gained. On a unit's own page it takes the total."""

    def __init__(self, data: QueryDict | None, look: LedgerLook, unit: ForceUnit, *, is_after_battle: bool) -> None:
        super().__init__(data, prefix=f"line-{unit.line}")
        self.unit, self._look, self._is_after_battle = unit, look, is_after_battle
        stocked = look.stock[unit.line]
        self.state_now = stocked.state(look.books)
        self.has_now = {name: stocked.tally(name, look.books) for name in look.terms.kept.tallies}
        self._add_state()
        for name, number in self.has_now.items():
            self._add_tally(name, number)
        self.marks = [self._mark_fields(kind) for kind in (INJURY, ADVANCE)]

    def _add_state(self) -> None:
        """One who was recovering has sat this battle out, and is ready for the next."""
        usual = READY if self._is_after_battle and self.state_now == RECOVERING else self.state_now
        states = [(state, name()) for state, name in STATE_NAMES.items()]
        self.fields["state"] = forms.ChoiceField(label=gettext("State"), choices=states, initial=usual, required=False)
        self.fields["was"] = forms.CharField(initial=self.state_now, required=False, widget=forms.HiddenInput)
        if self.unit.figures > 1:
            self.fields["dead"] = _count_field(gettext("Models dead"), most=self.unit.figures)
        self.fields["keeps_gear"] = forms.BooleanField(label=gettext("The gear goes to the stash"), required=False)

    def _add_tally(self, name: str, number: int) -> None:
        field = self.fields[field_name("tally", name)] = _count_field(name, most=MOST_IN_A_TALLY)
        if self._is_after_battle:
            field.widget.attrs["placeholder"] = "+0"
        else:
            field.initial = number
            had = forms.IntegerField(initial=number, required=False, widget=forms.HiddenInput)
            self.fields[field_name("had", name)] = had

    def _mark_fields(self, kind: str) -> MarkFields:
        options, stats = self._options(kind), self._stat_changes()
        own = gettext("Or one of your own") if options else gettext("Its name")
        self.fields[f"{kind}-name"] = NameField(label=own, required=False)
        if options:
            choices = [("", gettext("None")), *options]
            self.fields[f"{kind}-option"] = forms.ChoiceField(
                label=gettext("From the game"), choices=choices, required=False
            )
        if stats:
            choices = [("", gettext("None")), *stats]
            self.fields[f"{kind}-stat"] = forms.ChoiceField(
                label=gettext("Stat changed"), choices=choices, required=False
            )
        option, stat = (self[name] if name in self.fields else None for name in (f"{kind}-option", f"{kind}-stat"))
        return MarkFields(kind, option, self[f"{kind}-name"], stat)

    def _options(self, kind: str) -> list[tuple[str, object]]:
        """The data's own, under the names of their groups, less those that it has all that it can of."""
        groups: dict[str, dict[str, str]] = {}
        for row, names in self._offered:
            is_taken = row.count and row.most is not None and row.count >= row.most
            if self._look.terms.use_of(row.name, names) == kind and not (
                is_taken or self._look.terms.tally_called(row.name)
            ):
                groups.setdefault(next(filter(None, names), ""), {})[row.name] = row.name
        return [(name or " ", list(rows.items())) for name, rows in groups.items()]

    @cached_property
    def _offered(self) -> list[Offered]:
        return options_of(self._look, self.unit.line) if self._look.terms.kept.uses else []

    def _stat_changes(self) -> list[tuple[str, object]]:
        """Whether more is better differs by stat and by game, so each choice shows the figure that it gives."""
        steps = ((stat, step) for stat in changeable_stats(self.unit) for step in (1, -1))
        return [
            (f"{step} {stat.name}", f"{stat.name}: {stat.value} → {changed(stat.value, step)}") for stat, step in steps
        ]

    @property
    def tallies(self) -> list[tuple[forms.BoundField, forms.BoundField | str, str]]:
        """Each with the hidden field of what it had, or else with that in words."""
        if self._is_after_battle:
            now = gettext("has %(number)s")
            return [(self[field_name("tally", name)], "", now % {"number": has}) for name, has in self.has_now.items()]
        return [(self[field_name("tally", name)], self[field_name("had", name)], "") for name in self.has_now]

    def fate(self) -> Fate:
        values = self.cleaned_data
        gains = {name: self._gain_in(name) for name in self.has_now}
        marks = filter(None, (self._mark(kind) for kind in (INJURY, ADVANCE)))
        return Fate(
            line=self.unit.line,
            tallies={name: gain for name, gain in gains.items() if gain},
            marks=tuple(marks),
            state=values["state"] if values["state"] != values["was"] else "",
            models_dead=values.get("dead") or 0,
            keeps_gear=values["keeps_gear"],
        )

    def _gain_in(self, name: str) -> int:
        """Against what the page showed, so that what another device has added stays."""
        typed = self.cleaned_data[field_name("tally", name)]
        return 0 if typed is None else int(typed - (self.cleaned_data.get(field_name("had", name)) or 0))

    def _mark(self, kind: str) -> NewMark | None:
        option, name, stat = (self.cleaned_data.get(f"{kind}-{part}", "") for part in ("option", "name", "stat"))
        step, _, column = stat.partition(" ")
        return NewMark(kind, option, name, column, int(step or 0)) if option or name or stat else None


def _count_field(label: str, *, most: int) -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "maxlength": 9, "autocomplete": "off", "placeholder": "0"})
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most, widget=widget)


class SpoilsForm(forms.Form):
    def __init__(self, data: QueryDict | None, terms: Terms) -> None:
        super().__init__(data)
        self._terms = terms
        for resource in terms.resources:
            name = terms.name_of(resource)
            label = gettext("%(resource)s gained") % {"resource": name}
            self.fields[field_name("gained", resource)] = MoneyField(label=label, unit=name, may_be_negative=True)
        if terms.money:
            label = gettext("%(resource)s paid out") % {"resource": terms.money}
            self.fields[field_name("paid", FUNDS)] = MoneyField(label=label, unit=terms.money)

    def amounts(self) -> Amounts:
        return summed(amounts_in(self, "gained", self._terms.resources), negated(amounts_in(self, "paid", [FUNDS])))
