"""Fills a site's database with 100,000 rosters and a game of 2,000 units. Run in that site's environment."""

import django

django.setup()

from django.db import connection  # noqa: E402

from armybuilder.exchange.lists import read_list  # noqa: E402
from armybuilder.rosters.models import Roster  # noqa: E402
from catalog.content.importer import import_content  # noqa: E402
from catalog.content.tables import read_content  # noqa: E402
from catalog.revisions import find_game  # noqa: E402
from catalog.rules.choices import choices_to_json  # noqa: E402
from scripts.benchmarks.measuring import GAME  # noqa: E402

content = read_content(find_game(GAME))
content["game"][0].update(slug="large", title="Large", other_names="")
units = content["unit"]
units += [{**units[n % 39], "key": f"unit-{n}", "name": f"Unit {n}"} for n in range(2000 - len(units))]
import_content(content)

army = read_list(f"Game: {GAME}\n3x Marine\nGhost\nMedivac".encode())
choices = choices_to_json(army.choices)
rosters = (Roster(guest=f"{n // 5:064x}", revision=army.revision, choices=choices) for n in range(100_000))
Roster.objects.bulk_create(rosters, batch_size=500)
connection.cursor().execute("ANALYZE")
