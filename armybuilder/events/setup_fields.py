"""A list to pick from for each set-up choice that a game offers, and the answers that were picked."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext, pgettext

from catalog.rules.setup_choices import SetupAnswer, SetupChoice

_SWITCHED = {"on": True, "off": False}


def _name_of(choice: SetupChoice) -> str:
    """Of its field, whatever signs the data's names hold."""
    return f"setup-{hashlib.sha256(repr((choice.line, choice.name)).encode()).hexdigest()[:12]}"


def setup_fields(choices: Sequence[SetupChoice]) -> dict[str, forms.ChoiceField]:
    fields = {}
    for choice in choices:
        switch = [("on", pgettext("a switch", "On")), ("off", pgettext("a switch", "Off"))]
        answers = [(answer, answer) for answer in choice.answers] or switch
        offered = [("", gettext("Each player chooses")), *answers]
        fields[_name_of(choice)] = forms.ChoiceField(label=choice.label, required=False, choices=offered)
    return fields


def setup_values(choices: Sequence[SetupChoice], answers: Sequence[SetupAnswer]) -> dict[str, str]:
    """What each field shows."""
    words: dict[str | bool, str] = {is_on: word for word, is_on in _SWITCHED.items()}
    fixed = {_name_of(each.choice): words.get(each.answer, str(each.answer)) for each in answers}
    return {name: fixed.get(name, "") for name in map(_name_of, choices)}


def take_answers(choices: Sequence[SetupChoice], cleaned: dict[str, Any]) -> list[Mapping[str, Any]]:
    """As an event stores them. Their fields are taken out of `cleaned`."""
    answers = []
    for choice in choices:
        if picked := cleaned.pop(_name_of(choice), ""):
            answers.append(SetupAnswer(choice.line, choice.name, picked if choice.answers else _SWITCHED[picked]))
    return list(map(vars, answers))
