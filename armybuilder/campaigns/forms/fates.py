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
from catalog.rules.numbers import ZERO
from catalog.rules.shown_options import OptionRow

MOST_IN_A_TALLY = 100_000


@dataclass(frozen=True)
class MarkFields:
    kind: str
    fields: list[forms.BoundField]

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
        # Those that the data works out from others have no field.
        self.sums = [(name, self.has_now.pop(name)) for name in look.terms.kept.tallies if look.terms.is_summed(name)]
        self.rules: dict[str, str] = {}  # of the injuries and advances on offer, by name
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
        options, stats, fields = self._options(kind), self._stat_changes(), dict[str, forms.Field]()
        if options:
            fields["option"] = _choice_field(gettext("From the game"), options)
        if len(options) > 1 and kind == ADVANCE:
            fields["needs"] = _choice_field(gettext("And with it"), options)
        fields["name"] = NameField(
            label=gettext("Or one of your own") if options else gettext("Its name"), required=False
        )
        if stats:
            fields["stat"] = _choice_field(gettext("Stat changed"), stats)
        if kind == ADVANCE:
            fields["rating"] = MoneyField(label=gettext("Adds to the rating"), may_be_negative=True)
        if kind == ADVANCE and self._spendable:
            label = gettext("%(tally)s spent") % {"tally": self._spendable}
            fields["spent"] = _count_field(label, most=MOST_IN_A_TALLY)
        self.fields.update({f"{kind}-{name}": field for name, field in fields.items()})
        return MarkFields(kind, [self[f"{kind}-{name}"] for name in fields])

    @property
    def _spendable(self) -> str:
        return next((name for name in self._look.terms.kept.tallies[:1] if name in self.has_now), "")

    def _options(self, kind: str) -> list[tuple[str, object]]:
        """The data's own, under the names of their groups, less those that it has all that it can of."""
        groups: dict[str, dict[str, str]] = {}
        for row, names in self._offered:
            is_taken = row.count and row.most is not None and row.count >= row.most
            if not is_taken and self._look.terms.use_of(row.name, names) == kind:
                groups.setdefault(next(filter(None, names), " "), {})[row.name] = row.name
                self.rules[row.name] = _rule_of(row)
        return [(name, list(rows.items())) for name, rows in groups.items()]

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
            spent={self._spendable: spent} if (spent := values.get("advance-spent")) else {},
        )

    def _gain_in(self, name: str) -> int:
        """Against what the page showed, so that what another device has added stays."""
        typed = self.cleaned_data[field_name("tally", name)]
        return 0 if typed is None else int(typed - (self.cleaned_data.get(field_name("had", name)) or 0))

    def _mark(self, kind: str) -> NewMark | None:
        parts = ("option", "needs", "name", "stat")
        option, needs, name, stat = (self.cleaned_data.get(f"{kind}-{part}", "") for part in parts)
        rating = self.cleaned_data.get(f"{kind}-rating")
        step, _, column = stat.partition(" ")
        mark = NewMark(kind, option, name, column, int(step or 0), needs, rating or ZERO)
        return None if mark == NewMark(kind) else mark


def _rule_of(row: OptionRow) -> str:
    """Data keeps it as a rule, or as a profile of one column."""
    texts = (*(rule.text for rule in row.rules), *(stat.value for profile in row.profiles for stat in profile.stats))
    return " ".join(texts)


def _choice_field(label: str, choices: list[tuple[str, object]]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", gettext("None")), *choices], required=False)


def _count_field(label: str, *, most: int) -> forms.IntegerField:
    widget = forms.TextInput({"inputmode": "numeric", "maxlength": 9, "placeholder": "0"})
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=most, widget=widget)


class SpoilsForm(forms.Form):
    def __init__(self, data: QueryDict | None, terms: Terms, extras: list[ForceUnit]) -> None:
        super().__init__(data)
        self._terms, self._extras = terms, extras
        for resource in terms.resources:
            name = terms.name_of(resource)
            label = gettext("%(resource)s gained") % {"resource": name}
            self.fields[field_name("gained", resource)] = MoneyField(label=label, unit=name, may_be_negative=True)
        if terms.money:
            label = gettext("%(resource)s paid out") % {"resource": terms.money}
            self.fields[field_name("paid", FUNDS)] = MoneyField(label=label, unit=terms.money)
        self.sums = list(self)
        for unit in extras:
            self.fields[f"used-{unit.line}"] = forms.BooleanField(label=unit.title, required=False)
        self.extras = [self[f"used-{unit.line}"] for unit in extras]

    def used_up(self) -> list[int]:
        return [unit.line for unit in self._extras if self.cleaned_data[f"used-{unit.line}"]]

    def amounts(self) -> Amounts:
        return summed(amounts_in(self, "gained", self._terms.resources), negated(amounts_in(self, "paid", [FUNDS])))
