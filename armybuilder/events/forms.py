"""An organiser's terms, and a player's name."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.http import QueryDict
from django.utils import dateformat, timezone
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext_lazy

from armybuilder.events.bans import read_bans
from armybuilder.events.fixed_setup import answers_of
from armybuilder.events.later_edits import keep_later_edits, stamps_of
from armybuilder.events.models import MAX_PLAYERS, Event, HouseTerms
from armybuilder.events.pack_links import link_of, packs_from
from armybuilder.events.setup_fields import setup_fields, setup_values, take_answers
from armybuilder.events.zone_field import ZoneField, zone_choices
from armybuilder.events.zones import current_name, renamed_zones
from armybuilder.rosters.forms import ImportForm
from catalog.registry import rules_of
from catalog.rules.choices import Choices
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_NOTE_LENGTH, InputError
from catalog.rules.numbers import for_a_field, price, read_limit
from catalog.rules.protocol import scenarios_in
from catalog.text import clean_line, clean_text, refuse_large

_MOST_YEARS_AHEAD = 2
# The fields that are edited as one.
_PARTS = (("title",), ("scenario",), ("limit",), ("day", "time", "time_zone"), ("notes",), ("house_rules", "packs"))
_LATER_FIELDS = ("played_on", "most_players", "forbidden")  # which older pages and programs do not send
_USUAL_FIELDS = ("title", "scenario", "limit", "day", "time", "time_zone", "played_on", "notes")
_HOUSE_TERMS = [
    (HouseTerms.NONE.value, pgettext_lazy("house rules", "None")),
    (HouseTerms.PACKS.value, gettext_lazy("Only the packs that I name")),
    (HouseTerms.ANY.value, pgettext_lazy("house rules", "Any")),
]


def _named(text: str, missing: str) -> str:
    if not (name := clean_line(text)):
        raise forms.ValidationError(missing)
    if len(name) > MAX_NAME_LENGTH:  # cleaning can lengthen a few characters
        raise forms.ValidationError(gettext("A name has at most %(most)s characters.") % {"most": MAX_NAME_LENGTH})
    return name


def _has_passed(now: datetime) -> str:
    # Translators: a date, in the letters of Django's date format, as in 31 December 2026.
    day = dateformat.format(now, gettext("d F Y"))
    return gettext("That has passed: it is %(time)s on %(day)s there.") % {"time": f"{now:%H:%M}", "day": day}


class EventForm(forms.Form):
    title = forms.CharField(label=gettext_lazy("Name of the event"), max_length=MAX_NAME_LENGTH)
    scenario = forms.ChoiceField(label=gettext_lazy("Scenario"), required=False)
    limit = forms.CharField(required=False, max_length=20, widget=forms.TextInput({"inputmode": "decimal"}))
    day = forms.DateField(label=gettext_lazy("Lists are due on"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    time = forms.TimeField(
        label=pgettext_lazy("a time of day", "At"), widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    time_zone = ZoneField(label=gettext_lazy("Time zone"), choices=zone_choices)
    played_on = forms.DateField(
        label=gettext_lazy("Played on, if you know"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
    )
    notes = forms.CharField(
        label=gettext_lazy("Notes for players"),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3, "placeholder": gettext_lazy("Where and when, and what to bring")}),
    )
    house_rules = forms.ChoiceField(
        label=gettext_lazy("House rules that rosters may have"),
        required=False,
        choices=_HOUSE_TERMS,
        widget=forms.RadioSelect,
    )
    packs = forms.CharField(
        label=gettext_lazy("Links of the packs"),
        help_text=gettext_lazy("One to a line. Each stays at its revision of the day that you name it."),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3, "autocapitalize": "off", "spellcheck": "false"}),
    )
    most_players = forms.IntegerField(
        label=gettext_lazy("Most players"),
        required=False,
        min_value=2,
        max_value=MAX_PLAYERS,
        widget=forms.NumberInput({"placeholder": MAX_PLAYERS}),
    )
    forbidden = forms.CharField(
        label=gettext_lazy("Forbidden keywords, or words in a name"),
        help_text=gettext_lazy("Such as Legends. One to a line, or with commas. A list that has one is not legal."),
        required=False,
        max_length=MAX_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, data: QueryDict | None, event: Event) -> None:
        self.event, self.rules = event, rules_of(event.revision)
        initial: dict[str, Any] = {name: getattr(event, name) for name in ("title", "scenario", "notes")}
        initial.update(
            limit=for_a_field(event.limit) if event.limit else "", time="23:59", time_zone=current_name(event.time_zone)
        )
        initial.update(house_rules=event.house_rules, packs="\n".join(map(link_of, event.pack_uses)))
        if event.pk:
            deadline = event.deadline.astimezone(event.zone)
            initial.update(day=f"{deadline:%Y-%m-%d}", time=f"{deadline:%H:%M}")
        initial.update(
            played_on=event.played_on.isoformat() if event.played_on else "",
            most_players=str(event.most_players) if event.most_players < MAX_PLAYERS else "",
            forbidden="\n".join(event.forbidden),
        )
        self._setup_choices = self.rules.setup_choices()
        self._setup = setup_values(self._setup_choices, answers_of(event))
        super().__init__(data, initial=initial | self._setup)
        self.fields.update(setup_fields(self._setup_choices))
        later = (*_LATER_FIELDS, *self._setup)
        parts = (*_PARTS, *((name,) for name in later))
        self.stamp = stamps_of(self.initial, parts)
        self.would_undo_an_edit, self.renamed_zones = False, renamed_zones()
        if data and event.pk:
            self.data = sent = data.copy()
            for name in later:
                sent.setdefault(name, self.initial[name])
            self.would_undo_an_edit = keep_later_edits(sent, self.initial, parts)
        self._offer_scenarios()
        self._explain_limit()

    @property
    def usual_fields(self) -> list[forms.BoundField]:
        """The rest stand apart, folded away."""
        return [field for field in self if field.name in _USUAL_FIELDS]

    @property
    def setup_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._setup]

    @property
    def has_restrictions(self) -> bool:
        return any(field.value() for field in (self["most_players"], self["forbidden"], *self.setup_fields))

    def _offer_scenarios(self) -> None:
        scenarios = scenarios_in(self.rules).values()
        offered = [(scenario.key, scenario.name) for scenario in scenarios]
        self.fields["scenario"].choices = [("", gettext("No scenario")), *offered]  # type: ignore[attr-defined]
        if not offered:
            del self.fields["scenario"]
        elif not (self.event.pk or self.rules.currency):  # with no points, a scenario is all that bounds a list
            self.initial["scenario"] = offered[0][0]

    def _explain_limit(self) -> None:
        rules, field = self.rules, self.fields["limit"]
        field.label = gettext("Limit in %(currency)s") % {"currency": rules.currency}
        if not rules.currency:
            del self.fields["limit"]
        elif rules.sizes:
            if "scenario" in self.fields:
                advice = gettext("Leave it blank for the scenario’s own limit, or else %(limit)s.")
            else:
                advice = gettext("Leave it blank for %(limit)s.")
            field.help_text = advice % {"limit": price(rules.sizes[0], rules.currency)}

    def clean_title(self) -> str:
        return _named(self.cleaned_data["title"], gettext("Give the event a name."))

    def clean_notes(self) -> str:
        return clean_text(self.cleaned_data["notes"])

    def clean_house_rules(self) -> str:
        return str(self.cleaned_data["house_rules"] or HouseTerms.NONE)

    def clean_packs(self) -> list[dict[str, Any]]:
        if self.cleaned_data.get("house_rules") != HouseTerms.PACKS:
            return []
        try:
            return [vars(use) for use in packs_from(self.cleaned_data["packs"], self.event)]
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_most_players(self) -> int:
        most = self.cleaned_data["most_players"] or MAX_PLAYERS
        count = self.event.pk and self.event.participants.playing().count()
        if count and most < count and most != self.event.most_players:
            refusal = ngettext(
                "%(count)s player is in already. Remove some first, or allow that many.",
                "%(count)s players are in already. Remove some first, or allow that many.",
                count,
            )
            raise forms.ValidationError(refusal % {"count": count})
        return int(most)

    def clean_forbidden(self) -> list[str]:
        try:
            return read_bans(self.cleaned_data["forbidden"])
        except InputError as error:
            raise forms.ValidationError(str(error)) from error

    def clean_limit(self) -> Decimal | None:
        if typed := self.cleaned_data["limit"]:
            try:
                return read_limit(typed, self.rules.currency)
            except InputError as error:
                raise forms.ValidationError(str(error)) from error
        key = self.cleaned_data.get("scenario", "")
        scenario = self.rules.terms(Choices(scenario=key)).scenario
        sides = [side.key for side in scenario.sides] if scenario else []
        each_side = (self.rules.terms(Choices(scenario=key, side=side)) for side in sides or [""])
        if not all(terms.limit or terms.set_force for terms in each_side):
            refusal = gettext("Say how many %(currency)s a list may have.")
            raise forms.ValidationError(refusal % {"currency": self.rules.currency})
        return None

    def clean(self) -> None:
        self.cleaned_data["fixed_setup"] = take_answers(self._setup_choices, self.cleaned_data)
        if (played_on := self.cleaned_data.get("played_on")) and (due_on := self.cleaned_data.get("day")):
            self._check_played_on(played_on, due_on)
        self._clean_deadline()

    def _check_played_on(self, played_on: date, due_on: date) -> None:
        if played_on < due_on:
            self.add_error("played_on", gettext("That is before the lists are due. Change one of the two days."))
        elif played_on - due_on > timedelta(days=366):
            self.add_error("played_on", gettext("That is over a year after the lists are due. Check the year."))

    def _clean_deadline(self) -> None:
        if not self.cleaned_data.keys() >= {"day", "time", "time_zone"}:
            return
        day, time, zone = (self.cleaned_data.pop(name) for name in ("day", "time", "time_zone"))
        deadline, now = datetime.combine(day, time, ZoneInfo(zone)), timezone.now()
        if deadline > now + timedelta(days=366 * _MOST_YEARS_AHEAD):
            refusal = gettext("A deadline is at most %(most)s years away. Check the year.")
            self.add_error("day", refusal % {"most": _MOST_YEARS_AHEAD})
        # A difference is taken because Python finds no time equal to one in an hour that the clocks repeat.
        elif deadline <= now and not (self.event.pk and deadline - self.event.deadline == timedelta(0)):
            self.add_error("day", _has_passed(now.astimezone(deadline.tzinfo)))
        elif deadline.astimezone(UTC).astimezone(deadline.tzinfo).time() != time:
            self.add_error("time", gettext("The clocks go forward past that time on that day. Choose another."))
        else:
            self.cleaned_data.update(deadline=deadline.astimezone(UTC), time_zone=zone)


class PlayerForm(forms.Form):
    player = forms.CharField(
        label=gettext_lazy("Your name"), max_length=MAX_NAME_LENGTH, widget=forms.TextInput({"autocomplete": "name"})
    )

    def clean_player(self) -> str:
        return _named(self.cleaned_data["player"], gettext("Give the name that the organiser knows you by."))


class ListForm(ImportForm):
    """One list, where the site's own page takes many."""

    file = forms.FileField(  # type: ignore[assignment]
        label=gettext_lazy("Drop a file here, or choose one"), required=False, allow_empty_file=True
    )

    def content(self) -> bytes | str:
        if not (file := self.cleaned_data["file"]):
            return str(self.cleaned_data["text"])
        refuse_large(file.size)
        return bytes(file.read())
