"""A roster in a game of each kind, and its house rules' form, for tests."""

from dataclasses import dataclass

from lxml import html

from tests.exchange.salt_marsh import load_salt_marsh
from tests.helpers import SC, force_at, form_values, imported


@dataclass
class Table:
    """`unit` stands on two lines, of which the second has two copies. `stat` is a column of its stat line."""

    client: object
    path: str
    game: str
    unit: str
    stat: str

    @property
    def force(self):
        return force_at(self.path)

    def units(self, name=None):
        return [unit for unit in self.force.units if unit.name == (name or self.unit)]

    def open(self, line=None, query=""):
        return Form(self.client, f"{self.path}lines/{line}/house-rules/" if line else f"{self.path}own-unit/", query)


def table_for(client, kind):
    if kind == "authored":
        return Table(client, imported(client, SC, "Limit: 500", "Marine", "2x Marine", "Ghost"), SC, "Marine", "HP")
    game = load_salt_marsh().slug
    set_up = ("Faction: Eel Drifters", "Battle Size: Battle", "Current: Spring Tide")
    return Table(
        client, imported(client, game, *set_up, "War Barge", "2x War Barge", "Netters"), game, "War Barge", "W"
    )


class Form:
    """As one device has it. Fields are found by their labels."""

    def __init__(self, client, url, query=""):
        self.client, self.url = client, url
        self.take(client.get(url + query))

    def take(self, response):
        self.page, self.values = html.fromstring(response.text), form_values(response, "shown")

    def field(self, label):
        by_label = self.page.xpath("//*[@id = //label[normalize-space() = $label]/@for]", label=label)
        return (self.page.xpath("//*[@aria-label = $label]", label=label) or by_label)[-1]

    def send(self, typed=(), **more):
        named = {self.field(label).name: value for label, value in dict(typed).items()}
        response = self.client.post(self.url, {**self.values, **named, **more})
        if response.status_code != 302:
            self.take(response)
        return response
