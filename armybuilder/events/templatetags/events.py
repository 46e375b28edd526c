"""What a template says of an event, and the way back to one from a roster's own page."""

from typing import Any

from django import template
from django.db.models import Exists, OuterRef

from armybuilder.events import fixed_setup, house_rules, terms
from armybuilder.events.models import Candidate, Entry, Event
from armybuilder.hosting.times import from_now
from armybuilder.rosters.models import Roster
from catalog.rules.choices import choices_from_json

register = template.Library()
register.filter(from_now)
register.filter("game", terms.game_of)
register.filter("terms", terms.terms_in_words)
register.filter("limit", terms.limit_in_words)
register.filter("setup_answers", fixed_setup.answers_of)
register.filter("sets_terms_of", terms.has_terms_of)


@register.filter
def game_and_terms(event: Event) -> str:
    return " · ".join(filter(None, [terms.game_of(event), terms.terms_in_words(event)]))


@register.filter
def refuses(event: Event, roster: Roster) -> bool:
    is_its_game = roster.revision and roster.revision.game_id == event.revision.game_id
    return bool(is_its_game and house_rules.refusals(event, choices_from_json(roster.choices)))


@register.inclusion_tag("events/roster_notices.html")
def events_of(roster: Roster) -> dict[str, Any]:
    entered = Entry.objects.filter(event=OuterRef("event"), roster=roster)
    candidates = Candidate.objects.current().filter(roster=roster).annotate(is_entered=Exists(entered))
    loaded = candidates.select_related("event__revision").defer("event__revision__content")
    return {"roster": roster, "candidates": loaded.order_by("event__deadline")}


@register.inclusion_tag("events/play_notices.html")
def entries_unlike(roster: Roster) -> dict[str, Any]:
    """The roster's entries that would play otherwise than it does."""
    current = Candidate.objects.current().filter(roster=roster).values("event")
    entries = Entry.objects.filter(roster=roster, event__in=current).select_related("event__revision")
    entries = entries.defer("event__revision__content").order_by("event__deadline")
    return {"entries": [entry for entry in entries if not terms.is_as_entered(entry, roster)]}
