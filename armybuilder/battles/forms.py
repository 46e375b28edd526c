"""A result as it is typed, a battle that players arranged for themselves, and the organiser's scoring."""

import secrets
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext, gettext_lazy, pgettext

from armybuilder.battles import outcomes as told
from armybuilder.battles.models import MAX_KEY_LENGTH, Competition, Participant, Result, Side, TieBreak
from armybuilder.battles.outcomes import Outcome
from catalog.rules.errors import MAX_NAME_LENGTH, InputError
from catalog.rules.numbers import for_a_field, read_amount, to_cents, ungrouped
from catalog.text import clean_line

_BOTH_LOST = "both-lost"
_MOST_POINTS = 1000
_POINTS = ("win_points", "draw_points", "loss_points", "bye_points")


class _AmountField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        attributes = {"inputmode": "decimal", "autocomplete": "off", "class": "form-control"}
        super().__init__(max_length=20, widget=forms.TextInput(attributes), **options)

    def clean(self, value: Any) -> Decimal | None:
        try:
            amount = read_amount(ungrouped(typed)) if (typed := super().clean(value)) else None
            told.check_score(amount)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        return amount


def _result_field(label: str, choices: Sequence[tuple[str, Any]] = Result.choices) -> forms.ChoiceField:
    missing = gettext("Choose a result.")
    return forms.ChoiceField(label=label, choices=choices, error_messages={"required": missing})


class _OutcomesForm(forms.Form):
    """Two sides need only the first one's result. More have one each."""

    is_sure = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, count: int, **options: Any) -> None:
        super().__init__(data, **options)
        self.count, self.asks_if_sure = count, False
        self.outcomes: list[Outcome] = []
        for place in range(count):
            self.fields[f"score{place}"] = _AmountField(label=gettext("Score"), required=False)
            if count > 2 or not place:
                self.fields[f"result{place}"] = _result_field(gettext("Result"))

    @property
    def rows(self) -> list[dict[str, forms.BoundField]]:
        """Each side's fields."""
        names = ("who", "outsider", "result", "score")
        return [{name: self[f"{name}{n}"] for name in names if f"{name}{n}" in self.fields} for n in range(self.count)]

    def _sides(self) -> list[Participant | str]:
        raise NotImplementedError

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.outcomes = self._typed(self._sides())
            told.check_sides(self.outcomes, self.count)
            told.check_results(self.outcomes)
        except InputError as error:
            raise forms.ValidationError(str(error)) from error
        if _has_a_winner_behind(self.outcomes) and not self.cleaned_data["is_sure"]:
            self.asks_if_sure = True
            raise forms.ValidationError(gettext("The winner has the lower score. If that is right, send it again."))

    def _typed(self, sides: list[Participant | str]) -> list[Outcome]:
        scores = [self.cleaned_data[f"score{place}"] for place in range(self.count)]
        if self.count > 2:
            results = [self.cleaned_data[f"result{place}"] for place in range(self.count)]
        elif self.cleaned_data["result0"] == _BOTH_LOST:
            results = [Result.LOSS, Result.LOSS]
        else:
            return told.head_to_head(sides[0], sides[1], self.cleaned_data["result0"], *scores)
        return list(map(Outcome, sides, results, scores))


def _has_a_winner_behind(outcomes: Sequence[Outcome]) -> bool:
    """Some games allow it, but more often the scores are the wrong way round."""
    winners = [each.score for each in outcomes if each.result == Result.WIN and each.score is not None]
    losers = [each.score for each in outcomes if each.result == Result.LOSS and each.score is not None]
    return bool(winners and losers) and max(winners) < max(losers)


def values_of(outcomes: Sequence[Outcome]) -> dict[str, str]:
    """What a form holds when it says that."""
    values = {}
    for place, each in enumerate(outcomes):
        values[f"result{place}"] = each.result
        values[f"score{place}"] = "" if each.score is None else for_a_field(each.score)
    if [each.result for each in outcomes] == [Result.LOSS, Result.LOSS]:
        values["result0"] = _BOTH_LOST
    return values


