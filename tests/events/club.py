"""An event, and the people who come to it."""

from datetime import timedelta
from functools import cached_property

from django.http import HttpRequest
from django.test import Client
from django.utils import timezone
from lxml import html

from armybuilder.accounts.guests import guest_of
from armybuilder.accounts.models import User
from armybuilder.battles import reporting, rounds
from armybuilder.battles.outcomes import head_to_head
from armybuilder.events import operations
from armybuilder.events.forms import EventForm
from armybuilder.events.host import EventHost
from armybuilder.events.models import Entry, Event
from armybuilder.events.terms import snapshot_of
from armybuilder.exchange.lists import read_list
from armybuilder.rosters.access import Keeper
from armybuilder.rosters.creating import store_list
from catalog.models import Game
from tests.helpers import PASSWORD, SC, imported, listing


def signed_in(name, client=None):
    client = client or Client()
    if not User.objects.filter(username=name).exists():
        User.objects.create_user(name, password=PASSWORD)
    assert client.post("/account/sign-in/", {"username": name, "password": PASSWORD}).status_code == 302
    return client


def fields(**changes):
    day = (timezone.now() + timedelta(days=7)).date()
    return {"title": "Frost Cup", "limit": "100", "day": day, "time": "19:00", "time_zone": "Europe/Oslo", **changes}


def roster_id(path):
    return path.split("/")[2]


def _odile():
    return User.objects.filter(username="odile").first() or User.objects.create_user("odile", password=PASSWORD)


def an_organiser():
    client = Client()
    client.force_login(_odile(), "django.contrib.auth.backends.ModelBackend")
    return client


class Club:
    """Made by the form but not through its page, which has tests of its own."""

    def __init__(self, game=SC, **terms):
        event = Event(organiser=_odile(), revision=Game.objects.get(slug=game).current)
        form = EventForm(fields(**terms), event)
        assert form.is_valid(), form.errors
        vars(event).update(form.cleaned_data)
        event.save()
        self.game, self.path = game, event.get_absolute_url()

    @cached_property
    def organiser(self):
        return an_organiser()

    @property
    def event(self):
        return Event.objects.get(token=self.path.split("/")[2])

    def submit_path(self, roster):
        return f"{self.path}submit/{roster_id(roster)}/"

    def submit(self, client, roster, player, query=""):
        return client.post(self.submit_path(roster) + query, {"player": player}, follow=True)

    def enter(self, player, *lines, client=None):
        """Gives a new guest, with the paths of their `roster` and `entry`. Only a given client uses the pages."""
        if client:
            client.roster = imported(client, self.game, *lines)
            client.post(self.submit_path(client.roster), {"player": player})
            entry = Entry.objects.get(event=self.event, roster__public_id=roster_id(client.roster))
        else:
            client, request, event = Client(), HttpRequest(), self.event
            keeper = Keeper(guest=guest_of(request))
            client.cookies.load(request.COOKIES)
            data = listing(self.game, *lines).encode()
            roster = store_list(keeper=keeper, army=read_list(data), data=data)
            snapshot, client.roster = snapshot_of(event, roster), roster.get_absolute_url()
            entry = operations.submit(event, keeper=keeper, roster=roster, snapshot=snapshot, player=player)
        client.entry = entry.get_absolute_url()
        return client

    def sign_up(self, player, client=None):
        client = client or Client()
        client.post(f"{self.path}sign-up/", {"player": player})
        return client

    def player(self, name):
        return self.event.participants.get(name=name)

    def pair(self):
        competition = self.event.competition
        return rounds.pair_round(competition, number=competition.rounds.count() + 1, seed=1)

    def report(self, own, other, result="win"):
        """By the players' names."""
        own, other = self.player(own), self.player(other)
        return reporting.report(EventHost(self.event), own=own, outcomes=head_to_head(own, other, result))

    def edit(self, **changes):
        assert self.organiser.post(f"{self.path}edit/", fields(**changes)).status_code == 302

    def switch(self, what):
        assert self.organiser.post(f"{self.path}switch/", {"do": what}).status_code == 302

    def pass_the_deadline(self, **ago):
        Event.objects.filter(pk=self.event.pk).update(deadline=timezone.now() - timedelta(**ago or {"seconds": 1}))

    def table(self, client=None):
        """Each row's player, faction, total, verdict and findings."""
        rows = html.fromstring((client or self.organiser).get(self.path).text).xpath("//tbody/tr")
        return [[" ".join(cell.text_content().split()) for cell in row[:5]] for row in rows]
