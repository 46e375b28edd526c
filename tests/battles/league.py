"""A host with nothing but battles, which are arranged as a campaign's are. This is its URL configuration too."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.template import RequestContext, Template
from django.test import Client
from django.urls import path

from armybuilder import urls
from armybuilder.accounts.guests import guest_of
from armybuilder.battles import participants, reporting, rounds
from armybuilder.battles.models import Competition
from armybuilder.battles.outcomes import head_to_head
from armybuilder.battles.standings import standings_of
from armybuilder.battles.urls import patterns_under
from armybuilder.rosters.access import Keeper

_PAGE = """{% extends "battles/page.html" %}{% load battles %}{% block page %}<h1>League</h1>{% own_games host %}
{% organiser_panel host %}{% standings host %}{% recent_battles host %}{% dropping_out host %}{% endblock %}"""
_leagues = {}


def a_guest():
    client, request = Client(), HttpRequest()
    client.keeper = Keeper(guest=guest_of(request))
    client.cookies.load(request.COOKIES)
    return client


class League:
    title, most_sides, takes_unpaired_battles = "League", 4, True
    desk_template = players_path = ""

    def __init__(self, *names):
        self.competition, self.organiser, self.after = Competition.objects.create(), a_guest(), ""
        self.path = f"/leagues/{self.competition.pk}/"
        self.players = [self.join(name) for name in names]
        _leagues[str(self.competition.pk)] = self

    def join(self, name, client=None):
        """A participant, with its keeper's `client`."""
        client = client or a_guest()
        player = participants.add(self.competition, name=name, keeper=client.keeper)
        player.client = client
        return player

    def report(self, own, other, result="win", *scores, **more):
        scores = [None if score is None else Decimal(score) for score in scores]
        return reporting.report(self, own=own, outcomes=head_to_head(own, other, result, *scores), **more)

    def play(self, own, other, result="win", *scores):
        return reporting.confirm(self.report(own, other, result, *scores, is_another=True), own=other)

    def pair(self, system="swiss", seed=1):
        number = self.competition.rounds.count() + 1
        return rounds.pair_round(self.competition, number=number, system=system, seed=seed)

    def points(self):
        return {str(row.participant): row.points for row in standings_of(self.competition)}

    def path_of(self, battle):
        return f"{self.path}battles/{battle.public_id}/"

    def is_run_by(self, keeper):
        return keeper == self.organiser.keeper

    def remarks(self, participants):
        return {}

    def page_of(self, participant, keeper):
        return ""

    def play_link(self, own, other):
        return ""

    def after_battle(self, battle, own):
        return self.after

    def why_not_back(self, participant):
        return ""


def _find(token):
    if league := _leagues.get(token):
        league.competition.refresh_from_db()
    return league


def _page(request, token):
    return HttpResponse(Template(_PAGE).render(RequestContext(request, {"host": _find(token)})))


_LEAGUE = "leagues/<slug:token>/"
urlpatterns = [path(_LEAGUE, _page), *patterns_under(_LEAGUE, _find), *urls.urlpatterns]
