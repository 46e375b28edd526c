"""Reference cards for tests, in words of our own."""

from dataclasses import asdict

from catalog import models as m
from catalog.revisions import publish
from catalog.rules.reference_cards import ReferenceCard
from tests.helpers import SC

BRACE = ReferenceCard("Brace", "1 CP", "Melee", "When: A foe charges.\nEffect: Nobody is **pushed back**.")
DASH = ReferenceCard("Dash", "2 CP", "Movement", "Pick one:\n- Run again.\n- Climb <b>freely</b>.")
PARRY = ReferenceCard("Parry", "", "melee", "Cancel a hit.")
LURK = ReferenceCard("Lurk", "Free", "Movement", "Stay hidden.", "Ghost")


def give_cards(*cards, game=SC):
    game = m.Game.objects.get(slug=game)
    for card in cards:
        m.ReferenceCard.objects.create(game=game, **asdict(card))
    publish(game)
    return game


def pack_of_cards(extends, *cards, slug="ploys-x7k2m9q4w8zt"):
    m.Game.objects.create(slug=slug, title="Ploys", extends=extends, in_workshop=True, is_listed=False)
    return give_cards(*cards, game=slug)


def stored_cards(game=SC):
    rows = m.ReferenceCard.objects.filter(game__slug=game).values_list("name", "cost", "kind", "text", "only_with")
    return [ReferenceCard(*row) for row in rows]
