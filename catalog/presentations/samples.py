"""The unit that an editor watches, as a presentation that is not yet saved would show it."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.core import signing

from catalog.datasets.presenting import presentation_of
from catalog.models import Game
from catalog.pages.faction_units import list_faction, unit_of
from catalog.presentations.editing import Cell
from catalog.presentations.layers import stored_form
from catalog.registry import rules_of
from catalog.revisions import current_revision
from catalog.rules.force import Force, ForceUnit
from catalog.rules.presentation import Presentation
from catalog.rules.protocol import Rules

_SALT = "presentation sample"


@dataclass(frozen=True)
class SampleRequest:
    """It travels in the address of the card's picture, so that the card needs no script and nothing kept."""

    faction: str
    unit: str
    changes: dict[Cell, str]

    def signed(self) -> str:
        changes = [(*cell, value) for cell, value in self.changes.items()]
        return signing.dumps([self.faction, self.unit, changes], salt=_SALT, compress=True)


def sample_request(signed: str) -> SampleRequest:
    values: list[Any] = signing.loads(signed, salt=_SALT)
    faction, unit, changes = values
    return SampleRequest(faction, unit, {Cell(field, name): value for field, name, value in changes})


def units_by_heading(game: Game, faction: str) -> dict[str, list[ForceUnit]]:
    found: dict[str, list[ForceUnit]] = {}
    number, has_more = 0, True
    while has_more:
        number += 1
        listing = list_faction(current_revision(game), faction, {"page": str(number)})
        for offer in listing.offers:
            found.setdefault(offer.heading, []).append(offer.unit)
        has_more = listing.page.has_next()
    return found


def sample_force(game: Game, edits: Presentation, faction: str, key: str) -> Force | None:
    """A force of that one unit, or None if the faction has no such unit."""
    trial = copy(game)
    trial.presentation, trial.current = stored_form(edits), copy(current_revision(game))
    revision = current_revision(trial)
    unit, rules = unit_of(current_revision(game), faction, key, shown_by=revision), rules_of(revision)
    return lone_force(rules, unit, presentation_of(revision)) if unit else None


def lone_force(rules: Rules, unit: ForceUnit, presentation: Presentation) -> Force:
    return Force(
        unit.name,
        rules.slug,
        rules.title,
        str(rules.revision),
        (unit,),
        faction=unit.faction,
        currency=rules.currency,
        datasheets=rules.has_datasheets,
        theme=rules.theme,
        presentation=presentation,
    )
