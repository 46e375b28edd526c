"""The set-up choices that an event makes for everybody, and a roster with them made. This opens its faction."""

from armybuilder.events.models import Event
from catalog.registry import rules_of
from catalog.rules.choices import Choices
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
