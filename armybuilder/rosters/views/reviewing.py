"""The review page, which Import and an event's entry show for a list with lines that were not understood."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from armybuilder.exchange.lists import ArmyList
from armybuilder.hosting.history import kept_for_back
from armybuilder.hosting.rates import spend
from armybuilder.rosters.review.answers import Answers
from armybuilder.rosters.review.pastes import MOST_ASKED, PasteReview
from catalog.rules.force import Force


def spend_on_keeping(request: HttpRequest, answers: Answers) -> None:
    """So that taps make no more rosters than pastes can."""
    if answers.is_from_the_page:
        spend(request, "import")


def review_page(request: HttpRequest, army: ArmyList, answers: Answers, force: Force, **more: object) -> HttpResponse:
    """`force` is the list as it will be priced and checked."""
    review = PasteReview(army, answers)
    context = {
        "review": review,
        "passed_over": review.passed_over[:MOST_ASKED],
        "is_after_a_tap": answers.is_from_the_page,
        "force": force,
        "tints": [force.faction],
    }
    return kept_for_back(render(request, "rosters/review/paste.html", {**context, **more}))
