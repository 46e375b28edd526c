"""A print's address goes in; what it asks for comes out, over the usual options and those that a roster remembers.

The page's form is built for one scenario and side, and says which. Sent with others, it loses what depended on them.
"""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import QueryDict

from armybuilder.printing.plan import parts_for
from armybuilder.printing.preferences import CHOICES
from armybuilder.printing.print_options import REFERENCE_CARDS
from armybuilder.printing.subjects import Subject
from catalog.rules.figures import countable_columns

_NARROWING = ("faction", "scenario", "side")


def is_from_form(query: QueryDict) -> bool:
    """The page always sends an empty `parts`, to tell none from all. A box that it leaves out is then unticked."""
    return "parts" in query


def _has_changed(query: QueryDict, name: str) -> bool:
    return f"shown_{name}" in query and query.get(name, "") != query[f"shown_{name}"]


def narrowing_of(query: QueryDict) -> dict[str, str]:
    names = {name: str(query[name]) for name in _NARROWING if query.get(name)}
    if _has_changed(query, "scenario"):
        names.pop("side", None)
    return names


def _usual_kind(subject: Subject) -> str:
    if not subject.is_deck:
        return "pack"
    return REFERENCE_CARDS if subject.has_only_reference_cards else "cards"


def chosen_in(query: QueryDict, subject: Subject, remembered: Mapping[str, Any], *, is_page: bool) -> dict[str, Any]:
    """Only the page ticks boxes unasked, where the player can see them."""
    is_fresh_page = is_page and not is_from_form(query)
    usual = {name: value for name, value in remembered.items() if name in CHOICES or is_fresh_page}
    if "wounds" in usual and usual["wounds"] not in countable_columns(subject.force):
        del usual["wounds"]
    if "language" in usual and usual["language"] not in dict(settings.LANGUAGES):
        del usual["language"]
    parts = [part for each in query.getlist("parts") for part in each.split(",") if part]
    chosen: dict[str, Any] = {
        "kind": _usual_kind(subject),
        "theme": subject.force.theme,
        **usual,
        **query.dict(),
        "parts": parts if is_from_form(query) else list(parts_for(subject)),
        "only": [name for name in query.getlist("only") if name],
    }
    is_stale = _has_changed(query, "scenario") or _has_changed(query, "side")
    if is_stale:
        chosen.update(parts=list(parts_for(subject)), only=[])
    if is_stale or (is_fresh_page and "both_sides" not in query):
        chosen["both_sides"] = subject.all_sides and not subject.force.side
    return chosen