class ResultForm(_OutcomesForm):
    """For a battle whose sides are known. With `is_own`, the first of them is the visitor's."""

    def __init__(self, data: Mapping[str, Any] | None, sides: Sequence[Side], *, is_own: bool, **options: Any) -> None:
        super().__init__(data, len(sides), **options)
        self.sides = sides
        if len(sides) > 2:
            for place, side in enumerate(sides):
                self.fields[f"result{place}"].label = str(side)
            return
        for place, side in enumerate(sides):
            self.fields[f"score{place}"].label = gettext("Score of %(name)s") % {"name": side}
        if is_own:
            self.fields["result0"].label = gettext("How did it go?")
            self.fields["score0"].label = gettext("Your score")
        else:
            first, second = (gettext("%(name)s won") % {"name": side} for side in sides)
            choices = [(Result.WIN, first), (Result.LOSS, second), (Result.DRAW, pgettext("a battle’s result", "Draw"))]
            self.fields["result0"] = _result_field(gettext("Result"), [*choices, (_BOTH_LOST, gettext("Both lost"))])

    def _sides(self) -> list[Participant | str]:
        return [side.participant or side.outsider for side in self.sides]


class NewBattleForm(_OutcomesForm):
    """The first side is one of `own`. Each other is one of `everybody`, or an outsider."""

    key = forms.CharField(required=False, max_length=MAX_KEY_LENGTH, widget=forms.HiddenInput)

    def __init__(
        self, data: Mapping[str, Any] | None, count: int, own: Sequence[Participant], everybody: Sequence[Participant]
    ) -> None:
        super().__init__(data, count, initial={"key": secrets.token_hex(16), "who0": own[0].public_id})
        self.participants = {each.public_id: each for each in (*own, *everybody)}
        self.fields["who0"] = _participant_field(gettext("Who fought"), own)
        others = [each for each in everybody if [each] != own]
        for place in range(1, count):
            if others:
                self.fields[f"who{place}"] = _participant_field(gettext("Against"), others, is_optional=True)
            self.fields[f"outsider{place}"] = forms.CharField(
                label=gettext("Or somebody else, by name") if others else gettext("Against"),
                required=False,
                max_length=MAX_NAME_LENGTH,
                widget=forms.TextInput({"class": "form-control", "autocomplete": "off"}),
            )

    def _sides(self) -> list[Participant | str]:
        sides: list[Participant | str] = []
        for place in range(self.count):
            chosen = self.participants.get(self.cleaned_data.get(f"who{place}", ""))
            outsider = clean_line(self.cleaned_data.get(f"outsider{place}", ""))
            if bool(chosen) == bool(outsider):
                raise InputError(gettext("For each opponent, choose one from the list or give a name, and not both."))
            sides.append(chosen or outsider)
        return sides


def _participant_field(label: str, among: Sequence[Participant], *, is_optional: bool = False) -> forms.ChoiceField:
    choices = [(each.public_id, str(each)) for each in among]
    return forms.ChoiceField(
        label=label,
        required=not is_optional,
        choices=[("", gettext("Choose an opponent")), *choices] if is_optional else choices,
        widget=forms.Select({"class": "form-select"}),
        error_messages={"invalid_choice": gettext("That one has left. Choose again.")},
    )


def _tie_break_field(label: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=[("", gettext_lazy("Nothing")), *TieBreak.choices])


class ScoringForm(forms.Form):
    win_points = _AmountField(label=gettext_lazy("A win"))
    draw_points = _AmountField(label=gettext_lazy("A draw"))
    loss_points = _AmountField(label=gettext_lazy("A loss"))
    bye_points = _AmountField(label=gettext_lazy("A Swiss bye"))
    bye_score = _AmountField(label=gettext_lazy("The score that a bye counts as"), required=False)
    tie_break0 = _tie_break_field(gettext_lazy("Break ties by"))
    tie_break1 = _tie_break_field(gettext_lazy("Then by"))
    tie_break2 = _tie_break_field(gettext_lazy("Last by"))

    def __init__(self, data: Mapping[str, Any] | None, competition: Competition) -> None:
        initial = {name: for_a_field(getattr(competition, name)) for name in (*_POINTS, "bye_score")}
        initial |= {f"tie_break{place}": name for place, name in enumerate(competition.tie_breaks)}
        super().__init__(data, initial=initial)

    def clean(self) -> None:
        for name in _POINTS:
            if abs(self.cleaned_data.get(name, 0)) > _MOST_POINTS:
                self.add_error(name, gettext("Give at most %(most)s points.") % {"most": _MOST_POINTS})

    @property
    def scoring(self) -> dict[str, Any]:
        chosen = (self.cleaned_data[f"tie_break{place}"] for place in range(len(TieBreak)))
        points = {name: to_cents(self.cleaned_data[name]) for name in _POINTS}
        return {
            **points,
            "bye_score": self.cleaned_data["bye_score"] or 0,
            "tie_breaks": list(dict.fromkeys(filter(None, chosen))),
        }
