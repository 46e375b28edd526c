"""A game goes in; the terms that its campaigns usually have come out."""

from catalog.models import Game
from catalog.registry import kind_of
from catalog.rules.campaign_terms import CampaignTerms


def usual_terms(game: Game) -> CampaignTerms:
    """From its presentation, or from what its author last released. It opens no faction."""
    return kind_of(game).campaign_terms(game)
