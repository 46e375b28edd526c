"""A presentation goes in; what it says of campaigns comes out."""

from decimal import Decimal

from catalog.presentations import form
from catalog.rules.campaign_terms import CampaignTerms
from catalog.rules.presentation import Presentation


def terms_in(said: Presentation) -> CampaignTerms:
    funds, money, rating = ("" if text == form.NONE else text for text in (said.funds, said.money, said.rating))
    resources, tallies = (() if names == form.EMPTY_LIST else names for names in (said.resources, said.tallies))
    return CampaignTerms(Decimal(funds) if funds else None, money, resources, tallies, rating, said.campaign)
