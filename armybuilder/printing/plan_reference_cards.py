"""A subject's reference cards go in; the plan of their deck comes out, a kind at a time."""

from collections.abc import Iterable

from django.utils.translation import gettext

from armybuilder.printing.paper import sentences as say
from armybuilder.printing.paper.job import Card, Deck, ReferenceFace
from catalog.rules.errors import InputError
from catalog.rules.force import ForceUnit
from catalog.rules.game_parts import Faction
from catalog.rules.reference_cards import ReferenceCard, by_kind
from catalog.rules.sentences import any_of

_USUAL_SIZE = "poker"


def plan_reference_cards(cards: Iterable[ReferenceCard], faction: Faction) -> Deck:
    """They are held in the hand, so they are poker cards unless a size is asked for, whatever the units' are."""
    faces = tuple(_card(card, faction) for _, own in by_kind(cards) for card in own)
    if not faces:
        raise InputError(gettext("There are no reference cards to print. They come with a game, or with a pack."))
    copies = tuple((place, "") for place in range(len(faces)))
    return Deck(faces, copies, say.REFERENCE_CARDS(), size=_USUAL_SIZE)


def _card(card: ReferenceCard, faction: Faction) -> Card:
    names = str(any_of(card.conditions)) if card.conditions else ""
    face = ReferenceFace(
        cost=card.cost,
        kind=card.kind,
        passages=tuple(card.passages),
        condition=names,
        cost_in_full=gettext("Cost: %(cost)s") % {"cost": card.cost},
        condition_in_full=gettext("Only with %(names)s") % {"names": names},
    )
    return Card(ForceUnit(card.name, faction=faction, is_unit=False), reference=face)
