"""A game goes in; the terms that its campaigns usually have come out."""

from catalog.models import Game
from catalog.rules.campaign_terms import CampaignTerms


def usual_terms(game: Game) -> CampaignTerms:
    return CampaignTerms()
