"""The set-up choices that an event makes for everybody, and a roster with them made. This opens its faction."""

from collections.abc import Iterator
from dataclasses import replace

from armybuilder.events import sentences as say
from armybuilder.events.models import Event
from catalog.registry import rules_of
from catalog.rules.choices import Choices
from catalog.rules.force import Finding
from catalog.rules.protocol import Ids
from catalog.rules.setup_choices import SetupAnswer


def answers_of(event: Event) -> list[SetupAnswer]:
    return [SetupAnswer(**answer) for answer in event.fixed_setup]


def with_events_setup(event: Event, choices: Choices, ids: Ids | None = None) -> Choices:
    """An edit to a stored roster gives its `ids`."""
    if not event.fixed_setup:
        return choices
    return rules_of(event.revision).with_setup(choices, answers_of(event), ids or Ids().past(choices.selections))


def has_events_setup(event: Event, choices: Choices) -> bool:
    return with_events_setup(event, choices) == choices


def less_vain_advice(event: Event, finding: Finding) -> Finding:
    """A finding may advise a pick that the event's set-up would take away again."""
    if not event.fixed_setup:
        return finding
    what, wanted = finding.values.get("what"), finding.values.get("wanted")
    if what and wanted and wanted in set(_ruled_out(event)):
        return replace(finding, message=say.NEEDS_OTHER_SETUP(name=what, wanted=wanted))
    return finding


def _ruled_out(event: Event) -> Iterator[str]:
    for fixed in answers_of(event):
        if fixed.answer is False:
            yield fixed.name
        elif fixed.answer is not True:
            for choice in rules_of(event.revision).setup_choices():
                if (choice.line, choice.name) == (fixed.line, fixed.name):
                    yield from (answer for answer in choice.answers if answer != fixed.answer)
