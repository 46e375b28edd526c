"""An event made through its own pages, and the people who come to it."""

from datetime import timedelta

from django.test import Client
from django.utils import timezone
from lxml import html

from armybuilder.accounts.models import User
from armybuilder.events.models import Entry, Event
from tests.helpers import PASSWORD, SC, imported, words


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


class Club:
    def __init__(self, game=SC, **terms):
        self.game, self.organiser = game, signed_in("odile")
        answer = self.organiser.post(f"/events/new/{game}/", fields(**terms))
        assert answer.status_code == 302, words(answer)
        self.path = answer.url

    @property
    def event(self):
        return Event.objects.get(token=self.path.split("/")[2])

    def submit_path(self, roster):
        return f"{self.path}submit/{roster_id(roster)}/"

    def submit(self, client, roster, player, query=""):
        return client.post(self.submit_path(roster) + query, {"player": player}, follow=True)

    def enter(self, player, *lines, client=None):
        """Gives a new guest, with the paths of their `roster` and `entry`."""
        client = client or Client()
        client.roster = imported(client, self.game, *lines)
        self.submit(client, client.roster, player)
        client.entry = Entry.objects.get(
            event=self.event, roster__public_id=roster_id(client.roster)
        ).get_absolute_url()
        return client

    def switch(self, what):
        assert self.organiser.post(f"{self.path}switch/", {"do": what}).status_code == 302

    def pass_the_deadline(self, **ago):
        Event.objects.filter(pk=self.event.pk).update(deadline=timezone.now() - timedelta(**ago or {"seconds": 1}))

    def table(self, client=None):
        """Each row's player, faction, total, verdict and findings."""
        rows = html.fromstring((client or self.organiser).get(self.path).text).xpath("//tbody/tr")
        return [[" ".join(cell.text_content().split()) for cell in row[:5]] for row in rows]
