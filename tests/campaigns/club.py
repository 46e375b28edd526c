"""A campaign, and its players, through its pages."""

from django.test import Client

from armybuilder.campaigns.ledger.options import rows_called
from armybuilder.campaigns.models import Campaign, Warband
from armybuilder.rosters.access import army_of
from catalog.models import Game
from tests.campaigns import ruin_raiders
from tests.helpers import form_values, tap


def send(client, path, holding, to=None, **changes):
    """Opens the page, and sends its form that has the field `holding`."""
    return client.post(to or path, {**form_values(client.get(path), holding), **changes})


def told(response):
    return " ".join(map(str, response.wsgi_request._messages))


class Player:
    def __init__(self, club, name, client=None, **joining):
        self.club, self.client = club, client or Client()
        way = joining or {"start": "sellswords"}
        answer = self.client.post(f"{club.path}join/", {"player": f"{name}’s player", "name": name, **way})
        assert answer.status_code == 302, answer.context["form"].errors
        warband = Warband.objects.get(campaign=club.campaign, participant__name=name)
        self.pk, self.id = warband.pk, warband.participant.public_id
        self.path, self.builder = warband.get_absolute_url(), warband.roster.get_absolute_url()

    @property
    def warband(self):
        return Warband.objects.get(pk=self.pk)

    @property
    def force(self):
        return army_of(self.warband.roster).force

    @property
    def funds(self):
        return self.force.purse.funds

    @property
    def log(self):
        return [entry.english for entry in self.warband.entries.order_by("number")]

    def tap(self, value):
        answer = tap(self.client, self.builder, value)
        assert answer.status_code == 200, answer.json()["detail"]
        return answer.json()

    def hire(self, key, *picks):
        self.tap(f"add {key}")
        line = self.warband.roster.lines_made
        for name in picks:
            self.pick(line, name)
        return line

    def pick(self, line, name, step=1):
        [row] = rows_called(army_of(self.warband.roster).own_look(), line, name)
        return self.tap(f"option {line} {row.path} {step}")

    def pay(self):
        assert send(self.client, f"{self.path}trade/", "seen").status_code == 302

    def beat(self, other):
        """Returns the page after the battle."""
        values = {"who0": self.id, "who1": other.id, "result0": "win", "another": "yes"}
        answer = self.client.post(f"{self.club.path}battles/new/", values)
        assert "/after/" in answer.url
        return answer.url

    def fill_in(self, path, **changes):
        return send(self.client, path, "gained-", **{name.replace("__", "-"): value for name, value in changes.items()})


class Club:
    def __init__(self, game=None, arbitrator=None, **terms):
        self.arbitrator = arbitrator or Client()
        if game is None:
            game = (Game.objects.filter(slug=ruin_raiders.GAME).first() or ruin_raiders.load()).slug
        self.path = send(self.arbitrator, f"/campaigns/new/{game}/", "title", **{"title": "Ash Road", **terms}).url

    @property
    def campaign(self):
        return Campaign.objects.get(token=self.path.split("/")[2])

    def join(self, name, client=None, **joining):
        return Player(self, name, client, **joining)

    def founded(self, name, client=None):
        """With a captain who has a sword, for 70 of 200."""
        player = self.join(name, client)
        player.captain = player.hire("captain", "Sword")
        player.pay()
        return player

    def edit(self, **changes):
        assert send(self.arbitrator, f"{self.path}edit/", "title", **changes).status_code == 302
